//! The moves and the setup along one line of a game tree.

use goseki_go::{Colour, Move, PointSet, Size};

use super::error::{Error, Tally, Warning};
use super::handicap::handicap_points;
use super::header::Header;
use super::tree::{Node, NodeId, Tree};
use super::values;

/// What happens along a line of nodes.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub moves: Vec<(Colour, Move)>,
    /// The node of each move.
    pub nodes: Vec<NodeId>,
    /// The nodes that set up stones or the turn, each after the number of moves before it.
    pub setups: Vec<(usize, NodeId)>,
    /// Handicap stones that the file implies and does not place.
    pub implied: PointSet,
    /// Whether White starts if neither `PL` nor a first move says who does.
    pub white_starts: bool,
}

impl Line {
    pub(super) fn read(
        tree: &Tree,
        header: &Header,
        nodes: &[Node<'_>],
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let (mut line, mut irregular, mut several) = (Self::default(), Tally::new(), Tally::new());
        for &node in nodes {
            let number = line.moves.len() + 1;
            let has_several = values::has_several_points(node);
            if has_several {
                several.add((), node);
            }
            if has_several
                || node.properties().any(|it| matches!(it.name(), "AB" | "AW" | "AE" | "PL"))
            {
                values::setup(node, header.size).map_err(|cause| node.error(cause))?;
                line.setups.push((line.moves.len(), node.id()));
            }
            let at_move = |cause| node.error(format!("move {number}: {cause}"));
            if let Some(played) = values::played(node, header.size).map_err(at_move)? {
                line.moves.push((played.colour, played.choice));
                line.nodes.push(node.id());
                if played.is_irregular {
                    irregular.add((), (node, number, played.choice));
                }
            }
        }
        warnings.extend(irregular.warnings(|(), (node, number, choice)| {
            node.warning(format!("move {number} is not written as in SGF; it was read as {choice}"))
        }));
        warnings.extend(several.warnings(|(), node| {
            node.warning("a move with several points was read as setup stones")
        }));
        warnings.extend(line.settle_handicap(tree, header));

        Ok(line)
    }

    /// The side that starts, if a first move or `PL` tells.
    pub(super) fn first_player(&self, tree: &Tree) -> Option<Colour> {
        let before_moves = self.setups.iter().take_while(|setup| setup.0 == 0);
        let named = before_moves.filter_map(|&(_, id)| values::player(tree.node(id))).last();
        self.moves.first().map(|&(colour, _)| colour).or(named)
    }

    /// Whether stones of a colour are set up before the first move.
    fn starts_with(&self, colour: Colour, tree: &Tree, size: Size) -> bool {
        let before_moves = self.setups.iter().take_while(|setup| setup.0 == 0);
        let mut changes =
            before_moves.flat_map(|&(_, id)| values::setup(tree.node(id), size)).flatten();
        changes.any(|(stone, points)| stone == Some(colour) && !points.is_empty())
    }

    /// `HA` with no stones, and White to start, means the usual star points.
    fn settle_handicap(&mut self, tree: &Tree, header: &Header) -> Option<Warning> {
        let (size, stones) = (header.size, header.handicap);
        let is_placed = self.starts_with(Colour::Black, tree, size);
        self.white_starts = stones >= 2 && is_placed;
        // A record with no moves and white stones is a position, whatever handicap its game had.
        let is_position = self.moves.is_empty() && self.starts_with(Colour::White, tree, size);
        if stones < 2 || is_placed || is_position || self.first_player(tree)? == Colour::Black {
            return None;
        }
        let stars = handicap_points(size, stones, &self.moves);
        self.implied = stars.unwrap_or_default();
        Some(Warning::new(match stars {
            Some(_) => format!("HA[{stones}] places no stones; the usual star points were assumed"),
            None => format!("HA[{stones}] places no stones, and there are no usual points for it"),
        }))
    }
}

/// The nodes from the root to the end of a line.
pub fn follow<'a>(
    tree: &'a Tree,
    branches: &[usize],
) -> Result<impl Iterator<Item = Node<'a>> + use<'a>, Error> {
    let mut last = tree.root();
    for (forks, &branch) in branches.iter().enumerate() {
        let Some(fork) = last.main_line().find(|node| node.children().nth(1).is_some()) else {
            let cause = format!("there is no such variation: the line has no fork {}", forks + 1);
            return Err(Error::new(cause));
        };
        last = branch.checked_sub(1).and_then(|index| fork.children().nth(index)).ok_or_else(
            || {
                let count = fork.children().count();
                fork.error(format!("there is no variation {branch}: this fork has {count}"))
            },
        )?;
    }
    let above: Vec<Node<'_>> = std::iter::successors(last.parent(), |node| node.parent()).collect();
    Ok(above.into_iter().rev().chain(last.main_line()))
}
