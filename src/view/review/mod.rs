//! What `seki review` shows.

pub(crate) mod json;
pub(crate) mod prose;
mod tally;
mod text;

use goseki_go::{Board, PointSet};
use goseki_record::Position;
use goseki_record::write::{Draft, Properties};
pub(crate) use tally::Tally;

use super::Shown;
use super::board::{Diagram, Mark};
use super::phrase::pairing;
use super::svg::{Panel, figure};
use super::terminal::plain;
use super::theme;
use crate::Game;
use crate::review::{Chance, Episode, Review};

/// A reviewed game.
#[derive(Clone, Debug)]
pub struct Reviewed {
    pub(crate) game: Game,
    pub(crate) review: Review,
}

impl Reviewed {
    /// The episodes.
    pub fn review(&self) -> &Review {
        &self.review
    }

    /// Each episode in words, with a diagram.
    pub fn text(&self) -> String {
        plain(|out| self.write_full(out))
    }

    /// The board on which each episode's last chance was played.
    fn boards(&self) -> Vec<Board> {
        let boards: Vec<Board> = self.game.record.positions().map(|it| it.board).collect();
        self.review.episodes.iter().map(|it| boards[it.last().move_number - 1].clone()).collect()
    }

    /// The diagram and the words of each episode, as the text of an SVG file.
    pub fn svg(&self) -> String {
        let boards = self.boards();
        let panel = |(episode, board): (&Episode, _)| {
            let story = [
                vec![prose::title(episode) + "."],
                prose::story(episode, prose::Pointing::Coordinates),
            ]
            .concat();
            Panel::new(diagram(board, episode.last()), &prose::deed(episode.last()), story)
        };
        let mut panels: Vec<Panel> = self.review.episodes.iter().zip(&boards).map(panel).collect();
        if panels.is_empty() {
            let diagram = Diagram::new(&self.game.record.end().board);
            panels.push(Panel::new(diagram, "No episode", vec![prose::looked_at(&self.review)]));
        }
        figure(
            &pairing(&self.game.record).unwrap_or_else(|| self.game.public_title().to_owned()),
            &panels,
        )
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
pub(crate) fn problem_record(game: &Game, position: &Position, chance: &Chance) -> String {
    let Game { title, record, .. } = game;
    let name = title.rsplit(['/', '\\', '!']).next().unwrap_or(title);
    let facts = [pairing(record), record.info("DT"), Some(name.to_owned()).filter(|it| it != "-")];
    let facts = facts.into_iter().flatten().chain([format!("move {}", chance.move_number)]);
    let source = facts.collect::<Vec<_>>().join(", ");
    let root = Properties::root(&position.board)
        .turn(chance.player)
        .text("RU", &record.rule_set().sgf_name())
        .text("GN", &theme::heading(chance.main_theme()))
        .text("SO", &source)
        .text("C", &format!("{} From {source}.", prose::task(chance)));
    Draft::new(root).to_string()
}
