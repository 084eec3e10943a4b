//! The search of a whole board: which sites are read, with how much of the budget, and whether
//! their walls live.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::ground::{Ground, Neighbourhood, holding_walls};
use super::paper::is_pure;
use super::scout::{ROOM, Scout};
use super::settle::{Bench, Judged};
use super::site::{Site, sites};
use super::tabulate::tabulate;
use super::worth::Sign;
use super::{Analysis, Finding, Options, Verdict, worth};
use crate::Budget;
use crate::go::{Board, Colour, PointSet, pass_alive};

/// The nodes that a site gets before the playouts are asked whether it deserves more.
const GLANCE: u64 = 600;
/// The most chains of a site that is read before the playouts have cut it down.
const LARGEST_GLANCE: usize = 8;
/// The nodes for a site that the playouts leave in doubt, but that shows no sign of a seki.
const RACE: u64 = 5_000;
/// The nodes for each test of a guess.
const GUESS: u64 = 20_000;
/// The most empty points of a site that is read without a sign of a seki.
const LARGEST_RACE: usize = 16;
/// The most chains of a site that is read on its looks, whatever the playouts say.
const PLAIN_SEKI: usize = 5;
/// The spaces that are read to their end when the user asks about one group.
const ROOM_WHEN_ASKED: usize = 24;

enum Known {
    Settled(Vec<Judged>),
    /// This many nodes were not enough.
    Beyond(u64),
}

/// What a fight has become in another position.
pub(super) enum Followed {
    Fight(Box<Judged>),
    /// Nobody is in danger.
    Over,
    /// A side has no stones there, or the search did not finish.
    Unread,
}

/// Finds the fights of one position after another, and reads again only the sites that changed.
pub(super) struct Analyst {
    pub bench: Bench,
    known: FxHashMap<Neighbourhood, Known>,
    /// The most nodes for any one site.
    deepest: u64,
}

impl Analyst {
    pub fn new(options: Options, deepest: u64) -> Self {
        Self { bench: Bench::new(options), known: FxHashMap::default(), deepest }
    }

    pub fn analyze(&mut self, ground: &Ground<'_>, budget: &mut Budget) -> Analysis {
        let judged = budget.share(0.8, |part| self.fights(ground, part));
        let report = |(index, fight): (usize, &Judged)| {
            let share = 1.0 / (judged.len() - index) as f64;
            budget.share(share, |part| self.bench.report(ground.board, fight, part))
        };
        Analysis {
            seki: judged.iter().fold(PointSet::EMPTY, |all, fight| all | fight.seki),
            fights: judged.iter().enumerate().map(report).collect(),
        }
    }

    /// The fights, in the order of their lowest stones.
    pub fn fights(&mut self, ground: &Ground<'_>, budget: &mut Budget) -> Vec<Judged> {
        let mut fights = match self.bench.options.at {
            Some(point) => self.asked(ground, point.into(), budget),
            None => {
                let scout = Scout::new(ground.board, ROOM);
                self.scouted(ground, &scout, PointSet::EMPTY, ground.board.occupied(), budget)
            }
        };
        fights.sort_by_key(|fight| fight.site.stones().first());
        fights.dedup_by_key(|fight| fight.site.stones().first());
        fights
    }

    /// The fight among the stones of a site on another board, whether or not it looks like one.
    pub fn follow(
        &mut self,
        from: &Board,
        to: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Followed {
        let kept = |side| from.stones(side) & to.stones(side);
        let stones = site.stones() & (kept(Colour::Black) | kept(Colour::White));
        let mut parts = sites(&Scout::new(to, ROOM).members(&stones), &PointSet::EMPTY);
        parts.retain(|part| part.stones().intersects(&stones));
        let site = Site { members: parts.into_iter().flat_map(|part| part.members).collect() };
        if site.pairs().next().is_none()
            || site.points().len() > LARGEST_RACE && !is_pure(to, &site)
        {
            return Followed::Unread;
        }
        match budget.capped(self.deepest, |part| self.bench.judge(to, &site, part)) {
            Some(Some(fight)) => Followed::Fight(Box::new(fight)),
            Some(None) => Followed::Over,
            None => Followed::Unread,
        }
    }

    /// The fight round one point, read in as much room as the budget allows.
    fn asked(&mut self, ground: &Ground<'_>, at: PointSet, budget: &mut Budget) -> Vec<Judged> {
        let board = ground.board;
        let safe =
            pass_alive(board, Colour::Black).stones | pass_alive(board, Colour::White).stones;
        let doubted = at - safe;
        let mut read = |room, budget: &mut Budget| {
            self.scouted(ground, &Scout::new(board, room), doubted, board.occupied(), budget)
        };
        let near = budget.share(0.5, |part| read(ROOM, part));
        if near.iter().any(|fight| fight.finding.proved().is_some() && !fight.site.leaks()) {
            return near;
        }
        let wide = read(ROOM_WHEN_ASKED, budget);
        if wide.iter().all(|fight| fight.finding.proved().is_some()) || near.is_empty() {
            wide
        } else {
            near
        }
    }

    /// The fights among the `wanted` stones. One whose wall is dying is read again with that wall
    /// in it, since a seki inside a dead wall is none.
    fn scouted(
        &mut self,
        ground: &Ground<'_>,
        scout: &Scout<'_>,
        doubted: PointSet,
        wanted: PointSet,
        budget: &mut Budget,
    ) -> Vec<Judged> {
        let board = ground.board;
        let mut open: Vec<(Sign, Site)> = sites(&scout.members(&doubted), &board.occupied())
            .into_iter()
            .filter(|site| site.stones().intersects(&wanted))
            .map(|site| (self.bench.sign(board, &site), site))
            .filter(|(sign, _)| *sign > Sign::None)
            .collect();
        open.sort_by_key(|(sign, site)| (Reverse(*sign), site.points().len()));
        let mut fights = Vec::new();
        for (sign, site) in open {
            for fight in self.examine(ground, &site, sign, budget) {
                let dying = ground.dying_walls(&fight);
                if dying.is_empty() {
                    fights.push(fight);
                } else if !dying.is_subset(&(doubted | site.stones())) {
                    fights.extend(self.scouted(
                        ground,
                        scout,
                        doubted | dying,
                        fight.site.stones(),
                        budget,
                    ));
                }
            }
        }
        fights
    }

    /// Reads a site briefly if it looks like a seki. Otherwise the playouts cut it down first.
    fn examine(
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
            None if sign == Sign::Deadlock && site.members.len() <= LARGEST_GLANCE => GLANCE,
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
            _ if is_suggestive => (u64::MAX, 0.1),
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
            for point in chains[side].iter().flat_map(|chain| chain.outside.iter()) {
                filled.set(point, Some(!side));
            }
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

    fn settle(
        &mut self,
        board: &Board,
        site: &Site,
        nodes: u64,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        let (place, nodes) = (Neighbourhood::of(board, site), nodes.min(self.deepest));
        match self.known.get(&place) {
            Some(Known::Settled(fights)) => return Some(fights.clone()),
            Some(&Known::Beyond(tried)) if tried >= nodes => return None,
            None if nodes == 0 => return None,
            _ => {}
        }
        let before = budget.spent();
        let fights = budget.capped(nodes, |part| self.bench.settle(board, site, part));
        let tried = if budget.is_spent() { budget.spent() - before } else { nodes };
        self.known.insert(place, fights.clone().map_or(Known::Beyond(tried), Known::Settled));
        fights
    }
}
