//! The model against the plain solver, and its proofs against the checker.

mod walls;

use fastrand::Rng;
use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Point, PointSet, Rules};

use crate::plain;
use crate::positions::Room;
use goseki_life::search::{Aim, Question, THREATS, Threats, Turn};
use goseki_life::*;

fn plenty() -> Budget {
    Budget::nodes(300_000)
}

fn points(names: &str) -> PointSet {
    names.split(' ').map(|name| name.parse::<Point>().unwrap()).collect()
}

fn frame_of(board: &Board, proposal: &Proposal) -> Frame {
    Frame::new(&Setting::new(board, Rules::Chinese), proposal).unwrap()
}

/// The walls lose their eyes, so that they are only declared, and the area is a random part of the
/// room. What is proved there must be true of the whole room.
#[test]
fn a_proof_in_a_part_of_a_room_holds_for_all_of_it() {
    let (mut classifier, mut proved, mut with_rim, mut open) = (Classifier::new(1 << 24), 0, 0, 0);
    for seed in 0..500 {
        let mut random = Rng::with_seed(seed);
        let room = Room::random(&mut random);
        let question = room.question(&mut random);
        let Some(expected) = plain::solve(&room.board, &room.points, &question, 4_000) else {
            continue;
        };
        let mut board = room.board.clone();
        (0..9).for_each(|x| board.set(Point::at(x, 6), None));
        let area: PointSet = room.points.iter().filter(|_| random.u8(..4) == 0).collect();
        let stakes = question.targets.iter().chain(&question.counted).copied().collect();
        let walls = Walls::Named(board.occupied() - room.points);
        let proposal =
            Proposal { is_fixed: true, is_named: true, ..Proposal::new(stakes, area, walls) };
        let frame = frame_of(&board, &proposal);
        for first in Colour::BOTH {
            let Ok(lemma) = classifier.inquire(&frame, &mut plenty()).prove(
                &question,
                &Turn::first(first),
                first,
            ) else {
                open += 1;
                continue;
            };
            assert_eq!(
                lemma.succeeds(),
                expected[first],
                "seed {seed}, {first} first, {lemma:?}\n{board}"
            );
            proved += 1;
            with_rim += usize::from(!frame.rim(&lemma.area).is_empty());
        }
    }
    assert!(proved > 300 && with_rim > 30 && open > 5, "{proved} {with_rim} {open}");
}

#[test]
fn the_checker_confirms_true_claims_and_no_false_one() {
    let (mut classifier, mut confirmed, mut refuted) = (Classifier::new(1 << 24), 0, 0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let room = Room::random(&mut random);
        let (question, turn) = (room.question(&mut random), Turn::first(Colour::Black));
        let frame =
            frame_of(&room.board, &Proposal { stakes: room.chains(), ..Proposal::default() });
        let lemma = classifier
            .inquire(&frame, &mut plenty())
            .prove(&question, &turn, Colour::Black)
            .unwrap();
        let mut check =
            |lemma: Lemma| classifier.inquire(&frame, &mut Budget::nodes(20_000)).replay(&[lemma]);
        let (truth, lie) = (check(lemma.clone()), check(Lemma { winner: !lemma.winner, ..lemma }));
        assert!(
            !matches!(truth, Verified::Refuted(_)),
            "seed {seed}: {truth:?} {question:?}\n{}",
            room.board
        );
        assert!(
            !matches!(lie, Verified::Confirmed { .. }),
            "seed {seed}: {question:?}\n{}",
            room.board
        );
        confirmed += usize::from(truth != Verified::Unfinished);
        refuted += usize::from(lie != Verified::Unfinished);
    }
    assert!(confirmed > 290 && refuted > 150, "{confirmed} {refuted}");
}

fn outcome(rows: &str, stakes: &str, first: Colour) -> Option<Outcome> {
    let (board, mut classifier): (Board, _) = (rows.parse().unwrap(), Classifier::new(1 << 24));
    let stakes = points(stakes).iter().map(|stone| board.whole_chains(&stone.into())).collect();
    let frame = frame_of(&board, &Proposal { stakes, is_named: true, ..Proposal::default() });
    Some(
        classifier
            .inquire(&frame, &mut plenty())
            .classify(&Turn::first(first), Outcome::Seki)
            .proved()?
            .outcome(),
    )
}

#[test]
fn eight_stones_in_the_corner_leave_their_captor_a_ko() {
    let rows = ".O.OOO/OOOOOO/XXXXOO/OO.XOO/OOOXOO/OOOXOO";
    assert!(matches!(outcome(rows, "A4 A1", Colour::Black), Some(Outcome::Ko { .. })));
}

#[test]
fn a_stone_that_is_taken_back_at_once_is_not_killed() {
    // White captures B1 at A1, and Black takes the three stones.
    let rows = ".X.XX/XXXXX/OOXXX/.XOOX";
    assert_eq!(outcome(rows, "B1", Colour::White), Some(Outcome::Life(Colour::Black)));
}

#[test]
fn stones_in_a_ladder_do_not_live_by_running() {
    let rows =
        "........./........./........./........./........./..OO...../.OXX...../..OOO..../.........";
    assert_eq!(outcome(rows, "C3", Colour::White), Some(Outcome::Kill(Colour::White)));
    // The ladder is followed to the far edge, which the budget allows on a smaller board.
    let rows = "....../....../..OO../.OXX../..OOO./......";
    assert_eq!(outcome(rows, "C3", Colour::Black), Some(Outcome::Kill(Colour::White)));
}

/// Each of the two white stones by the gap is safe, but Black's double atari between them takes one.
#[test]
fn stones_that_a_double_atari_threatens_are_not_both_walls() {
    let board: Board = "......./......./..X.X../..O.O../OOXXXOO/OOX.XOO".parse().unwrap();
    let stakes = vec![board.whole_chains(&points("C1"))];
    let frame = frame_of(&board, &Proposal { stakes, ..Proposal::default() });
    let walls = frame.walls_at(&board.occupied());
    assert!(!points("C3 E3").is_subset(&walls));
    assert!(points("A1 G1").is_subset(&walls) || frame.area().intersects(&points("A1 G1")));
}

/// Stones with many liberties are no wall if all of them lie inside the group that is asked about.
#[test]
fn stones_inside_a_group_are_no_wall_for_its_death() {
    let rows = ".O.OOOOO/OOOOOOOO/OXXXXXXO/OX....XO/OX.OO.XO/OXXXXXXO/OOOOOOOO";
    assert_eq!(outcome(rows, "B2", Colour::Black), Some(Outcome::Seki));
}

#[test]
fn a_repetition_is_a_cycle_only_with_no_pass_in_it() {
    let eternal_life = include_str!("../../../../../examples/kinds/eternal-life.txt");
    let two_for_one = include_str!("../../../../../examples/kinds/sending-two-returning-one.txt");
    assert_eq!(outcome(&two_for_one.replace(' ', ""), "A3", Colour::White), Some(Outcome::Seki));
    let found = |first| outcome(&eternal_life.replace(' ', ""), "A2 B1", first);
    assert_eq!(found(Colour::Black), Some(Outcome::Kill(Colour::Black)));
    assert!(matches!(found(Colour::White), Some(Outcome::Ko { .. })));
}

/// Black's lead in area on a room after best play, if endless play counts as `endless`.
fn plain_count(room: &Room, first: Colour, endless: i32) -> Option<i32> {
    let lead = |board: &Board| {
        let reach = |colour: Colour| board.stones(colour).grown().flood(&board.empty());
        let area = |it: Colour| ((board.stones(it) | (reach(it) - reach(!it))) & room.points).len();
        area(Colour::Black) as i32 - area(Colour::White) as i32
    };
    // A state is a board, the side to move, the banned point and the passes in a row.
    let mut states = vec![(room.board.clone(), first, None, 0)];
    let mut index = std::collections::HashMap::from([(states[0].clone(), 0)]);
    let mut children: Vec<Vec<usize>> = Vec::new();
    while let Some((board, mover, ko, passes)) = states.get(children.len()).cloned() {
        let mut nexts =
            vec![(board.clone(), !mover, None, if ko.is_some() { 0 } else { passes + 1 })];
        for point in (board.empty() & room.points).iter().filter(|&it| Some(it) != ko) {
            let mut next = board.clone();
            if let Ok(captured) = next.play(mover, point) {
                nexts.push((next.clone(), !mover, next.ko_after(point, &captured), 0));
            }
        }
        let mut place = |state: (Board, Colour, Option<Point>, u8)| {
            *index.entry(state.clone()).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            })
        };
        children.push(nexts.into_iter().filter(|_| passes < 2).map(&mut place).collect());
        (states.len() < 6_000).then_some(())?;
    }
    let mut values: Vec<i32> =
        states.iter().map(|it| if it.3 == 2 { lead(&it.0) } else { endless }).collect();
    loop {
        let before = values.clone();
        for (at, state) in states.iter().enumerate().rev() {
            let after = children[at].iter().map(|&it| values[it]);
            let best = if state.1 == Colour::Black { after.max() } else { after.min() };
            values[at] = best.unwrap_or(values[at]);
        }
        if values == before {
            return Some(values[0]);
        }
    }
}

#[test]
fn the_count_agrees_with_a_plain_minimax() {
    let (mut classifier, mut exact) = (Classifier::new(1 << 24), 0);
    for seed in 0..120 {
        let (room, first) =
            (Room::random(&mut Rng::with_seed(seed)), Colour::BOTH[seed as usize % 2]);
        let proposal = Proposal { stakes: room.chains(), ..Proposal::default() };
        let frame = frame_of(&room.board, &proposal);
        if frame.counted() != Some(room.points) {
            continue;
        }
        let Some(low) = plain_count(&room, first, -99) else { continue };
        let high = plain_count(&room, first, 99).unwrap();
        if let Some(count) = classifier.inquire(&frame, &mut plenty()).points(&Turn::first(first)) {
            assert!(
                (low..=high).contains(&count),
                "seed {seed}: {low} {count} {high}\n{}",
                room.board
            );
            exact += usize::from(low == high);
        }
    }
    assert!(exact > 20, "{exact}");
}

/// The white chain has an eye and shares two liberties. As a wall it could fill both and capture.
#[test]
fn a_chain_in_seki_is_no_wall_whose_liberties_are_free_to_fill() {
    let rows = ".O.OOX.X.X/OOOOOXXXXX/XXXXXOOOOX/X.XX.OO.OX/XXXX.OOOOX";
    assert_eq!(outcome(rows, "A1", Colour::White), Some(Outcome::Seki));
}

/// Here no one move keeps all that the mover wins, again and again, even after passes.
#[test]
fn choosing_among_moves_comes_to_an_end() {
    let board: Board = "
        ...................
        OOOOOOOOOOXXXXXXXXX
        OOOOXXXXO.XXXXXXXXX
        OOOOXOO.X.XXXXXXXXX
        OOOOXOOOXOXXXXXXXXX
        OOOOX.XXX.OOOXXXXXX
        OOOOOOO.O.O.OXXXXXX"
        .parse()
        .unwrap();
    let stakes: Vec<PointSet> =
        board.parts(board.whole_chains(&points("E2 L1 F3 G2 K3 J1"))).collect();
    let area = PointSet::union(stakes.iter().copied()).spread(1, &board.empty());
    let proposal = Proposal::new(stakes, area, Walls::Assumed(board.occupied() - area));
    let frame = Frame::new(&Setting::new(&board, Rules::Japanese), &proposal).unwrap();
    for first in Colour::BOTH {
        let (mut classifier, mut budget) = (Classifier::new(1 << 24), plenty());
        let found = classifier
            .inquire(&frame, &mut budget)
            .classify(&Turn::first(first), Outcome::Kill(first));
        assert_ne!(found.found().map(|it| it.outcome()), Some(Outcome::Kill(!first)));
        assert!(!budget.is_spent());
    }
}

/// The plain solver says whether the stones die against ko threats, die with none, or live against them.
#[test]
fn a_side_reaches_an_outcome_just_if_the_plain_solver_gives_it_that_or_more() {
    let (mut classifier, mut answers) = (Classifier::new(1 << 24), [0; 2]);
    for seed in 0..250 {
        let room = Room::random(&mut Rng::with_seed(seed));
        let Some(&stake) = room.chains().first() else { continue };
        let owner = room.board.get(stake.first().unwrap()).unwrap();
        let held = |side: Colour| Threats::Held(side, THREATS);
        let ko = |favours: Colour| Outcome::Ko { attacker: !owner, favours };
        let frame = frame_of(
            &room.board,
            &Proposal { stakes: vec![stake], is_named: true, ..Proposal::default() },
        );
        for (side, aim, threats, needed) in [
            (!owner, Aim::Kill, held(owner), Outcome::Kill(!owner)),
            (!owner, Aim::Kill, Threats::None, ko(!owner)),
            (owner, Aim::Live, held(!owner), Outcome::Life(owner)),
        ] {
            let question = Question::new(side, aim, vec![stake], threats);
            let Some(expected) = plain::solve(&room.board, &room.points, &question, 3_000) else {
                break;
            };
            for (first, hint) in [(owner, true), (!owner, false)] {
                let found = classifier.inquire(&frame, &mut plenty()).reaches(
                    &Turn::first(first),
                    (side, needed),
                    hint,
                );
                let Some(found) = found.proved() else { continue };
                assert_eq!(
                    found, expected[first],
                    "seed {seed}: {needed:?}, {first} first\n{}",
                    room.board
                );
                answers[usize::from(found)] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&it| it > 100), "{answers:?}");
}

/// Black kills the bulky five at B1. An estimate that has no nodes of its own knows that from the search,
/// whether it was begun before the search or not.
#[test]
fn an_estimate_takes_its_move_from_a_search_that_has_ended() {
    let board: Board = "XXXXXX./OOOOXX./..OOOX./...OOX.".parse().unwrap();
    let stake = board.stones(Colour::White);
    let walls = Walls::Named(board.stones(Colour::Black));
    let frame = frame_of(&board, &Proposal::new(vec![stake], points("A1 B1 C1 A2 B2"), walls));
    let (turn, kill) = (Turn::first(Colour::Black), Outcome::Kill(Colour::Black));
    for is_begun in [false, true] {
        let (mut classifier, budget) = (Classifier::new(1 << 22), &mut plenty());
        let mut estimates = Estimates::new(&frame, turn.clone());
        let mut inquiry = classifier.inquire(&frame, budget);
        if is_begun {
            inquiry.estimate(&mut estimates, 0);
        }
        let question = Question {
            side: Colour::Black,
            aim: Aim::Kill,
            targets: vec![stake],
            counted: Vec::new(),
            threats: Threats::Held(Colour::White, THREATS),
        };
        assert!(inquiry.prove(&question, &turn, Colour::Black).unwrap().succeeds());
        inquiry.estimate(&mut estimates, 0);
        let (outcome, line) = estimates.likeliest().unwrap();
        assert_eq!((outcome, line[0].point()), (kill, points("B1").first()), "{is_begun}");
    }
}
