//! A position as the network's input: its empty points and mortal chains, and which touch which.
//! It is the same under the eight symmetries and a swap of colours. A change here calls for new
//! weights: see `training`.

use crate::go::Colour;
use crate::life::guidance::view::{View, pack};
use crate::life::rules::{Chain, MOST_NODES, Nodes, PASS};

/// Where each kind of trait starts among the rows of weights. Row 0 is "no trait".
mod row {
    pub const CORNER: u32 = 1;
    pub const ACROSS: u32 = CORNER + 136 * 16;
    pub const POINT: u32 = ACROSS + 136;
    pub const MOVE: u32 = POINT + 6 * 2 * 2 * 3 * 3;
    pub const CHAIN: u32 = MOVE + 4 * 6 * 2 * 2;
    pub const SHORES: u32 = CHAIN + 2 * 2 * 8 * 7;
    pub const SHAPE: u32 = SHORES + 2 * 3 * 5 * 2 * 2;
    pub const LIBERTIES: u32 = SHAPE + 2 * 8 * 5 * 3;
    pub const GOAL: u32 = LIBERTIES + 2 * 25 * 2;
    pub const KO: u32 = GOAL + 4;
    pub const SPACE: u32 = KO + 2 * 4 * 4 * 2;
    pub const END: u32 = SPACE + 17 * 2 * 2;
}

pub const ROWS: usize = row::END as usize;

/// The rows of weights that describe a point, a chain or the whole position.
pub type Traits = [u16; 8];

#[derive(Clone, Default)]
pub struct Input {
    pub is_defending: bool,
    /// The node of each empty point. These are the first items, and the chains follow.
    pub points: Vec<u8>,
    /// The traits of each item, and last those of the whole position.
    pub traits: Vec<Traits>,
    /// The pairs of items that touch, each once, the lesser first.
    pub links: Vec<[u8; 2]>,
}

/// The number of an unordered pair of cells, below 136.
#[inline(always)]
fn pair(a: u32, b: u32) -> u32 {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

#[inline(always)]
fn traits<const K: usize>(rows: [u32; K]) -> Traits {
    std::array::from_fn(|at| rows.get(at).map_or(0, |&row| row as u16))
}

impl Input {
    #[inline(always)]
    pub fn read<N: Nodes>(&mut self, view: &View<N>, may_pass: bool, moves: N) {
        let View { graph, position, chains, defender, room, .. } = *view;
        self.is_defending = position.to_play == defender;
        self.points.clear();
        self.traits.clear();
        self.links.clear();
        let (cells, nearness) = (view.cells(), view.nearness());
        let empty = chains.empty;
        let mut items: [u8; MOST_NODES] = [0; MOST_NODES];
        let mut earlier = N::NONE;
        for node in empty.each() {
            let item = self.traits.len() as u8;
            items[usize::from(node)] = item;
            let touched = (graph.neighbours(node) & earlier).each();
            self.links.extend(touched.map(|next| [items[usize::from(next)], item]));
            earlier |= N::one(node);

            let ring = graph.rings[usize::from(node)];
            let cell = |at: usize| u32::from(cells[usize::from(ring[at % 8])]);
            let corner = |at: usize| row::CORNER + 16 * pair(cell(at), cell(at + 2)) + cell(at + 1);
            let across = |at: usize| row::ACROSS + pair(cell(at), cell(at + 4));
            let status = if node == position.ko { 2 } else { u32::from(!moves.has(node)) };
            let point = pack([
                (cells[usize::from(node)].into(), 5),
                (room.reach.has(node).into(), 1),
                (chains.anchors[defender].has(node).into(), 1),
                (nearness[usize::from(node)].into(), 2),
                (status, 2),
            ]);
            let effect = &view.effects[node];
            let tactics = pack([
                (effect.captured.count(), 3),
                (view.liberties_after(node), 5),
                (effect.joined.meets(view.stakes).into(), 1),
                (effect.touched.meets(view.stakes).into(), 1),
            ]);
            self.points.push(node);
            self.traits.push(traits([
                corner(0),
                corner(2),
                corner(4),
                corner(6),
                across(0),
                across(2),
                row::POINT + point,
                row::MOVE + tactics,
            ]));
        }
        for colour in [defender, !defender] {
            for chain in &chains.mortal[colour] {
                let item = self.traits.len() as u8;
                let mut linked = N::NONE;
                for next in (chain.border & earlier).each() {
                    linked |= N::one(items[usize::from(next)]);
                }
                self.links.extend(linked.each().map(|other| [other, item]));
                chain.stones.each().for_each(|node| items[usize::from(node)] = item);
                earlier |= chain.stones;
                self.traits.push(of_chain(view, colour, chain));
            }
        }
        let threats = |colour: Colour| (u32::from(position.threats[colour]), 3);
        let ko = pack([
            ((position.ko != PASS).into(), 1),
            threats(defender),
            threats(!defender),
            (position.waiter.is_some().into(), 1),
        ]);
        let has_passed = u32::from(position.last == PASS);
        let space = pack([(view.space().count(), 16), (may_pass.into(), 1), (has_passed, 1)]);
        self.traits.push(traits([row::GOAL + view.goal() / 2, row::KO + ko, row::SPACE + space]));
    }
}

#[inline(always)]
fn of_chain<N: Nodes>(view: &View<N>, colour: Colour, chain: &Chain<N>) -> Traits {
    let View { graph, position, chains, defender, .. } = *view;
    let owner = (u32::from(colour == defender), 1);
    let marked = (u32::from(chain.stones.meets(view.stakes)), 1);
    let size = chain.stones.count();
    let liberties = chain.liberties.count();
    let [own, other] =
        [colour, !colour].map(|side| (chain.liberties & chains.anchors[side]).count());
    let is_last = usize::from(position.last) < N::CAPACITY && chain.stones.has(position.last);
    let is_inside = chain.stones.meets(view.room.eye_space);
    // The most neighbours of a stone, and the squares of four, tell the nakade shapes apart.
    let (mut most, mut ends): (u32, u32) = (0, 0);
    for node in if size < 7 { chain.stones } else { N::NONE }.each() {
        let degree = (graph.neighbours(node) & chain.stones).count();
        (most, ends) = (most.max(degree), ends + degree);
    }
    let squares = (ends / 2 + 1).saturating_sub(size);
    traits([
        row::CHAIN + pack([owner, marked, (size, 7), (liberties, 6)]),
        row::SHORES
            + pack([owner, (own, 2), (other, 4), (is_last.into(), 1), (is_inside.into(), 1)]),
        row::SHAPE + pack([owner, (size, 7), (most, 4), (squares, 2)]),
        row::LIBERTIES + pack([owner, (liberties, 24), marked]),
    ])
}
