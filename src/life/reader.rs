//! Asking questions, and reading the answers back in points of the board.

use super::estimate::Estimate;
use super::game::Local;
use super::graph::Layout;
use super::guess::{Guide, WEIGHTS};
use super::network::Network;
use super::nodes::Nodes;
use super::position::{PASS, Position};
use super::{Question, Scene};
use crate::go::{Colour, Move, PointSet};
use crate::search::{Budget, Child, Game, Search};

/// No line is shown beyond this many moves.
const LONGEST_LINE: usize = 120;

/// Holds the search's table, which remembers every question put to it.
pub(crate) struct Reader {
    memory: usize,
    guide: Guide,
    narrow: Desk<u64>,
    wide: Desk<u128>,
}

/// The search for one size of sets of nodes.
struct Desk<N: Nodes> {
    search: Search<Local<N>>,
    /// The latest games, oldest first, kept for their patterns.
    games: Vec<Local<N>>,
}

impl<N: Nodes> Desk<N> {
    const GAMES: usize = 3;

    fn new(memory: usize) -> Self {
        Self { search: Search::new(memory), games: Vec::new() }
    }

    fn pose(&mut self, mut game: Local<N>) -> Reading<'_> {
        if let Some(same) = self.games.iter().position(|earlier| earlier.salt == game.salt) {
            game.patterns = self.games.remove(same).patterns;
        } else if self.games.len() == Self::GAMES {
            self.games.remove(0);
        }
        Reading(Box::new(Posed { game: self.games.push_mut(game), search: &mut self.search }))
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the area has {0} points to search, and the most is 127")]
pub(crate) struct TooLarge(usize);

impl Scene<'_> {
    /// Whether the area is small enough to be posed.
    pub fn fits(&self) -> bool {
        Layout::new(self).node_count() <= u128::CAPACITY
    }
}

impl Reader {
    /// A reader whose tables grow to at most this many bytes together.
    pub fn new(memory: usize) -> Self {
        let table = memory / 8 * 7;
        Self {
            memory,
            guide: Guide::Shapes(WEIGHTS),
            narrow: Desk::new(table),
            wide: Desk::new(table),
        }
    }

    /// Like [`Self::new`], for long searches: each node costs more, and far fewer are needed. It
    /// leaves room for estimates.
    pub fn for_problems(memory: usize) -> Self {
        Self { guide: Guide::Network(Network::trained()), ..Self::new(memory / 2) }
    }

    /// The nodes that all estimates together may take, which is as much memory as the tables have.
    pub fn most_estimated(&self) -> u64 {
        (self.memory / Estimate::NODE_BYTES) as u64
    }

    pub fn pose(&mut self, scene: &Scene, question: &Question) -> Result<Reading<'_>, TooLarge> {
        let layout = Layout::new(scene);
        match layout.node_count() {
            ..=u64::CAPACITY => {
                self.wide.search.shrink_to(self.memory / 16);
                Ok(self.narrow.pose(Local::new(&layout, scene, question, self.guide)))
            }
            count if count <= u128::CAPACITY => {
                self.narrow.search.shrink_to(self.memory / 16);
                Ok(self.wide.pose(Local::new(&layout, scene, question, self.guide)))
            }
            count => Err(TooLarge(count)),
        }
    }
}

/// A proved answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    /// Whether the question's side reaches its aim.
    pub succeeds: bool,
    /// The winner's move, if it is the winner's turn: a pass where none is needed.
    pub by: Option<Move>,
    /// Whether the position is decided as it stands, with nothing to search.
    pub is_settled: bool,
    /// The points of the area that the proof depends on.
    pub zone: PointSet,
}

/// A legal move, and how far the search has gone into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub by: Move,
    /// The nodes searched after it: for a losing move, a measure of its resistance.
    pub work: u32,
    /// Whether it is known to win for the player who makes it, or to lose.
    pub wins: Option<bool>,
    /// How unlikely the move looks before any search: more is less likely.
    pub doubt: u32,
}

/// A question about a scene. Each method takes the moves played since the scene, which need not
/// alternate, and the side to move after them. An illegal move, or one outside the area, leaves
/// no answer.
pub(crate) struct Reading<'r>(Box<dyn AnyWidth + 'r>);

impl Reading<'_> {
    /// Allows only these points, or a pass, as the first move from the scene.
    pub fn limit_first_move(&mut self, points: &PointSet) {
        self.0.limit_first_move(points);
    }

    /// The answer, or `None` when the budget ends.
    pub fn answer(
        &mut self,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Option<Answer> {
        self.0.answer(played, to_play, budget)
    }

    /// Whether the question's side reaches its aim, or `None` when the budget ends.
    pub fn succeeds(
        &mut self,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Option<bool> {
        self.answer(played, to_play, budget).map(|answer| answer.succeeds)
    }

    /// Whether the question's side reaches its aim, if that is plain without any search.
    pub fn settled(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Option<bool> {
        self.0.settled(played, to_play)
    }

    /// Improves an estimate of the scene, which must be of this question, and gives its likeliest
    /// line. The reader must be [for problems](Reader::for_problems).
    pub fn estimate(
        &mut self,
        estimate: &mut Estimate,
        to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        self.0.estimate(estimate, to_play, budget)
    }

    /// The legal moves, then the pass. It searches nothing.
    pub fn candidates(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Vec<Candidate> {
        self.0.candidates(played, to_play)
    }

    /// The winner's moves against the stiffest resistance, in turn from `to_play`, until the result
    /// is plain: a capture, two eyes, no room for two, or nothing left to try.
    pub fn line(
        &mut self,
        played: &[(Colour, Move)],
        mut to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let mut moves = played.to_vec();
        while let Some(answer) = self.answer(&moves, to_play, budget)
            && !answer.is_settled
            && !(answer.succeeds && self.0.has_captured(&moves, to_play))
            && moves.len() < played.len() + LONGEST_LINE
        {
            let Some(by) = answer.by.or_else(|| self.stiffest(&moves, to_play, &answer.zone))
            else {
                break;
            };
            let is_repeated =
                moves[played.len()..].iter().filter(|&&earlier| earlier == (to_play, by)).count()
                    >= 3;
            if is_repeated
                || by == Move::Pass
                    && moves.len() > played.len()
                    && moves.last() == Some(&(!to_play, Move::Pass))
            {
                break;
            }
            moves.push((to_play, by));
            to_play = !to_play;
        }
        let mut line: Vec<Move> = moves[played.len()..].iter().map(|&(_, by)| by).collect();
        line.truncate(line.iter().rposition(|&by| by != Move::Pass).map_or(0, |last| last + 1));
        line
    }

    /// The losing move in the zone that took most to refute. A stone is preferred to a pass that
    /// holds out a little longer, since it shows more.
    fn stiffest(
        &mut self,
        played: &[(Colour, Move)],
        to_play: Colour,
        zone: &PointSet,
    ) -> Option<Move> {
        let relevant = self
            .candidates(played, to_play)
            .into_iter()
            .filter(|candidate| candidate.by.point().is_none_or(|point| zone.contains(point)));
        let resistance = |candidate: &Candidate| {
            u64::from(candidate.work) * if candidate.by == Move::Pass { 1 } else { 3 }
        };
        relevant.rev().max_by_key(resistance).map(|candidate| candidate.by)
    }
}

/// A posed question, whatever the size of its sets of nodes.
trait AnyWidth {
    fn estimate(
        &mut self,
        estimate: &mut Estimate,
        to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move>;
    fn settled(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Option<bool>;
    fn has_captured(&self, played: &[(Colour, Move)], to_play: Colour) -> bool;
    fn limit_first_move(&mut self, points: &PointSet);
    fn answer(
        &mut self,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Option<Answer>;
    fn candidates(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Vec<Candidate>;
}

struct Posed<'r, N: Nodes> {
    game: &'r mut Local<N>,
    search: &'r mut Search<Local<N>>,
}

impl<N: Nodes> Posed<'_, N> {
    /// A ko may be retaken at once here, as after a threat that the line leaves out.
    fn after(&self, played: &[(Colour, Move)], to_play: Colour) -> Option<Position<N>> {
        let graph = &self.game.graph;
        let turn_to = |position: Position<N>, colour: Colour| {
            if position.to_play == colour {
                position
            } else {
                Position { to_play: colour, ko: PASS, ..position }
            }
        };
        let mut position = Position {
            to_play: played.first().map_or(to_play, |first| first.0),
            ..self.game.start
        };
        if position.ko != PASS && !self.is_ko(&position) {
            position.ko = PASS;
        }
        for &(colour, by) in played {
            position = turn_to(position, colour);
            let node = match by {
                Move::Play(point) => {
                    graph.node(point).filter(|&node| position.may_play(graph, node))?
                }
                Move::Pass => PASS,
            };
            position = position.play(graph, node);
        }
        Some(turn_to(position, to_play))
    }

    /// Whether the banned move would take a ko for the side to move.
    fn is_ko(&self, position: &Position<N>) -> bool {
        position.may_play(&self.game.graph, position.ko)
            && position.play(&self.game.graph, position.ko).ko != PASS
    }

    fn as_move(&self, node: u8) -> Move {
        self.game.graph.point(node).map_or(Move::Pass, Move::Play)
    }
}

impl<N: Nodes> AnyWidth for Posed<'_, N> {
    fn estimate(
        &mut self,
        estimate: &mut Estimate,
        to_play: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        if let Some(root) = self.after(&[], to_play) {
            estimate.improve(self.game, self.search, &root, budget);
        }
        estimate.line().map(|node| self.as_move(node)).collect()
    }

    fn settled(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Option<bool> {
        Some(self.game.settled(&self.after(played, to_play)?)? == self.game.side)
    }

    fn has_captured(&self, played: &[(Colour, Move)], to_play: Colour) -> bool {
        self.after(played, to_play).is_some_and(|position| self.game.has_captured(&position))
    }

    fn limit_first_move(&mut self, points: &PointSet) {
        self.game.first_moves = Some(self.game.graph.nodes(points));
    }

    fn answer(
        &mut self,
        played: &[(Colour, Move)],
        to_play: Colour,
        budget: &mut Budget,
    ) -> Option<Answer> {
        let position = self.after(played, to_play)?;
        let solved = self.search.solve(self.game, &position, budget)?;
        Some(Answer {
            succeeds: solved.won == (to_play == self.game.side),
            by: solved.won.then(|| self.as_move(solved.by.unwrap_or(PASS))),
            is_settled: self.game.settled(&position).is_some(),
            zone: self.game.graph.points(solved.zone),
        })
    }

    fn candidates(&mut self, played: &[(Colour, Move)], to_play: Colour) -> Vec<Candidate> {
        let Some(position) = self.after(played, to_play) else { return Vec::new() };
        let mut children: Vec<Child<u8>> = Vec::new();
        self.game.expand(&position, &mut children);
        let graph = &self.game.graph;
        let is_legal = |&node: &u8| {
            position.may_play(graph, node) && (node != position.ko || position.threats[to_play] > 0)
        };
        let candidate = |node: u8| {
            let key = self.game.key(&position.play(graph, node));
            let decided =
                self.search.numbers(key).filter(|numbers| numbers.win.min(numbers.loss) == 0);
            Candidate {
                by: self.as_move(node),
                work: self.search.work(key),
                wins: decided.map(|numbers| numbers.loss == 0),
                doubt: children
                    .iter()
                    .find(|it| it.by == node)
                    .map_or(u32::MAX, |it| it.guess.loss),
            }
        };
        self.game.allowed(&position).each().filter(is_legal).chain([PASS]).map(candidate).collect()
    }
}
