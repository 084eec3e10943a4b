//! A solved matrix as JSON. Rows and columns count from 1.

use goseki_matrix::{Cell, Class, Game, Matrix, Move, Opening, Player, Reason};
use serde::{Serialize, Serializer};

use super::{SolvedMatrix, class_name, source, text};

/// A value, or the word `unknown`.
pub(crate) struct Known<T>(Option<T>);

impl Serialize for Known<Class> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&class_name(self.0))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "SolvedMatrix"))]
pub(crate) struct SolvedJson {
    /// As it is read: 033/303/330, or 10,2/2,10.
    matrix: String,
    /// The game.
    game: Game,
    /// Who wins, taking both first moves together; unknown if the budget ended.
    class: Known<Class>,
    /// With the row player to move.
    row_first: PlayJson,
    /// With the column player to move.
    column_first: PlayJson,
    /// The paper's results that apply.
    reasons: Vec<ReasonJson>,
    /// The largest entry.
    height: u32,
    /// The sum of each row.
    row_sums: Vec<u32>,
    /// The sum of each column.
    column_sums: Vec<u32>,
    /// Whether all rows and columns have one sum.
    idsm: bool,
    /// Whether it is no direct sum of smaller matrices.
    prime: bool,
    /// Its prime parts.
    summands: Vec<SummandJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Summand"))]
struct SummandJson {
    /// As it is read: 033/303/330, or 10,2/2,10.
    matrix: String,
    /// Its rows in the whole.
    rows: Vec<usize>,
    /// Its columns in the whole.
    columns: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "MatrixPlay"))]
struct PlayJson {
    /// The result of best play.
    #[cfg_attr(test, schemars(extend("enum" = ["row", "column", "draw", "unknown"])))]
    winner: String,
    /// The first moves that win.
    winning: Vec<[usize; 2]>,
    /// The first moves that draw.
    drawing: Vec<[usize; 2]>,
    /// The first moves that the budget left open.
    unknown: Vec<[usize; 2]>,
    /// Best play.
    line: Vec<StepJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "MatrixMove"))]
#[serde(rename_all = "lowercase")]
enum StepJson {
    Pass,
    #[serde(untagged)]
    Entry([usize; 2]),
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Reason"))]
struct ReasonJson {
    /// Its name in the paper, such as Lemma 1.
    source: &'static str,
    /// What it says of this matrix.
    text: String,
    /// The player that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Player"))]
    player: Option<Player>,
    /// The row that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    /// The column that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// The move of Lemma 3.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    entry: Option<[usize; 2]>,
    /// The classes of the summands, for Proposition 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Vec<Known<Class>>>,
}

/// A matrix of a census, an extension or a family.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Listed"))]
pub(crate) struct ListedJson {
    /// As it is read: 033/303/330, or 10,2/2,10.
    matrix: String,
    /// Who wins, taking both first moves together; unknown if the budget ended.
    class: Known<Class>,
    /// The largest entry.
    height: u32,
    /// Whether it is no direct sum of smaller matrices.
    prime: bool,
    /// Whether all rows and columns have one sum.
    idsm: bool,
    /// For an extension, its kind, such as 3,2,2,-2.
    #[serde(skip_serializing_if = "Option::is_none")]
    extension: Option<&'static str>,
    /// For an extension, the entry at which it was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[usize; 2]>,
}

fn report(SolvedMatrix { matrix, game, solution, reasons }: &SolvedMatrix) -> SolvedJson {
    let from_one = |lines: &[usize]| lines.iter().map(|line| line + 1).collect();
    let summands = matrix.summands().into_iter().map(|part| SummandJson {
        matrix: matrix.select(&part.rows, &part.columns).to_string(),
        rows: from_one(&part.rows),
        columns: from_one(&part.columns),
    });
    SolvedJson {
        matrix: matrix.to_string(),
        game: *game,
        class: Known(solution.class),
        row_first: opening(&solution.row_first),
        column_first: opening(&solution.column_first),
        reasons: reasons.iter().map(reason).collect(),
        height: matrix.height(),
        row_sums: matrix.row_sums().collect(),
        column_sums: matrix.column_sums().collect(),
        idsm: matrix.is_idsm(),
        prime: matrix.is_prime(),
        summands: summands.collect(),
    }
}

/// An extension has its kind, and the entry at which it was made.
pub(crate) fn listed(
    matrix: &Matrix,
    class: Option<Class>,
    extension: Option<(&'static str, Cell)>,
) -> ListedJson {
    ListedJson {
        matrix: matrix.to_string(),
        class: Known(class),
        height: matrix.height(),
        prime: matrix.is_prime(),
        idsm: matrix.is_idsm(),
        extension: extension.map(|it| it.0),
        at: extension.map(|it| cell(&it.1)),
    }
}

fn cell(cell: &Cell) -> [usize; 2] {
    [cell.row + 1, cell.column + 1]
}

fn opening(opening: &Opening) -> PlayJson {
    let cells = |cells: &[Cell]| cells.iter().map(cell).collect();
    let line = opening.line.iter().map(|step| match step {
        Move::Reduce(at) => StepJson::Entry(cell(at)),
        Move::Pass => StepJson::Pass,
    });
    PlayJson {
        winner: opening.outcome.map_or("unknown".to_owned(), |it| it.to_string()),
        winning: cells(&opening.winning),
        drawing: cells(&opening.drawing),
        unknown: cells(&opening.unknown),
        line: line.collect(),
    }
}

fn reason(reason: &Reason) -> ReasonJson {
    let plain =
        ReasonJson { source: source(reason), text: text::explain(reason), ..Default::default() };
    let about = |player: Player, line: Option<usize>, plain: ReasonJson| ReasonJson {
        player: Some(player),
        row: line.filter(|_| player == Player::Row).map(|it| it + 1),
        column: line.filter(|_| player == Player::Column).map(|it| it + 1),
        ..plain
    };
    match reason {
        Reason::Lemma1 { player, line } | Reason::Lemma2 { player, line } => {
            about(*player, Some(*line), plain)
        }
        Reason::Lemma3 { player, cell: at } => {
            let line = if *player == Player::Row { at.row } else { at.column };
            ReasonJson { entry: Some(cell(at)), ..about(*player, Some(line), plain) }
        }
        Reason::Lemma4 { player, .. } | Reason::Proposition1 { player } => {
            about(*player, None, plain)
        }
        Reason::Proposition3 { classes } => {
            ReasonJson { classes: Some(classes.iter().copied().map(Known).collect()), ..plain }
        }
        Reason::Theorem1 | Reason::Theorem2 | Reason::Theorem3 => plain,
    }
}

impl Serialize for SolvedMatrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        report(self).serialize(serializer)
    }
}
