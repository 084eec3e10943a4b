//! What a fight is worth: its exact count, and the dame that only one side can fill.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, Move, Point, PointSet};
use goseki_life::{Inquiry, Outcome, Turn};

use super::effort;
use super::report::{Fight, Opening, Trial};
use super::solved::{FightProof, SolvedFight};
use super::solver::FightSolver;
use super::verdict::Verdict;

impl FightSolver {
    /// Counts each opening and each trial, if the fight is small enough.
    pub(super) fn count(&mut self, solved: &SolvedFight, fight: &mut Fight, budget: &mut Budget) {
        let Some(FightProof { frame, .. }) = solved.proved.as_deref() else { return };
        // A count with no ko threats would say little about a ko.
        let is_countable = fight.is_proved() && fight.verdict() != Verdict::Ko;
        let Some(counted) = frame.counted().filter(|_| is_countable) else { return };
        let nodes = budget.left() / 2;
        self.classifier.inquire(frame, budget).capped(nodes, |inquiry| {
            let [black, white] = Colour::BOTH.map(|side| inquiry.points(&Turn::first(side)));
            if black.is_some() && white.is_some() {
                (fight.first.black.points, fight.first.white.points) = (black, white);
                fight.counted = counted;
                for side in Colour::BOTH {
                    count_trials(inquiry, side, &mut fight.first[side]);
                }
            }
        });
    }
}

/// The shared liberties of a seki that one side can fill and the other cannot. They are filled
/// one at a time, since two points that are each safe may not be safe together.
pub(crate) fn one_sided_dame(inquiry: &mut Inquiry, solved: &SolvedFight) -> ByColour<PointSet> {
    let mut gained: ByColour<PointSet> = ByColour::default();
    let has_safe_move =
        matches!(solved.finding.proved(), Some(Verdict::Seki | Verdict::SemiCompleteSeki));
    let Some(proved) = solved.proved.as_deref().filter(|_| has_safe_move) else {
        return gained;
    };
    let (mut board, mut played) = (proved.frame.setting.board.clone(), Vec::new());
    let liberties = |side: Colour| board.liberties(&(solved.stones() & board.stones(side)));
    let shared = liberties(Colour::Black) & liberties(Colour::White);
    inquiry.capped(effort::LONG_SEARCH, |inquiry| {
        for point in proved.frame.setting.symmetry.sorted(&shared) {
            let after = |side: Colour| Turn {
                played: [&played[..], &[(side, Move::Play(point))]].concat(),
                to_play: !side,
            };
            let [black, white] = Colour::BOTH.map(|side| {
                if !stays(&board, side, point) {
                    return Some(false);
                }
                let found = inquiry.classify(&after(side), Outcome::Seki);
                found.proved().map(|it| it.outcome() == Outcome::Seki)
            });
            let side = match black.zip(white) {
                Some((true, false)) => Colour::Black,
                Some((false, true)) => Colour::White,
                _ => continue,
            };
            played = after(side).played;
            board.force(side, point);
            gained[side].insert(point);
        }
    });
    gained
}

/// Counts each first move. If one with the same outcome gains more points than the advised move, it
/// takes its place.
fn count_trials(inquiry: &mut Inquiry, side: Colour, opening: &mut Opening) {
    for trial in &mut opening.trials {
        trial.points = inquiry.points(&Turn::first(side).then(Move::Play(trial.point)));
    }
    let gain = |trial: &&Trial| trial.points.map(|lead| side.sign() * lead);
    let is_alike = |it: &&Trial| it.outcome.is_like(opening.outcome);
    let best = opening.trials.iter().filter(is_alike).max_by_key(gain);
    if let Some((advised, best)) = opening.advised().filter(is_alike).zip(best)
        && gain(&advised) < gain(&best)
    {
        opening.line = best.whole_line();
    }
}

/// Whether a stone at this point captures nothing and has two or more liberties. A throw-in or a
/// capture inside an eye may keep a seki too, but neither is a dame.
fn stays(board: &Board, side: Colour, point: Point) -> bool {
    let mut board = board.clone();
    board.force(side, point)[!side].is_empty()
        && board.chain(point).is_some_and(|chain| chain.liberties.len() >= 2)
}
