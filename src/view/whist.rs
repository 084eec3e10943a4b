//! A solved deal of Whistette as text and as JSON.

use std::io::{self, Write};

use goseki_matrix::whist::Solution;
use serde::Serialize;

use crate::text::count;

/// The cards that have a letter.
pub(crate) const LETTERS: [(char, u32); 5] =
    [('A', 14), ('K', 13), ('Q', 12), ('J', 11), ('T', 10)];

/// A deal as the user wrote it.
pub(crate) struct Hands<'a> {
    pub leader: &'a [u32],
    pub follower: &'a [u32],
    pub uses_letters: bool,
}

impl Hands<'_> {
    pub fn name(&self, card: u32) -> String {
        let letter =
            LETTERS.iter().find(|&&(_, number)| self.uses_letters && card > 10 && number == card);
        letter.map_or(card.to_string(), |(letter, _)| letter.to_string())
    }

    pub fn write_text(&self, out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
        let all = count(solution.line.len(), "trick");
        writeln!(out, "The hand on lead takes {} of {all}.\n\nlead  tricks", solution.tricks)?;
        for &(card, tricks) in &solution.leads {
            let best = if tricks == solution.tricks { "  best" } else { "" };
            writeln!(out, "{:>4}  {tricks:>6}{best}", self.name(card))?;
        }
        writeln!(out, "\ntrick  lead  reply  won by")?;
        for (number, &(lead, reply)) in (1..).zip(&solution.line) {
            let winner = if self.leader.contains(&lead.max(reply)) { "first" } else { "second" };
            writeln!(
                out,
                "{number:>5}  {:>4}  {:>5}  {winner} hand",
                self.name(lead),
                self.name(reply)
            )?;
        }
        Ok(())
    }

    pub fn to_json(&self, solution: Option<&Solution>) -> DealJson<'_> {
        let leads = solution.iter().flat_map(|it| &it.leads);
        let line = solution.iter().flat_map(|it| &it.line);
        DealJson {
            hands: [self.leader, self.follower],
            tricks: solution.map(|it| it.tricks),
            leads: leads.map(|&(card, tricks)| LeadJson { card, tricks }).collect(),
            line: line.map(|&(lead, reply)| TrickJson { lead, reply }).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Deal"))]
pub(crate) struct DealJson<'a> {
    /// The cards of the hand on lead, then of the other.
    hands: [&'a [u32]; 2],
    /// The tricks that the hand on lead takes; null if the budget ended.
    tricks: Option<usize>,
    /// Each first lead.
    leads: Vec<LeadJson>,
    /// Best play.
    line: Vec<TrickJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Lead"))]
struct LeadJson {
    /// The card.
    card: u32,
    /// The tricks that the leader then takes in all.
    tricks: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Trick"))]
struct TrickJson {
    /// The card that is led.
    lead: u32,
    /// The card that answers it.
    reply: u32,
}
