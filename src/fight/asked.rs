//! The answer for the stones that the user asks about. Unless a proved fight tells their fate, they
//! get the reading that `status` gives them, and may then be a fight by themselves.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{Finding, Frame, Outcome, Setting};

use super::effort;
use super::report::Fight;
use super::site::Site;
use super::solved::SolvedFight;
use super::solver::{FightSolver, Solved};
use super::verdict::Verdict;
use crate::status::reading::Reading;
use crate::status::{self, Group, Reader, Status};

pub(super) struct Asked {
    pub group: Group,
    readings: ByColour<Option<Reading>>,
}

impl Asked {
    /// A fight with no proof takes the chain's lines. One with a proof learns if the chain dies.
    pub fn add_to(&self, fight: &mut Fight) {
        let Group { colour, stones, .. } = self.group;
        for side in Colour::BOTH {
            if !fight.is_proved() {
                let line = self.readings[side].as_ref().map(|it| it.line.clone());
                fight.first[side].line = line.unwrap_or_default();
            } else if self.outcome(side) == Finding::Proved(Outcome::Kill(!colour)) {
                fight.first[side].dead |= stones;
            }
        }
    }

    /// A side that was not read fares as it does with the other side first.
    fn outcome(&self, side: Colour) -> Finding<Outcome> {
        let reading = self.readings[side].as_ref().or(self.readings[!side].as_ref());
        reading.map_or(Finding::Unknown, |it| it.outcome)
    }
}

impl FightSolver {
    pub(super) fn fights_or_status(
        &mut self,
        setting: &Setting,
        budget: &mut Budget,
    ) -> (Vec<SolvedFight>, Option<Asked>) {
        let board = &setting.board;
        let chain = board.whole_chains(&self.options.at.into_iter().collect());
        if chain.is_empty() {
            return (self.fights(setting, budget), None);
        }
        let mut fights = budget.job((effort::POSITION, 0.4), |it| self.fights(setting, it));
        fights.retain(|it| it.verdict() != Verdict::Unknown && it.stones().intersects(&chain));
        let tells = |fight: &SolvedFight| {
            let in_seki = fight.seki.stones - fight.seki.unproved;
            fight
                .proved
                .as_ref()
                .is_some_and(|it| (it.frame.stakes()[0] | in_seki).intersects(&chain))
        };
        if fights.iter().any(tells) {
            return (fights, None);
        }
        let mut reader =
            Reader { classifier: &mut self.classifier, setting, verifies: self.options.verify };
        let (group, (frames, readings)) =
            budget.job((status::effort::ASKED, 0.8), |it| reader.chain(chain, it));

        let asked = Asked { group, readings };

        // A guess about the whole fight says more than one about the chain, or than that it lives, as
        // long as they agree.
        let attacker = Some(!asked.group.colour);
        let agrees = |it: &SolvedFight| {
            let fate = |outcome: Finding<Outcome>| (outcome.killer() == attacker, outcome.is_ko());
            (!asked.group.finding.is_proved() || asked.group.status() == Status::Alive)
                && Colour::BOTH
                    .iter()
                    .all(|&side| fate(it.first[side]) == fate(asked.outcome(side)))
        };
        fights.retain(|it| it.proved.is_some() || agrees(it));
        if fights.is_empty() {
            let frame = frames.map(|it| it.for_proofs);
            fights.extend(
                budget.job((status::effort::ASKED, 0.5), |it| {
                    self.fight_of(&asked, (board, frame), it)
                }),
            );
        }
        (fights, Some(asked))
    }

    /// The chain as a fight by itself, unless it lives.
    fn fight_of(
        &mut self,
        asked: &Asked,
        (board, frame): (&Board, Option<Frame>),
        budget: &mut Budget,
    ) -> Option<SolvedFight> {
        let Group { stones, colour, finding, .. } = asked.group;
        let site = Site::of(board, &stones);
        if asked.group.status() == Status::Alive {
            let is_sure = asked.readings[!colour].as_ref().is_some_and(|it| it.is_sure);
            return (!is_sure)
                .then(|| SolvedFight::unproved(site, Finding::Unknown, PointSet::EMPTY));
        }
        let outcomes =
            ByColour::from_fn(|side| asked.outcome(side).found().unwrap_or(Outcome::Seki));
        let guess = Finding::Guessed(Verdict::of(outcomes)?);
        let frame = frame.filter(|_| finding.is_proved());
        Some(match frame.map(|it| self.prove(&it, &site, (outcomes, u64::MAX), budget)) {
            Some(Solved::Fight(fight)) => *fight,
            _ => SolvedFight {
                first: ByColour::from_fn(|side| Finding::Guessed(outcomes[side])),
                ..SolvedFight::unproved(site, guess, PointSet::EMPTY)
            },
        })
    }
}
