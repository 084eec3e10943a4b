//! `seki matrix play`.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, bail};

use super::{Effort, cell_of, input, one_of};
use crate::cli::exit::{Exit, Usage};
use crate::matrix::{Matrix, Move, Outcome, Player, Solver};
use crate::study::matrix::{outcome_words, write_grid};

const COMMANDS: &str = "Type a row and a column (2,1), or pass, hint, undo or quit.";
const TOO_LARGE: &str = "this matrix is too large to play perfectly; raise --nodes or --time";

#[derive(clap::Args)]
#[command(after_help = "\
Type a row and a column (2,1), or pass, hint, undo or quit. The limits hold for each move.

Examples:
  seki matrix play 21/11                            you are R, and can win
  seki matrix play 133/313/331 --as column --second")]
pub(super) struct Args {
    /// The matrix, in any form that `solve` takes
    #[arg(allow_hyphen_values = true, value_parser = input::not_an_option)]
    matrix: String,
    /// Your side: row wins by emptying a row, column by emptying a column
    #[arg(long = "as", value_name = "SIDE", default_value = "row", ignore_case = true)]
    #[arg(value_parser = one_of::<Player>())]
    side: Player,
    /// Let the solver move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    if args.matrix == "-" {
        bail!(Usage("standard input is for your moves: give the matrix or its file".into()));
    }
    let mover = if args.second { args.side.opponent() } else { args.side };
    let mut session = Session {
        solver: args.effort.solver(1),
        effort: args.effort,
        side: args.side,
        now: State { matrix: input::matrix(&args.matrix)?, mover, passed: false },
        earlier: Vec::new(),
    };
    session.run(&mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Done)
}

#[derive(Clone)]
struct State {
    matrix: Matrix,
    mover: Player,
    /// Whether the last move was a pass.
    passed: bool,
}

struct Session {
    solver: Solver,
    effort: Effort,
    side: Player,
    now: State,
    /// The state before each of the user's moves.
    earlier: Vec<State>,
}

impl Session {
    fn run(&mut self, input: &mut dyn BufRead, out: &mut dyn Write) -> anyhow::Result<()> {
        let value =
            self.solver.outcome(&self.now.matrix, self.now.mover, &mut self.effort.budget());
        let value = outcome_words(Some(value.context(TOO_LARGE)?));
        let (letter, line) = (self.side.letter(), self.side);
        writeln!(
            out,
            "You are {letter}: empty a {line} to win. With best play: {value}.\n{COMMANDS}"
        )?;
        loop {
            let choice = if self.now.mover == self.side {
                let Some(choice) = self.ask(input, out)? else { return Ok(()) };
                self.earlier.push(self.now.clone());
                choice
            } else {
                let choice = self.best_move()?;
                writeln!(out, "{} plays {choice}.", self.now.mover.letter())?;
                choice
            };
            let ending = match self.play(choice) {
                None => continue,
                Some(Outcome::Draw) if choice == Move::Pass => "Both passed: a draw.".to_owned(),
                Some(Outcome::Draw) => "A row and a column are empty: a draw.".to_owned(),
                Some(Outcome::Win(winner)) => {
                    let verb = if winner == self.side { "win" } else { "lose" };
                    format!("A {winner} is empty: you {verb}.")
                }
            };
            return Ok(writeln!(out, "{ending}")?);
        }
    }

    fn best_move(&mut self) -> anyhow::Result<Move> {
        let State { matrix, mover, passed } = &self.now;
        let budget = &mut self.effort.budget();
        // After a pass, a player who cannot win takes the draw.
        if *passed && !self.solver.wins(matrix, *mover, *mover, budget).context(TOO_LARGE)? {
            return Ok(Move::Pass);
        }
        self.solver.best_move(matrix, *mover, budget).context(TOO_LARGE)
    }

    /// Makes a move, and gives the outcome if it ends the game.
    fn play(&mut self, choice: Move) -> Option<Outcome> {
        match choice {
            Move::Pass if self.now.passed => return Some(Outcome::Draw),
            Move::Pass => {}
            Move::Reduce(cell) => {
                match self.now.matrix.after(cell, self.now.mover, self.effort.game) {
                    Ok(next) => self.now.matrix = next,
                    Err(outcome) => return Some(outcome),
                }
            }
        }
        self.now.passed = choice == Move::Pass;
        self.now.mover = self.now.mover.opponent();
        None
    }

    /// The user's next move, or nothing if they leave.
    fn ask(
        &mut self,
        input: &mut dyn BufRead,
        out: &mut dyn Write,
    ) -> anyhow::Result<Option<Move>> {
        write_grid(out, &self.now.matrix)?;
        loop {
            write!(out, "{}> ", self.side.letter())?;
            out.flush()?;
            let mut line = Vec::new();
            if input.take(1000).read_until(b'\n', &mut line)? == 0 {
                writeln!(out)?;
                return Ok(None);
            }
            match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(None),
                "pass" | "p" => return Ok(Some(Move::Pass)),
                "hint" | "h" => writeln!(out, "Best is {}.", self.best_move()?)?,
                "undo" | "u" => self.undo(out)?,
                "" | "help" | "?" => writeln!(out, "{COMMANDS}")?,
                text => match cell_of(&self.now.matrix, text) {
                    Ok(cell) if self.now.matrix[cell] > 0 => return Ok(Some(Move::Reduce(cell))),
                    Ok(cell) => writeln!(out, "{cell} is 0 already.")?,
                    Err(advice) => writeln!(out, "That is no move: {advice}.")?,
                },
            }
        }
    }

    fn undo(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(state) = self.earlier.pop() else {
            return writeln!(out, "You have not moved yet.");
        };
        self.now = state;
        write_grid(out, &self.now.matrix)
    }
}
