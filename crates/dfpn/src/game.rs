//! What the search needs to know of a game.

use super::Patience;

/// A hash of everything that a position's result depends on. The table keeps 96 of its bits, so
/// they must all be well mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64, pub u64);

impl Key {
    /// This key with one more word mixed in.
    #[inline]
    pub const fn with(self, word: u64) -> Self {
        const fn fold(a: u64, b: u64) -> u64 {
            let product = a as u128 * b as u128;
            product as u64 ^ (product >> 64) as u64
        }
        Self(
            fold(self.0 ^ word ^ 0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15).wrapping_add(self.1),
            fold(self.1 ^ word.rotate_left(29) ^ 0x1319_8A2E_0370_7344, 0xD1B5_4A32_D192_ED03)
                ^ self.0.rotate_left(17),
        )
    }
}

impl std::ops::BitXor for Key {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

/// The proof and disproof numbers of a position: estimates of the work needed to show that the
/// player to move wins, and that it loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbers {
    pub win: u32,
    pub loss: u32,
}

/// A move, and the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Child<M> {
    pub by: M,
    pub key: Key,
    /// The numbers to assume until the position is searched. They are for the player who moves
    /// next, and must be at least 1.
    pub guess: Numbers,
}

/// A proved result, for the player to move.
#[derive(Clone, Copy, Debug)]
pub struct Solved<M, Z> {
    pub won: bool,
    /// The winning move, unless the position is lost or is won without one.
    pub by: Option<M>,
    pub zone: Z,
}

/// What the game can tell of a position without search, for the player to move.
pub enum Visit<G: Game + ?Sized> {
    /// Won without search, by this move if one is needed.
    Won(G::Zone, Option<G::Move>),
    Lost(G::Zone),
    Open(G::Node),
}

/// The direction in which a result is carried: see [`Game::simpler`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    ToSimpler,
    FromSimpler,
}

/// A game of two players who move in turn, and which one of them wins.
///
/// A win carries a *zone*: the points that its proof depends on (a relevance zone in Go, a win-set
/// in Hex). A move outside the zone of a refutation is refuted in the same way, so each refuted
/// move can close others.
pub trait Game {
    type Position;
    type Move: Copy + Eq;
    type Zone: Copy + Default;
    /// What the game keeps while a position's moves are searched. It is not stored: each time that
    /// the search returns to a position, it calls `visit` again and replays the refutations.
    type Node;

    fn key(&self, position: &Self::Position) -> Key;

    /// Decides the position, or appends its moves to `children`. Ties go to the earlier move.
    fn visit(
        &mut self,
        position: &Self::Position,
        children: &mut Vec<Child<Self::Move>>,
    ) -> Visit<Self>;

    fn play(
        &mut self,
        position: &Self::Position,
        node: &Self::Node,
        by: Self::Move,
    ) -> Self::Position;

    /// The zone of a win by this move, given the zone of the win after it.
    fn won(
        &mut self,
        position: &Self::Position,
        node: &Self::Node,
        by: Self::Move,
        after: Self::Zone,
    ) -> Self::Zone;

    /// Notes that an open move loses to a proof with this zone.
    fn refute(
        &mut self,
        position: &Self::Position,
        node: &mut Self::Node,
        by: Self::Move,
        after: Self::Zone,
    );

    /// Whether a move must be searched, given the refutations so far. A later one may open it again.
    fn is_open(&self, node: &Self::Node, by: Self::Move) -> bool;

    /// The zone of the opponent's win, when no move is open.
    fn lost(&mut self, position: &Self::Position, node: &Self::Node) -> Self::Zone;

    /// Judges a move that repeats the position of `moves` moves ago. Returns whether the mover wins
    /// by it, and the zone of that result. The same side must win every cycle through a position.
    fn repetition(
        &mut self,
        _position: &Self::Position,
        _by: Self::Move,
        _moves: u16,
    ) -> (bool, Self::Zone) {
        (false, Self::Zone::default())
    }

    /// Is called for each result that does not depend on the path, with the nodes that it took.
    fn proved(
        &mut self,
        _position: &Self::Position,
        _solved: Solved<Self::Move, Self::Zone>,
        _work: u32,
    ) {
    }

    /// The key of a simpler position that often has the same result, such as the same stones with
    /// no ko threats. The search copies a result between the two where [`Game::carries`] allows it.
    fn simpler(&self, _position: &Self::Position) -> Option<Key> {
        None
    }

    /// Whether a result with this zone carries over between a position and its simpler one.
    fn carries(
        &self,
        _position: &Self::Position,
        _way: Way,
        _won: bool,
        _zone: Self::Zone,
    ) -> bool {
        false
    }

    /// How an open position looks for the player to move, from -1 for lost to 1 for won. Only
    /// [`Patience::Nodes`] goes by it.
    fn prospects(&self, _node: &Self::Node) -> f32 {
        0.0
    }

    /// How many of the first open moves to consider, at least 1. The rest come in as those are refuted.
    fn width(&self, _node: &Self::Node, open: usize) -> usize {
        open
    }

    fn patience(&self) -> Patience {
        Patience::Percent(25)
    }
}
