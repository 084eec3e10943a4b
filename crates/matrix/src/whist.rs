//! Whistette, the single-suit card game (section 4.2 of Gurvich's paper).
//!
//! Two players hold as many cards each, all face up. One leads, the other replies, and the higher
//! card takes the trick and the next lead. Each wants as many tricks as possible.

use goseki_dfpn::Budget;
use rustc_hash::FxHashMap;

/// Why two hands are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The hands have these different numbers of cards.
    #[error("the hands must be of one length, but they have {0} and {1} cards")]
    Unequal(usize, usize),
    /// The hands are empty, or too long.
    #[error("a hand must have from 1 to {} cards", Deal::MAX_CARDS)]
    Length,
    /// This card is dealt twice.
    #[error("card {0} is dealt twice")]
    Repeated(u32),
}

/// Two hands, the first on lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// All the cards, lowest first.
    cards: Vec<u32>,
    pattern: Pattern,
}

/// Best play from a deal. Tricks are counted for the hand that leads first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The tricks with best play by both.
    pub tricks: usize,
    /// Each possible first lead, highest first, with the tricks that best play then gives.
    pub leads: Vec<(u32, usize)>,
    /// One game of best play: for each trick, the card led and the reply.
    pub line: Vec<(u32, u32)>,
}

impl Deal {
    const MAX_CARDS: usize = 31;

    /// A deal of 1 to 31 different cards a hand, in any order.
    pub fn new(leader: &[u32], follower: &[u32]) -> Result<Self, Error> {
        if leader.len() != follower.len() {
            return Err(Error::Unequal(leader.len(), follower.len()));
        }
        if !(1..=Self::MAX_CARDS).contains(&leader.len()) {
            return Err(Error::Length);
        }
        let mut cards = [leader, follower].concat();
        cards.sort_unstable();
        if let Some(pair) = cards.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::Repeated(pair[0]));
        }
        let bits =
            cards.iter().rev().fold(0, |bits, card| bits << 1 | u64::from(leader.contains(card)));
        Ok(Self { cards, pattern: Pattern(bits) })
    }

    /// Solves the deal, unless the budget runs out.
    pub fn solve(&self, budget: &mut Budget) -> Option<Solution> {
        let mut search = Search { known: FxHashMap::default(), budget };
        let mut leads = Vec::new();
        for lead in self.pattern.leads() {
            leads
                .push((self.cards[lead as usize], search.best_reply(self.pattern, lead)?.1.into()));
        }
        let (mut pattern, mut cards, mut line) = (self.pattern, self.cards.clone(), Vec::new());
        while !cards.is_empty() {
            let (lead, reply) = search.best_trick(pattern)?;
            line.push((cards[lead as usize], cards[reply as usize]));
            cards.remove(lead.max(reply) as usize);
            cards.remove(lead.min(reply) as usize);
            pattern = pattern.after(lead, reply);
        }
        Some(Solution { tricks: search.tricks(self.pattern)?.into(), leads, line })
    }
}

/// Only the order of the cards matters: bit `r` is set if the card of rank `r` is the leader's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pattern(u64);

impl Pattern {
    /// The cards in each hand.
    fn length(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The same cards with the other hand on lead.
    fn turned(self) -> Self {
        Self(!self.0 & ((1 << (2 * self.length())) - 1))
    }

    /// The leader's cards, highest first.
    fn leads(self) -> impl Iterator<Item = u32> {
        ranks(self.0)
    }

    /// One card from each of the leader's runs, since the cards of a run are alike.
    fn distinct_leads(self) -> impl Iterator<Item = u32> {
        ranks(self.0 & !(self.0 >> 1))
    }

    /// The lowest card that wins the trick, and the lowest that loses it.
    ///
    /// No other reply is better, since a higher card in place of a lower never costs a trick: at
    /// worst it wins one that the lower would lose, and so takes the lead, which costs at most one.
    fn replies(self, lead: u32) -> impl Iterator<Item = u32> {
        let (theirs, below) = (self.turned().0, (1 << lead) - 1);
        [theirs & !below, theirs & below]
            .into_iter()
            .filter(|&cards| cards != 0)
            .map(u64::trailing_zeros)
    }

    /// The cards after a trick, with its winner on lead.
    fn after(self, lead: u32, reply: u32) -> Self {
        let without = |bits: u64, rank: u32| bits >> (rank + 1) << rank | bits & ((1 << rank) - 1);
        let rest = Self(without(without(self.0, lead.max(reply)), lead.min(reply)));
        if lead > reply { rest } else { rest.turned() }
    }

    /// The tricks that the leader takes however the cards are paired.
    fn sure_tricks(self) -> u8 {
        let (mut surplus, mut most) = (0i8, 0);
        for rank in (0..2 * self.length()).rev() {
            surplus += if self.0 >> rank & 1 == 1 { 1 } else { -1 };
            most = most.max(surplus);
        }
        most as u8
    }
}

fn ranks(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || bits.checked_ilog2().inspect(|rank| bits ^= 1 << rank))
}

struct Search<'a> {
    /// The fewest and the most tricks that the leader may take, as far as is proved.
    known: FxHashMap<Pattern, (u8, u8)>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// The table starts afresh at this size, which takes about 1 GB.
    const MAX_KNOWN: usize = 28_000_000;

    fn tricks(&mut self, pattern: Pattern) -> Option<u8> {
        let mut tricks = 0;
        while self.takes(pattern, tricks + 1)? {
            tricks += 1;
        }
        Some(tricks)
    }

    /// The follower's best reply to a lead, and the leader's tricks in all.
    fn best_reply(&mut self, pattern: Pattern, lead: u32) -> Option<(u32, u8)> {
        let mut best = (0, u8::MAX);
        for reply in pattern.replies(lead) {
            let winners = 1 + self.tricks(pattern.after(lead, reply))?;
            let tricks = if lead > reply { winners } else { pattern.length() - winners };
            if tricks < best.1 {
                best = (reply, tricks);
            }
        }
        Some(best)
    }

    fn best_trick(&mut self, pattern: Pattern) -> Option<(u32, u32)> {
        let tricks = self.tricks(pattern)?;
        let lead = self.lead_for(pattern, tricks)??;
        Some((lead, self.best_reply(pattern, lead)?.0))
    }

    /// Whether the leader takes at least `goal` tricks.
    fn takes(&mut self, pattern: Pattern, goal: u8) -> Option<bool> {
        let (fewest, most) = self.known.get(&pattern).copied().unwrap_or_else(|| {
            (pattern.sure_tricks(), pattern.length() - pattern.turned().sure_tricks())
        });
        if goal <= fewest || goal > most {
            return Some(goal <= fewest);
        }
        if !self.budget.spend(1) {
            return None;
        }
        let takes = self.lead_for(pattern, goal)?.is_some();
        if self.known.len() >= Self::MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(pattern, if takes { (goal, most) } else { (fewest, goal - 1) });
        Some(takes)
    }

    /// A lead that takes at least `goal` tricks, if there is one.
    fn lead_for(&mut self, pattern: Pattern, goal: u8) -> Option<Option<u32>> {
        'leads: for lead in pattern.distinct_leads() {
            for reply in pattern.replies(lead) {
                let rest = pattern.after(lead, reply);
                let holds = if lead > reply {
                    self.takes(rest, goal.saturating_sub(1))?
                } else {
                    !self.takes(rest, pattern.length() - goal)?
                };
                if !holds {
                    continue 'leads;
                }
            }
            return Some(Some(lead));
        }
        Some(None)
    }
}
