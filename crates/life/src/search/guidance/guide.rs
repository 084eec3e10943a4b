//! First proof numbers for each move. They steer the search and never decide it.

use std::sync::Arc;

use goseki_dfpn::{Key, Numbers};
use goseki_go::ByColour;

use super::forecasts::{Forecast, Forecasts};
use super::input::Input;
use super::network::{Network, UNIT, Work};
use super::trainer::Trainer;
use super::view::View;
use crate::search::rules::{Nodes, PASS, Position, START};

const NO_REPLIES: ByColour<[u8; 256]> = ByColour { black: [START; 256], white: [START; 256] };

pub struct Guide {
    network: Arc<Network>,
    pub trainer: Option<Arc<dyn Trainer>>,
    /// Set while examples are written: the input is then read even if its forecast is remembered.
    pub is_writing: bool,
    /// The move that last won in reply to each.
    replies: ByColour<[u8; 256]>,
    remembered: Forecasts,
    pub input: Input,
    work: Work,
    outputs: Vec<[i32; 2]>,
    /// Of the last position, and then of each of its moves.
    forecasts: Vec<Forecast>,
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
            replies: NO_REPLIES,
            remembered: Forecasts::default(),
            input: Input::default(),
            work: Work::default(),
            outputs: Vec::new(),
            forecasts: Vec::new(),
            guesses: Vec::new(),
        }
    }

    pub fn forget_replies(&mut self) {
        self.replies = NO_REPLIES;
    }

    pub fn note_win<N: Nodes>(&mut self, position: &Position<N>, by: u8) {
        self.replies[position.to_play][usize::from(position.last)] = by;
    }

    /// The forecast of the last position, and each of its moves with its own.
    pub fn outlook(&self) -> (Forecast, impl Iterator<Item = (u8, Forecast)> + Clone) {
        let moves = self.guesses.iter().map(|it| it.0);
        (self.forecasts[0], moves.zip(self.forecasts[1..].iter().copied()))
    }

    /// The pass, if it may be played, and then each of the moves.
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
        let known = self.remembered.get(key, 1 + self.guesses.len());
        if known.is_none() || self.is_writing {
            self.input.read(view, may_pass, moves);
        }
        if let Some(known) = known {
            self.forecasts.extend_from_slice(known);
        } else {
            self.consult(key);
        }
        self.weigh(self.replies[view.position.to_play][usize::from(view.position.last)]);
        &self.guesses
    }

    /// The odds of the moves are kept as their distance from the best.
    fn consult(&mut self, key: Key) {
        self.outputs.clear();
        self.network.run(&self.input, &mut self.work, &mut self.outputs);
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
        self.remembered.put(key, &self.forecasts);
    }

    /// The factors are tuned.
    fn weigh(&mut self, reply: u8) {
        let position = self.forecasts[0];
        let odds = i32::from(position.odds).clamp(-8 * UNIT, 8 * UNIT);
        let (ahead, lost) = (odds.max(0), (-odds).max(0));
        for ((by, guess), forecast) in self.guesses.iter_mut().zip(&self.forecasts[1..]) {
            let mut behind = -i32::from(forecast.odds) - if *by == reply { 4 } else { 0 };
            // A side that looks lost passes early, since that refutation closes the most moves.
            if *by == PASS && odds < -UNIT {
                behind = behind.min(8);
            }
            let win = 48 + (8 * i32::from(forecast.cost) + 8 * ahead - 3 * behind) / UNIT;
            let loss = 64 + (8 * i32::from(position.cost) + 8 * lost + 20 * behind) / UNIT;
            *guess = Numbers { win: power(win), loss: power(loss) };
        }
    }
}
