//! The options that choose episodes, for every command that reviews.

use std::num::NonZeroUsize;

use crate::cli::batch::Origin;
use crate::review::Options;
use crate::{Error, Game};

#[derive(clap::Args, Default)]
pub(in crate::cli) struct Chosen {
    /// Give every episode of at least this many points [default: the eight largest, from 8 points]
    #[arg(long, value_name = "N")]
    pub min_points: Option<u32>,

    /// Give only this player's chances: a colour, or a name, which is followed in either colour
    #[arg(long, value_name = "PLAYER")]
    pub player: Option<String>,
}

impl Chosen {
    /// The options for one game. A lone game gets all the `threads`, and must have the player. One of
    /// many that lacks the player gets None.
    pub fn options(
        &self,
        (origin, game): (&Origin, &Game),
        threads: usize,
    ) -> Result<Option<Options>, Error> {
        match Options::of(game.record(), self.player.as_deref(), self.min_points) {
            Ok(options) => Ok(Some(Options {
                threads: NonZeroUsize::new(threads).filter(|_| origin.alone),
                ..options
            })),
            Err(error) if origin.alone => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Fails if a name was given, and none of the games had it.
    pub fn require_found(&self, reviewed: usize) -> anyhow::Result<()> {
        match &self.player {
            Some(name) if reviewed == 0 => {
                anyhow::bail!("{} plays in none of the games", crate::text::printable(name))
            }
            _ => Ok(()),
        }
    }
}
