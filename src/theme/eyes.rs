//! The ways in which an eye space comes to one eye or two.

use goseki_go::{Board, Colour, Point, PointSet};
use goseki_life::Outcome;

use super::{Detail, Play, Theme, played};
use crate::fight::is_cut;

/// A larger space is a territory, and no eye shape.
const LARGEST: usize = 7;
/// The most empty points in the border of a space.
const GAPS: usize = 2;

/// The small regions that a side's stones enclose, with the enemy's stones in them.
pub(super) fn enclosed(board: &Board, owner: Colour) -> impl Iterator<Item = PointSet> + use<> {
    (board.size().points() - board.stones(owner)).components().filter(|it| it.len() <= LARGEST)
}

impl Play<'_> {
    /// The defender's stones at stake, and its chains that share a liberty with them.
    fn group(&self) -> PointSet {
        let own = self.before.stones(self.defender());
        self.before.liberties(&(self.stake & own)).grown().flood(&own) | self.stake & own
    }

    /// The group's eye spaces before the move. Each is enclosed, or else out of the attacker's reach behind a few gaps.
    fn spaces(&self) -> impl Iterator<Item = PointSet> {
        let (board, group) = (self.before, self.group());
        let closed = PointSet::union(enclosed(board, self.defender()));
        let outer = board.stones(!self.defender()) - closed;
        ((board.empty() - outer.grown()) | closed).components().filter(move |it| {
            let border = (it.grown() & board.size().points()) - *it;
            let gaps = (border & board.empty()).len();
            let is_firm =
                board.parts(board.whole_chains(&border)).all(|it| board.liberties(&it).len() > 1);
            it.len() <= LARGEST
                && gaps <= GAPS
                && is_firm
                && (border & board.occupied()).is_subset(&group)
        })
    }

    /// The move is in an eye space, and parts it or has three neighbours in it.
    pub(super) fn vital_point(&self) -> Option<(Theme, Detail)> {
        let space = self.spaces().find(|it| it.contains(self.point) && !self.is_capture())?;
        // With more of the attacker's stones in it, the space is the room of a rival in a race. With less of the
        // stake round it, it is that of a neighbour.
        let (border, stake) = (
            space.grown() & self.before.stones(self.defender()),
            self.stake & self.before.stones(self.defender()),
        );
        (2 * (space & self.before.empty()).len() > space.len()
            && 3 * (border & stake).len() >= border.len())
        .then_some(())?;
        let rest = space - self.point.into();
        let (parts, neighbours) =
            (rest.components().count(), (PointSet::from(self.point).grown() & rest).len());
        (parts > 1 || neighbours > 2).then_some(())?;
        if (space.grown() - space).intersects(&self.before.empty()) {
            return Some((Theme::VitalPoint, Detail::None));
        }
        let eyes = match self.outcome {
            Outcome::Life(_) => Some(2).filter(|_| parts > 1),
            Outcome::Kill(_) => Some(1),
            _ => None,
        };
        Some((Theme::VitalPoint, Detail::Space(name(&space, neighbours), eyes)))
    }

    /// The move takes a corner of what would have been the group's second eye, or is thrown into that eye.
    pub(super) fn false_eye(&self) -> bool {
        let (size, owner) = (self.after.size(), !self.side);
        let is_false = |board: &Board, eye: Point| is_cut(board, owner, eye);
        let is_second_eye = |board: &Board, eye: Point| {
            let sides = size.neighbours(eye).collect::<PointSet>();
            let chains = board.whole_chains(&(sides & board.stones(owner)));
            board.get(eye).is_none()
                && !sides.intersects(&board.stones(self.side))
                && (sides & board.empty()).len() <= usize::from(sides.len() > 3)
                && chains.components().count() > 1
                && chains.intersects(&self.stake)
                && self
                    .spaces()
                    .any(|it| !it.contains(eye) && !it.iter().all(|it| is_false(board, it)))
        };
        let Some(own) = self.after.chain(self.point).filter(|_| self.attacks()) else {
            return false;
        };
        if let (Some(last), 1) = (own.liberties.first(), own.liberties.len()) {
            let taken = played(self.after, owner, last).filter(|it| it.1.liberties.len() > 1);
            return taken.is_some_and(|(board, _)| {
                is_second_eye(&board, self.point) && is_false(&board, self.point)
            });
        }
        size.diagonals(self.point).any(|eye| {
            is_second_eye(self.after, eye)
                && is_false(self.after, eye)
                && !is_false(self.before, eye)
        })
    }

    /// The move bends round the group from outside, on the first line and at the mouth of its eye space.
    pub(super) fn is_hane(&self) -> bool {
        let (size, own) = (self.after.size(), self.before.stones(self.side));
        let (beside, group) = (PointSet::from(self.point).grown(), self.group());
        let bends = |friend: Point| {
            own.contains(friend) && (PointSet::from(friend).grown() & beside).intersects(&group)
        };
        self.attacks()
            && !size.inner_points().contains(self.point)
            && !beside.intersects(&own)
            && size.diagonals(self.point).any(bends)
            && self.after.chain(self.point).is_some_and(|it| it.liberties.len() > 1)
            && self.spaces().any(|it| it.len() > 2 && it.contains(self.point))
    }
}

/// The name of a shape whose vital point has so many neighbours.
fn name(space: &PointSet, neighbours: usize) -> Option<&'static str> {
    let (low, high) = space.bounds()?;
    let (width, height) = (high.x() - low.x() + 1, high.y() - low.y() + 1);
    Some(match (space.len(), neighbours, width.min(height), width.max(height)) {
        (3, _, 1, _) => "straight three",
        (3, ..) => "bent three",
        (4, _, 1, _) => "straight four",
        (4, 3, ..) => "pyramid four",
        (5, 4, ..) => "crossed five",
        (5, 3, 2, 3) => "bulky five",
        (6, 4, 3, 3) => "rabbity six",
        (6, _, 2, 3) => "rectangular six",
        _ => return None,
    })
}
