//! Stones that the Japanese rules judge otherwise than play would.

use goseki_go::{Board, Colour, Move, Point, PointSet};

use super::classifier::Inquiry;
use super::effort;
use crate::search::{Aim, THREATS, Threats, Turn};

/// The eye spaces of `owner` in which the opponent is making bent four in the corner: the four
/// points with two or more of its stones on them, and the one point that leads to them.
///
/// ```text
/// X X X X X
/// . X X X X      O adds the fourth stone when it pleases. X must capture, and O starts a ko.
/// O O O . X
/// ```
pub fn bent_four(board: &Board, owner: Colour) -> PointSet {
    let (right, top) = (board.size().width() - 1, board.size().height() - 1);
    let corners = [(0, 0), (right, 0), (0, top), (right, top)].into_iter();
    let places =
        corners.filter(|_| right >= 3 && top >= 3).flat_map(|it| [(it, (2, 0)), (it, (0, 2))]);
    let spaces = places.filter_map(|((x, y), far)| {
        let at = |(across, up): (u8, u8)| Point::at(x.abs_diff(across), y.abs_diff(up));
        let four: PointSet = [(0, 0), (1, 0), (0, 1), far].map(at).into_iter().collect();
        let space = (four.grown() & board.size().points()) - board.stones(owner);
        let is_closed =
            four.is_subset(&space) && space.len() == 5 && (space - four).is_subset(&board.empty());
        (is_closed && (four & board.occupied()).len() >= 2).then_some(space)
    });
    PointSet::union(spaces)
}

/// Each black chain and white chain that have one and the same last liberty.
pub fn last_liberty_pairs(board: &Board, within: &PointSet) -> Vec<[PointSet; 2]> {
    let beside = |side: Colour| board.liberties(&(*within & board.stones(side)));
    let pair = |point: Point| {
        let [black, white] = Colour::BOTH.map(|side| {
            let mut chains = board.size().neighbours(point).filter_map(|it| board.chain(it));
            chains.find(|it| it.colour == side && it.liberties.len() == 1).map(|it| it.stones)
        });
        Some([black?, white?])
    };
    let shut = (beside(Colour::Black) & beside(Colour::White)).iter();
    shut.filter(|&it| board.size().neighbours(it).all(|next| board.get(next).is_some()))
        .filter_map(pair)
        .collect()
}

impl Inquiry<'_> {
    /// Two enemy stakes that share their last liberty, where whoever captures lets the other side
    /// play a new stone that cannot be captured. The Japanese rules call both alive, as in three
    /// points without capturing.
    pub fn uncapturable_pair(&mut self) -> PointSet {
        let frame = self.frame;
        let board = &frame.setting.board;
        let mut succeeds = |aim: Aim, stake: PointSet, turn: &Turn| {
            let question = frame.attack(aim, stake).with(Threats::None);
            self.succeeds(&question, turn, question.side, effort::THOROUGH)
        };
        let mut is_replaced = |[stake, captor]: [PointSet; 2]| {
            let first = Turn::first(frame.owner(&captor));
            let captured =
                first.then(board.liberties(&stake).first().map_or(Move::Pass, Move::Play));
            frame.stakes.contains(&stake)
                && frame.stakes.contains(&captor)
                && (succeeds(Aim::Kill, captor, &captured) == Some(true)
                    || succeeds(Aim::Clear, stake, &first) == Some(false))
        };
        let pairs = last_liberty_pairs(board, &frame.stones()).into_iter();
        let pairs =
            pairs.filter(|&[one, other]| is_replaced([one, other]) && is_replaced([other, one]));
        PointSet::union(pairs.flatten())
    }

    /// Whether the longest stake is killed although its owner starts, by a ko that the attacker
    /// starts when it pleases.
    pub fn dies_without_threats(&mut self) -> bool {
        let kill = self.frame.attack(Aim::Kill, self.frame.stakes[0]);
        let question = kill.with(Threats::Removable(THREATS));
        let turn = Turn::first(!question.side);
        self.prove(&question, &turn, question.side).is_ok_and(|it| it.succeeds())
    }
}
