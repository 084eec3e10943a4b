//! What each field of a rule set changes in a count, and what a record's result is taken to say.

use goseki::Budget;
use goseki::go::Rules;
use goseki::score::{Options, score};
use goseki::sgf::Record;
use serde_json::{Value, json};

use crate::common::seki;

/// Black has 15 points of area in one group, and White 10.
const WALLS: &str = "SZ[5]AB[ca:ce]AW[da:de]";

/// Black has two groups and 30 points of area, and White one group and 15.
const THREE_GROUPS: &str = "SZ[9:5]AB[ca:ce][ga:ge]AW[da:de][fa:fe]";

/// Two black chains with one eye each, in seki with a white chain. Outside it, Black has one
/// living group and White has two.
const SEKI: &str = "SZ[13:4]AB[ea][ga][ia][eb:ib][ac:dc][jc:mc][bd][cd][kd][ld]\
                    AW[ba][da][ja][la][ab:db][jb:mb][ec:id]";

fn counted(game: &str, words: &[&str]) -> Value {
    let run = seki(&[&["score", "-", "--json"], words].concat(), &format!("(;{game})"));
    run.ok();
    run.json().remove(0)
}

fn sheet(game: &str) -> String {
    seki(&["score", "-"], &format!("(;{game})")).ok().replace('\n', " ")
}

fn margin(game: &str, rules: &str) -> f64 {
    counted(game, &["--rules", rules])["margin"].as_f64().unwrap()
}

#[test]
fn the_first_to_pass_takes_the_button() {
    assert_eq!(margin(&format!("{WALLS};B[];W[]"), "aga"), 5.0);
    assert_eq!(margin(&format!("{WALLS};B[];W[]"), "aga-button"), 5.5);
    assert_eq!(margin(&format!("{WALLS};W[];B[bc];W[];B[]"), "aga-button"), 4.5);
    // The record stops with White to move and no dame left.
    assert_eq!(margin(&format!("{WALLS};B[bc]"), "aga-button"), 4.5);
    let text = sheet(&format!("RU[aga-button]{WALLS};B[];W[]"));
    assert!(text.contains("AGA rules with a button") && text.contains("+ 0.5 for the button"));
}

#[test]
fn stone_scoring_takes_two_points_from_each_group() {
    let game = format!("{THREE_GROUPS};B[];W[]");
    assert_eq!([margin(&game, "chinese"), margin(&game, "stone_scoring")], [15.0, 13.0]);
    assert_eq!([margin(&game, "japanese"), margin(&game, "ancient-territory")], [15.0, 13.0]);
    let line = counted(&format!("RU[stone_scoring]{game}"), &[]);
    assert_eq!([&line["count"]["black"]["tax"], &line["count"]["white"]["tax"]], [4, 2]);
    assert_eq!([&line["rules"], &line["rule_set"]["tax"]], ["chinese", "all"]);
    assert!(sheet(&format!("RU[stone_scoring]{game}")).contains("- 4 group tax = 26"));
}

#[test]
fn the_tax_and_not_the_scoring_decides_whether_eyes_in_seki_count() {
    let game = format!("{SEKI};B[];W[]");
    for scoring in ["AREA", "TERRITORY"] {
        let under = |tax: &str| margin(&game, &format!("score{scoring}tax{tax}"));
        assert_eq!(under("NONE") - under("SEKI"), 2.0, "{scoring}");
        // White has two groups to Black's one, and the groups in seki pay no more.
        assert_eq!(under("ALL") - under("SEKI"), 2.0, "{scoring}");
    }
}

#[test]
fn the_handicap_bonus_is_a_field_of_its_own() {
    let game = format!("HA[3]{WALLS};W[];B[]");
    let under = |bonus: &str| margin(&game, &format!("koSIMPLEscoreAREAtaxNONEsui0{bonus}"));
    assert_eq!(["", "whbN-1", "whbN"].map(under), [5.0, 3.0, 2.0]);
}

#[test]
fn rules_that_are_half_understood_get_a_warning() {
    let run = seki(&["score", "-", "--rules", "aga-house"], &format!("(;{WALLS})"));
    assert!(
        run.ok().contains("AGA rules") && run.stderr.contains("only in part"),
        "{}",
        run.stderr
    );
}

#[test]
fn assigning_a_preset_overrules_the_rule_set_of_a_record() {
    let record: Record = format!("(;RU[stone_scoring]{THREE_GROUPS};B[];W[])").parse().unwrap();
    let mut options = Options::for_record(&record);
    let count =
        |options: &Options| score(record.end(), options, &mut Budget::nodes(10_000)).margin();
    assert_eq!(count(&options), 13.0);
    options.set_rule_set(Rules::Aga.into());
    assert_eq!(count(&options), 15.0);
}

#[test]
fn a_solved_problem_names_its_rules_as_other_programs_do() {
    let problem = "(;SZ[9]AB[ah:dh][di]AW[ag:eg][eh][ei])";
    for (rules, written) in [("new-zealand", "RU[NZ]"), ("jp", "RU[Japanese]")] {
        assert!(seki(&["check", "-", "-o", "-", "--rules", rules], problem).ok().contains(written));
    }
}

#[test]
fn a_result_in_stones_or_in_words_is_compared_in_points() {
    let dispute =
        |info: &str| counted(&format!("RU[Chinese]{info}{WALLS};B[];W[]"), &[])["dispute"].clone();
    for info in
        ["KM[3.75]RE[W+1.25]", "KM[350]RE[W+1]", "KM[375]RE[W+2.5]", "KM[7.5]RE[白胜1又1/4子]"]
    {
        assert_eq!(dispute(info), Value::Null, "{info}");
    }
    for (info, margin) in
        [("KM[3.75]RE[W+1.75]", -3.5), ("RE[흑 3집반승]", 3.5), ("RE[白半目勝ち]", -0.5)]
    {
        assert_eq!(dispute(info)["margin"], margin, "{info}");
    }
}

#[test]
fn a_dead_stone_in_a_seki_is_a_prisoner_and_the_sheet_says_so() {
    let game = "SZ[9:6]RE[0]AB[fa][ha][fb:ic][ad:ed][ae:de][af][df]\
                AW[ba][da:ea][ab:ec][fd:id][fe:ie][ff][if][cf];B[];W[]";
    let line = counted(game, &[]);
    assert_eq!([&line["result"], &line["dead"][0]], ["B+1", "C1"]);
    assert_eq!(line["dispute"]["cause"], "dead-in-seki");
    assert!(sheet(game).contains("(C1) are prisoners, as on the servers"));
}

#[test]
fn the_players_can_mark_stones_as_in_seki() {
    let game = format!("{WALLS}AW[ac];B[];W[]");
    assert_eq!(counted(&game, &[])["dead"], json!(["A3"]));
    let marked = counted(&game, &["--seki", "A3,C3"]);
    assert_eq!((&marked["dead"], marked["seki"].as_array().unwrap().len()), (&json!([]), 6));
    assert_eq!(marked["result"], "W+5");
    assert_eq!(counted(&game, &["--seki", "C1", "--dead", "A3"])["result"], "W+4");
    for (words, complaint) in
        [("--seki B1", "--seki: there is no stone"), ("--seki C1 --dead C5", "both name")]
    {
        let words: Vec<&str> = ["score", "-"].into_iter().chain(words.split(' ')).collect();
        let run = seki(&words, &format!("(;{game})"));
        assert!(run.status == 1 && run.stderr.contains(complaint), "{}", run.stderr);
    }
}
