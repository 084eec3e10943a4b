//! Which kinds fit a fight, from its graph and from its play.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet};
use goseki_life::{
    Cycle, Finding, Inquiry, Ko, Outcome, Turn, bent_four, kos, sends_two_returns_one,
};
use petgraph::algo::connected_components;
use petgraph::graph::NodeIndex;

use super::effort;
use super::graph::{LibertyGraph, Vertex};
use super::kind::Kind;
use super::liberty_matrix::WIDEST_EYE_SPACE;
use super::report::Fight;
use super::solved::SolvedFight;
use super::solver::FightSolver;
use super::verdict::Verdict;

impl FightSolver {
    pub(super) fn kinds(
        &mut self,
        board: &Board,
        solved: &SolvedFight,
        fight: &Fight,
        budget: &mut Budget,
    ) -> Vec<Kind> {
        let (verdict, stones) = (fight.verdict(), fight.all_stones());
        let proofs = || solved.proved.iter().flat_map(|it| [&it.first.black, &it.first.white]);
        let is_seki = verdict.is_seki();
        let mut kinds = if is_seki { structure(board, fight, &solved.seki.stones) } else { vec![] };
        let is_bent_four = |owner: Colour| {
            bent_four(board, owner).grown().intersects(&fight.stones(owner))
                && !matches!(
                    fight.first[!owner].outcome.found(),
                    Some(Outcome::Life(_) | Outcome::Seki)
                )
        };
        let has_dame = !(fight.one_sided_dame.black | fight.one_sided_dame.white).is_empty();
        let is_settled = is_seki || matches!(verdict, Verdict::Kills(_));
        let is_near = |ko: &&Ko| ko.points().grown().intersects(&stones);
        let fits = [
            (Kind::BentFour, Colour::BOTH.into_iter().any(is_bent_four)),
            (
                Kind::BentFour,
                proofs().any(|it| it.is_by_rule()) && fight.area.intersects(&corners(board)),
            ),
            (Kind::Hanezeki, is_seki && proofs().any(|it| it.forgoes_a_kill())),
            (
                Kind::DoubleKo,
                is_settled && kos(board, &fight.area.grown()).iter().filter(is_near).count() >= 2,
            ),
            (Kind::OneSidedDame, has_dame),
            (
                Kind::SendingTwoReturningOne,
                is_settled && sends_two_returns_one(board, &board.liberties(&stones)),
            ),
            (Kind::Pure, fight.is_proved() && fight.matrix.is_whole_story(verdict)),
        ];
        kinds.extend(fits.into_iter().filter(|it| it.1).map(|it| it.0));
        if let Some(proved) = &solved.proved {
            let inquiry = &mut self.classifier.inquire(&proved.frame, budget);
            if verdict == Verdict::Ko && can_end_in_seki(inquiry) {
                kinds.push(Kind::TenThousandYearKo);
            }
            if !is_seki && !inquiry.uncapturable_pair().is_empty() {
                kinds.push(Kind::ThreePointsWithoutCapturing);
            }
            kinds.extend((is_seki && leaves_atari(inquiry)).then_some(Kind::Hanezeki));
        }
        kinds.sort();
        kinds.dedup();
        kinds
    }
}

pub(super) fn corners(board: &Board) -> PointSet {
    let size = board.size();
    let (right, top) = (size.width() - 1, size.height() - 1);
    [(0, 0), (right, 0), (0, top), (right, top)].into_iter().map(|(x, y)| Point::at(x, y)).collect()
}

/// Whether a chain of two or more stones is in atari, and capturing it would lose the seki.
fn leaves_atari(inquiry: &mut Inquiry) -> bool {
    let frame = inquiry.frame;
    frame.stakes().iter().filter(|it| it.len() > 1).any(|stake| {
        let (liberties, owner) = (frame.setting.board.liberties(stake), frame.owner(stake));
        let Some(point) = liberties.first().filter(|_| liberties.len() == 1) else { return false };
        let turn = Turn::first(!owner).then(Move::Play(point));
        let found =
            inquiry.capped(effort::SHORT_SEARCH, |it| it.classify(&turn, Outcome::Kill(owner)));
        found.found().is_some_and(|it| it.outcome().rank(owner) > 0)
    })
}

/// Whether the fight has one ko, and a side that wins it and connects makes a seki.
fn can_end_in_seki(inquiry: &mut Inquiry) -> bool {
    let [ko] = kos(&inquiry.frame.setting.board, &inquiry.frame.stones())[..] else { return false };
    let connected = Turn::first(ko.holder).then(Move::Play(ko.liberty));
    let taken = [Move::Play(ko.liberty), Move::Pass, Move::Play(ko.stone)];
    [connected, Turn::first(!ko.holder).then_all(&taken)].iter().any(|turn| {
        let found = inquiry.capped(effort::SHORT_SEARCH, |it| it.classify(turn, Outcome::Seki));
        found.found().is_some_and(|it| it.outcome() == Outcome::Seki)
    })
}

/// The kinds of a seki that need no search.
fn structure(board: &Board, fight: &Fight, standing: &PointSet) -> Vec<Kind> {
    let graph = fight.graph();
    let eyes = |colour: Colour| {
        let is_own =
            |&it: &NodeIndex| matches!(graph[it], Vertex::Eye(owner, _) if owner == colour);
        graph.node_indices().filter(is_own).collect::<Vec<_>>()
    };
    let is_false = |colour: Colour, eye: NodeIndex| {
        let points = graph[eye].points();
        graph.neighbors(eye).count() > 1 && points.iter().all(|it| is_cut(board, colour, it))
    };
    let [black, white] = Colour::BOTH.map(eyes);
    let has_false_eye = black.iter().any(|&it| is_false(Colour::Black, it))
        || white.iter().any(|&it| is_false(Colour::White, it));
    let real = Colour::BOTH.map(|owner| real_eyes(board, owner, fight, standing));
    // Stones with an eye of their own are a group, and do not lie in the other's eye.
    let is_big_eye = (white.is_empty() && has_big_eye(board, fight, Colour::Black, standing))
        || (black.is_empty() && has_big_eye(board, fight, Colour::White, standing));
    let kos = graph.node_weights().filter(|it| matches!(it, Vertex::Ko(..))).count();
    let fits = [
        (Kind::BigEye, is_big_eye),
        (
            Kind::NoEyes,
            black.is_empty() && white.is_empty() && real == [0, 0] && !is_big_eye && kos < 2,
        ),
        (Kind::OneEyeEach, real == [1, 1] || (black.len() == 1 && white.len() == 1)),
        (Kind::FalseEye, has_false_eye),
        (Kind::ManyGroups, groups(&graph, standing) >= 3),
    ];
    fits.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

/// Whether the opponent has enough of a point's diagonals to make an eye there false.
pub(crate) fn is_cut(board: &Board, owner: Colour, point: Point) -> bool {
    let diagonals = || board.size().diagonals(point);
    diagonals().filter(|&it| board.get(it) == Some(!owner)).count() > diagonals().count() / 4
}

/// The small spaces that the owner's stones of a fight close in, with the enemy stones in them.
fn enclosures(board: &Board, owner: Colour, fight: &Fight) -> impl Iterator<Item = PointSet> {
    let (liberties, stones) = (board.liberties(&fight.stones(owner)), fight.all_stones());
    let spaces = liberties.flood(&(board.size().points() - board.stones(owner))).components();
    spaces.filter(move |it| {
        it.len() <= WIDEST_EYE_SPACE && (it.grown() & board.occupied()).is_subset(&stones)
    })
}

/// Whether the owner closes in some enemy stones that stand in seki.
fn has_big_eye(board: &Board, fight: &Fight, owner: Colour, standing: &PointSet) -> bool {
    enclosures(board, owner, fight).any(|space| space.intersects(standing))
}

/// The number of a side's eyes that are not false. They may hold dead stones.
fn real_eyes(board: &Board, owner: Colour, fight: &Fight, standing: &PointSet) -> usize {
    enclosures(board, owner, fight)
        .filter(|it| !it.intersects(standing) && !is_false_eye(board, owner, it))
        .count()
}

/// Whether a space lies between several of the owner's chains, and each of its points is cut.
pub(crate) fn is_false_eye(board: &Board, owner: Colour, space: &PointSet) -> bool {
    board.whole_chains(&(space.grown() & board.stones(owner))).components().count() > 1
        && space.iter().all(|it| is_cut(board, owner, it))
}

/// The number of groups among the standing stones. Chains with a common eye or ko are one group.
fn groups(graph: &LibertyGraph, standing: &PointSet) -> usize {
    let is_standing =
        |it: &Vertex| matches!(it, Vertex::Chain(_, stones) if stones.intersects(standing));
    let is_kept = |at: NodeIndex, vertex: &Vertex| match vertex {
        Vertex::Eye(..) | Vertex::Ko(..) => graph.neighbors(at).any(|it| is_standing(&graph[it])),
        _ => is_standing(vertex),
    };
    let joins = |edge| {
        let ends = graph.edge_endpoints(edge);
        ends.filter(|&(_, other)| !matches!(graph[other], Vertex::Chain(..))).map(|_| ())
    };
    connected_components(
        &graph.filter_map(|at, it| is_kept(at, it).then_some(()), |it, _| joins(it)),
    )
}

/// Adds a cycle's name to a fight whose stones depend on it. If the whole cycle is played inside a
/// seki or a kill, that verdict is withdrawn, and the fight is guessed to be a ko.
pub(super) fn take_in_cycle(cycle: &Cycle, fight: &mut Fight) {
    let moves: PointSet = cycle.moves.iter().copied().collect();
    if !fight.all_stones().intersects(&cycle.stakes) {
        return;
    }
    fight.kinds.insert(0, cycle.kind.into());
    let is_plain = fight.verdict().is_seki() || matches!(fight.verdict(), Verdict::Kills(_));
    if is_plain && moves.is_subset(&fight.area) {
        fight.kinds.truncate(1);
        fight.withdraw(Finding::Guessed(Verdict::Ko));
    }
}
