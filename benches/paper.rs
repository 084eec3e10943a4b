//! The claims of the paper, and of docs/paper.md, that are too slow for the tests. Each is checked
//! and timed: `cargo bench --bench paper`, or `cargo bench --bench paper -- WORD` for those whose
//! names hold the word.

use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use goseki::matrix::Matrix;

/// A claim's name, the words after `seki matrix census`, and the number of matrices that they list.
const CENSUSES: [(&str, &str, usize); 12] = [
    (
        "section 1.8: seven prime 3x3",
        "3x3 --height 10 --min-height 3 --prime --class complete-seki",
        7,
    ),
    ("section 3.1: two 3x3", "3x3 --height 10 --class semi-complete-seki --up-to-transposition", 2),
    ("section 3.2: 4x4, no IDSM", "4x4 --height 3 --class complete-seki --prime --not-idsm", 62),
    ("conjecture 1: 4x4", "4x4 --height 4 --min-height 4 --class complete-seki", 14),
    ("conjecture 2: 3x4", "3x4 --height 8 --any-seki", 0),
    ("conjecture 2: 3x5", "3x5 --height 5 --any-seki", 0),
    ("conjecture 2: 4x5", "4x5 --height 3 --any-seki", 0),
    ("conjecture 3: 5x5", "5x5 --height 2 --class complete-seki --prime --not-idsm", 0),
    ("theorem 1: 5x5", "5x5 --height 2 --class complete-seki --prime --idsm", 334),
    ("conjecture 3: 6x6", "6x6 --height 2 --max-sum 4 --class complete-seki --prime --not-idsm", 0),
    // Three IDSMs of height 1 and the 2-cycle; then five and the 2-cycle.
    ("conjecture 4: 4x4", "4x4 --height 4 --game seki-i --class complete-seki --prime", 4),
    ("conjecture 4: 5x5", "5x5 --height 2 --game seki-i --class complete-seki --prime", 6),
];

/// Complete sekis of a height that the paper did not find.
const HIGH_SEKIS: [&str; 4] = [
    "0044/2222/2222/4400",
    "0044/0404/4040/4400",
    "0033/0304/3300/4030",
    "66000/06600/00660/00066/60006",
];

fn main() -> io::Result<()> {
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let check = |name: &str, holds: &dyn Fn() -> bool| {
        if !name.contains(&word) {
            return Ok(());
        }
        let start = Instant::now();
        assert!(holds(), "{name}");
        writeln!(io::stdout(), "{:8.2} s  {name}", start.elapsed().as_secs_f64())
    };
    for (name, words, count) in CENSUSES {
        check(name, &|| census(words) == count)?;
    }
    for text in HIGH_SEKIS {
        check(&format!("plain minimax: {text}"), &|| is_complete(&text.parse().unwrap()))?;
    }
    Ok(())
}

fn census(words: &str) -> usize {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    let output =
        command.args(["matrix", "census", "--jobs", "1"]).args(words.split(' ')).output().unwrap();
    assert!(output.status.success(), "{words}");
    String::from_utf8_lossy(&output.stdout).lines().count()
}

/// A minimax over every smaller matrix, with explicit passes and nothing from the solvers.
/// Values are 1 if R wins, -1 if C does, and 0 for a draw.
fn is_complete(matrix: &Matrix) -> bool {
    let (rows, columns) = matrix.size();
    // For each positive entry: its row and column among all the lines, its height, and its stride.
    let (mut cells, mut count) = (Vec::new(), 1);
    for (at, &top) in matrix.rows().flatten().enumerate().filter(|&(_, &top)| top > 0) {
        cells.push(([at / columns, rows + at % columns], top, count));
        count *= top as usize + 1;
    }
    // For each matrix, its value just after R has lowered an entry, and just after C has.
    let mut values: Vec<[i8; 2]> = Vec::with_capacity(count);
    let (mut entries, mut sums) = (vec![0; cells.len()], vec![0; rows + columns]);
    loop {
        let (mut row_moves, mut column_moves) = (-1, 1);
        for (&(.., stride), _) in cells.iter().zip(&entries).filter(|&(_, &entry)| entry > 0) {
            row_moves = values[values.len() - stride][0].max(row_moves);
            column_moves = values[values.len() - stride][1].min(column_moves);
        }
        if values.len() + 1 == count {
            return (row_moves, column_moves) == (-1, 1);
        }
        // After a pass the other player may move, or pass too and draw.
        let (row_first, column_first) =
            (row_moves.max(column_moves.min(0)), column_moves.min(row_moves.max(0)));
        values.push(match (sums[..rows].contains(&0), sums[rows..].contains(&0)) {
            (true, true) => [1, -1],
            (true, false) => [1, 1],
            (false, true) => [-1, -1],
            (false, false) => [column_first, row_first],
        });
        for (entry, &(lines, top, _)) in entries.iter_mut().zip(&cells) {
            let next = (*entry + 1) % (top + 1);
            lines.iter().for_each(|&line| sums[line] = sums[line] + next - *entry);
            *entry = next;
            if next > 0 {
                break;
            }
        }
    }
}
