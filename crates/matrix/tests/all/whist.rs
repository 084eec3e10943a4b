//! Whistette against a plain minimax.

use goseki_dfpn::Budget;
use goseki_matrix::whist::*;
use rustc_hash::FxHashMap;

/// A minimax over every lead and every reply.
#[derive(Default)]
struct Plain(FxHashMap<[Vec<u32>; 2], usize>);

impl Plain {
    fn tricks(&mut self, hands: &[Vec<u32>; 2]) -> usize {
        let rank = |card: &u32| hands.iter().flatten().filter(|&other| other < card).count() as u32;
        let key = [0, 1].map(|hand| hands[hand].iter().map(rank).collect());
        if let Some(&tricks) = self.0.get(&key) {
            return tricks;
        }
        let tricks = hands[0].iter().map(|&lead| self.after_lead(hands, lead)).max().unwrap_or(0);
        self.0.insert(key, tricks);
        tricks
    }

    fn after_lead(&mut self, hands: &[Vec<u32>; 2], lead: u32) -> usize {
        hands[1].iter().map(|&reply| self.after_trick(hands, lead, reply)).min().unwrap()
    }

    fn after_trick(&mut self, hands: &[Vec<u32>; 2], lead: u32, reply: u32) -> usize {
        let winners = 1 + self.tricks(&rest(hands, lead, reply));
        if lead > reply { winners } else { hands[0].len() - winners }
    }
}

fn rest(hands: &[Vec<u32>; 2], lead: u32, reply: u32) -> [Vec<u32>; 2] {
    let order = if lead > reply { [0, 1] } else { [1, 0] };
    order.map(|hand| {
        hands[hand].iter().copied().filter(|card| ![lead, reply].contains(card)).collect()
    })
}

fn solve(leader: &[u32], follower: &[u32]) -> Solution {
    Deal::new(leader, follower).unwrap().solve(&mut Budget::nodes(u64::MAX)).unwrap()
}

#[test]
fn section_4_2_the_two_deals_of_three_cards() {
    assert_eq!(solve(&[6, 4, 2], &[5, 3, 1]).leads, [(6, 1), (4, 2), (2, 2)]);
    assert_eq!(solve(&[5, 4, 2], &[6, 3, 1]).tricks, 1);
}

#[test]
fn every_deal_of_up_to_seven_cards_agrees_with_the_plain_minimax() {
    let mut plain = Plain::default();
    for length in 1..=7 {
        for bits in (0..1u64 << (2 * length)).filter(|bits| bits.count_ones() == length) {
            let mut hands = [1, 0].map(|held| {
                Vec::from_iter((0..2 * length).rev().filter(|rank| bits >> rank & 1 == held))
            });
            let solution = solve(&hands[0], &hands[1]);
            assert_eq!(solution.tricks, plain.tricks(&hands));
            let leads: Vec<_> =
                hands[0].iter().map(|&it| (it, plain.after_lead(&hands, it))).collect();
            assert_eq!(solution.leads, leads);
            for (lead, reply) in solution.line {
                assert!(hands[0].contains(&lead) && hands[1].contains(&reply));
                assert_eq!(plain.after_trick(&hands, lead, reply), plain.tricks(&hands));
                hands = rest(&hands, lead, reply);
            }
            assert!(hands[0].is_empty());
        }
    }
}

#[test]
fn bad_deals_and_spent_budgets_give_no_answer() {
    assert_eq!(Deal::new(&[1, 2], &[3]), Err(Error::Unequal(2, 1)));
    assert_eq!(Deal::new(&[], &[]), Err(Error::Length));
    assert_eq!(Deal::new(&[1, 2], &[3, 2]), Err(Error::Repeated(2)));
    assert_eq!(Deal::new(&[6, 4, 2], &[5, 3, 1]).unwrap().solve(&mut Budget::nodes(1)), None);
}
