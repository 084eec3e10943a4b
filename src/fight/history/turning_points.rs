//! From a fight's verdicts, move by move, to its turning points.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Move, PointSet};
use goseki_life::{Outcome, Turn};

use super::event::{Change, Event};
use super::story::{Ending, Story};
use crate::fight::describe::line;
use crate::fight::solved::SolvedFight;
use crate::fight::solver::FightSolver;
use crate::fight::verdict::Verdict;
use crate::walk::{Place, Step, Walk, is_loss};

/// A move, with the fight on each side of it.
struct FightMove {
    /// The index of the position after the move.
    index: usize,
    player: Colour,
    played: Move,
    /// How it stands to the fight before it.
    place: Place,
    before: Option<SolvedFight>,
    after: Option<SolvedFight>,
}

impl FightMove {
    /// The move to a position, unless that is the first or lies beyond the end.
    fn to(index: usize, walk: &Walk, story: &Story) -> Option<Self> {
        let fight = |index: usize| story.fights.get(index.checked_sub(story.start)?);
        let (player, played) = walk.positions.get(index)?.last_move?;
        let (before, after) = (fight(index.checked_sub(1)?), fight(index));
        let place = before.zip(walk.step(index - 1)).map_or(Place::Elsewhere, |(fight, step)| {
            let best = fight.proved.as_ref().and_then(|it| it.first[player].best());
            walk.place(step, &fight.site.stones(), best)
        });
        Some(Self { index, player, played, place, before: before.cloned(), after: after.cloned() })
    }

    fn verdicts(&self) -> [Option<Verdict>; 2] {
        [&self.before, &self.after].map(|fight| fight.as_ref().map(SolvedFight::verdict))
    }

    fn is_proved(&self) -> bool {
        self.before.iter().chain(&self.after).all(|fight| fight.finding.is_proved())
    }

    fn is_inside(&self) -> bool {
        self.place != Place::Elsewhere
    }

    /// Whether the player could have had more than `outcome` before the move.
    fn had_better_than(&self, outcome: Outcome) -> bool {
        let best = self.before.as_ref().and_then(|it| it.first[self.player].proved());
        best.is_some_and(|best| is_loss([best, outcome], self.player))
    }

    fn loses_ground(&self) -> bool {
        let outcome = self.after.as_ref().and_then(|after| after.first[!self.player].proved());
        outcome.is_some_and(|it| self.had_better_than(it))
    }
}

/// A move of a story at which the verdict changed.
pub(super) struct TurningPoint {
    step: FightMove,
    change: Change,
}

pub(super) fn find(
    solver: &mut FightSolver,
    walk: &Walk,
    story: &Story,
    budget: &mut Budget,
) -> Vec<TurningPoint> {
    let indices = story.start + usize::from(story.is_resumed)..=story.start + story.fights.len();
    let steps: Vec<FightMove> = indices.filter_map(|it| FightMove::to(it, walk, story)).collect();
    let mut changes: Vec<Option<Change>> = Vec::new();
    for step in &steps {
        let is_error = budget.share(0.1, |part| is_error(solver, step, part));
        changes.push(change(step, is_error, story.ending));
    }
    drop_answered_threats(&steps, &mut changes);
    note_last_chances(&steps, &mut changes);
    let has_error = changes.iter().flatten().any(|change| change.is_error());
    if !story.has_seki() && !has_error && story.ending != Ending::Standing {
        // With no seki and no mistake, a fight that is over was only an atari and its answer, or a
        // race that ended as it had to.
        return Vec::new();
    }
    let point =
        |(step, change): (FightMove, Option<Change>)| Some(TurningPoint { step, change: change? });
    steps.into_iter().zip(changes).filter_map(point).collect()
}

/// Whether a move in the fight gave something away. The fights before and after it may have
/// different chains, so the loss is confirmed by playing the move in the earlier fight's own frame.
fn is_error(solver: &mut FightSolver, step: &FightMove, budget: &mut Budget) -> bool {
    let [before, after] = step.verdicts();
    // A wasted move leaves the verdict as it was, and gives the opponent the first move.
    let is_wasted = |fight: &SolvedFight| {
        step.place == Place::InFight
            && step.played.point().is_some_and(|it| fight.site.points().contains(it))
    };
    let is_blamed = |fight: &&SolvedFight| {
        (before != after || is_wasted(fight)) && step.is_inside() && step.loses_ground()
    };
    let Some(fight) = step.before.as_ref().filter(is_blamed) else {
        return false;
    };
    let Some(proved) = &fight.proved else { return false };
    let (turn, expected) =
        (Turn::first(step.player).then(step.played), proved.first[!step.player].outcome());
    let after = solver.classifier.inquire(&proved.frame, budget).classify(&turn, expected).proved();
    after.is_some_and(|after| step.had_better_than(after.outcome()))
}

fn change(step: &FightMove, is_error: bool, ending: Ending) -> Option<Change> {
    let could_kill = step
        .before
        .as_ref()
        .is_some_and(|before| before.first[step.player].killer() == Some(step.player));
    Some(match step.verdicts() {
        [before, after] if before == after && !is_error => return None,
        // A guess does not tell the three verdicts of seki apart.
        [Some(before), Some(after)] if before.is_seki() && after.is_seki() && !step.is_proved() => {
            return None;
        }
        [Some(before), _] if is_error && before.is_seki() => Change::SekiBroken,
        _ if is_error && could_kill => Change::KillMissed,
        _ if is_error => Change::DefenceMissed,
        [before, Some(after)] if after.is_seki() && !before.is_some_and(Verdict::is_seki) => {
            Change::SekiMade
        }
        [None, _] => Change::Arose,
        [Some(before), Some(Verdict::Kills(_))] if before.is_seki() && !step.is_inside() => {
            Change::SekiCollapsed
        }
        [_, Some(Verdict::Kills(side))] if side == step.player => Change::Killed,
        [_, Some(_)] => Change::Shifted,
        [Some(Verdict::Kills(_)), None] => return None,
        [_, None] => match ending {
            Ending::Captured => Change::Killed,
            Ending::Lived => Change::Lived,
            Ending::Collapsed => Change::SekiCollapsed,
            Ending::Standing | Ending::Faded => return None,
        },
    })
}

/// A threat that is answered at once, leaving the fight as it was, is no turning point.
fn drop_answered_threats(steps: &[FightMove], changes: &mut [Option<Change>]) {
    for (at, pair) in steps.windows(2).enumerate() {
        let [was, is] = [pair[0].verdicts()[0], pair[1].verdicts()[1]];
        let is_restored =
            was == is || was.zip(is).is_some_and(|(was, is)| was.is_seki() && is.is_seki());
        if is_restored
            && changes[at] == Some(Change::Shifted)
            && changes[at + 1].is_some_and(|answer| !answer.is_error())
        {
            changes[at..=at + 1].fill(None);
        }
    }
}

/// Marks a move elsewhere that lost something, if the opponent then played in the fight at once.
/// Earlier moves elsewhere lost nothing yet, since the player got another chance.
fn note_last_chances(steps: &[FightMove], changes: &mut [Option<Change>]) {
    for (at, pair) in steps.windows(2).enumerate() {
        let [left, taken] = [&pair[0], &pair[1]];
        let is_taken =
            taken.player != left.player && taken.is_inside() && changes[at + 1].is_some();
        if changes[at].is_none() && is_taken && !left.is_inside() && left.loses_ground() {
            changes[at] = Some(Change::PlayedElsewhere);
        }
    }
}

impl TurningPoint {
    /// The move and the stones at stake, if the player had a better one.
    pub fn loss(&self, walk: &Walk) -> Option<(Step, PointSet)> {
        let ByColour { black, white } = stakes(&self.step);
        Some((walk.step(self.step.index - 1).filter(|_| self.change.is_loss())?, black | white))
    }

    pub fn event(&self, solver: &mut FightSolver, walk: &Walk, budget: &mut Budget) -> Event {
        let (step, change) = (&self.step, self.change);
        let (was, is) = (&walk.positions[step.index - 1], &walk.positions[step.index]);
        let better =
            step.before.as_ref().filter(|_| change.is_loss()).map_or_else(Vec::new, |before| {
                let Some(proved) = &before.proved else { return Vec::new() };
                let mut inquiry = solver.classifier.inquire(&proved.frame, budget);
                let line = inquiry.share(0.5, |it| line(it, &proved.first[step.player]));
                let needs_no_move = before.first.black.is_like(before.first.white);
                if line.is_empty() && needs_no_move { vec![Move::Pass] } else { line }
            });
        // A move just outside the fight's points may be the best move itself. Then there is no better
        // one.
        let better = if better.first() == Some(&step.played) { Vec::new() } else { better };
        Event {
            move_number: is.move_number,
            player: step.player,
            played: step.played,
            change,
            before: step
                .before
                .as_ref()
                .map(|fight| budget.share(0.5, |part| solver.report(&was.board, fight, part))),
            after: step.after.as_ref().map(|fight| solver.report(&is.board, fight, budget)),
            mistake: change.is_error() && step.place == Place::InFight,
            better,
            stakes: stakes(step),
        }
    }
}

/// The stones at stake in a move: those of each side that dies with best play before it or after
/// it. If neither does, those of both sides.
fn stakes(step: &FightMove) -> ByColour<PointSet> {
    let chosen = step.before.as_ref().map(|before| before.first[step.player]);
    let outcomes = [chosen, step.after.as_ref().map(|after| after.first[!step.player])];
    let is_lost = |side: Colour| {
        outcomes.iter().flatten().filter_map(|it| it.found()).any(|outcome| {
            matches!(outcome, Outcome::Exchange(_)) || outcome == Outcome::Kill(!side)
        })
    };
    ByColour::from_fn(|side| {
        let fight = step
            .before
            .as_ref()
            .or(step.after.as_ref())
            .filter(|_| is_lost(side) || !is_lost(!side));
        fight.map_or(PointSet::EMPTY, |fight| fight.site.stones_of(side))
    })
}
