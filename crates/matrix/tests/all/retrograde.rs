//! The table of all smaller matrices against the search.

use goseki_dfpn::Budget;
use goseki_matrix::retrograde::Retrograde;
use goseki_matrix::search::{Question, Search};
use goseki_matrix::{Game, Player};

use crate::minimax::random_matrix;

#[test]
fn the_table_agrees_with_the_search_when_interrupted_or_short_of_memory() {
    let (mut rng, mut circles) = (fastrand::Rng::with_seed(2), 0);
    for game in [Game::Seki, Game::SekiI].repeat(150) {
        let top = random_matrix(&mut rng, 1..=5, 1..=5, 300_000);
        let mut table = (5..).find_map(|bits| Retrograde::plan(&top, 1 << bits)).unwrap();
        circles += usize::from(table.is_ring());
        while table.fill(game, &mut Budget::nodes(1)).is_none() {}
        let mut search = Search::new(game, 1 << 24);
        let smaller = top.cells().filter_map(|cell| top.after(cell, Player::Row, game).ok());
        for matrix in smaller.chain([top.clone()]) {
            assert!(table.covers(&matrix));
            for (attacker, first) in
                Player::BOTH.into_iter().flat_map(|a| Player::BOTH.map(|b| (a, b)))
            {
                let searched = search.wins(
                    Question { matrix: &matrix, attacker, first },
                    &mut Budget::nodes(u64::MAX),
                );
                assert_eq!(
                    Some(table.wins(&matrix, attacker, first)),
                    searched,
                    "{matrix} {game:?}"
                );
            }
        }
    }
    assert!(circles > 20);
}
