//! The liberty game of some chains on a board.

use goseki_go::{Board, ByColour, Colour, Point, PointSet};

use super::eye::LARGEST_NAKADE;
use super::{After, LibertyGame, Places, State, set_of};

/// With at most so many empty points, each is a place of its own.
const FEW_POINTS: usize = 10;
/// With more, that is still so in an eye, and in other spaces of at most this size.
const SMALL_SPACE: usize = 3;
/// The capture of a chain of so many stones decides a fight, and so does the life of a long one.
const MAJOR: usize = 3;
const LEADING: usize = 8;

/// A liberty game, with the points that its places stand for.
#[derive(Clone, Debug)]
pub struct OnBoard {
    pub game: LibertyGame,
    points: Vec<PointSet>,
}

struct Builder<'a> {
    board: &'a Board,
    /// The stones that are not in play.
    walls: ByColour<PointSet>,
    /// The chains that are one place each.
    whole: PointSet,
    built: OnBoard,
}

fn is_closed(board: &Board, space: &PointSet) -> bool {
    (space.grown() & board.empty()).is_subset(space)
}

fn is_exact(board: &Board, area: &PointSet) -> bool {
    let empty = *area & board.empty();
    empty.len() <= FEW_POINTS && is_closed(board, &empty)
}

impl OnBoard {
    /// The game of an area, if it is Go on those points, move for move, until the first capture.
    pub fn exact(board: &Board, area: &PointSet) -> Option<Self> {
        let stones = *area & board.occupied();
        let is_whole = || {
            let breathes = |chain: PointSet| !board.liberties(&chain).is_empty();
            board.whole_chains(&stones) == stones
                && board.liberties(&stones).is_subset(area)
                && board.parts(stones).all(breathes)
        };
        (is_exact(board, area) && is_whole()).then(|| Self::new(board, area))?
    }

    /// The game of the stones and empty points in `area`, which holds whole chains with their
    /// liberties. All other stones are walls. `None` if it has too many places.
    pub fn new(board: &Board, area: &PointSet) -> Option<Self> {
        let (walls, empty) =
            (ByColour::from_fn(|it| board.stones(it) - *area), *area & board.empty());
        let is_exact = is_exact(board, area);
        let built = Self { game: LibertyGame::default(), points: Vec::new() };
        let mut builder = Builder { board, walls, whole: PointSet::EMPTY, built };
        for colour in Colour::BOTH {
            builder.add_chains(colour, &(*area & board.stones(colour)))?;
        }
        let mut loose = PointSet::EMPTY;
        for space in empty.components() {
            let is_eye = Colour::BOTH.iter().any(|&it| {
                !space.grown().intersects(&(walls[!it] | builder.whole & board.stones(!it)))
            });
            let is_small = space.len() <= if is_eye { LARGEST_NAKADE } else { SMALL_SPACE };
            if is_exact || (is_closed(board, &space) && is_small && !builder.is_even(&space)) {
                space.iter().try_for_each(|point| builder.add_point(point))?;
            } else {
                loose |= space;
            }
        }
        builder.add_equal_liberties(loose & (*area & board.occupied()).grown())?;
        builder.built.game.sort_places();
        Some(builder.built)
    }

    /// What a move on an empty point comes to, if it is legal.
    pub fn play(&self, state: &State, side: Colour, point: Point) -> Option<After> {
        let place = self.points.iter().position(|it| it.contains(point))?;
        (state.open >> place & 1 == 1).then(|| self.game.play(state, side, place))?
    }

    /// Whether some of a side's stones among these can no longer be captured.
    pub fn lives(&self, state: &State, side: Colour, stones: &PointSet) -> bool {
        self.game.lives(state, side, self.places_at(stones))
    }

    fn places_at(&self, points: &PointSet) -> Places {
        let places = self.points.iter().enumerate().filter(|(_, it)| it.intersects(points));
        set_of(places.map(|(place, _)| place))
    }

    /// A point of a place.
    pub fn point(&self, place: usize) -> Option<Point> {
        self.points[place].first()
    }
}

impl Builder<'_> {
    /// Makes the newest place stand for these points, next to the earlier places that they touch.
    fn locate(&mut self, place: usize, points: PointSet) {
        let (near, size) = (points.grown(), self.board.size());
        for other in super::each(self.built.places_at(&near)) {
            self.built.game.join(place, other);
        }
        for colour in Colour::BOTH {
            self.built.game.walled[colour] |=
                Places::from(near.intersects(&self.walls[colour])) << place;
        }
        let is_corner = |point: Point| points.len() == 1 && size.neighbours(point).count() <= 2;
        self.built.game.corners |= Places::from(points.first().is_some_and(is_corner)) << place;
        self.built.points.push(points);
    }

    /// A short chain that no wall touches may be captured as a nakade, so its shape is kept.
    fn add_chains(&mut self, colour: Colour, stones: &PointSet) -> Option<()> {
        let longest = stones.components().map(|chain| chain.len()).max().unwrap_or(0);
        for chain in stones.components() {
            let (first, size) = (self.built.points.len(), chain.len());
            let is_whole = size > LARGEST_NAKADE || chain.grown().intersects(&self.walls[!colour]);
            let parts: Vec<PointSet> =
                if is_whole { vec![chain] } else { chain.iter().map(PointSet::from).collect() };
            for part in parts {
                let place = self.built.game.add_place(part.len())?;
                self.locate(place, part);
            }
            self.whole |= if is_whole { chain } else { PointSet::EMPTY };
            let places = set_of(first..self.built.points.len());
            let game = &mut self.built.game;
            game.start.stones[colour] |= places;
            game.major |= if size >= MAJOR.min(longest) { places } else { 0 };
            game.leading |= if size >= LEADING.min(longest) { places } else { 0 };
        }
        Some(())
    }

    fn add_point(&mut self, point: Point) -> Option<()> {
        let place = self.built.game.add_liberties(1)?;
        self.locate(place, point.into());
        Some(())
    }

    /// The stones in play next to a point, and whether a wall of each colour is.
    fn contacts(&self, point: Point) -> (Places, ByColour<bool>) {
        let near = PointSet::from(point).grown();
        (
            self.built.places_at(&(near & self.board.occupied())),
            ByColour::from_fn(|it| near.intersects(&self.walls[it])),
        )
    }

    /// Whether it makes no difference which point of a space is filled: all touch the same things,
    /// and a stone of either colour joins a wall or a long chain.
    fn is_even(&self, space: &PointSet) -> bool {
        let near = space.grown() & self.board.occupied();
        let first = space.first().map(|point| self.contacts(point));
        Colour::BOTH.iter().all(|&it| near.intersects(&self.board.stones(it)))
            && near.is_subset(&(self.whole | self.walls.black | self.walls.white))
            && space.iter().all(|point| Some(self.contacts(point)) == first)
    }

    /// Counts liberties as a teacher does: by what they touch, and as if a stone there were safe
    /// and gained no liberty.
    fn add_equal_liberties(&mut self, liberties: PointSet) -> Option<()> {
        let mut kinds: Vec<((Places, ByColour<bool>), PointSet)> = Vec::new();
        for point in liberties.iter() {
            let ((chains, walls), stones) = (self.contacts(point), self.built.game.start.stones);
            let kind = (chains, ByColour::from_fn(|it| walls[it] || chains & stones[it] == 0));
            match kinds.iter_mut().find(|it| it.0 == kind) {
                Some((_, points)) => points.insert(point),
                None => kinds.push((kind, point.into())),
            }
        }
        for ((chains, walls), points) in kinds {
            let game = &mut self.built.game;
            let place = game.add_liberties(points.len())?;
            super::each(chains).for_each(|chain| game.join(place, chain));
            Colour::BOTH
                .into_iter()
                .for_each(|it| game.walled[it] |= Places::from(walls[it]) << place);
            self.built.points.push(points);
        }
        Some(())
    }
}
