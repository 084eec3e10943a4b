//! The solver against the plain minimax.

use goseki_dfpn::Budget;
use goseki_matrix::*;

use crate::minimax::{Plain, random_matrix};

fn ample() -> Budget {
    Budget::nodes(u64::MAX)
}

#[test]
fn classes_moves_and_lines_agree_with_the_plain_minimax() {
    let mut rng = fastrand::Rng::with_seed(1);
    for game in [Game::Seki, Game::SekiI] {
        let (mut solver, mut plain) = (Solver::with_memory(game, 1 << 14), Plain::new(game));
        for _ in 0..600 {
            let matrix = random_matrix(&mut rng, 1..=5, 1..=5, 2000);
            let solution = solver.solve(&matrix, &mut ample());
            assert_eq!(solution.class, Some(plain.class(&matrix)), "{matrix} {game:?}");
            for first in Player::BOTH {
                let opening = solution.opening(first);
                let outcome = plain.outcome(&matrix, first);
                assert_eq!(opening.outcome, Some(outcome), "{matrix}");
                assert_eq!(opening.winning, plain.moves(&matrix, first, Outcome::Win(first)));
                assert_eq!(opening.drawing, plain.moves(&matrix, first, Outcome::Draw));
                assert_eq!(plain.follow(&matrix, first, &opening.line), Some(outcome));
            }
        }
    }
}

#[test]
fn a_short_budget_gives_less_but_nothing_wrong() {
    let matrix = "133/313/332".parse().unwrap();
    let whole = Solver::new(Game::Seki).solve(&matrix, &mut ample());
    for nodes in [0, 5, 20, 100, 300, 1000] {
        let part = Solver::new(Game::Seki).solve(&matrix, &mut Budget::nodes(nodes));
        assert!(part.class.is_none() || nodes > 0 && part.class == whole.class);
        for first in Player::BOTH {
            let (part, whole) = (part.opening(first), whole.opening(first));
            assert!(part.outcome.is_none() || part.outcome == whole.outcome);
            for cell in matrix.cells().filter(|cell| !part.unknown.contains(cell)) {
                assert_eq!(part.winning.contains(&cell), whole.winning.contains(&cell));
                assert_eq!(part.drawing.contains(&cell), whole.drawing.contains(&cell));
            }
        }
    }
}

#[test]
fn long_races_take_few_nodes() {
    for (text, class) in [
        ("300,", Class::Seki),
        ("200,150", Class::ColumnWins),
        ("90,90/90,90", Class::Seki),
        ("40,40,40/50,50,50", Class::ColumnWins),
    ] {
        let found = Solver::new(Game::Seki).class(&text.parse().unwrap(), &mut Budget::nodes(200));
        assert_eq!(found, Some(class), "{text}");
    }
}

#[test]
fn a_game_too_long_for_the_stack_is_unknown() {
    let matrix = Matrix::from_fn(3, 3, |_| Matrix::MAX_ENTRY);
    assert_eq!(Solver::new(Game::Seki).class(&matrix, &mut Budget::nodes(100_000)), None);
}
