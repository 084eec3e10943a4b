//! A review on a terminal.

use std::io::{self, Write};

use super::{Reviewed, diagram, prose};
use crate::text::{count, printable};
use crate::view::Shown;
use crate::view::analysis::prose::assumption;
use crate::view::phrase::pairing;
use crate::view::terminal::{BOLD, GOOD, UNSURE, paragraph};
use crate::view::verified::{self, EXHAUSTED};

impl Shown for Reviewed {
    /// Each episode with its diagram.
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let episodes = &self.review.episodes;
        writeln!(out, "{BOLD}{}{BOLD:#}: {}", self.game.title, count(episodes.len(), "episode"))?;
        if let Some(pairing) = pairing(&self.game.record) {
            writeln!(out, "{}", printable(&pairing))?;
        }
        for ((episode, board), number) in episodes.iter().zip(self.boards()).zip(1..) {
            let (last, title) = (episode.last(), prose::title(episode));
            let style = if last.is_proved() { GOOD } else { UNSURE };
            let standing = format!("{style}{}{style:#}", prose::standing(last));
            writeln!(
                out,
                "\n{BOLD}{number}. {title}{BOLD:#} ({standing}, about {} points)",
                episode.points
            )?;
            writeln!(out, "\n{}", diagram(&board, last))?;
            let walls = assumption(&last.walls, &board).filter(|_| last.is_proved());
            let checked = last.verified.as_ref().map(verified::sentence);
            let mut sentences = prose::story(episode).into_iter().chain(walls).chain(checked);
            sentences.try_for_each(|it| paragraph(out, 2, &it))?;
        }
        if episodes.is_empty() {
            paragraph(out, 0, &prose::looked_at(&self.review))?;
        }
        if self.review.exhausted {
            writeln!(out, "\n{UNSURE}{EXHAUSTED}{UNSURE:#}")
        } else {
            Ok(())
        }
    }

    /// A line for each episode.
    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        for episode in &self.review.episodes {
            let (last, title) = (episode.last(), prose::title(episode));
            let (number, standing) = (last.move_number, prose::standing(last));
            writeln!(
                out,
                "{}: move {number}: {title} ({standing}, about {} points)",
                self.game.title, episode.points
            )?;
        }
        Ok(())
    }
}
