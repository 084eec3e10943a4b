//! A matrix with eyes and outside liberties, as text and as JSON.

use std::io::{self, Write};

use goseki_go::{ByColour, Colour};
use goseki_matrix::liberty::{Margin, Solved, Widened, worth};
use goseki_matrix::{Class, Outcome, Player};
use serde::Serialize;

use super::class_name;
use crate::view::phrase::list;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "MatrixWithEyes"))]
pub(crate) struct WidenedJson {
    /// The entries, by rows.
    matrix: Vec<Vec<u32>>,
    /// The points of each chain's eye. White's chains are the rows.
    eyes: ByColour<Vec<usize>>,
    /// Each chain's outside liberties.
    outside: ByColour<Vec<usize>>,
    /// The class in the liberty game; null if the search reached its limit.
    class: Option<Class>,
}

fn part(widened: &Widened, part: fn(&Margin) -> usize) -> ByColour<Vec<usize>> {
    ByColour::from_fn(|side| widened.margins[side].iter().map(part).collect())
}

pub(crate) fn json(widened: &Widened, class: Option<Class>) -> WidenedJson {
    let matrix = widened.matrix.rows().map(Vec::from).collect();
    WidenedJson {
        matrix,
        eyes: part(widened, |it| it.eye),
        outside: part(widened, |it| it.outside),
        class,
    }
}

/// As it is given to `matrix solve`: `11 --eyes 0/1,1`.
pub(crate) fn arguments(widened: &Widened) -> String {
    let option = |name: &str, values: ByColour<Vec<usize>>| {
        let commas =
            |side: Colour| values[side].iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let is_used = values.black.iter().chain(&values.white).any(|&it| it > 0);
        if is_used {
            format!(" --{name} {}/{}", commas(Colour::White), commas(Colour::Black))
        } else {
            String::new()
        }
    };
    let (eyes, outside) = (part(widened, |it| it.eye), part(widened, |it| it.outside));
    format!("{}{}{}", widened.matrix, option("eyes", eyes), option("outside", outside))
}

fn line_name(colour: Colour, number: usize) -> String {
    format!("{} {}", if colour == Colour::White { "row" } else { "column" }, number + 1)
}

pub(crate) fn write(
    out: &mut dyn Write,
    widened: &Widened,
    solved: Option<&Solved>,
) -> io::Result<()> {
    writeln!(out, "{}: {}\n", arguments(widened), class_name(solved.map(|it| it.class)))?;
    let shared = ByColour {
        white: widened.matrix.row_sums().collect::<Vec<_>>(),
        black: widened.matrix.column_sums().collect(),
    };
    for colour in [Colour::White, Colour::Black] {
        for (number, &Margin { eye, outside }) in widened.margins[colour].iter().enumerate() {
            let mut has = vec![format!("{} shared", shared[colour][number])];
            has.extend((outside > 0).then(|| format!("{outside} outside")));
            has.extend((eye > 0).then(|| format!("a {eye}-point eye worth {}", worth(eye))));
            writeln!(out, "  {} has {}", line_name(colour, number), list(has, "and"))?;
        }
    }
    let Some(solved) = solved else {
        return writeln!(out, "\nThe game is too large, or the search reached its limit.");
    };
    for (side, player) in Colour::BOTH.into_iter().zip(Player::BOTH) {
        writeln!(out, "\n{} first", player.letter())?;
        let (win, loss) = (Outcome::Win(player), Outcome::Win(player.opponent()));
        for (word, outcome) in [("winning", win), ("drawing", Outcome::Draw), ("losing", loss)] {
            let moves: Vec<String> = solved.moves[side]
                .iter()
                .filter(|it| it.1 == outcome)
                .map(|it| it.0.to_string())
                .collect();
            if !moves.is_empty() {
                writeln!(out, "  {word:8} {}", moves.join(", "))?;
            }
        }
        if solved.moves[side].is_empty() {
            writeln!(out, "  only a pass is legal")?;
        }
    }
    Ok(())
}
