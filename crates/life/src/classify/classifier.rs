//! The state that lasts from one question to the next: the search, its tables and recent scenes.

use goseki_go::{Board, Colour, Point, PointSet, Symmetry};

use super::frame::Frame;
use super::pure::Pure;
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
        Self { reader, scenes: Vec::new(), pure: None }
    }

    /// Poses a question on a board that is full of stones beyond the area, unless that is too large.
    pub(super) fn pose_on(
        &mut self,
        board: Board,
        area: &PointSet,
        (ko, symmetry): (Option<Point>, Symmetry),
        question: &Question,
    ) -> Option<&mut dyn Query> {
        let is_same =
            |(asked, it): &(PointSet, Scene)| asked == area && it.ko == ko && it.board == board;
        let at = match self.scenes.iter().rposition(is_same) {
            Some(at) => at,
            None => {
                if self.scenes.len() == KEPT_SCENES {
                    self.scenes.remove(0);
                }
                self.scenes.push((*area, Scene::new(board, *area, ko, symmetry)?));
                self.scenes.len() - 1
            }
        };
        Some(self.reader.pose(&self.scenes[at].1, question))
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
        let (board, setting) = (frame.board_against(side, area), &frame.setting);
        let query = self.pose_on(board, area, (setting.ko, setting.symmetry), question)?;
        if let Some((_, points)) =
            frame.first_moves.filter(|&(first, _)| *turn == Turn::first(first))
        {
            query.limit_first_move(&points);
        }
        Some(query)
    }
}
