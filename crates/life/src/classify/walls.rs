//! Which stones a frame takes to be alive.

use goseki_go::PointSet;

use super::frame::Frame;
use super::survey::is_diagram;

/// A fight is for the points within this many steps of its stakes.
const CONTESTED_STEPS: usize = 2;
/// A weak chain with more liberties is too loose for the fight to be about all of them.
const CONTESTED_LIBERTIES: usize = 6;
/// With this many liberties away from the fight, a wall is not caught in a ladder.
const FREE_LIBERTIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    /// The position's safe chains, and these stones, which the caller shows to live.
    Safe(PointSet),
    /// Just these, because the user says so or because they are certain.
    Named(PointSet),
    /// These, which only look alive. That costs no search, and gives no proof.
    Assumed(PointSet),
}

impl Default for Walls {
    fn default() -> Self {
        Self::Safe(PointSet::EMPTY)
    }
}

impl Frame {
    /// The walls that have a stone among these points, as whole chains.
    pub fn walls_at(&self, points: &PointSet) -> PointSet {
        let (judged, walls) = &self.judged;
        if (*points & self.setting.board.occupied()).is_subset(judged) {
            return self.setting.board.whole_chains(&(*points & *walls));
        }
        let (setting, stakes) = (&self.setting, self.stones());
        let chains = setting.board.whole_chains(&(*points - stakes));
        let (Walls::Safe(given) | Walls::Named(given) | Walls::Assumed(given)) = self.walls;
        let (sure, rest) =
            (chains & (given | setting.pass_alive), chains - given - setting.pass_alive);
        let holds = |chain: &PointSet| {
            let is_fought = || {
                self.is_squeezed(chain)
                    || self.shares_room(chain)
                    || self.is_pressed(chain) && is_diagram(&setting.board)
            };
            setting.support(chain).is_some_and(|it| !it.intersects(&self.contested)) && !is_fought()
        };
        match self.walls {
            Walls::Safe(_) => sure | PointSet::union(setting.board.parts(rest).filter(holds)),
            Walls::Named(_) | Walls::Assumed(_) => sure,
        }
    }

    /// Whether a chain is of one group with a stake, and has room to live only with the points that
    /// the fight is for. Joining it would then be no life.
    fn shares_room(&self, chain: &PointSet) -> bool {
        let (survey, owner) = (self.setting.survey(), self.setting.owner(chain));
        let group = chain.flood(&survey.groups[owner]);
        group.intersects(&self.stones()) && survey.needs(owner, chain, &self.contested)
    }

    /// Whether a safe chain may be caught short of liberties once the stakes have joined it, so that
    /// joining it is no life. A chain that is shut in has shown a life of its own, and the outer
    /// stones of a diagram live by convention.
    ///
    /// ```text
    /// . . O O O .
    /// . O X 3 . .      The lone white stone is safe. But after Black 1, White 2 and Black 3, it is
    /// . X 1 O . X      captured with the three below it.
    /// . X O 2 X .
    /// . X O O X .
    /// ```
    fn is_squeezed(&self, chain: &PointSet) -> bool {
        let setting = &self.setting;
        let (board, owner) = (&setting.board, setting.owner(chain));
        let (liberties, friends) =
            (board.liberties(chain), (self.contested - *chain) & board.stones(owner));
        (liberties - self.contested).len() < FREE_LIBERTIES
            && liberties.intersects(&friends.grown())
            && self.longest(owner).is_some()
            && chain.intersects(&setting.survey().roomy)
            && !is_diagram(board)
    }

    /// Whether a chain touches the stakes and can be put in atari. It may be safe by itself, and still fall
    /// to a double atari in their fight.
    fn is_pressed(&self, chain: &PointSet) -> bool {
        self.setting.board.liberties(chain).len() < FREE_LIBERTIES
            && chain.grown().intersects(&self.stones())
    }

    /// The walls next to an area, which a result in it assumes to be alive.
    pub fn walls_round(&self, area: &PointSet) -> PointSet {
        self.walls_at(&area.grown())
    }

    /// Settles the walls that depend on the stakes, and on the points round them that are `in_play`.
    pub(super) fn weigh_walls(&mut self, in_play: &PointSet) {
        let board = &self.setting.board;
        match self.walls {
            Walls::Safe(_) => self.contest(),
            Walls::Assumed(stones) if !self.is_fixed => {
                // The opponent could play atari on these at no cost.
                let near = board.whole_chains(&((*in_play & board.empty()).grown() & stones));
                let short = board.parts(near).filter(|it| board.liberties(it).len() <= 2);
                self.walls = Walls::Assumed(stones - PointSet::union(short));
            }
            _ => {}
        }
    }

    /// Finds the points that the fight is for: those near the stakes, and the weak chains there with
    /// their liberties. Each such chain may take the support from a wall, which then is one too.
    ///
    /// ```text
    /// O O O O O X X X X X      The white chain on the right is safe only because of the black one
    /// X X X X X O O O O X      beside it. As a wall it could fill both shared liberties at no
    /// X . X X . O O . O X      risk, and capture.
    /// X X X X . O O O O X
    /// ```
    fn contest(&mut self) {
        self.contested = self.stones().spread(CONTESTED_STEPS, &self.setting.board.empty());
        loop {
            let (setting, near) = (
                &self.setting,
                (self.contested & self.setting.board.empty() | self.stones()).grown(),
            );
            let weak = setting.board.whole_chains(&near) - self.contested - self.walls_at(&near);
            let is_fought = |it: &PointSet| {
                setting.board.liberties(it).len() <= CONTESTED_LIBERTIES
                    && (self.is_pressed(it)
                        || !it.intersects(&setting.survey().roomy)
                        || self.is_squeezed(it))
            };
            let fought = PointSet::union(setting.board.parts(weak).filter(is_fought));
            if fought.is_empty() {
                return;
            }
            self.contested |= fought | setting.board.liberties(&fought);
        }
    }
}
