//! The solver against a plain minimax, and the claims of Hayward's article.

use std::collections::BTreeSet;
use std::iter::repeat_with;
use std::ops::RangeInclusive;

use goseki_dfpn::Budget;
use rustc_hash::FxHashMap;

use goseki_hex::explanation::{Anchor, Connection, WinSet, mustplay};
use goseki_hex::*;

/// Minimax that knows nothing of Hex but its rules.
#[derive(Default)]
pub(super) struct Minimax {
    reverse: bool,
    known: FxHashMap<(Board, Colour), Colour>,
}

impl Minimax {
    pub fn winner(&mut self, board: &Board, to_play: Colour) -> Colour {
        if let Some(&winner) = self.known.get(&(board.clone(), to_play)) {
            return winner;
        }
        let winner = match board.connected() {
            Some(colour) if self.reverse => !colour,
            Some(colour) => colour,
            None if board.holding(None).any(|cell| self.wins(board, to_play, cell)) => to_play,
            None => !to_play,
        };
        self.known.insert((board.clone(), to_play), winner);
        winner
    }

    fn wins(&mut self, board: &Board, to_play: Colour, cell: Cell) -> bool {
        self.winner(&board.after(&[cell], to_play), !to_play) == to_play
    }
}

/// A board of these sides with this many empty cells, on which nobody has connected.
pub(super) fn random_board(
    random: &mut fastrand::Rng,
    sides: RangeInclusive<usize>,
    empty: usize,
) -> Board {
    loop {
        let board = Board::new(random.usize(sides.clone()), random.usize(sides.clone())).unwrap();
        let mut cells = Vec::from_iter(board.cells());
        random.shuffle(&mut cells);
        let board = board.after(&cells[empty.min(cells.len())..], random_colour(random));
        if board.connected().is_none() {
            return board;
        }
    }
}

/// The same, where whoever moves first wins. Most random boards are decided at a glance.
fn open_board(random: &mut fastrand::Rng, sides: RangeInclusive<usize>, empty: usize) -> Board {
    let is_open = |board: &Board| Colour::BOTH.iter().all(|&first| winner(board, first) == first);
    repeat_with(|| random_board(random, sides.clone(), empty)).find(is_open).unwrap()
}

fn random_colour(random: &mut fastrand::Rng) -> Colour {
    Colour::BOTH[random.usize(..2)]
}

/// The board after `loser` is given every empty cell outside `kept`.
pub(super) fn confined(board: &Board, kept: &[Cell], loser: Colour) -> Board {
    let mut confined = board.clone();
    for cell in board.holding(None).filter(|cell| !kept.contains(cell)) {
        confined.set(cell, Some(loser)).unwrap();
    }
    confined
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn solved(board: &Board, to_play: Colour, options: &Options) -> Solution {
    solve(board, to_play, options, &mut Budget::nodes(1_000_000))
}

fn winner(board: &Board, to_play: Colour) -> Colour {
    solved(board, to_play, &Options::default()).winner.unwrap()
}

fn all_moves(reverse: bool) -> Options {
    let mut options = Options::default();
    (options.all_moves, options.reverse) = (true, reverse);
    options
}

fn square(side: usize) -> Board {
    Board::new(side, side).unwrap()
}

#[test]
fn winners_winning_moves_and_lines_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let board = [random_board, open_board][round % 2](&mut random, 1..=6, 9);
        let to_play = random_colour(&mut random);
        let mut minimax = Minimax { reverse: round % 3 == 0, ..Minimax::default() };
        let solution = solved(&board, to_play, &all_moves(minimax.reverse));
        let winner = minimax.winner(&board, to_play);
        let winning = board.holding(None).filter(|&cell| minimax.wins(&board, to_play, cell));
        assert_eq!(solution.winning, Vec::from_iter(winning), "{to_play} to play\n{board}");
        assert_eq!((solution.winner, solution.undecided), (Some(winner), Vec::new()));
        let (mut board, mut to_play) = (board, to_play);
        for cell in solution.line {
            assert_eq!(board.get(cell), None);
            (board, to_play) = (board.after(&[cell], to_play), !to_play);
            assert_eq!(minimax.winner(&board, to_play), winner, "after {cell}\n{board}");
        }
    }
}

/// Checks each claim of an explanation with `judge`, which names the winner of a position.
fn check_explanation(
    board: &Board,
    to_play: Colour,
    mut judge: impl FnMut(&Board, Colour) -> Colour,
) {
    let solution = solved(board, to_play, &all_moves(false));
    let (winner, explanation) = (solution.winner.unwrap(), solution.explanation.unwrap());
    let context = format!("{to_play} to play\n{board}");
    let refuting = explanation.refutations.iter().map(|refutation| &refutation.win_set);
    for WinSet { key, cells } in explanation.threats.iter().chain(refuting) {
        let after = confined(board, cells, to_play).after(key.as_slice(), !to_play);
        assert_eq!(judge(&after, to_play), !to_play, "{key:?} in {cells:?}, {context}");
    }
    let mut covered = solution.winning;
    for refutation in &explanation.refutations {
        let refuted = [&[refutation.tried][..], &refutation.also].concat();
        assert!(refuted.iter().all(|cell| !refutation.win_set.cells.contains(cell)), "{context}");
        covered.extend(refuted);
    }
    covered.sort_unstable();
    assert_eq!(covered, explanation.mustplay, "{context}");
    assert_eq!(
        judge(&confined(board, &explanation.win_set, !winner), to_play),
        winner,
        "{context}"
    );

    let Connection { links, filled } = explanation.connection.unwrap();
    let end = board.after(&solution.line, to_play);
    let mut carriers: Vec<Cell> = links.iter().flat_map(|link| link.carrier.clone()).collect();
    carriers.extend(&filled.captured[winner]);
    assert_eq!(judge(&confined(&end, &carriers, !winner), !winner), winner, "{context}");
    assert_eq!(carriers.iter().collect::<BTreeSet<_>>().len(), carriers.len(), "{context}");
    let reached =
        links.iter().try_fold(Anchor::Side(0), |at, link| (link.from == at).then_some(link.to));
    assert!(reached == Some(Anchor::Side(1)) || links.is_empty(), "{context}");
}

#[test]
fn minimax_confirms_each_claim_of_an_explanation() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let (board, mut minimax) = (open_board(&mut random, 3..=6, 11), Minimax::default());
        let to_play = random_colour(&mut random);
        check_explanation(&board, to_play, |board, to_play| minimax.winner(board, to_play));
    }
}

/// Positions that minimax can reach seldom need a deep search. A wrong win-set shows in larger
/// ones when the loser really is given the other cells, or when the board is mirrored.
#[test]
fn larger_positions_keep_their_result_when_confined_or_mirrored() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let (board, to_play) = (open_board(&mut random, 5..=7, 30), random_colour(&mut random));
        check_explanation(&board, to_play, winner);
        let winning = |board, to_play| solved(board, to_play, &all_moves(false)).winning;
        let mirrored = board.transposed(|colour| !colour);
        let mut back =
            Vec::from_iter(winning(&mirrored, !to_play).into_iter().map(Cell::transposed));
        back.sort_unstable();
        assert_eq!(winning(&board, to_play), back, "{to_play} to play\n{board}");
    }
}

#[test]
fn a_full_board_has_exactly_one_winner() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let mut board = Board::new(random.usize(1..=14), random.usize(1..=14)).unwrap();
        board.cells().for_each(|cell| board.set(cell, Some(random_colour(&mut random))).unwrap());
        let spans = |colour| {
            board.chains(colour).iter().any(|chain| board.sides_of(chain, colour) == [true; 2])
        };
        assert_ne!(spans(Colour::Black), spans(Colour::White), "\n{board}");
    }
}

#[test]
fn the_acute_corner_and_its_neighbour_lose() {
    let opening =
        |side, cell| winner(&square(side).after(&cells(cell), Colour::Black), Colour::White);
    assert_eq!([2, 3, 4, 5].map(|side| opening(side, "a1")), [Colour::White; 4]);
    assert_eq!([3, 4, 5].map(|side| opening(side, "b1")), [Colour::White; 3]);
    assert_eq!(opening(2, "b1"), Colour::Black);
}

/// Whether Black, to play on 5x5, can finish a chain with this many more stones. A win comes with
/// the cells that it uses, and White need only try the moves inside all of those found so far.
fn connects_within(
    black: u32,
    white: u32,
    stones: u32,
    known: &mut FxHashMap<[u32; 3], Option<u32>>,
) -> Option<u32> {
    const TOP: u32 = 0b11111;
    const LEFT: u32 = 0b00001_00001_00001_00001_00001;
    let spread = |set: u32| {
        let (leftward, rightward) = (set & !LEFT, set & !(LEFT << 4));
        set | set << 5 | set >> 5 | leftward >> 1 | leftward << 4 | rightward << 1 | rightward >> 4
    };
    let reaches = |black: u32, stones: u32| {
        let flood = |mut set: u32| loop {
            match set | (spread(set) | TOP) & black {
                grown if grown == set => break set,
                grown => set = grown,
            }
        };
        let step = |set, _| flood((spread(set) | TOP) & !white & ((1 << 25) - 1));
        (0..stones).fold(flood(0), step) & TOP << 20 != 0
    };
    if !reaches(black, stones) {
        return None;
    }
    if let Some(&result) = known.get(&[black, white, stones]) {
        return result;
    }
    let empty = !(black | white) & ((1 << 25) - 1);
    let result = (0..25).map(|at| 1 << at).filter(|cell| empty & cell != 0).find_map(|cell| {
        let (mut used, mut untried) = (cell, empty & !cell);
        if !reaches(black | cell, 0) {
            // A pass comes first.
            let mut reply = Some(0);
            while let Some(stone) = reply {
                let win = connects_within(black | cell, white | stone, stones - 1, known)?;
                (used, untried) = (used | win, untried & win);
                reply = (untried != 0).then(|| 1 << untried.trailing_zeros());
            }
        }
        Some(used)
    });
    known.insert([black, white, stones], result);
    result
}

#[test]
fn the_centre_wins_five_by_five_with_seven_stones_and_not_six() {
    assert_eq!(winner(&square(5).after(&cells("c3"), Colour::Black), Colour::White), Colour::Black);
    let (centre, mut known) = (1 << 12, FxHashMap::default());
    let mut suffice = |stones: u32| {
        let mut replies = (0..25).map(|at| 1 << at).filter(|&reply| reply != centre);
        replies.all(|reply| connects_within(centre, reply, stones - 1, &mut known).is_some())
    };
    assert!(suffice(7));
    assert!(!suffice(6));
}

#[test]
fn the_win_sets_of_puzzle_four_meet_in_four_cells() {
    let named =
        |names| Vec::from_iter(cells(names).into_iter().map(|cell| Coords::Berge.turn(cell)));
    let threats = [
        "M6 N6 M7 M8 N8 L10 M10 L12 M11",
        "N6 N5 M6 M8 N8 L10 M10 L12 M11",
        "K9 L6 M6 L10 K11 M11 L12",
    ]
    .map(|names| WinSet { key: named(names).first().copied(), cells: named(names) });
    let region = mustplay(square(14).cells(), &threats);
    assert_eq!(region, named("M6 L10 M11 L12"));
    assert_eq!(region, cells("f13 j12 k13 l12"));
}

#[test]
fn the_first_player_wins_reverse_hex_on_even_boards() {
    let winning = |side| solved(&square(side), Colour::Black, &all_moves(true)).winning;
    assert_eq!(winning(2), cells("a1 b2"));
    assert_eq!(winning(3), []);
    let losing = Vec::from_iter(square(4).cells().filter({
        let winning = winning(4);
        move |cell| !winning.contains(cell)
    }));
    assert_eq!(losing, cells("b3 c2"));
}

#[test]
fn the_player_with_the_shorter_way_wins_even_moving_second() {
    let solution = solved(&Board::new(5, 4).unwrap(), Colour::Black, &all_moves(false));
    assert_eq!(solution.winning.len(), 20);
    assert_eq!(winner(&Board::new(4, 5).unwrap(), Colour::Black), Colour::White);
}

#[test]
fn every_width_of_set_solves_a_ladder_of_bridges() {
    for side in [7, 11, 13, 19] {
        let mut board = square(side);
        for step in 0..side / 2 {
            board
                .set(Cell::new(side - 3 - step, 1 + 2 * step).unwrap(), Some(Colour::Black))
                .unwrap();
        }
        let solution = solved(&board, Colour::White, &all_moves(false));
        assert_eq!(solution.winner, Some(Colour::Black));
        assert_eq!(solution.explanation.unwrap().connection.unwrap().links.len(), side / 2 + 1);
    }
}

#[test]
fn a_small_budget_or_table_never_changes_an_answer() {
    let mut options = all_moves(false);
    options.memory = 0;
    let truth = solved(&square(5), Colour::Black, &options).winning;
    assert_eq!(truth, cells("a4 a5 b2 b3 b4 c2 c3 c4 d2 d3 d4 e1 e2"));
    for nodes in [0, 1, 3, 10, 30, 100] {
        let part = solve(&square(5), Colour::Black, &options, &mut Budget::nodes(nodes));
        assert_ne!(part.winner, Some(Colour::White));
        assert!(!part.undecided.is_empty());
        assert!(part.winning.iter().all(|cell| truth.contains(cell)));
        assert!(
            truth.iter().all(|cell| part.winning.contains(cell) != part.undecided.contains(cell))
        );
    }
}
