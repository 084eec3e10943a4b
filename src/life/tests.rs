//! The search against a plain solver that plays on the real board and knows no shortcut.

use std::collections::HashMap;

use super::*;
use crate::go::{Board, Colour, Move, Point, PointSet, Size, pass_alive};
use crate::search::Budget;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    marked: PointSet,
    to_play: Colour,
    ko: Option<Point>,
    threats: u8,
    passed: bool,
}

/// Every state that play can reach, each with the states after it.
fn explore(
    scene: &Scene,
    question: &Question,
    roots: &[State],
    most: usize,
) -> Option<(Vec<State>, Vec<Vec<usize>>)> {
    let mut states = roots.to_vec();
    let mut index: HashMap<State, usize> = states.iter().cloned().zip(0..).collect();
    let mut edges = Vec::new();
    while let Some(state) = states.get(edges.len()).cloned() {
        let mover = state.to_play;
        let removable = question.threats == Threats::Removable(state.threats);
        let has_threats = match question.threats {
            Threats::Held(colour, _) => colour == mover,
            _ => mover != question.side,
        };
        let threats = if state.passed { 0 } else { state.threats };
        let mut nexts = vec![State {
            to_play: !mover,
            ko: None,
            threats,
            passed: removable && mover == question.side,
            ..state.clone()
        }];
        for point in (state.board.empty() & scene.area).iter() {
            let spent = u8::from(state.ko == Some(point));
            let mut board = state.board.clone();
            if let Ok(captured) = board.play(mover, point)
                && (spent == 0 || has_threats && state.threats > 0)
            {
                let ko = board.ko_after(point, &captured);
                nexts.push(State {
                    board,
                    marked: state.marked - captured,
                    to_play: !mover,
                    ko,
                    threats: state.threats - spent,
                    passed: false,
                });
            }
        }
        let mut number = |next: State| {
            *index.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        };
        edges.push(nexts.into_iter().map(&mut number).collect());
        if states.len() > most {
            return None;
        }
    }
    Some((states, edges))
}

/// The states from which `side` can force play into `goal` without passing through `barred`.
fn attractor(
    states: &[State],
    edges: &[Vec<usize>],
    side: Colour,
    mut goal: Vec<bool>,
    barred: &[bool],
) -> Vec<bool> {
    loop {
        let before = goal.clone();
        for at in (0..states.len()).rev().filter(|&at| !barred[at] && !before[at]) {
            let mut after = edges[at].iter().map(|&next| goal[next]);
            goal[at] = if states[at].to_play == side {
                after.any(|won| won)
            } else {
                after.all(|won| won)
            };
        }
        if goal == before {
            return goal;
        }
    }
}

/// The answers with Black and with White first. Walls must have a liberty outside the area.
fn plain(scene: &Scene, question: &Question, most: usize) -> Option<[bool; 2]> {
    let marked = match question.aim {
        Aim::Capture { targets, keep, .. } => targets | keep,
        Aim::Live { stones } => stones,
    };
    let threats = match question.threats {
        Threats::None => 0,
        Threats::Held(_, count) | Threats::Removable(count) => count,
    };
    let roots = Colour::BOTH.map(|to_play| State {
        board: scene.board.clone(),
        marked,
        to_play,
        ko: None,
        threats,
        passed: false,
    });
    let (states, edges) = explore(scene, question, &roots, most)?;
    let mark = |test: &dyn Fn(&State) -> bool| -> Vec<bool> { states.iter().map(test).collect() };
    let (side, nowhere) = (question.side, vec![false; states.len()]);
    let wins = match question.aim {
        Aim::Capture { targets, need, keep } => {
            let loses_keep = attractor(
                &states,
                &edges,
                !side,
                mark(&|state| !keep.is_subset(&state.marked)),
                &nowhere,
            );
            let taken = mark(&|state| {
                if need == Need::Any {
                    !targets.is_subset(&state.marked)
                } else {
                    !targets.intersects(&state.marked)
                }
            });
            let goal =
                taken.iter().zip(&loses_keep).map(|(&taken, &lost)| taken && !lost).collect();
            attractor(&states, &edges, side, goal, &loses_keep)
        }
        Aim::Live { .. } => {
            // Alive: no run of moves by the opponent alone captures them all.
            let is_alive = |state: &State| {
                let mut boards = vec![state.board.clone()];
                let mut seen = std::collections::HashSet::new();
                let mut standing = state.marked;
                while let Some(board) = boards.pop().filter(|_| !standing.is_empty()) {
                    for point in (board.empty() & scene.area).iter() {
                        let mut next = board.clone();
                        if let Ok(captured) = next.play(!side, point)
                            && seen.insert(next.clone())
                        {
                            standing -= captured;
                            boards.push(next);
                        }
                    }
                }
                !standing.is_empty()
            };
            attractor(&states, &edges, side, mark(&is_alive), &nowhere)
        }
    };
    Some([wins[0], wins[1]])
}

/// A random position in the lower left corner, behind a wall that has a liberty outside the area.
fn random_scene(random: &mut fastrand::Rng) -> (Board, PointSet) {
    let (width, height) =
        [(3, 2), (4, 2), (3, 3), (5, 2), (4, 3), (6, 2), (5, 3), (7, 1)][random.usize(..8)];
    let mut board = Board::new(Size::new(width + 2, height + 2).unwrap());
    let mut area = PointSet::rectangle(Point::at(0, 0), Point::at(width - 1, height - 1));
    let is_mixed = random.u8(..4) == 0;
    for point in (PointSet::rectangle(Point::at(0, 0), Point::at(width, height)) - area).iter() {
        board.set(
            point,
            Some(if is_mixed && point.x() == width { Colour::Black } else { Colour::White }),
        );
    }
    let empties = random.usize(3..7);
    for _ in 0..100 {
        let point = Point::at(random.u8(..width), random.u8(..height));
        let is_rim = point.x() + 1 == width || point.y() + 1 == height;
        if (board.empty() & area).len() > empties {
            let _ = board.play(
                if random.u8(..10) < if is_rim { 8 } else { 5 } {
                    Colour::Black
                } else {
                    Colour::White
                },
                point,
            );
        }
    }
    // Large chains are left out of the area, as a caller would leave them, which also keeps the
    // plain solver's states few.
    for chain in board.chains().filter(|chain| chain.stones.len() > 2) {
        if area.len() > 8 || random.u8(..4) == 0 {
            area -= chain.stones;
        }
    }
    (board, area)
}

fn random_question(random: &mut fastrand::Rng, board: &Board) -> Question {
    let side = if random.u8(..4) == 0 { Colour::Black } else { Colour::White };
    let inside = board.size().points() - pass_alive(board, side).stones;
    let mut some = |colour: Colour, odds: u8| -> PointSet {
        (board.stones(colour) & inside)
            .iter()
            .filter(|point| {
                point.x() + 2 < board.size().width()
                    && point.y() + 2 < board.size().height()
                    && random.u8(..odds) == 0
            })
            .collect()
    };
    let (targets, keep) = (some(!side, 2), some(side, 4));
    let (side, aim) = match random.u8(..5) {
        _ if targets.is_empty() => (side, Aim::Live { stones: keep }),
        0 => (!side, Aim::Live { stones: targets }),
        1 => (side, Aim::Capture { targets, need: Need::Any, keep }),
        2 => (side, Aim::Capture { targets, need: Need::All, keep }),
        3 => (side, Aim::Capture { targets, need: Need::Any, keep: PointSet::EMPTY }),
        _ => (side, Aim::Capture { targets, need: Need::All, keep: PointSet::EMPTY }),
    };
    let threats = match random.u8(..6) {
        0 => Threats::Held(side, 1),
        1 => Threats::Held(!side, random.u8(1..3)),
        2 if matches!(aim, Aim::Capture { keep: PointSet::EMPTY, .. }) => Threats::Removable(1),
        _ => Threats::None,
    };
    Question { side, aim, threats }
}

#[test]
fn the_search_agrees_with_the_plain_solver() {
    let mut reader = Reader::new(1 << 22);
    let (mut compared, mut successes) = (0, 0);
    for seed in 0..700 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (board, area) = random_scene(&mut random);
        let scene = Scene { board: &board, area, walls: PointSet::EMPTY, ko: None };
        let question = random_question(&mut random, &board);
        let Some(answers) = plain(&scene, &question, 3000) else {
            continue;
        };
        for (to_play, expected) in Colour::BOTH.into_iter().zip(answers) {
            let found = reader.pose(&scene, &question).unwrap().succeeds(
                &[],
                to_play,
                &mut Budget::nodes(1_000_000),
            );
            assert_eq!(
                found,
                Some(expected),
                "seed {seed}, {to_play} first, {question:?} in {area:?} of\n{board}"
            );
            compared += 1;
            successes += usize::from(expected);
        }
    }
    assert!(
        compared > 700 && successes > compared / 4 && successes < compared * 3 / 4,
        "{successes} of {compared}"
    );
}

/// Black's stones in the corner, behind White's wall, which is the chain at the top left.
fn corner(rows: &str) -> (Board, PointSet, PointSet) {
    let board: Board = rows.parse().unwrap();
    let walls = board.chain(Point::at(0, board.size().height() - 1)).unwrap().stones;
    (board.clone(), board.size().points() - walls, walls)
}

fn white_kills(rows: &str, first: Colour, threats: Threats) -> bool {
    let (board, area, walls) = corner(rows);
    let aim = Aim::Capture {
        targets: board.stones(Colour::Black),
        need: Need::All,
        keep: PointSet::EMPTY,
    };
    let mut reader = Reader::new(1 << 22);
    let mut reading = reader
        .pose(
            &Scene { board: &board, area, walls, ko: None },
            &Question { side: Colour::White, aim, threats },
        )
        .unwrap();
    reading.succeeds(&[], first, &mut Budget::nodes(100_000)).unwrap()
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
fn the_checker_confirms_true_claims_and_refutes_false_ones() {
    let (mut reader, mut confirmed) = (Reader::new(1 << 22), 0);
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (board, area) = random_scene(&mut random);
        let scene = Scene { board: &board, area, walls: PointSet::EMPTY, ko: None };
        let question = random_question(&mut random, &board);
        let mut reading = reader.pose(&scene, &question).unwrap();
        let succeeds = reading.succeeds(&[], Colour::Black, &mut Budget::nodes(1_000_000)).unwrap();
        let winner = if succeeds { question.side } else { !question.side };
        let mut claim = |winner| {
            verify(
                &scene,
                &question,
                &mut reading,
                &[],
                Colour::Black,
                winner,
                &mut Budget::nodes(5000),
            )
        };
        let verified = claim(winner);
        assert!(!matches!(verified, Verified::Refuted(_)), "seed {seed}: {verified:?}");
        assert!(matches!(claim(!winner), Verified::Refuted(_)), "seed {seed}");
        confirmed += usize::from(verified != Verified::Unfinished);
    }
    assert!(confirmed > 130, "{confirmed}");
}

#[test]
fn a_line_starts_at_the_vital_point() {
    let (board, area, walls) = corner("OOOOO/XXXXO/...XO");
    let question = Question {
        side: Colour::Black,
        aim: Aim::Live { stones: board.stones(Colour::Black) },
        threats: Threats::None,
    };
    let mut reader = Reader::new(1 << 22);
    let mut reading =
        reader.pose(&Scene { board: &board, area, walls, ko: None }, &question).unwrap();
    for first in Colour::BOTH {
        assert_eq!(
            reading.line(&[], first, &mut Budget::nodes(1000)),
            ["B1".parse::<Move>().unwrap()]
        );
    }
}
