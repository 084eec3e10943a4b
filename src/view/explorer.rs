//! An explorer's answers as JSON.

use goseki_go::{Colour, Move, PointSet};
use goseki_record::Position;
use serde::Serialize;

use super::problem::json::{ResultJson, result};
use crate::problem::{Goal, Grade, Problem};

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

impl<'a> AnswerJson<'a> {
    pub fn new(
        position: &Position,
        problem: &Problem,
        (grade, line): (&Grade, &'a [Move]),
        text: &'a str,
    ) -> Self {
        Self {
            to_play: position.to_play,
            best: grade.best,
            result: result(grade, line),
            text,
            board: position.board.rows(),
            goal: problem.goal(),
            targets: problem.targets(),
            area: problem.area(),
            walls: problem.walls(),
        }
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

impl<'a> JudgementJson<'a> {
    pub fn new(
        played: Move,
        right: Option<bool>,
        (grade, line): (&Grade, &'a [Move]),
        text: &'a str,
    ) -> Self {
        Self { played, right, result: result(grade, line), text }
    }
}
