//! Which captures are decisive.
//!
//! A side stands or falls with its *main* chains: the longest, and any that is too long for a
//! nakade. The rest are throw-ins and the like, which it may give up, and whose capture decides
//! nothing by itself.

use super::site::{Member, Site, stones_of};
use crate::go::{Colour, PointSet};
use crate::life::{Aim, Need};

/// Exchanges are sought among this many of a side's shortest main chains.
const MOST_OFFERED: usize = 4;

/// One way for a side to win the fight: capture any of `targets` and lose none of `keep`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub targets: PointSet,
    pub keep: PointSet,
    /// The main chains that it gives up for that.
    pub offered: PointSet,
    /// Whether the side must also be able to live. Taking a few stones is no kill if their owner
    /// can play inside again and make another seki.
    pub must_live: bool,
}

impl Attack {
    pub fn aim(&self) -> Aim {
        Aim::Capture { targets: self.targets, need: Need::Any, keep: self.keep }
    }

    /// The attack that gives up nothing as long as a target.
    pub fn direct(site: &Site, side: Colour) -> Self {
        let targets = main_chains(site, !side);
        let shortest = targets.iter().map(|target| target.size()).min().unwrap_or(0);
        let dear = site.side(side).filter(|member| member.size() >= shortest);
        Self {
            targets: stones_of(targets.iter().copied()),
            keep: stones_of(main_chains(site, side)) | stones_of(dear),
            offered: PointSet::EMPTY,
            must_live: targets.iter().any(|target| target.is_small()),
        }
    }

    /// The attack that kills, if any does. The smaller side may give up all that it has, as in a
    /// nakade: it wins the points back with the group that took them.
    pub fn killing(site: &Site, side: Colour) -> Self {
        let direct = Self::direct(site, side);
        let (own, theirs) = (site.stones_of(side), site.stones_of(!side));
        if site.side(side).all(Member::is_small) && own.len() < theirs.len() {
            Self { keep: PointSet::EMPTY, offered: direct.keep, must_live: false, ..direct }
        } else {
            direct
        }
    }

    /// The ways to give up long chains for a longer one, cheapest first. A target that touches every
    /// offered chain is left out, since it lives once they are taken, and they once it is.
    pub fn exchanges(site: &Site, side: Colour) -> Vec<Self> {
        let mut long: Vec<&Member> = site.side(side).filter(|member| !member.is_small()).collect();
        long.sort_by_key(|member| member.size());
        let all = stones_of(long.iter().copied());
        long.truncate(MOST_OFFERED);
        let offer = |chosen: u32| {
            let given = long.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            let given: Vec<&Member> = given.map(|(_, &member)| member).collect();
            let offered = stones_of(given.iter().copied());
            let targets = stones_of(site.side(!side).filter(|target| {
                target.size() > offered.len() && !given.iter().all(|own| own.touches(target))
            }));
            let attack = Self { targets, keep: all - offered, offered, must_live: false };
            (!targets.is_empty()).then_some(attack)
        };
        let mut offers: Vec<Self> = (1..1 << long.len()).filter_map(offer).collect();
        offers.sort_by_key(|attack| attack.offered.len());
        offers
    }
}

pub(super) fn main_chains(site: &Site, colour: Colour) -> Vec<&Member> {
    let leaders = stones_of(site.leaders(colour));
    site.side(colour)
        .filter(|member| !member.is_small() || member.chain.stones.intersects(&leaders))
        .collect()
}
