//! What each player lost and missed over many games, and the themes that recur.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use goseki_go::Colour;

use super::Reviewed;
use crate::review::{Ending, Theme, side_of};
use crate::text::{count, printable};
use crate::view::theme::heading;

/// The most players that are told apart, which keeps memory flat in any archive.
const PLAYERS_KEPT: usize = 10_000;
const PLAYERS_PRINTED: usize = 30;

#[derive(Default)]
pub(crate) struct Tally {
    /// The one player whose chances were asked for: a colour or a name.
    student: Option<String>,
    pub games: usize,
    episodes: usize,
    players: BTreeMap<String, Player>,
    themes: BTreeMap<Theme, Recurrence>,
}

/// The episodes with one theme.
#[derive(Default)]
struct Recurrence {
    episodes: usize,
    points: u64,
    /// The size of the largest, and where it is.
    largest: (u32, String),
}

#[derive(Default)]
struct Player {
    games: usize,
    lost: Count,
    missed: Count,
}

#[derive(Default)]
struct Count {
    episodes: usize,
    proved: usize,
    points: u64,
}

impl Tally {
    pub fn new(student: Option<String>) -> Self {
        Self { student, ..Self::default() }
    }
    /// An episode counts against the player who had its last chance, if the game bears that out.
    pub fn add(&mut self, Reviewed { game, review }: &Reviewed) {
        self.games += 1;
        self.episodes += review.episodes.len();
        for episode in &review.episodes {
            for theme in episode.last().themes() {
                let seen = self.themes.entry(theme).or_default();
                seen.episodes += 1;
                seen.points += u64::from(episode.points);
                if episode.points >= seen.largest.0 {
                    seen.largest = (
                        episode.points,
                        format!("{}, move {}", game.title, episode.last().move_number),
                    );
                }
            }
        }
        let only = self.student.as_ref().and_then(|it| side_of(it, &game.record).ok()?);
        for side in Colour::BOTH.into_iter().filter(|&side| only.is_none_or(|it| it == side)) {
            let name = printable(game.record.players()[side].unwrap_or(side.name()));
            if self.players.len() == PLAYERS_KEPT && !self.players.contains_key(&name) {
                continue;
            }
            let player = self.players.entry(name).or_default();
            player.games += 1;
            for episode in review.episodes.iter().filter(|it| it.last().player == side) {
                let count = match (episode.owner == Some(!side), episode.ending == Ending::Standing)
                {
                    (true, true) => &mut player.missed,
                    (false, false) => &mut player.lost,
                    _ => continue,
                };
                count.episodes += 1;
                count.proved += usize::from(episode.last().is_proved());
                count.points += u64::from(episode.points);
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {}.\n", count(self.games, "game"), count(self.episodes, "episode"))?;
        writeln!(f, "       lost, and could have lived  kills missed")?;
        writeln!(f, "games    groups  proved  points   groups  proved  points  player")?;
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_by_key(|(_, it)| Reverse((it.games, it.lost.points + it.missed.points)));
        for (name, Player { games, lost, missed }) in players.iter().take(PLAYERS_PRINTED) {
            let cells = |it: &Count| format!("{:8} {:7} {:7}", it.episodes, it.proved, it.points);
            writeln!(f, "{games:5}  {} {}  {name}", cells(lost), cells(missed))?;
        }
        if players.len() > PLAYERS_PRINTED {
            writeln!(f, "and {}", count(players.len() - PLAYERS_PRINTED, "more player"))?;
        }
        let mut themes = Vec::from_iter(self.themes.iter().filter(|it| it.1.episodes > 1));
        themes.sort_by_key(|(_, it)| Reverse((it.episodes, it.points)));
        if !themes.is_empty() {
            let whose = self
                .student
                .as_deref()
                .map(|it| format!(" for {}", printable(it)))
                .unwrap_or_default();
            writeln!(
                f,
                "\nRecurring themes{whose}:\n\ntheme                  episodes  points  the largest"
            )?;
        }
        themes.into_iter().try_for_each(|(&theme, Recurrence { episodes, points, largest })| {
            writeln!(f, "{:22} {episodes:8} {points:7}  {}", heading(Some(theme)), largest.1)
        })
    }
}
