//! The liberty game: Gurvich's game, with what real sekis have and a matrix cannot say.
//!
//! It is played on *places*. A place is a chain, a stone of a short chain, or some liberties that
//! touch the same things. An entry of the paper's matrix is the place beside one black chain and
//! one white. Other places are outside liberties, eyes, and liberties that serve several chains.
//!
//! A side wins when its leading chain lives, or when it captures and what that leaves is more than
//! one eye. A capture that leaves one eye turns those places into an *eye*, a mere count of moves,
//! and play goes on. Two passes are a draw. docs/liberty-game.md has the rules with diagrams.

mod eye;
mod from_board;
mod life;
mod moves;
mod remembered;
mod solve;
mod widened;

pub use eye::{LARGEST_NAKADE, last_moves, worth};
pub use from_board::OnBoard;

use goseki_go::ByColour;
pub use moves::After;
pub use solve::LibertySolver;
pub use widened::{Liberty, Margin, Solved, Widened, WidenedGame};

/// A set of places, as bits.
type Places = u64;
const MOST_PLACES: usize = Places::BITS as usize;

/// What stays the same during a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LibertyGame {
    /// For each place, the places next to it, and its number of points.
    beside: Vec<Places>,
    sizes: Vec<usize>,
    /// The places next to a wall of each colour. A stone of that colour there cannot be captured.
    walled: ByColour<Places>,
    /// The corners of the board, where four points in a bend are not two eyes.
    corners: Places,
    /// The stones whose capture is worth the game, unless it leaves only one eye.
    major: Places,
    /// The stones whose life is.
    leading: Places,
    /// The liberties that touch only one such chain of a side's, and the opponent's wall.
    outside: ByColour<Places>,
    /// Sets of single points that touch the same things.
    alike: Vec<Places>,
    start: State,
}

/// A position of the liberty game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    stones: ByColour<Places>,
    /// The places that still have an empty point.
    open: Places,
    /// Each side's eyes.
    eyes: ByColour<Places>,
    /// The empty points of an open place. For the lowest place of an eye, the moves that it is
    /// still worth.
    left: [u8; MOST_PLACES],
}

impl Default for State {
    fn default() -> Self {
        let none = ByColour::default();
        Self { stones: none, open: 0, eyes: none, left: [0; MOST_PLACES] }
    }
}

impl State {
    fn liberties(&self) -> Places {
        self.open | self.eyes.black | self.eyes.white
    }
}

/// The number of each place in a set.
fn each(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(place)
    })
}

fn set_of(places: impl Iterator<Item = usize>) -> Places {
    places.fold(0, |all, place| all | 1 << place)
}

impl LibertyGame {
    pub fn start(&self) -> State {
        self.start
    }

    /// Adds a place with so many points, unless there are too many.
    fn add_place(&mut self, size: usize) -> Option<usize> {
        (self.sizes.len() < MOST_PLACES).then_some(())?;
        self.sizes.push(size);
        self.beside.push(0);
        Some(self.sizes.len() - 1)
    }

    fn add_liberties(&mut self, count: usize) -> Option<usize> {
        let place = self.add_place(count)?;
        self.start.left[place] = u8::try_from(count).ok()?;
        self.start.open |= 1 << place;
        Some(place)
    }

    fn join(&mut self, one: usize, other: usize) {
        self.beside[one] |= 1 << other;
        self.beside[other] |= 1 << one;
    }

    /// These places and those next to them.
    fn grown(&self, places: Places) -> Places {
        each(places).fold(places, |all, place| all | self.beside[place])
    }

    /// The places among `within` that are connected to `from`.
    fn flood(&self, from: Places, within: Places) -> Places {
        let (mut all, mut new) = (0, from & within);
        while new != 0 {
            all |= new;
            new = self.grown(new) & within & !all;
        }
        all
    }

    /// The connected parts of `within` that have a place in `from`.
    fn parts(&self, from: Places, within: Places) -> impl Iterator<Item = Places> {
        let mut rest = from & within;
        std::iter::from_fn(move || {
            let part = self.flood(1 << each(rest).next()?, within);
            rest &= !part;
            Some(part)
        })
    }

    fn size(&self, places: Places) -> usize {
        each(places).map(|place| self.sizes[place]).sum()
    }
}
