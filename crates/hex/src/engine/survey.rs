//! All that can be said of a position without search: a win, a loss, or the moves worth trying.

use std::rc::Rc;

use goseki_dfpn::Key;
use goseki_go::ByColour;

use super::bits::Bits;
use super::connections::{Connections, Effort};
use super::graph::Graph;
use super::inferior::Fill;
use super::resistance::Circuit;
use super::win_sets;
use crate::Colour;

/// For the player to move. A decided position comes with the winner's win-set.
pub enum Survey<const N: usize> {
    Won(Bits<N>, Option<usize>),
    Lost(Bits<N>),
    Open(Rc<Choices<N>>),
}

pub struct Choices<const N: usize> {
    /// The position with the opponent's captured regions filled, if there are any. The other fields
    /// then describe that position.
    pub settled: Option<(Graph<N>, Fill<N>)>,
    /// The opponent's win-sets, which mark out the mustplay region.
    pub win_sets: Vec<Bits<N>>,
    /// The moves to try, the likeliest first. If any move wins, one of these does.
    pub moves: Vec<Choice<N>>,
    /// The rest of the mustplay region, each with the cells that must stay empty for it to be
    /// inferior.
    pub inferior: Vec<(usize, Bits<N>)>,
}

impl<const N: usize> Choices<N> {
    /// The cells that must be added to a player's win-set for the captured regions to stay
    /// captured.
    pub fn captured(&self, colour: Colour) -> Bits<N> {
        self.settled.as_ref().map_or(Bits::NONE, |(_, fill)| fill.captured[colour])
    }

    /// About how much memory this holds.
    pub fn bytes(&self) -> usize {
        let graph = |(graph, _): &(Graph<N>, _)| 3 * size_of_val(&*graph.reach.black.near);
        size_of::<Self>()
            + self.settled.as_ref().map_or(0, graph)
            + self.moves.capacity() * size_of::<Choice<N>>()
            + self.inferior.capacity() * size_of::<(usize, Bits<N>)>()
            + size_of_val(&*self.win_sets)
    }
}

pub struct Choice<const N: usize> {
    pub cell: usize,
    /// The key of the position after the move and its fill.
    pub key: Key,
    pub fill: Fill<N>,
    /// How many times less promising it looks than the first move.
    pub doubt: f32,
}

pub struct Surveyor<const N: usize> {
    pub connections: ByColour<Connections<N>>,
    circuit: Circuit,
    scratch: Graph<N>,
}

impl<const N: usize> Surveyor<N> {
    pub fn new(connections: ByColour<Connections<N>>) -> Self {
        Self { connections, circuit: Circuit::default(), scratch: Graph::default() }
    }

    pub fn survey(&mut self, first: &Graph<N>, mover: Colour) -> Survey<N> {
        let settled = self.settle(first, !mover);
        let (graph, fill) =
            settled.as_ref().map_or((first, Fill::default()), |(it, fill)| (it, *fill));
        let (winner, win_set, key) = if let Some(colour) = graph.connected {
            (colour, Bits::NONE, None)
        } else if let Some(carrier) = self.connections[!mover].side_to_side() {
            (!mover, carrier, None)
        } else {
            let mut choices = self.choices(graph, mover);
            let win = if choices.moves.is_empty() { None } else { self.find_win(graph, mover) };
            let Some((win_set, key)) = win else {
                self.order(graph, mover, &mut choices.moves);
                return Survey::Open(Rc::new(Choices { settled, ..choices }));
            };
            (mover, win_set, key)
        };
        let win_set = self.shrink(first, win_set | fill.captured[winner], winner);
        if winner == mover { Survey::Won(win_set, key) } else { Survey::Lost(win_set) }
    }

    /// Finds a player's connections, and fills the regions that they capture, for as long as that
    /// leaves the game open. `None` if there was nothing to fill.
    pub fn settle(&mut self, first: &Graph<N>, colour: Colour) -> Option<(Graph<N>, Fill<N>)> {
        let (connections, mut settled) = (&mut self.connections[colour], None);
        loop {
            let graph = settled.as_ref().map_or(first, |(graph, _)| graph);
            if graph.connected.is_some() {
                return settled;
            }
            connections.search(graph, Effort::THOROUGH);
            let (regions, carriers) = connections
                .enclosed(graph)
                .fold((Bits::NONE, Bits::NONE), |(regions, carriers), (region, carrier)| {
                    (regions | region, carriers | carrier)
                });
            if regions.is_empty() || connections.side_to_side().is_some() {
                return settled;
            }
            let (graph, fill) = settled.get_or_insert_with(|| (first.clone(), Fill::default()));
            let changed =
                regions.into_iter().fold(Bits::NONE, |all, cell| all | graph.place(cell, colour));
            fill.captured[colour] |= carriers;
            fill.dead |= regions - carriers;
            fill.add(graph.fill(changed));
        }
    }

    /// The smallest win-set that H-search finds for the player to move, and its move if any.
    fn find_win(&mut self, graph: &Graph<N>, mover: Colour) -> Option<(Bits<N>, Option<usize>)> {
        let ours = &mut self.connections[mover];
        ours.search(graph, Effort::QUICK);
        let threats = ours.winning.iter().map(|&(key, win_set)| (win_set, Some(key)));
        let link = ours.side_to_side().map(|carrier| (carrier, None));
        threats.chain(link).min_by_key(|(win_set, _)| win_set.len())
    }

    pub fn shrink(&mut self, graph: &Graph<N>, win_set: Bits<N>, winner: Colour) -> Bits<N> {
        graph.shrink(win_set, winner, &mut self.scratch)
    }

    /// Sorts the mustplay region into moves to try and inferior ones.
    ///
    /// A player who can win has a winning move that the opponent cannot kill. Among those, a move
    /// that kills or captures another is at least as good; but it must then be tried itself, or be
    /// known to lose, or two moves could each be dropped for the other.
    fn choices(&mut self, graph: &Graph<N>, mover: Colour) -> Choices<N> {
        let win_sets = Vec::from_iter(self.connections[!mover].winning.iter().map(|&(_, set)| set));
        let mustplay = win_sets::mustplay(win_sets.iter().copied()) & graph.empty;
        let (mut candidates, mut inferior) = (Vec::new(), Vec::new());
        for cell in mustplay {
            if !graph.killers(cell, mover).within(mustplay) {
                inferior.push((cell, Bits::NONE));
            } else if let Some(killer) = graph.killers(cell, !mover).first() {
                inferior.push((cell, Bits::one(killer)));
            } else {
                self.scratch.copy(graph);
                let fill = self.scratch.play(cell, mover);
                candidates.push(Choice { cell, key: self.scratch.key(!mover), fill, doubt: 1.0 });
            }
        }
        let gains = |choice: &Choice<N>| choice.fill.dead | choice.fill.captured[mover];
        candidates.sort_by_cached_key(|choice| std::cmp::Reverse(gains(choice).len()));
        let mut moves: Vec<Choice<N>> = Vec::with_capacity(candidates.len());
        for choice in candidates {
            match moves.iter().find(|better| gains(better).has(choice.cell)) {
                Some(better) => inferior.push((choice.cell, better.fill.captured[!mover])),
                None => moves.push(choice),
            }
        }
        Choices { settled: None, win_sets, moves, inferior }
    }

    /// Puts first the moves that carry most current, counting in half of what they capture.
    fn order(&mut self, graph: &Graph<N>, mover: Colour, moves: &mut [Choice<N>]) {
        if moves.len() < 2 {
            return;
        }
        let mut currents = vec![0.0; graph.reach[mover].near.len()];
        self.circuit.score(&self.connections[mover], 2.0, &mut currents);
        self.circuit.score(&self.connections[!mover], 1.0, &mut currents);
        let promise = |choice: &Choice<N>| {
            let captured = choice.fill.captured[mover].into_iter().map(|cell| currents[cell]);
            currents[choice.cell] + captured.sum::<f32>() / 2.0 + f32::EPSILON
        };
        let best = moves.iter().map(promise).fold(0.0, f32::max);
        for choice in &mut *moves {
            choice.doubt = (best / promise(choice)).min(1000.0);
        }
        moves.sort_by(|one, other| one.doubt.total_cmp(&other.doubt));
    }
}
