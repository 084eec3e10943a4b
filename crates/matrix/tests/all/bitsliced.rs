//! The rules in SIMD registers against plain numbers.

use fearless_simd::{Level, dispatch};
use goseki_matrix::Game;
use goseki_matrix::bitsliced::*;

/// `settle` on plain numbers.
fn plain(start: [u64; 4], within: &[Transfer], [row, column]: [u64; 2]) -> [[u64; 4]; 2] {
    let finished = [row & !column, column & !row, column, row];
    let facts_of = |[a, b, c, d]: [u64; 4]| {
        let open = [a & !c, b & !d, !a, !b];
        std::array::from_fn(|at| open[at] & !(row | column) | finished[at])
    };
    let mut moves = start;
    for _ in 0..LANES {
        let facts: [u64; 4] = facts_of(moves);
        let carry = |at: usize, it: &Transfer| facts[at].rotate_left(it.rotation) & it.lanes;
        moves =
            std::array::from_fn(|at| within.iter().fold(start[at], |all, it| all | carry(at, it)));
    }
    [moves, facts_of(moves)]
}

#[test]
fn the_plainest_instructions_and_those_of_this_processor_agree_with_plain_numbers() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (step, level) in (1..64).flat_map(|it| [(it, Level::new()), (it, Level::baseline())]) {
        let within = transfers((step..64).map(|lane| (lane - step, lane)));
        let mut sparse = || rng.u64(..) & rng.u64(..) & rng.u64(..);
        let (start, empty) = ([(); 4].map(|()| sparse()), [sparse(), sparse()]);
        let settled = dispatch!(level, simd => {
            let (moves, facts) = Planes::load(simd, &Word(start)).settle(&within, Game::SekiI, empty);
            [moves.store().0, facts.store().0]
        });
        assert_eq!(settled, plain(start, &within, empty));
    }
}
