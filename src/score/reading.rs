//! The exact search, on the chains that the playouts leave in doubt and on large dead ones.

use std::cmp::Reverse;

use super::likely::{Guess, Known, Stage, guess};
use super::place::Place;
use crate::Budget;
use crate::go::{Board, Chain, Colour, PointSet, Rules};
use crate::life::{Aim, Need, Question, Reader, Scene, THREATS, Threats};
use crate::status::Survey;

const MEMORY: usize = 16 << 20;
/// The nodes for a chain that could well go either way, for any other doubtful chain, and for one
/// that the playouts call dead.
const CLOSE_NODES: u64 = 10_000;
const DOUBTFUL_NODES: u64 = 1_500;
const DEAD_NODES: u64 = 600;
/// The nodes for all chains together.
const ALL_NODES: u64 = 40_000;
/// A dead chain of this size is checked, since it may be a group.
const LARGE_DEAD: usize = 4;
/// Nobody gives up a chain larger than this to take the point where it stood.
const LARGEST_SACRIFICE: usize = 6;
/// Among more empty points, a search that overturns a clear guess ends at once, and most others do
/// not end at all.
const WIDE: usize = 12;
/// Among more empty points than this, a search that outlasts these nodes seldom ends, and then
/// nearly always confirms the guess, however close that was.
const WIDER: usize = 15;
const WIDER_NODES: u64 = 5_000;
/// No search of more empty points would end.
const WIDEST: usize = 30;

/// The dead stones, and how sure that is.
pub(super) struct Decision {
    pub dead: PointSet,
    pub unsettled: PointSet,
    /// The stones whose status the search proved, be it that the next move or a ko decides.
    pub proved: PointSet,
}

/// The stones among `dead` that lie in their own side's territory. Only dead stones could capture
/// them, so they stay.
fn sheltered(board: &Board, dead: &PointSet) -> PointSet {
    let free = board.empty() | *dead;
    let reach = |colour: Colour| (board.stones(colour) - *dead).grown().flood(&free);
    let (black, white) = (reach(Colour::Black), reach(Colour::White));
    (black - white) & board.stones(Colour::Black) | (white - black) & board.stones(Colour::White)
}

pub(super) struct Inquest<'a> {
    board: &'a Board,
    survey: &'a Survey,
    rules: Rules,
    stage: Stage,
    reader: Reader,
    known: Known,
    proved: PointSet,
    /// Dead stones that ko threats would save, under rules that let them.
    in_ko: PointSet,
}

impl<'a> Inquest<'a> {
    pub fn new(board: &'a Board, survey: &'a Survey, rules: Rules, stage: Stage) -> Self {
        let (reader, known) = (Reader::new(MEMORY), Known::default());
        let [proved, in_ko] = [PointSet::EMPTY; 2];
        Self { board, survey, rules, stage, reader, known, proved, in_ko }
    }

    /// Decides every stone but those of `seki`, which live.
    pub fn decide(mut self, seki: &PointSet, budget: &mut Budget) -> Decision {
        self.known.alive = *seki;
        let first = guess(self.board, self.survey, &self.known, self.stage);
        budget.capped(ALL_NODES * self.patience(), |budget| self.read_all(&first, budget));
        let last = guess(self.board, self.survey, &self.known, self.stage);
        let unsettled = last.unsure | self.known.contested | self.in_ko;
        let sheltered = sheltered(self.board, &last.dead);
        Decision { dead: last.dead - sheltered, unsettled, proved: self.proved - sheltered }
    }

    /// The look of the board says less when the record stops early, so the search must say more.
    fn patience(&self) -> u64 {
        if self.stage == Stage::Passed { 1 } else { 3 }
    }

    /// Large chains go first: the small ones round them mostly follow.
    fn read_all(&mut self, first: &Guess, budget: &mut Budget) {
        let survey = self.survey;
        let open = self.board.occupied() - survey.alive - survey.pass_alive_eyes - self.known.alive;
        let chains = Colour::BOTH.map(|colour| (open & self.board.stones(colour)).components());
        let mut chains: Vec<PointSet> = chains.into_iter().flatten().collect();
        chains.retain(|chain| chain.len() >= LARGE_DEAD || !chain.intersects(&survey.dead));
        chains.sort_by_key(|chain| Reverse(chain.len()));
        let doubts = PointSet::union(chains.iter().copied());
        let mut given_up = PointSet::EMPTY;
        for chain in chains.iter().filter_map(|stones| self.board.chain(stones.first()?)) {
            let killed = self.known.dead & self.board.stones(!chain.colour);
            if budget.is_spent() || chain.stones.intersects(&(given_up | killed.grown())) {
                continue;
            }
            let place = Place::round(self.board, survey, &chain.stones, &doubts);
            let nodes = self.allowance(&chain.stones, &place, first);
            let looks_dead = chain.stones.intersects(&first.dead);
            let read = |budget: &mut Budget| self.read(&place, &chain, looks_dead, budget);
            if place.empty_points() > WIDEST || budget.capped(nodes, read).is_none() {
                given_up |= place.area;
            }
        }
    }

    /// The nodes for one chain.
    fn allowance(&self, stones: &PointSet, place: &Place, first: &Guess) -> u64 {
        let (is_close, room) = (stones.intersects(&first.close), place.empty_points());
        let nodes = match (is_close, stones.intersects(&self.survey.dead)) {
            (true, _) => CLOSE_NODES,
            (false, false) => DOUBTFUL_NODES,
            (false, true) => DEAD_NODES,
        };
        let nodes = self.patience() * if room > WIDE && !is_close { nodes / 3 } else { nodes };
        if room > WIDER { nodes.min(WIDER_NODES) } else { nodes }
    }

    /// Asks first the question that would confirm the guess. `None` if the budget ends.
    fn read(
        &mut self,
        place: &Place,
        chain: &Chain,
        looks_dead: bool,
        budget: &mut Budget,
    ) -> Option<()> {
        let (owner, attacker, stones) = (chain.colour, !chain.colour, chain.stones);
        let mut loser = None;
        for first in if looks_dead { [owner, attacker] } else { [attacker, owner] } {
            // The side that is to lose has the first move and the ko threats.
            let threats = if first == owner {
                Threats::Removable(THREATS)
            } else {
                Threats::Held(attacker, THREATS)
            };
            if self.is_captured(place, chain, first, threats, budget)? == (first == owner) {
                loser = Some(first);
                break;
            }
        }
        match loser {
            None => self.known.contested |= stones,
            Some(loser) if loser == attacker => self.known.alive |= stones,
            Some(_) => self.known.dead |= stones,
        }
        let is_fair = |side: Colour| place.fence.is_subset(&place.board.stones(side));
        if loser.map_or(place.fence.is_empty(), is_fair) {
            self.proved |= stones;
        }
        // Area rules play bent four in the corner out, with whatever threats there are.
        if loser == Some(owner) && self.rules.counts_area() {
            match self.is_captured(place, chain, owner, Threats::Held(owner, THREATS), budget) {
                Some(true) => {}
                Some(false) => self.in_ko |= stones,
                None => self.proved -= stones,
            }
        }
        Some(())
    }

    /// Whether the chain can be captured at no cost in stones that are known to live.
    fn is_captured(
        &mut self,
        place: &Place,
        chain: &Chain,
        first: Colour,
        threats: Threats,
        budget: &mut Budget,
    ) -> Option<bool> {
        let side = !chain.colour;
        let keep = place.area & self.board.stones(side) & (self.known.alive | self.known.contested);
        let decisive = keep
            .components()
            .chain([chain.stones])
            .filter(|stones| stones.len() > LARGEST_SACRIFICE);
        let area = decisive.fold(place.area, |area, stones| area - stones);
        let scene = Scene { board: &place.board, area, walls: place.walls, ko: None };
        let aim = Aim::Capture { targets: chain.stones, need: Need::All, keep };
        self.reader.pose(&scene, &Question { side, aim, threats }).ok()?.succeeds(
            &[],
            first,
            budget,
        )
    }
}
