//! What the report's script is told of a game. It is private to the page, and may change.

use goseki_record::Position;
use serde::Serialize;

use super::answers::{Answerer, LATER_ANSWERS};
use super::card::{Card, standing};
use super::frame::Replay;
use super::story::{self, Episodes, Story};

use crate::fight::{Event, Fight, Kind, Verdict, is_touched};
use crate::review::Review;
use crate::view::analysis::{Analyzed, Tally, prose};

/// A game's line in the table.
#[derive(Serialize)]
pub(super) struct Row<'a> {
    title: &'a str,
    black: &'a str,
    white: &'a str,
    date: String,
    result: &'a str,
    fights: Vec<Badge>,
    mistakes: Option<usize>,
    /// Those of the review, if there is one.
    episodes: Option<usize>,
}

#[derive(Serialize)]
struct Badge {
    verdict: Verdict,
    title: String,
    standing: &'static str,
    matrix: String,
    kind: Vec<Kind>,
}

impl<'a> From<&'a Analyzed> for Row<'a> {
    fn from(analyzed: &'a Analyzed) -> Self {
        let badge = |fight: &Fight| Badge {
            verdict: fight.verdict(),
            title: prose::title(fight.verdict()),
            standing: standing(fight),
            matrix: Tally::matrix_name(fight),
            kind: fight.kinds.clone(),
        };
        let mistakes = |events: &Vec<Event>| events.iter().filter(|event| event.mistake).count();
        let missed = |review: &Review| {
            review.episodes.iter().flat_map(|it| &it.chances).filter(|it| it.is_mistake()).count()
        };
        Self {
            title: analyzed.game.public_title(),
            black: analyzed.game.record.players().black.unwrap_or_default(),
            white: analyzed.game.record.players().white.unwrap_or_default(),
            date: analyzed.game.record.info("DT").unwrap_or_default(),
            result: analyzed.game.record.result().unwrap_or_default(),
            fights: analyzed.analysis.fights.iter().map(badge).collect(),
            episodes: analyzed.review.as_ref().map(|it| it.episodes.len()),
            mistakes: analyzed
                .review
                .as_ref()
                .map(missed)
                .or(analyzed.history.as_ref().map(mistakes)),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Game {
    #[serde(flatten)]
    replay: Replay,
    /// The move after which the position was analysed.
    opens: usize,
    fights: Vec<Card>,
    /// None if the history was not read.
    history: Option<Vec<Story>>,
    /// None if the game was not reviewed.
    episodes: Option<Episodes>,
    /// Whether a filter has dropped some fights or turning points.
    filtered: bool,
    /// What a reader should know of the whole analysis.
    warnings: Vec<String>,
}

impl Game {
    pub fn new(analyzed: &Analyzed, filtered: bool) -> Self {
        let (crate::Game { record, position, .. }, analysis) = (&analyzed.game, &analyzed.analysis);
        let positions: Vec<Position> = record.positions().collect();
        let mut fights: Vec<_> = analysis.fights.iter().map(|fight| (position, fight)).collect();
        // The budget for answers goes to the analysed position first, and then to the mistakes.
        let mut events: Vec<&Event> = analyzed.events().iter().collect();
        events.sort_by_key(|event| !event.mistake);
        for event in events {
            fights.extend(event.before.iter().map(|it| (&positions[event.move_number - 1], it)));
            fights.extend(event.after.iter().map(|it| (&positions[event.move_number], it)));
        }
        let mut answerer = Answerer::new(record.rules());
        let card = |(position, fight): (&Position, &Fight)| {
            let answers = answerer.answers(&position.board, fight, LATER_ANSWERS);
            let mut card = Card::new(position, fight, answers);
            if let Some(events) = &analyzed.history {
                card.holds = span(fight, position.move_number, &positions, events);
            }
            card
        };
        // Every loss has been handed to the review, which alone decides whether it is told.
        let is_left = |event: &&Event| analyzed.review.is_none() || !event.change.is_loss();
        let warnings = record.warnings().iter().map(ToString::to_string);
        Self {
            replay: Replay::from(record.as_ref()),
            opens: position.move_number,
            fights: fights.into_iter().map(card).collect(),
            history: analyzed
                .history
                .as_ref()
                .map(|it| story::of_history(record, it.iter().filter(is_left))),
            episodes: analyzed.review.as_ref().map(|review| Episodes::new(record, review)),
            filtered,
            warnings: warnings.chain(prose::notes(analysis, record.rule_set())).collect(),
        }
    }
}

/// The first and the last move of those round `read` through which a fight stays as it was read. Only the
/// history tells of a wall that dies far away.
fn span(fight: &Fight, read: usize, positions: &[Position], events: &[Event]) -> [usize; 2] {
    let (area, walls) = (fight.area | fight.all_stones(), fight.walls);
    let stays = |from: usize, to: usize| {
        let mut turned = events.iter().filter(|it| it.move_number == from.max(to));
        !is_touched((area, walls), &positions[from].board, &positions[to].board)
            && walls.is_subset(&positions[to].board.occupied())
            && !turned.any(|it| {
                it.before.iter().chain(&it.after).any(|it| it.all_stones().intersects(&area))
            })
    };
    let first = (0..read).rev().take_while(|&at| stays(at + 1, at)).last();
    let last = (read + 1..positions.len()).take_while(|&at| stays(at - 1, at)).last();
    [first, last].map(|it| it.unwrap_or(read))
}
