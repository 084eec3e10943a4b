//! A small graph network that foresees a search: who wins, by which move, and at what cost.
//!
//! Each empty point, each mortal chain and the whole position has a vector, which starts as the
//! sum of its traits' weights. In each layer a point or chain hears from the points and the chains
//! that it touches and from the whole; then the whole hears from them all.

pub mod input;
pub mod vector;

use std::ops::Range;
use std::sync::LazyLock;

use input::{Input, ROWS};
use vector::{Vector, WIDTH, multiply};

pub const LAYERS: usize = 4;
/// What a neighbour's vector counts for, and an item's in the whole.
pub const NEIGHBOUR: f32 = 0.25;
pub const PART: f32 = 0.0625;
/// A weight of 1 is stored as this integer.
pub const SCALE: f32 = 2048.0;

/// Where things lie among the vectors of weights for one side to move.
pub mod layout {
    use super::{LAYERS, ROWS, WIDTH};

    /// A point, a chain or the whole has a bias, and a matrix for each of its three sources.
    const KIND: usize = 1 + 3 * WIDTH;
    const LAYER: usize = 3 * KIND + WIDTH;
    const HEADS: usize = ROWS + LAYERS * LAYER;
    pub const SIDE: usize = HEADS + 6;

    pub const fn bias(layer: usize, kind: usize) -> usize {
        ROWS + layer * LAYER + kind * KIND
    }

    /// The sources are the item itself, the points by it, and the chains by it.
    pub const fn matrix(layer: usize, kind: usize, source: usize) -> usize {
        bias(layer, kind) + 1 + source * WIDTH
    }

    /// The matrix by which every item hears from the whole.
    pub const fn broadcast(layer: usize) -> usize {
        bias(layer, 3)
    }

    /// The two heads of a stone, of a pass, and of the position: see [`super::Forecast`].
    pub const STONE: usize = HEADS;
    pub const PASS: usize = HEADS + 2;
    pub const POSITION: usize = HEADS + 4;
}

/// The weights for the attacker to move, then those for the defender.
pub struct Network(pub Vec<Vector>);

/// Two numbers. Of a move: its log-odds of being the way to win, and log2 of the nodes that
/// refute it if there is no way. Of a position: the log-odds that the side to move wins, and log2
/// of the nodes that show it.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub odds: f32,
    pub cost: f32,
}

/// What a layer works out on its way, for each item and then the whole.
#[derive(Clone, Default)]
pub struct Layer {
    /// The sums of the neighbouring points, and of the neighbouring chains.
    pub heard: [Vec<Vector>; 2],
    /// What is added to each vector, where it is positive.
    pub change: Vec<Vector>,
}

impl Network {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
        &TRAINED
    }

    /// Each weight is a 16-bit integer, low byte first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let vector = |bytes: &[[u8; 2]; WIDTH]| {
            Vector(bytes.map(|weight| f32::from(i16::from_le_bytes(weight)) / SCALE))
        };
        Self(bytes.as_chunks().0.as_chunks().0.iter().map(vector).collect())
    }

    #[inline(always)]
    pub fn side(&self, input: &Input) -> &[Vector] {
        &self.0[usize::from(input.is_defending) * layout::SIDE..][..layout::SIDE]
    }

    /// Leaves the last vector of each item in `state`, and then that of the whole.
    #[inline(always)]
    pub fn run<const BLOCK: usize>(
        &self,
        input: &Input,
        state: &mut Vec<Vector>,
        work: &mut Layer,
    ) {
        let weights = self.side(input);
        embed(weights, input, state);
        for layer in 0..LAYERS {
            work.apply::<BLOCK>(weights, layer, input, state);
        }
    }
}

/// The items of each kind: points, chains, and the whole.
#[inline(always)]
pub fn kinds(input: &Input) -> [Range<usize>; 3] {
    let (points, items) = (input.points.len(), input.traits.len() - 1);
    [0..points, points..items, items..items + 1]
}

#[inline(always)]
pub fn embed(weights: &[Vector], input: &Input, state: &mut Vec<Vector>) {
    state.clear();
    for traits in &input.traits {
        let mut sum = Vector::default();
        for &row in traits {
            sum.add(&weights[usize::from(row)]);
        }
        state.push(sum);
    }
}

#[inline(always)]
pub fn forecast(weights: &[Vector], head: usize, state: &Vector) -> Forecast {
    Forecast { odds: weights[head].dot(state), cost: weights[head + 1].dot(state) }
}

impl Layer {
    #[inline(always)]
    pub fn apply<const BLOCK: usize>(
        &mut self,
        weights: &[Vector],
        layer: usize,
        input: &Input,
        state: &mut [Vector],
    ) {
        let (points, whole) = (input.points.len(), state.len() - 1);
        for heard in &mut self.heard {
            heard.clear();
            heard.resize(state.len(), Vector::default());
        }
        for link in &input.links {
            let [a, b] = link.map(usize::from);
            self.heard[usize::from(b >= points)][a].add_times(&state[b], NEIGHBOUR);
            self.heard[usize::from(a >= points)][b].add_times(&state[a], NEIGHBOUR);
        }
        let mut news = [Vector::default()];
        multiply::<BLOCK>(&mut news, &state[whole..], &weights[layout::broadcast(layer)..]);
        self.change.clear();
        for (kind, items) in kinds(input).into_iter().enumerate() {
            let mut bias = weights[layout::bias(layer, kind)];
            if kind < 2 {
                bias.add(&news[0]);
            }
            self.change.resize(items.end, bias);
            for (source, inputs) in
                [&*state, &self.heard[0], &self.heard[1]].into_iter().enumerate()
            {
                let matrix = &weights[layout::matrix(layer, kind, source)..];
                multiply::<BLOCK>(&mut self.change[items.clone()], &inputs[items.clone()], matrix);
            }
            let mut sum = Vector::default();
            for item in items {
                state[item].add_positive(&self.change[item]);
                sum.add_times(&state[item], PART);
            }
            if kind < 2 {
                self.heard[kind][whole] = sum;
            }
        }
    }
}
