//! GNU Go's options, so that a caller has to change only the program's name.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::go::{KoRule, Move, ParseError, Point, RuleSet, Rules};
use crate::sgf::Record;
use crate::study::gtp::Chosen;

/// As in GNU Go, the last of the options that contradict each other holds.
#[derive(clap::Args)]
#[command(next_help_heading = "As in GNU Go")]
pub(super) struct GnuGo {
    /// Print the result of the game that -l loads, and exit; the three methods are one count
    #[arg(long, value_name = "METHOD", requires = "infile", ignore_case = true)]
    #[arg(value_parser = ["estimate", "finish", "aftermath"])]
    pub score: Option<String>,

    /// Start from the first game of this file
    #[arg(long, short = 'l', value_name = "FILE")]
    pub infile: Option<PathBuf>,

    /// Stop loading before this move: its number, or a point such as L10
    #[arg(long, short = 'L', value_name = "MOVE", requires = "infile", value_parser = until)]
    until: Option<Until>,

    /// The same as --rules chinese
    #[arg(long, overrides_with = "japanese_rules")]
    chinese_rules: bool,

    /// The same as --rules japanese
    #[arg(long)]
    japanese_rules: bool,

    /// Forbid only retaking a ko at once
    #[arg(long, overrides_with_all = ["positional_superko", "situational_superko"])]
    simple_ko: bool,

    /// Forbid a move that repeats the stones of an earlier position
    #[arg(long, overrides_with = "situational_superko")]
    positional_superko: bool,

    /// Forbid a move that repeats them with the same side to move
    #[arg(long)]
    situational_superko: bool,

    /// Allow the suicide of several stones
    #[arg(long, overrides_with = "forbid_suicide")]
    allow_suicide: bool,

    /// Forbid suicide
    #[arg(long)]
    forbid_suicide: bool,

    /// Let genmove capture the opponent's dead stones before it passes
    #[arg(long)]
    pub capture_all_dead: bool,

    #[command(flatten)]
    _ignored: Ignored,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Accepted as in GNU Go, with no effect")]
struct Ignored {
    #[arg(long = "mode", value_name = "MODE", value_parser = ["gtp"])]
    _mode: Option<String>,
    #[arg(long = "quiet", visible_alias = "silent")]
    _quiet: bool,
    #[arg(long = "never-resign", visible_alias = "resign-allowed")]
    _resign: bool,
    #[arg(long = "play-out-aftermath")]
    _aftermath: bool,
    #[arg(long = "level", visible_aliases = ["min-level", "max-level"], value_name = "N")]
    _level: Option<u32>,
    #[arg(long = "seed", short = 'r', value_name = "N")]
    _seed: Option<u64>,
    #[arg(long = "cache-size", short = 'M', value_name = "MB")]
    _cache_size: Option<f64>,
}

#[derive(Clone, Copy)]
enum Until {
    Number(usize),
    Point(Point),
}

fn until(text: &str) -> Result<Until, ParseError> {
    text.parse().map(Until::Number).or_else(|_| text.parse().map(Until::Point))
}

/// Whether arguments with no command before them were meant for GNU Go.
pub(in crate::cli) fn is_command_line(words: &[OsString]) -> bool {
    let mut options =
        words.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    options.any(|word| matches!(word.split('=').next(), Some("--mode" | "--score")))
}

impl GnuGo {
    /// What these options, and `--rules`, say of the rules.
    pub(super) fn chosen(&self, rules: Option<RuleSet>) -> Chosen {
        fn given<T, const N: usize>(options: [(bool, T); N]) -> Option<T> {
            options.into_iter().find_map(|(is_given, value)| is_given.then_some(value))
        }
        let preset =
            given([(self.chinese_rules, Rules::Chinese), (self.japanese_rules, Rules::Japanese)]);
        Chosen {
            rules: rules.or(preset.map(RuleSet::from)),
            ko: given([
                (self.simple_ko, KoRule::Simple),
                (self.positional_superko, KoRule::Positional),
                (self.situational_superko, KoRule::Situational),
            ]),
            suicide: given([(self.allow_suicide, true), (self.forbid_suicide, false)]),
        }
    }

    pub(super) fn moves_to_load(&self, record: &Record) -> usize {
        let moves = self.until.and_then(|until| match until {
            Until::Number(number) => Some(number.saturating_sub(1)),
            Until::Point(point) => record.moves().iter().position(|it| it.1 == Move::Play(point)),
        });
        moves.unwrap_or(usize::MAX)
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
