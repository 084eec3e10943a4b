//! The verdict of a fight and its reasons.

use goseki_go::{Board, Colour, PointSet};
use goseki_life::{Finding, Outcome};

use crate::fight::{Cause, Feature, Fight, Level, Trial, Verdict};
use crate::view::phrase::{line, list, points, stones};

/// The verdict as a heading: `Complete seki`.
pub(crate) fn title(verdict: Verdict) -> String {
    match verdict {
        Verdict::CompleteSeki => "Complete seki".into(),
        Verdict::SemiCompleteSeki => "Semi-complete seki".into(),
        Verdict::Seki => "Seki".into(),
        Verdict::Kills(side) => format!("{} kills", side.name()),
        Verdict::FirstPlayerKills => "First player kills".into(),
        Verdict::KillsOrSeki(side) => format!("{} kills or seki", side.name()),
        Verdict::Unsettled => "Unsettled".into(),
        Verdict::Exchange => "Exchange".into(),
        Verdict::Ko => "Ko".into(),
        Verdict::Unknown => "Unknown".into(),
    }
}

/// The verdict with its standing: `Complete seki, proved by the matrix`.
pub(crate) fn headline(fight: &Fight) -> String {
    let standing = match fight.finding {
        Finding::Proved(_) if fight.level() == Some(Level::Matrix) => "proved by the matrix",
        Finding::Proved(_) => "proved by search",
        Finding::Guessed(_) => "a guess, not proved",
        Finding::Unknown => "not proved",
    };
    format!("{}, {standing}", title(fight.verdict()))
}

/// What the fight is called, and what the verdict means for these stones.
pub(crate) fn meaning(fight: &Fight) -> String {
    super::kind::name(fight).into_iter().chain([verdict(fight)]).collect::<Vec<_>>().join(" ")
}

fn verdict(fight: &Fight) -> String {
    match fight.verdict() {
        Verdict::CompleteSeki => "Both sides live, and neither has a safe move here.".into(),
        Verdict::SemiCompleteSeki => {
            "Both sides live; one must pass, and the other has a safe move.".into()
        }
        Verdict::Seki => "Both sides live, and both have a safe move here.".into(),
        Verdict::Kills(side) => format!("{} kills, whoever moves first.", side.name()),
        Verdict::FirstPlayerKills => "Whoever moves first kills.".into(),
        Verdict::KillsOrSeki(side) => {
            format!("{} kills by moving first; otherwise it is seki.", side.name())
        }
        Verdict::Unsettled => "The first move decides the fate of these stones.".into(),
        Verdict::Exchange => {
            let losses = Colour::BOTH.into_iter().filter_map(|side| {
                let lost = fight.exchange?[side];
                (!lost.is_empty())
                    .then(|| format!(" {} loses {}.", side.name(), stones(None, &lost)))
            });
            "One side gains by giving up some chains to take others.".to_owned()
                + &losses.collect::<String>()
        }
        Verdict::Ko => "The result depends on ko threats.".into(),
        Verdict::Unknown => "The search ran out of budget before it settled this fight.".into(),
    }
}

/// The class of the matrix, and whether the matrix game is the board game here.
pub(crate) fn matrix_class(fight: &Fight) -> String {
    let class = match fight.matrix.class {
        Some(class) => format!("The matrix alone says: {}", inline(class.into())),
        None if !fight.matrix.has_entries() => {
            return "The paper's game is undefined here, since no liberty is shared.".to_owned();
        }
        None if fight.matrix.inexact.iter().any(|it| it.kind == Feature::NoSharedLiberty) => {
            return "The paper's game is undefined here, since a chain shares no liberty."
                .to_owned();
        }
        None => "The matrix alone gives no verdict".to_owned(),
    };
    if fight.matrix.is_exact() {
        return format!("{class}. It is exact up to the first capture.");
    }
    let omitted = fight.matrix.inexact.iter().map(|inexact| {
        let what = match inexact.kind {
            Feature::Eye => "eyes",
            Feature::Ko => "kos",
            Feature::OutsideLiberty => "outside liberties",
            Feature::Join => "moves that join chains",
            Feature::AdjacentLiberties => "moves that gain a liberty",
            Feature::NoSharedLiberty => "stones that share no liberty",
        };
        format!("{what} ({})", points(&inexact.points))
    });
    format!("{class}. It leaves out {}.", list(omitted, "and"))
}

/// The verdict inside a sentence.
pub(super) fn inline(verdict: Verdict) -> String {
    match verdict {
        Verdict::Kills(_) | Verdict::KillsOrSeki(_) => title(verdict),
        _ => title(verdict).to_lowercase(),
    }
}

/// Why the board overrules the matrix, if it does.
pub(crate) fn overruled(fight: &Fight) -> Option<String> {
    let overruled = fight.overruled?;
    let places = points(&overruled.points);
    let either = list(overruled.points.iter().take(4), "or");
    let group = stones(overruled.colour, &overruled.points);
    let reason = match overruled.cause {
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
    };
    Some(format!("The board overrules the matrix, since {reason}."))
}

/// What an outcome is for the side that has the move: `kills`, `is killed`.
fn fate(side: Colour, outcome: Finding<Outcome>) -> &'static str {
    let Some(outcome) = outcome.found() else { return "could not be read out" };
    match outcome {
        Outcome::Kill(killer) if killer == side => "kills",
        Outcome::Kill(_) => "loses",
        Outcome::Seki => "gives seki",
        Outcome::Life(_) => "gives life without a seki",
        Outcome::Exchange(gainer) if gainer == side => "gains by an exchange",
        Outcome::Exchange(_) => "loses by an exchange",
        Outcome::Ko { .. } => "gives a ko",
    }
}

/// What happens if `side` moves first.
pub(crate) fn first_move(fight: &Fight, side: Colour) -> String {
    let (opening, name) = (&fight.first[side], side.name());
    let safe: PointSet = opening.safe_moves().collect();
    let start = opening.line.first().and_then(|played| played.point());
    let (killer, fate) = (opening.outcome.killer(), fate(side, opening.outcome));
    let result = match (opening.outcome.found(), start) {
        (None, _) => "the result is not known".to_owned(),
        (Some(Outcome::Seki), _) if fight.verdict().is_seki() => {
            return format!("{name} first: {}.", safe_moves(side, &safe, &opening.trials));
        }
        _ if killer == Some(!side) => format!("nothing helps, and {name} {fate}"),
        (_, Some(point)) => format!("{point} {fate}"),
        (Some(Outcome::Kill(_)), None) => "no move is needed, and the kill stands".to_owned(),
        (_, None) => format!("best play {fate}"),
    };
    let best = format!("{name} first: {result}");
    let best = if opening.line.len() > 1 {
        format!("{best} ({}).", line(side, &opening.line))
    } else {
        best + "."
    };
    let advised = opening.advised();
    let is_equal = |trial: &&Trial| {
        trial.outcome.is_like(opening.outcome) && advised.is_none_or(|it| it.points == trial.points)
    };
    let equals = opening.trials.iter().filter(is_equal);
    let others: PointSet =
        equals.map(|trial| trial.point).filter(|&it| Some(it) != start).collect();
    let is_a_choice = opening.outcome != Finding::Unknown && killer != Some(!side);
    if start.is_some() && is_a_choice && !others.is_empty() {
        return format!("{best} Just as good: {}.", points(&others));
    }
    best
}

fn safe_moves(side: Colour, safe: &PointSet, trials: &[Trial]) -> String {
    match safe.len() {
        0 if trials.is_empty() => format!("{} passes, and it stays seki", side.name()),
        0 if trials.iter().any(|trial| trial.outcome == Finding::Unknown) => {
            format!("no move is known to be safe, so {} should pass", side.name())
        }
        0 => format!("no move is safe, so {} must pass", side.name()),
        1 => format!("{} is safe, as is passing", points(safe)),
        _ => format!("{} are safe, as is passing", points(safe)),
    }
}

/// What comes of one first move: `Black A1 loses: White B1.`
pub(crate) fn trial(side: Colour, trial: &Trial) -> String {
    let sentence = format!("{} {} {}", side.name(), trial.point, fate(side, trial.outcome));
    let after = if trial.line.is_empty() { "" } else { ": " };
    format!("{sentence}{after}{}.", line(!side, &trial.line))
}

/// In a seki, each of a side's moves that is not safe, with its refutation.
pub(crate) fn refutations(fight: &Fight, side: Colour) -> Vec<String> {
    let is_unsafe = |tried: &&Trial| fight.verdict().is_seki() && !tried.outcome.is_seki();
    fight.first[side].trials.iter().filter(is_unsafe).map(|tried| trial(side, tried)).collect()
}

/// The walls that a proof takes to be alive, if it has any.
pub(crate) fn assumption(walls: &PointSet, board: &Board) -> Option<String> {
    let places: PointSet = board.parts(*walls).filter_map(|wall| wall.first()).collect();
    match places.len() {
        0 => None,
        1 => Some(format!("This holds while the wall at {} lives.", points(&places))),
        _ => Some(format!("This holds while the walls at {} live.", points(&places))),
    }
}

/// The whole verdict after its headline, a paragraph an item.
pub(crate) fn sentences(fight: &Fight, board: &Board) -> Vec<String> {
    let mut sentences = vec![meaning(fight), matrix_class(fight)];
    sentences.extend(overruled(fight));
    for side in Colour::BOTH {
        sentences.push(first_move(fight, side));
        sentences.extend(refutations(fight, side));
    }
    sentences.extend(super::worth(fight));
    sentences.extend(assumption(&fight.walls, board));
    sentences
}
