//! What every command promises of the files that it writes: nothing of the user's is lost, and no
//! failure is hidden.

use std::fs;
use std::process::Stdio;

use crate::common::Desk;

const GAME: &[u8] = include_bytes!("../../examples/game.sgf");
const REVIEW: &[u8] = include_bytes!("../../examples/review.sgf");
const FAULTY: &[u8] = include_bytes!("../../examples/problems/faulty-tree.sgf");

/// Three points in a row, whose tree marks the wrong end as right. The bits of `variant` add stones
/// to the wall, so that each is another problem.
fn straight_three(variant: usize) -> String {
    let added =
        ["[ab]", "[bb]", "[cb]"].into_iter().enumerate().filter(|(bit, _)| variant >> bit & 1 == 1);
    let added: String = added.map(|(_, point)| point).collect();
    format!("(;SZ[7:5]AW[ad:dd][de]AB[ac:ec][ed][ee]{added}(;B[ae]C[RIGHT])(;B[be]C[RIGHT]))")
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_printing_and_not_the_work_or_the_status() {
    let desk = Desk::with(&[
        ("p.sgf", straight_three(7).repeat(3).as_bytes()),
        ("r.sgf", REVIEW),
        ("g.sgf", &GAME.repeat(2)),
    ]);
    for (words, status, file, games) in [
        ("check p.sgf --strict -o solved.sgf", 3, "solved.sgf", 3),
        ("check p.sgf --strict -o -", 3, "p.sgf", 3),
        ("check p.sgf --strict", 3, "p.sgf", 3),
        ("check p.sgf --accepted list --accept", 0, "list", 0),
        ("review r.sgf --problems mine.sgf", 0, "mine.sgf", 1),
        ("score g.sgf missing.sgf -o counted.sgf", 1, "counted.sgf", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = desk.command(words).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{words}");
        let written = desk.read(file);
        assert!(
            !written.is_empty() && goseki::sgf::records(&written[..]).count() >= games,
            "{words}"
        );
    }
}

#[test]
fn runs_that_accept_at_once_lose_no_line() {
    let problems: Vec<(String, String)> =
        (0..8).map(|it| (format!("{it}.sgf"), straight_three(it))).collect();
    let files: Vec<(&str, &[u8])> =
        problems.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
    let desk = Desk::with(&files);
    let accept = |name: &str, list: &str| {
        desk.command(&format!("check {name} --accepted {list} --accept"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let keys = |list: &str| {
        let text = String::from_utf8(desk.read(list)).unwrap();
        let mut keys: Vec<String> =
            text.lines().map(|it| it.split('#').next().unwrap().to_owned()).collect();
        keys.sort();
        keys
    };
    files.iter().for_each(|(name, _)| assert!(accept(name, "in-turn").wait().unwrap().success()));
    let runs: Vec<_> = files.iter().map(|(name, _)| accept(name, "at-once")).collect();
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert!(keys("in-turn").len() >= files.len());
    assert_eq!(keys("at-once"), keys("in-turn"));
}

#[test]
fn accepting_keeps_what_an_editor_saves_meanwhile() {
    let desk = Desk::with(&[("list", b"# old\r")]);
    let mut command = desk.command("check - --accepted list --accept");
    let mut run = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    // More than a pipe holds, so the run has read the list and begun on its input when this returns.
    let mut input = run.stdin.take().unwrap();
    std::io::Write::write_all(&mut input, &[FAULTY, &[b' '; 1 << 20]].concat()).unwrap();
    fs::write(desk.path("list"), b"# caf\xE9\r# new\r").unwrap();
    drop(input);
    assert!(run.wait().unwrap().success());
    let list = desk.read("list");
    assert!(list.starts_with(b"# caf\xE9\r# new\r") && list.len() > 40);
    let with_returns: Vec<u8> =
        list.iter().map(|&it| if it == b'\n' { b'\r' } else { it }).collect();
    let desk = Desk::with(&[("list", &with_returns), ("p.sgf", FAULTY)]);
    assert_eq!(
        [
            desk.run("check p.sgf --strict").status,
            desk.run("check p.sgf --strict --accepted list").status
        ],
        [3, 0]
    );
}

#[test]
fn no_command_replaces_its_input_even_by_force() {
    let files: [(&str, &[u8]); 5] = [
        ("g.sgf", GAME),
        ("book/p.sgf", FAULTY),
        ("list", b"book/p.sgf\n"),
        ("g.svg", GAME),
        ("m.txt", b"21/11"),
    ];
    let desk = Desk::with(&files);
    for words in [
        "review g.sgf --problems g.sgf",
        "check book -o book/",
        "check book -o ./book/p.sgf",
        "check --files-from list -o book/p.sgf",
        "check --files-from list -o list",
        "score g.sgf -o g.sgf",
        "score --strip g.sgf -o g.sgf",
        "annotate g.sgf -o g.sgf",
        "annotate book/p.sgf -o book",
        "report book -o book/p.sgf",
        "analyze g.svg --svg g.svg",
        "status g.sgf --svg g.sgf",
        "matrix board m.txt -o m.txt",
        "gtp --score finish -l g.sgf -o g.sgf",
    ] {
        let run = desk.run(&format!("{words} --force"));
        assert!(run.status != 0 && run.stderr.contains("is an input"), "{words}: {}", run.stderr);
    }
    if cfg!(target_os = "linux") {
        let redirected = fs::File::open(desk.path("g.sgf")).unwrap();
        assert!(
            !desk
                .command("score - -o g.sgf --force")
                .stdin(redirected)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    files.iter().for_each(|(name, bytes)| assert_eq!(desk.read(name), *bytes, "{name}"));
}

#[test]
fn a_page_or_a_picture_replaces_only_our_own_unless_it_is_forced() {
    let theirs: &[u8] = b"<svg xmlns=\"http://www.w3.org/2000/svg\"><title>goseki</title></svg>";
    let desk =
        Desk::with(&[("g.sgf", GAME), ("a.html", theirs), ("b.svg", theirs), ("c.svg", theirs)]);
    for (words, file) in [
        ("report . -o a.html", "a.html"),
        ("analyze g.sgf --svg b.svg", "b.svg"),
        ("hex solve --size 2 --svg c.svg", "c.svg"),
    ] {
        let refused = desk.run(words);
        assert!(
            refused.status == 2 && refused.stderr.contains("--force"),
            "{words}: {}",
            refused.stderr
        );
        assert_eq!(desk.read(file), theirs);
        desk.run(&format!("{words} --force")).ok();
        desk.run(words).ok();
        assert_ne!(desk.read(file), theirs);
    }
}

#[test]
fn a_picture_or_a_graph_names_no_local_folder() {
    let desk = Desk::with(&[("private/club/g.sgf", GAME), ("private/club/p.sgf", FAULTY)]);
    for (words, name) in [
        ("analyze --svg -", "g"),
        ("analyze --format dot", "g"),
        ("status --svg -", "g"),
        ("review --svg -", "p"),
        ("check --svg -", "p"),
    ] {
        let path = desk.path(&format!("private/club/{name}.sgf"));
        let drawn =
            String::from_utf8(desk.command(words).arg(path).output().unwrap().stdout).unwrap();
        assert!(drawn.len() > 100 && !drawn.contains("private"), "{words}");
    }
}

#[test]
fn problems_go_into_a_new_folder_if_the_name_has_no_extension() {
    let desk = Desk::with(&[("r.sgf", REVIEW)]);
    desk.run("review r.sgf --problems homework").ok();
    assert!(fs::read_dir(desk.path("homework")).unwrap().count() > 0);
}

#[test]
fn in_place_a_file_keeps_its_bytes_whatever_encoding_it_claims() {
    let game = |name: &[u8], declared: &str| {
        [
            format!("(;CA[{declared}]SZ[7:5]PB[").as_bytes(),
            name,
            b"]AW[ad:dd][de]AB[ac:ec][ed][ee])\r\n",
        ]
        .concat()
    };
    let in_gbk = encoding_rs::GBK.encode("古力").0;
    let text = format!("\u{FEFF}{}", String::from_utf8(game("古力".as_bytes(), "UTF-16")).unwrap());
    let wide = |pair: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(pair).collect::<Vec<u8>>();
    for bytes in [
        game(&in_gbk, "ISO-8859-1"),
        game(&in_gbk, "GBK"),
        game(&in_gbk, "EUC-KR"),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        let desk = Desk::with(&[("a.sgf", &bytes)]);
        desk.run("annotate --in-place a.sgf").ok();
        assert!(desk.read("a.sgf").len() > bytes.len() + 50);
        desk.run("annotate --in-place --strip a.sgf").ok();
        assert_eq!(desk.read("a.sgf"), bytes);
    }
}

#[cfg(unix)]
#[test]
fn in_place_a_file_keeps_its_extended_attributes() {
    let desk = Desk::with(&[("a.sgf", GAME)]);
    // Where the file system has none, there is none before and none after.
    let _ = xattr::set(desk.path("a.sgf"), "user.xdg.tags", b"lesson");
    let tags = || xattr::get(desk.path("a.sgf"), "user.xdg.tags").ok().flatten();
    let before = tags();
    desk.run("annotate --in-place a.sgf").ok();
    assert_eq!((tags(), desk.read("a.sgf").len() > GAME.len()), (before, true));
}

#[test]
fn a_count_is_written_after_the_players_marks_and_stripped_again() {
    // The players forgot the dead stone at A3.
    let game =
        "(;SZ[5]KM[0.5]AB[ca:ce][bb][bd][ab][ad]AW[da:de][ac][eb][ed];B[];W[];TB[aa]TW[ea]C[gg])\n";
    let desk = Desk::with(&[("g.sgf", game.as_bytes())]);
    assert!(desk.run("score g.sgf -o counted.sgf").ok().contains("B+3.5"));
    let counted = String::from_utf8(desk.read("counted.sgf")).unwrap();
    let added = counted.split_once("C[gg]").unwrap().1;
    assert!(
        added.contains("C[Count: B+3.5")
            && added.contains("TB[ae][be][ac][bc][aa][ba]TW[ee][ec][ea]"),
        "{added}"
    );
    assert_eq!(desk.run("score counted.sgf -o -").ok(), counted);
    let dispute = |words| desk.run(words).json()[0]["dispute"].clone();
    assert_eq!(dispute("score counted.sgf --json")["marked_alive"][0], "A3");
    for words in ["score --strip counted.sgf", "annotate --strip counted.sgf"] {
        assert_eq!(desk.run(words).ok(), game);
    }
}
