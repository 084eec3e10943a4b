//! Playouts of the whole board, which tell whether the walls of a fight are likely to live.

use goseki_go::{Board, Chain, Colour, PointSet, Rules};
use goseki_life::Setting;
use goseki_ownership::Guess;

use super::site::{Site, stones_of};
use super::solved::SolvedFight;

/// A wall that dies in this share of the playouts is read as part of the fight.
const DYING: f32 = 0.85;
/// A chain that dies in more than this share of the playouts is too weak to be trusted as a wall.
const SHAKY: f32 = 0.3;

/// A board, with playouts that are run only when they are needed.
pub(crate) struct WholeBoard {
    pub setting: Setting,
}

impl WholeBoard {
    pub fn new(board: &Board, rules: Rules) -> Self {
        Self { setting: Setting::new(board, rules) }
    }

    pub fn board(&self) -> &Board {
        &self.setting.board
    }

    pub fn guess(&self) -> &Guess {
        self.setting.playouts()
    }

    /// Whether the playouts give the points of these stones to the opponent.
    pub(super) fn is_lost(&self, colour: Colour, stones: &PointSet) -> bool {
        self.guess().shares(colour, stones).dies >= DYING
    }

    /// The walls of a guess that die in the playouts. Those of a proof have been found safe.
    pub(super) fn dying_walls(&self, fight: &SolvedFight) -> PointSet {
        if fight.proved.is_some() {
            return PointSet::EMPTY;
        }
        let dying = self.holding_walls(fight).filter(|(colour, wall)| self.is_lost(*colour, wall));
        PointSet::union(dying.map(|(_, wall)| wall))
    }

    /// The chains of a site that the playouts do not expect to live.
    pub(super) fn shaky(&self, site: &Site) -> PointSet {
        let dies = |chain: &Chain| self.guess().shares(chain.colour, &chain.stones).dies;
        stones_of(site.members.iter().filter(|member| dies(&member.chain) > SHAKY))
    }

    /// The walls that shut in a fight's chains of the other colour, and are not yet known to live.
    pub(super) fn holding_walls(
        &self,
        fight: &SolvedFight,
    ) -> impl Iterator<Item = (Colour, PointSet)> {
        let walls = fight.walls(self.board()) - fight.living_walls - self.setting.pass_alive;
        Colour::BOTH.into_iter().flat_map(move |colour| {
            let holding =
                fight.site.stones_of(!colour).grown().flood(&(walls & self.board().stones(colour)));
            holding.components().map(move |wall| (colour, wall))
        })
    }
}
