//! Joins the fates of the longest stake and of its *rival*, the other side's longest, into an
//! outcome.

use goseki_go::Colour;

use super::bounds::Bounds;
use super::classifier::Inquiry;
use super::effort;
use super::finding::Finding;
use super::frame::Frame;
use super::outcome::{Fate, Outcome};
use super::partial::Partial;
use super::proof::{BestPlay, Classified, Lemma, Open, Proof};
use crate::search::{Aim, Question, Threats, Turn};

/// How many moves in a row may be chosen by reading each one. Such moves can go round in a circle.
const MOST_CHOICES: u8 = 8;

impl Inquiry<'_> {
    /// What best play comes to. `expected` only decides which questions are asked first. A larger
    /// budget may prove more, but never proves something else.
    pub fn classify(&mut self, turn: &Turn, expected: Outcome) -> Classified {
        self.classify_in_part(turn, expected).unwrap_or(Finding::Unknown)
    }

    /// The same, with what is known if the search does not finish.
    pub fn classify_in_part(
        &mut self,
        turn: &Turn,
        expected: Outcome,
    ) -> Result<Classified, Partial> {
        let play = self.best_play(turn, expected, MOST_CHOICES)?;
        if self.frame.is_for_guesses() {
            return Ok(Finding::Guessed(play));
        }
        let proof = Proof(play);
        self.rely_on_proof(&proof, None);
        Ok(Finding::Proved(proof))
    }

    /// Whether the search finds a seki, or at least ends before it has ruled one out.
    pub fn may_be_seki(&mut self, turn: &Turn) -> bool {
        match self.best_play(turn, Outcome::Seki, MOST_CHOICES) {
            Ok(play) => play.outcome == Outcome::Seki,
            Err(partial) => partial.fates.contains(&Fate::Seki),
        }
    }

    /// Prepares for a likely seki. A seki needs three answers: the longest stake cannot live by
    /// itself, it cannot be killed, and neither can its rival. Each is asked here with the side
    /// that is to fail moving first. The table then answers at once with the other side first,
    /// since that side can pass.
    ///
    /// Returns whether it may still be a seki. It may after a kill that could cost the killer more.
    pub fn try_seki(&mut self) -> bool {
        if self.is_seki_by_liberties() {
            return true;
        }
        let (frame, longest) = (self.frame, self.frame.stakes[0]);
        let kills = [Some(longest), frame.rival()].into_iter().flatten();
        let kills = kills.map(|stake| frame.threshold(stake, Fate::KoForDefender));
        for question in [frame.life(longest)].into_iter().chain(kills).filter(|_| !frame.is_pure) {
            let (turn, side) = (Turn::first(question.side), question.side);
            if self.succeeds(&question, &turn, !side, effort::SHORT_SEARCH) == Some(true) {
                let counted = Question { counted: frame.stakes.clone(), ..question };
                return counted.aim != Aim::Live && frame.may_cost_more(&counted);
            }
        }
        true
    }

    fn best_play(
        &mut self,
        turn: &Turn,
        expected: Outcome,
        choices: u8,
    ) -> Result<BestPlay, Partial> {
        let frame = self.frame;
        if frame.is_pure {
            return self.classify_pure(turn).ok_or(Partial::NOTHING);
        }
        if let Some(play) = self.liberty_play(turn) {
            return Ok(play);
        }
        let mut longest = Bounds::new(frame, frame.stakes[0]);
        let mut rival = frame.rival().map(|stake| Bounds::new(frame, stake));
        let partial = |it: &Bounds| Partial::of(it, frame.stakes.len() == 1, turn.to_play);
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
                self.narrow(bounds, (expected.fate(bounds.owner), limit), (turn, nodes))
            });
            if !has_learnt {
                if is_over || self.budget.is_spent() {
                    return Err(partial(&longest));
                }
                nodes = nodes.saturating_mul(2);
            }
        };
        self.refine(play, choices).ok_or_else(|| partial(&longest))
    }

    /// The side, if any, whose kill fails only because the opponent can repeat the position without
    /// a pass, as in a triple ko or eternal life. That is a cycle, and not a seki.
    fn forcer_of_cycle(&mut self, play: &mut BestPlay) -> Result<Option<Colour>, Open> {
        for lemma in play.lemmas.clone() {
            let is_failed_kill = lemma.question.aim == Aim::Kill && !lemma.succeeds();
            if is_failed_kill
                && self.classifier.reopen(self.frame, &lemma).is_some_and(|it| it.has_met_cycle())
            {
                let cycle =
                    self.prove(&lemma.question.with(Threats::Cycle), &lemma.turn, lemma.winner)?;
                let forcer = cycle.succeeds().then_some(cycle.winner);
                play.lemmas.push(cycle);
                if forcer.is_some() {
                    return Ok(forcer);
                }
            }
        }
        Ok(None)
    }

    /// Checks what the two longest stakes do not show: whether a kill is really an exchange, and
    /// whether a seki is really a cycle or has a long stake that lives by itself. Then finds one
    /// move that wins every question that the side to move is said to win.
    fn refine(&mut self, mut play: BestPlay, choices: u8) -> Option<BestPlay> {
        let frame = self.frame;
        if let Outcome::Kill(side) = play.outcome
            && let Some(own) = frame
                .longest(side)
                .filter(|own| 1 < own.len() && own.len() <= play.deciding.0.len())
        {
            let question = frame.attack(Aim::Kill, own);
            let cost = self.doubting(effort::EXCHANGE, |it| it.prove(&question, &play.turn, !side));
            if let Some(lemma) = cost.ok()? {
                if lemma.succeeds() {
                    play.outcome = Outcome::Exchange(side);
                }
                play.lemmas.push(lemma);
            }
        }
        if play.outcome == Outcome::Seki
            && let Some(attacker) = self.forcer_of_cycle(&mut play).ok()?
        {
            (play.outcome, play.is_cycle) = (Outcome::Ko { attacker, favours: !attacker }, true);
        }
        if play.outcome == Outcome::Seki {
            for peer in frame.peers() {
                let owner = frame.owner(&peer);
                let life = |it: &mut Inquiry| it.prove(&it.frame.life(peer), &play.turn, !owner);
                let Some(lemma) = self.doubting(frame.lesser_nodes(), life).ok()? else { continue };
                if lemma.succeeds() {
                    // Whether the longest stake lives too no longer matters, so no move need prevent it.
                    play.lemmas.retain(|it| it.question.aim != Aim::Live);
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
        match self.common_move(&play)? {
            Some(by) => self.set_best(&mut play, by).map(|()| play),
            None => self.choose_among(play, choices.checked_sub(1)?),
        }
    }

    /// Best play where no single move wins every question that the mover could win. The outcome is
    /// then that of its best move, so each is read.
    fn choose_among(&mut self, play: BestPlay, choices: u8) -> Option<BestPlay> {
        let (mover, mut others) = (play.turn.to_play, Vec::new());
        let mut best: Option<BestPlay> = None;
        for by in self.moves(&play) {
            let expected = best.as_ref().unwrap_or(&play).outcome;
            let after = self.best_play(&play.turn.then(by), expected, choices).ok()?;
            let after = BestPlay { turn: play.turn.clone(), chosen: Some(by), ..after };
            let is_enough = after.outcome.rank(mover) >= play.outcome.rank(mover);
            let is_better =
                best.as_ref().is_none_or(|it| after.outcome.rank(mover) > it.outcome.rank(mover));
            let worse = if is_better { best.replace(after) } else { Some(after) };
            others.extend(worse.into_iter().flat_map(|it| it.lemmas));
            if is_enough {
                break;
            }
        }
        best.map(|it| BestPlay { lemmas: [it.lemmas, others].concat(), ..it })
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
        Some(BestPlay::new(outcome, turn, (deciding.stake, deciding.high), lemmas))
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
        // A ko for the lives of both is named for the side that wins it with no threats, however long the
        // two stakes are.
        Fate::KoForDefender if is_alone && rival.low == Fate::KoForAttacker => {
            is_known(rival).then(|| play(rival, Some(longest)))?
        }
        Fate::KoForAttacker | Fate::KoForDefender => play(longest, None),
        _ if rival.low >= Fate::Seki => play(longest, Some(rival)),
        _ if !is_known(rival) => None,
        // The longest stake is in seki with other stones, but a ko for a long rival is no side issue.
        Fate::Seki
            if !is_alone && (rival.high.is_dead() || !frame.peers().contains(&rival.stake)) =>
        {
            play(longest, None)
        }
        _ => play(rival, Some(longest)),
    }
}
