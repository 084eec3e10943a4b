//! The exact search on the chains that the playouts leave in doubt.

use std::cmp::Reverse;

use crate::Budget;
use crate::go::{Board, Chain, PointSet, Rules};
use crate::life::{Aim, Need, Question, Reader, Scene, Threats};
use crate::status::Survey;

const MEMORY: usize = 16 << 20;
const NODES: u64 = 20_000;
const CHAIN_NODES: u64 = 3_000;
const WIDEST: usize = 20;

pub(super) struct Doubts<'a> {
    board: &'a Board,
    survey: &'a Survey,
    rules: Rules,
    pub seki: PointSet,
    /// The stones that need a judgement.
    pub stones: PointSet,
    /// Proved to live even if the opponent starts.
    pub alive: PointSet,
    /// Proved to die even if their owner starts.
    pub dead: PointSet,
    /// Proved to depend on who starts.
    pub contested: PointSet,
}

impl<'a> Doubts<'a> {
    pub fn new(board: &'a Board, survey: &'a Survey, seki: &PointSet, rules: Rules) -> Self {
        let stones = (survey.doubtful | survey.seki) - *seki;
        let [alive, dead, contested] = [PointSet::EMPTY; 3];
        Self { board, survey, rules, seki: *seki, stones, alive, dead, contested }
    }

    /// Large chains go first: the small ones round them mostly follow.
    pub fn search(&mut self, budget: &mut Budget) {
        if self.stones.is_empty() {
            return;
        }
        let mut chains: Vec<Chain> =
            self.board.chains().filter(|chain| chain.stones.intersects(&self.stones)).collect();
        chains.sort_by_key(|chain| Reverse(chain.stones.len()));
        let mut reader = Reader::new(MEMORY);
        let mut given_up = PointSet::EMPTY;
        budget.capped(NODES, |budget| {
            for chain in &chains {
                if !chain.stones.intersects(&given_up) && !budget.is_spent() {
                    let area = self.area(chain);
                    if !budget
                        .capped(CHAIN_NODES, |budget| self.read(chain, &area, &mut reader, budget))
                    {
                        given_up |= area;
                    }
                }
            }
        });
    }

    fn area(&self, chain: &Chain) -> PointSet {
        chain.stones.flood(&(self.board.size().points() - self.survey.alive))
    }

    /// Returns whether the search came to an end.
    fn read(
        &mut self,
        chain: &Chain,
        area: &PointSet,
        reader: &mut Reader,
        budget: &mut Budget,
    ) -> bool {
        if (*area & self.board.empty()).len() > WIDEST {
            return false;
        }
        let (owner, attacker) = (chain.colour, !chain.colour);
        // Stones that have just been captured cannot be what kills.
        let theirs = *area & self.board.stones(attacker);
        if (chain.stones.grown() & theirs).intersects(&self.dead) {
            return true;
        }
        let keep = theirs & (self.alive | self.seki | self.contested);
        let scene = Scene { board: self.board, area: *area, walls: self.survey.alive, ko: None };
        let aim = Aim::Capture { targets: chain.stones, need: Need::Any, keep };
        let threats = Threats::None;
        let Ok(mut reading) = reader.pose(&scene, &Question { side: attacker, aim, threats })
        else {
            return false;
        };
        let fate = self.survey.fate(owner, &chain.stones);
        let order = if fate.dies > fate.lives { [owner, attacker] } else { [attacker, owner] };
        for first in order {
            match reading.succeeds(&[], first, budget) {
                None => return false,
                Some(true) if first == owner => self.dead |= chain.stones,
                Some(false) if first == attacker => self.alive |= chain.stones,
                Some(_) => continue,
            }
            return true;
        }
        self.contested |= chain.stones;
        true
    }
}
