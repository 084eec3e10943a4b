//! A first episode in a twentieth of the time of a review, for a page to show while that runs. The network
//! sees only every few positions, and then more of them where stones change hands most. It sees all only if
//! that finds nothing.

use goseki_dfpn::Budget;
use goseki_go::PointSet;
use goseki_life::nodes_of_network;
use goseki_record::Record;

use super::effort::Round;
use super::report::{Chance, Review};
use super::slips::{self, Slip};
use super::suspects::{Suspect, Suspects};
use super::{Options, chances, episodes};
use crate::walk::{Step, Walk};

/// The moves of one stretch of the game. It is a power of two, so that each half starts with the same player.
const STRETCH: usize = 16;
/// So many stretches are looked into.
const STRETCHES: usize = 8;
const NODES: u64 = 140_000;
const GLANCE: Round = Round { slips: 3, trust: 9.0, least: 0.0, passes: 3, proof: 0, share: 1.0 };
const LOOK: Round = Round { slips: 1, trust: 1.0, least: 0.5, passes: 17, ..GLANCE };
/// To frame a fight takes as long as a look, so only what is about to be shown is tried.
const PROOF: Round = Round { passes: 0, proof: 300, ..LOOK };

/// The first episodes that it finds. The groups are not counted.
pub(crate) fn glimpse(record: &Record, budget: &mut Budget) -> Review {
    let walk = Walk::new(record);
    let chances = budget.job((NODES, 1.0), |budget| {
        let mut search = Search { walk: &walk, suspects: Suspects::new(&walk), tried: Vec::new() };
        let likeliest = likeliest_slips(&walk, budget);
        budget.share(0.15, |it| search.first_chances(likeliest, it)).or_else(|| {
            let all = slips::slips(&walk, |_| true, 1, budget).0;
            search.first_chances(all, budget)
        })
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
    tried: Vec<(Step, PointSet)>,
}

impl Search<'_> {
    /// Glances at a few slips at a time, the largest first, and then looks at the likeliest so far, until one
    /// is borne out.
    fn first_chances(&mut self, mut slips: Vec<Slip>, budget: &mut Budget) -> Option<Vec<Chance>> {
        slips::sort(&mut slips);
        slips.retain(|it| !self.tried.contains(&(it.step, it.stake)));
        let suspects = &mut self.suspects;
        for few in slips.chunks(GLANCE.slips) {
            self.tried.extend(few.iter().map(|it| (it.step, it.stake)));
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
            if suspects.all.iter().any(|it| chances::is_borne_out(suspects, it)) {
                suspects.read(&PROOF, 1, budget);
            }
            let found = chances::chances(self.walk, suspects, &Options::default(), budget);
            suspects.all = waiting;
            if !found.is_empty() || budget.is_spent() {
                return Some(found).filter(|it| !it.is_empty());
            }
        }
        None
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
    #[test]
    fn a_glimpse_finds_the_chance_that_the_review_does_for_fewer_nodes() {
        let sgf = "(;SZ[13];B[jc];W[cc];B[kd];W[cd];B[kj];W[ce];B[jk];W[ec];B[ak];W[al];B[bk];W[bl];B[ck];W[cl]
            ;B[dk];W[dl];B[ek];W[dm];B[el];W[gc];B[em];W[am];B[bm];W[cg];B[kg];W[eg];B[hk];W[ge])";
        let game = crate::Game::read(sgf.as_bytes()).unwrap();
        let (short, long) = (&mut Budget::usual(), &mut Budget::usual());
        let [first, whole] =
            [glimpse(game.record(), short), review(game.record(), &Options::default(), long)];
        let chance = first.episodes[0].last();
        assert_eq!((chance.move_number, chance.better.to_string()), (22, "B1".to_owned()));
        assert!(whole.episodes.iter().any(|it| it.stones.intersects(&chance.stones)));
        assert!(2 * short.spent() < long.spent(), "{} {}", short.spent(), long.spent());
    }
}
