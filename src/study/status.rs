//! `seki status`, for a caller.

use goseki_dfpn::Budget;
use goseki_go::Point;

use crate::error::Error;
use crate::game::Game;
use crate::status::{self, effort};
use crate::view::status::Mapped;

/// What to look at. Start from `StatusOptions::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusOptions {
    /// Reads the chain at this point deeply.
    pub at: Option<Point>,
    /// Has a separate checker replay each proof.
    pub verify: bool,
}

impl Game {
    /// Says of each group of the position whether it is alive, dead, in seki or unsettled.
    ///
    /// # Errors
    /// [`StatusOptions::at`] holds no stone.
    pub fn status(&self, options: &StatusOptions, budget: &mut Budget) -> Result<Mapped, Error> {
        let &StatusOptions { at, verify } = options;
        self.require_stones("at", &at.into_iter().collect())?;
        let nodes = effort::POSITION * (1 + u64::from(verify)) + at.map_or(0, |_| effort::ASKED);
        let map = budget.job((nodes, 1.0), |it| {
            status::map(&self.position, self.record.rules(), (at, verify), it)
        });
        Ok(Mapped { game: self.clone(), at, map })
    }
}
