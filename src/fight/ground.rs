//! What the whole board says about a site.

use std::cell::OnceCell;

use super::settle::Judged;
use super::site::{Site, stones_of};
use crate::go::{Board, Chain, Colour, PointSet};
use crate::status::{Effort, Survey, survey};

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

    /// The walls that hold a fight's chains in, and that die in this share of the playouts.
    pub fn walls_dying(&self, fight: &Judged, share: f32) -> PointSet {
        let mut dying = PointSet::EMPTY;
        for colour in Colour::BOTH {
            let walls = self.board.stones(colour) - fight.site.stones() - fight.proved_walls;
            let holding = fight.site.stones_of(!colour).grown().flood(&walls);
            for wall in holding.components() {
                if self.survey().fate(colour, &wall).dies >= share {
                    dying |= wall;
                }
            }
        }
        dying
    }

    /// The chains of a site that the playouts do not expect to live.
    pub fn shaky(&self, site: &Site) -> PointSet {
        let dies = |chain: &Chain| self.survey().fate(chain.colour, &chain.stones).dies;
        stones_of(site.members.iter().filter(|member| dies(&member.chain) > SHAKY))
    }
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
