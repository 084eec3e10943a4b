//! A solved matrix in words.

use std::fmt::Display;
use std::io::{self, Write};

use goseki_matrix::{Class, Game, Matrix, Opening, Outcome, Player, Reason};

use super::{SolvedMatrix, class_name, source};

pub(crate) fn write_report(out: &mut dyn Write, report: &SolvedMatrix) -> io::Result<()> {
    let SolvedMatrix { matrix, game, solution, reasons } = report;
    let game = if *game == Game::Seki { "Seki" } else { "Seki-I" };
    writeln!(out, "{matrix} in {game}: {}", class_name(solution.class))?;
    writeln!(out, "{}\n", meaning(solution.class))?;
    write_grid(out, matrix)?;
    writeln!(out, "\n{}", facts(matrix))?;
    for reason in reasons {
        writeln!(out, "{}: {}.", source(reason), explain(reason))?;
    }
    for first in Player::BOTH {
        write_opening(out, first, solution.opening(first))?;
    }
    Ok(())
}

fn meaning(class: Option<Class>) -> &'static str {
    match class {
        Some(Class::CompleteSeki) => "A draw, and both must pass: every other move loses.",
        Some(Class::SemiCompleteSeki) => "A draw: one player must pass, the other has a safe move.",
        Some(Class::Seki) => "A draw, and both have a safe move.",
        Some(Class::RowWins) => "R empties a row, whoever moves first.",
        Some(Class::ColumnWins) => "C empties a column, whoever moves first.",
        Some(Class::FirstWins) => "Whoever moves first wins.",
        Some(Class::RowWinsOrDraw) => "R wins moving first; C, moving first, draws.",
        Some(Class::ColumnWinsOrDraw) => "C wins moving first; R, moving first, draws.",
        None => "The search reached its limit (--nodes, --time, --memory). What follows is proved.",
    }
}

/// The entries, with the numbers of the rows and columns before them and the sums after.
pub(crate) fn write_grid(out: &mut dyn Write, matrix: &Matrix) -> io::Result<()> {
    let (rows, columns) = matrix.size();
    let largest = matrix.column_sums().fold(columns as u32, u32::max);
    let (width, margin) = (largest.to_string().len() + 1, rows.to_string().len().max(3) + 2);
    let cells = |values: &mut dyn Iterator<Item = u32>| -> String {
        values.map(|value| format!("{value:>width$}")).collect()
    };
    writeln!(out, "{:margin$}  {}   sum", "", cells(&mut (1..=columns as u32)))?;
    for (index, (row, sum)) in matrix.rows().zip(matrix.row_sums()).enumerate() {
        writeln!(out, "{:margin$} [{} ] {sum}", index + 1, cells(&mut row.iter().copied()))?;
    }
    writeln!(out, "{:>margin$}  {}", "sum", cells(&mut matrix.column_sums()))
}

fn facts(matrix: &Matrix) -> String {
    let idsm = if matrix.is_idsm() { "an IDSM" } else { "no IDSM" };
    let mut text = format!("Height {}, {idsm}, ", matrix.height());
    if matrix.is_prime() {
        return text + "prime.";
    }
    text += "the direct sum of:";
    for part in matrix.summands() {
        let numbers = |lines: &[usize]| spaced(lines.iter().map(|line| line + 1));
        let (rows, columns) = (numbers(&part.rows), numbers(&part.columns));
        let entries = matrix.select(&part.rows, &part.columns);
        text += &format!("\n  {entries} (rows {rows}; columns {columns})");
    }
    text
}

/// What a result of the paper says of the matrix.
pub(super) fn explain(reason: &Reason) -> String {
    let line = |player: &Player, line: &usize| format!("{player} {}", line + 1);
    match reason {
        Reason::Lemma1 { player, line: at } => {
            format!("{} meets S1, so {} wins moving first", line(player, at), player.letter())
        }
        Reason::Lemma2 { player, line: at } => {
            format!("{} meets S2, so {} wins even moving second", line(player, at), player.letter())
        }
        Reason::Lemma3 { player, cell } => {
            let at = if *player == Player::Row { cell.row } else { cell.column };
            format!(
                "after {cell}, {} meets S2, so {} wins moving first",
                line(player, &at),
                player.letter()
            )
        }
        Reason::Lemma4 { player, loses } => {
            let result = if *loses { "loses" } else { "does not win" };
            format!("neither {} meets S2, so {} {result} moving second", player, player.letter())
        }
        Reason::Theorem1 => {
            "an IDSM of height at most 2 and sum at least 2 is a complete seki".into()
        }
        Reason::Theorem2 => "an IDSM of height 1 and sum at least 2 is a complete seki".into(),
        Reason::Theorem3 => "a 2-cycle is a complete seki".into(),
        Reason::Proposition1 { player } => {
            format!("there is only one {}, so {} wins", player.opponent(), player.letter())
        }
        Reason::Proposition3 { classes } => {
            let result = if classes.iter().all(|&class| class == Some(Class::CompleteSeki)) {
                "a complete seki"
            } else if classes.iter().all(|class| class.is_some_and(Class::is_seki)) {
                "a seki, and not complete"
            } else {
                "no seki"
            };
            let names: Vec<_> = classes.iter().map(|&class| class_name(class)).collect();
            format!("the summands are {}, so the sum is {result}", names.join(" + "))
        }
    }
}

fn write_opening(out: &mut dyn Write, first: Player, opening: &Opening) -> io::Result<()> {
    writeln!(out, "\n{} first: {}", first.letter(), outcome_words(opening.outcome))?;
    let lists = [
        ("winning", &opening.winning),
        ("drawing", &opening.drawing),
        ("unknown", &opening.unknown),
    ];
    for (name, cells) in lists.iter().filter(|(_, cells)| !cells.is_empty()) {
        writeln!(out, "  {name}  {}", spaced(cells.iter()))?;
    }
    if lists.iter().all(|(_, cells)| cells.is_empty()) {
        let passing = if opening.outcome == Some(Outcome::Draw) { " but a pass" } else { "" };
        writeln!(out, "  every move{passing} loses")?;
    }
    if !opening.line.is_empty() {
        let movers = [first.letter(), first.opponent().letter()].into_iter().cycle();
        let turns: Vec<_> =
            movers.zip(&opening.line).map(|(who, it)| format!("{who} {it}")).collect();
        writeln!(out, "  line     {}", turns.join(", "))?;
    }
    Ok(())
}

pub(crate) fn outcome_words(outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Win(player)) => format!("{} wins", player.letter()),
        Some(Outcome::Draw) => "draw".to_owned(),
        None => "unknown".to_owned(),
    }
}

/// A line of a census: class, matrix, height, `prime` or `sum`, `idsm` or `-`.
pub(crate) fn census_line(matrix: &Matrix, class: Class) -> String {
    let prime = if matrix.is_prime() { "prime" } else { "sum" };
    let idsm = if matrix.is_idsm() { "idsm" } else { "-" };
    format!("{class} {matrix} {} {prime} {idsm}", matrix.height())
}

fn spaced(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
