//! A question as a game for the search: its moves, keys and zones.

use super::effects::Effects;
use super::goal::{Goal, Stage};
use super::graph::{Graph, Layout};
use super::guess::{Guesser, Guide};
use super::nodes::Nodes;
use super::patterns::Patterns;
use super::position::{PASS, Position, START};
use super::recent::Recent;
use super::survey::Survey;
use super::twins::Twins;
use super::view::View;
use super::zone::{Refutations, before_win};
use super::{Question, Scene, Threats};
use crate::go::{ByColour, Colour};
use crate::search::{Child, Game, Key, Solved, Visit, Way};

pub(super) struct Local<N> {
    pub graph: Graph<N>,
    /// The scene, with the question's side to move.
    pub start: Position<N>,
    pub side: Colour,
    /// The only nodes that the first move may take.
    pub first_moves: Option<N>,
    goal: Goal<N>,
    /// Tells this question's positions from any other's in the table.
    pub salt: Key,
    survey: Survey<N>,
    effects: Effects<N>,
    pub guesser: Guesser,
    recent: Recent<Node<N>>,
    pub patterns: Patterns<N>,
}

#[derive(Clone)]
pub(super) struct Node<N> {
    refutations: Refutations<N>,
    twins: Twins<N>,
}

impl<N: Nodes> Local<N> {
    pub fn new(layout: &Layout, scene: &Scene, question: &Question, guide: Guide) -> Self {
        let (graph, side): (Graph<N>, Colour) = (Graph::new(layout), question.side);
        let goal = Goal::new(&graph, layout, scene, question);
        let (marked, kind): (N, u64) = match goal {
            Goal::Capture { targets, need, keep } => (targets | keep, need as u64),
            Goal::Live { stones } => (stones, 2),
            Goal::Settled(answer) => (N::NONE, 3 + u64::from(answer)),
        };
        let (holder, count, waiter) = match question.threats {
            Threats::None => (side, 0, None),
            Threats::Held(colour, count) => (colour, count, None),
            Threats::Removable(count) => (!side, count, (count > 0).then_some(side)),
        };
        let stones = ByColour::from_fn(|colour| graph.nodes(&scene.board.stones(colour)));
        let start = Position {
            stones,
            marked,
            to_play: side,
            ko: scene.ko.and_then(|point| graph.node(point)).unwrap_or(PASS),
            threats: ByColour::from_fn(|colour| if colour == holder { count } else { 0 }),
            waiter,
            last: START,
        };
        let salt = (marked & stones[side])
            .mixed_into(marked.mixed_into(graph.key()))
            .with(2 * kind + side as u64);
        Self {
            graph,
            start,
            side,
            first_moves: None,
            goal,
            salt,
            survey: Survey::default(),
            effects: Effects::new(),
            guesser: Guesser::new(guide),
            recent: Recent::new(),
            patterns: Patterns::default(),
        }
    }

    /// The nodes that may be played here, if they are empty and legal.
    pub fn allowed(&self, position: &Position<N>) -> N {
        self.graph.playable
            & self.first_moves.filter(|_| position.last == START).unwrap_or(self.graph.all)
    }

    /// The winner, if the position is decided with no search.
    pub fn settled(&mut self, position: &Position<N>) -> Option<Colour> {
        if let Stage::Won { winner, .. } = self.stage(position) { Some(winner) } else { None }
    }

    /// Whether the targets are off the board, so that only the stones to keep are still at stake.
    pub fn has_captured(&self, position: &Position<N>) -> bool {
        self.goal.pressing(self.side, position).0 != self.side
    }

    fn stage(&mut self, position: &Position<N>) -> Stage<N> {
        self.survey.take(&self.graph, position);
        let (presser, goal) = self.goal.pressing(self.side, position);
        goal.stage(presser, &self.graph, position, &self.survey)
    }

    /// Decides the position, or lists its moves with their first proof numbers.
    pub fn expand(&mut self, position: &Position<N>, children: &mut Vec<Child<u8>>) -> Visit<Self> {
        let mover = position.to_play;
        let (presser, defender, held, decisive, room) = match self.stage(position) {
            Stage::Won { winner, zone } if winner == mover => return Visit::Won(zone, None),
            Stage::Won { zone, .. } => return Visit::Lost(zone),
            Stage::Open { presser, defender, held, decisive, room } => {
                (presser, defender, held, decisive, room)
            }
        };
        let mut moves = self.effects.weigh(&self.graph, position, &self.survey);
        let suicides = self.survey.empty & self.graph.playable & !moves;
        if position.ko != PASS && position.threats[mover] == 0 {
            moves &= !N::one(position.ko);
        }
        let is_limited = self.allowed(position) != self.graph.playable;
        moves &= self.allowed(position);
        let twins = if decisive.any() && !is_limited {
            Twins::find(&self.graph, &self.survey, mover, decisive)
        } else {
            Twins::default()
        };
        moves &= !twins.spare(mover);

        // The holder would answer a pass with a pass, so the presser's is of use only to lift a ban
        // or to wait out the threats.
        let may_pass =
            mover != presser || is_limited || position.ko != PASS || position.waiter == Some(mover);
        let view = View {
            graph: &self.graph,
            position,
            survey: &self.survey,
            effects: &self.effects,
            room: &room,
            presser,
            defender,
        };
        for &(by, guess) in self.guesser.guess(&view, may_pass, moves) {
            let next = if by == PASS {
                position.pass()
            } else {
                position.place(&self.graph, by, self.effects[by].captured)
            };
            children.push(Child { by, key: next.key(self.salt), guess });
        }
        Visit::Open(Node {
            refutations: Refutations::new(suicides, held.filter(|_| !may_pass)),
            twins,
        })
    }
}

impl<N: Nodes> Game for Local<N> {
    type Position = Position<N>;
    type Move = u8;
    type Zone = N;
    type Node = Node<N>;

    fn key(&self, position: &Position<N>) -> Key {
        match self.first_moves {
            Some(moves) if position.last == START => position.key(moves.mixed_into(self.salt)),
            _ => position.key(self.salt),
        }
    }

    fn visit(&mut self, position: &Position<N>, children: &mut Vec<Child<u8>>) -> Visit<Self> {
        let changed = (position.stones.black | position.stones.white) & !position.marked;
        if let Some(Solved { won, by, zone }) =
            self.patterns.find(&self.graph, position, changed).filter(|_| position.last != START)
        {
            return if won { Visit::Won(zone, by) } else { Visit::Lost(zone) };
        }
        let key = self.key(position);
        if let Some(node) = self.recent.recall(key, children) {
            return Visit::Open(node);
        }
        let visit = self.expand(position, children);
        if let Visit::Open(node) = &visit {
            self.recent.remember(key, node, children);
        }
        visit
    }

    fn play(&mut self, position: &Position<N>, _: &Node<N>, by: u8) -> Position<N> {
        position.play(&self.graph, by)
    }

    fn won(&mut self, position: &Position<N>, _: &Node<N>, by: u8, after: N) -> N {
        self.guesser.note_win(position, by);
        let spends_threat = by != PASS && by == position.ko;
        before_win(&self.graph, position, by, after) | if spends_threat { N::KO } else { N::NONE }
    }

    fn refute(&mut self, position: &Position<N>, node: &mut Node<N>, by: u8, after: N) {
        let twins = if by == PASS { N::NONE } else { node.twins.of(by) };
        node.refutations.add(&self.graph, position, by, twins, after);
    }

    #[inline]
    fn is_open(&self, node: &Node<N>, by: u8) -> bool {
        by == PASS || node.refutations.is_open(N::one(by) | node.twins.of(by))
    }

    fn lost(&mut self, position: &Position<N>, node: &Node<N>) -> N {
        let wants_threat = position.ko != PASS && node.refutations.is_open(N::one(position.ko));
        node.refutations.conclude(&self.graph, position, node.twins.wasted)
            | if wants_threat { N::KO } else { N::NONE }
    }

    fn repetition(&self, position: &Position<N>) -> (bool, N) {
        (position.to_play != self.goal.pressing(self.side, position).0, self.graph.all)
    }

    fn proved(&mut self, position: &Position<N>, solved: Solved<u8, N>, work: u32) {
        if work > 1 && position.last != START {
            self.patterns.insert(&self.graph, position, solved);
        }
    }

    fn plainer(&self, position: &Position<N>) -> Option<Key> {
        (position.threats != ByColour::default()).then(|| {
            self.key(&Position { threats: ByColour::default(), waiter: None, ..*position })
        })
    }

    /// Threats never hurt the side that has them.
    fn carries(&self, position: &Position<N>, way: Way, won: bool, zone: N) -> bool {
        let winner_has_threats = (position.threats[position.to_play] > 0) == won;
        match way {
            Way::FromPlainer => !zone.meets(N::KO) || winner_has_threats,
            Way::ToPlainer => {
                position.waiter.is_none() && (!zone.meets(N::KO) || !winner_has_threats)
            }
        }
    }

    /// The same stones are reached in many orders, so the lesser moves count for only a part.
    fn total(&self, sum: u64, largest: u32, _: usize) -> u64 {
        u64::from(largest) + (sum - u64::from(largest)) * 3 / 8
    }

    fn patience(&self) -> u64 {
        300
    }
}
