//! `--only`: keeps the fights that have some verdicts.

use clap::builder::PossibleValuesParser;

use crate::fight::{Fight, Verdict};
use crate::view::analysis::Review;

const ANY_SEKI: &str = "any-seki";

#[derive(clap::Args)]
pub(in crate::cli) struct Only {
    /// Keep only fights with these verdicts, and games that have one; any-seki is all three sekis
    #[arg(
        long = "only",
        value_name = "VERDICT",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(
            [ANY_SEKI].into_iter().chain(Verdict::ALL.map(Verdict::word))
        ),
    )]
    words: Vec<String>,
}

impl Only {
    /// Drops the other fights and turning points, and says whether the game is to be shown.
    pub fn sift(&self, review: &mut Review) -> bool {
        if self.words.is_empty() {
            return true;
        }
        review.analysis.fights.retain(|fight| self.keeps(fight));
        if let Some(events) = &mut review.history {
            events.retain(|event| event.before.iter().chain(&event.after).any(|it| self.keeps(it)));
        }
        !(review.analysis.fights.is_empty() && review.events().is_empty())
    }

    fn keeps(&self, fight: &Fight) -> bool {
        let verdict = fight.verdict();
        self.words
            .iter()
            .any(|word| word == verdict.word() || (word == ANY_SEKI && verdict.is_seki()))
    }
}
