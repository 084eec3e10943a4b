//! A laid-out matrix as an SGF record.

use goseki_go::{Colour, Point, PointSet};
use goseki_matrix::Matrix;
use goseki_matrix::layout::Layout;
use goseki_matrix::liberty::Widened;
use goseki_record::write::{Draft, Properties};

use super::widened::arguments;

pub(crate) fn record(widened: &Widened, Layout { board, chains }: &Layout) -> String {
    let labels =
        [(Colour::White, 'R'), (Colour::Black, 'C')].into_iter().flat_map(|(colour, letter)| {
            let label = move |(chain, number)| Some((middle(chain)?, format!("{letter}{number}")));
            chains[colour].iter().zip(1..).filter_map(label)
        });
    let matrix = arguments(widened);
    let game = if widened.has_margins() { "liberty" } else { "matrix" };
    let comment = format!(
        "The matrix {matrix}. The white chains R1, R2, ... are its rows, the black chains C1, C2, ... \
         its columns, and each entry counts the liberties that two chains share. The {game} game is \
         the game on this board up to the first capture."
    );
    let root = Properties::root(board).text("C", &comment).labels(labels, board.size());
    format!("{}\n", Draft::new(root))
}

/// The matrix that the comment of such a record names.
pub(crate) fn matrix_in(comment: &str) -> Option<Matrix> {
    comment.strip_prefix("The matrix ")?.split_once('.')?.0.parse().ok()
}

/// The stone of a chain that is nearest to the others.
fn middle(chain: &PointSet) -> Option<Point> {
    let distance = |a: Point, b: Point| usize::from(a.x().abs_diff(b.x()) + a.y().abs_diff(b.y()));
    chain
        .iter()
        .min_by_key(|&stone| chain.iter().map(|other| distance(stone, other)).sum::<usize>())
}
