//! Every group of a game that could have lived or been killed, and when, as
//! [`Game::review`](crate::Game::review) reports it.

mod chances;
mod effort;
mod episodes;
#[cfg(any(test, feature = "bindings"))]
pub(crate) mod glimpse;
mod player;
mod report;
mod slips;
mod suspects;
mod swing;

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use goseki_dfpn::Budget;
use goseki_go::Colour;
use goseki_record::Record;
pub use player::side_of;
pub use report::{Chance, Ending, Episode, Review};
use suspects::Suspects;

use crate::fight::{self, History};
pub use crate::theme::Theme;
use crate::walk::{Step, Walk};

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
    /// Only this side's chances. [`side_of`] finds it from a player's name.
    pub player: Option<Colour>,
    /// Has a separate checker replay each proof.
    pub verify: bool,
    /// The threads on this one game. They change no answer to a budget in nodes.
    pub threads: Option<NonZeroUsize>,
}

impl Options {
    /// Those for one game, where the player may be given by name.
    pub(crate) fn of(
        record: &Record,
        player: Option<&str>,
        min_points: Option<u32>,
    ) -> Result<Self, crate::Error> {
        let player = player.map(|it| side_of(it, record)).transpose()?.flatten();
        Ok(Self { player, min_points, ..Self::default() })
    }

    fn threads(&self) -> usize {
        self.threads.map_or(1, NonZeroUsize::get)
    }

    fn least_points(&self) -> u32 {
        self.min_points.unwrap_or(LEAST_POINTS)
    }
}

/// Finds the chances in the record's line of play, and tells them as episodes.
pub(crate) fn review(record: &Record, options: &Options, budget: &mut Budget) -> Review {
    let (walk, fights) =
        (Walk::new(record), fight::Options { rules: record.rules(), ..Default::default() });
    let history = History::follow(&walk, &fights, 0.1, budget);
    review_after(&history, options, 1.0, budget)
}

/// The same once the sekis and races have been followed. Of a limit that the caller has set, it takes this `share`.
pub(crate) fn review_after(
    history: &History<'_>,
    options: &Options,
    share: f64,
    budget: &mut Budget,
) -> Review {
    let nodes = if options.verify { effort::VERIFIED_GAME } else { effort::GAME };
    budget.job((nodes, share), |it| episodes_of(history, options, it))
}

fn episodes_of(history: &History<'_>, options: &Options, budget: &mut Budget) -> Review {
    let (walk, threads) = (history.walk, options.threads());
    let is_wanted = |step: &Step| options.player.is_none_or(|it| it == step.player);
    let (mut slips, seen) = budget.share(0.3, |it| slips::slips(walk, is_wanted, threads, it));
    slips.extend(slips::in_sekis_and_races(history).filter(|it| is_wanted(&it.step)));
    let groups = slips::count_groups(walk, &slips, seen);
    let share = if options.verify { 0.25 } else { 0.9 };
    let mut suspects = Suspects::new(walk);
    slips::sort(&mut slips);
    slips.into_iter().take(effort::ROUNDS[0].slips).for_each(|it| suspects.add(it));
    let is_read = budget.share(share, |it| read_in_rounds(&mut suspects, threads, it));
    let is_cut = seen < walk.positions.len() || !is_read;
    let chances = chances::chances(walk, &mut suspects, options, budget);
    let mut episodes = episodes::episodes(chances, walk);
    if options.min_points.is_none() {
        episodes.sort_by_key(|it| Reverse(it.points * if it.last().is_proved() { 2 } else { 1 }));
        episodes.truncate(MOST_EPISODES);
    }
    episodes.sort_by_key(|it| (Reverse(it.points), it.last().move_number));
    Review { episodes, groups, exhausted: is_cut || budget.is_cancelled() }
}

/// Whether the budget let the likeliest suspects be read far enough to be told.
fn read_in_rounds(suspects: &mut Suspects, threads: usize, budget: &mut Budget) -> bool {
    let mut is_cut = false;
    for (index, round) in effort::ROUNDS.iter().enumerate() {
        let is_spent =
            budget.share(round.share, |it| suspects.read(round, threads, it) && it.is_spent());
        is_cut |= is_spent && index < effort::NEEDED_ROUNDS;
    }
    // A caller who allows more than usual gets more proofs.
    let mut round = effort::ROUNDS[3];
    while budget.left() > effort::GAME && suspects.read(&round, threads, budget) {
        round = effort::Round { passes: 0, proof: round.proof.saturating_mul(4), ..round };
    }
    !is_cut
}
