//! The state that lasts from one question to the next: the search, its tables and recent scenes.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};

use super::frame::Frame;
use super::liberty_proof::Liberties;
use super::poll::Poll;
use super::proof::{Lemma, Open};
use super::pure::Pure;
use super::setting::Setting;
use crate::search::{Network, Query, Question, Reader, Scene, Turn};

/// So many scenes are kept, since a question is put to the same few again and again.
const KEPT_SCENES: usize = 24;

/// Its tables last from one question to the next, so asking again with more budget goes on from
/// where the search stopped.
pub struct Classifier {
    pub(super) reader: Reader,
    /// Recent scenes, each with the area that it was made for. The newest is last.
    scenes: Vec<(PointSet, Scene)>,
    pub(super) pure: Option<Pure>,
    pub(super) liberties: Option<Liberties>,
    /// The answers that the checker is to replay, while they are being collected.
    pub(super) relied_on: Option<Vec<Lemma>>,
    pub(super) poll: Option<Poll>,
}

/// A classifier at work in one frame, on one budget. The other files of this module give it its
/// questions.
pub struct Inquiry<'a> {
    pub(super) classifier: &'a mut Classifier,
    pub frame: &'a Frame,
    pub budget: &'a mut Budget,
}

impl Inquiry<'_> {
    /// Runs `work` on at most `nodes` of the budget.
    pub fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Inquiry) -> T) -> T {
        self.budget.capped(nodes, |part| work(&mut self.classifier.inquire(self.frame, part)))
    }

    /// Runs `work` on all of `nodes`. `None` if the budget ends first.
    pub fn fixed<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Inquiry) -> T) -> Option<T> {
        self.budget.fixed(nodes, |part| work(&mut self.classifier.inquire(self.frame, part)))
    }

    /// Runs a search that could overturn an outcome. A proof has to wait for it, but a guess gives it
    /// only `nodes`, and then goes on with `None`.
    pub(super) fn doubting<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Inquiry) -> Result<T, Open>,
    ) -> Result<Option<T>, Open> {
        if self.frame.is_for_guesses() {
            Ok(self.fixed(nodes, work).ok_or(Open::Budget)?.ok())
        } else {
            work(self).map(Some)
        }
    }

    /// Runs `work` on a fraction of what is left of the budget.
    pub fn share<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Inquiry) -> T) -> T {
        self.budget.share(fraction, |part| work(&mut self.classifier.inquire(self.frame, part)))
    }
}

impl Classifier {
    /// A classifier whose tables take at most this many bytes.
    pub fn new(memory: usize) -> Self {
        Self::with(Reader::new(memory, Network::trained()))
    }

    /// The same, with this many threads for each long search.
    pub fn with_threads(memory: usize, threads: usize) -> Self {
        Self::with(Reader::new(memory, Network::trained()).with_threads(threads))
    }

    pub fn with(reader: Reader) -> Self {
        Self {
            reader,
            scenes: Vec::new(),
            pure: None,
            liberties: None,
            relied_on: None,
            poll: None,
        }
    }

    pub fn inquire<'a>(&'a mut self, frame: &'a Frame, budget: &'a mut Budget) -> Inquiry<'a> {
        Inquiry { classifier: self, frame, budget }
    }

    /// Poses a question in an area of a frame, on the terms that are worst for `side`.
    pub(super) fn pose(
        &mut self,
        frame: &Frame,
        (side, area): (Colour, &PointSet),
        question: &Question,
        turn: &Turn,
    ) -> Option<&mut dyn Query> {
        // With no rim, both sides can share one scene.
        let side = if frame.rim(area).is_empty() { Colour::Black } else { side };
        let (board, lanes) = (frame.board_against(side, area), frame.lanes(area, side));
        let Setting { ko, symmetry, .. } = frame.setting;
        let is_same = |(asked, it): &(PointSet, Scene)| {
            asked == area && it.ko == ko && it.lanes == lanes && it.board == board
        };
        let at = match self.scenes.iter().rposition(is_same) {
            Some(at) => at,
            None => {
                if self.scenes.len() == KEPT_SCENES {
                    self.scenes.remove(0);
                }
                self.scenes.push((*area, Scene::new(board, *area, ko, lanes, symmetry)?));
                self.scenes.len() - 1
            }
        };
        let query = self.reader.pose(&self.scenes[at].1, question);
        frame.first_moves_at(turn).inspect(|points| query.limit_first_move(points));
        Some(query)
    }
}
