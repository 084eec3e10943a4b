//! A quick guess at the status of the whole board, with no exact search.
//!
//! Pass-alive stones are certain. The rest is played out at random in rounds. After each round the
//! chains that clearly live become safe, and play goes on only in the places that are still in
//! doubt, which is both faster and less noisy than playing the whole board again.

pub mod grid;
mod orientation;
mod playout;
mod shape;
mod votes;

use goseki_go::{Board, ByColour, Chain, Colour, Point, PointSet, pass_alive};
use votes::{Ballot, Start};

use crate::Margins;

/// How long to go on where the playouts disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The playouts in the first round, which leaves out only what is obviously settled.
    pub first_round: u16,
    /// The most rounds. Each after the first plays twice as often, in the doubtful places only.
    pub rounds: u8,
    /// No round starts after this many moves in all.
    pub moves: usize,
}

impl Effort {
    /// For the fights and the walls of a position.
    pub const QUICK: Self = Self { first_round: 8, rounds: 2, moves: 3_000 };
    /// For a count, which needs the status of every stone.
    pub const NORMAL: Self = Self { first_round: 8, rounds: 4, moves: 12_000 };
}

/// What the playouts made of a position. Each chain is in exactly one of `alive`, `dead`, `seki`
/// and `doubtful`.
#[derive(Clone, Debug)]
pub struct Guess {
    /// Stones that live even if their owner always passes: the certain part of `alive`.
    pub pass_alive: PointSet,
    /// The eyes of those stones, with the enemy stones in them, which are certainly dead.
    pub pass_alive_eyes: PointSet,
    /// Stones that nearly always lived, and not by seki.
    pub alive: PointSet,
    /// Stones that nearly always died.
    pub dead: PointSet,
    /// Stones that mostly lived, beside a liberty that neither side would fill.
    pub seki: PointSet,
    pub doubtful: PointSet,
    ballot: Ballot,
    /// The stones that later rounds take to live, and the points on which they play.
    safe: PointSet,
    open: PointSet,
    /// The rounds and the moves that have been played.
    rounds: u8,
    moves: usize,
}

impl Guess {
    /// The share of playouts in which `colour` ended with a stone or an eye on the point.
    pub fn share(&self, colour: Colour, point: Point) -> f32 {
        self.ballot.share(colour, point)
    }

    /// The share of playouts in which the point ended as a shared liberty, or as a stone of a
    /// chain that has one.
    pub fn seki_share(&self, point: Point) -> f32 {
        self.ballot.seki_share(point)
    }

    /// The points that lie far from every stone and that neither side holds: the part of the board
    /// where the game is yet to be played.
    pub fn wilderness(&self, board: &Board) -> PointSet {
        let far = board.empty() - board.occupied().spread(2, &board.empty());
        let is_held = |point| Colour::BOTH.iter().any(|&side| self.share(side, point) >= HELD);
        far.iter().filter(|&point| !is_held(point)).collect()
    }

    /// Whether every border between living stones is closed: with the dead stones taken off, no region
    /// between the two sides is wide enough to have a point that touches no stone.
    pub fn is_finished(&self, board: &Board) -> bool {
        let free = board.empty() | self.dead;
        let [black, white] =
            Colour::BOTH.map(|it| (board.stones(it) & self.alive).grown().flood(&free));
        (black & white).is_subset(&(board.occupied() - self.dead).grown())
    }

    /// The mean of [`share`](Self::share) and [`seki_share`](Self::seki_share) over some stones of
    /// one colour.
    pub fn shares(&self, colour: Colour, stones: &PointSet) -> Shares {
        let (mut lives, mut dies, mut seki, mut count) = (0.0, 0.0, 0.0, 0.0_f32);
        for stone in stones.iter() {
            lives += self.share(colour, stone);
            dies += self.share(!colour, stone);
            seki += self.seki_share(stone);
            count += 1.0;
        }
        let count = count.max(1.0);
        Shares { lives: lives / count, dies: dies / count, seki: seki / count }
    }
}

/// The playouts take turns to start, so the side to move makes no difference. A seki is nobody's.
impl Margins for Guess {
    fn at(&self, owner: Colour, _: Colour, point: Point) -> f32 {
        (self.share(owner, point) - self.share(!owner, point)) * (1.0 - self.seki_share(point))
    }
}

/// Shares of the playouts, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Shares {
    /// The owner kept the points, in seki or not.
    pub lives: f32,
    /// The opponent took them.
    pub dies: f32,
    pub seki: f32,
}

/// The share of playouts that counts as nearly all.
const CLEAR: f32 = 0.9;
/// The share of playouts from which an empty point looks like territory.
const HELD: f32 = 0.7;
/// The playouts of the whole board that come before the first round, to find what is obviously
/// settled.
const GLANCE: u16 = 3;
const AMPLE_ROOM: usize = 10;
const FEW_STONES: usize = 6;

/// Guesses the status of every stone. The same position always gets the same guess.
pub fn guess(board: &Board, effort: Effort) -> Guess {
    let certain = ByColour::from_fn(|colour| pass_alive(board, colour));
    let mut guess = Guess {
        pass_alive: certain.black.stones | certain.white.stones,
        pass_alive_eyes: certain.black.eyes | certain.white.eyes,
        alive: PointSet::EMPTY,
        dead: PointSet::EMPTY,
        seki: PointSet::EMPTY,
        doubtful: PointSet::EMPTY,
        ballot: Ballot::new(board),
        safe: PointSet::EMPTY,
        open: PointSet::EMPTY,
        rounds: 0,
        moves: 0,
    };
    for colour in Colour::BOTH {
        guess.ballot.award(colour, &(certain[colour].stones | certain[colour].eyes));
    }
    let chains: Vec<Chain> = board.chains().collect();
    let mut start = guess.ballot.start(board, 0);
    let open = board.size().points() - guess.pass_alive - guess.pass_alive_eyes;
    guess.moves = guess.ballot.take(&mut start, &guess.pass_alive, &open, GLANCE);
    guess.classify(&chains, 1.0);
    guess.safe = guess.pass_alive | guess.roomy_groups(board);
    guess.open = guess.worth_playing_out(board).flood(&(open - guess.safe));
    guess.play_rounds(&mut start, &chains, effort);
    guess
}

impl Guess {
    /// The guess after the further rounds that a greater effort allows.
    pub fn refined(&self, board: &Board, effort: Effort) -> Self {
        let mut guess = self.clone();
        if guess.wants_a_round(effort) {
            let mut start = guess.ballot.start(board, guess.rounds);
            guess.play_rounds(&mut start, &Vec::from_iter(board.chains()), effort);
        }
        guess
    }

    fn wants_a_round(&self, effort: Effort) -> bool {
        !self.open.is_empty()
            && self.rounds < effort.rounds
            && (self.rounds == 0 || self.moves < effort.moves)
    }

    fn play_rounds(&mut self, start: &mut Start, chains: &[Chain], effort: Effort) {
        while self.wants_a_round(effort) {
            let playouts = effort.first_round << self.rounds;
            self.moves += self.ballot.take(start, &self.safe, &self.open, playouts);
            self.classify(chains, if self.rounds == 0 { 1.0 } else { CLEAR });
            self.safe |= self.alive;
            self.open = (self.doubtful | self.seki).flood(&(self.open - self.safe));
            self.rounds += 1;
        }
        self.classify(chains, CLEAR);
    }

    /// The living stones that have too much territory to be in doubt, or join pass-alive ones.
    fn roomy_groups(&self, board: &Board) -> PointSet {
        let mut roomy = PointSet::EMPTY;
        for colour in Colour::BOTH {
            let quiet = board.empty() - (board.stones(!colour) - self.dead).grown();
            let room: PointSet =
                quiet.iter().filter(|&point| self.share(colour, point) >= 1.0).collect();
            let stones = self.alive & board.stones(colour);
            for group in (stones | room).components() {
                if (group & room).len() >= AMPLE_ROOM || group.intersects(&self.pass_alive) {
                    roomy |= group & stones;
                }
            }
        }
        roomy
    }

    /// Every stone, except small clusters of dead stones, which need no more playouts.
    fn worth_playing_out(&self, board: &Board) -> PointSet {
        let near = self.dead.grown() & (self.dead | board.empty());
        let clusters = near.components().map(|cluster| cluster & self.dead);
        clusters
            .filter(|stones| stones.len() <= FEW_STONES)
            .fold(board.occupied(), |rest, few| rest - few)
    }

    /// Sorts the chains by their votes; `margin` is the share that counts as nearly always.
    fn classify(&mut self, chains: &[Chain], margin: f32) {
        [self.alive, self.dead, self.seki, self.doubtful] = [PointSet::EMPTY; 4];
        for chain in chains {
            let shares = self.shares(chain.colour, &chain.stones);
            let set = if shares.lives - shares.seki >= margin {
                &mut self.alive
            } else if shares.dies - shares.seki >= margin {
                &mut self.dead
            } else if shares.seki > 0.5 && shares.lives > 0.5 {
                &mut self.seki
            } else {
                &mut self.doubtful
            };
            *set |= chain.stones;
        }
    }
}
