//! Life without a capture: a chain joins a wall, or has two eyes by Benson's test.

use goseki_go::Colour;

use super::{LibertyGame, Places, State};

impl LibertyGame {
    /// Whether the side has a stone on one of these places that can no longer be captured.
    pub(super) fn lives(&self, state: &State, side: Colour, places: Places) -> bool {
        let (own, places) = (state.stones[side], places & self.start.stones[side]);
        let walls = self.flood(self.walled[side], own);
        if walls & places != 0 {
            return true;
        }
        let others = state.stones[!side] | state.liberties();
        // A region that reaches the enemy's wall is no eye.
        if (state.liberties() & !self.walled[!side]).count_ones() < 2 {
            return false;
        }
        let mut eyes = others & !self.flood(self.walled[!side], others);
        let mut alive = own;
        while alive & places != 0 {
            if self.parts(state.liberties(), eyes).nth(1).is_none() {
                return false;
            }
            let is_eye_of = |chain: Places, region: Places| {
                let near = self.grown(chain);
                // An eye of the opponent's is empty too, and the chain does not touch it.
                let apart = state.open & !near | state.eyes[!side];
                region & apart == 0 && region & state.liberties() & near != 0
            };
            let has_two_eyes = |&chain: &Places| {
                self.parts(self.grown(chain), eyes)
                    .filter(|&it| is_eye_of(chain, it))
                    .nth(1)
                    .is_some()
            };
            let weak = self
                .parts(alive & !walls, own)
                .filter(|it| !has_two_eyes(it))
                .fold(0, |all, it| all | it);
            if weak == 0 {
                break;
            }
            alive &= !weak;
            eyes &= !self.flood(self.grown(weak), eyes);
        }
        alive & places != 0
    }
}
