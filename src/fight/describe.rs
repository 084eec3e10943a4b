//! The report on a fight: best play for each side, and what comes of each first move.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet, Shape};
use goseki_life::{Finding, Frame, Outcome, Proof, Turn};

use super::options::Detail;
use super::report::{Fight, Opening, Trial};
use super::solved::{FightProof, SolvedFight};
use super::solver::{FightSolver, legal_moves};
use super::verdict::{Level, Verdict};

impl FightSolver {
    /// The report, with as much explanation as the options ask and the budget allows.
    pub(super) fn report(
        &mut self,
        board: &Board,
        solved: &SolvedFight,
        budget: &mut Budget,
    ) -> Fight {
        let (chains, matrix) = self.liberty_matrix(board, &solved.site);
        let empty = board.liberties(&solved.stones());
        let points = (solved.stones() | empty.grown()) & board.size().points();
        let level = match solved.proved.as_ref().map(|it| &it.frame) {
            Some(frame) if frame.is_pure() && frame.frees_all() => Level::Matrix,
            Some(frame) if frame.is_pure() => Level::FirstCapture,
            _ => Level::FullSearch,
        };
        let mut fight = Fight {
            chains,
            matrix,
            finding: solved.finding,
            level,
            overruled: None,
            first: ByColour::from_fn(|side| Opening::bare(solved.first[side])),
            exchange: None,
            area: solved.area(),
            walls: solved.walls(board),
            verified: None,
            kinds: Vec::new(),
            shape: Shape::of(board, &points, &solved.stones(), None),
            one_sided_dame: self.one_sided_dame(solved, budget),
            counted: PointSet::EMPTY,
        };
        if let Some(proved) = solved.proved.as_deref().filter(|_| fight.is_proved()) {
            self.explain(solved, proved, &mut fight, budget);
        }
        fight.kinds = self.kinds(board, solved, &fight, budget);
        fight
    }

    fn explain(
        &mut self,
        solved: &SolvedFight,
        proved: &FightProof,
        fight: &mut Fight,
        budget: &mut Budget,
    ) {
        let board = &proved.frame.setting.board;
        for side in Colour::BOTH {
            let dead = self.classifier.dead(&proved.frame, &proved.first[side], budget);
            let opening = &mut fight.first[side];
            opening.dead = dead;
            if matches!(opening.outcome.found(), Some(Outcome::Exchange(_))) {
                fight.exchange.get_or_insert(ByColour::from_fn(|it| dead & board.stones(it)));
            }
        }
        fight.overruled = self.overruled(proved, fight, budget);
        if self.options.verify {
            fight.verified = Some(budget.share(0.8, |part| self.verify(proved, part)));
            if matches!(fight.verified, Some(Verified::Refuted(_))) {
                return fight.withdraw(Finding::Unknown);
            }
        }
        if self.options.detail >= Detail::Lines {
            for (side, share) in [(Colour::Black, 0.5), (Colour::White, 1.0)] {
                budget.share(share, |part| {
                    self.explain_opening(solved, proved, &mut fight.first[side], side, part)
                });
            }
        }
    }

    pub fn verify(&mut self, proved: &FightProof, budget: &mut Budget) -> Verified {
        let each = proved
            .all()
            .map(|proof| self.classifier.verify(&proved.frame, proof, proof.best(), budget));
        each.fold(Verified::Confirmed { positions: 0 }, Verified::and)
    }

    fn explain_opening(
        &mut self,
        solved: &SolvedFight,
        proved: &FightProof,
        opening: &mut Opening,
        side: Colour,
        budget: &mut Budget,
    ) {
        let FightProof { frame, first, .. } = proved;
        opening.line = budget.share(0.5, |part| self.line(frame, &first[side], part));
        let expected = if solved.verdict() == Verdict::CompleteSeki {
            Outcome::Kill(!side)
        } else {
            first[!side].outcome()
        };
        for point in legal_moves(&frame.setting, &solved.site, side) {
            opening
                .trials
                .push(budget.share(0.5, |part| self.trial(frame, (side, point), expected, part)));
        }
        opening.trials.sort_by_key(|trial| trial.point);
        // The loser's line starts with the move that resists longest, which may end worse than best
        // play does. Then show the longest line that keeps the outcome instead.
        let differs = |it: &Trial| it.outcome.is_proved() && !it.outcome.is_like(opening.outcome);
        if opening
            .trials
            .iter()
            .any(|it| opening.line.first() == Some(&Move::Play(it.point)) && differs(it))
        {
            let alike = opening
                .trials
                .iter()
                .filter(|it| it.outcome.is_like(opening.outcome))
                .max_by_key(|it| it.line.len());
            opening.line = alike.map(Trial::whole_line).unwrap_or_default();
        }
    }

    fn trial(
        &mut self,
        frame: &Frame,
        (side, point): (Colour, Point),
        expected: Outcome,
        budget: &mut Budget,
    ) -> Trial {
        let turn = Turn::first(side).then(Move::Play(point));
        let mut trial = Trial::bare(point, Finding::Unknown);
        if let Some(proof) = self.classifier.classify(frame, &turn, expected, budget).proved() {
            trial.outcome = Finding::Proved(proof.outcome());
            trial.dead = self.classifier.dead(frame, &proof, budget);
            trial.line = self.line(frame, &proof, budget);
        }
        trial
    }

    /// Best play. For a seki that is just the move that makes it, or nothing if a pass keeps it.
    pub(super) fn line(&mut self, frame: &Frame, proof: &Proof, budget: &mut Budget) -> Vec<Move> {
        let best = proof.best().filter(|&by| by != Move::Pass);
        if proof.outcome() != Outcome::Seki {
            return self.classifier.line(frame, proof, best, budget);
        }
        best.filter(|_| self.classifier.keeps(frame, proof, Move::Pass, budget) != Some(true))
            .into_iter()
            .collect()
    }
}
