//! A moment of a game.

use goseki_go::{Board, ByColour, Colour, Move, Point};

use super::tree::NodeId;

/// The board at some move of a game, with what the stones alone do not tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The stones.
    pub board: Board,
    /// The side to move.
    pub to_play: Colour,
    /// The point where that side may not retake a ko at once.
    pub ko: Option<Point>,
    /// The stones that each side has captured. A suicide counts for the opponent.
    pub prisoners: ByColour<u32>,
    /// The number of moves played, passes included.
    pub move_number: usize,
    /// The move that led here.
    pub last_move: Option<(Colour, Move)>,
    /// The node of that move, or the last node after it that sets up stones.
    #[doc(hidden)]
    pub node: NodeId,
    /// The side that passed first, and so took the button.
    #[doc(hidden)]
    pub first_pass: Option<Colour>,
}

/// A move that the rules forbid, but that a record may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    OnAStone,
    Suicide,
    Ko,
}

impl Position {
    /// A position with no moves behind it.
    pub fn new(board: Board, to_play: Colour) -> Self {
        let prisoners = ByColour::default();
        Self {
            board,
            to_play,
            ko: None,
            prisoners,
            move_number: 0,
            last_move: None,
            node: 0,
            first_pass: None,
        }
    }
}

#[doc(hidden)]
impl Position {
    /// Plays any move on the board, as FF\[4\] does: it replaces a stone, and a suicide comes off.
    pub fn play(&mut self, colour: Colour, choice: Move) -> Option<Foul> {
        let ko = self.ko.take().filter(|_| colour == self.to_play);
        self.to_play = !colour;
        self.move_number += 1;
        self.last_move = Some((colour, choice));
        let Some(point) = choice.point() else {
            self.first_pass.get_or_insert(colour);
            return None;
        };
        let was_occupied = self.board.get(point).is_some();
        let lost = self.board.force(colour, point);
        let is_suicide = self.board.get(point).is_none();
        if is_suicide {
            self.prisoners[!colour] += lost[colour].len() as u32;
        } else if !lost[!colour].is_empty() {
            self.prisoners[colour] += lost[!colour].len() as u32;
            self.ko = self.board.ko_after(point, &lost[!colour]);
        }
        match (was_occupied, is_suicide) {
            (true, _) => Some(Foul::OnAStone),
            (_, true) => Some(Foul::Suicide),
            _ => (ko == Some(point)).then_some(Foul::Ko),
        }
    }

    /// Gives the turn to a side. A ko binds only the side whose stone was just taken.
    pub fn give_turn(&mut self, colour: Colour) {
        if colour != self.to_play {
            (self.to_play, self.ko) = (colour, None);
        }
    }
}
