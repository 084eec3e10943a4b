//! The shape of the network, and the file of its weights.
//!
//! It is a message-passing graph network. Each item (an empty point or a mortal chain) has a state
//! vector, and so has the whole position. A vector starts as the sum of the embeddings of its
//! traits. Each layer first updates the whole from the sum and the maximum of the items, and then
//! each item from its neighbours and the whole. An update is a residual block with one hidden ReLU
//! layer. There are two sets of weights: one for the attacker to move, and one for the defender.

use super::input::ROWS;

/// The length of each vector. All weights come in rows of this many.
pub const WIDTH: usize = 32;
pub const LAYERS: usize = 4;

/// The vectors of an item's neighbours are shifted right by this many bits before they are summed.
pub const NEIGHBOUR_SHIFT: u32 = 2;
/// The same for the items' vectors in the sum that updates the whole.
pub const PART_SHIFT: u32 = 4;
/// A weight is a signed byte in fixed point, with this many fractional bits.
pub const WEIGHT_SHIFT: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Point,
    Chain,
    Whole,
}

/// The rows of a block: a bias, three input matrices and an output matrix.
const BLOCK: usize = 1 + 4 * WIDTH;
const HEADS: usize = ROWS + (3 * LAYERS + 1) * BLOCK;
/// The rows of one set of weights.
pub const SIDE: usize = HEADS + 6;

/// The row of a block's bias. The whole has one block more than there are layers.
pub const fn bias(layer: usize, kind: Kind) -> usize {
    ROWS + (3 * layer + 2 - kind as usize) * BLOCK
}

/// The first row of one of a block's matrices. Matrix 0 multiplies the vector itself, and 1 the sum
/// of its messages. Matrix 2 multiplies the whole's vector, or in the whole's block the maximum of
/// the items. Matrix 3 multiplies the hidden layer.
pub const fn matrix(layer: usize, kind: Kind, source: usize) -> usize {
    bias(layer, kind) + 1 + source * WIDTH
}

/// The first row of every matrix, in both sets of weights.
pub fn matrices() -> impl Iterator<Item = usize> {
    let blocks = (ROWS..HEADS).step_by(BLOCK).flat_map(|bias| [bias, SIDE + bias]);
    blocks.flat_map(|bias| (bias + 1..bias + BLOCK).step_by(WIDTH))
}

/// The output heads for a move on a point, for a pass and for the position. Each has two rows: the
/// policy or the value as log-odds, and then log2 of the size of a proof.
pub const STONE: usize = HEADS;
pub const PASS: usize = HEADS + 2;
pub const POSITION: usize = HEADS + 4;

/// A file starts with its format, the seed of its training, and a checksum of the weights that follow.
pub const HEADER: usize = 24;

/// The checksum is FNV-1a. It covers the size of the layout too, so that weights for a layout of
/// another size fail the test.
pub fn header(seed: u64, weights: &[u8]) -> Vec<u8> {
    let sum = goseki_go::fnv((SIDE * WIDTH) as u64, weights.iter().map(|&byte| byte.into()));
    [*b"goseki\x00\x02", seed.to_le_bytes(), sum.to_le_bytes()].concat()
}
