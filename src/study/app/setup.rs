//! A position that the user has made, with the moves that were tried in it.

use std::fmt::Display;
use std::str::FromStr;

use goseki_go::{Board, Colour, Move, Point, PointSet, RuleSet, symbol};
use goseki_record::write::{Draft, Properties};
use serde::Deserialize;

use crate::problem::Goal;
use crate::view::phrase::stones;
use crate::view::report::frame::frames;
use crate::{Error, audit};

/// The `AP` of a position that the app has written.
pub(super) const SAVED: &str = "goseki:1";

#[derive(Deserialize)]
pub(super) struct Setup {
    /// The rows from the top.
    board: Vec<String>,
    /// The side to move before the moves.
    to_play: String,
    rules: String,
    komi: f64,
    handicap: Option<u32>,
    /// If it is a problem, the task of the side to move.
    goal: Option<String>,
    /// Stones that a problem is about.
    targets: Vec<String>,
    /// Each as a frame begins: `XB1`.
    moves: Vec<String>,
}

impl Setup {
    pub fn sgf(&self) -> Result<String, Error> {
        let board = self.board()?;
        let targets = points(&self.targets)?;
        if let Some(point) = (targets - board.size().points()).first() {
            return Err(Error::option(format!("{point} is off the board")));
        }
        let goal = self.goal.as_deref().map(parse::<Goal>).transpose()?;
        let root = Properties::root(&board)
            .turn(parse(&self.to_play)?)
            .text("RU", &parse::<RuleSet>(&self.rules)?.sgf_name())
            .text("KM", &self.komi.to_string())
            .list("HA", self.handicap.filter(|&it| it > 1).map(|it| it.to_string()))
            .list(audit::GOAL, goal.map(|it| it.to_string()))
            .points(audit::TARGETS, targets.iter().filter(|_| goal.is_some()), board.size())
            .points("TR", targets.iter(), board.size())
            .text("AP", SAVED);
        let mut draft = Draft::new(root);
        let node = |(_, side, played)| Properties::play(side, played, board.size());
        draft.add_line(Draft::ROOT, self.moves()?.into_iter().map(node));
        Ok(format!("{draft}\n"))
    }

    pub fn frames(&self) -> Result<Vec<String>, Error> {
        Ok(self
            .moves()?
            .iter()
            .flat_map(|(board, side, it)| frames(board, *side, &[*it]))
            .collect())
    }

    fn board(&self) -> Result<Board, Error> {
        let board: Board = parse(&self.board.join("/"))?;
        let Some(chain) = board.chains().find(|it| it.liberties.is_empty()) else {
            return Ok(board);
        };
        let stones = stones(Some(chain.colour), &chain.stones);
        Err(Error::option(format!("no liberty is left for the {stones}")))
    }

    /// Each move with the board before it. As in an [`Explorer`](crate::Explorer), a ko may be
    /// retaken at once.
    fn moves(&self) -> Result<Vec<(Board, Colour, Move)>, Error> {
        let mut board = self.board()?;
        let play = |token: &String| {
            let of_side = |side| Some((side, token.strip_prefix(symbol(Some(side)))?));
            let found = Colour::BOTH.into_iter().find_map(of_side);
            let (side, played) =
                found.ok_or_else(|| Error::option(format!("{token:?} is not a move")))?;
            let (before, played) = (board.clone(), parse::<Move>(played)?);
            played.point().map(|point| board.play(side, point)).transpose()?;
            Ok((before, side, played))
        };
        self.moves.iter().map(play).collect()
    }
}

pub(super) fn points(names: &[String]) -> Result<PointSet, Error> {
    names.iter().map(|name| parse::<Point>(name)).collect()
}

pub(super) fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(Error::option)
}
