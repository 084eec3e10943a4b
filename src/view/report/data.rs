//! What the page's script is told of a game. It is private to the page, and may change.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::fight::{Event, Fight, Kind, Outcome, Trial, Verdict};
use crate::go::{Board, ByColour, Colour, Move, Point, PointSet, Size, symbol};
use crate::sgf::Position;
use crate::view::analysis::{self, Analyzed, Tally, prose};
use crate::view::svg::star_points;
use crate::view::verified::EXHAUSTED;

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
}

#[derive(Serialize)]
struct Badge {
    verdict: Verdict,
    title: String,
    proved: bool,
    matrix: String,
    kind: Vec<Kind>,
}

impl<'a> From<&'a Analyzed> for Row<'a> {
    fn from(review: &'a Analyzed) -> Self {
        let badge = |fight: &Fight| Badge {
            verdict: fight.verdict(),
            title: prose::title(fight.verdict()),
            proved: fight.is_proved(),
            matrix: Tally::matrix_name(fight),
            kind: fight.kinds.clone(),
        };
        let mistakes = |events: &Vec<Event>| events.iter().filter(|event| event.mistake).count();
        Self {
            title: &review.title,
            black: review.record.players().black.unwrap_or_default(),
            white: review.record.players().white.unwrap_or_default(),
            date: review.record.info("DT").unwrap_or_default(),
            result: review.record.result().unwrap_or_default(),
            fights: review.analysis.fights.iter().map(badge).collect(),
            mistakes: review.history.as_ref().map(mistakes),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Game {
    size: Size,
    stars: PointSet,
    /// The setup, and then each move.
    frames: Vec<String>,
    comments: BTreeMap<usize, String>,
    /// The move after which the position was analysed.
    opens: usize,
    fights: Vec<Card>,
    /// None if the history was not read.
    turns: Option<Vec<Turn>>,
    /// What a reader should know of the whole game.
    warnings: Vec<String>,
}

impl From<&Analyzed> for Game {
    fn from(review: &Analyzed) -> Self {
        let Analyzed { record, position, .. } = review;
        let mut fights: Vec<Card> =
            review.analysis.fights.iter().map(|fight| Card::new(position, fight)).collect();
        let (mut frames, mut comments) = (Vec::new(), BTreeMap::new());
        let mut before = Board::new(record.size());
        for now in record.positions() {
            let number = now.move_number;
            frames.push(frame(&before, &now));
            let comment = record.tree().node(now.node).value("C");
            comments.extend(comment.map(|text| (number, text.into_owned())));
            for event in review.events() {
                let ending = event.before.iter().filter(|_| event.move_number == number + 1);
                let starting = event.after.iter().filter(|_| event.move_number == number);
                fights.extend(ending.chain(starting).map(|fight| Card::new(&now, fight)));
            }
            before = now.board;
        }
        let cycle = review.analysis.cycle.as_ref().map(|it| prose::cycle(it, record.rule_set()));
        let exhausted = review.analysis.exhausted.then(|| EXHAUSTED.to_owned());
        Self {
            size: record.size(),
            stars: star_points(record.size()),
            frames,
            comments,
            opens: position.move_number,
            fights,
            turns: review.history.as_ref().map(|events| events.iter().map(Turn::from).collect()),
            warnings: record
                .warnings()
                .iter()
                .map(ToString::to_string)
                .chain(cycle)
                .chain(exhausted)
                .collect(),
        }
    }
}

/// The move that led to `now`, and then each other point that changed: `XB1 .A1`. A pass is
/// `Xpass`, and no move is `-`.
fn frame(before: &Board, now: &Position) -> String {
    let mut expected = before.clone();
    let mut frame = match now.last_move {
        Some((colour, played)) => {
            played.point().into_iter().for_each(|point| expected.set(point, Some(colour)));
            format!("{}{played}", symbol(Some(colour)))
        }
        None => "-".to_owned(),
    };
    let touched = expected.occupied() | now.board.occupied();
    for point in touched.iter().filter(|&point| expected.get(point) != now.board.get(point)) {
        frame += &format!(" {}{point}", symbol(now.board.get(point)));
    }
    frame
}

/// A fight as it was read after some move.
#[derive(Serialize)]
struct Card {
    #[serde(rename = "move")]
    move_number: usize,
    verdict: Verdict,
    proved: bool,
    headline: String,
    place: String,
    /// The lower left and upper right corners of its diagram.
    crop: [Point; 2],
    area: PointSet,
    chains: ByColour<Vec<CardChain>>,
    liberties: Vec<Vec<PointSet>>,
    reasons: Vec<String>,
    overruled: Option<String>,
    assumption: Option<String>,
    first: ByColour<String>,
    trials: ByColour<BTreeMap<Point, Play>>,
}

#[derive(Serialize)]
struct CardChain {
    label: String,
    stones: PointSet,
    eyes: PointSet,
    outside: PointSet,
}

/// A first move with the line that follows it.
#[derive(Serialize)]
struct Play {
    /// `good`, `even`, `bad` or `unknown`, for the side that plays it.
    tone: &'static str,
    text: String,
    frames: Vec<String>,
}

impl Card {
    fn new(position: &Position, fight: &Fight) -> Self {
        let board = &position.board;
        let diagram = analysis::diagram(board, fight);
        let chains = |colour| {
            let chains = prose::labelled(fight, colour).map(|(label, chain)| CardChain {
                label,
                stones: chain.stones,
                eyes: chain.eyes,
                outside: chain.outside,
            });
            chains.collect()
        };
        let trials = |side| {
            let trials = fight.first[side].trials.iter();
            trials.map(|trial| (trial.point, Play::new(board, side, trial))).collect()
        };
        Self {
            move_number: position.move_number,
            verdict: fight.verdict(),
            proved: fight.is_proved(),
            headline: prose::headline(fight),
            place: prose::place(fight),
            crop: [diagram.low, diagram.high],
            area: fight.area | fight.all_stones(),
            chains: ByColour::from_fn(chains),
            liberties: fight.matrix.liberties.clone(),
            reasons: [vec![prose::meaning(fight), prose::matrix_class(fight)], prose::worth(fight)]
                .concat(),
            overruled: prose::overruled(fight),
            assumption: prose::assumption(fight, board),
            first: ByColour::from_fn(|side| prose::first_move(fight, side)),
            trials: ByColour::from_fn(trials),
        }
    }
}

impl Play {
    fn new(board: &Board, side: Colour, trial: &Trial) -> Self {
        let mut position = Position::new(board.clone(), side);
        let moves = [Move::Play(trial.point)].into_iter().chain(trial.line.iter().copied());
        let frames = moves.map(|played| {
            let before = position.board.clone();
            position.play(position.to_play, played);
            frame(&before, &position)
        });
        let tone = match trial.outcome.winner() {
            Some(winner) if winner == side => "good",
            Some(_) => "bad",
            None if trial.outcome == Outcome::Unknown => "unknown",
            None => "even",
        };
        Self { tone, text: prose::trial(side, trial), frames: frames.collect() }
    }
}

/// A turning point.
#[derive(Serialize)]
struct Turn {
    #[serde(rename = "move")]
    move_number: usize,
    player: Colour,
    title: &'static str,
    text: String,
    mistake: bool,
    better: Option<Point>,
    /// The stones of the fight, before and after.
    stones: PointSet,
}

impl From<&Event> for Turn {
    fn from(event: &Event) -> Self {
        let fights = event.before.iter().chain(&event.after);
        Self {
            move_number: event.move_number,
            player: event.player,
            title: prose::event_title(event),
            text: prose::event(event),
            mistake: event.mistake,
            better: event.better.first().and_then(|played| played.point()),
            stones: PointSet::union(fights.map(|fight| fight.all_stones())),
        }
    }
}
