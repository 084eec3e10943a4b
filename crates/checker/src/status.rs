//! Who has won, as far as the stones show it with no search.
//!
//! A *stake* is a group of stones whose fate counts: a target of the claim, or a counted group. A
//! stone is *anchored* if it is connected to stones that cannot be captured.

use std::cell::OnceCell;

use goseki_go::{ByColour, Colour, PointSet};

use super::claim::Aim;
use super::rules::{Rules, State};

/// What one side has for good, even if it always passes.
struct Held {
    anchored: PointSet,
    /// The anchored stones, and the pass-alive ones.
    stones: PointSet,
    eyes: PointSet,
}

/// The winner's stones that it can keep by answering. Each chain is anchored, or can connect to an
/// earlier chain at either of two points that no other chain needs (miai).
struct Joined {
    stones: PointSet,
    /// The points next to them.
    beside: PointSet,
    pairs: Vec<(PointSet, PointSet)>,
}

pub(super) struct Status<'a> {
    rules: &'a Rules<'a>,
    state: &'a State,
    empty: PointSet,
    held: ByColour<OnceCell<Held>>,
    joined: OnceCell<Joined>,
}

impl<'a> Status<'a> {
    pub fn new(rules: &'a Rules<'a>, state: &'a State) -> Self {
        Self {
            rules,
            state,
            empty: rules.empty(state),
            held: ByColour::default(),
            joined: OnceCell::new(),
        }
    }

    /// If the claimed winner has won, the points that show it.
    pub fn win(&self) -> Option<PointSet> {
        self.decide(self.rules.claim.winner, |stake, aim| {
            self.settled_for(self.rules.claim.winner, stake, aim)
                .or_else(|| self.forced(stake, aim))
        })
    }

    pub fn is_lost(&self) -> bool {
        let loser = !self.rules.claim.winner;
        self.decide(loser, |stake, aim| self.settled_for(loser, stake, aim)).is_some()
    }

    /// The side that wins if nothing more is ever settled.
    pub fn holder(&self) -> Colour {
        let side = self.rules.claim.side;
        let is_met = self.is_met(
            |stake, aim| self.settled_for(side, stake, aim).is_some(),
            |stake, aim| self.settled_for(!side, stake, aim).is_some(),
        );
        if is_met { side } else { !side }
    }

    /// The points that the winner must keep as they are, if it wins by leaving things unsettled.
    /// `None` if some stake has no stones on the board that secure it.
    pub fn to_keep(&self) -> Option<PointSet> {
        let claim = self.rules.claim;
        let mut kept = PointSet::EMPTY;
        for (stake, aim) in self.stakes() {
            let standing = *stake & self.state.standing;
            if let Some(zone) = self.settled_for(claim.winner, stake, aim) {
                kept |= zone;
            } else if self.owner(stake) == claim.winner {
                kept |= standing.components().max_by_key(PointSet::len)?;
            } else if claim.winner != claim.side && matches!(aim, Aim::Live | Aim::Join) {
                kept |= self.confining(&standing)?;
            }
        }
        Some(kept)
    }

    /// A chain of the loser's together with the winner's stones round it, if it cannot make two
    /// eyes while those stones stand.
    fn confining(&self, standing: &PointSet) -> Option<PointSet> {
        let (winner, stones) = (self.rules.claim.winner, &self.state.stones);
        let chain = standing.flood(&stones[!winner]);
        let region = chain.flood(&(self.rules.claim.area - stones[winner]));
        let beside = self.rules.anchors(self.state, winner) | stones[winner].grown();
        self.one_eye(&region, region - beside - chain)
            .filter(|_| chain.components().count() == 1)?;
        Some(chain | region.grown().flood(&stones[winner]))
    }

    fn owner(&self, stake: &PointSet) -> Colour {
        let is_black = stake.intersects(&self.rules.claim.board.stones(Colour::Black));
        if is_black { Colour::Black } else { Colour::White }
    }

    fn stakes(&self) -> impl Iterator<Item = (&PointSet, Aim)> + Clone {
        let claim = self.rules.claim;
        let targets = claim.targets.iter().map(move |stake| (stake, claim.aim));
        targets.chain(claim.counted.iter().map(|stake| (stake, Aim::Kill)))
    }

    /// Whether the claim's `side` succeeds, given which stakes it wins and loses: it must achieve
    /// its aim for a target, and kill enough to pay for any stones that it loses.
    fn is_met(
        &self,
        wins: impl Fn(&PointSet, Aim) -> bool,
        loses: impl Fn(&PointSet, Aim) -> bool,
    ) -> bool {
        let claim = self.rules.claim;
        let weigh = |owner: Colour, is_killed: &dyn Fn(&PointSet, Aim) -> bool| -> usize {
            let stakes = self.stakes().filter(|&(it, aim)| {
                !matches!(aim, Aim::Live | Aim::Join) && self.owner(it) == owner
            });
            stakes.filter(|&(it, aim)| is_killed(it, aim)).map(|(it, _)| it.len()).sum()
        };
        claim.targets.iter().any(|target| wins(target, claim.aim)) && {
            let loss = weigh(claim.side, &loses);
            loss == 0 || weigh(!claim.side, &wins) >= loss + usize::from(claim.captors_live)
        }
    }

    /// The zone of a win for `colour`, if it wins even in the worst case: `zone_of` gives the zone
    /// of each stake that it is sure of, and all the others go against it.
    fn decide(
        &self,
        colour: Colour,
        zone_of: impl Fn(&PointSet, Aim) -> Option<PointSet>,
    ) -> Option<PointSet> {
        let zone = std::cell::Cell::new(PointSet::EMPTY);
        let has = |stake: &PointSet, aim: Aim| {
            zone_of(stake, aim).map(|more| zone.set(zone.get() | more)).is_some()
        };
        let lacks = |stake: &PointSet, aim: Aim| !has(stake, aim);
        let wins = if colour == self.rules.claim.side {
            self.is_met(has, lacks)
        } else {
            !self.is_met(lacks, has)
        };
        wins.then(|| zone.get())
    }

    /// If a stake has gone this colour's way for good, the points that show it.
    fn settled_for(&self, colour: Colour, stake: &PointSet, aim: Aim) -> Option<PointSet> {
        let (standing, is_owner) = (*stake & self.state.standing, self.owner(stake) == colour);
        let is_enough = matches!(aim, Aim::Capture | Aim::Join) || self.rules.claim.captors_live;
        if !is_owner && (is_enough || !standing.is_empty()) {
            return standing.is_empty().then_some(PointSet::EMPTY);
        }
        let held = self.held(colour);
        let all = held.stones | held.eyes;
        let shown: PointSet = match (is_owner, standing.is_empty()) {
            (true, false) if aim == Aim::Join => (standing & held.anchored).first()?.into(),
            (true, false) => (standing & held.stones).first()?.into(),
            _ if is_enough => return None,
            _ if is_owner == (aim == Aim::Clear) => (*stake & all).first()?.into(),
            _ => Some(*stake).filter(|it| it.is_subset(&all))?,
        };
        if shown.is_subset(&held.anchored) {
            return Some(shown.flood(&held.anchored));
        }
        // A point of an eye stays out of the zone if it touches every chain that relies on that
        // eye: the eye still counts if the loser fills that point.
        let group = shown.flood(&all);
        let free = |eye: PointSet| {
            let chains = eye.grown().flood(&held.stones).components().map(|chain| chain.grown());
            let relying = chains.filter(|beside| (eye & self.empty).is_subset(beside));
            relying.fold(eye & held.stones.grown(), |free, beside| free & beside)
        };
        Some(group - PointSet::union((group & held.eyes).components().map(free)))
    }

    /// Benson's test, in which anchored stones need no eyes.
    fn held(&self, colour: Colour) -> &Held {
        self.held[colour].get_or_init(|| {
            let (own, others) =
                (self.state.stones[colour], self.rules.claim.area - self.state.stones[colour]);
            let anchored = self.rules.anchors(self.state, colour).flood(&own);
            let open =
                self.rules.anchors(self.state, !colour) | (self.empty - (own - anchored).grown());
            let mut regions: Vec<PointSet> = (others - open.flood(&others)).components().collect();
            while regions.len() >= 2 {
                let has_two_eyes = |chain: &PointSet| {
                    let beside = chain.grown();
                    let is_vital = |it: &&PointSet| {
                        it.intersects(&beside) && (**it & self.empty).is_subset(&beside)
                    };
                    regions.iter().filter(is_vital).count() >= 2
                };
                let stones =
                    anchored | PointSet::union((own - anchored).components().filter(has_two_eyes));
                let before = regions.len();
                regions.retain(|region| (region.grown() & own).is_subset(&stones));
                if regions.len() == before {
                    return Held { anchored, stones, eyes: PointSet::union(regions) };
                }
            }
            Held { anchored, stones: anchored, eyes: PointSet::EMPTY }
        })
    }

    fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| {
            let winner = self.rules.claim.winner;
            let (own, anchors) =
                (self.state.stones[winner], self.rules.anchors(self.state, winner));
            let stones = anchors.flood(&own);
            let mut joined = Joined { stones, beside: anchors | stones.grown(), pairs: Vec::new() };
            let (mut loose, mut free): (Vec<PointSet>, _) =
                ((own - stones).components().collect(), self.empty);
            let pair = |chain: &PointSet, joined: &Joined, free: PointSet| {
                two_of(chain.grown() & joined.beside & free)
            };
            while let Some((at, pair)) =
                loose.iter().enumerate().find_map(|(at, it)| Some((at, pair(it, &joined, free)?)))
            {
                let chain = loose.remove(at);
                joined.stones |= chain;
                joined.beside |= chain.grown();
                joined.pairs.push((chain, pair));
                free -= pair;
            }
            joined
        })
    }

    /// The points that keep the joined stones among `needed` on the board.
    fn supports(&self, mut needed: PointSet) -> PointSet {
        let (joined, mut zone) = (self.joined(), PointSet::EMPTY);
        for (chain, pair) in joined.pairs.iter().rev() {
            if chain.intersects(&needed) {
                zone |= *pair;
                needed |= pair.grown();
            }
        }
        zone | needed.flood(&joined.stones)
    }

    /// If the winner can force a stake its way whoever is to move, the points that show it.
    fn forced(&self, stake: &PointSet, aim: Aim) -> Option<PointSet> {
        let (standing, joined) = (*stake & self.state.standing, self.joined());
        match (self.owner(stake) == self.rules.claim.winner, standing.is_empty()) {
            _ if self.rules.claim.captors_live => None,
            (true, false) => Some(self.supports((standing & joined.stones).first()?.into())),
            (true, true) if matches!(aim, Aim::Capture | Aim::Join) => None,
            (false, false) if aim == Aim::Join => {
                let regions = self.regions(&standing);
                let exits = self.rules.anchors(self.state, !self.rules.claim.winner);
                (!regions.intersects(&exits)).then(|| self.supports(regions.grown()))
            }
            (true, true) if aim == Aim::Clear => self.foothold(stake),
            (is_owner, is_gone) if is_owner && is_gone || aim == Aim::Clear => {
                let regions = self.regions(stake);
                let is_held =
                    regions.components().all(|it| self.eye_space(&it, &PointSet::EMPTY).is_some());
                is_held.then(|| self.supports(*stake | regions.grown()))
            }
            (_, true) => self.foothold(stake),
            (false, false) => {
                let regions = self.regions(&standing);
                let mut zone = self.supports(regions.grown());
                for region in regions.components() {
                    zone |= self.doomed(&region, &(standing & region))?;
                }
                let is_sure = aim == Aim::Capture || (standing & joined.beside).len() >= 2;
                Some(if is_sure { zone } else { zone | self.foothold(stake)? })
            }
        }
    }

    /// The zone that shows that the winner gets one of these points: it has a stone on one, or can
    /// connect at either of two, or encloses one.
    fn foothold(&self, points: &PointSet) -> Option<PointSet> {
        let joined = self.joined();
        if let Some(stone) = (*points & joined.stones).first() {
            return Some(self.supports(stone.into()));
        }
        let taken = PointSet::union(joined.pairs.iter().map(|&(_, pair)| pair));
        if let Some(pair) = two_of((*points & self.empty & joined.beside) - taken) {
            return Some(pair | self.supports(pair.grown()));
        }
        let mut regions = self.regions(points).components();
        Some(
            self.supports(
                regions.find(|it| self.eye_space(it, &PointSet::EMPTY).is_some())?.grown(),
            ),
        )
    }

    /// All that the loser can reach from these points.
    fn regions(&self, points: &PointSet) -> PointSet {
        points.flood(&(self.rules.claim.area - self.joined().stones))
    }

    /// The longest chain of these stones, if the winner can capture them all by filling the region.
    fn doomed(&self, region: &PointSet, stones: &PointSet) -> Option<PointSet> {
        let chains = stones.flood(&self.state.stones[!self.rules.claim.winner]).components();
        let main = chains.max_by_key(PointSet::len)?;
        let eye = self.eye_space(region, &main)?;
        let is_last = stones.is_subset(&main) || !eye.is_empty() && eye.is_subset(&main.grown());
        (is_last || self.eye_space(region, &PointSet::EMPTY).is_some()).then_some(main)
    }

    /// The one eye, at most, that the loser has in a region even if it may play as often as it likes
    /// while the stones `kept` stand. `None` if it may have more, or a way out.
    ///
    /// The winner can fill every point next to its stones, so none of those is an eye. Nor is a
    /// point that is the only liberty left to some stones, since they are captured there.
    fn eye_space(&self, region: &PointSet, kept: &PointSet) -> Option<PointSet> {
        self.one_eye(region, *region - self.joined().beside - *kept)
    }

    fn one_eye(&self, region: &PointSet, mut eyes: PointSet) -> Option<PointSet> {
        if region.intersects(&self.rules.anchors(self.state, !self.rules.claim.winner)) {
            return None;
        }
        while eyes.len() > 1 {
            let mut liberties = (*region - eyes).components().map(|block| block.grown() & eyes);
            let Some(last) = liberties.find(|liberties| liberties.len() == 1) else { break };
            eyes -= last;
        }
        (eyes.len() <= 2 && eyes.components().count() <= 1).then_some(eyes)
    }
}

fn two_of(points: PointSet) -> Option<PointSet> {
    Some(points.iter().take(2).collect()).filter(|pair: &PointSet| pair.len() == 2)
}
