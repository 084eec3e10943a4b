//! An analysis as JSON. docs/json.md describes each field.

use goseki_go::{ByColour, Colour, Move, PointSet, Rules, Shape, Size};
use goseki_matrix::Class;
use goseki_record::Warning;
use serde::{Serialize, Serializer};

use super::{Analyzed, prose};
use crate::fight::{
    Chain, Change, Cycle, Event, Fight, Inexact, Kind, Level, Opening, Overruled, Verdict,
};
use crate::view::status::json::GroupJson;
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Analysis"))]
pub(crate) struct GameJson<'a> {
    /// The path as it was given, or archive!member.
    file: &'a str,
    /// The game's number in the file, from 1.
    game: usize,
    /// The board.
    size: Size,
    /// The number of moves played before the position.
    #[serde(rename = "move")]
    move_number: usize,
    /// In points.
    komi: Option<f64>,
    /// The rules in force.
    rules: Rules,
    /// Their names.
    players: ByColour<Option<&'a str>>,
    /// The rows from the top: X black, O white, . empty.
    board: Vec<String>,
    /// Every stone of each group that lives in seki, also of chains that touch no shared liberty.
    seki: &'a PointSet,
    /// In the order of their lowest stones.
    fights: Vec<FightJson<'a>>,
    /// A repetition that neither side can leave without loss. It is a reading, and no proof.
    cycle: &'a Option<Cycle>,
    /// With --at: the status of that chain, unless it is in a fight of several chains that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    asked: Option<GroupJson>,
    /// Whether the budget ended before all was looked at.
    exhausted: bool,
    /// With --history: the moves at which a verdict changed, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<EventJson<'a>>>,
    /// The repairs and guesses that reading the file took.
    warnings: &'a [Warning],
}

impl<'a> From<&'a Analyzed> for GameJson<'a> {
    fn from(analyzed: &'a Analyzed) -> Self {
        let (crate::Game { record, position, .. }, analysis) = (&analyzed.game, &analyzed.analysis);
        Self {
            file: &analyzed.game.file,
            game: analyzed.game.number,
            size: record.size(),
            move_number: position.move_number,
            komi: record.komi(),
            rules: record.rules(),
            players: record.players(),
            board: position.board.rows(),
            seki: &analysis.seki,
            fights: analysis.fights.iter().map(Into::into).collect(),
            cycle: &analysis.cycle,
            asked: analysis.asked.as_ref().map(Into::into),
            exhausted: analysis.exhausted,
            history: analyzed
                .history
                .as_ref()
                .map(|events| events.iter().map(Into::into).collect()),
            warnings: record.warnings(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Fight"))]
struct FightJson<'a> {
    /// A guess unless proved; see verdicts.md.
    verdict: Verdict,
    /// Whether the verdict is proved, for play on area while walls live.
    proved: bool,
    /// The simplest game that proves it.
    proof: Option<Level>,
    /// Every name that fits, the most telling first.
    kinds: &'a [Kind],
    /// The same for fights that differ only in place, symmetry and colour.
    shape: Shape,
    #[serde(flatten)]
    chains: ChainsJson<'a>,
    /// Why the verdict is not the matrix's class.
    overruled: Option<OverruledJson<'a>>,
    /// What happens if that side moves first.
    first: &'a ByColour<Opening>,
    /// In an exchange, the stones that each side loses.
    exchange: &'a Option<ByColour<PointSet>>,
    /// The shared liberties of a seki that only this side can fill.
    one_sided_dame: &'a ByColour<PointSet>,
    /// The points that points counts; empty if the fight was not counted.
    counted: &'a PointSet,
    /// The points on which play was read.
    area: &'a PointSet,
    /// The stones round them that are taken to live.
    walls: &'a PointSet,
    /// The lesser chains of a proved seki whose fate its proof leaves open.
    unproved: PointSet,
    /// With --verify, if the search gave a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
}

impl<'a> From<&'a Fight> for FightJson<'a> {
    fn from(fight: &'a Fight) -> Self {
        let overruled = fight.overruled.as_ref().zip(prose::overruled(fight));
        Self {
            verdict: fight.verdict(),
            proved: fight.is_proved(),
            proof: fight.level(),
            kinds: &fight.kinds,
            shape: fight.shape,
            chains: fight.into(),
            overruled: overruled.map(|(why, text)| OverruledJson { why, text }),
            first: &fight.first,
            exchange: &fight.exchange,
            one_sided_dame: &fight.one_sided_dame,
            counted: &fight.counted,
            area: &fight.area,
            walls: &fight.walls,
            unproved: fight.left_open(),
            verified: fight.verified.as_ref().map(Into::into),
        }
    }
}

// `check` also gives this for a capturing race.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Race"))]
pub(crate) struct ChainsJson<'a> {
    /// The stones of White's chains, in the order of the matrix's rows.
    white: Vec<&'a PointSet>,
    /// The stones of Black's chains, in the order of its columns.
    black: Vec<&'a PointSet>,
    /// The liberties that they share.
    matrix: MatrixJson<'a>,
    /// For each chain, its liberties in eyes.
    eyes: ByColour<Vec<&'a PointSet>>,
    /// For each chain, its liberties on which a ko is taken.
    kos: ByColour<Vec<&'a PointSet>>,
    /// For each chain, its other liberties.
    outside: ByColour<Vec<&'a PointSet>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "LibertyMatrix"))]
struct MatrixJson<'a> {
    /// By rows: the number of liberties that a white chain shares with a black one.
    entries: Vec<Vec<usize>>,
    /// Its class in the game Seki, where rows are won by Black. Null if a row or a column is empty,
    /// or if it is too large to solve.
    class: Option<Class>,
    /// The class in the liberty game, which also has eyes, outside liberties and what a capture leaves.
    /// Null where that game is undefined or too large.
    with_eyes: Option<Class>,
    /// Whether the matrix game is the board game up to the first capture.
    exact: bool,
    /// Why it is not.
    inexact: &'a [Inexact],
    /// The points behind each entry.
    liberties: &'a [Vec<PointSet>],
}

impl<'a> From<&'a Fight> for ChainsJson<'a> {
    fn from(fight: &'a Fight) -> Self {
        let each = |part: fn(&Chain) -> &PointSet| {
            ByColour::from_fn(|colour| fight.chains[colour].iter().map(part).collect())
        };
        let ByColour { black, white } = each(|chain| &chain.stones);
        let matrix = MatrixJson {
            entries: fight.matrix.entries(),
            class: fight.matrix.class,
            with_eyes: fight.matrix.with_eyes,
            exact: fight.matrix.is_exact(),
            inexact: &fight.matrix.inexact,
            liberties: &fight.matrix.liberties,
        };
        let (eyes, outside) = (each(|chain| &chain.eyes), each(|chain| &chain.outside));
        Self { white, black, matrix, eyes, kos: each(|chain| &chain.kos), outside }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Overruled"))]
struct OverruledJson<'a> {
    #[serde(flatten)]
    why: &'a Overruled,
    /// The reason as a sentence.
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Event"))]
struct EventJson<'a> {
    /// The move's number, from 1.
    #[serde(rename = "move")]
    move_number: usize,
    /// Who played it.
    player: Colour,
    /// The move.
    point: Move,
    /// The verdict before it; null if there was no fight.
    before: Option<Verdict>,
    /// The verdict after it; null if the fight is over.
    after: Option<Verdict>,
    /// Whether the player is to blame; see analyze.md.
    mistake: bool,
    /// A move that does better in the fight; pass if it needed none.
    better: Option<Move>,
    /// Best play from better.
    line: &'a [Move],
    /// What the move did.
    change: Change,
    /// Whether the verdicts that are given are proved.
    proved: bool,
    /// The stones whose fate the move changed.
    stakes: &'a ByColour<PointSet>,
    /// All this in words.
    text: String,
}

impl<'a> From<&'a Event> for EventJson<'a> {
    fn from(event: &'a Event) -> Self {
        Self {
            move_number: event.move_number,
            player: event.player,
            point: event.played,
            before: event.verdict_before(),
            after: event.verdict_after(),
            mistake: event.mistake,
            better: event.better.first().copied(),
            line: &event.better,
            change: event.change,
            proved: event.before.iter().chain(&event.after).all(Fight::is_proved),
            stakes: &event.stakes,
            text: prose::event(event),
        }
    }
}

impl Serialize for Analyzed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GameJson::from(self).serialize(serializer)
    }
}
