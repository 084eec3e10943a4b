//! The options that steer the analysis of a game, for `analyze` and `report` alike.

use std::time::Duration;

use crate::Budget;
use crate::cli::batch::{Game, Origin};
use crate::cli::limits;
use crate::fight::{self, Detail, Options};
use crate::go::Point;
use crate::view::analysis::Review;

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
    pub fn review(
        &self,
        origin: &Origin,
        Game { record, position }: Game,
        detail: Detail,
        with_history: bool,
    ) -> anyhow::Result<Review> {
        let size = record.size();
        if let Some(point) = self.at.filter(|&point| !size.contains(point)) {
            anyhow::bail!("--at {point} is off the {size} board");
        }
        let options = Options { rules: record.rules(), at: self.at, detail, verify: self.verify };
        let mut clock = self.time.map(Budget::time);
        let analyze = |budget: &mut Budget| fight::analyze(&position.board, &options, budget);
        let mut analysis = match &mut clock {
            Some(clock) => clock.share(if with_history { 0.5 } else { 1.0 }, analyze),
            None => analyze(&mut Budget::nodes(options.default_nodes())),
        };
        let mut rest = clock.unwrap_or(Budget::nodes(options.default_history_nodes()));
        let history = with_history.then(|| fight::history(&record, &options, &mut rest));
        analysis.exhausted |= with_history && rest.is_exhausted();
        let (file, game, title) = (origin.file.clone(), origin.game, origin.title());
        Ok(Review { file, game, title, record, position, at: self.at, analysis, history })
    }
}
