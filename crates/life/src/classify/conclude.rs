//! From the fates of the two sides' longest stakes to an outcome.

use goseki_dfpn::Budget;
use goseki_go::Colour;

use super::bounds::Bounds;
use super::classifier::Classifier;
use super::effort::{EXCHANGE_NODES, FIRST_ROUND, LONG_STAKE, SEKI_NODES, UNLIKELY};
use super::finding::{Finding, Lemma, Open, Proof};
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use crate::search::{Aim, Question, Threats, Turn};

impl Classifier {
    /// What best play comes to. `expected` only says where to look first, and the budget only where
    /// to stop: more of it can turn no proof into another.
    pub fn classify(
        &mut self,
        frame: &Frame,
        turn: &Turn,
        expected: Outcome,
        budget: &mut Budget,
    ) -> Finding {
        let found = if frame.is_pure {
            self.classify_pure(frame, turn, budget).ok_or((Fate::Dead, Fate::Alive))
        } else {
            self.classify_on_board(frame, turn, expected, budget)
        };
        match found {
            Ok(proof) if proof.lemmas.iter().all(|it| frame.is_worst_for(it.winner, &it.area)) => {
                Finding::Proved(proof)
            }
            Ok(proof) => Finding::Estimated(proof),
            Err((low, high)) => Finding::Unknown(low, high),
        }
    }

    /// Asks each question on which a seki rests with its likely loser first. The answers with the
    /// other side first then follow by a pass, with no search of their own.
    pub fn try_seki(&mut self, frame: &Frame, budget: &mut Budget) {
        let (longest, kill) =
            (frame.stakes[0], |stake| frame.threshold(stake, Fate::KoForDefender));
        let questions =
            [frame.life(longest), kill(longest)].into_iter().chain(frame.rival().map(kill));
        for question in questions.filter(|_| !frame.is_pure) {
            let (turn, side) = (Turn::first(question.side), question.side);
            let answer =
                budget.capped(SEKI_NODES, |part| self.prove(frame, &question, &turn, !side, part));
            if answer.is_ok_and(|lemma| lemma.succeeds()) {
                return;
            }
        }
    }

    fn classify_on_board(
        &mut self,
        frame: &Frame,
        turn: &Turn,
        expected: Outcome,
        budget: &mut Budget,
    ) -> Result<Proof, (Fate, Fate)> {
        let mut longest = Bounds::new(frame, frame.stakes[0]);
        let mut rival = frame.rival().map(|stake| Bounds::new(frame, stake));
        let mut nodes = FIRST_ROUND;
        let proof = loop {
            if let Some(proof) = conclude(frame, turn, &longest, rival.as_ref()) {
                break proof;
            }
            // The rival matters while it may be killed, and most if that is what is expected.
            let leads = longest.low == Fate::Alive || expected == Outcome::Kill(longest.owner);
            let mut open = vec![(&mut longest, Fate::Alive)];
            open.extend(rival.as_mut().map(|rival| (rival, Fate::Seki)));
            open.retain(|(bounds, limit)| bounds.can_narrow(*limit));
            if leads {
                open.reverse();
            }
            let is_over = open.is_empty();
            let has_learnt = open.into_iter().enumerate().any(|(place, (bounds, limit))| {
                let nodes = if place == 0 { nodes } else { nodes / UNLIKELY };
                self.narrow(
                    frame,
                    bounds,
                    (expected.fate(bounds.owner), limit),
                    (turn, nodes),
                    budget,
                )
            });
            if !has_learnt {
                if is_over || budget.is_spent() {
                    return Err((longest.low, longest.high));
                }
                nodes = nodes.saturating_mul(2);
            }
        };
        self.refine(frame, proof, budget).ok_or((longest.low, longest.high))
    }

    /// The side whose kill fails only by a repetition with no pass in it, as in a triple ko or in
    /// eternal life, which are no seki.
    fn forcer_of_cycle(
        &mut self,
        frame: &Frame,
        proof: &Proof,
        budget: &mut Budget,
    ) -> Result<Option<Colour>, Open> {
        for lemma in proof.lemmas.iter().filter(|it| it.question.aim == Aim::Kill && !it.succeeds())
        {
            let question = Question { threats: Threats::Cycle, ..lemma.question.clone() };
            if self.reopen(frame, lemma).is_some_and(|it| it.has_met_cycle())
                && self.prove(frame, &question, &lemma.turn, lemma.winner, budget)?.succeeds()
            {
                return Ok(Some(question.side));
            }
        }
        Ok(None)
    }

    /// Names an exchange, a cycle, and a life beside a seki. Makes sure that one move gets all that the
    /// outcome promises.
    fn refine(&mut self, frame: &Frame, mut proof: Proof, budget: &mut Budget) -> Option<Proof> {
        if let Outcome::Kill(side) = proof.outcome
            && let Some(own) = frame
                .longest(side)
                .filter(|own| 1 < own.len() && own.len() <= proof.deciding.0.len())
        {
            let question = frame.attack(Aim::Kill, own);
            let lost = budget.fixed(EXCHANGE_NODES, |part| {
                self.prove(frame, &question, &proof.turn, !side, part)
            })?;
            if let Some(lemma) = lost.ok().filter(Lemma::succeeds) {
                proof.outcome = Outcome::Exchange(side);
                proof.lemmas.push(lemma);
            }
        }
        if proof.outcome == Outcome::Seki
            && let Some(attacker) = self.forcer_of_cycle(frame, &proof, budget).ok()?
        {
            (proof.outcome, proof.is_cycle) = (Outcome::Ko { attacker, favours: !attacker }, true);
        }
        if proof.outcome == Outcome::Seki {
            let least = frame.stakes[0].len().min(LONG_STAKE);
            for &peer in frame.stakes[1..].iter().take_while(|it| it.len() >= least) {
                let owner = frame.owner(&peer);
                let life = |part: &mut Budget| {
                    self.prove(frame, &frame.life(peer), &proof.turn, !owner, part)
                };
                let Ok(lemma) = budget.fixed(frame.lesser_nodes(), life)? else { continue };
                if lemma.succeeds() {
                    proof.outcome = Outcome::Life(owner);
                    proof.lemmas.insert(0, lemma);
                    break;
                }
                proof.lemmas.push(lemma);
            }
        }
        let mover = proof.turn.to_play;
        if proof.lemmas.iter().filter(|lemma| lemma.winner == mover).count() < 2 {
            return Some(proof);
        }
        match self.common_move(frame, &proof, budget).ok()? {
            Some(by) => {
                proof
                    .lemmas
                    .iter_mut()
                    .filter(|it| it.winner == mover)
                    .for_each(|it| it.by = Some(by));
                Some(proof)
            }
            // The mover must choose, and the longer stake is worth more.
            None => {
                let by = proof.best()?;
                let mut after = self
                    .classify_on_board(frame, &proof.turn.then(by), proof.outcome, budget)
                    .ok()?;
                after.lemmas.iter_mut().for_each(|lemma| lemma.by = Some(by));
                Some(Proof { turn: proof.turn, ..after })
            }
        }
    }
}

/// The outcome, once the bounds leave only one.
fn conclude(frame: &Frame, turn: &Turn, longest: &Bounds, rival: Option<&Bounds>) -> Option<Proof> {
    let proof = |deciding: &Bounds, other: Option<&Bounds>| {
        let lemmas =
            [&deciding.ceiling, &deciding.floor].into_iter().chain(other.map(|it| &it.floor));
        let mut lemmas: Vec<Lemma> = lemmas.flatten().cloned().collect();
        // A line shows most where the side to move wins it.
        lemmas.sort_by_key(|lemma| lemma.winner != turn.to_play && !deciding.high.is_dead());
        let outcome = Outcome::of(deciding.high, deciding.owner);
        Some(Proof {
            outcome,
            turn: turn.clone(),
            deciding: (deciding.stake, deciding.high),
            is_cycle: false,
            lemmas,
        })
    };
    let is_known = |bounds: &Bounds| bounds.low == bounds.high;
    if is_known(longest) && longest.high.is_dead() {
        return proof(longest, None);
    }
    let Some(rival) = rival else {
        return if is_known(longest) { proof(longest, None) } else { None };
    };
    // The count has shown that this kill does not cost the longest stake. If that may still be in
    // seki with other stones, the kill is of a lesser chain.
    let is_alone = frame.stakes.iter().filter(|it| frame.owner(it) == rival.owner).count() == 1;
    if is_known(rival) && rival.high.is_dead() && (is_alone || longest.low == Fate::Alive) {
        return proof(rival, (!is_alone).then_some(longest));
    }
    match longest.high {
        _ if !is_known(longest) || rival.low.is_dead() && !is_known(rival) => None,
        Fate::KoForAttacker | Fate::KoForDefender => proof(longest, None),
        _ if rival.low >= Fate::Seki => proof(longest, Some(rival)),
        _ if !is_known(rival) => None,
        Fate::Seki if !is_alone => proof(longest, None),
        _ => proof(rival, Some(longest)),
    }
}
