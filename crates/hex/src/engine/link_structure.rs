//! What the links show once they are found: the regions they close off, and their parts.

use super::bits::Bits;
use super::connections::{Connections, SIDES};
use super::graph::Graph;
use super::win_sets;

impl<const N: usize> Connections<N> {
    /// The regions that the player has captured whole, each with the carrier that holds it.
    ///
    /// If every way out of a region is a liberty of one of two linked chains, a path through the
    /// region could follow the link instead. So its other cells never matter.
    pub fn enclosed(&self, graph: &Graph<N>) -> impl Iterator<Item = (Bits<N>, Bits<N>)> {
        let reach = &graph.reach[self.colour];
        let enclose = move |ends: [usize; 2], carrier: Bits<N>| {
            let inside = graph.empty - self.ends[ends[0]].liberties - self.ends[ends[1]].liberties;
            let (mut region, mut fresh) = (carrier, carrier);
            while !fresh.is_empty() {
                if (0..SIDES).any(|side| !ends.contains(&side) && fresh.meets(reach.sides[side])) {
                    return None;
                }
                let around = fresh.into_iter().fold(Bits::NONE, |all, cell| all | reach.near[cell]);
                fresh = (around & inside) - region;
                region |= fresh;
            }
            Some((region, carrier))
        };
        let pairs = (1..self.first_cell).flat_map(|to| (0..to).map(move |from| [from, to]));
        pairs.filter_map(move |ends| {
            let regions =
                self.links(ends[0], ends[1]).iter().filter_map(|&link| enclose(ends, link));
            regions.min_by_key(|(_, carrier)| carrier.len())
        })
    }

    /// Cuts a link, at the chains that it runs through, into links with carriers apart.
    pub fn split(&self, [from, to]: [usize; 2], carrier: Bits<N>) -> Vec<([usize; 2], Bits<N>)> {
        let inside = |one, other| self.links(one, other).iter().filter(|link| link.within(carrier));
        let cuts =
            (SIDES..self.first_cell).filter(|&via| via != from && via != to).flat_map(|via| {
                inside(from, via).flat_map(move |&first| {
                    let apart = inside(via, to).filter(move |second| !second.meets(first));
                    apart.map(move |&second| (via, first, second))
                })
            });
        match cuts.min_by_key(|&(_, first, second)| (first | second).len()) {
            Some((via, first, second)) => {
                [self.split([from, via], first), self.split([via, to], second)].concat()
            }
            None => vec![([from, to], carrier)],
        }
    }

    /// The threats that make up a link, each with its move. None for a link that is a template.
    pub fn threats_in(&self, [from, to]: [usize; 2], carrier: Bits<N>) -> Vec<(usize, Bits<N>)> {
        let mut threats = Vec::new();
        for (via, end) in self.ends.iter().enumerate() {
            let Some(key) = (end.cell & carrier).first() else { continue };
            for &first in self.links(from, via) {
                let apart = self.links(via, to).iter().filter(|second| !second.meets(first));
                threats.extend(apart.map(|&second| (key, first | second | end.cell)));
            }
        }
        threats.retain(|(_, set)| set.within(carrier));
        let threats = win_sets::fewest(threats, carrier);
        let is_link = win_sets::mustplay(threats.iter().map(|&(_, set)| set)).is_empty();
        if is_link { threats } else { Vec::new() }
    }
}
