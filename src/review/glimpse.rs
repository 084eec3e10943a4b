//! A first episode in a twentieth of the time of a review, for a page to show while that runs. The network
//! sees only every few positions, and then more of them where stones change hands most.

use goseki_dfpn::Budget;
use goseki_life::nodes_of_network;
use goseki_record::Record;

use super::effort::Round;
use super::report::Review;
use super::slips::{self, Slip};
use super::suspects::Suspects;
use super::{Options, chances, episodes};
use crate::walk::{Step, Walk};

/// The moves of one stretch of the game. It is a power of two, so that each half starts with the same player.
const STRETCH: usize = 16;
const NODES: u64 = 80_000;
/// The rounds for the slips of one move.
const ROUNDS: [Round; 2] = [
    Round { slips: 4, trust: 9.0, least: 0.0, passes: 3, proof: 0, share: 1.0 },
    Round { slips: 1, trust: 1.0, least: 0.2, passes: 17, proof: 2_000, share: 1.0 },
];

/// The episodes of the first stretch that has any. Its groups are not counted.
pub(crate) fn glimpse(record: &Record, budget: &mut Budget) -> Review {
    let walk = Walk::new(record);
    let last = walk.positions.len() - 1;
    let chances = budget.job((NODES, 1.0), |budget| {
        let pass = nodes_of_network(&walk.positions[0].board);
        let starts = (0..last).filter(|at| at % STRETCH < 2).take_while(|_| budget.spend(pass));
        let largest = |step: Step| {
            let all = slips::between(&walk, step, last.min(step.at + STRETCH), 1.0);
            all.into_iter().max_by(|a, b| a.worth().total_cmp(&b.worth()))
        };
        let mut losses = Vec::from_iter(starts.filter_map(|at| walk.step(at)).filter_map(largest));
        losses.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        let read = |loss: &Slip| {
            let slips = if budget.is_spent() { Vec::new() } else { narrowed(&walk, loss) };
            let suspects = Suspects::among(&walk, slips, &ROUNDS, 1, budget);
            chances::chances(&walk, suspects, &Options::default(), budget)
        };
        losses.iter().map(read).find(|it| !it.is_empty()).unwrap_or_default()
    });
    Review { episodes: episodes::episodes(chances, &walk), groups: 0, exhausted: true }
}

/// The slips of the one move of a stretch after which most of its loss shows.
fn narrowed(walk: &Walk, loss: &Slip) -> Vec<Slip> {
    let last = walk.positions.len() - 1;
    let margin = |at: usize| walk.margin(at.min(last), loss.step.player, &loss.stones);
    let (mut at, mut moves) = (loss.step.at, STRETCH);
    while moves > 2 {
        moves /= 2;
        let [start, middle, end] = [0, 1, 2].map(|it| margin(at + it * moves));
        at += if middle - end > start - middle { moves } else { 0 };
    }
    walk.step(at).map_or_else(Vec::new, |step| slips::of_step(walk, step, last))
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
