//! Which sites are worth a search, and which results are worth showing.
//!
//! Most weak chains are dead stones in territory, or stones that can simply connect. Neither is a
//! fight.

use goseki_go::{Board, Colour, Point, PointSet};
use goseki_life::Setting;

use super::site::{Member, Site, stones_of};
use super::solved::SolvedFight;
use super::verdict::Verdict;

/// With fewer stones than this on one side, a race is only a small endgame capture.
const SHORTEST_RACER: usize = 3;
/// Stones inside an enemy group can be a nakade or a seki only if they have at most this many empty
/// points round them.
const NAKADE_SPACE: usize = 4;
/// The outside liberties that the group round such stones may have left.
const OPEN_LIBERTIES: usize = 3;
/// The most chains in a race that is shown although it is already won.
const PLAIN_RACE: usize = 3;

/// How much a site looks like a fight, before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    None,
    /// Two chains are about equally short of liberties.
    Race,
    /// An eye may keep a chain from being captured.
    Eye,
    /// A chain lies inside an enemy group, where it is either a nakade or big enough for a seki; or
    /// there may be a double ko or a hanezeki; or several long chains hold each other. Playouts
    /// misjudge all these.
    Inside,
    /// A shared liberty is self-atari for both sides.
    Deadlock,
    /// Long chains are shut in together, and their liberty game is close.
    LongRace,
}

pub(super) fn sign(board: &Board, site: &Site) -> Sign {
    if site.is_long_race(board) {
        return Sign::LongRace;
    }
    let of_pair = |(black, white): (&Member, &Member)| {
        let (short, long) =
            if black.size() < white.size() { (black, white) } else { (white, black) };
        let shared = black.chain.liberties & white.chain.liberties;
        if !in_contact(black, white) {
            Sign::None
        } else if short.size() + long.size() > SHORTEST_RACER
            && shared.iter().any(|point| is_untouchable(board, point))
        {
            Sign::Deadlock
        } else if long.size() < SHORTEST_RACER {
            Sign::None
        } else if is_inside(black, white) || is_inside(white, black) || is_bait(short, long) {
            Sign::Inside
        } else if holds_by_eye(black, white) || holds_by_eye(white, black) {
            Sign::Eye
        } else if is_race(short, long) {
            Sign::Race
        } else {
            Sign::None
        }
    };
    let sign = site.pairs().map(of_pair).max().unwrap_or(Sign::None);
    let is_eye = || Colour::BOTH.into_iter().any(|side| fills_an_eye(site, side));

    if sign < Sign::Inside && is_eye() { Sign::Inside } else { sign }
}

/// The stones in small regions that pass-alive stones enclose. They are cheap to search, so no
/// filter applies to them.
pub(super) fn closed_stones(setting: &Setting) -> PointSet {
    setting.closed & setting.board.occupied()
}

pub(super) fn is_closed(setting: &Setting, site: &Site) -> bool {
    site.stones().is_subset(&setting.closed)
        && site.members.iter().any(|it| it.size() >= SHORTEST_RACER)
}

fn in_contact(one: &Member, other: &Member) -> bool {
    one.shares_liberty(other) || one.touches(other)
}

fn is_untouchable(board: &Board, point: Point) -> bool {
    Colour::BOTH.into_iter().all(|colour| {
        let mut after = board.clone();
        after.play(colour, point).is_ok_and(|taken| taken.is_empty())
            && after.chain(point).is_some_and(|chain| chain.liberties.len() == 1)
    })
}

fn is_inside(inner: &Member, outer: &Member) -> bool {
    let shared = inner.chain.liberties & outer.chain.liberties;
    let spare = inner.chain.liberties - shared;
    let is_stable = match shared.len() {
        0 => return is_double_ko(inner, outer),
        1 => inner.has_eye && spare.len() == 1,
        _ => inner.size() >= SHORTEST_RACER && spare.len() <= 1,
    };
    is_stable
        && !inner.leaks
        && inner.reach.len() <= NAKADE_SPACE
        && !outer.has_real_eye
        && outer.size() > inner.size()
}

/// Whether a chain is left in atari by a longer one that has no eye and few liberties. It may be the
/// bait of a hanezeki, whose capture costs more than it gains.
fn is_bait(short: &Member, long: &Member) -> bool {
    short.size() >= SHORTEST_RACER
        && short.chain.liberties.len() == 1
        && long.size() > short.size()
        && long.chain.liberties.len() <= 3
        && !long.has_real_eye
        && !long.leaks
}

/// Whether a side's stones lie in the one eye of a group that has few other liberties, however large
/// that eye is. A single stone there is a nakade.
fn fills_an_eye(site: &Site, inner: Colour) -> bool {
    let (inside, outside) = (site.stones_of(inner).len(), site.stones_of(!inner).len());
    let eye = PointSet::union(site.side(inner).map(|it| it.reach));

    let has_no_other = |it: &Member| {
        let open = (it.reach - eye).len();
        open == 0
            || open <= OPEN_LIBERTIES
                && inside >= SHORTEST_RACER
                && !it.has_eye
                && it.reach.intersects(&eye)
    };
    inside > 1 && outside > inside && !site.leaks() && site.side(!inner).all(has_no_other)
}

fn holds_by_eye(holder: &Member, other: &Member) -> bool {
    let shared = (holder.chain.liberties & other.chain.liberties).len();
    let [ours, theirs] = [holder, other].map(|member| member.chain.liberties.len() - shared);
    let is_even = other.has_eye && ours.abs_diff(theirs) <= 2 || holder.has_real_eye && theirs <= 3;
    shared > 0 && holder.has_eye && !holder.leaks && is_even
}

/// Two groups with an eye each and no liberty to share can still hold each other by two kos.
fn is_double_ko(one: &Member, other: &Member) -> bool {
    let fits = |member: &Member| {
        member.has_real_eye
            && !member.leaks
            && member.size() > SHORTEST_RACER
            && member.reach.len() <= NAKADE_SPACE
    };
    fits(one) && fits(other) && one.touches(other)
}

/// The chains that playouts often misjudge, and that therefore never become walls on their word:
/// those in atari, and those that lie inside an enemy group or round such a chain.
pub(super) fn misjudged(site: &Site) -> PointSet {
    let nested =
        site.pairs().filter(|(black, white)| is_inside(black, white) || is_inside(white, black));
    let spaces = PointSet::union(nested.map(|(black, white)| black.reach | white.reach));
    let is_misjudged = |member: &&Member| {
        member.chain.liberties.len() == 1
            || !member.leaks && member.reach.is_subset(&spaces)
            || site.side(!member.chain.colour).any(|enemy| is_inside(enemy, member))
    };
    stones_of(site.members.iter().filter(is_misjudged))
}

fn is_race(short: &Member, long: &Member) -> bool {
    let shared = (short.chain.liberties & long.chain.liberties).len();
    let lead = short.chain.liberties.len().abs_diff(long.chain.liberties.len());
    let is_long_enough = short.size() >= SHORTEST_RACER || shared >= 2 && !short.leaks;
    // With a real eye against none, and more liberties, the race is over before it starts.
    let is_won = |winner: &Member, loser: &Member| {
        winner.has_real_eye
            && !loser.has_eye
            && winner.chain.liberties.len() > loser.chain.liberties.len()
    };
    is_long_enough && lead <= shared.max(1) && !is_won(short, long) && !is_won(long, short)
}

/// The chains among `alive` that are in contact with an enemy chain that is not.
pub(super) fn engaged(site: &Site, alive: &PointSet) -> PointSet {
    let is_alive = |member: &Member| member.chain.stones.intersects(alive);
    let has_victim = |member: &&Member| {
        site.side(!member.chain.colour).any(|enemy| !is_alive(enemy) && in_contact(member, enemy))
    };
    stones_of(site.members.iter().filter(has_victim)) & *alive
}

/// Whether a site that `winner` wins even moving second is still worth showing: it looks like a
/// seki, or is a race close enough that a player must count it. Any other such site is just dead
/// stones in territory.
pub(super) fn is_close(board: &Board, site: &Site, winner: Colour) -> bool {
    let is_cut_off = |member: &Member| {
        member
            .chain
            .stones
            .grown()
            .intersects(&(board.stones(!member.chain.colour) - site.stones()))
    };
    let is_close_pair = |won: &Member, lost: &Member| {
        let (ours, theirs) = (won.chain.liberties, lost.chain.liberties);
        let looks_like_seki = ours == theirs && won.size().min(lost.size()) >= 2;
        let is_race = site.members.len() <= PLAIN_RACE
            && won.size().min(lost.size()) > SHORTEST_RACER
            && ours.len() <= theirs.len() + 1
            && is_cut_off(won)
            && is_cut_off(lost);
        in_contact(won, lost) && theirs.len() > 1 && (looks_like_seki || is_race)
    };
    !site.leaks()
        && site
            .longest(winner)
            .any(|won| site.longest(!winner).any(|lost| is_close_pair(won, lost)))
}

/// Whether the longest chains of the two sides are in contact, and long enough for a race.
pub(super) fn has_racers(site: &Site) -> bool {
    site.longest(Colour::Black).any(|black| {
        site.longest(Colour::White).any(|white| {
            black.size().min(white.size()) >= SHORTEST_RACER && in_contact(black, white)
        })
    })
}

/// Whether a verdict is about more than dead stones or a skirmish.
pub(super) fn is_shown(board: &Board, solved: &SolvedFight) -> bool {
    let site = &solved.site;
    match solved.verdict() {
        Verdict::Kills(winner) => is_close(board, site, winner),
        _ => {
            has_racers(site)
                || !solved.seki.stones.is_empty()
                || solved.first.black.is_seki()
                || solved.first.white.is_seki()
        }
    }
}
