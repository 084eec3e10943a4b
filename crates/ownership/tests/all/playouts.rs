use goseki_go::Size;

use goseki_go::{Board, Colour, Point};
use goseki_ownership::playouts::grid::{Cell, Content, Grid, STRIDE};
use goseki_ownership::playouts::*;

fn guess(rows: &str) -> (Board, Guess) {
    let board = rows.parse().unwrap();
    let guess = goseki_ownership::playouts::guess(&board, Effort::NORMAL);
    (board, guess)
}

fn cell(point: Point) -> Cell {
    (Cell::from(point.y()) + 1) * STRIDE + Cell::from(point.x()) + 1
}

fn content(stone: Option<Colour>) -> Content {
    stone.map_or(Content::Empty, |colour| {
        if colour == Colour::Black { Content::Black } else { Content::White }
    })
}

#[test]
fn the_grid_captures_and_sees_atari_as_the_plain_board_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in [(3, 2), (5, 5), (25, 4), (4, 25)] {
        let mut board = Board::new(Size::new(width, height).unwrap());
        let mut grid = Grid::new(board.size().points().iter().map(cell));
        for colour in Colour::BOTH.into_iter().cycle().take(600) {
            let Some(point) = rng.choice(board.empty().iter().collect::<Vec<_>>()) else {
                continue;
            };
            let prospect = grid.prospect(content(Some(colour)), cell(point));
            let played = board.play(colour, point);
            assert_eq!(played.is_ok(), prospect.captures > 0 || !prospect.liberties.none());
            let Ok(captured) = played else { continue };
            grid.place(content(Some(colour)), cell(point));
            captured.iter().for_each(|stone| grid.capture(cell(stone), drop));
            for chain in board.chains() {
                let stone = cell(chain.stones.first().unwrap());
                assert_eq!(grid.at(stone), content(Some(chain.colour)));
                assert_eq!(usize::from(grid.size(stone)), chain.stones.len());
                let last = grid.in_atari(stone).then(|| grid.liberties(stone).last());
                assert_eq!(
                    last,
                    chain.liberties.first().filter(|_| chain.liberties.len() == 1).map(cell)
                );
            }
        }
    }
}

#[test]
fn playouts_keep_a_seki() {
    let sekis = [
        // No eyes, with an outside liberty to fill first.
        ".O.O.O.O.O/OOOOOOOOOO/OXXXXXXX.O/OX.OOO.XOO",
        // An eye each, where the small chain must not be given up as a nakade.
        ".O.O.OO/OOOOOOO/XXXXXXO/O.X.XXO/.OXXXOO",
    ];
    for rows in sekis {
        let (board, guess) = guess(rows);
        assert!(board.stones(Colour::Black).is_subset(&guess.seki), "{rows}");
    }
}

#[test]
fn playouts_kill_one_big_eye() {
    for eye in ["OXXXXXXO/OX.OO.XO", "OXXXXXOO/OX.O.XOO"] {
        let (board, guess) = guess(&format!(".O.O.O.O/OOOOOOOO/{eye}"));
        assert_eq!(guess.dead, board.stones(Colour::Black), "{eye}");
    }
}

#[test]
fn a_square_of_four_does_not_pass_for_alive() {
    let (board, guess) = guess(".O.O.O.O/OOOOOOOO/OXXXXOOO/OX..XOOO/OX..XOOO");
    assert!(!guess.alive.intersects(&board.stones(Colour::Black)));
}

#[test]
fn a_mirror_image_with_the_colours_swapped_gets_the_same_votes() {
    let rows = "......./.X...O./...X.../.O...../....O..";
    let swap = |stone| match stone {
        'X' => 'O',
        'O' => 'X',
        other => other,
    };
    let ((board, one), (_, other)) =
        (guess(rows), guess(&rows.chars().rev().map(swap).collect::<String>()));
    assert!(!one.doubtful.is_empty());
    for point in board.size().points().iter() {
        let turned = Point::at(6 - point.x(), 4 - point.y());
        assert_eq!(one.share(Colour::Black, point), other.share(Colour::White, turned));
    }
}

#[test]
fn stones_that_were_set_up_with_no_liberty_are_dead() {
    let (board, guess) = guess("OOOOOOOO./XXXXXXX../XXOOOXX..");
    assert!(guess.dead.contains("D1".parse().unwrap()), "{board}");
}

#[test]
fn a_board_is_finished_once_its_borders_are_closed_whatever_lies_dead_inside() {
    let is_finished = |gap: &str| {
        let closed = ["....XO..."; 3].join("/");
        let board: Board = format!("{closed}/.O..XO.../....XO.../{closed}/{gap}").parse().unwrap();
        goseki_ownership::guess(&board, Effort::QUICK).is_finished(&board)
    };
    assert!(is_finished("....XO..."));
    assert!(is_finished("...XX.OO."));
    assert!(!is_finished("........."));
}
