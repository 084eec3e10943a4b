//! The claims of the paper that can be computed, each named for its section. Where the printed text
//! and the computation differ, the test says so; docs/paper.md lists these places.

use Class::*;
use Player::{Column, Row};
use goseki_dfpn::Budget;
use strum::VariantArray;

use crate::census::by_table;
use crate::minimax::{Plain, random_matrix};
use goseki_matrix::census::{Census, canonical};
use goseki_matrix::{
    Cell, Class, Extension, Family, Game, Matrix, Outcome, Player, Reason, Solver, reasons,
};

const A2: &str = "11/11 20/02 21/12 22/22";
const A3: &str =
    "033/303/330 133/313/331 301/022/121 320/212/023 320/203/032 320/213/033 033/331/312";
const SEMI_COMPLETE_3: &str = "033/403/430 035/305/440";

fn matrix(text: &str) -> Matrix {
    text.parse().unwrap()
}

fn list(text: &str) -> Vec<Matrix> {
    text.split_whitespace().map(matrix).collect()
}

/// Counts from 1, as the paper does.
fn at(row: usize, column: usize) -> Cell {
    Cell { row: row - 1, column: column - 1 }
}

fn class(game: Game, matrix: &Matrix) -> Class {
    Solver::new(game).class(matrix, &mut Budget::nodes(u64::MAX)).unwrap()
}

fn assert_classes(game: Game, matrices: &str, expected: Class) {
    for matrix in list(matrices) {
        assert_eq!(class(game, &matrix), expected, "{matrix}");
    }
}

/// The distinct matrices under permutations, sorted.
fn forms(matrices: impl IntoIterator<Item = Matrix>) -> Vec<Matrix> {
    let set: std::collections::BTreeSet<_> =
        matrices.into_iter().map(|it| canonical(&it)).collect();
    set.into_iter().collect()
}

fn with_transposes(matrices: &str) -> Vec<Matrix> {
    forms(list(matrices).into_iter().flat_map(|it| [it.transposed(), it]))
}

fn of_class(game: Game, size: (usize, usize), height: u8, classes: &[Class]) -> Census {
    Census { classes: classes.to_vec(), ..Census::new(game, size, height) }
}

fn members(census: Census) -> Vec<Matrix> {
    by_table(&census).into_iter().map(|found| found.matrix).collect()
}

fn sekis(game: Game, size: (usize, usize), height: u8) -> Vec<Matrix> {
    members(of_class(game, size, height, &[CompleteSeki, SemiCompleteSeki, Seki]))
}

fn samples(seed: u64) -> impl Iterator<Item = Matrix> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..400).map(move |_| random_matrix(&mut rng, 1..=4, 1..=4, 600))
}

fn reasons_for(game: Game, matrix: &Matrix) -> Vec<Reason> {
    reasons(matrix, &mut Solver::new(game), &mut Budget::nodes(u64::MAX))
}

/// Whether a row meets S1, or with `strict` S2, written as in section 1.7.
fn meets(matrix: &Matrix, row: usize, strict: bool) -> bool {
    matrix.column_sums().enumerate().all(|(column, sum)| {
        let entry = matrix[Cell { row, column }];
        sum >= matrix.row_sum(row) + entry + u32::from(strict && entry == 0)
    })
}

fn first_row_meeting(matrix: &Matrix, strict: bool) -> Option<usize> {
    (0..matrix.size().0).find(|&row| meets(matrix, row, strict))
}

fn direct_sum(a: &Matrix, b: &Matrix) -> Matrix {
    let (rows, columns) = a.size();
    Matrix::from_fn(rows + b.size().0, columns + b.size().1, |cell| {
        match (cell.row.checked_sub(rows), cell.column.checked_sub(columns)) {
            (None, None) => a[cell],
            (Some(row), Some(column)) => b[Cell { row, column }],
            _ => 0,
        }
    })
}

/// The entries at which an extension is defined but is no complete seki, with its class there.
fn failures(kind: Extension, matrix: &Matrix) -> Vec<(Cell, Class)> {
    let classes =
        matrix.cells().filter_map(|cell| Some((cell, class(Game::Seki, &kind.of(matrix, cell)?))));
    classes.filter(|&(_, class)| class != CompleteSeki).collect()
}

#[test]
fn section_1_1_matrices_of_one_entry() {
    assert_classes(Game::Seki, "1", FirstWins);
    assert_classes(Game::Seki, "2", CompleteSeki);
    assert_classes(Game::Seki, "3 4 9", Seki);
    assert_classes(Game::SekiI, "1 2 3 9", Seki);
}

#[test]
fn section_1_2_claim_1_each_class_lies_within_the_next() {
    let (mut seki, mut seki_i) = (Plain::new(Game::Seki), Plain::new(Game::SekiI));
    let mut seen = [0; 5];
    for matrix in samples(1).chain(list("11/11 1 2 3")) {
        let (class, class_i) = (seki.class(&matrix), seki_i.class(&matrix));
        let within =
            [class_i == CompleteSeki, class == CompleteSeki, class.is_seki(), class_i.is_seki()];
        assert!(within.is_sorted(), "{matrix}");
        seen[within.iter().filter(|&&is_in| is_in).count()] += 1;
    }
    assert!(!seen.contains(&0), "each containment is strict: {seen:?}");
}

#[test]
fn section_1_2_claim_2_a_complete_seki_lies_below_each_seki() {
    let complete = members(of_class(Game::Seki, (3, 3), 3, &[CompleteSeki]));
    let mut above: Vec<Matrix> = complete.clone();
    let mut all = sekis(Game::Seki, (3, 3), 3);
    all.sort_by_key(|matrix| matrix.row_sums().sum::<u32>());
    let smaller = |it: &Matrix| {
        it.cells().filter_map(|cell| it.after(cell, Row, Game::Seki).ok()).collect::<Vec<_>>()
    };
    for seki in all.into_iter().filter(|seki| !complete.contains(seki)) {
        let (mut layer, mut found) = (vec![seki.clone()], false);
        while !found && !layer.is_empty() {
            layer = forms(layer.iter().flat_map(smaller));
            found = layer.iter().any(|it| above.contains(it));
        }
        assert!(found, "{seki}");
        above.push(seki);
    }
    assert!(above.len() > complete.len());
    assert_eq!(members(of_class(Game::SekiI, (1, 1), 9, &[CompleteSeki])), []);
}

#[test]
fn section_1_2_remark_1_permuting_keeps_the_class_and_transposing_swaps_the_players() {
    let mut plain = Plain::new(Game::Seki);
    for matrix in samples(2) {
        let class = plain.class(&matrix);
        assert_eq!(plain.class(&canonical(&matrix)), class);
        assert_eq!(plain.class(&matrix.transposed()), class.transposed());
    }
}

#[test]
fn section_1_3_proposition_1_c_wins_a_single_row() {
    let mut rng = fastrand::Rng::with_seed(3);
    for game in [Game::Seki, Game::SekiI].repeat(30) {
        let matrix = random_matrix(&mut rng, 1..=1, 2..=5, 600);
        assert_eq!(Plain::new(game).class(&matrix), ColumnWins);
        assert!(reasons_for(game, &matrix).contains(&Reason::Proposition1 { player: Column }));
    }
}

#[test]
fn section_1_3_proposition_2_and_2_3_4_lemma_5_and_corollary_1_sekis_with_two_rows() {
    assert_eq!(members(of_class(Game::Seki, (2, 2), 30, &[CompleteSeki])), forms(list(A2)));
    assert_eq!(members(of_class(Game::SekiI, (2, 2), 30, &[CompleteSeki])), list("11/11"));
    for (columns, height) in [(3, 10), (4, 5), (5, 3)] {
        assert_eq!(sekis(Game::Seki, (2, columns), height), []);
        assert_eq!(members(of_class(Game::SekiI, (2, columns), height, &[CompleteSeki])), []);
    }
}

#[test]
fn section_1_3_the_examples_hold_except_21_11() {
    assert_classes(Game::Seki, "21/13 32/22 32/23 31/13 30/13", Seki);
    assert_classes(Game::Seki, "21/11", FirstWins);
    assert!(class(Game::SekiI, &matrix("111/233")).is_seki());
}

#[test]
fn section_1_4_claim_3_moving_first_is_never_worse() {
    for game in [Game::Seki, Game::SekiI] {
        let mut plain = Plain::new(game);
        for matrix in samples(4) {
            let worth = |outcome| {
                [Outcome::Win(Column), Outcome::Draw, Outcome::Win(Row)]
                    .iter()
                    .position(|&it| it == outcome)
            };
            assert!(worth(plain.outcome(&matrix, Row)) >= worth(plain.outcome(&matrix, Column)));
            if matrix == matrix.transposed() {
                assert_ne!(plain.outcome(&matrix, Row), Outcome::Win(Column));
            }
        }
    }
}

#[test]
fn section_1_5_proposition_3_a_sum_is_a_seki_when_its_summands_are() {
    let parts = list("1 2 3 11 11/11 21/12 21/11 21/13");
    for game in [Game::Seki, Game::SekiI] {
        let mut plain = Plain::new(game);
        for (a, b) in parts.iter().flat_map(|a| parts[..6].iter().map(move |b| (a, b))) {
            let sum = direct_sum(a, b);
            let (whole, classes) = (plain.class(&sum), [plain.class(a), plain.class(b)]);
            let all_draw = classes.iter().all(|class| class.is_seki());
            assert_eq!(whole == CompleteSeki, classes == [CompleteSeki; 2], "{sum}");
            assert!(whole.is_seki() == all_draw || game == Game::SekiI && !all_draw, "{sum}");
            let reason = Reason::Proposition3 { classes: classes.map(Some).to_vec() };
            assert_eq!(reasons_for(game, &sum).contains(&reason), all_draw || game == Game::Seki);
        }
    }
    // In Seki-I the entry 1 lets the loser of the other summand end the game in a draw.
    assert_classes(Game::SekiI, "22", ColumnWins);
    assert_classes(Game::SekiI, "100/022", Seki);
}

#[test]
fn section_1_7_lemma_1_s1_wins_seki_i_moving_first() {
    let (mut plain, mut cases) = (Plain::new(Game::SekiI), 0);
    for matrix in samples(5) {
        let Some(line) = first_row_meeting(&matrix, false) else { continue };
        assert_eq!(plain.outcome(&matrix, Row), Outcome::Win(Row), "{matrix}");
        assert!(reasons_for(Game::SekiI, &matrix).contains(&Reason::Lemma1 { player: Row, line }));
        cases += 1;
    }
    assert!(cases > 50);
}

#[test]
fn section_1_7_lemma_2_s2_wins_seki_moving_second() {
    let (mut plain, mut cases) = (Plain::new(Game::Seki), 0);
    for matrix in samples(6) {
        let Some(line) = first_row_meeting(&matrix, true) else { continue };
        assert_eq!(plain.outcome(&matrix, Column), Outcome::Win(Row), "{matrix}");
        assert!(reasons_for(Game::Seki, &matrix).contains(&Reason::Lemma2 { player: Row, line }));
        cases += 1;
    }
    assert!(cases > 50);
}

#[test]
fn section_1_8_theorem_1_and_1_9_theorem_2_low_idsms_are_complete() {
    for (game, sizes, reason) in [
        (Game::Seki, [(1, 2), (2, 2), (3, 2), (4, 1)], Reason::Theorem1),
        (Game::SekiI, [(1, 1), (2, 1), (3, 1), (4, 1)], Reason::Theorem2),
    ] {
        let mut plain = Plain::new(game);
        for (side, height) in sizes {
            for idsm in members(Census {
                idsm: Some(true),
                ..of_class(game, (side, side), height, Class::VARIANTS)
            }) {
                let applies = idsm.row_sum(0) >= 2;
                assert_eq!(plain.class(&idsm) == CompleteSeki, applies, "{idsm}");
                assert_eq!(reasons_for(game, &idsm).contains(&reason), applies);
            }
        }
    }
}

#[test]
fn section_1_8_seven_prime_complete_sekis_of_size_3_are_higher_than_2() {
    let census = Census {
        min_height: 3,
        prime_only: true,
        ..of_class(Game::Seki, (3, 3), 6, &[CompleteSeki])
    };
    assert_eq!(members(census), forms(list(A3)));
    let idsms: Vec<_> = list(A3).iter().map(Matrix::is_idsm).collect();
    assert_eq!(idsms, [true, true, true, true, true, false, false]);
    assert!(list(A3).iter().all(|it| *it == it.transposed()));
    assert_classes(Game::Seki, "033/321/312", FirstWins);
}

#[test]
fn section_1_8_conjecture_1_the_height_can_exceed_the_size() {
    assert_classes(Game::Seki, "66000/06600/00660/00066/60006 0044/2222/2222/4400", CompleteSeki);
}

#[test]
fn section_1_8_conjecture_2_no_small_seki_is_oblong() {
    assert_eq!(sekis(Game::Seki, (3, 4), 4), []);
    assert_eq!(sekis(Game::Seki, (4, 5), 1), []);
}

#[test]
fn section_1_8_conjecture_3_small_prime_complete_sekis_of_height_2_are_idsms() {
    for side in 1..=4 {
        let found = members(Census {
            prime_only: true,
            ..of_class(Game::Seki, (side, side), 2, &[CompleteSeki])
        });
        assert!(!found.is_empty() && found.iter().all(Matrix::is_idsm));
    }
}

#[test]
fn section_1_9_theorem_3_two_cycles_are_complete_in_seki_i() {
    assert_eq!(Family::TwoCycle.member(4), Some(matrix("2200/2020/0202/0022")));
    for side in 3..=9 {
        let cycle = Family::TwoCycle.member(side).unwrap();
        assert_eq!(class(Game::SekiI, &cycle), CompleteSeki);
        assert_eq!(reasons_for(Game::SekiI, &cycle), [Reason::Theorem3]);
        assert!(side > 4 || Plain::new(Game::SekiI).class(&cycle) == CompleteSeki);
    }
}

#[test]
fn section_1_9_conjecture_4_theorems_2_and_3_give_every_small_prime_complete_seki_i() {
    for (side, height) in [(2, 9), (3, 5), (4, 2)] {
        let found = members(Census {
            prime_only: true,
            ..of_class(Game::SekiI, (side, side), height, &[CompleteSeki])
        });
        let is_known =
            |it| matches!(reasons_for(Game::SekiI, it)[..], [Reason::Theorem2 | Reason::Theorem3]);
        assert!(!found.is_empty() && found.iter().all(is_known));
    }
}

#[test]
fn section_2_1_s1_is_not_necessary() {
    let after_a_move = matrix("120/202/022");
    assert_eq!(first_row_meeting(&after_a_move, false), None);
    assert_eq!(Plain::new(Game::SekiI).outcome(&after_a_move, Row), Outcome::Win(Row));
}

#[test]
fn section_2_2_s2_cannot_be_weakened_but_the_second_example_is_no_seki() {
    assert!(meets(&matrix("10/11"), 0, false));
    assert_classes(Game::Seki, "10/11", FirstWins);
    assert_classes(Game::Seki, "111/111/111 11/11", CompleteSeki);
    assert_classes(Game::Seki, "111/120/110", ColumnWins);
}

#[test]
fn section_2_2_lemma_3_a_move_to_s2_wins() {
    let (mut plain, mut cases) = (Plain::new(Game::Seki), 0);
    for matrix in samples(7) {
        for reason in reasons_for(Game::Seki, &matrix) {
            let Reason::Lemma3 { player, cell } = reason else { continue };
            assert!(plain.moves(&matrix, player, Outcome::Win(player)).contains(&cell), "{matrix}");
            cases += 1;
        }
    }
    assert!(cases > 50);
    for k in 2..7 {
        let example = Matrix::from_rows(&[[1, k], [k, k]]).unwrap();
        assert!(plain.moves(&example, Row, Outcome::Win(Row)).contains(&at(1, 2)));
        assert!((1..k).all(|l| meets(&Matrix::from_rows(&[[l, k - l], [k, k]]).unwrap(), 0, true)));
    }
}

/// The table knows no lemma, so it can check the one on which the search relies for long races.
#[test]
fn section_2_3_2_lemma_4_with_two_rows_s2_decides_for_the_second_player() {
    for (columns, height) in [(2, 16), (3, 6), (4, 3), (5, 2)] {
        for found in by_table(&of_class(Game::Seki, (2, columns), height, Class::VARIANTS)) {
            let holds = first_row_meeting(&found.matrix, true).is_some();
            assert_eq!(found.class == RowWins, holds, "{}", found.matrix);
            let c_wins_first = matches!(found.class, ColumnWins | FirstWins | ColumnWinsOrDraw);
            assert!(columns == 2 || c_wins_first != holds, "{}", found.matrix);
        }
    }
    // Section 2.3.4 says "the first player", who can win without S2.
    assert_eq!(first_row_meeting(&matrix("21/11"), true), None);
}

#[test]
fn section_2_5_lemma_6_all_moves_in_a_two_cycle_are_alike() {
    for cycle in (3..=7).filter_map(|side| Family::TwoCycle.member(side)) {
        assert_eq!(
            forms(cycle.cells().map(|cell| cycle.after(cell, Row, Game::SekiI).unwrap())).len(),
            1
        );
    }
}

#[test]
fn section_3_1_two_semi_complete_sekis_of_size_3() {
    assert_eq!(
        members(of_class(Game::Seki, (3, 3), 6, &[SemiCompleteSeki])),
        with_transposes(SEMI_COMPLETE_3)
    );
    let solution =
        Solver::new(Game::Seki).solve(&matrix("033/403/430"), &mut Budget::nodes(u64::MAX));
    assert!(
        solution.row_first.drawing.is_empty() && solution.column_first.drawing.contains(&at(1, 2))
    );
}

fn idsms_of_height_3(class: Class) -> Census {
    Census { idsm: Some(true), min_height: 3, ..of_class(Game::Seki, (4, 4), 3, &[class]) }
}

#[test]
fn section_3_1_nine_semi_complete_idsms_of_size_4_not_ten() {
    let printed = "0023/2300/1121/2111 0023/2201/2210/1121 0033/3300/1122/2211 0123/2301/2121/2121 \
                   0123/2310/2112/2121 0123/2121/2211/2211 0133/3301/2122/2221 0312/2112/2121/2121 \
                   0233/3302/3131/2222 1133/3311/2222/2222";
    let census = Census { up_to_transposition: true, ..idsms_of_height_3(SemiCompleteSeki) };
    let found = members(census);
    assert_eq!(found.len(), 9);
    assert_eq!(
        forms(found.into_iter().flat_map(|it| [it.transposed(), it])),
        with_transposes(printed)
    );
}

#[test]
fn section_3_2_idsms_of_size_4_that_are_no_seki() {
    let census = Census {
        classes: vec![RowWins, RowWinsOrDraw, FirstWins],
        min_height: 0,
        ..idsms_of_height_3(RowWins)
    };
    let found = by_table(&census);
    let of = |class| {
        found.iter().filter(|it| it.class == class).map(|it| it.matrix.clone()).collect::<Vec<_>>()
    };
    let thirteen = list(
        "0023/1310/2012/2210 0113/1130/2102/2210 0113/3110/0221/2111 0113/1220/2012/2210 \
         0113/2120/2210/1112 0123/0321/3012/3210 0123/0213/2220/2220 0123/0213/3120/3210 \
         0123/0321/3012/3210 0123/2103/2220/2220 0123/1230/2202/3111 0222/0222/3111/3111 \
         0223/3220/2113/2221",
    );
    assert_eq!(of(RowWins), forms(thirteen.into_iter().filter(Matrix::is_idsm)));
    assert_eq!(of(RowWins).len(), 11);
    assert_eq!(
        of(RowWinsOrDraw),
        forms(list("0133/3103/2320/2221 0223/2230/2113/3211 0233/3311/3122/2222"))
    );
    assert_eq!(of(FirstWins).len(), 58);
    assert_classes(
        Game::Seki,
        "0001/0010/0100/1000 0023/0230/3101/2201 0023/0320/3011/2201 0023/2300/1130/2102 \
         0233/3212/3221/2222 1133/1313/3221/3221 1133/1322/3212/3221",
        FirstWins,
    );
}

#[test]
fn section_3_2_complete_sekis_of_size_4_that_are_no_idsm() {
    let printed = "3002/0033/0321/2311 0033/0311/3112/3121 0033/3300/1313/3131 0033/3300/0313/3130 0033/0303/2220/3111";
    assert_classes(Game::Seki, printed, CompleteSeki);
    assert!(!list(printed).iter().any(Matrix::is_idsm));
}

#[test]
fn section_3_3_1_four_complete_sekis_are_extensions() {
    assert_eq!(Extension::ByOne.of(&matrix("22/22"), at(2, 2)), Some(matrix("301/022/121")));
    for (small, large) in
        [("23/32", "320/203/032"), ("32/23", "320/212/023"), ("33/33", "320/213/033")]
    {
        assert_eq!(Extension::ByTwo.of(&matrix(small), at(1, 1)), Some(matrix(large)));
        assert_eq!(failures(Extension::ByTwo, &matrix(small)), []);
    }
}

#[test]
fn section_3_3_1_five_extensions_by_one_fail() {
    let (a, b) = (list(A3), list("022/202/220 022/211/211 112/121/211 122/212/221 222/222/222"));
    for complete in a[..5].iter().chain(&b) {
        assert_eq!(failures(Extension::ByOne, complete), [], "{complete}");
    }
    assert_eq!(failures(Extension::ByOne, &a[5]), [(at(1, 1), FirstWins)]);
    let (cells, classes): (Vec<_>, Vec<_>) = failures(Extension::ByOne, &a[6]).into_iter().unzip();
    assert_eq!(cells, [at(1, 2), at(1, 3), at(2, 1), at(3, 1)]);
    assert_eq!([classes[0], classes[2]], [SemiCompleteSeki; 2]);
}

#[test]
fn section_3_3_1_extending_by_one_needs_sums_of_4() {
    for complete in list("2 11/11 21/12 111/111/111 012/120/201") {
        for larger in complete.cells().filter_map(|cell| Extension::ByOne.of(&complete, cell)) {
            assert_eq!(class(Game::Seki, &larger), FirstWins, "{larger}");
        }
    }
}

#[test]
fn section_3_3_1_extensions_by_two_are_complete_except_those_of_133_313_331() {
    for matrix in list("033/303/330 320/212/023 320/203/032 122/212/221 222/222/222 311/122/122") {
        assert_eq!(failures(Extension::ByTwo, &matrix), [], "{matrix}");
    }
    let classes: Vec<_> =
        failures(Extension::ByTwo, &matrix("133/313/331")).iter().map(|it| it.1).collect();
    assert_eq!(classes, [FirstWins; 6]);
}

#[test]
fn section_3_3_corollary_2_there_is_a_complete_seki_of_height_3_in_each_size() {
    assert_eq!(Family::Tridiagonal.member(4), Some(matrix("3200/2120/0212/0023")));
    assert_eq!(Family::Corner.member(4), Some(matrix("3100/1210/0112/0022")));
    for member in (3..=8)
        .flat_map(|side| [Family::Tridiagonal, Family::Corner].map(|it| it.member(side)))
        .flatten()
    {
        assert_eq!(
            (class(Game::Seki, &member), member.height(), member.is_prime()),
            (CompleteSeki, 3, true)
        );
    }
}
