//! Sets of nodes in one machine word, or two, or four.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use goseki_dfpn::Key;

/// Nodes are numbered by a byte, so an array of this length needs no bounds checks.
pub const MOST_NODES: usize = 256;

/// A set of the nodes of a graph.
pub trait Nodes:
    Copy
    + Default
    + Eq
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Send
    + Sync
{
    const CAPACITY: usize;
    const NONE: Self;
    /// The top bit stands for no node. In a zone, it says that the proof depends on who has ko
    /// threats.
    const KO: Self;

    fn one(node: u8) -> Self;
    fn count(self) -> u32;
    /// The lowest node of a set that has one.
    fn first(self) -> u8;
    fn without_first(self) -> Self;
    fn mixed_into(self, key: Key) -> Key;

    #[inline]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline]
    fn within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline]
    fn has(self, node: u8) -> bool {
        self.meets(Self::one(node))
    }

    #[inline]
    fn has_several(self) -> bool {
        self.without_first().any()
    }

    #[inline]
    fn is_single(self) -> bool {
        self.any() && !self.has_several()
    }

    /// The set of just the lowest node, or the empty set.
    #[inline]
    fn lowest(self) -> Self {
        self & !self.without_first()
    }

    /// The set of the two lowest nodes, if there are two.
    #[inline]
    fn lowest_two(self) -> Option<Self> {
        self.has_several().then(|| self.lowest() | self.without_first().lowest())
    }

    #[inline]
    fn each(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let node = self.any().then(|| self.first());
            self = self.without_first();
            node
        })
    }
}

macro_rules! nodes_in {
    ($word:ty) => {
        impl Nodes for $word {
            const CAPACITY: usize = Self::BITS as usize - 1;
            const KO: Self = 1 << Self::CAPACITY;
            const NONE: Self = 0;

            #[inline]
            fn one(node: u8) -> Self {
                1 << node
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn first(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn mixed_into(self, key: Key) -> Key {
                (0..Self::BITS / 64).fold(key, |key, half| key.with((self >> (64 * half)) as u64))
            }
        }
    };
}

nodes_in!(u64);
nodes_in!(u128);

/// A set for the rare fight of very long chains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Huge(u128, u128);

macro_rules! huge_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $operator for Huge {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }

        impl $assigning for Huge {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

huge_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
huge_operator!(BitOr, bitor, BitOrAssign, bitor_assign);

impl Not for Huge {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Nodes for Huge {
    /// The byte values from here on stand for the edge, the walls, `START` and `PASS`.
    const CAPACITY: usize = 250;
    const KO: Self = Self(0, u128::KO);
    const NONE: Self = Self(0, 0);

    fn one(node: u8) -> Self {
        if node < 128 { Self(1 << node, 0) } else { Self(0, 1 << (node - 128)) }
    }

    fn count(self) -> u32 {
        self.0.count() + self.1.count()
    }

    fn first(self) -> u8 {
        if self.0 == 0 { 128 + self.1.first() } else { self.0.first() }
    }

    fn without_first(self) -> Self {
        if self.0 == 0 {
            Self(0, self.1.without_first())
        } else {
            Self(self.0.without_first(), self.1)
        }
    }

    fn mixed_into(self, key: Key) -> Key {
        self.1.mixed_into(self.0.mixed_into(key))
    }
}
