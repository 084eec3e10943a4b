//! Verdicts and histories of composed positions, through the library.

use goseki::fight::{Analysis, Cause, Change, Detail, Event, Feature, Fight, Level, Verdict};
use goseki::go::{Board, Colour, Move, Point, PointSet, Rules};
use goseki::sgf::Record;
use goseki::study::AnalyzeOptions as Options;
use goseki::{Budget, Finding, Game, Outcome};

use crate::common::{analysis, analysis_within};

fn analyzed(board: &Board, options: &Options) -> Analysis {
    analysis(board, Rules::Japanese, options)
}

fn found(rows: &str) -> Analysis {
    analyzed(&rows.parse().unwrap(), &Options::default())
}

fn only(analysis: &Analysis) -> &Fight {
    assert_eq!(analysis.fights.len(), 1, "{analysis:?}");
    &analysis.fights[0]
}

fn asked(rows: &str, at: &str, rules: Rules) -> Fight {
    let mut options = Options::default();
    options.at = at.parse().ok();
    only(&analysis(&rows.parse().unwrap(), rules, &options)).clone()
}

fn points(names: &str) -> PointSet {
    names.split(' ').map(|name| name.parse::<Point>().unwrap()).collect()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/examples/{name}.sgf", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn in_example(name: &str) -> Analysis {
    analyzed(&example(name).parse::<Record>().unwrap().end().board, &Options::default())
}

fn cause(fight: &Fight) -> Option<Cause> {
    fight.overruled.map(|overruled| overruled.cause)
}

fn events(sgf: &str) -> Vec<Event> {
    events_in(sgf, Detail::Lines)
}

fn events_in(sgf: &str, detail: Detail) -> Vec<Event> {
    let mut options = Options::default();
    (options.history, options.detail) = (true, detail);
    let analyzed = Game::read(sgf.as_bytes()).unwrap().analyze(&options, &mut Budget::usual());
    analyzed.unwrap().history().unwrap().to_vec()
}

#[test]
fn the_papers_smallest_complete_sekis_are_proved_by_their_matrices() {
    for (name, fights) in [("2", 1), ("11-11", 1), ("20-02", 2), ("21-12", 1), ("22-22", 1)] {
        let analysis = in_example(&format!("matrix-{name}"));
        assert_eq!(analysis.fights.len(), fights, "{name}");
        for fight in &analysis.fights {
            assert_eq!(fight.finding.proved(), Some(Verdict::CompleteSeki), "{name}");
            assert!(fight.matrix.is_exact(), "{name}");
            assert!(name.starts_with("20") || name == "2" || fight.level() == Some(Level::Matrix));
        }
    }
}

#[test]
fn each_move_in_a_complete_seki_is_refuted_by_a_legal_line_that_captures() {
    for name in COMPLETE {
        let board = example(name).parse::<Record>().unwrap().end().board.clone();
        for (fight, first) in
            in_example(name).fights.iter().flat_map(|fight| Colour::BOTH.map(|side| (fight, side)))
        {
            assert!(!fight.first[first].trials.is_empty());
            for trial in &fight.first[first].trials {
                let (mut after, mut mover) = (board.clone(), first);
                for step in [Move::Play(trial.point)].iter().chain(&trial.line) {
                    if let Move::Play(point) = *step {
                        after.play(mover, point).unwrap();
                    }
                    mover = !mover;
                }
                assert_eq!(trial.outcome.killer(), Some(!first), "{name}: {trial:?}");
                assert!(
                    !(fight.stones(first) - after.stones(first)).is_empty(),
                    "{name}: {trial:?}"
                );
            }
        }
    }
}

#[test]
fn an_eye_each_overrules_the_matrix() {
    let analysis = in_example("one-eye-each");
    let fight = only(&analysis);
    assert_eq!((fight.verdict(), cause(fight)), (Verdict::CompleteSeki, Some(Cause::Eye)));
    assert_eq!(
        (fight.chains.black[0].eyes, fight.chains.white[0].eyes),
        (points("D2"), points("G2"))
    );
    assert_eq!(fight.matrix.inexact[0].kind, Feature::Eye);
}

#[test]
fn two_stones_inside_are_a_nakade() {
    let analysis = in_example("nakade");
    let fight = only(&analysis);
    assert_eq!(fight.matrix.class.map(Verdict::from), Some(Verdict::CompleteSeki));
    assert_eq!(fight.finding.proved(), Some(Verdict::Kills(Colour::White)));
    assert_eq!((cause(fight), analysis.seki), (Some(Cause::Nakade), PointSet::EMPTY));
}

#[test]
fn in_a_semi_complete_seki_one_side_must_pass() {
    let analysis = in_example("semi-complete");
    let fight = only(&analysis);
    assert_eq!(fight.finding.proved(), Some(Verdict::SemiCompleteSeki));
    assert_eq!(fight.first.black.safe_moves().count(), 0);
    assert_ne!(fight.first.white.safe_moves().count(), 0);
}

#[test]
fn an_eyeless_chain_lives_between_two_with_an_eye_each() {
    let analysis = found(
        ".O.OOOOOOOO
         OOOOOOOOOOO
         OOOXXXXXOOO
         OOOX.X.XOOO
         OOOXXXXXOOO
         XXXOOOOOXXX
         XXXXOOOXXXX
         X.X.OOO.X.X",
    );
    let fight = only(&analysis);
    assert_eq!(fight.finding.proved(), Some(Verdict::CompleteSeki));
    assert_eq!((fight.chains.white.len(), fight.chains.black.len()), (1, 2));
}

#[test]
fn a_chain_behind_a_false_eye_is_in_the_seki_too() {
    let analysis = found(
        ".O.OOOOOOOO
         OOOOOOOOOOO
         XXXXXXXXOOO
         XOOOXXXXOOO
         .OO.OO.XOOO",
    );
    assert!(only(&analysis).verdict().is_seki());
    assert_eq!(points("B1 E1 F1") - analysis.seki, PointSet::EMPTY);
}

#[test]
fn a_seki_inside_a_dead_wall_is_none() {
    let alive = "XXXXXXX.X./OOOOOOXXXX/O.O.OOOXXX/OOOOOOOOXX/XXXXXXXOXX/X.OOO.XOXX";
    assert_eq!(found(alive).seki.len(), 12);
    let one_eye = &alive.replace("O.O.O", "O.OOO");
    assert_eq!(found(one_eye).seki, PointSet::EMPTY);
}

#[test]
fn bent_four_is_dead_by_the_japanese_rules_and_a_ko_by_the_chinese() {
    let rows = ".O.O.O./OOOOOOO/XXOOOOO/.XOOOOO/OXXXXOO/OO.XXOO";
    let japanese = asked(rows, "B3", Rules::Japanese);
    assert_eq!(japanese.finding.proved(), Some(Verdict::Kills(Colour::White)));
    assert_eq!(cause(&japanese), Some(Cause::BentFour));
    assert_eq!(asked(rows, "B3", Rules::Chinese).finding.proved(), Some(Verdict::Ko));
}

/// Black can have a seki with E1, or throw in at F1 for a ko that White cannot win without threats.
#[test]
fn a_ko_for_both_lives_is_no_seki_whichever_chain_is_longer() {
    for more in ["", "/XXXXOOOOO/XXXXOOOOO"] {
        let rows = format!(".O.OOX.X./OOOOOXXXX/X.XXXOOOO/XXXXOOOOO{more}/XXXXXOOO./.XXX..OOO");
        let ko = Outcome::Ko { attacker: Colour::Black, favours: Colour::Black };
        assert_eq!(asked(&rows, "C2", Rules::Japanese).first.black.outcome, Finding::Proved(ko));
    }
}

#[test]
fn one_outside_liberty_more_decides_a_race_for_the_first_player() {
    let analysis = found(
        ".O.OOX.X.
         OOOOOXXXX
         X.XXXOOOO
         XXXX.OOOO
         XXXXXOOOO
         XXXX.OOOO",
    );
    let fight = only(&analysis);
    assert_eq!(fight.finding.proved(), Some(Verdict::KillsOrSeki(Colour::Black)));
    assert_eq!(cause(fight), Some(Cause::OutsideLiberty));
    assert_eq!(fight.first.white.line, [Move::Play("B4".parse().unwrap())]);
}

#[test]
fn dead_stones_in_territory_are_no_fight_unless_asked_about() {
    let rows = "........./........./XXXXXXXX./..OOO..X./...X...X.";
    assert_eq!(found(rows), Analysis::default());
    assert_eq!(
        asked(rows, "C2", Rules::Japanese).first.black.outcome,
        Finding::Proved(Outcome::Kill(Colour::Black))
    );
}

#[test]
fn a_lone_group_is_read_when_asked_about() {
    let fight = asked(".O.O.O/OOOOOO/XXXXOO/...XOO", "A2", Rules::Japanese);
    assert_eq!(fight.finding.proved(), Some(Verdict::Unsettled));
    assert_eq!(fight.first.white.line[0], Move::Play("B1".parse().unwrap()));
    assert_eq!(fight.matrix.class, None);
}

#[test]
fn no_budget_proves_nothing() {
    for name in COMPLETE.into_iter().chain(["nakade", "game"]) {
        let record: Record = example(name).parse().unwrap();
        let truth = in_example(name);
        for nodes in [0, 1, 5, 20, 60, 200, 1_000] {
            let analysis = analysis_within(
                &record.end().board,
                Rules::Japanese,
                &Options::default(),
                &mut Budget::nodes(nodes),
            );
            for fight in analysis.fights.iter().filter(|fight| fight.is_proved()) {
                assert_eq!(fight.verdict(), truth.fights[0].verdict(), "{name} in {nodes}");
            }
            assert!((analysis.seki - truth.seki).is_empty(), "{name} in {nodes}");
        }
    }
}

const COMPLETE: [&str; 7] = [
    "matrix-2",
    "matrix-11-11",
    "matrix-20-02",
    "matrix-21-12",
    "matrix-22-22",
    "matrix-301-022-121",
    "one-eye-each",
];

/// The record with more nodes at the end of its main line.
fn extended(sgf: &str, moves: &[(Colour, Point)]) -> String {
    let height = sgf.parse::<Record>().unwrap().size().height();
    let node = |&(colour, point): &(Colour, Point)| {
        let [x, y] = [point.x(), height - 1 - point.y()].map(|at| char::from(b'a' + at));
        format!(";{}[{x}{y}]", if colour == Colour::Black { 'B' } else { 'W' })
    };
    let nodes: String = moves.iter().map(node).collect();
    format!("{}{nodes})", sgf.trim_end().trim_end_matches(')'))
}

#[test]
fn the_history_flags_each_losing_move_in_a_seki_and_nothing_else() {
    for name in COMPLETE.into_iter().chain(["game"]) {
        let sgf = example(name);
        let summary = |event: &Event| (event.move_number, event.change, event.mistake);
        let earlier: Vec<_> = events(&sgf).iter().map(summary).collect();
        let appended = sgf.parse::<Record>().unwrap().moves().len() + 1;
        for (fight, side) in
            in_example(name).fights.iter().flat_map(|fight| Colour::BOTH.map(|side| (fight, side)))
        {
            for trial in fight.first[side].trials.iter().filter(|trial| !trial.outcome.is_seki()) {
                let all = events_in(&extended(&sgf, &[(side, trial.point)]), Detail::Verdicts);
                let expected = [&earlier[..], &[(appended, Change::SekiBroken, true)]].concat();
                assert_eq!(
                    all.iter().map(summary).collect::<Vec<_>>(),
                    expected,
                    "{name}: {side} {trial:?}"
                );
                assert_eq!(all[all.len() - 1].better, [Move::Pass]);
                assert_eq!(all[all.len() - 1].stakes[side], fight.stones(side));
            }
        }
    }
}

/// Both sides have two liberties. The history proves such a race only where the game seems to go wrong in it.
#[test]
fn a_race_is_in_the_history_only_if_a_move_in_it_was_a_mistake() {
    let race = "(;SZ[9]AB[bh:dh][di][eg:hg][hh][hi]AW[ag:dg][ah][ai][eh:gh][ei])";
    let mistakes = |moves: [&str; 3]| {
        let moves = Vec::from_iter(Colour::Black.turns().zip(moves.map(|it| it.parse().unwrap())));
        let all = events(&extended(race, &moves));
        (
            all.is_empty(),
            Vec::from_iter(all.iter().filter(|it| it.mistake).map(|it| it.move_number)),
        )
    };
    assert_eq!(mistakes(["G1", "B1", "F1"]), (true, vec![]));
    assert_eq!(mistakes(["B1", "C1", "E7"]), (false, vec![1]));
}

/// Black wins whoever starts, which is no news, until F1 takes one of Black's own liberties.
#[test]
fn a_mistake_that_makes_a_race_is_found_once_the_opponent_takes_the_chance() {
    let race = "(;SZ[13:6]AB[de:ge][gf][hd:ld][le][lf]AW[cd:gd][ce][df][he:ke][if];B[ff];W[hf])";
    let mistakes = events(race).into_iter().filter(|it| it.mistake);
    let told = Vec::from_iter(mistakes.map(|it| (it.move_number, it.change)));
    assert_eq!(told, [(1, Change::KillMissed)]);
}

#[test]
fn the_example_game_has_a_missed_kill_and_a_tenuki_that_is_not_blamed() {
    let all = events(&example("game"));
    let told = |change| all.iter().find(|event| event.change == change).unwrap();
    let (left, missed) = (told(Change::PlayedElsewhere), told(Change::KillMissed));
    assert_eq!((left.move_number, left.mistake), (41, false));
    assert_eq!((missed.move_number, missed.mistake, missed.stakes.black.len()), (42, true, 8));
    let Move::Play(better) = missed.better[0] else { panic!("{missed:?}") };
    let mut board = example("game").parse::<Record>().unwrap().position(41).unwrap().board;
    board.play(Colour::White, better).unwrap();
    let mut options = Options::default();
    options.at = "E1".parse().ok();
    assert_eq!(
        only(&analyzed(&board, &options)).first.black.outcome,
        Finding::Proved(Outcome::Kill(Colour::White))
    );
}

#[test]
fn a_seki_that_collapses_with_its_wall_is_told_although_it_is_gone_at_the_end() {
    // White's wall has two eyes, and White fills one.
    let start = "(;SZ[10:6]AB[aa:ga][ia][gb:jb][hc:jc][id:jf][ae:ge][af][gf]\
                 AW[ab:fb][ac][cc][ec:gc][ad:hd][he:hf][cf:ef])";
    let at = |name: &str| name.parse::<Point>().unwrap();
    let all = events(&extended(start, &[(Colour::White, at("B4")), (Colour::Black, at("D4"))]));
    assert!(
        all.iter().any(|event| event.change == Change::SekiCollapsed && !event.mistake),
        "{all:?}"
    );
}

#[test]
fn a_group_that_can_still_make_two_eyes_is_unsettled_and_is_counted_as_it_stands() {
    let rows = "OOX.XO./OOX.X.O/OOOXXXX/OOOOOOO/.O.OOOO";
    assert_eq!(only(&found(rows)).finding.proved(), Some(Verdict::Unsettled));
    let position = goseki::sgf::Position::new(rows.parse().unwrap(), Colour::Black);
    let score = goseki::score::score(&position, &Default::default(), &mut Budget::nodes(100_000));
    assert_eq!(score.seki.len(), 10);
}

/// ```text
/// O O O O O O O
/// O a X X X . O    Black fills `a`, and the two sekis become one fight.
/// O O O O O O O
/// X X X X X X X
/// X . X X X . X
/// O O O O O O O
/// ```
#[test]
fn a_move_that_merges_two_sekis_is_blamed_in_the_one_that_it_broke() {
    let found = events(
        "(;SZ[7:12]AB[aa:gb][ae:gf][ai:gj]AW[ac:gd][ag:gh][ak:gl]
          ;AE[aa][ca][bd][fd][bh][fh][al][cl];B[bd])",
    );
    let told: Vec<_> = found.iter().map(|event| (event.change, event.mistake)).collect();
    assert_eq!(told, [(Change::SekiBroken, true)]);
}

#[test]
fn a_seki_in_a_big_eye_is_found_and_counted_while_its_outside_liberties_are_open() {
    for room in ["X...XXXXXX", "X...XXX..X", "X....XXXXX", "X..XXXXX.X"] {
        let rows = format!(".X.X.X.X.X/XXXXXXXXXX/{room}/{room}/XOOOOOOOOX/XOO.XXX.OX");
        let seki = found(&rows).seki;
        assert!(seki.len() == 14 && seki.contains("F1".parse().unwrap()), "{rows}");
        let position = goseki::sgf::Position::new(rows.parse().unwrap(), Colour::Black);
        let score =
            goseki::score::score(&position, &Default::default(), &mut Budget::nodes(200_000));
        assert_eq!((score.seki, score.dead), (seki, PointSet::EMPTY), "{rows}");
    }
}

/// White kills only by capturing at F3, and then loses the stone at G5.
#[test]
fn stones_that_the_only_good_move_gives_up_are_dead() {
    let fight = asked(
        ".X.XXXX/XXXXXXX/XXXXO.X/XXXX..O/OOXXOXX/OOOOX.O/.O.OXXX/OOOOOOO",
        "F2",
        Rules::Chinese,
    );
    assert_eq!(fight.first.white.outcome, Finding::Proved(Outcome::Kill(Colour::White)));
    assert_eq!(fight.first.white.dead, points("E2 F2 G2 E3 G5 E6"));
}

#[test]
fn two_stones_in_a_wide_eye_are_a_seki() {
    let rows = "........./OOOOO..../XXXXOO.../X..XXO.../.OO.XO.../X..XXO.../XXXXOO.../OOOOO....";
    assert!(only(&found(rows)).verdict().is_seki());
    assert_eq!(found(rows).seki.len(), 17);
}

#[test]
fn stones_that_lie_apart_in_a_wide_eye_are_a_seki() {
    let analysis = found("........./........./XXXXXX.../OOOOOX.../O...OX.../OX..OX.../..X.OX...");
    assert_eq!(only(&analysis).finding, Finding::Proved(Verdict::Seki));
    assert!(points("B2 E1").is_subset(&analysis.seki), "{:?}", analysis.seki);
}

#[test]
fn the_text_of_a_seki_names_the_stones_that_its_proof_leaves_open() {
    let text = |rows: &str| {
        let game = Game::from_board(&rows.parse().unwrap(), Colour::Black);
        let told = game.analyze(&Options::default(), &mut Budget::usual()).unwrap().text();
        told.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let hanezeki = text(
        "............/............/OOOOOOOO..../XXXXOOOO..../OO.XOOOO..../.OXXXOOO..../\
         XOXOXOOO..../XOXOXXOO..../XOXO.XXO....",
    );
    assert!(
        hanezeki.contains("leaves open what becomes of the 3 black stones at A1"),
        "{hanezeki}"
    );
    let plain = text("........./........./XXXXXXXX./OOOOOOOX./O.XXX.OX.");
    assert!(plain.contains("proved") && !plain.contains("leaves open"), "{plain}");
}

#[test]
fn a_seki_is_found_behind_bamboo_joints() {
    let board: Board = "
        ............
        ............
        ............
        .X.X.X......
        XX.X.XXX....
        OOOOOOOX....
        O.X.XOOX....
        O.XXXOOX....
        .XXX.OOX...."
        .parse()
        .unwrap();
    let found = analysis(&board, Rules::Japanese, &Options::default());
    assert_eq!(found.fights.len(), 1);
    assert!(found.fights[0].is_proved() && found.fights[0].verdict().is_seki());
    assert!(["A4", "C1"].iter().all(|it| found.seki.contains(it.parse().unwrap())));
}

/// Two long chains that share some liberties, each with so many outside ones and a one-point eye or none.
fn long_race(shared: usize, outside: [usize; 2], has_eyes: bool) -> Board {
    let mut rows = vec![
        if has_eyes { "OOOX.XXO.OXXX" } else { "OOOOOXXOXXXXX" }.to_owned(),
        if has_eyes { "OOOXXXXOOOXXX" } else { "OOOOOXOOXXXXX" }.to_owned(),
    ];
    for row in 0..12 {
        let or = |count: usize, stone: char| if row < count { '.' } else { stone };
        let between = or(shared, if row % 2 == 0 { 'O' } else { 'X' });
        rows.push(format!("OOOO{}X{between}O{}XXXX", or(outside[0], 'O'), or(outside[1], 'X')));
    }
    rows.extend(["OOOOOOOXXXXXX", "O.O.OOOXX.X.X"].map(str::to_owned));
    rows.join("/").parse().unwrap()
}

#[test]
fn long_races_are_proved_with_the_verdict_of_the_count() {
    for (shared, outside, has_eyes, verdict) in [
        (4, [6, 8], false, Verdict::Seki),
        (2, [11, 11], false, Verdict::Seki),
        (3, [7, 5], true, Verdict::Seki),
        (3, [9, 7], false, Verdict::KillsOrSeki(Colour::Black)),
        (3, [5, 8], true, Verdict::KillsOrSeki(Colour::White)),
        (1, [9, 9], false, Verdict::FirstPlayerKills),
    ] {
        let board = long_race(shared, outside, has_eyes);
        let found = analysis(&board, Rules::Japanese, &Options::default());
        let verdicts: Vec<_> =
            found.fights.iter().map(|it| (it.verdict(), it.is_proved())).collect();
        assert_eq!(verdicts, [(verdict, true)], "{board}");
    }
}

#[test]
fn a_chain_that_is_asked_about_has_safe_moves_on_the_liberties_of_its_partner_in_seki() {
    // The bulge in White's outside liberties makes them look like room, so White is not in the fight.
    let mut board = long_race(2, [10, 10], false);
    board.set("K14".parse().unwrap(), None);
    let fight = asked(&board.to_string(), "F16", Rules::Japanese);
    assert!(fight.is_proved() && fight.chains.white.is_empty(), "{board}");
    assert_eq!(fight.verdict(), Verdict::Seki);
}
