//! Solves one site with each side moving first, and joins the two outcomes into a verdict.

use std::borrow::Borrow;
use std::sync::Arc;

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet};
use goseki_life::{
    BestPlay, Classified, Classifier, Finding, Frame, Outcome, Proposal, Setting, Turn,
};
use goseki_matrix::{Game, Solver};
use rustc_hash::FxHashMap;

use super::effort;
use super::options::Options;
use super::site::{Site, SiteKey};
use super::solved::{FightProof, SolvedFight};
use super::verdict::Verdict;

const SEARCH_MEMORY: usize = 48 << 20;
const MATRIX_MEMORY: usize = 8 << 20;

/// Solves the fights of one position after another, and keeps its tables between them.
pub(crate) struct FightSolver {
    pub(super) options: Options,
    pub classifier: Classifier,
    pub(super) matrices: Solver,
    /// For each site that was searched: the board, and its fights or else the nodes that were not
    /// enough.
    pub(super) read: FxHashMap<SiteKey, (Board, Result<Vec<SolvedFight>, u64>)>,
    /// The most nodes for any one site.
    pub(super) deepest: u64,
}

/// What a site comes to.
pub(super) enum Solved {
    Fight(Box<SolvedFight>),
    /// Nobody is in danger.
    Peace,
    /// The search did not finish.
    Unread,
}

impl FightSolver {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            classifier: Classifier::new(SEARCH_MEMORY),
            matrices: Solver::with_memory(Game::Seki, MATRIX_MEMORY),
            read: FxHashMap::default(),
            deepest: u64::MAX,
        }
    }

    /// A site's chains as stakes, with every other chain proposed as a wall.
    pub(super) fn frame(
        &mut self,
        setting: &Setting,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<Frame> {
        let proposal = Proposal {
            stakes: site.chains(),
            areas: ByColour::from_fn(|_| site.points()),
            walls: setting.board.occupied(),
            ..Proposal::default()
        };
        self.classifier.frame(setting, &proposal, budget)
    }

    /// Best play with each side first. `accept` says what will do: a proof, or a guess too.
    fn outcomes<T: Borrow<BestPlay>>(
        &mut self,
        frame: &Frame,
        mut expected: ByColour<Outcome>,
        accept: fn(Classified) -> Option<T>,
        budget: &mut Budget,
    ) -> Option<ByColour<T>> {
        // The attacker of the longest chain goes first. What it fails to do with the first move, it
        // will hardly do with the second, so its result is a good guess at the other.
        let side = !frame.owner(&frame.stakes()[0]);
        if expected[side] == Outcome::Seki {
            self.classifier.try_seki(frame, budget);
        }
        let one =
            accept(self.classifier.classify(frame, &Turn::first(side), expected[side], budget))?;
        if one.borrow().outcome().rank(side) < expected[!side].rank(side) {
            expected[!side] = one.borrow().outcome();
        }
        let other =
            accept(self.classifier.classify(frame, &Turn::first(!side), expected[!side], budget))?;
        let (black, white) = if side == Colour::Black { (one, other) } else { (other, one) };
        Some(ByColour { black, white })
    }

    /// The verdict on a whole site. A site that is open to the rest of the board is costly to
    /// prove, so it gets a guess first, and a proof only if `is_wanted` likes that guess.
    pub(super) fn solve(
        &mut self,
        frame: &Frame,
        site: &Site,
        is_wanted: &dyn Fn(&SolvedFight) -> bool,
        budget: &mut Budget,
    ) -> Solved {
        let (mut expected, mut guess) = (ByColour::from_fn(|_| Outcome::Seki), None);
        if let Some(likely) = frame.likely().filter(|_| site.leaks()) {
            let Some(first) = self.outcomes(&likely, expected, Finding::found, budget) else {
                return Solved::Unread;
            };
            expected = ByColour::from_fn(|side| first[side].outcome());
            let Some(verdict) = Verdict::of(expected) else { return Solved::Peace };
            let seki = if verdict.is_seki() { site.stones() } else { PointSet::EMPTY };
            let unproved = SolvedFight::unproved(site.clone(), Finding::Guessed(verdict), seki);
            let unproved = SolvedFight {
                first: ByColour::from_fn(|side| Finding::Guessed(expected[side])),
                ..unproved
            };
            if !is_wanted(&unproved) {
                return Solved::Fight(Box::new(unproved));
            }
            guess = Some(unproved);
        }
        match (self.prove(frame, site, expected, budget), guess) {
            (Solved::Unread, Some(guess)) => Solved::Fight(Box::new(guess)),
            (solved, _) => solved,
        }
    }

    fn prove(
        &mut self,
        frame: &Frame,
        site: &Site,
        expected: ByColour<Outcome>,
        budget: &mut Budget,
    ) -> Solved {
        let Some(first) = self.outcomes(frame, expected, Finding::proved, budget) else {
            return Solved::Unread;
        };
        let outcomes = ByColour::from_fn(|side| first[side].outcome());
        let Some(mut verdict) = Verdict::of(outcomes) else { return Solved::Peace };
        let mut proved = FightProof { frame: frame.clone(), first, moves: Vec::new() };
        proved.frame.widen_to(ByColour::from_fn(|side| {
            PointSet::union(proved.all().map(|it| it.area_for(side)))
        }));
        let Some(seki) = self.classifier.standing(&proved.frame, &proved.first, budget) else {
            return Solved::Unread;
        };
        let mut is_proved = true;
        if verdict == Verdict::Seki {
            let safe = Colour::BOTH.map(|side| self.has_safe_move(&mut proved, site, side, budget));
            is_proved = !safe.contains(&None);
            verdict = match safe {
                [Some(false), Some(false)] => Verdict::CompleteSeki,
                [Some(black), Some(white)] if black != white => Verdict::SemiCompleteSeki,
                _ => Verdict::Seki,
            };
        }
        Solved::Fight(Box::new(SolvedFight {
            site: site.clone(),
            finding: Finding::Proved(verdict).proved_only_if(is_proved),
            first: ByColour::from_fn(|side| Finding::Proved(outcomes[side])),
            seki,
            proved: Some(Arc::new(proved)),
            living_walls: PointSet::EMPTY,
        }))
    }

    fn has_safe_move(
        &mut self,
        proved: &mut FightProof,
        site: &Site,
        side: Colour,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (mut open, mut refutations) =
            (legal_moves(&proved.frame.setting, site, side), Vec::new());
        for nodes in [effort::EASY_MOVE, u64::MAX] {
            for point in std::mem::take(&mut open) {
                let (turn, expected) =
                    (Turn::first(side).then(Move::Play(point)), Outcome::Kill(!side));
                match budget.capped(nodes, |part| {
                    self.classifier.classify(&proved.frame, &turn, expected, part)
                }) {
                    Finding::Proved(proof) if proof.outcome() == Outcome::Seki => {
                        proved.moves.push(proof);
                        return Some(true);
                    }
                    Finding::Proved(proof) => refutations.push(proof),
                    _ => open.push(point),
                }
            }
        }
        proved.moves.extend(refutations);
        open.is_empty().then_some(false)
    }
}

/// A side's legal moves on a site's points.
pub(super) fn legal_moves(setting: &Setting, site: &Site, side: Colour) -> Vec<Point> {
    let mut points = setting.symmetry.sorted(&site.points());
    points.retain(|&point| setting.board.clone().play(side, point).is_ok());
    points
}
