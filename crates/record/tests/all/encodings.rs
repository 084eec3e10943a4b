use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252,
};

use super::{moves, read, refusal, warnings};
use goseki_record::{Record, records, sources};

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

fn name(record: &Record) -> String {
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

fn read_as(bytes: &[u8], encoding: &'static Encoding) -> Record {
    Record::new(sources(bytes, Some(encoding)).next().unwrap().unwrap().tree().unwrap(), &[])
        .unwrap()
}

#[test]
fn a_warning_says_what_the_file_declares() {
    let text = NAMES[1].1;
    for (encoding, label, warning) in [
        (UTF_8, "CA[gb2312]", "the text is not GBK, as CA says; it was read as UTF-8"),
        (GBK, "", "the text is not UTF-8 and names no encoding; it was read as GBK"),
        (GBK, "CA[ANSI]", "CA names an unknown encoding, ANSI; it was read as GBK"),
    ] {
        let record = read(game(encoding, label, text));
        assert_eq!(name(&record), text);
        assert_eq!(warnings(&record), format!("{warning} (--encoding sets another)"));
    }
}

#[test]
fn the_users_encoding_overrules_a_wrong_declaration() {
    let bytes = game(GBK, "CA[UTF-8]KM[6.5]", NAMES[1].1);
    assert!(
        warnings(&read(&bytes)).contains("some bytes are not UTF-8, and were replaced (--encoding")
    );
    let record = read_as(&bytes, GBK);
    assert_eq!((name(&record).as_str(), record.warnings()), (NAMES[1].1, &[][..]));
}

#[test]
fn a_cut_character_spoils_only_itself() {
    let record = read(b"(;CA[UTF-8]SZ[3]PB[\xE7\x9F\xB3\xE7\x9F];B[aa])");
    assert_eq!((record.players().black, moves(&record).as_str()), (Some("石\u{FFFD}"), "A3"));
    let record = read(b"(;SZ[3]PB[\xE7\x9F\xB3\xE7\x9F?]AP[foxwq])");
    assert_eq!(record.players().black, Some("石\u{FFFD}?"));
    let record = read(b"(;CA[GB2312]SZ[3]PB[\xCA\xAF\xCA]KM[6.5]PW[\xCA];B[aa])");
    assert_eq!((record.players().black, record.komi()), (Some("石\u{FFFD}"), Some(6.5)));
    assert_eq!(moves(&record), "A3");
}

/// Names in any encoding, some with bytes that became `?`, are read in any other.
#[test]
fn no_encoding_costs_a_property() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..1500 {
        let (written_in, text) = NAMES[random.usize(..NAMES.len())];
        let mut value = || {
            let text: String = text.chars().skip(random.usize(..text.chars().count())).collect();
            let mut bytes = written_in.encode(&text).0.into_owned();
            if written_in == UTF_8 && random.bool() {
                let at = random.usize(..bytes.len());
                bytes[at] = b'?';
            }
            bytes
        };
        let parts: [&[u8]; 9] = [
            b"(;SZ[3]PB[",
            &value(),
            b"]WR[",
            &value(),
            b"]KM[6.5]C[",
            &value(),
            b"]\n;B[aa];W[bb]N[",
            &value(),
            b"])\n",
        ];
        let bytes = parts.concat();
        let read_in = NAMES[random.usize(..NAMES.len())].0;
        for record in [read(&bytes), read_as(&bytes, read_in)] {
            let found = (record.komi(), moves(&record), record.tree().root().properties().count());
            assert_eq!(found, (Some(6.5), "A3 B2".to_owned(), 5), "{:?}", record.tree());
        }
        let kept =
            sources(&bytes[..], Some(read_in)).next().unwrap().unwrap().verbatim_tree().unwrap();
        assert_eq!(kept.well_formed().unwrap().bytes(), bytes);
    }
}

#[test]
fn a_character_that_ends_like_a_bracket_ends_no_value() {
    // In Shift JIS the second byte of each of these is that of a `]`.
    for text in ["評B[aa] ゾ", "(評)", "評;W[bb", "評"] {
        let bytes = game(SHIFT_JIS, &format!("CA[SJIS]C[{}]", text.replace(']', "\\]")), "");
        assert_eq!(read(bytes).tree().root().value("C").unwrap(), text);
    }
}

#[test]
fn utf16_is_read_in_either_order_by_its_mark_or_the_users_word() {
    // Long enough that characters straddle the blocks in which it is read.
    let text = "(;SZ[3]PB[𠮷石];B[aa])".repeat(4000);
    for (encoding, bytes) in
        [(UTF_16LE, u16::to_le_bytes as fn(u16) -> [u8; 2]), (UTF_16BE, u16::to_be_bytes)]
    {
        let file: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect();
        let games = records(&file[..]).map(Result::unwrap);
        assert_eq!(games.filter(|it| it.players().black == Some("𠮷石")).count(), 4000);
        assert!(refusal(&file[2..]).contains("UTF-16 with no byte order mark"));
        assert_eq!(read_as(&file[2..], encoding).players().black, Some("𠮷石"));
    }
}

#[test]
fn conversion_sets_the_declaration() {
    for label in ["", "CA[latin1]"] {
        let tree =
            read(game(WINDOWS_1252, label, NAMES[5].1)).tree().clone().declared_utf8().unwrap();
        assert_eq!(tree.text(), "(;CA[UTF-8]SZ[3];B[aa]N[Hélène Chêne-Été])\n");
    }
}

#[test]
fn escapes_and_line_breaks_are_decoded() {
    let record = read("(;PB[a\\\\b\r\nc]C[x\\]\\:\\\r\ny\r\nz])");
    assert_eq!(record.players().black, Some("a\\b c"));
    assert_eq!(record.tree().root().value("C").unwrap(), "x]:y\nz");
}
