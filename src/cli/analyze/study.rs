//! The options that steer the analysis of a game, for `analyze` and `report` alike.

use std::time::Duration;

use crate::Game;
use crate::cli::limits;
use crate::go::Point;
use crate::study::{AnalyzeOptions, Analyzed};

#[derive(clap::Args)]
pub(in crate::cli) struct Study {
    /// Ask about the group at this point only, and spend a larger budget on it
    #[arg(long, value_name = "POINT")]
    at: Option<Point>,

    /// Bound each game by the clock [default: by a count of nodes, the same on every machine]
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds)]
    time: Option<Duration>,

    /// Replay each proof with a separate checker
    #[arg(long)]
    verify: bool,
}

impl Study {
    pub fn analyze(&self, game: &Game, options: AnalyzeOptions) -> anyhow::Result<Analyzed> {
        let options = AnalyzeOptions { at: self.at, verify: self.verify, ..options };
        Ok(game.analyze(&options, &mut limits::budget(self.time))?)
    }
}
