//! Proofs by the liberty game, for a frame in which it is the board game until the first capture.
//!
//! The game gives a side its moves. Its rule for what a capture leaves is only a guess, so at each
//! capture that this play can reach, a short search has to bear the result out.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, PointSet};
use goseki_matrix::liberty::{After, LibertySolver, OnBoard, State};
use rustc_hash::FxHashMap;

use super::classifier::Inquiry;
use super::effort;
use super::frame::{Frame, Need};
use super::outcome::{Fate, Outcome};
use super::proof::{BestPlay, Lemma};
use crate::search::{Aim, Question, THREATS, Threats, Turn};

/// The liberty game of a frame, and what has been shown in it.
pub(super) struct Liberties {
    /// The board, the area, the stakes and the walls that it was made for.
    key: (Board, PointSet, Vec<PointSet>, bool),
    /// `None` if the game is not exact there.
    on_board: Option<OnBoard>,
    solver: LibertySolver,
    /// Whether a claim holds in a position with its side's opponent to move.
    shown: FxHashMap<(State, Claim), bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Claim {
    /// None of the opponent's stakes lives, and it cannot capture one of this side's without losing
    /// the fight.
    Holds(Colour),
    /// This side wins the fight.
    Wins(Colour),
}

impl Claim {
    fn side(self) -> Colour {
        let (Self::Holds(side) | Self::Wins(side)) = self;
        side
    }
}

impl Frame {
    /// The questions that a side must win to win the fight.
    fn to_win(&self, side: Colour) -> Vec<Question> {
        let (ours, theirs) = (self.stakes_of(side), self.stakes_of(!side));
        let (own, victim, leads) = (ours[0], theirs[0], self.stakes[0] == ours[0]);
        if leads && self.rival().is_none() {
            return vec![self.life(own)];
        }
        let plain = self.attack(Aim::Kill, victim);
        let counted = Question { counted: [&ours[..], &theirs[1..]].concat(), ..plain.clone() };
        let mut questions = vec![if self.may_cost_more(&counted) { counted } else { plain }];
        if leads && theirs.len() > 1 {
            questions.push(self.life(own));
        } else if leads || own.len() > 1 {
            questions.push(self.attack(Aim::Kill, own));
        }
        questions
    }

    /// Whether nothing but stones, liberties and walls is in play, and both sides have a stake.
    fn suits_liberty_game(&self) -> bool {
        !self.is_for_guesses()
            && !self.is_pure
            && !self.passes_for_ko
            && self.need == Need::Some
            && self.first_moves.is_none()
            && self.setting.ko.is_none()
            && Colour::BOTH.iter().all(|&side| self.longest(side).is_some())
    }
}

impl Inquiry<'_> {
    /// Best play, if the liberty game proves it.
    pub(super) fn liberty_play(&mut self, turn: &Turn) -> Option<BestPlay> {
        let frame = self.frame;
        frame.suits_liberty_game().then_some(())?;
        let (board, area) = (&frame.setting.board, frame.area());
        let key = (board.clone(), area, frame.stakes.clone(), frame.is_named);
        let mut liberties =
            self.classifier.liberties.take().filter(|it| it.key == key).unwrap_or_else(|| {
                let on_board = OnBoard::exact(board, &area);
                Liberties {
                    key,
                    on_board,
                    solver: LibertySolver::default(),
                    shown: FxHashMap::default(),
                }
            });
        let Liberties { on_board, solver, shown, .. } = &mut liberties;
        let on_board = on_board.as_ref().filter(|_| frame.rim(&area).is_empty());
        let play = on_board.and_then(|on_board| {
            let budget = Budget::nodes(effort::LIBERTY_GAME);
            Prover {
                inquiry: self.classifier.inquire(frame, self.budget),
                on_board,
                solver,
                shown,
                budget,
            }
            .best_play(turn)
        });
        self.classifier.liberties = Some(liberties);
        play
    }

    /// Whether the liberty game proves a seki with either side first.
    pub fn is_seki_by_liberties(&mut self) -> bool {
        let is_seki = |side| {
            self.liberty_play(&Turn::first(side)).is_some_and(|it| it.outcome == Outcome::Seki)
        };
        Colour::BOTH.into_iter().all(is_seki)
    }
}

struct Prover<'a> {
    inquiry: Inquiry<'a>,
    on_board: &'a OnBoard,
    solver: &'a mut LibertySolver,
    shown: &'a mut FxHashMap<(State, Claim), bool>,
    /// For the game itself. It is fixed, so that no proof depends on the caller's.
    budget: Budget,
}

/// Each method gives `None` if a budget ends, and so has shown nothing either way.
impl Prover<'_> {
    fn best_play(&mut self, turn: &Turn) -> Option<BestPlay> {
        let (game, frame, mover) = (&self.on_board.game, self.inquiry.frame, turn.to_play);
        let mut state = game.start();
        for (side, point) in turn.played.iter().filter_map(|&(side, by)| Some((side, by.point()?)))
        {
            state = self
                .on_board
                .play(&state, side, point)
                .filter(|it| !it.captures && !it.wins)?
                .state;
        }
        let winner = if self.solver.wins_first(game, &state, mover, &mut self.budget)? {
            Some(mover)
        } else {
            self.solver.wins_second(game, &state, !mover, &mut self.budget)?.then_some(!mover)
        };
        let mut by = None;
        for claim in
            winner.map_or(Colour::BOTH.map(Claim::Holds).to_vec(), |side| vec![Claim::Wins(side)])
        {
            if claim.side() == mover {
                by = Some(self.own_move(&state, turn, claim)??);
            } else {
                self.withstands(&state, turn, claim)?.then_some(())?;
            }
        }
        let lemma = |question: Question, winner: Colour| Lemma {
            question,
            turn: turn.clone(),
            winner,
            area: frame.area(),
            by: by.filter(|_| winner == mover),
        };
        let longest = frame.stakes[0];
        let (outcome, deciding, lemmas) = if let Some(side) = winner {
            let questions = frame.to_win(side);
            let (stake, fate) = (
                questions[0].targets[0],
                if questions[0].aim == Aim::Live { Fate::Alive } else { Fate::Dead },
            );
            (
                Outcome::of(fate, frame.owner(&stake)),
                (stake, fate),
                questions.into_iter().map(|it| lemma(it, side)).collect(),
            )
        } else {
            let lives = [longest].into_iter().chain(frame.peers()).map(|stake| frame.life(stake));
            let kills = [Some(longest), frame.rival()]
                .into_iter()
                .flatten()
                .map(|it| frame.threshold(it, Fate::KoForDefender));
            let mut lemmas: Vec<Lemma> =
                lives.chain(kills).map(|it| lemma(it.clone(), !it.side)).collect();
            lemmas.sort_by_key(|it| it.winner != mover);
            (Outcome::Seki, (longest, Fate::Seki), lemmas)
        };
        Some(BestPlay { is_by_liberties: true, ..BestPlay::new(outcome, turn, deciding, lemmas) })
    }

    /// The move with which the claim's side keeps its claim, if the game's choice does.
    fn own_move(&mut self, state: &State, turn: &Turn, claim: Claim) -> Option<Option<Move>> {
        let (game, side, budget) = (&self.on_board.game, claim.side(), &mut self.budget);
        // A side that only has to hold still takes a win. If it passed, it might lose a few stones
        // that the game does not mind, but that the claim does.
        let mut place = self.solver.winning_move(game, state, side, budget)?;
        if claim == Claim::Holds(side) && place.is_none() {
            if !self.solver.wins_first(game, state, !side, budget)? {
                return Some(
                    self.withstands(state, &turn.then(Move::Pass), claim)?.then_some(Move::Pass),
                );
            }
            place = self.solver.safe_move(game, state, side, budget)?;
        }
        let Some(place) = place else { return Some(None) };
        let (by, after) = (Move::Play(self.on_board.point(place)?), game.play(state, side, place)?);
        let turn = turn.then(by);
        let keeps = if ends_game(&after) {
            self.bears_out(&turn, claim)
        } else {
            self.withstands(&after.state, &turn, claim)
        };
        Some(keeps?.then_some(by))
    }

    /// Whether a claim holds against every move of the opponent's.
    fn withstands(&mut self, state: &State, turn: &Turn, claim: Claim) -> Option<bool> {
        if let Some(&holds) = self.shown.get(&(*state, claim)) {
            return Some(holds);
        }
        let (on_board, side) = (self.on_board, claim.side());
        // After a pass, a side that only holds passes too, and the game is over.
        let mut holds = match claim {
            Claim::Holds(_) => !on_board.lives(state, !side, &self.inquiry.frame.stones()),
            Claim::Wins(_) => self.own_move(state, &turn.then(Move::Pass), claim)?.is_some(),
        };
        for (place, after) in on_board.game.moves(*state, !side) {
            let turn = turn.then(Move::Play(on_board.point(place)?));
            holds = holds
                && if ends_game(&after) {
                    self.bears_out(&turn, claim)?
                } else {
                    self.own_move(&after.state, &turn, claim)?.is_some()
                };
        }
        self.shown.insert((*state, claim), holds);
        Some(holds)
    }

    /// Whether a short search shows that the claim holds after a capture or a life.
    fn bears_out(&mut self, turn: &Turn, claim: Claim) -> Option<bool> {
        let (frame, side) = (self.inquiry.frame, claim.side());
        if claim == Claim::Wins(side) {
            return self.wins_all(turn, side, frame.to_win(side));
        }
        let (ours, theirs) = (frame.stakes_of(side), frame.stakes_of(!side));
        let (kill, life) = (frame.threshold(ours[0], Fate::KoForDefender), frame.life(theirs[0]));
        let capture = Question::new(!side, Aim::Capture, ours, Threats::Held(!side, THREATS));
        let stands = self.wins_all(turn, side, vec![capture])?
            || self.wins_all(turn, side, [frame.to_win(side), vec![kill]].concat())?;
        Some(stands && self.wins_all(turn, side, vec![Question { targets: theirs, ..life }])?)
    }

    fn wins_all(&mut self, turn: &Turn, side: Colour, questions: Vec<Question>) -> Option<bool> {
        let frame = self.inquiry.frame;
        for question in questions {
            let found = self
                .inquiry
                .fixed(effort::AFTER_A_CAPTURE, |it| it.prove(&question, turn, side))?;
            let Some(lemma) = found.ok().filter(|it| it.winner == side) else { return Some(false) };
            // Stones that are saved only by a repetition are in a cycle, and not in seki.
            if question.side != side
                && question.aim != Aim::Live
                && self.inquiry.classifier.reopen(frame, &lemma)?.has_met_cycle()
            {
                return Some(false);
            }
        }
        Some(true)
    }
}

/// Whether the game stops being exact here.
fn ends_game(after: &After) -> bool {
    after.captures || after.wins
}
