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
use crate::walk::is_loss;
use crate::walk::{Place, Step, Walk};

/// With no proof, the network must be this sure of a result, from 0 to 1, after so many passes.
const SURE: f32 = 0.7;
const PASSES: u64 = 20;
/// Of the result after the move, it may be less sure by this share of the drop that the game itself went on to show.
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

pub(super) fn chances(
    walk: &Walk,
    mut suspects: Suspects,
    options: &Options,
    budget: &mut Budget,
) -> Vec<Chance> {
    let mut all = std::mem::take(&mut suspects.all);
    all.retain(|it| is_borne_out(&suspects, it));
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

fn is_borne_out(suspects: &Suspects, suspect: &Suspect) -> bool {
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
    let ([(question, before), (_, after)], board) = (sides, &walk.positions[step.at].board);
    let holds = |(question, answer): (&Question, &Answer), points: &PointSet| {
        let seen = question.probe.lookahead.holds(step.player, points);
        // With the loser to move, so that stones which only need another move do not count.
        answer
            .end
            .as_ref()
            .map_or(seen, |it| f32::midpoint(seen, it.mean(step.player, !question.to_play, points)))
    };
    let swing = Swing::of(board, &question.stake, |points| {
        holds(sides[0], points) - holds(sides[1], points)
    });
    // Between life and seki no stone of the group changes hands.
    let is_at_risk =
        [before, after].iter().any(|it| !it.grade.outcome.is_life() && !it.grade.outcome.is_seki());
    let points = (swing.room + if is_at_risk { 2 * swing.stones.len() } else { 0 }) as u32;
    let (area, walls) = (before.area | after.area, (before.walls | after.walls) & board.occupied());
    let is_proved = before.grade.is_proved() && after.grade.is_proved();
    let checks = before.verified.iter().chain(&after.verified).cloned().reduce(Verified::and);
    let verified = checks.filter(|it| is_proved || matches!(it, Verified::Refuted(_)));
    let chance = |this @ Step { at, player, played }: Step| {
        let [before, after] = if player == step.player { [before, after] } else { [after, before] };
        let (was, is) = (&walk.positions[at], &walk.positions[at + 1]);
        let line = legal(was, player, &before.line);
        let better = *line.first().filter(|&&it| it != played)?;
        let place = walk.place(this, &swing.stones);
        let is_elsewhere = place == Place::Elsewhere;
        let lowered =
            |it: &Answer| Grade { outcome: it.grade.outcome.proved_only_if(is_proved), ..it.grade };
        let refutation = legal(is, !player, &after.line);
        let ideas = [(was, player, &line, before), (is, !player, &refutation, after)].map(
            |(position, side, line, answer)| {
                let stake = position.board.whole_chains(&question.stake);
                let outcome = answer.grade.outcome.proved().filter(|_| is_proved);
                outcome
                    .map(|it| theme::ideas(&position.board, (side, line), &stake, it))
                    .unwrap_or_default()
            },
        );
        (better != Move::Pass || !is_elsewhere).then(|| Chance {
            move_number: is.move_number,
            player,
            played,
            better,
            line,
            refutation,
            ideas,
            before: lowered(before),
            after: lowered(after),
            stones: swing.stones,
            points,
            targets: question.stake,
            area,
            walls,
            is_elsewhere,
            verified: verified.clone(),
            is_in_ko: place == Place::InKo,
        })
    };
    let near = area.grown() | walls | walk.fight(step.at, &swing.stones);
    let is_left = |at: usize| {
        is_proved
            && walk.stay(&near, at, at + 1)
            && walk.positions[at].ko.is_none_or(|it| !near.contains(it))
    };
    let earlier = (0..step.at).rev().take_while(|&at| is_left(step.at) && is_left(at));
    [step].into_iter().chain(earlier.filter_map(|at| walk.step(at))).filter_map(chance).collect()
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
