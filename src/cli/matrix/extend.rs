//! `seki matrix extend`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::bail;

use super::{Effort, input};
use crate::cli::exit::{Exit, Usage};
use crate::cli::output::write_json;
use crate::matrix::{Class, Matrix};
use crate::study::matrix::{Extension, Family, cell_of, class_name, listed};

#[derive(clap::Args)]
#[command(after_help = "\
An extension adds a first row and column that meet in a 3, and moves 1 or 2 from the chosen entry to
each of them (section 3.3.1 of the paper).

Examples:
  seki matrix extend 22/22                          both extensions at every entry
  seki matrix extend 23/32 --kind 3,2,2,-2 --at 1,1
  seki matrix extend --family tridiagonal --size 3-7
  seki matrix extend --family ring --size 5 --height 2-7")]
pub(super) struct Args {
    /// The matrix to extend, in any form that `solve` takes
    #[arg(required_unless_present = "family", conflicts_with = "family")]
    #[arg(allow_hyphen_values = true, value_parser = input::not_an_option)]
    matrix: Option<String>,
    /// Extend only at this entry
    #[arg(long, value_name = "ROW,COLUMN", conflicts_with = "family")]
    at: Option<String>,
    /// Only this extension: 3,1,1,-1 (or 1) or 3,2,2,-2 (or 2)
    #[arg(long, value_parser = kind, conflicts_with = "family")]
    kind: Option<Extension>,
    /// Classify the members of a family instead
    #[arg(long, requires = "size")]
    family: Option<FamilyName>,
    /// The members' number of rows, or a range such as 3-7
    #[arg(long, value_name = "N", value_parser = range, conflicts_with = "matrix")]
    size: Option<RangeInclusive<u32>>,
    /// The entries of a ring, or a range of them
    #[arg(long, value_name = "H", value_parser = range, conflicts_with = "matrix")]
    #[arg(required_if_eq("family", "ring"))]
    height: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object for each matrix
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FamilyName {
    /// 220/202/022, the complete sekis of Theorem 3
    #[value(name = "2-cycle")]
    TwoCycle,
    /// 440/044/404, with entries of any --height
    Ring,
    /// 3200/2120/0212/0023
    Tridiagonal,
    /// 3100/1210/0112/0022: 22/22 extended again and again at the newest corner
    Corner,
}

fn kind(text: &str) -> Result<Extension, &'static str> {
    let text = text.trim_matches(['(', ')']);
    let is_named = |kind: &Extension| text == kind.name() || text.parse() == Ok(*kind as u8);
    Extension::BOTH.into_iter().find(is_named).ok_or("give 3,1,1,-1 or 3,2,2,-2")
}

fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if 1 <= low && low <= high && high <= Matrix::MAX_ENTRY => {
            Ok(low..=high)
        }
        _ => Err(format!("give a number from 1 to {}, or a range such as 3-7", Matrix::MAX_ENTRY)),
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let out = &mut io::stdout().lock();
    if let Some(argument) = &args.matrix {
        write_extensions(out, &input::matrix(argument)?, &args)?;
    } else if let (Some(name), Some(sizes)) = (args.family, args.size.clone()) {
        write_members(out, &families(name, args.height.clone())?, sizes, &args)?;
    }
    Ok(Exit::Done)
}

fn class(matrix: &Matrix, effort: &Effort) -> Option<Class> {
    effort.solver(1).class(matrix, &mut effort.budget())
}

fn write_extensions(out: &mut dyn Write, matrix: &Matrix, args: &Args) -> anyhow::Result<()> {
    let cells = match &args.at {
        Some(text) => {
            vec![cell_of(matrix, text).map_err(|advice| Usage(format!("--at: {advice}")))?]
        }
        None => matrix.cells().collect(),
    };
    let mut count = 0;
    for kind in
        Extension::BOTH.into_iter().filter(|&kind| args.kind.is_none_or(|only| only == kind))
    {
        for (at, larger) in cells.iter().filter_map(|&at| Some((at, kind.of(matrix, at)?))) {
            let class = class(&larger, &args.effort);
            if args.json {
                write_json(out, &listed(&larger, class, Some((kind.name(), at))))?;
            } else {
                writeln!(out, "({}) at {at}  {larger}  {}", kind.name(), class_name(class))?;
            }
            count += 1;
        }
    }
    if count == 0 {
        let (least, side) = (args.kind.unwrap_or(Extension::ByOne) as u8, Matrix::MAX_SIDE);
        let needs = format!("an entry of at least {least}, in a matrix smaller than {side}x{side}");
        bail!(Usage(format!("there is no such extension: it needs {needs}")));
    }
    Ok(())
}

fn families(name: FamilyName, heights: Option<RangeInclusive<u32>>) -> Result<Vec<Family>, Usage> {
    match (name, heights) {
        (FamilyName::Ring, heights) => {
            Ok(heights.into_iter().flatten().map(Family::Ring).collect())
        }
        (_, Some(_)) => Err(Usage("only a ring has a --height".to_owned())),
        (FamilyName::TwoCycle, None) => Ok(vec![Family::TwoCycle]),
        (FamilyName::Tridiagonal, None) => Ok(vec![Family::Tridiagonal]),
        (FamilyName::Corner, None) => Ok(vec![Family::Corner]),
    }
}

fn write_members(
    out: &mut dyn Write,
    families: &[Family],
    sizes: RangeInclusive<u32>,
    args: &Args,
) -> anyhow::Result<()> {
    let (least, most) = (families[0].smallest_side(), Matrix::MAX_SIDE);
    let sides = *sizes.start() as usize..=*sizes.end() as usize;
    if *sides.start() < least || *sides.end() > most {
        bail!(Usage(format!("--size: this family has from {least} to {most} rows")));
    }
    for matrix in sides.flat_map(|side| families.iter().filter_map(move |it| it.member(side))) {
        let class = class(&matrix, &args.effort);
        if args.json {
            write_json(out, &listed(&matrix, class, None))?;
        } else {
            writeln!(out, "{matrix}  {}", class_name(class))?;
        }
    }
    Ok(())
}
