//! `seki annotate`, through the command.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use goseki::sgf::Record;
use tempfile::TempDir;

const GAME: &str = include_str!("../examples/game.sgf");

struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for &(name, bytes) in files {
            let path = desk.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        desk
    }

    fn annotate(&self, words: &str) -> Assert {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
        command.current_dir(&self.0).arg("annotate").args(words.split(' ')).assert()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn piped(text: &str, words: &str) -> String {
    let done = Desk::with(&[("a.sgf", text.as_bytes())]).annotate(words).success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn complaint(done: Assert) -> String {
    String::from_utf8_lossy(&done.get_output().stderr).into_owned()
}

#[test]
fn a_game_gets_its_verdict_keeps_its_moves_and_strips_back() {
    let annotated = piped(GAME, "a.sgf");
    for addition in ["proved by", "LB[", "SQ[", "The line ends here"] {
        assert!(annotated.contains(addition), "{addition}");
    }
    // A file may declare any encoding and hold only ASCII, so what is added must be ASCII too.
    assert_eq!(annotated.is_ascii(), GAME.is_ascii());
    sgf_parse::go::parse(&annotated).unwrap()[0].validate().unwrap();
    let moves = |text: &str| text.parse::<Record>().unwrap().moves().to_vec();
    assert_eq!(moves(&annotated), moves(GAME));
    assert_eq!(piped(&annotated, "a.sgf"), annotated);
    assert_eq!(piped(&annotated, "a.sgf --strip"), GAME);
}

#[test]
fn the_users_marks_are_not_covered() {
    let plain = piped(GAME, "a.sgf");
    let first = |entry: &str| &plain[plain.rfind(entry).unwrap()..][..entry.len() + 2];
    let (square, label) = (first("[SQ:"), first("[LB:"));
    let game = GAME.trim_end().strip_suffix(')').unwrap();
    let marked = piped(&format!("{game}CR[{}][{}])", &square[4..], &label[4..]), "a.sgf");
    assert!(!marked.contains(square) && !marked.contains(label), "{marked}");
    assert_eq!(marked.matches("[LB:").count(), plain.matches("[LB:").count());
}

#[test]
fn other_games_of_a_file_are_copied() {
    let file = format!("Notes\n(;GM[11];B[a1])\n{GAME}(;SZ[3]XY[a\\]b])\n-- \n");
    let desk = Desk::with(&[("a.sgf", file.as_bytes())]);
    assert!(complaint(desk.annotate("a.sgf -o b.sgf").code(1)).contains("game 1: copied without"));
    desk.annotate("b.sgf --strip").success().stdout(file.clone());
    assert!(piped(&file, "a.sgf --game 2").ends_with("(;SZ[3]XY[a\\]b])\n-- \n"));
}

#[test]
fn nothing_is_overwritten_unasked() {
    let desk = Desk::with(&[("in/x/a.sgf", GAME.as_bytes()), ("old.sgf", b"mine")]);
    assert!(complaint(desk.annotate("in/x/a.sgf -o old.sgf").code(1)).contains("--force"));
    assert_eq!(desk.read("old.sgf"), b"mine");
    desk.annotate("in").code(2);
    desk.annotate("in -o in/out").code(2);
    desk.annotate("in/x/a.sgf -o old.sgf --force").success();
    desk.annotate("in -o out").success();
    desk.annotate("in --in-place").success();
    assert_ne!(desk.read("old.sgf"), GAME.as_bytes());
    assert_eq!(desk.read("out/x/a.sgf"), desk.read("old.sgf"));
    assert_eq!(desk.read("in/x/a.sgf"), desk.read("old.sgf"));
}

#[test]
fn a_file_that_would_lose_something_is_not_replaced() {
    for bytes in [&b"(;SZ[3];B[aa];W[b"[..], b"(;CA[UTF-8]PB[\xE7\x9F\xB3\xE7])", b"X.\n.O"] {
        let desk = Desk::with(&[("a.sgf", bytes)]);
        for words in ["a.sgf --in-place", "a.sgf -o a.sgf --force"] {
            assert!(complaint(desk.annotate(words).code(1)).contains("not changed in place"));
        }
        assert_eq!(desk.read("a.sgf"), bytes);
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
        desk.annotate("a.sgf -o b.sgf").success();
    }
}

#[test]
fn a_whole_repair_and_a_conversion_are_made_in_place_with_a_warning() {
    let desk = Desk::with(&[("a.sgf", b"(;CA[latin1]SZ[3]PB[Zo\xEB [4k] x];B[aa]")]);
    let warnings = complaint(desk.annotate("a.sgf --in-place").success());
    assert!(warnings.contains("to UTF-8") && warnings.contains("parenthesis"), "{warnings}");
    desk.annotate("a.sgf --strip").stdout("(;CA[UTF-8]SZ[3]PB[Zoë [4k\\] x];B[aa])");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_original_whole() {
    let desk = Desk::with(&[("a.sgf", GAME.as_bytes())]);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" annotate --in-place a.sgf";
    let mut command = Command::new("sh");
    let done =
        command.current_dir(&desk.0).args(["-c", script, env!("CARGO_BIN_EXE_seki")]).assert();
    assert!(complaint(done.code(1)).contains("cannot write"));
    assert_eq!(desk.read("a.sgf"), GAME.as_bytes());
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
}

/// The fixture is what the first release wrote. Users have such files: never write it anew.
#[test]
fn format_1_is_still_read() {
    let original = include_str!("fixtures/format-1.original.sgf");
    let stored = include_str!("fixtures/format-1.sgf");
    assert_eq!(piped(stored, "a.sgf --strip"), original);
    assert_eq!(piped(stored, "a.sgf"), piped(original, "a.sgf"));
}

const THREE_INSIDE: &str = "SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi]";

#[test]
fn a_mistake_is_marked_unless_the_user_has_judged_the_move() {
    let game =
        |mark: &str| piped(&format!("(;{THREE_INSIDE}[ci:ei];B[bi]{mark})"), "a.sgf --as game");
    let annotated = game("");
    for addition in ["Seki broken. Black B1 is a mistake", "BM[1]", "HO[1]", "\n(;W[fi]"] {
        assert!(annotated.contains(addition), "{addition} in {annotated}");
    }
    assert!(!game("IT[]").contains("BM["));
}

#[test]
fn a_problem_gets_its_answer_and_the_faults_of_its_tree() {
    // Three points in a row: only the middle one lives.
    let problem = "(;SZ[9]AB[ah:dh][di]AW[ag:eg][eh][ei](;B[ai]C[Correct])(;B[ci]C[Wrong]))";
    let annotated = piped(problem, "a.sgf");
    for addition in ["Black to play: B1", "C[Correct\n\nA right move fails", "\n(;B[bi]"] {
        assert!(annotated.contains(addition), "{addition} in {annotated}");
    }
    assert_eq!(piped(&annotated, "a.sgf"), annotated);
    assert_eq!(piped(&annotated, "a.sgf --strip"), problem);
}
