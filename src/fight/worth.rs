//! Which sites are worth a search, and which results are worth showing.
//!
//! Most weak chains are dead stones in territory or stones that can simply connect. Neither is a
//! fight.

use super::Verdict;
use super::settle::Judged;
use super::site::{Member, Site, stones_of};
use crate::go::{Board, Colour, Point, PointSet};

/// Fewer stones than this on a side of a race make it a skirmish of the endgame.
const SHORTEST_RACER: usize = 3;
/// No seki has fewer stones than this in all.
const SMALLEST_SEKI: usize = 5;

fn in_contact(one: &Member, other: &Member) -> bool {
    one.shares_liberty(other) || one.touches(other)
}

/// Whether a site may hold a fight, or holds the point that the user asks about.
pub(super) fn reading(site: &Site, at: Option<Point>) -> bool {
    if let Some(point) = at {
        return (site.stones() | site.points()).contains(point);
    }
    let may_fight = |(black, white): (&Member, &Member)| {
        let (short, long) = (black.size().min(white.size()), black.size().max(white.size()));
        long >= SHORTEST_RACER
            && (black.shares_liberty(white) || short >= SHORTEST_RACER && black.touches(white))
    };
    site.pairs().any(may_fight) && site.stones().len() >= SMALLEST_SEKI
}

/// Whether some shared liberty is self-atari for both sides, which is the mark of a seki.
pub(super) fn is_deadlocked(board: &Board, site: &Site) -> bool {
    let is_self_atari = |colour, point| {
        let mut after = board.clone();
        after.play(colour, point).is_ok_and(|taken| taken.is_empty())
            && after.chain(point).is_some_and(|chain| chain.liberties.len() == 1)
    };
    site.pairs()
        .flat_map(|(black, white)| (black.chain.liberties & white.chain.liberties).iter())
        .any(|point| Colour::BOTH.into_iter().all(|colour| is_self_atari(colour, point)))
}

/// The chains among `alive` that are in contact with an enemy chain that is not.
pub(super) fn engaged(site: &Site, alive: &PointSet) -> PointSet {
    let is_alive = |member: &Member| member.chain.stones.intersects(alive);
    let has_victim = |member: &&Member| {
        site.side(!member.chain.colour).any(|enemy| !is_alive(enemy) && in_contact(member, enemy))
    };
    stones_of(site.members.iter().filter(has_victim)) & *alive
}

/// Whether a race that the `alive` chains win is close enough that a player must read it.
pub(super) fn is_close_race(site: &Site, alive: &PointSet) -> bool {
    leading_pairs(site).any(|(black, white)| {
        match [black, white].map(|member| member.chain.stones.intersects(alive)) {
            [true, false] => is_close(black, white),
            [false, true] => is_close(white, black),
            _ => false,
        }
    })
}

fn is_close(winner: &Member, loser: &Member) -> bool {
    winner.size().min(loser.size()) >= SHORTEST_RACER
        && winner.chain.liberties.len() <= loser.chain.liberties.len() + 1
        && loser.chain.liberties.len() > 1
}

fn leading_pairs(site: &Site) -> impl Iterator<Item = (&Member, &Member)> {
    site.leaders(Colour::Black)
        .flat_map(|black| site.leaders(Colour::White).map(move |white| (black, white)))
        .filter(|(black, white)| in_contact(black, white))
}

/// Whether the result for a site in which no chain lives anyway is more than dead stones.
pub(super) fn showing(judged: &Judged) -> bool {
    let shortest = |(black, white): (&Member, &Member)| black.size().min(white.size());
    let racer = leading_pairs(&judged.site).map(shortest).max().unwrap_or(0);
    let has_seki = Colour::BOTH.into_iter().any(|side| judged.first[side] == super::Outcome::Seki);
    match judged.finding.verdict() {
        _ if has_seki || !judged.seki.is_empty() => true,
        // Two stones inside a dead group can look like a seki.
        Verdict::Kills(_) => racer >= 2 && !judged.site.leaks() || racer >= SHORTEST_RACER,
        _ => racer >= SHORTEST_RACER,
    }
}
