//! Reverse Hex, in which the player who connects loses.
//!
//! Captured cells, virtual connections and win-sets all rest on a stone never hurting its owner, so
//! none is used. One rule survives, turned round: if a stone on `a` would kill `b`, then `b` is at
//! least as good a move as `a`. For after `b` the player can follow the strategy for `a` with the
//! two cells exchanged, and ends with no connection that `a` would not have given. In particular, a
//! dead cell is a best move.

use goseki_dfpn::{Budget, Child, Game, Key, Numbers, Search, Visit};

use super::bits::Bits;
use super::graph::{Graph, Numbering, State};
use super::inferior::Fate;
use super::prover::{Proof, Prover};
use crate::{Board, Cell, Colour};

struct Reverse<const N: usize>;

impl<const N: usize> Reverse<N> {
    fn after(state: &State<N>, cell: usize) -> State<N> {
        // Either colour will do on a dead cell, and a fixed choice makes more positions alike.
        let colour = match state.graph.fate(cell) {
            Fate::Dead(colour) => colour,
            Fate::Killers(_) => state.to_play,
        };
        let mut graph = state.graph.clone();
        graph.place(cell, colour);
        State { graph, to_play: !state.to_play }
    }

    /// The moves worth trying, those that join least first.
    fn moves(State { graph, to_play }: &State<N>) -> Vec<usize> {
        let own = &graph.reach[*to_play];
        let mut cells = Vec::from_iter(graph.empty - (own.sides[0] & own.sides[1]));
        if let Some(&dead) = cells.iter().find(|&&cell| matches!(graph.fate(cell), Fate::Dead(_))) {
            return vec![dead];
        }
        cells.sort_by_key(|&cell| (own.near[cell] & graph.empty).len());
        let mut worse = Bits::NONE;
        cells.retain(|&cell| {
            let is_kept = !worse.has(cell);
            if is_kept {
                worse |= graph.killers(cell, *to_play);
            }
            is_kept
        });
        cells
    }
}

impl<const N: usize> Game for Reverse<N> {
    type Position = State<N>;
    type Move = u16;
    type Zone = ();
    type Node = ();

    fn key(&self, state: &State<N>) -> Key {
        state.graph.key(state.to_play)
    }

    fn visit(&mut self, state: &State<N>, children: &mut Vec<Child<u16>>) -> Visit<Self> {
        match state.graph.connected {
            Some(colour) if colour == state.to_play => return Visit::Lost(()),
            Some(_) => return Visit::Won((), None),
            None => {}
        }
        children.extend(Self::moves(state).into_iter().map(|cell| Child {
            by: cell as u16,
            key: self.key(&Self::after(state, cell)),
            guess: Numbers { win: 1, loss: 1 },
        }));
        Visit::Open(())
    }

    fn play(&mut self, state: &State<N>, _: &(), by: u16) -> State<N> {
        Self::after(state, by.into())
    }

    fn won(&mut self, _: &State<N>, _: &(), _: u16, _: ()) {}

    fn refute(&mut self, _: &State<N>, _: &mut (), _: u16, _: ()) {}

    fn is_open(&self, _: &(), _: u16) -> bool {
        true
    }

    fn lost(&mut self, _: &State<N>, _: &()) {}
}

pub(super) struct ReverseProver<const N: usize> {
    numbering: Numbering,
    board: Board,
    to_play: Colour,
    search: Search<Reverse<N>>,
}

impl<const N: usize> ReverseProver<N> {
    pub fn new(board: &Board, to_play: Colour, bytes: usize) -> Self {
        let (numbering, search) = (Numbering::new(board), Search::new(bytes));
        Self { numbering, board: board.clone(), to_play, search }
    }

    fn state(&self, line: &[Cell]) -> State<N> {
        let root = State { graph: Graph::new(&self.board, &self.numbering), to_play: self.to_play };
        let numbers = line.iter().filter_map(|&cell| self.numbering.number(cell));
        numbers.fold(root, |state, cell| Reverse::after(&state, cell))
    }
}

impl<const N: usize> Prover for ReverseProver<N> {
    fn prove(&mut self, line: &[Cell], budget: &mut Budget) -> Option<Proof> {
        let state = self.state(line);
        let solved = self.search.solve(&mut Reverse, &state, budget)?;
        Some(Proof {
            winner: if solved.won { state.to_play } else { !state.to_play },
            by: solved.by.map(|by| self.numbering.cell(by.into())),
            win_set: self.numbering.cells(state.graph.empty),
        })
    }

    fn defence(&mut self, line: &[Cell]) -> Option<Cell> {
        let state = self.state(line);
        let work = |&cell: &usize| self.search.work(Reverse.key(&Reverse::after(&state, cell)));
        let stiffest = Reverse::moves(&state).into_iter().max_by_key(work);
        let cell = stiffest.or(state.graph.empty.first())?;
        state.graph.connected.is_none().then(|| self.numbering.cell(cell))
    }
}
