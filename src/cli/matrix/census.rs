//! `seki matrix census`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{one_of, thread_pool};
use crate::Budget;
use crate::cli::batch::Shard;
use crate::cli::exit::{Exit, Usage};
use crate::cli::output::write_json;
use crate::cli::{stderr, values};
use crate::matrix::{Class, Game};
use crate::study::matrix::census::{Census, Found, Listing, MAX_SIDE, Table};
use crate::study::matrix::{LIBERTY_POSITIONS, Margin, Widened, census_line, listed, widened};

/// The options that have no meaning in the liberty game.
const PAPER_ONLY: [&str; 8] =
    ["game", "idsm", "not_idsm", "up_to_transposition", "min_height", "max_sum", "method", "shard"];

#[derive(clap::Args)]
#[command(after_help = "\
Each line gives the class, the matrix, its height, `prime` or `sum`, and `idsm` or `-`.

Examples:
  seki matrix census 4x4 --height 3                   the complete and semi-complete sekis
  seki matrix census 3x4 --height 8 --any-seki        Conjecture 2: there is none
  seki matrix census 5x5 --height 2 --class complete-seki --prime --not-idsm
  seki matrix census 4x4 --height 3 --idsm --all --up-to-transposition
  seki matrix census 6x6 --height 2 --idsm --shard 1/4
  seki matrix census 2x3 --height 3 --eyes 1          the same for the liberty game")]
pub(super) struct Args {
    /// Rows and columns, such as 3x4; at most 8x8
    #[arg(value_parser = size)]
    size: (usize, usize),
    /// The largest entry allowed
    #[arg(long, value_name = "H", value_parser = clap::value_parser!(u8).range(1..))]
    height: u8,
    /// In seki-i, a move that empties a row and a column at once draws
    #[arg(long, default_value = "seki", value_parser = one_of::<Game>(), ignore_case = true)]
    game: Game,
    /// Let each chain have an eye of up to so many points; only fights that are no sum are then listed
    #[arg(long, value_name = "POINTS", value_parser = clap::value_parser!(u8).range(..=Margin::LARGEST_EYE as i64), conflicts_with_all = PAPER_ONLY)]
    eyes: Option<u8>,
    /// Let each chain have up to so many outside liberties, in the same way
    #[arg(long, value_name = "N", conflicts_with_all = PAPER_ONLY)]
    outside: Option<u8>,
    #[command(flatten)]
    filters: Filters,
    /// How to solve [default: the table if it fits in --memory; search for --idsm and --shard]
    #[arg(long)]
    method: Option<Method>,
    /// Do only part K of N. The parts are independent, and use the search method
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Memory for the table or the search, such as 500M or 16G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = values::memory)]
    memory: usize,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object for each matrix
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct Filters {
    /// The classes to list [default: complete-seki,semi-complete-seki]
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Class>())]
    class: Vec<Class>,
    /// List every seki, complete or not
    #[arg(long, conflicts_with = "class")]
    any_seki: bool,
    /// List every class
    #[arg(long, conflicts_with_all = ["class", "any_seki"])]
    all: bool,
    /// Only matrices that are no direct sum
    #[arg(long)]
    prime: bool,
    /// Only matrices whose rows and columns all have one sum
    #[arg(long)]
    idsm: bool,
    /// Only the others
    #[arg(long, conflicts_with = "idsm")]
    not_idsm: bool,
    /// Only one of a square matrix and its transpose
    #[arg(long)]
    up_to_transposition: bool,
    /// Only matrices with an entry of at least H
    #[arg(long, value_name = "H")]
    min_height: Option<u8>,
    /// Only matrices with no row or column sum above S, which also makes the work smaller
    #[arg(long, value_name = "S")]
    max_sum: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Decide all the matrices together: fastest, but needs memory
    Table,
    /// Search them one by one, in any memory
    Search,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| side(rows).zip(side(columns)));
    sides.ok_or_else(|| format!("give rows and columns from 1 to {MAX_SIDE}, such as 3x4"))
}

impl Args {
    fn census(&self) -> Census {
        let (filters, usual) = (&self.filters, Census::new(self.game, self.size, self.height));
        let chosen = |class: &Class| {
            filters.all || filters.any_seki && class.is_seki() || filters.class.contains(class)
        };
        let classes: Vec<_> = Class::VARIANTS.iter().copied().filter(chosen).collect();
        Census {
            classes: if classes.is_empty() { usual.classes } else { classes },
            min_height: filters.min_height.unwrap_or(usual.min_height),
            max_sum: filters.max_sum.unwrap_or(usual.max_sum),
            prime_only: filters.prime,
            idsm: (filters.idsm || filters.not_idsm).then_some(filters.idsm),
            up_to_transposition: filters.up_to_transposition,
            ..usual
        }
    }

    /// The table, if that is the method to use.
    fn table<'a>(
        &self,
        census: &'a Census,
        bar: &ProgressBar,
    ) -> anyhow::Result<Option<Table<'a>>> {
        let is_split = self.shard.is_some();
        let insists = self.method == Some(Method::Table);
        if insists && is_split {
            bail!(Usage("a table cannot be split: --shard needs --method search".into()));
        }
        if !insists && (self.method.is_some() || is_split || self.filters.idsm) {
            return Ok(None);
        }
        let table = Table::plan(census, self.memory);
        if table.is_none() {
            let problem =
                format!("no table for this census fits in {} MB (--memory)", self.memory >> 20);
            if insists {
                bail!(Usage(problem));
            }
            bar.suspend(|| {
                stderr::complain(&format!("{problem}; searching instead, which is far slower"))
            });
        }
        Ok(table)
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let census = args.census();
    if args.eyes.is_some() || args.outside.is_some() {
        return with_margins(&args, &census);
    }
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{spinner} planning")?);
    bar.tick();
    let (mut out, mut counts) = (BufWriter::new(io::stdout()), FxHashMap::default());
    let mut sink = |found: Vec<Found>, steps| {
        bar.inc(steps);
        if found.is_empty() {
            return Ok(());
        }
        found.iter().for_each(|found| *counts.entry(found.class).or_insert(0) += 1);
        bar.suspend(|| write_all(&mut out, &found, args.json))
    };
    let result = thread_pool(args.jobs)?.install(|| match args.table(&census, &bar)? {
        Some(table) => {
            bar.set_style(ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?);
            bar.set_length(table.steps());
            anyhow::Ok(table.run(&mut sink)?)
        }
        None => {
            bar.set_style(ProgressStyle::with_template(
                "{spinner} {human_pos} batches searched in {elapsed}",
            )?);
            let shard = args.shard.unwrap_or(Shard::WHOLE);
            Ok(Listing::new(&census, args.memory).run(|turn| shard.takes(turn), &mut sink)?)
        }
    });
    bar.finish_and_clear();
    result?;
    stderr::say(&summary(&census, &counts));
    Ok(Exit::Done)
}

/// The census of the liberty game, which solves each position by itself.
fn with_margins(args: &Args, census: &Census) -> anyhow::Result<Exit> {
    const BATCH: usize = 1024;
    let most =
        Margin { eye: args.eyes.unwrap_or(0).into(), outside: args.outside.unwrap_or(0).into() };
    let (pool, mut all) =
        (thread_pool(args.jobs)?, Widened::all(args.size, args.height.into(), most).peekable());
    let (mut out, mut counts) = (io::stdout().lock(), FxHashMap::default());
    while all.peek().is_some() {
        let batch: Vec<Widened> = all.by_ref().take(BATCH).collect();
        let class = |it: &Widened| it.class(&mut Budget::nodes(LIBERTY_POSITIONS));
        for (position, class) in
            batch.iter().zip(pool.install(|| batch.par_iter().map(class).collect::<Vec<_>>()))
        {
            let Some(class) = class else {
                bail!("{} is too large to solve", widened::arguments(position))
            };
            if census.classes.contains(&class) {
                *counts.entry(class).or_insert(0) += 1;
                if args.json {
                    write_json(&mut out, &widened::json(position, Some(class)))?;
                } else {
                    writeln!(out, "{class} {}", widened::arguments(position))?;
                }
            }
        }
    }
    stderr::say(&summary(census, &counts));
    Ok(Exit::Done)
}

fn write_all(out: &mut dyn Write, all: &[Found], as_json: bool) -> io::Result<()> {
    for found in all {
        if as_json {
            write_json(out, &listed(&found.matrix, Some(found.class), None))?;
        } else {
            writeln!(out, "{}", census_line(&found.matrix, found.class))?;
        }
    }
    out.flush()
}

fn summary(census: &Census, counts: &FxHashMap<Class, u64>) -> String {
    let count = |class| format!("{} {class}", counts.get(class).unwrap_or(&0));
    let counts: Vec<_> = census.classes.iter().map(count).collect();
    let Census { rows, columns, height, .. } = census;
    format!("{rows}x{columns} to height {height}: {}\n", counts.join(", "))
}
