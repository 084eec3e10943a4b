//! A record as the app steps through it.

use goseki_go::ByColour;
use goseki_record::{self as sgf, Node, Record, follow};
use serde::Serialize;

use super::setup::SAVED;
use super::tree::Tree;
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
    rules: String,
    komi: f64,
    handicap: u32,
    /// Whether stones are set up for someone to solve.
    is_problem: bool,
    /// Whether the record says what they are to achieve.
    has_goal: bool,
    /// The solution tree of a problem.
    tree: Option<Tree>,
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
    /// `record` is as it is written, and `bare` is without our annotations.
    pub fn new(record: &'a Record, bare: &Record, variation: &[usize]) -> Result<Self, Error> {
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
        let root = bare.tree().root();
        let has_goal = root.has(audit::GOAL)
            || root.value("C").is_some_and(|text| Goal::in_comment(&text).is_some());
        // The moves of a saved position were only tried, and its side to move sets no task.
        let is_saved = root.value("AP").as_deref() == Some(SAVED);
        let tree = (audit::is_problem(bare) && !is_saved).then(|| Tree::of(bare)).flatten();
        let has_turn = bare.first_player().is_some() && bare.result().is_none() && !is_saved;
        let is_set = has_goal || has_turn || tree.as_ref().is_some_and(|it| it.is_marked);
        let is_problem = is_set && audit::is_problem(bare);
        let facts = [record.info("GN"), record.info("DT"), record.result().map(str::to_owned)];
        Ok(Self {
            replay: Replay::from(record),
            players: record.players(),
            facts: facts.into_iter().flatten().collect(),
            rules: record.rule_set().to_string(),
            komi: record.komi().unwrap_or_default(),
            handicap: record.handicap(),
            is_problem,
            has_goal,
            tree: tree.filter(|_| is_problem),
            forks,
            warnings: record.warnings().iter().map(ToString::to_string).collect(),
        })
    }
}
