//! One self-contained web page for any number of games.
//!
//! Each game is written as it comes, as a block of JSON that the page's script reads when the game
//! is opened. Text from a record reaches the page only through those blocks, and the script puts it
//! only into text nodes. The script knows no rule of Go: it is given what each move changes.

pub(crate) mod answers;
mod capture;
pub(crate) mod card;
mod data;
pub(crate) mod frame;
mod layout;
pub(crate) mod story;

use maud::{PreEscaped, html};

use super::analysis::{Analyzed, Tally};

const STYLE: &str = concat!(
    include_str!("../../../web/components/base.css"),
    include_str!("../../../web/components/components.css"),
    include_str!("../../../web/components/report/overview.css"),
);
/// The modules, each after those that it imports. The web app uses all but those in `report/`.
const MODULES: &str = concat!(
    include_str!("../../../web/components/dom.js"),
    include_str!("../../../web/components/frames.js"),
    include_str!("../../../web/components/words.js"),
    include_str!("../../../web/components/scene.js"),
    include_str!("../../../web/components/board.js"),
    include_str!("../../../web/components/matrix.js"),
    include_str!("../../../web/components/card.js"),
    include_str!("../../../web/components/line.js"),
    include_str!("../../../web/components/turns.js"),
    include_str!("../../../web/components/timeline.js"),
    include_str!("../../../web/components/stage.js"),
    include_str!("../../../web/components/report/answers.js"),
    include_str!("../../../web/components/report/readings.js"),
    include_str!("../../../web/components/report/game.js"),
    include_str!("../../../web/components/report/search.js"),
    include_str!("../../../web/components/report/overview.js"),
    include_str!("../../../web/components/report/main.js"),
);
/// The page fetches nothing, whatever a record holds.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// What comes before the games.
pub(crate) fn opening() -> String {
    let head = html! {
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="generator" content={ "goseki " (env!("CARGO_PKG_VERSION")) };
            link rel="icon" href="data:,";
            title { "Seki report" }
            style { (PreEscaped(STYLE)) }
        }
    };
    format!("<!DOCTYPE html>\n<html lang=\"en\">{}<body>\n", head.0)
}

/// `is_filtered` says that some of its fights or turning points have been dropped.
pub(crate) fn game(analyzed: &Analyzed, is_filtered: bool) -> serde_json::Result<String> {
    // JSON has `<` only inside strings, and without it no string can end the block.
    let game =
        serde_json::to_string(&data::Game::new(analyzed, is_filtered))?.replace('<', "\\u003c");
    let row = serde_json::to_string(&data::Row::from(analyzed))?;
    Ok(html! { script type="application/json" data-row=(row) { (PreEscaped(game)) } "\n" }.0)
}

/// What comes after the games. `failures` has the title and the error of some that could not be read.
pub(crate) fn ending(tally: &Tally, unreadable: usize, failures: &[(String, String)]) -> String {
    let body = html! {
        (layout::body(tally, unreadable, failures))
        script type="module" { (PreEscaped(script())) }
    };
    format!("{}</body></html>\n", body.0)
}

/// The modules as one, which needs no bundler: each import is one line, and no two top-level names
/// are the same.
fn script() -> String {
    MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect()
}
