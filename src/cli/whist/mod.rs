//! `seki whist`.

use std::io::{self, Write};
use std::time::Duration;

use super::exit::{Exit, Usage};
use super::values;
use crate::Budget;
use crate::cli::output::write_json;
use crate::study::whist::{Hands, LETTERS};
use crate::whist::{Deal, Error};

#[derive(clap::Args)]
#[command(after_help = "\
Both hands are face up. The higher card takes the trick and the next lead. A hand has up to 31 cards:
numbers, or A K Q J for 14 13 12 11.

Examples:
  seki whist 6,4,2 5,3,1
  seki whist K,Q,10 A,J,9
  seki whist AQJT63 K98754 --json")]
pub(super) struct Args {
    /// The hand on lead, such as 6,4,2 or AQ10
    #[arg(value_parser = hand)]
    leader: Hand,
    /// The other hand
    #[arg(value_parser = hand)]
    follower: Hand,
    /// Give up after searching this many positions
    #[arg(long, value_name = "N", default_value_t = crate::study::matrix::NODES, conflicts_with = "time")]
    nodes: u64,
    /// Give up after this long instead
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Hand {
    cards: Vec<u32>,
    /// Whether the user wrote a letter, and so would like to read them.
    has_letters: bool,
}

/// Reads a list of cards, or cards run together as in `AQ10` and `642`. Two digits are one card.
fn hand(text: &str) -> Result<Hand, String> {
    let text = text.trim().to_uppercase();
    let has_letters = text.contains(char::is_alphabetic);
    let words: Vec<String> = if text.contains([',', ' ']) || !has_letters && text.len() <= 2 {
        text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    } else {
        text.replace("10", "T").chars().map(String::from).collect()
    };
    let card = |word: &String| {
        let named = LETTERS.iter().find(|(letter, _)| word.parse() == Ok(*letter));
        let number = named.map(|&(_, number)| number).or(word.parse().ok());
        number.ok_or_else(|| format!("{word:?} is no card: give a number or one of A K Q J"))
    };
    Ok(Hand { cards: words.iter().map(card).collect::<Result<_, _>>()?, has_letters })
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let uses_letters = args.leader.has_letters || args.follower.has_letters;
    let hands = Hands { leader: &args.leader.cards, follower: &args.follower.cards, uses_letters };
    let deal = Deal::new(hands.leader, hands.follower).map_err(|error| match error {
        Error::Repeated(card) => Usage(format!("card {} is dealt twice", hands.name(card))),
        _ => Usage(error.to_string()),
    })?;
    let solution = deal.solve(&mut args.time.map_or(Budget::nodes(args.nodes), Budget::time));
    let out = &mut io::stdout().lock();
    match solution {
        _ if args.json => write_json(out, &hands.to_json(solution.as_ref()))?,
        Some(solution) => hands.write_text(out, &solution)?,
        None => writeln!(out, "unknown: the search reached its limit (--nodes, --time)")?,
    }
    Ok(Exit::Done)
}
