//! A record as the app steps through it.

use goseki_go::{ByColour, Rules};
use goseki_record::{self as sgf, Node, Record, follow};
use serde::Serialize;

use crate::problem::Goal;
use crate::view::phrase::pairing;
use crate::view::report::frame::{Replay, token};
use crate::{Error, audit};

/// The name or the players of each game in a file. `None` for a game that cannot be read.
pub(super) fn titles(file: &[u8]) -> Vec<Option<String>> {
    let title = |record: Record| record.info("GN").or_else(|| pairing(&record)).unwrap_or_default();
    sgf::records(file).map(|record| record.ok().map(title)).collect()
}

#[derive(Serialize)]
pub(super) struct GameLine<'a> {
    #[serde(flatten)]
    replay: Replay,
    players: ByColour<Option<&'a str>>,
    /// The name, the date and the result, as far as they are given.
    facts: Vec<String>,
    rules: Rules,
    komi: f64,
    /// Whether stones are set up for someone to solve.
    is_problem: bool,
    forks: Vec<Fork>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Fork {
    /// The number of moves before it.
    #[serde(rename = "move")]
    move_number: usize,
    /// The first move of each branch, or `-` if it has none.
    branches: Vec<String>,
}

impl<'a> GameLine<'a> {
    pub fn new(record: &'a Record, variation: &[usize]) -> Result<Self, Error> {
        let move_in = |node: Node<'_>| record.move_at(node).ok().flatten();
        let (mut forks, mut move_number) = (Vec::new(), 0);
        for node in follow(record.tree(), variation)? {
            move_number += usize::from(move_in(node).is_some());
            if node.children().nth(1).is_some() {
                let first = |child: Node<'_>| child.main_line().find_map(move_in);
                let branch =
                    |child| first(child).map_or("-".to_owned(), |(side, it)| token(side, it));
                forks.push(Fork { move_number, branches: node.children().map(branch).collect() });
            }
        }
        let comment = record.tree().root().value("C");
        let has_task = comment.is_some_and(|text| Goal::in_comment(&text).is_some());
        let is_set = has_task || record.first_player().is_some();
        let facts = [record.info("GN"), record.info("DT"), record.result().map(str::to_owned)];
        Ok(Self {
            replay: Replay::from(record),
            players: record.players(),
            facts: facts.into_iter().flatten().collect(),
            rules: record.rules(),
            komi: record.komi().unwrap_or_default(),
            is_problem: is_set && audit::is_problem(record),
            forks,
            warnings: record.warnings().iter().map(ToString::to_string).collect(),
        })
    }
}
