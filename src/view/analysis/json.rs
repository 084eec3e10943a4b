//! An analysis as JSON. docs/json.md describes each field.

use serde::Serialize;

use super::{Analyzed, prose};
use crate::fight::{
    Chain, Change, Cycle, Event, Fight, Finding, Inexact, Kind, Level, Opening, Outcome, Overruled,
    Trial, Verdict,
};
use crate::go::{ByColour, Colour, Move, PointSet, Rules, Shape, Size};
use crate::matrix::Class;
use crate::sgf::Warning;
use crate::view::verified::VerifiedJson;

#[derive(Serialize)]
pub(crate) struct GameJson<'a> {
    file: &'a str,
    game: usize,
    size: Size,
    #[serde(rename = "move")]
    move_number: usize,
    komi: Option<f64>,
    rules: Rules,
    players: ByColour<Option<&'a str>>,
    board: Vec<String>,
    seki: &'a PointSet,
    fights: Vec<FightJson<'a>>,
    cycle: &'a Option<Cycle>,
    exhausted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<EventJson<'a>>>,
    warnings: &'a [Warning],
}

impl<'a> From<&'a Analyzed> for GameJson<'a> {
    fn from(review: &'a Analyzed) -> Self {
        let Analyzed { record, position, analysis, .. } = review;
        Self {
            file: &review.file,
            game: review.game,
            size: record.size(),
            move_number: position.move_number,
            komi: record.komi(),
            rules: record.rules(),
            players: record.players(),
            board: position.board.rows(),
            seki: &analysis.seki,
            fights: analysis.fights.iter().map(Into::into).collect(),
            cycle: &analysis.cycle,
            exhausted: analysis.exhausted,
            history: review.history.as_ref().map(|events| events.iter().map(Into::into).collect()),
            warnings: record.warnings(),
        }
    }
}

#[derive(Serialize)]
struct FightJson<'a> {
    verdict: Verdict,
    proved: bool,
    proof: Option<Level>,
    kinds: &'a [Kind],
    shape: Shape,
    #[serde(flatten)]
    chains: ChainsJson<'a>,
    overruled: Option<OverruledJson<'a>>,
    first: ByColour<OpeningJson<'a>>,
    exchange: &'a Option<ByColour<PointSet>>,
    one_sided_dame: &'a ByColour<PointSet>,
    counted: &'a PointSet,
    area: &'a PointSet,
    walls: &'a PointSet,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<VerifiedJson>,
}

impl<'a> From<&'a Fight> for FightJson<'a> {
    fn from(fight: &'a Fight) -> Self {
        let overruled = fight.overruled.as_ref().zip(prose::overruled(fight));
        Self {
            verdict: fight.verdict(),
            proved: fight.is_proved(),
            proof: match fight.finding {
                Finding::Proved(_, level) => Some(level),
                Finding::Estimated(_) | Finding::Unknown => None,
            },
            kinds: &fight.kinds,
            shape: fight.shape,
            chains: fight.into(),
            overruled: overruled.map(|(why, text)| OverruledJson { why, text }),
            first: ByColour::from_fn(|side| (&fight.first[side]).into()),
            exchange: &fight.exchange,
            one_sided_dame: &fight.one_sided_dame,
            counted: &fight.counted,
            area: &fight.area,
            walls: &fight.walls,
            verified: fight.verified.as_ref().map(Into::into),
        }
    }
}

/// A fight's chains and its matrix, which `check` also gives for a capturing race.
#[derive(Serialize)]
pub(crate) struct ChainsJson<'a> {
    white: Vec<&'a PointSet>,
    black: Vec<&'a PointSet>,
    matrix: MatrixJson<'a>,
    eyes: ByColour<Vec<&'a PointSet>>,
    kos: ByColour<Vec<&'a PointSet>>,
    outside: ByColour<Vec<&'a PointSet>>,
}

#[derive(Serialize)]
struct MatrixJson<'a> {
    entries: Vec<Vec<usize>>,
    class: Option<&'static str>,
    exact: bool,
    inexact: &'a [Inexact],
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
            class: fight.matrix.class.map(Class::name),
            exact: fight.matrix.is_exact(),
            inexact: &fight.matrix.inexact,
            liberties: &fight.matrix.liberties,
        };
        let (eyes, outside) = (each(|chain| &chain.eyes), each(|chain| &chain.outside));
        Self { white, black, matrix, eyes, kos: each(|chain| &chain.kos), outside }
    }
}

#[derive(Serialize)]
struct OverruledJson<'a> {
    #[serde(flatten)]
    why: &'a Overruled,
    text: String,
}

#[derive(Serialize)]
struct OpeningJson<'a> {
    outcome: Outcome,
    line: &'a [Move],
    moves: &'a [Trial],
    dead: &'a PointSet,
    points: Option<i32>,
}

impl<'a> From<&'a Opening> for OpeningJson<'a> {
    fn from(opening: &'a Opening) -> Self {
        Self {
            outcome: opening.outcome,
            line: &opening.line,
            moves: &opening.trials,
            dead: &opening.dead,
            points: opening.points,
        }
    }
}

#[derive(Serialize)]
struct EventJson<'a> {
    #[serde(rename = "move")]
    move_number: usize,
    player: Colour,
    point: Move,
    before: Option<Verdict>,
    after: Option<Verdict>,
    mistake: bool,
    better: Option<Move>,
    line: &'a [Move],
    change: Change,
    proved: bool,
    stakes: &'a ByColour<PointSet>,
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
