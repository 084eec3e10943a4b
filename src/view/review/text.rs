//! A review on a terminal.

use std::io::{self, Write};

use goseki_checker::Verified;

use super::prose::Pointing;
use super::{Reviewed, diagram, prose};
use crate::text::{count, printable};
use crate::view::Shown;
use crate::view::phrase::{pairing, points, wall_places};
use crate::view::terminal::{BOLD, paragraphs, styled};
use crate::view::theme;
use crate::view::verified::{self, EXHAUSTED};

impl Shown for Reviewed {
    /// Each episode with its diagram.
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let episodes = &self.review.episodes;
        writeln!(out, "{BOLD}{}{BOLD:#}: {}", self.game.title, count(episodes.len(), "episode"))?;
        if let Some(pairing) = pairing(&self.game.record) {
            writeln!(out, "{}", printable(&pairing))?;
        }
        let mut assumed = Vec::new();
        for ((episode, board), number) in episodes.iter().zip(self.boards()).zip(1..) {
            let (last, title) = (episode.last(), prose::title(episode));
            let (standing, size) =
                (styled(last.is_proved(), prose::standing(last)), episode.points);
            writeln!(out, "\n{BOLD}{number}. {title}{BOLD:#} ({standing}, about {size} points)")?;
            writeln!(out, "\n{}", diagram(&board, last))?;
            paragraphs(out, 2, prose::story(episode, Pointing::Coordinates))?;
            let walls = wall_places(&last.walls, &board);
            assumed.extend(
                (last.is_proved() && !walls.is_empty())
                    .then(|| format!("in {number}, {}", points(&walls))),
            );
            paragraphs(out, 2, last.verified.as_ref().map(verified::sentence))?;
        }
        if !episodes.is_empty() {
            writeln!(
                out,
                "\nMarks: ^ the stones at stake, a the better move, ? the move that was played."
            )?;
        }
        if !assumed.is_empty() {
            paragraphs(
                out,
                0,
                [format!(
                    "The proofs take the chains round each fight to live: {}.",
                    assumed.join("; ")
                )],
            )?;
        }
        paragraphs(out, 0, episodes.is_empty().then(|| prose::looked_at(&self.review)))?;
        if self.review.exhausted {
            writeln!(out, "\n{}", styled(false, EXHAUSTED))?;
        }
        Ok(())
    }

    /// A line for each episode.
    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        for episode in &self.review.episodes {
            let (last, title) = (episode.last(), prose::title(episode));
            let (game, number) = (&self.game.title, last.move_number);
            let (standing, points) = (prose::standing(last), episode.points);
            let theme = last
                .themes()
                .first()
                .map(|&it| format!(", {}", theme::heading(Some(it)).to_lowercase()))
                .unwrap_or_default();
            writeln!(
                out,
                "{game}: move {number}: {title} ({standing}, about {points} points{theme})"
            )?;
        }
        Ok(())
    }

    fn checks(&self) -> Vec<&Verified> {
        self.review.checks().collect()
    }
}
