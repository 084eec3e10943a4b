//! Screening: which of the proposed walls a proof may take to be alive.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, PointSet};

use super::classifier::Classifier;
use super::effort;
use super::frame::{CLOSED_POINTS, Frame, Need, Proposal, Setting};
use super::pure::is_pure;
use crate::search::{Aim, Question, Scene, Threats, Turn};

/// A chain with fewer liberties is no wall if one of them is in the fight, since the opponent could
/// play atari on it there at no cost.
const WALL_LIBERTIES: usize = 3;
/// An attempt to capture a wall may play this many steps from it.
const SCREEN_STEPS: usize = 2;

impl Classifier {
    /// Screens a proposal's walls. `None` if the budget ends first, or if there are no stakes or the
    /// area is too large to search.
    pub fn frame(
        &mut self,
        setting: &Setting,
        proposal: &Proposal,
        budget: &mut Budget,
    ) -> Option<Frame> {
        let (board, mut stakes) = (&setting.board, proposal.stakes.clone());
        setting.sort(&mut stakes);
        let stones = PointSet::union(stakes.iter().copied());
        stones.first()?;
        let mut frame = Frame {
            setting: setting.clone(),
            first_moves: None,
            is_pure: proposal.need == Need::Some && is_pure(board, &stakes),
            stakes,
            walls: setting.pass_alive - stones,
            areas: ByColour::from_fn(|_| stones.grown() & (stones | board.empty())),
            is_fixed: proposal.is_fixed,
            is_named: proposal.is_named,
            need: proposal.need,
            passes_for_ko: false,
            shared_rim: None,
            lost: PointSet::EMPTY,
        };
        if frame.is_pure {
            frame.walls = board.occupied() - stones;
            return Some(frame);
        }
        let region = frame.region();
        if (region & board.empty()).len() <= CLOSED_POINTS && !proposal.is_fixed {
            frame.areas = ByColour::from_fn(|_| region);
        } else {
            frame.walls |= board.whole_chains(&proposal.walls) - stones;
            self.screen(&mut frame, proposal, budget)?;
        }
        Colour::BOTH
            .iter()
            .all(|&side| frame.areas[side].len() <= Scene::MOST_POINTS)
            .then_some(frame)
    }

    /// Takes the weak chains out of the walls. Each chain that goes joins the area and may expose
    /// more walls, so this repeats until all walls next to the area hold.
    fn screen(
        &mut self,
        frame: &mut Frame,
        proposal: &Proposal,
        budget: &mut Budget,
    ) -> Option<()> {
        let (board, mut passed) = (frame.setting.board.clone(), frame.setting.pass_alive);
        let shut_in = shut_in(&board) - passed;
        let short = |walls: PointSet, liberties: usize| {
            Vec::from_iter(board.parts(walls).filter(|it| board.liberties(it).len() <= liberties))
        };
        loop {
            frame.areas =
                ByColour::from_fn(|side| frame.closed(proposal.areas[side] | frame.stones(), side));
            if frame.is_fixed {
                return Some(());
            }
            let near = frame.walls_round(&frame.area()) - passed;
            let inside = (proposal.areas.black | proposal.areas.white) & board.empty();
            let touched = board.whole_chains(&inside.grown()) & near;
            let mut weak = PointSet::union(short(touched, WALL_LIBERTIES - 1));
            weak |= in_seki(frame, &near);
            // An eyeless chain is no wall if moves in this fight can fill its liberties. If they
            // cannot, nothing here can capture it.
            let playable = frame.region() & board.empty();
            weak |= board.whole_chains(&(playable.grown() & shut_in & frame.walls));
            for owner in Colour::BOTH {
                if weak.is_empty() {
                    let suspects = short(near & board.stones(owner), Frame::SCREENED_LIBERTIES);
                    weak = self.captured_wall(frame, suspects, !owner, budget)?;
                    passed |=
                        if weak.is_empty() { near & board.stones(owner) } else { PointSet::EMPTY };
                }
            }
            if weak.is_empty() {
                // The area may grow later and meet walls that were never screened. Drop those that
                // are short of liberties now, so that the walls stay the same while it grows.
                frame.walls -= PointSet::union(short(frame.walls - passed, WALL_LIBERTIES));
                return Some(());
            }
            frame.walls -= weak;
        }
    }

    /// The suspects that `side`, moving first, captures in a short search. They are screened
    /// together, since a double atari can win one of two chains that are each safe alone.
    fn captured_wall(
        &mut self,
        frame: &Frame,
        mut suspects: Vec<PointSet>,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<PointSet> {
        if suspects.is_empty() {
            return Some(PointSet::EMPTY);
        }
        let setting = &frame.setting;
        setting.sort(&mut suspects);
        let stones = PointSet::union(suspects.iter().copied());
        let unwalled =
            Frame { walls: frame.walls - stones, stakes: suspects.clone(), ..frame.clone() };
        let area = unwalled.closed(unwalled.spread(stones, SCREEN_STEPS), side);
        let question = Question::new(side, Aim::Capture, suspects, Threats::None);
        let (board, turn) = (unwalled.board_against(side, &area), Turn::first(side));
        let Some(query) = self.pose_on(board, &area, (None, setting.symmetry), &question) else {
            return Some(stones);
        };
        let line = budget.fixed(effort::GLANCE, |budget| {
            let answer = query.answer(&turn, budget).filter(|answer| answer.winner == side);
            answer.map(|answer| (answer.zone, query.line(&turn, budget)))
        })?;
        let Some((zone, line)) = line else { return Some(PointSet::EMPTY) };
        let mut after = setting.board.clone();
        for (mover, by) in side.turns().zip(line) {
            if let Move::Play(point) = by {
                after.force(mover, point);
            }
        }
        let guesses = [stones - after.stones(!side), stones & zone, stones];
        guesses.into_iter().find(|it| !it.is_empty()).map(|it| it.flood(&stones))
    }
}

/// The chains among `walls` that share all their liberties, or all but one, with enemy chains in
/// the area. Such a chain may live only in seki. As a wall it could fill those liberties and
/// capture at no risk, which the real chain cannot.
fn in_seki(frame: &Frame, walls: &PointSet) -> PointSet {
    let (board, in_play) = (&frame.setting.board, frame.area() - frame.walls);
    let chains = Colour::BOTH.into_iter().flat_map(|owner| {
        let shared = board.liberties(&(in_play & board.stones(!owner)));
        let chains = shared.grown().flood(&(*walls & board.stones(owner))).components();
        chains.filter(move |chain| (board.liberties(chain) - shared).len() <= 1)
    });
    PointSet::union(chains)
}

/// The chains that have no room for an eye: every empty point that they can reach is next to an
/// enemy stone. However many liberties they have, they live only by a capture or in seki.
fn shut_in(board: &Board) -> PointSet {
    PointSet::union(Colour::BOTH.map(|owner| {
        let enemy = board.stones(!owner);
        board.stones(owner)
            - (board.empty() - enemy.grown()).flood(&(board.size().points() - enemy))
    }))
}
