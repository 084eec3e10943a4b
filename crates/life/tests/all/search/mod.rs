//! The search against a plain solver, and against itself with less pruning.

mod lanes;
mod races;
mod threads;
mod trainer;

use crate::positions::Room;
use fastrand::Rng;
use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet, Symmetry};

use crate::plain;
use goseki_life::search::*;

fn reader() -> Reader {
    Reader::new(1 << 24, Network::trained())
}

fn scene(board: &Board, area: PointSet) -> Scene {
    let mut filled = board.clone();
    filled.set_all(&(board.empty() - area), Some(Colour::White));
    Scene::new(filled, area, None, Vec::new(), Symmetry::standard(board).0).unwrap()
}

/// A budget that is enough for every question of these tests.
fn ample() -> Budget {
    Budget::nodes(200_000)
}

/// Whether the question's side succeeds, and the nodes that the search took.
fn solve(
    reader: &mut Reader,
    scene: &Scene,
    question: &Question,
    first: Colour,
    mut budget: Budget,
) -> (Option<bool>, u64) {
    let answer = reader.pose(scene, question).answer(&Turn::first(first), &mut budget);
    (answer.map(|answer| answer.winner == question.side), budget.spent())
}

fn succeeds(
    reader: &mut Reader,
    scene: &Scene,
    question: &Question,
    first: Colour,
) -> Option<bool> {
    solve(reader, scene, question, first, ample()).0
}

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(default, |it| it.parse().unwrap())
}

#[test]
fn the_search_agrees_with_the_plain_solver() {
    let (mut reader, mut compared, mut successes, mut counted, mut removable) =
        (reader(), 0, 0, 0, 0);
    for seed in seeds(500) {
        let mut random = Rng::with_seed(seed);
        let room = Room::random(&mut random);
        let question = room.question(&mut random);
        let Some(expected) = plain::solve(&room.board, &room.points, &question, 6_000) else {
            continue;
        };
        for first in Colour::BOTH {
            let found = succeeds(&mut reader, &scene(&room.board, room.points), &question, first);
            assert_eq!(
                found,
                Some(expected[first]),
                "seed {seed}, {first} first, {question:?}\n{}",
                room.board
            );
            compared += 1;
            successes += usize::from(expected[first]);
        }
        counted += usize::from(!question.counted.is_empty());
        removable += usize::from(matches!(question.threats, Threats::Removable(_)));
    }
    assert!(compared > 400 && counted > 10 && removable > 10, "{compared} {counted} {removable}");
    assert!(successes > compared / 4 && successes < compared * 3 / 4, "{successes} of {compared}");
}

#[test]
fn each_pruning_switched_off_changes_no_answer() {
    let all = Pruning::ALL;
    let lesser = [
        Pruning { zones: false, ..all },
        Pruning { patterns: false, ..all },
        Pruning { equivalent_moves: false, ..all },
        Pruning { links: false, ..all },
        Pruning { death: false, ..all },
        Pruning { nakade: false, ..all },
    ];
    let (mut full, mut others) = (reader(), lesser.map(|it| reader().with_pruning(it)));
    // For each pruning: the answers compared, and those among them whose node count it changed.
    let (mut compared, mut mattered) = ([0; 6], [0; 6]);
    for seed in seeds(800) {
        let mut random = Rng::with_seed(1 << 32 | seed);
        let room = Room::random(&mut random);
        let (scene, question) = (scene(&room.board, room.points), room.question(&mut random));
        for first in Colour::BOTH {
            let (expected, nodes) = solve(&mut full, &scene, &question, first, ample());
            let case = format!("seed {seed}, {first} first, {question:?}\n{}", room.board);
            assert!(expected.is_some(), "no answer: {case}");
            for (at, other) in others.iter_mut().enumerate() {
                let (found, other_nodes) = solve(other, &scene, &question, first, ample());
                assert_eq!(found, expected, "{:?}, {case}", lesser[at]);
                compared[at] += 1;
                mattered[at] += usize::from(other_nodes != nodes);
            }
        }
    }
    assert!(compared.iter().all(|&count| count >= 1_600), "{compared:?}");
    assert!(mattered.iter().all(|&count| count >= 3), "{mattered:?}");
}

/// A question about all Black's stones, behind White's wall, which is the chain at the top left.
fn about_black(rows: &str, aim: Aim, threats: Threats) -> (Scene, Question) {
    let board: Board = rows.parse().unwrap();
    let wall = board.chain(Point::at(0, board.size().height() - 1)).unwrap().stones;
    let side = if aim == Aim::Live { Colour::Black } else { Colour::White };
    let question = Question {
        side,
        aim,
        targets: vec![board.stones(Colour::Black)],
        counted: Vec::new(),
        threats,
    };
    (scene(&board, board.size().points() - wall), question)
}

fn white_kills(rows: &str, first: Colour, threats: Threats) -> bool {
    let (scene, question) = about_black(rows, Aim::Kill, threats);
    succeeds(&mut reader(), &scene, &question, first).unwrap()
}

#[test]
fn three_stones_inside_make_seki_but_two_kill() {
    assert!(!white_kills("OOOOOOOOO/OXXXXXXXO/OX.OOO.XO", Colour::White, Threats::None));
    assert!(white_kills("OOOOOOOO/OXXXXXXO/OX.OO.XO", Colour::Black, Threats::None));
}

#[test]
fn bent_four_dies_only_when_the_threats_can_be_removed() {
    let rows = "OOOOOO/XXOOOO/.XOOOO/OXXXXO/OO.XXO";
    assert!(white_kills(rows, Colour::Black, Threats::None));
    assert!(white_kills(rows, Colour::Black, Threats::Removable(2)));
    assert!(!white_kills(rows, Colour::White, Threats::Held(Colour::Black, 1)));
}

#[test]
fn a_line_starts_at_the_vital_point() {
    let (scene, question) = about_black("OOOOO/XXXXO/...XO", Aim::Live, Threats::None);
    for first in Colour::BOTH {
        let line =
            reader().pose(&scene, &question).line(&Turn::first(first), &mut Budget::nodes(1000));
        assert_eq!(line, ["B1".parse::<Move>().unwrap()]);
    }
}

#[test]
fn a_chain_too_long_for_two_words_is_read() {
    let mut rows = vec!["O".repeat(19)];
    rows.extend(std::iter::repeat_n("X".repeat(19), 8));
    rows.push(format!("...{}", "X".repeat(16)));
    assert!(white_kills(&rows.join("/"), Colour::White, Threats::None));
    assert!(!white_kills(&rows.join("/"), Colour::Black, Threats::None));
}

/// White need never answer, so one refutation has to close all Black's moves on the open side.
#[test]
fn the_zone_of_a_seki_leaves_out_the_points_beyond_its_wall() {
    let rows = "OOOOOOOOOO...../OXXXXXXXOO...../OX.OOO.XOO.....";
    let (scene, question) = about_black(rows, Aim::Live, Threats::None);
    let answer = reader().pose(&scene, &question).answer(&Turn::first(Colour::Black), &mut ample());
    let Answer { winner, zone, .. } = answer.unwrap();
    assert_eq!(winner, Colour::White);
    assert!(zone.contains(Point::at(2, 0)) && zone.iter().all(|it| it.x() < 10), "{zone:?}");
}

/// Black takes the ko, and White would wait for its threats to go. But Black need not pass: it has
/// three moves to make against the white stones on the right, though the first threatens nothing.
#[test]
fn a_side_that_waits_out_the_threats_must_survive_every_move_meanwhile() {
    let board: Board =
        "XXXXX/XXOX./XXOXO/XXOO./XXO.O/XXOOX/OOXXX/O.OX./OOXXX/OOOOO".parse().unwrap();
    let [walls, target] = [[Point::at(0, 0), Point::at(0, 9)], [Point::at(2, 1); 2]]
        .map(|points| board.whole_chains(&points.into_iter().collect()));
    let scene = scene(&board, board.size().points() - walls);
    let mut reader = reader();
    let kills = |threats| {
        let question = Question::new(Colour::White, Aim::Kill, vec![target], threats);
        succeeds(&mut reader, &scene, &question, Colour::Black)
    };
    assert_eq!([Threats::None, Threats::Removable(4)].map(kills), [Some(true), Some(false)]);
}
