//! `seki review` as a user runs it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::check::{CORNER_SIX, RACE};
use crate::common::seki;

/// White has three points in a row, and whoever plays B1 first decides its life.
///
/// ```text
/// 3 X X X X X
/// 2 O O O O X
/// 1 . . . O X
///   A B C D E
/// ```
const THREE: &str = "SZ[9]PB[Ann]PW[Ben]AW[ah:dh][di]AB[ag:eg][eh][ei]";
/// Both sides play far away twice, and then Black kills.
const NEGLECTED: &str = ";B[ia];W[aa];B[ic];W[ac];B[bi]";

fn review(moves: &str, flags: &[&str]) -> Value {
    seki(&[&["review", "-", "--json"], flags].concat(), &format!("(;{THREE}{moves})"))
        .json()
        .remove(0)
}

fn column(episode: &Value, field: &str) -> Value {
    episode["chances"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn the_example_game_is_told_with_a_diagram() {
    assert_snapshot!(seki(&["review", "examples/review.sgf"], "").ok());
}

/// Black connects at B5, two points from D5, where White then catches five stones.
#[test]
fn a_move_beside_the_vital_point_is_not_played_elsewhere() {
    let setup = "SZ[9]AB[ac:bc][dc][bd][dd:fd][ae:ah][ce:cf][fe][ef][dg][bh:eh][bi][di]
        AW[ba][da][fa][ha][ab:hb][cc:cd][ec:hc][gd:ge][bf][ff:hf][eg][fg:fi]";
    let told = |first: &str| {
        seki(&["review", "-"], &format!("(;{setup};B[{first}];W[de];B[df];W[ee])")).ok()
    };
    assert!(told("be").contains("Move 1: Black B5 is a mistake. D5 saves"), "{}", told("be"));
    assert!(told("ii").contains("Move 1: Black played elsewhere"));
}

#[test]
fn a_point_that_both_miss_is_one_episode_and_nobody_is_blamed() {
    let game = review(NEGLECTED, &["--verify"]);
    let [episode] = &game["episodes"].as_array().unwrap()[..] else { panic!("{game}") };
    assert_eq!(
        (&episode["owner"], &episode["stones"]),
        (&json!("white"), &json!(["D1", "A2", "B2", "C2", "D2"]))
    );
    assert_eq!(column(episode, "move"), json!([1, 2, 3, 4]));
    assert_eq!(column(episode, "before"), json!(["kill", "life", "kill", "life"]));
    assert_eq!(column(episode, "after"), json!(["life", "kill", "life", "kill"]));
    for (field, all) in
        [("better", json!("B1")), ("proved", json!(true)), ("mistake", json!(false))]
    {
        assert_eq!(column(episode, field), Value::from(vec![all; 4]), "{field}");
    }
    assert_eq!(episode["chances"][3]["verified"]["result"], "confirmed");
}

#[test]
fn a_wrong_move_in_the_fight_is_a_mistake_and_check_agrees_on_both_sides_of_it() {
    let moves = ";W[ai];B[bi]";
    let chance = &review(moves, &[])["episodes"][0]["chances"][0];
    assert_eq!((&chance["point"], &chance["mistake"]), (&json!("A1"), &json!(true)));
    assert_eq!(chance["refutation"][0], "pass");
    for (number, result) in [("0", "before"), ("1", "after")] {
        let words = ["check", "-", "--json", "--target", "D1", "--move", number];
        assert_eq!(
            seki(&words, &format!("(;{THREE}{moves})")).json()[0]["outcome"],
            chance[result]
        );
    }
}

#[test]
fn a_stone_inside_an_eye_is_no_wall() {
    // White's B1 touches no black stone. Black makes a seki at D1, and White kills there.
    let game = "(;SZ[9]AB[ag:eg][ah][eh][ei]AW[af:ff][fg:fi][ch][bi];W[aa];B[di])";
    let episode = &seki(&["review", "-", "--json"], game).json()[0]["episodes"][0];
    assert_eq!(
        (column(episode, "before"), column(episode, "after")),
        (json!(["kill"]), json!(["seki"]))
    );
}

#[test]
fn right_play_and_a_dame_in_a_seki_are_no_events() {
    assert_eq!(review(";W[bi];B[ia]", &[])["episodes"], json!([]));
    assert!(
        seki(&["review", "-"], &format!("(;{THREE};W[bi];B[ia])"))
            .ok()
            .contains("had 1 group in doubt")
    );
    // The three white stones inside make a seki, in which White can fill A1.
    let seki_game = "(;SZ[9]AB[ag:eg][ah][eh][ei]AW[af:ff][fg:fi][ch][bi][ci];W[ai];B[aa])";
    assert_eq!(seki(&["review", "-", "--json"], seki_game).json()[0]["episodes"], json!([]));
}

#[test]
fn chances_are_chosen_by_player_and_by_size() {
    assert_eq!(
        column(&review(NEGLECTED, &["--player", "white"])["episodes"][0], "move"),
        json!([2, 4])
    );
    assert_eq!(review(NEGLECTED, &["--min-points", "30"])["episodes"], json!([]));
}

#[test]
fn a_batch_ends_with_what_each_player_lost_and_missed() {
    let games = format!("(;{THREE}{NEGLECTED})(;{THREE};B[ai];W[bi])");
    let run = seki(&["review", "-"], &games);
    assert_snapshot!(run.ok() + "-- standard error --" + &run.stderr);
}

#[test]
fn each_proved_chance_becomes_a_problem_that_passes_the_audit() {
    let problems =
        seki(&["review", "-", "--problems", "-"], &format!("(;{THREE}{NEGLECTED})")).ok();
    assert!(problems.contains("Ann (Black) against Ben (White), move 4"), "{problems}");
    let checked = seki(&["check", "-", "--strict", "--json"], &problems);
    let sides: Vec<Value> =
        checked.json().iter().map(|it| json!([it["to_play"], it["tree"]["right"]])).collect();
    assert_eq!(
        (checked.status, Value::from(sides)),
        (0, json!([["black", ["B1"]], ["white", ["B1"]]]))
    );
}

#[test]
fn an_annotation_marks_only_the_last_chance_and_strips_back() {
    let game = format!("(;{THREE}{NEGLECTED})");
    let annotated = seki(&["annotate", "-", "--review"], &game).ok();
    assert_eq!(annotated.matches("HO[1]").count(), 1, "{annotated}");
    assert!(annotated.contains("could have lived") && !annotated.contains("BM["), "{annotated}");
    assert_eq!(seki(&["annotate", "-", "--strip"], &annotated).ok(), game);
}

#[test]
fn a_proved_chance_names_its_idea_as_check_and_status_do() {
    let chance = &review(NEGLECTED, &[])["episodes"][0]["chances"][3];
    let idea = "B1 takes the vital point of the straight three, and leaves two eyes.";
    assert_eq!((&chance["themes"], &chance["idea"]), (&json!(["vital-point"]), &json!(idea)));
    for words in [["check", "-", "--to-play", "white"], ["status", "-", "--at", "D1"]] {
        let text = seki(&words, &format!("(;{THREE})")).ok();
        assert!(Vec::from_iter(text.split_whitespace()).join(" ").contains(idea), "{text}");
    }
}

#[test]
fn a_player_is_followed_by_name_in_either_colour() {
    let swapped = THREE.replace("PB[Ann]PW[Ben]", "PB[Ben]PW[ann (3k)]");
    let others = THREE.replace("Ann", "Cy");
    let games = format!("(;{THREE}{NEGLECTED})(;{others}{NEGLECTED})(;{swapped}{NEGLECTED})");
    let run = seki(&["review", "-", "--player", "Ann", "--json"], &games);
    let moves = Vec::from_iter(run.json().iter().map(|it| column(&it["episodes"][0], "move")));
    assert_eq!((run.status, moves), (0, vec![json!([1, 3]), json!([2, 4])]));
    let summary = seki(&["review", "-", "--player", "Ann"], &games).stderr;
    assert!(summary.contains("Recurring themes for Ann") && !summary.contains("Ben"), "{summary}");

    let absent = seki(&["review", "-", "--player", "Di"], &games);
    assert!(absent.status != 0 && absent.stderr.contains("Di plays in none"), "{}", absent.stderr);
    let alone = seki(&["review", "-", "--player", "Di"], &format!("(;{THREE})"));
    assert!(alone.status != 0 && alone.stderr.contains("Black is Ann"), "{}", alone.stderr);
}

#[test]
fn an_annotation_and_a_page_can_be_for_one_player_and_size() {
    let game = format!("(;{THREE}{NEGLECTED})");
    for command in ["annotate", "report"] {
        let written =
            |flags: &[&str]| seki(&[&[command, "-", "--review"], flags].concat(), &game).ok();
        assert!(written(&["--player", "Ben"]).contains("at D1 could have lived"));
        let hers = written(&["--player", "Ann"]);
        assert!(
            hers.contains("at D1 could have been killed")
                && !hers.contains("at D1 could have lived")
        );
        assert!(!written(&["--min-points", "30"]).contains("at D1 could have"));
        assert_eq!(seki(&[command, "-", "--player", "Ann"], &game).status, 2);
    }
}

#[test]
fn a_comment_points_at_labels() {
    let annotated = seki(&["annotate", "-", "--review"], &format!("(;{THREE}{NEGLECTED})")).ok();
    assert!(
        annotated.contains("LB[bi:A]")
            && annotated.contains("After the game's move, Black kills with A."),
        "{annotated}"
    );
}

/// The corner of six is harder than three in a row.
#[test]
fn homework_is_set_theme_by_theme() {
    let games = format!("(;{CORNER_SIX};B[ia])(;{RACE};B[ia])(;{THREE};B[ia])");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    seki(&["review", "-", "--min-points", "1", "--problems", path], &games).ok();
    let files =
        std::fs::read_dir(path).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut files = Vec::from_iter(files);
    files.sort();
    let expected = [
        "eye-against-none-001-problem-2",
        "vital-point-001-problem-3",
        "vital-point-002-problem-1",
    ];
    assert_eq!(files, expected.map(|it| format!("{it}-move-1.sgf")));
}

#[test]
fn threads_change_no_review() {
    let run = |jobs| seki(&["review", "examples/game.sgf", "--json", "--jobs", jobs], "").ok();
    assert_eq!(run("1"), run("3"));
}

/// Black's three stones inside make a seki, until White fills a shared liberty.
#[test]
fn a_seki_that_is_broken_is_a_chance_and_the_same_mistake_in_the_history() {
    let game = "(;SZ[9]AB[ag:ig][ah][ai][ih][ii][di:fi]AW[bh:hh][bi][hi];B[aa];W[ci];B[gi])";
    let chance = &seki(&["review", "-", "--json"], game).json()[0]["episodes"][0]["chances"][0];
    let told = ["move", "before", "after", "mistake", "themes"].map(|it| chance[it].clone());
    assert_eq!(json!(told), json!([2, "seki", "kill", true, ["seki"]]));
    let history = &seki(&["analyze", "-", "--history", "--json"], game).json()[0]["history"];
    assert!(
        history.as_array().unwrap().iter().any(|it| it["move"] == 2 && it["mistake"] == true),
        "{history}"
    );
}
