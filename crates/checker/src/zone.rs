//! Relevance zones. The zone of a win is the points that it depends on: the same moves win on any
//! board that has the same stones there.

use goseki_go::{Colour, Point, PointSet};

use super::rules::{Rules, State};

impl Rules<'_> {
    /// Adds to the zone each chain of a colour that has a stone in `stones`, with a liberty other
    /// than `filled`, so that nothing outside the zone decides whether it is captured.
    pub(super) fn with_chains(
        &self,
        state: &State,
        colour: Colour,
        mut zone: PointSet,
        stones: &PointSet,
        filled: Option<Point>,
    ) -> PointSet {
        let (mut empty, anchors) = (self.empty(state), self.anchors(state, colour));
        filled.inspect(|&point| empty.remove(point));
        let chains = stones.flood(&state.stones[colour]);
        zone |= chains;
        for chain in (chains - (anchors | (zone & empty).grown()).flood(&chains)).components() {
            let liberties = chain.grown() & empty;
            let sheltered = liberties - self.anchors(state, !colour);
            sheltered.first().or(liberties.first()).inspect(|&liberty| zone.insert(liberty));
        }
        zone
    }

    /// Carries a zone back over a move at `point`: `after` is the zone of the position `next`.
    /// `None` if the move plays no part in the win, so that a pass would lead to the same win.
    pub(super) fn before(
        &self,
        state: &State,
        point: Point,
        next: &State,
        after: PointSet,
    ) -> Option<PointSet> {
        let (mover, stone) = (state.to_play, PointSet::from(point));
        let captured = state.stones[!mover] - next.stones[!mover];
        if captured.is_empty() && !after.contains(point) {
            return None;
        }
        let mut zone = after | stone;
        if !captured.is_empty() {
            zone |= (captured | stone).grown() & self.claim.area;
        } else if mover == self.claim.winner {
            zone = self.with_chains(next, mover, zone, &stone, None);
        }
        let touched = (zone.flood(&state.stones[!mover]) & stone.grown()) - captured;
        Some(self.with_chains(state, !mover, zone, &touched, Some(point)))
    }

    /// Adds to the zone the points that make the loser's move at `point` a suicide.
    pub(super) fn with_suicide(&self, state: &State, zone: PointSet, point: Point) -> PointSet {
        let stone = PointSet::from(point);
        let chain = stone.flood(&(state.stones[state.to_play] | stone));
        let zone = zone | chain.grown() & self.claim.area;
        self.with_chains(state, !state.to_play, zone, &stone.grown(), Some(point))
    }
}
