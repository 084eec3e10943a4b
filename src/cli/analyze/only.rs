//! `--only`, `--kind` and `--like`: which fights to keep.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use goseki_dfpn::Budget;
use goseki_record as sgf;

use crate::fight::{self, Detail, Fight, Kind, Options, Verdict};
use crate::view::analysis::Analyzed;
use crate::view::printable::printable;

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

    /// Keep only fights of these kinds
    #[arg(
        long = "kind",
        value_name = "KIND",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::word)),
    )]
    kinds: Vec<String>,

    /// Keep only fights with the same shape as one at the end of this record or diagram
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,

    /// With --like, keep also those with the same liberty graph
    #[arg(long, requires = "like")]
    by_graph: bool,

    /// The fights of `like`.
    #[arg(skip)]
    models: Vec<Fight>,
}

impl Only {
    /// Finds the fights of the file that `--like` names.
    pub fn read_models(&mut self) -> anyhow::Result<()> {
        let Some(path) = &self.like else { return Ok(()) };
        let name = || printable(&path.to_string_lossy());
        for record in sgf::records(std::fs::File::open(path).with_context(name)?) {
            let record = record.with_context(name)?;
            let options =
                Options { rules: record.rules(), detail: Detail::Verdicts, ..Options::default() };
            let mut budget = Budget::nodes(options.default_nodes());
            self.models.extend(fight::analyze(&record.end().board, &options, &mut budget).fights);
        }
        anyhow::ensure!(!self.models.is_empty(), "{}: no fight to compare with", name());
        Ok(())
    }

    /// Drops the other fights and turning points, and says whether the game is to be shown.
    pub fn retain(&self, review: &mut Analyzed) -> bool {
        if self.words.is_empty() && self.kinds.is_empty() && self.like.is_none() {
            return true;
        }
        review.analysis.fights.retain(|fight| self.keeps(fight));
        if let Some(events) = &mut review.history {
            events.retain(|event| event.before.iter().chain(&event.after).any(|it| self.keeps(it)));
        }
        let cycle = review.analysis.cycle.as_ref().map(|it| Kind::from(it.kind).word());
        self.kinds.iter().any(|word| Some(word.as_str()) == cycle)
            || !(review.analysis.fights.is_empty() && review.events().is_empty())
    }

    fn keeps(&self, fight: &Fight) -> bool {
        let verdict = fight.verdict();
        let is_said = |it: &String| it == verdict.word() || (it == ANY_SEKI && verdict.is_seki());
        let is_named = |word: &String| fight.kinds.iter().any(|kind| kind.word() == word);
        let is_like =
            |it: &Fight| it.shape == fight.shape || self.by_graph && it.has_graph_of(fight);
        (self.words.is_empty() || self.words.iter().any(is_said))
            && (self.kinds.is_empty() || self.kinds.iter().any(is_named))
            && (self.like.is_none() || self.models.iter().any(is_like))
    }
}
