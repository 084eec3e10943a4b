//! Play round one group or one diagram, steered and judged by the network: a Monte Carlo tree search
//! whose value is the ownership of some points.
//!
//! One pass of the network assumes that each side plays where the whole board is most urgent. Here
//! both sides care for nothing but those points, as a reader who asks about them does.

use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet, hull};

use crate::Margins;
use crate::{Ownership, exp};

/// Play stays within this many steps of the stones, and of those that are played later.
const NEAR: usize = 3;
/// The most moves that are tried in one position, beside the pass.
const WIDEST: usize = 10;
const DEEPEST: usize = 40;
/// The weight of a move's prior against its value so far: the constant of the PUCT formula.
const EXPLORATION: f32 = 1.0;
/// An untried move is expected to be this much worse than its position looks.
const UNTRIED_HANDICAP: f32 = 0.15;
const PASS_PRIOR: f32 = 0.04;
/// A move with fewer visits is too uncertain to be shown in a line.
const FEWEST_VISITS: u32 = 3;
/// In a diagram, a value of 1 is a lead of so many points.
const LARGE_LEAD: f32 = 50.0;

/// A position with its side to move. Its values are the owner's, from -1 to 1.
struct Node {
    ownership: Ownership,
    to_play: Colour,
    /// What the network says of it with no search.
    glance: f32,
    /// The mean of the glance and of the moves' values, weighted by visits.
    value: f32,
    visits: u32,
    edges: Vec<Edge>,
}

struct Edge {
    by: Move,
    prior: f32,
    to: Option<Box<Node>>,
}

#[derive(Clone)]
struct Place {
    board: Board,
    to_play: Colour,
    ko: Option<Point>,
    has_passed: bool,
    /// The points on which play may happen.
    near: PointSet,
}

/// What the two sides play for.
#[derive(Clone, Copy)]
struct Prize {
    owner: Colour,
    points: PointSet,
    /// The value of owning them all.
    worth: f32,
}

/// The fate of some stones with one side to move, which each [`step`](Self::step) makes surer.
pub struct Lookahead {
    prize: Prize,
    start: Place,
    root: Node,
}

impl Lookahead {
    /// `ownership` is that of the board, and `ko` is a point that `to_play` may not retake at once.
    pub fn new(
        board: &Board,
        ownership: &Ownership,
        stones: PointSet,
        (to_play, ko): (Colour, Option<Point>),
    ) -> Self {
        let owner = if stones.intersects(&board.stones(Colour::Black)) {
            Colour::Black
        } else {
            Colour::White
        };
        let near = near(board, ownership, owner, &stones);
        Self::start(
            board,
            ownership,
            (Prize { owner, points: stones, worth: 1.0 }, near),
            (to_play, ko),
        )
    }

    /// The same for all the stones of a diagram, and the points among them.
    pub fn of_diagram(board: &Board, ownership: &Ownership, turn: (Colour, Option<Point>)) -> Self {
        let (stones, all) = (board.occupied(), board.size().points());
        let within = |steps| stones.spread(steps, &all) | hull(board.size(), &stones);
        let points = within(1);
        let prize = Prize { owner: turn.0, points, worth: points.len() as f32 / LARGE_LEAD };
        Self::start(board, ownership, (prize, within(2)), turn)
    }

    fn start(
        board: &Board,
        ownership: &Ownership,
        (prize, near): (Prize, PointSet),
        (to_play, ko): (Colour, Option<Point>),
    ) -> Self {
        let takes =
            |&point: &Point| board.clone().play(to_play, point).is_ok_and(|it| !it.is_empty());
        let start =
            Place { board: board.clone(), to_play, ko: ko.filter(takes), has_passed: false, near };
        Self { prize, root: Node::new(&start, ownership.clone(), &prize), start }
    }

    /// Has a first move tried as early as the likeliest one, if it is legal and near the stones.
    pub fn suggest(&mut self, point: Point) {
        let Place { board, to_play, ko, near, .. } = &self.start;
        if near.contains(point) && *ko != Some(point) && board.clone().play(*to_play, point).is_ok()
        {
            let (edges, by) = (&mut self.root.edges, Move::Play(point));
            let prior = edges[0].prior;
            match edges.iter_mut().find(|it| it.by == by) {
                Some(edge) => edge.prior = prior,
                None => edges.push(Edge { by, prior, to: None }),
            }
        }
    }

    /// Runs the network on one more position.
    pub fn step(&mut self) {
        self.root.visit(self.start.clone(), &self.prize, 0);
    }

    /// From 1 if the owner surely keeps the stones, to -1 if they are surely lost.
    pub fn keeps(&self) -> f32 {
        self.root.best().map_or(self.root.value, |(_, node)| node.value)
    }

    /// The same for any points and either side.
    pub fn holds(&self, side: Colour, points: &PointSet) -> f32 {
        let node = self.root.best().map_or(&self.root, |(_, node)| node);
        let (sum, count) = node.total(side, points);
        sum / count
    }

    /// The likeliest play, as far as it has been looked at enough. It has at least one move.
    pub fn line(&self) -> Vec<Move> {
        let best = std::iter::successors(self.root.best(), |(_, node)| node.best());
        let sure = best.enumerate().take_while(|(at, (by, node))| {
            *at == 0 || node.visits >= FEWEST_VISITS && *by != Move::Pass
        });
        let line: Vec<Move> = sure.map(|(_, (by, _))| by).collect();
        if line.is_empty() { vec![self.root.edges[0].by] } else { line }
    }
}

/// The points round the stones, round the chains that share their fate, and round weak neighbours.
fn near(board: &Board, ownership: &Ownership, owner: Colour, stones: &PointSet) -> PointSet {
    let weak = ByColour::from_fn(|side| {
        board.stones(side) - ownership.held(side, !side, 0.7, &board.stones(side))
    });
    let open = board.empty() | weak[owner];
    let group = stones.spread(NEAR, &open).flood(&(weak[owner] | *stones)) | *stones;
    let rivals =
        board.parts(board.whole_chains(&(group.spread(1, &open).grown() & board.stones(!owner))));
    let rivals = rivals.filter(|it| it.intersects(&weak[!owner]) || board.liberties(it).len() <= 3);
    let fight = group.spread(NEAR, &board.size().points());
    fight | PointSet::union(rivals).spread(2, &board.empty())
}

impl Place {
    fn after(mut self, by: Move) -> Self {
        (self.ko, self.has_passed) = (None, by == Move::Pass);
        if let Move::Play(point) = by {
            let captured = self.board.force(self.to_play, point)[!self.to_play];
            self.ko = self.board.ko_after(point, &captured);
            self.near |= PointSet::from(point).spread(2, &self.board.size().points());
        }
        Self { to_play: !self.to_play, ..self }
    }
}

impl Node {
    fn new(place: &Place, ownership: Ownership, prize: &Prize) -> Self {
        let Place { board, to_play, ko, .. } = place;
        let is_legal = |&(point, _): &(Point, f32)| {
            Some(point) != *ko && board.clone().play(*to_play, point).is_ok()
        };
        let moves = ownership.moves(*to_play, &(place.near & board.empty()));
        let moves: Vec<(Point, f32)> = moves.into_iter().filter(is_legal).take(WIDEST).collect();
        let weight = |odds: f32| exp(odds - moves[0].1);
        let total: f32 = moves.iter().map(|it| weight(it.1)).sum();
        let edge = |&(point, odds): &(Point, f32)| Edge {
            by: Move::Play(point),
            prior: weight(odds) / total,
            to: None,
        };
        let pass = Edge { by: Move::Pass, prior: PASS_PRIOR, to: None };
        let glance = prize.worth * ownership.mean(prize.owner, *to_play, &prize.points);
        Self {
            ownership,
            to_play: *to_play,
            glance,
            value: glance,
            visits: 1,
            edges: moves.iter().map(edge).chain([pass]).collect(),
        }
    }

    /// The sum of a side's margins on some points in this position and those after it, and their number.
    fn total(&self, side: Colour, points: &PointSet) -> (f32, f32) {
        let after = self.edges.iter().filter_map(|it| Some(it.to.as_ref()?.total(side, points)));
        after.fold((self.ownership.mean(side, self.to_play, points), 1.0), |all, it| {
            (all.0 + it.0, all.1 + it.1)
        })
    }

    /// The move with the most visits, the likeliest among equals.
    fn best(&self) -> Option<(Move, &Self)> {
        let tried = self.edges.iter().filter_map(|it| Some((it.by, it.to.as_deref()?)));
        tried.rev().max_by_key(|(_, node)| node.visits)
    }

    /// Follows the best PUCT scores down to one new position, and updates the values on the way.
    fn visit(&mut self, place: Place, prize: &Prize, depth: usize) {
        self.visits += 1;
        let sign = if place.to_play == prize.owner { 1.0 } else { -1.0 };
        let (untried, urge) =
            (sign * self.value - UNTRIED_HANDICAP, EXPLORATION * (self.visits as f32).sqrt());
        let score = |edge: &Edge| match &edge.to {
            Some(node) => sign * node.value + urge * edge.prior / (1 + node.visits) as f32,
            None => untried + urge * edge.prior,
        };
        let Some(edge) = self.edges.iter_mut().rev().max_by(|a, b| score(a).total_cmp(&score(b)))
        else {
            return;
        };
        let is_over = depth == DEEPEST || place.has_passed && edge.by == Move::Pass;
        let next = place.after(edge.by);
        match &mut edge.to {
            Some(node) => node.visit(next, prize, depth + 1),
            None => {
                let mut node = Self::new(&next, Ownership::of(&next.board), prize);
                node.edges.retain(|_| !is_over);
                edge.to = Some(Box::new(node));
            }
        }
        let tried = self.edges.iter().filter_map(|it| it.to.as_deref());
        let (sum, weight) = tried.fold((self.glance, 1.0), |(sum, weight), node| {
            (sum + node.value * node.visits as f32, weight + node.visits as f32)
        });
        self.value = sum / weight;
    }
}
