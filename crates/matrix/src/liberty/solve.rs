//! Solves the liberty game, by asking for each side whether it can force a win.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour};
use rustc_hash::FxHashMap;

use super::{After, LibertyGame, State};
use crate::Class;

/// A liberty game, with what is known of its positions. Each answer is `None` if the budget ends.
#[derive(Debug)]
pub struct LibertySolver {
    known: ByColour<FxHashMap<State, bool>>,
}

impl Default for LibertySolver {
    fn default() -> Self {
        Self { known: ByColour::from_fn(|_| FxHashMap::default()) }
    }
}

impl LibertySolver {
    /// Whether a side wins if it is to move. It never gains by a pass, which the opponent answers.
    pub fn wins_first(
        &mut self,
        game: &LibertyGame,
        state: &State,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<bool> {
        if let Some(&wins) = self.known[side].get(state) {
            return Some(wins);
        }
        budget.spend(1).then_some(())?;
        // To come back to a position is no win.
        self.known[side].insert(*state, false);
        let found = self.winning_move(game, state, side, budget);
        match found {
            Some(place) => self.known[side].insert(*state, place.is_some()),
            None => self.known[side].remove(state),
        };
        Some(found?.is_some())
    }

    /// The place of a move with which a side wins, if it has one.
    pub fn winning_move(
        &mut self,
        game: &LibertyGame,
        state: &State,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<Option<usize>> {
        let moves: Vec<(usize, After)> = game.useful_moves(*state, side).collect();
        if let Some((place, _)) = moves.iter().find(|(_, after)| after.wins) {
            return Some(Some(*place));
        }
        for (place, after) in moves {
            if self.wins_second(game, &after.state, side, budget)? {
                return Some(Some(place));
            }
        }
        Some(None)
    }

    /// Whether a side wins with its opponent to move.
    pub fn wins_second(
        &mut self,
        game: &LibertyGame,
        state: &State,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<bool> {
        let mut replies = vec![*state];
        for (place, after) in game.useful_moves(*state, !side) {
            if after.wins {
                return Some(false);
            }
            // An outside liberty is the reply that is likeliest to hold, and then a pass.
            let is_first = game.outside[side] >> place & 1 == 1;
            replies.insert(if is_first { 0 } else { replies.len() }, after.state);
        }
        for next in &replies {
            if !self.wins_first(game, next, side, budget)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The place of a move after which the opponent does not win, if there is one.
    pub fn safe_move(
        &mut self,
        game: &LibertyGame,
        state: &State,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<Option<usize>> {
        for (place, after) in game.moves(*state, side) {
            if after.wins || !self.wins_first(game, &after.state, !side, budget)? {
                return Some(Some(place));
            }
        }
        Some(None)
    }

    /// The class of the starting position, in the paper's words: R is Black and C is White.
    pub fn class(&mut self, game: &LibertyGame, budget: &mut Budget) -> Option<Class> {
        let (start, [black, white]) = (&game.start, Colour::BOTH);
        let first = [
            self.wins_first(game, start, black, budget)?,
            self.wins_first(game, start, white, budget)?,
        ];
        let mut can_hold = |side| Some(self.safe_move(game, start, side, budget)?.is_some());
        Some(match first {
            [true, true] => Class::FirstWins,
            [true, false] if can_hold(white)? => Class::RowWinsOrDraw,
            [true, false] => Class::RowWins,
            [false, true] if can_hold(black)? => Class::ColumnWinsOrDraw,
            [false, true] => Class::ColumnWins,
            [false, false] => Class::of_seki(can_hold(black)?, can_hold(white)?),
        })
    }
}
