//! `seki status`, and the same answer from the other commands.

use goseki::fight::Verified;
use goseki::study::StatusOptions;
use goseki::{Budget, Game};
use serde_json::{Value, json};

use crate::common::seki;

const CORNER: [&str; 3] = ["examples/review.sgf", "--move", "2"];

fn run(command: &str, words: &[&str]) -> crate::common::Run {
    seki(&[&[command], &CORNER[..], words].concat(), "")
}

fn group_at<'a>(map: &'a Value, stone: &str) -> &'a Value {
    let has = |it: &&Value| it["stones"].as_array().unwrap().contains(&json!(stone));
    map["groups"].as_array().unwrap().iter().find(has).unwrap()
}

#[test]
fn the_map_is_a_board_and_a_few_lines() {
    insta::assert_snapshot!(run("status", &[]).ok());
    let picture = run("status", &["--svg", "-"]).ok();
    assert!(picture.starts_with("<svg") && picture.contains("6 stones unsettled"), "{picture}");
}

#[test]
fn a_group_has_its_status_its_moves_and_its_walls() {
    let map = &run("status", &["--json", "--verify"]).json()[0];
    let group = group_at(map, "A3");
    assert_eq!([&group["status"], &group["proved"]], [&json!("unsettled"), &json!(true)]);
    assert_eq!(group["moves"], json!({"black": "B2", "white": "B1"}));
    assert!(group["walls"].as_array().unwrap().contains(&json!("A4")));
    assert_eq!(group["verified"]["result"], "confirmed");
    assert_eq!(group_at(map, "C7")["status"], "alive");

    let end = &seki(&["status", "examples/game.sgf", "--json"], "").json()[0];
    assert_eq!([&group_at(end, "A3")["status"], &group_at(end, "B1")["status"]], ["seki"; 2]);
}

#[test]
fn analyze_and_check_give_the_answer_of_status() {
    let fight = &run("analyze", &["--at", "A3", "--json", "--full"]).json()[0]["fights"][0];
    assert_eq!([&fight["verdict"], &fight["proved"]], [&json!("unsettled"), &json!(true)]);
    for (side, outcome, first) in [("black", "kill", "B2"), ("white", "life", "B1")] {
        let answer = &run("check", &["--target", "A3", "--to-play", side, "--json"]).json()[0];
        assert_eq!([&answer["outcome"], &answer["move"]], [outcome, first]);
        assert_eq!(fight["first"][side]["line"][0], first);
    }
}

#[test]
fn an_empty_point_is_refused_by_name() {
    let run = run("status", &["--at", "A1"]);
    assert!(run.status != 0 && run.stderr.contains("no stone at A1"), "{}", run.stderr);
}

/// The dragon runs over the whole board, and is too large for any search.
#[test]
fn a_dragon_gets_an_answer_that_is_marked_as_a_guess() {
    let dragon = "(;SZ[19]AB[bd:rd][re:rj][dj:qj][dk:dp][ep:pp]AW[bb:rb][bf:pf][bh:ph][fl:rl][fn:rn][br:rr][bi:bq])";
    let (game, mut options) = (Game::read(dragon.as_bytes()).unwrap(), StatusOptions::default());
    options.at = "D10".parse().ok();
    let mapped = game.status(&options, &mut Budget::nodes(20_000)).unwrap();
    assert!(mapped.text().contains("at D4: alive (a guess)"), "{}", mapped.text());
    assert!(mapped.map().at(options.at.unwrap()).unwrap().stones.len() > 50);
}

/// The network takes it for alive, and a proof is out of reach.
#[test]
fn the_carpenters_square_is_guessed_to_be_a_ko() {
    let square = "(;SZ[13]AB[bd:dd][db:dc]AW[be:ee][eb:ed])";
    let told = seki(&["status", "-", "--at", "D10"], square).ok();
    assert!(told.contains("B10: unsettled, with a ko (a guess)"), "{told}");
}

#[test]
fn every_budget_gives_every_stone_once_and_says_if_it_ended() {
    let game = Game::read(&std::fs::read("examples/review.sgf").unwrap()).unwrap();
    let (mut options, mut seen) = (StatusOptions::default(), Vec::new());
    options.verify = true;
    for nodes in (0..21).map(|power| 1 << power) {
        let mapped = game.status(&options, &mut Budget::nodes(nodes)).unwrap();
        let mut stones: Vec<_> =
            mapped.map().groups.iter().flat_map(|it| it.stones.iter()).collect();
        stones.sort();
        assert_eq!(stones, Vec::from_iter(game.position().board.occupied().iter()));
        let group = mapped.map().at("A3".parse().unwrap()).unwrap();
        let is_confirmed = matches!(group.verified, Some(Verified::Confirmed { .. }));
        seen.push((mapped.map().exhausted, is_confirmed));
    }
    assert_eq!([seen[0], seen[20]], [(true, false), (false, true)]);
}
