//! First proof numbers for each move. They steer the search and never decide it.

use super::features::{Features, TABLE_SIZE};
use super::network::input::Input;
use super::network::vector::{Task, Vector};
use super::network::{self, Forecast, Layer, Network, layout};
use super::view::View;
use crate::go::ByColour;
use crate::life::rules::{Nodes, PASS, Position, START};
use crate::search::Numbers;

/// Each feature has two weights, as signed bytes. The first sums, over one move's features, to how
/// likely that move is to be the way; the second, to the log-odds that the player to move wins.
pub type Weights = [u8; 2 * TABLE_SIZE];
/// A weight of this much is a factor of e in the odds.
pub const UNIT: i32 = 32;

/// For the move that last won in reply to the same move.
const REPLY_BONUS: i32 = 24;

pub static WEIGHTS: &Weights = include_bytes!("weights.bin");

/// Where the guesses come from.
#[derive(Clone, Copy)]
pub enum Guide {
    /// Sums of the weights of local shapes: the quickest way through a small search.
    Shapes(&'static Weights),
    Network(&'static Network),
}

pub struct Guesser {
    pub guide: Guide,
    /// The move that last won in reply to each.
    replies: ByColour<[u8; 256]>,
    /// What the guide saw of the last position.
    pub features: Features,
    pub input: Input,
    scores: Vec<i32>,
    state: Vec<Vector>,
    layer: Layer,
    forecasts: Vec<(u8, Forecast)>,
    odds: f32,
    guesses: Vec<(u8, Numbers)>,
}

/// Roughly 2 to the power of `sixteenths / 16`, and at least 1.
#[inline]
fn power(sixteenths: i32) -> u32 {
    let exponent = sixteenths.clamp(0, 24 * 16) as u32;
    (16 + exponent % 16) << (exponent / 16) >> 4
}

impl Guesser {
    pub fn new(guide: Guide) -> Self {
        Self {
            guide,
            replies: ByColour::from_fn(|_| [START; 256]),
            features: Features::new(),
            input: Input::default(),
            scores: Vec::new(),
            state: Vec::new(),
            layer: Layer::default(),
            forecasts: Vec::new(),
            odds: 0.0,
            guesses: Vec::new(),
        }
    }

    pub fn forget_replies(&mut self) {
        self.replies = ByColour::from_fn(|_| [START; 256]);
    }

    pub fn note_win<N: Nodes>(&mut self, position: &Position<N>, by: u8) {
        self.replies[position.to_play][usize::from(position.last)] = by;
    }

    /// The pass, if it may be played, and then each of the moves.
    #[inline]
    pub fn guess<N: Nodes>(
        &mut self,
        view: &View<N>,
        may_pass: bool,
        moves: N,
    ) -> &[(u8, Numbers)] {
        let reply = self.replies[view.position.to_play][usize::from(view.position.last)];
        self.guesses.clear();
        match self.guide {
            Guide::Shapes(weights) => {
                self.features.extract(view, may_pass, moves);
                self.weigh_shapes(weights, reply);
            }
            Guide::Network(network) => {
                self.input.read(view, may_pass, moves);
                let moves = self.input.points.iter().map(|&node| moves.has(node)).collect();
                Consultation { guesser: self, network, may_pass, moves, reply }.run_widest();
            }
        }
        &self.guesses
    }

    /// What the network foresaw of the last position: the log-odds that the side to move wins, and
    /// each move's forecast.
    pub fn outlook(&self) -> (f32, &[(u8, Forecast)]) {
        (self.odds, &self.forecasts)
    }

    #[inline]
    fn weigh_shapes(&mut self, weights: &Weights, reply: u8) {
        let weight = |feature: u32, kind: usize| {
            i32::from(weights[feature as usize % TABLE_SIZE * 2 + kind] as i8)
        };
        let mut odds: i32 = self.features.whole.iter().map(|&feature| weight(feature, 1)).sum();
        self.scores.clear();
        for (by, of_move) in &self.features.moves {
            let (score, value) = of_move.iter().fold((0, 0), |(score, value), &feature| {
                (score + weight(feature, 0), value + weight(feature, 1))
            });
            self.scores.push(score + if *by == reply { REPLY_BONUS } else { 0 });
            odds += value;
        }
        let best = self.scores.iter().copied().max().unwrap_or_default();
        let odds = odds.clamp(-8 * UNIT, 8 * UNIT);
        self.guesses.extend(self.features.moves.iter().zip(&self.scores).map(
            |(&(by, _), score)| {
                // A side that looks lost passes early, since that refutation closes the most moves.
                let behind =
                    if by == PASS && odds < -UNIT { UNIT.min(best - score) } else { best - score };
                // The factors are tuned.
                let win = 48 + (10 * odds - 12 * behind) / (2 * UNIT);
                let loss = 80 + (44 * behind - 10 * odds) / (2 * UNIT);
                (by, Numbers { win: power(win), loss: power(loss.min(20 * 16)) })
            },
        ));
    }
}

/// One question to the network.
struct Consultation<'a> {
    guesser: &'a mut Guesser,
    network: &'a Network,
    may_pass: bool,
    moves: Vec<bool>,
    reply: u8,
}

impl Task for Consultation<'_> {
    #[inline(always)]
    fn run<const BLOCK: usize>(self) {
        let Guesser { input, state, layer, forecasts, guesses, .. } = self.guesser;
        self.network.run::<BLOCK>(input, state, layer);
        let (weights, whole) = (self.network.side(input), &state[state.len() - 1]);
        let position = network::forecast(weights, layout::POSITION, whole);
        forecasts.clear();
        if self.may_pass {
            forecasts.push((PASS, network::forecast(weights, layout::PASS, whole)));
        }
        for ((&node, state), &is_move) in input.points.iter().zip(&*state).zip(&self.moves) {
            if is_move {
                forecasts.push((node, network::forecast(weights, layout::STONE, state)));
            }
        }
        let mut best = f32::MIN;
        for (by, forecast) in &mut *forecasts {
            forecast.odds += if *by == self.reply { 0.5 } else { 0.0 };
            best = best.max(forecast.odds);
        }
        self.guesser.odds = position.odds;
        let odds = position.odds.clamp(-8.0, 8.0);
        let (ahead, lost) = (odds.max(0.0), (-odds).max(0.0));
        for &(by, forecast) in &*forecasts {
            let behind = best - forecast.odds;
            let behind = if by == PASS && odds < -1.0 { behind.min(1.0) } else { behind };
            // The factors are tuned.
            let win = 48.0 + 8.0 * (forecast.cost + ahead) - 3.0 * behind;
            let loss = 64.0 + 8.0 * (position.cost + lost) + 20.0 * behind;
            guesses.push((by, Numbers { win: power(win as i32), loss: power(loss as i32) }));
        }
    }
}
