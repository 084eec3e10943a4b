//! Where a record's own result or territory marks differ from our count. They are read here alone,
//! after the judgement is made.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, HandicapBonus, PointSet};
use goseki_record::{Position, Record};
use serde::Serialize;

use super::count::count;
use super::options::Options;
use super::report::{Group, Score};
use super::status_search::statuses;
use super::stones::StoneStatus;

/// One side hardly ever has more protective moves to make than the other by this many.
const PROTECTIVE_MOVES: f64 = 6.0;

/// How the record differs from our count.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Dispute {
    /// The record's margin for Black, where it is not ours.
    pub margin: Option<f64>,
    /// The stones that the record's marks make dead, and we do not.
    pub marked_dead: PointSet,
    /// The stones that we call dead, and the marks do not.
    pub marked_alive: PointSet,
    /// Points that one count gives to a side and the other does not, where the marks agree with us
    /// on every stone.
    pub points: PointSet,
    /// The one change to our count that gives the record's result.
    pub cause: Option<Cause>,
    /// Where the cause is a group: that group, with our status.
    pub group: Option<Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "DisputeCause"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    /// One group is counted the other way: dead for alive, or alive for dead.
    Group,
    /// The dead stones are those of the marks.
    Marks,
    /// The eyes in a seki are counted the other way.
    SekiEyes,
    /// The points that must be filled are counted.
    MustFill,
    /// White is not compensated for the handicap.
    Handicap,

    /// Dead stones in the eyes of a seki stay on the board, as in the Japanese rules of 1989.
    DeadInSeki,
}

/// Counts a position of a record and, if it is the last, compares the count with the record's.
pub(crate) fn count_and_compare(
    record: &Record,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> (Score, Option<Dispute>) {
    let statuses = statuses(position, options, budget);
    let mut score = count(position, options, &statuses, budget);
    let is_last = position.move_number == record.end().move_number;
    if is_last && !record.declares_handicap() {
        compensate_as_the_players_did(record, &mut score);
    }
    let ours = Count { position, options, statuses: &statuses, score: &score };
    let dispute = is_last.then(|| ours.compare(record)).flatten();
    (score, dispute)
}

/// Servers differ on a handicap that `HA` does not declare: some give White nothing for it, and OGS
/// gives a point for `HA[1]`. The record's result tells which was done.
fn compensate_as_the_players_did(record: &Record, score: &mut Score) {
    let ours = score.tally.white.handicap;
    let is_one_stone =
        record.handicap() == 1 && score.rule_set.handicap_bonus == HandicapBonus::All;
    let theirs = usize::from(is_one_stone);
    let agrees = |margin: f64| record.margins().into_iter().any(|it| same(it, margin));
    if !agrees(score.margin()) && agrees(score.margin() + ours as f64 - theirs as f64) {
        score.tally.white.handicap = theirs;
    }
}

/// The players' last `TB` and `TW` from the position's node on.
fn marks(record: &Record, position: &Position) -> Option<ByColour<PointSet>> {
    let nodes = record.tree().node(position.node).main_line();
    let node =
        nodes.filter(|node| (node.has("TB") || node.has("TW")) && !node.is_added()).last()?;
    let marks = ByColour { black: record.points(node, "TB"), white: record.points(node, "TW") };
    (!(marks.black | marks.white).is_empty()).then_some(marks)
}

fn same(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-3
}

struct Count<'a> {
    position: &'a Position,
    options: &'a Options,
    statuses: &'a StoneStatus,
    score: &'a Score,
}

impl Count<'_> {
    fn compare(&self, record: &Record) -> Option<Dispute> {
        let (board, score) = (&self.position.board, self.score);
        let marks = marks(record, self.position);
        let theirs = marks.map(|marks| {
            let under = |colour: Colour| marks[!colour] & board.stones(colour);
            board.whole_chains(&(under(Colour::Black) | under(Colour::White)))
        });
        let dead = theirs.unwrap_or(score.dead);
        let margins = record.margins();
        let agrees = margins.iter().any(|&margin| same(margin, score.margin()));
        let margin = margins.first().copied().filter(|_| !agrees);
        if margin.is_none() && dead == score.dead {
            return None;
        }
        let points = marks.filter(|_| dead == score.dead).map_or(PointSet::EMPTY, |marks| {
            Colour::BOTH.into_iter().fold(PointSet::EMPTY, |all, colour| {
                let (marked, ours) =
                    (marks[colour] - board.stones(colour), score.territory[colour]);
                all | (marked - ours) | (ours - marked)
            })
        });
        let (cause, group) = match (margin, theirs) {
            (None, _) => (None, None),
            (Some(margin), Some(dead)) if dead != score.dead => self.cause_in_marks(&dead, margin),
            (Some(margin), _) => {
                let cause = self.cause_in_rules(margin);
                let group =
                    (cause.is_none() && theirs.is_none()).then(|| self.disputed_group(margin));
                (cause, group.flatten())
            }
        };
        let cause = group.map(|_| Cause::Group).or(cause);
        let (marked_dead, marked_alive) = (dead - score.dead, score.dead - dead);
        Some(Dispute { margin, marked_dead, marked_alive, points, cause, group })
    }

    /// Whether the count with these dead stones has this margin. The protective moves cost most of a
    /// count and change little, so they are read only where the margin is near without them.
    fn gives(&self, dead: &PointSet, margin: f64) -> bool {
        let statuses = self.statuses.clone().overruled(&self.position.board, dead);
        let options = Options { dead: Some(*dead), ..*self.options };
        let gap =
            |mut budget| count(self.position, &options, &statuses, &mut budget).margin() - margin;
        gap(Budget::nodes(0)).abs() <= PROTECTIVE_MOVES && same(gap(Budget::usual()), 0.0)
    }

    fn cause_in_marks(&self, dead: &PointSet, margin: f64) -> (Option<Cause>, Option<Group>) {
        if !self.gives(dead, margin) {
            return (None, None);
        }
        let differing = (*dead - self.score.dead) | (self.score.dead - *dead);
        let group = self.score.groups.iter().find(|group| differing.is_subset(&group.stones));
        (Some(Cause::Marks), group.map(|&group| Group { stones: differing, ..group }))
    }

    fn cause_in_rules(&self, margin: f64) -> Option<Cause> {
        let (score, rules) = (self.score, self.score.rule_set);
        let net =
            |points: &ByColour<PointSet>| points.black.len() as f64 - points.white.len() as f64;
        let eyes = net(&score.seki_eyes);
        let mut changes = vec![
            (Cause::SekiEyes, if rules.counts_seki_eyes() { -eyes } else { eyes }),
            (Cause::Handicap, score.tally.white.handicap as f64),
        ];
        if !rules.counts_area() {
            let in_eyes = ByColour::from_fn(|colour| score.seki_eyes[colour] & score.dead);
            changes.push((Cause::MustFill, net(&score.must_fill)));
            changes.push((Cause::DeadInSeki, -net(&in_eyes)));
        }
        changes
            .into_iter()
            .find(|&(_, change)| same(score.margin() + change, margin))
            .map(|(cause, _)| cause)
    }

    /// A group is named only if no other would explain the result as well.
    fn disputed_group(&self, margin: f64) -> Option<Group> {
        let dead = self.score.dead;
        // A group's life is worth more than this, so a smaller gap comes from the endgame.
        let gap = (margin - self.score.margin()).abs();
        let mut causes = self.score.groups.iter().filter(|group| {
            2.0 * group.stones.len() as f64 <= gap
                && self.gives(&((dead | group.stones) - (dead & group.stones)), margin)
        });
        causes.next().filter(|_| causes.next().is_none()).copied()
    }
}
