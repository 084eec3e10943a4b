//! `seki gtp`, through transcripts.

use assert_cmd::Command;

use crate::common::{Desk, seki};

fn raw(flags: &[&str], input: impl Into<Vec<u8>>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    let done = command
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .arg("gtp")
        .args(flags)
        .write_stdin(input)
        .assert();
    String::from_utf8(done.success().get_output().stdout.clone()).unwrap()
}

fn responses(flags: &[&str], commands: &[String]) -> Vec<String> {
    let output = raw(flags, commands.join("\n"));
    let responses: Vec<String> =
        output.split_terminator("\n\n").map(|text| text.trim_end().replace('\n', " / ")).collect();
    assert_eq!(responses.len(), commands.len(), "{output}");
    responses
}

/// Each line is a command, then `->` and its response if that is not an empty success.
fn check(flags: &[&str], transcript: &str) {
    let steps = transcript.lines().filter(|line| !line.trim().is_empty());
    let (commands, expected): (Vec<String>, Vec<&str>) = steps
        .map(|line| line.split_once("->").unwrap_or((line, "=")))
        .map(|(command, response)| (command.trim().to_owned(), response.trim()))
        .unzip();
    for ((command, expected), response) in
        commands.iter().zip(expected).zip(responses(flags, &commands))
    {
        assert_eq!(response, expected, "{command}");
    }
}

/// The commands that set up a square diagram.
fn set_up(rows: &str) -> String {
    let rows: Vec<&str> = rows.split('/').collect();
    let mut commands = format!("boardsize {}\n", rows.len());
    for (y, row) in rows.iter().rev().enumerate() {
        for (stone, column) in
            row.chars().zip("ABCDEFGHJ".chars()).filter(|&(stone, _)| stone != '.')
        {
            commands +=
                &format!("play {} {column}{}\n", if stone == 'X' { 'b' } else { 'w' }, y + 1);
        }
    }
    commands
}

/// Saves a game that ends in seki where the engine looks for files.
fn save_game(name: &str) {
    let game = "(;SZ[9:4]KM[0.5]AB[bc:hc][bd]AW[ba][da][fa][ha][ab:ib][ac][ic][ad][id][dd:ed];B[hd];W[fd])";
    std::fs::write(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), game).unwrap();
}

#[test]
fn lines_are_framed_as_the_specification_says() {
    let input =
        b"\n  \t\r\n# a comment\n7\tna\x01me # why\r\n8\n9 \xff\nprotocol_version\nquit\nname\n";
    assert_eq!(
        raw(&[], input),
        "=7 seki\n\n?8 unknown command\n\n?9 unknown command\n\n= 2\n\n= \n\n"
    );
    let long = format!("1 komi {0}\nname #{0}\n", "7".repeat(100_000));
    assert_eq!(raw(&[], long), "?1 line too long\n\n= seki\n\n");
}

#[test]
fn every_listed_command_is_known_and_survives_bad_arguments() {
    let listed = raw(&[], "list_commands");
    let menu = raw(&[], "gogui-analyze_commands");
    let in_menu = menu
        .trim()
        .lines()
        .map(|entry| entry.split('/').nth(2).unwrap().split(' ').next().unwrap());
    let names: Vec<&str> =
        listed.split_whitespace().skip(1).filter(|&name| name != "quit").chain(in_menu).collect();
    let asked: Vec<String> = names.iter().map(|name| format!("known_command {name}")).collect();
    assert!(responses(&[], &asked).iter().all(|response| response == "= true"));
    let arguments = ["", "b", "b Z25", "Z25", "-1", "0", "99999999999", "nan", "pass pass"];
    let bad: Vec<String> =
        names.iter().flat_map(|name| arguments.map(|words| format!("{name} {words}"))).collect();
    assert!(
        responses(&["--boardsize", "3"], &bad)
            .iter()
            .all(|response| response.starts_with(['=', '?']))
    );
}

#[test]
fn a_failed_command_changes_nothing() {
    let ko = set_up("..../..../.XO./XO.O");
    check(
        &[],
        &(ko + "
        play b C1
        captures black  -> = 1
        play w B1       -> ? illegal move
        play w C1       -> ? illegal move
        play w E1       -> ? illegal move
        play w          -> ? syntax error
        boardsize 26    -> ? unacceptable size
        komi inf        -> ? syntax error
        loadsgf no.sgf  -> ? cannot load file
        list_stones w   -> = D1 C2
        undo
        list_stones w   -> = B1 D1 C2
        captures black  -> = 0
        clear_board
        undo            -> ? cannot undo"),
    );
}

#[test]
fn suicide_follows_the_rules() {
    check(
        &[],
        &(set_up(".../OO./X.O")
            + "
        play b B1  -> ? illegal move
        kgs-rules new_zealand
        play b B1
        captures w -> = 2
        kgs-rules house -> ? unknown rules"),
    );
}

#[test]
fn handicaps_are_placed_and_compensated() {
    check(
        &["--mode", "gtp", "--chinese-rules"],
        "
        fixed_handicap 3        -> = D4 D16 Q16
        fixed_handicap 2        -> ? board not empty
        undo                    -> ? cannot undo
        boardsize 8
        fixed_handicap 5        -> ? invalid number of stones
        place_free_handicap 64  -> ? invalid number of stones
        set_free_handicap A1 A1 -> ? bad vertex list
        set_free_handicap A1 pass -> ? bad vertex list
        set_free_handicap A1 J1 -> ? bad vertex list
        set_free_handicap C3 F6
        play w pass
        final_score             -> = B+62
        kgs-rules aga
        final_score             -> = B+63",
    );
    assert_eq!(raw(&["--boardsize", "5"], "place_free_handicap 24").split_whitespace().count(), 25);
}

#[test]
fn a_loaded_game_is_scored_with_its_seki() {
    save_game("scored.sgf");
    check(
        &[],
        "
        loadsgf scored.sgf 2     -> = white
        undo
        list_stones b            -> = B1 B2 C2 D2 E2 F2 G2 H2
        loadsgf scored.sgf       -> = black
        final_status_list seki   -> = B1 H1 B2 C2 D2 E2 F2 G2 H2 / D1 E1 F1
        final_status_list dead   -> =
        final_status_list living -> ? syntax error
        final_status C1          -> = dame
        final_score              -> = W+5.5
        genmove w                -> = pass",
    );
}

#[test]
fn gogui_gets_the_fights_and_their_verdicts() {
    save_game("drawn.sgf");
    let commands = ["loadsgf drawn.sgf", "seki-fights", "seki-verdicts", "seki-explain B1"];
    let said = responses(&[], &commands.map(str::to_owned));
    assert!(
        said[1].starts_with("= SQUARE B1") && said[1].contains(" / CIRCLE C1 G1 / TEXT "),
        "{said:?}"
    );
    assert!(
        said[2..].iter().all(|text| text.starts_with("= B1: Complete seki, proved")),
        "{said:?}"
    );
}

#[test]
fn genmove_plays_the_move_that_a_fight_needs() {
    // Two chains with two liberties each, one of them shared.
    let race = set_up(".O.OX.X./OOOOXXXX/OOOOXXXX/OOOOXXXX/OOOOXXXX/OOOOXXXX/OXXXOOOX/O.XX.O.X");
    check(&[], &(race + "reg_genmove b -> = G1\ngenmove w -> = B1\ngenmove b -> = pass"));
}

#[test]
fn cleanup_captures_the_dead_stones_and_then_passes() {
    let start = set_up(".O.O.O.O/OOOOOOOO/......../......../.X....../OOOOOOOO/OXXXXXXO/OX.OO.XO");
    let mut commands: Vec<String> = start.lines().map(str::to_owned).collect();
    let turn = ["kgs-genmove_cleanup w", "kgs-genmove_cleanup b"];
    commands.extend(turn.repeat(12).into_iter().chain(["list_stones b"]).map(str::to_owned));
    let said = responses(&["--rules", "chinese"], &commands);
    assert_eq!(said[said.len() - 3..], ["= pass", "= pass", "="]);
}

fn save(name: &str, game: &str) {
    std::fs::write(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), game).unwrap();
}

/// What `seki` prints when it is started as GNU Go would be.
fn as_gnu_go(words: &str, input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(words.split(' ')).write_stdin(input);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn gnu_gos_command_lines_are_accepted() {
    save("flags.sgf", "(;SZ[5];B[aa];W[bb];B[cc])");
    for words in [
        "--mode gtp",
        "--silent --never-resign --cache-size 8 --level 1 --level 10 --mode=gtp",
        "--mode gtp --quiet --japanese-rules --chinese-rules --capture-all-dead -M 32 --komi -3",
        "--positional-superko --situational-superko --play-out-aftermath --mode gtp",
    ] {
        assert_eq!(as_gnu_go(words, "name"), "= seki\n\n", "{words}");
    }
    for (until, black) in [("", "C3 A5"), (" -L 3", "A5"), (" -L b4", "A5")] {
        let words = format!("-l flags.sgf --mode gtp{until}");
        assert_eq!(as_gnu_go(&words, "list_stones b"), format!("= {black}\n\n"));
    }
}

#[test]
fn score_prints_the_line_that_scripts_parse() {
    save("no-komi.sgf", "(;SZ[5]AB[ca:ce]AW[da:de];B[];W[])");
    for (words, line) in [
        ("--score estimate", "White wins by 0.5 points\n"),
        ("--score estimate --komi 0", "Black wins by 5.0 points\n"),
        ("--score finish --komi 5", "Jigo\n"),
        ("--quiet --score aftermath --komi 6.5", "White wins by 1.5 points\n"),
    ] {
        assert_eq!(as_gnu_go(&format!("{words} -l no-komi.sgf"), ""), line);
    }
}

#[test]
fn superko_and_suicide_follow_the_options() {
    // Black sends two stones and takes one back, which restores the stones with White to move.
    // They stood so with Black to move, and after a pass of Black's with White to move too.
    let start = set_up("...../...../...../XOOO./.X.O.");
    for (flags, pass, legal) in [
        (&[][..], "play b pass", 1),
        (&["--positional-superko"], "", 0),
        (&["--rules", "tromp-taylor"], "", 0),
        (&["--rules", "tromp-taylor", "--simple-ko"], "", 1),
        (&["--situational-superko"], "", 1),
        (&["--situational-superko"], "play b pass", 0),
    ] {
        check(flags, &format!("{start}{pass}\nplay b C1\nplay w A1\nis_legal b B1 -> = {legal}"));
    }
    let suicide = set_up(".../OO./X.O") + "is_legal b B1 -> = ";
    check(&["--allow-suicide"], &format!("{suicide}1"));
    check(&["--rules", "nz", "--forbid-suicide"], &format!("{suicide}0"));
}

#[test]
fn loadsgf_takes_a_name_with_spaces_and_keeps_the_komi_that_a_file_lacks() {
    save("round 2  final.sgf", "(;SZ[5];B[aa];W[bb])");
    check(
        &["--komi", "7.5"],
        "
        loadsgf round 2  final.sgf     -> = black
        get_komi                       -> = 7.5
        loadsgf round 2  final.sgf 2   -> = white
        loadsgf \"round 2  final.sgf\"   -> = black
        loadsgf                        -> ? syntax error",
    );
}

/// Black's chain is dead only because White can make bent four in the corner.
const BENT_FOUR: &str = "(;SZ[7]AB[ad][bd][be][bf][cf][df][dg]\
    AW[ba][da][fa][ab:gb][ac:gc][cd:gd][ce:ge][ef:gf][eg:gg][af][ag][bg];B[];W[])";

#[test]
fn cleanup_does_not_pass_while_it_lists_the_opponents_stones_as_dead() {
    save("bent-four.sgf", BENT_FOUR);
    let round = ["kgs-genmove_cleanup w", "final_status_list dead", "play b pass"];
    let commands = ["loadsgf bent-four.sgf"].into_iter().chain(round.repeat(4));
    let commands: Vec<String> = commands.chain(["list_stones b"]).map(str::to_owned).collect();
    let said = responses(&["--chinese-rules"], &commands);
    assert!(["= A3", "= C1"].contains(&said[1].as_str()), "{said:?}");
    assert_eq!(said[said.len() - 4..], ["= pass", "=", "=", "="], "{said:?}");
    // When Black takes the four stones, White goes on to the ko.
    let (reply, vital) = if said[1] == "= A3" { ("C1", "A2") } else { ("A3", "B1") };
    let sacrifice =
        format!("loadsgf bent-four.sgf -> = black\nkgs-genmove_cleanup w -> {}", said[1]);
    check(
        &["--chinese-rules"],
        &format!("{sacrifice}\nplay b {reply}\nkgs-genmove_cleanup w -> = {vital}"),
    );
    let commands = ["loadsgf bent-four.sgf", "genmove w"].map(str::to_owned);
    assert_eq!(responses(&["--capture-all-dead"], &commands)[1], said[1]);
}

#[test]
fn stones_that_cleanup_cannot_take_now_are_listed_as_alive() {
    // To capture A1 would restore the stones as they were at the start.
    save("repeat.sgf", "(;SZ[4]AW[ba][da][ab:dc][bd:dd];B[];AE[bd]AB[ad];B[])");
    check(
        &["--rules", "tromp-taylor"],
        "
        loadsgf repeat.sgf     -> = white
        final_status_list dead -> = A1
        kgs-genmove_cleanup w  -> = pass
        final_status_list dead -> =
        undo
        final_status_list dead -> = A1",
    );
}

#[test]
fn life_and_death_is_answered_in_gnu_gos_words() {
    let corner = set_up(
        "........./........./..OOOO.../......OO./..X....../XXXXX.XX./OOOOX..../...OX..../...OX....",
    );
    let transcript = "
        dragon_status A3 -> = critical B2 B1
        dragon_status C7 -> = alive
        owl_attack A3 -> = 1 B2
        owl_defend A3 -> = 1 B1
        owl_attack A1 -> ? vertex must not be empty
        dragon_status Z9 -> ? invalid coordinate
        play b B1
        owl_defend A3 -> = 3 B2
        undo
        play b B2
        dragon_status A3 -> = dead
        owl_defend A3 -> = 0
        owl_attack A3 -> = 1 PASS";
    check(&[], &(corner + transcript));
}

#[test]
fn black_moves_in_a_row_at_the_start_are_a_handicap() {
    let walls: String = (1..=5).map(|row| format!("play w D{row}\nplay b C{row}\n")).collect();
    let game = format!("boardsize 5\nplay b B2\nplay b B4\n{walls}");
    check(&["--chinese-rules"], &format!("{game}final_score -> = B+3"));
}

#[test]
fn a_record_is_loaded_as_gnu_go_loads_it() {
    let desk = Desk::with(&[
        ("even.sgf", b"(;SZ[9];B[cc];W[gg];B[cg])"),
        ("two.sgf", b"(;SZ[9]HA[2]AB[cg][gc];W[gg])"),
        ("seven.sgf", b"(;SZ[9]KM[7])"),
        ("load", b"loadsgf seven.sgf\nloadsgf even.sgf g3\nlist_stones b\nget_komi\nloadsgf two.sgf\nget_komi\n"),
    ]);
    let said = |words: &str| desk.run(words).ok().replace("\n\n", " ");
    assert_eq!(said("--mode gtp --gtp-input load"), "= black = white = C7 = 5.5 = black = 0.5 ");
    let options = "--handicap 4 --color white --clock 60 --nofuseki --monte-carlo -D 9 --chinese";
    assert_eq!(
        said(&format!("--mode gtp {options} --komi 3 --gtp-input load")),
        "= black = white = C7 = 3 = black = 3 "
    );
    assert!(said("even.sgf -L 3 --printsgf -").contains("AB[cc]AW[gg]PL[B]KM[5.5]"));
    let walls = "(;SZ[5]AB[ca:ce]AW[da:de])";
    assert_eq!(seki(&["--score", "finish", "-l", "-"], walls).ok(), "White wins by 0.5 points\n");
    assert!(
        seki(&["--score", "finish", "-l", "-", "-o", "-"], walls).ok().contains("C[Count: W+0.5")
    );
}

#[test]
fn a_controller_may_allow_any_retake_and_any_suicide() {
    let ko = set_up(".XO../XO.O./.XO../...../.....") + "play b C4\n";
    check(&[], &format!("{ko}is_legal w B4 -> = 0"));
    check(&["--no-ko"], &format!("{ko}is_legal w B4 -> = 1"));
    check(&["--allow-suicide"], &format!("{ko}is_legal w A5 -> = 0"));
    check(&["--allow-all-suicide"], &format!("{ko}is_legal w A5 -> = 1"));
}

#[test]
fn the_engine_connects_to_a_controller() {
    let controller = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let words = format!("--mode gtp --gtp-connect {}", controller.local_addr().unwrap().port());
    let desk = Desk::with(&[]);
    let mut engine = desk.command(&words).spawn().unwrap();
    let (mut stream, _) = controller.accept().unwrap();
    std::io::Write::write_all(&mut stream, b"name\nquit\n").unwrap();
    assert!(std::io::read_to_string(stream).unwrap().starts_with("= seki\n\n"));
    assert!(engine.wait().unwrap().success());
}
