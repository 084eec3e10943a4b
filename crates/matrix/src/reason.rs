//! The results of the paper that speak about a matrix.

use goseki_dfpn::Budget;

use super::position::Position;
use super::{Cell, Class, Game, Matrix, Player, Solver};

/// A result of the paper, as it applies to one matrix. A line is a row for R and a column for C.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The line meets S1, so the player wins Seki-I moving first.
    Lemma1 { player: Player, line: usize },
    /// The line meets S2, so the player wins Seki even moving second.
    Lemma2 { player: Player, line: usize },
    /// The move empties its line or makes it meet S2, so the player wins Seki moving first.
    Lemma3 { player: Player, cell: Cell },
    /// The player has two lines and neither meets S2, so does not win Seki moving second.
    /// If the opponent has more than two lines, the opponent wins moving first.
    Lemma4 { player: Player, loses: bool },
    /// An IDSM of height at most 2 and sum at least 2 is a complete seki.
    Theorem1,
    /// An IDSM of height 1 and sum at least 2 is a complete seki in Seki-I.
    Theorem2,
    /// A 2-cycle is a complete seki in Seki-I.
    Theorem3,
    /// The opponent has a single line, and the player, with more, wins.
    Proposition1 { player: Player },
    /// A direct sum, with the classes of its summands as far as they are known.
    Proposition3 { classes: Vec<Option<Class>> },
}

/// Every reason that applies. Only the summands of a direct sum need any search.
pub fn reasons(matrix: &Matrix, solver: &mut Solver, budget: &mut Budget) -> Vec<Reason> {
    let game = solver.game();
    let mut all: Vec<_> = theorem(matrix, game).into_iter().collect();
    for player in Player::BOTH {
        all.extend(lemmas(matrix, player, game));
    }
    if !matrix.is_prime() {
        let summands = matrix.summands();
        let class =
            |part: &super::Summand| solver.class(&matrix.select(&part.rows, &part.columns), budget);
        let classes: Vec<_> = summands.iter().map(class).collect();
        // In Seki-I a sum can be a draw although a summand is not, so less follows.
        let all_draw = classes.iter().all(|class| class.is_some_and(Class::is_seki));
        if all_draw || game == Game::Seki && classes.iter().flatten().any(|class| !class.is_seki())
        {
            all.push(Reason::Proposition3 { classes });
        }
    }
    all
}

fn theorem(matrix: &Matrix, game: Game) -> Option<Reason> {
    if !matrix.is_idsm() || matrix.row_sum(0) < 2 {
        return None;
    }
    let is_two_cycle = matrix.size().0 >= 3
        && matrix.row_sum(0) == 4
        && matrix.cells().all(|cell| matrix[cell] == 2)
        && matrix.is_prime();
    match (game, matrix.height()) {
        (Game::Seki, ..=2) => Some(Reason::Theorem1),
        (Game::SekiI, 1) => Some(Reason::Theorem2),
        (Game::SekiI, _) if is_two_cycle => Some(Reason::Theorem3),
        _ => None,
    }
}

fn lemmas(matrix: &Matrix, player: Player, game: Game) -> Vec<Reason> {
    let mut position = Position::default();
    position.load(matrix, player);
    let (own, other) = (&position.attacker, &position.defender);
    let lines = || 0..own.count();
    let mut all = Vec::new();
    if other.count() == 1 && own.count() > 1 {
        all.push(Reason::Proposition1 { player });
    }
    if game == Game::SekiI {
        let line = lines().find(|&line| own.s1_margin(line, other) >= 0);
        all.extend(line.map(|line| Reason::Lemma1 { player, line }));
    } else if let Some(line) = lines().find(|&line| own.s2_margin(line, other) >= 0) {
        all.push(Reason::Lemma2 { player, line });
    } else {
        let cell = lines().find_map(|line| Some(player.cell(line, own.move_to_s2(line, other)?)));
        all.extend(cell.map(|cell| Reason::Lemma3 { player, cell }));
        if own.count() == 2 && other.count() >= 2 {
            all.push(Reason::Lemma4 { player, loses: other.count() > 2 });
        }
    }
    all
}
