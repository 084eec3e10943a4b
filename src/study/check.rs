//! `seki check`, for a caller.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_record::Position;
use serde::{Serialize, Serializer};

use super::error::{Error, ErrorKind};
use super::game::Game;
use crate::audit::{self, Check, Convention, Request, Unposed};
use crate::problem::{Goal, Options, Solution, Solver};
use crate::view::problem::json::ProblemJson;
use crate::view::problem::{prose, sgf, svg, text};
use crate::view::terminal::plain;

/// The bytes of a solver's tables. Their size can change what a budget in nodes proves, so it is
/// the same everywhere.
pub(crate) const TABLE_BYTES: usize = 56 << 20;

/// What the problem is, and what is wanted of it. Start from `CheckOptions::default()`: whatever is
/// left out is taken from the record, or inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The side to move.
    pub to_play: Option<Colour>,
    /// Its task.
    pub goal: Option<Goal>,
    /// A stone of each chain at stake. Those of both colours make a race.
    pub targets: PointSet,
    /// The points that the first move must be among.
    pub region: Option<PointSet>,
    /// The points where play may happen.
    pub area: Option<PointSet>,
    /// How the solution tree is marked, by its name, such as `main-line`.
    pub convention: Option<String>,
    /// Solves it with the other side to move too.
    pub both_sides: bool,
    /// Grades every first move.
    pub all_moves: bool,
    /// Has a separate checker replay the proof.
    pub verify: bool,
    /// Works out a solution tree, for [`Checked::with_solution`].
    pub solution_tree: bool,
}

impl CheckOptions {
    pub(super) fn request(&self) -> Result<Request, Error> {
        let Self { to_play, goal, targets, region, area, all_moves, verify, .. } = *self;
        let convention = |name: &String| {
            let found = Convention::ALL.into_iter().find(|it| it.word() == name);
            found.ok_or_else(|| {
                Error::new(ErrorKind::Option, format!("{name:?} is not a convention"))
            })
        };
        Ok(Request {
            options: Options { to_play, goal, targets, region, area, ..Options::default() },
            convention: self.convention.as_ref().map(convention).transpose()?,
            other_side: self.both_sides,
            all_moves,
            verify,
            key: self.solution_tree,
        })
    }
}

/// A solved problem, with the audit of its author's tree.
pub struct Checked {
    pub(crate) game: Game,
    pub(crate) check: Check,
}

/// Something wrong in an author's solution tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// As in the JSON, such as `right-move-fails`.
    pub kind: &'static str,
    /// From the start of the problem to the move in question.
    pub moves: Vec<Move>,
    /// If not, it is a guess.
    pub proved: bool,
    /// The fault in words.
    pub text: String,
}

impl Game {
    /// Solves the problem in the position, and audits the record's solution tree if it has one.
    ///
    /// # Errors
    /// No problem can be posed, or an option does not fit the board.
    pub fn check(&self, options: &CheckOptions, budget: &mut Budget) -> Result<Checked, Error> {
        self.check_with(&mut Solver::new(TABLE_BYTES), options, budget)
    }

    /// The same with the caller's solver, which may have more memory and several threads.
    ///
    /// # Errors
    /// As for [`Game::check`].
    pub fn check_with(
        &self,
        solver: &mut Solver,
        options: &CheckOptions,
        budget: &mut Budget,
    ) -> Result<Checked, Error> {
        let (position, request) = self.posed(options)?;
        let check = audit::check(&self.record, position, &request, solver, budget)?;
        Ok(Checked { game: self.clone(), check })
    }

    /// The position that a problem is about, and what is asked of it.
    pub(super) fn posed(&self, options: &CheckOptions) -> Result<(Position, Request), Error> {
        self.require_on_board("region", &options.region.unwrap_or_default())?;
        self.require_on_board("area", &options.area.unwrap_or_default())?;
        let is_at_start = audit::is_problem(&self.record) && !self.is_picked;
        let position = if is_at_start { self.record.start() } else { self.position.clone() };
        Ok((position, options.request()?))
    }
}

impl Checked {
    /// The problem as it was understood, and its answer.
    pub fn solution(&self) -> &Solution {
        &self.check.solution
    }

    /// The faults of the record's solution tree.
    pub fn faults(&self) -> Vec<Fault> {
        let faults = self.check.audit.iter().flat_map(|audit| &audit.faults);
        let fault = |it: &audit::Finding| Fault {
            kind: it.kind.word(),
            moves: it.moves.clone(),
            proved: it.grade.proved,
            text: prose::finding(self.check.position.to_play, it),
        };
        faults.map(fault).collect()
    }

    /// The answer and the audit in words, with a diagram.
    pub fn text(&self) -> String {
        plain(|out| text::write_full(out, &self.game.title, &self.check))
    }

    /// The problem beside its solution, as the text of an SVG file.
    pub fn svg(&self) -> String {
        svg::draw(&self.game.title, &self.check)
    }

    /// The problem as SGF with a solution tree, if [`CheckOptions::solution_tree`] asked for one
    /// and the answer is proved.
    pub fn with_solution(&self) -> Option<String> {
        sgf::with_solution(&self.game.record, &self.check)
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Game { file, number, record, .. } = &self.game;
        ProblemJson::new(file, *number, record, &self.check).serialize(serializer)
    }
}

impl From<Unposed> for Error {
    fn from(error: Unposed) -> Self {
        Self::new(ErrorKind::Problem, error)
    }
}
