//! `seki analyze` and `seki report` as a user runs them. After a deliberate change to the output,
//! renew the snapshots with `INSTA_UPDATE=always cargo test --test all analyze`.

use insta::assert_snapshot;

use crate::common::{Run, seki};

/// Three white stones inside make a seki, and Black fills one of its two liberties.
const BLUNDER: &str = "(;SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi][ci:ei];B[bi])";

#[test]
fn a_fight_is_drawn_with_its_matrix_and_reasons() {
    for name in ["one-eye-each", "nakade", "matrix-11-11"] {
        assert_snapshot!(name, seki(&["analyze", &format!("examples/{name}.sgf")], "").ok());
    }
}

#[test]
fn a_game_with_no_fight_says_so_in_one_line() {
    let run = seki(&["examples/game.sgf", "--move", "4"], "");
    assert_eq!(run.ok(), "examples/game.sgf: no fight after move 4.\n");
}

#[test]
fn the_history_blames_the_move_that_fills_a_liberty() {
    let text = seki(&["analyze", "-", "--history"], BLUNDER).ok();
    assert_snapshot!(text[text.find("History").unwrap()..]);
    let event = &seki(&["analyze", "-", "--history", "--json"], BLUNDER).json()[0]["history"][0];
    let fields = ["move", "player", "point", "before", "after", "mistake", "better"];
    assert_eq!(
        fields.map(|field| event[field].to_string()).join(" "),
        r#"1 "black" "B1" "complete-seki" "white-kills" true "pass""#
    );
}

/// Black fills the shared liberty of an even race. Whoever moves first still kills, but that is now White.
#[test]
fn the_history_blames_a_wasted_move_that_leaves_the_verdict_as_it_was() {
    let race = "(;SZ[13]AB[hk:lk][dl:gl][ll:lm][gm]AW[ck:gk][cl:cm][dm][hl:kl][im];B[hm];W[em])";
    let history = &seki(&["analyze", "-", "--history", "--json"], race).json()[0]["history"];
    let fields = ["move", "change", "before", "after", "mistake"];
    assert_eq!(
        fields.map(|field| history[0][field].to_string()).join(" "),
        r#"1 "kill-missed" "first-player-kills" "first-player-kills" true"#
    );
    let text = seki(&["analyze", "-", "--history"], race).ok();
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(words.contains("The right move kills, but now White moves first and kills."), "{text}");
}

#[test]
fn a_batch_has_a_line_for_each_finding_and_ends_with_counts() {
    let files =
        ["examples/nakade.sgf", "-", "examples/matrix-20-02.sgf", "examples/matrix-21-12.sgf"];
    let run = seki(&[&["analyze"], &files[..]].concat(), "(;SZ[9];B[ee])");
    assert_snapshot!(run.ok() + "-- standard error --" + &run.stderr);
}

#[test]
fn only_keeps_the_games_with_a_verdict() {
    let files = |verdicts| -> Vec<String> {
        let words =
            ["analyze", "examples/nakade.sgf", "examples/game.sgf", "--json", "--only", verdicts];
        seki(&words, "").json().iter().map(|game| game["file"].as_str().unwrap().into()).collect()
    };
    assert_eq!(files("any-seki"), ["examples/game.sgf"]);
    assert_eq!(files("ko,white-kills"), ["examples/nakade.sgf"]);
    assert_eq!(seki(&["analyze", "-", "--only", "draw"], "").status, 2);
}

#[test]
fn at_asks_about_one_fight() {
    let at = |point| seki(&["analyze", "examples/matrix-20-02.sgf", "--json", "--at", point], "");
    assert_eq!(at("e1").json()[0]["fights"].as_array().unwrap().len(), 1);
    let Run { status, stderr, .. } = at("T19");
    assert!(status == 1 && stderr.contains("--at T19 is off the"), "{stderr}");
}

#[test]
fn a_name_stays_text_in_csv_and_on_a_terminal() {
    let game = BLUNDER.replace(";B[bi]", "PB[=SUM(1,2)]PW[\u{1b}[2J\"]");
    assert_snapshot!(seki(&["analyze", "-", "--format", "csv"], &game).ok());
    let mut command = crate::common::command(&["analyze", "-"], &game);
    let text = Run::of(command.env("CLICOLOR_FORCE", "1")).ok();
    assert!(text.contains("\u{1b}[1m") && text.contains("\u{fffd}[2J"), "{text}");
}

#[test]
fn no_color_wins_over_a_forced_colour() {
    let mut command = crate::common::command(&["analyze", "examples/game.sgf"], "");
    assert!(
        !Run::of(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).ok().contains('\u{1b}')
    );
}

#[test]
fn a_diagram_or_a_page_never_replaces_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("mine.sgf"), BLUNDER).unwrap();
    for (command, flag, name) in [("analyze", "--svg", "a.svg"), ("report", "-o", "a.html")] {
        assert_eq!(seki(&[command, "examples/game.sgf", flag, &path("mine.sgf")], "").status, 2);
        seki(&[command, "examples/game.sgf", flag, &path(name)], "").ok();
        assert!(std::fs::read_to_string(path(name)).unwrap().contains("seki, proved"));
    }
    assert_eq!(std::fs::read_to_string(path("mine.sgf")).unwrap(), BLUNDER);
}

#[test]
fn a_report_of_nothing_readable_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.html");
    assert_eq!(seki(&["report", "-", "-o", page.to_str().unwrap()], "no game").status, 1);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_matrix_with_one_large_entry_is_not_printed_as_two_entries() {
    let board = seki(&["matrix", "board", "12,"], "").ok();
    assert!(seki(&["analyze", "-", "--format", "csv"], &board).ok().contains(r#","[12,]","#));
}
