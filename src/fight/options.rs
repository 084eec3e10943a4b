//! What to ask about a position.

use goseki_go::{Point, Rules};

use super::effort;

/// What to look for, and how much to say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// They decide whether bent four in the corner is dead or a ko.
    pub rules: Rules,
    /// Reports only the fight round this stone or point, gives it the whole budget, and reports
    /// it even if it is plainly settled.
    pub at: Option<Point>,
    /// How much is explained.
    pub detail: Detail,
    /// Has a separate checker replay each proof.
    pub verify: bool,
}

impl Options {
    /// The nodes that the `seki` command allows a position by default.
    pub fn default_nodes(&self) -> u64 {
        if self.at.is_some() || self.verify { effort::THOROUGH_POSITION } else { effort::POSITION }
    }
}

/// How much of a fight is explained. The verdicts are the same at each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// The verdict and each side's outcome, which is all that a scan of an archive needs.
    Verdicts,
    /// Also every first move, with its outcome and its line.
    #[default]
    Lines,
}
