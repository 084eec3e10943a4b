//! Joins the fates of the longest stake and of its *rival*, the other side's longest, into an
//! outcome.

use std::ops::RangeInclusive;

use goseki_dfpn::Budget;
use goseki_go::Colour;

use super::bounds::Bounds;
use super::classifier::Classifier;
use super::effort;
use super::finding::Finding;
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use super::proof::{BestPlay, Classified, Lemma, Open, Proof};
use crate::search::{Aim, Question, Threats, Turn};

/// A fight is called life, and not seki, if a stake of this many stones lives by itself.
const LONG_STAKE: usize = 8;

impl Classifier {
    /// What best play comes to. `expected` only decides which questions are asked first. A larger
    /// budget may prove more, but never proves something else.
    pub fn classify(
        &mut self,
        frame: &Frame,
        turn: &Turn,
        expected: Outcome,
        budget: &mut Budget,
    ) -> Classified {
        match self.best_play(frame, turn, expected, budget) {
            Ok(play) if play.lemmas.iter().all(|it| frame.is_worst_for(it.winner, &it.area)) => {
                Finding::Proved(Proof(play))
            }
            Ok(play) => Finding::Guessed(play),
            Err(_) => Finding::Unknown,
        }
    }

    /// Whether the search finds a seki, or at least ends before it has ruled one out.
    pub fn may_be_seki(&mut self, frame: &Frame, turn: &Turn, budget: &mut Budget) -> bool {
        match self.best_play(frame, turn, Outcome::Seki, budget) {
            Ok(play) => play.outcome == Outcome::Seki,
            Err(fates) => fates.contains(&Fate::Seki),
        }
    }

    /// Prepares for a likely seki. A seki needs three answers: the longest stake cannot live by
    /// itself, it cannot be killed, and neither can its rival. Each is asked here with the side
    /// that is to fail moving first. The table then answers at once with the other side first,
    /// since that side can pass.
    pub fn try_seki(&mut self, frame: &Frame, budget: &mut Budget) {
        let (longest, kill) =
            (frame.stakes[0], |stake| frame.threshold(stake, Fate::KoForDefender));
        let questions =
            [frame.life(longest), kill(longest)].into_iter().chain(frame.rival().map(kill));
        for question in questions.filter(|_| !frame.is_pure) {
            let (turn, side) = (Turn::first(question.side), question.side);
            let answer = budget.capped(effort::SHORT_SEARCH, |part| {
                self.prove(frame, &question, &turn, !side, part)
            });
            if answer.is_ok_and(|lemma| lemma.succeeds()) {
                return;
            }
        }
    }

    /// If the search does not finish, this gives the fates that the longest stake may still have.
    fn best_play(
        &mut self,
        frame: &Frame,
        turn: &Turn,
        expected: Outcome,
        budget: &mut Budget,
    ) -> Result<BestPlay, RangeInclusive<Fate>> {
        if frame.is_pure {
            return self.classify_pure(frame, turn, budget).ok_or(Fate::Dead..=Fate::Alive);
        }
        let mut longest = Bounds::new(frame, frame.stakes[0]);
        let mut rival = frame.rival().map(|stake| Bounds::new(frame, stake));
        let mut nodes = effort::FIRST_ROUND;
        let play = loop {
            if let Some(play) = conclude(frame, turn, &longest, rival.as_ref()) {
                break play;
            }
            // The rival's fate matters only if it may be killed. It gets the larger share of the
            // nodes when the longest stake is known to live, or is expected to do the killing.
            let leads = longest.low == Fate::Alive || expected == Outcome::Kill(longest.owner);
            let mut open = vec![(&mut longest, Fate::Alive)];
            open.extend(rival.as_mut().map(|rival| (rival, Fate::Seki)));
            open.retain(|(bounds, limit)| bounds.can_narrow(*limit));
            if leads {
                open.reverse();
            }
            let is_over = open.is_empty();
            let has_learnt = open.into_iter().enumerate().any(|(place, (bounds, limit))| {
                let nodes = if place == 0 { nodes } else { nodes / effort::UNLIKELY };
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
                    return Err(longest.low..=longest.high);
                }
                nodes = nodes.saturating_mul(2);
            }
        };
        self.refine(frame, play, budget).ok_or(longest.low..=longest.high)
    }

    /// The side, if any, whose kill fails only because the opponent can repeat the position without
    /// a pass, as in a triple ko or eternal life. That is a cycle, and not a seki.
    fn forcer_of_cycle(
        &mut self,
        frame: &Frame,
        play: &BestPlay,
        budget: &mut Budget,
    ) -> Result<Option<Colour>, Open> {
        for lemma in play.lemmas.iter().filter(|it| it.question.aim == Aim::Kill && !it.succeeds())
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

    /// Checks what the two longest stakes do not show: whether a kill is really an exchange, and
    /// whether a seki is really a cycle or has a long stake that lives by itself. Then finds one
    /// move that wins every question that the side to move is said to win.
    fn refine(
        &mut self,
        frame: &Frame,
        mut play: BestPlay,
        budget: &mut Budget,
    ) -> Option<BestPlay> {
        if let Outcome::Kill(side) = play.outcome
            && let Some(own) = frame
                .longest(side)
                .filter(|own| 1 < own.len() && own.len() <= play.deciding.0.len())
        {
            let question = frame.attack(Aim::Kill, own);
            let lost = budget.fixed(effort::EXCHANGE, |part| {
                self.prove(frame, &question, &play.turn, !side, part)
            })?;
            if let Some(lemma) = lost.ok().filter(Lemma::succeeds) {
                play.outcome = Outcome::Exchange(side);
                play.lemmas.push(lemma);
            }
        }
        if play.outcome == Outcome::Seki
            && let Some(attacker) = self.forcer_of_cycle(frame, &play, budget).ok()?
        {
            (play.outcome, play.is_cycle) = (Outcome::Ko { attacker, favours: !attacker }, true);
        }
        if play.outcome == Outcome::Seki {
            let least = frame.stakes[0].len().min(LONG_STAKE);
            for &peer in frame.stakes[1..].iter().take_while(|it| it.len() >= least) {
                let owner = frame.owner(&peer);
                let life = |part: &mut Budget| {
                    self.prove(frame, &frame.life(peer), &play.turn, !owner, part)
                };
                let Ok(lemma) = budget.fixed(frame.lesser_nodes(), life)? else { continue };
                if lemma.succeeds() {
                    play.outcome = Outcome::Life(owner);
                    play.lemmas.insert(0, lemma);
                    break;
                }
                play.lemmas.push(lemma);
            }
        }
        let mover = play.turn.to_play;
        if play.lemmas.iter().filter(|lemma| lemma.winner == mover).count() < 2 {
            return Some(play);
        }
        match self.common_move(frame, &play, budget).ok()? {
            Some(by) => {
                play.lemmas
                    .iter_mut()
                    .filter(|it| it.winner == mover)
                    .for_each(|it| it.by = Some(by));
                Some(play)
            }
            // No single move wins them all, so the mover must choose. It plays for the longer
            // stake, and the outcome is the one after that move.
            None => {
                let by = play.best()?;
                let mut after =
                    self.best_play(frame, &play.turn.then(by), play.outcome, budget).ok()?;
                after.lemmas.iter_mut().for_each(|lemma| lemma.by = Some(by));
                Some(BestPlay { turn: play.turn, ..after })
            }
        }
    }
}

/// The outcome, once the bounds leave only one.
fn conclude(
    frame: &Frame,
    turn: &Turn,
    longest: &Bounds,
    rival: Option<&Bounds>,
) -> Option<BestPlay> {
    let play = |deciding: &Bounds, other: Option<&Bounds>| {
        let lemmas =
            [&deciding.ceiling, &deciding.floor].into_iter().chain(other.map(|it| &it.floor));
        let mut lemmas: Vec<Lemma> = lemmas.flatten().cloned().collect();
        // The first lemma gives the line that is shown. Unless the stake dies, a question that the
        // side to move wins makes the better line.
        lemmas.sort_by_key(|lemma| lemma.winner != turn.to_play && !deciding.high.is_dead());
        let outcome = Outcome::of(deciding.high, deciding.owner);
        Some(BestPlay {
            outcome,
            turn: turn.clone(),
            deciding: (deciding.stake, deciding.high),
            is_cycle: false,
            lemmas,
        })
    };
    let is_known = |bounds: &Bounds| bounds.low == bounds.high;
    if is_known(longest) && longest.high.is_dead() {
        return play(longest, None);
    }
    let Some(rival) = rival else {
        return if is_known(longest) { play(longest, None) } else { None };
    };
    // The rival dies, and `price.rs` has shown that killing it does not cost the longest stake.
    // That names the fight, unless the longest stake may still be in seki with other enemy stones.
    let is_alone = frame.stakes.iter().filter(|it| frame.owner(it) == rival.owner).count() == 1;
    if is_known(rival) && rival.high.is_dead() && (is_alone || longest.low == Fate::Alive) {
        return play(rival, (!is_alone).then_some(longest));
    }
    match longest.high {
        _ if !is_known(longest) || rival.low.is_dead() && !is_known(rival) => None,
        Fate::KoForAttacker | Fate::KoForDefender => play(longest, None),
        _ if rival.low >= Fate::Seki => play(longest, Some(rival)),
        _ if !is_known(rival) => None,
        Fate::Seki if !is_alone => play(longest, None),
        _ => play(rival, Some(longest)),
    }
}
