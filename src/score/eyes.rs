//! Eyes, once the dead stones are known: which are false, and which groups have two.

use goseki_go::{Board, ByColour, Colour, Point, PointSet, Size};

/// The board without its dead stones, parted by whose stones each region touches.
pub(super) struct Regions {
    size: Size,
    pub living: ByColour<PointSet>,
    pub dead: PointSet,
    /// The regions that touch this side's living stones alone.
    pub enclosed: ByColour<PointSet>,
    /// The others.
    pub neutral: PointSet,
}

/// With this many points to spare, an eye space makes two eyes whatever its shape.
const AMPLE_SPACE: usize = 7;

impl Regions {
    pub fn new(board: &Board, dead: &PointSet) -> Self {
        let living = ByColour::from_fn(|colour| board.stones(colour) - *dead);
        let free = board.empty() | *dead;
        let reach = ByColour::from_fn(|colour| living[colour].grown().flood(&free));
        // A side gains nothing by a region in which its own stones die.
        let enclosed = ByColour::from_fn(|colour| {
            let alone = reach[colour] - reach[!colour];
            alone - (*dead & board.stones(colour)).flood(&alone)
        });
        let neutral = free - enclosed.black - enclosed.white;
        Self { size: board.size(), living, dead: *dead, enclosed, neutral }
    }

    /// Makes whole regions neutral.
    pub fn reopen(&mut self, points: &PointSet) {
        self.enclosed = ByColour::from_fn(|colour| self.enclosed[colour] - *points);
        self.neutral |= *points;
    }

    /// The eyes of the groups of one side that have a stone in `near`.
    pub fn eyes(&self, colour: Colour, near: &PointSet) -> Eyes<'_> {
        let links = self.living[colour] | self.enclosed[colour] | self.neutral;
        let mut eyes = Eyes {
            regions: self,
            colour,
            links,
            false_points: Vec::new(),
            spoiled: PointSet::EMPTY,
        };
        let spaces = near.flood(&(links - self.neutral)) & self.enclosed[colour];
        eyes.false_points =
            spaces.iter().filter(|&point| eyes.is_false(point, PointSet::EMPTY)).collect();
        let false_points: PointSet = eyes.false_points.iter().copied().collect();
        // Stones thrown in on a false point are taken and thrown in again, which eats into the eye.
        let thrown_in = (false_points & self.dead).grown();
        eyes.spoiled = false_points | thrown_in | (thrown_in & self.dead).grown();
        eyes
    }
}

pub(super) struct Eyes<'r> {
    regions: &'r Regions,
    colour: Colour,
    /// The points through which the side can connect: it may fill any dame itself.
    links: PointSet,
    /// The points at the tip of an eye space that are the only link between two parts of a group.
    false_points: Vec<Point>,
    /// The points that make no real eye.
    spoiled: PointSet,
}

impl Eyes<'_> {
    fn spaces(&self) -> PointSet {
        self.regions.enclosed[self.colour]
    }

    fn sides(&self, point: Point) -> PointSet {
        self.regions.size.neighbours(point).collect()
    }

    /// Whether a point is false once the opponent has filled the dame `lost`.
    fn is_false(&self, point: Point, lost: PointSet) -> bool {
        let Regions { size, living, enclosed, .. } = self.regions;
        let cuts = size
            .diagonals(point)
            .filter(|&at| living[!self.colour].contains(at) || lost.contains(at))
            .count();
        let is_inland = size.neighbours(point).count() == 4;
        let ways_on = size.neighbours(point).filter(|&at| enclosed[self.colour].contains(at));
        if cuts < 1 + usize::from(is_inland) || ways_on.count() > 1 {
            return false;
        }
        let sides = self.sides(point);
        let rest = self.links - point.into() - lost;
        sides.first().is_some_and(|side| !sides.is_subset(&PointSet::from(side).flood(&rest)))
    }

    /// The false points that hold on a part with no real eye, so that they must be filled, and the
    /// points that it takes to capture a stone thrown in on one.
    pub fn must_fill(&self) -> PointSet {
        let real = self.spaces() - self.spoiled;
        let is_needed = |point: Point, lost: PointSet| {
            let rest = self.links - point.into() - lost;
            let stones = self.sides(point) & self.regions.living[self.colour];
            stones.iter().any(|stone| !PointSet::from(stone).flood(&rest).intersects(&real))
        };
        let Regions { size, living, neutral, .. } = self.regions;
        let dame = *neutral & living[!self.colour].grown() & living[self.colour].grown();
        // Of two dame on a point's diagonals the owner gets one, whoever starts.
        let is_unavoidable = |&point: &Point| {
            let lost = size.diagonals(point).filter(|&at| dame.contains(at)).map(PointSet::from);
            let lost: Vec<PointSet> = lost.collect();
            lost.len() >= 2
                && lost.iter().all(|&it| self.is_false(point, it) && is_needed(point, it))
        };
        let false_points = self.false_points.iter().copied();
        let needed: PointSet = false_points
            .filter(|&point| is_needed(point, PointSet::EMPTY))
            .chain((real & dame.grown().grown()).iter().filter(is_unavoidable))
            .collect();
        needed | (needed & self.regions.dead).grown() & self.spaces()
    }

    /// The stones and eye spaces of the group at `stones`. Chains that share two dame cannot be
    /// parted, so they are one group.
    pub fn group(&self, stones: &PointSet) -> PointSet {
        let Regions { living, neutral, .. } = self.regions;
        let own = self.links - *neutral;
        let mut group = stones.flood(&own);
        loop {
            let dame = group.grown() & *neutral;
            let others = (dame.grown() & (living[self.colour] - group)).flood(&own);
            match others.components().find(|other| (other.grown() & dame).len() >= 2) {
                Some(other) => group |= other,
                None => return group,
            }
        }
    }

    /// The number of groups that enclose these points.
    pub fn count_groups(&self, mut points: PointSet) -> usize {
        let mut count = 0;
        while let Some(point) = points.first() {
            points -= self.group(&point.into());
            count += 1;
        }
        count
    }

    /// Whether a group has two eyes when its owner moves first.
    pub fn has_two(&self, group: &PointSet) -> bool {
        let spaces = (*group & self.spaces()).components();
        let mut real = spaces.filter(|space| !space.is_subset(&self.spoiled));
        real.next().is_some_and(|space| real.next().is_some() || self.is_worth_two(&space))
    }

    fn is_worth_two(&self, space: &PointSet) -> bool {
        let (real, inside) = (*space - self.spoiled, *space & self.regions.dead);
        let playable = real - inside;
        // A part beside an unfilled false point needs one more move.
        let sure = real - (*space & self.spoiled).grown();
        let is_parted_by = |stones: PointSet| {
            (*space - stones).components().filter(|part| part.intersects(&sure)).nth(1).is_some()
        };
        let pairs = |point: Point| {
            (self.sides(point) & playable)
                .iter()
                .map(move |next| PointSet::from_iter([point, next]))
        };
        playable.len() >= AMPLE_SPACE
            || inside.components().any(|chain| !is_nakade(&(chain - self.spoiled)))
            || playable.iter().any(|point| is_parted_by(point.into()))
            || playable.iter().flat_map(pairs).any(is_parted_by)
    }
}

/// Whether capturing these stones gives one eye at most.
fn is_nakade(stones: &PointSet) -> bool {
    let arms = |stone: Point| (PointSet::from(stone).grown() & *stones).len() - 1;
    let links = stones.iter().map(arms).sum::<usize>() / 2;
    let far_corner = usize::from(links == stones.len());
    stones.len() <= 3 || stones.iter().any(|stone| arms(stone) + 1 + far_corner == stones.len())
}
