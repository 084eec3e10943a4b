//! The prover for normal Hex. It translates between the real board and the search, whose positions
//! have dead and captured cells filled.

use goseki_dfpn::{Budget, Search};
use goseki_go::ByColour;

use super::bits::Bits;
use super::connections::{Connections, Effort, SIDES};
use super::game::Hex;
use super::graph::{Graph, Numbering, State};
use super::inferior::Fill;
use super::prover::{Proof, Prover, Reasoner};
use super::survey::{Choice, Survey, Surveyor};
use super::{templates, win_sets};
use crate::explanation::{Anchor, Connection, Filled, Link, WinSet};
use crate::{Board, Cell, Colour};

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

    fn settle(&mut self, settled: Option<(Graph<N>, Fill<N>)>) {
        if let Some((graph, fill)) = settled {
            self.state.graph = graph;
            self.fill.add(fill);
        }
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

    fn start(&self) -> Reached<N> {
        Reached::new(self.graph.clone(), self.to_play)
    }

    fn reach(&mut self, line: &[Cell]) -> Reached<N> {
        let numbers = Vec::from_iter(line.iter().filter_map(|&cell| self.numbering.number(cell)));
        numbers.into_iter().fold(self.start(), |reached, cell| self.play(reached, cell))
    }

    /// Fills move by move, as the search did, so as to find its positions in the table. A move on a
    /// filled cell may undo the reason for the fill, so then it starts afresh.
    fn play(&mut self, mut reached: Reached<N>, cell: usize) -> Reached<N> {
        if let Survey::Open(choices) = self.game.survey(&reached.state) {
            reached.settle(choices.settled.clone());
        }
        let State { graph, to_play } = &mut reached.state;
        reached.real.place(cell, *to_play);
        if !graph.empty.has(cell) || graph.connected.is_some() {
            return Reached::new(reached.real, !*to_play);
        }
        reached.fill.add(graph.play(cell, *to_play));
        *to_play = !*to_play;
        reached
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
            let threats = self.connections(real, winner).winning.iter();
            let key = threats.min_by_key(|(_, win_set)| win_set.len()).map(|&(key, _)| key);
            key.or(zone.first()).or(real.empty.first())
        })?;
        // Shrinking may have left a zone that wins only with another first move, so the win-set is
        // worked out again after this one.
        let (key, empty) = (self.numbering.cell(by), self.numbering.cells(real.empty));
        let reached = self.play(reached, by);
        let after = self.decide(reached, budget);
        let mut win_set = after.map_or(empty, |after| [after.win_set, vec![key]].concat());
        win_set.sort_unstable();
        Some(Proof { winner, by: Some(key), win_set })
    }

    /// A position in which H-search sees a player's win, with as little filled as will do: first
    /// what that player has captured, a round at a time, or else all that the search filled.
    fn plainest(&mut self, mut reached: Reached<N>, colour: Colour) -> (Graph<N>, Fill<N>) {
        let (mut graph, mut fill) = (reached.real.clone(), Fill::default());
        while graph.connected.is_none() && self.connections(&graph, colour).side_to_side().is_none()
        {
            let captured = graph.captured(colour);
            if captured.is_empty() {
                reached.settle(self.game.surveyor.settle(&reached.state.graph, colour));
                return (reached.state.graph, reached.fill);
            }
            fill.captured[colour] |= captured;
            captured.into_iter().for_each(|cell| _ = graph.place(cell, colour));
        }
        (graph, fill)
    }

    /// Names an end that is a side or a chain. `board` holds the stones without the filled cells.
    fn anchor(
        &self,
        board: &Board,
        graph: &Graph<N>,
        colour: Colour,
        end: usize,
    ) -> Option<Anchor> {
        if end < SIDES {
            return Some(Anchor::Side(end));
        }
        let liberties = self.game.surveyor.connections[colour].ends[end].liberties;
        let [filled, empty, liberties] =
            [graph.reach[colour].stones, graph.empty, liberties].map(|it| self.numbering.cells(it));
        stone_of_chain(board, colour, &filled, &empty, &liberties).map(Anchor::Chain)
    }

    fn win_sets(&self, threats: Vec<(usize, Bits<N>)>) -> Vec<WinSet> {
        let named = |(key, set)| WinSet {
            key: Some(self.numbering.cell(key)),
            cells: self.numbering.cells(set),
        };
        threats.into_iter().map(named).collect()
    }

    fn named(&self, Fill { dead, captured }: Fill<N>) -> Filled {
        let captured = ByColour::from_fn(|colour| self.numbering.cells(captured[colour]));
        Filled { dead: self.numbering.cells(dead), captured }
    }
}

impl<const N: usize> Prover for NormalProver<N> {
    fn prove(&mut self, line: &[Cell], budget: &mut Budget) -> Option<Proof> {
        let reached = self.reach(line);
        self.decide(reached, budget)
    }

    fn defence(&mut self, line: &[Cell]) -> Option<Cell> {
        let state = self.reach(line).state;
        let Survey::Open(choices) = self.game.survey(&state) else { return None };
        let effort = |choice: &&Choice<N>| {
            let is_refuted = self.search.numbers(choice.key).is_some_and(|after| after.win == 0);
            (is_refuted, self.search.work(choice.key))
        };
        let stiffest = choices.moves.iter().rev().max_by_key(effort).map(|choice| choice.cell);
        let inferior = choices.inferior.first().map(|&(cell, _)| cell);
        stiffest.or(inferior).or(state.graph.empty.first()).map(|cell| self.numbering.cell(cell))
    }
}

impl<const N: usize> Reasoner for NormalProver<N> {
    fn prove_pass(&mut self, budget: &mut Budget) -> Option<Proof> {
        self.decide(Reached::new(self.graph.clone(), !self.to_play), budget)
    }

    fn threats(&mut self) -> Vec<WinSet> {
        let Reached { real, state, .. } = self.start();
        let threats = self.connections(&real, !self.to_play).winning.clone();
        // A further win-set that rules out only dead or captured cells is not worth showing.
        let open = if state.graph.connected.is_some() { real.empty } else { state.graph.empty };
        self.win_sets(win_sets::fewest(threats, open))
    }

    fn candidates(&mut self) -> Vec<Cell> {
        let Survey::Open(choices) = self.game.survey(&self.start().state) else {
            return Vec::new();
        };
        choices.moves.iter().map(|choice| self.numbering.cell(choice.cell)).collect()
    }

    fn filled(&self) -> Filled {
        self.named(self.start().fill)
    }

    fn connection(&mut self, line: &[Cell], colour: Colour) -> Option<Connection> {
        let reached = self.reach(line);
        let (graph, fill) = self.plainest(reached, colour);
        let filled = self.named(fill);
        if graph.connected.is_some() {
            return Some(Connection { links: Vec::new(), filled });
        }
        let carrier = self.connections(&graph, colour).side_to_side()?;
        let connections = &self.game.surveyor.connections[colour];
        let board = self.board.after(line, self.to_play);
        let link = |(ends, carrier): ([usize; 2], Bits<N>)| {
            let [from, to] = ends.map(|end| self.anchor(&board, &graph, colour, end));
            let threats = self.win_sets(connections.threats_in(ends, carrier));
            Some(Link { from: from?, to: to?, carrier: self.numbering.cells(carrier), threats })
        };
        let links = connections.split([0, 1], carrier).into_iter().map(link);
        Some(Connection { links: links.collect::<Option<_>>()?, filled })
    }
}

/// A stone of the chain that has exactly these `liberties` among the `empty` cells, once the player
/// has the `filled` ones too. It is a real stone if the chain has one.
fn stone_of_chain(
    board: &Board,
    colour: Colour,
    filled: &[Cell],
    empty: &[Cell],
    liberties: &[Cell],
) -> Option<Cell> {
    let mut after = board.clone();
    for &cell in filled {
        after.set(cell, Some(colour)).ok()?;
    }
    let has_them = |chain: &Vec<Cell>| {
        let touches = |cell: &&Cell| board.neighbours(**cell).any(|it| chain.contains(&it));
        empty.iter().filter(touches).eq(liberties)
    };
    let chain = after.chains(colour).into_iter().find(has_them)?;
    chain.into_iter().min_by_key(|&cell| board.get(cell).is_none())
}
