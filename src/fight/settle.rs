//! From a site to its fights: the chains that live anyway become walls, and the rest are judged.

use super::attack::main_chains;
use super::judge::{Judge, Referee, Turn};
use super::paper::{self, Paper};
use super::play::Play;
use super::site::{Link, Site, sites, stones_of};
use super::tabulate::{paper_matrix, tabulate};
use super::{Detail, Fight, Finding, Level, Opening, Options, Outcome, Verdict, explain, worth};
use crate::Budget;
use crate::go::{Board, ByColour, Colour, PointSet};
use crate::life::{Aim, Need, Question, Reader, Threats};
use crate::matrix::{Game, Solver};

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
}

impl Judged {
    /// A fight on which the search did not finish.
    pub fn unproved(site: Site, finding: Finding, seki: PointSet) -> Self {
        Self { site, finding, first: ByColour::from_fn(|_| Outcome::Unknown), seki }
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

    fn play<'a>(&'a mut self, board: &'a Board, site: &'a Site) -> Play<'a> {
        Play::new(&mut self.reader, board, site, self.options.rules)
    }

    /// The fights of a site that are worth showing, or `None` when the budget ends.
    pub fn settle(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        if !worth::reading(site, self.options.at) {
            return Some(Vec::new());
        }
        if let Some(sekis) = self.separate_sekis(board, site, budget) {
            return Some(sekis);
        }
        if paper::decides(site, &tabulate(board, site).1) {
            return self.judge(board, site, budget).map(Vec::from_iter);
        }
        let alive = self.alive_anyway(board, site, budget)?;
        if alive.is_empty() {
            let judged = self.judge(board, site, budget)?;
            let is_shown = |judged: &Judged| self.options.at.is_some() || worth::showing(judged);
            return Some(judged.into_iter().filter(is_shown).collect());
        }
        let bystanders = alive - worth::engaged(site, &alive);
        let mut fights = Vec::new();
        if bystanders.is_empty() && worth::is_close_race(site, &alive) {
            let is_won = |judged: &Judged| matches!(judged.finding.verdict(), Verdict::Kills(_));
            fights.extend(self.judge(board, site, budget)?.filter(is_won));
        }
        if fights.is_empty() {
            for rest in site.without(if bystanders.is_empty() { &alive } else { &bystanders }) {
                fights.extend(self.settle(board, &rest, budget)?);
            }
        }
        Some(fights)
    }

    /// Sekis that touch but share no space are separate fights, each a wall of the other: giving up
    /// stones in one would only free the enemy in the next. The paper's Proposition 3 says the same.
    fn separate_sekis(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        let parts = sites(&site.members, Link::Space);
        let is_shared =
            |part: &Site| part.pairs().any(|(black, white)| black.shares_liberty(white));
        if parts.len() < 2 || !parts.iter().all(is_shared) {
            return None;
        }
        let seki = |part: &Site| {
            self.judge(board, part, budget)?.filter(|judged| judged.seki == part.stones())
        };
        let mut sekis: Vec<Judged> = parts.iter().map(seki).collect::<Option<_>>()?;
        sekis.retain(|judged| worth::reading(&judged.site, self.options.at));
        Some(sekis)
    }

    /// The chains that live without a seki even if the opponent moves first.
    fn alive_anyway(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<PointSet> {
        let (mut play, mut alive) = (self.play(board, site), PointSet::EMPTY);
        for side in Colour::BOTH {
            if play.lives(side, stones_of(site.side(side)), Turn::first(!side), budget)? {
                for member in site.side(side) {
                    if play.lives(side, member.chain.stones, Turn::first(!side), budget)? {
                        alive |= member.chain.stones;
                    }
                }
            }
        }
        Some(alive)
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
        match paper_matrix(&table).filter(|_| paper::decides(site, &table)) {
            Some(matrix) => {
                let solver = &mut self.solver;
                run(
                    &mut Paper { solver, matrix: &matrix, liberties: &table.liberties },
                    Level::Matrix,
                )
            }
            None => {
                let mut play = self.play(board, site);
                let level = play.level();
                run(&mut play, level)
            }
        }
    }

    /// The verdict on a whole site, if anyone in it is in danger; `None` when the budget ends.
    fn judge(&mut self, board: &Board, site: &Site, budget: &mut Budget) -> Option<Option<Judged>> {
        let (first, verdict, level) = self.refereed(board, site, |mut judge, level| {
            let first = judge.outcomes(budget)?;
            Some((first, judge.verdict(first, budget), level))
        })?;
        let seki = match verdict {
            None => return Some(None),
            Some(Verdict::Unknown) => return None,
            Some(Verdict::Ko) if self.play(board, site).stands_without_threats(budget)? => {
                self.seki_stones(board, site, budget)?
            }
            Some(verdict) if verdict.is_seki() => self.seki_stones(board, site, budget)?,
            Some(_) => PointSet::EMPTY,
        };
        let finding = Finding::Proved(verdict?, level);
        Some(Some(Judged { site: site.clone(), finding, first, seki }))
    }

    /// The main chains of a seki, and the lesser ones that can neither be taken nor get out.
    fn seki_stones(&mut self, board: &Board, site: &Site, budget: &mut Budget) -> Option<PointSet> {
        let main = ByColour::from_fn(|side| stones_of(main_chains(site, side)));
        let (mut play, mut seki) = (self.play(board, site), main.black | main.white);
        for member in site.members.iter().filter(|member| member.is_small()) {
            let (side, stones) = (member.chain.colour, member.chain.stones);
            let aim = Aim::Capture { targets: stones, need: Need::Any, keep: main[!side] };
            let capture = Question { side: !side, aim, threats: Threats::None };
            if !stones.intersects(&seki)
                && !play.lives(side, stones, Turn::first(side), budget)?
                && !play.ask(capture, Turn::first(side), budget)?
            {
                seki |= stones;
            }
        }
        Some(seki)
    }

    /// The report on a fight, with as much explanation as the options ask and the budget allows.
    pub fn report(&mut self, board: &Board, judged: &Judged, budget: &mut Budget) -> Fight {
        let site = &judged.site;
        let (chains, mut matrix) = tabulate(board, site);
        // A class costs little and is always wanted, so it does not wait on what the search left.
        matrix.class = paper_matrix(&matrix)
            .and_then(|paper| self.solver.class(&paper, &mut Budget::nodes(CLASS_NODES)));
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
        let mut play = self.play(board, site);
        fight.exchange = explain::exchange(&mut play, judged.first, budget);
        fight.overruled = explain::overruled(&mut play, &fight, budget);
        if self.options.detail >= Detail::Lines {
            self.refereed(board, site, |mut judge, _| {
                fight.first.black = budget
                    .share(0.5, |part| judge.opening(Colour::Black, judged.first.black, part));
                fight.first.white = judge.opening(Colour::White, judged.first.white, budget);
            });
        }
        fight
    }
}
