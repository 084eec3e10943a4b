//! Each kind of reasoning on its own.

use goseki_dfpn::{Budget, Search};
use goseki_go::ByColour;

use crate::solve::{Minimax, confined, random_board};
use goseki_hex::engine::bits::Bits;
use goseki_hex::engine::connections::{Connections, Effort};
use goseki_hex::engine::game::Hex;
use goseki_hex::engine::graph::{Graph, Numbering, State};
use goseki_hex::engine::survey::Surveyor;
use goseki_hex::engine::templates;
use goseki_hex::{Board, Cell, Colour};

fn graph(board: &Board) -> (Graph<1>, Numbering) {
    let numbering = Numbering::new(board);
    (Graph::new(board, &numbering), numbering)
}

fn connections(board: &Board, colour: Colour, templates: bool) -> Connections<1> {
    let (graph, numbering) = graph(board);
    let templates =
        if templates { templates::place(board, &numbering, colour) } else { Vec::new() };
    let mut connections = Connections::new(colour, templates);
    connections.search(&graph, Effort::THOROUGH);
    connections
}

fn is_linked(diagram: &str) -> bool {
    connections(&diagram.parse().unwrap(), Colour::Black, false).side_to_side().is_some()
}

#[test]
fn h_search_derives_the_bridge_and_most_edge_templates() {
    assert!(is_linked("OXO/..O/XOO"));
    assert!(is_linked("OOXO/OOX./O.../...."));
    assert!(!is_linked("OOXO/OOX./O.../...O"));
    // The cell opposite the stone may be the opponent's, if both flanks are free.
    assert!(is_linked("OOOXO/OO.X./O..../..O.."));
    assert!(!is_linked("OOOXO/OOOX./O..../..O.."));
    assert!(is_linked("OOOOOXOO/OOOO.X.O/OO....../O...O.../........"));
}

/// The template on Black's second side, its stone tied to the first, and all else White's.
fn walled_in(mirror: isize) -> Board {
    let (height, carrier, stone) = (templates::HEIGHT, templates::shape(), 7);
    let mut board = confined(&Board::new(13, height + 2).unwrap(), &[], Colour::White);
    for row in [0, 1] {
        board.set(Cell::new(stone, row).unwrap(), Some(Colour::Black)).unwrap();
    }
    for (up, across) in carrier {
        let column = stone as isize + (mirror * across - (height - up) as isize) / 2;
        board.set(Cell::new(column as usize, height + 1 - up).unwrap(), None).unwrap();
    }
    board
}

#[test]
fn search_proves_the_narrow_fourth_row_template() {
    for mirror in [1, -1] {
        let board = walled_in(mirror);
        let surveyor =
            Surveyor::new(ByColour::from_fn(|colour| Connections::new(colour, Vec::new())));
        let state = State { graph: graph(&board).0, to_play: Colour::White };
        let mut game = Hex::new(surveyor, 1 << 20);
        let solved = Search::new(1 << 20).solve(&mut game, &state, &mut Budget::nodes(10_000));
        assert!(!solved.unwrap().won, "\n{board}");
        assert_eq!(connections(&board, Colour::Black, false).side_to_side(), None, "\n{board}");
    }
}

#[test]
fn the_template_fits_every_side_with_its_whole_carrier() {
    for mirror in [1, -1] {
        let board = walled_in(mirror);
        let mut turned = board.clone();
        for (cell, opposite) in board.cells().zip(Vec::from_iter(board.cells()).into_iter().rev()) {
            turned.set(cell, board.get(opposite)).unwrap();
        }
        for board in [board, turned] {
            let mirrored = board.transposed(|colour| !colour);
            for (board, colour) in [(board, Colour::Black), (mirrored, Colour::White)] {
                let carrier = connections(&board, colour, true).side_to_side();
                assert_eq!(carrier, Some(graph(&board).0.empty), "\n{board}");
            }
        }
    }
}

#[test]
fn a_second_row_stone_captures_two_cells_and_four_neighbours_kill_one() {
    let filled = |diagram: &str| {
        let (mut graph, numbering) = graph(&diagram.parse().unwrap());
        let fill = graph.fill(graph.empty);
        format!(
            "{:?}",
            [fill.captured.black, fill.captured.white, fill.dead].map(|set| numbering.cells(set))
        )
    };
    assert_eq!(filled("......./...X.../......./......./......."), "[[d1, e1], [], []]");
    assert_eq!(filled("......./......./...OO../..O.O../......./......./......."), "[[], [], [d4]]");
}

#[test]
fn a_walled_in_template_is_captured_whole_and_an_open_one_is_not() {
    let captured = |diagram: &str| {
        let board = diagram.parse().unwrap();
        let regions = connections(&board, Colour::Black, false);
        regions.enclosed(&graph(&board).0).map(|(region, _)| region.len()).sum::<usize>()
    };
    assert_eq!(captured("OOO.O/OOOXO/OOOX./OO.../....."), 8);
    assert_eq!(captured("XOO.O/.OOXO/.OOX./...../....."), 0);
}

#[test]
fn filling_and_killing_never_change_the_winner() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let (board, mut minimax) = (random_board(&mut random, 3..=6, 9), Minimax::default());
        let mut winners = |board: &Board| Colour::BOTH.map(|first| minimax.winner(board, first));
        let (mut graph, numbering) = graph(&board);
        for (cell, colour) in graph.empty.into_iter().flat_map(|at| Colour::BOTH.map(|it| (at, it)))
        {
            for killer in numbering.cells(graph.killers(cell, colour)).into_iter().take(2) {
                let killed = board.after(&[killer], colour);
                let [black, white] =
                    Colour::BOTH.map(|it| killed.after(&[numbering.cell(cell)], it));
                assert_eq!(winners(&black), winners(&white), "\n{killed}");
            }
        }
        graph.fill(Bits::ALL);
        let filled = Colour::BOTH.into_iter().fold(board.clone(), |board, colour| {
            let stones = numbering.cells(graph.reach[colour].stones);
            stones.into_iter().fold(board, |board, cell| board.after(&[cell], colour))
        });
        assert_eq!(winners(&board), winners(&filled), "\n{board}");
    }
}
