//! The answers that list points or draw on a GUI's board.

use goseki_go::{Board, Colour, Point, PointSet};

use super::game::Game;
use super::protocol::{Failure, Reply, SYNTAX_ERROR};
use crate::fight::{Analysis, Detail, Fight};
use crate::score::Score;
use crate::view::analysis::prose;

/// GoGui's menu: the type of the answer, the label and the command.
pub(super) const ANALYZE_COMMANDS: &str = "\
gfx/Fights/seki-fights
string/Verdicts/seki-verdicts
string/Explain the Fight/seki-explain %p
varc/Best Play in the Fight/seki-line %c %p
gfx/Territory/seki-territory
plist/Stones in Seki/final_status_list seki
plist/Dead Stones/final_status_list dead
plist/Unsettled Stones/final_status_list unsettled
string/Final Score/final_score";

pub(super) fn vertices(points: &PointSet) -> String {
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

/// The specification's three, and then GNU Go's. No point has two of them.
fn statuses(board: &Board, score: &Score) -> [(&'static str, PointSet); 6] {
    let (empty, territory) = (board.empty(), score.territory);
    [
        ("alive", board.occupied() - score.dead - score.seki),
        ("dead", score.dead),
        ("seki", score.seki),
        ("black_territory", empty & territory.black),
        ("white_territory", empty & territory.white),
        ("dame", empty - territory.black - territory.white),
    ]
}

/// Stones come a chain to a line, and empty points on one line.
pub(super) fn status_list(game: &Game, status: &str) -> Reply {
    let (board, score) = (game.board(), game.score());
    let mut lists = statuses(board, &score).into_iter().chain([("unsettled", score.unsettled)]);
    let (_, points) = lists.find(|&(name, _)| name == status).ok_or(SYNTAX_ERROR)?;
    let lines = board.parts(points).chain([points & board.empty()]).filter(|line| !line.is_empty());
    Ok(lines.map(|line| vertices(&line)).collect::<Vec<_>>().join("\n"))
}

pub(super) fn status(game: &Game, point: Point) -> Reply {
    let found = statuses(game.board(), &game.score())
        .into_iter()
        .find(|(_, points)| points.contains(point));
    found.map(|(name, _)| name.to_owned()).ok_or(OFF_BOARD)
}

const OFF_BOARD: Failure = "the vertex is off the board";

/// A line of GoGui's graphics, unless there is nothing to draw.
fn drawing(shape: &str, points: &PointSet) -> String {
    if points.is_empty() { String::new() } else { format!("{shape} {}\n", vertices(points)) }
}

pub(super) fn territory(game: &Game) -> String {
    let score = game.score();
    let drawn = [
        drawing("BLACK", &score.territory.black),
        drawing("WHITE", &score.territory.white),
        drawing("MARK", &score.dead),
        drawing("SQUARE", &score.seki),
        drawing("TRIANGLE", &score.unsettled),
    ];
    let estimate = if score.is_estimate() { " (an estimate)" } else { "" };
    format!("{}TEXT {}{estimate}", drawn.concat(), score.result())
}

fn summary(fight: &Fight) -> String {
    format!("{}: {}", prose::place(fight), prose::headline(fight))
}

const NO_FIGHT: &str = "no fight";

pub(super) fn fights(game: &Game) -> String {
    let analysis = game.analysis(None, Detail::Verdicts);
    let mut drawn = drawing("SQUARE", &analysis.seki);
    for fight in &analysis.fights {
        drawn += &drawing("TRIANGLE", &(fight.all_stones() - analysis.seki));
        drawn += &drawing("CIRCLE", &fight.shared_liberties());
    }
    format!("{drawn}TEXT {}", summaries(&analysis, "; "))
}

pub(super) fn verdicts(game: &Game) -> String {
    summaries(&game.analysis(None, Detail::Verdicts), "\n")
}

fn summaries(analysis: &Analysis, gap: &str) -> String {
    let cycle = analysis.cycle.as_ref().map(|it| prose::cycle_title(it).to_owned());
    let cut = analysis.exhausted.then(|| "the budget ended".to_owned());
    let lines: Vec<String> = analysis.fights.iter().map(summary).chain(cycle).chain(cut).collect();
    if lines.is_empty() { NO_FIGHT.to_owned() } else { lines.join(gap) }
}

fn fight_at(game: &Game, point: Point) -> Result<Fight, Failure> {
    if !game.board().size().contains(point) {
        return Err(OFF_BOARD);
    }
    game.analysis(Some(point), Detail::Lines).fights.into_iter().next().ok_or(NO_FIGHT)
}

pub(super) fn explanation(game: &Game, point: Point) -> Reply {
    let fight = fight_at(game, point)?;
    Ok(format!("{}\n{}", summary(&fight), prose::sentences(&fight, game.board()).join("\n")))
}

pub(super) fn line(game: &Game, first: Colour, point: Point) -> Reply {
    let moves = &fight_at(game, point)?.first[first].line;
    Ok(moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}
