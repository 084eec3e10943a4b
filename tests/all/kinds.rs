//! The kinds of seki, cycles, points and the atlas, on the composed diagrams of examples/kinds.

use goseki::Budget;
use goseki::fight::{Analysis, CycleKind, Detail, Kind, Vertex};
use goseki::go::{Board, Colour, Point, Rules};
use goseki::study::AnalyzeOptions as Options;
use serde_json::{Value, json};

use crate::common::seki;

/// Each diagram's name is a kind that it has. The point is one of its stones.
const KINDS: [(&str, &str); 14] = [
    ("no-eyes", "B1"),
    ("one-eye-each", "B1"),
    ("big-eye", "B1"),
    ("false-eye", "H1"),
    ("many-groups", "E1"),
    ("one-sided-dame", "A3"),
    ("double-ko", "C1"),
    ("ten-thousand-year-ko", "A3"),
    ("sending-two-returning-one", "A3"),
    ("bent-four", "A3"),
    ("hanezeki", "C1"),
    ("three-points-without-capturing", "B1"),
    ("multiple-ko", "C1"),
    ("eternal-life", "B1"),
];

fn path(name: &str) -> String {
    format!("examples/kinds/{name}.txt")
}

fn diagram(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap().replace('\r', "")
}

fn rows(name: &str) -> Vec<Vec<char>> {
    diagram(name).lines().map(|row| row.chars().filter(|&it| it != ' ').collect()).collect()
}

fn board(rows: &[Vec<char>]) -> Board {
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/").parse().unwrap()
}

fn analyzed(board: &Board, at: Option<&str>) -> Analysis {
    let mut options = Options::default();
    (options.at, options.detail) = (at.map(|it| it.parse().unwrap()), Detail::Verdicts);
    crate::common::analysis_within(board, Rules::Japanese, &options, &mut Budget::nodes(300_000))
}

fn run(command: &str, name: &str, flags: &[&str]) -> Value {
    seki(&[&[command, &path(name), "--json"], flags].concat(), "").json().remove(0)
}

#[test]
fn each_diagram_of_the_manual_has_its_kind() {
    let manual = std::fs::read_to_string("docs/kinds.md").unwrap().replace('\r', "");
    for (name, at) in KINDS {
        assert!(manual.contains(&diagram(name)), "docs/kinds.md lacks the diagram of {name}");
        let analysis = analyzed(&board(&rows(name)), Some(at));
        let kinds: Vec<String> =
            analysis.fights.iter().flat_map(|it| &it.kinds).map(Kind::to_string).collect();
        assert!(kinds.iter().any(|it| it == name), "{name}: {kinds:?}");
        assert_eq!(
            analysis.cycle.is_some(),
            ["multiple-ko", "eternal-life"].contains(&name),
            "{name}"
        );
    }
}

#[test]
fn kinds_shape_and_graph_do_not_change_with_symmetry_or_colour() {
    let mut shapes = Vec::new();
    for name in ["no-eyes", "one-eye-each", "big-eye", "many-groups", "double-ko", "bent-four"] {
        let mut image = rows(name);
        let original = analyzed(&board(&image), None).fights.remove(0);
        shapes.push(original.shape);
        // Mirroring and transposing in turn goes through all eight symmetries.
        for step in 0..8 {
            if step % 2 == 0 {
                image.reverse();
            } else {
                image =
                    (0..image[0].len()).map(|x| image.iter().map(|row| row[x]).collect()).collect();
            }
            if step % 3 == 0 {
                let swap = |it: &mut char| {
                    *it = [('X', 'O'), ('O', 'X')].iter().find(|p| p.0 == *it).map_or('.', |p| p.1)
                };
                image.iter_mut().flatten().for_each(swap);
            }
            let fight = analyzed(&board(&image), None).fights.remove(0);
            assert_eq!(
                (&fight.kinds, fight.shape),
                (&original.kinds, original.shape),
                "{name} {step}"
            );
            assert!(fight.has_graph_of(&original), "{name} {step}");
        }
    }
    shapes.sort();
    shapes.dedup();
    assert_eq!(shapes.len(), 6);
}

#[test]
fn a_cycle_can_be_played_and_costs_both_sides_alike() {
    for (name, kind) in
        [("multiple-ko", CycleKind::MultipleKo), ("eternal-life", CycleKind::EternalLife)]
    {
        let mut board = board(&rows(name));
        let analysis = analyzed(&board, None);
        let (cycle, start) = (analysis.cycle.unwrap(), board.clone());
        assert!(analysis.seki.is_empty() && cycle.kind == kind, "{name}");
        let mut taken = [0, 0];
        for (index, &point) in cycle.moves.iter().enumerate() {
            let side = if index % 2 == 0 { cycle.first } else { !cycle.first };
            taken[index % 2] += board.play(side, point).unwrap().len();
        }
        assert_eq!((board, taken[0]), (start, taken[1]), "{name}");
    }
    let told = |rules| {
        seki(&["analyze", &path("multiple-ko"), "--rules", rules], "").ok().replace('\n', " ")
    };
    assert!(told("japanese").contains("no result") && told("aga").contains("Superko"));
}

#[test]
fn three_kos_for_a_point_each_are_no_cycle() {
    let rows = ".XXO.OO./XXXXOOOO/.XX.XOO./XXXXOOOO/.XXO.OO.";
    assert_eq!(analyzed(&rows.parse().unwrap(), None).cycle, None);
}

#[test]
fn the_kos_of_a_double_ko_are_no_eyes_and_get_no_table_of_zeros() {
    let graph = analyzed(&board(&rows("double-ko")), None).fights[0].graph();
    let count = |test: fn(&Vertex) -> bool| graph.node_weights().filter(|it| test(it)).count();
    assert_eq!(
        [count(|it| matches!(it, Vertex::Ko(..))), count(|it| matches!(it, Vertex::Eye(..)))],
        [2, 2]
    );
    let text = seki(&["analyze", &path("double-ko")], "").ok();
    assert!(
        text.contains("Double-ko seki") && !text.contains("matrix") && !text.contains("shared  "),
        "{text}"
    );
    let dot = seki(&["analyze", &path("double-ko"), "--format", "dot"], "").ok();
    assert!(dot.starts_with("graph {") && dot.contains("ko F1"), "{dot}");
    assert_eq!(dot.matches(" -- ").count(), graph.edge_count());
}

#[test]
fn the_japanese_rules_let_three_points_without_capturing_live() {
    let scored = |rules| run("score", "three-points-without-capturing", &["--rules", rules]);
    assert_eq!(scored("japanese")["seki"], json!(["B1", "C1", "A2", "B2", "C2"]));
    assert_eq!(scored("chinese")["seki"], json!([]));
}

#[test]
fn a_protective_move_that_needs_two_dame_to_avoid_is_no_territory() {
    // White gets only one of C4 and C2, and must then fill D3.
    let game =
        "(;SZ[7]RU[Japanese]AB[ea:ed][cc][dc][bc:bg][cg]AW[fa:ff][dd][ce][df][dg][ee][ef];B[];W[])";
    let score = seki(&["score", "-", "--json"], game).json().remove(0);
    assert!(score["must_fill"]["white"].as_array().unwrap().contains(&json!("D3")), "{score}");
}

#[test]
fn a_small_fight_is_counted_under_the_rules_in_force() {
    let points = |name, rules| {
        let first = &run("analyze", name, &["--full", "--rules", rules])["fights"][0]["first"];
        ["black", "white"].map(|side| first[side]["points"].as_i64().unwrap())
    };
    // Nine black stones against three white ones, and nothing for anyone under territory rules.
    assert_eq!(points("big-eye", "chinese"), [6, 6]);
    assert_eq!(points("big-eye", "japanese"), [0, 0]);
    assert_eq!(
        run("analyze", "big-eye", &[])["fights"][0]["first"]["black"]["points"],
        Value::Null
    );
}

#[test]
fn an_archive_is_sifted_by_kind_and_by_likeness_and_ends_with_its_shapes() {
    let names = ["no-eyes", "big-eye", "double-ko", "big-eye"].map(path);
    let sifted = |flags: &[&str]| {
        let words: Vec<&str> =
            ["analyze"].into_iter().chain(names.iter().map(|it| &it[..])).collect();
        seki(&[&words, flags].concat(), "")
    };
    assert_eq!(sifted(&["--json", "--kind", "double-ko,no-eyes"]).json().len(), 2);
    assert_eq!(sifted(&["--json", "--like", &names[1]]).json().len(), 2);
    assert_eq!(sifted(&["--json", "--like", &names[1], "--by-graph"]).json().len(), 3);
    assert!(sifted(&[]).stderr.contains("2 times: Complete seki (big-eye, pure)"));
    assert!(sifted(&["--like", "missing.sgf"]).stderr.contains("missing.sgf"));
}

#[test]
fn a_cycle_that_a_record_plays_is_read_from_it_and_is_a_fight() {
    let start = board(&rows("multiple-ko"));
    let cycle = analyzed(&start, None).cycle.unwrap();
    let letters =
        |it: Point| String::from_iter([it.x(), 4 - it.y()].map(|it| char::from(b'a' + it)));
    let stones =
        |side| String::from_iter(start.stones(side).iter().map(|it| format!("[{}]", letters(it))));
    let sides = [cycle.first, !cycle.first].into_iter().cycle();
    let moves = sides
        .zip(&cycle.moves)
        .map(|(side, &it)| format!(";{}[{}]", &side.name()[..1], letters(it)));
    let game = format!(
        "(;SZ[10:5]AB{}AW{}{})",
        stones(Colour::Black),
        stones(Colour::White),
        String::from_iter(moves)
    );
    assert_eq!(seki(&["analyze", "-", "--json"], &game).json()[0]["cycle"]["played"], true);
    assert_eq!(run("analyze", "multiple-ko", &[])["cycle"]["played"], false);
    let csv = seki(&["analyze", "-", "--format", "csv", "--kind", "multiple-ko"], &game).ok();
    assert!(csv.contains("multiple-ko"), "{csv}");
}

/// Each ko joins a white group with one eye to the wall below. No chain touches two of them.
#[test]
fn three_kos_that_each_decide_a_large_group_are_a_cycle() {
    let rows = [
        "...................",
        "...................",
        "XXXXXXXXXXXXXXXXXXX",
        "XOOOOOXOOOOOXOOOOOX",
        "XO.OOOXO.OOOXO.OOOX",
        "XOOOOOXOOOOOXOOOOOX",
        "XXXXOXXXXXOXXXXXOXX",
        "XOOOX.XOOO.OXOOOX.X",
        "XOOOOXXOOOOXXOOOOXX",
        "OOOOOOOOOOOOOOOOOOO",
        "...................",
        "...................",
    ];
    let cycle = analyzed(&rows.join("/").parse().unwrap(), None).cycle.unwrap();
    assert_eq!((cycle.kind, cycle.kos), (CycleKind::MultipleKo, 3));
}

#[test]
fn a_false_eye_is_counted_aloud_as_one() {
    let text = seki(&["analyze", &path("false-eye")], "").ok();
    let words: Vec<&str> = text.split_whitespace().collect();
    assert!(words.join(" ").contains("White has a false eye."), "{text}");
}
