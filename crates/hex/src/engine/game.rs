//! Hex as a game for the proof search. The zone of a proof is a *win-set*: the winner still wins
//! if the loser is given every empty cell outside it.

use std::rc::Rc;

use goseki_dfpn::{Child, Game, Key, Numbers, Visit};
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::graph::State;
use super::survey::{Choice, Choices, Survey, Surveyor};
use super::win_sets;

pub struct Node<const N: usize> {
    choices: Rc<Choices<N>>,
    /// The win-sets that have refuted moves.
    refutations: Vec<Bits<N>>,
    mustplay: Bits<N>,
}

impl<const N: usize> Node<N> {
    fn choice(&self, cell: u16) -> &Choice<N> {
        let mut moves = self.choices.moves.iter();
        moves.find(|choice| choice.cell == usize::from(cell)).expect("a move of this node")
    }
}

/// Its positions have their dead and captured cells filled.
pub struct Hex<const N: usize> {
    pub surveyor: Surveyor<N>,
    /// A survey costs far more than a visit, so the latest are kept, in two generations.
    recent: FxHashMap<Key, Rc<Choices<N>>>,
    older: FxHashMap<Key, Rc<Choices<N>>>,
    recent_bytes: usize,
    most_bytes: usize,
}

impl<const N: usize> Hex<N> {
    pub fn new(surveyor: Surveyor<N>, most_bytes: usize) -> Self {
        let (recent, older) = Default::default();
        Self { surveyor, recent, older, recent_bytes: 0, most_bytes }
    }

    pub fn survey(&mut self, state: &State<N>) -> Survey<N> {
        let key = self.key(state);
        if let Some(choices) = self.recent.get(&key) {
            return Survey::Open(Rc::clone(choices));
        }
        let kept = self.older.remove(&key).map(Survey::Open);
        let survey = kept.unwrap_or_else(|| self.surveyor.survey(&state.graph, state.to_play));
        if let Survey::Open(choices) = &survey {
            self.remember(key, choices);
        }
        survey
    }

    fn remember(&mut self, key: Key, choices: &Rc<Choices<N>>) {
        /// The entry, the counts and the allocator's own share.
        const OVERHEAD: usize = 200;
        if self.recent_bytes > self.most_bytes / 2 {
            self.older = std::mem::take(&mut self.recent);
            self.recent_bytes = 0;
        }
        self.recent_bytes += OVERHEAD + choices.bytes();
        self.recent.insert(key, Rc::clone(choices));
    }
}

impl<const N: usize> Game for Hex<N> {
    type Position = State<N>;
    type Move = u16;
    type Zone = Bits<N>;
    type Node = Node<N>;

    fn key(&self, state: &State<N>) -> Key {
        state.graph.key(state.to_play)
    }

    fn visit(&mut self, state: &State<N>, children: &mut Vec<Child<u16>>) -> Visit<Self> {
        let choices = match self.survey(state) {
            Survey::Won(win_set, by) => return Visit::Won(win_set, by.map(|by| by as u16)),
            Survey::Lost(win_set) => return Visit::Lost(win_set),
            Survey::Open(choices) => choices,
        };
        children.extend(choices.moves.iter().map(|choice| Child {
            by: choice.cell as u16,
            key: choice.key,
            guess: Numbers { win: 20, loss: (10.0 * choice.doubt) as u32 },
        }));
        Visit::Open(Node { choices, refutations: Vec::new(), mustplay: Bits::ALL })
    }

    fn play(&mut self, state: &State<N>, node: &Node<N>, by: u16) -> State<N> {
        let mut graph = node.choices.settled.as_ref().map_or(&state.graph, |(it, _)| it).clone();
        graph.play(by.into(), state.to_play);
        State { graph, to_play: !state.to_play }
    }

    fn won(&mut self, state: &State<N>, node: &Node<N>, by: u16, after: Bits<N>) -> Bits<N> {
        let win_set = after
            | node.choice(by).fill.captured[state.to_play]
            | node.choices.captured(state.to_play)
            | Bits::one(by.into());
        self.surveyor.shrink(&state.graph, win_set, state.to_play)
    }

    fn refute(&mut self, state: &State<N>, node: &mut Node<N>, by: u16, after: Bits<N>) {
        let win_set = after | node.choice(by).fill.captured[!state.to_play];
        node.mustplay &= win_set;
        node.refutations.push(win_set);
    }

    fn is_open(&self, node: &Node<N>, by: u16) -> bool {
        node.mustplay.has(by.into())
    }

    fn lost(&mut self, state: &State<N>, node: &Node<N>) -> Bits<N> {
        let sets = [&node.choices.win_sets[..], &node.refutations].concat();
        if sets.is_empty() {
            return state.graph.empty;
        }
        let inferior = &node.choices.inferior;
        let open = Bits::ALL - inferior.iter().map(|&(cell, _)| cell).collect();
        let (union, common) = win_sets::combine(&sets, open);
        let union = union | node.choices.captured(!state.to_play);
        let unrefuted = inferior.iter().filter(|&&(cell, _)| common.has(cell));
        let win_set = unrefuted.fold(union, |all, &(_, needed)| all | needed);
        self.surveyor.shrink(&state.graph, win_set, !state.to_play)
    }

    /// Focused df-pn: the weaker moves wait until the stronger ones are refuted.
    fn width(&self, _: &Node<N>, open: usize) -> usize {
        1 + (2 * open).div_ceil(5)
    }
}
