//! How a command ends.

use std::io;
use std::process::ExitCode;

use super::stderr;
use crate::fight::Verified;
use crate::study::Shown;
use crate::text::count;

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// Some input could not be read.
    Unreadable = 1,
    /// `check --strict` found a fault in a solution tree.
    Fault = 3,
    /// `--verify` did not confirm some proof.
    Unconfirmed = 4,
}

/// The proofs of a run that the checker refuted, and those that it did not finish.
#[derive(Default)]
pub(super) struct Checks {
    refuted: usize,
    unfinished: usize,
}

impl Checks {
    pub fn add(&mut self, result: &impl Shown) {
        for verified in result.checks() {
            self.refuted += usize::from(matches!(verified, Verified::Refuted(_)));
            self.unfinished += usize::from(*verified == Verified::Unfinished);
        }
    }

    /// Reports them. With none, the run ends as it would `otherwise`.
    pub fn exit(&self, otherwise: Exit) -> Exit {
        if self.refuted > 0 {
            let proofs = count(self.refuted, "proof");
            stderr::complain(&format!(
                "the checker refuted {proofs}: a defect in seki; please report it"
            ));
        }
        if self.unfinished > 0 {
            let proofs = count(self.unfinished, "proof");
            stderr::complain(&format!(
                "the checker did not finish {proofs}; --time gives it longer"
            ));
        }
        if self.refuted + self.unfinished > 0 { Exit::Unconfirmed } else { otherwise }
    }
}

/// Wrong usage that the argument parser cannot see: exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub String);

/// Reports an error, if there is one, and picks the exit status. A closed pipe is a quiet exit.
pub(super) fn conclude(result: anyhow::Result<Exit>) -> ExitCode {
    let error = match result {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(error) => error,
    };
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    stderr::complain(&format!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::StatusOptions;
    use crate::{Budget, Game};

    #[test]
    fn only_a_confirmed_proof_passes() {
        let game = Game::read(include_bytes!("../../examples/review.sgf")).unwrap();
        let options = StatusOptions { at: None, verify: true };
        let mut mapped = game.status(&options, &mut Budget::usual()).unwrap();
        let exit = |result: &_| {
            let mut checks = Checks::default();
            checks.add(result);
            checks.exit(Exit::Done)
        };
        assert_eq!(exit(&mapped), Exit::Done);
        for verified in [Verified::Unfinished, Verified::Refuted(Vec::new())] {
            mapped.map.groups[0].verified = Some(verified);
            assert_eq!(exit(&mapped), Exit::Unconfirmed);
        }
    }
}
