//! What all the searches of one position have made of its first moves, where none has given a proof.
//!
//! A frame for guesses may stop a crawl or an escape that the real board allows, and then a move wins in it
//! that should not. The searches for a proof have read those lines. Although unfinished, they mostly
//! have long since turned to the right move, so each search gets a vote.

use goseki_go::{Colour, Move, PointSet};
use goseki_ownership::exp;

use super::classifier::Classifier;
use super::effort;
use crate::search::{Aim, Answer, Candidate, Query, Question, THREATS, Threats, Turn};

// A move's support is its share of the nodes, times `exp` of these. They were fitted to unproved book problems.
/// For the move that is guessed already.
const GUESSED: f32 = 1.0;
/// For one that has won a search.
const WON: f32 = 2.0;
/// For each unit by which its prospects are better than those of the other moves.
const LEAD: f32 = 4.0;
/// The share of the nodes that any move starts with.
const LEAST_SHARE: f32 = 0.02;
/// A move's prospects count for half once it has had so many nodes. With none, its lead is `UNTRIED`.
const HALF_TRUSTED: f32 = 1_000.0;
const UNTRIED: f32 = -0.3;

/// Where a long search for a kill has better prospects than this, books have a clean kill about nine times in ten.
const WINNING: f32 = 0.45;

/// A search: its question, the side that has its worst frame, if either has, and its area.
pub(super) type Voter = (Question, Option<Colour>, PointSet);

/// How far a search has got.
pub(super) enum Vote {
    Open(Vec<Candidate>),
    /// The move, and its nodes.
    Won(Move, u32),
    Lost,
}

/// The votes on the first move of one side.
pub struct Poll {
    pub(super) turn: Turn,
    votes: Vec<(Voter, Vote)>,
}

impl Poll {
    /// The voter, unless its search has ended. That keeps its first vote.
    pub(super) fn undecided(&self, voter: Voter) -> Option<Voter> {
        let is_final = |it: &(Voter, Vote)| it.0 == voter && !matches!(it.1, Vote::Open(_));
        (!self.votes.iter().any(is_final)).then_some(voter)
    }

    pub(super) fn note(&mut self, voter: Voter, vote: Vote) {
        match self.votes.iter_mut().find(|it| it.0 == voter) {
            Some((_, earlier)) => *earlier = vote,
            None => self.votes.push((voter, vote)),
        }
    }

    /// The move with which a long search is on its way to a kill among some stakes with no ko, in the widest frame
    /// for guesses. An estimate has had far fewer nodes, and may still see a ko there.
    pub fn foreseen_kill(&self, stakes: PointSet) -> Option<Move> {
        let side = self.turn.to_play;
        let is_clean_kill = |it: &Question| {
            (it.side, it.aim, it.threats) == (side, Aim::Kill, Threats::Held(!side, THREATS))
                && it.targets.iter().all(|it| it.is_subset(&stakes))
        };
        let votes = self.votes.iter().filter(|it| it.0.1.is_none() && is_clean_kill(&it.0.0));
        let (_, Vote::Open(moves)) = votes.max_by_key(|it| it.0.2.len())? else { return None };
        let best = moves.iter().max_by_key(|it| it.work)?;
        (u64::from(best.work) > effort::SETTLED
            && best.prospects > WINNING
            && best.by != Move::Pass)
            .then_some(best.by)
    }

    /// The stone that the searches about some stakes support most, if that is not the `guessed` move.
    pub fn overrules(&self, stakes: PointSet, guessed: Option<Move>) -> Option<Move> {
        let votes = self
            .votes
            .iter()
            .filter(|it| PointSet::union(it.0.0.targets.iter().copied()) == stakes);
        // With the rim on its side the mover can play almost anything, so there only the prospects count.
        let earned = votes.clone().filter(|it| it.0.1 != Some(!self.turn.to_play));
        let backed = Vec::from_iter(earned.clone().flat_map(|it| it.1.backed()));
        let all: f32 = HALF_TRUSTED + backed.iter().map(|it| it.1).sum::<f32>();
        let support = |by: Move| {
            let nodes: f32 = backed.iter().filter(|it| it.0 == by).map(|it| it.1).sum();
            let has_won =
                earned.clone().any(|it| matches!(it.1, Vote::Won(winner, _) if winner == by));
            let (lead, weight) = votes
                .clone()
                .filter_map(|it| it.1.lead(by))
                .fold((0.0, HALF_TRUSTED.sqrt()), |(sum, weights), (lead, weight)| {
                    (sum + lead * weight, weights + weight)
                });
            let bonus = GUESSED * f32::from(Some(by) == guessed) + WON * f32::from(has_won);
            (nodes / all + LEAST_SHARE) * exp(bonus + LEAD * lead / weight)
        };
        let moves = backed.iter().map(|it| it.0).chain(guessed);
        let best =
            moves.map(|by| (by, support(by))).max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(best.0).filter(|&by| Some(by) != guessed)
    }
}

impl Vote {
    /// `None` if the search is too short to tell anything.
    pub(super) fn of(query: &mut dyn Query, turn: &Turn, answer: Option<&Answer>) -> Option<Self> {
        let Some(answer) = answer else {
            let (nodes, _) = query.progress(turn, turn.to_play)?;
            return (nodes > effort::TELLING).then(|| Self::Open(query.candidates(turn)));
        };
        Some(answer.by.filter(|_| answer.winner == turn.to_play).map_or(Self::Lost, |by| {
            let winner = query.candidates(turn).into_iter().find(|it| it.by == by);
            Self::Won(by, winner.map_or(0, |it| it.work))
        }))
    }

    /// The stones that it has not refuted, each with its nodes.
    fn backed(&self) -> Vec<(Move, f32)> {
        let mut moves = match self {
            Self::Open(moves) => {
                let standing = moves.iter().filter(|it| it.work > 0 && it.wins != Some(false));
                standing.map(|it| (it.by, it.work as f32)).collect()
            }
            &Self::Won(by, nodes) => vec![(by, nodes as f32)],
            Self::Lost => Vec::new(),
        };
        moves.retain(|it| it.0 != Move::Pass);
        moves
    }

    /// By how much a move's prospects are above the mean of an unfinished search, and the weight of that search.
    fn lead(&self, by: Move) -> Option<(f32, f32)> {
        let Self::Open(moves) = self else { return None };
        let all = moves.iter().map(|it| it.work as f32).sum::<f32>().max(1.0);
        let mean = moves.iter().map(|it| it.work as f32 * it.prospects).sum::<f32>() / all;
        let own = moves.iter().find(|it| it.by == by);
        let (nodes, prospects) = own.map_or((0.0, 0.0), |it| (it.work as f32, it.prospects));
        let lead = (nodes * (prospects - mean) + HALF_TRUSTED * UNTRIED) / (nodes + HALF_TRUSTED);
        Some((lead, all.sqrt()))
    }
}

impl Classifier {
    /// From now on, the searches with this side first vote on its move.
    pub fn open_poll(&mut self, to_play: Colour) {
        self.poll = Some(Poll { turn: Turn::first(to_play), votes: Vec::new() });
    }

    pub fn close_poll(&mut self) -> Option<Poll> {
        self.poll.take()
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::Colour::{Black, White};

    use super::*;

    fn play(name: &str) -> Move {
        Move::Play(name.parse().unwrap())
    }

    fn open(moves: [(&str, u32, f32); 2]) -> Vote {
        let candidate = |(name, work, prospects): (&str, u32, f32)| {
            let wins = (prospects == -1.0).then_some(false);
            Candidate { by: play(name), work, wins, doubt: 1, prospects }
        };
        Vote::Open(moves.map(candidate).into())
    }

    /// What overrules A1, which has killed in a frame for guesses, if this other search votes too.
    fn overruled(worst_for: Colour, vote: Vote) -> Option<Move> {
        let stake = PointSet::from_iter(play("C3").point());
        let (targets, counted) = (vec![stake], Vec::new());
        let question =
            Question { side: Black, aim: Aim::Kill, targets, counted, threats: Threats::None };
        let voter = |worst_for| (question.clone(), worst_for, PointSet::EMPTY);
        let votes =
            vec![(voter(None), Vote::Won(play("A1"), 2_000)), (voter(Some(worst_for)), vote)];
        let poll = Poll { turn: Turn::first(Black), votes };
        assert_eq!(poll.overrules(PointSet::EMPTY, Some(play("A1"))), None);
        poll.overrules(stake, Some(play("A1")))
    }

    #[test]
    fn a_long_search_that_has_refuted_the_guess_overrules_it() {
        assert_eq!(
            overruled(Black, open([("A1", 3_000, -1.0), ("B1", 400_000, 0.6)])),
            Some(play("B1"))
        );
        assert_eq!(overruled(Black, open([("A1", 3_000, 0.1), ("B1", 6_000, 0.2)])), None);
    }

    #[test]
    fn a_kill_is_foreseen_by_a_long_search_that_goes_well_in_the_widest_frame() {
        let [stake, other] = ["C3", "D4"].map(|it| PointSet::from_iter(play(it).point()));
        let foreseen = |threats, nodes, prospects| {
            let question = Question::new(Black, Aim::Kill, vec![stake], threats);
            let wide = open([("A1", 9_000, 0.9), ("B1", nodes, prospects)]);
            let votes = vec![
                ((question.clone(), None, stake | other), wide),
                ((question, None, stake), Vote::Lost),
            ];
            Poll { turn: Turn::first(Black), votes }.foreseen_kill(stake)
        };
        let clean = Threats::Held(White, THREATS);
        assert_eq!(foreseen(clean, 200_000, 0.8), Some(play("B1")));
        assert_eq!(foreseen(clean, 200_000, 0.2), None);
        assert_eq!(foreseen(clean, 20_000, 0.8), None);
        assert_eq!(foreseen(Threats::None, 200_000, 0.8), None);
    }

    #[test]
    fn a_win_with_the_help_of_the_rim_counts_for_nothing() {
        let winners = [Black, White].map(|side| overruled(side, Vote::Won(play("B1"), 90_000)));
        assert_eq!(winners, [Some(play("B1")), None]);
    }
}
