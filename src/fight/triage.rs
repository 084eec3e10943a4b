//! How many nodes a site gets, and what is said of it when they are not enough. The counts are
//! fixed, so that which fights are shown does not depend on the budget.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};
use goseki_life::{self as local, Fate, Outcome, Turn, is_pure};

use super::filter::{self, Sign};
use super::site::{Site, sites};
use super::solved::SolvedFight;
use super::solver::FightSolver;
use super::verdict::{Finding, Verdict};
use super::whole_board::WholeBoard;

/// The nodes that a site gets before the playouts are asked whether it deserves more.
const GLANCE: u64 = 500;
/// The same for a closed site with no deadlock, which costs less than the playouts and mostly shows
/// that a group simply lives.
const PEEK: u64 = 120;
/// The nodes for a site that the playouts leave in doubt, but that shows no sign of a seki.
const RACE: u64 = 3_000;
/// The nodes for a site that looks like a seki, and for one that the playouts keep as one or that
/// is read whole.
const SUGGESTIVE: u64 = 20_000;
const LIKELY: u64 = 60_000;
/// The nodes for each test of a guess.
const GUESS: u64 = 5_000;
/// The most chains of a site that is read before the playouts have cut it down.
const LARGEST_GLANCE: usize = 8;
/// The most chains of a site that is read on its looks, whatever the playouts say.
const PLAIN_SEKI: usize = 5;
/// The most empty points of a site that is read without a sign of a seki.
pub(super) const LARGEST_RACE: usize = 16;

impl FightSolver {
    /// Reads a small site briefly. If that is not enough, the playouts cut it down.
    pub(super) fn examine(
        &mut self,
        whole: &WholeBoard,
        site: &Site,
        sign: Sign,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let (setting, board) = (&whole.setting, whole.board());
        if is_pure(board, &site.chains()) {
            let fights = self.fights_within(setting, site, LIKELY, budget);
            return fights.unwrap_or_else(|| vec![self.guess_by_matrix(whole, site)]);
        }
        let asked = self.options.at.map(|point| board.whole_chains(&point.into()));
        let glance = match asked {
            Some(_) => LIKELY,
            None if filter::is_closed(setting, site) => LIKELY,
            None if site.members.len() > LARGEST_GLANCE => 0,
            None if sign == Sign::Deadlock => GLANCE,
            None if !site.leaks() => PEEK,
            None => 0,
        };
        let fights = self.fights_within(setting, site, glance, budget);
        if let Some(fights) = fights
            .filter(|it| glance == LIKELY || it.iter().all(|it| it.finding.proved().is_some()))
        {
            return fights;
        }
        let misjudged = filter::misjudged(site);
        let walls = whole.guess().alive - asked.unwrap_or_default() - misjudged;
        let parts = site.without(&walls, &(whole.shaky(site) | misjudged));
        parts.iter().flat_map(|part| self.study(whole, part, budget)).collect()
    }

    fn guess_by_matrix(&mut self, whole: &WholeBoard, site: &Site) -> SolvedFight {
        let class = self.liberty_matrix(whole.board(), site).1.class;
        let finding = class.map_or(Finding::Unknown, |class| Finding::Estimated(class.into()));
        let seki = if finding.verdict().is_seki() { site.stones() } else { PointSet::EMPTY };
        SolvedFight::unproved(site.clone(), finding, seki)
    }

    /// Reads a site for as long as its looks and the playouts warrant.
    fn study(&mut self, whole: &WholeBoard, site: &Site, budget: &mut Budget) -> Vec<SolvedFight> {
        let (setting, board, guess) = (&whole.setting, whole.board(), whole.guess());
        let (sign, is_asked) = (self.sign(setting, site), self.options.at.is_some());
        let guessed = site.stones() & guess.seki;
        let is_likely =
            Colour::BOTH.into_iter().all(|side| guessed.intersects(&board.stones(side)));
        let is_small = site.points().len() <= LARGEST_RACE;
        let is_suggestive = sign >= Sign::Inside && site.members.len() <= PLAIN_SEKI;
        let is_doubtful = site.stones().intersects(&(guess.doubtful | guess.seki));
        let nodes = match sign {
            Sign::None => return Vec::new(),
            _ if is_asked || is_small && is_likely => LIKELY,
            _ if is_suggestive => SUGGESTIVE,
            _ if is_likely || is_small && is_doubtful => RACE,
            _ if is_small
                && Colour::BOTH.into_iter().any(|side| filter::is_close(board, site, side)) =>
            {
                GLANCE
            }
            _ => return Vec::new(),
        };
        if let Some(mut fights) = self.fights_within(setting, site, nodes, budget) {
            // A guess is worth showing only of a seki that the playouts keep.
            let is_kept = |it: &SolvedFight| {
                it.finding.verdict().is_seki() && it.stones().intersects(&guessed)
            };
            fights.retain(|it| is_asked || it.proved.is_some() || is_kept(it));
            return fights;
        }
        let sekis = self.sekis_within(whole, site, budget);
        if !sekis.is_empty() || !is_likely && nodes <= RACE {
            return sekis;
        }
        let is_seki =
            (is_likely && is_small || is_suggestive) && self.seems_seki(whole, site, budget);
        let (finding, seki) = match is_seki {
            true if is_likely => (Finding::Estimated(Verdict::Seki), guessed),
            _ if is_likely || is_asked => (Finding::Unknown, PointSet::EMPTY),
            _ => return Vec::new(),
        };
        vec![SolvedFight::unproved(site.clone(), finding, seki)]
    }

    /// Whether a short search finds no kill and no life. What can be done is found far sooner than
    /// what cannot is ruled out.
    fn seems_seki(&mut self, whole: &WholeBoard, site: &Site, budget: &mut Budget) -> bool {
        let Some(frame) = self.frame(&whole.setting, site, budget) else { return false };
        let frame = frame.likely().unwrap_or(frame);
        Colour::BOTH.into_iter().all(|first| {
            let search = |part: &mut Budget| {
                self.classifier.classify(&frame, &Turn::first(first), Outcome::Seki, part)
            };
            budget.fixed(GUESS, search).is_some_and(|finding| match finding {
                local::Finding::Unknown(low, high) => (low..=high).contains(&Fate::Seki),
                found => found.found().is_some_and(|it| it.outcome() == Outcome::Seki),
            })
        })
    }

    /// The sekis in a site that is too hard as a whole, each with the rest proposed as walls.
    fn sekis_within(
        &mut self,
        whole: &WholeBoard,
        site: &Site,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let (setting, shaky) = (&whole.setting, whole.shaky(site));
        let is_held = |fight: &SolvedFight| {
            whole.holding_walls(fight).all(|(_, wall)| !wall.intersects(&shaky))
        };
        let mut parts = sites(&site.members, &PointSet::EMPTY);
        parts.retain(|part| part != site && self.sign(setting, part) >= Sign::Inside);
        let fights =
            parts.iter().filter_map(|part| self.fights_within(setting, part, RACE, budget));
        fights
            .flatten()
            .filter(|it| !it.seki.stones.is_empty() && it.proved.is_some() && is_held(it))
            .collect()
    }
}
