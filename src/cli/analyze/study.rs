//! The options that steer the analysis of a game, for `analyze` and `report` alike.

use crate::Game;
use crate::cli::values;
use crate::cli::values::Effort;
use crate::go::Point;
use crate::study::{AnalyzeOptions, Analyzed};

#[derive(clap::Args)]
pub(in crate::cli) struct Study {
    /// Ask about the group at this point only, and spend a larger budget on it
    #[arg(long, value_name = "POINT")]
    at: Option<Point>,

    #[command(flatten)]
    pub effort: Effort,
}

impl Study {
    pub fn analyze(&self, game: &Game, options: AnalyzeOptions) -> anyhow::Result<Analyzed> {
        let options = AnalyzeOptions { at: self.at, verify: self.effort.verify, ..options };
        Ok(game.analyze(&options, &mut values::budget(self.effort.time))?)
    }
}
