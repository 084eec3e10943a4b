//! The sentences that every view uses for a fight.
//!
//! They name stones by their points and need no diagram and no fixed-width font, so they suit a
//! terminal, an SGF comment, GTP and a web page alike.

mod history;
mod kind;
mod liberties;
mod verdict;

use goseki_go::{Colour, RuleSet};
pub(crate) use history::{event, event_title};
pub(crate) use kind::{cycle, cycle_title, worth};
pub(crate) use liberties::{matrix_class, overruled, overrules_game};
pub(crate) use verdict::{
    first_move, headline, meaning, refutations, sentences, title, trial, walls,
};

use crate::fight::{Analysis, Chain, Fight};
use crate::view::verified::EXHAUSTED;

/// `o` and `x` are left out, since diagrams draw stones with them.
const LABELS: &[u8] = b"abcdefghijklmnpqrstuvwyz";

/// The label of one of a side's chains. White's, the rows of the matrix, come first.
pub(crate) fn label(fight: &Fight, colour: Colour, index: usize) -> String {
    let index = index + if colour == Colour::Black { fight.chains.white.len() } else { 0 };
    let letter = |index: usize| char::from(LABELS[index % LABELS.len()]);
    let first = (index / LABELS.len()).checked_sub(1).map(letter);
    first.into_iter().chain([letter(index)]).collect()
}

/// A side's chains with their labels.
pub(crate) fn labelled(fight: &Fight, colour: Colour) -> impl Iterator<Item = (String, &Chain)> {
    let chains = fight.chains[colour].iter().enumerate();
    chains.map(move |(index, chain)| (label(fight, colour, index), chain))
}

/// The matrix as `seki matrix solve` reads it: `21/12`, or `10,2/2,10`.
pub(crate) fn matrix(fight: &Fight) -> String {
    entries(&fight.matrix.entries())
}

pub(super) fn entries(entries: &[Vec<usize>]) -> String {
    let is_wide = entries.iter().flatten().any(|&entry| entry > 9);
    let gap = if is_wide { "," } else { "" };
    let row = |row: &Vec<usize>| {
        // A lone 12 would read as a 1 and a 2.
        let end = if row.len() == 1 { gap } else { "" };
        row.iter().map(usize::to_string).collect::<Vec<_>>().join(gap) + end
    };
    entries.iter().map(row).collect::<Vec<_>>().join("/")
}

/// ` (no-eyes, pure)`, or nothing.
pub(crate) fn kinds(fight: &Fight) -> String {
    let words: Vec<String> = fight.kinds.iter().map(ToString::to_string).collect();
    if words.is_empty() { String::new() } else { format!(" ({})", words.join(", ")) }
}

/// A point that tells where the fight is: its lowest stone.
pub(crate) fn place(fight: &Fight) -> String {
    fight.all_stones().first().map(|point| point.to_string()).unwrap_or_default()
}

/// What is to be said of a position beside its fights.
pub(crate) fn notes(analysis: &Analysis, rules: RuleSet) -> impl Iterator<Item = String> {
    let cycle = analysis.cycle.as_ref().map(|it| cycle(it, rules));
    cycle.into_iter().chain(analysis.exhausted.then(|| EXHAUSTED.to_owned()))
}
