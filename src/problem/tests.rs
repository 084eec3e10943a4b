//! Problems composed for these tests. Each diagram is the lower left corner of a 13x13 board.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::Colour::{Black, White};
use goseki_go::{Board, Colour, Move, Point, PointSet, Rules, Size};
use goseki_life::Finding::Proved;
use goseki_life::Outcome::{Kill, Ko, Life, Seki};
use goseki_life::{Classifier, Turn};
use goseki_record::Position;

use super::guess::Guess;
use super::*;
use crate::view::problem::prose::word;

fn corner(rows: &str) -> Board {
    let (small, mut board): (Board, _) =
        (rows.parse().unwrap(), Board::new(Size::new(13, 13).unwrap()));
    small.occupied().iter().for_each(|point| board.set(point, small.get(point)));
    board
}

fn solve_board(
    board: Board,
    to_play: Colour,
    options: &Options,
    nodes: u64,
) -> Result<Solution, NoProblem> {
    let position = Position::new(board, to_play);
    Ok(Solver::new(1 << 24, 1).solve(&position, options, &mut Budget::nodes(nodes))?.0)
}

fn solve_with(rows: &str, to_play: Colour, options: &Options) -> Grade {
    let grade = solve_board(corner(rows), to_play, options, 300_000).unwrap().grade;
    assert!(grade.is_proved(), "{grade:?}");
    grade
}

fn answer(rows: &str, to_play: Colour) -> String {
    let grade = solve_with(rows, to_play, &Options::default());
    format!("{} {}", word(&grade), grade.best.unwrap())
}

fn points(names: &str) -> PointSet {
    names.split(' ').map(|name| name.parse::<Point>().unwrap()).collect()
}

fn at(names: &str) -> Options {
    Options { targets: points(names), ..Options::default() }
}

const THREE_IN_A_ROW: &str = "XXXXX/OOOOX/...OX";

#[test]
fn whoever_takes_the_vital_point_wins() {
    assert_eq!(answer(THREE_IN_A_ROW, Black), "kill B1");
    assert_eq!(answer(THREE_IN_A_ROW, White), "life B1");
}

#[test]
fn a_group_that_needs_no_move_passes() {
    assert_eq!(answer("XXXXXXXX/XOOOOOOX/XO....OX", White), "life pass");
}

#[test]
fn a_third_stone_inside_makes_seki() {
    assert_eq!(answer("XXXXXXXXX/XOOOOOOOX/XO.X.X.OX", Black), "seki E1");
    assert_eq!(answer("XXXXXXXXX/XOOOOOOOX/XO.X.X.OX", White), "life E1");
}

#[test]
fn bent_four_with_no_outside_liberty_is_a_ko_that_the_attacker_takes_first() {
    let grade = solve_with("XXX../OOXXX/.OOOX/...OX", Black, &Options::default());
    assert_eq!(
        (grade.outcome, grade.best),
        (Proved(Ko { attacker: Black, favours: Black }), "B1".parse().ok())
    );
    assert_eq!(grade.ko_kind, Some(KoKind::Direct));
}

const BENT_FOUR: &str = "XXX.../OOX.../.OXXXX/XOOOOX/XX.OOX";

#[test]
fn bent_four_in_the_corner_follows_the_rules() {
    let under = |rules| solve_with(BENT_FOUR, Black, &Options { rules, ..at("B2") }).outcome;
    assert_eq!(under(Rules::Japanese), Proved(Kill(Black)));
    assert!(under(Rules::Chinese).is_ko());
}

/// The proof of bent four first shows that no plain kill works. If it is cut off there, any other guessed kill
/// becomes a ko.
#[test]
fn a_guessed_death_by_rule_survives_an_unfinished_proof() {
    let options = Options { rules: Rules::Japanese, ..at("B2") };
    let Solution { problem, .. } =
        solve_board(corner(BENT_FOUR), Black, &options, 300_000).unwrap();
    let (turn, classifier) = (Turn::first(Black), || Classifier::new(1 << 20));
    let cut_off = |nodes| {
        let budget = &mut Budget::nodes(nodes);
        classifier().inquire(&problem.frame, budget).classify_in_part(&turn, Kill(Black)).err()
    };
    let partials = Vec::from_iter((1..).map_while(cut_off));
    let (classifier, budget) = (&mut classifier(), &mut Budget::nodes(300_000));
    let proof =
        classifier.inquire(&problem.frame, budget).classify(&turn, Kill(Black)).proved().unwrap();
    let mut guess = || Guess::of_proof(&problem, (classifier, budget), proof.clone());
    assert!(partials.iter().all(|it| !guess().amended(it).is_ko()));
    assert!(partials.iter().any(|it| Guess { is_by_rule: false, ..guess() }.amended(it).is_ko()));
}

/// A White stone on J1 has a liberty on K1. Were that rim, a capture at J1 would start a ko.
#[test]
fn a_stone_under_the_wall_keeps_its_outer_liberty() {
    let rows = "XXXXXXXXX./OOOOOOOOX./.O.OOO..../";
    let problem = solve_board(corner(rows), Black, &at("B2"), 10_000).unwrap().problem;
    assert!(points("J1 K1").is_subset(&problem.area()));
}

#[test]
fn a_group_with_no_wall_on_one_side_escapes() {
    for rows in ["X..../XOOO./XXXX.", "X......../XOOOOOO../XXX......"] {
        let grade = solve_board(corner(rows), White, &at("B2"), 20_000).unwrap().grade;
        assert_eq!(grade.winner(), Some(White));
    }
}

#[test]
fn a_long_race_is_won_by_the_side_that_starts() {
    let rows = "XXXXXXXXXXXXX/............./OOOOOOOOOOOOO/XXXXXXXXXXXXX/............./OOOOOOOOOOOOO/.O.O.O.O.O.O.";
    for first in Colour::BOTH {
        let grade = solve_board(corner(rows), first, &at("A4 A5"), 200_000).unwrap().grade;
        assert_eq!(grade.outcome, Proved(Kill(first)));
    }
}

#[test]
fn a_nakade_wins_a_race_though_its_stones_are_given_up() {
    let grade = solve_with("OOOOOOOO/OXXXXXXO/OX.OO.XO", Black, &at("B1 D1"));
    assert_eq!((grade.outcome.killer(), grade.is_proved()), (Some(White), true));
}

#[test]
fn a_nakade_wins_a_race_though_the_eye_is_still_open() {
    let grade = solve_with("OOOOOOOOO/OXXXXXXOO/OX.OO...O", White, &at("B1 D1"));
    assert_eq!((grade.outcome.killer(), grade.is_proved()), (Some(White), true));
}

#[test]
fn joining_stones_that_crawl_on_the_second_line_is_not_life() {
    let solution = solve_board(corner("OOOOOOOOO/.X.XXXXXO/........."), Black, &at("B2"), 1000);
    assert!(!solution.unwrap().problem.walls().intersects(&points("D2")));
}

#[test]
fn the_first_move_keeps_to_the_region() {
    let grade =
        solve_with(THREE_IN_A_ROW, Black, &Options { region: Some(points("A1 C1")), ..at("A2") });
    assert!(grade.outcome.is_life());
}

#[test]
fn turning_the_board_or_swapping_the_colours_changes_nothing() {
    let board = corner("XXXXX./OOOOX./...OX./..OOX.");
    for turn in 0..16 {
        let place = |point: Point| {
            let flip = |at: u8, bit: u8| if turn & bit == 0 { at } else { 12 - at };
            let (x, y) = (flip(point.x(), 1), flip(point.y(), 2));
            if turn & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }
        };
        let paint = |colour: Colour| if turn & 8 == 0 { colour } else { !colour };
        let mut turned = Board::new(board.size());
        board
            .occupied()
            .iter()
            .for_each(|point| turned.set(place(point), board.get(point).map(paint)));
        let grade = solve_board(turned, paint(Black), &Options::default(), 100_000).unwrap().grade;
        assert_eq!(grade.outcome, Proved(Kill(paint(Black))));
        assert_eq!(grade.best, Some(Move::Play(place("B2".parse().unwrap()))));
    }
}

#[test]
fn the_checker_confirms_the_solution_and_refutes_another_move() {
    let (position, budget) =
        (Position::new(corner(THREE_IN_A_ROW), Black), &mut Budget::nodes(10_000));
    let (mut solution, proof) =
        Solver::new(1 << 24, 1).solve(&position, &Options::default(), budget).unwrap();
    let verify = |solution: &mut Solution| {
        Solver::new(1 << 20, 1)
            .verify(solution, (proof.as_ref(), &[]), &mut Budget::nodes(100_000))
            .unwrap()
    };
    assert!(matches!(verify(&mut solution), Verified::Confirmed { .. }));
    solution.grade.best = "A1".parse().ok();
    assert!(matches!(verify(&mut solution), Verified::Refuted(_)));
    assert!(!solution.grade.is_proved());
}

#[test]
fn a_spent_budget_proves_nothing() {
    let solution =
        solve_board(corner("XXXXXXX./OOOOOOX./......../........"), Black, &Options::default(), 50)
            .unwrap();
    assert!(!solution.grade.is_proved());
}

#[test]
fn a_position_with_no_problem_says_what_to_pass() {
    assert_eq!(
        solve_board(corner("."), Black, &Options::default(), 100).unwrap_err(),
        NoProblem::NoTarget
    );
    let error = solve_board(corner(THREE_IN_A_ROW), Black, &at("B1"), 100).unwrap_err();
    assert_eq!(error.to_string(), "there is no stone on B1 to be a target");
}

#[test]
fn two_loose_stones_are_not_the_problem_when_the_group_cannot_be_killed() {
    let grade = solve_with("XXXXXXXXX/OOOOO.OOX/....OXXXX", Black, &Options::default());
    assert_eq!(grade.outcome, Proved(Life(White)));
}

#[test]
fn a_larger_budget_never_changes_a_proof() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut guesses, mut proofs) = (0, 0);
    for _ in 0..40 {
        let mut board = corner("XXXXX./OOOOX./...OX./..OO..");
        for _ in 0..3 {
            let _ = board
                .play(Colour::BOTH[random.usize(..2)], Point::at(random.u8(..6), random.u8(..3)));
        }
        let (to_play, mut proved) = (Colour::BOTH[random.usize(..2)], None);
        for nodes in [10, 60, 300, 2_000, 20_000] {
            let Ok(Solution { problem, grade, .. }) =
                solve_board(board.clone(), to_play, &Options::default(), nodes)
            else {
                break;
            };
            let answer = grade.outcome.proved().map(|outcome| (problem.targets(), outcome));
            assert!(
                proved.is_none() || proved == answer,
                "{to_play} to play, {nodes} nodes\n{board}"
            );
            proved = answer;
            *if grade.is_proved() { &mut proofs } else { &mut guesses } += 1;
        }
    }
    assert!(guesses > 20 && proofs > 40, "{guesses} {proofs}");
}

#[test]
fn a_wall_that_is_itself_surrounded_does_not_count_as_alive() {
    let grade = solve_with("XXXXXXXX/....XXXX/OOOOOOOX/......OX/XXXXXXOX", White, &at("A1"));
    assert_eq!(grade.outcome, Proved(Seki));
}

/// B1 kills in the corner, but White can link up along the edge, just beyond the usual rim.
#[test]
fn a_kill_that_fails_in_a_wider_area_is_not_proved() {
    let rows = "XXXXX...O./OOOOX....O/...O.OO...";
    let bare = solve_board(corner(rows), Black, &Options::default(), 20_000).unwrap().grade;
    assert!(!(bare.is_proved() && bare.outcome.killer().is_some()));
    assert!(solve_with(rows, Black, &at("A2")).outcome.is_life());
}

/// White captures at D3, between two wall stones. Were D4 rim, that would start a ko.
#[test]
fn a_stone_in_a_gap_of_the_wall_keeps_its_outer_liberty() {
    assert_eq!(answer("XXX.XX./OOO.OOX/....X..", White), "life D1");
}

#[test]
fn a_group_with_no_hope_in_the_corner_may_fight_its_way_out() {
    let grade = solve_board(corner("XXX.XX./OOX.OOX/......O"), White, &Options::default(), 100_000)
        .unwrap()
        .grade;
    assert!(grade.outcome.is_life());
}

/// White can take three stones at E7, or turn the corner of seven into a seki.
#[test]
fn a_whole_board_asks_about_its_largest_fight() {
    let rows =
        "O.O.OOOOO/OOOOOOOOO/OXXX.XXXX/OOOOOXX.X/OOOOOXXXX/OOOOOOX.X/XXXXXOXXX/....XOOOO/....XO.O.";
    let solution = solve_board(rows.parse().unwrap(), White, &Options::default(), 300_000).unwrap();
    assert!(solution.problem.targets().contains("B3".parse().unwrap()), "{:?}", solution.grade);
}

#[test]
fn the_standard_shapes_on_the_side_and_the_rectangular_six_have_their_textbook_status() {
    let on_second_line = |length: usize| {
        let (wall, own, edge) =
            ("X".repeat(length + 4), "O".repeat(length), ".".repeat(length + 5));
        format!(".{wall}/..X{own}X./{edge}")
    };
    let shapes = [
        (on_second_line(6), "kill kill"),
        (on_second_line(7), "kill life"),
        (on_second_line(8), "life life"),
        ("...XXXXXX../..XXOOOOXX./...XO..OX../...........".into(), "kill kill"),
        ("XXXXX/OOOOX/...OX/...OX".into(), "kill life"),
        ("XXXXXX/XX.XX./OOOOX./...OX./...OX.".into(), "ko life"),
        ("XXXXXX/X..XX./OOOOX./...OX./...OX.".into(), "life life"),
    ];
    for (rows, expected) in shapes {
        assert_eq!(status_of_white(&rows), expected, "{rows}");
    }
}

/// The outside is open. Where the kill needs a block on the first line, the wall has a second stone
/// beyond it, as in books, or the answer would depend on a cut in the open.
#[test]
fn the_standard_corners_the_combs_and_the_notchers_have_their_textbook_status() {
    let shapes = [
        ("L", ".X...../......./.XXXX../.OOOX../...OX.X/.......", "kill kill"),
        ("first L+1", ".X....../......../.XXXX.../.OOOXX../...OOX.X/........", "kill life"),
        ("second L+1", ".X...../......./.XX..../.OXXX../.OOOX../...OX.X/.......", "kill life"),
        ("L+2", ".XX..../.OXXX../.OOOXX./...OOX./.......", "life life"),
        ("J", ".XXX.../.OOXXX./...OOX./.......", "kill life"),
        ("comb", "..XXXXXXX../..X.OOO.X../..XO...OX../..XO...OX..", "life life"),
        ("broken comb", "XXXXX/OOO.X/...OX/...OX", "ko life"),
        ("three-space notcher", "..XXXXXXX../..XOOOOOX../..XO...OX../...........", "kill seki"),
        ("four-space notcher", "..XXXXXXXX../..XOOOOOOX../..XO....OX../............", "life life"),
    ];
    for (name, rows, expected) in shapes {
        assert_eq!(status_of_white(rows), expected, "{name}");
    }
}

/// The tripod lives by running along the second line, which the frame for guesses would stop. The
/// square is a ko with Black first, and too large to prove.
#[test]
fn the_tripod_lives_as_it_stands_and_the_carpenters_square_with_a_move() {
    let tripod = "..X..../..X..../..X..../..XX.../.OOXXXX/...O.../.......";
    let square = ".XXXX./.OOOX./...OX./...OX./......";
    for rows in [tripod, square] {
        assert_eq!(
            word(&solve_with(
                rows,
                White,
                &Options { targets: corner(rows).stones(White), ..Options::default() }
            )),
            "life",
            "{rows}"
        );
    }
    let black_first = |rows, target, nodes| {
        solve_board(corner(rows), Black, &at(target), nodes).unwrap().grade.outcome
    };
    assert!(black_first(square, "B4", 200_000).is_ko());
    assert_eq!(black_first(tripod, "C3", super::effort::JOB), Proved(Life(White)));
}

/// Black lives by the ataris at C6 and C4. The stone at D6 would be safe from the first alone.
#[test]
fn a_stone_with_two_liberties_beside_the_group_is_no_wall() {
    let rows = "X....../X..OX../X.OXOO./X..XOO./OOOXOO./.OXXO../OO.XO..";
    let options = Options { goal: Some(Goal::Live), ..at("D3") };
    assert_eq!(solve_with(rows, Black, &options).outcome, Proved(Life(Black)));
}

/// Black blocks no hane, and follows the crawl. The checker has its own rule for that.
#[test]
fn a_kill_beside_an_empty_edge_needs_no_room_beyond_the_wall() {
    let position = Position::new(corner("XXXXX./OOOOX./...O.."), Black);
    let (solver, budget) = (&mut Solver::new(1 << 24, 1), &mut Budget::nodes(100_000));
    let (mut solution, proof) = solver.solve(&position, &at("A2"), budget).unwrap();
    assert_eq!(solution.grade.outcome, Proved(Kill(Black)));
    assert!(solution.problem.area().iter().all(|it| it.x() <= 5), "{:?}", solution.problem.area());
    let verified = solver.verify(&mut solution, (proof.as_ref(), &[]), budget);
    assert!(matches!(verified, Some(Verified::Confirmed { .. })), "{verified:?}");
}

/// The two white stones are soon captured, and the one on A2 is then short of liberties too.
#[test]
fn a_stone_beside_captives_is_no_wall() {
    let rows = "..OO..../.OXOOO../.OXXXO../OXX.XO../.OO..O..";
    let problem = solve_board(corner(rows), Black, &at("B2"), 1_000).unwrap().problem;
    assert!(!problem.walls().intersects(&points("A2")), "{:?}", problem.walls());
}

/// White's eye of six is worth twelve moves, less the stone in it. With no wall of its own,
/// Black would have to make eyes where White stood.
#[test]
fn a_race_that_is_too_long_to_read_is_guessed_by_counting() {
    let winner = |liberties: &str| {
        let rows = format!(
            "OOOOOOOOOOOOO/{liberties}/XXXXXXXXXXXXO/OOOOOXOOOOOOO/OOOOOXO....../OO.OOXO....../O.X.OXO....../OO..OXO......"
        );
        solve_board(corner(&rows), White, &at("A5 A6"), 10_000).unwrap().grade.winner()
    };
    assert_eq!(winner("............O"), Some(Black));
    assert_eq!(winner("...........OO"), Some(White));
}

/// What is proved of all White's stones with Black first, and with White first.
fn status_of_white(rows: &str) -> String {
    let white = Options { targets: corner(rows).stones(White), ..Options::default() };
    [Black, White].map(|first| word(&solve_with(rows, first, &white))).join(" ")
}

/// Black's three stones on the side could also run out at D5, and leave the cutting stones alone.
#[test]
fn of_the_moves_that_save_an_open_group_the_natural_one_is_advised() {
    let rows = "....OX...../.XX.X....../..XOOO.X.../.OOXXXOO.../.O.....O.../...........";
    assert_eq!(answer(rows, Black), "life G4");
}

#[test]
fn where_the_group_lives_anyway_the_question_is_the_stone_whose_fate_a_move_changes() {
    let rows = ".XXX..../.OOOXX../OO.OOX.X/.O..XO../OOO.....";
    let Solution { problem, grade, .. } =
        solve_board(corner(rows), Black, &Options::default(), 100_000).unwrap();
    assert_eq!((problem.goal(), problem.targets()), (Goal::Capture, points("F2")));
    assert_eq!(grade.outcome, Proved(Kill(Black)));
}

#[test]
fn a_move_that_keeps_the_stones_is_advised_where_a_pass_would_live_only_under_them() {
    let rows = "OOOOOO/OOOO.O/..OOOO/X.OO.O/.XOOOO/O.OOOO/OXOOOO/OXOOOO";
    let grade = solve_with(rows, White, &at("A1"));
    assert!(matches!(grade.best, Some(Move::Play(_))), "{grade:?}");
}

#[test]
fn a_diagram_with_two_problems_of_like_size_gives_both() {
    let solve = |rows| solve_board(corner(rows), Black, &Options::default(), 100_000).unwrap();
    let both = solve("XXXXX...OOOOO/OOOOX...OXXXX/...OX...OX...");
    let moves =
        [both.grade, both.alternative.unwrap().grade].map(|it| it.best.unwrap().to_string());
    assert!(moves == ["B1", "M1"] || moves == ["M1", "B1"], "{moves:?}");
    assert!(solve("XXXXX./OOOOXX/...O..").alternative.is_none());
}
