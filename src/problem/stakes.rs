//! Which stones a diagram is about.

use std::cmp::Reverse;
use std::collections::HashSet;

use goseki_go::{Board, ByColour, Chain, Colour, PointSet, hull, pass_alive};
use goseki_life::Need;

use super::doubt::{doubts, is_game};
use super::goal::Goal;
use super::options::{NoProblem, Options};
use crate::fight;

/// The stones at stake, as whole chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stakes {
    /// The defender succeeds if these stones get what they need.
    Group { defender: Colour, stones: PointSet, need: Need },
    /// Each side tries to capture the other's stones and keep its own.
    Race(ByColour<PointSet>),
}

impl Stakes {
    fn of(board: &Board, points: &PointSet, need: Need) -> Option<Self> {
        let stones = ByColour::from_fn(|colour| points.flood(&board.stones(colour)));
        let group =
            |defender: Colour| Some(Self::Group { defender, stones: stones[defender], need });
        match (stones.black.is_empty(), stones.white.is_empty()) {
            (true, true) => None,
            (false, false) => Some(Self::Race(stones)),
            (false, true) => group(Colour::Black),
            (true, false) => group(Colour::White),
        }
    }

    pub fn goal(&self, to_play: Colour) -> Goal {
        match *self {
            Self::Group { defender, need, .. } => Goal::of(need, defender == to_play),
            Self::Race(_) => Goal::Race,
        }
    }

    /// These options, with the goal and the targets that name these stakes.
    pub fn named(&self, to_play: Colour, options: &Options) -> Options {
        Options { goal: Some(self.goal(to_play)), targets: self.stones(), ..*options }
    }

    /// The owner of the stones, or `None` in a capturing race.
    pub fn defender(&self) -> Option<Colour> {
        if let Self::Group { defender, .. } = *self { Some(defender) } else { None }
    }

    pub fn stones(&self) -> PointSet {
        match *self {
            Self::Group { stones, .. } => stones,
            Self::Race(stones) => stones.black | stones.white,
        }
    }
}

/// At most this many single chains are tried, after the whole groups.
const MOST_CHAINS: usize = 4;
/// And this many of a game's groups in doubt.
const MOST_DOUBTS: usize = 6;

/// A chain with more liberties is seldom what a problem asks to capture or to save.
const SHORT: usize = 4;

/// What the diagram may be about, likeliest first.
pub(crate) fn candidates(
    board: &Board,
    to_play: Colour,
    options: &Options,
) -> Result<Vec<Stakes>, NoProblem> {
    if let Some(point) = (options.targets - board.occupied()).first() {
        return Err(NoProblem::NoStone(point));
    }
    let need = |goal: Option<Goal>| goal.map_or(Need::Some, Goal::need);
    if let Some(named) = Stakes::of(board, &options.targets, need(options.goal)) {
        let misfit = options.goal.filter(|&goal| goal != named.goal(to_play));
        return misfit.map_or(Ok(vec![named]), |goal| Err(NoProblem::WrongTargets(goal)));
    }
    let (groups, short) = (groups(board, options), short_chains(board, to_play));
    let with = |sets: &[PointSet], need: Need| -> Vec<Stakes> {
        sets.iter().filter_map(|stones| Stakes::of(board, stones, need)).collect()
    };
    let of_goal = |goal: Goal| {
        let mut all = match goal.need() {
            _ if goal == Goal::Race => with(&[options.marked, racers(board, &short)], Need::Some),
            Need::Some => with(&[&groups[..], &short].concat(), Need::Some),
            need => with(&[&[options.marked][..], &short, &groups].concat(), need),
        };
        all.retain(|it| it.goal(to_play) == goal);
        all
    };
    let mut all = options.goal.or(options.suggested).map(of_goal).unwrap_or_default();
    if options.goal.is_none() {
        if options.marked.is_empty() {
            all.extend(with(fight::pure_fight(board).as_slice(), Need::Some));
        }
        all.extend(with(&groups, Need::Some));
        all.extend(with(&short, Need::All));
    }
    let mut seen = HashSet::new();
    all.retain(|&it| seen.insert(it));
    if all.is_empty() { Err(NoProblem::NoTarget) } else { Ok(all) }
}

/// In a game, the groups in doubt where the first move may be played, the most urgent first.
fn in_doubt(board: &Board, region: Option<PointSet>) -> Vec<PointSet> {
    let mut all = if is_game(board) { doubts(board) } else { Vec::new() };
    all.retain(|it| region.is_none_or(|points| points.intersects(&it.area)));
    all.sort_by(|a, b| b.urgency().total_cmp(&a.urgency()));
    all.iter().take(MOST_DOUBTS).map(|it| it.stake).collect()
}

/// The marked stones, a game's groups in doubt, all that each side has inside the other's, and then
/// the longest of those chains.
fn groups(board: &Board, options: &Options) -> Vec<PointSet> {
    let mut colours = Colour::BOTH;
    colours.sort_by_key(|&colour| (exposure(board, colour), board.stones(colour).len()));
    let inner = colours.map(|colour| surrounded(board, colour));
    let groups =
        inner.iter().map(|chains| PointSet::union(chains.iter().map(|chain| chain.stones)));
    let mut chains: Vec<&Chain> =
        inner.iter().flatten().filter(|chain| chain.stones.len() > 1).collect();
    chains.sort_by_key(|chain| Reverse(chain.stones.len()));
    let singles = chains.into_iter().take(MOST_CHAINS).map(|chain| chain.stones);
    let first = [options.marked].into_iter().chain(in_doubt(board, options.region));
    first.chain(groups).chain(singles).collect()
}

/// The longest chains that are short of liberties and cut two of the enemy's apart.
fn short_chains(board: &Board, to_play: Colour) -> Vec<PointSet> {
    let cuts = |chain: &Chain| {
        chain.stones.grown().flood(&board.stones(!chain.colour)).components().count() > 1
    };
    let is_short =
        |chain: &Chain| chain.stones.len() > 1 && (2..=SHORT).contains(&chain.liberties.len());
    let mut chains: Vec<Chain> = board.chains().filter(|it| is_short(it) && cuts(it)).collect();
    chains.sort_by_key(|it| (Reverse(it.stones.len()), it.colour == to_play, it.liberties.len()));
    chains.into_iter().take(MOST_CHAINS).map(|chain| chain.stones).collect()
}

/// The first two of these chains that touch.
fn racers(board: &Board, chains: &[PointSet]) -> PointSet {
    let rival = |one: &PointSet| {
        let beside = one.grown() & board.occupied();
        chains
            .iter()
            .find(|&other| other != one && other.intersects(&beside))
            .map(|other| *one | *other)
    };
    chains.iter().find_map(rival).unwrap_or_default()
}

/// How many of a colour's stones face the open board: the attacker's do, the defender's do not.
fn exposure(board: &Board, colour: Colour) -> usize {
    let stones = board.occupied();
    let outside = board.size().points() - hull(board.size(), &stones);
    let seen = (outside.grown() & board.empty()).grown() | outside.grown();
    (seen & board.stones(colour)).len()
}

/// The chains of a colour that lie within the other's stones and may die.
fn surrounded(board: &Board, colour: Colour) -> Vec<Chain> {
    let within = hull(board.size(), &board.stones(!colour));
    let alive = pass_alive(board, colour).stones;
    let is_inner = |chain: &Chain| {
        chain.stones.intersects(&within)
            && !chain.stones.intersects(&alive)
            // With more liberties outside, it is a friend whom the group may join.
&& (chain.liberties - within).len() < 3
    };
    board.chains().filter(|chain| chain.colour == colour && is_inner(chain)).collect()
}
