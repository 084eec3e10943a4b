//! From a site to its fights: the chains that live anyway become walls, and the rest are judged.

use super::attack::main_chains;
use super::judge::{Judge, Referee, Turn};
use super::paper::{self, Paper, is_pure};
use super::play::Play;
use super::site::{Member, Site, sites, stones_of};
use super::tabulate::{paper_matrix, tabulate};
use super::trade::Trade;
use super::worth::Sign;
use super::{
    Detail, Fight, Finding, Level, LibertyMatrix, Opening, Options, Outcome, Verdict, explain,
    worth,
};
use crate::Budget;
use crate::go::{Board, ByColour, Colour, Move, PointSet};
use crate::life::{Aim, Need, Question, Reader, Threats};
use crate::matrix::{Class, Game, Solver};

const READER_MEMORY: usize = 32 << 20;
const SOLVER_MEMORY: usize = 8 << 20;
/// The nodes for the class of a matrix that is only shown, and proves nothing.
const CLASS_NODES: u64 = 20_000;

/// The share of the budget for a question on which no verdict rests.
const ASIDE: f64 = 0.125;

/// A fight with its verdict, before it is explained.
#[derive(Clone, Debug)]
pub(super) struct Judged {
    pub site: Site,
    pub finding: Finding,
    pub first: ByColour<Outcome>,
    /// The stones that live in seki.
    pub seki: PointSet,
    /// The walls that a search, and not the playouts, found to be alive.
    pub proved_walls: PointSet,
}

impl Judged {
    /// A fight on which the search did not finish.
    pub fn unproved(site: Site, finding: Finding, seki: PointSet) -> Self {
        let first = ByColour::from_fn(|_| Outcome::Unknown);
        Self { site, finding, first, seki, proved_walls: PointSet::EMPTY }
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

    /// How much a site looks like a fight. The one that the user asks about needs no looks.
    pub fn sign(&self, board: &Board, site: &Site) -> Sign {
        match self.options.at {
            Some(point) if (site.stones() | site.points()).contains(point) => Sign::Deadlock,
            Some(_) => Sign::None,
            None if is_pure(board, site) => Sign::Deadlock,
            None => worth::sign(board, site),
        }
    }

    /// The fights of a site that are worth showing, or `None` when the budget ends.
    pub fn settle(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        if self.sign(board, site) == Sign::None {
            return Some(Vec::new());
        }
        if let Some(sekis) = self.separate_sekis(board, site, budget) {
            return Some(sekis);
        }
        let (alive, is_sure) = self.alive_anyway(board, site, budget);
        if !alive.is_empty() {
            return self.settle_rest(board, site, alive, budget);
        }
        let is_asked = self.options.at.is_some();
        match self.judge(board, site, budget)? {
            Some(judged) if is_asked || is_pure(board, site) || worth::showing(board, &judged) => {
                Some(vec![judged])
            }
            // A living chain that was not recognised may hide a fight among the others.
            _ => is_sure.then(Vec::new),
        }
    }

    /// The fights that are left when the `alive` chains are walls, or else the race that they win.
    fn settle_rest(
        &mut self,
        board: &Board,
        site: &Site,
        alive: PointSet,
        budget: &mut Budget,
    ) -> Option<Vec<Judged>> {
        let bystanders = alive - worth::engaged(site, &alive);
        let walls = if bystanders.is_empty() { alive } else { bystanders };
        let mut fights = Vec::new();
        for rest in site.without(&walls, &site.stones()) {
            fights.extend(self.settle(board, &rest, budget)?);
        }
        // In a site that leaks, a chain also "lives" by reaching the open, where it may well die.
        if !site.leaks() {
            fights.iter_mut().for_each(|fight| fight.proved_walls |= walls);
        }
        if !bystanders.is_empty() {
            return Some(fights);
        }
        // Chains that live only by a kill are no walls for it: their owner can still throw it away.
        let is_alive = |side| site.stones_of(side).intersects(&alive);
        fights.retain(
            |fight| !matches!(fight.finding.verdict(), Verdict::Kills(side) if is_alive(side)),
        );
        let is_asked = self.options.at.is_some();
        let is_close = |side| is_alive(side) && worth::is_close(board, site, side);
        if fights.is_empty() && (is_asked || Colour::BOTH.into_iter().any(is_close)) {
            let is_won = |race: &Judged| matches!(race.finding.verdict(), Verdict::Kills(side) if is_close(side));
            fights.extend(self.judge(board, site, budget)?.filter(|race| is_asked || is_won(race)));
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
        let parts = sites(&site.members, &PointSet::EMPTY);
        let is_shared =
            |part: &Site| part.pairs().any(|(black, white)| black.shares_liberty(white));
        if parts.len() < 2 || !parts.iter().all(is_shared) {
            return None;
        }
        let seki = |part: &Site| {
            let judged = budget.share(0.25, |budget| self.judge(board, part, budget))??;
            (judged.seki == part.stones()).then(|| Judged { proved_walls: site.stones(), ..judged })
        };
        let mut sekis: Vec<Judged> = parts.iter().map(seki).collect::<Option<_>>()?;
        sekis.retain(|judged| {
            self.options.at.is_none() || self.sign(board, &judged.site) > Sign::None
        });
        Some(sekis)
    }

    /// Chains that live without a seki even if the opponent moves first, and whether they are all.
    /// To show that a chain cannot live is much harder than to show that it can, and no verdict needs
    /// it, so these questions get only a part of the budget.
    fn alive_anyway(
        &mut self,
        board: &Board,
        site: &Site,
        budget: &mut Budget,
    ) -> (PointSet, bool) {
        let (mut alive, mut is_sure) = (PointSet::EMPTY, true);
        if is_pure(board, site) {
            return (alive, is_sure);
        }
        let mut play = self.play(board, site);
        let mut lives = |side: Colour, stones| {
            let answer =
                budget.share(ASIDE, |part| play.lives(side, stones, Turn::first(!side), part));
            is_sure &= answer.is_some();
            answer == Some(true)
        };
        for side in Colour::BOTH {
            if lives(side, site.stones_of(side)) {
                alive |=
                    stones_of(site.side(side).filter(|member| lives(side, member.chain.stones)));
            }
        }
        (alive, is_sure)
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
        Some(Some(Judged {
            site: site.clone(),
            finding,
            first,
            seki,
            proved_walls: PointSet::EMPTY,
        }))
    }

    /// The leaders of a seki, and the other chains that can neither get out nor be taken.
    fn seki_stones(&mut self, board: &Board, site: &Site, budget: &mut Budget) -> Option<PointSet> {
        let main = ByColour::from_fn(|side| stones_of(main_chains(site, side)));
        let leaders = stones_of(site.leaders(Colour::Black).chain(site.leaders(Colour::White)));
        let mut play = self.play(board, site);
        let stays = |member: &&Member| {
            let (side, stones) = (member.chain.colour, member.chain.stones);
            let aim = Aim::Capture { targets: stones, need: Need::Any, keep: main[!side] };
            let (capture, turn) =
                (Question { side: !side, aim, threats: Threats::None }, Turn::first(side));
            (stones.intersects(&leaders)
                || budget.share(0.5, |part| play.lives(side, stones, turn, part)) != Some(true))
                && (!member.is_small()
                    || !budget
                        .share(0.5, |part| play.ask(capture, turn, part))
                        .unwrap_or(member.chain.liberties.len() == 1))
        };
        let seki = if is_pure(board, site) {
            site.stones()
        } else {
            stones_of(site.members.iter().filter(stays))
        };
        (!budget.is_spent()).then_some(seki)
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
                for (side, share) in
                    [(Colour::Black, 0.4), (Colour::White, 0.7)].into_iter().filter(|_| has_lines)
                {
                    fight.first[side] =
                        budget.share(share, |part| judge.opening(side, judged.first[side], part));
                }
            });
        }
        fight.overruled = explain::overruled(&mut self.play(board, site), &fight, budget);
        fight
    }
}
