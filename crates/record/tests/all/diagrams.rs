use goseki_go::Colour;

use super::{board, moves, read, refusal, warnings};
use goseki_record::records;

#[test]
fn a_plain_diagram_is_the_whole_board() {
    for text in [
        "X.O\n..O\n",
        "X.O/..O",
        "\u{FEFF}A corner of mine\r\n\r\n x . o\r\n . + o\r\n",
        "   A B C\n 2 X . O 2\n 1 . .(O)1\n   A B C",
        "+-------+\n| ● · ○ |\n| · · ○ |\n+-------+",
    ] {
        let record = read(text);
        assert_eq!(
            (board(&record), warnings(&record)),
            ("X.O/..O".into(), String::new()),
            "{text}"
        );
    }
    assert_eq!(read("White to play\nX.\n..").end().to_play, Colour::White);
}

#[test]
fn a_slip_in_a_diagram_is_an_error_at_its_place() {
    assert_eq!(
        refusal("X.O\n..\n"),
        "line 2, column 1: this row has 2 points, and the first has 3"
    );
    assert!(refusal("X.O.\n.K..\n").starts_with("line 2, column 2: 'K' is not a point"));
    assert!(refusal("X.O.\nX.0.\n").starts_with("line 2, column 1: this row has 3"));
    assert!(refusal("$$\n$$ . X !\n").starts_with("line 2, column 8: '!'"));
    assert!(refusal("X . .\n . O .\n  . . .").contains("seki hex solve"));
    assert!(refusal(".".repeat(26)).contains("26x1"));
}

#[test]
fn senseis_marks_labels_and_moves_are_kept() {
    let record = read("$$Wc5 Try it, 4 at a\n$$ +------\n$$ | B @ Y\n$$ | 1 a 3\n$$ | P C .\n");
    assert_eq!(record.start().board.rows(), ["XOX..", ".....", "O....", ".....", "....."]);
    assert_eq!((moves(&record).as_str(), record.moves()[0].0), ("A4 pass C4 B4", Colour::White));
    assert!(record.tree().text().contains("CR[bc][aa]SQ[ba]TR[ca]MA[ac]LB[bb:a]C[Try it, 4 at a]"));
    assert_eq!(warnings(&record), "");
}

#[test]
fn open_sides_go_on_to_a_whole_board() {
    let corner = read("$$\n$$ . X |\n$$ O . |\n$$ ----+");
    assert_eq!(format!("{:?}", corner.end().board.occupied()), "{S1, T2}");
    assert!(warnings(&corner).contains("19x19"));
    assert_eq!(board(&read("$$ -----\n$$ | X . O |\n$$ | . , . |\n$$ -----")), "X.O/...");
}

#[test]
fn each_diagram_of_a_page_is_a_game() {
    let page = "First\n$$B3\n$$ X . .\n\nand then\n$$W3\n$$ . O .\nThe end.\n";
    let boards: Vec<String> = records(page.as_bytes()).map(|it| board(&it.unwrap())).collect();
    assert_eq!(boards, [".../X../...", ".../.O./..."]);
}
