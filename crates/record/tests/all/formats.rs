use encoding_rs::{EUC_KR, SHIFT_JIS};
use goseki_go::{Colour, Rules};

use super::{moves, read, refusal, warnings};
use goseki_record::{Record, laws, records};

const GIB: &str = include_str!("../../../../tests/fixtures/formats/handicap.gib");
const NGF: &str = include_str!("../../../../tests/fixtures/formats/even.ngf");
const UGF: &str = include_str!("../../../../tests/fixtures/formats/review.ugi");

/// Black, White, komi, handicap stones, result and date.
fn summary(record: &Record) -> String {
    let info = ["PB", "BR", "PW", "WR", "KM", "HA", "RE", "DT"]
        .map(|name| record.info(name).unwrap_or_default());
    format!("{} {:?}", info.join("|"), record.start().board.stones(Colour::Black))
}

#[test]
fn gib_gives_its_handicap_passes_komi_players_and_result() {
    let record = read(GIB);
    assert_eq!(summary(&record), "Ann [x]|5K|Bob|2K|0.5|3|W+2.5|2020-01-02 {D4, D16, Q16}");
    assert_eq!(
        (moves(&record).as_str(), warnings(&record).as_str()),
        ("R4 C17 pass A1 pass pass", "")
    );
    assert_eq!(record.moves()[2].0, Colour::White);
    for (kind, result) in [("0", "B+2.5"), ("3", "B+R"), ("4", "W+R"), ("7", "B+T"), ("8", "W+T")] {
        assert_eq!(read(GIB.replace("GRLT:1", &format!("GRLT:{kind}"))).result(), Some(result));
    }
    assert_eq!(read(GIB.replace("GRLT:1", "GRLT:255")).result(), None);
    let tagged =
        read("\\HS\n\\[GAMETAG=S0,R0,D0,G65,W0,Z15,\tC2015:08:09:22:56\\]\n\\HE\n\\GS\n\\GE");
    assert_eq!(summary(&tagged), "||||6.5||B+1.5|2015-08-09 {}");
}

#[test]
fn ngf_gives_its_handicap_passes_komi_players_and_result() {
    let record = read(NGF);
    assert_eq!(summary(&record), "Ann Lee|3K*|Bob|2K|6.5||B+2.5|2020-01-02 {}");
    assert_eq!((moves(&record).as_str(), warnings(&record).as_str()), ("G7 A1 pass J9", ""));
    let handicap = read("\n9\nBob\nAnn\n\n2\n0\n0\n20200102\n5\n白中押し勝ち!\n1\nPMABWFFFF\n");
    assert_eq!(summary(&handicap), "Ann||Bob||0|2|W+R|2020-01-02 {C3, G7}");
    let broadcast = read(
        "GICup\nGIBob 1p\nGIAnn 5p\nGI\nGI\nGI2006-9-5\nGI19\nGI0\nGI0\nGI6\nGI1\nPMABBREER\nGI1\nIDB[1] Hm.[EndTxt]\n",
    );
    assert_eq!(summary(&broadcast), "Ann|5p|Bob|1p|6.5|||2006-09-05 {}");
    assert_eq!(broadcast.node_of_move(1).value("C").unwrap(), "Hm.");
}

#[test]
fn ugf_gives_its_handicap_passes_komi_players_result_and_comments() {
    let record = read(UGF);
    assert_eq!(summary(&record), "Ann|3k|Bob|1d|-5.5|2|W+R|2020-01-02 {C3, F7}");
    assert_eq!((moves(&record).as_str(), record.rules()), ("G3 A9 pass pass", Rules::Japanese));
    assert_eq!(warnings(&record), "line 25, column 1: the variations of a commentary are not read");
    let comments = [1, 2].map(|number| record.node_of_move(number).value("C").unwrap());
    assert_eq!(comments, ["[A solid move]\nindeed", "Ann [3k]: oops"]);
    assert_eq!(moves(&read(UGF.replace("=IGS", "=JPN"))), "G7 A1 pass pass");
    let unplaced = read(UGF.replace("CC,B1,0,0\nFG,B1,0,0\n", "").replace("W,C", "B,7.50"));
    assert_eq!(summary(&unplaced), "Ann|3k|Bob|1d|-5.5|2|B+7.5|2020-01-02 {C3, G7}");
}

#[test]
fn a_record_is_the_same_however_it_was_saved() {
    for text in [GIB, NGF, UGF] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let others = [
            text.replace('\n', "\r"),
            text.replace('\n', " \n"),
            format!("\n{text}\n\n"),
            text.trim().into(),
            marked,
        ];
        for bytes in others.map(String::into_bytes).into_iter().chain([wide]) {
            assert_eq!(read(bytes).tree().text(), read(text).tree().text());
        }
    }
    for (encoding, text, name) in [(SHIFT_JIS, UGF, "表"), (EUC_KR, GIB, "바둑을 좋아하는 사람")]
    {
        let record = read(encoding.encode(&text.replace("Bob", name)).0);
        assert_eq!(record.players().white, Some(name));
    }
}

#[test]
fn joined_files_are_several_games() {
    for text in [GIB, UGF] {
        let games: Vec<_> =
            records(text.repeat(3).as_bytes()).map(|it| moves(&it.unwrap())).collect();
        assert_eq!(games, vec![moves(&read(text)); 3]);
    }
}

#[test]
fn a_cut_file_stands_as_far_as_it_goes() {
    for (text, end, played) in
        [(GIB, "STO 0 5 1 0 1", "R4 C17 pass"), (NGF, "PMADB", "G7 A1"), (UGF, "AI,W", "G3")]
    {
        let text = text.replace("AI,B", "AI,W");
        let record = read(&text[..text.find(end).unwrap() + end.len()]);
        assert_eq!(moves(&record), played);
        assert!(["cut off", "stops inside"].iter().any(|it| warnings(&record).contains(it)));
    }
}

#[test]
fn bad_input_gets_its_line_and_cause() {
    for (text, error) in [
        (
            GIB.replace("16 15", "19 15"),
            "line 11, column 1: move 1: STO 0 2 2 19 15 is off the 19x19 board",
        ),
        (
            GIB.replace("16 15", "16"),
            "line 11, column 1: \"STO 0 2 2 16\" is not a move such as STO 0 2 1 15 3",
        ),
        (
            GIB.replace("0 1 3", "0 1 12"),
            "line 10, column 1: a handicap of 12 has no usual points on a 19x19 board",
        ),
        (GIB.replace("JE:5", "JE:x"), "line 5, column 1: expected the komi, and found \"x\""),
        (
            GIB.replace("\\GS", ""),
            "line 1, column 1: the GIB record has no \\GS, which starts its moves",
        ),
        (
            NGF.replace("\n9\n", "\nnine\n"),
            "line 2, column 1: expected the size of the board, and found \"nine\"",
        ),
        (
            NGF.replace("BHDDH", "BRDDR"),
            "line 13, column 1: move 1: PMABBRDDR is off the 9x9 board",
        ),
        (
            NGF.replace("CWB", "C?B"),
            "line 14, column 1: \"PMAC?BJJB\" is not a move such as PMABBQEEQ",
        ),
        (
            NGF[..NGF.find("Black wins").unwrap()].to_owned(),
            "line 10, column 1: the NGF header ends after 10 of its 12 lines",
        ),
        (NGF.repeat(2), "line 29, column 1: a second game starts here, and an NGF file holds one"),
        (UGF.replace("Size=9", "Size=40"), "line 6, column 1: 40 is not a board size from 1 to 25"),
        (
            UGF.replace("GC,W1", "GM,W1"),
            "line 15, column 1: move 1: GM,W1,1,0 is off the 9x9 board",
        ),
        (
            UGF.replace("GC,W1", "GC,X1"),
            "line 15, column 1: \"GC,X1,1,0\" is not a move such as QP,B1,1,0",
        ),
    ] {
        assert_eq!(refusal(text), error);
    }
    assert!(
        warnings(&read(GIB.replace("SKI 0 4", "ABC 0 4")))
            .contains("line 13, column 1: \"ABC 0 4\"")
    );
}

#[test]
fn the_laws_hold_for_mangled_files() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..6000 {
        let mut bytes = [GIB, NGF, UGF][round % 3].as_bytes().to_vec();
        for _ in 0..random.usize(..6) {
            let at = random.usize(..bytes.len());
            match random.choice(b"[]\\,= 19AZ\n\xE9\0\0\0\0") {
                Some(0) | None => drop(bytes.remove(at)),
                Some(&byte) => bytes.insert(at, byte),
            }
        }
        laws::converting(&bytes);
    }
}

#[test]
fn the_header_of_a_mail_changes_nothing() {
    let mail = format!(
        "From: club@example.org\nSubject: game 12\n{}\nHello,\n\n",
        "Received: by a relay\n".repeat(300)
    );
    for text in [GIB, NGF, UGF] {
        let (plain, mailed) = (read(text), read(format!("{mail}{text}")));
        assert_eq!((summary(&mailed), moves(&mailed)), (summary(&plain), moves(&plain)));
    }
}

#[test]
fn ngf_may_lack_lines_of_its_header_and_have_moves_in_lower_case() {
    let (header, played) = NGF.split_at(NGF.find("PMAB").unwrap());
    let first = |lines: usize| header.split_inclusive('\n').take(lines).collect::<String>();
    for (text, komi) in [
        (format!("{header}{}", played.to_lowercase()), Some(6.5)),
        (NGF.replace("\n6\n", "\n\n"), None),
        (NGF.replace("Friendly game\n", ""), Some(6.5)),
        (first(8) + played, Some(6.5)),
        (first(4) + played, None),
    ] {
        let record = read(&text);
        let facts = (moves(&record), record.komi(), record.players().black);
        assert_eq!(facts, ("G7 A1 pass J9".to_owned(), komi, Some("Ann Lee")), "{text}");
    }
    assert!(warnings(&read(first(8) + played)).contains("ends after 8 of its 12 lines"));
}
