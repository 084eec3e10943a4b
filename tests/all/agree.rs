//! The commands against each other and against themselves, on seeded positions.

use fastrand::Rng;
use goseki::fight::{Detail, Verified};
use goseki::go::{Board, Colour, Move, Point, Rules, Size};
use goseki::problem::Grade;
use goseki::score::{self, Basis, Status};
use goseki::sgf::Position;
use goseki::study::{AnalyzeOptions, CheckOptions, StatusOptions};
use goseki::{Budget, Game, Outcome};
use goseki_ownership::Ownership;

use crate::common::analysis_within;

/// A black group inside a living white wall, with seeded stones in its eye space of six or eight
/// points. E3 is always a stone of the group.
fn position(seed: u64, to_play: Colour) -> Option<Position> {
    let mut random = Rng::with_seed(seed);
    let wall = random.usize(3..5);
    let mut row = || -> String {
        let inside = (0..wall).map(|_| random.choice(['.', '.', 'O', 'O', 'X']).unwrap());
        inside.chain("XX".chars().take(5 - wall)).chain("OO".chars()).collect()
    };
    let board: Board = format!(".O.OOOO/OOOOOOO/XXXXXOO/{}/{}", row(), row()).parse().ok()?;
    Some(Position::new(board, to_play))
}

fn stone() -> Point {
    "E3".parse().unwrap()
}

fn check(game: &Game, mut options: CheckOptions, budget: &mut Budget) -> Option<Grade> {
    options.memory = Some(1 << 22);
    Some(game.check(&options, budget).ok()?.solution().grade)
}

fn solve(position: &Position, nodes: u64) -> Option<Grade> {
    let game = Game::from_board(&position.board, position.to_play).under(Rules::Chinese.into());
    let mut options = CheckOptions::default();
    options.targets = stone().into();
    check(&game, options, &mut Budget::nodes(nodes)).filter(Grade::is_proved)
}

#[test]
fn analyze_check_and_score_prove_the_same_of_one_group() {
    let (mut fights, mut groups) = (0, 0);
    for seed in 0..80 {
        let solved = Colour::BOTH.map(|side| solve(&position(seed, side)?, 100_000));
        let ([Some(black), Some(white)], Some(position)) = (solved, position(seed, Colour::Black))
        else {
            continue;
        };
        let (board, dies) = (&position.board, |it: Grade| it.outcome.killer().is_some());
        let mut options = AnalyzeOptions::default();
        (options.at, options.detail) = (Some(stone()), Detail::Verdicts);
        let analysis =
            analysis_within(board, Rules::Chinese, &options, &mut Budget::nodes(200_000));
        if let Some(fight) = analysis.fights.first().filter(|it| it.is_proved()) {
            fights += 1;
            for (side, grade) in [(Colour::Black, black), (Colour::White, white)] {
                let opening = &fight.first[side];
                assert_eq!(opening.dead.contains(stone()), dies(grade), "{side} first:\n{board}");
                assert_eq!(
                    opening.outcome.is_ko(),
                    grade.outcome.is_ko(),
                    "{side} first:\n{board}"
                );
            }
        }
        let mut options = score::Options::default();
        options.set_rule_set(Rules::Chinese.into());
        let score = score::score(&position, &options, &mut Budget::nodes(200_000));
        let group = score.groups.iter().find(|it| it.stones.contains(stone())).unwrap();
        if group.basis == Basis::Search && group.status != Status::Unsettled {
            groups += 1;
            let is_dead = group.status == Status::Dead;
            assert_eq!([dies(black), dies(white)], [is_dead; 2], "\n{board}");
        }
    }
    assert!(fights > 20 && groups > 10, "{fights} {groups}");
}

#[test]
fn a_proof_stands_at_every_larger_budget() {
    let mut late = 0;
    for position in (0..40).filter_map(|seed| position(seed, Colour::White)) {
        let proofs =
            [10, 50, 300, 20_000].map(|nodes| solve(&position, nodes).map(|it| it.outcome));
        assert!(
            proofs.windows(2).all(|it| it[0].is_none() || it[0] == it[1]),
            "{}",
            position.board
        );
        late += usize::from(proofs[0].is_none() && proofs[3].is_some());
    }
    assert!(late > 5, "{late}");
}

/// A 9x9 middle game, in which each side plays one of the network's likeliest moves.
fn middle_game(seed: u64) -> Board {
    let (mut random, mut board) = (Rng::with_seed(seed), Board::new(Size::new(9, 9).unwrap()));
    for turn in 0..random.usize(30..56) {
        let (side, skipped) = (Colour::BOTH[turn % 2], random.usize(..4));
        let moves = Ownership::of(&board).moves(side, &board.empty());
        moves.iter().skip(skipped).find(|it| board.play(side, it.0).is_ok());
    }
    board
}

/// Whether a line has no move on a stone, and no suicide.
fn is_legal(board: &Board, first: Colour, line: &[Move]) -> bool {
    let (mut board, sides) = (board.clone(), [first, !first].into_iter().cycle());
    sides.zip(line).all(|(side, by)| by.point().is_none_or(|it| board.play(side, it).is_ok()))
}

#[test]
fn the_commands_prove_the_same_in_open_positions_from_play() {
    let (mut compared, mut unsettled, mut fights) = (0, 0, 0);
    let budget = || Budget::nodes(20_000);
    for board in (0..12).map(middle_game) {
        let game = |side| Game::from_board(&board, side).under(Rules::Chinese.into());
        let mut options = StatusOptions::default();
        options.verify = true;
        let mapped = game(Colour::Black).status(&options, &mut Budget::nodes(60_000)).unwrap();
        for chain in board.chains().filter(|it| it.stones.len() > 2) {
            let stone = chain.stones.first().unwrap();
            let group = mapped.map().at(stone).unwrap();
            assert!(!matches!(group.verified, Some(Verified::Refuted(_))), "{stone}\n{board}");
            let mut options = AnalyzeOptions::default();
            (options.at, options.detail) = (Some(stone), Detail::Verdicts);
            let analysis = analysis_within(&board, Rules::Chinese, &options, &mut budget());
            assert!(analysis.asked.is_some() || !analysis.fights.is_empty(), "{stone}\n{board}");
            for side in Colour::BOTH {
                let case = format!("{stone}, {side} first\n{board}");
                let mut options = CheckOptions::default();
                (options.targets, options.memory) = (stone.into(), Some(1 << 22));
                let checked = game(side).check(&options, &mut budget()).unwrap();
                assert!(is_legal(&board, side, &checked.solution().line), "{case}");
                let Some(outcome) = checked.solution().grade.outcome.proved() else { continue };
                let dies = matches!(outcome, Outcome::Kill(_));
                for group in analysis
                    .asked
                    .iter()
                    .chain([group])
                    .filter(|it| it.finding.is_proved() && !it.is_ko)
                {
                    let is_unsettled = group.status() == Status::Unsettled;
                    assert_eq!(
                        dies,
                        group.status() == Status::Dead || is_unsettled && side != chain.colour,
                        "{case}"
                    );
                    (compared, unsettled) = (compared + 1, unsettled + usize::from(is_unsettled));
                }
                for opening in
                    analysis.fights.iter().filter(|it| it.is_proved()).map(|it| &it.first[side])
                {
                    assert_eq!(opening.dead.contains(stone), dies, "{case}");
                    fights += 1;
                }
            }
        }
    }
    assert!(compared > 80 && unsettled > 10 && fights > 10, "{compared} {unsettled} {fights}");
}
