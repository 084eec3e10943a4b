//! Follows each fight from position to position.
//!
//! A scan notices a fight only once it looks like one, and the mistake often comes earlier. So from
//! there the fight is followed both backwards and forwards, for as long as it can be solved.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Point, PointSet};
use goseki_life::Setting;

use crate::fight::dying_walls::is_lost;
use crate::fight::effort;
use crate::fight::site::Member;
use crate::fight::solved::SolvedFight;
use crate::fight::solver::{FightSolver, Solved};
use crate::fight::verdict::Verdict;
use crate::walk::Walk;

/// One fight in consecutive positions.
#[derive(Default)]
pub(super) struct Story {
    /// The index of the first of them.
    pub start: usize,
    pub fights: Vec<SolvedFight>,
    /// Whether a seki was best play in any of them.
    pub has_seki: bool,
    /// What the next move made of the last of them.
    pub ending: Ending,
    /// Whether it starts with a fight that an earlier story told, and lost track of.
    pub is_resumed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    /// The fight goes on.
    #[default]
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

/// A kill is about its victim. A later fight among the other chains is another story.
fn leaves_out_victim(kill: &SolvedFight, later: &SolvedFight) -> bool {
    let Verdict::Kills(winner) = kill.verdict() else { return false };
    kill.site.longest(!winner).all(|it| !it.chain.stones.intersects(&later.site.stones()))
}

impl Story {
    fn holds(&self, point: Point) -> bool {
        self.fights.last().is_some_and(|fight| fight.site.points().contains(point))
    }

    /// Whether it is lost sight of, and a later story starts with the same stones as they were. If the
    /// playouts had taken a wall for dead, they were wrong.
    fn is_resumed_by(&self, later: &Self) -> bool {
        let mut joint = self.fights.last().into_iter().zip(&later.fights);
        let is_same = |(last, first): (&SolvedFight, &SolvedFight)| {
            last.seki.stones.intersects(&first.seki.stones)
                || last.verdict() == first.verdict() && last.stones().intersects(&first.stones())
        };
        self.has_seki
            && matches!(self.ending, Ending::Faded | Ending::Collapsed)
            && joint.any(is_same)
    }

    fn leads_to(&self, later: &Self) -> bool {
        let mut joint = self.fights.last().into_iter().zip(&later.fights);
        self.start + self.fights.len() == later.start
            && joint.any(|(last, first)| {
                last.site.stones().intersects(&first.site.stones())
                    && !(self.ending == Ending::Faded && leaves_out_victim(last, first))
            })
    }
}

/// Goes through the game in order.
struct Tracker<'a> {
    solver: &'a mut FightSolver,
    walk: &'a Walk,
    /// The end of the game.
    last: Setting,
    /// The stones of each position that are in a story.
    told: Vec<PointSet>,
}

/// The stories of a game that ends with these fights.
pub(super) fn stories(
    solver: &mut FightSolver,
    walk: &Walk,
    at_the_end: Vec<SolvedFight>,
    budget: &mut Budget,
) -> Vec<Story> {
    let end = walk.positions.len() - 1;
    let (last, told) = (walk.without_ko(end), vec![PointSet::EMPTY; end + 1]);
    let mut tracker = Tracker { solver, walk, last, told };
    let mut stories = Vec::new();
    for index in 0..end {
        let noticed = tracker.notice(index, budget);
        tracker.advance(index, noticed, &mut stories, budget);
    }
    tracker.advance(end, at_the_end, &mut stories, budget);
    joined(stories)
}

/// Joins two stories if the second starts with the same stones at the very move where the first
/// ends.
fn joined(mut parts: Vec<Story>) -> Vec<Story> {
    parts.sort_by_key(|story| story.start);
    let mut stories: Vec<Story> = Vec::new();
    for mut part in parts {
        match stories.iter_mut().find(|earlier| earlier.leads_to(&part)) {
            Some(earlier) => {
                earlier.fights.extend(part.fights);
                earlier.has_seki |= part.has_seki;
                earlier.ending = part.ending;
            }
            None => {
                for earlier in &mut stories {
                    if earlier.is_resumed_by(&part) {
                        (earlier.ending, part.is_resumed) = (Ending::Faded, true);
                    }
                }
                stories.push(part);
            }
        }
    }
    stories
}

impl Tracker<'_> {
    fn is_told(&self, index: usize, fight: &SolvedFight) -> bool {
        fight.site.stones().intersects(&self.told[index])
    }

    /// Carries each unfinished story on to this position, and starts a story for each new fight that is
    /// proved in it.
    fn advance(
        &mut self,
        index: usize,
        mut noticed: Vec<SolvedFight>,
        stories: &mut Vec<Story>,
        budget: &mut Budget,
    ) {
        noticed.retain(|fight| fight.finding.is_proved());
        let played = self.walk.positions[index].last_move.and_then(|(_, played)| played.point());
        let mut standing: Vec<&mut Story> =
            stories.iter_mut().filter(|story| story.ending == Ending::Standing).collect();
        // A move can merge two fights, and the result belongs to the one that it was played in.
        standing.sort_by_key(|story| !played.is_some_and(|point| story.holds(point)));
        for story in standing {
            match self.next(index, story, &noticed, budget) {
                Ok(next) => self.tell(index, story, next),
                Err(ending) => story.ending = ending,
            }
        }
        for fight in noticed {
            if !self.is_told(index, &fight) {
                let mut story = Story { start: index, ..Story::default() };
                self.tell(index, &mut story, fight);
                self.trace_back(&mut story, budget);
                stories.push(story);
            }
        }
    }

    /// The fights that a scan of this position finds, where they are news. Playouts are not charged to the
    /// budget, so the scan is skipped once that has ended.
    fn notice(&mut self, index: usize, budget: &mut Budget) -> Vec<SolvedFight> {
        if self.solver.options.at.is_some() || budget.is_spent() {
            return Vec::new();
        }
        self.solver.fights_before((self.walk, index), self.stirred(index), budget)
    }

    /// The stones whose fights may differ from those of the position before, or are about to be played in.
    fn stirred(&self, index: usize) -> PointSet {
        let board = |at: usize| &self.walk.positions[at].board;
        let Some(before) = index.checked_sub(1) else { return board(index).occupied() };
        let next = self.walk.positions.get(index + 1).map_or(board(index), |it| &it.board);
        let changed = board(before).changed(board(index)) | board(index).changed(next);
        board(index).whole_chains(&changed.grown().grown()).grown()
    }

    /// Notes that a fight of this position is in a story.
    fn tell(&mut self, index: usize, story: &mut Story, fight: SolvedFight) {
        self.told[index] |= fight.site.stones();
        story.has_seki |= fight.first.black.is_seki() || fight.first.white.is_seki();
        story.fights.push(fight);
    }

    /// What has become of a story's last fight, which is in the position before `index`.
    fn next(
        &mut self,
        index: usize,
        story: &Story,
        noticed: &[SolvedFight],
        budget: &mut Budget,
    ) -> Result<SolvedFight, Ending> {
        let fight = &story.fights[index - story.start - 1];
        let (before, board) =
            (&self.walk.positions[index - 1].board, &self.walk.positions[index].board);
        let stands = |it: &Member| it.chain.stones.is_subset(&board.stones(it.chain.colour));
        let is_captured = |side| !fight.site.longest(side).all(stands);
        let is_seki = fight.verdict().is_seki();
        let is_won = matches!(fight.verdict(), Verdict::Kills(_)) && !story.has_seki;
        let noticed =
            noticed.iter().find(|other| other.site.stones().intersects(&fight.site.stones()));
        if noticed.is_some_and(|it| leaves_out_victim(fight, it))
            && !Colour::BOTH.into_iter().any(is_captured)
        {
            return Err(Ending::Faded);
        }
        let near = (fight.walls(before) | fight.site.points()).grown();
        let next = match noticed {
            // The scan's fight is used only after a move nearby. After a distant one it could
            // differ from a proved one only through the noise of the playouts.
            Some(noticed)
                if !fight.finding.is_proved()
                    || (board.occupied() - before.occupied()).intersects(&near) =>
            {
                noticed.clone()
            }
            None if Colour::BOTH.into_iter().any(is_captured) => return Err(Ending::Captured),
            None if is_seki && self.has_dead_wall(index, fight) => return Err(Ending::Collapsed),
            None if is_won && self.stirred(index).intersects(&fight.site.stones()) => {
                return Err(Ending::Faded);
            }
            _ => match self.follow([index - 1, index], fight, budget) {
                Solved::Fight(next) => *next,
                Solved::Peace if is_seki && !fight.walls(before).is_subset(&board.occupied()) => {
                    return Err(Ending::Collapsed);
                }
                Solved::Peace => return Err(Ending::Lived),
                Solved::Unread | Solved::NoSeki | Solved::Routine => return Err(Ending::Faded),
            },
        };
        if self.is_told(index, &next) { Err(Ending::Faded) } else { Ok(next) }
    }

    /// Finds how the one fight of a new story came about.
    fn trace_back(&mut self, story: &mut Story, budget: &mut Budget) {
        while let (Some(index), Some(fight)) = (story.start.checked_sub(1), story.fights.last()) {
            match self.follow([index + 1, index], fight, budget) {
                Solved::Fight(earlier)
                    if !self.is_told(index, &earlier) && !self.has_dead_wall(index, &earlier) =>
                {
                    self.tell(index, story, *earlier);
                    story.start = index;
                }
                _ => break,
            }
        }
        story.fights.reverse();
    }

    /// Whether a wall of the fight is dead. Playouts of the middle game are too noisy to decide
    /// that alone, so the wall must also be captured or dead at the end of the game.
    fn has_dead_wall(&self, index: usize, fight: &SolvedFight) -> bool {
        let setting = &self.walk.settings[index];
        let mut walls = fight
            .holding_walls(setting)
            .filter(|(colour, wall)| is_lost(&self.last, *colour, wall));
        walls.any(|(colour, wall)| is_lost(setting, colour, &wall))
    }

    /// What becomes of a fight from one position to the next, or to the one before. A guess will do only
    /// for a seki that stays one. A seki often stands long before its walls are safe enough for a proof, and
    /// the move that makes them so has not made the seki.
    fn follow(
        &mut self,
        [from, to]: [usize; 2],
        fight: &SolvedFight,
        budget: &mut Budget,
    ) -> Solved {
        let (from, to) = (&self.walk.positions[from].board, self.walk.without_ko(to));
        if !fight.is_touched(from, &to.board) {
            return Solved::Fight(Box::new(fight.clone()));
        }
        let nodes =
            self.solver.deepest / if fight.finding.is_proved() { 1 } else { effort::NOTICING };
        let stays_seki = |next: &SolvedFight| fight.verdict().is_seki() && next.verdict().is_seki();
        let solve = |part: &mut Budget| self.solver.follow(from, &to, &fight.site, part);
        match budget.share(effort::STEP, |part| part.capped(nodes, solve)) {
            Solved::Fight(next) if !next.finding.is_proved() && !stays_seki(&next) => {
                Solved::Unread
            }
            solved => solved,
        }
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::Board;
    use goseki_life::Finding;

    use super::*;
    use crate::fight::site::Site;

    /// White has won the race against B5, and the seki at L4 is all that is left to tell.
    #[test]
    fn a_seki_beside_a_kill_does_not_bring_the_victim_back() {
        let board: Board = "
            .XXXXOO..OXXO.
            .XXXXOO..OXOOX
            OXXXXOOOOOX.XX
            OOOOOXXXXOXXXX
            .O.OOX.XXXOOOO
            OOOOOXX.XXO.O.
            OOOOOXXXXXOOOO"
            .parse()
            .unwrap();
        let story = |start, names: &str, verdict| {
            let stones =
                board.whole_chains(&names.split(' ').map(|it| it.parse().unwrap()).collect());
            let fight = SolvedFight::unproved(
                Site::of(&board, &stones),
                Finding::Guessed(verdict),
                PointSet::EMPTY,
            );
            Story { start, fights: vec![fight], ending: Ending::Faded, ..Story::default() }
        };
        let stories = |later| {
            joined(vec![
                story(0, "B5 K4 L4 M6", Verdict::Kills(Colour::White)),
                story(1, later, Verdict::Seki),
            ])
            .len()
        };
        assert_eq!((stories("L4 M6"), stories("B5 K4")), (2, 1));
    }

    /// Black's third stone in the eye makes a seki, and filling the outside liberty changes nothing. Only the
    /// end has the nodes for a proof.
    #[test]
    fn a_seki_is_traced_back_through_guesses_to_the_move_that_made_it() {
        let sgf = "(;SZ[13]AB[ak:ik][al][am][il:jl][jm][dm][fm]AW[bl:hl][bm][hm];B[em];W[];B[im])";
        let walk = Walk::new(&sgf.parse().unwrap());
        let (solver, budget) =
            (|| FightSolver::new(Default::default()), &mut Budget::nodes(1_000_000));
        let at_the_end = solver().fights(&walk.without_ko(3), budget);
        let mut solver = FightSolver { deepest: 0, ..solver() };
        let stories = stories(&mut solver, &walk, at_the_end, budget);
        let proved = |it: &Story| Vec::from_iter(it.fights.iter().map(|it| it.finding.is_proved()));
        let told = Vec::from_iter(stories.iter().map(|it| (it.start, proved(it))));
        assert_eq!(told, [(1, vec![false, false, true])]);
    }

    /// The positions between the two stories were too hard to read, or a wall looked dead in them.
    #[test]
    fn a_seki_that_was_lost_sight_of_is_not_made_again() {
        let board: Board = "OOOXXX/XXOXOO/X..XOO".parse().unwrap();
        let story = |start, ending| {
            let stones = board.occupied();
            let seki = SolvedFight::unproved(
                Site::of(&board, &stones),
                Finding::Guessed(Verdict::Seki),
                stones,
            );
            Story { start, fights: vec![seki], ending, has_seki: true, ..Story::default() }
        };
        let told = |ending| {
            let stories = joined(vec![story(0, ending), story(5, Ending::Standing)]);
            (stories[0].ending == Ending::Faded, stories[1].is_resumed)
        };
        assert_eq!([Ending::Faded, Ending::Collapsed].map(told), [(true, true); 2]);
        assert_eq!(told(Ending::Lived), (false, false));
    }
}
