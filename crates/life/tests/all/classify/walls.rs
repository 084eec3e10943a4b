//! Which chains are walls, and the proofs that rest on them.

use fastrand::Rng;
use goseki_checker::Verified;
use goseki_go::{Board, Colour, Move, Point, PointSet, Rules, Size};

use super::{frame_of, plenty, points};
use crate::plain;
use crate::positions::Room;
use goseki_life::search::{Aim, Question, Threats, Turn};
use goseki_life::*;

/// The room with a large territory behind each wall, in place of its two eyes. The walls still live,
/// but are not pass-alive.
fn opened(room: &Room) -> Board {
    let mut board = Board::new(Size::new(9, 12).unwrap());
    let is_split = room.board.get(Point::at(7, 6)) == Some(Colour::Black);
    for point in board.size().points().iter() {
        let divides = is_split && (3..5).contains(&point.x());
        let from = Point::at(point.x(), point.y().min(5));
        board.set(point, room.board.get(from).filter(|_| point.y() < 6 || divides));
    }
    board
}

/// Whether the plain solver finds the outcome true of the room. `None` if that is too large.
fn is_true(room: &Room, stake: PointSet, first: Colour, outcome: Outcome) -> Option<bool> {
    let owner = room.board.get(stake.first()?)?;
    let ask = |side, aim, threats| {
        let question = Question::new(side, aim, vec![stake], threats);
        Some(plain::solve(&room.board, &room.points, &question, 3_000)?[first])
    };
    Some(match outcome {
        Outcome::Kill(_) => ask(!owner, Aim::Kill, Threats::Held(owner, 1))?,
        Outcome::Life(_) => ask(owner, Aim::Live, Threats::Held(!owner, 1))?,
        Outcome::Ko { favours, .. } => ask(!owner, Aim::Kill, Threats::None)? == (favours != owner),
        _ => {
            !ask(!owner, Aim::Kill, Threats::Held(!owner, 1))?
                && !ask(owner, Aim::Live, Threats::Held(!owner, 1))?
        }
    })
}

/// Nothing is declared here. The classifier has to find the safe chains, refuse the others, and grow
/// its area from the stake's liberties.
#[test]
fn walls_that_are_found_and_areas_that_grow_give_the_plain_answer() {
    let (mut classifier, mut compared, mut grown, mut refused) =
        (Classifier::new(1 << 24), 0, 0, 0);
    for seed in 0..250 {
        let room = Room::random(&mut Rng::with_seed(seed));
        let (board, stake) = (opened(&room), room.chains()[0]);
        let frame = frame_of(&board, &Proposal { stakes: vec![stake], ..Proposal::default() });

        for first in Colour::BOTH {
            let mut budget = plenty();
            let inquiry = &mut classifier.inquire(&frame, &mut budget);
            let mut found =
                inquiry.capped(20_000, |it| it.classify(&Turn::first(first), Outcome::Seki));
            inquiry.sharpen_ko(&mut found);
            let Some(proof) = found.proved() else { continue };
            let case = format!("seed {seed}, {first} first, {:?}\n{board}", proof.outcome());
            assert!(
                !matches!(inquiry.capped(20_000, |it| it.verify([&proof])), Verified::Refuted(_)),
                "{case}"
            );
            let Some(is_true) = is_true(&room, stake, first, proof.outcome()) else { continue };
            assert!(is_true, "{case}");
            let walls = frame.walls_round(&proof.area());
            compared += usize::from(!walls.is_subset(&frame.setting.pass_alive));
            grown += usize::from(!proof.area().is_subset(&frame.area()));
            refused += usize::from((proof.area() & board.occupied()) != stake);
        }
    }
    assert!(compared > 200 && grown > 30 && refused > 50, "{compared} {grown} {refused}");
}

/// The outcome for the chains at `stones`, and the walls of its proof.
fn proved(rows: &str, stones: &str, first: Colour) -> (Outcome, PointSet) {
    let setting = Setting::new(&rows.parse().unwrap(), Rules::Chinese);
    let stones = setting.board.whole_chains(&points(stones));
    let frame = Frames::round(&setting, stones, Need::Some).unwrap().for_proofs;
    let (mut classifier, mut budget) = (Classifier::new(1 << 24), plenty());
    let found =
        classifier.inquire(&frame, &mut budget).classify(&Turn::first(first), Outcome::Seki);
    let proof = found.proved().unwrap();
    (proof.outcome(), frame.walls_round(&proof.area()))
}

/// On paper the two long chains are in seki, but White first captures the wall at K4.
#[test]
fn the_papers_game_is_no_proof_beside_a_wall_in_atari() {
    let rows = "............./............./............./..........OOO/..OOOOOOOXXXX/..OXXXXXXOOOO/..OXXXXX.OOOO/..OXXXXX.OOOO";
    assert_eq!(proved(rows, "E1 K1", Colour::White).0, Outcome::Kill(Colour::White));
}

/// White's L2 captures the two stones at K3, which have three liberties and look like part of the wall.
#[test]
fn cutting_stones_that_can_be_captured_are_no_wall() {
    let rows = "............/............/.....OOOOOO./........X.../.......OOXX./.....XXXXOO./..X.XOOOOXO./....XO...X../............";
    let (outcome, walls) = proved(rows, "G3", Colour::White);
    assert_eq!(outcome, Outcome::Life(Colour::White));
    assert!(!walls.contains("K3".parse().unwrap()));
}

/// Each long chain on the first line has six liberties, and only the black one is asked about.
#[test]
fn a_group_with_one_eye_is_no_wall_whatever_its_liberties() {
    let rows = ".X.XXXXXOOOO.O./XXXXXXXXOOOOOOO/.....OOOX....../OOOOOO.OXXXXXXX";
    assert_eq!(proved(rows, "J1", Colour::Black).0, Outcome::Life(Colour::Black));
    assert_eq!(proved(rows, "J1", Colour::White).0, Outcome::Kill(Colour::White));
}

/// The two black stones are dead where they stand, but a white move far away is read in a wider area.
#[test]
fn another_best_move_brings_the_area_in_which_it_wins() {
    let board: Board = "......./.O.OO../OOOOO../XX.OO..".parse().unwrap();
    let frame =
        frame_of(&board, &Proposal { stakes: vec![points("A1 B1")], ..Proposal::default() });
    let (mut classifier, mut budget, mut wider) = (Classifier::new(1 << 24), plenty(), 0);
    let inquiry = &mut classifier.inquire(&frame, &mut budget);
    let proof = inquiry.classify(&Turn::first(Colour::White), Outcome::Seki).proved().unwrap();
    for by in board.empty().iter().map(Move::Play) {
        let mut other = BestPlay::from(proof.clone());
        if inquiry.keeps(&proof, by).unwrap() {
            inquiry.set_best(&mut other, by).unwrap();
            assert!(matches!(inquiry.replay(other.lemmas()), Verified::Confirmed { .. }), "{by}");
            wider += usize::from(!other.area().is_subset(&proof.area()));
        }
    }
    assert!(wider > 0);
}

/// D5 is safe by itself. But after Black C5, White D4 and Black D6, it is captured with the others.
#[test]
fn joining_a_safe_stone_is_no_life_if_both_are_then_caught() {
    let rows =
        "......O../...O.O.../..OOO..../.OX....../.X.O.X.../.XO.X..../.XOOX..../.XXXXX.O./.........";
    assert!(Setting::new(&rows.parse().unwrap(), Rules::Chinese).support(&points("D5")).is_some());
    assert_eq!(proved(rows, "C3", Colour::Black).0, Outcome::Kill(Colour::Black));
}

/// The longest chain cannot be killed. But Black can take at F6 and then fill the shared liberties,
/// which makes it a ko for the long white chain. The stone at E6 must not hide that behind a seki.
#[test]
fn a_ko_for_the_long_rival_is_no_seki_though_a_third_chain_is_at_stake() {
    let rows = ".O.OOOOOOO./OOOXXOOOOOO/XXXXO.OOOOO/.XXXXOOOOOO/XXXXXXXXOOO/OO.OO.OOXXX/.OOOOOOXX.X/OOXXXXXX.XX";
    let (outcome, _) = proved(rows, "A4 A3 E6", Colour::Black);
    assert!(matches!(outcome, Outcome::Ko { .. }), "{outcome:?}");
}
