//! `seki score`, through the command.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Black has six points and a dead white stone at A3; White has six points.
const PLAIN: &str = "SZ[6:4]KM[0.5]AB[ca:cd][ac][bc]AW[da:dd][ec][fc][ab];B[];W[]";

/// Two black chains with one eye each, in seki with a white chain between them.
const SEKI: &str = "SZ[13:4]RU[Japanese]AB[ea][ga][ia][eb:ib][ac:dc][jc:mc][bd][cd][kd][ld]\
                    AW[ba][da][ja][la][ab:db][jb:mb][ec:id];B[];W[]";

/// Standard output, standard error and the exit status, with each game in a file of its name.
fn run(games: &[(&str, String)], words: &str) -> (String, String, i32) {
    let folder = TempDir::new().unwrap();
    for (name, game) in games {
        fs::write(folder.path().join(name), format!("(;{game})")).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    let output = command.current_dir(&folder).arg("score").args(words.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr), output.status.code().unwrap())
}

fn text(game: &str, words: &str) -> String {
    run(&[("a.sgf", game.to_owned())], format!("a.sgf {words}").trim()).0
}

fn line(game: &str, words: &str) -> Value {
    serde_json::from_str(&text(game, &format!("--json {words}"))).unwrap()
}

#[test]
fn the_sheet_shows_the_board_the_sums_and_what_the_seki_changed() {
    insta::assert_snapshot!("japanese_seki", text(&format!("RE[0]{SEKI}"), ""));
    insta::assert_snapshot!("chinese_seki", text(SEKI, "--rules chinese --komi -1.5"));
}

#[test]
fn an_unfinished_game_names_its_open_places() {
    let sheet = text("SZ[9]KM[6.5];B[cc];W[gg]", "");
    assert!(sheet.lines().next().unwrap().ends_with("(an estimate)"), "{sheet}");
    assert!(sheet.contains("the border is open round E5 (79 points)"), "{sheet}");
}

#[test]
fn rules_are_a_guess_unless_the_record_or_the_user_names_them() {
    let guessed =
        |rules: &str, words| line(&format!("{rules}{PLAIN}"), words)["rules_guessed"].clone();
    assert_eq!([guessed("", ""), guessed("RU[House]", "")], [true, true]);
    assert_eq!([guessed("RU[NZ]", ""), guessed("", "--rules aga")], [false, false]);
    assert!(text(PLAIN, "").contains("Japanese rules (a guess"));
}

#[test]
fn the_records_result_and_marks_change_nothing_but_the_dispute() {
    let ours = line(PLAIN, "");
    assert_eq!(
        (&ours["result"], &ours["dead"], &ours["dispute"]),
        (&json!("B+0.5"), &json!(["A3"]), &Value::Null)
    );
    let mut marked = line(&format!("RE[W+6.5]{PLAIN}TW[ea:fb][ed][fd]"), "");
    assert_eq!(marked["dispute"]["marked_alive"], json!(["A3"]));
    for field in ["dispute", "recorded_result"] {
        marked[field] = Value::Null;
    }
    assert_eq!(marked, ours);
}

#[test]
fn a_dispute_names_the_group_that_explains_it() {
    let game =
        "SZ[9:4]RE[W+25]AB[bc:hc][bd][hd]AW[ba][da][fa][ha][ab:ib][ac][ic][ad][id][dd:fd];B[];W[]";
    let sheet = text(game, "").replace('\n', " ");
    assert!(
        sheet.contains("Counting 9 black stones at B1 as dead gives the record's result."),
        "{sheet}"
    );
}

#[test]
fn a_batch_prints_a_line_a_game_and_can_list_the_disputed_alone() {
    let games = [
        ("agreed.sgf", format!("RE[B+0.5]{PLAIN}")),
        ("broken.sgf", "SZ[99]".to_owned()),
        ("eyes.sgf", format!("RE[0]{SEKI}")),
        ("resigned.sgf", format!("RE[W+R]{PLAIN}")),
    ];
    let (all, summary, status) = run(&games, ".");
    insta::assert_snapshot!("batch", format!("{all}{summary}").replace(".\\", "./"));
    assert_eq!(status, 1);
    let disputed = run(&games, ". --only disputed").0;
    assert!(disputed.lines().count() == 1 && disputed.contains("eyes.sgf"), "{disputed}");
}

#[test]
fn dead_takes_the_players_choice_and_refuses_what_is_no_stone() {
    assert_eq!(line(PLAIN, "--dead none")["dead"], json!([]));
    assert_eq!(line(SEKI, "--dead e1")["dead"].as_array().unwrap().len(), 10);
    let games = [("a.sgf", PLAIN.to_owned())];
    for (dead, complaint, status) in
        [("A1", "no stone at A1", 1), ("T19", "off the 6x4 board", 1), ("I3", "not a point", 2)]
    {
        let (_, said, code) = run(&games, &format!("a.sgf --dead {dead}"));
        assert!(said.contains(complaint) && code == status, "{said}");
    }
}

#[test]
fn one_sided_dame_count_under_area_rules_until_the_players_pass() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    let written = command.args(["matrix", "board", "033/303/440"]).output().unwrap().stdout;
    let written = String::from_utf8(written).unwrap();
    let game = written.trim().trim_start_matches("(;").trim_end_matches(')');
    let dame =
        |line: &Value| ["black", "white"].map(|side| line["count"][side]["dame"].as_u64().unwrap());
    let open = line(game, "--rules chinese");
    let found = ["black", "white"]
        .map(|side| open["one_sided_dame"][side].as_array().unwrap().len() as u64);
    assert_eq!((dame(&open), found.iter().sum()), (found, 1));
    assert_eq!(dame(&line(game, "--rules japanese")), [0, 0]);
    assert_eq!(dame(&line(&format!("{game};B[];W[]"), "--rules chinese")), [0, 0]);
}

/// Black has 15 points and White 10, with no komi.
#[test]
fn an_undeclared_handicap_is_counted_as_the_result_shows_or_else_in_full() {
    let rest = ";W[da];B[ca];W[db];B[cb];W[dc];B[cc];W[dd];B[cd];W[de];B[ce];W[];B[]";
    for (opening, ours) in [
        ("AB[bb][bd]", "B+3"),
        (";B[bb];B[bd]", "B+3"),
        ("RE[B+5]AB[bb][bd]", "B+5"),
        ("RE[B+5];B[bb];B[bd]", "B+5"),
        ("RE[B+9]AB[bb][bd]", "B+3"),
        ("RE[B+5]HA[2]AB[bb][bd]", "B+3"),
        ("HA[1];B[bb]", "B+5"),
        ("RE[B+4]HA[1];B[bb]", "B+4"),
        ("RE[B+4];B[bb]", "B+5"),
    ] {
        let run = crate::common::seki(
            &["score", "-", "--json"],
            &format!("(;SZ[5]RU[Chinese]{opening}{rest})"),
        );
        assert_eq!(run.json()[0]["result"], ours, "{opening}");
    }
}
