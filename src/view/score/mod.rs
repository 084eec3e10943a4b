//! A counted game as text and as JSON.

pub(crate) mod json;
mod text;

use goseki_record::{Position, Record};

use crate::score::Score;
use crate::score::dispute::Dispute;

/// A count, with the record that it is of.
pub(crate) struct Sheet<'a> {
    pub record: &'a Record,
    pub position: &'a Position,
    pub score: &'a Score,
    pub dispute: Option<&'a Dispute>,
}
