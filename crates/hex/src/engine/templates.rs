//! The narrow fourth-row edge template. H-search finds the bridge, the third-row templates and the
//! wide fourth-row one by itself, but here the answer to some intrusions is beyond its two rules.

use super::bits::Bits;
use super::graph::Numbering;
use crate::{Board, Cell, Colour};

/// The stone `X` reaches the side below the last row, whoever moves first, within the dots. It is
/// also used in mirror image. The tests prove it by search.
const PICTURE: &str = "
     X .
  . . . . .
 . . . . . .
. . . . . . .";

/// The stone's distance from the side.
pub const HEIGHT: usize = 3;

/// The template at one place on the board.
#[derive(Clone, Copy)]
pub struct Template<const N: usize> {
    pub side: usize,
    /// The cells of the carrier that the stone touches. Any end that touches them all will do.
    pub entries: Bits<N>,
    pub carrier: Bits<N>,
}

/// For each cell of the carrier: its distance from the side, and the half cells by which it lies to
/// the right of the stone.
pub fn shape() -> Vec<(usize, isize)> {
    let marks = PICTURE.lines().rev().enumerate().flat_map(|(height, line)| {
        line.bytes().zip(0..).map(move |(mark, across)| (mark, height, across))
    });
    let (.., centre) = marks.clone().find(|&(mark, ..)| mark == b'X').unwrap_or_default();
    let dots = marks.filter(|&(mark, ..)| mark == b'.');
    dots.map(|(_, height, across)| (height, across - centre)).collect()
}

/// The template in cells, before it has a width of set.
struct Fit {
    side: usize,
    entries: Vec<Cell>,
    carrier: Vec<Cell>,
}

/// Every place where the template fits a player's side, clear of the opponent's stones.
pub fn place<const N: usize>(
    board: &Board,
    numbering: &Numbering,
    colour: Colour,
) -> Vec<Template<N>> {
    let numbered = |Fit { side, entries, carrier }| Template {
        side,
        entries: numbering.set(entries),
        carrier: numbering.set(carrier),
    };
    fits(board, colour).into_iter().map(numbered).collect()
}

fn fits(board: &Board, colour: Colour) -> Vec<Fit> {
    let (length, depth) = match colour {
        Colour::Black => (board.columns(), board.rows()),
        Colour::White => (board.rows(), board.columns()),
    };
    // A cell by its place along the first side and its distance from it, or after a half turn.
    let locate = |side: usize, along: usize, height: usize| {
        let turned = (length.checked_sub(along + 1)?, depth.checked_sub(height + 1)?);
        let (along, height) = [(along, height), turned][side];
        let cell = Cell::new(along, height)?;
        Some(if colour == Colour::Black { cell } else { cell.transposed() })
    };
    let shape = shape();
    let fit = |side, along: usize, mirror: isize| {
        let stone = locate(side, along, HEIGHT)?;
        let carrier = shape.iter().map(|&(height, across)| {
            let shift = (mirror * across + (HEIGHT - height) as isize) / 2;
            let cell = locate(side, along.checked_add_signed(shift)?, height)?;
            (board.get(cell) != Some(!colour)).then_some(cell)
        });
        let carrier: Vec<Cell> = carrier.collect::<Option<_>>()?;
        let entries = Vec::from_iter(board.neighbours(stone).filter(|cell| carrier.contains(cell)));
        entries.iter().all(|&cell| board.get(cell).is_none()).then_some(Fit {
            side,
            entries,
            carrier,
        })
    };
    let ways = [(0, 1), (0, -1), (1, 1), (1, -1)];
    let places = (0..length).flat_map(|along| ways.map(|(side, mirror)| fit(side, along, mirror)));
    places.flatten().collect()
}
