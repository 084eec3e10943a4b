//! From a site to its fights: the chains that live anyway become walls, and the rest are judged.

use super::bench::{Bench, Judged};
use super::judge::Turn;
use super::paper::is_pure;
use super::site::{Site, sites, stones_of};
use super::worth::Sign;
use super::{Verdict, worth};
use crate::Budget;
use crate::go::{Board, Colour, PointSet};

/// The share of the budget for a question on which no verdict rests.
const ASIDE: f64 = 0.125;

impl Bench {
    /// How much a site looks like a fight. The one that the user asks about needs no looks.
    pub fn sign(&self, board: &Board, site: &Site) -> Sign {
        match self.options.at {
            Some(point) if (site.stones() | site.points()).contains(point) => Sign::Deadlock,
            Some(_) => Sign::None,
            None if is_pure(board, site) => Sign::Deadlock,
            None => worth::sign(board, site),
        }
    }

    /// The fights of a site that are worth showing, or `None` when the budget ends.
    pub fn settle(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        if self.sign(board, site) == Sign::None {
            return Some(Vec::new());
        }
        if let Some(sekis) = self.separate_sekis(board, site, budget) {
            return Some(sekis);
        }
        let (alive, is_sure) = self.alive_anyway(board, site, budget);
        if !alive.is_empty() {
            return self.settle_rest(board, site, alive, budget);
        }
        let is_asked = self.options.at.is_some();
        match self.judge(board, site, budget)? {
            Some(judged) if is_asked || is_pure(board, site) || worth::showing(board, &judged) => {
                Some(vec![judged])
            }
            // A living chain that was not recognised may hide a fight among the others.
            _ => is_sure.then(Vec::new),
        }
    }

    /// The fights that are left when the `alive` chains are walls, or else the race that they win.
    fn settle_rest(
        &mut self,
        board: &Board,
        site: &Site,
        alive: PointSet,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        let bystanders = alive - worth::engaged(site, &alive);
        let walls = if bystanders.is_empty() { alive } else { bystanders };
        let mut fights = Vec::new();
        for rest in site.without(&walls, &site.stones()) {
            fights.extend(self.settle(board, &rest, budget)?);
        }
        // In a site that leaks, a chain also "lives" by reaching the open, where it may well die.
        if !site.leaks() {
            fights.iter_mut().for_each(|fight| fight.proved_walls |= walls);
        }
        if !bystanders.is_empty() {
            return Some(fights);
        }
        // Chains that live only by a kill are no walls for it: their owner can still throw it away.
        let is_alive = |side| site.stones_of(side).intersects(&alive);
        let killer = |fight: &Judged| match fight.finding.verdict() {
            Verdict::Kills(side) => Some(side),
            _ => None,
        };
        fights.retain(|fight| !killer(fight).is_some_and(is_alive));
        let is_asked = self.options.at.is_some();
        let is_close = |side| is_alive(side) && worth::is_close(board, site, side);
        if fights.is_empty() && (is_asked || Colour::BOTH.into_iter().any(is_close)) {
            let race = self.judge(board, site, budget)?;
            fights.extend(race.filter(|race| is_asked || killer(race).is_some_and(is_close)));
        }
        Some(fights)
    }

    /// Sekis that touch but share no space are separate fights, each a wall of the other: giving up
    /// stones in one would only free the enemy in the next. The paper's Proposition 3 says the same.
    fn separate_sekis(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        let parts = sites(&site.members, &PointSet::EMPTY);
        let is_shared =
            |part: &Site| part.pairs().any(|(black, white)| black.shares_liberty(white));
        if parts.len() < 2 || !parts.iter().all(is_shared) {
            return None;
        }
        let seki = |part: &Site| {
            let judged = budget.share(0.25, |budget| self.judge(board, part, budget))??;
            (judged.seki == part.stones()).then(|| Judged { proved_walls: site.stones(), ..judged })
        };
        let mut sekis: Vec<Judged> = parts.iter().map(seki).collect::<Option<_>>()?;
        sekis.retain(|judged| {
            self.options.at.is_none() || self.sign(board, &judged.site) > Sign::None
        });
        Some(sekis)
    }

    /// Chains that live without a seki even if the opponent moves first, and whether they are all.
    /// To show that a chain cannot live is much harder than to show that it can, and no verdict needs
    /// it, so these questions get only a part of the budget.
    fn alive_anyway(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> (PointSet, bool) {
        let (mut alive, mut is_sure) = (PointSet::EMPTY, true);
        if is_pure(board, site) {
            return (alive, is_sure);
        }
        let mut play = self.play(board, site);
        let mut lives = |side: Colour, stones| {
            let answer =
                budget.share(ASIDE, |part| play.lives(side, stones, Turn::first(!side), part));
            is_sure &= answer.is_some();
            answer == Some(true)
        };
        for side in Colour::BOTH {
            if lives(side, site.stones_of(side)) {
                alive |=
                    stones_of(site.side(side).filter(|member| lives(side, member.chain.stones)));
            }
        }
        (alive, is_sure)
    }
}
