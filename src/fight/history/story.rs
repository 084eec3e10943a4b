//! Which fight of one position is which fight of the next.
//!
//! A fight is noticed only in the positions where it looks like one. From there it is followed both
//! ways for as long as it can be read, since the mistake often comes before it has those looks.

use crate::Budget;
use crate::fight::analyst::{Analyst, Followed};
use crate::fight::ground::{Ground, Neighbourhood, holding_walls};
use crate::fight::settle::Judged;
use crate::fight::{Outcome, Verdict};
use crate::go::{Board, Colour, PointSet};
use crate::sgf::Position;
use crate::status::Effort;

/// The share of what is left of the budget that one position may take.
const STEP: f64 = 0.1;

/// One fight in consecutive positions.
pub(super) struct Story {
    /// The index of the first of them.
    pub start: usize,
    pub fights: Vec<Judged>,
    /// What the next move made of the last of them.
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The game is over.
    Standing,
    /// One side's leading chain was captured.
    Captured,
    /// Nobody is in danger.
    Lived,
    /// A wall of the seki is dead.
    Collapsed,
    /// It is plain dead stones now, or part of another fight, or too hard to read.
    Faded,
}

impl Story {
    /// Whether `later` takes the same stones up at the move where this story lost them.
    fn leads_to(&self, later: &Self) -> bool {
        let mut joint = self.fights.last().into_iter().zip(&later.fights);
        self.start + self.fights.len() == later.start
            && joint.any(|(last, first)| last.site.stones().intersects(&first.site.stones()))
    }

    pub fn has_seki(&self) -> bool {
        let sides = |fight: &Judged| [fight.first.black, fight.first.white];
        self.fights.iter().flat_map(sides).any(|outcome| outcome == Outcome::Seki)
    }
}

struct Tracker<'a> {
    analyst: &'a mut Analyst,
    positions: &'a [Position],
    /// The end of the game.
    last: Ground<'a>,
    /// The fights that each position shows by itself.
    noticed: Vec<Vec<Judged>>,
    /// The stones of each position that are in a story.
    told: Vec<PointSet>,
}

pub(super) fn stories(
    analyst: &mut Analyst,
    positions: &[Position],
    budget: &mut Budget,
) -> Vec<Story> {
    let Some(end) = positions.last() else { return Vec::new() };
    let last = Ground::new(&end.board, None, Effort::NORMAL);
    let noticed = budget.share(0.6, |part| notice(analyst, positions, part));
    let mut tracker =
        Tracker { analyst, positions, last, noticed, told: vec![PointSet::EMPTY; positions.len()] };
    let mut stories: Vec<Story> = Vec::new();
    for index in 0..positions.len() {
        for fight in tracker.noticed[index].clone() {
            if !tracker.is_told(index, &fight) {
                let story = tracker.story(index, fight, budget);
                match stories.iter_mut().find(|earlier| earlier.leads_to(&story)) {
                    Some(earlier) => {
                        earlier.fights.extend(story.fights);
                        earlier.ending = story.ending;
                    }
                    None => stories.push(story),
                }
            }
        }
    }
    stories
}

/// The proved fights of each position. The end of the game has the first call on the budget.
fn notice(analyst: &mut Analyst, positions: &[Position], budget: &mut Budget) -> Vec<Vec<Judged>> {
    let is_asked = analyst.bench.options.at.is_some();
    let mut noticed = vec![Vec::new(); positions.len()];
    for (index, position) in positions.iter().enumerate().rev() {
        let (effort, share) = if index + 1 == positions.len() {
            (Effort::NORMAL, 0.5)
        } else {
            (Effort::QUICK, STEP)
        };
        let ground = Ground::new(&position.board, None, effort);
        noticed[index] = budget.share(share, |part| analyst.fights(&ground, part));
        noticed[index].retain(|fight| fight.finding.proved().is_some());
        if is_asked {
            break;
        }
    }
    noticed
}

impl Tracker<'_> {
    fn is_told(&self, index: usize, fight: &Judged) -> bool {
        fight.site.stones().intersects(&self.told[index])
    }

    fn story(&mut self, start: usize, fight: Judged, budget: &mut Budget) -> Story {
        let mut story = Story { start, fights: vec![fight], ending: Ending::Standing };
        for index in start + 1..self.positions.len() {
            match budget.share(STEP, |part| self.next(index, &story, part)) {
                Ok(next) => story.fights.push(next),
                Err(ending) => {
                    story.ending = ending;
                    break;
                }
            }
        }
        if story.has_seki() || self.analyst.bench.options.at.is_some() {
            self.trace_back(&mut story, budget);
        }
        for (told, fight) in self.told[story.start..].iter_mut().zip(&story.fights) {
            *told |= fight.site.stones();
        }
        story
    }

    /// What has become of a story's last fight, which is in the position before `index`.
    fn next(&mut self, index: usize, story: &Story, budget: &mut Budget) -> Result<Judged, Ending> {
        let fight = &story.fights[index - story.start - 1];
        let (before, board) = (&self.positions[index - 1].board, &self.positions[index].board);
        let is_captured = |side| {
            !fight
                .site
                .leaders(side)
                .all(|leader| leader.chain.stones.is_subset(&board.stones(side)))
        };
        let is_seki = fight.finding.verdict().is_seki();
        let noticed = self.noticed[index]
            .iter()
            .find(|other| other.site.stones().intersects(&fight.site.stones()));
        let near = (fight.site.walls(before) | fight.site.points()).grown();
        let next = match noticed {
            // A distant move changes only what the playouts make of the walls.
            Some(noticed) if (board.occupied() - before.occupied()).intersects(&near) => {
                noticed.clone()
            }
            None if Colour::BOTH.into_iter().any(is_captured) => return Err(Ending::Captured),
            None if is_seki && self.has_dead_wall(board, fight) => return Err(Ending::Collapsed),
            None if matches!(fight.finding.verdict(), Verdict::Kills(_)) && !story.has_seki() => {
                return Err(Ending::Faded);
            }
            _ => match self.follow(before, board, fight, budget) {
                Followed::Fight(next) => *next,
                Followed::Over
                    if is_seki && !fight.site.walls(before).is_subset(&board.occupied()) =>
                {
                    return Err(Ending::Collapsed);
                }
                Followed::Over => return Err(Ending::Lived),
                Followed::Unread => return Err(Ending::Faded),
            },
        };
        if self.is_told(index, &next) { Err(Ending::Faded) } else { Ok(next) }
    }

    fn trace_back(&mut self, story: &mut Story, budget: &mut Budget) {
        story.fights.reverse();
        while let (Some(index), Some(fight)) = (story.start.checked_sub(1), story.fights.last()) {
            let (board, after) = (&self.positions[index].board, &self.positions[index + 1].board);
            match budget.share(STEP, |part| self.follow(after, board, fight, part)) {
                Followed::Fight(earlier)
                    if !self.is_told(index, &earlier) && !self.has_dead_wall(board, &earlier) =>
                {
                    story.fights.push(*earlier);
                    story.start = index;
                }
                _ => break,
            }
        }
        story.fights.reverse();
    }

    /// Playouts of a board in mid-game are too noisy to end a story by themselves, so the wall must
    /// also be captured or dead when the game ends.
    fn has_dead_wall(&self, board: &Board, fight: &Judged) -> bool {
        let mut walls =
            holding_walls(board, fight).filter(|(colour, wall)| self.last.is_lost(*colour, wall));
        let ground = Ground::new(board, None, Effort::NORMAL);
        walls.any(|(colour, wall)| ground.is_lost(colour, &wall))
    }

    fn follow(
        &mut self,
        from: &Board,
        to: &Board,
        fight: &Judged,
        budget: &mut Budget,
    ) -> Followed {
        if is_changed(from, to, fight) {
            self.analyst.follow(from, to, &fight.site, budget)
        } else {
            Followed::Fight(Box::new(fight.clone()))
        }
    }
}

fn is_changed(from: &Board, to: &Board, fight: &Judged) -> bool {
    Neighbourhood::of(from, &fight.site) != Neighbourhood::of(to, &fight.site)
}
