//! The fates of a fight's other stakes, beside those that decide its outcome.

use goseki_go::{ByColour, Colour, Move, PointSet};

use super::classifier::Inquiry;
use super::effort;
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use super::proof::{BestPlay, Lemma, Proof};
use crate::search::{Aim, Question, THREATS, Threats, Turn};

/// The fewest stones in atari that are worth a doubt about the price of their capture.
const BAIT: usize = 2;

/// The stones of a fight that stand in seki.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub stones: PointSet,
    /// Those of them that are not proved to stay as they are whoever moves first.
    pub unproved: PointSet,
}

impl Frame {
    /// The question whether another stake is lost too. It must die as cleanly as the deciding one.
    fn loss(&self, play: &BestPlay, stones: PointSet) -> Question {
        let aim = if play.outcome == Outcome::Seki { Aim::Capture } else { Aim::Kill };
        let fate = if play.is_by_rule() { Fate::DeadByRule } else { Fate::Dead };
        Question { aim, ..self.threshold(stones, fate) }
    }
}

impl Inquiry<'_> {
    /// Whether a question about a lesser stake succeeds, in a fixed number of nodes. If stones that
    /// are known to be dead come with the question, a kill must be worth its price. `Some(None)`
    /// means that those nodes did not tell, and `None` that the whole budget has ended.
    fn ask_lesser(
        &mut self,
        question: &Question,
        dead: Option<PointSet>,
        turn: &Turn,
    ) -> Option<Option<bool>> {
        // To miss a life would list living stones as in seki.
        let has_room = |it: &PointSet| self.frame.setting.board.liberties(it).len() >= 3;
        let least = if question.aim == Aim::Live && question.targets.iter().all(has_room) {
            effort::WALL_LIFE
        } else {
            0
        };
        let answer = self.fixed(self.frame.lesser_nodes().max(least), |it| match dead {
            Some(dead) => it.prove_counted(question, dead, turn, !question.side),
            None => it.prove(question, turn, !question.side),
        })?;
        Some(answer.ok().inspect(|lemma| self.rely_on(lemma)).map(|lemma| lemma.succeeds()))
    }

    /// The stones that are proved to be lost whatever their owner plays, as far as the budget goes. In a
    /// seki, those are also the stones that can be captured at no cost, as in an eye.
    pub fn dead(&mut self, play: &BestPlay) -> PointSet {
        self.dead_after(play, &play.turn)
    }

    /// The stones that are lost in best play: also those that it gives up.
    pub fn lost(&mut self, play: &BestPlay) -> PointSet {
        if let Some(by) = play.chosen {
            return self.dead_after(play, &play.turn.then(by));
        }
        let mut lost = self.dead(play);
        if !self.frame.is_pure && !self.all_stand(play) {
            for stake in self.frame.stakes_of(play.turn.to_play) {
                let is_open = stake != play.deciding.0 && !stake.intersects(&lost);
                if is_open && self.is_given_up(play, stake, lost) == Some(true) {
                    lost |= stake;
                }
            }
        }
        lost
    }

    fn dead_after(&mut self, play: &BestPlay, turn: &Turn) -> PointSet {
        let mut dead = if play.deciding.1.is_dead() { play.deciding.0 } else { PointSet::EMPTY };
        if !self.frame.is_pure && !self.all_stand(play) {
            self.add_dead(play, turn, &mut dead);
        }
        dead
    }

    /// Whether a proof already shows that every stake stands in seki. The checker wants those answers
    /// one by one.
    fn all_stand(&self, play: &BestPlay) -> bool {
        play.is_by_liberties && play.outcome == Outcome::Seki && self.classifier.relied_on.is_none()
    }

    fn add_dead(&mut self, play: &BestPlay, turn: &Turn, dead: &mut PointSet) -> Option<()> {
        let frame = self.frame;
        let (board, aim) = (&frame.setting.board, frame.loss(play, frame.stakes[0]).aim);
        let attack = |aim, stones| Question { aim, ..frame.loss(play, stones) };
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
            if self.ask_lesser(&question, None, turn)? == Some(is_killed) {
                *dead |= if is_killed { all } else { PointSet::EMPTY };
                open.retain(|it| !own(it));
            }
        }
        for stake in open {
            let others = *dead & board.stones(frame.owner(&stake));
            let mut asks = |question: Question| self.ask_lesser(&question, Some(*dead), turn);
            let is_with_deciding = others.intersects(&play.deciding.0);
            if (is_with_deciding || asks(attack(aim, stake))? == Some(true))
                && (others.is_empty() || asks(attack(Aim::Capture, others | stake))? == Some(true))
            {
                *dead |= stake;
            }
        }
        Some(())
    }

    /// Whether the side to move loses a stake by each move that gets the outcome, although a worse
    /// move may save it.
    fn is_given_up(&mut self, play: &BestPlay, stake: PointSet, dead: PointSet) -> Option<bool> {
        let Some(best @ Move::Play(_)) = play.best() else { return Some(false) };
        let attack = &self.frame.loss(play, stake);
        let loses = |it: &mut Self, by| {
            Some(it.ask_lesser(attack, Some(dead), &play.turn.then(by))? == Some(true))
        };
        if !loses(self, best)? {
            return Some(false);
        }
        let mut others = self.moves(play);
        others.retain(|&by| by != best && by != Move::Pass);
        for by in [Move::Pass].into_iter().chain(others) {
            let keeps = self.fixed(self.frame.lesser_nodes(), |it| it.keeps(play, by))?;
            if keeps != Some(false) && !loses(self, by)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether the longest stake is captured if nobody has a ko threat, and the move of `first` if
    /// that wins.
    pub fn capture(&mut self, first: Colour) -> Option<(bool, Option<Move>)> {
        let question = self.frame.attack(Aim::Capture, self.frame.stakes[0]).with(Threats::None);
        let lemma = self.prove(&question, &Turn::first(first), first).ok()?;
        Some((lemma.succeeds(), lemma.by))
    }

    /// Whether a side loses its longest stake by playing on any one of its liberties.
    pub fn needs_sacrifice(&mut self, side: Colour) -> bool {
        let Some(own) = self.frame.longest(side) else { return false };
        let question = self.frame.attack(Aim::Capture, own).with(Threats::None);
        self.frame.setting.board.liberties(&own).iter().all(|point| {
            let turn = Turn::first(side).then(Move::Play(point));
            self.ask_lesser(&question, None, &turn) != Some(Some(false))
        })
    }

    /// The stakes that stand in seki: with no ko threats, as at the end of a game, they can neither
    /// be killed nor live by themselves. If the longest stake is not in seki, none is. `first` has
    /// the proof with each side moving first.
    pub fn standing(&mut self, first: &ByColour<Proof>) -> Option<Standing> {
        let frame = self.frame;
        let mut standing = Standing { stones: frame.stones(), unproved: PointSet::EMPTY };
        if self.all_stand(&first.black) && self.all_stand(&first.white) {
            return Some(standing);
        }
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
                let turn = Turn::first(question.side);
                if self.ask_lesser(&question, Some(PointSet::EMPTY), &turn)? != Some(false) {
                    return Some(Standing::default());
                }
            }
        }
        for owner in Colour::BOTH {
            let mut stakes = frame.stakes_of(owner);
            stakes.retain(|&it| it != longest);
            let Some(&first) = stakes.first() else { continue };
            let capture = frame.attack(Aim::Capture, first).with(Threats::Held(!owner, THREATS));
            for question in [frame.life(first), capture] {
                let all = Question { targets: stakes.clone(), ..question };
                if self.ask_lesser(&all, None, &Turn::first(all.side))? != Some(false) {
                    for &stake in &stakes {
                        let one = Question { targets: vec![stake], ..all.clone() };
                        self.drop_unless_in_seki(one, &mut standing)?;
                    }
                }
            }
        }
        standing.unproved &= standing.stones;
        Some(standing)
    }

    /// Takes a stake out of those that stand if it lives, or is captured with no ko threat.
    fn drop_unless_in_seki(&mut self, question: Question, standing: &mut Standing) -> Option<()> {
        let (stake, turn) = (question.targets[0], Turn::first(question.side));
        if !stake.is_subset(&standing.stones)
            || self.ask_lesser(&question, None, &turn)? == Some(false)
        {
            return Some(());
        }
        standing.unproved |= stake;
        let is_capture = question.aim != Aim::Live;
        let question = if is_capture { question.with(Threats::None) } else { question };
        // If the price of a capture does not show at once, the stones may be the bait of a hanezeki.
        let is_trifle = is_capture
            && stake.len() < BAIT
            && self.frame.setting.board.liberties(&stake).len() == 1;
        if self.ask_lesser(&question, Some(PointSet::EMPTY), &turn)?.unwrap_or(is_trifle) {
            standing.stones -= stake;
        }
        Some(())
    }

    /// If each chain among these stones lives by itself with the opponent first, the points on which
    /// that was read.
    pub fn each_lives(&mut self, stones: &PointSet) -> Option<PointSet> {
        let (owner, mut area) = (self.frame.owner(stones), PointSet::EMPTY);
        for chain in stones.components() {
            let lemma = self
                .prove(&self.frame.life(chain), &Turn::first(!owner), owner)
                .ok()
                .filter(Lemma::succeeds)?;
            self.rely_on(&lemma);
            area |= lemma.area;
        }
        Some(area)
    }

    /// The stakes that live by themselves even if the opponent moves first. Life is quick to show
    /// and slow to rule out, so each question gets only `nodes`.
    pub fn alive(&mut self, nodes: u64) -> Option<PointSet> {
        let mut alive = PointSet::EMPTY;
        for owner in Colour::BOTH.into_iter().filter(|_| !self.frame.is_pure) {
            let stakes = self.frame.stakes_of(owner);
            let mut lives = |targets: Vec<PointSet>| {
                let life = Question::new(owner, Aim::Live, targets, Threats::Held(!owner, THREATS));
                self.succeeds(&life, &Turn::first(!owner), owner, nodes) == Some(true)
            };
            if !stakes.is_empty() && lives(stakes.clone()) {
                alive |= PointSet::union(stakes.into_iter().filter(|&it| lives(vec![it])));
            }
        }
        (!self.budget.is_spent()).then_some(alive)
    }
}
