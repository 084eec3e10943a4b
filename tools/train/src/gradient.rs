//! The network's forward and backward passes in floating point. Sums are taken in a fixed order and
//! with fused multiply-adds, which IEEE 754 defines exactly, so every processor gets the same bits.
//! An *error* is the gradient of the loss with respect to a vector.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use goseki_life::guidance::layout::{self, Kind, LAYERS, NEIGHBOUR_SHIFT, PART_SHIFT, WIDTH};

use super::lesson::Lesson;

const NEIGHBOUR: f32 = 1.0 / (1 << NEIGHBOUR_SHIFT) as f32;
const PART: f32 = 1.0 / (1 << PART_SHIFT) as f32;
/// The weights in the loss of the value and of the two proof sizes, relative to the policy.
const VALUE: f32 = 1.0;
const COST: f32 = 0.04;
const MOVE_COST: f32 = 0.015;
const SHORT_PROOF_BIAS: f32 = 0.7;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; WIDTH]);

impl Row {
    #[inline(always)]
    pub fn add(&mut self, other: &Self, factor: f32) {
        let mut sum = self.0;
        for (sum, other) in sum.iter_mut().zip(&other.0) {
            *sum = other.mul_add(factor, *sum);
        }
        self.0 = sum;
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0_f32; 8];
        for at in 0..WIDTH {
            sums[at % 8] = self.0[at].mul_add(other.0[at], sums[at % 8]);
        }
        sums.iter().sum()
    }
}

/// Adds each input times a matrix to its output.
#[inline(always)]
fn multiply(outputs: &mut [Row], inputs: &[Row], matrix: &[Row]) {
    #[inline(always)]
    fn some<const COUNT: usize>(outputs: &mut [Row; COUNT], inputs: &[Row; COUNT], matrix: &[Row]) {
        let mut sums = *outputs;
        for (at, row) in matrix[..WIDTH].iter().enumerate() {
            for (sum, input) in sums.iter_mut().zip(inputs) {
                sum.add(row, input.0[at]);
            }
        }
        *outputs = sums;
    }
    let ((blocks, rest), (inputs, last)) = (outputs.as_chunks_mut::<2>(), inputs.as_chunks());
    for (outputs, inputs) in blocks.iter_mut().zip(inputs) {
        some(outputs, inputs, matrix);
    }
    for (output, input) in rest.iter_mut().zip(last) {
        some(std::array::from_mut(output), std::array::from_ref(input), matrix);
    }
}

/// Adds to a matrix's gradient, from its inputs and the gradients of its outputs.
#[inline(always)]
fn accumulate(matrix: &mut [Row], inputs: &[Row], errors: &[Row]) {
    for (block, rows) in matrix[..WIDTH].as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut sums = *rows;
        for (input, error) in inputs.iter().zip(errors) {
            for (at, sum) in sums.iter_mut().enumerate() {
                sum.add(error, input.0[2 * block + at]);
            }
        }
        *rows = sums;
    }
}

/// The weights, and the same with each matrix transposed.
pub(super) struct Weights<'a> {
    pub rows: &'a [Row],
    pub transposed: &'a [Row],
}

/// Totals over some lessons: how many there were and how many were wins, the policy and value
/// losses, and how often the network predicted the move and the result.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub lessons: f32,
    pub won: f32,
    pub policy: f32,
    pub value: f32,
    pub moves: f32,
    pub results: f32,
}

/// One layer's activations, kept for the backward pass: for each item, and then for the whole.
#[derive(Clone, Default)]
struct Layer {
    state: Vec<Row>,
    messages: Vec<Row>,
    hidden: Vec<Row>,
    most: Row,
}

#[derive(Default)]
pub(super) struct Backprop {
    /// Layer `LAYERS` updates only the whole. The entry after it holds the final vectors, which the
    /// heads read.
    layers: [Layer; LAYERS + 2],
    errors: Vec<Row>,
    hidden_errors: Vec<Row>,
    message_errors: Vec<Row>,
    pub score: Score,
}

impl Backprop {
    /// Adds the gradient of the loss on one lesson.
    pub fn learn(&mut self, weights: &Weights, lesson: &Lesson, gradient: &mut [Row]) {
        let side = usize::from(lesson.input.is_defending) * layout::SIDE;
        let weights =
            Weights { rows: &weights.rows[side..], transposed: &weights.transposed[side..] };
        dispatch!(Level::new(), _simd => {
            self.forward(weights.rows, lesson);
            self.loss(weights.rows, lesson, &mut gradient[side..]);
            self.backward(&weights, lesson, &mut gradient[side..]);
        });
    }

    /// The blocks of a layer in the order of their use, each with its items.
    #[inline(always)]
    fn blocks(
        layer: usize,
        lesson: &Lesson,
    ) -> impl DoubleEndedIterator<Item = (Kind, Range<usize>)> {
        let (points, whole) = (lesson.input.points, lesson.input.traits.len() - 1);
        let all = [
            (Kind::Whole, whole..whole + 1),
            (Kind::Point, 0..points),
            (Kind::Chain, points..whole),
        ];
        all.into_iter().take(if layer == LAYERS { 1 } else { 3 })
    }

    #[inline(always)]
    fn forward(&mut self, weights: &[Row], lesson: &Lesson) {
        let (input, whole) = (&lesson.input, lesson.input.traits.len() - 1);
        self.layers[0].state.clear();
        for traits in &input.traits {
            let mut sum = Row::default();
            for &row in traits {
                sum.add(&weights[usize::from(row)], 1.0);
            }
            self.layers[0].state.push(sum);
        }
        for layer in 0..=LAYERS {
            let [Layer { state, messages, hidden, most }, next, ..] = &mut self.layers[layer..]
            else {
                return;
            };
            next.state.clone_from(state);
            messages.clear();
            messages.resize(whole + 1, Row::default());
            hidden.resize(whole + 1, Row::default());
            *most = Row::default();
            for item in &state[..whole] {
                messages[whole].add(item, PART);
                for (most, &value) in most.0.iter_mut().zip(&item.0) {
                    *most = if value > *most { value } else { *most };
                }
            }
            for link in &input.links {
                let [a, b] = link.map(usize::from);
                messages[a].add(&state[b], NEIGHBOUR);
                messages[b].add(&state[a], NEIGHBOUR);
            }
            for (kind, items) in Self::blocks(layer, lesson) {
                let matrix = |source: usize| &weights[layout::matrix(layer, kind, source)..];
                let mut bias = [weights[layout::bias(layer, kind)]];
                let third = if kind == Kind::Whole { *most } else { next.state[whole] };
                multiply(&mut bias, &[third], matrix(2));
                let hidden = &mut hidden[items.clone()];
                hidden.fill(bias[0]);
                multiply(hidden, &state[items.clone()], matrix(0));
                multiply(hidden, &messages[items.clone()], matrix(1));
                for value in hidden.iter_mut().flat_map(|row| &mut row.0) {
                    *value = if *value > 0.0 { *value } else { 0.0 };
                }
                multiply(&mut next.state[items], hidden, matrix(3));
            }
        }
    }

    /// The loss at the heads, and its gradient there.
    #[inline(always)]
    fn loss(&mut self, weights: &[Row], lesson: &Lesson, gradient: &mut [Row]) {
        let (state, errors, score) =
            (&self.layers[LAYERS + 1].state, &mut self.errors, &mut self.score);
        let whole = state.len() - 1;
        errors.clear();
        errors.resize(state.len(), Row::default());
        let output = |(item, head): (usize, usize)| weights[head].dot(&state[item]);
        let mut add_error = |(item, head): (usize, usize), error: f32| {
            errors[item].add(&weights[head], error);
            gradient[head].add(&state[item], error);
        };
        let heads = lesson.input.moves.iter().map(|&it| {
            if it == 1 { (whole, layout::PASS) } else { (usize::from(it) - 2, layout::STONE) }
        });
        let is_won = lesson.won_by.is_some();
        let chance = 1.0 / (1.0 + libm::expf(-output((whole, layout::POSITION))));
        add_error((whole, layout::POSITION), VALUE * (chance - f32::from(is_won)));
        let cost_error = |head, cost: u8| output(head) - f32::from(cost) / 8.0;
        let cost_head = (whole, layout::POSITION + 1);
        add_error(cost_head, COST * cost_error(cost_head, lesson.cost));
        score.lessons += 1.0;
        score.value -= libm::logf(if is_won { chance } else { 1.0 - chance }.max(1e-6));
        score.results += f32::from((chance > 0.5) == is_won);
        let Some(won_by) = lesson.won_by.map(usize::from) else {
            for ((item, head), &cost) in heads.zip(&lesson.costs) {
                add_error((item, head + 1), MOVE_COST * cost_error((item, head + 1), cost));
            }
            return;
        };
        let mut odds: Vec<f32> = heads.clone().map(output).collect();
        let best = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|it| *it = libm::expf(*it - best));
        let total: f32 = odds.iter().sum();
        // A move whose proof was shorter than predicted gets more weight, so that the policy learns
        // to prefer short proofs.
        let saved = output(cost_head)
            - libm::log2f(2.0 + libm::exp2f(f32::from(lesson.costs[won_by]) / 8.0));
        let weight = libm::exp2f(SHORT_PROOF_BIAS * saved).clamp(0.15, 2.5) / 1.3;
        for (at, head) in heads.enumerate() {
            add_error(head, weight * (odds[at] / total - f32::from(at == won_by)));
        }
        score.won += 1.0;
        score.policy -= libm::logf((odds[won_by] / total).max(1e-6));
        score.moves += f32::from(odds[won_by] == 1.0);
    }

    #[inline(always)]
    fn backward(&mut self, weights: &Weights, lesson: &Lesson, gradient: &mut [Row]) {
        let Self { layers, errors, hidden_errors, message_errors, .. } = self;
        let whole = errors.len() - 1;
        for layer in (0..=LAYERS).rev() {
            let Layer { state, messages, hidden, most } = &layers[layer];
            for rows in [&mut *hidden_errors, &mut *message_errors] {
                rows.clear();
                rows.resize(whole + 1, Row::default());
            }
            let mut max_error = [Row::default()];
            for (kind, items) in Self::blocks(layer, lesson).rev() {
                let at = |source: usize| layout::matrix(layer, kind, source);
                let (hidden, inner) = (&hidden[items.clone()], &mut hidden_errors[items.clone()]);
                accumulate(&mut gradient[at(3)..], hidden, &errors[items.clone()]);
                multiply(inner, &errors[items.clone()], &weights.transposed[at(3)..]);
                let mut sum = [Row::default()];
                for (error, hidden) in inner.iter_mut().zip(hidden) {
                    for (error, &value) in error.0.iter_mut().zip(&hidden.0) {
                        *error = if value > 0.0 { *error } else { 0.0 };
                    }
                    sum[0].add(error, 1.0);
                }
                gradient[layout::bias(layer, kind)].add(&sum[0], 1.0);
                accumulate(&mut gradient[at(0)..], &state[items.clone()], inner);
                accumulate(&mut gradient[at(1)..], &messages[items.clone()], inner);
                multiply(&mut errors[items.clone()], inner, &weights.transposed[at(0)..]);
                multiply(&mut message_errors[items], inner, &weights.transposed[at(1)..]);
                let (third, error) = if kind == Kind::Whole {
                    (most, &mut max_error[..])
                } else {
                    (&layers[layer + 1].state[whole], &mut errors[whole..])
                };
                accumulate(&mut gradient[at(2)..], std::slice::from_ref(third), &sum);
                multiply(error, &sum, &weights.transposed[at(2)..]);
            }
            for link in &lesson.input.links {
                let [a, b] = link.map(usize::from);
                errors[a].add(&message_errors[b], NEIGHBOUR);
                errors[b].add(&message_errors[a], NEIGHBOUR);
            }
            // The gradient of a maximum goes to the first item that attains it.
            let mut left = max_error[0];
            for (error, item) in errors[..whole].iter_mut().zip(state) {
                error.add(&message_errors[whole], PART);
                for at in 0..WIDTH {
                    let share = if item.0[at] == most.0[at] { left.0[at] } else { 0.0 };
                    error.0[at] += share;
                    left.0[at] -= share;
                }
            }
        }
        for (traits, error) in lesson.input.traits.iter().zip(&*errors) {
            for &row in traits.iter().filter(|&&row| row != 0) {
                gradient[usize::from(row)].add(error, 1.0);
            }
        }
    }
}
