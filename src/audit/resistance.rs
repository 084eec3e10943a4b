//! Which replies to a right move put up a fight.
//!
//! A reply is a threat if passing after it would cost the solver something. Its strength is the
//! number of moves that it forces from the solver when the opponent goes on with best play.

use goseki_dfpn::Budget;
use goseki_go::Move;

use super::examiner::{Examiner, then};

/// Only so many replies are tried: those that took the proof the most work.
const REPLIES_TRIED: usize = 8;
/// Strength is not counted past this.
const GREATEST: usize = 4;

impl Examiner<'_> {
    /// Whether the last of these moves, the opponent's, is a threat. None if that is not proved.
    pub fn is_threat(&mut self, moves: &[Move], budget: &mut Budget) -> Option<bool> {
        let answered = self.prove(moves, budget)?;
        let ignored = self.prove(&then(moves, Move::Pass), budget)?;
        Some(ignored.rank(self.side()) < answered.rank(self.side()))
    }

    /// The threats that the opponent has after these moves, the hardest to answer first.
    pub fn threats(&mut self, moves: &[Move], budget: &mut Budget) -> Vec<Move> {
        let mut replies = self.options(moves);
        replies.truncate(REPLIES_TRIED);
        replies.retain(|&reply| self.is_threat(&then(moves, reply), budget) == Some(true));
        replies
    }

    /// The strength of the last of these moves. None if the budget does not tell.
    pub fn strength(&mut self, moves: &[Move], budget: &mut Budget) -> Option<usize> {
        if !self.is_threat(moves, budget)? {
            return Some(0);
        }
        let (mut moves, line) = (moves.to_vec(), self.proof_line(moves, budget));
        let mut strength = 1;
        for exchange in line.chunks_exact(2).take(GREATEST - 1) {
            moves.extend(exchange);
            if !self.is_threat(&moves, budget)? {
                break;
            }
            strength += 1;
        }
        Some(strength)
    }
}
