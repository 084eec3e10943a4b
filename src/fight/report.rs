//! The report on a position, of which text, JSON, SVG, HTML and SGF are views.

use goseki_checker::Verified;
use goseki_go::{ByColour, Colour, Move, Point, PointSet, Shape};
use goseki_life::{Cycle, Finding, Outcome};
use goseki_matrix::Class;
use serde::{Serialize, Serializer};

use super::kind::Kind;
use super::verdict::{Level, Verdict};

/// The fights of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Every stone of each group that lives in seki, also chains that touch no shared liberty.
    pub seki: PointSet,
    /// In the order of their lowest stones.
    pub fights: Vec<Fight>,
    /// Whether the budget ended before all was looked at.
    pub exhausted: bool,
    /// A repetition that neither side can leave without loss, such as a triple ko.
    pub cycle: Option<Cycle>,
    /// The status of the chain that the option `at` names, unless a proved fight tells its fate.
    pub asked: Option<crate::status::Group>,
}

/// Chains of both colours whose lives depend on each other, with the points that matter to them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fight {
    /// White's chains are the rows of the matrix and Black's its columns, in this order.
    pub chains: ByColour<Vec<Chain>>,
    /// The liberties that the chains share.
    pub matrix: LibertyMatrix,
    /// The verdict, and whether it is proved.
    pub finding: Finding<Verdict>,
    pub(super) level: Level,
    /// Why the verdict is not the matrix's class, where it is not.
    pub overruled: Option<Overruled>,
    /// What happens when Black, or White, moves first.
    pub first: ByColour<Opening>,
    /// The stones that each side loses, when the verdict is an exchange.
    pub exchange: Option<ByColour<PointSet>>,
    /// The points on which play was read: the chains, their liberties and their eyes.
    pub area: PointSet,
    /// The chains round the area, which the verdict takes to be alive.
    pub walls: PointSet,
    /// What the checker made of the proof, if the option `verify` asked. A
    /// fight whose proof it refutes is [`Finding::Unknown`].
    pub verified: Option<Verified>,
    /// Every name that fits, the most telling first.
    pub kinds: Vec<Kind>,
    /// The same for fights that differ only in place, symmetry and colour.
    pub shape: Shape,
    /// The shared liberties of a seki that only this side can fill.
    pub one_sided_dame: ByColour<PointSet>,
    /// The points that [`Opening::points`] counts. There are none if the fight was not counted.
    pub counted: PointSet,
    /// The lesser chains of a seki that are not proved to stay as they are.
    pub(crate) unproved: PointSet,
}

impl Fight {
    /// The stones that the proof of a seki does not cover.
    pub(crate) fn left_open(&self) -> PointSet {
        if self.is_proved() && self.verdict().is_seki() { self.unproved } else { PointSet::EMPTY }
    }

    /// Takes a proof back, with all that rests on it.
    pub(super) fn withdraw(&mut self, finding: Finding<Verdict>) {
        (self.finding, self.overruled, self.exchange) = (finding, None, None);
        self.first = ByColour::from_fn(|_| Opening::bare(Finding::Unknown));
        self.one_sided_dame = ByColour::default();
    }

    /// The verdict, proved or not.
    pub fn verdict(&self) -> Verdict {
        self.finding.found().unwrap_or(Verdict::Unknown)
    }

    /// Whether the verdict is proved.
    pub fn is_proved(&self) -> bool {
        self.finding.is_proved()
    }

    /// The simplest game that proves the verdict, if it is proved.
    pub fn level(&self) -> Option<Level> {
        self.is_proved().then_some(self.level)
    }

    /// The stones of one side's chains.
    pub fn stones(&self, colour: Colour) -> PointSet {
        PointSet::union(self.chains[colour].iter().map(|chain| chain.stones))
    }

    pub(crate) fn all_stones(&self) -> PointSet {
        self.stones(Colour::Black) | self.stones(Colour::White)
    }

    pub(crate) fn shared_liberties(&self) -> PointSet {
        PointSet::union(self.chains.black.iter().map(|chain| chain.shared))
    }
}

/// A chain of a fight. Each of its liberties is in just one of the three sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The stones.
    pub stones: PointSet,
    /// The liberties that an enemy chain of the fight has too.
    pub shared: PointSet,
    /// The liberties in spaces that this colour encloses, false eyes included.
    pub eyes: PointSet,
    /// The liberties on which a stone of this colour can be taken as a ko.
    pub kos: PointSet,
    /// The other liberties.
    pub outside: PointSet,
}

/// The paper's matrix of a fight: a row for each white chain and a column for each black one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LibertyMatrix {
    /// `liberties[row][column]` holds the liberties that those two chains share.
    pub liberties: Vec<Vec<PointSet>>,
    /// The class in the game Seki. There is none where a row or a column is empty, or where the
    /// matrix is too large for the budget.
    pub class: Option<Class>,
    /// The class in the liberty game, which also has eyes, outside liberties and what a capture leaves.
    /// There is none where a side has no chain, or where that game is too large.
    pub with_eyes: Option<Class>,
    /// Each way in which the matrix game is not the board game, at most once a kind.
    pub inexact: Vec<Inexact>,
}

impl LibertyMatrix {
    /// The number of liberties in each entry, by rows.
    pub fn entries(&self) -> Vec<Vec<usize>> {
        self.liberties.iter().map(|row| row.iter().map(PointSet::len).collect()).collect()
    }

    /// Whether the matrix game is the board game here, up to the first capture.
    pub fn is_exact(&self) -> bool {
        self.inexact.is_empty()
    }

    /// Whether it is exact, and its class is the verdict.
    pub(super) fn is_whole_story(&self, verdict: Verdict) -> bool {
        self.is_exact() && self.class.map(Verdict::from) == Some(verdict)
    }

    /// Whether any liberty is shared at all.
    pub(crate) fn has_entries(&self) -> bool {
        self.liberties.iter().flatten().any(|entry| !entry.is_empty())
    }
}

/// Something on the board that the matrix leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Inexact {
    /// What it is.
    pub kind: Feature,
    /// Where it is.
    pub points: PointSet,
}

/// The kinds of thing that the matrix leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    /// A liberty in an eye, which the opponent can fill only last.
    Eye,
    /// A liberty that no enemy chain of the fight has, and that is in no eye.
    OutsideLiberty,
    /// A liberty of two chains of one colour, or of a chain and its wall: filling it joins them.
    Join,
    /// A shared liberty next to an empty point of another entry or of none: a stone there gains
    /// a liberty.
    AdjacentLiberties,
    /// A chain that shares no liberty, so that its row or column is empty.
    NoSharedLiberty,
    /// The point on which a ko is taken.
    Ko,
}

/// Why the board overrules the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Overruled {
    /// The reason.
    pub cause: Cause,
    /// The side whose stones or points these are, if they are one side's.
    pub colour: Option<Colour>,
    /// The stones or points that the reason is about.
    pub points: PointSet,
}

/// The reasons for which the board overrules the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The points are liberties in eyes.
    Eye,
    /// The points are outside liberties.
    OutsideLiberty,
    /// Filling one of the points joins two chains.
    Join,
    /// A stone on one of the points gains a liberty.
    AdjacentLiberties,
    /// The stones share no liberty with the enemy.
    NoSharedLiberty,
    /// Capturing the stones leaves the capturer with one eye, so their owner can give them up.
    Nakade,
    /// Capturing the stones decides nothing, as in a throw-in or a snapback.
    Sacrifice,
    /// A capture is answered by a capture; the points are the stones that are taken back.
    Exchange,
    /// The fight turns on a ko.
    Ko,
    /// The stones die by bent four in the corner, which the rules settle with no ko threats.
    BentFour,
    /// The stones can make two eyes.
    TwoEyes,
}

/// What happens in a fight when one side moves first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Opening {
    /// The result of best play.
    #[serde(serialize_with = "outcome_word")]
    #[cfg_attr(test, schemars(with = "crate::tests::schema::FightOutcome"))]
    pub outcome: Finding<Outcome>,
    /// Best play, alternating from this side. It is empty in a seki that needs no move, and where
    /// only verdicts were asked for.
    pub line: Vec<Move>,
    /// Each legal move on the fight's points, unless only verdicts were asked for.
    #[serde(rename = "moves")]
    pub trials: Vec<Trial>,
    /// The stones that best play is proved to lose.
    pub dead: PointSet,
    /// Black's lead on the fight's `counted` points after best play for points, under the rules in
    /// force and with no ko threats. Only a small fight is counted, and only if lines were asked for
    /// or the option `at` is given.
    pub points: Option<i32>,
}

impl Opening {
    pub(super) fn bare(outcome: Finding<Outcome>) -> Self {
        Self { outcome, line: Vec::new(), trials: Vec::new(), dead: PointSet::EMPTY, points: None }
    }

    /// The trial of the line's first move.
    pub(crate) fn advised(&self) -> Option<&Trial> {
        self.trials.iter().find(|it| self.line.first() == Some(&Move::Play(it.point)))
    }

    /// The moves after which the fight is a seki.
    pub fn safe_moves(&self) -> impl Iterator<Item = Point> {
        self.trials.iter().filter(|trial| trial.outcome.is_seki()).map(|trial| trial.point)
    }
}

/// A first move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trial {
    /// The point played.
    pub point: Point,
    /// The result of best play after it.
    #[serde(serialize_with = "outcome_word")]
    #[cfg_attr(test, schemars(with = "crate::tests::schema::FightOutcome"))]
    pub outcome: Finding<Outcome>,
    /// That play, alternating from the opponent's reply: the refutation, if the move loses.
    pub line: Vec<Move>,
    /// The stones that best play after it is proved to lose.
    pub dead: PointSet,
    /// Black's lead after this move, counted as for the opening.
    pub points: Option<i32>,
}

impl Trial {
    /// The move, and best play after it.
    pub(crate) fn whole_line(&self) -> Vec<Move> {
        [&[Move::Play(self.point)], &self.line[..]].concat()
    }
}

/// In a fight's JSON, a kill names the side that makes it.
fn outcome_word<S: Serializer>(
    outcome: &Finding<Outcome>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let word = match outcome.found() {
        Some(Outcome::Kill(side)) => return Verdict::Kills(side).serialize(serializer),
        Some(Outcome::Seki) => "seki",
        Some(Outcome::Life(_)) => "life",
        Some(Outcome::Exchange(_)) => "exchange",
        Some(Outcome::Ko { .. }) => "ko",
        None => "unknown",
    };
    serializer.serialize_str(word)
}
