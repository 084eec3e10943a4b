//! The fast verdicts against plain searches, on seeded positions.

mod plain;
mod positions;

use fastrand::Rng;
use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet};
use goseki_life::{Finding, Outcome, Pure, Setting, Turn};
use goseki_matrix::{self as matrix, Game, Player, Solver};
use plain::Tree;
use positions::Enclosure;

use super::liberty_matrix::liberty_matrix;
use super::site::Site;
use super::weak_chains::{ROOM, WeakChains};
use super::{Detail, Fight, FightSolver, Level, Options, Verdict, analyze};
use crate::walk::Walk;

fn every_chain(board: &Board) -> Site {
    Site { members: WeakChains::new(board, ROOM).members(&board.occupied()) }
}

fn plenty() -> Budget {
    Budget::nodes(5_000_000)
}

#[test]
fn an_exact_matrix_is_the_first_capture_game_on_the_board() {
    let (mut rng, mut solver) = (Rng::with_seed(1), Solver::new(Game::Seki));
    let (mut exact, mut exact_sekis, mut misleading) = (0, 0, 0);
    for _ in 0..6_000 {
        let board = positions::crowded(&mut rng);
        let table = liberty_matrix(&board, &every_chain(&board)).1;
        let Some(matrix) = table.for_solver() else { continue };
        for first in Colour::BOTH {
            let player = if first == Colour::Black { Player::Row } else { Player::Column };
            let on_paper = match solver.outcome(&matrix, player, &mut plenty()).unwrap() {
                matrix::Outcome::Win(Player::Row) => Some(Colour::Black),
                matrix::Outcome::Win(Player::Column) => Some(Colour::White),
                matrix::Outcome::Draw => None,
            };
            let agrees = on_paper == plain::first_capture(&board, first, false);
            assert!(agrees || !table.is_exact(), "{first} first:\n{board}");
            exact += usize::from(table.is_exact());
            exact_sekis += usize::from(table.is_exact() && on_paper.is_none());
            misleading += usize::from(!agrees);
        }
    }
    assert!(
        exact > 500 && exact_sekis > 50 && misleading > 100,
        "{exact} {exact_sekis} {misleading}"
    );
}

/// The fight at a point with every first move, but without the count of points, which is slow.
fn ask(board: &Board, at: Point) -> Option<Fight> {
    let options = Options { at: Some(at), ..Options::default() };
    let mut solver = FightSolver::new(options);
    let fights = solver.fights(&Setting::new(board, options.rules), &mut plenty());
    Some(solver.report(board, fights.first()?, &mut plenty()))
}

#[test]
fn every_outcome_agrees_with_a_plain_search() {
    let mut rng = Rng::with_seed(2);
    let (mut seen, mut kos, mut by_liberties) = (Vec::new(), 0, 0);
    for _ in 0..300 {
        let enclosure = Enclosure::random(&mut rng);
        let (board, tree) = (&enclosure.board, Tree::grow(&enclosure));
        let Some(fight) = ask(board, enclosure.black) else {
            assert!(
                tree.allows(board, Colour::White, Outcome::Life(Colour::Black))
                    || goseki_go::pass_alive(board, Colour::Black).stones.contains(enclosure.black),
                "no fight in\n{board}"
            );
            continue;
        };
        assert!(fight.is_proved(), "{board}");
        seen.push(fight.verdict());
        by_liberties += usize::from(fight.level() == Some(Level::LibertyGame));
        for first in Colour::BOTH {
            let opening = &fight.first[first];
            kos += usize::from(opening.outcome.is_ko());
            let compare = |board: &Board, mover: Colour, found: Finding<Outcome>| {
                assert!(
                    tree.allows(board, mover, found.proved().unwrap()),
                    "{mover} first: {found:?}\n{board}"
                );
            };
            compare(board, first, opening.outcome);
            for trial in &opening.trials {
                let mut after = board.clone();
                let taken = after.play(first, trial.point).unwrap();
                if after.ko_after(trial.point, &taken).is_none() {
                    compare(&after, !first, trial.outcome);
                }
            }
        }
    }

    seen.sort();
    seen.dedup();
    assert!(seen.len() >= 9 && kos >= 5 && by_liberties >= 140, "{seen:?} {kos} {by_liberties}");
}

/// The image of a point under one of the eight symmetries of a square board.
fn turned(point: Point, symmetry: u8, side: u8) -> Point {
    let flip = |at: u8, bit: u8| if symmetry & bit == 0 { at } else { side - 1 - at };
    let (x, y) = (flip(point.x(), 1), flip(point.y(), 2));
    if symmetry & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }
}

#[test]
fn turning_the_board_or_swapping_colours_changes_no_verdict() {
    let mut rng = Rng::with_seed(3);
    let options = Options { detail: Detail::Verdicts, ..Options::default() };
    let mut sekis = 0;
    for _ in 0..120 {
        let board = Enclosure::random(&mut rng).board;
        let original = analyze(&board, &options, &mut plenty());
        sekis += usize::from(!original.seki.is_empty());
        for (symmetry, swaps) in (0..8).flat_map(|symmetry| [(symmetry, false), (symmetry, true)]) {
            let place = |point| turned(point, symmetry, board.size().width());
            let paint = |colour: Colour| if swaps { !colour } else { colour };
            let mut image = Board::new(board.size());
            for stone in board.occupied().iter() {
                image.set(place(stone), board.get(stone).map(paint));
            }
            let found = analyze(&image, &options, &mut plenty());
            assert_eq!(found.seki, original.seki.iter().map(place).collect(), "\n{image}");
            assert_eq!(found.fights.len(), original.fights.len(), "\n{image}");
            for (one, other) in original.fights.iter().zip(&found.fights) {
                assert!(!one.verdict().is_seki() || one.finding == other.finding, "\n{image}");
                for side in Colour::BOTH {
                    let (was, is) = (one.first[side].outcome, other.first[paint(side)].outcome);
                    assert_eq!(was.killer().map(paint), is.killer(), "\n{image}");
                    assert_eq!(
                        was.map(std::mem::discriminant),
                        is.map(std::mem::discriminant),
                        "\n{image}"
                    );
                }
            }
        }
    }
    assert!(sekis >= 10, "{sekis}");
}

#[test]
fn the_game_of_exchanges_agrees_with_a_plain_search_on_the_board() {
    let mut rng = Rng::with_seed(4);
    let (mut exchanges, mut boards) = (0, 0);
    while boards < 150 {
        let board = positions::crowded(&mut rng);
        let site = every_chain(&board);
        if site.members.len() < 4 || !liberty_matrix(&board, &site).1.is_exact() {
            continue;
        }
        boards += 1;
        let mut pure = Pure::new(&board, &site.chains()).unwrap();
        for first in Colour::BOTH {
            let mut turn = Turn::first(first);
            let lost = pure.lost(&turn, &mut plenty()).unwrap();
            let count = |colour| (lost & board.stones(colour)).len() as i32;
            let best = plain::most_stones(&board, &board, PointSet::EMPTY, first, false);
            assert_eq!(count(!first) - count(first), best, "{first} first:\n{board}");
            if count(first) > 0 && count(!first) > 0 {
                exchanges += 1;
                let (mut after, mut mover) = (board.clone(), first);
                for _ in 0..20 {
                    let step = pure.best(&turn, &mut plenty()).unwrap();
                    turn = turn.then(step);
                    if let Move::Play(point) = step {
                        after.play(mover, point).unwrap();
                    }
                    mover = !mover;
                }
                let gone = |colour| (board.stones(colour) - after.stones(colour)).len() as i32;
                assert_eq!(gone(!first) - gone(first), best, "{first} first:\n{board}");
            }
        }
    }
    assert!(exchanges >= 5, "{exchanges}");
}

/// Black wins the race from outside, at K1 or L1, and loses it by filling the shared liberty at H1.
#[test]
fn a_race_is_proved_for_a_history_only_before_a_move_that_loses_it() {
    let race = "(;SZ[13:6]AB[de:ge][gf][hd:ld][le][lf]AW[cd:gd][ce][cf:df][he:ke][if]";
    let mut solver = FightSolver::new(Options::default());
    let verdicts = ["aa", "jf", "hf"].map(|point| {
        let walk = Walk::new(&format!("{race};B[{point}])").parse().unwrap());
        let fights =
            solver.fights_before((&walk, 0), walk.positions[0].board.occupied(), &mut plenty());
        Vec::from_iter(fights.iter().map(|it| it.finding))
    });
    assert_eq!(verdicts, [vec![], vec![], vec![Finding::Proved(Verdict::FirstPlayerKills)]]);
}
