//! How much of the budget a site gets, and what is said of it when that is not enough.

use super::{Analyst, LARGEST_RACE};
use crate::Budget;
use crate::fight::bench::Judged;
use crate::fight::ground::{Ground, holding_walls};
use crate::fight::paper::is_pure;
use crate::fight::scout::{ROOM, Scout};
use crate::fight::site::{Site, sites};
use crate::fight::tabulate::tabulate;
use crate::fight::worth::{self, Sign};
use crate::fight::{Finding, Verdict};
use crate::go::{Board, Colour, PointSet};

/// The nodes that a site gets before the playouts are asked whether it deserves more.
const GLANCE: u64 = 400;
/// The same for a closed site with no deadlock, which costs less than the playouts and mostly shows
/// that a group simply lives.
const PEEK: u64 = 120;
/// The most chains of a site that is read before the playouts have cut it down.
const LARGEST_GLANCE: usize = 8;
/// The nodes for a site that the playouts leave in doubt, but that shows no sign of a seki.
const RACE: u64 = 3_000;
/// The nodes for each test of a guess.
const GUESS: u64 = 10_000;
/// The most chains of a site that is read on its looks, whatever the playouts say.
const PLAIN_SEKI: usize = 5;

impl Analyst {
    /// Reads a small site briefly. If that is not enough, the playouts cut it down.
    pub(super) fn examine(
        &mut self,
        ground: &Ground<'_>,
        site: &Site,
        sign: Sign,
        budget: &mut Budget,
    ) -> Vec<Judged> {
        let board = ground.board;
        if is_pure(board, site) {
            let fights = budget.share(0.9, |part| self.settle(board, site, u64::MAX, part));
            return fights.unwrap_or_else(|| vec![self.guess_by_matrix(board, site)]);
        }
        let asked = self.bench.options.at.map(|point| board.whole_chains(&point.into()));
        let glance = match asked {
            Some(_) => u64::MAX,
            None if site.members.len() > LARGEST_GLANCE => 0,
            None if sign == Sign::Deadlock => GLANCE,
            None if !site.leaks() => PEEK,
            None => 0,
        };
        if let Some(fights) = budget.share(0.5, |part| self.settle(board, site, glance, part)) {
            return fights;
        }
        let walls = ground.survey().alive - asked.unwrap_or_default() - worth::misjudged(site);
        let parts = site.without(&walls, &ground.shaky(site));
        parts.iter().flat_map(|part| self.study(ground, part, budget)).collect()
    }

    fn guess_by_matrix(&mut self, board: &Board, site: &Site) -> Judged {
        let class = self.bench.class(&tabulate(board, site).1);
        let finding = class.map_or(Finding::Unknown, |class| Finding::Estimated(class.into()));
        let seki = if finding.verdict().is_seki() { site.stones() } else { PointSet::EMPTY };
        Judged::unproved(site.clone(), finding, seki)
    }

    /// Reads a site for as long as its looks and the playouts warrant.
    fn study(&mut self, ground: &Ground<'_>, site: &Site, budget: &mut Budget) -> Vec<Judged> {
        let (board, survey) = (ground.board, ground.survey());
        let (sign, is_asked) = (self.bench.sign(board, site), self.bench.options.at.is_some());
        let guessed = site.stones() & survey.seki;
        let is_likely =
            Colour::BOTH.into_iter().all(|side| guessed.intersects(&board.stones(side)));
        let is_small = site.points().len() <= LARGEST_RACE;
        let is_suggestive = sign >= Sign::Inside && site.members.len() <= PLAIN_SEKI;
        let is_doubtful = site.stones().intersects(&(survey.doubtful | survey.seki));
        let is_close = |side| worth::is_close(board, site, side);
        let (nodes, share) = match sign {
            Sign::None => return Vec::new(),
            _ if is_asked || is_small && is_likely => (u64::MAX, 0.6),
            _ if is_suggestive => (u64::MAX, 0.15),
            _ if is_likely || is_small && is_doubtful => (RACE, 0.6),
            _ if is_small && Colour::BOTH.into_iter().any(is_close) => (GLANCE, 0.6),
            _ => return Vec::new(),
        };
        if let Some(fights) = budget.share(share, |part| self.settle(board, site, nodes, part)) {
            return fights;
        }
        let sekis = self.sekis_within(ground, site, budget);
        if !sekis.is_empty() || !is_likely && nodes < u64::MAX {
            return sekis;
        }
        let is_seki = (is_likely && is_small
            || is_suggestive && self.is_seki_once_filled(board, site, budget))
            && budget.share(share, |part| {
                part.capped(GUESS, |part| self.bench.seems_seki(board, site, part))
            });
        let (finding, seki) = match is_seki {
            true if is_likely => (Finding::Estimated(Verdict::Seki), guessed),
            true => (Finding::Estimated(Verdict::Seki), site.stones()),
            false if is_likely || is_asked => (Finding::Unknown, PointSet::EMPTY),
            false => return Vec::new(),
        };
        vec![Judged::unproved(site.clone(), finding, seki)]
    }

    /// Whether a site is a seki once each side has filled the other's outside liberties. They are
    /// what makes a small fight slow to read, and a kill that they only delay shows at once.
    fn is_seki_once_filled(&mut self, board: &Board, site: &Site, budget: &mut Budget) -> bool {
        let (chains, mut filled) = (tabulate(board, site).0, board.clone());
        for side in Colour::BOTH {
            chains[side].iter().for_each(|chain| filled.set_all(&chain.outside, Some(!side)));
        }
        let mut members = Scout::new(&filled, ROOM).members(&site.stones());
        members.retain(|member| {
            member.chain.stones.intersects(&site.stones()) && !member.chain.liberties.is_empty()
        });
        let mut parts = sites(&members, &site.stones()).into_iter();
        parts.any(|part| {
            let judged = budget.capped(GUESS, |budget| self.bench.judge(&filled, &part, budget));
            judged.flatten().is_some_and(|judged| !judged.seki.is_empty())
        })
    }

    /// The sekis in a site that is too hard as a whole, each with the rest taken as walls.
    fn sekis_within(
        &mut self,
        ground: &Ground<'_>,
        site: &Site,
        budget: &mut Budget,
    ) -> Vec<Judged> {
        let (board, shaky) = (ground.board, ground.shaky(site));
        let is_held =
            |fight: &Judged| holding_walls(board, fight).all(|(_, wall)| !wall.intersects(&shaky));
        let mut parts = sites(&site.members, &PointSet::EMPTY);
        parts.retain(|part| part != site && self.bench.sign(board, part) >= Sign::Inside);
        let fights = parts.iter().filter_map(|part| self.settle(board, part, RACE, budget));
        fights.flatten().filter(|fight| !fight.seki.is_empty() && is_held(fight)).collect()
    }
}
