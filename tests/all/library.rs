//! The library as a server or an app uses it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use goseki::go::{Board, Colour, Move, Size};
use goseki::study::{
    self, AnalyzeOptions, AnnotateOptions, CheckOptions, ErrorKind, Pick, ScoreOptions,
    StatusOptions,
};
use goseki::{Budget, Finding, Game, Outcome, fight, review};
use serde_json::{Value, to_value};

use crate::common::seki;

/// Black kills at B2. B1 gives only a ko, and A1 fails.
const CORNER_SIX: &[u8] = b"(;SZ[9]AB[af:ef][eg:ei]AW[ag:dg][dh][di]PL[B])";
/// Too open to be read out.
const OPEN: &[u8] = b"(;SZ[19]AW[cc:hc][cd]AB[bf:if][jb:je]PL[B])";

fn file(path: &str) -> Game {
    Game::read(&std::fs::read(path).unwrap()).unwrap().named(path)
}

fn at(name: &str) -> Move {
    name.parse().unwrap()
}

#[test]
fn results_are_the_json_and_the_words_of_the_command() {
    let (path, problem) = ("examples/game.sgf", "examples/problems/faulty-tree.sgf");
    let (game, budget) = (file(path), &mut Budget::usual());
    let mut brief = AnalyzeOptions::default();
    brief.detail = fight::Detail::Verdicts;
    let scored = game.score(&ScoreOptions::default(), budget).unwrap();
    let reviewed = game.review(&review::Options::default(), budget);
    let checked = file(problem).check(&CheckOptions::default(), budget).unwrap();
    let told = game.analyze(&AnalyzeOptions::default(), budget).unwrap().text();
    let mapped = game.status(&StatusOptions::default(), budget).unwrap();
    let ours: [(_, _, Value, _); 5] = [
        ("status", path, to_value(&mapped).unwrap(), mapped.text()),
        ("analyze", path, to_value(game.analyze(&brief, budget).unwrap()).unwrap(), told),
        ("score", path, to_value(&scored).unwrap(), scored.text()),
        ("review", path, to_value(&reviewed).unwrap(), reviewed.text()),
        ("check", problem, to_value(&checked).unwrap(), checked.text()),
    ];
    for (command, path, json, text) in ours {
        assert_eq!(json, seki(&[command, path, "--json"], "").json()[0]);
        assert_eq!(text, seki(&[command, path], "").ok());
    }
    let kinds: Vec<_> = checked.faults().iter().map(|it| it.kind).collect();
    assert_eq!(kinds, ["right-move-fails", "wrong-move-works", "not-clean"]);
}

#[test]
fn a_record_is_annotated_and_stripped_back() {
    let bytes = std::fs::read("examples/game.sgf").unwrap();
    let annotated =
        study::annotate(&bytes, &AnnotateOptions::default(), &mut Budget::usual()).unwrap();
    assert_eq!(annotated.bytes, seki(&["annotate", "examples/game.sgf"], "").ok().as_bytes());
    assert_eq!(study::strip(&annotated.bytes).unwrap().bytes, bytes);
}

#[test]
fn an_explorer_judges_any_move_answers_it_and_takes_it_back() {
    let budget = &mut Budget::usual();
    let mut explorer =
        Game::read(CORNER_SIX).unwrap().explore(&CheckOptions::default(), budget).unwrap();
    let moves = explorer.moves(budget);
    let right: Vec<Move> =
        moves.iter().filter(|it| it.is_right == Some(true)).map(|it| it.played).collect();
    assert_eq!((moves.len(), right), (6, vec![at("B2")]));
    assert!(explorer.judge(at("B1"), budget).unwrap().grade.outcome.is_ko());

    explorer.play(at("A1")).unwrap();
    let answer = explorer.answer(budget).grade;
    assert_eq!(answer.outcome, Finding::Proved(Outcome::Life(Colour::White)));
    assert_eq!(explorer.play(at("A1")).unwrap_err().kind(), ErrorKind::IllegalMove);
    assert!(explorer.undo() && !explorer.undo());

    // The stiffest resistance is played out, and every answer to it still kills.
    for _ in 0..10 {
        let answer = explorer.answer(budget).grade;
        assert_eq!(answer.outcome, Finding::Proved(Outcome::Kill(Colour::Black)));
        explorer.play(answer.best.unwrap()).unwrap();
    }
}

/// Black spoils a complete seki, and White must then go on to the capture.
#[test]
fn an_explorer_of_the_papers_game_keeps_what_it_has_proved() {
    let record = goseki::study::matrix_record(&"301/022/121".parse().unwrap()).unwrap();
    let budget = &mut Budget::usual();
    let mut explorer =
        Game::read(record.as_bytes()).unwrap().explore(&CheckOptions::default(), budget).unwrap();
    assert_eq!(explorer.answer(budget).grade.outcome, Finding::Proved(Outcome::Seki));
    let stones = explorer.position().board.stones(Colour::Black);
    explorer.play_as(Colour::Black, at("L2")).unwrap();
    for _ in 0..12 {
        if !stones.is_subset(&explorer.position().board.stones(Colour::Black)) {
            return;
        }
        let answer = explorer.answer(budget).grade;
        assert_eq!(answer.outcome, Finding::Proved(Outcome::Kill(Colour::White)));
        explorer.play(answer.best.unwrap()).unwrap();
    }
    panic!("White never captured");
}

#[test]
fn an_explorer_calls_its_own_guess_right() {
    let open = b"(;SZ[19]AB[bo][bp][cp][dp][ep][eq][er]AW[bq][cq][dq][dr][ds]PL[B])";
    for nodes in [30, 100, 300] {
        let budget = || Budget::nodes(nodes);
        let mut explorer =
            Game::read(open).unwrap().explore(&CheckOptions::default(), &mut budget()).unwrap();
        let advice = explorer.answer(&mut budget()).grade;
        assert!(!advice.is_proved());
        let judged = explorer.judge(advice.best.unwrap(), &mut budget()).unwrap();
        assert_eq!(judged.grade.outcome, advice.outcome, "{nodes}");
        assert_eq!(judged.is_right, Some(advice.winner() != Some(Colour::White)), "{nodes}");
    }
}

#[test]
fn a_game_comes_from_a_board_or_from_sgf_parse() {
    let wanted = Game::read(CORNER_SIX).unwrap().position().board.clone();
    let mut board = Board::new(Size::new(9, 9).unwrap());
    for colour in Colour::BOTH {
        wanted
            .stones(colour)
            .iter()
            .for_each(|point| board.set_stone(point, Some(colour)).unwrap());
    }
    assert!(board.set_stone("K10".parse().unwrap(), None).is_err());
    let game = Game::from_board(&board, Colour::White);
    assert_eq!((&game.position().board, game.position().to_play), (&wanted, Colour::White));
    let trees = sgf_parse::parse(str::from_utf8(CORNER_SIX).unwrap()).unwrap();
    assert_eq!(Game::from_sgf_parse(&trees[0]).unwrap().position().board, wanted);
}

#[test]
fn a_search_reports_progress_and_is_cancelled() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let mut budget = Budget::usual().watched(|nodes| {
        CALLS.fetch_add(1, Ordering::Relaxed);
        if nodes < 3_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let checked = Game::read(OPEN).unwrap().check(&CheckOptions::default(), &mut budget).unwrap();
    assert!(
        budget.is_cancelled()
            && checked.solution().exhausted
            && !checked.solution().grade.is_proved()
    );
    assert_eq!(CALLS.load(Ordering::Relaxed), 3);
    assert!(budget.spent() < 4_000, "{}", budget.spent());
}

#[test]
fn a_budget_goes_by_the_clock_of_its_caller() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed));
    // The clock is read every few nodes of a search, and at each pass of the network, which counts for
    // 90. A diagram with no goal starts with those.
    for (goal, most) in [(Some(goseki::problem::Goal::Kill), 4_000), (None, 201 * 90)] {
        let (mut budget, mut options) =
            (Budget::time_by(clock, Duration::from_secs(200)), CheckOptions::default());
        options.goal = goal;
        let checked = Game::read(OPEN).unwrap().check(&options, &mut budget).unwrap();
        assert!(checked.solution().exhausted);
        assert!((1..most).contains(&budget.spent()), "{}", budget.spent());
    }
}

#[test]
fn errors_have_kinds_and_places_and_name_no_flag() {
    let error = Game::read(b"(;SZ[9]\n;B[pd])").unwrap_err();
    assert_eq!((error.kind(), error.place().map(|it| it.0)), (ErrorKind::Record, Some(2)));
    let mut late = Pick::default();
    late.move_number = Some(5);
    let mut marks = ScoreOptions::default();
    marks.dead = Some(["J9".parse().unwrap()].into_iter().collect());
    let budget = &mut Budget::usual();
    let errors = [
        (Game::open(CORNER_SIX, &late).unwrap_err(), ErrorKind::Position),
        (Game::read(CORNER_SIX).unwrap().score(&marks, budget).unwrap_err(), ErrorKind::Option),
        (
            Game::read(b"(;SZ[9])").unwrap().check(&CheckOptions::default(), budget).err().unwrap(),
            ErrorKind::Problem,
        ),
    ];
    for (error, kind) in errors {
        assert!(error.kind() == kind && !error.to_string().contains("--"), "{error:?}");
    }
}
