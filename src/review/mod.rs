//! Every group of a game that could have lived or been killed, and when, as
//! [`Game::review`](crate::Game::review) reports it.

mod chances;
mod effort;
mod episodes;
mod hindsight;
mod period;
mod report;
mod suspects;
mod swing;

use std::cmp::Reverse;

use goseki_dfpn::Budget;
use goseki_go::Colour;
use goseki_life::Classifier;
use goseki_record::{Position, Record};
use hindsight::Hindsight;
pub use report::{Chance, Ending, Episode, Review};

const MEMORY: usize = 96 << 20;
/// Unless the caller says how large an episode must be, there are at most this many, and each has
/// at least this many points. A proved one counts double in that choice.
const MOST_EPISODES: usize = 8;
const LEAST_POINTS: u32 = 8;

/// Which episodes are wanted. Start from `Options::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Every episode of at least this many points. Without it, the few largest.
    pub min_points: Option<u32>,
    /// Only this side's chances.
    pub player: Option<Colour>,
    /// Has a separate checker replay each proof.
    pub verify: bool,
}

impl Options {
    fn least_points(&self) -> u32 {
        self.min_points.unwrap_or(LEAST_POINTS)
    }
}

/// Follows each group that is ever in doubt through the record's line of play. Of a limit that the
/// caller has set, it takes this `share`.
pub(crate) fn review(
    record: &Record,
    options: &Options,
    share: f64,
    budget: &mut Budget,
) -> Review {
    let nodes = if options.verify { effort::VERIFIED_GAME } else { effort::GAME };
    budget.job((nodes, share), |it| follow_groups(record, options, it))
}

fn follow_groups(record: &Record, options: &Options, budget: &mut Budget) -> Review {
    let positions: Vec<Position> = record.positions().collect();
    let hindsight = budget.share(0.1, |it| Hindsight::new(record, &positions, it));
    let mut classifier = Classifier::new(MEMORY);
    let follow = |it: &mut Budget| period::periods(&positions, record.rules(), &hindsight, it);
    let (mut periods, is_partial) = budget.share(0.3, |it| (follow(it), it.is_spent()));
    let share = if options.verify { 0.2 } else { 0.65 };
    let (suspects, is_cut) =
        budget.share(share, |it| suspects::suspects(&mut classifier, &mut periods, options, it));
    let chances =
        chances::chances(&mut classifier, &periods, suspects, &positions, options, budget);
    let mut episodes = episodes::episodes(chances, &hindsight);
    episodes.retain(|episode| episode.points >= options.least_points());
    if options.min_points.is_none() {
        episodes.sort_by_key(|it| Reverse(it.points * if it.last().is_proved() { 2 } else { 1 }));
        episodes.truncate(MOST_EPISODES);
    }
    episodes.sort_by_key(|it| (Reverse(it.points), it.last().move_number));
    let exhausted = is_partial || is_cut || budget.is_cancelled();
    Review { episodes, groups: period::count_groups(&periods), exhausted }
}
