//! One line of JSON for a counted game.

use goseki_go::{ByColour, PointSet, RuleSet, Rules, Size};
use goseki_record::Warning;
use serde::{Serialize, Serializer};

use super::Scored;
use crate::score::dispute::Dispute;
use crate::score::{Group, Tally};
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Score"))]
pub(crate) struct ScoreJson<'a> {
    /// The path as it was given, or archive!member.
    file: &'a str,
    /// The game's number in the file, from 1.
    game: usize,
    /// The board.
    size: Size,
    /// The number of moves played before the position.
    #[serde(rename = "move")]
    move_number: usize,
    /// Their names.
    players: ByColour<Option<&'a str>>,
    /// The preset that is nearest to rule_set.
    rules: Rules,
    /// The rules of the count.
    rule_set: RuleSet,
    /// Whether neither --rules nor RU named them.
    rules_guessed: bool,
    /// As in SGF: B+3, W+0.5, 0.
    result: String,
    /// Black's total less White's.
    margin: f64,
    /// Whether unsettled stones or open borders could change the result.
    estimate: bool,
    /// Whether the budget ended before all was looked at.
    exhausted: bool,
    /// The rows from the top: X black, O white, . empty.
    board: Vec<String>,
    /// The stones counted as dead; some may be unsettled too.
    dead: PointSet,
    /// The stones that live in seki.
    seki: PointSet,
    /// The stones whose status is in doubt.
    unsettled: PointSet,
    /// The points that count, those under dead stones included.
    territory: ByColour<PointSet>,
    /// Points enclosed by a group in seki or without two eyes. They are territory only under rules
    /// with no tax.
    seki_eyes: ByColour<PointSet>,
    /// Enclosed points that their owner must fill once the dame are filled. They are territory only
    /// under area rules.
    must_fill: ByColour<PointSet>,
    /// Liberties in a seki that only this side can fill; empty under territory rules.
    one_sided_dame: ByColour<PointSet>,
    /// The places whose border is not closed.
    open: &'a [PointSet],
    /// Every stone, once.
    groups: Vec<GroupJson>,
    /// The sums.
    count: ByColour<Sum>,
    /// RE as it is written.
    recorded_result: Option<&'a str>,
    /// How the record's result or marks differ from ours; null if they do not, or if the position
    /// is not the last.
    dispute: &'a Option<Dispute>,
    /// The repairs and guesses that reading the file took.
    warnings: &'a [Warning],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Group"))]
struct GroupJson {
    #[serde(flatten)]
    group: Group,
    /// With --verify, if the search gave a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Count"))]
struct Sum {
    #[serde(flatten)]
    parts: Tally,
    /// The sum.
    total: f64,
}

impl Serialize for Scored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game: crate::Game { record, position, file, number, .. }, score, dispute } =
            self;
        let group = |(&group, it): (_, &Option<_>)| GroupJson {
            group,
            verified: it.as_ref().map(Into::into),
        };
        let sum = |parts: Tally| Sum { parts, total: parts.total() };
        let json = ScoreJson {
            file,
            game: *number,
            size: record.size(),
            move_number: position.move_number,
            players: record.players(),
            rules: score.rule_set.nearest(),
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
            groups: score.groups.iter().zip(&score.verified).map(group).collect(),
            count: ByColour::from_fn(|side| sum(score.tally[side])),
            recorded_result: record.result(),
            dispute,
            warnings: record.warnings(),
        };
        json.serialize(serializer)
    }
}
