//! The nodes that finding and explaining fights may take.
//!
//! The counts for one site are fixed, and are no shares of the caller's budget. So a larger budget
//! proves more of the same fights, and does not show other ones.

/// A whole position.
pub(crate) const POSITION: u64 = 160_000;
/// A position with one group asked about, or whose proofs are verified.
pub(crate) const THOROUGH_POSITION: u64 = 3_000_000;

/// What following a game's fights gets on top of that. Telling their turning points gets as much again.
pub(crate) const HISTORY: u64 = 340_000;
/// The share of what is left that one position may take.
pub(crate) const STEP: f64 = 0.06;
/// One site in one position of a history, so that no race starves the rest of the game.
pub(crate) const SITE_IN_HISTORY: u64 = 12_000;
/// A site that is not yet followed gets so many times less. Nearly all that outlast that are never proved.
pub(crate) const NOTICING: u64 = 3;
/// Each guess at a fight with no seki there. One that takes longer would hardly be proved.
pub(crate) const RACE_IN_HISTORY: u64 = 800;
/// The same just before a move in the fight.
pub(crate) const RACE_BEFORE_A_MOVE: u64 = 2_500;

/// A first look at a closed site. It is cheaper than playouts, and mostly shows that a group lives.
pub(crate) const PEEK: u64 = 120;
/// A first look at a site with a shared liberty that neither side can fill, or at one move in a seki.
pub(crate) const GLANCE: u64 = 500;
/// A site that the playouts leave in doubt and that does not look like a seki. Also one test of play,
/// for the name of a kind or against a seki that could not be proved, and each outcome of a site that
/// looked like a seki and is none.
pub(crate) const SHORT_SEARCH: u64 = 3_000;
/// A site that looks like a seki. Also a seki's one-sided dame, a matrix's class, a position's cycles.
pub(crate) const LONG_SEARCH: u64 = 20_000;
/// A site that stays a seki in the playouts, that is asked about, that pass-alive stones enclose, or
/// that is a close race of long chains.
pub(crate) const LIKELY_SEKI: u64 = 60_000;

/// The positions of a fight's liberty game.
pub(crate) const LIBERTY_GAME: u64 = 5_000;

/// Whether a chain lives whatever happens in its site, and so can be left out of it.
pub(crate) const LIVES_ANYWAY: u64 = 60;
/// The same in a site that pass-alive stones enclose, and in one that is asked about.
pub(crate) const CLOSED_LIVES_ANYWAY: u64 = 200;
pub(crate) const ASKED_LIVES_ANYWAY: u64 = 1_200;
