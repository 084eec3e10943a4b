//! The entry points of the targets in fuzz/. Each panics if a law of its reader is broken.

use goseki_dfpn::Budget;
use goseki_go::Size;
use goseki_matrix::{Game, Matrix, Solver};
use goseki_record::{Record, laws};

use crate::hex;
use crate::study::gtp::{Engine, serve};

/// Decoding, splitting, repair and replay.
pub fn sgf(bytes: &[u8]) {
    laws::reading(bytes);
    laws::keeping_bytes(bytes);
}

/// GIB, NGF and UGF.
pub fn formats(bytes: &[u8]) {
    laws::converting(bytes);
}

/// Compressed streams and archives: any bytes end in games or in errors.
pub fn archive(bytes: &[u8]) {
    crate::cli::batch::read_archive(bytes);
}

/// Adding notes and stripping them.
pub fn splice(bytes: &[u8]) {
    laws::splicing(bytes);
}

/// Text diagrams.
pub fn diagram(text: &str) {
    laws::reading(text.replace(['[', ';'], "").as_bytes());
}

/// A matrix prints as text that reads as the same matrix, and can be searched.
pub fn matrix(text: &str) {
    let Ok(matrix) = text.parse::<Matrix>() else { return };
    assert_eq!(matrix.to_string().parse::<Matrix>().ok().as_ref(), Some(&matrix));
    for game in [Game::Seki, Game::SekiI] {
        let _ = Solver::new(game).solve(&matrix, &mut Budget::nodes(200));
    }
}

/// Each response is `=` or `?` and ends at its first blank line. `loadsgf` reads its argument as
/// the record, and opens no file.
pub fn gtp(session: &[u8]) {
    let size = Size::new(5, 5).expect("a board size");
    let mut engine = Engine::new(size, Box::new(|text| text.parse::<Record>().ok()), str::parse);
    let mut output = Vec::new();
    serve(&mut engine, session, &mut output).expect("memory can be written");
    let output = String::from_utf8(output).expect("responses are text");
    assert!(output.is_empty() || output.ends_with("\n\n"), "{output:?}");
    assert!(output.split_terminator("\n\n").all(|it| it.starts_with(['=', '?'])), "{output:?}");
}

/// A Hex board prints as a diagram that reads as the same board, and a small one can be searched.
pub fn hex(bytes: &[u8]) {
    let Ok(record) = hex::Record::read(bytes) else { return };
    let board = record.board;
    let again = hex::Record::read(board.to_string().as_bytes());
    assert_eq!(again.map(|it| it.board).as_ref(), Ok(&board), "{board}");
    if board.columns() * board.rows() <= 25 {
        hex::solve(&board, record.to_play, &hex::Options::default(), &mut Budget::nodes(5));
    }
}
