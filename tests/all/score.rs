//! Scoring through the library: each rule on a position that shows it.

use goseki::go::{Board, ByColour, Colour, Move, Point, PointSet, Rules, Size};
use goseki::score::{Basis, Options, Score, Status, score};
use goseki::sgf::{Position, Record};
use goseki::{Budget, fight};

/// A white chain with no eye between two black chains with one each.
const SEKI_WITH_EYES: &str = "
    .O.OX.X.XO.O.
    OOOOXXXXXOOOO
    XXXXOOOOOXXXX
    .XX.OOOOO.XX.";

/// Each side has six points, and a dead stone lies in Black's.
const PLAIN: &str = "
    ..XO..
    O.XO..
    XXXOOO
    ..XO..";

fn points(names: &str) -> PointSet {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn diagram(rows: &str) -> Position {
    Position::new(rows.parse().unwrap(), Colour::Black)
}

/// The same stones at the end of a game, whose last move was White's.
fn after(last: &str, rows: &str) -> Position {
    let mut position = diagram(rows);
    position.last_move = Some((Colour::White, last.parse::<Move>().unwrap()));
    position
}

fn under(rules: Rules) -> Options {
    let mut options = Options::default();
    options.set_rule_set(rules.into());
    options
}

fn given(dead: &str) -> Options {
    let mut options = Options::default();
    options.dead = Some(points(dead));
    options
}

fn count(position: &Position, options: Options) -> Score {
    score(position, &options, &mut Budget::nodes(Options::DEFAULT_NODES))
}

fn japanese(rows: &str) -> Score {
    count(&diagram(rows), Options::default())
}

fn group_at(score: &Score, point: &str) -> (Status, Basis) {
    let point = point.parse().unwrap();
    let group = score.groups.iter().find(|group| group.stones.contains(point)).unwrap();
    (group.status, group.basis)
}

#[test]
fn territory_rules_count_prisoners_and_area_rules_count_stones() {
    let mut position = after("pass", PLAIN);
    position.prisoners = ByColour { black: 3, white: 1 };
    for rules in [Rules::Japanese, Rules::Korean] {
        assert_eq!(count(&position, under(rules)).result(), "B+3");
    }
    for rules in [Rules::Chinese, Rules::Aga, Rules::NewZealand, Rules::TrompTaylor] {
        let score = count(&position, under(rules));
        assert_eq!((score.result().as_str(), score.tally.black.total()), ("0", 12.0));
    }
}

#[test]
fn white_is_compensated_for_a_handicap_as_the_rules_say() {
    let cases = [
        (Rules::Chinese, 4),
        (Rules::Aga, 3),
        (Rules::NewZealand, 0),
        (Rules::TrompTaylor, 0),
        (Rules::Japanese, 0),
    ];
    for (rules, compensation) in cases {
        let mut options = under(rules);
        options.handicap = 4;
        assert_eq!(count(&diagram(PLAIN), options).tally.white.handicap, compensation, "{rules}");
    }
}

#[test]
fn a_record_gives_its_komi_in_points() {
    let record: Record = "(;SZ[2]AP[foxwq]KM[375]RU[Chinese]AB[aa][bb])".parse().unwrap();
    assert_eq!(count(record.end(), Options::for_record(&record)).result(), "W+3.5");
}

#[test]
fn eyes_in_a_seki_count_only_under_area_rules() {
    let score = japanese(SEKI_WITH_EYES);
    assert_eq!(score.seki.len(), 22);
    assert_eq!(group_at(&score, "E1"), (Status::Seki, Basis::Search));
    assert_eq!(score.seki_eyes.black, points("A1 N1"));
    assert_eq!(score.territory.black, points("F4 H4"));
    assert!(!score.is_estimate());
    let score = count(&diagram(SEKI_WITH_EYES), under(Rules::Chinese));
    assert_eq!(score.territory.black, points("F4 H4 A1 N1"));
}

#[test]
fn two_stones_inside_kill_but_three_make_seki() {
    let nakade = japanese(".O.O.O.O/OOOOOOOO/OXXXXXXO/OX.OO.XO");
    assert_eq!((nakade.dead.len(), nakade.seki.len()), (8, 0));
    assert_eq!(group_at(&nakade, "B1"), (Status::Dead, Basis::Search));
    assert_eq!(group_at(&nakade, "B4"), (Status::Alive, Basis::PassAlive));
    let seki = japanese(".O.O.O.O./OOOOOOOOO/OXXXXXXXO/OX.OOO.XO");
    assert_eq!((seki.dead.len(), seki.seki.len()), (0, 12));
}

#[test]
fn a_square_of_four_is_one_eye() {
    let score = japanese(".O.O.O/OOOOOO/XXXXO./..XXOO/..XXO.");
    assert_eq!(score.dead.len(), 8);
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_territory() {
    let rows = "
        .X.XO.O.
        XXXXOOOO
        XXXOOOOO
        XX.X.OOO";
    let score = japanese(rows);
    assert_eq!((score.must_fill.black, score.territory.black), (points("C1"), points("A4 C4")));
    assert!(
        count(&diagram(rows), under(Rules::Chinese))
            .territory
            .black
            .contains("C1".parse().unwrap())
    );
}

#[test]
fn a_false_eye_between_two_real_ones_is_territory() {
    let rows = "
        O.O.OOOOO
        OOOOOOOOO
        XXXXXOXXX
        .XXXXOX.X
        XXXX.XXXX";
    assert_eq!(japanese(rows).territory.black, points("A2 E1 H2"));
}

#[test]
fn bent_four_is_dead_under_japanese_rules_and_a_ko_under_area_rules() {
    let rows = "
        .X.X.X
        XXXXXX
        OOXXXX
        .OXXXX
        XOOOXX
        XX.OXX";
    assert_eq!(group_at(&japanese(rows), "B2"), (Status::Dead, Basis::Search));
    let played_out = count(&diagram(rows), under(Rules::Chinese));
    assert_eq!(group_at(&played_out, "B2").0, Status::Unsettled);
    assert!(played_out.is_estimate());
}

#[test]
fn a_throw_in_is_no_one_sided_dame() {
    let rows = ".X.X.XX/XXXXXXX/OOOOXXX/.OOOOOX/XXOOOOX/.O.OOOX";
    let score = count(&diagram(rows), under(Rules::Chinese));
    assert!(!score.seki.is_empty());
    assert_eq!(score.one_sided_dame, ByColour::default());
}

#[test]
fn unplayed_dame_are_shared_out_under_area_rules() {
    let rows = ".X.O./XX.OO/.X.O.";
    assert_eq!(count(&after("D1", rows), under(Rules::Chinese)).result(), "B+1");
    assert_eq!(count(&after("pass", rows), under(Rules::Chinese)).result(), "0");
    assert_eq!(count(&after("D1", rows), under(Rules::Japanese)).result(), "0");
}

#[test]
fn a_record_that_stops_early_still_owes_its_protective_move() {
    // Once H1 is filled, White F2 captures the two stones at G1.
    let rows = "
        .O.O.OOOO
        OOOOOOOOO
        XXXXXXOOO
        .X.X..XOO
        XXXX..X.O";
    let score = count(&after("J1", rows), Options::default());
    assert_eq!((score.must_fill.black.len(), score.tally.black.territory), (1, 5));
    assert_eq!(count(&after("pass", rows), Options::default()).tally.black.territory, 6);
}

#[test]
fn a_rectangular_six_in_the_corner_needs_a_move_once_the_dame_are_filled() {
    let rows = "
        .O.OOOX.X.
        OOOOOOXXXX
        XXXXOOXXXX
        ...X.OXXXX
        ...X.OXXXX";
    let score = count(&after("F1", rows), Options::default());
    assert_eq!((score.must_fill.black.len(), score.tally.black.territory), (1, 5 + 2));
}

/// In the first, White D2 is a self-atari. In the second, it gains no more than it adds to the dead.
#[test]
fn dead_stones_that_can_gain_nothing_force_no_protective_move() {
    let above = ".OOXXX.X./OOOXXXXXX/.OOXXXXXX/OOOXXXXXX";
    let rooms = [
        "XXXOOOXXX/XXXO.OXXX/XXX.OOXXX/.X.XOOXXX",
        "XXXO.XXXX/XXX.OXXXX/.XXOOXXXX/X..XOXXXX/X..XOXXXX",
    ];
    for room in rooms {
        let score = count(&after("B6", &format!("{above}/{room}")), Options::default());
        assert!(score.dead.contains("E1".parse().unwrap()), "{room}");
        assert_eq!(score.must_fill.black, PointSet::EMPTY, "{room}");
    }
}

/// After Black N2, White could save N1 only by a seki. It gives the stone up and captures.
#[test]
fn a_stone_whose_rescue_would_spare_a_dead_group_is_not_in_seki() {
    let rows = "
        .OOOOOOOOXXXXXX.X.
        OOOOOOOOOXXXXXXXXX
        .OOOOOOOOXXXXXXXXX
        OOOOOOOOOXXXXXXXXX
        OOOOOXXXXOOO.XXXXX
        OOOOOX.X.O..OXXXXX";
    let score = count(&after("pass", rows), Options::default());
    assert_eq!((score.dead, score.seki), (points("F1 H1 F2 G2 H2 J2"), PointSet::EMPTY));
}

#[test]
fn the_players_choice_overrules_ours() {
    assert_eq!(japanese(PLAIN).dead, points("A3"));
    let left_standing = count(&diagram(PLAIN), given(""));
    assert_eq!(group_at(&left_standing, "A3"), (Status::Alive, Basis::Players));
    assert!(!left_standing.territory.black.contains("B3".parse().unwrap()));

    let taken_off = count(&diagram(SEKI_WITH_EYES), given("E1"));
    assert_eq!((taken_off.dead.len(), taken_off.seki.len()), (10, 0));
    assert_eq!(taken_off.territory.black.len(), 16);
}

#[test]
fn a_group_left_standing_with_one_eye_has_no_territory() {
    let score = count(&diagram(".O.O.O/OOOOOO/XXXXO./..XXOO/..XXO."), given(""));
    assert_eq!((score.territory.black.len(), score.seki_eyes.black.len()), (0, 4));
}

#[test]
fn a_group_that_needs_a_move_makes_the_result_an_estimate() {
    let score = japanese(".O.O.O/OOOOOO/XXXXOO/...XO.");
    assert_eq!(group_at(&score, "A2"), (Status::Unsettled, Basis::Search));
    assert!(score.is_estimate());
}

#[test]
fn a_group_is_not_dead_if_it_lives_by_capturing_a_loose_wall() {
    // White A4 would spoil the eye at B3 but for Black's capture at A6.
    let rows = "
        ....O.O.
        ....OOOO
        .OOOO.O.
        OXXOOOOO
        .XXOOOOO
        X.XOOOOO
        XXOOOOOO
        .XOOOOOO";
    let score = japanese(rows);
    assert_eq!(group_at(&score, "B4").0, Status::Alive);
}

#[test]
fn empty_and_nearly_empty_boards_are_estimates() {
    for text in
        ["(;SZ[19])", "(;SZ[19];B[dd])", "(;SZ[19];B[dd];W[pp])", "(;SZ[25];B[dd];W[pp];B[];W[])"]
    {
        let record: Record = text.parse().unwrap();
        let score = count(record.end(), Options::default());
        assert!(score.is_estimate() && score.open.len() == 1 && score.dead.is_empty(), "{text}");
    }
}

fn random_board(rng: &mut fastrand::Rng) -> Board {
    let size = Size::new(rng.u8(1..=7), rng.u8(1..=7)).unwrap();
    let mut board = Board::new(size);
    for colour in Colour::BOTH.into_iter().cycle().take(rng.usize(..80)) {
        let point = Point::new(rng.u8(..size.width()), rng.u8(..size.height())).unwrap();
        // An illegal move is a pass.
        let _ = board.play(colour, point);
    }
    board
}

#[test]
fn any_board_is_parted_consistently_and_has_the_sekis_of_analyze() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let board = random_board(&mut rng);
        let rules = rng.choice([Rules::Japanese, Rules::Chinese]).unwrap();
        let score = count(&Position::new(board.clone(), Colour::Black), under(rules));
        let stones = board.stones(Colour::Black) | board.stones(Colour::White);
        let grouped: Vec<Point> =
            score.groups.iter().flat_map(|group| group.stones.iter()).collect();
        assert_eq!(
            (grouped.len(), grouped.into_iter().collect()),
            (stones.len(), stones),
            "{board:?}"
        );
        let ByColour { black, white } = score.territory;
        assert!((black & white).is_empty(), "{board:?}");
        assert!(((black | white) & (stones - score.dead)).is_empty(), "{board:?}");

        let mut options = goseki::study::AnalyzeOptions::default();
        options.detail = fight::Detail::Verdicts;
        let analysis = crate::common::analysis(&board, rules, &options);
        assert!((analysis.seki - score.seki).is_empty(), "{board:?}");
    }
}

#[test]
fn a_dead_stone_in_the_eye_of_a_seki_is_never_proved_to_be_in_it() {
    let position = diagram(
        ".O.OOOOXXXX.X.
         OOOOOOOXXXXXXX
         XXXXXXXOOOOOOO
         .OXXXX.OOOOOX.
         X.XXXX.OOOOO.O",
    );
    let whole = count(&position, Options::default());
    assert_eq!(group_at(&whole, "C1"), (Status::Seki, Basis::Search));
    assert!(!whole.seki.contains("B2".parse().unwrap()));
    // Some of these budgets prove the seki, and end on the question whether B2 can be taken.
    for nodes in std::iter::successors(Some(4_000), |nodes| Some(nodes * 5 / 4)).take(11) {
        let short = score(&position, &Options::default(), &mut Budget::nodes(nodes));
        assert_ne!(group_at(&short, "B2"), (Status::Seki, Basis::Search), "{nodes}");
    }
}

/// The two white stones have six liberties, but all of them are inside the black chain.
#[test]
fn stones_inside_a_ring_are_no_wall_against_it() {
    let rows = "........../.OOOOOOOO./.OOXXXXOO./.OXX..XXO./.OX.OO.XO./.OXX..XXO./.OOXXXXOO./.OOOOOOOO./..........";
    let score = score(&diagram(rows), &Options::default(), &mut Budget::nodes(500_000));
    assert!(score.dead.is_empty() && score.seki.contains("D3".parse().unwrap()));
}

/// The playouts kill Black and keep the two stones inside, which are no wall for that reason.
#[test]
fn stones_inside_a_group_are_no_wall_for_its_death() {
    let rows = "........./OOOOO..../XXXXOO.../X..XXO.../.OO.XO.../X..XXO.../XXXXOO.../OOOOO....";
    let position = goseki::sgf::Position::new(rows.parse().unwrap(), goseki::go::Colour::Black);
    let budget = &mut goseki::Budget::nodes(300_000);
    let score = goseki::score::score(&position, &Default::default(), budget);
    assert!(score.dead.is_empty() && !score.seki.is_empty(), "{:?}", score.dead);
}

/// In the first board the stones in one eye are dead. In the second each seki is the next one's
/// wall, and one has outside liberties.
#[test]
fn sekis_side_by_side_are_each_proved_and_leave_the_territory_beside_them() {
    let with_big_eyes = "
        O.O.OX.X.XO.O.OOX.X.XX
        OOOOOXXXXXOOOOOOXXXXXX
        OOOOOXXXXOOOOOOXXXXXXX
        OXXXXOOOOXXXXXXOOOOOOX
        OX.XXOO.OXXXXXXOOOOOOX
        OXXXX.OOOX.OOXX.OXX.OX";
    let in_a_row = "
        O.O.OOOOX.X.XXXO.O.OOOO
        OOOOOOOOXXXXXXXOOOOOOOO
        OOOOOOOOXXXXXXXOO.O..OO
        OXXXXXXXOOOOOOOXXXXXXXO
        OX.OOO.XO.XXX.OX.OOO.XO";
    for (rows, seki, territory) in
        [(with_big_eyes, "B1 G1", [4, 4]), (in_a_row, "B1 D1 J1 L1 Q1 S1", [2, 4])]
    {
        let score = japanese(rows);
        for stone in seki.split(' ') {
            assert_eq!(group_at(&score, stone), (Status::Seki, Basis::Search), "{stone}{rows}");
        }
        assert_eq!(Colour::BOTH.map(|side| score.territory[side].len()), territory, "{rows}");
    }
}

/// Inside a thin wall no proof is cheap, and each side's three stones in atari look dead.
#[test]
fn a_hanezeki_is_found_inside_a_thin_wall_with_the_stones_that_nobody_may_take() {
    let score = japanese(
        "............
         ............
         OOOOOOOO....
         XXXXOOOO....
         OO.XOOOO....
         .OXXXXOO....
         XOXOXOOO....
         XOXOXOXO....
         XOXO.XXO....",
    );
    assert!(points("A1 B1 C1 D1").is_subset(&score.seki), "{:?}", score.seki);
}

#[test]
fn the_wall_of_a_proved_seki_is_not_dead() {
    let open = ["..................."; 8].join("/");
    let rows = format!("{open}/XXXXXXX............/OOOOOOOX.........../O.XXX.OX...........");
    let score = count(&after("pass", &rows), Options::default());
    assert_eq!(group_at(&score, "C1"), (Status::Seki, Basis::Search));
    assert_eq!(score.dead, PointSet::EMPTY);
}

/// Black could make a seki with B2, but has passed.
#[test]
fn a_seki_that_nobody_has_begun_takes_no_territory_away() {
    let rows = "
        .X.XXXX
        XXXXXXX
        OOOOXXX
        O..OXXX
        ...OXXX
        ..OOXXX";
    let score = count(&after("pass", rows), Options::default());
    assert_eq!((score.seki, score.tally.white.territory), (PointSet::EMPTY, 7));
}
