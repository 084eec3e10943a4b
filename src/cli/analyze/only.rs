//! `--only`, `--kind`, `--matrix` and `--like`: which fights to keep.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::PossibleValuesParser;

use crate::cli::values::one_of;
use crate::fight::{Detail, Fight, Kind, Verdict};
use crate::study::matrix::census::Wanted;
use crate::study::{AnalyzeOptions, Analyzed, Game};
use crate::text::printable;
use crate::{Budget, sgf};

const ANY_SEKI: &str = "any-seki";

#[derive(clap::Args)]
pub(in crate::cli) struct Only {
    /// Keep only fights with these verdicts, and games that have one; any-seki is all three sekis
    #[arg(
        long = "only",
        value_name = "VERDICT",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(
            [ANY_SEKI.to_owned()].into_iter().chain(Verdict::ALL.map(|it| it.to_string()))
        ),
    )]
    words: Vec<String>,

    /// Keep only fights of these kinds
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', value_parser = one_of::<Kind>())]
    kinds: Vec<Kind>,

    /// Keep only fights with this matrix, in any order of the chains and with either side's as rows
    #[arg(long, value_name = "MATRIX")]
    matrix: Option<Wanted>,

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
            let options = AnalyzeOptions { detail: Detail::Verdicts, ..Default::default() };
            let analyzed =
                Game::from(record.with_context(name)?).analyze(&options, &mut Budget::usual())?;
            self.models.extend(analyzed.analysis.fights);
        }
        anyhow::ensure!(!self.models.is_empty(), "{}: no fight to compare with", name());
        Ok(())
    }

    /// Drops the other fights and turning points. `None` if the game is not to be shown, and else
    /// whether any was dropped.
    pub fn retain(&self, analyzed: &mut Analyzed) -> Option<bool> {
        let is_filtered = analyzed.retain(|fight| self.keeps(fight));
        let is_shown = self.words.is_empty()
            && self.kinds.is_empty()
            && self.like.is_none()
            && self.matrix.is_none()
            || !(analyzed.analysis.fights.is_empty() && analyzed.events().is_empty());
        is_shown.then_some(is_filtered)
    }

    fn keeps(&self, fight: &Fight) -> bool {
        let verdict = fight.verdict();
        let is_said =
            |it: &String| *it == verdict.to_string() || (it == ANY_SEKI && verdict.is_seki());
        let is_like =
            |it: &Fight| it.shape == fight.shape || self.by_graph && it.has_graph_of(fight);
        (self.words.is_empty() || self.words.iter().any(is_said))
            && (self.kinds.is_empty() || self.kinds.iter().any(|it| fight.kinds.contains(it)))
            && (self.like.is_none() || self.models.iter().any(is_like))
            && self.matrix.as_ref().is_none_or(|it| it.is_matrix_of(fight))
    }
}
