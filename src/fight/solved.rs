//! A fight with its verdict, before it is explained.

use std::sync::Arc;

use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{self as local, Frame, Proof, Standing};

use super::site::Site;
use super::verdict::{Finding, Outcome};

#[derive(Clone, Debug)]
pub(crate) struct SolvedFight {
    pub(super) site: Site,
    pub finding: Finding,
    pub first: ByColour<Outcome>,
    /// The stones that live in seki.
    pub seki: Standing,
    /// What the outcomes rest on, if they are proved.
    pub proved: Option<Arc<FightProof>>,
    /// The walls that a search, and not the playouts, found to be alive.
    pub(super) living_walls: PointSet,
}

#[derive(Debug)]
pub(crate) struct FightProof {
    pub frame: Frame,
    /// With each side first.
    pub first: ByColour<Proof>,
    /// For a seki, a safe move of each side that has one, or else the refutation of every move.
    pub moves: Vec<Proof>,
}

impl FightProof {
    pub fn area(&self) -> PointSet {
        PointSet::union(self.all().map(Proof::area))
    }

    pub fn all(&self) -> impl Iterator<Item = &Proof> {
        [&self.first.black, &self.first.white].into_iter().chain(&self.moves)
    }
}

impl SolvedFight {
    /// A fight on which the search did not finish.
    pub(super) fn unproved(site: Site, finding: Finding, seki: PointSet) -> Self {
        let (first, seki) =
            (ByColour::from_fn(|_| Outcome::Unknown), Standing { stones: seki, unproved: seki });
        Self { site, finding, first, seki, proved: None, living_walls: PointSet::EMPTY }
    }

    pub fn stones(&self) -> PointSet {
        self.site.stones()
    }

    /// The proved outcome with this side first.
    pub(super) fn outcome(&self, first: Colour) -> Option<local::Outcome> {
        self.proved.as_ref().map(|it| it.first[first].outcome())
    }

    /// The points on which play was read.
    pub fn area(&self) -> PointSet {
        self.proved.as_ref().map_or_else(|| self.site.stones() | self.site.points(), |it| it.area())
    }

    /// The chains round the area that the verdict takes to be alive.
    pub fn walls(&self, board: &Board) -> PointSet {
        let area = self.area();
        let walls =
            self.proved.as_ref().map_or(area.grown() - area, |it| it.frame.walls_round(&area));
        board.whole_chains(&walls)
    }

    /// Whether two boards differ in anything that the verdict rests on.
    pub(super) fn is_touched(&self, from: &Board, to: &Board) -> bool {
        let changed = PointSet::union(
            Colour::BOTH
                .map(|it| (from.stones(it) | to.stones(it)) - (from.stones(it) & to.stones(it))),
        );
        let is_screened = |wall: &PointSet| to.liberties(wall).len() <= Frame::SCREENED_LIBERTIES;
        changed.intersects(&self.area().grown())
            || Colour::BOTH.into_iter().any(|colour| {
                let mut near =
                    changed.grown().flood(&(self.walls(to) & to.stones(colour))).components();
                near.any(|wall| is_screened(&wall))
            })
    }
}
