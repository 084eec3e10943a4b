//! `seki matrix` and `seki whist`, as a user runs them.

use serde_json::{Value, json};

use crate::common::{Run, command, seki};

fn run(words: &str, input: &str) -> Run {
    seki(&words.split(' ').collect::<Vec<_>>(), input)
}

fn printed(words: &str, input: &str) -> String {
    run(words, input).ok()
}

fn objects(words: &str, input: &str) -> Vec<Value> {
    let run = run(&format!("{words} --json"), input);
    assert_eq!(run.status, 0, "{words}: {}", run.stderr);
    run.json()
}

fn field(objects: &[Value], name: &str) -> Value {
    objects.iter().map(|object| object[name].clone()).collect()
}

#[test]
fn solve_gives_moves_a_line_and_the_papers_reason() {
    let answer = &objects("matrix solve 21/11", "")[0];
    assert_eq!(answer["class"], "first-wins");
    assert_eq!(
        answer["row_first"],
        json!({"winner": "row", "winning": [[2, 1]], "drawing": [[1, 1]], "unknown": [], "line": [[2, 1], [1, 1], [2, 2]]})
    );
    let reason = &answer["reasons"][0];
    assert_eq!((&reason["source"], &reason["row"]), (&json!("Lemma 3"), &json!(2)));
    let text = printed("matrix solve 200/023/032", "");
    assert!(
        text.contains("23/32 (rows 2 3; columns 2 3)") && text.contains("Proposition 3"),
        "{text}"
    );
}

#[test]
fn solve_reads_files_and_streams_in_order_at_any_number_of_jobs() {
    let input = "22/22\n0 3 3\n3 0 3\n3 3 0\n\n[[1,1]]\n10,2/2,10\n".repeat(20);
    let answers = objects("matrix solve --jobs 3", &input);
    assert_eq!(answers, objects("matrix solve --jobs 1", &input));
    assert_eq!(field(&answers[..4], "matrix"), json!(["22/22", "033/303/330", "11", "10,2/2,10"]));
    assert_eq!(objects("matrix solve -", "033\n303\n330\n")[0], answers[1]);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.csv"), "2,2\r\n2,2\r\n").unwrap();
    let mut command = command(&["matrix", "solve", "m.csv", "--json"], "");
    assert_eq!(Run::of(command.current_dir(&folder)).json(), answers[..1]);
}

#[test]
fn a_bad_matrix_is_named_and_the_rest_go_on() {
    let mixed = run("matrix solve --json", "2\n11/00\n3\n");
    assert_eq!((mixed.status, field(&mixed.json(), "matrix")), (1, json!(["2", null, "3"])));
    assert!(mixed.stderr.contains("standard input, line 2: row 2 is empty"), "{}", mixed.stderr);
    for (words, expected, message) in [
        ("matrix solve -1,2/2,1", 1, "row 1, column 1: -1 is negative"),
        ("matrix solve missing.csv", 1, "missing.csv"),
        ("matrix solve --jsno", 2, "no option"),
        ("matrix census 9x9 --height 1", 2, "from 1 to 8"),
        ("matrix census 3x3 --height 2 --method table --shard 1/2", 2, "cannot be split"),
        ("matrix extend 22/22 --at 3,1", 2, "a row from 1 to 2"),
        ("matrix extend 11/11 --kind 2", 2, "an entry of at least 2"),
        ("matrix board 111/111/111", 1, "not planar"),
        ("matrix board 22/22 --size 5", 1, "no layout was found"),
        ("whist A,K 14,2", 2, "card A is dealt twice"),
        ("whist 3,2 1", 2, "2 and 1 cards"),
    ] {
        let Run { status, stderr: error, .. } = run(words, "");
        assert!(status == expected && error.contains(message), "{words}: {status} {error}");
    }
}

#[test]
fn a_matrix_beyond_the_limits_is_unknown_with_what_is_known() {
    for limit in ["--nodes 1000", "--time 0.05 --memory 1M"] {
        let answer =
            &objects(&format!("matrix solve 99999/99999/99999/99999/99998 {limit}"), "")[0];
        assert_eq!(answer["class"], "unknown");
        assert_eq!(answer["row_first"]["unknown"].as_array().unwrap().len(), 25);
        assert_eq!(answer["row_sums"], json!([45, 45, 45, 45, 44]));
    }
}

#[test]
fn play_punishes_a_mistake_and_yields_to_the_right_moves() {
    let won = printed("matrix play 21/11", "9,9\n1 1\nundo\nhint\n2,1\n(2,2)\n");
    assert!(won.contains("That is no move") && won.contains("Best is (2,1)"), "{won}");
    assert!(won.ends_with("you win.\n"), "{won}");
    assert!(printed("matrix play 2 --as column", "1,1\n").ends_with("you lose.\n"));
    assert!(printed("matrix play 22/22 --second", "pass\n").ends_with("Both passed: a draw.\n"));
    assert!(printed("matrix play 22/22", "").ends_with("R> \n"));
}

#[test]
fn a_census_is_the_same_by_any_method_threads_or_shards() {
    let census = |more: &str| printed(&format!("matrix census 3x3 --height 4 {more}"), "");
    let sorted = |text: String| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let whole = census("--jobs 1");
    assert_eq!(whole.lines().count(), 22);
    assert!(whole.contains("complete-seki 033/303/330 3 prime idsm\n"));
    assert_eq!(census("--jobs 3"), whole);
    assert_eq!(sorted(census("--shard 1/2") + &census("--shard 2/2")), sorted(whole));
}

#[test]
fn a_census_whose_table_does_not_fit_searches_and_says_so() {
    let census = run("matrix census 7x7 --height 1 --max-sum 2 --prime --memory 1M", "");
    assert!(census.stderr.contains("searching instead"), "{}", census.stderr);
    assert_eq!(census.ok().lines().count(), 1);
}

#[test]
fn extend_classifies_extensions_and_families() {
    let one = objects("matrix extend 22/22 --kind 3,1,1,-1 --at 2,2", "");
    assert_eq!(field(&one, "matrix"), json!(["301/022/121"]));
    assert_eq!(objects("matrix extend 21/12", "").len(), 6);
    let rings = objects("matrix extend --family ring --size 4 --height 4-5", "");
    assert_eq!(field(&rings, "class"), json!(["complete-seki", "seki"]));
}

#[test]
fn analyze_reads_the_file_that_board_writes() {
    let analysis = &objects("analyze -", &printed("matrix board 200/022/022", ""))[0];
    let fights = analysis["fights"].as_array().unwrap();
    let mut entries: Vec<_> = fights.iter().map(|it| it["matrix"]["entries"].to_string()).collect();
    entries.sort();
    assert_eq!(entries, ["[[2,2],[2,2]]", "[[2]]"]);
    assert_eq!(field(fights, "verdict"), json!(["complete-seki", "complete-seki"]));
}

#[test]
fn whist_reads_numbers_and_letters() {
    for hands in ["6,4,2 5,3,1", "642 531", "A,Q,10 K,J,9", "aq10 kj9"] {
        let answer = &objects(&format!("whist {hands}"), "")[0];
        assert_eq!(
            field(answer["leads"].as_array().unwrap(), "tricks"),
            json!([1, 2, 2]),
            "{hands}"
        );
    }
    assert!(printed("whist KQT AJ9", "").starts_with("The hand on lead takes 1 of 3 tricks."));
    assert_eq!(objects("whist 642 531 --nodes 1", "")[0]["tricks"], Value::Null);
}

#[test]
fn a_board_replaces_only_another_board_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let write = |words: &[&str]| {
        seki(&[&["matrix", "board", "-o", path.to_str().unwrap()], words].concat(), "")
    };
    write(&["2", "--size", "13"]).ok();
    write(&["21/12"]).ok();
    let edited = std::fs::read_to_string(&path).unwrap().replace(")\n", ";B[aa])");
    std::fs::write(&path, &edited).unwrap();
    assert!(write(&["2"]).stderr.contains("--force"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);
    write(&["2", "--force"]).ok();
    assert!(std::fs::read_to_string(&path).unwrap().contains("The matrix 2."));
}

#[test]
fn a_stream_of_matrices_may_be_utf16() {
    let wide: Vec<u8> =
        "\u{FEFF}2\r\n21/12\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = crate::common::Run::of(
        crate::common::command(&["matrix", "solve", "--json"], "").write_stdin(wide),
    );
    assert_eq!(run.json().iter().map(|it| &it["matrix"]).collect::<Vec<_>>(), ["2", "21/12"]);
}

#[test]
fn eyes_and_outside_liberties_are_solved_listed_played_and_laid_out() {
    let class = |margins: &str| field(&objects(&format!("matrix solve 1 {margins}"), ""), "class");
    assert_eq!(class("--eyes 1/1"), json!(["complete-seki"]));
    assert_eq!(class("--eyes 0/5 --outside 9/0"), json!(["first-wins"]));
    assert!(printed("matrix solve 1 --eyes 0/5", "").contains("a 5-point eye worth 8"));
    for wrong in ["--eyes 1", "--eyes 1,1/1", "--eyes 8/0", "--eyes 1/1 --game seki-i"] {
        assert_eq!(run(&format!("matrix solve 1 {wrong}"), "").status, 2, "{wrong}");
    }
    let census = printed("matrix census 1x2 --height 3 --eyes 1 --class complete-seki", "");
    assert_eq!(census, "complete-seki 11 --eyes 0/1,1\n");

    let race = "matrix play 1 --eyes 0/1 --outside 2/0";
    let won = printed(race, "eye of column 1\noutside row 1\nhint\noutside row 1\n1,1\n");
    assert!(won.contains("cannot be filled") && won.ends_with("you win.\n"), "{won}");
    assert!(printed(race, "1,1\n").ends_with("you lose.\n"));

    let board = printed("matrix board 11 --eyes 0/1,1", "");
    let fight = &objects("analyze - --matrix 1/1", &board)[0]["fights"][0];
    assert_eq!([&fight["verdict"], &fight["matrix"]["with_eyes"]], ["complete-seki"; 2]);
    assert_eq!(fight["proved"], true);
    let many = printed("matrix board 111/111 --eyes 0,0/1,1,1", "");
    assert_eq!(objects("analyze -", &many)[0]["fights"][0]["matrix"]["with_eyes"], "complete-seki");
    assert!(
        run("matrix board 111/111/111 --eyes 1,1,1/1,1,1", "").stderr.contains(" 111/111/111 ")
    );
    assert!(objects("analyze - --matrix 2", &board).iter().all(|it| it["fights"] == json!([])));
}
