//! A review as JSON. docs/json.md describes each field.

use goseki_go::{ByColour, Colour, Move, PointSet, Size};
use goseki_record::Warning;
use serde::{Serialize, Serializer};

use super::{Reviewed, prose};
use crate::review::{Chance, Ending, Episode, Theme};
use crate::view::problem::json::OutcomeWord;
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Review"))]
pub(crate) struct ReviewJson<'a> {
    /// The path as it was given, or archive!member.
    file: &'a str,
    /// The game's number in the file, from 1.
    game: usize,
    /// The width and height of the board.
    size: Size,
    /// The players' names.
    players: ByColour<Option<&'a str>>,
    /// The story of each group or race, the largest first.
    episodes: Vec<EpisodeJson<'a>>,
    /// How many groups were in doubt at some move, and were followed.
    groups: usize,
    /// Whether the budget ended before all was looked at.
    exhausted: bool,
    /// The repairs and guesses that reading the record took.
    warnings: &'a [Warning],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Episode"))]
struct EpisodeJson<'a> {
    /// Whose stones they are; null in a race.
    owner: Option<Colour>,
    /// The stones at stake at the last chance.
    stones: &'a PointSet,
    /// Roughly what their fate is worth.
    points: u32,
    /// The episode in a line.
    title: String,
    /// What the game made of the stones; in a race, of those of the side that had the last chance.
    ending: Ending,
    /// The move at which they were captured.
    captured_at: Option<usize>,
    /// In the order of the game.
    chances: Vec<ChanceJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Chance"))]
struct ChanceJson<'a> {
    /// The number of the move, from 1.
    #[serde(rename = "move")]
    move_number: usize,
    /// Who played it.
    player: Colour,
    /// The move.
    point: Move,
    /// A move that gets the result before; pass if none was needed.
    better: Move,
    /// Best play, starting with that move.
    line: &'a [Move],
    /// Best play after the move that was played.
    refutation: &'a [Move],
    /// The result that the player could have had.
    before: OutcomeWord,
    /// The result that the opponent could have after the move.
    after: OutcomeWord,
    /// Whether both are proved. If not, the chance is likely.
    proved: bool,
    /// Whether it is proved, was played in the fight, and was no part of a ko.
    mistake: bool,
    /// Whether the move was played away from the stones.
    elsewhere: bool,
    /// The stones whose fate differs between the two results.
    stones: &'a PointSet,
    /// The chain among them that the results are about.
    targets: &'a PointSet,
    /// The points on which play was read.
    area: &'a PointSet,
    /// The chains round the area, which a proof takes to be alive.
    walls: &'a PointSet,
    /// The ideas in its proof: those of the better move, and then those of the refutation.
    themes: Vec<Theme>,
    /// The main idea, in one sentence.
    idea: Option<String>,
    /// The chance in words.
    text: String,
    /// What the checker made of the proof, if it was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
}

impl<'a> From<&'a Episode> for EpisodeJson<'a> {
    fn from(episode: &'a Episode) -> Self {
        let captured_at = if let Ending::Captured(at) = episode.ending { Some(at) } else { None };
        Self {
            owner: episode.owner,
            stones: &episode.stones,
            points: episode.points,
            title: prose::title(episode),
            ending: episode.ending,
            captured_at,
            chances: episode.chances.iter().map(Into::into).collect(),
        }
    }
}

impl<'a> From<&'a Chance> for ChanceJson<'a> {
    fn from(chance: &'a Chance) -> Self {
        Self {
            move_number: chance.move_number,
            player: chance.player,
            point: chance.played,
            better: chance.better,
            line: &chance.line,
            refutation: &chance.refutation,
            before: (&chance.before).into(),
            after: (&chance.after).into(),
            proved: chance.is_proved(),
            mistake: chance.is_mistake(),
            elsewhere: chance.is_elsewhere,
            stones: &chance.stones,
            targets: &chance.targets,
            area: &chance.area,
            walls: &chance.walls,
            themes: chance.themes(),
            idea: prose::idea(chance),
            text: prose::chance(chance, prose::Pointing::Coordinates),
            verified: chance.verified.as_ref().map(Into::into),
        }
    }
}

impl Serialize for Reviewed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game: crate::Game { record, file, number, .. }, review } = self;
        let json = ReviewJson {
            file,
            game: *number,
            size: record.size(),
            players: record.players(),
            episodes: review.episodes.iter().map(Into::into).collect(),
            groups: review.groups,
            exhausted: review.exhausted,
            warnings: record.warnings(),
        };
        json.serialize(serializer)
    }
}
