//! The search, on the fights, on the chains that the playouts leave in doubt and on large dead ones.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{
    BestPlay, Classified, Finding, Frame, Outcome, Proof, Proposal, Turn, bent_four,
    last_liberty_pairs,
};

use super::likeliest::{Choice, Searched, Stage, choose};
use super::{area, effort};
use crate::fight::{FightSolver, SolvedFight, WholeBoard};

/// A dead chain of this size is checked, since it may be a group.
const LARGE_DEAD: usize = 4;
const LARGEST_NAKADE: usize = 6;
/// Among more empty points, a search that overturns a clear guess ends at once, and most others do
/// not end at all.
const WIDE: usize = 12;
/// Among more empty points than this, a search that outlasts these nodes seldom ends, and then
/// nearly always confirms the guess, however close that was.
const WIDER: usize = 15;
/// No search of more empty points would end.
const WIDEST: usize = 30;

/// Stones whose status is proved, and what that rests on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grounds {
    pub stones: PointSet,
    pub area: PointSet,
    pub walls: PointSet,
    pub verified: Option<Verified>,
}

/// The status of every stone, and how sure that is.
pub(super) struct Statuses {
    pub dead: PointSet,
    pub seki: PointSet,
    pub unsettled: PointSet,
    pub grounds: Vec<Grounds>,
}

/// The stones among `dead` that lie in their own side's territory. Only dead stones could capture
/// them, so they stay.
fn sheltered(board: &Board, dead: &PointSet) -> PointSet {
    let free = board.empty() | *dead;
    let reach = |colour: Colour| (board.stones(colour) - *dead).grown().flood(&free);
    let (black, white) = (reach(Colour::Black), reach(Colour::White));
    (black - white) & board.stones(Colour::Black) | (white - black) & board.stones(Colour::White)
}

pub(super) struct StatusSearch<'a> {
    whole: &'a WholeBoard,
    judge: &'a mut FightSolver,
    stage: Stage,
    verifies: bool,
    searched: Searched,
    seki: PointSet,
    /// The stones of the fights, which are read whatever the playouts say.
    fought: PointSet,
    grounds: Vec<Grounds>,
}

impl<'a> StatusSearch<'a> {
    pub fn new(
        whole: &'a WholeBoard,
        judge: &'a mut FightSolver,
        stage: Stage,
        verifies: bool,
    ) -> Self {
        let (searched, seki, fought, grounds) = Default::default();
        Self { whole, judge, stage, verifies, searched, seki, fought, grounds }
    }

    pub fn run(mut self, fights: &[SolvedFight], budget: &mut Budget) -> Statuses {
        let (board, guess) = (self.whole.board(), self.whole.guess());
        fights.iter().for_each(|fight| self.take_in(fight, budget));
        if !self.whole.setting.rules.counts_area() {
            self.apply_japanese_rules(budget);
        }
        let first = choose(board, guess, &self.searched, self.stage);
        let nodes = if self.verifies { u64::MAX } else { effort::ALL_CHAINS * self.patience() };
        budget.capped(nodes, |budget| self.read_all(&first, budget));
        let last = choose(board, guess, &self.searched, self.stage);
        let sheltered = sheltered(board, &last.dead);
        self.grounds.iter_mut().for_each(|grounds| grounds.stones -= sheltered);
        let unsettled = last.unsure | self.searched.contested;
        Statuses { dead: last.dead - sheltered, seki: self.seki, unsettled, grounds: self.grounds }
    }

    /// Three points without capturing is a seki, and bent four in the corner is dead, although the
    /// playouts see neither. Bent four is often too open for a proof, so it is read as a guess.
    fn apply_japanese_rules(&mut self, budget: &mut Budget) {
        let (setting, guess) = (&self.whole.setting, self.whole.guess());
        let board = &setting.board;
        for pair in last_liberty_pairs(board, &(board.occupied() - self.seki)) {
            let area = pair[0] | pair[1];
            let proposal = Proposal {
                stakes: pair.into(),
                areas: ByColour::from_fn(|_| area),
                walls: guess.alive,
                ..Proposal::default()
            };
            let classifier = &mut self.judge.classifier;
            let Some(frame) = classifier.frame(setting, &proposal, budget) else { continue };
            let stones = budget
                .capped(effort::DOUBTFUL_CHAIN, |it| classifier.uncapturable_pair(&frame, it));
            self.seki |= stones;
            self.searched.alive |= stones;
            self.searched.dead -= stones;
            self.searched.contested -= stones;
            self.grounds.iter_mut().for_each(|grounds| grounds.stones -= stones);
        }
        for owner in Colour::BOTH {
            for space in bent_four(board, owner).components() {
                let stones = space.grown().flood(&board.stones(owner));
                if stones.intersects(&(setting.pass_alive | self.searched.dead | self.seki)) {
                    continue;
                }
                let area = space | stones | board.liberties(&stones);
                let is_dead = budget.capped(effort::CLOSE_CALL, |it| {
                    let frame = self.frame(stones, &area, board.occupied() - space, it)?;
                    let frame = frame.likely().unwrap_or(frame);
                    Some(self.judge.classifier.dies_without_threats(&frame, it))
                });
                if is_dead == Some(true) {
                    self.searched.dead |= stones;
                    self.searched.alive |= space & board.occupied();
                    self.searched.contested -= stones | space;
                }
            }
        }
    }

    fn frame(
        &mut self,
        stones: PointSet,
        area: &PointSet,
        walls: PointSet,
        budget: &mut Budget,
    ) -> Option<Frame> {
        let proposal = Proposal {
            stakes: vec![stones],
            areas: ByColour::from_fn(|_| *area),
            walls,
            ..Proposal::default()
        };
        (!budget.is_spent())
            .then(|| self.judge.classifier.frame(&self.whole.setting, &proposal, budget))?
    }

    /// The look of the board says less when the record stops early, so the search must say more.
    fn patience(&self) -> u64 {
        if self.stage == Stage::Passed { 1 } else { 3 }
    }

    /// A fight's seki, and the stones that it loses whoever starts or if one side does.
    fn take_in(&mut self, fight: &SolvedFight, budget: &mut Budget) {
        let seki = fight.seki;
        self.seki |= seki.stones;
        self.searched.alive |= seki.stones;
        let Some(proved) = fight.proved.as_deref() else { return };
        let [black, white] = Colour::BOTH.map(|side| {
            self.judge.classifier.dead(&proved.frame, &proved.first[side], budget) - seki.stones
        });
        self.searched.dead |= black & white;
        // A group that could make two eyes and has not stands in seki as the game was left.
        if Colour::BOTH
            .into_iter()
            .any(|it| fight.first[it].is_seki() && fight.first[!it].is_life())
        {
            self.seki |= fight.stones() - (black & white);
            self.searched.alive |= fight.stones() - (black & white);
            return;
        }
        self.fought |= fight.stones();
        // A few stones that can be picked off a seki are left to the reading of single chains.
        if seki.stones.is_empty() {
            self.searched.contested |= (black | white) - (black & white);
        }
        let stones = (seki.stones - seki.unproved) | black & white;
        let verified = self.verifies.then(|| self.judge.verify(proved, budget));
        self.note(Grounds {
            stones,
            area: fight.area(),
            walls: fight.walls(self.whole.board()),
            verified,
        });
    }

    fn note(&mut self, grounds: Grounds) {
        if matches!(grounds.verified, Some(Verified::Refuted(_))) {
            self.searched.contested |= grounds.stones;
        }
        self.grounds.push(grounds);
    }

    /// Large chains go first: the small ones round them mostly follow.
    fn read_all(&mut self, first: &Choice, budget: &mut Budget) {
        let (setting, guess) = (&self.whole.setting, self.whole.guess());
        let board = &setting.board;
        let known =
            self.searched.alive | self.searched.dead | guess.pass_alive | guess.pass_alive_eyes;
        let open =
            ((board.occupied() - guess.alive) | (board.occupied() & setting.closed) | self.fought)
                - known;
        let chains = Colour::BOTH.map(|colour| (open & board.stones(colour)).components());
        let mut chains: Vec<PointSet> = chains.into_iter().flatten().collect();
        chains.retain(|it| {
            it.len() >= LARGE_DEAD || !it.intersects(&guess.dead) || it.is_subset(&setting.closed)
        });
        setting.sort(&mut chains);
        let doubts = PointSet::union(chains.iter().copied());
        let mut given_up = PointSet::EMPTY;
        for stones in chains {
            let Some(owner) = stones.first().and_then(|stone| board.get(stone)) else { continue };
            let killed = self.searched.dead & board.stones(!owner);
            if budget.is_spent() || stones.intersects(&(given_up | killed.grown())) {
                continue;
            }
            let area = area::area(board, guess, &stones, &doubts);
            let (room, looks_dead) = ((area & board.empty()).len(), stones.intersects(&first.dead));
            let nodes = self.allowance(&stones, room, first);
            let read =
                budget.capped(nodes, |part| self.read((stones, owner), &area, looks_dead, part));
            match read.filter(|_| room <= WIDEST) {
                Some((frame, findings)) => self.conclude(&frame, findings, budget),
                None => given_up |= area,
            }
        }
    }

    /// The nodes for one chain.
    fn allowance(&self, stones: &PointSet, room: usize, first: &Choice) -> u64 {
        let is_close = stones.intersects(&first.close);
        let nodes = match (is_close, stones.intersects(&self.whole.guess().dead)) {
            _ if room > WIDEST => return 0,
            _ if stones.is_subset(&self.whole.setting.closed) => effort::ENCLOSED_CHAIN,
            (true, _) => effort::CLOSE_CALL,
            (false, false) => effort::DOUBTFUL_CHAIN,
            (false, true) => effort::DEAD_CHAIN,
        };
        let nodes = self.patience() * if room > WIDE && !is_close { nodes / 3 } else { nodes };
        if room > WIDER { nodes.min(effort::WIDE_AREA) } else { nodes }
    }

    /// Lets the side move first that is expected to lose, and then the other unless it does lose.
    fn read(
        &mut self,
        (stones, owner): (PointSet, Colour),
        area: &PointSet,
        looks_dead: bool,
        budget: &mut Budget,
    ) -> Option<(Frame, Vec<Classified>)> {
        let (setting, guess) = (&self.whole.setting, self.whole.guess());
        let frame = self.frame(stones, area, guess.alive, budget)?;
        let rim = frame.rim(&frame.area()).grown() & setting.board.empty();
        let is_black = |&it: &_| {
            (guess.share(Colour::Black, it), owner)
                > (guess.share(Colour::White, it), Colour::White)
        };
        let frame = frame.with_shared_rim(&frame.area(), rim.iter().filter(is_black).collect());
        let frame = frame.losing(guess.dead);
        let order = if looks_dead { [owner, !owner] } else { [!owner, owner] };
        let findings = self.findings(&frame, order, budget)?;
        let is_ko = |it: &Classified| it.map(BestPlay::outcome).is_ko();
        if let Some(ruled) = frame.hypothetical().filter(|_| findings.iter().any(is_ko))
            && let Some(findings) = self.findings(&ruled, order, budget)
        {
            self.searched.contested -= stones;
            return Some((ruled, findings));
        }
        Some((frame, findings))
    }

    fn findings(
        &mut self,
        frame: &Frame,
        order: [Colour; 2],
        budget: &mut Budget,
    ) -> Option<Vec<Classified>> {
        let (owner, mut findings) = (frame.owner(&frame.stones()), Vec::new());
        for first in order {
            let loss = if first == owner { Outcome::Kill(!owner) } else { Outcome::Life(owner) };
            let finding = self.judge.classifier.classify(frame, &Turn::first(first), loss, budget);
            if finding.map(BestPlay::outcome).found()? == loss {
                return Some(vec![finding]);
            }
            findings.push(finding);
        }
        Some(findings)
    }

    fn conclude(&mut self, frame: &Frame, findings: Vec<Classified>, budget: &mut Budget) {
        let (stones, classifier) = (frame.stones(), &mut self.judge.classifier);
        let outcomes: Vec<Outcome> =
            findings.iter().filter_map(|it| it.map(BestPlay::outcome).found()).collect();
        let proofs: Option<Vec<Proof>> = findings.into_iter().map(Finding::proved).collect();
        let all = |test: fn(Outcome) -> bool| outcomes.iter().copied().all(test);
        if all(|it| matches!(it, Outcome::Kill(_))) {
            self.searched.dead |= stones;
        } else if all(|it| it == Outcome::Seki) {
            // Stones in the eye of a seki are not killed either, as their captor has no safe stone.
            let captured = budget.capped(effort::DOUBTFUL_CHAIN, |it| {
                classifier.capture(frame, frame.owner(&stones), it)
            });
            if captured.map_or(stones.len() <= LARGEST_NAKADE, |(is_captured, _)| is_captured) {
                return;
            }
            self.searched.alive |= stones;
            *if proofs.is_some() { &mut self.seki } else { &mut self.searched.contested } |= stones;
        } else if all(|it| matches!(it, Outcome::Seki | Outcome::Life(_))) {
            self.searched.alive |= stones;
        } else {
            self.searched.contested |= stones;
            // At the end of a game nobody has a ko threat.
            let dies = |it| match it {
                Outcome::Ko { attacker, favours } => attacker == favours,
                outcome => matches!(outcome, Outcome::Kill(_)),
            };
            self.searched.dead |= if all(dies) { stones } else { PointSet::EMPTY };
        }
        if let Some(proofs) = proofs {
            let area = PointSet::union(proofs.iter().map(|it| it.area()));
            let verified = self.verifies.then(|| {
                let each = proofs
                    .iter()
                    .map(|proof| classifier.verify(frame, proof, proof.best(), budget));
                each.fold(Verified::Confirmed { positions: 0 }, Verified::and)
            });
            self.note(Grounds { stones, area, walls: frame.walls_round(&area), verified });
        }
    }
}
