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
//!
//! A side that cannot win may still *hold*, as each does in a seki. It fills all the victim's
//! liberties but the shared ones, and captures if the opponent fills too many of those.

use goseki_dfpn::Key;
use goseki_go::Colour;
use goseki_matrix::liberty::{LARGEST_NAKADE, last_moves, worth};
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

/// What a count shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// Both chains stay on the board and the victim gets no second eye, or else the racer wins.
    Holds,
    /// The victim is captured, and the racer then joins the wall.
    Wins,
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

/// What the racer has to itself.
struct Defence<N> {
    /// The fewest moves that take those liberties.
    lasts: u32,
    /// The spaces that only the racer encloses.
    spaces: N,
    /// Whether the last liberty of such a space can be taken only with the capture.
    has_eye: bool,
}

impl<N: Nodes> Race<'_, N> {
    /// What the count shows, with its zone, if that is `least` or better. If the victim is
    /// captured, the racer joins the wall on one of the victim's points among `wanted`.
    #[inline]
    pub fn shows(&self, least: Claim, wanted: N, spaces: &mut Spaces) -> Option<(Claim, Zone<N>)> {
        let Self { graph, linked, racer, victim, .. } = *self;
        let siege = self.siege()?;
        let Siege { needed, dame, eye, spare } = siege;
        let bridges = self.bridges(victim.stones & wanted & racer.border, spare)?;
        // The loser could take a connecting point with a threat, and so for nothing.
        let own = racer.liberties & !dame & !linked.ways;
        let (mut claim, mut counted) = (Claim::Wins, N::NONE);
        if own.count() <= needed {
            let defence = self.defence(own, spaces);
            claim = self.claim(&siege, &defence).filter(|&it| it >= least)?;
            counted = defence.spaces;
        }
        let wall = linked.zone(graph, victim.border | graph.around(dame));
        let zone = Zone::from(victim.stones | racer.stones | dame | own | wall);
        // Liberties are not interchangeable in an eye, nor where the bridges lean on them.
        let shaped = eye | counted | graph.around(bridges) & (linked.stones | dame);
        Some((claim, zone.with_shaped(shaped)))
    }

    /// Who has to fill the shared liberties decides the race. A chain with an eye can wait, since the
    /// opponent must fill them all before the eye's last point. With no eye on either side, whoever
    /// attacks fills all but the one on which it captures.
    fn claim(&self, siege: &Siege<N>, defence: &Defence<N>) -> Option<Claim> {
        let Self { linked, racer, victim, .. } = *self;
        let (needed, lasts) = (siege.needed, defence.lasts);
        let shared = (victim.liberties & racer.liberties & !linked.border & !linked.ways).count();
        // By how many moves the racer leads if the opponent has to fill them.
        let lead = (lasts + shared).saturating_sub(needed - shared);
        match (defence.has_eye, siege.eye.count() as usize) {
            _ if needed < lasts => Some(Claim::Wins),
            _ if shared == 0 => None,
            (false, 0) if needed == lasts => Some(Claim::Wins),
            (false, 0) if lead > 1 => Some(Claim::Holds),
            (true, 0) if lead > 0 => Some(Claim::Wins),
            // A larger eye has moves left when the shared liberties are gone.
            (true, size @ 1..) if lead > 0 && last_moves(size) == 1 => Some(Claim::Holds),
            _ => None,
        }
    }

    /// What the racer's `own` liberties come to, with the spaces that they lie in.
    fn defence(&self, own: N, known: &mut Spaces) -> Defence<N> {
        let Self { graph, position, chains, linked, racer, .. } = *self;
        let open = graph.anchors.black | graph.anchors.white | linked.ways | self.victim.stones;
        let (mut lasts, mut spaces, mut eyes, mut has_eye) = (own.count(), N::NONE, 0, false);
        for Part { nodes, .. } in graph.parts(own, graph.all & !racer.stones) {
            if nodes.meets(open) || nodes.count() > LARGEST_SPACE {
                continue;
            }
            let space = Space { graph, nodes, rim: nodes & racer.border };
            let [ours, theirs] = [self.winner, !self.winner].map(|it| position.stones[it] & nodes);
            lasts += space.lasts(ours, theirs, known).saturating_sub((own & nodes).count());
            eyes += u32::from((nodes & chains.empty).within(own) && !ours.any());
            has_eye |= nodes.within(racer.border);
            spaces |= nodes;
        }
        Defence { lasts: if eyes >= 2 { ENDLESS } else { lasts }, spaces, has_eye }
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
