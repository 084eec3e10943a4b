//! How a diagram goes with each side first, by the ownership network alone.
//!
//! The network cannot read an eye space, but it sees what a move is for: which stones it saves, cuts
//! off or captures. So it says what an open diagram asks, and which move is natural.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, PointSet};
use goseki_life::{Need, Setting, nodes_of_network};
use goseki_ownership::Lookahead;

use super::effort;
use super::stakes::Stakes;

/// A group is in doubt if, with its attacker first, its owner has it by less than this. The first is for
/// the opponent of the side to move. It is the higher, since the network misses more kills than lives.
const DOUBTED: [f32; 2] = [0.45, -0.15];
/// With this margin the network is sure enough to contradict a search.
const CLEARLY: f32 = 0.3;
/// The least *swing*, from 0 to 2, by which the first move must change who has a chain.
const LEAST_SWING: f32 = 0.2;
/// Chains near each other are one group if their swings are within this ratio, and readings are close
/// if their worths are.
pub(super) const CLOSE: f32 = 0.7;

pub(super) struct Sketch {
    board: Board,
    to_play: Colour,

    /// With the side to move first, and with its opponent.
    plays: [Lookahead; 2],
    is_deep: bool,
    /// What it has cost.
    pub nodes: u64,
}

impl Sketch {
    /// A quick one, which tells the stones in doubt from the rest.
    pub fn new(setting: &Setting, to_play: Colour, budget: &mut Budget) -> Self {
        let (board, turns) = (setting.board.clone(), [(to_play, setting.ko), (!to_play, None)]);
        let plays = turns.map(|turn| Lookahead::of_diagram(&board, setting.ownership(), turn));
        let mut sketch = Self { board, to_play, plays, is_deep: false, nodes: 0 };
        sketch.play_on(effort::QUICK_SKETCH, budget);
        sketch
    }

    /// Makes it good enough to give an answer.
    pub fn deepen(&mut self, budget: &mut Budget) {
        if !std::mem::replace(&mut self.is_deep, true) {
            self.play_on(effort::DEEP_SKETCH, budget);
        }
    }

    fn play_on(&mut self, passes: [usize; 2], budget: &mut Budget) {
        let nodes = nodes_of_network(&self.board);
        for (play, passes) in self.plays.iter_mut().zip(passes) {
            for _ in (0..passes).take_while(|_| budget.spend(nodes)) {
                play.step();
                self.nodes += nodes;
            }
        }
    }

    /// The likeliest play. It has at least one move.
    pub fn line(&self) -> Vec<Move> {
        self.plays[0].line()
    }

    /// By how much the side to move has some points if it moves first, and if it does not.
    fn margins(&self, points: &PointSet) -> [f32; 2] {
        self.plays.each_ref().map(|it| it.holds(self.to_play, points))
    }

    fn swing(&self, stones: &PointSet) -> f32 {
        let [first, second] = self.margins(stones);
        first - second
    }

    /// What moving first is worth on these stones.
    fn worth(&self, stones: &PointSet) -> f32 {
        self.swing(stones) * stones.len() as f32
    }

    /// Whether the stones may well die. If not, the diagram hardly asks about them.
    pub fn doubts(&self, stakes: Stakes) -> bool {
        let [first, second] = self.margins(&stakes.stones());
        match stakes.defender() {
            Some(side) if side == self.to_play => second < DOUBTED[1],
            Some(_) => -first < DOUBTED[0],
            None => true,
        }
    }

    /// Whether the side to move is expected to get these stones.
    pub fn gets(&self, stones: &PointSet) -> bool {
        self.margins(stones)[0] >= CLEARLY
    }

    /// The readings on which moving first is worth nearly as much as on these.
    pub fn rivals(&self, stones: &PointSet) -> Vec<Stakes> {
        let (mut all, least) = (self.readings(), CLOSE * self.worth(stones));
        all.retain(|it| self.worth(&it.stones()) >= least);
        all
    }

    /// For each side, the stones whose fate the first move changes most. The larger change is first.
    pub fn readings(&self) -> Vec<Stakes> {
        swinging(&self.board, self.to_play, |stones| self.swing(stones))
    }
}

/// For each side, the stones with the largest swing. Those on which it is worth more are first.
pub(super) fn swinging(
    board: &Board,
    to_play: Colour,
    swing: impl Fn(&PointSet) -> f32,
) -> Vec<Stakes> {
    let of_side = |defender: Colour| {
        let (main, stones) = swinging_groups(board, defender, &swing).next()?;
        // One chain is captured or saved, and a group killed or given life.
        let need = if stones == main { Need::All } else { Need::Some };
        Some(Stakes::Group { defender, stones, need })
    };
    let worth = |it: &Stakes| swing(&it.stones()) * it.stones().len() as f32;
    let mut all: Vec<Stakes> = [!to_play, to_play].into_iter().filter_map(of_side).collect();
    all.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    all
}

/// A side's stones that swing together, each group with its main chain. The weightiest is first.
pub(crate) fn swinging_groups(
    board: &Board,
    side: Colour,
    swing: impl Fn(&PointSet) -> f32,
) -> impl Iterator<Item = (PointSet, PointSet)> {
    let chains = board.stones(side).components().map(|it| (it, swing(&it)));
    let mut chains: Vec<(PointSet, f32)> = chains.filter(|it| it.1 >= LEAST_SWING).collect();
    std::iter::from_fn(move || {
        // The square favours a chain whose fate is reversed over a long one that is only eased.
        let weight = |(chain, swing): &(PointSet, f32)| swing * chain.len() as f32 * swing;
        let &(main, swing) = chains.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        let alike =
            PointSet::union(chains.iter().filter(|it| it.1 >= CLOSE * swing).map(|it| it.0));
        let stones = main.flood(&alike.spread(1, &board.empty())) & alike;
        chains.retain(|it| !it.0.intersects(&stones));
        Some((main, stones))
    })
}
