//! The groups of a position as a guess about the whole board sees them, with no search.

use goseki_go::{Board, ByColour, Chain, Colour, PointSet};
use goseki_ownership::Margins;

/// A chain is *kept* if its owner has it by this margin with the opponent to move.
const KEPT: f32 = 0.6;
/// The margin for a chain of a diagram that faces the open board. A book's outer stones are thin,
/// and live by convention, so the network need only not be sure that they die.
const KEPT_IN_THE_OPEN: f32 = -0.3;
/// The open board begins this many steps from every stone.
const OPEN: usize = 3;
/// A point next to the enemy joins a group if the group has it by this margin.
const LINK: f32 = 0.3;
/// Dead chains of at most this many stones do not spoil the room round them.
const STRAY: usize = 2;
/// A group with fewer points to itself is *shut in*: it may lack two eyes.
const ROOMY: usize = 9;

#[derive(Debug)]
pub struct Survey {
    /// The stones that their owner keeps with the opponent to move.
    pub kept: PointSet,
    /// The stones that are lost with their owner to move.
    pub lost: PointSet,
    /// Each side's stones and the points that join them. Each connected part is a group.
    pub groups: ByColour<PointSet>,
    /// The kept stones of the groups that are not shut in.
    pub roomy: PointSet,
    /// The empty points that each side has to itself.
    rooms: ByColour<PointSet>,
}

impl Survey {
    pub fn new(board: &Board, ownership: &dyn Margins) -> Self {
        let empty = board.empty();
        let chains: Vec<Chain> = board.chains().collect();
        let stones = |test: &dyn Fn(&Chain) -> bool| {
            PointSet::union(chains.iter().filter(|it| test(it)).map(|it| it.stones))
        };
        let margin = |it: &Chain, to_play: Colour| ownership.mean(it.colour, to_play, &it.stones);
        let lost = stones(&|it| margin(it, it.colour) <= -KEPT);
        let strays = stones(&|it| it.stones.len() <= STRAY && it.stones.intersects(&lost));

        // Other enemy stones count as alive, even if they look dead. Or else each side of a race
        // would have the other's stones for its room.
        let quiet = ByColour::from_fn(|side| {
            let enemy = board.stones(!side);
            (empty | strays & enemy) - (enemy - strays).grown()
        });
        let facing = ByColour::from_fn(|side| {
            open(board).spread(OPEN + 1, &(empty - board.stones(!side).grown())).grown()
        });
        let outer =
            ByColour::from_fn(
                |side| if is_diagram(board) { facing[side] } else { PointSet::EMPTY },
            );
        let kept = stones(&|it| {
            let least =
                if it.stones.intersects(&outer[it.colour]) { KEPT_IN_THE_OPEN } else { KEPT };
            margin(it, !it.colour) >= least
        });
        let (mut groups, mut rooms) = (ByColour::<PointSet>::default(), ByColour::default());
        let mut roomy = PointSet::EMPTY;
        for side in Colour::BOTH {
            let own = board.stones(side);
            let room =
                ownership.held(side, !side, -LINK, &quiet[side]) | facing[side] & quiet[side];
            let links =
                ownership.held(side, !side, LINK, &(own.grown() & empty)) | miai(&chains, side);
            (groups[side], rooms[side]) = (own | room | links, room);
            for group in groups[side].components().filter(|it| (*it & room).len() >= ROOMY) {
                roomy |= group & own & kept;
            }
        }
        Self { kept, lost, groups, roomy, rooms }
    }

    /// Whether a chain that has room would be shut in without these points.
    pub(super) fn needs(&self, side: Colour, chain: &PointSet, points: &PointSet) -> bool {
        let rest = chain.flood(&(self.groups[side] - (*points & self.rooms[side])));
        chain.intersects(&self.roomy) && (rest & self.rooms[side]).len() < ROOMY
    }
}

fn open(board: &Board) -> PointSet {
    board.empty() - board.occupied().spread(OPEN, &board.empty())
}

/// Whether a third of the board is open, as round a book's diagram and not in a game.
pub fn is_diagram(board: &Board) -> bool {
    3 * open(board).len() >= board.size().points().len()
}

/// The liberties of which two of a side's chains share a pair, so that they cannot be cut apart.
fn miai(chains: &[Chain], side: Colour) -> PointSet {
    let own = chains.iter().filter(|it| it.colour == side);
    let pairs = own
        .clone()
        .enumerate()
        .flat_map(|(at, one)| own.clone().take(at).map(|other| one.liberties & other.liberties));
    PointSet::union(pairs.filter(|shared| shared.len() > 1))
}
