use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use super::{moves, read, warnings};
use crate::sgf::records;

/// In Shift JIS, GBK and Big5 the last byte of the name is that of a backslash.
const NAMES: [(&Encoding, &str); 7] = [
    (SHIFT_JIS, "これは日本語の名前ですが表"),
    (GBK, "这是一位中国棋手的名字淺"),
    (BIG5, "這是一位臺灣棋士的名字功"),
    (EUC_KR, "이것은 한국 기사의 이름입니다"),
    (WINDOWS_1251, "Это имя русского игрока"),
    (WINDOWS_1252, "Hélène Chêne-Été"),
    (UTF_8, "Zoë 石"),
];

fn game(encoding: &'static Encoding, label: &str, name: &str) -> Vec<u8> {
    encoding.encode(&format!("(;{label}SZ[3];B[aa]N[{name}])\n")).0.into_owned()
}

fn name(record: &crate::sgf::Record) -> String {
    record.node_of_move(1).value("N").unwrap().into_owned()
}

#[test]
fn each_game_of_a_file_has_its_own_encoding_declared_or_not() {
    for is_declared in [true, false] {
        let label = |it: &'static Encoding| {
            if is_declared { format!("CA[{}]", it.name()) } else { String::new() }
        };
        let file: Vec<u8> =
            NAMES.iter().flat_map(|&(it, name)| game(it, &label(it), name)).collect();
        let games: Vec<_> = records(&file[..]).map(Result::unwrap).collect();
        assert_eq!(games.iter().map(name).collect::<Vec<_>>(), NAMES.map(|(_, name)| name));
        for (record, (encoding, _)) in games.iter().zip(NAMES) {
            assert_eq!(record.warnings().is_empty(), is_declared || encoding == UTF_8);
        }
    }
}

#[test]
fn a_wrong_declaration_is_overruled() {
    for (encoding, label, text) in
        [(UTF_8, "CA[gb2312]", NAMES[1].1), (GBK, "CA[UTF-8]", NAMES[1].1)]
    {
        let record = read(game(encoding, label, text));
        assert_eq!(name(&record), text);
        assert!(warnings(&record).contains("as CA says"));
    }
}

#[test]
fn a_cut_character_spoils_only_itself() {
    let record = read(b"(;CA[UTF-8]SZ[3]PB[\xE7\x9F\xB3\xE7\x9F];B[aa])");
    assert_eq!((record.players().black, moves(&record).as_str()), (Some("石\u{FFFD}"), "A3"));
    assert!(record.tree().loss().is_some());
}

#[test]
fn utf16_is_read_in_either_order_with_or_without_a_mark() {
    // Long enough that characters straddle the blocks in which it is read.
    let text = "(;SZ[3]PB[𠮷石];B[aa])".repeat(4000);
    for mark in ["", "\u{FEFF}"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let file: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(bytes).collect();
            let games = records(&file[..]).map(Result::unwrap);
            assert_eq!(games.filter(|it| it.players().black == Some("𠮷石")).count(), 4000);
        }
    }
}

#[test]
fn conversion_sets_the_declaration() {
    for label in ["", "CA[latin1]"] {
        let tree = read(game(WINDOWS_1252, label, NAMES[5].1)).tree().clone().clean().unwrap();
        assert_eq!(tree.text(), "(;CA[UTF-8]SZ[3];B[aa]N[Hélène Chêne-Été])\n");
    }
}

#[test]
fn escapes_and_line_breaks_are_decoded() {
    let record = read("(;PB[a\\\\b\r\nc]C[x\\]\\:\\\r\ny\r\nz])");
    assert_eq!(record.players().black, Some("a\\b c"));
    assert_eq!(record.tree().root().value("C").unwrap(), "x]:y\nz");
}
