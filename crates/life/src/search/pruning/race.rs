//! The liberty game at a leaf of the search: a capturing race that is won by counting.
//!
//! ```text
//! O O O O O X X X X X X      The outer stones are walls, and the edge is below. The five X in the
//! O a a a O X b b b b X      middle are the *victim*, and the six O beside them the *racer*. White
//! O X X X X O O O O O X      needs three moves, at a, and Black four, at b. So White wins whoever
//! O O O O X O X X X X X      starts, and then joins the wall where the victim stood.
//! ```
//!
//! Both counts are in *net* moves: a move that the opponent must answer at once counts for nothing.
//! The winner's is an upper bound and the loser's a lower one, and neither depends on a ko threat.

use goseki_dfpn::Key;
use goseki_go::Colour;
use goseki_matrix::liberty::{LARGEST_NAKADE, worth};
use rustc_hash::FxHashMap;

use super::death::is_one_eye;
use super::links::Linked;
use super::zone::Zone;
use crate::search::rules::{Chain, Chains, Graph, Nodes, Part, Position};

/// A larger space counts only for its liberties, since playing it out would cost too much.
const LARGEST_SPACE: u32 = 7;
/// What a space is worth if the opponent can never take its last liberty.
const ENDLESS: u32 = 1 << 10;

/// One side's try at winning a race, whoever is to move.
pub struct Race<'a, N> {
    pub graph: &'a Graph<N>,
    pub position: &'a Position<N>,
    pub chains: &'a Chains<N>,
    pub winner: Colour,
    /// The winner's stones that are safe without the race.
    pub linked: &'a Linked<N>,
    pub racer: &'a Chain<N>,
    pub victim: &'a Chain<N>,
}

/// What stands between the winner and the capture.
struct Siege<N> {
    /// The most moves that it takes.
    needed: u32,
    /// The empty points round the victim, which the winner fills at no risk.
    dame: N,
    eye: N,
    /// The dame beside the winner's wall that no miai needs yet.
    spare: N,
}

impl<N: Nodes> Race<'_, N> {
    /// The zone of the win, if the count shows one. The victim is then captured, and the racer
    /// joins the wall on one of the victim's points among `wanted`.
    #[inline]
    pub fn win(&self, wanted: N, spaces: &mut Spaces) -> Option<Zone<N>> {
        let Self { graph, linked, racer, victim, .. } = *self;
        let Siege { needed, dame, eye, spare } = self.siege()?;
        let bridges = self.bridges(victim.stones & wanted & racer.border, spare)?;
        // The loser could take a connecting point with a threat, and so for nothing.
        let own = racer.liberties & !dame & !linked.ways;
        let (lasts, counted) =
            if own.count() > needed { (own.count(), N::NONE) } else { self.with_eyes(own, spaces) };
        (needed < lasts).then_some(())?;
        let wall = linked.zone(graph, victim.border | graph.around(dame));
        let zone = Zone::from(victim.stones | racer.stones | dame | own | wall);
        // Liberties are not interchangeable in an eye, nor where the bridges lean on them.
        Some(zone.with_shaped(eye | counted | graph.around(bridges) & (linked.stones | dame)))
    }

    /// The fewest moves that take the racer's `own` liberties, and the spaces that add to those.
    fn with_eyes(&self, own: N, known: &mut Spaces) -> (u32, N) {
        let Self { graph, position, chains, linked, racer, .. } = *self;
        let open = graph.anchors.black | graph.anchors.white | linked.ways | self.victim.stones;
        let (mut lasts, mut counted, mut eyes) = (own.count(), N::NONE, 0);
        for Part { nodes, .. } in graph.parts(own, graph.all & !racer.stones) {
            if nodes.meets(open) || nodes.count() > LARGEST_SPACE {
                continue;
            }
            let space = Space { graph, nodes, rim: nodes & racer.border };
            let [ours, theirs] = [self.winner, !self.winner].map(|it| position.stones[it] & nodes);
            lasts += space.lasts(ours, theirs, known).saturating_sub((own & nodes).count());
            eyes += u32::from((nodes & chains.empty).within(own) && !ours.any());
            counted |= nodes;
        }
        (if eyes >= 2 { ENDLESS } else { lasts }, counted)
    }

    /// `None` if the victim has anything but dame and one eye.
    #[inline]
    fn siege(&self) -> Option<Siege<N>> {
        let Self { graph, position, chains, linked, racer, victim, .. } = *self;
        let (safe, fillable) = (linked.stones | racer.stones, linked.border | racer.border);
        let Part { nodes: dame, border } = graph.flood(victim.liberties & fillable, chains.empty);
        (!dame.meets(graph.anchors[!self.winner]) && border.within(safe | victim.stones))
            .then_some(())?;
        // A point that touches none of the winner's stones will do so, if two that do are kept as miai.
        let mut spare = dame & linked.border & !linked.ways;
        for node in (dame & !fillable).each() {
            spare &= !(graph.neighbours(node) & spare).lowest_two()?;
        }
        let eye = graph.flood(victim.border & !safe & !dame, graph.all & !victim.stones).nodes;
        let (size, inside) = (eye.count() as usize, eye & position.stones[self.winner]);
        let is_eye = size <= LARGEST_NAKADE
            && !eye.meets(fillable | position.stones[!self.winner] | graph.anchors[!self.winner])
            && is_one_eye(graph, eye, inside, chains.empty);
        is_eye.then(|| Siege {
            needed: dame.count() + worth(size) as u32 - inside.count(),
            dame,
            eye,
            spare,
        })
    }

    /// Some of these stones of the victim, of which two will touch the winner's wall when they are
    /// captured. Each touches it now, or is one of a pair whose `spare` liberties are miai.
    fn bridges(&self, stones: N, mut spare: N) -> Option<N> {
        let touching = stones & self.linked.border;
        if let Some(pair) = touching.lowest_two() {
            return Some(pair);
        }
        let mut bridges = touching;
        for node in (stones & !touching).each() {
            let liberty = (self.graph.neighbours(node) & spare).lowest();
            spare &= !liberty;
            bridges |= if liberty.any() { N::one(node) } else { N::NONE };
            if bridges.count() + touching.count() == 4 {
                return Some(bridges);
            }
        }
        None
    }
}

/// What is known of the racers' spaces in one graph.
#[derive(Default)]
pub struct Spaces(FxHashMap<Key, u32>);

/// A space that only the racer encloses. The textbook's worth can be too much for it: in a corner,
/// or where a point in it is no liberty. So it is played out.
struct Space<'a, N> {
    graph: &'a Graph<N>,
    nodes: N,
    /// Its nodes next to the racer.
    rim: N,
}

impl<N: Nodes> Space<'_, N> {
    /// The fewest moves without an answer in which the opponent takes the racer's last liberty
    /// here. `ours` are the stones of the racer's side in the space.
    fn lasts(&self, ours: N, theirs: N, known: &mut Spaces) -> u32 {
        let key = [self.nodes, self.rim, ours, theirs]
            .iter()
            .fold(Key::default(), |key, it| it.mixed_into(key));
        if let Some(&lasts) = known.0.get(&key) {
            return lasts;
        }

        let empty = self.nodes & !ours & !theirs;
        let least = empty.each().fold(ENDLESS, |least, node| {
            least.min(self.after_attack(ours, theirs | N::one(node), least, known))
        });
        known.0.insert(key, least);
        least
    }

    /// The same after one such move, which counts unless it is answered. Answers are tried only
    /// until one reaches `enough`.
    fn after_attack(&self, ours: N, theirs: N, enough: u32, known: &mut Spaces) -> u32 {
        let liberties = self.liberties(ours, theirs);
        // Once the opponent captures, the racer answers no more. So no ko is fought, and play ends.
        if liberties == 0 || self.smothered(self.loose(ours), ours | theirs).any() {
            return 1 + liberties;
        }
        if self.smothered(theirs, ours | theirs).any() {
            return ENDLESS;
        }
        let mut best = 1 + self.lasts(ours, theirs, known);
        for ours in (self.nodes & !ours & !theirs).each().map(|node| ours | N::one(node)) {
            let theirs = theirs & !self.smothered(theirs, ours | theirs);
            let is_suicide = self.smothered(self.loose(ours), ours | theirs).any();
            if best < enough && !is_suicide && self.liberties(ours, theirs) > 0 {
                best = best.max(self.lasts(ours, theirs, known));
            }
        }
        best
    }

    /// The stones of the racer's side that are not joined to it.
    fn loose(&self, ours: N) -> N {
        ours & !self.graph.flood(self.rim, ours).nodes
    }

    /// The racer's liberties here.
    fn liberties(&self, ours: N, theirs: N) -> u32 {
        ((self.rim | self.graph.flood(self.rim, ours).border) & self.nodes & !ours & !theirs)
            .count()
    }

    /// The chains of `stones` that have no liberty.
    fn smothered(&self, stones: N, occupied: N) -> N {
        let chains = self.graph.parts(stones, stones);
        let chains = chains.filter(|it| !it.border.meets(self.nodes & !occupied));
        chains.fold(N::NONE, |all, it| all | it.nodes)
    }
}
