//! `seki hex solve`.

use goseki_dfpn::Budget;
use goseki_hex::{Board, Colour, Options};
pub(crate) use goseki_hex::{Coords, Pick};
use goseki_record::Warning;

pub(crate) use crate::view::hex::{Report, json, story, svg, text};

impl Report {
    /// Solves a position. Unless it `explains`, the report leaves the reasoning out.
    pub fn solve(
        (board, to_play, warnings): (Board, Colour, Vec<Warning>),
        (options, coords, explains): (Options, Coords, bool),
        budget: Option<Budget>,
    ) -> Self {
        let mut budget = budget.unwrap_or_else(|| goseki_hex::default_budget(&board));
        let mut solution = goseki_hex::solve(&board, to_play, &options, &mut budget);
        solution.explanation.take_if(|_| !explains);
        Self { board, to_play, options, solution, nodes: budget.spent(), coords, warnings }
    }
}
