//! `seki score`, for a caller.

use goseki_dfpn::Budget;
use goseki_go::PointSet;

use crate::error::Error;
use crate::game::Game;
use crate::score::Options;
use crate::score::dispute::count_and_compare;
use crate::view::score::Scored;

/// What the players say. Start from `ScoreOptions::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// The players' choice of dead stones, in place of ours. One stone stands for its chain.
    pub dead: Option<PointSet>,
    /// Stones that the players agree are in seki. One stone stands for its chain.
    pub seki: PointSet,
    /// Overrules the record's komi.
    pub komi: Option<f64>,
    /// Has a separate checker replay each proof.
    pub verify: bool,
}

impl Game {
    /// Judges every stone, counts the game, and compares the count with the record's own.
    ///
    /// # Errors
    /// A point that is given holds no stone, or a chain is given as both dead and in seki.
    pub fn score(&self, options: &ScoreOptions, budget: &mut Budget) -> Result<Scored, Error> {
        let (&ScoreOptions { dead, seki, komi, verify }, board) = (options, &self.position.board);
        self.require_stones("dead", &dead.unwrap_or_default())?;
        self.require_stones("seki", &seki)?;
        if let Some(point) = (board.whole_chains(&dead.unwrap_or_default()) & seki).first() {
            return Err(Error::option(format!("`dead` and `seki` both name the chain at {point}")));
        }
        let mut options = Options { dead, seki, verify, ..Options::for_record(&self.record) };
        options.komi = komi.unwrap_or(options.komi);
        let count = |it: &mut Budget| count_and_compare(&self.record, &self.position, &options, it);
        let (score, dispute) = budget.job((options.default_nodes(), 1.0), count);
        Ok(Scored { game: self.clone(), score, dispute })
    }
}
