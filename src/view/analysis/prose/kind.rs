//! What a fight is called, what it is worth, and cycles.

use goseki_go::{Colour, KoRule, Move, PointSet, RuleSet};

use crate::fight::{Cycle, CycleKind, Fight, Kind, Verdict};
use crate::text::count;
use crate::view::phrase::{line, list, points, stones};

/// One sentence that says what the fight is, and why nobody moves there. Not every fight has a name.
pub(crate) fn name(fight: &Fight) -> Option<String> {
    let places = |part: fn(&crate::fight::Chain) -> PointSet| {
        PointSet::union(fight.chains.black.iter().chain(&fight.chains.white).map(part))
    };
    let (shared, kos) = (places(|it| it.shared), places(|it| it.kos));
    let why = match fight.verdict() {
        Verdict::CompleteSeki if (1..=4).contains(&shared.len()) => {
            format!("whoever fills {} loses the fight", list(shared.iter(), "or"))
        }
        _ => "neither side can fill the other's last liberties and keep its own".to_owned(),
    };
    let named = fight.kinds.iter().find_map(|kind| {
        Some(match kind {
            Kind::MultipleKo => "Multiple ko: each side must keep taking kos to stay alive".into(),
            Kind::EternalLife => "Eternal life: sacrifices and captures repeat, and neither side can stop".into(),
            Kind::RoundRobinKo => "Round-robin ko: each side in turn gives up two stones and takes one".into(),
            Kind::ThreePointsWithoutCapturing => "Three points without capturing: whoever captures loses stones there in return, so the Japanese rules let both live if the game ends".into(),
            Kind::BentFour => "Bent four in the corner: only the attacker can start the ko, and it can remove every threat first".into(),
            Kind::TenThousandYearKo => format!("Ten-thousand-year ko: connecting the ko at {} makes a seki, and whoever starts the ko for life must find the first threat", points(&kos)),
            Kind::DoubleKo if !fight.verdict().is_seki() => "Death in double ko: the attacker answers the loss of one ko by taking the other".into(),
            Kind::DoubleKo => format!("Double-ko seki: a side that loses one ko takes the other ({})", points(&kos)),
            Kind::Hanezeki => "Hanezeki: a side could capture, and would lose more stones in return".into(),
            Kind::BigEye => "Seki inside a big eye: its owner cannot safely capture the stones in it, and they cannot kill it by a nakade".into(),
            Kind::OneEyeEach => format!("Seki with one eye each: {why}"),
            Kind::NoEyes => format!("Seki with no eyes: {why}"),
            Kind::FalseEye => format!("Seki with a false eye: {why}"),
            Kind::ManyGroups => format!("Seki of many groups: {why}"),
            Kind::SendingTwoReturningOne => "Sending two, returning one: the board can be repeated, at the cost of a prisoner each round".into(),
            Kind::OneSidedDame | Kind::Pure => return None,
        })
    });
    named.map(|sentence: String| sentence + ".")
}

/// `Black +3`, `even`.
fn lead(points: i32) -> String {
    match points {
        0 => "even".to_owned(),
        1.. => format!("Black +{points}"),
        _ => format!("White +{}", -points),
    }
}

/// The count, and the dame that only one side can take.
pub(crate) fn worth(fight: &Fight) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((black, white)) = fight.first.black.points.zip(fight.first.white.points) {
        let place = format!("The count on these {} points", fight.counted.len());
        sentences.push(match black.abs_diff(white) as usize {
            0 => format!("{place} is {}, whoever moves first.", lead(black)),
            swing => format!(
                "{place} is {} with Black first and {} with White first, so moving first is worth {}.",
                lead(black),
                lead(white),
                count(swing, "point")
            ),
        });
        sentences.extend(Colour::BOTH.into_iter().filter_map(|side| cost_of_seki(fight, side)));
    }
    for side in Colour::BOTH.into_iter().filter(|&it| !fight.one_sided_dame[it].is_empty()) {
        let dame = points(&fight.one_sided_dame[side]);
        sentences
            .push(format!("Only {} can fill {dame}, which counts under area rules.", side.name()));
    }
    sentences
}

/// What a side gives up by a move that makes a seki, where it can have more.
fn cost_of_seki(fight: &Fight, side: Colour) -> Option<String> {
    let opening = Some(&fight.first[side]).filter(|it| !it.outcome.is_seki())?;
    let sekis = opening.trials.iter().filter(|it| it.outcome.is_seki());
    let cost = sekis.filter_map(|it| Some(opening.points?.abs_diff(it.points?))).min()?;
    let cost = count(Some(cost as usize).filter(|&it| it > 0)?, "point");
    Some(format!("Settling for seki would cost {} {cost}.", side.name()))
}

/// `Triple ko`.
pub(crate) fn cycle_title(cycle: &Cycle) -> &'static str {
    match (cycle.kind, cycle.kos) {
        (CycleKind::MultipleKo, 3) => "Triple ko",
        (CycleKind::MultipleKo, 4) => "Quadruple ko",
        (CycleKind::MultipleKo, _) => "Multiple ko",
        (CycleKind::EternalLife, _) => "Eternal life",
        (CycleKind::RoundRobinKo, _) => "Round-robin ko",
    }
}

/// A cycle's moves, and what the rules make of it.
pub(crate) fn cycle(cycle: &Cycle, rules: RuleSet) -> String {
    let moves: Vec<Move> = cycle.moves.iter().copied().map(Move::Play).collect();
    let ruling = if rules.ko == KoRule::Simple {
        "If neither side gives way, the game has no result under these rules"
    } else {
        "Superko forbids the repetition, so under these rules it is fought like a ko"
    };
    format!(
        "{}, {}: {}, and the board is as before. The {} hang on it. {ruling}.",
        cycle_title(cycle),
        if cycle.played { "as the record has just played it" } else { "a reading and no proof" },
        line(cycle.first, &moves),
        stones(None, &cycle.stakes)
    )
}
