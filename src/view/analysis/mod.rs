//! What `seki analyze` shows.

pub(crate) mod prose;

use self::prose::labelled;
use super::board::{Diagram, Mark};
use crate::fight::Fight;
use crate::go::{Board, Colour};

/// A fight's part of the board, with its chains labelled and its shared liberties marked.
pub(crate) fn diagram<'a>(board: &'a Board, fight: &Fight) -> Diagram<'a> {
    let chains = Colour::BOTH.into_iter().flat_map(|colour| labelled(fight, colour));
    chains.fold(
        Diagram::new(board).cropped(&(fight.area | fight.all_stones())),
        |diagram, (label, chain)| {
            diagram.label(&chain.stones, &label).mark(&chain.shared, Mark::Key)
        },
    )
}
