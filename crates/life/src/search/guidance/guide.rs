//! Turns the network's outputs into initial proof and disproof numbers for each move.

use std::sync::Arc;

use goseki_dfpn::{Key, Numbers};
use goseki_ownership::exp;

use super::cache::{Forecast, ForecastCache};
use super::experience::Experience;
use super::input::Input;
use super::network::{Buffers, Network, UNIT};
use super::trainer::Trainer;
use super::view::View;
use crate::search::rules::{Nodes, PASS};

/// The network is too sure of itself against a move that it puts further behind than this.
const SURE: i32 = 3 * UNIT;
/// A move that cannot bear on a stake counts as so much further behind. It never loses at once, so the
/// policy likes it where every real move looks bad.
const FAR: i32 = 8 * UNIT;
/// The log-odds of its value are divided by this, since it is too sure of that too.
const TEMPERATURE: f32 = 1.2;

pub struct Guide {
    network: Arc<Network>,
    pub trainer: Option<Arc<dyn Trainer>>,
    /// Set while examples are written for a trainer, which needs the input even after a cache hit.
    pub is_writing: bool,
    experience: Experience,
    cache: ForecastCache,
    pub input: Input,
    buffers: Buffers,
    outputs: Vec<[i32; 2]>,
    /// The forecast of the last position given to `guess`, and then one for each of its moves.
    forecasts: Vec<Forecast>,
    /// The log-odds of those moves as experience corrects them, relative to the best.
    odds: Vec<i32>,
    guesses: Vec<(u8, Numbers)>,
}

/// Roughly 2 to the power of `sixteenths / 16`, and at least 1.
#[inline]
fn power(sixteenths: i32) -> u32 {
    let exponent = sixteenths.clamp(0, 24 * 16) as u32;
    (16 + exponent % 16) << (exponent / 16) >> 4
}

impl Guide {
    pub fn new(network: Arc<Network>, trainer: Option<Arc<dyn Trainer>>) -> Self {
        Self {
            network,
            trainer,
            is_writing: false,
            experience: Experience::default(),
            cache: ForecastCache::default(),
            input: Input::default(),
            buffers: Buffers::default(),
            outputs: Vec::new(),
            forecasts: Vec::new(),
            odds: Vec::new(),
            guesses: Vec::new(),
        }
    }

    /// Learns that a move of the last position given to `guess` won, in a proof of `work` nodes.
    pub fn learn(&mut self, by: u8, work: u32) {
        if let Some(winner) = self.guesses.iter().position(|it| it.0 == by) {
            self.experience.learn(&self.odds, winner, work);
        }
    }

    /// Its moves, with their log-odds as experience corrects them.
    pub fn policy(&self) -> impl Iterator<Item = (u8, i32)> + Clone {
        self.guesses.iter().map(|it| it.0).zip(self.odds.iter().copied())
    }

    /// How that position looks for the side to move, from -1 to 1.
    pub fn prospects(&self) -> f32 {
        let odds = f32::from(self.forecasts[0].odds) / UNIT as f32;
        2.0 / (1.0 + exp(-odds / TEMPERATURE)) - 1.0
    }

    /// The forecast of the last position, and each of its moves with its own.
    pub fn forecasts(&self) -> (Forecast, impl Iterator<Item = (u8, Forecast)> + Clone) {
        let moves = self.guesses.iter().map(|it| it.0);
        (self.forecasts[0], moves.zip(self.forecasts[1..].iter().copied()))
    }

    /// The initial numbers for the pass, if it may be played, and then for each of the moves.
    #[inline]
    pub fn guess<N: Nodes>(
        &mut self,
        view: &View<N>,
        key: Key,
        may_pass: bool,
        moves: N,
    ) -> &[(u8, Numbers)] {
        self.guesses.clear();
        let all = may_pass.then_some(PASS).into_iter().chain(moves.each());
        self.guesses.extend(all.map(|by| (by, Numbers::default())));
        self.forecasts.clear();
        let known = self.cache.get(key, 1 + self.guesses.len());
        if known.is_none() || self.is_writing {
            self.input.read(view, may_pass, moves);
        }
        if let Some(known) = known {
            self.forecasts.extend_from_slice(known);
        } else {
            self.evaluate(key);
        }
        self.correct(view);
        self.set_numbers(view.focus.near);
        &self.guesses
    }

    /// Runs the network and caches the result. A move's log-odds are stored relative to the best
    /// move's, so that they fit in a byte.
    fn evaluate(&mut self, key: Key) {
        self.outputs.clear();
        self.network.run(&self.input, &mut self.buffers, &mut self.outputs);
        if let Some(trainer) = self.trainer.as_ref().filter(|_| !self.is_writing) {
            trainer.vary(key, &mut self.outputs[1..]);
        }
        let of_moves = self.input.moves.iter().map(|&output| self.outputs[usize::from(output)]);
        let best = of_moves.clone().map(|[odds, _]| odds).max().unwrap_or_default();
        let all =
            [self.outputs[0]].into_iter().chain(of_moves.map(|[odds, cost]| [odds - best, cost]));
        let forecast = |[odds, cost]: [i32; 2]| Forecast {
            odds: odds.clamp(-127, 127) as i8,
            cost: cost.clamp(0, 255) as u8,
        };
        self.forecasts.extend(all.map(forecast));
        self.cache.put(key, &self.forecasts);
    }

    #[inline]
    fn correct<N: Nodes>(&mut self, view: &View<N>) {
        self.experience.look(view, self.guesses.iter().map(|it| it.0));
        let moves = self.forecasts[1..].iter().zip(self.experience.corrections());
        self.odds.clear();
        self.odds.extend(moves.map(|(it, correction)| i32::from(it.odds) + correction as i32));
        let best = self.odds.iter().copied().max().unwrap_or_default();
        self.odds.iter_mut().for_each(|odds| *odds -= best);
    }

    /// The numbers are the opponent's, after the move. The further a move is behind the policy's
    /// favourite, the easier it looks to refute and the harder to prove. The factors are tuned.
    fn set_numbers<N: Nodes>(&mut self, near: N) {
        let position = self.forecasts[0];
        let odds = i32::from(position.odds).clamp(-8 * UNIT, 8 * UNIT);
        let (ahead, lost) = (odds.max(0), (-odds).max(0));
        let moves = self.forecasts[1..].iter().zip(&self.odds);
        for ((by, guess), (forecast, own_odds)) in self.guesses.iter_mut().zip(moves) {
            let mut behind = -own_odds;
            // A side that looks lost tries the pass early, since its refutation closes the most
            // moves.
            if *by == PASS && odds < -UNIT {
                behind = behind.min(8);
            }
            behind = behind.min(SURE) + (behind - SURE).max(0) / 3;
            if *by != PASS && near.any() && !near.has(*by) {
                behind += FAR;
            }
            let win = 48 + (4 * i32::from(forecast.cost) + 14 * ahead - 3 * behind) / UNIT;
            let loss = 64 + (4 * i32::from(position.cost) + 14 * lost + 16 * behind) / UNIT;
            *guess = Numbers { win: power(win), loss: power(loss) };
        }
    }
}
