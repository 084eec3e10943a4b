//! What the whole board says about a site.

use std::cell::OnceCell;

use super::bench::Judged;
use super::site::{Site, stones_of};
use crate::go::{Board, Chain, Colour, PointSet};
use crate::status::{Effort, Survey, survey};

/// A wall that dies in this share of the playouts is read as part of the fight.
const DYING: f32 = 0.85;
/// A chain that dies in more than this share of the playouts is no wall to lean on.
const SHAKY: f32 = 0.3;

/// A board, with playouts that are run only when they are needed.
pub(super) struct Ground<'a> {
    pub board: &'a Board,
    given: Option<&'a Survey>,
    made: OnceCell<Survey>,
    effort: Effort,
}

impl<'a> Ground<'a> {
    pub fn new(board: &'a Board, given: Option<&'a Survey>, effort: Effort) -> Self {
        Self { board, given, made: OnceCell::new(), effort }
    }

    pub fn survey(&self) -> &Survey {
        self.given.unwrap_or_else(|| self.made.get_or_init(|| survey(self.board, self.effort)))
    }

    /// Whether the playouts give the points of these stones to the opponent.
    pub fn is_lost(&self, colour: Colour, stones: &PointSet) -> bool {
        self.survey().fate(colour, stones).dies >= DYING
    }

    pub fn dying_walls(&self, fight: &Judged) -> PointSet {
        holding_walls(self.board, fight)
            .filter(|(colour, wall)| self.is_lost(*colour, wall))
            .fold(PointSet::EMPTY, |all, (_, wall)| all | wall)
    }

    /// The chains of a site that the playouts do not expect to live.
    pub fn shaky(&self, site: &Site) -> PointSet {
        let dies = |chain: &Chain| self.survey().fate(chain.colour, &chain.stones).dies;
        stones_of(site.members.iter().filter(|member| dies(&member.chain) > SHAKY))
    }
}

/// The walls that touch a fight's enemy chains, and that no search has shown to live.
pub(super) fn holding_walls(
    board: &Board,
    fight: &Judged,
) -> impl Iterator<Item = (Colour, PointSet)> {
    Colour::BOTH.into_iter().flat_map(move |colour| {
        let inside = board.whole_chains(&(fight.site.stones() | fight.site.points()));
        let walls = board.stones(colour) - inside - fight.proved_walls;
        let holding = fight.site.stones_of(!colour).grown().flood(&walls);
        holding.components().map(move |wall| (colour, wall))
    })
}

/// All that a site's result depends on: its stones and points, and the stones beside them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Neighbourhood([PointSet; 4]);

impl Neighbourhood {
    pub fn of(board: &Board, site: &Site) -> Self {
        let (stones, points) = (site.stones(), site.points());
        let near = |colour| (stones | points).grown() & board.stones(colour);
        Self([stones, points, near(Colour::Black), near(Colour::White)])
    }
}
