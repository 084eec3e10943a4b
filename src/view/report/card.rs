//! A fight as the scripts show it, with its sentences.

use goseki_go::{ByColour, Move, PointSet};
use goseki_life::Finding;
use goseki_record::Position;
use serde::Serialize;

use super::answers::Answers;
use crate::fight::{self, Fight, Verdict};
use crate::view::analysis::prose;

/// A fight as it was read after some move.
#[derive(Serialize)]
pub(crate) struct Card {
    #[serde(rename = "move")]
    move_number: usize,
    /// The first and the last move after which it holds.
    pub holds: [usize; 2],
    verdict: Verdict,
    standing: &'static str,
    headline: String,
    place: String,
    /// The names of its kinds, the most telling first.
    names: Vec<String>,
    area: PointSet,
    chains: ByColour<Vec<Chain>>,
    liberties: Vec<Vec<PointSet>>,
    meaning: String,
    first: ByColour<String>,
    /// Best play with each side moving first.
    best: ByColour<Vec<Move>>,
    /// What the matrix says, and the count.
    details: Vec<String>,
    assumption: Option<String>,
    answers: Answers,
}

/// How sure a fight's verdict is, in the page's words.
pub(crate) fn standing(fight: &Fight) -> &'static str {
    match fight.finding {
        Finding::Proved(_) => "proved",
        Finding::Guessed(_) => "likely",
        Finding::Unknown => "unknown",
    }
}

#[derive(Serialize)]
struct Chain {
    label: String,
    stones: PointSet,
    eyes: PointSet,
    outside: PointSet,
}

impl Card {
    pub fn new(position: &Position, fight: &Fight, answers: Answers) -> Self {
        let chain = |(label, &fight::Chain { stones, eyes, outside, .. })| Chain {
            label,
            stones,
            eyes,
            outside,
        };
        let chains = |colour| prose::labelled(fight, colour).map(chain).collect();
        let matrix = prose::matrix_class(fight, &position.board);
        let details =
            matrix.into_iter().chain(prose::overrules_game(fight)).chain(prose::worth(fight));
        Self {
            move_number: position.move_number,
            holds: [position.move_number; 2],
            verdict: fight.verdict(),
            standing: standing(fight),
            headline: prose::headline(fight),
            place: prose::place(fight),
            names: fight.kinds.iter().map(ToString::to_string).collect(),
            area: fight.area | fight.all_stones(),
            chains: ByColour::from_fn(chains),
            liberties: fight.matrix.liberties.clone(),
            meaning: prose::meaning(fight),
            first: ByColour::from_fn(|side| prose::first_move(fight, side)),
            best: ByColour::from_fn(|side| fight.first[side].line.clone()),
            details: details.collect(),
            assumption: prose::walls(fight, &position.board),
            answers,
        }
    }
}
