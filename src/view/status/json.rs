//! The map of life and death as JSON. docs/json.md describes each field.

use goseki_go::{ByColour, Colour, Point, PointSet, Rules, Size};
use goseki_record::Warning;
use serde::{Serialize, Serializer};

use super::{Mapped, prose};
use crate::status::{Group, Status};
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "StatusMap"))]
pub(crate) struct MapJson<'a> {
    /// The path as it was given, or archive!member.
    file: &'a str,
    /// The game's number in the file, from 1.
    game: usize,
    /// The board.
    size: Size,
    /// The number of moves played before the position.
    #[serde(rename = "move")]
    move_number: usize,
    /// The rules in force.
    rules: Rules,
    /// The rows from the top: X black, O white, . empty.
    board: Vec<String>,
    /// Every stone, once.
    groups: Vec<GroupJson>,
    /// Whether the budget ended before all was looked at.
    exhausted: bool,
    /// The repairs and guesses that reading the file took.
    warnings: &'a [Warning],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "GroupStatus"))]
pub(crate) struct GroupJson {
    /// The colour of the stones.
    colour: Colour,
    /// The stones.
    stones: PointSet,
    /// A guess unless proved.
    status: Status,
    /// Whether the status is proved of every chain, while the walls live.
    proved: bool,
    /// Each side's best first move; null where it needs none or has none.
    moves: ByColour<Option<Point>>,
    /// Whether best play is a ko, with either side first.
    ko: bool,
    /// The points on which a proof read play.
    area: PointSet,
    /// The stones round them that the proof takes to live.
    walls: PointSet,
    /// With --verify, if a search gave a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
    /// The status in words.
    text: String,
}

impl From<&Group> for GroupJson {
    fn from(group: &Group) -> Self {
        let &Group { colour, stones, moves, is_ko: ko, area, walls, .. } = group;
        let (status, proved, text) =
            (group.status(), group.finding.is_proved(), prose::status(group));
        let verified = group.verified.as_ref().map(Into::into);
        Self { colour, stones, status, proved, moves, ko, area, walls, verified, text }
    }
}

impl Serialize for Mapped {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let crate::Game { record, position, file, number, .. } = &self.game;
        let json = MapJson {
            file,
            game: *number,
            size: record.size(),
            move_number: position.move_number,
            rules: record.rules(),
            board: position.board.rows(),
            groups: self.map.groups.iter().map(Into::into).collect(),
            exhausted: self.map.exhausted,
            warnings: record.warnings(),
        };
        json.serialize(serializer)
    }
}
