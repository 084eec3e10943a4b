//! An explorer's answers, and their JSON.

use goseki_go::{Colour, Move, PointSet};
use goseki_record::Position;
use serde::{Serialize, Serializer};

use super::problem::json::{ResultJson, result};
use crate::problem::{Goal, Grade, Problem};

/// Best play from a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The result, and the move to play.
    pub grade: Grade,
    /// Best play, starting with that move.
    pub line: Vec<Move>,
    /// The answer in words.
    pub text: String,
    pub(crate) position: Position,
    pub(crate) problem: Problem,
}

/// What a move comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The move.
    pub played: Move,
    /// Whether it achieves something, and as much as any move does. It is a guess unless the grade
    /// is proved, and `None` where there is not even that.
    pub is_right: Option<bool>,
    /// The result of best play after it.
    pub grade: Grade,
    /// That play, starting with the opponent's reply.
    pub line: Vec<Move>,
    /// The judgement in words.
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Answer"))]
pub(crate) struct AnswerJson<'a> {
    /// The side whose turn it is.
    to_play: Colour,
    /// Its best move; pass if none is needed.
    #[serde(rename = "move")]
    best: Option<Move>,
    #[serde(flatten)]
    result: ResultJson<'a>,
    /// The answer in words.
    text: &'a str,
    /// The rows from the top, after the moves so far.
    board: Vec<String>,
    /// The task of the side that moved first.
    goal: Goal,
    /// The stones at stake, as they stood at the start.
    targets: PointSet,
    /// The points on which the problem was read.
    area: PointSet,
    /// The stones that are taken to be alive.
    walls: PointSet,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { grade, line, text, position, problem } = self;
        let json = AnswerJson {
            to_play: position.to_play,
            best: grade.best,
            result: result(grade, line),
            text,
            board: position.board.rows(),
            goal: problem.goal(),
            targets: problem.targets(),
            area: problem.area(),
            walls: problem.walls(),
        };
        json.serialize(serializer)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Judgement"))]
pub(crate) struct JudgementJson<'a> {
    /// The move that was judged.
    #[serde(rename = "move")]
    played: Move,
    /// Whether it achieves something, and as much as any move does; a guess unless proved.
    right: Option<bool>,
    #[serde(flatten)]
    result: ResultJson<'a>,
    /// The judgement in words.
    text: &'a str,
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { played, is_right: right, ref grade, ref line, ref text } = *self;
        JudgementJson { played, right, result: result(grade, line), text }.serialize(serializer)
    }
}
