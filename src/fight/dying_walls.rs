//! What playouts of the whole board say of a fight's walls.

use goseki_go::{Chain, Colour, PointSet};
use goseki_life::Setting;

use super::site::{Site, stones_of};
use super::solved::SolvedFight;

/// A wall that dies in this share of the playouts is read as part of the fight.
const DYING: f32 = 0.85;
/// A chain that dies in more than this share of the playouts is too weak to be trusted as a wall.
const SHAKY: f32 = 0.3;

/// Whether the playouts give the points of these stones to the opponent.
pub(super) fn is_lost(setting: &Setting, colour: Colour, stones: &PointSet) -> bool {
    setting.playouts().shares(colour, stones).dies >= DYING
}

impl Site {
    /// The chains that the playouts do not expect to live.
    pub(super) fn shaky(&self, setting: &Setting) -> PointSet {
        let dies = |chain: &Chain| setting.playouts().shares(chain.colour, &chain.stones).dies;
        stones_of(self.members.iter().filter(|member| dies(&member.chain) > SHAKY))
    }
}

impl SolvedFight {
    /// The walls of a guess that die in the playouts. Those of a proof have been found safe.
    pub(super) fn dying_walls(&self, setting: &Setting) -> PointSet {
        if self.proved.is_some() {
            return PointSet::EMPTY;
        }
        let walls = self.holding_walls(setting);
        PointSet::union(walls.filter(|(side, wall)| is_lost(setting, *side, wall)).map(|it| it.1))
    }

    /// The walls that shut in the chains of the other colour, and are not yet known to live.
    pub(super) fn holding_walls(
        &self,
        setting: &Setting,
    ) -> impl Iterator<Item = (Colour, PointSet)> {
        let board = &setting.board;
        let walls = self.walls(board) - self.living_walls - setting.pass_alive;
        Colour::BOTH.into_iter().flat_map(move |colour| {
            let holding =
                self.site.stones_of(!colour).grown().flood(&(walls & board.stones(colour)));
            holding.components().map(move |wall| (colour, wall))
        })
    }
}
