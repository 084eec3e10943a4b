//! A solved position as the network learns it, and as bytes.

use super::practice::Example;
use crate::life::network::input::Input;

/// A move's item, where the whole position stands for a pass.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub item: u8,
    /// Of the nodes searched after it, plus one: log2, in eighths.
    pub cost: u8,
}

pub(super) struct Lesson {
    pub input: Input,
    pub choices: Vec<Choice>,
    /// The place of the winning move among the choices, if there is one.
    pub won_by: Option<u8>,
    /// Like a choice's.
    pub cost: u8,
}

fn cost(work: u32) -> u8 {
    (8.0 * (work as f32 + 1.0).log2()).round() as u8
}

impl Lesson {
    pub fn new(solved: &Example) -> Self {
        let input = solved.guesser.input.clone();
        let choice = |&(by, work): &(u8, u32)| {
            let item = input.points.iter().position(|&node| node == by);
            Choice { item: item.unwrap_or(input.traits.len() - 1) as u8, cost: cost(work) }
        };
        let choices = solved.moves.iter().map(choice).collect();
        let won_by = solved.moves.iter().position(|&(by, _)| Some(by) == solved.won_by);
        Self { input, choices, won_by: won_by.map(|at| at as u8), cost: cost(solved.work) }
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let Input { is_defending, points, traits, links } = &self.input;
        bytes.extend([u8::from(*is_defending), self.won_by.unwrap_or(u8::MAX), self.cost]);
        bytes
            .extend([points.len(), traits.len(), links.len(), self.choices.len()].map(|n| n as u8));
        bytes.extend(traits.iter().flatten().flat_map(|row| row.to_le_bytes()));
        bytes.extend(links.iter().flatten());
        bytes.extend(self.choices.iter().flat_map(|choice| [choice.item, choice.cost]));
    }

    /// Takes one lesson off the front of `bytes`. The nodes of its points are not kept.
    pub fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut take = |count: usize| bytes.split_off(..count);
        let &[is_defending, won_by, cost, points, traits, links, choices] = take(7)? else {
            return None;
        };
        let traits = take(16 * usize::from(traits))?.as_chunks().0.as_chunks().0;
        let input = Input {
            is_defending: is_defending == 1,
            points: vec![0; points.into()],
            traits: traits.iter().map(|rows| rows.map(u16::from_le_bytes)).collect(),
            links: take(2 * usize::from(links))?.as_chunks().0.to_vec(),
        };
        let choices = take(2 * usize::from(choices))?.as_chunks().0;
        let choices = choices.iter().map(|&[item, cost]| Choice { item, cost }).collect();
        Some(Self { input, choices, won_by: (won_by != u8::MAX).then_some(won_by), cost })
    }
}
