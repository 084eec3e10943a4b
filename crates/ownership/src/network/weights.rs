//! The file of weights, as tools/ownership/export.py writes it.
//!
//! After the magic word, all is 16-bit integers: the number of blocks and the width, and then each
//! layer's biases and weights. The layers are the stem, two for each block, and the head.

use std::sync::LazyLock;

use super::convolution::terms_of;

const MAGIC: &[u8] = b"gosekiO1";
/// A weight is in fixed point, with this many fractional bits.
pub const SHIFT: u32 = 10;
/// The inputs for one point.
pub const PLANES: usize = 16;
/// The outputs for one point.
pub(super) const HEADS: usize = 4;

pub struct Weights {
    /// The channels of each point, a multiple of 32.
    pub width: usize,
    pub stem: Layer,
    pub blocks: Vec<[Layer; 2]>,
    pub head: Layer,
}

pub struct Layer {
    pub biases: Vec<i16>,
    /// In a convolution these come by block of 32 outputs, row, column, pair of inputs, output, and
    /// input in the pair. In the head they come by output and input.
    pub weights: Vec<i16>,
    /// The weights of a convolution as it multiplies by them.
    pub(super) terms: Vec<i16>,
}

impl Weights {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(include_bytes!("weights.bin")).expect("a test reads the same file")
        });
        &TRAINED
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let mut words = bytes.strip_prefix(MAGIC)?.as_chunks().0;
        let mut take = |count: usize| -> Option<Vec<i16>> {
            Some(words.split_off(..count)?.iter().copied().map(i16::from_le_bytes).collect())
        };
        let shape = take(2)?;
        let (count, width) = (shape[0] as usize, shape[1] as usize);
        let mut convolution = |inputs: usize| {
            let (biases, weights) = (take(width)?, take(9 * inputs * width)?);
            Some(Layer { terms: terms_of(&weights, inputs)?, biases, weights })
        };
        let stem = convolution(PLANES)?;
        let block = |_| Some([convolution(width)?, convolution(width)?]);
        let blocks = (0..count).map(block).collect::<Option<_>>()?;
        let head = Layer { biases: take(HEADS)?, weights: take(width * HEADS)?, terms: Vec::new() };
        words.is_empty().then_some(Self { width, stem, blocks, head })
    }
}
