//! Sets of nodes in one machine word, or two.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::search::Key;

/// A set of the nodes of a [`Graph`](super::graph::Graph).
pub(super) trait Nodes:
    Copy
    + Default
    + Eq
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const CAPACITY: usize;
    const NONE: Self;
    /// The top bit is no node. In a zone it says that the proof depends on who has ko threats.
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
    fn is_single(self) -> bool {
        self.any() && !self.without_first().any()
    }

    /// The set of just the lowest node, or the empty set.
    #[inline]
    fn lowest(self) -> Self {
        self & !self.without_first()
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
