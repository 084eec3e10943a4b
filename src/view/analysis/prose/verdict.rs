//! The verdict of a fight and its reasons.

use goseki_go::{Board, Colour, PointSet};
use goseki_life::{Finding, Outcome};

use super::liberties::{matrix_class, overrules_game};
use crate::fight::{Fight, Level, Trial, Verdict};
use crate::view::phrase::{assumption, line, points, stones};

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
        Finding::Proved(_) if fight.level() == Some(Level::LibertyGame) => {
            "proved by the liberty game"
        }
        Finding::Proved(_) => "proved by search",
        Finding::Guessed(_) => "a guess, not proved",
        Finding::Unknown => "not proved",
    };
    format!("{}, {standing}", title(fight.verdict()))
}

/// What the fight is called, and what the verdict means for these stones.
pub(crate) fn meaning(fight: &Fight) -> String {
    let name = super::kind::name(fight).into_iter();
    name.chain([verdict(fight)]).chain(left_open(fight)).collect::<Vec<_>>().join(" ")
}

fn left_open(fight: &Fight) -> Option<String> {
    let of_side = |side: Colour| {
        let own =
            PointSet::union(fight.chains[side].iter().map(|it| it.stones)) & fight.left_open();
        (!own.is_empty()).then(|| format!("the {}", stones(Some(side), &own)))
    };
    let open: Vec<String> = Colour::BOTH.into_iter().filter_map(of_side).collect();
    (!open.is_empty())
        .then(|| format!("The proof leaves open what becomes of {}.", open.join(", and of ")))
}

fn verdict(fight: &Fight) -> String {
    match fight.verdict() {
        Verdict::CompleteSeki => "Both sides live, and neither has a safe move here.".into(),
        Verdict::SemiCompleteSeki => {
            "Both sides live; one must pass, and the other has a safe move.".into()
        }
        Verdict::Seki if !fight.is_proved() => "Both sides live.".into(),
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
        Verdict::Unknown => "The search did not settle this fight.".into(),
    }
}

/// The verdict inside a sentence.
pub(super) fn inline(verdict: Verdict) -> String {
    match verdict {
        Verdict::Kills(_) | Verdict::KillsOrSeki(_) => title(verdict),
        _ => title(verdict).to_lowercase(),
    }
}

/// What a move of `side`'s comes to: `kills`, `loses`, `lets White live`.
pub(super) fn fate(side: Colour, outcome: Finding<Outcome>) -> String {
    let Some(outcome) = outcome.found() else { return "could not be read out".into() };
    match outcome {
        Outcome::Kill(killer) if killer == side => "kills".into(),
        Outcome::Kill(_) => "loses".into(),
        Outcome::Seki => "gives seki".into(),
        Outcome::Life(owner) if owner == side => "lives".into(),
        Outcome::Life(owner) => format!("lets {} live", owner.name()),
        Outcome::Exchange(gainer) if gainer == side => "gains by an exchange".into(),
        Outcome::Exchange(_) => "loses by an exchange".into(),
        Outcome::Ko { .. } => "gives a ko".into(),
    }
}

/// The stones that a side's opening kills: those that are proved dead, or else all the victim's.
fn victims(fight: &Fight, side: Colour) -> Option<String> {
    let victim = !fight.first[side].outcome.killer()?;
    let (all, dead) = (fight.stones(victim), fight.first[side].dead);
    Some(stones(Some(victim), &if dead.intersects(&all) { dead & all } else { all }))
}

/// What happens if `side` moves first.
pub(crate) fn first_move(fight: &Fight, side: Colour) -> String {
    let (opening, name) = (&fight.first[side], side.name());
    let safe: PointSet = opening.safe_moves().collect();
    let start = opening.line.first().and_then(|played| played.point());
    let (killer, fate) = (opening.outcome.killer(), fate(side, opening.outcome));
    let victims = victims(fight, side).unwrap_or_default();
    let given_up = opening.dead & fight.stones(side);
    let result = match (opening.outcome.found(), start) {
        (None, _) => "the result is not known".to_owned(),
        (Some(Outcome::Seki), _) if fight.verdict().is_seki() => {
            return format!("{name} first: {}.", safe_moves(side, &safe, &opening.trials));
        }
        (Some(Outcome::Kill(_)), _) if killer == Some(!side) => {
            format!("nothing helps, and {name} loses the {victims}")
        }
        _ if killer == Some(!side) => format!("nothing helps, and {name} {fate}"),
        (Some(Outcome::Life(owner)), Some(point))
            if owner != side && fight.first[owner].outcome.killer() == Some(owner) =>
        {
            format!("{point} lives, and so does {}", owner.name())
        }
        (Some(Outcome::Life(owner)), _) if owner != side => {
            format!("{} lives all the same", owner.name())
        }
        (Some(Outcome::Kill(_)), Some(point)) => format!("{point} kills the {victims}"),
        (Some(Outcome::Seki), Some(point)) if !given_up.is_empty() => {
            format!("{point} {fate}, but loses the {}", stones(Some(side), &given_up))
        }
        (_, Some(point)) => format!("{point} {fate}"),
        (Some(Outcome::Kill(_)), None) if fight.verdict() == Verdict::Kills(side) => {
            format!("no move is needed, and the {victims} cannot live")
        }
        (Some(Outcome::Ko { .. }), None) => "it is a ko".to_owned(),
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
    let is_a_choice = opening.outcome.found().is_some_and(|it| it != Outcome::Life(!side))
        && killer != Some(!side);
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

/// What the proof assumes, if there is one.
pub(crate) fn walls(fight: &Fight, board: &Board) -> Option<String> {
    assumption(&fight.walls, board).filter(|_| fight.is_proved())
}

/// The whole verdict after its headline, a paragraph an item.
pub(crate) fn sentences(fight: &Fight, board: &Board) -> Vec<String> {
    let mut sentences = vec![meaning(fight)];
    sentences.extend(matrix_class(fight, board));
    sentences.extend(overrules_game(fight));
    for side in Colour::BOTH {
        sentences.push(first_move(fight, side));
        sentences.extend(refutations(fight, side));
    }
    sentences.extend(super::worth(fight));
    sentences.extend(walls(fight, board));
    sentences
}
