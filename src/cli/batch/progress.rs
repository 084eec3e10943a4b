//! A line of progress on a terminal.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::origin::Origin;
use crate::Budget;

/// A run that ends sooner shows no progress.
const DELAY: Duration = Duration::from_millis(300);
const TEMPLATE: &str = "{spinner} {human_pos} read in {elapsed}  {wide_msg}";

/// The input is a stream, so there is a count and no total.
pub(super) struct Progress {
    /// When the run began, if there is a terminal to show it on.
    began: Option<Instant>,
    count: u64,
    bar: Option<ProgressBar>,
    output_is_terminal: bool,
}

impl Progress {
    pub(super) fn new() -> Self {
        let began = io::stderr().is_terminal().then(Instant::now);
        Self { began, count: 0, bar: None, output_is_terminal: io::stdout().is_terminal() }
    }

    pub(super) fn advance(&mut self, origin: &Origin) {
        self.count += 1;
        let Some(elapsed) = self.began.map(|began| began.elapsed()) else { return };
        if origin.alone || elapsed < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| spinner(TEMPLATE).with_elapsed(elapsed));
        bar.set_position(self.count);
        bar.set_message(origin.title());
    }

    /// Takes the line down while something else is written to standard error.
    pub(super) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// The same for standard output, which need not share the terminal.
    pub(super) fn aside_from_output<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.output_is_terminal { self.aside(write) } else { write() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// A lone game has no count of games to show, so its budget shows the positions read, until it is dropped.
pub(crate) fn watched(is_alone: bool, budget: Budget) -> Budget {
    if !is_alone || !io::stderr().is_terminal() {
        return budget;
    }
    let bar = spinner("{spinner} {human_pos} positions read in {elapsed}");
    budget.watched(move |nodes| {
        if bar.elapsed() >= DELAY {
            bar.set_position(nodes);
        }
        ControlFlow::Continue(())
    })
}

fn spinner(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}
