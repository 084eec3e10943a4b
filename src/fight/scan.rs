//! Finds the fights of a whole board, and checks that their walls live.

use std::cmp::Reverse;

use goseki_dfpn::Budget;
use goseki_go::{Board, PointSet};
use goseki_life::Setting;

use super::effort;
use super::filter::{self, Sign};
use super::site::{Site, sites};
use super::solved::SolvedFight;
use super::solver::{FightSolver, Solved};
use super::weak_chains::{ROOM, WeakChains};

impl FightSolver {
    /// The fights, in the order of their lowest stones. If the budget is larger than usual, what is
    /// left goes to the fights that are not proved yet.
    pub fn fights(&mut self, setting: &Setting, budget: &mut Budget) -> Vec<SolvedFight> {
        self.fights_among(setting, setting.board.occupied(), budget)
    }

    /// The same of the sites that have one of the `wanted` stones.
    pub(super) fn fights_among(
        &mut self,
        setting: &Setting,
        wanted: PointSet,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let board = &setting.board;
        let is_ample = budget.left() > effort::POSITION && self.deepest == u64::MAX;
        let asked = self.options.at.map_or(PointSet::EMPTY, PointSet::from) - setting.pass_alive;
        let doubted = asked | filter::closed_stones(setting);
        let mut fights = self.scan(setting, &WeakChains::new(board, ROOM), doubted, wanted, budget);
        fights.sort_by_key(|fight| fight.stones().first());
        fights.dedup_by_key(|fight| fight.stones().first());
        let mut open = fights.iter().filter(|it| is_ample && !it.finding.is_proved()).count();
        fights.retain_mut(|fight| {
            if open == 0 || fight.finding.is_proved() {
                return true;
            }
            let solved = budget
                .share(1.0 / open as f64, |part| self.solve_whole(setting, &fight.site, part));
            open -= 1;
            match solved {
                Solved::Fight(solved) => *fight = *solved,
                Solved::Peace => return false,
                Solved::Unread | Solved::NoSeki | Solved::Routine => {}
            }
            true
        });
        fights
    }

    fn solve_whole(&mut self, setting: &Setting, site: &Site, budget: &mut Budget) -> Solved {
        match site.first_frame(setting) {
            Some(frame) => self.solve(&frame, (site, PointSet::EMPTY), &|_| true, u64::MAX, budget),
            None => Solved::Unread,
        }
    }

    /// What has become of a site on the board before or after a move. It is solved whether or not
    /// it still looks like a fight.
    pub(super) fn follow(
        &mut self,
        from: &Board,
        to: &Setting,
        site: &Site,
        budget: &mut Budget,
    ) -> Solved {
        let site = site.moved(from, &to.board);
        site.map_or(Solved::Unread, |it| self.solve_whole(to, &it, budget))
    }

    /// The fights among the `wanted` stones. If a fight's wall dies in the playouts, it is solved
    /// again with that wall at stake too, since a seki inside a dead wall collapses.
    fn scan(
        &mut self,
        setting: &Setting,
        weak: &WeakChains<'_>,
        doubted: PointSet,
        wanted: PointSet,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let mut members = weak.members(&doubted);
        members.retain(|member| !member.chain.stones.intersects(&setting.pass_alive));
        let mut open: Vec<(Sign, Site)> = sites(&members, &setting.board.occupied())
            .into_iter()
            .filter(|site| site.stones().intersects(&wanted))
            .map(|site| (self.sign(setting, &site), site))
            .filter(|(sign, _)| *sign > Sign::None)
            .filter(|(sign, site)| {
                self.next_move.as_ref().is_none_or(|it| it.is_worth_a_look(site, *sign))
            })
            .collect();
        open.sort_by_cached_key(|(sign, site)| {
            (Reverse(*sign), site.points().len(), setting.symmetry.rank(&site.stones()))
        });
        let mut fights = Vec::new();
        for (sign, site) in open {
            for fight in self.examine(setting, &site, sign, budget) {
                let dying = fight.dying_walls(setting);
                if dying.is_empty() {
                    fights.push(fight);
                } else if !dying.is_subset(&(doubted | site.stones())) {
                    fights.extend(self.scan(
                        setting,
                        weak,
                        doubted | dying,
                        fight.stones(),
                        budget,
                    ));
                }
            }
        }
        fights
    }
}
