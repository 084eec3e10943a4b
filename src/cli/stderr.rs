//! Messages on standard error. If it is closed or full, the results and the exit status are the same.

use std::io::{self, Write};

use crate::text::printable;

pub(super) fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// An error or a warning, which may quote a user's file.
pub(super) fn complain(message: &str) {
    say(&format!("seki: {}\n", printable(&with_flags(message))));
}

/// The library's errors name its options, which the command's user knows as flags.
pub(super) fn with_flags(message: &str) -> String {
    let plain =
        ["at", "area", "dead", "encoding", "region", "seki"].map(|it| (it, format!("--{it}")));
    let flags = plain.into_iter().chain([("targets", "--target".into()), ("output", "-o".into())]);
    flags.fold(message.to_owned(), |text, (option, flag)| {
        text.replace(&format!("`{option}`"), &flag)
    })
}
