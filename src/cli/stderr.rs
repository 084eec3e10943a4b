//! Messages on standard error. If it is closed or full, the results and the exit status are the same.

use std::io::{self, Write};

use crate::view::printable::printable;

pub(super) fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// An error or a warning, which may quote a user's file.
pub(super) fn complain(message: &str) {
    say(&format!("seki: {}\n", printable(message)));
}
