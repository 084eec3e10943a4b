//! The OR rule: threats that no one move can stop add up to a connection.

use super::bits::Bits;

/// The cells that every set holds: the only moves that meet all these threats.
#[inline]
pub(crate) fn mustplay<const N: usize>(sets: impl IntoIterator<Item = Bits<N>>) -> Bits<N> {
    sets.into_iter().fold(Bits::ALL, |common, set| common & set)
}

/// Picks a few of the sets, with a small union, such that no cell of `open` is in all of them.
/// Calls `pick` with the place of each, and stops early if no more can be ruled out.
#[inline]
pub(crate) fn choose<const N: usize>(
    sets: &[Bits<N>],
    mut open: Bits<N>,
    mut pick: impl FnMut(usize),
) {
    let mut union = Bits::NONE;
    loop {
        let useful = sets.iter().enumerate().filter(|(_, set)| !open.within(**set));
        let cost = |set: Bits<N>| (set - union).len() + (set & open).len();
        let Some((at, &set)) = useful.min_by_key(|(_, set)| cost(**set)) else { return };
        pick(at);
        union |= set;
        open &= set;
        if open.is_empty() {
            return;
        }
    }
}

/// The union and the intersection of the sets that [`choose`] picks.
#[inline]
pub(crate) fn combine<const N: usize>(sets: &[Bits<N>], open: Bits<N>) -> (Bits<N>, Bits<N>) {
    let (mut union, mut common) = (Bits::NONE, Bits::ALL);
    choose(sets, open, |at| {
        union |= sets[at];
        common &= sets[at];
    });
    (union, common)
}
