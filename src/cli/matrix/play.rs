//! `seki matrix play`.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, bail};

use super::margins::Margins;
use super::{Effort, input, one_of};
use crate::cli::exit::{Exit, Usage};
use crate::matrix::{Outcome, Player};
use crate::study::matrix::{Opponent, outcome_words};

const TOO_LARGE: &str = "this matrix is too large to play perfectly; raise --nodes or --time";

#[derive(clap::Args)]
#[command(after_help = "\
Type a row and a column (2,1), or pass, hint, undo or quit. The limits hold for each move.

Examples:
  seki matrix play 21/11                            you are R, and can win
  seki matrix play 133/313/331 --as column --second
  seki matrix play 2 --eyes 0/1 --outside 3/0       an eye against none")]
#[command(mut_arg("game", |it| it.conflicts_with_all(["eyes", "outside"])))]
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
    margins: Margins,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    if args.matrix == "-" {
        bail!(Usage("standard input is for your moves: give the matrix or its file".into()));
    }
    let (matrix, effort) = (input::matrix(&args.matrix)?, &args.effort);
    if args.margins.are_given() {
        let game = args.margins.widen(matrix)?.game().context(TOO_LARGE)?;
        Session::new(game.start(), game, &args).run()?;
    } else {
        Session::new(matrix, effort.solver(1), &args).run()?;
    }
    Ok(Exit::Done)
}

#[derive(Clone)]
struct Turn<P> {
    position: P,
    mover: Player,
    /// Whether the last move was a pass.
    passed: bool,
}

struct Session<'a, O: Opponent> {
    opponent: O,
    effort: &'a Effort,
    side: Player,
    now: Turn<O::Position>,
    /// The turn before each of the user's moves.
    earlier: Vec<Turn<O::Position>>,
}

/// A move, or `None` for a pass.
type Choice<O> = Option<<O as Opponent>::Move>;

fn name(choice: Option<impl Display>) -> String {
    choice.map_or("pass".to_owned(), |it| it.to_string())
}

impl<'a, O: Opponent> Session<'a, O> {
    fn new(position: O::Position, opponent: O, args: &'a Args) -> Self {
        let mover = if args.second { args.side.opponent() } else { args.side };
        let now = Turn { position, mover, passed: false };
        Self { opponent, effort: &args.effort, side: args.side, now, earlier: Vec::new() }
    }

    fn run(&mut self) -> anyhow::Result<()> {
        let (input, out) = (&mut io::stdin().lock(), &mut io::stdout().lock());
        let value = outcome_words(Some(self.outcome()?));
        let (letter, line) = (self.side.letter(), self.side);
        writeln!(out, "You are {letter}: empty a {line} to win. With best play: {value}.")?;
        writeln!(out, "{}", O::COMMANDS)?;
        loop {
            let choice = if self.now.mover == self.side {
                let Some(choice) = self.ask(input, out)? else { return Ok(()) };
                self.earlier.push(self.now.clone());
                choice
            } else {
                let choice = self.best_move()?;
                writeln!(out, "{} plays {}.", self.now.mover.letter(), name(choice))?;
                choice
            };
            let ending = match self.play(choice) {
                None => continue,
                Some(Outcome::Draw) if choice.is_none() => "Both passed: a draw.".to_owned(),
                Some(Outcome::Draw) => "A row and a column are empty: a draw.".to_owned(),
                Some(Outcome::Win(winner)) => {
                    let verb = if winner == self.side { "win" } else { "lose" };
                    format!("A {winner} is empty: you {verb}.")
                }
            };
            return Ok(writeln!(out, "{ending}")?);
        }
    }

    fn outcome(&mut self) -> anyhow::Result<Outcome> {
        let Turn { position, mover, .. } = &self.now;
        self.opponent.value(position, *mover, &mut self.effort.budget()).context(TOO_LARGE)
    }

    fn best_move(&mut self) -> anyhow::Result<Choice<O>> {
        // After a pass, a player who cannot win takes the draw.
        if self.now.passed && self.outcome()? != Outcome::Win(self.now.mover) {
            return Ok(None);
        }
        let Turn { position, mover, .. } = &self.now;
        self.opponent.choose(position, *mover, &mut self.effort.budget()).context(TOO_LARGE)
    }

    /// Makes a move, and gives the outcome if it ends the game.
    fn play(&mut self, choice: Choice<O>) -> Option<Outcome> {
        match choice.and_then(|it| self.opponent.play(&self.now.position, self.now.mover, it)) {
            None if self.now.passed => return Some(Outcome::Draw),
            None => {}
            Some(Ok(next)) => self.now.position = next,
            Some(Err(outcome)) => return Some(outcome),
        }
        self.now.passed = choice.is_none();
        self.now.mover = self.now.mover.opponent();
        None
    }

    /// The user's next move, or nothing if they leave.
    fn ask(
        &mut self,
        input: &mut dyn BufRead,
        out: &mut dyn Write,
    ) -> anyhow::Result<Option<Choice<O>>> {
        self.opponent.write(out, &self.now.position)?;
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
                "pass" | "p" => return Ok(Some(None)),
                "hint" | "h" => writeln!(out, "Best is {}.", name(self.best_move()?))?,
                "undo" | "u" => self.undo(out)?,
                "" | "help" | "?" => writeln!(out, "{}", O::COMMANDS)?,
                text => match self.opponent.read(&self.now.position, text) {
                    Ok(it) if self.opponent.play(&self.now.position, self.side, it).is_some() => {
                        return Ok(Some(Some(it)));
                    }
                    Ok(it) => writeln!(out, "{it} {}.", O::NOT_LEGAL)?,
                    Err(advice) => writeln!(out, "That is no move: {advice}.")?,
                },
            }
        }
    }

    fn undo(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(turn) = self.earlier.pop() else {
            return writeln!(out, "You have not moved yet.");
        };
        self.now = turn;
        self.opponent.write(out, &self.now.position)
    }
}
