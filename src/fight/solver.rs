//! Solves one site with each side moving first, and joins the two outcomes into a verdict.

use std::borrow::Borrow;
use std::sync::Arc;

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Move, Point, PointSet};
use goseki_life::{
    BestPlay, Classified, Classifier, Finding, Frame, Inquiry, Outcome, Proof, Turn, Walls,
};
use goseki_matrix::{Game, Solver};
use rustc_hash::FxHashMap;

use super::effort;
use super::next_move::NextMove;
use super::options::Options;
use super::site::{Site, SiteKey};
use super::solved::{FightProof, SolvedFight};
use super::split::Searched;
use super::verdict::Verdict;

const SEARCH_MEMORY: usize = 48 << 20;
const MATRIX_MEMORY: usize = 8 << 20;

/// Solves the fights of one position after another, and keeps its tables between them.
pub(crate) struct FightSolver {
    pub(super) options: Options,
    pub classifier: Classifier,
    pub(super) matrices: Solver,
    pub(super) searched: FxHashMap<SiteKey, Searched>,
    /// The most nodes for any one site.
    pub(super) deepest: u64,
    /// It is there during a scan for a game's history.
    pub(super) next_move: Option<NextMove>,
    /// Whether it tells the three verdicts of seki apart. If not, each is `Verdict::Seki`.
    pub(super) reads_safe_moves: bool,
}

/// What a site comes to.
pub(super) enum Solved {
    Fight(Box<SolvedFight>),
    /// Nobody is in danger.
    Peace,
    /// The game's next move seems to lose nothing there, so it was not proved.
    Routine,
    /// The search did not finish.
    Unread,
    /// It did not finish, but has ruled out a seki.
    NoSeki,
}

impl FightSolver {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            classifier: Classifier::new(SEARCH_MEMORY),
            matrices: Solver::with_memory(Game::Seki, MATRIX_MEMORY),
            searched: FxHashMap::default(),
            deepest: u64::MAX,
            next_move: None,
            reads_safe_moves: true,
        }
    }

    /// A solver for a count, which needs only the fates of the stones.
    pub fn for_a_count(options: Options) -> Self {
        Self { reads_safe_moves: false, ..Self::new(options) }
    }

    /// The verdict on a whole site. A proof must know which chains are safe, which is too costly for
    /// every site of a scan. So the site gets a guess in `frame` first, and a proof only if
    /// `is_wanted` likes that guess. The caller shows that the chains in `living` live. Once a seki
    /// is ruled out, each outcome gets at most `without_seki` nodes.
    pub(super) fn solve(
        &mut self,
        frame: &Frame,
        (site, living): (&Site, PointSet),
        is_wanted: &dyn Fn(&SolvedFight) -> bool,
        without_seki: u64,
        budget: &mut Budget,
    ) -> Solved {
        let (mut expected, mut guess) = (ByColour::from_fn(|_| Outcome::Seki), None);
        if frame.is_for_guesses() {
            if !site.looks_like_seki(&frame.setting.board) {
                let likely = site.likely_frame(frame);
                let inquiry = &mut self.classifier.inquire(&likely, budget);
                let nodes =
                    self.next_move.as_ref().map_or(without_seki, |it| it.nodes_for_a_guess(site));
                let first = match outcomes(inquiry, (expected, nodes), Finding::found) {
                    Ok(first) => first,
                    Err(unread) => return unread,
                };
                expected = ByColour::from_fn(|side| first[side].outcome());
                if self.next_move.as_mut().is_some_and(|it| it.is_routine(inquiry, site, expected))
                {
                    return Solved::Routine;
                }
            }
            let Some(verdict) = Verdict::of(expected) else { return Solved::Peace };
            let seki = if verdict.is_seki() { site.stones() } else { PointSet::EMPTY };
            let mut unproved = SolvedFight::unproved(site.clone(), Finding::Guessed(verdict), seki);
            unproved.first = ByColour::from_fn(|side| Finding::Guessed(expected[side]));
            // A ko may have stones that stand in seki, which only the proof tells.
            if !is_wanted(&unproved) && (verdict != Verdict::Ko || site.leaks()) {
                return Solved::Fight(Box::new(unproved));
            }
            guess = Some(unproved);
        }
        let frame = site.frame(&frame.setting, Walls::Safe(living));
        match (
            frame.map_or(Solved::Unread, |it| {
                self.prove(&it, site, (expected, without_seki), budget)
            }),
            guess,
        ) {
            (Solved::NoSeki, Some(guess)) if guess.verdict().is_seki() => Solved::NoSeki,
            (Solved::Unread | Solved::NoSeki, Some(guess)) => Solved::Fight(Box::new(guess)),
            (solved, _) => solved,
        }
    }

    pub(super) fn prove(
        &mut self,
        frame: &Frame,
        site: &Site,
        (expected, without_seki): (ByColour<Outcome>, u64),
        budget: &mut Budget,
    ) -> Solved {
        let inquiry = &mut self.classifier.inquire(frame, budget);
        let first = match outcomes(inquiry, (expected, without_seki), Finding::proved) {
            Ok(first) => first,
            Err(unread) => return unread,
        };
        let outcomes = ByColour::from_fn(|side| first[side].outcome());
        let Some(mut verdict) = Verdict::of(outcomes) else { return Solved::Peace };
        let (mut frame, mut moves, mut is_proved) = (frame.clone(), Vec::new(), true);
        frame.widen_to(ByColour::from_fn(|it| first.black.area_for(it) | first.white.area_for(it)));
        let inquiry = &mut self.classifier.inquire(&frame, budget);
        let Some(seki) = inquiry.standing(&first) else { return Solved::Unread };
        if verdict == Verdict::Seki && self.reads_safe_moves {
            let safe = Colour::BOTH.map(|side| has_safe_move(inquiry, site, side, &mut moves));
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
            proved: Some(Arc::new(FightProof { frame, first, moves })),
            living_walls: PointSet::EMPTY,
        }))
    }
}

/// Best play with each side first. `accept` says what will do: a proof, or a guess too.
fn outcomes<T: Borrow<BestPlay>>(
    inquiry: &mut Inquiry,
    (mut expected, without_seki): (ByColour<Outcome>, u64),
    accept: fn(Classified) -> Option<T>,
) -> Result<ByColour<T>, Solved> {
    // The attacker of the longest chain goes first. What it fails to do with the first move, it
    // will hardly do with the second, so its result is a good guess at the other.
    let side = !inquiry.frame.owner(&inquiry.frame.stakes()[0]);
    let may_be_seki = expected[side] == Outcome::Seki && inquiry.try_seki();
    let mut read = |side: Colour, expected: Outcome, may_be_seki: bool| {
        let (nodes, unread) =
            if may_be_seki { (u64::MAX, Solved::Unread) } else { (without_seki, Solved::NoSeki) };
        accept(inquiry.capped(nodes, |it| it.classify(&Turn::first(side), expected))).ok_or(unread)
    };
    let one = read(side, expected[side], may_be_seki)?;
    let outcome = one.borrow().outcome();
    if outcome.rank(side) < expected[!side].rank(side) {
        expected[!side] = outcome;
    }
    let other = read(!side, expected[!side], outcome == Outcome::Seki)?;
    let (black, white) = if side == Colour::Black { (one, other) } else { (other, one) };
    Ok(ByColour { black, white })
}

/// Whether a side has a move that keeps a seki. The proofs of the answer are added to `proofs`.
fn has_safe_move(
    inquiry: &mut Inquiry,
    site: &Site,
    side: Colour,
    proofs: &mut Vec<Proof>,
) -> Option<bool> {
    let (mut open, mut refutations) = (legal_moves(inquiry.frame, site, side), Vec::new());
    // One safe move is enough, so every move gets a glance before any gets more.
    for nodes in [effort::GLANCE, u64::MAX] {
        for point in std::mem::take(&mut open) {
            let turn = Turn::first(side).then(Move::Play(point));
            match inquiry.capped(nodes, |it| it.classify(&turn, Outcome::Kill(!side))) {
                Finding::Proved(proof) if proof.outcome() == Outcome::Seki => {
                    proofs.push(proof);
                    return Some(true);
                }
                Finding::Proved(proof) => refutations.push(proof),
                _ => open.push(point),
            }
        }
    }
    proofs.extend(refutations);
    open.is_empty().then_some(false)
}

/// A side's legal moves on a site's points. A site that is one side's alone also has those of the enemy
/// chains in play that it shares a liberty with.
pub(super) fn legal_moves(frame: &Frame, site: &Site, side: Colour) -> Vec<Point> {
    let (setting, mut points) = (&frame.setting, site.points());
    if site.pairs().next().is_none() {
        let enemy = frame.area() & setting.board.stones(!setting.owner(&site.stones()));
        points |= setting.board.liberties(&points.grown().flood(&enemy)) & frame.area();
    }
    let mut points = setting.symmetry.sorted(&points);
    points.retain(|&point| setting.board.clone().play(side, point).is_ok());
    points
}
