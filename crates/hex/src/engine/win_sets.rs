//! The OR rule: threats that no one move can stop add up to a connection.

use super::bits::Bits;

/// The cells that every set holds: the only moves that meet all these threats.
#[inline]
pub(crate) fn mustplay<const N: usize>(sets: impl IntoIterator<Item = Bits<N>>) -> Bits<N> {
    sets.into_iter().fold(Bits::ALL, |common, set| common & set)
}

/// Picks sets with a small union, such that no cell of `open` is in all of them if that can be
/// done. Returns their union and their intersection.
#[inline]
pub(crate) fn combine<const N: usize>(sets: &[Bits<N>], open: Bits<N>) -> (Bits<N>, Bits<N>) {
    let (mut union, mut common) = (Bits::NONE, Bits::ALL);
    while common.meets(open) {
        let left = common & open;
        let useful = sets.iter().copied().filter(|&set| !left.within(set));
        let cost = |set: &Bits<N>| (*set - union).len() + (*set & left).len();
        let Some(set) = useful.min_by_key(cost) else { break };
        union |= set;
        common &= set;
    }
    (union, common)
}

/// Shortens a list of threats for an explanation: drops each one, the largest first, that the
/// mustplay region within `open` does not need.
pub(crate) fn fewest<const N: usize>(
    mut threats: Vec<(usize, Bits<N>)>,
    open: Bits<N>,
) -> Vec<(usize, Bits<N>)> {
    let region =
        |threats: &[(usize, Bits<N>)]| open & mustplay(threats.iter().map(|&(_, set)| set));
    let whole = region(&threats);
    threats.sort_by_cached_key(|(_, set)| set.len());
    for at in (0..threats.len()).rev() {
        let spare = threats.remove(at);
        if threats.is_empty() || region(&threats) != whole {
            threats.insert(at, spare);
        }
    }
    threats
}
