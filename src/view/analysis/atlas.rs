//! The shapes of an archive's fights, each with one example.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use goseki_go::{Board, PointSet, Shape};

use super::{Analyzed, prose};
use crate::fight::Fight;
use crate::view::board::Diagram;

/// The most shapes that are told apart. Beyond that, those seen least often are forgotten, which
/// keeps memory flat in any archive.
const KEPT: usize = 10_000;

#[derive(Default)]
pub(crate) struct Atlas(BTreeMap<Shape, Entry>);

pub(crate) struct Entry {
    pub fights: usize,
    /// The verdict and the kinds.
    pub caption: String,
    /// The first game with it, and the place.
    pub example: String,
    board: Board,
    stones: PointSet,
}

impl Entry {
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(&self.board).cropped(&(self.stones | self.board.liberties(&self.stones)))
    }
}

impl Atlas {
    pub fn add(&mut self, analyzed: &Analyzed, fight: &Fight) {
        if self.0.len() == KEPT {
            let mut counts: Vec<usize> = self.0.values().map(|it| it.fights).collect();
            let median = *counts.select_nth_unstable(KEPT / 2).1;
            self.0.retain(|_, it| it.fights > median);
        }
        let first = || Entry {
            fights: 0,
            caption: prose::title(fight.verdict()) + &prose::kinds(fight),
            example: format!("{}, at {}", analyzed.game.title, prose::place(fight)),
            board: analyzed.game.position.board.clone(),
            stones: fight.all_stones(),
        };
        self.0.entry(fight.shape).or_insert_with(first).fights += 1;
    }

    /// The commonest of those that were seen more than once.
    pub fn commonest(&self, most: usize) -> Vec<(Shape, &Entry)> {
        let repeated = self.0.iter().filter(|it| it.1.fights > 1);
        let mut shapes: Vec<(Shape, &Entry)> = repeated.map(|(&key, it)| (key, it)).collect();
        shapes.sort_by_key(|it| Reverse(it.1.fights));
        shapes.truncate(most);
        shapes
    }
}
