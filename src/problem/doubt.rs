//! The groups of a game whose life is in doubt, and where each would be fought over.
//!
//! All of this is a guess, from the stones' shapes and from playouts. It only says where to look.

use std::cmp::Reverse;

use goseki_go::{Board, Chain, Colour, PointSet};
use goseki_ownership::{Effort, Guess, guess};

const PLAYOUTS: Effort = Effort { first_round: 24, rounds: 1, moves: 0 };
/// The share of playouts that stones survive if they look dead, alive, and beyond doubt.
const DEAD: f32 = 0.25;
const ALIVE: f32 = 0.75;
const SAFE: f32 = 0.97;
/// Fewer stones are not worth following.
const FEWEST_STONES: usize = 3;
/// A group is in no danger with this many points to itself within [`STEPS`].
const ROOMY: usize = 18;
/// With at most this many it is in doubt whatever the playouts say, which miss many vital points.
const CRAMPED: usize = 9;
/// The same for stones with at most this many liberties.
const PRESSED: usize = 4;
const STEPS: usize = 3;
/// A chain with at most this many liberties may be cut off and taken, whatever its group does.
const SHORT: usize = 4;
/// A chain with this many is a wall unless it looks dead, since no race with it would be read out.
const LONG: usize = 7;
/// An area is narrowed until it has at most this many empty points.
const WIDEST: usize = 30;

/// Stones of one colour that may die together.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub stones: PointSet,
    /// The longest chains among them, whose fate stands for that of all.
    pub stake: PointSet,
    pub area: PointSet,
    /// The share of playouts in which the stake lived.
    pub lives: f32,
}

impl Doubt {
    /// More for more stones, and for playouts that agree less.
    pub fn urgency(&self) -> f32 {
        self.stones.len() as f32 * (0.02 + self.lives * (1.0 - self.lives))
    }
}

/// Whether a board is played all over, as a diagram of a problem is not.
pub(crate) fn is_game(board: &Board) -> bool {
    let (all, stones) = (board.size().points(), board.occupied());
    let is_near = |colour| 10 * board.stones(colour).spread(5, &all).len() >= 8 * all.len();
    3 * stones.len() >= all.len() && Colour::BOTH.into_iter().all(is_near)
}

/// The groups in doubt, and the chains that are short of liberties.
pub(crate) fn doubts(board: &Board) -> Vec<Doubt> {
    let survey = Survey::new(board);
    let mut doubts = Vec::new();
    for group in survey.groups.iter().filter(|group| group.room < ROOMY) {
        let is_suspect = group.room <= CRAMPED && group.stones.len() > SHORT;
        doubts.extend(survey.doubt(group.owner, group.stones, is_suspect));
    }
    for (chain, _) in survey.chains.iter().filter(|(chain, _)| chain.liberties.len() <= SHORT) {
        if doubts.iter().all(|it| it.stones != chain.stones) {
            doubts.extend(survey.doubt(chain.colour, chain.stones, false));
        }
    }
    doubts
}

/// Chains that the opponent cannot simply cut apart.
struct Group {
    owner: Colour,
    stones: PointSet,
    /// The points that it has to itself.
    room: usize,
}

struct Survey<'a> {
    board: &'a Board,
    guess: Guess,
    /// Each with the share of playouts that it survived.
    chains: Vec<(Chain, f32)>,
    dead: PointSet,
    groups: Vec<Group>,
}

impl<'a> Survey<'a> {
    fn new(board: &'a Board) -> Self {
        let guess = guess(board, PLAYOUTS);
        let with_share = |it: Chain| (it, guess.shares(it.colour, &it.stones).lives);
        let chains: Vec<(Chain, f32)> = board.chains().map(with_share).collect();
        let dead = PointSet::union(chains.iter().filter(|it| it.1 < DEAD).map(|it| it.0.stones));
        let mut survey = Self { board, guess, chains, dead, groups: Vec::new() };
        survey.groups = Colour::BOTH.into_iter().flat_map(|it| survey.groups_of(it)).collect();
        survey
    }

    /// Chains are joined by points that the enemy does not touch, and by two shared liberties.
    fn groups_of(&self, owner: Colour) -> Vec<Group> {
        let (own, enemy) = (self.board.stones(owner), self.board.stones(!owner));
        let quiet = (self.board.empty() - (enemy - self.dead).grown()) | enemy & self.dead;
        let mut links = own.grown() & quiet;
        let chains: Vec<&Chain> =
            self.chains.iter().map(|it| &it.0).filter(|it| it.colour == owner).collect();
        for (at, one) in chains.iter().enumerate() {
            let shared = chains[..at].iter().map(|other| one.liberties & other.liberties);
            links |= PointSet::union(shared.filter(|points| points.len() > 1));
        }
        let group = |part: PointSet| {
            let stones = part & own;
            Group { owner, stones, room: (stones.spread(STEPS, &quiet) - stones).len() }
        };
        (own | links).components().map(group).collect()
    }

    fn doubt(&self, owner: Colour, stones: PointSet, is_suspect: bool) -> Option<Doubt> {
        if stones.len() < FEWEST_STONES
            || stones.intersects(&(self.guess.pass_alive | self.guess.pass_alive_eyes))
        {
            return None;
        }
        let mut chains: Vec<PointSet> = stones.components().collect();
        chains.sort_by_key(|chain| Reverse(chain.len()));
        let stake = chains.into_iter().fold(PointSet::EMPTY, |stake, chain| {
            if 2 * stake.len() < stones.len() { stake | chain } else { stake }
        });
        let shares = self.guess.shares(owner, &stake);
        let is_pressed = self.board.liberties(&stones).len() <= PRESSED.min(stones.len() - 1);
        if shares.lives - shares.seki >= SAFE && !is_pressed && !is_suspect {
            return None;
        }
        let walls = self.walls(owner, &stones);
        // Where that leaves too much in play, only the chains that are short of liberties stay.
        let long = self.chains.iter().filter(|it| it.0.liberties.len() > SHORT && it.1 >= DEAD);
        let more = walls | (PointSet::union(long.map(|it| it.0.stones)) - stones);
        let steps =
            if stones == stake && self.board.liberties(&stones).len() <= SHORT { 1 } else { STEPS };
        let tries = (0..=steps).rev().map(|steps| (walls, steps)).chain([(more, 1), (more, 0)]);
        let mut areas = tries.map(|(walls, steps)| self.area(owner, &stones, &walls, steps));
        let area = areas.find(|it| (*it & self.board.empty()).len() <= WIDEST)?;
        Some(Doubt { stones, stake, area, lives: shares.lives })
    }

    fn walls(&self, owner: Colour, stones: &PointSet) -> PointSet {
        let roomy =
            PointSet::union(self.groups.iter().filter(|it| it.room >= ROOMY).map(|it| it.stones));
        let (beside, own) = (stones.grown(), self.board.liberties(stones).len());
        let near = stones.spread(2, &self.board.empty());
        let is_wall = |&&(chain, lives): &&(Chain, f32)| {
            let liberties = chain.liberties.len();
            let is_racing = chain.colour != owner
                && chain.stones.intersects(&beside)
                && liberties <= own.min(3);
            // Stones inside an eye look alive whenever the group round them looks dead.
            let is_inside =
                chain.colour != owner && liberties <= SHORT && chain.liberties.is_subset(&near);
            let looks_alive = lives >= ALIVE
                || lives >= DEAD && (liberties >= LONG || chain.stones.intersects(&roomy));
            looks_alive && liberties > 2 && !is_racing && !is_inside
        };
        PointSet::union(self.chains.iter().filter(is_wall).map(|it| it.0.stones)) - *stones
    }

    /// The stones' room as far as the enemy's walls, and the weak chains there with their liberties.
    fn area(&self, owner: Colour, stones: &PointSet, walls: &PointSet, steps: usize) -> PointSet {
        let (empty, weak) = (self.board.empty(), self.board.occupied() - *walls);
        let quiet = (empty - (*walls & self.board.stones(!owner)).grown()) | weak;
        let room = stones.spread(1, &empty).spread(steps, &quiet).spread(1, &(empty | weak));
        let chains = self.board.whole_chains(&(room & weak));
        room | chains.spread(1, &empty)
    }
}
