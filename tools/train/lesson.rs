//! Solved positions, as the network learns them.

use std::cell::RefCell;

use crate::life::game::LocalGame;
use crate::life::guidance::input::Input;
use crate::life::rules::{Nodes, Position};
use crate::search::{Game, Key, Search, Visit};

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

thread_local! {
    /// The lessons of this thread's searches, while some are wanted.
    static LESSONS: RefCell<Option<Vec<Lesson>>> = const { RefCell::new(None) };
}

/// Varies the network's choice of moves during practice.
pub(crate) fn add_noise(key: Key, outputs: &mut [[i32; 2]]) {
    if LESSONS.with(|lessons| lessons.try_borrow().is_ok_and(|it| it.is_some())) {
        for (at, [odds, _]) in (0..).zip(outputs) {
            *odds += (key.with(at).0 % NOISE) as i32;
        }
    }
}

/// Whether a lesson is being written, for which the input must be read even if its forecast is known.
pub(crate) fn is_writing() -> bool {
    LESSONS.with(|lessons| lessons.try_borrow().is_err())
}

/// The lessons of the searches that `work` makes.
pub(super) fn collect(work: impl FnOnce()) -> Vec<Lesson> {
    LESSONS.set(Some(Vec::new()));
    work();
    LESSONS.take().unwrap_or_default()
}

/// Some of the positions that a search has solved, each with its winning move and its work.
#[derive(Default)]
pub(crate) struct Sample<N>(Vec<(Position<N>, Option<u8>, u32)>);

impl<N: Nodes> Sample<N> {
    pub fn offer(&mut self, position: &Position<N>, salt: Key, won_by: Option<u8>, work: u32) {
        if work > 1 && (position.key(salt).0 >> 32) as u32 % WORTH_KEEPING < work {
            self.0.push((*position, won_by, work));
        }
    }
}

/// Turns the sample of a game into lessons, while the table still has the work after each move.
pub(crate) fn write_lessons<N: Nodes>(game: &mut LocalGame<N>, search: &Search<LocalGame<N>>) {
    let cost = |work: u32| (8.0 * libm::log2f(work as f32 + 1.0)).round() as u8;
    let sample = std::mem::take(&mut game.sample.0);
    LESSONS.with_borrow_mut(|lessons| {
        let Some(lessons) = lessons else { return };
        for (position, won_by, work) in sample {
            let mut children = Vec::new();
            if !matches!(game.expand(&position, &mut children), Visit::Open(_)) {
                continue;
            }
            children.truncate(game.guide.input.moves.len());
            let place = won_by.map(|by| children.iter().position(|child| child.by == by));
            let (forecast, mut moves) = game.guide.outlook();
            let odds = f32::from(forecast.odds) / 8.0 * if won_by.is_some() { 1.0 } else { -1.0 };
            let is_second_choice = moves.any(|(by, it)| Some(by) == won_by && it.odds < -2);
            let surprise = 3.0 / (1.0 + libm::expf(odds)) + 0.3 * f32::from(is_second_choice);
            let chance = (game.key(&position).1 >> 56) as f32 / 256.0;
            if place != Some(None) && chance < UNSURPRISING + surprise {
                let costs = children.iter().map(|child| cost(search.work(child.key))).collect();
                let (input, won_by) =
                    (game.guide.input.clone(), place.flatten().map(|it| it as u8));
                lessons.push(Lesson { input, costs, won_by, cost: cost(work) });
            }
        }
    });
}
