//! `seki check` as a user runs it. After a deliberate change to the output, renew the snapshots
//! with `INSTA_UPDATE=always cargo test --test all check`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::common::seki;

/// Black kills at B2 (`bh`). B1 (`bi`) gives only a ko, and A1 (`ai`) fails.
///
/// ```text
/// 4 X X X X X
/// 3 O O O O X
/// 2 . . . O X
/// 1 . . . O X
///   A B C D E
/// ```
pub const CORNER_SIX: &str = "SZ[9]AB[af:ef][eg:ei]AW[ag:dg][dh][di]";

/// Black wins the race at G2 (`gh`) or at G1 (`gi`).
pub const RACE: &str =
    "SZ[9]AB[ah:ch][bi][ci][df][dg:hg][hh][hi]AW[ag:cg][bd:bf][cf][dh:fh][ei][fi]MA[bh][eh]";

/// A third stone inside White's five points, at E1 (`ei`), makes a seki.
pub const SEKI: &str = "SZ[9]AB[ag:ig][ah][ai][ih][ii][di][fi]AW[bh:hh][bi][hi]";

/// The corner of six with one outside liberty, at E1. B1 (`bi`) gives a ko, and nothing kills.
pub const KO: &str = "SZ[9]AB[af:ef][eg:eh][fh][fi]AW[ag:dg][dh][di]";

fn check(setup: &str, tree: &str, flags: &[&str]) -> Value {
    seki(&[&["check", "-", "--json"], flags].concat(), &format!("(;{setup}{tree})"))
        .json()
        .remove(0)
}

/// Each finding as its kind and its moves.
fn listed(findings: &Value) -> Vec<String> {
    let findings = findings.as_array().unwrap().iter();
    findings.map(|it| format!("{} {}", it["kind"], it["moves"]).replace('"', "")).collect()
}

fn faults(setup: &str, tree: &str) -> Vec<String> {
    listed(&check(setup, tree, &[])["tree"]["findings"])
}

const SOLVED: &str = "(;B[bh](;W[bi];B[ah]C[RIGHT])(;W[ah];B[bi]C[RIGHT]))";

#[test]
fn a_problem_is_drawn_with_its_answer_and_its_audit() {
    for name in ["faulty-tree", "race"] {
        assert_snapshot!(name, seki(&["check", &format!("examples/problems/{name}.sgf")], "").ok());
    }
}

#[test]
fn a_folder_has_a_line_for_each_problem_and_ends_with_counts() {
    let run = seki(&["check", "examples/problems"], "");
    assert_snapshot!(run.ok().replace('\\', "/") + "-- standard error --" + &run.stderr);
}

#[test]
fn in_a_whole_game_the_group_in_doubt_is_the_problem() {
    // Both sides live everywhere but in the lower left corner.
    let rows =
        ".O.OXX.X./OOOOXXXXX/.O.OX.X.X/OOOOXXXXX/XXXXXOOOO/X.X.XO.O./XXXXXOOOO/OOOOXO.O./...OXOOOO";
    let answer = seki(&["check", "-", "--json"], &rows.replace('/', "\n")).json().remove(0);
    assert_eq!((&answer["move"], &answer["outcome"]), (&json!("B1"), &json!("kill")));
}

#[test]
fn wrong_marks_are_found_and_never_sway_the_answer() {
    let tree = "(;B[ai]C[Correct])(;B[bh]C[Wrong])";
    assert_eq!(faults(CORNER_SIX, tree), ["right-move-fails [A1]", "wrong-move-works [B2]"]);
    assert_eq!(check(CORNER_SIX, tree, &[])["move"], "B2");
}

#[test]
fn a_fault_deep_in_a_line_is_found() {
    let tree = "(;B[bh](;W[bi];B[ai]C[RIGHT])(;W[ah];B[bi]C[RIGHT]))";
    assert_eq!(faults(CORNER_SIX, tree), ["right-move-fails [B2,B1,A1]"]);
}

#[test]
fn a_second_solution_is_missing() {
    assert_eq!(faults(RACE, "(;B[gh];W[di];B[gi]C[RIGHT])"), ["missing-solution [G1]"]);
}

#[test]
fn a_threat_left_hanging_or_never_tried_is_unanswered() {
    let hanging = "(;B[bh](;W[bi])(;W[ah];B[bi]C[RIGHT]))";
    assert_eq!(faults(CORNER_SIX, hanging), ["unanswered-reply [B2,B1]"]);
    let idle = "(;B[gh];W[];B[gi]C[RIGHT])(;B[gi];W[di];B[gh]C[RIGHT])";
    assert_eq!(faults(RACE, idle), ["unanswered-reply [G2,D1]"]);
}

#[test]
fn a_ko_is_a_fault_only_if_it_is_passed_off_as_clean() {
    assert_eq!(faults(CORNER_SIX, &format!("{SOLVED}(;B[bi]C[RIGHT])")), ["not-clean [B1]"]);
    for honest in ["(;B[bi]C[RIGHT, but it is a ko])", "(;B[bi];W[bh])"] {
        let tree = &check(CORNER_SIX, &format!("{SOLVED}{honest}"), &[])["tree"];
        assert_eq!(tree["findings"], json!([]));
        assert_eq!(listed(&tree["second_best"]), ["second-best [B1]"]);
    }
}

#[test]
fn strict_exits_with_3_on_a_fault_alone() {
    let status =
        |name| seki(&["check", "--strict", &format!("examples/problems/{name}.sgf")], "").status;
    assert_eq!(["corner-six", "race", "faulty-tree"].map(status), [0, 0, 3]);
}

#[test]
fn strict_lets_a_suggestion_pass_unless_it_is_asked_for() {
    let problem = format!("(;{CORNER_SIX}(;B[bh](;W[bi])(;W[ah];B[bi]C[RIGHT])))");
    let status = |flag| seki(&["check", "-", flag], &problem).status;
    let flags =
        ["--strict", "--strict=errors", "--strict=suggestions", "--strict=unanswered-reply"];
    assert_eq!(flags.map(status), [0, 0, 3, 3]);
}

#[test]
fn an_unchecked_move_is_named_and_fails_strict_until_it_is_left_out_or_accepted() {
    // There is a stone on A3 already.
    let problem = format!("(;{CORNER_SIX}{SOLVED}(;B[ag]WV[]))");
    let run = |flags: &[&str]| seki(&[&["check", "-"], flags].concat(), &problem);
    assert!(run(&[]).ok().contains("neither right nor wrong: A3."));
    assert_eq!(run(&["--json"]).json()[0]["tree"]["unchecked_moves"], json!([["A3"]]));
    let flags = ["--strict", "--strict=unchecked", "--strict=errors"];
    assert_eq!(flags.map(|it| run(&[it]).status), [3, 3, 0]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("accepted.txt");
    let accepted = ["--accepted", path.to_str().unwrap()];
    run(&[&accepted[..], &["--accept"]].concat()).ok();
    assert_eq!(run(&[&accepted[..], &["--strict"]].concat()).status, 0);
}

#[test]
fn a_move_with_no_mark_is_not_called_marked_wrong_and_stays_accepted_as_one() {
    let problem = format!("(;{RACE}(;B[gh];W[di];B[gi]C[+])(;B[gi]))");
    let answer = seki(&["check", "-", "--json"], &problem).json().remove(0);
    let findings = &answer["tree"]["findings"];
    assert_eq!(listed(findings), ["missing-solution [G1]"]);
    assert!(findings[0]["text"].as_str().unwrap().contains("has no mark"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("accepted.txt");
    let status = |key: &str| {
        std::fs::write(&path, format!("{} {key}\n", answer["shape"].as_str().unwrap())).unwrap();
        seki(&["check", "-", "--strict", "--accepted", path.to_str().unwrap()], &problem).status
    };
    assert_eq!([status("wrong-move-works G1"), status("not-clean G1")], [0, 3]);
}

/// Black lives at B1. F1 and F2 each threaten an eye at E1, White takes the other, and B1 is needed as before.
///
/// ```text
/// 3 O O O O O O O O O
/// 2 X X X X X . O . .
/// 1 . . . X . . O . .
///   A B C D E F G H J
/// ```
#[test]
fn a_forcing_move_that_leaves_the_solution_to_be_played_is_no_solution() {
    let setup = "SZ[9]AW[ag:ig][gh][gi]AB[ah:eh][di]GOAL[live]TARGETS[ah]";
    let moves = check(setup, "", &["--all-moves"])["moves"].clone();
    let lives = moves.as_array().unwrap().iter().filter(|it| it["winner"] == "black");
    assert_eq!(lives.map(|it| &it["move"]).collect::<Vec<_>>(), ["B1", "F1", "F2"]);
    assert!(faults(setup, "(;B[bi]C[+])").is_empty());
}

#[test]
fn a_forgotten_mark_is_an_error_if_it_leaves_a_reply_with_no_right_answer() {
    let findings = |answers: &str| {
        let tree = format!("(;B[bh](;W[bi];B[ah]C[+])(;W[ci]{answers}))(;B[ai]WV[])");
        check(CORNER_SIX, &tree, &[])["tree"]["findings"].take()
    };
    let (alone, beside) = (findings(";B[bi]"), findings("(;B[bi])(;B[ah]C[+])"));
    assert_eq!([listed(&alone), listed(&beside)], [["missing-solution [B2,C1,B1]"]; 2]);
    assert_eq!([&alone[0]["error"], &beside[0]["error"]], [true, false]);
}

/// B1 makes two eyes in the corner, and leaves the three stones at F2 to be captured. E2 saves all.
///
/// ```text
/// 3 O O O O O O O O O
/// 2 X X X X . X X X O
/// 1 . . . X . O O . O
///   A B C D E F G H J
/// ```
#[test]
fn a_life_that_gives_up_stones_is_an_error_only_if_the_task_allows_it() {
    let setup = "SZ[9]AW[ag:ig][ih][ii][fi][gi]AB[ah:dh][di][fh:hh]MA[ah][fh]";
    let errors = |flags: &[&str]| {
        let tree = check(setup, "(;B[eh]C[+])(;B[bi]WV[])", flags)["tree"].take();
        assert_eq!(tree["unchecked"], 0, "{tree}");
        tree["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["error"] == true && it["moves"] == json!(["B1"]))
            .count()
    };
    assert_eq!([errors(&[]), errors(&["--goal", "live"])], [0, 1]);
}

/// Seven on the second line die by the hane at both ends, C1 and J1, in either order.
#[test]
fn the_solution_in_another_order_is_a_solution() {
    let setup = "SZ[11]AW[cj:ij]AB[aj:bj][jj:kj][ai:ki]";
    let tree = "(;B[ck];W[dk];B[ik];W[hk];B[fk]C[+])";
    assert!(faults(setup, tree).contains(&"missing-solution [J1]".to_owned()));
}

#[test]
fn a_seki_that_is_the_best_there_is_needs_no_comment() {
    let answer = check(SEKI, "(;B[ei]C[+])", &[]);
    assert_eq!(answer["outcome"], "seki");
    assert_eq!((&answer["tree"]["checked"], &answer["tree"]["findings"]), (&json!(1), &json!([])));
}

#[test]
fn a_ko_that_is_the_best_there_is_must_be_shown_or_named() {
    let fault = |tree| faults(KO, tree);
    assert_eq!(fault("(;B[bi]C[+])"), ["not-clean [B1]"]);
    assert!(fault("(;B[bi]C[+It is a ko.])").is_empty());
    assert!(fault("(;B[bi];W[bh];B[ci];W[ai];B[ah]C[+])").is_empty());
}

#[test]
fn a_finding_shows_its_position_with_the_line_in_numbers() {
    let tree = "(;B[bh](;W[bi];B[ai]C[RIGHT])(;W[ah];B[bi]C[RIGHT]))";
    let text = seki(&["check", "-"], &format!("(;{CORNER_SIX}{tree})")).ok();
    assert!(text.contains("2 | O2 X ") && text.contains("1 | X1 O "), "{text}");
}

#[test]
fn the_trees_first_move_beats_pl_and_the_option_beats_both() {
    let setup = format!("{CORNER_SIX}PL[W]");
    assert_eq!(check(&setup, SOLVED, &[])["to_play"], "black");
    assert_eq!(check(&setup, "", &[])["outcome"], "life");
    let asked = check(&setup, SOLVED, &["--to-play", "white"]);
    assert_eq!((&asked["to_play"], &asked["tree"]), (&json!("white"), &Value::Null));
}

#[test]
fn other_moves_the_other_side_and_a_replay_come_on_request() {
    let answer = check(CORNER_SIX, "", &["--all-moves", "--both-sides", "--verify"]);
    assert_eq!(answer["verified"]["result"], "confirmed");
    let moves = answer["moves"].as_array().unwrap();
    let outcomes: Vec<&str> = moves.iter().map(|it| it["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, ["kill", "ko", "ko", "life", "life", "life", "life"]);
    assert_eq!(answer["other_side"]["winner"], "white");
    let limited = check(CORNER_SIX, "", &["--region", "a1:c1"]);
    assert_eq!((&limited["move"], &limited["outcome"]), (&json!("B1"), &json!("ko")));
}

#[test]
fn a_written_tree_passes_its_own_audit_and_replaces_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solved.sgf");
    let path = path.to_str().unwrap();
    let problems = format!("(;{CORNER_SIX})(;{RACE})");
    seki(&["check", "-", "-o", path], &problems).ok();
    let run = seki(&["check", path, "--strict", "--json"], "");
    run.ok();
    let solutions = run
        .json()
        .iter()
        .map(|it| it["tree"]["right"].as_array().unwrap().len())
        .collect::<Vec<_>>();
    assert_eq!(solutions, [1, 2]);
    assert!(seki(&["check", "-", "-o", path], &problems).stderr.contains("--force"));
}

#[test]
fn a_position_with_no_problem_says_what_to_pass() {
    let run = seki(&["check", "-"], "(;SZ[9])");
    assert!(run.status == 1 && run.stderr.contains("--target"), "{}", run.stderr);
}

/// Black can take the two white stones at C3 in a net, and no group is in danger.
const CUTTING_STONES: &str = "SZ[9]AB[bf][bg][ch][dh][eg][ef][be]AW[cg][dg][bh][ah]";

#[test]
fn a_goal_comes_from_the_flag_the_record_or_the_comment() {
    let goal = |setup: &str, flags: &[&str]| check(setup, "", flags)["assumed"]["goal"].clone();
    assert_eq!(goal(CORNER_SIX, &[]), "kill");
    assert_eq!(goal(CORNER_SIX, &["--to-play", "white"]), "live");
    assert_eq!(goal(&format!("{CORNER_SIX}C[Black to play and capture.]"), &[]), "capture");
    assert_eq!(goal(&format!("{CORNER_SIX}GOAL[capture]TARGETS[ag]"), &[]), "capture");
    assert_eq!(goal(&format!("{CORNER_SIX}GOAL[capture]TARGETS[ag]"), &["--goal", "kill"]), "kill");
    let error = |setup: String, flags: &[&str]| {
        seki(&[&["check", "-"], flags].concat(), &format!("(;{setup})")).stderr
    };
    assert!(error(format!("{CORNER_SIX}GOAL[win]"), &[]).contains("is not a goal"));
    assert!(
        error(CORNER_SIX.into(), &["--goal", "live", "--target", "A3"]).contains("does not fit")
    );
}

#[test]
fn cutting_stones_are_captured_on_the_open_board() {
    let answer = |flags: &[&str]| check(CUTTING_STONES, "", &[flags, &["--target", "C3"]].concat());
    let captured = answer(&["--goal", "capture"]);
    assert_eq!((&captured["outcome"], &captured["proved"]), (&json!("kill"), &json!(true)));
    assert_eq!(answer(&["--goal", "escape", "--to-play", "white"])["assumed"]["goal"], "save");
}

#[test]
fn stones_are_connected_or_cut_off_by_whoever_starts() {
    // The three black stones join the wall on the right under White's stone, or are cut off there.
    let setup = "SZ[9]AB[bh][ch][bi][ci][ei][fi][fh][gh][hh][ih][hi]AW[ag:dg][dh][eh][eg][ah]";
    let outcome = |goal, side| {
        check(setup, "", &["--goal", goal, "--to-play", side, "--target", "B1"])["outcome"].clone()
    };
    assert_eq!([outcome("connect", "black"), outcome("cut", "white")], ["life", "kill"]);
}

#[test]
fn a_tree_that_fits_no_reading_is_not_blamed() {
    let tree = &check(CORNER_SIX, "(;B[ia]C[Correct])", &[])["tree"];
    assert_eq!((&tree["misread"], &tree["findings"]), (&json!(true), &json!([])));
    let asked = check(CORNER_SIX, "(;B[ai]C[Correct])", &["--goal", "kill"]);
    assert!(listed(&asked["tree"]["findings"]).contains(&"right-move-fails [A1]".to_owned()));
}

/// Both moves take the marked stone at B4, and the lines differ in who gets the three stones at C6.
#[test]
fn a_tree_whose_lines_turn_on_other_stones_gets_no_finding_about_ours() {
    let setup =
        "SZ[9]AB[cd:ed][be][cf][cg][bh:dh][bi][di]AW[ce:ee][df][dg][eg:ei][bf][fd][cc:fc]MA[bf]";
    let tree = "(;B[bd]C[Correct])(;B[ae];W[bd])";
    assert!(faults(setup, tree).is_empty());
    let asked = check(setup, tree, &["--target", "B4"]);
    assert_eq!(listed(&asked["tree"]["findings"]), ["unanswered-reply [B6,B7]"]);
}

/// The right line takes the stones at C6 only as far as B7, and then lets them go.
#[test]
fn a_reading_that_was_fitted_to_a_tree_does_not_blame_its_later_moves() {
    let setup =
        "SZ[9]AB[cd:ed][be][cf][cg][bh:dh][bi][di]AW[ce:ee][df][dg][eg:ei][bf][fd][cc:fc]MA[bf]";
    let tree = &check(setup, "(;B[bd];W[bc];B[ad]C[Correct])(;B[ae];W[bd])", &[])["tree"];
    assert_eq!(tree["reading"]["targets"], json!(["C6", "D6", "E6"]));
    assert_eq!((&tree["findings"], &tree["unchecked"]), (&json!([]), &json!(1)));
}

/// C2 saves the marked stones. The author plays elsewhere first, and does not expect White to take them.
#[test]
fn a_tree_that_is_played_out_is_not_reversed_for_the_sake_of_one_chain() {
    let setup = "SZ[9]AB[cf:cg][ah:bh][dh:hh][bi:di][fi][hi]AW[bf:bg][df:dg][ae:ee]MA[cg]C[Black to play and save the stones.]";
    let tree = |rest: &str| {
        format!("(;B[gc]{rest}C[Correct])(;B[ch];W[gc]C[Wrong])(;B[fc];W[ch]C[Wrong])")
    };
    assert_eq!(check(setup, &tree(";W[gd];B[ch]"), &[])["tree"]["misread"], true);
    assert_eq!(faults(setup, &tree("")), ["right-move-fails [G7]", "wrong-move-works [C2]"]);
}

/// B1 lives. The author's F2 is beyond the area that was read, and its line ends with B1 too.
#[test]
fn a_move_is_not_said_to_match_a_solution_that_could_not_be_judged() {
    let setup = "SZ[9]AB[ah:dh][di]AW[ag:eg][eh]";
    let tree =
        |rest: &str| format!("(;B[fh]{rest}C[Correct])(;B[bi]C[Wrong])(;B[fc];W[bi]C[Wrong])");
    assert!(faults(setup, &tree(";W[gc];B[bi]")).is_empty());
    assert_eq!(faults(setup, &tree("")), ["wrong-move-works [B1]"]);
}

/// G1 wins the race too, but the author may want the stone at H8 as well.
#[test]
fn a_move_that_works_is_no_error_if_its_refutation_is_in_another_fight() {
    let is_error = |reply: &str| {
        let tree = format!("(;B[gh];W[di];B[gi]C[RIGHT])(;B[gi];W[{reply}]C[No.])");
        let findings = &check(&RACE.replace("AB", "AB[hb]"), &tree, &[])["tree"]["findings"];
        assert_eq!(listed(findings), ["wrong-move-works [G1]"]);
        findings[0]["error"].as_bool()
    };
    assert_eq!(["di", "hc"].map(is_error), [Some(true), Some(false)]);
}

/// Another line's attack on H8 excuses a move that the tree lacks, but not one with a refutation of its own.
#[test]
fn each_move_is_judged_by_its_own_refutation() {
    let is_error = |own: &str| {
        let tree = format!("(;B[gh];W[di];B[gi]C[RIGHT])(;B[aa];W[hc]C[No.]){own}");
        check(&RACE.replace("AB", "AB[hb]"), &tree, &[])["tree"]["findings"][0]["error"].as_bool()
    };
    assert_eq!(["(;B[gi];W[di]C[No.])", ""].map(is_error), [Some(true), Some(false)]);
}

#[test]
fn a_line_that_its_author_calls_possible_is_no_fault() {
    let tree = |remark| format!("(;B[gh];W[di];B[gi]C[RIGHT])(;B[gi];W[di];B[gh]C[{remark}])");
    assert_eq!(faults(RACE, &tree("No.")), ["wrong-move-works [G1]"]);
    assert!(faults(RACE, &tree("Also possible, but not the best.")).is_empty());
}

#[test]
fn the_main_line_can_be_the_only_right_one() {
    let tree = "(;B[bh];W[bi];B[ah])(;B[ai];W[bh])";
    let right = |flags: &[&str]| check(CORNER_SIX, tree, flags)["tree"]["right"].clone();
    assert_eq!(
        [right(&[]), right(&["--convention", "main-line"])],
        [json!(["B2", "A1"]), json!(["B2"])]
    );
}

#[test]
fn strict_minds_only_the_kinds_asked_for_and_no_accepted_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("accepted.txt");
    let (path, faulty) = (path.to_str().unwrap(), "examples/problems/faulty-tree.sgf");
    let status = |flags: &[&str]| seki(&[&["check", faulty], flags].concat(), "").status;
    assert_eq!([status(&["--strict=not-clean"]), status(&["--strict=missing-solution"])], [3, 0]);
    assert_eq!(status(&["--strict", "--accepted", path]), 1);
    assert_eq!(status(&["--accepted", path, "--accept"]), 0);
    assert_eq!(status(&["--strict", "--accepted", path]), 0);
    let lines = std::fs::read_to_string(path).unwrap();
    std::fs::write(path, lines.split_once('\n').unwrap().1).unwrap();
    assert_eq!(status(&["--strict", "--accepted", path]), 3);
}

#[test]
fn a_fault_stays_accepted_under_the_shape_of_another_reading() {
    let setup = "SZ[13]AB[ak:ek][el:fl][jl:ml][jm]AW[al:dl][dm][ik:mk][hl:il]";
    let tree = "(;B[lm]C[Wrong])(;B[am]C[Wrong])(;B[km]C[Correct])";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("accepted.txt");
    let flags = ["check", "-", "--strict", "--accepted", path.to_str().unwrap()];
    let status =
        |more: &[&str]| seki(&[&flags, more].concat(), &format!("(;{setup}{tree})")).status;
    assert_eq!(status(&["--accept"]), 0);
    let [ours, other] = [&[][..], &["--target", "A2"]]
        .map(|it| check(setup, "", it)["shape"].as_str().unwrap().to_owned());
    let lines = std::fs::read_to_string(&path).unwrap();
    assert!(lines.contains(&ours) && ours != other, "{lines}");
    for (shape, expected) in [(other.as_str(), 0), ("0123456789abcdef", 3)] {
        std::fs::write(&path, lines.replace(&ours, shape)).unwrap();
        assert_eq!(status(&[]), expected);
    }
}

#[test]
fn a_mirrored_problem_in_the_other_colours_is_a_duplicate() {
    let image = "SZ[9]PL[W]AW[ef:if][eg:ei]AB[fg:ig][fh][fi]";
    let run = seki(&["check", "-"], &format!("(;{CORNER_SIX})(;{RACE})(;{image})"));
    assert!(run.stderr.contains("1 duplicate,"), "{}", run.stderr);
}

#[test]
fn a_drawing_has_the_problem_and_its_solution() {
    let svg = seki(&["check", "-", "--svg", "-"], &format!("(;{CORNER_SIX})")).ok();
    assert!(
        svg.starts_with("<svg") && svg.contains("B2, Black kills") && svg.contains(">1<"),
        "{svg}"
    );
}

/// C1 lives too, but White could then threaten the corner, and after B1 there is nothing to threaten.
///
/// ```text
/// 4 O O O O
/// 3 X X X O O O
/// 2 . . X X X O
/// 1 . . . . X O
///   A B C D E F
/// ```
#[test]
fn of_the_moves_that_live_the_answer_leaves_the_fewest_ko_threats() {
    let corner = "SZ[9]AB[ag:cg][ch:eh][ei]AW[af:df][dg:fg][fh][fi]PL[B]";
    assert_eq!(check(corner, "", &["--goal", "live"])["move"], "B1");
}
