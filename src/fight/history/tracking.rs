//! Follows each fight from position to position.
//!
//! A scan notices a fight only once it looks like one, and the mistake often comes earlier. So from
//! there the fight is followed both backwards and forwards, for as long as it can be solved.

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};
use goseki_life::Setting;

use super::story::{Ending, Story, joined, leaves_out_victim, resumed};
use crate::fight::dying_walls::is_lost;
use crate::fight::effort;
use crate::fight::site::Member;
use crate::fight::solved::SolvedFight;
use crate::fight::solver::{FightSolver, Solved};
use crate::fight::verdict::Verdict;
use crate::status::{Reader, Status};
use crate::walk::Walk;

/// The moves for which a seki that is never proved must stand.
const LASTING: usize = 10;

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
    let mut stories = joined(stories);
    stories.retain_mut(|story| {
        let doubted = tracker.doubted_guesses(story, budget);
        story.fights.drain(..doubted);
        story.start += doubted;
        !story.fights.is_empty()
    });
    resumed(stories)
}

impl Tracker<'_> {
    fn is_told(&self, index: usize, fight: &SolvedFight) -> bool {
        fight.site.stones().intersects(&self.told[index])
    }

    /// Carries each unfinished story on to this position, and starts a story for each new fight that is
    /// proved in it, or that still seems a seki at a second look.
    fn advance(
        &mut self,
        index: usize,
        mut noticed: Vec<SolvedFight>,
        stories: &mut Vec<Story>,
        budget: &mut Budget,
    ) {
        noticed.retain(SolvedFight::is_followed);
        noticed.sort_by_key(|it| !it.finding.is_proved());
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
            if fight.finding.is_proved() {
                stories.extend(self.begin(index, fight, budget));
            } else if !self.is_told(index, &fight) {
                let setting = self.walk.without_ko(index);
                for fight in self.solver.second_look(&setting, &fight.site, budget) {
                    stories.extend(self.begin(index, fight, budget));
                }
            }
        }
    }

    /// The story of a fight up to this position, unless it has one.
    fn begin(&mut self, index: usize, fight: SolvedFight, budget: &mut Budget) -> Option<Story> {
        (!self.is_told(index, &fight)).then(|| {
            let mut story = Story { start: index, ..Story::default() };
            self.tell(index, &mut story, fight);
            self.trace_back(&mut story, budget);
            story
        })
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
        let is_won = matches!(fight.verdict(), Verdict::Kills(_)) && !story.has_seki();
        // A guess can only carry on another guess.
        let noticed = noticed.iter().find(|other| {
            other.stones().intersects(&fight.stones())
                && (other.finding.is_proved() || !fight.finding.is_proved())
        });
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

    /// The guesses that a story starts with, if no seki is proved in it. About half of such sekis are none, so
    /// they are left out unless the seki lasts and `status` agrees.
    fn doubted_guesses(&mut self, story: &Story, budget: &mut Budget) -> usize {
        let guesses = story.fights.iter().take_while(|it| !it.finding.is_proved()).count();
        let is_borne_out = story
            .fights
            .iter()
            .any(|it| it.finding.is_proved() && it.verdict().is_seki())
            || guesses > LASTING
                && self.is_seki_by_status(story.start + LASTING, &story.fights[LASTING], budget);
        if is_borne_out { 0 } else { guesses }
    }

    /// It asks about the side with the shorter leading chain.
    fn is_seki_by_status(
        &mut self,
        index: usize,
        fight: &SolvedFight,
        budget: &mut Budget,
    ) -> bool {
        let setting = &self.walk.without_ko(index);
        let mut reader =
            Reader { classifier: &mut self.solver.classifier, setting, verifies: false };
        let leading = Colour::BOTH.into_iter().flat_map(|side| fight.site.longest(side));
        leading.min_by_key(|it| it.size()).is_some_and(|it| {
            let (group, _) =
                budget.capped(effort::LIKELY_SEKI, |part| reader.chain(it.chain.stones, part));
            group.status() == Status::Seki
        })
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
    use goseki_life::Finding;

    use super::*;
    use crate::fight::site::Site;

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

    /// Three black stones in White's eye of five are a seki, and two in an eye of three a nakade.
    #[test]
    fn a_seki_that_is_never_proved_must_last_and_be_one_for_status_too() {
        let doubted = |stones: &str, positions: usize| {
            let walk = Walk::new(
                &format!("(;SZ[13]{stones}{})", ";B[];W[]".repeat(LASTING)).parse().unwrap(),
            );
            let board = &walk.positions[0].board;
            let inside =
                board.whole_chains(&["B2", "D1"].iter().map(|it| it.parse().unwrap()).collect());
            let guess = SolvedFight::unproved(
                Site::of(board, &inside),
                Finding::Guessed(Verdict::Seki),
                inside,
            );
            let solver = &mut FightSolver::new(Default::default());
            let story = Story { fights: vec![guess; positions], ..Story::default() };
            Tracker { solver, walk: &walk, last: walk.without_ko(0), told: Vec::new() }
                .doubted_guesses(&story, &mut Budget::nodes(1_000_000))
        };
        let seki = "AB[ak:ik][al][am][il:im][dm:fm]AW[bl:hl][bm][hm]";
        let nakade = "AB[ak:gk][al][am][gl:gm][cm:dm]AW[bl:fl][bm][fm]";
        assert_eq!([doubted(seki, 12), doubted(seki, 5), doubted(nakade, 12)], [0, 5, 12]);
    }
}
