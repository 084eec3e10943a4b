//! What `seki review` shows.

pub(crate) mod json;
pub(crate) mod prose;
mod tally;
mod text;

use goseki_go::{Board, PointSet};
use goseki_record::write::{Draft, Properties};
use goseki_record::{Position, Record};
pub(crate) use tally::Tally;

use super::board::{Diagram, Mark};
use super::phrase::pairing;
use super::svg::{Panel, figure};
use crate::review::{Chance, Review};

/// A review, with the record that it is of.
pub(crate) struct Sheet<'a> {
    pub title: &'a str,
    pub record: &'a Record,
    pub review: &'a Review,
}

impl Sheet<'_> {
    /// The board on which each episode's last chance was played.
    fn boards(&self) -> Vec<Board> {
        let boards: Vec<Board> = self.record.positions().map(|it| it.board).collect();
        self.review.episodes.iter().map(|it| boards[it.last().move_number - 1].clone()).collect()
    }

    pub fn svg(&self) -> String {
        let boards = self.boards();
        let panel = |(episode, board)| Panel {
            diagram: diagram(board, crate::review::Episode::last(episode)),
            heading: prose::deed(episode.last()),
            table: None,
            sentences: [vec![prose::title(episode) + "."], prose::story(episode)].concat(),
        };
        let mut panels: Vec<Panel> = self.review.episodes.iter().zip(&boards).map(panel).collect();
        if panels.is_empty() {
            let (diagram, heading) =
                (Diagram::new(&self.record.end().board), "No episode".to_owned());
            panels.push(Panel {
                diagram,
                heading,
                table: None,
                sentences: vec![prose::looked_at(self.review)],
            });
        }
        figure(&pairing(self.record).unwrap_or_else(|| self.title.to_owned()), &panels)
    }
}

/// The stones at stake are marked, the better move is `a`, and the move played is `?` if it is near.
fn diagram<'a>(board: &'a Board, chance: &Chance) -> Diagram<'a> {
    let better: PointSet = chance.better.point().into_iter().collect();
    let played: PointSet =
        chance.played.point().into_iter().filter(|_| !chance.is_elsewhere).collect();
    let lines = chance.line.iter().take(3).chain(chance.refutation.iter().take(3));
    let shown = chance.stones.spread(1, &board.size().points())
        | played
        | lines.filter_map(|it| it.point()).collect();
    Diagram::new(board)
        .cropped(&shown)
        .mark(&chance.stones, Mark::Target)
        .label(&played, "?")
        .label(&better, "a")
}

/// The position of a chance as a bare problem, with the game and the move credited.
pub(crate) fn problem_record(sheet: &Sheet, position: &Position, chance: &Chance) -> String {
    let Sheet { title, record, .. } = *sheet;
    let name = title.rsplit(['/', '\\', '!']).next().unwrap_or(title);
    let facts = [pairing(record), record.info("DT"), Some(name.to_owned()).filter(|it| it != "-")];
    let facts = facts.into_iter().flatten().chain([format!("move {}", chance.move_number)]);
    let source = facts.collect::<Vec<_>>().join(", ");
    let root = Properties::root(&position.board)
        .turn(chance.player)
        .text("RU", &record.rule_set().sgf_name())
        .text("SO", &source)
        .text("C", &format!("{} From {source}.", prose::task(chance)));
    Draft::new(root).to_string()
}
