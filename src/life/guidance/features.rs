//! The shapes in a position, as indices into the table of weights. Each is the same under the
//! eight symmetries and a swap of colours. Changing one calls for new weights: see `training`.

use super::view::{View, cell, pack};
use crate::go::Colour;
use crate::life::rules::{Nodes, PASS};

const TABLE_BITS: u32 = 17;
pub const TABLE_SIZE: usize = 1 << TABLE_BITS;
pub const PER_MOVE: usize = 7;

#[derive(Clone)]
pub struct Features {
    /// Those of the position as a whole.
    pub whole: Vec<u32>,
    /// Those of each move.
    pub moves: Vec<(u8, [u32; PER_MOVE])>,
}

const fn scramble(mut word: u32) -> u32 {
    word = (word ^ word >> 16).wrapping_mul(0x7FEB_352D);
    word = (word ^ word >> 15).wrapping_mul(0x846C_A68B);
    word ^ word >> 16
}

/// An odd random number for each cell, so that sums of products tell arrangements apart.
const fn codes(seed: u32, coarse: bool) -> [u32; 16] {
    let (mut codes, mut at) = ([0; 16], 0);
    while at < 16 {
        codes[at] = scramble(seed + if coarse { cell::COARSE[at] as u32 } else { at as u32 }) | 1;
        at += 1;
    }
    codes
}

const FINE: [u32; 16] = codes(100, false);
const COARSE: [u32; 16] = codes(200, true);
const DIAGONAL: [u32; 16] = codes(300, true);

#[inline(always)]
fn index(kind: u32, context: u32, word: u32) -> u32 {
    (word ^ scramble(kind << 8 | context)).wrapping_mul(0x9E37_79B1) >> (32 - TABLE_BITS)
}

/// What the features of every move share.
struct Setting<N> {
    /// Who is to move, and whether it is a race.
    side: u32,
    /// The same, and whether the question is of independent life.
    goal: u32,
    cells: [u8; 256],
    /// The eye space, less the defender's stones.
    space: N,
    /// The size of the part of the eye space that each node is in.
    part_sizes: [u8; 256],
    /// 1 next to the last move, and 2 diagonally so.
    nearness: [u8; 256],
    eyes: u32,
    lead: u32,
}

impl Features {
    pub fn new() -> Self {
        Self { whole: Vec::new(), moves: Vec::new() }
    }

    pub fn extract<N: Nodes>(&mut self, view: &View<N>, may_pass: bool, moves: N) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has the three features.
            return unsafe { self.extract_with_bit_counts(view, may_pass, moves) };
        }
        self.extract_portably(view, may_pass, moves);
    }

    /// The same code, compiled for processors that count bits in one step.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    fn extract_with_bit_counts<N: Nodes>(&mut self, view: &View<N>, may_pass: bool, moves: N) {
        self.extract_portably(view, may_pass, moves);
    }

    #[inline(always)]
    fn extract_portably<N: Nodes>(&mut self, view: &View<N>, may_pass: bool, moves: N) {
        let position = view.position;
        self.whole.clear();
        self.moves.clear();
        let (goal, space) = (view.goal(), view.space());
        let mut setting = Setting {
            side: goal % 4,
            goal,
            cells: view.cells(),
            space,
            part_sizes: [0; 256],
            nearness: view.nearness(),
            eyes: 0,
            lead: 0,
        };
        self.add_chains(view, setting.side);
        self.add_eyes(view, &mut setting);
        self.add_race(view, &mut setting);
        let threats = [position.to_play, !position.to_play]
            .map(|colour| (u32::from(position.threats[colour]), 2));
        let ko = pack([(u32::from(position.ko != PASS), 1), threats[0], threats[1]]);
        self.whole.push(index(1, goal, ko));
        if may_pass {
            let last = u32::from(position.last == PASS);
            let words = [
                0,
                ko,
                last,
                setting.eyes,
                setting.lead,
                moves.count().min(16),
                space.count().min(16),
            ];
            self.moves
                .push((PASS, std::array::from_fn(|at| index(10 + at as u32, goal, words[at]))));
        }
        for node in moves.each() {
            self.moves.push((node, of_move(view, &setting, node)));
        }
    }

    #[inline(always)]
    fn add_chains<N: Nodes>(&mut self, view: &View<N>, side: u32) {
        let View { chains, defender, .. } = *view;
        for colour in Colour::BOTH {
            for chain in &chains.mortal[colour] {
                let shores =
                    [colour, !colour].map(|side| (chain.liberties & chains.anchors[side]).count());
                let marked = u32::from(chain.stones.meets(view.stakes));
                let shape = pack([
                    (u32::from(colour == defender), 1),
                    (marked, 1),
                    (chain.stones.count(), 6),
                    (chain.liberties.count(), 6),
                    (shores[0], 2),
                    (shores[1], 4),
                ]);
                self.whole.push(index(2, side, shape));
            }
        }
    }

    #[inline(always)]
    fn add_eyes<N: Nodes>(&mut self, view: &View<N>, setting: &mut Setting<N>) {
        let View { graph, position, chains, defender, .. } = *view;
        let mut finer: u32 = 0;
        for part in graph.parts(setting.space, setting.space) {
            let (size, inside) =
                (part.nodes.count(), (part.nodes & position.stones[!defender]).count());
            let gaps = (part.border & !position.stones[defender]).count();
            let weak =
                chains.mortal[defender].iter().filter(|chain| chain.stones.meets(part.border));
            let (count, fewest) = weak.fold((0, 4), |(count, fewest), chain| {
                (count + 1, chain.liberties.count().min(fewest))
            });
            let shape = pack([(size, 9), (inside, 4), (gaps, 3), (count, 3), (fewest, 4)]);
            self.whole.push(index(3, setting.goal, shape));
            setting.eyes = setting.eyes.wrapping_add(scramble(1 + pack([(size, 5), (gaps, 1)])));
            finer = finer
                .wrapping_add(scramble(1 + pack([(size, 7), (inside, 2), (gaps, 2), (count, 2)])));
            part.nodes.each().for_each(|node| setting.part_sizes[usize::from(node)] = size as u8);
        }
        self.whole.extend([
            index(4, setting.goal, setting.eyes),
            index(5, setting.goal, finer),
            index(6, setting.goal, setting.space.count()),
        ]);
    }

    /// The liberties of the marked chains: the defender's best, and the attacker's worst.
    #[inline(always)]
    fn add_race<N: Nodes>(&mut self, view: &View<N>, setting: &mut Setting<N>) {
        let View { chains, defender, room, .. } = *view;
        let marked = |colour: Colour| {
            chains.mortal[colour]
                .iter()
                .filter(|chain| chain.stones.meets(view.stakes))
                .map(|chain| chain.liberties)
        };
        let ours = marked(defender).max_by_key(|liberties| liberties.count()).unwrap_or_default();
        let theirs =
            marked(!defender).min_by_key(|liberties| liberties.count()).unwrap_or_default();
        let inner = [
            ours & !theirs & !chains.anchors[!defender],
            theirs & !ours & !chains.anchors[defender],
        ]
        .map(N::count);
        let friends = (room.reach & chains.anchors[defender]).count();
        setting.lead = (ours.count() + 6).saturating_sub(theirs.count()).min(14);
        self.whole.extend([
            index(7, setting.goal, pack([(ours.count(), 8), (theirs.count(), 8), (friends, 2)])),
            index(
                8,
                setting.goal,
                pack([
                    (setting.lead, 14),
                    ((ours & theirs).count(), 5),
                    (inner[0], 3),
                    (inner[1], 3),
                ]),
            ),
        ]);
    }
}

#[inline(always)]
fn of_move<N: Nodes>(view: &View<N>, setting: &Setting<N>, node: u8) -> [u32; PER_MOVE] {
    let View { graph, position, chains, effects, room, .. } = *view;
    let (ring, effect) = (graph.rings[usize::from(node)], &effects[node]);
    let mut cells: [usize; 8] = [0; 8];
    for (cell, next) in cells.iter_mut().zip(ring) {
        *cell = usize::from(setting.cells[usize::from(next)] & 15);
    }
    let (mut coarse, mut fine): (u32, u32) = (0, 0);
    for at in [0, 2, 4, 6] {
        let (first, diagonal, second) = (cells[at], DIAGONAL[cells[at + 1]], cells[(at + 2) % 8]);
        coarse =
            coarse.wrapping_add(COARSE[first].wrapping_mul(COARSE[second]).wrapping_mul(diagonal));
        fine = fine.wrapping_add(FINE[first].wrapping_mul(FINE[second]).wrapping_mul(diagonal));
    }
    let across = |at: usize| FINE[cells[at]].wrapping_add(FINE[cells[at + 4]]) | 1;
    let cross = across(0).wrapping_mul(across(2));

    let (stone, around) = (N::one(node), graph.neighbours(node));
    let is_anchored = chains.anchors[position.to_play].meets(stone);
    let liberties = view.liberties_after(node);
    let is_marked = |stones: N| (u32::from(stones.meets(view.stakes)), 1);
    let marked = [is_marked(effect.captured), is_marked(effect.joined), is_marked(effect.touched)];
    let is_ko = u32::from(node == position.ko);
    let tactics = pack([
        (effect.captured.count(), 3),
        (liberties, 5),
        (effect.joined.count(), 5),
        (effect.joined_chains.into(), 2),
        marked[0],
        marked[1],
        marked[2],
        (is_ko, 1),
    ]);

    let (degree, size) =
        ((around & setting.space).count(), setting.part_sizes[usize::from(node)].into());
    let eye = pack([
        (degree, 4),
        (size, 8),
        (setting.space.count() / 2, 6),
        (u32::from(room.reach.meets(stone)), 1),
        (liberties, 2),
    ]);
    let nearness = u32::from(setting.nearness[usize::from(node)]);
    let answers =
        u32::from(usize::from(position.last) < N::CAPACITY && effect.touched.has(position.last));
    let is_shore = u32::from(chains.anchors[!position.to_play].meets(stone));
    let reply = pack([
        (nearness, 2),
        (answers, 1),
        (effect.captured.count(), 1),
        (liberties, 5),
        (degree, 3),
        (is_shore, 1),
        marked[1],
        marked[2],
    ]);
    let Setting { side, goal, eyes, lead, .. } = *setting;
    let plan = if side >= 2 { lead } else { eyes }.wrapping_mul(1021).wrapping_add(pack([
        (degree, 3),
        (size, 3),
        (is_shore, 1),
        (u32::from(is_anchored), 1),
        marked[1],
        marked[2],
    ]));
    [
        index(20, side, cross),
        index(21, side, coarse),
        index(22, side, fine),
        index(23, goal, tactics),
        index(24, goal, eye),
        index(25, side, reply),
        index(26, side, plan),
    ]
}
