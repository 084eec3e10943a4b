//! The shape of the network, and the file of its weights.
//!
//! Each empty point, each mortal chain and the whole position has a vector, which starts as the sum
//! of its traits' weights. In each layer the whole hears the sum and the maximum of the others, and
//! then each point and chain hears its neighbours and the whole. Each does so through one hidden
//! layer, whose output is added to its vector. There are two sets of weights: one for the attacker
//! to move, and one for the defender.

use super::input::ROWS;

/// The length of each vector. All weights come in rows of this many.
pub const WIDTH: usize = 32;
pub const LAYERS: usize = 4;

/// What a neighbour's vector counts for, and an item's in the sum that the whole hears: one in two
/// to the power of this.
pub const NEIGHBOUR_SHIFT: u32 = 2;
pub const PART_SHIFT: u32 = 4;
/// A weight is a signed byte, in which 1 is two to the power of this.
pub const WEIGHT_SHIFT: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Point,
    Chain,
    Whole,
}

/// A block's bias, its matrices for three sources, and its matrix for the output.
const BLOCK: usize = 1 + 4 * WIDTH;
const HEADS: usize = ROWS + (3 * LAYERS + 1) * BLOCK;
/// The rows of one set of weights.
pub const SIDE: usize = HEADS + 6;

/// The row of a block's bias. The whole has one block more than there are layers.
pub const fn bias(layer: usize, kind: Kind) -> usize {
    ROWS + (3 * layer + 2 - kind as usize) * BLOCK
}

/// The first row of the matrix for a source: the item itself, the sum that it hears, and then the
/// whole, or for the whole the maximum. Matrix 3 is that of the output.
pub const fn matrix(layer: usize, kind: Kind, source: usize) -> usize {
    bias(layer, kind) + 1 + source * WIDTH
}

/// The first row of every matrix, in both sets of weights.
pub fn matrices() -> impl Iterator<Item = usize> {
    let blocks = (ROWS..HEADS).step_by(BLOCK).flat_map(|bias| [bias, SIDE + bias]);
    blocks.flat_map(|bias| (bias + 1..bias + BLOCK).step_by(WIDTH))
}

/// The two heads each of a stone, of a pass and of the position: log-odds, and then log2 of a cost.
pub const STONE: usize = HEADS;
pub const PASS: usize = HEADS + 2;
pub const POSITION: usize = HEADS + 4;

/// A file starts with its format, the seed of its training, and a checksum of the weights that follow.
pub const HEADER: usize = 24;

/// The checksum is FNV-1a, and takes in the layout too, so that weights for another fail the test.
pub fn header(seed: u64, weights: &[u8]) -> Vec<u8> {
    let start = 0xCBF2_9CE4_8422_2325 ^ (SIDE * WIDTH) as u64;
    let add = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    [*b"goseki\x00\x02", seed.to_le_bytes(), weights.iter().fold(start, add).to_le_bytes()].concat()
}
