//! The later moves of a game, which tell a scan for its history what is not worth a proof.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Move, Point, PointSet};
use goseki_life::{Inquiry, Outcome, Setting, Turn};
use goseki_record::Position;

use super::effort;
use super::site::Site;
use super::solved::SolvedFight;
use super::solver::FightSolver;
use crate::walk::{fight_for, is_loss};

pub(super) struct Sequel(Vec<(Colour, Point)>);

impl Sequel {
    /// The stones that are played to reach these positions.
    pub fn new(later: &[Position]) -> Self {
        let moves = later.iter().filter_map(|it| it.last_move);
        Self(moves.filter_map(|(side, by)| Some((side, by.point()?))).collect())
    }

    /// Whether no seki is `expected` in a site, and the game's next move there seems to lose nothing. Most
    /// fights of a game are such, and to prove them would take longer than all the rest of its history.
    pub fn is_routine(
        &self,
        inquiry: &mut Inquiry,
        site: &Site,
        expected: ByColour<Outcome>,
    ) -> bool {
        let fight = fight_for(&inquiry.frame.setting.board, &site.stones());
        let next = self.0.iter().find(|it| fight.contains(it.1));
        let has_seki = Colour::BOTH.iter().any(|&side| expected[side] == Outcome::Seki);
        next.filter(|_| !has_seki).is_some_and(|&(side, point)| {
            let is_inside = inquiry.frame.area().contains(point);
            let turn =
                Turn::first(side).then(if is_inside { Move::Play(point) } else { Move::Pass });
            let after =
                inquiry.capped(effort::RACE_IN_HISTORY, |it| it.classify(&turn, expected[side]));
            after.found().is_some_and(|it| !is_loss([expected[side], it.outcome()], side))
        })
    }
}

impl FightSolver {
    /// The fights of the `wanted` stones that a short search finds, but for the routine ones.
    pub(super) fn fights_before(
        &mut self,
        sequel: Sequel,
        (setting, wanted): (&Setting, PointSet),
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        self.sequel = Some(sequel);
        let fights = self.fights_among(setting, wanted, budget);
        self.sequel = None;
        fights
    }
}
