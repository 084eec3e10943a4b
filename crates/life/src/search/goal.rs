//! Decides whether a position answers the question, and if not, which side must press on.

use std::ops::ControlFlow;

use goseki_checker::Aim;
use goseki_dfpn::Key;
use goseki_go::{ByColour, Colour, PointSet};

use super::guidance::Focus;
use super::pruning::{Analysis, Fact, Room, Spaces, Stake, Status, Zone};
use super::question::{Question, Threats};
use super::rules::{Graph, Nodes};

/// A question in the nodes of a graph.
#[derive(Clone)]
pub(super) struct Goal<N> {
    pub side: Colour,
    aim: Aim,
    passes_for_ko: bool,
    pub wins_cycles: bool,
    /// The targets, and then the counted stakes.
    stakes: Vec<Stake<N>>,
    targets: usize,
    /// How many of the side's own stones are in counted stakes.
    risked: u32,
    /// A hash of the targets' points, which is the same in every area.
    pub name: u32,
}

/// What static analysis says of a position.
pub(super) enum Stage<N> {
    Won { winner: Colour, zone: Zone<N> },
    Open(Open<N>),
}

pub(super) struct Open<N> {
    pub presser: Colour,
    /// Stones that win for the holder as long as they stay on the board, if there are such. The
    /// presser's moves then matter only if they threaten these stones or affect a refutation.
    pub held: Option<Zone<N>>,
    pub focus: Focus<N>,
}

/// How many stones of its stakes each side has lost already, is sure to lose, and may lose at
/// worst. Each count includes the one before.
#[derive(Default)]
struct Losses {
    done: ByColour<u32>,
    sure: ByColour<u32>,
    possible: ByColour<u32>,
}

impl<N: Nodes> Goal<N> {
    pub fn new(graph: &Graph<N>, question: &Question) -> Self {
        let Question { side, aim, .. } = *question;
        let stake = |stones: &PointSet, aim: Aim| {
            let nodes = graph.nodes(stones);
            assert_eq!(nodes.count() as usize, stones.len(), "a stake must lie in the area");
            let owner = if nodes.meets(graph.stones.black) { Colour::Black } else { Colour::White };
            Stake { nodes, owner, aim }
        };
        let targets = question.targets.iter().map(|stones| stake(stones, aim));
        let counted = question.counted.iter().map(|stones| stake(stones, Aim::Kill));
        let stakes: Vec<Stake<N>> = targets.chain(counted).collect();
        let targets = question.targets.len();
        let own = stakes[targets..].iter().filter(|stake| stake.owner == side);
        Self {
            side,
            aim,
            passes_for_ko: question.threats == Threats::PassForKo,
            wins_cycles: question.threats == Threats::Cycle,
            name: stakes[..targets]
                .iter()
                .flat_map(|it| it.nodes.each())
                .fold(0, |name, node| name ^ graph.name(node).rotate_left(3)),
            risked: own.map(|stake| stake.nodes.count()).sum(),
            stakes,
            targets,
        }
    }

    /// The stones of all stakes.
    pub fn stones(&self) -> N {
        self.stakes.iter().fold(N::NONE, |all, stake| all | stake.nodes)
    }

    pub fn mixed_into(&self, key: Key) -> Key {
        let kind =
            [self.aim as u8, self.side as u8, self.passes_for_ko as u8, self.wins_cycles as u8];
        let key = key.with(self.targets as u64).with(u32::from_le_bytes(kind).into());
        self.stakes.iter().fold(key, |key, it| it.nodes.mixed_into(key).with(it.owner as u64))
    }

    /// Whether the stones of a target that is to be captured are off the board.
    pub fn has_captured(&self, marked: N) -> bool {
        !self.aim.is_defence()
            && self.stakes[..self.targets].iter().any(|it| !it.nodes.meets(marked))
    }

    /// The side that a stake's status is good for, and why.
    fn favours(stake: &Stake<N>, status: Status<N>) -> Option<(Colour, Fact<N>)> {
        match status {
            Status::Open(_) => None,
            Status::Safe(fact) => Some((stake.owner, fact)),
            Status::Lost(fact) => Some((!stake.owner, fact)),
        }
    }

    /// The side presses until it has reached its aim at no net loss of stones. The opponent then
    /// presses, to win more stones back.
    ///
    /// That switch depends only on final facts, which no later move undoes, so the same side
    /// presses all the way round any cycle, as the search requires. `statuses` is a scratch buffer.
    #[inline]
    pub fn stage(
        &self,
        analysis: &Analysis<N>,
        statuses: &mut Vec<Status<N>>,
        spaces: &mut Spaces,
    ) -> Stage<N> {
        statuses.clear();
        statuses.extend(self.stakes.iter().map(|stake| analysis.status(stake)));
        let open = match self.judge(statuses) {
            ControlFlow::Break(won) => return won,
            ControlFlow::Continue(presser) => self.open(presser, analysis, statuses),
        };
        let counted = analysis.count_race(&self.stakes, statuses, spaces);
        counted.and_then(|()| self.judge(statuses).break_value()).unwrap_or(Stage::Open(open))
    }

    /// The win that these statuses of the stakes show, or else the side that presses.
    #[inline]
    fn judge(&self, statuses: &[Status<N>]) -> ControlFlow<Stage<N>, Colour> {
        let side = self.side;
        let won = |winner, zone| ControlFlow::Break(Stage::Won { winner, zone });
        let facts = self.stakes.iter().zip(statuses).map(|(it, &status)| Self::favours(it, status));
        let zone_for = |winner: Colour, count: usize| {
            let good = facts.clone().take(count).flatten().filter(|it| it.0 == winner);
            good.fold(Zone::default(), |zone, (_, fact)| zone | fact.zone)
        };
        let targets = facts.clone().take(self.targets);
        if targets.clone().all(|fact| fact.is_some_and(|it| it.0 != side)) {
            return won(!side, zone_for(!side, self.targets));
        }
        let mut reached = targets.flatten().filter(|it| it.0 == side).map(|it| it.1);
        if self.risked == 0 {
            return match reached.next() {
                Some(fact) => won(side, fact.zone),
                None => ControlFlow::Continue(side),
            };
        }
        let losses = self.losses(statuses);
        if reached.clone().next().is_some() && losses.sure[!side] >= losses.possible[side] {
            return won(side, zone_for(side, usize::MAX));
        }
        if losses.possible[!side] < losses.sure[side] {
            return won(!side, zone_for(!side, usize::MAX));
        }
        let is_met = reached.any(|fact| fact.is_final) && losses.done[!side] >= losses.done[side];
        ControlFlow::Continue(if is_met { !side } else { side })
    }

    fn losses(&self, statuses: &[Status<N>]) -> Losses {
        let mut losses = Losses::default();
        let own_targets = if self.aim.is_defence() { self.targets } else { 0 };
        for (stake, status) in self.stakes.iter().zip(statuses).skip(own_targets) {
            let (owner, stones) = (stake.owner, stake.nodes.count());
            if let Status::Lost(fact) = status {
                losses.sure[owner] += stones;
                losses.done[owner] += if fact.is_final { stones } else { 0 };
            }
            losses.possible[owner] += if matches!(status, Status::Safe(_)) { 0 } else { stones };
        }
        losses
    }

    #[inline]
    fn open(&self, presser: Colour, analysis: &Analysis<N>, statuses: &[Status<N>]) -> Open<N> {
        let (position, chains) = (analysis.position, analysis.chains);
        let all = self.stakes.iter().zip(statuses);
        // Against the question's side, the holder need only keep the targets from it.
        let needed = all.clone().take(if presser == self.side { self.targets } else { usize::MAX });
        let mut held = Some(Zone::default());
        for (stake, &status) in needed {
            let standing = stake.nodes & position.marked;
            held = match Self::favours(stake, status) {
                Some((to, fact)) if fact.is_final && to != presser => held.map(|it| it | fact.zone),
                _ if stake.owner == presser && presser != self.side => held,
                Some(_) if stake.owner == presser => None,
                None if stake.owner == presser => {
                    held.and_then(|it| Some(it | analysis.mortality(stake)?.into()))
                }
                _ => {
                    let stone =
                        chains.longest(stake.owner, standing).map(|it| it.stones & standing);
                    held.zip(stone).map(|(held, stones)| held | stones.lowest().into())
                }
            };
        }
        Open { presser, held, focus: self.focus(presser, analysis, statuses) }
    }

    /// Tells the network which stones the fight is about now. It affects only the order of moves.
    #[inline]
    fn focus(&self, presser: Colour, analysis: &Analysis<N>, statuses: &[Status<N>]) -> Focus<N> {
        let marked = analysis.position.marked;
        let (mut first, mut stones, mut vacated) = (None, N::NONE, N::NONE);
        let mut near = N::NONE;
        for (at, (stake, status)) in self.stakes.iter().zip(statuses).enumerate() {
            let Status::Open(room) = *status else { continue };
            near |= analysis.near(stake, room.reach);
            vacated |= if stake.nodes.meets(marked) { N::NONE } else { stake.nodes };
            if if presser == self.side { at < self.targets } else { stake.owner == self.side } {
                first.get_or_insert((stake, room));
                stones |= stake.nodes & marked;
            }
        }
        let (defender, room) = match first {
            Some((stake, room)) if stake.nodes.meets(marked) => (stake.owner, room),
            Some((stake, room)) => {
                let longest = analysis.chains.longest(!stake.owner, room.reach);
                stones = longest.map_or(N::NONE, |chain| chain.stones);
                (!stake.owner, room)
            }
            None => (!presser, Room::default()),
        };
        let flags = [presser == self.side, presser == defender, self.risked > 0];
        let aim = match self.aim {
            Aim::Capture => 0,
            Aim::Kill | Aim::Clear => 1,
            Aim::Live | Aim::Join => 2,
        };
        let goal = flags.into_iter().fold(aim, |goal, flag| 2 * goal + u32::from(flag));
        Focus { defender, stones, room, vacated, near, linked: analysis.linked_stones(), goal }
    }
}
