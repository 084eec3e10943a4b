//! The parts of the page that are the same for every game, and the statistics.

use maud::{Markup, html};

use crate::text::without_local_path;
use crate::text::{count, printable};
use crate::view::analysis::Tally;
use crate::view::analysis::prose::title;
use crate::view::svg::{paints, picture};

const MATRICES_SHOWN: usize = 10;
const SHAPES_SHOWN: usize = 8;

pub(super) fn body(tally: &Tally, unreadable: usize, failures: &[(String, String)]) -> Markup {
    html! {
        svg.paints aria-hidden="true" { (paints()) }
        noscript { p.notice { "This report needs JavaScript. `seki analyze` gives the same as text." } }
        main {
            (overview(tally, unreadable, failures))
            section #game hidden {}
        }
        footer { "Made by goseki. A proved verdict holds while the walls round its fight live." }
    }
}

fn overview(tally: &Tally, unreadable: usize, failures: &[(String, String)]) -> Markup {
    let verdicts =
        tally.verdicts.iter().map(|(&it, count)| (it.to_string(), title(it), count.fights));
    let kinds =
        tally.kinds.iter().map(|(it, count)| (it.to_string(), it.to_string(), count.fights));
    let matrices = tally.matrices().into_iter().take(MATRICES_SHOWN);
    let matrices =
        matrices.map(|(name, count)| (name.to_owned(), format!("[{name}]"), count.fights));
    html! {
        section #overview hidden {
            header {
                h1 tabindex="-1" { "Seki report" }
                p.facts {
                    (count(tally.games, "game")) " · " (count(tally.total.fights, "fight")) " · "
                    (count(tally.total.sekis, "seki")) " · " (tally.total.proved) " proved"
                    @if unreadable > 0 { " · " (unreadable) " could not be read" }
                }
            }
            @if tally.total.fights > 0 {
                (gallery(tally))
                .statistics {
                    (bars("verdict", &verdicts.collect::<Vec<_>>()))
                    @if !tally.kinds.is_empty() { (bars("kind", &kinds.collect::<Vec<_>>())) }
                    (bars("matrix", &matrices.collect::<Vec<_>>()))
                }
            }
            .panel {
                .filters {
                    input #search type="search" placeholder="Player, file, verdict…"
                        aria-label="Filter the games";
                    label { input #with-findings type="checkbox"; " With findings only" }
                    span #matches role="status" {}
                }
                .scrolls tabindex="0" role="group" aria-label="The games" { table #games { thead { tr {} } tbody {} } }
                button #more { "Show more" }
            }
            @if unreadable > 0 {
                .panel #unreadable {
                    h2 { "Could not be read" }
                    ul {
                        @for (title, error) in failures {
                            li { b { (without_local_path(title)) } ": " (printable(error)) }
                        }
                        @if unreadable > failures.len() { li { "and " (unreadable - failures.len()) " more" } }
                    }
                }
            }
        }
    }
}

/// The commonest shapes.
fn gallery(tally: &Tally) -> Markup {
    let shapes = tally.atlas.commonest(SHAPES_SHOWN);
    html! {
        @if !shapes.is_empty() {
            .panel {
                h2 { "The commonest shapes" }
                .gallery {
                    @for (_, it) in shapes {
                        figure {
                            (picture(&it.diagram(), &it.caption))
                            figcaption { b { (it.fights) " times" } ": " (it.caption) br; (printable(without_local_path(&it.example))) }
                        }
                    }
                }
            }
        }
    }
}

/// A bar chart of (key, name, number), whose bars filter the table.
fn bars(kind: &str, bars: &[(String, String, usize)]) -> Markup {
    let most = bars.iter().map(|bar| bar.2).max().unwrap_or(1);
    html! {
        .panel {
            h2 { "By " (kind) }
            @for (key, name, number) in bars {
                button.bar data-kind=(kind) data-key=(key) aria-pressed="false" {
                    span.name { (name) }
                    span.track { span style={ "width:" (100 * number / most) "%" } {} }
                    span.number { (number) }
                }
            }
        }
    }
}
