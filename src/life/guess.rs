//! First proof numbers for a move. They steer the search and never decide it.

use super::death::Room;
use super::graph::{Graph, MOST_NODES};
use super::nodes::Nodes;
use super::position::{PASS, Position};
use super::survey::Survey;
use crate::go::{ByColour, Colour};
use crate::search::Numbers;

pub(crate) fn knob(index: usize, default: i32) -> i32 {
    static KNOBS: std::sync::LazyLock<[Option<i32>; 64]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|index| {
            std::env::var(format!("K{index}")).ok().and_then(|text| text.parse().ok())
        })
    });
    KNOBS[index].unwrap_or(default)
}

/// What a move does at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect<N> {
    pub captured: N,
    /// The mover's mortal stones that it joins.
    pub joined: N,
    pub joined_chains: u8,
    /// The liberties of those stones, before the move.
    pub liberties: N,
    /// The fewest liberties of a chain that it joins, and of an enemy chain that it touches.
    pub weakest_own: u8,
    pub weakest_enemy: u8,
    /// The enemy's mortal stones that it touches.
    pub touched: N,
}

pub(super) struct Context<'a, N> {
    pub graph: &'a Graph<N>,
    pub position: &'a Position<N>,
    pub survey: &'a Survey<N>,
    pub room: &'a Room<N>,
    /// The owner of the stones at stake.
    pub defender: Colour,
}

pub(super) struct Guesser {
    /// How often each move has won.
    wins: ByColour<[u32; MOST_NODES]>,
    /// The move that last won in reply to each.
    replies: ByColour<[u8; 256]>,
}

impl Guesser {
    pub fn new() -> Self {
        Self {
            wins: ByColour::from_fn(|_| [0; MOST_NODES]),
            replies: ByColour::from_fn(|_| [PASS; 256]),
        }
    }

    pub fn note_win<N: Nodes>(&mut self, position: &Position<N>, by: u8) {
        self.replies[position.to_play][usize::from(position.last)] = by;
        if let Some(wins) = self.wins[position.to_play].get_mut(usize::from(by)) {
            *wins += 1;
        }
    }

    pub fn pass(&self) -> Numbers {
        Numbers { win: knob(0, 1) as u32, loss: knob(1, 8) as u32 }
    }

    #[inline]
    pub fn guess<N: Nodes>(&self, context: &Context<N>, node: u8, effect: &Effect<N>) -> Numbers {
        let Context { graph, position, survey, room, defender } = *context;
        let (mover, stone, around) = (position.to_play, N::one(node), graph.neighbours(node));
        let is_anchored = survey.shore[mover].meets(stone);
        let liberties = ((effect.liberties | around & survey.empty) & !stone
            | around & effect.captured)
            .count();
        let space = room.eye_space & !position.stones[defender];
        let mut score: i32 = (around & space).count() as i32 * knob(2, 4);
        score += i32::from(space.meets(stone)) * knob(3, 0);
        score += (around & survey.empty).count() as i32 * knob(4, 1);
        if effect.captured.any() {
            score += knob(5, 4) + effect.captured.count().min(4) as i32 * knob(6, 1);
            score += i32::from(effect.captured.meets(position.marked)) * knob(7, 2);
        }
        let is_safe = is_anchored || liberties > 1;
        if effect.weakest_own == 1 && is_safe {
            score += knob(8, 4) + effect.joined.count().min(4) as i32 * knob(9, 1);
        }
        if !is_safe && !effect.captured.any() {
            score -= if !effect.joined.any() {
                knob(10, 2)
            } else if effect.joined.meets(position.marked) {
                knob(11, 16)
            } else {
                knob(12, 6)
            };
        }
        score += i32::from(effect.weakest_enemy == 2) * knob(13, 3);
        score += i32::from(effect.touched.meets(position.marked)) * knob(14, 1);
        score += i32::from(effect.joined_chains + u8::from(is_anchored) > 1) * knob(15, 2);
        score += i32::from(survey.shore[!mover].meets(stone) && effect.touched.any()) * knob(16, 2);
        if around.within(position.stones[mover]) && effect.weakest_own > 1 {
            score -= knob(17, 8);
        }
        if !room.reach.meets(stone) {
            score -= knob(18, 8);
        }
        score += i32::from(position.last != PASS && around.has(position.last)) * knob(19, 2);
        score += i32::from(self.replies[mover][usize::from(position.last)] == node) * knob(20, 4);
        score += i32::from(mover != defender && is_anchored && around.meets(space)) * knob(21, 2);
        let cost = (knob(22, 16) - score).clamp(0, 31) as f32;
        Numbers {
            win: 1 + (score.max(0) * knob(24, 4) / 16) as u32,
            loss: (cost * knob(23, 25) as f32 / 100.0).exp2() as u32,
        }
    }
}
