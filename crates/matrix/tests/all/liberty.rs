//! The liberty game against the paper's solver, the books' races, and Go on a plain board.

use fastrand::Rng;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet, Size, pass_alive};

use goseki_matrix::liberty::*;
use goseki_matrix::{Class, Game, Matrix, Solver};

fn plenty() -> Budget {
    Budget::nodes(1_000_000)
}

/// A race of one chain a side, each as (eye, outside liberties).
fn race(shared: u32, black: (usize, usize), white: (usize, usize)) -> Class {
    let margin = |(eye, outside)| vec![Margin { eye, outside }];
    let margins = ByColour { black: margin(black), white: margin(white) };
    Widened { matrix: Matrix::from_rows(&[[shared]]).unwrap(), margins }
        .class(&mut plenty())
        .unwrap()
}

#[test]
fn with_no_margins_it_is_the_papers_game() {
    let (mut solver, mut sekis) = (Solver::new(Game::Seki), 0);
    for (size, height) in [((1, 1), 5), ((1, 3), 3), ((2, 2), 4), ((2, 3), 2), ((3, 3), 1)] {
        for widened in Widened::all(size, height, Margin::default()) {
            let class = widened.class(&mut plenty()).unwrap();
            assert_eq!(
                Some(class),
                solver.class(&widened.matrix, &mut plenty()),
                "{}",
                widened.matrix
            );
            sekis += usize::from(class.is_seki());
        }
    }
    assert!(sekis > 20, "{sekis}");
}

#[test]
fn a_census_has_each_fight_once() {
    // The eyeless chain between two others, of which none, one or both have an eye; and the same with an eye.
    assert_eq!(Widened::all((1, 2), 1, Margin { eye: 1, outside: 0 }).count(), 6);
    assert_eq!(Widened::all((2, 2), 1, Margin::default()).count(), 2);
}

#[test]
fn eyes_are_worth_what_the_books_say() {
    assert_eq!((1..=7).map(worth).collect::<Vec<_>>(), [1, 2, 3, 5, 8, 12, 17]);
}

/// Black has an eye and White none, so all the shared liberties count for Black.
#[test]
fn an_eye_against_none_is_never_a_seki() {
    for (shared, eye, outside) in [(1, 1, 0), (3, 1, 2), (2, 4, 1), (2, 5, 3)] {
        let blacks = shared as usize + worth(eye) + outside;
        let classes = [blacks - 1, blacks, blacks + 1]
            .map(|whites| race(shared, (eye, outside), (0, whites)));
        assert_eq!(
            classes,
            [Class::RowWins, Class::FirstWins, Class::ColumnWins],
            "{shared} {eye} {outside}"
        );
    }
}

#[test]
fn equal_eyes_make_a_seki_and_a_larger_eye_takes_the_shared_liberties() {
    assert_eq!(race(1, (1, 0), (1, 0)), Class::CompleteSeki);
    assert_eq!(race(2, (1, 2), (1, 0)), Class::RowWinsOrDraw);
    assert!(race(2, (3, 0), (1, 1)).is_seki() && race(2, (5, 0), (5, 1)).is_seki());
    // Black has 5 + 3 and White 3 + 5.
    assert_eq!(race(3, (4, 0), (3, 5)), Class::FirstWins);
}

/// The class of the stones that are not in the top row, or joined to it.
fn on_board(rows: &str) -> Class {
    let board: Board = rows.parse().unwrap();
    let top =
        board.size().points().iter().filter(|it| it.y() + 1 == board.size().height()).collect();
    let walls = board.whole_chains(&top);
    let game = OnBoard::exact(&board, &(board.size().points() - walls)).unwrap().game;
    LibertySolver::default().class(&game, &mut plenty()).unwrap()
}

#[test]
fn what_a_capture_leaves_decides_between_a_seki_and_a_nakade() {
    assert_eq!(on_board("OOOOOOOOO/OXXXXXXXO/OX.OOO.XO"), Class::CompleteSeki);
    assert_eq!(on_board("OOOOOOOO/OXXXXXXO/OX.OO.XO"), Class::ColumnWins);
    assert_eq!(on_board("OOOOOO/XXXXXO/.XXXXO/OOO.XO"), Class::ColumnWins);
}

/// White's capture at H1 makes an eye. All that is left open round White then touches Black.
#[test]
fn a_region_with_an_eye_of_the_opponents_is_no_eye() {
    let board: Board = "OOOOOXXXXX/OXXXXOOOOX/OX.X.OX.OX".parse().unwrap();
    let walls = board.whole_chains(&["A1", "K1"].iter().map(|it| it.parse().unwrap()).collect());
    let area = board.size().points() - walls;
    let on_board = OnBoard::exact(&board, &area).unwrap();
    let after = on_board.play(&on_board.game.start(), Colour::White, "H1".parse().unwrap());
    assert!(after.unwrap().captures);
    assert!(!on_board.lives(&after.unwrap().state, Colour::Black, &area));
}

/// Random play on a crowded board, with the board itself as the judge.
#[test]
fn an_exact_game_has_the_moves_the_captures_and_the_lives_of_the_board() {
    let (mut rng, mut captures, mut lives) = (Rng::with_seed(1), 0, 0);
    for _ in 0..3_000 {
        let mut board = Board::new(Size::new(rng.u8(3..=6), rng.u8(3..=4)).unwrap());
        let (all, bias) = (board.size().points(), rng.u8(2..=6));
        for point in all.iter() {
            let colour = if rng.u8(..8) < bias { Colour::Black } else { Colour::White };
            board.set(point, (rng.u8(..4) > 0).then_some(colour));
        }
        let is_legal = board.chains().all(|chain| !chain.liberties.is_empty());
        let Some(on_board) = OnBoard::exact(&board, &all).filter(|_| is_legal) else { continue };
        let (mut state, start) = (on_board.game.start(), board.clone());
        for _ in 0..8 {
            for side in Colour::BOTH {
                let alive = pass_alive(&board, side).stones.intersects(&start.stones(side));
                assert_eq!(on_board.lives(&state, side, &all), alive, "{side}\n{board}");
                lives += usize::from(alive);
            }
            let Some(point) = rng.choice(board.empty().iter().collect::<Vec<_>>()) else { break };
            let side = Colour::BOTH[rng.usize(..2)];
            let (after, taken) = (on_board.play(&state, side, point), board.play(side, point).ok());
            assert_eq!(
                after.map(|it| it.captures),
                taken.map(|it| it != PointSet::EMPTY),
                "{side} {point}\n{board}"
            );
            match after {
                Some(After { captures: true, .. }) => {
                    captures += 1;
                    break;
                }
                Some(after) => state = after.state,
                None => {}
            }
        }
    }
    assert!(captures > 300 && lives > 100, "{captures} {lives}");
}
