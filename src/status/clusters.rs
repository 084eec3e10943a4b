//! Sorts the chains by what one pass of the network says, and joins those that belong together.

use goseki_go::{Colour, PointSet};
use goseki_life::Setting;
use goseki_ownership::Margins;

/// The margin by which the network must give a chain to one side, whoever moves first.
const CLEAR: f32 = 0.75;
/// A chain of this many stones is read by itself, however safe it looks.
pub(super) const NOTABLE: usize = 3;
/// Chains in doubt are read together if their margins differ by no more than this.
const ALIKE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Doubtful,
    Dead,
    Alive,
}

/// The chains among `stones`, in clusters of one colour. Those in doubt come first, and then the larger.
pub(super) fn clusters(setting: &Setting, stones: PointSet) -> Vec<(Look, PointSet)> {
    let (board, survey) = (&setting.board, setting.survey());
    let margins = |chain: &PointSet| {
        let owner = setting.owner(chain);
        [owner, !owner].map(|to_play| setting.ownership().mean(owner, to_play, chain))
    };
    let look = |chain: &PointSet| match margins(chain) {
        [best, _] if best <= -CLEAR => Look::Dead,
        [_, worst]
            if worst >= CLEAR && (chain.len() < NOTABLE || setting.support(chain).is_some()) =>
        {
            Look::Alive
        }
        _ => Look::Doubtful,
    };
    let mut chains: Vec<PointSet> = board.parts(stones).collect();
    setting.sort(&mut chains);
    let mut rest: Vec<(Look, PointSet)> = chains.into_iter().map(|it| (look(&it), it)).collect();
    let mut clusters = Vec::new();
    while !rest.is_empty() {
        let (look, longest) = rest.remove(0);
        let (owner, mut cluster): (Colour, _) = (setting.owner(&longest), longest);
        let is_alike = |chain: &PointSet| {
            let ([best, worst], [own_best, own_worst]) = (margins(&longest), margins(chain));
            look != Look::Doubtful
                || (best - own_best).abs().max((worst - own_worst).abs()) <= ALIKE
        };
        loop {
            let near = match look {
                Look::Alive => cluster.flood(&survey.groups[owner]),
                _ => board.liberties(&cluster).grown(),
            } & board.stones(owner);
            let joined =
                rest.extract_if(.., |it| it.0 == look && it.1.intersects(&near) && is_alike(&it.1));
            let joined = PointSet::union(joined.map(|it| it.1));
            if joined.is_empty() {
                break;
            }
            cluster |= joined;
        }
        clusters.push((look, cluster));
    }
    clusters.sort_by_key(|&(look, stones)| (look, !stones.len()));
    clusters
}
