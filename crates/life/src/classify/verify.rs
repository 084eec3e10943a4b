//! Hands proofs to the checker.

use goseki_checker::{self as checker, Claim, Strategy, Verified};
use goseki_dfpn::Budget;
use goseki_go::{Colour, Move};

use super::classifier::{Classifier, Inquiry};
use super::effort;
use super::frame::Frame;
use super::proof::{Lemma, Proof};
use crate::search::{Pruning, Query, Question, Threats, Turn};

/// The winner's moves in one lemma.
struct Replies<'a> {
    inquiry: Inquiry<'a>,
    /// Searches with ever fewer static rules. The usual one stops where a rule decides, as at a dead
    /// shape, and the checker may want the moves that show it.
    plainer: &'a mut [Classifier; 2],
    lemma: &'a Lemma,
}

/// The likeliest move, other than a pass or those `tried`, that a short search shows to win.
fn other_win(
    query: &mut dyn Query,
    turn: &Turn,
    tried: &[Move],
    budget: &mut Budget,
) -> Option<Move> {
    let mut candidates = query.candidates(turn);
    candidates
        .retain(|it| it.by != Move::Pass && it.wins != Some(false) && !tried.contains(&it.by));
    candidates.sort_by_key(|it| it.doubt);
    candidates.iter().map(|it| it.by).find(|&by| {
        let after = budget.capped(effort::OTHER_WIN, |it| query.answer(&turn.then(by), it));
        after.is_some_and(|it| it.winner == turn.to_play)
    })
}

impl Strategy for Replies<'_> {
    fn reply(
        &mut self,
        played: &[(Colour, Move)],
        must_press: bool,
        tried: &[Move],
    ) -> Option<Move> {
        let (Inquiry { classifier, frame, budget }, lemma) = (&mut self.inquiry, self.lemma);
        let turn = Turn { played: played.to_vec(), to_play: lemma.winner };
        let is_new = |by: &Move| !tried.contains(by);
        if frame.is_pure {
            return classifier.pure(frame)?.best(&turn, budget).filter(is_new);
        }
        if turn == lemma.turn && lemma.best() != Move::Pass {
            return lemma.by.filter(is_new);
        }

        let scene = (lemma.winner, &lemma.area);
        for classifier in std::iter::once(&mut **classifier).chain(&mut *self.plainer) {
            let query = classifier.pose(frame, scene, &lemma.question, &turn)?;
            let answer = query.answer(&turn, budget)?;
            if answer.winner != lemma.winner {
                break;
            }
            let by = answer.by.filter(|&by| by != Move::Pass || !must_press).filter(is_new);
            if by.is_some() {
                return by;
            }
        }
        // A plainer search may lose what a static rule wins, since it gives the crawler in a lane more than
        // the board does. If the usual search loses too, the pass lets the checker find the refutation.
        let query = classifier.pose(frame, scene, &lemma.question, &turn)?;
        other_win(query, &turn, tried, budget).or(Some(Move::Pass).filter(is_new))
    }

    fn may_go_on(&mut self) -> bool {
        self.inquiry.budget.spend(effort::CHECKED_POSITION)
    }
}

impl Inquiry<'_> {
    /// Runs `work`, and then has the checker replay every answer that it relied on: those of each
    /// proof, of each dead stone, of each stone in seki and of each move that keeps an outcome.
    /// Unless that `is_wanted`, it only runs `work`.
    pub fn verifying<T>(
        &mut self,
        is_wanted: bool,
        work: impl FnOnce(&mut Inquiry) -> T,
    ) -> (T, Option<Verified>) {
        self.classifier.relied_on = is_wanted.then(Vec::new);
        let result = work(self);
        (result, self.classifier.relied_on.take().map(|lemmas| self.replay(&lemmas)))
    }

    /// The same for proofs that were found earlier.
    pub fn verify<'p>(&mut self, proofs: impl IntoIterator<Item = &'p Proof>) -> Verified {
        self.replay(&Vec::from_iter(proofs.into_iter().flat_map(|it| it.lemmas.clone())))
    }

    /// The same for single answers.
    pub fn replay(&mut self, lemmas: &[Lemma]) -> Verified {
        let plain = Pruning { nakade: false, races: false, ..Pruning::ALL };
        let mut plainer = [plain, Pruning { death: false, links: false, ..plain }]
            .map(|it| Classifier::with(self.classifier.reader.with_pruning(it)));
        let replay = |lemma: &Lemma| {
            let inquiry = self.classifier.inquire(self.frame, self.budget);
            let mut replies = Replies { inquiry, plainer: &mut plainer, lemma };
            checker::verify(&claim(self.frame, lemma), &mut replies)
        };
        let start = Verified::Confirmed { positions: 0 };
        lemmas.iter().map(replay).fold(start, Verified::and)
    }

    /// Notes a proof for [`Self::verifying`]. `best` is the first move that is shown with it, if that
    /// is not its own.
    pub fn rely_on_proof(&mut self, proof: &Proof, best: Option<Move>) {
        let best = best.filter(|&by| Some(by) != proof.best() && proof.best().is_some());
        if self.classifier.relied_on.is_none() {
            return;
        }
        if let Some(by) = best.filter(|_| proof.chosen.is_some() || self.frame.is_pure) {
            self.keeps(proof, by);
        }
        for lemma in &proof.lemmas {
            let Some(by) = best.filter(|_| proof.is_won(lemma) && !self.frame.is_pure) else {
                self.rely_on(lemma);
                continue;
            };
            // Another move may need another area.
            let turn = lemma.turn.then(by);
            let area =
                self.prove(&lemma.question, &turn, lemma.winner).map_or(lemma.area, |it| it.area);
            self.rely_on(&Lemma { turn, area, by: None, ..lemma.clone() });
        }
    }

    pub(super) fn rely_on(&mut self, lemma: &Lemma) {
        if let Some(lemmas) = &mut self.classifier.relied_on
            && !lemmas.contains(lemma)
        {
            lemmas.push(lemma.clone());
        }
    }
}

fn claim<'a>(frame: &'a Frame, lemma: &'a Lemma) -> Claim<'a> {
    let Lemma { question: Question { side, aim, targets, counted, threats }, turn, .. } = lemma;
    let (holder, count) = lemma.question.threats_held();
    Claim {
        board: &frame.setting.board,
        area: lemma.area,
        walls: frame.walls_round(&lemma.area),
        lanes: frame
            .lanes(&lemma.area, lemma.winner)
            .iter()
            .map(|it| [it.mouth, it.guard])
            .collect(),
        winner: lemma.winner,
        side: *side,
        aim: *aim,
        targets,
        counted,
        threats: checker::Threats {
            holder,
            count,
            is_removable: matches!(threats, Threats::Removable(1..)),
            passes_for_ko: *threats == Threats::PassForKo,
        },
        wins_cycles: *threats == Threats::Cycle,
        captors_live: frame.is_pure,
        ko: frame.setting.ko,
        played: &turn.played,
        to_play: turn.to_play,
        first_moves: frame.first_moves_at(turn),
    }
}
