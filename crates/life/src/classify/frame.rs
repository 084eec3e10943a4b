//! A frame: the stakes, the walls round them, the area of play, and who is given the rest of the
//! board. docs/architecture.md has diagrams.

use goseki_go::{Board, ByColour, Colour, PointSet};

use super::pure::is_pure;
use super::setting::{CLOSED_POINTS, Setting};
use super::walls::Walls;
use crate::search::{Scene, Turn};

/// The capture of a shorter chain is too small a matter to name a fight after.
const SHORTEST_RIVAL: usize = 3;
/// A chain of this many stones matters, however long the longest is.
const LONG_STAKE: usize = 8;
/// An area takes in each empty pocket beside it that has at most this many points.
const POCKET: usize = 3;
/// The steps by which an area grows where a proof failed at its rim.
const GROWTH_STEPS: usize = 2;
/// In a guess, stones own the open board for this many steps round them.
const REACH: usize = 4;

/// What the owner of a stake needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Need {
    /// That some of its stones live.
    #[default]
    Some,
    /// That none of its chains is killed. Seki is then as good as life.
    All,
    /// That it joins a wall.
    Wall,
}

/// What a caller suggests.
#[derive(Clone, Debug, Default)]
pub struct Proposal {
    /// A stake is one or more whole chains of one colour. It lives if any of them does.
    pub stakes: Vec<PointSet>,
    /// For each side, the area in which it first tries to win. The area grows if it fails at the
    /// rim.
    pub areas: ByColour<PointSet>,
    pub walls: Walls,
    /// Whether the area and the walls are to be used as they are, with no growth.
    pub is_fixed: bool,
    /// Whether the user named the stakes, so that each matters however short it is.
    pub is_named: bool,
    pub need: Need,
}

impl Proposal {
    /// The same first area for both sides, and stakes that need only live.
    pub fn new(stakes: Vec<PointSet>, area: PointSet, walls: Walls) -> Self {
        Self { stakes, areas: ByColour::from_fn(|_| area), walls, ..Self::default() }
    }
}

/// Stakes, with walls round them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub setting: Setting,
    /// The only points on which this side may make the first move.
    pub first_moves: Option<(Colour, PointSet)>,
    /// The longest first.
    pub(super) stakes: Vec<PointSet>,
    pub(super) walls: Walls,
    /// The points that the fight is for. A safe chain that needs one of them is no wall.
    pub(super) contested: PointSet,
    /// The chains round the first area, and the walls among them, which every question asks for.
    pub(super) judged: (PointSet, PointSet),
    pub(super) areas: ByColour<PointSet>,
    pub(super) is_fixed: bool,
    pub(super) is_pure: bool,
    pub(super) is_named: bool,
    pub(super) need: Need,
    /// Whether a ko is retaken only after a pass for it, whatever a question says of threats.
    pub(super) passes_for_ko: bool,
    /// In a frame for guesses, the empty points beyond the area that are Black's. White has the rest.
    pub(super) shared_rim: Option<PointSet>,
    /// In a frame for guesses, the stones beyond the area that count as their opponent's.
    pub(super) lost: PointSet,
}

impl Frame {
    /// A short search never captures a chain with more liberties.
    pub const SHORT_OF_LIBERTIES: usize = 4;

    /// `None` if there are no stakes, or the area is too large to search.
    pub fn new(setting: &Setting, proposal: &Proposal) -> Option<Self> {
        let (board, mut stakes) = (&setting.board, proposal.stakes.clone());
        setting.sort(&mut stakes);
        let stones = PointSet::union(stakes.iter().copied());
        stones.first()?;
        let mut frame = Self {
            setting: setting.clone(),
            first_moves: None,
            is_pure: proposal.need == Need::Some && is_pure(board, &stakes),
            stakes,
            walls: proposal.walls,
            contested: PointSet::EMPTY,
            judged: Default::default(),
            areas: ByColour::from_fn(|_| stones.grown() & (stones | board.empty())),
            is_fixed: proposal.is_fixed,
            is_named: proposal.is_named,
            need: proposal.need,
            passes_for_ko: false,
            shared_rim: None,
            lost: PointSet::EMPTY,
        };
        let living = if let Walls::Safe(it) = proposal.walls { it } else { PointSet::EMPTY };
        let region =
            stones.flood(&((board.size().points() - setting.pass_alive - living) | stones));
        if (region & board.empty()).len() <= CLOSED_POINTS && !proposal.is_fixed && !frame.is_pure {
            (frame.walls, frame.areas) = (Walls::Named(living), ByColour::from_fn(|_| region));
        } else {
            frame.weigh_walls(&(proposal.areas.black | proposal.areas.white));
            // The paper's game has no place for a neighbour that can be captured.
            frame.is_pure = frame.is_pure && frame.rim(&frame.area()).is_empty();
            if frame.is_pure {
                return Some(frame);
            }
            frame.areas = ByColour::from_fn(|side| {
                frame.ending_at_lanes(frame.closed(proposal.areas[side] | stones, side), side)
            });
        }
        let near = frame.area().grown();
        frame.judged = (board.whole_chains(&near), frame.walls_at(&near));
        Colour::BOTH
            .iter()
            .all(|&side| frame.areas[side].len() <= Scene::MOST_POINTS)
            .then_some(frame)
    }

    /// Whether its results are guesses, because its walls or its rim are.
    pub fn is_for_guesses(&self) -> bool {
        self.shared_rim.is_some() || matches!(self.walls, Walls::Assumed(_))
    }

    pub fn stakes(&self) -> &[PointSet] {
        &self.stakes
    }

    pub fn stones(&self) -> PointSet {
        PointSet::union(self.stakes.iter().copied())
    }

    pub fn owner(&self, stake: &PointSet) -> Colour {
        self.setting.owner(stake)
    }

    /// A side's stakes, the longest first.
    pub(super) fn stakes_of(&self, side: Colour) -> Vec<PointSet> {
        self.stakes.iter().copied().filter(|stake| self.owner(stake) == side).collect()
    }

    /// A side's longest stake.
    pub fn longest(&self, side: Colour) -> Option<PointSet> {
        self.stakes_of(side).first().copied()
    }

    /// The only points on which the next move may be played, if there is such a limit.
    pub(super) fn first_moves_at(&self, turn: &Turn) -> Option<PointSet> {
        self.first_moves.filter(|&(first, _)| *turn == Turn::first(first)).map(|it| it.1)
    }

    /// The other side's longest stake, unless it is so short that its capture would not name the
    /// fight.
    pub(super) fn rival(&self) -> Option<PointSet> {
        let (longest, other) = (self.stakes[0].len(), !self.owner(&self.stakes[0]));
        let theirs = (self.stones() & self.setting.board.stones(other)).len();
        let matters = self.is_named || 2 * theirs >= self.stones().len();
        self.longest(other).filter(|it| matters || it.len() >= SHORTEST_RIVAL.min(longest))
    }

    /// The other stakes that matter as much as the longest, so that a fight is no seki if one of them
    /// lives by itself: the long ones, and the longest of a side that has more stones in it.
    pub(super) fn peers(&self) -> Vec<PointSet> {
        let (least, other) = (self.stakes[0].len().min(LONG_STAKE), !self.owner(&self.stakes[0]));
        let theirs = (self.stones() & self.setting.board.stones(other)).len();
        let rival =
            self.longest(other).filter(|_| 2 * theirs >= self.stones().len() && least < LONG_STAKE);
        self.stakes[1..]
            .iter()
            .copied()
            .filter(|it| it.len() >= least || Some(*it) == rival)
            .collect()
    }

    /// Whether the fight is the paper's game, whose captors are taken as walls.
    pub fn is_pure(&self) -> bool {
        self.is_pure
    }

    /// Where the search starts.
    pub fn area(&self) -> PointSet {
        self.areas.black | self.areas.white
    }

    /// The points next to an area that are neither in it nor walls.
    pub fn rim(&self, area: &PointSet) -> PointSet {
        (area.grown() & self.setting.board.size().points()) - *area - self.walls_round(area)
    }

    /// The same stakes and walls, for a guess: every stone outside `area` lives, and the empty
    /// points there go to Black if they are in `black`, and else to White.
    pub fn with_shared_rim(&self, area: &PointSet, black: PointSet) -> Self {
        let mut frame = Self { shared_rim: Some(black), is_fixed: true, ..self.clone() };
        let area =
            PointSet::union(Colour::BOTH.map(|side| frame.closed(*area | self.stones(), side)));
        frame.areas = ByColour::from_fn(|_| area);
        frame
    }

    /// The same frame for a guess, in which these stones are dead unless they are in the area.
    pub fn losing(self, lost: PointSet) -> Self {
        Self { lost, ..self }
    }

    /// The frame for the Japanese rules' test of life, where that is in force.
    pub fn hypothetical(&self) -> Option<Self> {
        let applies =
            self.setting.is_over && !self.setting.rules.counts_area() && !self.passes_for_ko;
        applies.then(|| Self { passes_for_ko: true, ..self.clone() })
    }

    /// A frame for a guess in this one's area, unless that has no rim.
    pub fn likely(&self) -> Option<Self> {
        let area = self.area();
        (!self.rim(&area).is_empty()).then(|| self.likely_in(&area))
    }

    /// The same with more room on the first two lines, unless there is none. A usual frame for guesses may
    /// stop a crawl that the wall above it could not.
    pub fn likely_with_room_to_crawl(&self) -> Option<Self> {
        let (board, area) = (&self.setting.board, self.area());
        let low = (board.size().points() - board.size().inner_points()).grown() & board.empty();
        let frame = self.likely_in(&area.spread(GROWTH_STEPS, &low));
        Some(frame)
            .filter(|it| !it.area().is_subset(&area) && it.area().len() <= Scene::MOST_POINTS)
    }

    /// A frame for a guess, in which each point of the rim goes to the side whose stones are
    /// nearest. Points that no stone is near go to the owner of the longest stake, which has then
    /// escaped.
    pub fn likely_in(&self, area: &PointSet) -> Self {
        let (board, owner) = (&self.setting.board, self.owner(&self.stakes[0]));
        let near = area.spread(2, &board.size().points());
        let walls = match self.walls {
            Walls::Safe(_) => (board.occupied() - board.whole_chains(&near)) | self.walls_at(&near),
            _ => self.walls_at(&board.occupied()),
        };
        let mut held = ByColour::from_fn(|colour| board.stones(colour) & walls);
        for step in 0..REACH {
            // The attacker's weak stones start one step after the walls, so a wall wins any tie
            // with them.
            if step == 1 {
                held[!owner] |= board.stones(!owner) - self.stones();
            }
            for colour in [!owner, owner] {
                let gained = (held[colour].grown() & board.empty()) - held[!colour];
                held[colour] |= gained;
            }
        }
        let black = if owner == Colour::White { held.black } else { board.empty() - held.white };
        self.with_shared_rim(area, black)
    }

    /// Makes later searches start from these areas, so that they need not grow to them again.
    pub fn widen_to(&mut self, areas: ByColour<PointSet>) {
        for side in Colour::BOTH {
            if !areas[side].is_subset(&self.areas[side]) {
                self.areas[side] = self.closed(self.areas[side] | areas[side], side);
            }
        }
    }

    /// The points within some steps of `from`, round the walls.
    pub(super) fn spread(&self, from: PointSet, steps: usize) -> PointSet {
        let all = self.setting.board.size().points();
        (0..steps).fold(from, |near, _| near.spread(1, &(all - self.walls_round(&near))))
    }

    /// Completes `points` to an area in which `side` can try to win. It adds, whole and with their
    /// liberties, the chains that play there depends on. A chain of `side` that was left out would
    /// be handed to the opponent with the rest of the board.
    pub(super) fn closed(&self, points: PointSet, side: Colour) -> PointSet {
        let board = &self.setting.board;
        let mortal_round = |points: PointSet| {
            let walls = self.walls_round(&points);
            ByColour::from_fn(|it| board.stones(it) - walls)
        };
        let (empty, mut area) =
            (board.empty(), (points & board.size().points()) - self.walls_at(&points));
        let mortal = mortal_round(area | self.stones());
        let near =
            self.stones().grown() | if self.is_fixed { PointSet::EMPTY } else { area.grown() };
        let own = (near | area).flood(&mortal[side]);
        let theirs = area.flood(&mortal[!side]);
        let chains = own | theirs;
        area |= chains | chains.grown() & empty;
        if !self.is_fixed {
            let spaces = area.grown().flood(&(empty - area)).components();
            area |= PointSet::union(spaces.filter(|space| space.len() <= POCKET));
        }
        let (beside, mortal) = ((area & empty).grown(), mortal_round(area));
        let enclosed =
            area.grown().flood(&mortal[!side]) - (empty - area).grown().flood(&mortal[!side]);
        area | beside.flood(&mortal[side]) | enclosed
    }

    /// The first area in which `side` tries to win after some moves.
    pub(super) fn area_of(&self, side: Colour, turn: &Turn) -> PointSet {
        let (area, outside) = (self.areas[side], turn.points() - self.areas[side]);
        if outside.is_empty() {
            area
        } else {
            self.closed(area | self.spread(outside, GROWTH_STEPS), side)
        }
    }

    /// A wider area, after `side` has lost in this one. It grows at the points of its edge that the
    /// refutation used, which are in `zone`. With no refutation, it grows by one step all round.
    pub(super) fn grown(&self, area: &PointSet, zone: Option<&PointSet>, side: Colour) -> PointSet {
        let Some(zone) = zone else { return self.closed(self.spread(*area, 1), side) };
        let edge = self.rim(area).grown() & *area;
        let leaks = Some(edge & *zone).filter(|leaks| !leaks.is_empty()).unwrap_or(edge);
        self.closed(*area | self.spread(leaks, GROWTH_STEPS), side)
    }

    /// The points of an area's rim that are given to `side` when its opponent has to win there.
    pub fn rim_of(&self, side: Colour, area: &PointSet) -> PointSet {
        self.rim(area) & self.board_against(!side, area).stones(side)
    }

    /// Whether both sides play on the same board in this area, so that one search serves both.
    pub(super) fn is_alike_for_both(&self, area: &PointSet) -> bool {
        self.shared_rim.is_some() || self.rim(area).is_empty()
    }

    /// The *worst frame*, in which `side` must win: the opponent has the rim, and all else beyond the area.
    pub fn board_against(&self, side: Colour, area: &PointSet) -> Board {
        let mut board = self.setting.board.clone();
        let beyond = board.empty() - *area;
        match self.shared_rim {
            None => board.set_all(&(beyond | self.rim(area)), Some(!side)),
            Some(black) => {
                board.set_all(&(beyond & black), Some(Colour::Black));
                board.set_all(&(beyond - black), Some(Colour::White));
                for owner in Colour::BOTH {
                    let lost = self.lost & self.setting.board.stones(owner);
                    board.set_all(&(lost - *area - self.walls_round(area)), Some(!owner));
                }
            }
        }
        board
    }
}
