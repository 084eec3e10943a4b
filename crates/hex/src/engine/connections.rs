//! Virtual connections by Anshelevich's H-search.
//!
//! An *end* is an empty cell, a chain or a side. Two ends are *linked* when the player can join
//! them even if the opponent moves first, using only the cells of the link's *carrier*; an end that
//! is a cell counts as the player's stone. A *threat* is the same with the player moving first.
//!
//! - AND: two links that meet at a chain, with carriers apart, make a link. If they meet at an
//!   empty cell they make a threat, to play there.
//! - OR: threats between the same ends, with no cell common to all their carriers, make a link.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::bits::Bits;
use super::graph::Graph;
use super::templates::Template;
use super::win_sets;
use crate::Colour;

/// Ends are numbered with the two sides first, then the chains, then the cells.
pub(crate) const SIDES: usize = 2;
const MOST_LINKS: usize = 12;
const MOST_THREATS: usize = 32;

/// Limits on the H-search. Tighter limits may miss connections, but never give a false one.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Past this many links or threats between two ends, another is kept only if it does without
    /// a cell that all the others need.
    links: usize,
    threats: usize,
    /// The largest carrier of a threat between two cells, and of a link between two cells through
    /// a chain. Such pairs are the great majority, and their wide carriers are seldom of use.
    cell_threat: usize,
    cell_link: usize,
}

impl Effort {
    /// For the player who has just moved, whose connections prune the search.
    pub const THOROUGH: Self =
        Self { links: MOST_LINKS, threats: MOST_THREATS, cell_threat: 5, cell_link: usize::MAX };
    /// For the player to move, whose connections mostly serve to order moves.
    pub const QUICK: Self = Self { links: 1, threats: 4, cell_threat: 0, cell_link: 0 };
}

#[derive(Clone, Copy)]
pub struct End<const N: usize> {
    /// The cell itself; none for a chain or a side.
    pub cell: Bits<N>,
    /// The cells next to it.
    pub liberties: Bits<N>,
}

/// What is known between two ends.
#[derive(Default)]
struct Pair<const N: usize> {
    ends: [u16; 2],
    awaits_or: bool,
    links: ArrayVec<Bits<N>, MOST_LINKS>,
    threats: ArrayVec<Bits<N>, MOST_THREATS>,
}

/// A link as seen from one end.
#[derive(Clone, Copy)]
struct Arm<const N: usize> {
    /// The carrier, and the far end if that is a cell.
    cells: Bits<N>,
    /// The size of the carrier.
    size: u16,
    to: u16,
}

/// The links of one end that the AND rule has taken up.
#[derive(Default)]
struct Arms<const N: usize> {
    /// Those to a side or a chain.
    to_stones: Vec<Arm<N>>,
    to_cells: Vec<Arm<N>>,
}

/// In `Connections::slots`, two ends of which nothing is known.
const UNKNOWN: u32 = u32::MAX;
/// In `Connections::slots`, two ends that touch.
const TOUCHING: u32 = u32::MAX - 1;

/// One player's connections in one position. It keeps its memory from one search to the next.
pub struct Connections<const N: usize> {
    pub colour: Colour,
    templates: Vec<Template<N>>,
    effort: Effort,
    pub ends: Vec<End<N>>,
    /// The number of the first end that is a cell.
    pub first_cell: usize,
    /// For each two ends, their place in `pairs`.
    slots: Vec<u32>,
    pairs: Vec<Pair<N>>,
    pairs_used: usize,
    touching: Vec<[usize; 2]>,
    arms: Vec<Arms<N>>,
    and_queue: VecDeque<(u32, Bits<N>)>,
    or_queue: Vec<u32>,
    /// The threats from side to side: each move that would win, with its win-set.
    pub winning: Vec<(usize, Bits<N>)>,
}

impl<const N: usize> Connections<N> {
    pub fn new(colour: Colour, templates: Vec<Template<N>>) -> Self {
        Self {
            colour,
            templates,
            effort: Effort::THOROUGH,
            ends: Vec::new(),
            first_cell: 0,
            slots: Vec::new(),
            pairs: Vec::new(),
            pairs_used: 0,
            touching: Vec::new(),
            arms: Vec::new(),
            and_queue: VecDeque::new(),
            or_queue: Vec::new(),
            winning: Vec::new(),
        }
    }

    /// Finds connections until the sides are linked or no more follow. Nobody may have won yet.
    pub fn search(&mut self, graph: &Graph<N>, effort: Effort) {
        self.effort = effort;
        self.find_ends(graph);
        self.forget();
        self.join_neighbours();
        self.apply_templates(graph);
        loop {
            while let Some((slot, carrier)) = self.and_queue.pop_front() {
                let pair = &self.pairs[slot as usize];
                if pair.links.contains(&carrier) {
                    self.and_rule(pair.ends.map(usize::from), carrier);
                }
            }
            for at in 0..self.or_queue.len() {
                self.or_rule(self.or_queue[at]);
            }
            self.or_queue.clear();
            if self.and_queue.is_empty() || self.side_to_side().is_some() {
                return;
            }
        }
    }

    /// The carriers of the links between two ends.
    pub fn links(&self, from: usize, to: usize) -> &[Bits<N>] {
        match self.slots[from * self.ends.len() + to] {
            UNKNOWN => &[],
            TOUCHING => const { &[Bits::NONE] },
            slot => &self.pairs[slot as usize].links,
        }
    }

    /// Each two ends that are linked, with the size of their smallest carrier.
    pub fn linked(&self) -> impl Iterator<Item = ([usize; 2], usize)> {
        let apart = self.pairs[..self.pairs_used].iter().filter_map(|pair| {
            Some((pair.ends.map(usize::from), pair.links.iter().map(|link| link.len()).min()?))
        });
        self.touching.iter().map(|&ends| (ends, 0)).chain(apart)
    }

    /// The smallest carrier of a link between the sides.
    pub fn side_to_side(&self) -> Option<Bits<N>> {
        self.links(0, 1).iter().copied().min_by_key(|carrier| carrier.len())
    }

    fn find_ends(&mut self, graph: &Graph<N>) {
        let reach = &graph.reach[self.colour];
        self.ends.clear();
        for (at, &liberties) in reach.sides.iter().chain(&reach.chains).enumerate() {
            let liberties = liberties & graph.empty;
            // A chain adds nothing if an earlier end has all its liberties.
            if at < SIDES || !self.ends.iter().any(|end| liberties.within(end.liberties)) {
                self.ends.push(End { cell: Bits::NONE, liberties });
            }
        }
        self.first_cell = self.ends.len();
        let end = |cell| End { cell: Bits::one(cell), liberties: reach.near[cell] & graph.empty };
        self.ends.extend(graph.empty.into_iter().map(end));
    }

    fn forget(&mut self) {
        let count = self.ends.len();
        self.slots.clear();
        self.slots.resize(count * count, UNKNOWN);
        self.arms.resize_with(count.max(self.arms.len()), Arms::default);
        for arms in &mut self.arms {
            arms.to_stones.clear();
            arms.to_cells.clear();
        }
        self.pairs_used = 0;
        self.touching.clear();
        self.and_queue.clear();
        self.winning.clear();
    }

    fn join_neighbours(&mut self) {
        let count = self.ends.len();
        for from in 0..count {
            self.slots[from * count + from] = TOUCHING;
            for to in self.first_cell.max(from + 1)..count {
                if self.ends[from].liberties.meets(self.ends[to].cell) {
                    self.slots[from * count + to] = TOUCHING;
                    self.slots[to * count + from] = TOUCHING;
                    self.touching.push([from, to]);
                }
            }
        }
        for at in 0..self.touching.len() {
            let [from, to] = self.touching[at];
            // No path needs a step between two cells that both touch one side.
            let both = self.ends[from].cell | self.ends[to].cell;
            if from < self.first_cell
                || !self.ends[..SIDES].iter().any(|side| both.within(side.liberties))
            {
                self.and_rule([from, to], Bits::NONE);
            }
        }
    }

    fn apply_templates(&mut self, graph: &Graph<N>) {
        for at in 0..self.templates.len() {
            let Template { side, entries, carrier } = self.templates[at];
            if carrier.meets(graph.reach[!self.colour].stones) {
                continue;
            }
            for from in 0..self.ends.len() {
                let end = self.ends[from];
                if entries.within(end.liberties) && !carrier.meets(end.cell) {
                    let slot = self.slot(from, side);
                    if slot != TOUCHING {
                        self.add_link(slot, carrier & graph.empty);
                    }
                }
            }
        }
    }

    fn and_rule(&mut self, [one, other]: [usize; 2], carrier: Bits<N>) {
        let size = carrier.len();
        for (from, via) in [(one, other), (other, one)] {
            if via < SIDES {
                continue;
            }
            let cells = carrier | self.ends[from].cell;
            let arm = Arm { cells, size: size as u16, to: from as u16 };
            let mut arms = std::mem::take(&mut self.arms[via]);
            self.extend(arm, via, &arms.to_stones, usize::MAX);
            if from < self.first_cell {
                self.extend(arm, via, &arms.to_cells, usize::MAX);
                arms.to_stones.push(arm);
            } else {
                let Effort { cell_threat, cell_link, .. } = self.effort;
                let room = if via < self.first_cell { cell_link } else { cell_threat };
                if let Some(room) = room.checked_sub(size + 1) {
                    self.extend(arm, via, &arms.to_cells, room);
                }
                arms.to_cells.push(arm);
            }
            self.arms[via] = arms;
        }
    }

    /// Joins one arm of `via` to each of the others whose carrier has at most `room` cells.
    #[inline]
    fn extend(&mut self, arm: Arm<N>, via: usize, others: &[Arm<N>], room: usize) {
        let (from, key) = (usize::from(arm.to), self.ends[via].cell);
        let near_half = (arm.cells | key) - self.ends[from].cell;
        let row = from * self.ends.len();
        for other in others {
            let to = usize::from(other.to);
            if other.cells.meets(arm.cells)
                | (usize::from(other.size) > room)
                | (self.slots[row + to] == TOUCHING)
            {
                continue;
            }
            let carrier = near_half | (other.cells - self.ends[to].cell);
            let slot = self.slot(from, to);
            if via < self.first_cell {
                self.add_link(slot, carrier);
                continue;
            }
            if from.max(to) < SIDES {
                self.add_winning(key, carrier);
            }
            self.add_threat(slot, carrier);
        }
    }

    fn or_rule(&mut self, slot: u32) {
        let pair = &mut self.pairs[slot as usize];
        pair.awaits_or = false;
        if !win_sets::mustplay(pair.threats.iter().copied()).is_empty() {
            return;
        }
        let threats = pair.threats.clone();
        self.add_link(slot, win_sets::combine(&threats, Bits::ALL).0);
        // A further link is worth having if it does without a cell that all the others need.
        let needed = |pair: &Pair<N>| win_sets::mustplay(pair.links.iter().copied());
        let mut untried = needed(&self.pairs[slot as usize]);
        while let Some(cell) = untried.first() {
            untried -= Bits::one(cell);
            let without = || threats.iter().copied().filter(|threat| !threat.has(cell));
            if win_sets::mustplay(without()).is_empty() {
                let others: ArrayVec<_, MOST_THREATS> = without().collect();
                self.add_link(slot, win_sets::combine(&others, Bits::ALL).0);
                untried &= needed(&self.pairs[slot as usize]);
            }
        }
    }

    #[inline]
    fn slot(&mut self, from: usize, to: usize) -> u32 {
        match self.slots[from * self.ends.len() + to] {
            UNKNOWN => self.new_slot(from, to),
            slot => slot,
        }
    }

    fn new_slot(&mut self, from: usize, to: usize) -> u32 {
        let (count, slot) = (self.ends.len(), self.pairs_used);
        if slot == self.pairs.len() {
            self.pairs.push(Pair::default());
        }
        let pair = &mut self.pairs[slot];
        (pair.ends, pair.awaits_or) = ([from as u16, to as u16], false);
        pair.links.clear();
        pair.threats.clear();
        self.slots[from * count + to] = slot as u32;
        self.slots[to * count + from] = slot as u32;
        self.pairs_used += 1;
        slot as u32
    }

    fn add_link(&mut self, slot: u32, carrier: Bits<N>) {
        let pair = &mut self.pairs[slot as usize];
        if admit(&mut pair.links, carrier, self.effort.links) {
            pair.threats.retain(|threat| !carrier.within(*threat));
            self.and_queue.push_back((slot, carrier));
        }
    }

    #[inline]
    fn add_threat(&mut self, slot: u32, carrier: Bits<N>) {
        let pair = &mut self.pairs[slot as usize];
        if !pair.links.iter().any(|link| link.within(carrier))
            && admit(&mut pair.threats, carrier, self.effort.threats)
            && pair.threats.len() > 1
            && !std::mem::replace(&mut pair.awaits_or, true)
        {
            self.or_queue.push(slot);
        }
    }

    fn add_winning(&mut self, key: Bits<N>, carrier: Bits<N>) {
        if !self.winning.iter().any(|(_, known)| known.within(carrier)) {
            self.winning.retain(|(_, known)| !carrier.within(*known));
            self.winning.extend(key.first().map(|key| (key, carrier)));
        }
    }
}

/// Adds a carrier unless a known one lies within it. Past `plenty`, it must also replace one, or do
/// without a cell that all the others need.
#[inline]
fn admit<const N: usize, const MOST: usize>(
    known: &mut ArrayVec<Bits<N>, MOST>,
    carrier: Bits<N>,
    plenty: usize,
) -> bool {
    let (mut common, mut replaces) = (Bits::ALL, false);
    for &old in known.iter() {
        if old.within(carrier) {
            return false;
        }
        replaces |= carrier.within(old);
        common &= old;
    }
    if replaces {
        known.retain(|old| !carrier.within(*old));
    } else if known.len() >= plenty && common.within(carrier) {
        return false;
    }
    known.try_push(carrier).is_ok()
}
