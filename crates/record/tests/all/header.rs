//! The komi, the rules and the handicap, as records really state them.

use goseki_go::{Colour, RuleSet, Rules};

use super::{moves, read, refusal, warnings};

#[test]
fn a_komi_is_read_in_words_halves_and_stones() {
    for (komi, texts) in [
        (
            6.5,
            &[
                "6½",
                "6 1/2",
                "6目半",
                "六目半",
                "6.5 points",
                "６．５",
                "6,5",
                "6집반",
                "コミ6目半",
            ][..],
        ),
        (7.5, &["3¾", "3又3/4子", "黑贴3.75子", "三又四分之三子"]),
        (-5.5, &["-5½", "−5.5", "逆コミ5目半"]),
        (0.5, &["½", "半目"]),
    ] {
        for text in texts {
            assert_eq!(read(format!("(;KM[{text}])")).komi(), Some(komi), "{text}");
        }
    }
    assert_eq!(read("(;KM[some])").komi(), None);
}

#[test]
fn a_komi_in_the_rules_stands_if_there_is_no_other() {
    for rules in ["koSIMPLEscoreAREAtaxNONEsui0komi-7.5", r#"{"scoring":"AREA","komi":-7.5}"#] {
        let record = read(format!("(;RU[{rules}])"));
        assert_eq!((record.komi(), warnings(&record)), (Some(-7.5), String::new()));
        assert_eq!(read(format!("(;RU[{rules}]KM[6])")).komi(), Some(6.0));
    }
}

#[test]
fn no_zero_is_negative() {
    let record = read("(;KM[-0.0]RE[W+0])");
    assert_eq!(format!("{:?} {:?}", record.komi(), record.margins()), "Some(0.0) [0.0]");
}

#[test]
fn stones_mean_area_rules_unless_the_record_names_others() {
    for (info, rules) in [
        ("KM[3.75]", Rules::Chinese),
        ("KM[375]RU[house]", Rules::Chinese),
        ("KM[7.5]RE[白胜2子半]", Rules::Chinese),
        ("RE[B+0.75]", Rules::Chinese),
        ("RU[数子]", Rules::Chinese),
        ("RU[數子法]", Rules::Chinese),
        ("RU[数目]", Rules::Japanese),
        ("KM[375]RU[Japanese]", Rules::Japanese),
        ("KM[650]RE[B+2.5]", Rules::Japanese),
    ] {
        assert_eq!(read(format!("(;{info})")).rules(), rules, "{info}");
    }
    assert_eq!(read("(;RU[Old Chinese])").rule_set(), RuleSet::stone_scoring());
}

#[test]
fn a_handicap_that_is_not_declared_is_taken_from_the_opening() {
    for (text, stones, is_guess) in [
        ("HA[0];B[dd];B[pp];B[dp];W[pd]", 3, true),
        (";B[dd];W[];B[pp];W[pd]", 2, true),
        ("AB[dd][pp];W[pd];B[dp]", 2, true),
        ("HA[1]AB[dd];B[pp];W[pd]", 2, true),
        ("HA[2];B[dd];B[pp];W[pd]", 2, false),
        ("HA[1];B[dd];W[pd]", 1, false),
        ("AW[aa];B[dd];B[pp];W[pd]", 0, false),
        ("AB[dd][pp]", 0, false),
        (";B[dd];B[pp];W[pd];W[dp]", 0, false),
        (";B[dd];B[pp];W[pd];B[aa];B[bb]", 0, false),
    ] {
        let record = read(format!("(;RU[Chinese]{text})"));
        assert_eq!(
            (record.handicap(), warnings(&record).contains("as a handicap")),
            (stones, is_guess),
            "{text}"
        );
    }
}

#[test]
fn a_handicap_with_white_to_play_is_on_the_star_points() {
    let black = |text| format!("{:?}", read(text).end().board.stones(Colour::Black));
    assert_eq!(black("(;SZ[13]HA[2]PL[W])"), "{D4, K10}");
    for text in ["(;SZ[13]HA[2])", "(;SZ[13]HA[2]PL[B])", "(;SZ[13]HA[2]AW[aa]PL[W])"] {
        assert_eq!(black(text), "{}");
    }
}

#[test]
fn names_in_mixed_case_and_spelled_line_breaks_hide_no_property() {
    for text in [
        r"(;Sz[7]kM[6.5]Pb[Ann]C[a\nb];B[cc];W[dd])",
        r"(;Size[7]KOMI[6.5]PlayerBlack[Ann]C[a\nb];Black[cc];White[dd])",
        r"(\r\n;\r\nSZ[7]\r\nKM[6.5]\r\nPB[Ann]\nC[a\nb]\r\n\r\n;B[cc]\r\n;\r\nW[dd]\r\n)\r\n",
    ] {
        let record = read(text);
        let again = read(record.tree().clone().well_formed().unwrap().bytes());
        for record in [&record, &again] {
            let facts =
                (record.size().width(), record.komi(), record.players().black, moves(record));
            assert_eq!(facts, (7, Some(6.5), Some("Ann"), "C5 D4".to_owned()), "{text}");
            assert_eq!(record.tree().root().value("C").unwrap(), "anb");
        }
        assert!(
            !record.warnings().is_empty()
                && again.warnings().is_empty()
                && record.tree().loss().is_none()
        );
    }
}

#[test]
fn points_may_be_written_as_they_are_spoken() {
    let record = read("(;AB[D4][j10];W[R16];B[t1];W[Pass])");
    assert_eq!(
        format!("{} {:?}", moves(&record), record.start().board.occupied()),
        "R16 T1 pass {D4, J10}"
    );
    assert!(refusal("(;SZ[9];B[R16])").contains("off the 9x9 board"));
}
