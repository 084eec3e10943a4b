//! All that can be said of a position without search: a win, a loss, or the moves worth trying.

use std::rc::Rc;

use super::bits::Bits;
use super::connections::{Connections, Effort};
use super::graph::Graph;
use super::inferior::Fill;
use super::resistance::Circuit;
use super::win_sets;
use crate::go::ByColour;
use crate::hex::Colour;
use crate::search::Key;

/// For the player to move. A decided position comes with the winner's win-set.
pub(crate) enum Survey<const N: usize> {
    Won(Bits<N>, Option<usize>),
    Lost(Bits<N>),
    Open(Rc<Choices<N>>),
}

pub(crate) struct Choices<const N: usize> {
    /// The opponent's win-sets, which mark out the mustplay region.
    pub win_sets: Vec<Bits<N>>,
    /// The moves to try, the likeliest first. If any move wins, one of these does.
    pub moves: Vec<Choice<N>>,
    /// The rest of the mustplay region, each with the cells that must stay empty for it to be
    /// inferior.
    pub inferior: Vec<(usize, Bits<N>)>,
}

pub(crate) struct Choice<const N: usize> {
    pub cell: usize,
    /// The key of the position after the move and its fill.
    pub key: Key,
    pub fill: Fill<N>,
    /// How many times less promising it looks than the first move.
    pub doubt: f32,
}

pub(crate) struct Surveyor<const N: usize> {
    pub connections: ByColour<Connections<N>>,
    circuit: Circuit,
    scratch: Graph<N>,
}

impl<const N: usize> Surveyor<N> {
    pub fn new(connections: ByColour<Connections<N>>) -> Self {
        Self { connections, circuit: Circuit::default(), scratch: Graph::default() }
    }

    pub fn survey(&mut self, graph: &Graph<N>, mover: Colour) -> Survey<N> {
        match graph.connected {
            Some(colour) if colour == mover => return Survey::Won(Bits::NONE, None),
            Some(_) => return Survey::Lost(Bits::NONE),
            None => {}
        }
        let theirs = &mut self.connections[!mover];
        theirs.search(graph, Effort::THOROUGH);
        if let Some(carrier) = theirs.side_to_side() {
            return Survey::Lost(self.shrink(graph, carrier, !mover));
        }
        let threats = theirs.winning().iter().map(|&(_, win_set)| win_set).collect();
        let mut choices = self.choices(graph, mover, threats);
        if !choices.moves.is_empty() {
            let ours = &mut self.connections[mover];
            ours.search(graph, Effort::QUICK);
            let threats = ours.winning().iter().map(|&(key, win_set)| (win_set, Some(key)));
            let link = ours.side_to_side().map(|carrier| (carrier, None));
            if let Some((win_set, key)) = threats.chain(link).min_by_key(|(set, _)| set.len()) {
                return Survey::Won(self.shrink(graph, win_set, mover), key);
            }
            self.order(graph, mover, &mut choices.moves);
        }
        Survey::Open(Rc::new(choices))
    }

    pub fn shrink(&mut self, graph: &Graph<N>, win_set: Bits<N>, winner: Colour) -> Bits<N> {
        graph.shrink(win_set, winner, &mut self.scratch)
    }

    /// Sorts the mustplay region into moves to try and inferior ones.
    ///
    /// A player who can win has a winning move that the opponent cannot kill. Among those, a move
    /// that kills or captures another is at least as good; but it must then be tried itself, or be
    /// known to lose, or two moves could each be dropped for the other.
    fn choices(&mut self, graph: &Graph<N>, mover: Colour, win_sets: Vec<Bits<N>>) -> Choices<N> {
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
        candidates.sort_by_key(|choice| std::cmp::Reverse(gains(choice).len()));
        let mut moves: Vec<Choice<N>> = Vec::with_capacity(candidates.len());
        for choice in candidates {
            match moves.iter().find(|better| gains(better).has(choice.cell)) {
                Some(better) => inferior.push((choice.cell, better.fill.captured[!mover])),
                None => moves.push(choice),
            }
        }
        Choices { win_sets, moves, inferior }
    }

    /// Puts first the moves that carry most current, counting in half of what they capture.
    fn order(&mut self, graph: &Graph<N>, mover: Colour, moves: &mut [Choice<N>]) {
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
