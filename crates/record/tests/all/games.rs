use goseki_go::{Colour, Rules};

use super::{board, moves, read, warnings};

#[test]
fn tt_is_a_pass_only_where_it_is_no_point() {
    assert_eq!(moves(&read("(;SZ[19];B[tt];W[])")), "pass pass");
    assert_eq!(moves(&read("(;SZ[21];B[tt])")), "U2");
    let irregular = read("(;SZ[9];B[pass];W[CC])");
    assert_eq!(moves(&irregular), "pass C7");
    assert!(warnings(&irregular).contains("move 1 is not written as in SGF"));
}

#[test]
fn setup_may_be_repeated_compressed_reversed_or_late() {
    assert_eq!(board(&read("(;SZ[4:2]AB[aa]AB[bb:ab]AW[da:db])")), "X..O/XX.O");
    let record = read("(;SZ[3:1];B[aa];AE[aa]AW[ca]PL[1];B[ba])");
    assert_eq!(record.position(1).unwrap().board.rows(), ["..O"]);
    assert_eq!(board(&record), ".X.");
    assert!(record.position(3).unwrap_err().to_string().contains("ends at move 2"));
}

#[test]
fn the_turn_follows_pl_then_the_next_move_then_the_handicap() {
    for (text, colour) in [
        ("(;)", Colour::Black),
        ("(;PL[W])", Colour::White),
        ("(;;AB[aa]PL[2])", Colour::White),
        ("(;AB[aa];W[bb])", Colour::White),
        ("(;HA[2]AB[dd][pp])", Colour::White),
    ] {
        assert_eq!(read(text).start().to_play, colour, "{text}");
    }
}

#[test]
fn a_ko_is_known_and_illegal_moves_are_played_with_a_warning() {
    let ko = "(;SZ[4:2]AB[aa][bb]AW[ba][cb][da];B[ca]";
    assert_eq!(read(format!("{ko})")).end().ko, "B2".parse().ok());
    assert_eq!(read(format!("{ko};W[])")).end().ko, None);
    assert_eq!(warnings(&read(format!("{ko};W[ba])"))), "move 2 (White B2) retakes a ko at once");
    let suicide = read("(;SZ[3:1]AW[ba];B[aa])");
    assert_eq!((board(&suicide).as_str(), suicide.end().prisoners.white), (".O.", 1));
    assert!(warnings(&suicide).contains("suicide"));
    assert_eq!(warnings(&read("(;RU[NZ]SZ[3:1]AW[ba];B[aa])")), "");
    assert!(warnings(&read("(;SZ[3];B[aa];W[aa])")).contains("on a stone"));
}

#[test]
fn komi_is_given_in_points() {
    for (property, komi, warns) in [
        ("KM[6.50]", Some(6.5), false),
        ("KM[6,5]", Some(6.5), false),
        ("KM[-50]", Some(-50.0), false),
        ("KM[375]", Some(7.5), true),
        ("KM[3.75]", Some(7.5), true),
        ("KM[650]", Some(6.5), true),
        ("KM[50]AP[GNU Go:3.8]AP[foxwq]", Some(0.5), true),
        ("KM[350]AP[foxwq]", Some(7.0), true),
        ("KM[400]RU[Chinese]", Some(8.0), true),
        ("KM[700]RU[Chinese]", Some(7.0), true),
        ("KM[3.5]RU[Chinese]", Some(3.5), false),
        ("KO[5.5]", Some(5.5), true),
        ("KM[NaN]", None, true),
        ("KM[]", None, false),
    ] {
        let record = read(format!("(;{property})"));
        assert_eq!((record.komi(), !record.warnings().is_empty()), (komi, warns), "{property}");
    }
}

#[test]
fn unknown_rules_are_read_as_the_nearest() {
    let record = read("(;RU[Ing])");
    assert_eq!(record.rules(), Rules::Chinese);
    assert_eq!(
        warnings(&record),
        "RU[Ing] is understood only in part; it was read as koPOSITIONALscoreAREAtaxNONEsui1whbN"
    );
    assert_eq!(warnings(&read("(;RU[House])")), "RU[House] was read as japanese rules");
    assert!(warnings(&read("(;RU[AGA without komi])")).ends_with("in part; it was read as aga"));
    let record = read("(;RU[aga-button])");
    assert!(
        record.rule_set().button && record.rules() == Rules::Aga && record.warnings().is_empty()
    );
}

#[test]
fn a_handicap_without_stones_means_the_star_points() {
    let black = |text| format!("{:?}", read(text).start().board.stones(Colour::Black));
    assert_eq!(black("(;HA[2];W[aa])"), "{D4, Q16}");
    assert_eq!(black("(;HA[3];W[pp])"), "{D4, D16, Q16}");
    assert_eq!(black("(;HA[3];W[dd])"), "{D4, Q4, Q16}");
    assert_eq!(black("(;SZ[9]HA[7];W[aa])"), "{C3, G3, C5, E5, G5, C7, G7}");
    assert_eq!(black("(;HA[2];B[dd];B[pp];W[aa])"), "{}");
    assert_eq!(black("(;HA[2];AB[aa][bb];W[cc])"), "{B18, A19}");
}

#[test]
fn a_variation_is_picked_fork_by_fork() {
    let record = read("(;SZ[3];B[aa](;W[bb])(;W[cc];B[ab](;W[ac])(;W[ba];B[])(;W[pp])))");
    let line = |branches: &[usize]| match record.clone().variation(branches) {
        Ok(record) => moves(&record),
        Err(error) => error.to_string(),
    };
    assert_eq!(line(&[]), "A3 B2");
    assert_eq!(line(&[2]), "A3 C1 A2 A1");
    assert_eq!(line(&[2, 2]), "A3 C1 A2 B3 pass");
    assert!(line(&[2, 3]).contains("move 4: W[pp] is off"));
    assert!(line(&[3]).contains("this fork has 2"));
    assert!(line(&[1, 1]).contains("no fork 2"));
}

#[test]
fn each_line_has_the_game_information_that_stands_on_it() {
    let record =
        read("(;SZ[9]KM[];B[aa](;W[bb]KM[7.5]RU[NZ]PB[Ann]DT[2001])(;W[cc];B[dd]KM[0.5]))");
    assert_eq!((record.komi(), record.rules()), (Some(7.5), Rules::NewZealand));
    assert_eq!((record.players().black, record.info("DT").as_deref()), (Some("Ann"), Some("2001")));
    let other = record.variation(&[2]).unwrap();
    assert_eq!((other.komi(), other.rules(), other.info("DT")), (Some(0.5), Rules::Japanese, None));
}

#[test]
fn a_move_with_several_points_is_setup() {
    for text in ["(;SZ[4:2];B[aa][ba]AW[da][db];B[ab])", "(;SZ[4:2]B[aa:ba]W[da][db];B[ab])"] {
        let record = read(text);
        assert_eq!(
            (board(&record).as_str(), moves(&record).as_str()),
            ("XX.O/X..O", "A1"),
            "{text}"
        );
        assert!(warnings(&record).contains("several points was read as setup"));
    }
}
