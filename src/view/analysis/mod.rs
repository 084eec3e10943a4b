//! What `seki analyze` shows.

mod atlas;
pub(crate) mod csv;
pub(crate) mod dot;
pub(crate) mod json;
pub(crate) mod prose;
mod tally;
pub(crate) mod text;

use std::sync::Arc;

use goseki_go::{Board, Colour, Point};
use goseki_record::{Position, Record};

use self::prose::labelled;
pub(crate) use self::tally::Tally;
use super::board::{Diagram, Mark};
use super::phrase::pairing;
use super::svg::{self, Panel, Table};
use super::verified::EXHAUSTED;
use crate::fight::{Analysis, Event, Fight};
use crate::review::Review;

/// The fights of a position, with the game that it is from.
#[derive(Clone, Debug)]
pub struct Analyzed {
    pub(crate) file: String,
    pub(crate) game: usize,
    /// The file, and the game if the file has others.
    pub(crate) title: String,
    pub(crate) record: Arc<Record>,
    pub(crate) position: Position,
    /// The point that the user asked about.
    pub(crate) at: Option<Point>,
    pub(crate) analysis: Analysis,
    /// None unless it was asked for, and so is the review.
    pub(crate) history: Option<Vec<Event>>,
    pub(crate) review: Option<Review>,
}

impl Analyzed {
    pub(crate) fn events(&self) -> &[Event] {
        self.history.as_deref().unwrap_or_default()
    }

    /// Each fight beside its verdict and its matrix, or the whole board if there is none, as the text
    /// of an SVG file.
    pub fn svg(&self) -> String {
        let board = &self.position.board;
        let mut panels: Vec<Panel> =
            self.analysis.fights.iter().map(|it| panel(board, it)).collect();
        if panels.is_empty() {
            let (diagram, heading) = (Diagram::new(board), "No fight".to_owned());
            panels.push(Panel { diagram, heading, table: None, sentences: Vec::new() });
        }
        let cycle = self.analysis.cycle.as_ref().map(|it| prose::cycle(it, self.record.rule_set()));
        panels[0]
            .sentences
            .extend(cycle.into_iter().chain(self.analysis.exhausted.then(|| EXHAUSTED.to_owned())));
        let mut title = pairing(&self.record).unwrap_or_else(|| self.title.clone());
        if self.position.move_number > 0 {
            title += &format!(", move {}", self.position.move_number);
        }
        svg::figure(&title, &panels)
    }
}

fn panel<'a>(board: &'a Board, fight: &Fight) -> Panel<'a> {
    let labels = |colour| labelled(fight, colour).map(|(label, _)| label).collect();
    let (rows, columns) = (labels(Colour::White), labels(Colour::Black));
    let mut sentences = vec![prose::meaning(fight)];
    sentences.extend(prose::overruled(fight));
    sentences.extend(Colour::BOTH.map(|side| prose::first_move(fight, side)));
    Panel {
        diagram: diagram(board, fight),
        heading: prose::headline(fight),
        table: fight.matrix.has_entries().then(|| Table {
            rows,
            columns,
            entries: fight.matrix.entries(),
        }),
        sentences,
    }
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
