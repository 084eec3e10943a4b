//! The search, on the fights, on the chains that the playouts leave in doubt and on large dead ones.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{
    BestPlay, Classified, Finding, Frame, Inquiry, Outcome, Proof, Proposal, Setting, Survey, Turn,
    Walls, bent_four, last_liberty_pairs,
};
use goseki_ownership::{Effort, Guess};
use goseki_record::Position;

use super::likeliest::{Choice, Searched, Stage, choose};
use super::options::Options;
use super::stones::{Grounds, StoneStatus};
use super::{area, effort};
use crate::fight::{self, Detail, FightSolver, SolvedFight};

/// A dead chain of more stones than this is read, since it may be a group. One of just so many is read
/// if it has at most `NAKADE_SPACE` empty points round it, since it may be in seki inside an eye.
const SMALL_DEAD: usize = 3;
const NAKADE_SPACE: usize = 5;
const LARGEST_NAKADE: usize = 6;
/// Among more empty points, a search that overturns a clear guess ends at once, and most others do
/// not end at all.
const WIDE: usize = 12;
/// Among more empty points than this, a search that outlasts these nodes seldom ends, and then
/// nearly always confirms the guess, however close that was.
const WIDER: usize = 15;
/// No search of more empty points would end.
const WIDEST: usize = 30;

fn is_worth_reading(board: &Board, dead: &PointSet) -> bool {
    dead.len() > SMALL_DEAD
        || dead.len() == SMALL_DEAD && dead.grown().flood(&board.empty()).len() <= NAKADE_SPACE
}

/// The stones among `dead` that no living enemy stone can reach, as in their own side's territory.
/// Nothing could capture them, so they stay.
fn sheltered(board: &Board, dead: &PointSet) -> PointSet {
    let free = board.empty() | *dead;
    let reach = |colour: Colour| (board.stones(colour) - *dead).grown().flood(&free);
    let (black, white) = (reach(Colour::Black), reach(Colour::White));
    *dead & ((board.stones(Colour::Black) - white) | (board.stones(Colour::White) - black))
}

/// Finds the status of every stone: by pass-alive stones, playouts, the fights' sekis, and then the
/// exact search on what is still in doubt.
pub(super) fn statuses(position: &Position, options: &Options, budget: &mut Budget) -> StoneStatus {
    let (board, rules) = (&position.board, options.rule_set.nearest());
    let asked = fight::Options { rules, detail: Detail::Verdicts, ..Default::default() };
    let mut setting = Setting::new(board, rules);
    setting.is_over = true;

    let solver = &mut FightSolver::for_a_count(asked);
    let fights = budget.capped(asked.default_nodes(), |budget| solver.fights(&setting, budget));
    let (setting, stage, verifies) = (&setting, Stage::of(position), options.verify);
    let (searched, seki, fought, grounds) = Default::default();
    let search = StatusSearch {
        setting,
        guess: &setting.playouts().refined(board, Effort::NORMAL),
        solver,
        stage,
        is_played: position.last_move.is_some(),
        verifies,
        searched,
        seki,
        fought,
        grounds,
    };
    let mut statuses = search.run(&fights, budget);
    for fight in fights.iter().filter(|_| options.rule_set.counts_area()) {
        let Some(proved) = &fight.proved else { continue };
        let inquiry = &mut solver.classifier.inquire(&proved.frame, budget);
        let (dame, so_far) = (fight::one_sided_dame(inquiry, fight), statuses.one_sided_dame);
        statuses.one_sided_dame = ByColour::from_fn(|side| so_far[side] | dame[side]);
    }
    statuses.exhausted = budget.is_spent();
    if let Some(chosen) = options.dead {
        statuses = statuses.overruled(board, &chosen);
    }
    statuses.with_seki(board, &options.seki)
}

struct StatusSearch<'a> {
    setting: &'a Setting,
    guess: &'a Guess,
    solver: &'a mut FightSolver,
    stage: Stage,
    /// Whether it is a game, and no diagram.
    is_played: bool,
    verifies: bool,

    searched: Searched,
    seki: PointSet,
    /// The stones of the fights, which are read whatever the playouts say.
    fought: PointSet,
    grounds: Vec<Grounds>,
}

impl StatusSearch<'_> {
    fn run(mut self, fights: &[SolvedFight], budget: &mut Budget) -> StoneStatus {
        let (board, guess) = (&self.setting.board, self.guess);
        fights.iter().for_each(|fight| self.take_in(fight, budget));
        if !self.setting.rules.counts_area() {
            self.apply_japanese_rules(budget);
        }
        let first = choose(board, guess, &self.searched, self.stage);
        let nodes = if self.verifies { u64::MAX } else { effort::ALL_CHAINS * self.patience() };
        budget.capped(nodes, |budget| self.read_all(&first, budget));
        let last = choose(board, guess, &self.searched, self.stage);
        let sheltered = sheltered(board, &last.dead);
        self.grounds.iter_mut().for_each(|grounds| grounds.stones -= sheltered);
        StoneStatus {
            guess: guess.clone(),
            dead: last.dead - sheltered,
            unsettled: (last.unsure - self.seconded(last.unsure, &last)) | self.searched.contested,
            suspects: board.occupied() - guess.alive - (last.dead - sheltered),
            one_sided_dame: ByColour::default(),
            exhausted: false,
            shared_life: self.seki,
            grounds: self.grounds,
            chosen: PointSet::EMPTY,
        }
    }

    /// Three points without capturing is a seki, and bent four in the corner is dead, although the
    /// playouts see neither. Bent four is often too open for a proof, so it is read as a guess.
    fn apply_japanese_rules(&mut self, budget: &mut Budget) {
        let (setting, guess) = (self.setting, self.guess);
        let board = &setting.board;
        for pair in last_liberty_pairs(board, &(board.occupied() - self.seki)) {
            let proposal = Proposal::new(
                pair.into(),
                pair[0] | pair[1],
                Walls::Assumed(board.occupied() - guess.dead),
            );
            let Some(frame) = Frame::new(setting, &proposal) else { continue };
            let mut inquiry = self.solver.classifier.inquire(&frame, budget);
            let stones = inquiry.capped(effort::DOUBTFUL_CHAIN, |it| it.uncapturable_pair());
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
                    let proposal =
                        Proposal::new(vec![stones], area, Walls::Assumed(board.occupied() - space));
                    let frame = self.frame(&proposal, it)?;
                    let frame = frame.likely().unwrap_or(frame);
                    Some(self.solver.classifier.inquire(&frame, it).dies_without_threats())
                });
                if is_dead == Some(true) {
                    self.searched.dead |= stones;
                    self.searched.alive |= space & board.occupied();
                    self.searched.contested -= stones | space;
                }
            }
        }
    }

    fn frame(&self, proposal: &Proposal, budget: &Budget) -> Option<Frame> {
        (!budget.is_spent()).then(|| Frame::new(self.setting, proposal))?
    }

    /// The look of the board says less when the record stops early, so the search must say more. In
    /// the middle game the count is crude whatever it says.
    fn patience(&self) -> u64 {
        if self.stage == Stage::Passed || self.is_middle_game() { 1 } else { 3 }
    }

    fn is_middle_game(&self) -> bool {
        self.is_played && self.stage == Stage::Stopped && !self.setting.is_finished()
    }

    /// A fight's seki, and the stones that it loses whoever starts or if one side does.
    fn take_in(&mut self, fight: &SolvedFight, budget: &mut Budget) {
        let seki = fight.seki;
        self.seki |= seki.stones;
        self.searched.alive |= seki.stones;
        let Some(proved) = fight.proved.as_deref() else { return };
        // The playouts may lose a wall that the proof has found safe, and the seki would then be none.
        if !seki.stones.is_empty() {
            self.searched.alive |= fight.walls(&self.setting.board);
        }
        let mut inquiry = self.solver.classifier.inquire(&proved.frame, budget);
        let ([black, white], verified) = inquiry.verifying(self.verifies, |inquiry| {
            if self.verifies {
                proved.rely_on(inquiry);
            }
            Colour::BOTH.map(|it| inquiry.dead(&proved.first[it]) - seki.stones)
        });
        self.searched.dead |= black & white;
        if fight.is_left_in_seki() {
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

        let (area, walls) = (fight.area(), fight.walls(&self.setting.board));
        self.note(Grounds { stones, area, walls, verified });
    }

    fn note(&mut self, grounds: Grounds) {
        if matches!(grounds.verified, Some(Verified::Refuted(_))) {
            self.searched.contested |= grounds.stones;
        }
        self.grounds.push(grounds);
    }

    /// Large chains go first: the small ones round them mostly follow.
    fn read_all(&mut self, first: &Choice, budget: &mut Budget) {
        let (setting, guess) = (self.setting, self.guess);
        let board = &setting.board;
        let known =
            self.searched.alive | self.searched.dead | guess.pass_alive | guess.pass_alive_eyes;
        let open =
            ((board.occupied() - guess.alive) | (board.occupied() & setting.closed) | self.fought)
                - known;
        let mut chains: Vec<PointSet> = board.parts(open).collect();
        chains.retain(|it| {
            is_worth_reading(board, it)
                || !it.intersects(&guess.dead)
                || it.is_subset(&setting.closed)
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

    /// The stones among these whose likeliest status the network is sure of too. It errs in other
    /// places than the playouts do, but both take many a long chain in seki for dead.
    fn seconded(&self, stones: PointSet, choice: &Choice) -> PointSet {
        if stones.is_empty() {
            return stones;
        }
        let Survey { kept, lost, .. } = *self.setting.network_survey();
        let short = self.setting.board.parts(stones).filter(|it| it.len() <= LARGEST_NAKADE);
        (stones - self.fought)
            & (PointSet::union(short) & choice.dead & lost | (kept - choice.dead))
    }

    /// The nodes for one chain.
    fn allowance(&self, stones: &PointSet, room: usize, first: &Choice) -> u64 {
        let (setting, is_close) = (self.setting, stones.intersects(&first.close));

        let nodes = match (is_close, stones.intersects(&self.guess.dead)) {
            _ if room > WIDEST => return 0,
            _ if stones.is_subset(&setting.closed) => effort::CLOSE_CALL,
            (false, true) => effort::CLEAR_CHAIN,
            _ if self.seconded(*stones, first) == *stones => effort::CLEAR_CHAIN,
            (true, _) => effort::CLOSE_CALL,
            (false, false) => effort::DOUBTFUL_CHAIN,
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
        let (setting, guess) = (self.setting, self.guess);
        let frame =
            self.frame(&Proposal::new(vec![stones], *area, Walls::Assumed(guess.alive)), budget)?;
        let rim = frame.rim(&frame.area()).grown() & setting.board.empty();
        let is_black = |&it: &_| {
            (guess.share(Colour::Black, it), owner)
                > (guess.share(Colour::White, it), Colour::White)
        };
        let frame = frame.with_shared_rim(&frame.area(), rim.iter().filter(is_black).collect());
        let frame = frame.losing(guess.dead);
        let order = if looks_dead { [owner, !owner] } else { [!owner, owner] };
        let found = findings(&mut self.solver.classifier.inquire(&frame, budget), order)?;
        let is_ko = |it: &Classified| it.map(BestPlay::outcome).is_ko();
        let ruled = frame.hypothetical().filter(|_| found.iter().any(is_ko));
        let ruled = ruled.and_then(|it| {
            Some((findings(&mut self.solver.classifier.inquire(&it, budget), order)?, it))
        });
        let is_ruled = ruled.is_some();
        if is_ruled {
            self.searched.contested -= stones;
        }
        let (found, frame) = ruled.unwrap_or((found, frame));
        // Which chains are safe is worth finding out only where the guess owes nothing to its rim.
        let proposal = Proposal::new(vec![stones], *area, Walls::default());
        let is_firm =
            found.iter().all(|it| it.map(|it| it.needs_no_rim(&frame)).found() == Some(true));

        // In the middle game that takes the network, which stones that nobody doubts are not worth.
        let is_plain = self.is_middle_game() && !self.verifies && stones.intersects(&guess.dead);
        let proved = (is_firm && !is_plain).then(|| {
            let frame = self.frame(&proposal, budget)?;
            let frame = if is_ruled { frame.hypothetical()? } else { frame };
            let nodes = if frame.likely().is_some() { effort::OPEN_PROOF } else { u64::MAX };

            let inquiry = &mut self.solver.classifier.inquire(&frame, budget);
            let found = inquiry.capped(nodes, |it| findings(it, order))?;
            Some((frame, found))
        });
        proved.flatten().or(Some((frame, found)))
    }

    fn conclude(&mut self, frame: &Frame, findings: Vec<Classified>, budget: &mut Budget) {
        let (stones, mut inquiry) = (frame.stones(), self.solver.classifier.inquire(frame, budget));
        let outcomes: Vec<Outcome> =
            findings.iter().filter_map(|it| it.map(BestPlay::outcome).found()).collect();
        let proofs: Option<Vec<Proof>> = findings.into_iter().map(Finding::proved).collect();
        let all = |test: fn(Outcome) -> bool| outcomes.iter().copied().all(test);
        if all(|it| matches!(it, Outcome::Kill(_))) {
            self.searched.dead |= stones;
        } else if all(|it| it == Outcome::Seki) {
            // Stones that could be saved in seki by sparing a dead group are in no seki.
            let enemy = frame.area() & frame.setting.board.stones(!frame.owner(&stones));
            if !enemy.is_empty() && enemy.is_subset(&self.searched.dead) {
                return;
            }
            // Stones in the eye of a seki are not killed either, as their captor has no safe stone.
            let captured =
                inquiry.capped(effort::DOUBTFUL_CHAIN, |it| it.capture(frame.owner(&stones)));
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
            let verified = self.verifies.then(|| inquiry.verify(&proofs));
            self.note(Grounds { stones, area, walls: frame.walls_round(&area), verified });
        }
    }
}

/// The outcome with each side first, in this order, or only the one in which the side to move loses.
fn findings(inquiry: &mut Inquiry, order: [Colour; 2]) -> Option<Vec<Classified>> {
    let (owner, mut findings) = (inquiry.frame.owner(&inquiry.frame.stones()), Vec::new());
    for first in order {
        let loss = if first == owner { Outcome::Kill(!owner) } else { Outcome::Life(owner) };
        let finding = inquiry.classify(&Turn::first(first), loss);
        if finding.map(BestPlay::outcome).found()? == loss {
            return Some(vec![finding]);
        }
        findings.push(finding);
    }
    Some(findings)
}
