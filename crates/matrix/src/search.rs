//! The one question behind every answer: can this player force a win?
//!
//! A depth-first search, cut off by the paper's lemmas. The attacker never passes, since the
//! defender would pass too and draw; so no position repeats.

use goseki_dfpn::Budget;

use super::position::{Lines, Position};
use super::transpositions::Transpositions;
use super::{Cell, Game, Matrix, Player};

/// A longer game is left unknown, so that the search fits in a small thread's stack.
const MAX_DEPTH: usize = 1500;

/// Marks the keys of positions in which the defender is to move.
const DEFENDER_TO_MOVE: u128 = 0x5851_f42d_4c95_7f2d_1405_7b7e_f767_814f;

/// Does `attacker` win this matrix with `first` to move?
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub matrix: &'a Matrix,
    pub attacker: Player,
    pub first: Player,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Attacker,
    Defender,
}

/// A move, by the attacker's line and the defender's; the best has the lowest rank.
#[derive(Clone, Copy)]
struct Candidate {
    rank: i32,
    attacked: u8,
    defended: u8,
}

pub struct Search {
    game: Game,
    position: Position,
    pub transpositions: Transpositions,
    /// A stack of move lists, one for each position on the current path.
    moves: Vec<Candidate>,
    /// For each line of the attacker, and of the defender, how near it is to deciding the game.
    margins: [Vec<i32>; 2],
}

impl Search {
    pub fn new(game: Game, memory: usize) -> Self {
        let (position, moves, margins) = Default::default();
        Self { game, position, transpositions: Transpositions::new(memory), moves, margins }
    }

    /// The answer, unless the budget ends first.
    ///
    /// A direct sum is cut down by the proof of Proposition 3: a player can answer each move in
    /// its own summand. So nobody wins a sum without winning some summand, and in Seki a summand
    /// that is a seki changes nothing.
    pub fn wins(&mut self, question: Question, budget: &mut Budget) -> Option<bool> {
        let Question { matrix, attacker, .. } = question;
        if matrix.is_prime() {
            return self.wins_whole(question, budget);
        }
        if let Some(at_once) = self.wins_whole(question, &mut Budget::nodes(0)) {
            budget.spend(self.position.cost());
            return Some(at_once);
        }
        let (mut rows, mut columns, mut wins_some) = (Vec::new(), Vec::new(), false);
        for summand in matrix.summands() {
            let part = matrix.select(&summand.rows, &summand.columns);
            let moving_first = |player| Question { matrix: &part, attacker: player, first: player };
            let wins = self.wins_whole(moving_first(attacker), budget)?;
            wins_some |= wins;
            if wins
                || self.game == Game::SekiI
                || self.wins_whole(moving_first(attacker.opponent()), budget)?
            {
                rows.extend(summand.rows);
                columns.extend(summand.columns);
            }
        }
        if !wins_some {
            return Some(false);
        }
        self.wins_whole(Question { matrix: &matrix.select(&rows, &columns), ..question }, budget)
    }

    /// Searches a matrix without splitting it into summands. If a lemma decides it, there is an
    /// answer even when the budget is spent.
    fn wins_whole(&mut self, question: Question, budget: &mut Budget) -> Option<bool> {
        let Question { matrix, attacker, first } = question;
        self.position.load(matrix, attacker);
        self.moves.clear();
        self.prove(if first == attacker { Turn::Attacker } else { Turn::Defender }, 0, budget)
    }

    /// The moves of `mover`, the most promising first.
    pub fn ranked_moves(&mut self, matrix: &Matrix, mover: Player) -> Vec<Cell> {
        self.position.load(matrix, mover);
        self.moves.clear();
        self.push_moves(Turn::Attacker);
        self.moves.iter().map(|it| mover.cell(it.attacked.into(), it.defended.into())).collect()
    }

    fn prove(&mut self, turn: Turn, depth: usize, budget: &mut Budget) -> Option<bool> {
        let before = budget.spent();
        let may_go_on = budget.spend(self.position.cost());
        if let Some(answer) = self.by_lemma(turn) {
            return Some(answer);
        }
        let key = self.position.key() ^ if turn == Turn::Defender { DEFENDER_TO_MOVE } else { 0 };
        if let Some(answer) = self.transpositions.get(key) {
            return Some(answer);
        }
        if !may_go_on || depth > MAX_DEPTH {
            return None;
        }
        let start = self.moves.len();
        self.push_moves(turn);
        let mover_succeeds = self.any_move_succeeds(turn, start, depth, budget)?;
        self.moves.truncate(start);
        let answer = match turn {
            Turn::Attacker => mover_succeeds,
            Turn::Defender => !mover_succeeds && self.prove(Turn::Attacker, depth + 1, budget)?,
        };
        self.transpositions.insert(key, answer, budget.spent() - before);
        Some(answer)
    }

    /// Whether one of the moves from `start` on wins for the attacker, or holds for the defender.
    fn any_move_succeeds(
        &mut self,
        turn: Turn,
        start: usize,
        depth: usize,
        budget: &mut Budget,
    ) -> Option<bool> {
        let attacking = turn == Turn::Attacker;
        let next = if attacking { Turn::Defender } else { Turn::Attacker };
        for index in start..self.moves.len() {
            let Candidate { attacked, defended, .. } = self.moves[index];
            let (attacked, defended) = (attacked.into(), defended.into());
            let last_of_attacker = self.position.attacker.sum(attacked) == 1;
            let last_of_defender = self.position.defender.sum(defended) == 1;
            let attacker_wins = if last_of_defender {
                last_of_attacker && attacking && self.game == Game::Seki
            } else if last_of_attacker {
                true
            } else {
                self.position.add(attacked, defended, -1);
                let answer = self.prove(next, depth + 1, budget)?;
                self.position.add(attacked, defended, 1);
                answer
            };
            if attacker_wins == attacking {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The answer, if the lemmas give it. A defender who would win Seki does not lose Seki-I.
    fn by_lemma(&self, turn: Turn) -> Option<bool> {
        let Position { attacker, defender, .. } = &self.position;
        let attacking = turn == Turn::Attacker;
        let wins = match self.game {
            Game::Seki => wins_race(attacker, defender, attacking),
            // One move of the defender costs S1 at most one.
            Game::SekiI => (0..attacker.count())
                .any(|line| attacker.s1_margin(line, defender) >= i32::from(!attacking)),
        };
        if wins {
            return Some(true);
        }
        if wins_race(defender, attacker, !attacking) {
            return Some(false);
        }
        match (attacker.count(), defender.count(), self.game) {
            // Section 1.1, and Proposition 1.
            (1, ..) => Some(false),
            (_, 1, _) => Some(true),
            // Lemma 4, from each side: S2 fails for the player with two lines, who moves second.
            (2, 2.., _) if !attacking && !wins_race(attacker, defender, false) => Some(false),
            (3.., 2, Game::Seki) if attacking => Some(true),
            _ => None,
        }
    }

    /// Lists the moves: first those in the mover's most advanced line, and among them those that
    /// help the other player least.
    fn push_moves(&mut self, turn: Turn) {
        let Position { attacker, defender, .. } = &self.position;
        let [attack, defence] = &mut self.margins;
        for (margins, own, other) in
            [(&mut *attack, attacker, defender), (defence, defender, attacker)]
        {
            margins.clear();
            margins.extend((0..own.count()).map(|line| own.s2_margin(line, other) - own.sum(line)));
        }
        let start = self.moves.len();
        for (attacked, &attack) in self.margins[0].iter().enumerate() {
            let crossings = attacker.line(attacked).iter().zip(&self.margins[1]).enumerate();
            for (defended, (&entry, &defence)) in crossings.filter(|(_, (entry, _))| **entry > 0) {
                let (own, other) =
                    if turn == Turn::Attacker { (attack, defence) } else { (defence, attack) };
                let (attacked, defended) = (attacked as u8, defended as u8);
                self.moves.push(Candidate { rank: other - 4 * own - entry, attacked, defended });
            }
        }
        self.moves[start..].sort_by_key(|candidate| candidate.rank);
    }
}

/// Whether a player wins Seki by emptying one line: Lemma 3 moving first, Lemma 2 moving second.
fn wins_race(own: &Lines, other: &Lines, moves_first: bool) -> bool {
    (0..own.count()).any(|line| match moves_first {
        true => own.move_to_s2(line, other).is_some(),
        false => own.s2_margin(line, other) >= 0,
    })
}
