//! `seki hex`.

use std::io::Write;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::batch::{Input, Origin, Output};
use super::destination::Drawing;
use super::exit::{Exit, Usage};
use super::values;
use crate::Budget;
use crate::cli::output::write_json;
use crate::hex::{Board, Cell, Colour, Options, Record};
use crate::sgf::Warning;
use crate::study::hex::{Coords, Pick, Report, json, story, svg, text};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find who wins a position, how, and why
    Solve(Solve),
}

const EXAMPLES: &str = "\
Examples:
  seki hex solve puzzle.sgf                      the winner, a winning move and a line
  seki hex solve puzzle.sgf --explain            win-sets, mustplay and virtual connections
  seki hex solve puzzle.sgf --explain --svg p.svg
  seki hex solve game.sgf --move 30 --all-moves  every winning move after move 30
  seki hex solve --size 7 --play d4              an opening
  seki hex solve --size 4 --reverse              whoever connects loses";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("paths", |paths| paths.required_unless_present("size")))]
struct Solve {
    /// Find every winning move
    #[arg(long)]
    all_moves: bool,

    /// Show the reasoning: win-sets, mustplay, refutations and carriers (implies --all-moves)
    #[arg(long, conflicts_with = "reverse")]
    explain: bool,

    /// Play Reverse Hex, in which whoever connects loses
    #[arg(long)]
    reverse: bool,

    /// Start from an empty board, such as 7, or 6x7 for 6 letters and 7 numbers
    #[arg(long, value_name = "N", value_parser = Board::of_size, help_heading = "Position",
          conflicts_with_all = ["paths", "files_from", "game", "shard", "move_number",
                                "variation"])]
    size: Option<Board>,

    /// The position after this many moves, a swap included [default: the end of the line]
    #[arg(long = "move", value_name = "N", help_heading = "Position")]
    move_number: Option<usize>,

    /// The branch to take at each fork, from 1, such as 2 or 1.3 [default: the main line]
    #[arg(long, value_name = "N.N", value_delimiter = '.', help_heading = "Position")]
    variation: Vec<usize>,

    /// black or white [default: as the file says, else white if Black has more stones]
    #[arg(long, value_name = "COLOUR", help_heading = "Position")]
    to_play: Option<Colour>,

    /// First make these moves, by the players in turn
    #[arg(long, value_name = "CELL,...", value_delimiter = ',', help_heading = "Position")]
    play: Vec<Cell>,

    /// Black joins the numbers (hexgui), or the letters as in Berge's puzzles (berge)
    #[arg(long, default_value = "hexgui", help_heading = "Position",
          value_parser = PossibleValuesParser::new(["hexgui", "berge"])
              .map(|name| if name == "berge" { Coords::Berge } else { Coords::HexGui }))]
    coords: Coords,

    /// Bound each position by the clock [default: by a count of nodes, the same on every machine]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = "Limits")]
    time: Option<Duration>,

    /// Search at most this many nodes for each position [default: about a minute's worth]
    #[arg(long, value_name = "N", conflicts_with = "time", help_heading = "Limits")]
    nodes: Option<u64>,

    /// The most memory for each thread's tables, such as 64M or 4G
    #[arg(long, value_name = "SIZE", value_parser = values::memory, default_value = "256M",
          help_heading = "Limits")]
    memory: usize,

    /// Print JSON Lines: one object a position
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    drawing: Drawing,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(Args { command: Command::Solve(mut args) }: Args) -> anyhow::Result<Exit> {
    args.drawing.check(&mut args.input)?;
    if let Some(board) = &args.size {
        let turned = || board.transposed(|stone| stone);
        let board = if args.coords == Coords::Berge { turned() } else { board.clone() };
        let to_play = args.to_play.unwrap_or(Colour::Black);
        let report =
            args.solve(board, to_play, Vec::new()).map_err(|error| Usage(error.to_string()))?;
        args.write(&mut anstream::stdout(), None, &report)?;
        return Ok(Exit::Done);
    }
    let pick = Pick {
        move_number: args.move_number,
        branches: args.variation.clone(),
        to_play: args.to_play,
        coords: args.coords,
    };
    let summary = args.input.each_source(
        Output::json_if(args.json),
        |origin, source| {
            // The sink refuses it, so there is no point in solving.
            if args.drawing.svg.is_some() && !origin.alone {
                return Ok((None, Vec::new()));
            }
            let Record { board, to_play, warnings, .. } = Record::pick(source, &pick)?;
            Ok((Some(args.solve(board, to_play, warnings.clone())?), warnings))
        },
        |out, origin, report| {
            let one = || Usage("--svg draws one position: give one file, or use --game".into());
            args.write(out, Some(origin), &report.ok_or_else(one)?)
        },
    )?;
    Ok(summary.exit())
}

impl Solve {
    fn solve(
        &self,
        mut board: Board,
        mut to_play: Colour,
        warnings: Vec<Warning>,
    ) -> anyhow::Result<Report> {
        for cell in self.play.iter().map(|&named| self.coords.turn(named)) {
            let name = self.coords.name(cell);
            anyhow::ensure!(board.get(cell).is_none(), "--play: {name} already holds a stone");
            board
                .set(cell, Some(to_play))
                .map_err(|_| anyhow::anyhow!("--play: {name} is off the board"))?;
            to_play = !to_play;
        }
        let all_moves = self.all_moves || self.explain;
        let mut options = Options::default();
        (options.all_moves, options.reverse, options.memory) =
            (all_moves, self.reverse, self.memory);
        let asked = self.time.map(Budget::time).or(self.nodes.map(Budget::nodes));
        Ok(Report::solve((board, to_play, warnings), (options, self.coords, self.explain), asked))
    }

    fn write(
        &self,
        out: &mut dyn Write,
        origin: Option<&Origin>,
        report: &Report,
    ) -> anyhow::Result<()> {
        if self.drawing.write(out, true, || svg::draw(report))? {
            return Ok(());
        }
        match origin.filter(|origin| !origin.alone) {
            _ if self.json => {
                let (file, game) = origin.map_or((None, 1), |it| (Some(it.file.as_str()), it.game));
                write_json(out, &json::object(file, game, report))?
            }
            Some(origin) if !self.explain => {
                writeln!(out, "{}: {}", origin.title(), story::verdict(report))?
            }
            Some(origin) => {
                writeln!(out, "{}\n", origin.title())?;
                text::write(out, report)?;
                writeln!(out)?;
            }
            None => text::write(out, report)?,
        }
        Ok(())
    }
}
