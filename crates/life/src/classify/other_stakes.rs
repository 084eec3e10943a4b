//! The fates of a fight's other stakes, beside those that decide its outcome.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Move, PointSet};

use super::classifier::Classifier;
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use super::proof::{BestPlay, Open, Proof};
use crate::search::{Aim, Question, THREATS, Threats, Turn};

/// The stones of a fight that stand in seki.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub stones: PointSet,
    /// Those of them that are not proved to stay as they are whoever moves first.
    pub unproved: PointSet,
}

impl Classifier {
    /// Whether a question about a lesser stake succeeds, in a fixed number of nodes. If stones that
    /// are known to be dead come with the question, a kill must be worth its price. `Some(None)`
    /// means that those nodes did not tell, and `None` that the whole budget has ended.
    fn ask_lesser(
        &mut self,
        frame: &Frame,
        asked: (&Question, Option<&PointSet>),
        turn: &Turn,
        budget: &mut Budget,
    ) -> Option<Option<bool>> {
        let (question, expected) = (asked.0, !asked.0.side);
        let answer: Result<_, Open> = budget.fixed(frame.lesser_nodes(), |part| match asked.1 {
            Some(dead) => self.prove_counted(frame, (question, dead), turn, expected, part),
            None => self.prove(frame, question, turn, expected, part),
        })?;
        Some(answer.ok().map(|lemma| lemma.succeeds()))
    }

    /// The stones that are proved to be lost in best play, as far as the budget goes. In a seki,
    /// those are also the stones that can be captured at no cost, as in an eye.
    pub fn dead(&mut self, frame: &Frame, play: &BestPlay, budget: &mut Budget) -> PointSet {
        let mut dead = if play.deciding.1.is_dead() { play.deciding.0 } else { PointSet::EMPTY };
        if !frame.is_pure {
            self.add_dead(frame, play, &mut dead, budget);
        }
        dead
    }

    fn add_dead(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        dead: &mut PointSet,
        budget: &mut Budget,
    ) -> Option<()> {
        let (board, turn) = (&frame.setting.board, &play.turn);
        let aim = if play.outcome == Outcome::Seki { Aim::Capture } else { Aim::Kill };
        let attack = |aim: Aim, stones: PointSet| Question {
            aim,
            ..frame.threshold(stones, play.clean_fate())
        };
        let mut open: Vec<PointSet> =
            frame.stakes.iter().copied().filter(|&it| it != play.deciding.0).collect();
        for owner in Colour::BOTH {
            let (all, own) =
                (frame.stones() & board.stones(owner), |it: &PointSet| frame.owner(it) == owner);
            let targets: Vec<PointSet> = open.iter().copied().filter(own).collect();
            if targets.len() < 2 {
                continue;
            }
            // Usually all of a side's stakes die with its longest, or none does. One question tests
            // that for all of them.
            let is_killed = dead.intersects(&all);
            let question = if is_killed {
                attack(Aim::Kill, all)
            } else {
                Question { targets, ..attack(aim, all) }
            };
            if self.ask_lesser(frame, (&question, None), turn, budget)? == Some(is_killed) {
                *dead |= if is_killed { all } else { PointSet::EMPTY };
                open.retain(|it| !own(it));
            }
        }
        for stake in open {
            let others = *dead & board.stones(frame.owner(&stake));
            let mut asks =
                |question: Question| self.ask_lesser(frame, (&question, Some(dead)), turn, budget);
            let is_with_deciding = others.intersects(&play.deciding.0);
            if (is_with_deciding || asks(attack(aim, stake))? == Some(true))
                && (others.is_empty() || asks(attack(Aim::Capture, others | stake))? == Some(true))
            {
                *dead |= stake;
            }
        }
        Some(())
    }

    /// Whether the longest stake is captured if nobody has a ko threat, and the move of `first` if
    /// that wins.
    pub fn capture(
        &mut self,
        frame: &Frame,
        first: Colour,
        budget: &mut Budget,
    ) -> Option<(bool, Option<Move>)> {
        let question =
            Question { threats: Threats::None, ..frame.attack(Aim::Capture, frame.stakes[0]) };
        let lemma = self.prove(frame, &question, &Turn::first(first), first, budget).ok()?;
        Some((lemma.succeeds(), lemma.by))
    }

    /// Whether a side loses its longest stake by playing on any one of its liberties.
    pub fn needs_sacrifice(&mut self, frame: &Frame, side: Colour, budget: &mut Budget) -> bool {
        let Some(own) = frame.longest(side) else { return false };
        let question = Question { threats: Threats::None, ..frame.attack(Aim::Capture, own) };
        frame.setting.board.liberties(&own).iter().all(|point| {
            let turn = Turn::first(side).then(Move::Play(point));
            self.ask_lesser(frame, (&question, None), &turn, budget) != Some(Some(false))
        })
    }

    /// The stakes that stand in seki: with no ko threats, as at the end of a game, they can neither
    /// be killed nor live by themselves. If the longest stake is not in seki, none is. `first` has
    /// the proof with each side moving first.
    pub fn standing(
        &mut self,
        frame: &Frame,
        first: &ByColour<Proof>,
        budget: &mut Budget,
    ) -> Option<Standing> {
        let mut standing = Standing { stones: frame.stones(), unproved: PointSet::EMPTY };
        let longest = frame.stakes[0];
        let is_killed =
            |it: &BestPlay| it.deciding.1.is_dead() && it.deciding.0.intersects(&longest);
        if is_killed(&first.black) || is_killed(&first.white) || frame.is_pure {
            let is_seki =
                first.black.outcome == Outcome::Seki && first.white.outcome == Outcome::Seki;
            return Some(if is_seki { standing } else { Standing::default() });
        }
        if [&first.black, &first.white].iter().any(|it| it.deciding != (longest, Fate::Seki)) {
            standing.unproved = standing.stones;
            for question in [frame.threshold(longest, Fate::KoForAttacker), frame.life(longest)] {
                let (asked, turn) =
                    ((&question, Some(&PointSet::EMPTY)), Turn::first(question.side));
                if self.ask_lesser(frame, asked, &turn, budget)? != Some(false) {
                    return Some(Standing::default());
                }
            }
        }
        for owner in Colour::BOTH {
            let is_open = |it: &PointSet| frame.owner(it) == owner && *it != longest;
            let stakes: Vec<PointSet> = frame.stakes.iter().copied().filter(is_open).collect();
            let Some(&first) = stakes.first() else { continue };
            let capture = Question {
                threats: Threats::Held(!owner, THREATS),
                ..frame.attack(Aim::Capture, first)
            };
            for all in
                [frame.life(first), capture].map(|it| Question { targets: stakes.clone(), ..it })
            {
                if self.ask_lesser(frame, (&all, None), &Turn::first(all.side), budget)?
                    != Some(false)
                {
                    for &stake in &stakes {
                        self.drop_unless_in_seki(
                            frame,
                            Question { targets: vec![stake], ..all.clone() },
                            &mut standing,
                            budget,
                        )?;
                    }
                }
            }
        }
        standing.unproved &= standing.stones;
        Some(standing)
    }

    /// Takes a stake out of those that stand if it lives, or is captured with no ko threat.
    fn drop_unless_in_seki(
        &mut self,
        frame: &Frame,
        question: Question,
        standing: &mut Standing,
        budget: &mut Budget,
    ) -> Option<()> {
        let (stake, side) = (question.targets[0], question.side);
        let mut asks = |question: &Question, is_counted: bool, first: Colour| {
            let counted = is_counted.then_some(&PointSet::EMPTY);
            self.ask_lesser(frame, (question, counted), &Turn::first(first), budget)
        };
        if !stake.is_subset(&standing.stones) || asks(&question, false, side)? == Some(false) {
            return Some(());
        }
        standing.unproved |= stake;
        let question = if question.aim == Aim::Live {
            question
        } else {
            Question { threats: Threats::None, ..question }
        };
        let is_in_atari =
            question.aim != Aim::Live && frame.setting.board.liberties(&stake).len() == 1;
        if asks(&question, true, side)?.unwrap_or(is_in_atari) {
            standing.stones -= stake;
        }
        Some(())
    }

    /// The stakes that live by themselves even if the opponent moves first. Life is quick to show
    /// and slow to rule out, so each question gets only `nodes`.
    pub fn alive(&mut self, frame: &Frame, nodes: u64, budget: &mut Budget) -> Option<PointSet> {
        let mut alive = PointSet::EMPTY;
        for owner in Colour::BOTH.into_iter().filter(|_| !frame.is_pure) {
            let stakes: Vec<PointSet> =
                frame.stakes.iter().copied().filter(|it| frame.owner(it) == owner).collect();
            let mut lives = |targets: &[PointSet]| {
                let question =
                    Question { targets: targets.to_vec(), ..frame.life(*targets.first()?) };
                let turn = Turn::first(!owner);
                let answer =
                    budget.capped(nodes, |part| self.prove(frame, &question, &turn, owner, part));
                answer.ok().map(|lemma| lemma.succeeds())
            };
            if lives(&stakes) == Some(true) {
                alive |= PointSet::union(
                    stakes.iter().copied().filter(|&it| lives(&[it]) == Some(true)),
                );
            }
        }
        (!budget.is_spent()).then_some(alive)
    }
}

impl BestPlay {
    /// The threshold that the other stakes must reach to be listed as dead.
    fn clean_fate(&self) -> Fate {
        if self.is_by_rule() { self.deciding.1 } else { Fate::Dead }
    }
}
