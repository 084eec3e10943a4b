//! The story of one fight, and how the pieces that were followed apart make one.

use goseki_go::Point;

use crate::fight::solved::SolvedFight;
use crate::fight::verdict::Verdict;

/// One fight in consecutive positions.
#[derive(Default)]
pub(super) struct Story {
    /// The index of the first of them.
    pub start: usize,
    pub fights: Vec<SolvedFight>,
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
pub(super) fn leaves_out_victim(kill: &SolvedFight, later: &SolvedFight) -> bool {
    let Verdict::Kills(winner) = kill.verdict() else { return false };
    kill.site.longest(!winner).all(|it| !it.chain.stones.intersects(&later.site.stones()))
}

impl Story {
    /// Whether a seki was best play in any of its positions.
    pub fn has_seki(&self) -> bool {
        self.fights.iter().any(|it| {
            it.verdict().is_seki() || it.first.black.is_seki() || it.first.white.is_seki()
        })
    }

    pub fn holds(&self, point: Point) -> bool {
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
        self.has_seki()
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

/// Joins two stories if the second starts with the same stones at the very move where the first
/// ends.
pub(super) fn joined(mut parts: Vec<Story>) -> Vec<Story> {
    parts.sort_by_key(|story| story.start);
    let mut stories: Vec<Story> = Vec::new();
    for part in parts {
        match stories.iter_mut().find(|earlier| earlier.leads_to(&part)) {
            Some(earlier) => {
                earlier.fights.extend(part.fights);
                earlier.ending = part.ending;
            }
            None => stories.push(part),
        }
    }
    stories
}

/// Notes which stories resume an earlier one.
pub(super) fn resumed(all: Vec<Story>) -> Vec<Story> {
    let mut stories: Vec<Story> = Vec::new();
    for mut story in all {
        for earlier in &mut stories {
            if earlier.is_resumed_by(&story) {
                (earlier.ending, story.is_resumed) = (Ending::Faded, true);
            }
        }
        stories.push(story);
    }
    stories
}

#[cfg(test)]
mod tests {
    use goseki_go::{Board, Colour, PointSet};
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
            Story { start, fights: vec![seki], ending, ..Story::default() }
        };
        let told = |ending| {
            let stories = resumed(vec![story(0, ending), story(5, Ending::Standing)]);
            (stories[0].ending == Ending::Faded, stories[1].is_resumed)
        };
        assert_eq!([Ending::Faded, Ending::Collapsed].map(told), [(true, true); 2]);
        assert_eq!(told(Ending::Lived), (false, false));
    }
}
