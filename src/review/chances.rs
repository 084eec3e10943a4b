//! Turns suspects into chances, with lines, and with the stones that share the stake's fate.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::{Finding, Turn, nodes_of_network};
use goseki_ownership::{Margins, Ownership};
use goseki_record::{Foul, Position};

use super::report::Chance;
use super::suspects::{Question, Suspect, Suspects};
use super::swing::Swing;
use super::{Options, effort};
use crate::problem::{Goal, Grade};
use crate::theme;
use crate::walk::{Place, Step, Walk, fight_for, is_loss};

/// With no proof, the network must be this sure of a result, from 0 to 1, after so many passes.
const SURE: f32 = 0.7;
const PASSES: u64 = 20;
/// Of the result after the move, it may be less sure by this share of the drop that the game itself
/// went on to show, but no less than the second.
const SHOWN: f32 = 0.25;
const LEAST_SURE: f32 = 0.55;

/// A question's answer, as it is told.
struct Answer {
    grade: Grade,
    line: Vec<Move>,
    area: PointSet,
    walls: PointSet,
    /// If it is proved, the network's view at the end of the line.
    end: Option<Ownership>,
    verified: Option<Verified>,
}

/// The chances of the suspects that are borne out. It leaves no suspect.
pub(super) fn chances(
    walk: &Walk,
    suspects: &mut Suspects,
    options: &Options,
    budget: &mut Budget,
) -> Vec<Chance> {
    let mut all = std::mem::take(&mut suspects.all);
    all.retain(|it| is_borne_out(suspects, it));
    let questions = suspects.questions.iter_mut().enumerate();
    let told = questions.filter(|(at, _)| all.iter().any(|it| it.questions.contains(at)));
    let mut told = Vec::from_iter(told.map(|(at, question)| (at, question, None)));
    budget.each(&mut told, options.threads(), |(_, question, it), budget| {
        *it = Some(answer(question, options.verify, budget));
    });
    let of_suspect = |suspect: &Suspect| {
        let [before, after] = suspect.questions.map(|at| {
            let (_, question, answer) = told.iter().find(|it| it.0 == at)?;
            Some((&**question, answer.as_ref()?))
        });
        Some(of_answers(walk, suspect.slip.step, [before?, after?]))
    };
    let mut chances = Vec::from_iter(all.iter().filter_map(of_suspect).flatten());
    chances.retain(|it| {
        it.points >= options.least_points() && options.player.is_none_or(|side| side == it.player)
    });
    chances
}

pub(super) fn is_borne_out(suspects: &Suspects, suspect: &Suspect) -> bool {
    let (player, questions) =
        (suspect.slip.step.player, suspect.questions.map(|at| &suspects.questions[at]));
    let is_sure = |(question, side): (&Question, Colour)| {
        let least =
            if side == player { SURE } else { LEAST_SURE.max(SURE - SHOWN * suspect.slip.drop) };
        question.probe.found.is_proved()
            || question.passes >= PASSES && question.worth(side) >= least
    };
    is_loss(suspects.outcomes(suspect), player)
        && questions.into_iter().zip([player, !player]).all(is_sure)
}

fn answer(question: &mut Question, verifies: bool, budget: &mut Budget) -> Answer {
    let Question { setting, stake, to_play, probe, frames, classifier, .. } = question;
    let reading = budget.capped(effort::MOVE, |it| probe.reading(classifier, frames.as_ref(), it));
    let (mut line, first) = (reading.line.clone(), reading.line.first().copied());
    let (mut area, mut walls, mut verified) =
        (stake.grown() & setting.board.size().points(), PointSet::EMPTY, None);
    if let (Some(frames), Finding::Proved(proof)) = (frames.as_ref(), &reading.found) {
        let inquiry = &mut classifier.inquire(&frames.for_proofs, budget);
        if first != Some(Move::Pass) {
            line = inquiry.capped(effort::LINE, |it| it.line(proof, first));
        }
        area = proof.area();
        walls = frames.for_proofs.walls_round(&area);
        verified = inquiry.verifying(verifies, |it| it.rely_on_proof(proof, first)).1;
    }
    let outcome = reading.outcome.proved_only_if(!matches!(verified, Some(Verified::Refuted(_))));
    let turn = Turn::first(*to_play).then_all(&line);
    let end = setting.after(&turn).filter(|_| outcome.is_proved()).map(|(board, _)| {
        budget.spend(nodes_of_network(&board));
        Ownership::of(&board)
    });
    let goal = if *to_play == setting.owner(stake) { Goal::Live } else { Goal::Kill };
    Answer { grade: Grade::new(outcome, goal, &line), line, area, walls, end, verified }
}

/// The chance of a move. If that left the fight alone, each earlier move that did so lost as much.
fn of_answers(walk: &Walk, step: Step, sides: [(&Question, &Answer); 2]) -> Vec<Chance> {
    let [(question, before), (_, after)] = sides;
    let holds = |(question, answer): (&Question, &Answer), points: &PointSet| {
        let seen = question.probe.lookahead.holds(step.player, points);
        // With the loser to move, so that stones which only need another move do not count.
        let at_end = |it: &Ownership| it.mean(step.player, !question.to_play, points);
        answer.end.as_ref().map_or(seen, |it| f32::midpoint(seen, at_end(it)))
    };
    let swing = Swing::of(&walk.positions[step.at].board, &question.stake, |points| {
        holds(sides[0], points) - holds(sides[1], points)
    });
    let near = (before.area | after.area).grown()
        | before.walls
        | after.walls
        | fight_for(&walk.positions[step.at].board, &swing.stones);
    let is_left = |at: usize| {
        walk.stay(&near, at, at + 1) && walk.positions[at].ko.is_none_or(|it| !near.contains(it))
    };
    let carries = before.grade.is_proved() && after.grade.is_proved() && is_left(step.at);
    let earlier = (0..step.at).rev().take_while(|&at| carries && is_left(at));
    let of_step = |other: Step| {
        let answers = if other.player == step.player { [before, after] } else { [after, before] };
        chance(walk, other, answers, (&question.stake, &swing))
    };
    [step].into_iter().chain(earlier.filter_map(|at| walk.step(at))).filter_map(of_step).collect()
}

/// None if there is no other move to show.
fn chance(
    walk: &Walk,
    step: Step,
    [before, after]: [&Answer; 2],
    (stake, swing): (&PointSet, &Swing),
) -> Option<Chance> {
    let (Step { at, player, played }, place) =
        (step, walk.place(step, &swing.stones, before.line.first().copied()));
    let (was, is) = (&walk.positions[at], &walk.positions[at + 1]);
    let (line, refutation) = (legal(was, player, &before.line), legal(is, !player, &after.line));
    let better = *line
        .first()
        .filter(|&&it| it != played && (it, place) != (Move::Pass, Place::Elsewhere))?;
    let is_proved = before.grade.is_proved() && after.grade.is_proved();
    let grades = [before, after]
        .map(|it| Grade { outcome: it.grade.outcome.proved_only_if(is_proved), ..it.grade });
    let ideas = |Position { board, .. }: &Position, line: (Colour, &[Move]), grade: &Grade| {
        let ideas = |outcome| theme::ideas(board, line, &board.whole_chains(stake), outcome);
        grade.outcome.proved().map(ideas).unwrap_or_default()
    };
    // Between life and seki no stone of the group changes hands.
    let is_at_risk = grades.iter().any(|it| !it.outcome.is_life() && !it.outcome.is_seki());
    let checks = before.verified.iter().chain(&after.verified).cloned().reduce(Verified::and);
    Some(Chance {
        move_number: is.move_number,
        player,
        played,
        better,
        ideas: [
            ideas(was, (player, &line), &grades[0]),
            ideas(is, (!player, &refutation), &grades[1]),
        ],
        line,
        refutation,
        before: grades[0],
        after: grades[1],
        stones: swing.stones,
        points: (swing.room + if is_at_risk { 2 * swing.stones.len() } else { 0 }) as u32,
        targets: *stake,
        area: before.area | after.area,
        walls: (before.walls | after.walls) & was.board.occupied(),
        is_elsewhere: place == Place::Elsewhere,
        verified: checks.filter(|it| is_proved || matches!(it, Verified::Refuted(_))),
        is_in_ko: place == Place::InKo,
    })
}

/// As much of a line as can be played on the real board. A ko may be retaken, but not at once from
/// the game's own position.
fn legal(position: &Position, first: Colour, line: &[Move]) -> Vec<Move> {
    let mut position = position.clone();
    let moves = line.iter().zip(first.turns()).enumerate();
    let legal = moves.take_while(|&(at, (&by, side))| {
        position.play(side, by).is_none_or(|foul| foul == Foul::Ko && at > 0)
    });
    legal.map(|(_, (&by, _))| by).collect()
}
