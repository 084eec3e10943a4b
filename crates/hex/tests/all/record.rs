//! Reading Hex records and diagrams.

use goseki_hex::*;
use goseki_record::sources;

fn picked(text: &str, pick: &Pick) -> Result<Record, Error> {
    Record::pick(sources(text.as_bytes(), None).next().unwrap()?, pick)
}

#[track_caller]
fn check(text: &str, pick: &Pick, diagram: &str, to_play: Colour) {
    let record = picked(text, pick).unwrap();
    assert_eq!((record.board, record.to_play), (diagram.parse().unwrap(), to_play));
}

#[test]
fn both_kinds_of_swap_in_every_spelling() {
    let end = &Pick::default();
    let (sides, pieces) = ("..../..../X.O./....", "..O./..../..X./....");
    check("(;GM[11]SZ[4];B[a3];W[swap-sides];W[c3])", end, sides, Colour::Black);
    check("(;GM[11]SZ[4];B[a3];W[swap-pieces];B[c3])", end, pieces, Colour::White);
    check("(;AP[HexGui:1.0.]GM[11]SZ[4];B[a3];W[swap-pieces];W[c3])", end, sides, Colour::Black);
    let golem = "(;FF[4]EV[null]SZ[4]SO[http://www.littlegolem.com];W[ac];B[swap];W[cc];B[resign])";
    check(golem, end, pieces, Colour::White);
    check("(;AP[HexGui:0.9.GIT]GM[11]SZ[2];B[a2];W[swap-pieces])", end, "../X.", Colour::White);
    check("(;AP[HexGui:0.10.GIT]GM[11]SZ[2];B[a2];W[swap-pieces])", end, ".O/..", Colour::Black);
}

#[test]
fn setup_moves_and_variations_are_picked() {
    let text = "(;GM[11]SZ[3:2];AB[a1:b1]\nAW[c2]PL[W](;W[a2];B[pass];W[b2])(;W[c1]))";
    let at = |number| Pick { move_number: Some(number), ..Pick::default() };
    check(text, &at(0), "XX./..O", Colour::White);
    check(text, &at(2), "XX./O.O", Colour::White);
    check(text, &at(3), "XX./OOO", Colour::Black);
    check(text, &Pick { branches: vec![2], ..Pick::default() }, "XXO/..O", Colour::Black);
    check(text, &Pick { to_play: Some(Colour::Black), ..at(0) }, "XX./..O", Colour::Black);
    assert!(picked(text, &at(4)).unwrap_err().to_string().contains("the record has 3"));
}

#[test]
fn a_guess_at_the_player_is_reported() {
    let record = Record::read(b"(;GM[11]SZ[3];AB[b2])").unwrap();
    assert_eq!(record.to_play, Colour::White);
    assert!(record.warnings[0].to_string().contains("White is assumed"));
}

#[test]
fn diagrams_are_read_in_either_orientation() {
    let rows = "X.O/...";
    check(
        "  a  b  c\n 1\\B  .  W\\1\n  2\\.  .  .\\2\nWhite to move",
        &Pick::default(),
        rows,
        Colour::White,
    );
    check("# leaning left\n . . .\nx . o", &Pick::default(), rows, Colour::Black);
    check("\x1b[1mX\x1b[0m.O\r...\r", &Pick::default(), rows, Colour::Black);
    for coords in [Coords::HexGui, Coords::Berge] {
        let drawn = draw(&rows.parse().unwrap(), coords, |_| None);
        check(&drawn, &Pick { coords, ..Pick::default() }, rows, Colour::Black);
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, message) in [
        ("(;GM[1]SZ[9];B[cc])", "use `seki analyze`"),
        ("(;SZ[9];B[cc])", "use `seki analyze`"),
        ("$$ . . X\n$$ . O .", "use `seki analyze`"),
        ("(;EV[havannah.ld]SZ[8];W[ab];B[swap])", "havannah, not Hex"),
        ("(;GM[11]SZ[20])", "1 to 19 columns and rows, not 20x20"),
        ("(;GM[11]SZ[3]\n;B[a1]\n;W[d1])", "line 3, column 1: move 2: d1 is off the 3x3 board"),
        ("(;GM[11]SZ[3];B[a1];W[a1])", "move 2: a1 already holds a stone"),
        ("(;GM[11]SZ[3];B[é1])", "\"é1\" is not a cell"),
        ("(;GM[11]SZ[3:4];B[a1];W[swap-pieces])", "only on a square board"),
        ("...\n..", "line 2: this row has 2 cells, but the first has 3"),
        ("..q", "line 1: 'q' is no cell"),
        ("", "no SGF record or diagram"),
    ] {
        let error = Record::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
