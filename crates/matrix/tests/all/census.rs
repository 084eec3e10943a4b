use std::collections::BTreeSet;
use std::io;

use strum::VariantArray;

use crate::minimax::Plain;
use goseki_matrix::census::request::Sink;
use goseki_matrix::census::*;
use goseki_matrix::{Class, Game, Matrix};

const MEMORY: usize = 1 << 26;

fn collect(run: impl FnOnce(&mut Sink) -> io::Result<()>) -> Vec<Found> {
    let mut all = Vec::new();
    run(&mut |found, _| {
        all.extend(found);
        Ok(())
    })
    .unwrap();
    all.sort();
    all
}

pub fn by_table(census: &Census) -> Vec<Found> {
    collect(|sink| Table::plan(census, MEMORY).unwrap().run(sink))
}

fn by_search(census: &Census, (shard, shards): (usize, usize)) -> Vec<Found> {
    collect(|sink| Listing::new(census, MEMORY).run(|turn| turn % shards == shard, sink))
}

fn every_class(game: Game, size: (usize, usize), height: u8) -> Census {
    Census { classes: Class::VARIANTS.to_vec(), ..Census::new(game, size, height) }
}

#[test]
fn the_table_agrees_with_the_plain_minimax_on_every_small_matrix() {
    for game in [Game::Seki, Game::SekiI] {
        for (size, height) in [((1, 1), 5), ((3, 1), 3), ((2, 2), 9), ((2, 3), 4), ((3, 3), 2)] {
            let (base, cells) = (u32::from(height) + 1, (size.0 * size.1) as u32);
            let all = (0..base.pow(cells)).filter_map(|number| {
                let entries: Vec<_> = (0..cells).map(|at| number / base.pow(at) % base).collect();
                Matrix::from_rows(&entries.chunks(size.1).collect::<Vec<_>>()).ok()
            });
            let mut plain = Plain::new(game);
            let forms: BTreeSet<_> = all.map(|matrix| canonical(&matrix)).collect();
            let expected: Vec<_> = forms
                .into_iter()
                .map(|matrix| Found { class: plain.class(&matrix), matrix })
                .collect();
            assert_eq!(by_table(&every_class(game, size, height)), expected);
        }
    }
}

#[test]
fn the_table_and_the_search_agree() {
    for game in [Game::Seki, Game::SekiI] {
        for (size, height) in [((2, 3), 7), ((4, 2), 4), ((3, 3), 4), ((4, 3), 2), ((5, 5), 1)] {
            let census = every_class(game, size, height);
            assert!(by_table(&census) == by_search(&census, (0, 1)), "{census:?}");
        }
    }
}

#[test]
fn both_methods_apply_the_filters() {
    let all = every_class(Game::Seki, (3, 3), 3);
    let whole = by_table(&all);
    let check = |census: Census, keep: fn(&Matrix) -> bool| {
        let expected: Vec<_> = whole.iter().filter(|found| keep(&found.matrix)).cloned().collect();
        assert!(!expected.is_empty() && expected.len() < whole.len());
        assert!(
            by_table(&census) == expected && by_search(&census, (0, 1)) == expected,
            "{census:?}"
        );
    };
    check(Census { prime_only: true, ..all.clone() }, |it| it.summands().len() == 1);
    check(Census { idsm: Some(true), ..all.clone() }, Matrix::is_idsm);
    check(Census { idsm: Some(false), ..all.clone() }, |it| !it.is_idsm());
    check(Census { min_height: 3, ..all.clone() }, |it| it.height() == 3);
    check(Census { max_sum: 4, ..all.clone() }, |it| {
        it.row_sums().chain(it.column_sums()).max() <= Some(4)
    });
    check(Census { up_to_transposition: true, ..all.clone() }, |it| {
        *it <= canonical(&it.transposed())
    });
}

#[test]
fn shards_split_the_census_without_loss_or_overlap() {
    let census = Census::new(Game::Seki, (4, 4), 2);
    let shards: Vec<_> = (0..3).map(|index| by_search(&census, (index, 3))).collect();
    assert!(shards.iter().all(|shard| !shard.is_empty()));
    let mut joined = shards.concat();
    joined.sort();
    assert_eq!(joined, by_table(&census));
}

/// The numbers of square (0,1)-matrices with no empty line, under permutations.
#[test]
fn each_class_under_permutations_comes_once() {
    let counts =
        [1, 2, 3, 4, 5].map(|side| by_table(&every_class(Game::Seki, (side, side), 1)).len());
    assert_eq!(counts, [1, 3, 17, 179, 3835]);
}

#[test]
fn a_table_that_would_not_fit_is_refused() {
    assert!(Table::plan(&Census::new(Game::Seki, (4, 4), 5), 1 << 20).is_none());
    assert!(Table::plan(&Census::new(Game::Seki, (8, 8), 255), MEMORY).is_none());
}
