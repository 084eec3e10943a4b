//! The notes for a game: its turning points or its episodes, and the fights at its end.

use goseki_go::{Board, Colour, Move, Point};
use goseki_record::splice::Notes;
use goseki_record::{NodeId, Record};

use super::Annotator;
use crate::fight::{Analysis, Change, Event, Fight};
use crate::review::Episode;
use crate::view::analysis::prose;
use crate::view::review::prose::Pointing;
use crate::view::{phrase, review};

const MOVE_JUDGEMENTS: [&str; 4] = ["BM", "TE", "DO", "IT"];

/// `analysis` is that of the record's last position.
pub(crate) fn game(
    record: &Record,
    analysis: &Analysis,
    history: &[Event],
    episodes: &[Episode],
) -> Notes {
    let mut annotator = Annotator::new(record);
    let nodes: Vec<NodeId> = record.positions().map(|position| position.node).collect();
    let end = record.end();
    for event in history {
        annotator.turning_point(event, nodes[event.move_number - 1]);
    }
    for episode in episodes {
        annotator.episode(episode, nodes[episode.last().move_number - 1]);
    }
    for fight in &analysis.fights {
        annotator.verdict(end.node, fight, &end.board);
    }
    if analysis.fights.is_empty() && episodes.is_empty() {
        annotator.say(end.node, "No seki or capturing race was found in this position.".to_owned());
    }
    prose::notes(analysis, record.rule_set()).for_each(|note| annotator.say(end.node, note));
    // The last position's labels come first, where the last move is a turning point too.
    for event in history {
        annotator.stakes(event);
    }
    annotator.finish()
}

impl Annotator<'_> {
    /// `before` is the node of the position in which the move was played.
    fn turning_point(&mut self, event: &Event, before: NodeId) {
        let node = self.record.node_of_move(event.move_number).id();
        self.say(node, format!("{}. {}", prose::event_title(event), prose::event(event)));
        self.flag(node, "HO", &[]);
        let is_proved = [&event.before, &event.after].into_iter().flatten().all(Fight::is_proved);
        let settles = matches!(event.change, Change::SekiMade | Change::Killed | Change::Lived);
        if event.mistake {
            self.flag(node, "BM", &MOVE_JUDGEMENTS);
        } else if settles && is_proved && event.before.is_some() && event.played != Move::Pass {
            self.flag(node, "TE", &MOVE_JUDGEMENTS);
        }
        let kind = if event.mistake { "Better than" } else { "The local move in place of" };
        let line = phrase::line(event.player, &event.better);
        let comment = format!("{kind} move {}: {line}.", event.move_number);
        self.show(before, event.player, &event.better, comment);
        if let Some(after) = event.after.as_ref().filter(|_| event.mistake) {
            self.best_line(node, after, !event.player);
        }
    }

    /// Only the last chance gets marks. `before` is the node of the position in which it was played.
    fn episode(&mut self, episode: &Episode, before: NodeId) {
        let (last, title) = (episode.last(), review::prose::title(episode));
        let node = self.record.node_of_move(last.move_number).id();
        let [better, reply] =
            [&last.line, &last.refutation].map(|it| it.first().and_then(|it| it.point()));
        let mut label = |point: Option<Point>, text: &'static str| {
            let point = point.filter(|&it| !self.is_drawn_on(node, it))?;
            self.label(node, &point.into(), text);
            Some(text)
        };
        let first = label(better, "A");
        let labels = [first, if reply == better { first } else { label(reply, "B") }];
        let story = review::prose::story(episode, Pointing::Labels(labels)).join(" ");
        self.say(node, format!("{title} ({}). {story}", review::prose::standing(last)));
        self.flag(node, "HO", &[]);
        if last.is_mistake() {
            self.flag(node, "BM", &MOVE_JUDGEMENTS);
        }
        self.mark(node, "TR", &episode.stones);
        let (number, standing) = (last.move_number, review::prose::standing(last));
        let comment = format!("In place of move {number} ({standing}).");
        self.show(before, last.player, &last.line, comment);
        let comment = format!("What move {number} leaves ({standing}).");
        self.show(node, !last.player, &last.refutation, comment);
    }

    fn stakes(&mut self, event: &Event) {
        let Ok(position) = self.record.position(event.move_number) else { return };
        let stones = (event.stakes.black | event.stakes.white) & position.board.occupied();
        self.mark(self.record.node_of_move(event.move_number).id(), "TR", &stones);
    }

    fn verdict(&mut self, node: NodeId, fight: &Fight, board: &Board) {
        self.say(node, format!("{}. {}", prose::headline(fight), cast(fight)));
        for sentence in prose::sentences(fight, board) {
            self.say(node, sentence);
        }
        for colour in Colour::BOTH {
            for (label, chain) in prose::labelled(fight, colour) {
                self.label(node, &chain.stones, &label);
                self.mark(node, "SQ", &chain.shared);
            }
            self.best_line(node, fight, colour);
            if fight.verdict().is_seki() {
                self.refutations(node, fight, colour);
            }
        }
    }

    fn best_line(&mut self, node: NodeId, fight: &Fight, side: Colour) {
        self.show(node, side, &fight.first[side].line, prose::first_move(fight, side));
    }

    fn refutations(&mut self, node: NodeId, fight: &Fight, side: Colour) {
        for trial in &fight.first[side].trials {
            if trial.outcome.is_proved() && !trial.outcome.is_seki() {
                self.show(node, side, &trial.whole_line(), prose::trial(side, trial));
            }
        }
    }
}

/// Names the chains and the matrix, which the other views draw.
fn cast(fight: &Fight) -> String {
    let chains = |colour: Colour| {
        let named = prose::labelled(fight, colour)
            .map(|(label, chain)| format!("{label} ({})", phrase::stones(None, &chain.stones)));
        phrase::list(named, "and")
    };
    format!(
        "The matrix of shared liberties is {}, with a row for White's {} and a column for Black's {}.",
        prose::matrix(fight),
        chains(Colour::White),
        chains(Colour::Black),
    )
}
