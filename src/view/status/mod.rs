//! What `seki status` shows.

pub(crate) mod json;
pub(crate) mod prose;

use std::io::{self, Write};

use goseki_checker::Verified;
use goseki_go::{Point, PointSet};

use super::Shown;
use super::board::{Diagram, Mark};
use super::svg::{self, Panel};
use super::terminal::{BOLD, paragraphs, plain, styled};
use super::verified::EXHAUSTED;
use crate::Game;
use crate::status::{Group, Map, Status};
use crate::text::{count, printable};

/// A smaller group that is dead is marked on the board, and gets no words.
const NOTABLE: usize = 3;

/// The status of each group of a position, with the game that it is from.
#[derive(Clone, Debug)]
pub struct Mapped {
    pub(crate) game: Game,
    /// The point that the user asked about.
    pub(crate) at: Option<Point>,
    pub(crate) map: Map,
}

impl Mapped {
    /// The groups.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The board, and the groups that do not simply live.
    pub fn text(&self) -> String {
        plain(|out| self.write_full(out))
    }

    /// The same, as the text of an SVG file.
    pub fn svg(&self) -> String {
        let panel = Panel::new(self.diagram(), &self.headline(), self.sentences());
        svg::figure(&format!("{}{}", self.game.public_title(), self.moment()), &[panel])
    }

    fn moment(&self) -> String {
        match self.game.position.move_number {
            0 => String::new(),
            number => format!(", after move {number}"),
        }
    }

    /// The group that was asked about, or else those worth a sentence: the unsettled first.
    fn told(&self) -> Vec<&Group> {
        if let Some(group) = self.at.and_then(|point| self.map.at(point)) {
            return vec![group];
        }
        let is_told = |it: &&Group| match it.status() {
            Status::Alive => false,
            Status::Dead => it.stones.len() >= NOTABLE,
            Status::Seki | Status::Unsettled => true,
        };
        let mut told: Vec<&Group> = self.map.groups.iter().filter(is_told).collect();
        told.sort_by_key(|it| {
            (it.status() != Status::Unsettled, it.status() == Status::Dead, !it.stones.len())
        });
        told
    }

    fn headline(&self) -> String {
        let words =
            [(Status::Unsettled, "unsettled"), (Status::Seki, "in seki"), (Status::Dead, "dead")];
        let said = words.into_iter().filter_map(|(status, word)| {
            let stones = self.map.stones(status).len();
            (stones > 0).then(|| format!("{} {word}", count(stones, "stone")))
        });
        let said = said.collect::<Vec<_>>().join(", ");
        if said.is_empty() { "No stone is in danger".to_owned() } else { said }
    }

    fn sentences(&self) -> Vec<String> {
        let board = &self.game.position.board;
        let groups = self.told().into_iter().map(|group| prose::group(group, board));
        groups.chain(self.map.exhausted.then(|| EXHAUSTED.to_owned())).collect()
    }

    fn diagram(&self) -> Diagram<'_> {
        let moves =
            self.told().into_iter().flat_map(|it| [it.moves.black, it.moves.white]).flatten();
        Diagram::new(&self.game.position.board)
            .mark(&self.map.stones(Status::Dead), Mark::Dead)
            .mark(&self.map.stones(Status::Seki), Mark::Seki)
            .mark(&self.map.stones(Status::Unsettled), Mark::Doubt)
            .mark(&moves.collect::<PointSet>(), Mark::Key)
    }
}

impl Shown for Mapped {
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = printable(&self.game.title);
        writeln!(
            out,
            "{BOLD}{title}{BOLD:#}{}: {}\n\n{}",
            self.moment(),
            self.headline(),
            self.diagram()
        )?;
        paragraphs(out, 2, ["Marks: ? unsettled, * a move that decides, = seki, x and o dead."])?;
        paragraphs(out, 2, self.sentences())
    }

    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        let asked = self.at.and_then(|point| self.map.at(point));
        let said = asked.map_or_else(
            || self.headline(),
            |it| styled(it.finding.is_proved(), prose::status(it)),
        );
        writeln!(out, "{}: {said}", printable(&self.game.title))
    }

    fn checks(&self) -> Vec<&Verified> {
        self.map.groups.iter().flat_map(|group| &group.verified).collect()
    }
}
