//! Solved positions, as the network learns them.

use std::sync::Mutex;

use goseki_dfpn::Key;
use goseki_life::guidance::input::Input;
use goseki_life::guidance::{Example, Trainer};

/// A position whose proof took this many nodes is always kept, and a cheaper one in proportion.
const WORTH_KEEPING: u32 = 32;
/// Of those, so few are kept where the network foresaw both the result and the move.
const UNSURPRISING: f32 = 0.2;
/// The most that is added to the log-odds of a move, so that other moves than the usual are tried.
const NOISE: u64 = 14;

pub(super) struct Lesson {
    pub input: Input,
    /// For each move, log2 of one more than the nodes searched after it, in eighths.
    pub costs: Vec<u8>,
    /// The place of the winning move among them, if there is one.
    pub won_by: Option<u8>,
    /// Like a move's.
    pub cost: u8,
}

/// Collects the lessons of one search.
#[derive(Default)]
pub(super) struct Notebook(Mutex<Vec<Lesson>>);

impl Notebook {
    pub fn take(&self) -> Vec<Lesson> {
        std::mem::take(&mut self.0.lock().expect("no search panics"))
    }
}

impl Trainer for Notebook {
    fn vary(&self, key: Key, outputs: &mut [[i32; 2]]) {
        for (at, [odds, _]) in (0..).zip(outputs) {
            *odds += (key.with(at).0 % NOISE) as i32;
        }
    }

    fn wants(&self, key: Key, work: u32) -> bool {
        work > 1 && (key.0 >> 32) as u32 % WORTH_KEEPING < work
    }

    fn learn(&self, Example { key, input, work, odds, moves, won_by }: Example<'_>) {
        let cost = |work: u32| (8.0 * libm::log2f(work as f32 + 1.0)).round() as u8;
        let odds = f32::from(odds) / 8.0 * if won_by.is_some() { 1.0 } else { -1.0 };
        let is_second_choice = won_by.is_some_and(|place| moves[place].0 < -2);
        let surprise = 3.0 / (1.0 + libm::expf(odds)) + 0.3 * f32::from(is_second_choice);
        if ((key.1 >> 56) as f32 / 256.0) < UNSURPRISING + surprise {
            let costs = moves.iter().map(|it| cost(it.1)).collect();
            let won_by = won_by.map(|place| place as u8);
            let lesson = Lesson { input: input.clone(), costs, won_by, cost: cost(work) };
            self.0.lock().expect("no search panics").push(lesson);
        }
    }
}
