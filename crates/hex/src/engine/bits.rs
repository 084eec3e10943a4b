//! Sets of cells in a few machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * N`. `a - b` is what `a` has and `b` lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    /// The set of one member, or none if the number is too large.
    #[inline]
    pub fn one(member: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(member / 64 == word) << (member % 64)))
    }

    #[inline]
    pub fn has(self, member: usize) -> bool {
        self.meets(Self::one(member))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }

    /// The set itself if it has one member, and otherwise none.
    #[inline]
    pub fn if_single(self) -> Self {
        let mut members = self.into_iter();
        members.next();
        if members.0.is_empty() { self } else { Self::NONE }
    }

    pub fn words(self) -> [u64; N] {
        self.0
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::NONE
    }
}

macro_rules! operator {
    ($plain:ident $method:ident, $assign:ident $assign_method:ident, $word:expr) => {
        impl<const N: usize> $plain for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|at| $word(self.0[at], other.0[at])))
            }
        }

        impl<const N: usize> $assign for Bits<N> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
operator!(Sub sub, SubAssign sub_assign, |kept: u64, taken: u64| kept & !taken);

pub struct Members<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (at, word) = self.0.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = usize;
    type IntoIter = Members<N>;

    #[inline]
    fn into_iter(self) -> Members<N> {
        Members(self)
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::NONE, |set, member| set | Self::one(member))
    }
}
