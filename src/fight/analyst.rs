//! The search of a whole board: which sites are read, with how much of the budget, and whether
//! their walls live.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::scout::{ROOM, Scout};
use super::settle::{Bench, Judged};
use super::site::{Link, Site, sites, stones_of};
use super::{Analysis, Finding, Options, Verdict, worth};
use crate::Budget;
use crate::go::{Board, Colour, PointSet, pass_alive};
use crate::status::{Effort, Survey, survey};

/// The nodes that a site gets before the playouts are asked whether it deserves more.
const GLANCE: u64 = 2_000;
/// The nodes for a site that the playouts leave in doubt, but that shows no sign of a seki.
const RACE: u64 = 10_000;
/// The most empty points of a site that is read without a sign of a seki.
const LARGEST_RACE: usize = 16;
/// The spaces that are read to their end when the user asks about one group.
const ROOM_WHEN_ASKED: usize = 24;
/// A wall that dies in this share of the playouts is read as part of the fight.
const DYING: f32 = 0.7;

/// A board, with playouts that are run only when they are needed.
pub(super) struct Ground<'a> {
    pub board: &'a Board,
    given: Option<&'a Survey>,
    made: OnceCell<Survey>,
    effort: Effort,
}

impl<'a> Ground<'a> {
    pub fn new(board: &'a Board, given: Option<&'a Survey>, effort: Effort) -> Self {
        Self { board, given, made: OnceCell::new(), effort }
    }

    fn survey(&self) -> &Survey {
        self.given.unwrap_or_else(|| self.made.get_or_init(|| survey(self.board, self.effort)))
    }

    /// The walls of a site that touch its enemy chains and that the playouts expect to die.
    pub fn dying_walls(&self, site: &Site) -> PointSet {
        let mut dying = PointSet::EMPTY;
        for colour in Colour::BOTH {
            let walls = self.board.stones(colour) - site.stones();
            let holding = stones_of(site.side(!colour)).grown().flood(&walls);
            for wall in holding.components() {
                if self.survey().fate(colour, &wall).dies >= DYING {
                    dying |= wall;
                }
            }
        }
        dying
    }
}

/// All that a site's result depends on: its stones and points, and the stones beside them.
#[derive(PartialEq, Eq, Hash)]
struct Neighbourhood([PointSet; 4]);

impl Neighbourhood {
    fn of(board: &Board, site: &Site) -> Self {
        let (stones, points) = (site.stones(), site.points());
        let near = |colour| (stones | points).grown() & board.stones(colour);
        Self([stones, points, near(Colour::Black), near(Colour::White)])
    }
}

enum Known {
    Settled(Vec<Judged>),
    /// This many nodes were not enough.
    Beyond(u64),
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
        let mut open = sites(&scout.members(&doubted), Link::SpaceOrContact);
        open.retain(|site| {
            site.stones().intersects(&wanted) && worth::reading(site, self.bench.options.at)
        });
        open.sort_by_key(|site| site.points().len());
        let mut fights = Vec::new();
        for fight in
            open.iter().flat_map(|site| self.examine(ground, site, budget)).collect::<Vec<_>>()
        {
            let dying = ground.dying_walls(&fight.site);
            // A wall that was read as part of a site and proved alive outranks the playouts.
            let read = open.iter().fold(doubted, |all, site| all | site.stones());
            if dying.is_subset(&read) {
                fights.push(fight);
            } else {
                fights.extend(self.scouted(
                    ground,
                    scout,
                    doubted | dying,
                    fight.site.stones(),
                    budget,
                ));
            }
        }
        fights
    }

    /// Reads a site briefly, then at length if the playouts see something in it.
    fn examine(&mut self, ground: &Ground<'_>, site: &Site, budget: &mut Budget) -> Vec<Judged> {
        let is_asked = self.bench.options.at.is_some();
        let is_small = site.points().len() <= LARGEST_RACE;
        if is_small && let Some(fights) = self.settle(ground.board, site, GLANCE, budget) {
            return fights;
        }
        if is_asked
            && let Some(fights) =
                budget.share(0.5, |part| self.settle(ground.board, site, u64::MAX, part))
        {
            return fights;
        }
        let at = self.bench.options.at.map(PointSet::from).unwrap_or_default();
        let mut parts = site.without(&(ground.survey().alive - ground.board.whole_chains(&at)));
        parts.retain(|part| worth::reading(part, self.bench.options.at));
        parts.iter().flat_map(|part| self.study(ground, part, budget)).collect()
    }

    fn study(&mut self, ground: &Ground<'_>, site: &Site, budget: &mut Budget) -> Vec<Judged> {
        let (board, survey) = (ground.board, ground.survey());
        let guessed = site.stones() & survey.seki;
        let is_likely =
            Colour::BOTH.into_iter().all(|side| guessed.intersects(&board.stones(side)));
        let is_wanted =
            is_likely || self.bench.options.at.is_some() || worth::is_deadlocked(board, site);
        let is_race =
            site.points().len() <= LARGEST_RACE && site.stones().intersects(&survey.doubtful);
        let nodes = match (is_wanted, is_race) {
            (true, _) => u64::MAX,
            (false, true) => RACE,
            (false, false) => return Vec::new(),
        };
        match budget.share(0.75, |part| self.settle(board, site, nodes, part)) {
            Some(fights) => fights,
            None if is_likely => {
                vec![Judged::unproved(site.clone(), Finding::Estimated(Verdict::Seki), guessed)]
            }
            None if is_wanted => {
                vec![Judged::unproved(site.clone(), Finding::Unknown, PointSet::EMPTY)]
            }
            None => Vec::new(),
        }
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
            _ => {}
        }
        let before = budget.spent();
        let fights = budget.capped(nodes, |part| self.bench.settle(board, site, part));
        let tried = if budget.is_spent() { budget.spent() - before } else { nodes };
        self.known.insert(place, fights.clone().map_or(Known::Beyond(tried), Known::Settled));
        fights
    }
}
