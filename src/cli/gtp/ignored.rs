//! GNU Go's options that change nothing here: they tune its play, or serve its other modes.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction};

const SWITCHES: [&str; 24] = [
    "quiet",
    "silent",
    "never-resign",
    "resign-allowed",
    "play-out-aftermath",
    "autolevel",
    "with-break-in",
    "without-break-in",
    "cosmic-gnugo",
    "no-cosmic-gnugo",
    "large-scale",
    "no-large-scale",
    "nofusekidb",
    "nofuseki",
    "nojosekidb",
    "mirror",
    "monte-carlo",
    "alternate-connections",
    "experimental-connections",
    "standard-connections",
    "experimental-owl-ext",
    "owl-threats",
    "no-owl-threats",
    "showtime",
];

/// GNU Go uses `--handicap` and `--color` only when it plays by itself, and not under GTP.
const WITH_A_VALUE: [(&str, Option<char>); 28] = [
    ("handicap", None),
    ("color", None),
    ("level", None),
    ("min-level", None),
    ("max-level", None),
    ("seed", Some('r')),
    ("cache-size", Some('M')),
    ("clock", None),
    ("byo-time", None),
    ("byo-period", None),
    ("mirror-limit", None),
    ("mc-games-per-level", None),
    ("mc-patterns", None),
    ("depth", Some('D')),
    ("backfill-depth", Some('B')),
    ("fourlib-depth", Some('F')),
    ("ko-depth", Some('K')),
    ("branch-depth", None),
    ("backfill2-depth", None),
    ("break_chain-depth", None),
    ("superstring-depth", None),
    ("aa-depth", None),
    ("owl-distrust", None),
    ("owl-branch", None),
    ("owl-reading", None),
    ("owl-node-limit", None),
    ("semeai-node-limit", None),
    ("output-flags", Some('O')),
];

/// Each of these takes only the value that describes what we do anyway.
const FIXED: [(&str, &str); 4] =
    [("mode", "gtp"), ("gtp-version", "2"), ("gtp-initial-orientation", "0"), ("orientation", "0")];

pub(super) fn options() -> impl Iterator<Item = Arg> {
    let hidden = |name: &'static str| Arg::new(name).long(name).hide(true);
    let switches = SWITCHES.map(|name| hidden(name).action(ArgAction::SetTrue));
    let valued =
        WITH_A_VALUE.map(|(name, short)| hidden(name).short(short).allow_negative_numbers(true));
    let fixed =
        FIXED.map(|(name, value)| hidden(name).value_parser(PossibleValuesParser::new([value])));
    switches.into_iter().chain(valued).chain(fixed)
}
