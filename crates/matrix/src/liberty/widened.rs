//! A matrix whose chains also have outside liberties and eyes.

use std::fmt;

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour};
use itertools::Itertools;

use super::eye::worth;
use super::{LibertyGame, LibertySolver, State};
use crate::{Cell, Class, Matrix, Outcome, Player};

/// So many stones leave room for two eyes.
const LONG_CHAIN: usize = 12;

/// What a chain has beside its shared liberties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Margin {
    /// The points of its one eye, if it has one.
    pub eye: usize,
    pub outside: usize,
}

impl Margin {
    /// The most points of an eye that the textbooks give a worth.
    pub const LARGEST_EYE: usize = 7;
}

/// With empty margins, its game is the paper's game Seki.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Widened {
    pub matrix: Matrix,
    /// White's chains are the rows and Black's the columns. There is a margin for each.
    pub margins: ByColour<Vec<Margin>>,
}

/// Where a move is played. A chain is given by its colour and its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liberty {
    Shared(Cell),
    Outside(Colour, usize),
    Eye(Colour, usize),
}

impl Liberty {
    /// Whether it belongs to this player's chain alone.
    pub fn is_own(self, player: Player) -> bool {
        matches!(self, Self::Outside(owner, _) | Self::Eye(owner, _) if owner == colour(player))
    }
}

impl fmt::Display for Liberty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |colour| if colour == Colour::White { Player::Row } else { Player::Column };
        match *self {
            Self::Shared(cell) => cell.fmt(f),
            Self::Outside(colour, number) => write!(f, "outside {} {}", line(colour), number + 1),
            Self::Eye(colour, number) => write!(f, "eye of {} {}", line(colour), number + 1),
        }
    }
}

/// The class, and what comes of each first move of each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub class: Class,
    pub moves: ByColour<Vec<(Liberty, Outcome)>>,
}

impl From<Matrix> for Widened {
    fn from(matrix: Matrix) -> Self {
        let [white, black] =
            <[usize; 2]>::from(matrix.size()).map(|it| vec![Margin::default(); it]);
        Self { matrix, margins: ByColour { black, white } }
    }
}

/// The liberty game of a widened matrix, with its solver. Each answer is `None` if the budget ends.
#[derive(Debug)]
pub struct WidenedGame {
    game: LibertyGame,
    solver: LibertySolver,
    /// The liberty that each place stands for.
    liberties: Vec<(usize, Liberty)>,
}

fn colour(player: Player) -> Colour {
    if player == Player::Row { Colour::Black } else { Colour::White }
}

impl WidenedGame {
    pub fn start(&self) -> State {
        self.game.start
    }

    /// Each liberty, with the moves that it is still worth.
    pub fn left(&self, state: &State) -> impl Iterator<Item = (Liberty, usize)> {
        self.liberties.iter().map(|&(place, liberty)| (liberty, state.left[place].into()))
    }

    /// The position after a move, or the outcome if it ends the game. `None` if it is not legal.
    pub fn after(
        &self,
        state: &State,
        mover: Player,
        liberty: Liberty,
    ) -> Option<Result<State, Outcome>> {
        let &(place, _) =
            self.liberties.iter().find(|it| it.1 == liberty && state.left[it.0] > 0)?;
        let after = self.game.play(state, colour(mover), place)?;
        Some(if after.wins { Err(Outcome::Win(mover)) } else { Ok(after.state) })
    }

    pub fn outcome(
        &mut self,
        state: &State,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Outcome> {
        Some(if self.solver.wins_first(&self.game, state, colour(mover), budget)? {
            Outcome::Win(mover)
        } else if self.solver.wins_second(&self.game, state, !colour(mover), budget)? {
            Outcome::Win(mover.opponent())
        } else {
            Outcome::Draw
        })
    }

    /// What comes of each legal move.
    pub fn moves(
        &mut self,
        state: &State,
        mover: Player,
        budget: &mut Budget,
    ) -> Option<Vec<(Liberty, Outcome)>> {
        let mut moves = Vec::new();
        for (_, liberty) in self.liberties.clone() {
            match self.after(state, mover, liberty) {
                Some(Ok(next)) => {
                    moves.push((liberty, self.outcome(&next, mover.opponent(), budget)?))
                }
                Some(Err(outcome)) => moves.push((liberty, outcome)),
                None => {}
            }
        }
        Some(moves)
    }
}

impl Widened {
    pub fn has_margins(&self) -> bool {
        self.margins.black.iter().chain(&self.margins.white).any(|&it| it != Margin::default())
    }

    /// `None` if it has too many chains and liberties.
    pub fn game(&self) -> Option<WidenedGame> {
        let (mut game, mut liberties) = (LibertyGame::default(), Vec::new());
        let mut chains = ByColour::<Vec<usize>>::default();
        for colour in Colour::BOTH {
            for (number, &Margin { eye, outside }) in self.margins[colour].iter().enumerate() {
                let chain = game.add_place(LONG_CHAIN)?;
                chains[colour].push(chain);
                game.start.stones[colour] |= 1 << chain;
                game.major |= 1 << chain;
                if outside > 0 {
                    let place = game.add_liberties(outside)?;
                    game.walled[!colour] |= 1 << place;
                    game.join(place, chain);
                    liberties.push((place, Liberty::Outside(colour, number)));
                }
                if eye > 0 {
                    let place = game.add_place(eye)?;
                    game.start.eyes[colour] |= 1 << place;
                    game.start.left[place] = u8::try_from(worth(eye)).ok()?;
                    game.join(place, chain);
                    liberties.push((place, Liberty::Eye(colour, number)));
                }
            }
        }
        for cell in self.matrix.cells().filter(|&cell| self.matrix[cell] > 0) {
            let place = game.add_liberties(self.matrix[cell] as usize)?;
            game.join(place, chains.white[cell.row]);
            game.join(place, chains.black[cell.column]);
            liberties.push((place, Liberty::Shared(cell)));
        }
        game.sort_places();
        Some(WidenedGame { game, solver: LibertySolver::default(), liberties })
    }

    /// `None` if the game is too large, or the budget ends.
    pub fn class(&self, budget: &mut Budget) -> Option<Class> {
        LibertySolver::default().class(&self.game()?.game, budget)
    }

    pub fn solve(&self, budget: &mut Budget) -> Option<Solved> {
        let mut game = self.game()?;
        let (class, start) = (game.solver.class(&game.game, budget)?, game.start());
        let moves = ByColour {
            black: game.moves(&start, Player::Row, budget)?,
            white: game.moves(&start, Player::Column, budget)?,
        };
        Some(Solved { class, moves })
    }

    /// One of each that has this size, entries up to `height` and margins up to `most`, and that is
    /// all one fight. Those that differ only in the order of their chains count as one.
    pub fn all(
        (rows, columns): (usize, usize),
        height: u32,
        most: Margin,
    ) -> impl Iterator<Item = Self> {
        let margins: Vec<Margin> = (0..=most.eye)
            .cartesian_product(0..=most.outside)
            .map(|(eye, outside)| Margin { eye, outside })
            .collect();
        let lines = std::iter::repeat_n(0..=height, columns)
            .multi_cartesian_product()
            .filter(|it| it.iter().any(|&entry| entry > 0));
        let lines: Vec<(Margin, Vec<u32>)> =
            margins.iter().copied().cartesian_product(lines.collect_vec()).collect();
        let of_black = margins.into_iter().combinations_with_replacement(columns);
        of_black.flat_map(move |black| {
            lines.clone().into_iter().combinations_with_replacement(rows).filter_map(move |lines| {
                let permuted = |order: &[usize]| {
                    let line = |(margin, entries): &(Margin, Vec<u32>)| {
                        (*margin, order.iter().map(|&it| entries[it]).collect_vec())
                    };
                    lines.iter().map(line).sorted().collect_vec()
                };
                let mut orders = (0..columns)
                    .permutations(columns)
                    .filter(|order| order.iter().map(|&it| &black[it]).eq(&black));
                orders.all(|order| permuted(&order) >= lines).then_some(())?;
                let (white, entries): (Vec<Margin>, Vec<Vec<u32>>) = lines.into_iter().unzip();
                let matrix = Matrix::from_rows(&entries).ok().filter(Matrix::is_prime)?;
                Some(Self { matrix, margins: ByColour { black: black.clone(), white } })
            })
        })
    }
}
