//! Between the real board and the search, whose positions have dead and captured cells filled.

use super::bits::Bits;
use super::connections::{Connections, Effort, SIDES};
use super::game::Hex;
use super::graph::{Graph, Numbering, State};
use super::inferior::Fill;
use super::survey::{Survey, Surveyor};
use super::{Proof, Prover, Reasoner, templates, win_sets};
use crate::go::ByColour;
use crate::hex::explanation::{Anchor, Filled, Link, WinSet};
use crate::hex::{Board, Cell, Colour};
use crate::search::{Budget, Search};

pub(super) struct NormalProver<const N: usize> {
    board: Board,
    to_play: Colour,
    numbering: Numbering,
    /// The first position with nothing filled.
    graph: Graph<N>,
    game: Hex<N>,
    search: Search<Hex<N>>,
}

/// A position as it stands, and as the search sees it.
struct Reached<const N: usize> {
    real: Graph<N>,
    state: State<N>,
    fill: Fill<N>,
}

impl<const N: usize> Reached<N> {
    fn new(real: Graph<N>, to_play: Colour) -> Self {
        let mut graph = real.clone();
        let fill = graph.fill(graph.empty);
        Self { real, state: State { graph, to_play }, fill }
    }

    /// Fills move by move, as the search did, so as to find its positions in the table. A move on a
    /// filled cell may undo the reason for the fill, so then it starts afresh.
    fn play(mut self, cell: usize) -> Self {
        let State { graph, to_play } = &mut self.state;
        self.real.place(cell, *to_play);
        if !graph.empty.has(cell) || graph.connected.is_some() {
            return Self::new(self.real, !*to_play);
        }
        let more = graph.play(cell, *to_play);
        *to_play = !*to_play;
        self.fill.dead |= more.dead;
        Colour::BOTH.into_iter().for_each(|side| self.fill.captured[side] |= more.captured[side]);
        self
    }
}

impl<const N: usize> NormalProver<N> {
    pub fn new(board: &Board, to_play: Colour, bytes: usize) -> Self {
        let numbering = Numbering::new(board);
        let surveyor = Surveyor::new(ByColour::from_fn(|colour| {
            Connections::new(colour, templates::place(board, &numbering, colour))
        }));
        Self {
            board: board.clone(),
            to_play,
            graph: Graph::new(board, &numbering),
            numbering,
            game: Hex::new(surveyor, bytes / 2),
            search: Search::new(bytes / 2),
        }
    }

    fn reach(&self, line: &[Cell]) -> Reached<N> {
        let numbers = line.iter().filter_map(|&cell| self.numbering.number(cell));
        numbers.fold(Reached::new(self.graph.clone(), self.to_play), Reached::play)
    }

    fn connections(&mut self, graph: &Graph<N>, colour: Colour) -> &Connections<N> {
        let connections = &mut self.game.surveyor.connections[colour];
        connections.search(graph, Effort::THOROUGH);
        connections
    }

    fn decide(&mut self, reached: Reached<N>, budget: &mut Budget) -> Option<Proof> {
        if let Some(winner) = reached.real.connected {
            return Some(Proof { winner, by: None, win_set: Vec::new() });
        }
        let Reached { real, state, fill } = &reached;
        let solved = self.search.solve(&mut self.game, state, budget)?;
        let winner = if solved.won { state.to_play } else { !state.to_play };
        let zone = solved.zone | fill.captured[winner];
        if !solved.won {
            let win_set = self.game.surveyor.shrink(real, zone, winner);
            return Some(Proof { winner, by: None, win_set: self.numbering.cells(win_set) });
        }
        let by = solved.by.map(usize::from).or_else(|| {
            // The win needs no move, so any will do. One that makes progress reads best.
            let threats = self.connections(real, winner).winning().iter();
            let key = threats.min_by_key(|(_, win_set)| win_set.len()).map(|&(key, _)| key);
            key.or(zone.first()).or(real.empty.first())
        })?;
        // The zone may have been shrunk to one that needs another first move.
        let (key, empty) = (self.numbering.cell(by), self.numbering.cells(real.empty));
        let after = self.decide(reached.play(by), budget);
        let mut win_set = after.map_or(empty, |after| [after.win_set, vec![key]].concat());
        win_set.sort_unstable();
        Some(Proof { winner, by: Some(key), win_set })
    }

    /// Names the chain that has these liberties.
    fn chain(&self, board: &Board, colour: Colour, liberties: Bits<N>) -> Option<Anchor> {
        let has_them = |chain: &Vec<Cell>| {
            let around = chain.iter().flat_map(|&stone| board.neighbours(stone));
            self.numbering.set(around.filter(|&cell| board.get(cell).is_none())) == liberties
        };
        board.chains(colour).into_iter().find(has_them).map(|chain| Anchor::Chain(chain[0]))
    }
}

impl<const N: usize> Prover for NormalProver<N> {
    fn prove(&mut self, line: &[Cell], budget: &mut Budget) -> Option<Proof> {
        self.decide(self.reach(line), budget)
    }

    fn defence(&mut self, line: &[Cell]) -> Option<Cell> {
        let Reached { real, state, .. } = self.reach(line);
        if real.connected.is_some() {
            return None;
        }
        let theirs = self.connections(&real, !state.to_play);
        if theirs.side_to_side().is_some() {
            return None;
        }
        let mustplay = win_sets::mustplay(theirs.winning().iter().map(|&(_, set)| set));
        let mut stiffest = None;
        if let Survey::Open(choices) = self.game.survey(&state) {
            let is_refuted = |key| self.search.numbers(key).is_some_and(|after| after.win == 0);
            let refuted = choices.moves.iter().filter(|choice| is_refuted(choice.key));
            stiffest = refuted.max_by_key(|choice| self.search.work(choice.key)).map(|it| it.cell);
        }
        let mut others =
            [mustplay & state.graph.empty, mustplay & real.empty, real.empty].into_iter();
        stiffest.or_else(|| others.find_map(Bits::first)).map(|cell| self.numbering.cell(cell))
    }
}

impl<const N: usize> Reasoner for NormalProver<N> {
    fn prove_pass(&mut self, budget: &mut Budget) -> Option<Proof> {
        self.decide(Reached::new(self.graph.clone(), !self.to_play), budget)
    }

    fn threats(&mut self) -> Vec<WinSet> {
        let graph = self.graph.clone();
        let (keys, sets): (Vec<_>, Vec<_>) =
            self.connections(&graph, !self.to_play).winning().iter().copied().unzip();
        let mut threats = Vec::new();
        win_sets::choose(&sets, Bits::ALL, |at| {
            let (key, cells) = (self.numbering.cell(keys[at]), self.numbering.cells(sets[at]));
            threats.push(WinSet { key: Some(key), cells });
        });
        threats
    }

    fn candidates(&mut self) -> Vec<Cell> {
        let Survey::Open(choices) = self.game.survey(&self.reach(&[]).state) else {
            return Vec::new();
        };
        choices.moves.iter().map(|choice| self.numbering.cell(choice.cell)).collect()
    }

    fn filled(&self) -> Filled {
        let Fill { dead, captured } = self.reach(&[]).fill;
        let captured = ByColour::from_fn(|colour| self.numbering.cells(captured[colour]));
        Filled { dead: self.numbering.cells(dead), captured }
    }

    fn connection(&mut self, line: &[Cell], colour: Colour) -> Option<Vec<Link>> {
        let board = self.board.after(line, self.to_play);
        if board.connected().is_some() {
            return None;
        }
        self.connections(&self.reach(line).real, colour);
        let connections = &self.game.surveyor.connections[colour];
        let anchor = |end: usize| match end {
            0..SIDES => Some(Anchor::Side(end)),
            _ => self.chain(&board, colour, connections.ends()[end].liberties),
        };
        let link = |([from, to], carrier): ([usize; 2], Bits<N>)| {
            Some(Link {
                from: anchor(from)?,
                to: anchor(to)?,
                carrier: self.numbering.cells(carrier),
            })
        };
        connections.split([0, 1], connections.side_to_side()?).into_iter().map(link).collect()
    }
}
