//! A checked problem as JSON. docs/json.md describes each field.

use serde::Serialize;

use super::prose;
use crate::audit::{Audit, Check, Convention, Finding, Source};
use crate::go::{ByColour, Colour, Move, PointSet, Rules, Shape};
use crate::problem::{Goal, Grade, Ko, Outcome};
use crate::sgf::{Record, Warning};
use crate::view::analysis::json::ChainsJson;
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
pub(crate) struct ProblemJson<'a> {
    file: &'a str,
    game: usize,
    #[serde(flatten)]
    answer: AnswerJson<'a>,
    exhausted: bool,
    difficulty: Option<u8>,
    shape: Shape,
    assumed: AssumedJson,
    race: Option<ChainsJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_side: Option<AnswerJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson<'a>>>,
    tree: Option<TreeJson<'a>>,
    warnings: &'a [Warning],
}

#[derive(Serialize)]
pub(crate) struct ResultJson<'a> {
    outcome: Outcome,
    winner: Option<Colour>,
    ko: Option<Ko>,
    proved: bool,
    line: &'a [Move],
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    to_play: Colour,
    #[serde(rename = "move")]
    best: Option<Move>,
    #[serde(flatten)]
    result: ResultJson<'a>,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    #[serde(rename = "move")]
    first: Move,
    #[serde(flatten)]
    result: ResultJson<'a>,
}

#[derive(Serialize)]
struct AssumedJson {
    to_play_from: Source,
    rules: Rules,
    goal: Goal,
    defender: Option<Colour>,
    targets: PointSet,
    area: PointSet,
    walls: PointSet,
    rim: ByColour<PointSet>,
}

#[derive(Serialize)]
struct TreeJson<'a> {
    conventions: &'a [Convention],
    right: &'a [Move],
    wrong: &'a [Move],
    findings: Vec<FindingJson<'a>>,
    second_best: Vec<FindingJson<'a>>,
    checked: usize,
    unchecked: usize,
    accepted: usize,
    reading: Option<ReadingJson>,
    misread: bool,
}

#[derive(Serialize)]
struct ReadingJson {
    goal: Goal,
    targets: PointSet,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: &'static str,
    moves: &'a [Move],
    #[serde(flatten)]
    result: ResultJson<'a>,
    text: String,
}

pub(crate) fn result<'a>(grade: &Grade, line: &'a [Move]) -> ResultJson<'a> {
    let Grade { outcome, winner, ko, proved, .. } = *grade;
    ResultJson { outcome, winner, ko, proved, line }
}

fn answer<'a>(to_play: Colour, grade: &Grade, line: &'a [Move]) -> AnswerJson<'a> {
    AnswerJson { to_play, best: grade.best, result: result(grade, line) }
}

fn tree(side: Colour, audit: &Audit) -> TreeJson<'_> {
    fn each(side: Colour, findings: &[Finding]) -> Vec<FindingJson<'_>> {
        let findings = findings.iter().map(|finding| FindingJson {
            kind: finding.kind.word(),
            moves: &finding.moves,
            result: result(&finding.grade, &finding.line),
            text: prose::finding(side, finding),
        });
        findings.collect()
    }
    TreeJson {
        conventions: &audit.conventions,
        right: &audit.right,
        wrong: &audit.wrong,
        findings: each(side, &audit.faults),
        second_best: each(side, &audit.second_best),
        checked: audit.checked,
        unchecked: audit.unchecked,
        accepted: audit.accepted,
        reading: audit
            .reading
            .as_ref()
            .map(|it| ReadingJson { goal: it.goal(), targets: it.targets() }),
        misread: audit.is_misread,
    }
}

impl<'a> ProblemJson<'a> {
    pub fn new(file: &'a str, game: usize, record: &'a Record, check: &'a Check) -> Self {
        let (solution, side) = (&check.solution, check.position.to_play);
        let problem = &solution.problem;
        let moves = check.moves.as_ref().map(|moves| {
            let moves = moves.iter();
            moves.map(|(first, it)| MoveJson { first: *first, result: result(&it.grade, &it.line) })
        });
        Self {
            file,
            game,
            answer: answer(side, &solution.grade, &solution.line),
            exhausted: solution.exhausted,
            difficulty: solution.difficulty,
            shape: problem.shape(),
            assumed: AssumedJson {
                to_play_from: check.turn_from,
                rules: record.rules(),
                goal: problem.goal(),
                defender: problem.defender(),
                targets: problem.targets(),
                area: problem.area(),
                walls: problem.walls(),
                rim: ByColour::from_fn(|colour| problem.rim(colour)),
            },
            race: check.race.as_ref().map(Into::into),
            verified: check.verified.as_ref().map(Into::into),
            other_side: check.other_side.as_ref().map(|it| answer(!side, &it.grade, &it.line)),
            moves: moves.map(Iterator::collect),
            tree: check.audit.as_ref().map(|audit| tree(side, audit)),
            warnings: record.warnings(),
        }
    }
}
