//! `seki hex solve`, as a user runs it.

use serde_json::{Value, json};

use crate::common::seki;

const PUZZLE: &str = "examples/hex/mustplay.sgf";

fn solve(words: &[&str], input: &str) -> crate::common::Run {
    seki(&[&["hex", "solve"], words].concat(), input)
}

fn answer(words: &[&str]) -> Value {
    let run = solve(&[words, &["--json"]].concat(), "");
    run.ok();
    run.json().remove(0)
}

#[test]
fn the_reasoning_is_told_as_the_article_tells_it() {
    insta::assert_snapshot!(solve(&[PUZZLE, "--explain"], "").ok());
}

#[test]
fn json_holds_the_result_and_its_reasons() {
    let answer = answer(&[PUZZLE, "--explain"]);
    assert_eq!([&answer["to_play"], &answer["winner"]], ["black", "black"]);
    assert_eq!((&answer["winning"], &answer["proved"]), (&json!(["b3"]), &json!(true)));
    let explanation = &answer["explanation"];
    assert_eq!(explanation["mustplay"], json!(["b3", "d2"]));
    assert_eq!(explanation["refutations"][0]["move"], "d2");
    assert_eq!(explanation["connection"]["links"][0]["from"], "top");
}

#[test]
fn berge_coordinates_exchange_letters_and_numbers() {
    assert_eq!(answer(&[PUZZLE, "--coords", "berge"])["winning"], json!(["C2"]));
    let played = answer(&["--size", "3x2", "--coords", "berge", "--play", "C1"]);
    assert_eq!(played["board"], json!(["..X", "..."]));
    // White joins the numbers, and so has the shorter way.
    assert_eq!([&played["to_play"], &played["winner"]], ["white", "white"]);
}

#[test]
fn options_pick_the_position_and_the_game() {
    let swapped = answer(&["examples/hex/swap.sgf", "--move", "2", "--to-play", "white"]);
    assert_eq!([&swapped["board"][1], &swapped["to_play"]], [".O....", "white"]);
    assert_eq!(answer(&["examples/hex/bridges.txt"])["winning"], json!([]));
    assert_eq!(answer(&["--size", "3"])["winner"], "black");
    assert_eq!(answer(&["--size", "3", "--reverse"])["winner"], "white");
    assert_eq!(answer(&["examples/hex/reverse.txt", "--reverse"])["winner"], "black");
}

#[test]
fn a_spent_budget_is_no_verdict() {
    let unknown = answer(&["--size", "9", "--nodes", "5"]);
    assert_eq!((&unknown["winner"], &unknown["proved"]), (&Value::Null, &json!(false)));
    let partial = answer(&["--size", "6", "--all-moves", "--nodes", "100"]);
    assert_eq!((&partial["winner"], &partial["proved"]), (&json!("black"), &json!(false)));
    assert_ne!(partial["undecided"], json!([]));
}

#[test]
fn a_finished_game_has_a_winner_and_no_moves() {
    let text = solve(&["-", "--explain"], "X.\n XO\nWhite to play").ok();
    assert!(text.contains("Black has connected, so Black has won."), "{text}");
}

#[test]
fn go_and_hex_send_each_other_to_the_right_command() {
    let go = solve(&["-", PUZZLE, "--json"], "(;GM[1]SZ[9];B[cc])");
    assert_eq!(go.status, 1);
    assert!(go.stderr.contains("seki analyze"), "{}", go.stderr);
    assert_eq!(go.json()[1]["winner"], "black");
    for file in [PUZZLE, "examples/hex/bridges.txt"] {
        let hex = seki(&["analyze", file], "");
        assert!(hex.stderr.contains("seki hex solve"), "{}", hex.stderr);
    }
}

#[test]
fn a_picture_is_saved_but_never_over_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, record] = ["p.svg", "p.sgf"].map(|name| folder.path().join(name));
    solve(&[PUZZLE, "--explain", "--svg", picture.to_str().unwrap()], "").ok();
    let drawn = std::fs::read_to_string(&picture).unwrap();
    assert!(drawn.starts_with("<svg") && drawn.contains("mustplay region"));
    assert_eq!(solve(&[PUZZLE, "--explain", "--svg", "-"], "").ok(), drawn);

    std::fs::copy(PUZZLE, &record).unwrap();
    assert_eq!(solve(&[PUZZLE, "--svg", record.to_str().unwrap()], "").status, 2);
    assert_eq!(std::fs::read(record).unwrap(), std::fs::read(PUZZLE).unwrap());
}

#[test]
fn wrong_usage_exits_with_two() {
    for words in [
        &[][..],
        &["--size", "20"],
        &["--size", "5", PUZZLE],
        &["--size", "3", "--play", "d4"],
        &["--size", "3", "--reverse", "--explain"],
        &[PUZZLE, PUZZLE, "--svg", "-"],
    ] {
        assert_eq!(solve(words, "").status, 2, "{words:?}");
    }
}
