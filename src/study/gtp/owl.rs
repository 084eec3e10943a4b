//! GNU Go's commands for life and death.

use goseki_go::{Colour, Move, Point};
use goseki_life::{Classifier, Frames, Need, Outcome, Setting};

use super::game::{Game, budget};
use super::protocol::{Failure, Reply, Request};
use crate::status::reading::read;
use crate::status::{self, Group, Status, effort};

const MEMORY: usize = 48 << 20;

fn stone(game: &Game, request: &Request) -> Result<Point, Failure> {
    let point = request.argument::<Move>(0).ok().and_then(Move::point);
    let point = point.filter(|&it| game.board().size().contains(it)).ok_or("invalid coordinate")?;
    game.board().get(point).map(|_| point).ok_or("vertex must not be empty")
}

/// GNU Go writes a pass in capitals.
fn vertex(point: Option<Point>) -> String {
    point.map_or("PASS".to_owned(), |it| it.to_string())
}

/// The status of the group at a vertex, or with no vertex a line for each group.
pub(super) fn dragon_status(game: &Game, request: &Request) -> Reply {
    let at = (!request.arguments().is_empty()).then(|| stone(game, request)).transpose()?;
    let map = status::map(
        &game.position,
        game.rules().nearest(),
        (at, false),
        &mut budget(effort::POSITION),
    );
    let words = |group: &Group| match group.status() {
        Status::Alive | Status::Seki => "alive".to_owned(),
        Status::Dead => "dead".to_owned(),
        Status::Unsettled => {
            format!(
                "critical {} {}",
                vertex(group.moves[!group.colour]),
                vertex(group.moves[group.colour])
            )
        }
    };
    let line = |group: &Group| format!("{}: {}", vertex(group.stones.first()), words(group));
    Ok(at
        .and_then(|it| map.at(it))
        .map_or_else(|| Vec::from_iter(map.groups.iter().map(line)).join("\n"), words))
}

/// `owl_attack`, or `owl_defend`: 0 for failure, or else a code and the move. The code is 1 for
/// success, 2 for a ko in the mover's favour and 3 for one against it.
pub(super) fn owl(game: &Game, request: &Request, is_defence: bool) -> Reply {
    let chain = game.board().whole_chains(&stone(game, request)?.into());
    let setting =
        Setting { ko: game.position.ko, ..Setting::new(game.board(), game.rules().nearest()) };
    let owner = setting.owner(&chain);
    let mover: Colour = if is_defence { owner } else { !owner };
    let (frames, budget) = (Frames::round(&setting, chain, Need::Some), &mut budget(effort::ASKED));
    let reading =
        read(&mut Classifier::new(MEMORY), (&setting, frames.as_ref()), (chain, mover), budget);
    let code = match reading.outcome.found() {
        Some(Outcome::Ko { favours, .. }) => 2 + u8::from(favours != mover),
        _ if reading.outcome.killer().is_some() == is_defence => return Ok("0".to_owned()),
        _ => 1,
    };
    Ok(format!("{code} {}", vertex(reading.line.first().and_then(|it| it.point()))))
}
