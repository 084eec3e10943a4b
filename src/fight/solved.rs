//! A fight with its verdict and its proofs, before lines and names are added for the report.

use std::sync::Arc;

use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{Finding, Frame, Inquiry, Outcome, Proof, Standing};

use super::site::Site;
use super::verdict::Verdict;

#[derive(Clone, Debug)]
pub(crate) struct SolvedFight {
    pub(super) site: Site,
    pub finding: Finding<Verdict>,
    /// The outcome with each side first.
    pub first: ByColour<Finding<Outcome>>,
    /// The stones that live in seki.
    pub seki: Standing,
    /// What the outcomes rest on, if they are proved.
    pub proved: Option<Arc<FightProof>>,
    /// The walls that a search has shown to live, so that the playouts need not be asked.
    pub(super) living_walls: PointSet,
}

#[derive(Debug)]
pub(crate) struct FightProof {
    pub frame: Frame,
    /// With each side first.
    pub first: ByColour<Proof>,
    /// In a seki: for each side, the proof that one of its moves is safe, or else the refutation of
    /// each.
    pub moves: Vec<Proof>,
}

impl FightProof {
    pub fn area(&self) -> PointSet {
        PointSet::union(self.all().map(|it| it.area()))
    }

    /// Notes the proofs for the checker, with the answers that put each stone in seki.
    pub fn rely_on(&self, inquiry: &mut Inquiry) {
        self.all().for_each(|proof| inquiry.rely_on_proof(proof, None));
        inquiry.standing(&self.first);
    }

    /// Whether the liberty game gave both outcomes, and the fate of each move that the verdict needs.
    pub(super) fn is_by_liberties(&self) -> bool {
        self.all().all(|it| it.is_by_liberties())
    }

    fn all(&self) -> impl Iterator<Item = &Proof> {
        [&self.first.black, &self.first.white].into_iter().chain(&self.moves)
    }
}

impl SolvedFight {
    /// A fight on which the search did not finish.
    pub(super) fn unproved(site: Site, finding: Finding<Verdict>, seki: PointSet) -> Self {
        let (first, seki) =
            (ByColour::from_fn(|_| Finding::Unknown), Standing { stones: seki, unproved: seki });
        Self { site, finding, first, seki, proved: None, living_walls: PointSet::EMPTY }
    }

    pub fn stones(&self) -> PointSet {
        self.site.stones()
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.found().unwrap_or(Verdict::Unknown)
    }

    /// Whether a history follows it. Of the guesses, only a seki is worth that.
    pub(super) fn is_followed(&self) -> bool {
        self.finding.is_proved() || self.verdict().is_seki()
    }

    /// Whether a group could still make two eyes, and is in seki if it does not. If the game ends so,
    /// that is how it stands, unless the enemy has at most one stone there, which players take for dead.
    pub fn is_left_in_seki(&self) -> bool {
        Colour::BOTH.into_iter().all(|it| self.site.stones_of(it).len() > 1)
            && Colour::BOTH
                .into_iter()
                .any(|it| self.first[it].is_seki() && self.first[!it].is_life())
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
        is_touched((self.area(), self.walls(to)), from, to)
    }
}

/// Whether two boards differ in or beside an area, or near one of its walls that is short of liberties:
/// a stone beside those liberties may catch it.
pub(crate) fn is_touched((area, walls): (PointSet, PointSet), from: &Board, to: &Board) -> bool {
    let changed = from.changed(to);
    let is_screened = |wall: &PointSet| to.liberties(wall).len() <= Frame::SHORT_OF_LIBERTIES;
    let mut near = to
        .parts(to.whole_chains(&walls))
        .filter(|wall| (*wall | to.liberties(wall)).intersects(&changed.grown()));
    changed.intersects(&area.grown()) || near.any(|wall| is_screened(&wall))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wall at E3 has two liberties, and White's F4 would net it.
    #[test]
    fn a_stone_beside_the_last_liberties_of_a_wall_touches_the_fight() {
        let board: Board = "......../......../......../...OX.../X...O.../........".parse().unwrap();
        let point = |name: &str| name.parse::<goseki_go::Point>().unwrap();
        let touches = |name: &str| {
            let mut after = board.clone();
            after.play(Colour::White, point(name)).unwrap();
            is_touched((point("A2").into(), point("E3").into()), &board, &after)
        };
        assert_eq!(["F4", "H6"].map(touches), [true, false]);
    }
}
