//! The model's tuned constants. They choose the walls that a proof names and share out the effort.
//! Under those walls, none of them can make a proof wrong.

/// A region inside pass-alive stones with at most this many empty points is read whole, with no
/// wall assumed. Larger ones too often outlast the budget.
pub(super) const CLOSED_POINTS: usize = 9;
/// A chain with fewer liberties is no wall if one of them is in the fight, since an atari on it there
/// is a free move.
pub(super) const WALL_LIBERTIES: usize = 3;
/// A wall with more liberties is not screened, since a short search never captures one.
pub(super) const SCREENED_LIBERTIES: usize = 4;
/// The nodes of one screen. They are fixed, so that the walls do not depend on the budget.
pub(super) const SCREEN_NODES: u64 = 150;
/// The steps round a wall in which the screen plays.
pub(super) const SCREEN_STEPS: usize = 2;
/// A pure fight's chains have at least this many stones. The captors of so many have the room of
/// any other wall, and are taken as walls from then on.
pub(super) const PURE_STONES: usize = 12;

/// A fight's outcome is named after its longest stake. It is no seki if a stake of this many stones
/// lives, and no kill if the other side loses only a stake of fewer than this many and has
/// fewer stones in all. `dead` and the
/// list of stones in seki tell the rest.
pub(super) const LONG_STAKE: usize = 8;
pub(super) const SHORTEST_RIVAL: usize = 3;

/// An area takes in each empty pocket beside it that has at most this many points.
pub(super) const POCKET: usize = 3;
/// The steps by which an area grows where a proof failed at its rim, and how often it may.
pub(super) const GROWTH_STEPS: usize = 2;
pub(super) const MOST_GROWTHS: usize = 12;
/// It stops growing at this many empty points, where no search would end.
pub(super) const WIDEST: usize = 80;
/// In a guess, stones hold the open board for this many steps.
pub(super) const REACH: usize = 4;

/// The nodes of a search's first turn. Each round doubles them.
pub(super) const FIRST_ROUND: u64 = 128;
/// A search that is not expected to succeed gets one in this many nodes.
pub(super) const UNLIKELY: u64 = 8;
/// The nodes for each question of a likely seki, before the usual rounds.
pub(super) const SEKI_NODES: u64 = 1_000;
/// The nodes for a question that can only qualify an outcome, such as one about a lesser chain. It
/// gets more where the user named the stakes, or the region is read whole.
pub(super) const LESSER_NODES: u64 = 150;
pub(super) const THOROUGH_NODES: u64 = 4_000;
/// The least nodes for showing that a kill costs more than it gains, as in a hanezeki.
pub(super) const PRICE_NODES: u64 = 1_000;
/// The nodes for asking whether a kill costs the killer its own longest chain, which is found
/// quickly where it is so.
pub(super) const EXCHANGE_NODES: u64 = 60;

/// A fight is counted if its walls close in at most this many empty points, and in this many nodes.
pub(super) const COUNTED_POINTS: usize = 10;
pub(super) const COUNT_NODES: u64 = 25_000;

/// A chain with more liberties hangs on no cycle, and each question about one gets this many nodes.
pub(super) const CYCLE_LIBERTIES: usize = 6;
pub(super) const CYCLE_NODES: u64 = 150;
/// A shorter chain that hangs on two kos is too cheap to hold anyone, unless a search says so.
pub(super) const HANGING_STONES: usize = 6;
