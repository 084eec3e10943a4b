//! What `seki analyze` shows.

mod atlas;
mod csv;
mod dot;
pub(crate) mod json;
pub(crate) mod prose;
mod tally;
pub(crate) mod text;

use goseki_go::{Board, Colour, Point};

use self::prose::labelled;
pub(crate) use self::tally::Tally;
use super::Shown;
use super::board::{Diagram, Mark};
use super::phrase::pairing;
use super::svg::{self, Panel, Table};
use super::terminal::plain;
use crate::Game;
use crate::fight::{Analysis, Event, Fight};
use crate::review::Review;
use crate::view::status;

/// The fights of a position, with the game that it is from.
#[derive(Clone, Debug)]
pub struct Analyzed {
    pub(crate) game: Game,
    /// The point that the user asked about.
    pub(crate) at: Option<Point>,
    pub(crate) analysis: Analysis,
    /// None unless it was asked for, and so is the review.
    pub(crate) history: Option<Vec<Event>>,
    pub(crate) review: Option<Review>,
}

impl Analyzed {
    /// The fights.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The turning points, if they were asked for.
    pub fn history(&self) -> Option<&[Event]> {
        self.history.as_deref()
    }

    /// Each fight in words, with its diagram and its matrix.
    pub fn text(&self) -> String {
        plain(|out| self.write_full(out))
    }

    /// Drops the other fights, and the turning points of those. Says whether any was dropped.
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Fight) -> bool) -> bool {
        let before = self.analysis.fights.len() + self.events().len();
        self.analysis.fights.retain(&keeps);
        if let Some(events) = &mut self.history {
            events.retain(|event| event.before.iter().chain(&event.after).any(&keeps));
        }
        self.analysis.fights.len() + self.events().len() < before
    }

    pub(crate) fn events(&self) -> &[Event] {
        self.history.as_deref().unwrap_or_default()
    }

    /// Each fight beside its verdict and its matrix, or the whole board if there is none, as the text
    /// of an SVG file.
    pub fn svg(&self) -> String {
        let board = &self.game.position.board;
        let mut panels: Vec<Panel> =
            self.analysis.fights.iter().map(|it| panel(board, it)).collect();
        if panels.is_empty() {
            panels.push(Panel::new(Diagram::new(board), "No fight", Vec::new()));
        }
        let asked = self.analysis.asked.iter().map(|it| status::prose::group(it, board));
        panels[0].sentences.splice(..0, asked);
        panels[0].sentences.extend(prose::notes(&self.analysis, self.game.record.rule_set()));
        let mut title =
            pairing(&self.game.record).unwrap_or_else(|| self.game.public_title().to_owned());
        if self.game.position.move_number > 0 {
            title += &format!(", move {}", self.game.position.move_number);
        }
        svg::figure(&title, &panels)
    }
}

fn panel<'a>(board: &'a Board, fight: &Fight) -> Panel<'a> {
    let labels = |colour| labelled(fight, colour).map(|(label, _)| label).collect();
    let (rows, columns) = (labels(Colour::White), labels(Colour::Black));
    let mut sentences = vec![prose::meaning(fight)];
    sentences.extend(prose::overrules_game(fight));
    sentences.extend(Colour::BOTH.map(|side| prose::first_move(fight, side)));
    sentences.extend(prose::walls(fight, board));
    let table = Table { rows, columns, entries: fight.matrix.entries() };
    let table = fight.matrix.has_entries().then_some(table);
    Panel { table, ..Panel::new(diagram(board, fight), &prose::headline(fight), sentences) }
}

/// A fight's part of the board.
pub(crate) fn diagram<'a>(board: &'a Board, fight: &Fight) -> Diagram<'a> {
    with_labels(Diagram::new(board).cropped(&(fight.area | fight.all_stones())), fight)
}

/// Labels a fight's chains and marks their shared liberties.
pub(crate) fn with_labels<'a>(diagram: Diagram<'a>, fight: &Fight) -> Diagram<'a> {
    let chains = Colour::BOTH.into_iter().flat_map(|colour| labelled(fight, colour));
    chains.fold(diagram, |diagram, (label, chain)| {
        diagram.label(&chain.stones, &label).mark(&chain.shared, Mark::Key)
    })
}
