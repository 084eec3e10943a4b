//! The interface to a posed question. It translates between points of the board and nodes.

use goseki_dfpn::{Budget, Child, Game};
use goseki_go::{Colour, Move, PointSet};

use super::count::Counter;
use super::estimate::Estimate;
use super::question::Turn;
use super::rules::{Nodes, PASS, Position};
use super::threads::{ALONE, Worker};

/// No line is shown beyond this many moves.
const LONGEST_LINE: usize = 120;

/// A proved answer.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub winner: Colour,
    /// The winner's move, if it is the winner's turn and the position is not decided as it stands.
    pub by: Option<Move>,
    /// The points of the area that the proof depends on.
    pub zone: PointSet,
}

/// A legal move, and how far the search has gone into it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub by: Move,
    /// The nodes searched after it: for a losing move, a measure of its resistance.
    pub work: u32,
    /// Whether it is known to win for the player who makes it, or to lose.
    pub wins: Option<bool>,
    /// The move's initial proof number. The larger it is, the less the network likes the move.
    pub doubt: u32,
    /// How its search is going for that player, from -1 to 1.
    pub prospects: f32,
}

/// A question about a scene. A turn with an illegal move, or with one outside the area, has no answer.
pub trait Query {
    /// Allows only these points, or a pass, as the first move from the scene.
    fn limit_first_move(&mut self, points: &PointSet);

    /// The answer, or `None` when the budget ends.
    fn answer(&mut self, turn: &Turn, budget: &mut Budget) -> Option<Answer>;

    /// The nodes that an unfinished search has had, and how it is going for a side, from -1 to 1.
    fn progress(&self, turn: &Turn, side: Colour) -> Option<(u64, f32)>;

    /// Whether the win needs no more moves to show it: the target is captured, or static analysis
    /// decides the position, as with two eyes or no room for two.
    fn is_plain(&mut self, turn: &Turn, winner: Colour) -> bool;

    /// Whether the search so far has met a repetition with no pass in it.
    fn has_met_cycle(&self) -> bool;

    /// Black's lead in the scene's area after best play, whatever the question. Under territory rules
    /// it counts the prisoners from this turn on.
    fn count(&mut self, turn: &Turn, by_area: bool, budget: &mut Budget) -> Option<i32>;

    /// The legal moves, then the pass. It searches nothing.
    fn candidates(&mut self, turn: &Turn) -> Vec<Candidate>;

    /// Improves an estimate, which must be of this question and turn, and gives its likeliest line.
    fn estimate(&mut self, estimate: &mut Estimate, turn: &Turn, budget: &mut Budget) -> Vec<Move>;

    /// The principal variation: the winner's moves against the best resistance, until the result is
    /// plain or nothing is left to try.
    fn line(&mut self, from: &Turn, budget: &mut Budget) -> Vec<Move> {
        let (mut turn, mut line) = (from.clone(), Vec::new());
        while line.len() < LONGEST_LINE
            && let Some(answer) = self.answer(&turn, budget)
            && !self.is_plain(&turn, answer.winner)
            && let Some(by) =
                answer.by.or_else(|| best_resistance(self.candidates(&turn), &answer.zone))
        {
            let earlier = line.iter().rev().skip(1).step_by(2).filter(|&&it| it == by);
            if earlier.count() >= 3 || by == Move::Pass && line.last() == Some(&by) {
                break;
            }
            line.push(by);
            turn = turn.then(by);
        }
        line.truncate(line.iter().rposition(|&by| by != Move::Pass).map_or(0, |last| last + 1));
        line
    }
}

/// The losing move in the zone that took the most nodes to refute. A stone shows the reader more
/// than a pass does, so its nodes count three times.
fn best_resistance(mut candidates: Vec<Candidate>, zone: &PointSet) -> Option<Move> {
    candidates.retain(|it| it.by.point().is_none_or(|point| zone.contains(point)));
    let resistance = |it: &&Candidate| u64::from(it.work) * if it.by == Move::Pass { 1 } else { 3 };
    candidates.iter().rev().max_by_key(resistance).map(|it| it.by)
}

/// The workers for one width of node set. The leader runs on the caller's thread.
pub(super) struct Searcher<N: Nodes> {
    pub leader: Worker<N>,
    pub helpers: Vec<Worker<N>>,
    pub counter: Option<Counter<N>>,
}

impl<N: Nodes> Searcher<N> {
    /// Replays a turn. A ko may be retaken at once here, as if a threat had been played elsewhere.
    fn position(&self, Turn { played, to_play }: &Turn) -> Option<Position<N>> {
        let graph = &self.leader.game.graph;
        let turn_to = |position: Position<N>, colour: Colour| {
            if position.to_play == colour {
                position
            } else {
                Position { to_play: colour, ko: PASS, ..position }
            }
        };
        let first = played.first().map_or(*to_play, |first| first.0);
        let mut position = Position { to_play: first, ..self.leader.game.start };
        // The scene's ban stands only if that move would take a ko for the side that moves first.
        let ko = position.ko;
        if ko != PASS && !(position.may_play(graph, ko) && position.play(graph, ko).ko != PASS) {
            position.ko = PASS;
        }
        for &(colour, by) in played {
            position = turn_to(position, colour);
            let node = match by {
                Move::Play(point) => {
                    graph.node(point).filter(|&it| position.may_play(graph, it))?
                }
                Move::Pass => PASS,
            };
            position = position.play(graph, node);
        }
        Some(turn_to(position, *to_play))
    }

    fn as_move(&self, node: u8) -> Move {
        self.leader.game.graph.point(node).map_or(Move::Pass, Move::Play)
    }
}

impl<N: Nodes> Query for Searcher<N> {
    fn limit_first_move(&mut self, points: &PointSet) {
        self.leader.game.first_moves = Some(self.leader.game.graph.nodes(points));
    }

    fn answer(&mut self, turn: &Turn, budget: &mut Budget) -> Option<Answer> {
        let position = self.position(turn)?;
        let Self { leader, helpers, .. } = self;
        if !helpers.is_empty()
            && budget.capped(ALONE, |part| leader.solve(&position, part)).is_none()
            && budget.left() > ALONE
        {
            leader.lead(helpers, &position, |leader, inboxes| {
                while !budget.is_spent() && !leader.search_slice(&position, (inboxes, 0), budget) {}
            });
        }
        let solved = leader.solve(&position, budget);
        leader.game.write_examples(&leader.search);
        let solved = solved?;
        Some(Answer {
            winner: if solved.won { turn.to_play } else { !turn.to_play },
            by: solved.by.map(|node| self.as_move(node)),
            zone: self.leader.game.graph.points(solved.zone.nodes | solved.zone.eyes),
        })
    }

    fn progress(&self, turn: &Turn, side: Colour) -> Option<(u64, f32)> {
        let Worker { game, search } = &self.leader;
        let key = game.key(&self.position(turn)?);
        let prospects = search.prospects(key)?;
        Some((search.work(key).into(), if side == turn.to_play { prospects } else { -prospects }))
    }

    fn is_plain(&mut self, turn: &Turn, winner: Colour) -> bool {
        self.position(turn).is_some_and(|position| {
            let goal = &self.leader.game.goal;
            winner == goal.side && goal.has_captured(position.marked)
                || self.leader.game.settled(&position).is_some()
        })
    }

    fn has_met_cycle(&self) -> bool {
        self.leader.game.has_met_cycle()
    }

    fn count(&mut self, turn: &Turn, by_area: bool, budget: &mut Budget) -> Option<i32> {
        let position = self.position(turn)?;
        let counter = self.counter.get_or_insert_default();
        counter.count(&self.leader.game.graph, &position, by_area, budget)
    }

    fn candidates(&mut self, turn: &Turn) -> Vec<Candidate> {
        let Some(position) = self.position(turn) else { return Vec::new() };
        let mut children: Vec<Child<u8>> = Vec::new();
        self.leader.game.expand(&position, &mut children);
        let Worker { game, search } = &self.leader;
        let is_legal = |&node: &u8| {
            position.may_play(&game.graph, node)
                && (node != position.ko || position.threats[turn.to_play] > 0)
        };
        let candidate = |node: u8| {
            let key = game.key(&position.child(&game.graph, node));
            let decided = search.numbers(key).filter(|numbers| numbers.win.min(numbers.loss) == 0);
            let wins = decided.map(|numbers| numbers.loss == 0);
            let child = children.iter().find(|child| child.by == node);
            Candidate {
                by: self.as_move(node),
                work: search.work(key),
                prospects: wins.map_or(-search.prospects(key).unwrap_or_default(), |it| {
                    if it { 1.0 } else { -1.0 }
                }),
                wins,
                doubt: child.map_or(u32::MAX, |child| child.guess.loss),
            }
        };
        (game.allowed(&position) & !game.left_out(turn.to_play))
            .each()
            .filter(is_legal)
            .chain([PASS])
            .map(candidate)
            .collect()
    }

    fn estimate(&mut self, estimate: &mut Estimate, turn: &Turn, budget: &mut Budget) -> Vec<Move> {
        if let Some(root) = self.position(turn) {
            // The helpers go on with the proof meanwhile.
            let helpers = if budget.left() > ALONE { &mut self.helpers[..] } else { &mut [] };
            self.leader.lead(helpers, &root, |leader, _| estimate.improve(leader, &root, budget));
        }
        let line = Vec::from_iter(estimate.line().map(|node| self.as_move(node)));
        // Where it ends in a position that is decided, the proof goes on.
        let end = line.iter().fold(turn.clone(), |turn, &by| turn.then(by));
        [line, self.line(&end, &mut Budget::nodes(0))].concat()
    }
}
