//! The status of every stone, what the players change in it, and the groups that it makes.

use goseki_checker::Verified;
use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_ownership::Guess;

use super::report::{Basis, Group};
use crate::status::Status;

#[derive(Clone)]
pub(super) struct StoneStatus {
    pub guess: Guess,
    pub dead: PointSet,
    pub unsettled: PointSet,
    /// Living stones that may lack two eyes although no seki was found there.
    pub suspects: PointSet,
    pub one_sided_dame: ByColour<PointSet>,
    /// Whether the budget ended before all was looked at.
    pub exhausted: bool,
    /// The stones that the search puts in seki.
    pub shared_life: PointSet,
    pub grounds: Vec<Grounds>,
    /// The stones whose status is the players' word against ours, or beside ours.
    pub chosen: PointSet,
}

/// Stones whose status is proved, and what that rests on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grounds {
    pub stones: PointSet,
    pub area: PointSet,
    pub walls: PointSet,
    pub verified: Option<Verified>,
}

impl StoneStatus {
    pub fn seki(&self) -> PointSet {
        self.shared_life - self.dead
    }

    /// The same with the chains of `chosen` dead, and no others.
    pub fn overruled(mut self, board: &Board, chosen: &PointSet) -> Self {
        let dead = board.whole_chains(chosen);
        // A seki ends when a part of it is taken off.
        let fights = self.shared_life | board.liberties(&self.shared_life);
        let ended = (dead & self.shared_life).flood(&fights);
        self.shared_life -= ended;
        self.one_sided_dame = ByColour::from_fn(|colour| self.one_sided_dame[colour] - ended);
        self.chosen = dead | self.dead | self.unsettled | ended & board.occupied();
        self.suspects = board.occupied() - dead;
        self.unsettled = PointSet::EMPTY;
        self.dead = dead;
        self
    }

    /// The same with the chains of `chosen` in seki too.
    pub fn with_seki(mut self, board: &Board, chosen: &PointSet) -> Self {
        let stones = board.whole_chains(chosen);
        self.shared_life |= stones;
        self.chosen |= stones;
        self.dead -= stones;
        self.unsettled -= stones;
        // A group that has lost these stones as its prisoners may have lost its eyes with them.
        self.suspects |= board.liberties(&stones).grown() & (board.occupied() - self.dead);
        self
    }

    pub fn groups(&self, board: &Board, enclosed: &ByColour<PointSet>) -> Vec<Group> {
        let certain = self.guess.pass_alive | self.guess.pass_alive_eyes;
        let upheld =
            self.grounds.iter().filter(|it| !matches!(it.verified, Some(Verified::Refuted(_))));
        let statuses = [
            (Status::Unsettled, self.unsettled),
            (Status::Dead, self.dead),
            (Status::Seki, self.seki()),
            (Status::Alive, board.occupied()),
        ];
        let bases = [
            (Basis::Players, self.chosen),
            (Basis::PassAlive, certain),
            (Basis::Search, PointSet::union(upheld.map(|it| it.stones))),
            (Basis::Playouts, board.occupied()),
        ];
        let mut groups = Vec::new();
        for colour in Colour::BOTH {
            let mut rest = board.stones(colour);
            for (status, with_status) in statuses {
                for (basis, with_basis) in bases {
                    let alike = rest & with_status & with_basis;
                    rest -= alike;
                    let links = alike | enclosed[colour] | board.liberties(&alike);
                    let parts = alike.flood(&links).components().map(|part| part & alike);
                    groups.extend(parts.map(|stones| self.group(colour, status, basis, stones)));
                }
            }
        }
        groups.sort_by_key(|group| group.stones.first());
        groups
    }

    fn group(&self, colour: Colour, status: Status, basis: Basis, stones: PointSet) -> Group {
        let grounds = self
            .grounds
            .iter()
            .filter(|it| basis == Basis::Search && it.stones.intersects(&stones));
        let area = PointSet::union(grounds.clone().map(|it| it.area));
        let walls = PointSet::union(grounds.map(|it| it.walls));
        Group { colour, status, basis, stones, area, walls }
    }

    /// What the checker made of the proof of each group.
    pub fn verified(&self, groups: &[Group]) -> Vec<Option<Verified>> {
        let of = |group: &Group| {
            let grounds = self.grounds.iter().filter(|it| it.stones.intersects(&group.stones));
            grounds.filter_map(|it| it.verified.clone()).reduce(Verified::and)
        };
        groups.iter().map(of).collect()
    }
}
