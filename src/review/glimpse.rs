//! A first episode in a small part of the time of a review, for a page to show while that runs. It stops at
//! the first of three stages that finds one:
//!
//! 1. The network sees only every few positions, and then more of them where stones change hands most.
//! 2. It sees all positions, and their slips are read a few at a time.
//! 3. The likeliest of all those suspects are read further together, as a review would.

use goseki_dfpn::Budget;
use goseki_go::PointSet;
use goseki_life::nodes_of_network;
use goseki_record::Record;

use super::effort::{ROUNDS, Round};
use super::report::{Chance, Review};
use super::slips::{self, Slip};
use super::suspects::{Suspect, Suspects};
use super::{Options, chances, episodes};
use crate::walk::{Step, Walk};

/// The moves of one stretch of the game. It is a power of two, so that each half starts with the same player.
const STRETCH: usize = 16;
/// So many stretches are looked into.
const STRETCHES: usize = 8;
/// The nodes for all stages, and for the suspects of the first.
const NODES: u64 = 250_000;
const FIRST_NODES: u64 = 21_000;
const GLANCE: Round = Round { slips: 3, ..ROUNDS[0] };
const LOOK: Round = Round { slips: 1, trust: 1.0, least: 0.5, passes: 17, ..GLANCE };
/// To frame a fight takes as long as a look, so only what is about to be shown is tried.
const PROOF: Round = Round { passes: 0, proof: 2_000, ..LOOK };
/// Without a proof it gets as many passes in all as in a review, which then seldom withdraws it.
const CONFIRMATION: Round = Round { passes: 46, ..LOOK };
const FURTHER: [Round; 2] = [Round { slips: 12, ..ROUNDS[1] }, Round { slips: 4, ..ROUNDS[2] }];

/// The first episodes that it finds. The groups are not counted.
pub(crate) fn glimpse(record: &Record, budget: &mut Budget) -> Review {
    let walk = Walk::new(record);
    let chances = budget.job((NODES, 1.0), |budget| {
        let mut search = Search::new(&walk);
        let likeliest = likeliest_slips(&walk, budget);
        let first = budget.capped(FIRST_NODES, |it| search.in_turn(likeliest, it));
        first
            .or_else(|| search.in_turn(slips::slips(&walk, |_| true, 1, budget).0, budget))
            .or_else(|| search.together(budget))
    });
    Review {
        episodes: episodes::episodes(chances.unwrap_or_default(), &walk),
        groups: 0,
        exhausted: true,
    }
}

struct Search<'a> {
    walk: &'a Walk,
    /// Those that have had only a glance.
    suspects: Suspects<'a>,
    /// Those that have had a look, and are not borne out.
    doubtful: Vec<Suspect>,
    tried: Vec<(Step, PointSet)>,
}

impl<'a> Search<'a> {
    fn new(walk: &'a Walk) -> Self {
        Self { walk, suspects: Suspects::new(walk), doubtful: Vec::new(), tried: Vec::new() }
    }

    /// Glances at a few slips at a time, the largest first, and then looks at the likeliest so far, until one
    /// is borne out.
    fn in_turn(&mut self, mut slips: Vec<Slip>, budget: &mut Budget) -> Option<Vec<Chance>> {
        slips::sort(&mut slips);
        slips.truncate(ROUNDS[0].slips);
        slips.retain(|it| !self.tried.contains(&(it.step, it.stake)));
        for few in slips.chunks(GLANCE.slips) {
            self.tried.extend(few.iter().map(|it| (it.step, it.stake)));
            let suspects = &mut self.suspects;
            let mut earlier = std::mem::take(&mut suspects.all);
            few.iter().for_each(|&it| suspects.add(it));
            suspects.read(&GLANCE, 1, budget);
            suspects.all.append(&mut earlier);
            suspects.read(&LOOK, 1, budget);
            let is_unread = |&at: &usize| {
                let question = &suspects.questions[at];
                question.passes < LOOK.passes && !question.probe.found.is_proved()
            };
            let is_waiting = |it: &mut Suspect| it.questions.iter().any(is_unread);
            let waiting = suspects.all.extract_if(.., is_waiting).collect();
            let found = self.chances(budget);
            self.doubtful.append(&mut self.suspects.all);
            self.suspects.all = waiting;
            if found.is_some() || budget.is_spent() {
                return found;
            }
        }
        None
    }

    /// Reads the likeliest of all suspects so far further, until one is borne out.
    fn together(&mut self, budget: &mut Budget) -> Option<Vec<Chance>> {
        self.suspects.all.append(&mut self.doubtful);
        FURTHER.iter().find_map(|round| {
            self.suspects.read(round, 1, budget);
            self.chances(budget)
        })
    }

    /// The chances of the suspects that are borne out, if any. The other suspects stay.
    fn chances(&mut self, budget: &mut Budget) -> Option<Vec<Chance>> {
        let suspects = &mut self.suspects;
        let all = std::mem::take(&mut suspects.all).into_iter();
        let (borne_out, others) = all.partition(|it| chances::is_borne_out(suspects, it));
        suspects.all = borne_out;
        suspects.read(&PROOF, 1, budget);
        suspects.read(&CONFIRMATION, 1, budget);
        let found = chances::chances(self.walk, suspects, &Options::default(), budget);
        suspects.all = others;
        Some(found).filter(|it| !it.is_empty())
    }
}

/// One move's slips from each of the stretches in which a side loses most.
fn likeliest_slips(walk: &Walk, budget: &mut Budget) -> Vec<Slip> {
    let (last, pass) = (walk.positions.len() - 1, nodes_of_network(&walk.positions[0].board));
    let starts = (0..last).filter(|at| at % STRETCH < 2).take_while(|_| budget.spend(pass));
    let largest = |step: Step| {
        let all = slips::between(walk, step, last.min(step.at + STRETCH), 1.0);
        all.into_iter().max_by(|a, b| a.worth().total_cmp(&b.worth()))
    };
    let mut losses = Vec::from_iter(starts.filter_map(|at| walk.step(at)).filter_map(largest));
    slips::sort(&mut losses);
    losses.iter().take(STRETCHES).flat_map(|it| narrowed(walk, it)).collect()
}

/// The slips of the one move of a stretch after which most of its loss shows, with each group once.
fn narrowed(walk: &Walk, loss: &Slip) -> Vec<Slip> {
    let last = walk.positions.len() - 1;
    let margin = |at: usize| walk.margin(at.min(last), loss.step.player, &loss.stones);
    let (mut at, mut moves) = (loss.step.at, STRETCH);
    while moves > 2 {
        moves /= 2;
        let [start, middle, end] = [0, 1, 2].map(|it| margin(at + it * moves));
        at += if middle - end > start - middle { moves } else { 0 };
    }
    let mut slips = walk.step(at).map_or_else(Vec::new, |step| slips::of_step(walk, step, last));
    slips::sort(&mut slips);
    let mut seen = PointSet::EMPTY;
    slips.retain(|it| {
        let is_new = !seen.intersects(&it.stake);
        seen |= it.stones;
        is_new
    });
    slips
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::review;

    /// White has three points in a row in the corner, and at move 22 plays at one end.
    const GAME: &[u8] = b"(;SZ[13];B[jc];W[cc];B[kd];W[cd];B[kj];W[ce];B[jk];W[ec];B[ak];W[al];B[bk];W[bl];B[ck];W[cl]
        ;B[dk];W[dl];B[ek];W[dm];B[el];W[gc];B[em];W[am];B[bm];W[cg];B[kg];W[eg];B[hk];W[ge])";

    #[test]
    fn the_last_stage_proves_a_chance_that_has_had_no_look() {
        let game = crate::Game::read(GAME).unwrap();
        let (walk, budget) = (Walk::new(game.record()), &mut Budget::usual());
        let mut search = Search::new(&walk);
        let all = slips::slips(&walk, |_| true, 1, budget).0;
        all.into_iter().for_each(|it| search.suspects.add(it));
        assert!(search.chances(budget).is_none());
        search.doubtful = std::mem::take(&mut search.suspects.all);
        let found = search.together(budget).unwrap();
        assert!(found.iter().any(|it| it.move_number == 22 && it.is_proved()));
    }

    #[test]
    fn a_glimpse_finds_the_chance_that_the_review_does_for_fewer_nodes() {
        let game = crate::Game::read(GAME).unwrap();
        let (short, long) = (&mut Budget::usual(), &mut Budget::usual());
        let [first, whole] =
            [glimpse(game.record(), short), review(game.record(), &Options::default(), long)];
        let chance = first.episodes[0].last();
        assert_eq!((chance.move_number, chance.better.to_string()), (22, "B1".to_owned()));
        assert!(whole.episodes.iter().any(|it| it.stones.intersects(&chance.stones)));
        assert!(2 * short.spent() < long.spent(), "{} {}", short.spent(), long.spent());
    }
}
