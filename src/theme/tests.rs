//! Each theme in a position of its own, beside one that nearly has it.

use goseki_go::Colour::{Black, White};

use super::*;
use crate::view::theme::sentence;

const KILL: Outcome = Outcome::Kill(Black);

/// The ideas of a line that Black starts, about the chain on a point.
fn found(rows: &str, stake: &str, line: &str, outcome: Outcome) -> Vec<Idea> {
    let board: Board = rows.parse().unwrap();
    let line: Vec<Move> = line.split(' ').map(|it| it.parse().unwrap()).collect();
    let mut played = board.clone();
    for (side, by) in Black.turns().zip(&line) {
        by.point().inspect(|&it| _ = played.play(side, it).unwrap());
    }
    ideas(&board, (Black, &line), &board.chain(stake.parse().unwrap()).unwrap().stones, outcome)
}

fn said(rows: &str, stake: &str, line: &str, outcome: Outcome) -> String {
    sentence(line.split(' ').next().unwrap(), &found(rows, stake, line, outcome))
        .unwrap_or_default()
}

fn has(theme: Theme, rows: &str, stake: &str, line: &str) -> bool {
    found(rows, stake, line, KILL).iter().any(|it| it.theme == theme)
}

#[test]
fn a_ladder_needs_a_clear_path() {
    let rows = |top: &str| format!("......./{top}/......./......./.XO..../..XX.../.......");
    assert_eq!(said(&rows("......."), "C3", "C4", KILL), "C4 starts a ladder.");
    assert!(!has(Theme::Ladder, &rows(".....O."), "C3", "C4"));
}

#[test]
fn a_net_leaves_no_way_out() {
    let rows = |row: &str| format!("......./......./{row}/.X...../.XO..../..XX.../.......");
    assert_eq!(said(&rows("......."), "C3", "D4", KILL), "D4 is a net.");
    assert!(!has(Theme::Net, &rows("..O...."), "C3", "D4"));
}

#[test]
fn a_snapback_takes_the_captor_at_once() {
    assert_eq!(said(".XXXX./XOOOX./X..OX.", "B2", "C1", KILL), "C1 sets up a snapback.");
    assert!(!has(Theme::Snapback, ".X.XX./XOOOX./X..OX.", "B2", "C1"));
}

#[test]
fn a_throw_in_is_at_a_cutting_point_and_can_make_an_eye_false() {
    let cut = "XXXXXXX./OOOOOXX./.OO..O..";
    assert_eq!(said(cut, "A2", "E1", KILL), "E1 is a throw-in, and makes an eye false.");
    assert_eq!(said("XXXXXXX./OOOOOOX./.OO..O..", "A2", "E1", KILL), "");
}

#[test]
fn a_false_eye_loses_a_corner_and_was_the_second_eye() {
    assert_eq!(said("XXXXXX../OOOO.X../.OO.OO..", "A2", "E2", KILL), "E2 makes an eye false.");
    assert!(!has(Theme::FalseEye, ".XXXXXX./.OOO.XX./XXO.OO.X", "B2", "E2"));
}

#[test]
fn the_vital_point_is_named_with_its_shape() {
    let bent = "XXXXX/OOOX./.OOX./..OX.";
    assert_eq!(
        said(bent, "A3", "A1", KILL),
        "A1 takes the vital point of the bent three, and leaves only one eye."
    );
    assert!(!has(Theme::VitalPoint, bent, "A3", "B1"));
    let own = "OOOOO/XXXO./.XXO./..XO.";
    assert_eq!(
        said(own, "A3", "A1", Outcome::Life(Black)),
        "A1 takes the vital point of the bent three, and leaves two eyes."
    );
    assert!(said("XXXXX/OOOXX/..OOX/...OX", "A3", "B1", KILL).contains("bulky five"));
    // Several chains enclose the space, and the question is about one of them.
    assert!(said("XXXXX/XXOOX/OXO.O/OO.../O.O..", "C3", "D2", KILL).contains("rabbity six"));
}

#[test]
fn a_hane_bends_round_the_group_into_its_eye_space() {
    let rows = "XXXXXX./OOOOOX./.......";
    assert_eq!(said(rows, "A2", "E1", KILL), "E1 is a hane that reduces the eye space.");
    assert!(!has(Theme::Hane, rows, "A2", "F1"));
    assert!(!has(Theme::Hane, "XXXXXX./OOOOOX./.....X.", "A2", "E1"));
}

#[test]
fn a_shortage_of_liberties_bars_both_approaches() {
    let rows = |left: &str| format!("....O..../.XXXOXXX./.OOOXOOO./{left}OO...OOX");
    assert!(has(Theme::ShortageOfLiberties, &rows("X"), "B2", "E1"));
    assert!(!has(Theme::ShortageOfLiberties, &rows("."), "B2", "E1"));
}

#[test]
fn stones_that_connect_and_die_are_told_from_stones_that_get_away() {
    assert!(has(Theme::ConnectAndDie, "XXXXXXXX/.OOXXXXX/XXO.OO.X", "B2", "A2"));
    assert!(!has(Theme::ConnectAndDie, "XXXXX.../.OOXXO../XXO.OO..", "B2", "A2"));
}

/// White takes four stones, and Black cuts where they stood.
#[test]
fn a_play_under_the_stones_is_an_atari_where_they_stood() {
    let rows = |edge: &str| format!("......./.OOOXX./.O.XOX./.OXX.{edge}.");
    assert_eq!(said(&rows("X"), "E2", "C2 E1 D2", KILL), "C2 leads to a play under the stones.");
    assert!(!has(Theme::UnderTheStones, &rows("."), "E2", "C2 E1 D2"));
}

#[test]
fn a_race_is_won_by_its_lead_or_by_an_eye() {
    assert_eq!(
        said("......../OOOOXXXX/OXXXOOOX/O..XO..X", "E2", "G1", KILL),
        "G1 wins the race by one move."
    );
    assert!(!has(Theme::Race, "......../O...XXXX/OXXXOOOX/O..XO..X", "E2", "G1"));
    let eye = "......../OOOXXXXX/XXXOOOOX/.XX.O..X";
    assert_eq!(said(eye, "D2", "G1", KILL), "G1 wins the race with one eye against none.");
    assert!(!has(Theme::EyeAgainstNone, "......../OOOXXXXX/XXXOOOOX/.XX.O.O.", "D2", "H1"));
}

#[test]
fn a_connection_gains_liberties_and_its_point_is_the_cut() {
    let rows = |left: &str| format!(".O.OO../{left}X.XXO./.O.OO../.......");
    let life = Outcome::Life(Black);
    assert_eq!(said(&rows("."), "D3", "C3", life), "C3 connects the stones.");
    assert_eq!(said(".OOOO../OX.XXO./.O.OO../.......", "D3", "C3", life), "");
    assert_eq!(said(&rows("."), "D3", "A3", life), "");
    let white = "......./.X.XX../.O.OO../.X.XX../.......";
    assert_eq!(said(white, "D3", "C3", KILL), "C3 cuts the stones off.");
    assert!(!has(Theme::Cut, "......./.X.XX../...OO../.X.XX../.......", "D3", "C3"));
}

#[test]
fn a_ko_or_a_seki_is_the_result_and_a_lost_line_has_no_theme() {
    let (rows, ko) = ("XXXXXXX/OOOOOOX/.X.X.OX", Outcome::Ko { attacker: Black, favours: Black });
    assert!(said(rows, "A2", "C1", Outcome::Seki).ends_with(", and makes a seki."));
    assert_eq!(said(".XXX./XOXO./O.O..", "A1", "D1", ko), "D1 is a throw-in, and leads to a ko.");
    assert!(!has(Theme::Ko, rows, "A2", "C1") && !has(Theme::Seki, rows, "A2", "C1"));
    assert!(found(rows, "A2", "C1", Outcome::Life(White)).is_empty());
}
