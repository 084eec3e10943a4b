//! Play against the solver, move after move.

use std::collections::HashMap;

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move};
use goseki_life::{Finding, Turn};
use goseki_record::Position;

use crate::audit::{self, CheckOptions};
use crate::error::Error;
use crate::game::Game;
use crate::problem::{Grade, Problem, Solver, effort};
use crate::view::explorer::{Answer, Judgement};
use crate::view::problem::prose;

/// A problem, the moves played in it so far, and the solver's table. What one answer has proved,
/// the next gets at once.
///
/// A ko may be retaken at once, which stands for a threat and its answer.
///
/// ```
/// use goseki::study::CheckOptions;
/// use goseki::{Budget, Game};
///
/// let game = Game::read(b"(;SZ[9]AW[ah:dh][di]AB[ag:eg][eh][ei]PL[B])")?;
/// let mut explorer = game.explore(&CheckOptions::default(), &mut Budget::usual())?;
/// let tried = "A1".parse()?;
/// assert_eq!(explorer.judge(tried, &mut Budget::usual())?.is_right, Some(false));
/// explorer.play(tried)?;
/// assert_eq!(explorer.answer(&mut Budget::usual()).grade.best, Some("B1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Explorer {
    solver: Solver,
    problem: Problem,
    position: Position,
    /// The position before each move, with that move.
    earlier: Vec<(Position, (Colour, Move))>,
    /// The answers given so far. A later one replaces one of them only if it is proved.
    told: HashMap<Turn, (Grade, Vec<Move>)>,
}

impl Game {
    /// Poses the problem in the position as [`Game::check`] does, to be played out.
    ///
    /// # Errors
    /// No problem can be posed, or an option does not fit the board.
    pub fn explore(&self, options: &CheckOptions, budget: &mut Budget) -> Result<Explorer, Error> {
        let (mut position, mut solver) = (self.problem_position(options)?, options.solver());
        let (options, _) = audit::pose(&self.record, &mut position, options)?;
        let (solution, _) = budget
            .job((effort::EXPLORER_START, 1.0), |it| solver.solve(&position, &options, it))?;
        let mut explorer = Explorer {
            solver,
            problem: solution.problem,
            position,
            earlier: Vec::new(),
            told: HashMap::new(),
        };
        explorer.tell(&explorer.turn(), solution.grade, &solution.line);
        Ok(explorer)
    }
}

impl Explorer {
    /// The goal, the stones at stake and the walls.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The position after the moves so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a move for the side whose turn it is.
    ///
    /// # Errors
    /// The move is illegal. Nothing is changed then.
    pub fn play(&mut self, played: Move) -> Result<(), Error> {
        self.play_as(self.position.to_play, played)
    }

    /// Plays a move for either side.
    ///
    /// # Errors
    /// The move is illegal. Nothing is changed then.
    pub fn play_as(&mut self, player: Colour, played: Move) -> Result<(), Error> {
        played.point().map(|point| self.position.board.clone().play(player, point)).transpose()?;
        self.earlier.push((self.position.clone(), (player, played)));
        self.position.play(player, played);
        Ok(())
    }

    /// Takes the last move back, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|(position, _)| self.position = position).is_some()
    }

    /// Best play from here. If the budget ends first, it is a guess.
    pub fn answer(&mut self, budget: &mut Budget) -> Answer {
        let (grade, line) = self.respond(&self.turn(), 1.0, budget);
        let text = format!("{}.", prose::headline(self.position.to_play, &grade));
        Answer { grade, line, text, position: self.position.clone(), problem: self.problem.clone() }
    }

    /// What a move for the side whose turn it is comes to. The move is not played.
    ///
    /// # Errors
    /// The move is illegal.
    pub fn judge(&mut self, played: Move, budget: &mut Budget) -> Result<Judgement, Error> {
        let (best, _) = self.respond(&self.turn(), 0.5, budget);
        self.judge_against(&best, played, budget)
    }

    /// The same for each legal move in the fight, by its point.
    pub fn moves(&mut self, budget: &mut Budget) -> Vec<Judgement> {
        let (best, _) = self.respond(&self.turn(), 0.3, budget);
        let mut points = self.solver.moves(&self.problem, &self.turn());
        points.sort();
        budget.job((effort::EXPLORER_MOVES, 1.0), |budget| {
            let judge = |(done, &point): (usize, _)| {
                let share = (2.0 / (points.len() - done) as f64).min(1.0);
                budget.share(share, |it| self.judge_against(&best, Move::Play(point), it).ok())
            };
            points.iter().enumerate().filter_map(judge).collect()
        })
    }

    fn turn(&self) -> Turn {
        Turn {
            played: self.earlier.iter().map(|it| it.1).collect(),
            to_play: self.position.to_play,
        }
    }

    fn respond(&mut self, turn: &Turn, share: f64, budget: &mut Budget) -> (Grade, Vec<Move>) {
        let told = self.told.get(turn).cloned();
        if let Some(proved) = told.clone().filter(|it| it.0.is_proved() && !it.1.is_empty()) {
            return proved;
        }
        let (grade, line) = budget.job((effort::EXPLORER_ANSWER, share), |it| {
            self.solver.respond(&self.problem, turn, it)
        });
        told.filter(|_| !grade.is_proved()).unwrap_or_else(|| {
            self.tell(turn, grade, &line);
            (grade, line)
        })
    }

    /// Notes an answer, and that its outcome is still expected after each move of its line. A ko is
    /// not, since the line takes it and may end it.
    fn tell(&mut self, turn: &Turn, grade: Grade, line: &[Move]) {
        let Some(outcome) = grade.outcome.found() else { return };
        self.told.insert(turn.clone(), (grade, line.to_vec()));
        for (played, rest) in
            (1..line.len()).filter(|_| !grade.outcome.is_ko()).map(|at| line.split_at(at))
        {
            let later = Grade::new(Finding::Guessed(outcome), grade.goal, rest);
            let turn = turn.then_all(played);
            if self.told.get(&turn).is_none_or(|it| grade.is_proved() && !it.0.is_proved()) {
                self.told.insert(turn, (later, rest.to_vec()));
            }
        }
    }

    fn judge_against(
        &mut self,
        best: &Grade,
        played: Move,
        budget: &mut Budget,
    ) -> Result<Judgement, Error> {
        let side = self.position.to_play;
        self.play(played)?;
        let (mut grade, line) = self.respond(&self.turn(), 1.0, budget);
        self.undo();
        // The advice of a guess stands until a proof overrules it.
        if best.best == Some(played) && !grade.is_proved() && best.outcome != Finding::Unknown {
            (grade.outcome, grade.ko_kind) = (best.outcome, best.ko_kind);
        }
        let is_right = match grade.winner() {
            Some(winner) => Some(winner == side),
            None if [grade.outcome, best.outcome].contains(&Finding::Unknown) => None,
            None => Some(grade.rank(side) >= best.rank(side)),
        };
        // A result that is short of winning is right only if no move gets more.
        grade.outcome = grade.outcome.proved_only_if(grade.winner().is_some() || best.is_proved());
        let text = prose::judgement(side, played, is_right, &grade, &line);
        Ok(Judgement { played, is_right, grade, line, text })
    }
}
