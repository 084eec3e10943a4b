//! A fight as the scripts show it, with its sentences.

use goseki_go::{ByColour, Move, PointSet};
use goseki_life::Finding;
use goseki_record::Position;
use serde::Serialize;

use super::answers::Answers;
use crate::fight::{Fight, Verdict};
use crate::view::analysis::prose;

/// A fight as it was read after some move.
#[derive(Serialize)]
pub(crate) struct Card {
    #[serde(rename = "move")]
    move_number: usize,
    verdict: Verdict,
    standing: Standing,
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

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    Proved,
    Likely,
    Unknown,
}

impl Standing {
    pub fn of(fight: &Fight) -> Self {
        match fight.finding {
            Finding::Proved(_) => Self::Proved,
            Finding::Guessed(_) => Self::Likely,
            Finding::Unknown => Self::Unknown,
        }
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
        let chains = |colour| {
            let chains = prose::labelled(fight, colour).map(|(label, chain)| Chain {
                label,
                stones: chain.stones,
                eyes: chain.eyes,
                outside: chain.outside,
            });
            chains.collect()
        };
        let matrix = fight.matrix.has_entries().then(|| prose::matrix_class(fight));
        let details = matrix.into_iter().chain(prose::overruled(fight)).chain(prose::worth(fight));
        Self {
            move_number: position.move_number,
            verdict: fight.verdict(),
            standing: Standing::of(fight),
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
            assumption: prose::assumption(&fight.walls, &position.board),
            answers,
        }
    }
}
