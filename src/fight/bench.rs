//! The verdict on one site, and the report on it.

use super::attack::main_chains;
use super::judge::{Judge, Referee, Turn};
use super::paper::{self, Paper, is_pure};
use super::play::Play;
use super::site::{Site, stones_of};
use super::tabulate::{paper_matrix, tabulate};
use super::trade::Trade;
use super::{
    Detail, Fight, Finding, Level, LibertyMatrix, Opening, Options, Outcome, Verdict, explain,
};
use crate::Budget;
use crate::go::{Board, ByColour, Colour, Move, PointSet};
use crate::life::Reader;
use crate::matrix::{Class, Game, Solver};

const READER_MEMORY: usize = 32 << 20;
const SOLVER_MEMORY: usize = 8 << 20;
/// The nodes for the class of a matrix that is only shown, and proves nothing.
const CLASS_NODES: u64 = 20_000;

/// A fight with its verdict, before it is explained.
#[derive(Clone, Debug)]
pub(super) struct Judged {
    pub site: Site,
    pub finding: Finding,
    pub first: ByColour<Outcome>,
    /// The stones that live in seki.
    pub seki: PointSet,
    /// Those of them whose part in a proved seki the search did not settle.
    pub guessed: PointSet,
    /// The walls that a search, and not the playouts, found to be alive.
    pub proved_walls: PointSet,
}

impl Judged {
    /// A fight on which the search did not finish.
    pub fn unproved(site: Site, finding: Finding, seki: PointSet) -> Self {
        let first = ByColour::from_fn(|_| Outcome::Unknown);
        Self { site, finding, first, seki, guessed: PointSet::EMPTY, proved_walls: PointSet::EMPTY }
    }
}

/// The solvers, whose tables last from one question to the next.
pub(super) struct Bench {
    pub options: Options,
    reader: Reader,
    solver: Solver,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        let solver = Solver::with_memory(Game::Seki, SOLVER_MEMORY);
        Self { options, reader: Reader::new(READER_MEMORY), solver }
    }

    pub fn play<'a>(&'a mut self, board: &'a Board, site: &'a Site) -> Play<'a> {
        Play::new(&mut self.reader, board, site, self.options.rules)
    }

    /// Runs `work` on the simplest game that stands for the fight.
    fn refereed<T>(
        &mut self,
        board: &Board,
        site: &Site,
        work: impl FnOnce(Judge<'_>, Level) -> T,
    ) -> T {
        let (table, points) = (tabulate(board, site).1, site.points());
        let run = |referee: &mut dyn Referee, level| work(Judge { referee, board, points }, level);
        if paper::decides(board, site)
            && let Some(matrix) = paper_matrix(&table)
        {
            let (solver, liberties) = (&mut self.solver, &table.liberties);
            run(&mut Paper { solver, matrix: &matrix, liberties }, Level::Matrix)
        } else if is_pure(board, site)
            && let Some(mut trade) = Trade::new(site)
        {
            run(&mut trade, Level::FullSearch)
        } else {
            let mut play = self.play(board, site);
            let level = play.level();
            run(&mut play, level)
        }
    }

    /// Whether a short search finds no kill and no life for either side.
    pub fn seems_seki(&mut self, board: &Board, site: &Site, budget: &mut Budget) -> bool {
        let mut play = self.play(board, site);
        play.is_guessing = true;
        Colour::BOTH.into_iter().all(|first| play.is_seki(Turn::first(first), budget) == Some(true))
    }

    /// The verdict on a whole site, if anyone in it is in danger; `None` when the budget ends.
    pub fn judge(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Option<Judged>> {
        let (first, verdict, level) = self.refereed(board, site, |mut judge, level| {
            let first = judge.outcomes(budget)?;
            Some((first, judge.verdict(first, budget), level))
        })?;
        let (seki, guessed) = match verdict {
            None => return Some(None),
            Some(Verdict::Unknown) => return None,
            Some(Verdict::Ko) if self.play(board, site).stands_without_threats(budget)? => {
                self.seki_stones(board, site, budget)?
            }
            Some(verdict) if verdict.is_seki() => self.seki_stones(board, site, budget)?,
            Some(_) => (PointSet::EMPTY, PointSet::EMPTY),
        };
        let finding = Finding::Proved(verdict?, level);
        Some(Some(Judged {
            site: site.clone(),
            finding,
            first,
            seki,
            guessed,
            proved_walls: PointSet::EMPTY,
        }))
    }

    /// The leaders of a seki, and the other chains that can neither get out nor be taken; and
    /// those among them for which that is a guess.
    fn seki_stones(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<(PointSet, PointSet)> {
        if is_pure(board, site) {
            return Some((site.stones(), PointSet::EMPTY));
        }
        let main = ByColour::from_fn(|side| stones_of(main_chains(site, side)));
        let leaders = stones_of(site.leaders(Colour::Black).chain(site.leaders(Colour::White)));
        let mut play = self.play(board, site);
        let (mut seki, mut guessed) = (PointSet::EMPTY, PointSet::EMPTY);
        for member in &site.members {
            let (side, stones) = (member.chain.colour, member.chain.stones);
            let turn = Turn::first(side);
            let gets_out = if stones.intersects(&leaders) {
                Some(false)
            } else {
                budget.share(0.5, |part| play.lives(side, stones, turn, part))
            };
            if gets_out == Some(true) {
                continue;
            }
            let is_taken = if member.is_small() {
                budget.share(0.5, |part| play.is_taken(side, stones, main[!side], turn, part))
            } else {
                Some(false)
            };
            if !is_taken.unwrap_or(member.chain.liberties.len() == 1) {
                seki |= stones;
                if gets_out.is_none() || is_taken.is_none() {
                    guessed |= stones;
                }
            }
        }
        (!budget.is_spent()).then_some((seki, guessed))
    }

    pub fn outcome_after(
        &mut self,
        board: &Board,
        site: &Site,
        played: (Colour, Move),
        budget: &mut Budget,
    ) -> Option<Outcome> {
        let turn = Turn { played: &[played], to_play: !played.0 };
        self.refereed(board, site, |judge, _| judge.referee.outcome(turn, budget))
    }

    /// Best play with one side first.
    pub fn best_line(
        &mut self,
        board: &Board,
        fight: &Judged,
        first: Colour,
        budget: &mut Budget,
    ) -> Vec<Move> {
        self.refereed(board, &fight.site, |mut judge, _| {
            judge.line(board, Turn::first(first), fight.first[first], budget)
        })
    }

    /// A class costs little and is always wanted, so it does not wait on what the search has left.
    pub fn class(&mut self, matrix: &LibertyMatrix) -> Option<Class> {
        self.solver.class(&paper_matrix(matrix)?, &mut Budget::nodes(CLASS_NODES))
    }

    /// The report on a fight, with as much explanation as the options ask and the budget allows.
    pub fn report(&mut self, board: &Board, judged: &Judged, budget: &mut Budget) -> Fight {
        let site = &judged.site;
        let (chains, mut matrix) = tabulate(board, site);
        matrix.class = self.class(&matrix);
        let mut fight = Fight {
            chains,
            matrix,
            finding: judged.finding,
            overruled: None,
            first: ByColour::from_fn(|side| Opening::bare(judged.first[side])),
            exchange: None,
            area: site.stones() | site.points(),
            walls: site.walls(board),
        };
        if !fight.is_proved() {
            return fight;
        }
        let has_lines = self.options.detail >= Detail::Lines;
        if has_lines || fight.verdict() == Verdict::Exchange {
            self.refereed(board, site, |mut judge, _| {
                fight.exchange = judge.exchange(judged.first, budget);
                if has_lines {
                    let mut opening = |side, share| {
                        budget.share(share, |part| judge.opening(side, judged.first[side], part))
                    };
                    fight.first = ByColour {
                        black: opening(Colour::Black, 0.4),
                        white: opening(Colour::White, 0.7),
                    };
                }
            });
        }
        fight.overruled = explain::overruled(&mut self.play(board, site), &fight, budget);
        fight
    }
}
