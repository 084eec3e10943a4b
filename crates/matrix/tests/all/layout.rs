use goseki_go::{Colour, PointSet};
use goseki_matrix::layout::tile::LEAST_STONES;
use goseki_matrix::layout::*;
use goseki_matrix::{Cell, Family, Matrix};

fn matrix(text: &str) -> Matrix {
    text.parse().unwrap()
}

/// Counts the liberties on the board itself.
fn assert_shows(layout: &Layout, matrix: &Matrix) {
    let chain = |stones: &PointSet| {
        let chain = layout.board.chain(stones.first().unwrap()).unwrap();
        assert!(chain.stones == *stones && stones.len() >= LEAST_STONES, "{matrix}");
        chain.liberties
    };
    let [white, black] = [Colour::White, Colour::Black]
        .map(|colour| layout.chains[colour].iter().map(chain).collect::<Vec<_>>());
    let shared =
        |at: Cell| white[at.row].iter().filter(|&it| black[at.column].contains(it)).count() as u32;
    assert_eq!(Matrix::from_fn(white.len(), black.len(), shared), *matrix);
    let counts = white.iter().chain(&black).map(|liberties| liberties.len() as u32);
    assert!(counts.eq(matrix.row_sums().chain(matrix.column_sums())), "{matrix}");
}

#[test]
fn every_planar_complete_and_semi_complete_seki_to_3x3_is_laid_out() {
    use goseki_matrix::census::{Census, Found, Table};
    let mut shown = 0;
    for census in [1, 2, 3].map(|side| Census::new(goseki_matrix::Game::Seki, (side, side), 5)) {
        let mut check = |all: Vec<Found>, _| {
            for Found { matrix, .. } in all.iter().filter(|it| it.matrix.cells().count() < 9) {
                assert_shows(&lay_out(&matrix.clone().into(), &USUAL_SIDES).unwrap(), matrix);
                shown += 1;
            }
            Ok(())
        };
        Table::plan(&census, 1 << 28).unwrap().run(&mut check).unwrap();
    }
    assert_eq!(shown, 24);
}

#[test]
fn rings_races_and_long_sums_are_laid_out() {
    let ring = Family::Ring(6).member(5).unwrap();
    let sum = Matrix::from_fn(6, 6, |at| 2 * u32::from(at.row == at.column));
    for matrix in [ring, sum, matrix("20,"), matrix("1234"), matrix("0111/1011/1101/1110")] {
        assert_shows(&lay_out(&matrix.clone().into(), &USUAL_SIDES).unwrap(), &matrix);
    }
}

#[test]
fn a_matrix_too_large_for_the_board_is_not_called_non_planar() {
    assert_eq!(lay_out(&matrix("500,").into(), &USUAL_SIDES).err(), Some(Error::NotFound(25)));
    assert_eq!(lay_out(&matrix("200/020/002").into(), &[2]).err(), Some(Error::NotFound(2)));
}

#[test]
fn planarity_sees_through_subdivided_edges_and_cut_vertices() {
    for (text, expected) in [
        ("1", true),
        ("11111/11111", true),
        ("0111/1011/1101/1110", true),
        ("1111/1011/1101/1110", false),
        // K3,3 with one edge made a path, and K3,3 at the end of a path.
        ("0111/1110/1110/1001", false),
        ("11000/01100/00111/00111/00111", false),
        // K4 and K5, with a column for each edge.
        ("111000/100110/010101/001011", true),
        ("1111000000/1000111000/0100100110/0010010101/0001001011", false),
    ] {
        assert_eq!(planar::is_planar(&matrix(text)), expected, "{text}");
        assert_eq!(planar::is_planar(&matrix(text).transposed()), expected, "{text}");
    }
}
