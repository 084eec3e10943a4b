//! A matrix that is laid out on a board is read back from it.

use goseki_dfpn::Budget;
use goseki_matrix::census::{Census, Table, canonical};
use goseki_matrix::layout::{Error, USUAL_SIDES, lay_out};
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
        let layout = lay_out(matrix, &USUAL_SIDES);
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
