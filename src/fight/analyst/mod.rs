//! The search of a whole board: which sites are read, and whether their walls live.

mod triage;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::bench::{Bench, Judged};
use super::ground::{Ground, Neighbourhood};
use super::paper::is_pure;
use super::scout::{ROOM, Scout};
use super::site::{Site, sites};
use super::worth::Sign;
use super::{Analysis, Options};
use crate::Budget;
use crate::go::{Board, Colour, PointSet, pass_alive};

/// The most empty points of a site that is read without a sign of a seki.
const LARGEST_RACE: usize = 16;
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
            seki: PointSet::union(judged.iter().map(|fight| fight.seki)),
            guessed: PointSet::union(judged.iter().map(|fight| fight.guessed)),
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

    /// [`Bench::settle`] in at most `nodes`, unless the same site has had as many before.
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
