//! Relevance zones (after Shih, Wu, Wei and Wu, 2022).
//!
//! A win's zone is a set of nodes such that *every position that agrees on them is won too*. The
//! functions here carry that back over one move.

use super::graph::Graph;
use super::nodes::Nodes;
use super::position::{PASS, Position};
use crate::go::Colour;

/// Adds each chain of `colour` that has a stone in `stones` and, if it needs one, a liberty other
/// than `except`. No move outside the result can then capture those stones, nor can one at `except`.
#[inline]
fn secure<N: Nodes>(
    graph: &Graph<N>,
    position: &Position<N>,
    colour: Colour,
    mut zone: N,
    stones: N,
    except: N,
) -> N {
    let empty = position.empty(graph) & !except;
    for chain in graph.parts(stones, position.stones[colour]) {
        zone |= chain.nodes;
        let liberties = chain.border & empty;
        if !liberties.meets(zone) && !chain.nodes.meets(graph.anchors[colour]) {
            // The liberty that the opponent is least likely to fill.
            let choices =
                [liberties & !graph.playable, liberties & !graph.anchors[!colour], liberties];
            zone |= choices.into_iter().find(|choice| choice.any()).unwrap_or_default().lowest();
        }
    }
    zone
}

/// The zone before the winner's move, from the zone after it.
pub(super) fn before_win<N: Nodes>(
    graph: &Graph<N>,
    position: &Position<N>,
    by: u8,
    after: N,
) -> N {
    if by == PASS {
        return after;
    }
    let (winner, stone, captured) = (position.to_play, N::one(by), position.captures(graph, by));
    if !captured.any() && !after.meets(stone) && position.waiter.is_none() {
        // The proof never uses the stone, so a pass would do as well.
        return after;
    }
    let next = position.place(graph, by, captured);
    let mut zone = after | stone | captured | graph.around(captured);
    if next.ko != PASS {
        zone |= graph.neighbours(by);
    } else if !captured.any() {
        zone = secure(graph, &next, winner, zone, stone, N::NONE);
    }
    secure(graph, position, !winner, zone, zone & !captured, stone)
}

/// What is known at a position whose player to move may be losing.
///
/// A move that its refutation does not touch was as good as a pass, and so is every move outside
/// that zone: only the *mustplay*, the meet of such zones, is left. The side that presses has no
/// pass, but there the holder can answer any move outside a zone by passing, for ever. So the
/// presser has lost once every move in the union of the refutations' zones is refuted.
#[derive(Clone)]
pub(super) struct Refutations<N> {
    /// The union of the zones.
    zone: N,
    /// The moves to be searched, refuted or not.
    open: N,
    /// The empty nodes that would be suicide.
    suicides: N,
    basis: Basis<N>,
}

#[derive(Clone, Copy)]
enum Basis<N> {
    /// No refutation closes a move so far.
    Nothing,
    /// The winner holds if these stones stay on the board.
    Holding(N),
    Mustplay,
}

impl<N: Nodes> Refutations<N> {
    /// `held` is given where the opponent wins by keeping those stones, and a pass cannot help.
    pub fn new(suicides: N, held: Option<N>) -> Self {
        Self {
            zone: N::NONE,
            open: !N::NONE,
            suicides,
            basis: held.map_or(Basis::Nothing, Basis::Holding),
        }
    }

    #[inline]
    pub fn is_open(&self, moves: N) -> bool {
        self.open.meets(moves)
    }

    /// Notes that `by` loses to a proof with zone `after`, and so do its `twins`.
    pub fn add(&mut self, graph: &Graph<N>, position: &Position<N>, by: u8, twins: N, after: N) {
        let winner = !position.to_play;
        let mut is_idle = true;
        self.zone |= after;
        if by != PASS {
            let (stone, captured) = (N::one(by), position.captures(graph, by));
            is_idle = !after.meets(stone | captured)
                && by != position.ko
                && !captured.meets(position.marked);
            let mut needed = after;
            if !is_idle && captured.any() {
                // Whether the capture is a ko depends on the stone's neighbours.
                needed |= captured | graph.around(captured) | graph.neighbours(by);
            }
            if twins.any() {
                needed |= setting(graph, position, twins);
            }
            let touched = graph.flood(needed, position.stones[winner]).nodes
                & graph.neighbours(by)
                & !captured;
            self.zone = secure(graph, position, winner, self.zone | needed, touched, stone);
        }
        if is_idle {
            let mustplay = secure(graph, position, winner, after, after, N::NONE);
            self.zone |= mustplay;
            self.open =
                if matches!(self.basis, Basis::Mustplay) { self.open & mustplay } else { mustplay };
            self.basis = Basis::Mustplay;
        } else if let Basis::Holding(held) = self.basis {
            self.close_round(graph, position, held);
            self.open = self.zone;
        }
    }

    /// Grows the zone until no move outside it can change it, and its suicides stay suicides.
    fn close_round(&mut self, graph: &Graph<N>, position: &Position<N>, held: N) {
        self.zone |= held;
        let mut enclosed = N::NONE;
        loop {
            self.zone = secure(graph, position, !position.to_play, self.zone, self.zone, N::NONE);
            let suicides = self.zone & self.suicides & !enclosed;
            if !suicides.any() {
                return;
            }
            self.zone = enclose(graph, position, self.zone, suicides);
            enclosed |= suicides;
        }
    }

    /// The zone of the opponent's win, once every open move but the `wasted` is refuted.
    pub fn conclude(&self, graph: &Graph<N>, position: &Position<N>, wasted: N) -> N {
        let zone = self.zone
            | if self.open.meets(wasted) { setting(graph, position, wasted) } else { N::NONE };
        match self.basis {
            Basis::Mustplay => {
                let zone = enclose(graph, position, zone, self.open & self.suicides);
                secure(graph, position, !position.to_play, zone, zone, N::NONE)
            }
            Basis::Holding(_) if self.open == self.zone => zone,
            _ => zone | graph.all,
        }
    }
}

/// Interchangeable liberties and the chains that make them so.
fn setting<N: Nodes>(graph: &Graph<N>, position: &Position<N>, twins: N) -> N {
    let around = graph.around(twins);
    let chains = Colour::BOTH.map(|colour| graph.flood(around, position.stones[colour]).nodes);
    twins | chains[0] | chains[1] | (position.empty(graph) & !graph.playable)
}

/// Adds what makes each of these moves a suicide.
fn enclose<N: Nodes>(graph: &Graph<N>, position: &Position<N>, zone: N, suicides: N) -> N {
    suicides.each().fold(zone, |zone, node| {
        let stone = N::one(node);
        let chain = graph.flood(stone, position.stones[position.to_play] | stone);
        secure(
            graph,
            position,
            !position.to_play,
            zone | chain.nodes | chain.border,
            graph.neighbours(node),
            stone,
        )
    })
}
