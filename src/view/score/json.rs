//! One line of JSON for a counted game.

use serde::Serialize;

use super::Sheet;
use crate::go::{ByColour, PointSet, RuleSet, Rules, Size};
use crate::score::dispute::{Cause, Dispute};
use crate::score::{Group, Tally};
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
pub(crate) struct ScoreJson<'a> {
    file: &'a str,
    game: usize,
    size: Size,
    #[serde(rename = "move")]
    move_number: usize,
    players: ByColour<Option<&'a str>>,
    rules: Rules,
    rule_set: RuleSet,
    rules_guessed: bool,
    result: String,
    margin: f64,
    estimate: bool,
    exhausted: bool,
    board: Vec<String>,
    dead: PointSet,
    seki: PointSet,
    unsettled: PointSet,
    territory: ByColour<PointSet>,
    seki_eyes: ByColour<PointSet>,
    must_fill: ByColour<PointSet>,
    one_sided_dame: ByColour<PointSet>,
    open: &'a [PointSet],
    groups: Vec<GroupJson>,
    count: ByColour<Sum>,
    recorded_result: Option<&'a str>,
    dispute: Option<Difference>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct GroupJson {
    #[serde(flatten)]
    group: Group,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
}

#[derive(Serialize)]
struct Sum {
    #[serde(flatten)]
    parts: Tally,
    total: f64,
}

#[derive(Serialize)]
struct Difference {
    margin: Option<f64>,
    marked_dead: PointSet,
    marked_alive: PointSet,
    points: PointSet,
    cause: Option<&'static str>,
    group: Option<Group>,
}

impl From<&Dispute> for Difference {
    fn from(dispute: &Dispute) -> Self {
        let (cause, group) = match dispute.cause {
            None => (None, None),
            Some(Cause::Group(group)) => (Some("group"), Some(group)),
            Some(Cause::Marks) => (Some("marks"), None),
            Some(Cause::SekiEyes) => (Some("seki-eyes"), None),
            Some(Cause::MustFill) => (Some("must-fill"), None),
            Some(Cause::Handicap) => (Some("handicap"), None),
            Some(Cause::HandicapAsMoves) => (Some("handicap-as-moves"), None),
            Some(Cause::DeadInSeki) => (Some("dead-in-seki"), None),
        };
        let Dispute { margin, marked_dead, marked_alive, points, .. } = *dispute;
        Self { margin, marked_dead, marked_alive, points, cause, group }
    }
}

impl<'a> Sheet<'a> {
    pub fn json(&self, file: &'a str, game: usize) -> ScoreJson<'a> {
        let Self { record, position, score, .. } = *self;
        ScoreJson {
            file,
            game,
            size: record.size(),
            move_number: position.move_number,
            players: record.players(),
            rules: score.rules,
            rule_set: score.rule_set,
            rules_guessed: record.rules_guessed(),
            result: score.result(),
            margin: score.margin(),
            estimate: score.is_estimate(),
            exhausted: score.exhausted,
            board: position.board.rows(),
            dead: score.dead,
            seki: score.seki,
            unsettled: score.unsettled,
            territory: score.territory,
            seki_eyes: score.seki_eyes,
            must_fill: score.must_fill,
            one_sided_dame: score.one_sided_dame,
            open: &score.open,
            groups: score
                .groups
                .iter()
                .zip(&score.verified)
                .map(|(&group, verified)| GroupJson {
                    group,
                    verified: verified.as_ref().map(Into::into),
                })
                .collect(),
            count: ByColour::from_fn(|side| Sum {
                parts: score.tally[side],
                total: score.tally[side].total(),
            }),
            recorded_result: record.result(),
            dispute: self.dispute.map(Difference::from),
            warnings: record.warnings().iter().map(ToString::to_string).collect(),
        }
    }
}
