//! What the checker made of a proof, in words and as JSON.

use goseki_checker::Verified;
use goseki_go::Move;
use serde::Serialize;

use super::phrase::line;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Verified"))]
pub(crate) struct VerifiedJson {
    /// What the separate checker made of the proof.
    #[cfg_attr(test, schemars(extend("enum" = ["confirmed", "unfinished", "refuted"])))]
    result: &'static str,
    /// The positions that it visited, if it confirmed the proof.
    positions: Option<u64>,
    /// The play that refutes it; else empty.
    line: Vec<Move>,
}

impl From<&Verified> for VerifiedJson {
    fn from(verified: &Verified) -> Self {
        let (result, positions, line) = match verified {
            Verified::Confirmed { positions } => ("confirmed", Some(*positions), Vec::new()),
            Verified::Unfinished => ("unfinished", None, Vec::new()),
            Verified::Refuted(moves) => ("refuted", None, moves.iter().map(|it| it.1).collect()),
        };
        Self { result, positions, line }
    }
}

pub(crate) fn sentence(verified: &Verified) -> String {
    match verified {
        Verified::Confirmed { .. } => "A separate checker confirmed the proof.".to_owned(),
        Verified::Unfinished => "The checker did not finish replaying the proof.".to_owned(),
        Verified::Refuted(played) => {
            let moves: Vec<Move> = played.iter().map(|it| it.1).collect();
            let shown = played.first().map(|&(first, _)| format!(" ({})", line(first, &moves)));
            format!(
                "A separate checker refuted the proof{}. This is a defect in seki; please report it.",
                shown.unwrap_or_default()
            )
        }
    }
}

/// For any view of a search that the budget cut short.
pub(crate) const EXHAUSTED: &str = "The budget ended before all was looked at; --time gives more.";
