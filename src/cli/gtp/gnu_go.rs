//! GNU Go's options, so that a caller has to change only the program's name.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::go::{KoRule, RuleSet, Rules};
use crate::study::gtp::{Chosen, Until};

/// As in GNU Go, the last of the options that contradict each other holds.
#[derive(clap::Args)]
#[command(next_help_heading = "As in GNU Go")]
pub(super) struct GnuGo {
    /// Print the result of the game that -l loads, and exit; the three methods are one count
    #[arg(long, value_name = "METHOD", requires = "record", ignore_case = true)]
    #[arg(value_parser = ["estimate", "finish", "aftermath"])]
    pub score: Option<String>,

    /// Start from the first game of this file, or of standard input for -
    #[arg(long, short = 'l', value_name = "FILE", group = "record")]
    infile: Option<PathBuf>,

    /// The same as -l
    #[arg(value_name = "FILE", group = "record")]
    file: Option<PathBuf>,

    /// With --score, write the game with its count to this file
    #[arg(long, short, value_name = "FILE", requires = "score")]
    pub outfile: Option<PathBuf>,

    /// Write the position that -l loads as setup stones, and exit
    #[arg(long, value_name = "FILE", requires = "record", conflicts_with = "score")]
    pub printsgf: Option<PathBuf>,

    /// Replace files that exist, though never an input
    #[arg(long)]
    pub force: bool,

    /// Stop loading before this move: its number, or a point such as L10
    #[arg(long, short = 'L', value_name = "MOVE", requires = "record")]
    pub until: Option<Until>,

    /// The same as --rules chinese
    #[arg(long, overrides_with = "japanese_rules")]
    chinese_rules: bool,

    /// The same as --rules japanese
    #[arg(long)]
    japanese_rules: bool,

    /// Forbid only retaking a ko at once
    #[arg(long, overrides_with_all = ["no_ko", "positional_superko", "situational_superko"])]
    simple_ko: bool,

    /// Allow even that
    #[arg(long, overrides_with_all = ["positional_superko", "situational_superko"])]
    no_ko: bool,

    /// Forbid a move that repeats the stones of an earlier position
    #[arg(long, overrides_with = "situational_superko")]
    positional_superko: bool,

    /// Forbid a move that repeats them with the same side to move
    #[arg(long)]
    situational_superko: bool,

    /// Allow the suicide of several stones
    #[arg(long, overrides_with_all = ["allow_all_suicide", "forbid_suicide"])]
    allow_suicide: bool,

    /// Allow that of one stone too
    #[arg(long, overrides_with = "forbid_suicide")]
    allow_all_suicide: bool,

    /// Forbid suicide
    #[arg(long)]
    forbid_suicide: bool,

    /// Let genmove capture the opponent's dead stones before it passes
    #[arg(long)]
    pub capture_all_dead: bool,
}

/// Whether arguments with no command before them were meant for GNU Go.
pub(in crate::cli) fn is_command_line(words: &[OsString]) -> bool {
    let mut options =
        words.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    options.any(|word| matches!(word.split('=').next(), Some("--mode" | "--score" | "--printsgf")))
}

impl GnuGo {
    /// What these options, `--rules` and `--komi` say.
    pub(super) fn chosen(&self, rules: Option<RuleSet>, komi: Option<f64>) -> Chosen {
        fn given<T, const N: usize>(options: [(bool, T); N]) -> Option<T> {
            options.into_iter().find_map(|(is_given, value)| is_given.then_some(value))
        }
        let preset =
            given([(self.chinese_rules, Rules::Chinese), (self.japanese_rules, Rules::Japanese)]);
        Chosen {
            rules: rules.or(preset.map(RuleSet::from)),
            ko: given([
                (self.simple_ko || self.no_ko, KoRule::Simple),
                (self.positional_superko, KoRule::Positional),
                (self.situational_superko, KoRule::Situational),
            ]),
            suicide: given([
                (self.allow_suicide || self.allow_all_suicide, true),
                (self.forbid_suicide, false),
            ]),
            allows_retake: self.no_ko,
            allows_lone_suicide: self.allow_all_suicide,
            komi,
        }
    }

    pub(super) fn record(&self) -> Option<&PathBuf> {
        self.infile.as_ref().or(self.file.as_ref())
    }
}

/// The line that `gnugo --score` prints, from Black's margin.
pub(super) fn result_line(margin: f64) -> String {
    match margin {
        0.0 => "Jigo".to_owned(),
        ..0.0 => format!("White wins by {:.1} points", -margin),
        _ => format!("Black wins by {margin:.1} points"),
    }
}
