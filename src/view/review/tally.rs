//! What each player lost and missed over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use goseki_go::Colour;

use super::Reviewed;
use crate::review::Ending;
use crate::text::{count, printable};

/// The most players that are told apart, which keeps memory flat in any archive.
const PLAYERS_KEPT: usize = 10_000;
const PLAYERS_PRINTED: usize = 30;

#[derive(Default)]
pub(crate) struct Tally {
    games: usize,
    episodes: usize,
    players: BTreeMap<String, Player>,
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
    /// An episode counts against the player who had its last chance, if the game bears that out.
    pub fn add(&mut self, Reviewed { game, review }: &Reviewed) {
        self.games += 1;
        self.episodes += review.episodes.len();
        for side in Colour::BOTH {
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
        match players.len().saturating_sub(PLAYERS_PRINTED) {
            0 => Ok(()),
            others => writeln!(f, "and {}", count(others, "more player")),
        }
    }
}
