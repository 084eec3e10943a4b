//! Folders, archives, shards and bad input, through the command.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use assert_cmd::Command;
use flate2::write::GzEncoder;
use serde_json::Value;
use tempfile::TempDir;

const GAME: &[u8] = b"(;SZ[3];B[aa])";
const TWO_GAMES: &[u8] = b"(;SZ[4];B[aa])(;SZ[5];B[aa])";

// 7-Zip and tar with xz, bzip2 and zstd made these from g/a.sgf (GAME), g/a.txt and g/b.sgf (TWO_GAMES).
const SEVEN_ZIP: &[u8] = include_bytes!("../fixtures/archives/games.7z");
const XZ: &[u8] = include_bytes!("../fixtures/archives/games.tar.xz");
const BZIP2: &[u8] = include_bytes!("../fixtures/archives/games.tar.bz2");
const ZSTANDARD: &[u8] = include_bytes!("../fixtures/archives/games.tar.zst");

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in members {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for &(name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// The exit status, and a line for each result: the file, then the game's number or the error.
fn scan(folder: impl AsRef<Path>, words: &str, input: &[u8]) -> (i32, Vec<String>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    command.current_dir(&folder).args(["analyze", "--json"]).args(words.split(' '));
    let output = command.write_stdin(input).output().unwrap();
    let brief = |line: &str| {
        let result: Value = serde_json::from_str(line).unwrap();
        let what = result["error"].as_str().map_or(result["game"].to_string(), str::to_owned);
        format!("{} {what}", result["file"].as_str().unwrap().replace('\\', "/"))
    };
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(brief).collect();
    (output.status.code().unwrap(), lines)
}

fn collection() -> TempDir {
    let inner = zip(&[("c.sgf", GAME), ("__MACOSX/._c.sgf", b"\0")]);
    let packed = gzip(&tar(&[("x/b.sgf", TWO_GAMES), ("notes.txt", GAME), ("in.zip", &inner)]));
    folder(&[
        ("g/b é.SGF", GAME),
        ("g/a/empty.sgf", b""),
        ("g/c.tar.gz", &packed),
        ("g/d.zip", &zip(&[("bad.sgf", b"(;SZ[3];B[pp])"), ("e.sgf.gz", &gzip(GAME))])),
        ("g/readme.txt", b"not a game"),
    ])
}

#[test]
fn folders_and_nested_archives_are_read_in_order_past_bad_games() {
    let expected = [
        "g/a/empty.sgf the file is empty",
        "g/b é.SGF 1",
        "g/c.tar.gz!x/b.sgf 1",
        "g/c.tar.gz!x/b.sgf 2",
        "g/c.tar.gz!in.zip!c.sgf 1",
        "g/d.zip!bad.sgf line 1, column 8: move 1: B[pp] is off the 3x3 board",
        "g/d.zip!e.sgf.gz 1",
    ];
    for words in ["g --jobs 1", "g --jobs 3"] {
        assert_eq!(scan(collection(), words, b""), (1, expected.map(String::from).to_vec()));
    }
}

#[test]
fn each_kind_of_archive_is_read_in_a_folder_in_a_zip_and_from_a_pipe() {
    let members = ["g/a.sgf 1", "g/b.sgf 1", "g/b.sgf 2"];
    for (name, bytes) in [
        ("a.7z", SEVEN_ZIP),
        ("b.7z", include_bytes!("../fixtures/archives/ppmd.7z")),
        ("c.7z", include_bytes!("../fixtures/archives/deflate.7z")),
        ("a.zip", include_bytes!("../fixtures/archives/deflate64.zip")),
        ("b.zip", include_bytes!("../fixtures/archives/lzma.zip")),
        ("a.tar.xz", XZ),
        ("a.tbz2", BZIP2),
        ("a.tar.zst", ZSTANDARD),
    ] {
        let folder = folder(&[(&format!("in/{name}"), bytes), ("z.zip", &zip(&[(name, bytes)]))]);
        for (path, file) in
            [("in", format!("in/{name}")), ("z.zip", format!("z.zip!{name}")), ("-", "-".into())]
        {
            let expected = members.map(|member| format!("{file}!{member}")).to_vec();
            assert_eq!(scan(&folder, path, bytes), (0, expected));
        }
        let member = format!("in/{name}!g/a.sgf");
        assert_eq!(scan(&folder, &member, b"").1, [format!("{member} 1")]);
    }
}

#[test]
fn old_padded_and_joined_archives_are_read_to_their_end() {
    let mut header = tar::Header::new_old();
    header.set_size(GAME.len() as u64);
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_data(&mut header, "a.sgf", GAME).unwrap();
    let old = [builder.into_inner().unwrap(), b"left in the buffer".to_vec()].concat();
    assert_eq!(scan(".", "-", &old), (0, vec!["-!a.sgf 1".to_owned()]));
    assert_eq!(
        scan(".", "-", &[gzip(GAME), b"\r\n".to_vec()].concat()),
        (0, vec!["- 1".to_owned()])
    );
    let gzipped = gzip(&tar(&[("a.sgf", GAME), ("b.sgf", TWO_GAMES)]));
    let metadata = b"\x50\x2A\x4D\x18\x02\0\0\0hi";
    for packed in [&gzipped[..], XZ, BZIP2, &[metadata, ZSTANDARD].concat()] {
        let (status, lines) = scan(".", "-", &[packed, packed, &[0; 5000]].concat());
        assert_eq!((status, lines.len()), (0, 6), "{lines:?}");
    }
}

#[test]
fn what_looks_like_games_and_is_not_read_is_named() {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Link);
    header.set_size(0);
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_link(&mut header, "b.sgf", "a.sgf").unwrap();
    let folder = folder(&[
        ("g/a.rar", b"Rar!\x1A\x07\0"),
        ("g/b.tar", &builder.into_inner().unwrap()),
        ("g/c.hsgf", b"(;EV[hex]SZ[5];W[ab])"),
        ("g/d.GIB", include_bytes!("../fixtures/formats/handicap.gib")),
        ("g/e.gz", &gzip(GAME)),
        ("g/notes.txt.gz", &gzip(b"not a game")),
    ]);
    let expected = [
        "g/a.rar RAR archives are not read: unpack it first",
        "g/b.tar!b.sgf not read: it is a link to a.sgf",
        "g/c.hsgf this is a record of Hex, not Go: use `seki hex solve`",
        "g/d.GIB 1",
        "g/e.gz 1",
    ];
    assert_eq!(scan(folder, "g", b""), (1, expected.map(String::from).to_vec()));
}

#[test]
fn a_members_name_is_decoded() {
    let name = "全国围棋锦标赛第一轮.sgf";
    let (gbk, plain) = (encoding_rs::GBK.encode(name).0, "x".repeat(20) + ".sgf");
    let mut bytes = zip(&[(&plain, GAME)]);
    while let Some(at) = bytes.windows(plain.len()).position(|it| it == plain.as_bytes()) {
        bytes[at..at + plain.len()].copy_from_slice(&gbk);
    }
    assert_eq!(scan(".", "-", &bytes).1, [format!("-!{name} 1")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    let said = command.args(["analyze", "-"]).write_stdin(bytes.clone()).output().unwrap().stderr;
    assert!(
        String::from_utf8_lossy(&said)
            .contains("its name is not UTF-8; it was read as GBK (--encoding")
    );
    assert_ne!(scan(".", "- --encoding latin1", &bytes).1, [format!("-!{name} 1")]);
}

#[test]
fn the_name_of_a_result_opens_it_again() {
    let folder = collection();
    let only = |words| scan(&folder, words, b"").1.join("\n");
    assert_eq!(only("g/c.tar.gz!in.zip!c.sgf"), "g/c.tar.gz!in.zip!c.sgf 1");
    assert_eq!(only("g/c.tar.gz!x/b.sgf --game 2"), "g/c.tar.gz!x/b.sgf 2");
    assert!(only("g/c.tar.gz!x/b.sgf --game 3").ends_with("there is no game 3: the file has 2"));
    assert_eq!(only("g/d.zip!z.sgf"), "g/d.zip!z.sgf there is no such member");
}

#[test]
fn pipes_and_lists_are_read() {
    let folder = folder(&[("a.sgf", GAME), ("b.sgf", GAME)]);
    assert_eq!(scan(&folder, "-", TWO_GAMES).1, ["- 1", "- 2"]);
    assert_eq!(scan(&folder, "-", &zip(&[("a.sgf", GAME)])).1, ["-!a.sgf 1"]);
    let wide: Vec<u8> =
        "\u{FEFF}b.sgf\r\na.sgf\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for list in [
        &b"b.sgf\r\n\r\na.sgf"[..],
        b"b.sgf\0a.sgf\0",
        b"b.sgf\ra.sgf\r",
        b"b.sgf \n \n\ta.sgf\n",
        &wide,
    ] {
        assert_eq!(scan(&folder, "--files-from -", list).1, ["b.sgf 1", "a.sgf 1"]);
    }
    assert_eq!(scan(&folder, "- --files-from -", b"").0, 2);
}

#[test]
fn the_shards_together_are_one_run() {
    let folder = collection();
    let long_game = format!("(;SZ[3]C[{}])", "x".repeat(100_000));
    fs::write(folder.path().join("g/large.sgf"), long_game.repeat(12)).unwrap();
    let mut whole = scan(&folder, "g missing.sgf", b"").1;
    let shards = [1, 2, 3].map(|k| scan(&folder, &format!("g missing.sgf --shard {k}/3"), b"").1);
    for shard in &shards {
        assert_eq!(shard.iter().filter(|line| line.starts_with("g/large")).count(), 4);
    }
    let mut union = shards.concat();
    union.sort();
    whole.sort();
    assert_eq!(union, whole);
    assert_eq!(scan(&folder, "g --shard 0/3", b"").0, 2);
}

#[test]
fn a_bad_file_is_named_and_the_next_is_read() {
    let packed = gzip(&tar(&[("a.sgf", GAME)]));
    let zeros = gzip(&vec![b' '; 1 << 20]).repeat(100);
    let cases: [(&str, &[u8], &str); 11] = [
        ("cut.tgz", &packed[..packed.len() - 6], "cannot read the rest"),
        ("cut.zip", &zip(&[("a.sgf", GAME)])[..40], "cannot read the zip"),
        ("none.zip", &zip(&[("a.txt", GAME)]), "holds no .sgf"),
        ("bomb.sgf.gz", &zeros, "expands more than 500 times"),
        ("deep.sgf.gz", &(0..9).fold(GAME.to_vec(), |bytes, _| gzip(&bytes)), "nested more than"),
        ("a.7z", &SEVEN_ZIP[..100], "cannot read the 7z archive"),
        ("locked.7z", include_bytes!("../fixtures/archives/locked.7z"), "it is encrypted"),
        ("bomb.7z", include_bytes!("../fixtures/archives/bomb.7z"), "expands more than 500 times"),
        ("cut.xz", &XZ[..XZ.len() - 30], "the xz data is damaged or cut off"),
        ("wrong.zst", &[&ZSTANDARD[..ZSTANDARD.len() - 1], b"?"].concat(), "wrong checksum"),
        ("folder/a.txt", GAME, "holds no .sgf"),
    ];
    for (name, bytes, error) in cases {
        let words = format!("{} next.sgf", name.trim_end_matches("/a.txt"));
        let (status, lines) = scan(folder(&[(name, bytes), ("next.sgf", GAME)]), &words, b"");
        let [.., bad, next] = &lines[..] else { panic!("{lines:?}") };
        assert!(status == 1 && bad.contains(error) && next == "next.sgf 1", "{lines:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_names_that_are_not_utf8_are_followed_once() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let folder = folder(&[("g/a.sgf", GAME)]);
    let inside = |name: &[u8]| folder.path().join("g").join(std::ffi::OsStr::from_bytes(name));
    fs::write(inside(b"caf\xE9.sgf"), GAME).unwrap();
    symlink(".", inside(b"loop")).unwrap();
    symlink("self.sgf", inside(b"self.sgf")).unwrap();
    let (status, lines) = scan(&folder, "g", b"");
    assert_eq!((status, lines.len()), (1, 3), "{lines:?}");
    assert!(lines[0].starts_with("g/self.sgf Too many levels"));
    assert_eq!(lines[1..], ["g/a.sgf 1", "g/caf\u{FFFD}.sgf 1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let folder = folder(&[("a.sgf", &GAME.repeat(3000))]);
    for words in ["analyze a.sgf --json -j2", "annotate a.sgf", "completions bash", "man"] {
        let run = |out: std::process::Stdio| {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_seki"));
            let output = command.current_dir(&folder).args(words.split(' ')).stdout(out).output();
            output.map(|it| (it.status.code(), String::from_utf8(it.stderr).unwrap())).unwrap()
        };
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(run(closed.into()), (Some(0), String::new()), "{words}");
        let (status, message) = run(fs::File::create("/dev/full").unwrap().into());
        assert!(status == Some(1) && message.contains("No space left"), "{words}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_standard_error_does_not_change_the_exit_status() {
    let folder = folder(&[("a.sgf", TWO_GAMES)]);
    for words in ["score a.sgf missing.sgf", "analyze a.sgf missing.sgf", "matrix solve 1/11"] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_seki"));
        let output = command.current_dir(&folder).args(words.split(' ')).stderr(closed).output();
        assert_eq!(output.unwrap().status.code(), Some(1), "{words}");
    }
}

#[test]
fn records_as_windows_saves_them_give_the_same_verdicts() {
    let verdicts = |bytes: &[u8]| {
        let game = goseki::Game::read(bytes).unwrap();
        game.analyze(&Default::default(), &mut goseki::Budget::nodes(100_000))
            .unwrap()
            .analysis()
            .clone()
    };
    let text = include_str!("../../examples/game.sgf");
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = verdicts(text.as_bytes());
    assert!(!expected.seki.is_empty());
    assert_eq!([verdicts(windows.as_bytes()), verdicts(&wide)], [expected.clone(), expected]);
}

#[test]
fn control_characters_from_a_file_are_not_printed() {
    let hostile = "(;SZ[3]PB[\u{1B}c\u{9B}2J]RU[\u{1B}c])(;B[\u{1B}c])";
    for words in [&["analyze", "-"][..], &["analyze", "-", "--json"]] {
        let output =
            Command::new(env!("CARGO_BIN_EXE_seki")).args(words).write_stdin(hostile).output();
        let output = output.unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("warning") && !text.contains(['\u{1B}', '\u{9B}']), "{text:?}");
    }
}
