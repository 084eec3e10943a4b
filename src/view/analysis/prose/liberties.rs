//! The liberties of a fight, counted aloud, and what the liberty game makes of them.

use goseki_go::{Board, Colour, PointSet};
use goseki_life::Outcome;
use goseki_matrix::liberty::{LARGEST_NAKADE, worth};

use super::verdict::inline;
use crate::fight::{Cause, Chain, Fight, Verdict, is_false_eye};
use crate::view::phrase::{list, points, stones};

/// With more chains, the table says it better.
const MOST_CHAINS: usize = 4;
const SIZES: [&str; LARGEST_NAKADE] = ["one", "two", "three", "four", "five", "six"];

/// The count and its verdict. With no shared liberty there is no matrix to speak of.
pub(crate) fn matrix_class(fight: &Fight, board: &Board) -> Option<String> {
    fight.matrix.has_entries().then(|| {
        counted(fight, board).into_iter().chain([said(fight)]).collect::<Vec<_>>().join(" ")
    })
}

/// Whether the liberty game gives the verdict. Its safe moves are only those of its own rules, so
/// any two sekis agree.
fn agrees(fight: &Fight) -> bool {
    let is_verdict =
        |it: Verdict| it == fight.verdict() || (it.is_seki() && fight.verdict().is_seki());
    fight.matrix.with_eyes.is_some_and(|class| is_verdict(class.into())) || is_life_or_seki(fight)
}

/// Whether the game is won by life, which its classes do not tell from a kill.
fn is_life_or_seki(fight: &Fight) -> bool {
    let Some(Verdict::KillsOrSeki(side)) = fight.matrix.with_eyes.map(Verdict::from) else {
        return false;
    };
    fight.first[side].outcome.found() == Some(Outcome::Life(side))
        && fight.first[!side].outcome.is_seki()
}

fn said(fight: &Fight) -> String {
    let is_paper = fight.matrix.is_exact() && fight.matrix.class == fight.matrix.with_eyes;
    let game = if is_paper { "The matrix" } else { "The liberty game" };
    match fight.matrix.with_eyes.map(Verdict::from) {
        Some(Verdict::KillsOrSeki(side)) if is_life_or_seki(fight) => {
            format!("{game} says: {} lives, or it is seki.", side.name())
        }
        Some(verdict) if agrees(fight) && verdict != fight.verdict() => {
            format!("{game} says: seki.")
        }
        Some(verdict) => {
            let is_nakade =
                agrees(fight) && fight.overruled.is_some_and(|it| it.cause == Cause::Nakade);
            let since = reason(fight).filter(|_| is_nakade).map(|it| format!(", since {it}"));
            format!("{game} says: {}{}.", inline(verdict), since.unwrap_or_default())
        }
        None => "The liberty game is too large to solve.".to_owned(),
    }
}

/// `The sides share 2 liberties. Black has 3 of its own and a five-point eye worth 8; White has 9 of its own.`
fn counted(fight: &Fight, board: &Board) -> Option<String> {
    let dead = fight.first.black.dead & fight.first.white.dead;
    let eyes = |side: Colour, chain: &Chain| {
        let spaces =
            board.liberties(&chain.stones).flood(&(board.size().points() - board.stones(side)));
        let is_own = move |it: &PointSet| {
            it.len() <= LARGEST_NAKADE && (*it & board.occupied()).is_subset(&dead)
        };
        let fought = fight.stones(side);
        spaces
            .components()
            .filter(is_own)
            .filter(move |it| (it.grown() & board.stones(side)).is_subset(&fought))
    };
    let chains = || {
        Colour::BOTH
            .into_iter()
            .flat_map(|side| fight.chains[side].iter().map(move |it| (side, it)))
    };
    let in_eyes = PointSet::union(chains().flat_map(|(side, chain)| eyes(side, chain)));
    // Chains round one eye are counted as one group.
    let groups = |side: Colour| {
        let stones = fight.stones(side) - in_eyes;
        let own = PointSet::union(fight.chains[side].iter().flat_map(|it| eyes(side, it)));
        (stones | own)
            .components()
            .map(move |it| it & stones)
            .filter(|it| !it.is_empty())
            .map(move |it| (side, it))
    };
    let racers: Vec<(Colour, PointSet)> = Colour::BOTH.into_iter().flat_map(groups).collect();
    let describe = |&(side, stones): &(Colour, PointSet)| {
        let chains = || fight.chains[side].iter().filter(|it| it.stones.intersects(&stones));
        let outside =
            (PointSet::union(chains().map(|it| it.outside | it.eyes | it.kos)) - in_eyes).len();
        let mut has = Vec::from_iter((outside > 0).then(|| format!("{outside} of its own")));
        let spaces = PointSet::union(chains().flat_map(|it| eyes(side, it)));
        let (cut, whole): (Vec<_>, Vec<_>) =
            spaces.components().partition(|it| it.len() == 1 && is_false_eye(board, side, it));
        has.extend(whole.iter().map(|space| eye(board, space)));
        has.extend(match cut.len() {
            0 => None,
            1 => Some("a false eye".to_owned()),
            many => Some(format!("{many} false eyes")),
        });
        let is_alone = racers.iter().filter(|it| it.0 == side).count() == 1;
        let name = if is_alone {
            side.name().to_owned()
        } else {
            format!("{} at {}", side.name(), stones.first()?)
        };
        (!has.is_empty()).then(|| format!("{name} has {}", list(has, "and")))
    };
    let own: Vec<String> = racers.iter().filter_map(describe).collect();
    let shared = (fight.shared_liberties() - in_eyes).len();
    let shared = crate::text::count(shared, "liberty");
    (racers.len() <= MOST_CHAINS).then(|| match &own[..] {
        [] => format!("The sides share {shared}, and have no others."),
        _ => format!("The sides share {shared}. {}.", own.join("; ")),
    })
}

fn eye(board: &Board, space: &PointSet) -> String {
    let (size, inside) = (space.len(), (*space & board.occupied()).len());
    match (size, inside) {
        (1, _) => "an eye".to_owned(),
        (_, 0) => format!("a {}-point eye worth {}", SIZES[size - 1], worth(size)),
        _ => format!(
            "a {}-point eye worth {}, less {inside} for the stones in it",
            SIZES[size - 1],
            worth(size)
        ),
    }
}

/// Why the board overrules the liberty game, if it does and the game has not counted that reason.
pub(crate) fn overrules_game(fight: &Fight) -> Option<String> {
    if agrees(fight)
        || !fight.is_proved()
        || !fight.matrix.has_entries()
        || fight.matrix.with_eyes.is_none()
    {
        return None;
    }
    let is_counted = |cause| {
        matches!(
            cause,
            Cause::Eye
                | Cause::OutsideLiberty
                | Cause::Join
                | Cause::AdjacentLiberties
                | Cause::NoSharedLiberty
        )
    };
    let reason = reason(fight).filter(|_| fight.overruled.is_some_and(|it| !is_counted(it.cause)));
    Some(reason.map_or_else(
        || "The board overrules that.".to_owned(),
        |it| format!("The board overrules that, since {it}."),
    ))
}

/// Why the board overrules the paper's matrix, if it does.
pub(crate) fn overruled(fight: &Fight) -> Option<String> {
    reason(fight).map(|it| format!("The board overrules the matrix, since {it}."))
}

fn reason(fight: &Fight) -> Option<String> {
    let overruled = fight.overruled?;
    let places = points(&overruled.points);
    let either = list(overruled.points.iter().take(4), "or");
    let group = stones(overruled.colour, &overruled.points);
    Some(match overruled.cause {
        Cause::Eye => format!("a liberty in an eye ({places}) can be filled only last"),
        Cause::OutsideLiberty => format!("outside liberties count too ({places})"),
        Cause::Join => format!("a stone at {either} joins two chains"),
        Cause::AdjacentLiberties => format!("a stone at {either} gains a liberty as it fills one"),
        Cause::NoSharedLiberty => format!("no liberty is shared with the {group}"),
        Cause::Nakade => format!("capturing the {group} makes only one eye (nakade)"),
        Cause::Sacrifice => format!("capturing the {group} decides nothing"),
        Cause::Exchange => format!("a capture is answered by taking the {group}"),
        Cause::Ko => "the fight turns on a ko".to_owned(),
        Cause::BentFour => format!("these rules count bent four in the corner as dead ({group})"),
        Cause::TwoEyes => format!("the {group} can make two eyes"),
    })
}
