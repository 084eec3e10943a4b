//! Results as records write them.

use goseki_record::result::GameResult;

#[test]
fn results_in_words_are_read() {
    for (expected, texts) in [
        ("B+2.5", &["b + 2,50", "Black+2.5", "Black wins by 2.5!", "黑胜2.5目", "흑 2집반승"][..]),
        (
            "B+2.5",
            &[
                "232手完、黒2目半勝ち",
                "黑胜二目半",
                "黒２．５目勝ち",
                "B+2半",
                "白负2.5目",
                "B+2½",
                "B+2 ½",
                "黑胜1¼子",
            ],
        ),
        ("B+2.5", &["黑胜1又1/4子", "黑胜一又四分之一子", "黑胜1 1/4子 共241手", "B+2.5 (B 44)"]),
        ("W+0.5", &["白半目勝ち", "백 반집승", "白胜1/4子", "白0.5目勝！ >> 白(64):黒(57)"]),
        ("W+23", &["白胜二十三目", "白胜11子半", "白胜23点"]),
        ("W+R", &["W+Resign", "White wins by  resign!", "白中盘胜", "白中押し勝ち", "백 불계승"]),
        ("B+T", &["B+Time", "White loses on time", "白超时负", "흑 시간승", "黒時間切れ勝ち"]),
        ("B+", &["B+", "B+1 5/6", "黑胜"]),
        ("W+", &["W+ (but Black does not lose)"]),
        ("0", &["0", "Jigo", "和棋", "持碁"]),
    ] {
        for text in texts {
            assert_eq!(GameResult::read(text).unwrap().to_string(), expected, "{text}");
        }
    }
    assert_eq!(["Void", "?", "Both lost", ""].map(GameResult::read), [None; 4]);
}

#[test]
fn a_bare_number_may_be_stones() {
    for (text, komi_in_stones, margins) in [
        ("B+1.75", None, &[3.5][..]),
        ("W+0.2", Some(7.5), &[-0.5]),
        ("B+2.5", None, &[2.5]),
        ("B+2.5", Some(7.5), &[2.5, 5.0]),
        ("B+1", Some(7.0), &[2.0, 1.0]),
        ("W+R", Some(7.5), &[]),
    ] {
        assert_eq!(GameResult::read(text).unwrap().margins(komi_in_stones), margins, "{text}");
    }
}
