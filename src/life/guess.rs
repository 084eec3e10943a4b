//! First proof numbers for each move. They steer the search and never decide it.
//!
//! Each feature has two weights. One kind sums to the log-odds that the player to move wins; the
//! other, over one move's features, to how likely that move is to be the way. The arithmetic is in
//! integers, so node counts are the same on every machine.

use super::features::{Features, TABLE_SIZE};
use super::nodes::Nodes;
use super::position::{PASS, Position, START};
use crate::go::ByColour;
use crate::search::Numbers;

/// For each feature, its weight for the move and then for the position, as signed bytes.
pub(super) type Weights = [u8; 2 * TABLE_SIZE];
/// A weight of this much is a factor of e in the odds.
pub(super) const UNIT: i32 = 32;

/// For the move that last won in reply to the same move.
const REPLY_BONUS: i32 = 24;

static WEIGHTS: &Weights = include_bytes!("weights.bin");

pub(super) struct Guesser {
    pub weights: &'static Weights,
    /// The move that last won in reply to each.
    replies: ByColour<[u8; 256]>,
    scores: Vec<i32>,
}

/// Roughly 2 to the power of `sixteenths / 16`, and at least 1.
#[inline]
fn power(sixteenths: i32) -> u32 {
    let exponent = sixteenths.clamp(0, 20 * 16) as u32;
    (16 + exponent % 16) << (exponent / 16) >> 4
}

impl Guesser {
    pub fn new() -> Self {
        Self { weights: WEIGHTS, replies: ByColour::from_fn(|_| [START; 256]), scores: Vec::new() }
    }

    pub fn note_win<N: Nodes>(&mut self, position: &Position<N>, by: u8) {
        self.replies[position.to_play][usize::from(position.last)] = by;
    }

    #[inline]
    pub fn guess<'a, N: Nodes>(
        &'a mut self,
        features: &'a Features,
        position: &Position<N>,
    ) -> impl Iterator<Item = (u8, Numbers)> + use<'a, N> {
        let weight = |feature: u32, kind: usize| {
            i32::from(self.weights[feature as usize % TABLE_SIZE * 2 + kind] as i8)
        };
        let mut odds: i32 = features.whole.iter().map(|&feature| weight(feature, 1)).sum();
        let reply = self.replies[position.to_play][usize::from(position.last)];
        self.scores.clear();
        for (by, of_move) in &features.moves {
            let (score, value) = of_move.iter().fold((0, 0), |(score, value), &feature| {
                (score + weight(feature, 0), value + weight(feature, 1))
            });
            self.scores.push(score + if *by == reply { REPLY_BONUS } else { 0 });
            odds += value;
        }
        let best = self.scores.iter().copied().max().unwrap_or_default();
        let odds = odds.clamp(-8 * UNIT, 8 * UNIT);
        features.moves.iter().zip(&self.scores).map(move |(&(by, _), score)| {
            // A side that looks lost passes early, since that refutation closes the most moves.
            let behind =
                if by == PASS && odds < -UNIT { UNIT.min(best - score) } else { best - score };
            // The factors are tuned.
            let win = 48 + (10 * odds - 12 * behind) / (2 * UNIT);
            let loss = 80 + (44 * behind - 10 * odds) / (2 * UNIT);
            (by, Numbers { win: power(win), loss: power(loss) })
        })
    }
}
