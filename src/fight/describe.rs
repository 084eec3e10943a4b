//! The report on a fight: best play for each side, and what comes of each first move.

use goseki_checker::Verified;
use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet, Shape};
use goseki_life::{Finding, Inquiry, Outcome, Proof, Turn};

use super::count::one_sided_dame;
use super::options::{Detail, Options};
use super::overruled::overruled;
use super::report::{Fight, Opening, Trial};
use super::solved::SolvedFight;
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
            _ if solved.proved.as_ref().is_some_and(|it| it.is_by_liberties()) => {
                Level::LibertyGame
            }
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
            one_sided_dame: ByColour::default(),
            counted: PointSet::EMPTY,
            unproved: solved.seki.unproved,
        };
        self.explain(solved, &mut fight, budget);
        fight.kinds = self.kinds(board, solved, &fight, budget);
        fight
    }

    fn explain(&mut self, solved: &SolvedFight, fight: &mut Fight, budget: &mut Budget) {
        let Some(proved) = solved.proved.as_deref().filter(|_| fight.is_proved()) else { return };
        let Options { verify, detail, .. } = self.options;
        let explain = |inquiry: &mut Inquiry| {
            if verify {
                proved.rely_on(inquiry);
            }
            for side in Colour::BOTH {
                let (board, dead) =
                    (&proved.frame.setting.board, inquiry.lost(&proved.first[side]));
                fight.first[side].dead = dead;
                if matches!(proved.first[side].outcome(), Outcome::Exchange(_)) {
                    fight.exchange.get_or_insert(ByColour::from_fn(|it| dead & board.stones(it)));
                }
            }
            fight.one_sided_dame = one_sided_dame(inquiry, solved);
            fight.overruled = overruled(inquiry, &proved.first, fight);
            let shares = if verify { [0.1, 0.1] } else { [0.5, 1.0] };
            for (side, share) in
                Colour::BOTH.into_iter().zip(shares).filter(|_| detail >= Detail::Lines)
            {
                let (proof, opening) = (&proved.first[side], &mut fight.first[side]);
                inquiry.share(share, |it| add_lines(it, solved, proof, opening));
            }
        };
        fight.verified =
            self.classifier.inquire(&proved.frame, budget).verifying(verify, explain).1;
        if matches!(fight.verified, Some(Verified::Refuted(_))) {
            fight.withdraw(Finding::Unknown);
        }
    }
}

fn add_lines(inquiry: &mut Inquiry, solved: &SolvedFight, proof: &Proof, opening: &mut Opening) {
    let side = proof.turn().to_play;
    opening.line = inquiry.share(0.5, |it| line(it, proof));
    let other = solved.first[!side].found().filter(|_| solved.verdict() != Verdict::CompleteSeki);
    let expected = other.unwrap_or(Outcome::Kill(!side));
    for point in legal_moves(inquiry.frame, &solved.site, side) {
        opening.trials.push(inquiry.share(0.5, |it| trial(it, side, point, expected)));
    }
    opening.trials.sort_by_key(|trial| trial.point);
    // The loser's line starts with the move that resists longest, which may end worse than best
    // play does. Then show the longest line that keeps the outcome instead.
    let is_alike = |it: &&Trial| it.outcome.is_like(opening.outcome);
    if opening.advised().is_some_and(|it| it.outcome.is_proved() && !is_alike(&it)) {
        let longest = opening.trials.iter().filter(is_alike).max_by_key(|it| it.line.len());
        opening.line = longest.map(Trial::whole_line).unwrap_or_default();
    }
}

fn trial(inquiry: &mut Inquiry, side: Colour, point: Point, expected: Outcome) -> Trial {
    let found = inquiry.classify(&Turn::first(side).then(Move::Play(point)), expected).proved();
    let outcome = found.as_ref().map_or(Finding::Unknown, |it| Finding::Proved(it.outcome()));
    let (dead, line) = found.map(|it| (inquiry.lost(&it), line(inquiry, &it))).unwrap_or_default();
    Trial { point, outcome, line, dead, points: None }
}

/// Best play. For a seki that is just the move that makes it, or nothing if a pass keeps it.
pub(super) fn line(inquiry: &mut Inquiry, proof: &Proof) -> Vec<Move> {
    let best = proof.best().filter(|&by| by != Move::Pass);
    if proof.outcome() != Outcome::Seki {
        return inquiry.line(proof, best);
    }
    Vec::from_iter(best.filter(|_| inquiry.keeps(proof, Move::Pass) != Some(true)))
}
