//! The network's errors on one lesson, and their gradient by backpropagation.

use super::lesson::Lesson;
use crate::life::network::vector::{Task, Vector, WIDTH, multiply};
use crate::life::network::{self, LAYERS, Layer, NEIGHBOUR, Network, PART, kinds, layout};

/// What the costs' squared errors count for, beside the cross-entropies of move and result.
const COST: f32 = 0.08;

/// Sums over the lessons seen.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors {
    pub lessons: u32,
    pub wins: u32,
    pub right_results: u32,
    pub right_moves: u32,
    pub loss: f64,
}

pub(super) struct Gradient {
    /// In the order of the network's weights.
    pub sums: Vec<Vector>,
    pub errors: Errors,
    /// The state before each layer, and after the last.
    states: [Vec<Vector>; LAYERS + 1],
    layers: [Layer; LAYERS],
}

/// The network with each of its matrices transposed.
pub(super) fn transposed(network: &Network) -> Network {
    let mut turned = network.0.clone();
    for side in [0, layout::SIDE] {
        for layer in 0..LAYERS {
            let matrices = (0..9).map(|at| layout::matrix(layer, at / 3, at % 3));
            for start in matrices.chain([layout::broadcast(layer)]).map(|start| side + start) {
                for (row, vector) in turned[start..start + WIDTH].iter_mut().enumerate() {
                    vector.0 = std::array::from_fn(|column| network.0[start + column].0[row]);
                }
            }
        }
    }
    Network(turned)
}

impl Gradient {
    pub fn new() -> Self {
        let sums = vec![Vector::default(); 2 * layout::SIDE];
        Self {
            sums,
            errors: Errors::default(),
            states: Default::default(),
            layers: Default::default(),
        }
    }

    pub fn add(&mut self, network: &Network, turned: &Network, lesson: &Lesson) {
        Step { gradient: self, network, turned, lesson }.run_widest();
    }
}

struct Step<'a> {
    gradient: &'a mut Gradient,
    network: &'a Network,
    turned: &'a Network,
    lesson: &'a Lesson,
}

/// Adds the gradient of a matrix, from its inputs and the slopes of its outputs.
#[inline(always)]
fn add_outer<const BLOCK: usize>(matrix: &mut [Vector], inputs: &[Vector], slopes: &[Vector]) {
    for (block, rows) in matrix[..WIDTH].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = *rows;
        for (input, slope) in inputs.iter().zip(slopes) {
            for (at, sum) in sums.iter_mut().enumerate() {
                sum.add_times(slope, input.0[block * BLOCK + at]);
            }
        }
        *rows = sums;
    }
}

/// The slope of the loss at each head that it depends on, as (head, item, slope).
#[inline(always)]
fn judge(
    weights: &[Vector],
    state: &[Vector],
    lesson: &Lesson,
    errors: &mut Errors,
) -> Vec<(usize, usize, f32)> {
    let whole = state.len() - 1;
    let position = network::forecast(weights, layout::POSITION, &state[whole]);
    let chance = 1.0 / (1.0 + (-position.odds).exp());
    let miss = chance - f32::from(lesson.won_by.is_some());
    let mut slopes = vec![(layout::POSITION, whole, miss)];
    let mut loss = -(1.0 - miss.abs()).max(1e-9).ln();
    errors.lessons += 1;
    errors.right_results += u32::from(miss.abs() < 0.5);

    let mut moves = Vec::with_capacity(lesson.choices.len());
    for choice in &lesson.choices {
        let item = usize::from(choice.item);
        let head = if item == whole { layout::PASS } else { layout::STONE };
        moves.push((head, item, network::forecast(weights, head, &state[item])));
    }
    // Where there is no winning move, the stiffest resistance stands in for it, and counts for less.
    let (wanted, weight): (Vec<f32>, f32) = match lesson.won_by {
        Some(by) => ((0..moves.len()).map(|at| f32::from(at == usize::from(by))).collect(), 1.0),
        None => (
            lesson.choices.iter().map(|it| (f32::from(it.cost) / 8.0).exp2() - 0.99).collect(),
            0.15,
        ),
    };
    let best = moves.iter().map(|it| it.2.odds).fold(f32::MIN, f32::max);
    let odds: Vec<f32> = moves.iter().map(|it| (it.2.odds - best).exp()).collect();
    let (all_odds, all_wanted): (f32, f32) = (odds.iter().sum(), wanted.iter().sum());
    for ((&(head, item, _), odds), wanted) in moves.iter().zip(&odds).zip(wanted) {
        slopes.push((head, item, weight * (odds / all_odds - wanted / all_wanted)));
        if wanted > 0.0 {
            loss -= weight * wanted / all_wanted * (odds / all_odds).max(1e-9).ln();
        }
    }
    let mut regress = |head: usize, item: usize, found: f32, cost: u8, weight: f32| {
        let miss = found - f32::from(cost) / 8.0;
        slopes.push((head + 1, item, weight * miss));
        loss += weight * miss * miss / 2.0;
    };
    if let Some(by) = lesson.won_by {
        errors.wins += 1;
        errors.right_moves += u32::from(moves[usize::from(by)].2.odds == best);
        regress(layout::POSITION, whole, position.cost, lesson.cost, COST);
    } else {
        for (&(head, item, forecast), choice) in moves.iter().zip(&lesson.choices) {
            regress(head, item, forecast.cost, choice.cost, COST / 6.0);
        }
    }
    errors.loss += f64::from(loss);
    slopes
}

impl Task for Step<'_> {
    #[inline(always)]
    fn run<const BLOCK: usize>(self) {
        let (Gradient { sums, errors, states, layers }, input) =
            (self.gradient, &self.lesson.input);
        let (weights, turned) = (self.network.side(input), self.turned.side(input));
        let sums = &mut sums[usize::from(input.is_defending) * layout::SIDE..];
        network::embed(weights, input, &mut states[0]);
        for (layer, work) in layers.iter_mut().enumerate() {
            let (before, after) = states.split_at_mut(layer + 1);
            after[0].clone_from(&before[layer]);
            work.apply::<BLOCK>(weights, layer, input, &mut after[0]);
        }

        let (last, ranges) = (&states[LAYERS], kinds(input));
        let (points, whole) = (input.points.len(), last.len() - 1);
        let mut slopes = vec![Vector::default(); last.len()];
        for (head, item, slope) in judge(weights, last, self.lesson, errors) {
            sums[head].add_times(&last[item], slope);
            slopes[item].add_times(&weights[head], slope);
        }
        let mut heard = [slopes.clone(), slopes.clone()];
        for (layer, work) in layers.iter_mut().enumerate().rev() {
            let mut news = [Vector::default()];
            heard.iter_mut().for_each(|heard| heard.fill(Vector::default()));
            for (kind, items) in ranges.clone().into_iter().enumerate().rev() {
                for item in items.clone() {
                    if kind < 2 {
                        slopes[item].add_times(&heard[kind][whole], PART);
                    }
                    let (change, slope) = (work.change[item].0, slopes[item].0);
                    let mut passed = Vector::default();
                    for at in 0..WIDTH {
                        passed.0[at] = if change[at] > 0.0 { slope[at] } else { 0.0 };
                    }
                    sums[layout::bias(layer, kind)].add(&passed);
                    news[0].add_times(&passed, f32::from(kind < 2));
                    work.change[item] = passed;
                }
                let passed = &work.change[items.clone()];
                let [by_points, by_chains] = &mut heard;
                let sources = [
                    (&states[layer], &mut slopes),
                    (&work.heard[0], by_points),
                    (&work.heard[1], by_chains),
                ];
                for (source, (inputs, back)) in sources.into_iter().enumerate() {
                    let matrix = layout::matrix(layer, kind, source);
                    add_outer::<BLOCK>(&mut sums[matrix..], &inputs[items.clone()], passed);
                    multiply::<BLOCK>(&mut back[items.clone()], passed, &turned[matrix..]);
                }
            }
            let matrix = layout::broadcast(layer);
            add_outer::<BLOCK>(&mut sums[matrix..], &states[layer][whole..], &news);
            multiply::<BLOCK>(&mut slopes[whole..], &news, &turned[matrix..]);
            for link in &input.links {
                let [a, b] = link.map(usize::from);
                slopes[b].add_times(&heard[usize::from(b >= points)][a], NEIGHBOUR);
                slopes[a].add_times(&heard[usize::from(a >= points)][b], NEIGHBOUR);
            }
        }
        for (traits, slope) in input.traits.iter().zip(&slopes) {
            for &row in traits {
                sums[usize::from(row)].add(slope);
            }
        }
    }
}
