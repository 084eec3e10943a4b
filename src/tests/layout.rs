//! A matrix that is laid out on a board is read back from it.

use goseki_dfpn::Budget;
use goseki_go::ByColour;
use goseki_matrix::census::{Census, Table, canonical};
use goseki_matrix::layout::{Error, USUAL_SIDES, lay_out};
use goseki_matrix::liberty::{Margin, Widened};
use goseki_matrix::{Class, Game, Matrix, Solver};

use crate::fight::{self, Options};

#[test]
fn analysis_reads_back_every_planar_complete_and_semi_complete_seki_to_3x3() {
    let mut counts = (0, 0);
    let mut all = Vec::new();
    for census in [1, 2, 3].map(|side| Census::new(Game::Seki, (side, side), 5)) {
        let mut keep = |found, _| {
            all.push(found);
            Ok(())
        };
        Table::plan(&census, 1 << 28).unwrap().run(&mut keep).unwrap();
    }
    for found in all.concat() {
        let matrix = &found.matrix;
        let layout = lay_out(&matrix.clone().into(), &USUAL_SIDES);
        if matrix.cells().count() == 9 {
            assert_eq!(layout.err(), Some(Error::NotPlanar(matrix.clone())));
            counts.1 += 1;
            continue;
        }
        let layout = layout.unwrap();
        let analysis =
            fight::analyze(&layout.board, &Options::default(), &mut Budget::nodes(20_000));
        let read = analysis.fights.iter().map(|fight| {
            assert!(fight.matrix.is_exact(), "{matrix}");
            let entries = fight.matrix.entries();
            let read = Matrix::from_fn(entries.len(), entries[0].len(), |at| {
                entries[at.row][at.column] as u32
            });
            (canonical(&read), fight.matrix.class)
        });
        let expected = matrix.summands().into_iter().map(|part| {
            let part = matrix.select(&part.rows, &part.columns);
            (canonical(&part), Solver::new(Game::Seki).class(&part, &mut Budget::nodes(u64::MAX)))
        });
        let [mut read, mut expected]: [Vec<(Matrix, Option<Class>)>; 2] =
            [read.collect(), expected.collect()];
        read.sort();
        expected.sort();
        assert_eq!(read, expected, "{matrix}\n{}", layout.board.rows().join("\n"));
        counts.0 += 1;
    }
    assert_eq!(counts, (24, 5));
}

/// The board is judged by the search, which knows nothing of what an eye is worth.
#[test]
fn a_race_with_eyes_and_outside_liberties_has_its_class_on_a_board() {
    let races = [
        (1, (1, 0), (1, 0)),
        (2, (1, 0), (0, 3)),
        (2, (1, 0), (0, 2)),
        (1, (2, 0), (2, 1)),
        (2, (3, 0), (1, 1)),
        (1, (4, 0), (0, 6)),
        (1, (5, 0), (0, 4)),
        (3, (0, 2), (0, 0)),
        (1, (6, 0), (1, 0)),
    ];
    for (shared, black, white) in races {
        let margin = |(eye, outside)| vec![Margin { eye, outside }];
        let margins = ByColour { black: margin(black), white: margin(white) };
        let race = Widened { matrix: Matrix::from_rows(&[[shared]]).unwrap(), margins };
        let layout = lay_out(&race, &USUAL_SIDES).unwrap();
        let class = race.class(&mut Budget::nodes(100_000)).unwrap();
        let options = Options { at: layout.chains.black[0].first(), ..Options::default() };
        let analysis = fight::analyze(&layout.board, &options, &mut Budget::nodes(1_000_000));
        let (fight, board) = (&analysis.fights[0], &layout.board);
        assert!(fight.is_proved(), "{race:?}\n{board}");
        let is_same =
            fight.verdict() == class.into() || fight.verdict().is_seki() && class.is_seki();
        assert!(is_same, "{race:?} {class} {:?}\n{board}", fight.verdict());
    }
}
