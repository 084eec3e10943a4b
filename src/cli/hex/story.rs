//! A solved position as a row of figures with captions, for text and for SVG alike.

use std::collections::BTreeMap;

use super::Report;
use crate::hex::explanation::{Anchor, Explanation, Filled, Link, Refutation, WinSet};
use crate::hex::{Board, Cell, Colour};
use crate::view::analysis::prose::{self, count};

pub(super) struct Figure {
    pub title: String,
    pub board: Board,
    pub marks: BTreeMap<Cell, Mark>,
    pub caption: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Wins,
    Fails,
    Undecided,
    Dead,
    Captured(Colour),
    /// A cell of a player's win-set, and the move that it begins with.
    WinSet(Colour),
    Key(Colour),
    /// A cell in the carrier of this link of a virtual connection, from 0.
    Carrier(usize),
    /// A stone of the line, from 1.
    Played(usize),
}

impl Mark {
    /// What stands in the cell; a stone of the line shows its colour instead.
    pub fn symbol(self) -> Option<char> {
        Some(match self {
            Self::Wins => '!',
            Self::Fails => '-',
            Self::Undecided => '?',
            Self::Dead => '_',
            Self::Captured(Colour::Black) => 'x',
            Self::Captured(Colour::White) => 'o',
            Self::WinSet(_) => '+',
            Self::Key(_) => '*',
            Self::Carrier(link) => carrier_letter(link),
            Self::Played(_) => return None,
        })
    }
}

/// Letters that cannot be taken for stones.
fn carrier_letter(link: usize) -> char {
    const LETTERS: &[u8] = b"uvwyzpqrstabcdefghijkmn";
    LETTERS[link % LETTERS.len()].into()
}

/// The result in one sentence.
pub(super) fn verdict(report: &Report) -> String {
    let (solution, mover) = (&report.solution, report.to_play.name());
    let Some(winner) = solution.winner else {
        return format!("{mover} to play. Unknown: the budget ended after {} nodes.", report.nodes);
    };
    let empty = report.board.holding(None).count();
    let mut verdict = match (report.board.connected(), &solution.winning[..]) {
        (Some(colour), _) => {
            format!("{} has connected, so {} has won.", colour.name(), winner.name())
        }
        (None, []) => format!("{mover} to play loses: {} wins.", winner.name()),
        (None, all) if all.len() == empty && empty > 1 => {
            format!("{mover} to play wins with any move.")
        }
        (None, [only]) if report.options.all_moves && solution.undecided.is_empty() => {
            format!("{mover} to play wins, with {} only.", report.coords.name(*only))
        }
        (None, moves) => format!("{mover} to play wins, with {}.", list(report, moves, "or")),
    };
    if !solution.undecided.is_empty() {
        verdict += &format!(
            " The budget ended with {} undecided.",
            count(solution.undecided.len(), "more move")
        );
    }
    verdict
}

pub(super) fn tell(report: &Report) -> Vec<Figure> {
    let mut figures = vec![position(report)];
    if let Some(explanation) = &report.solution.explanation {
        figures.extend(filled(report, &explanation.filled));
        let threats = explanation.threats.iter().zip(1..);
        figures.extend(threats.map(|(win_set, number)| threat(report, win_set, number)));
        figures.push(mustplay(report, explanation));
        if let Some(winner) = report.solution.winner {
            figures.extend(strategy(report, explanation, winner));
            figures.push(connection(report, &explanation.connection, winner));
        }
    }
    figures
}

impl Figure {
    fn new(report: &Report, title: String) -> Self {
        Self { title, board: report.board.clone(), marks: BTreeMap::new(), caption: Vec::new() }
    }

    fn mark<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>, mark: Mark) {
        self.marks.extend(cells.into_iter().map(|&cell| (cell, mark)));
    }
}

fn position(report: &Report) -> Figure {
    let Report { solution, coords, .. } = report;
    let game = if report.options.reverse { "Reverse Hex" } else { "Hex" };
    let (letters, numbers) = coords.size(&report.board);
    let [black, white] =
        Colour::BOTH.map(|colour| [0, 1].map(|side| coords.side(colour, side)).join(" to "));
    let mut figure =
        Figure::new(report, format!("{game}, {letters}x{numbers}: Black {black}, White {white}"));
    figure.mark(&solution.winning, Mark::Wins);
    figure.caption.push(verdict(report));
    if solution.winner.is_some() {
        figure.mark(&solution.undecided, Mark::Undecided);
    } else {
        figure.caption.push("Give it more with --time or --nodes.".into());
    }
    if solution.line.len() > solution.winning.len().min(1) {
        figure.caption.push(format!("Line: {}", line(report)));
    }
    figure
}

fn filled(report: &Report, Filled { dead, captured }: &Filled) -> Option<Figure> {
    let mut figure = Figure::new(report, "Dead and captured cells".into());
    for colour in Colour::BOTH.into_iter().filter(|&colour| !captured[colour].is_empty()) {
        figure.mark(&captured[colour], Mark::Captured(colour));
        figure.caption.push(format!(
            "{} has captured {}: any intrusion can be answered.",
            colour.name(),
            set(report, &captured[colour])
        ));
    }
    if !dead.is_empty() {
        figure.mark(dead, Mark::Dead);
        let given = if figure.caption.is_empty() { "Dead" } else { "Dead, given those" };
        figure.caption.push(format!("{given}: {}. No chain needs them.", set(report, dead)));
    }
    (!figure.caption.is_empty()).then_some(figure)
}

fn threat(report: &Report, win_set: &WinSet, number: usize) -> Figure {
    let (mover, opponent) = (report.to_play, !report.to_play);
    let mut figure = Figure::new(report, format!("{}'s win-set {number}", opponent.name()));
    figure.mark(&win_set.cells, Mark::WinSet(opponent));
    figure.mark(&win_set.key, Mark::Key(opponent));
    figure.caption.push(format!(
        "Unless {} plays in {}, {} wins{}.",
        mover.name(),
        set(report, &win_set.cells),
        opponent.name(),
        win_set.key.map_or_else(String::new, |key| format!(" with {}", report.coords.name(key)))
    ));
    figure
}

fn mustplay(report: &Report, explanation: &Explanation) -> Figure {
    let (solution, mover) = (&report.solution, report.to_play.name());
    let mut figure = Figure::new(report, format!("{mover}'s mustplay region"));
    figure.mark(&explanation.mustplay, Mark::Fails);
    figure.mark(&solution.winning, Mark::Wins);
    figure.mark(&solution.undecided, Mark::Undecided);
    let region = set(report, &explanation.mustplay);
    figure.caption.push(match explanation.threats.len() {
        0 if explanation.can_pass => {
            format!("{mover} would win even after passing, so every move wins.")
        }
        0 => "No win-set was found, so every move must be considered.".into(),
        _ if explanation.mustplay.is_empty() => {
            "No cell lies in every win-set, so no move stops them all.".into()
        }
        1 => format!("{mover} must play in that win-set."),
        _ => format!("{mover} must play where the win-sets meet: {region}."),
    });
    if !solution.winning.is_empty() && !explanation.can_pass {
        let verb = if solution.winning.len() == 1 { "wins" } else { "win" };
        figure.caption.push(format!("{} {verb}.", list(report, &solution.winning, "and")));
    }
    figure.caption.extend(explanation.refutations.iter().map(|it| refutation(report, it)));
    if !solution.undecided.is_empty() {
        figure.caption.push(format!("Undecided: {}.", set(report, &solution.undecided)));
    }
    figure
}

fn refutation(report: &Report, Refutation { tried, win_set, also }: &Refutation) -> String {
    let name = |cell| report.coords.name(cell);
    let reply = win_set.key.map_or_else(String::new, |key| format!(" to {}", name(key)));
    let mut text =
        format!("{} fails{reply}, with the win-set {}.", name(*tried), set(report, &win_set.cells));
    if !also.is_empty() {
        text += &format!(" That also refutes {}.", list(report, also, "and"));
    }
    text
}

/// The cells that the whole win needs, unless the connection that follows shows just that.
fn strategy(report: &Report, explanation: &Explanation, winner: Colour) -> Option<Figure> {
    let line = &report.solution.line;
    let key = line.first().filter(|_| winner == report.to_play);
    let mut figure = Figure::new(report, format!("{}'s winning strategy", winner.name()));
    figure.mark(&explanation.win_set, Mark::WinSet(winner));
    figure.mark(key, Mark::Key(winner));
    figure.caption.push(format!(
        "{}{} needs only the {} marked, and wins even if {} is given all the others.",
        key.map_or_else(String::new, |&key| format!("Starting at {}, ", report.coords.name(key))),
        winner.name(),
        count(explanation.win_set.len(), "cell"),
        (!winner).name()
    ));
    (line.len() > usize::from(key.is_some())).then_some(figure)
}

fn connection(report: &Report, links: &[Link], winner: Colour) -> Figure {
    let mut figure = Figure::new(report, format!("{}'s virtual connection", winner.name()));
    let moves = &report.solution.line;
    figure.board = report.board.after(moves, report.to_play);
    figure.marks.extend(moves.iter().zip(1..).map(|(&cell, number)| (cell, Mark::Played(number))));
    let when = if moves.is_empty() { "Already".into() } else { format!("After {},", line(report)) };
    figure.caption.push(match (links, figure.board.connected()) {
        ([], Some(_)) => format!("{when} {} has a chain from side to side.", winner.name()),
        ([], None) => format!("{when} the budget ended before the connection was plain."),
        _ => format!(
            "{when} {} can answer any move in a carrier within that carrier:",
            winner.name()
        ),
    });
    let anchor = |anchor| match anchor {
        Anchor::Side(side) => format!("the {}", report.coords.side(winner, side)),
        Anchor::Chain(stone) => report.coords.name(stone),
    };
    for (index, Link { from, to, carrier }) in links.iter().enumerate() {
        figure.mark(carrier, Mark::Carrier(index));
        let (letter, carrier) = (carrier_letter(index), set(report, carrier));
        figure.caption.push(format!(
            "{letter} joins {} to {}: {carrier}",
            anchor(*from),
            anchor(*to)
        ));
    }
    figure
}

/// The line as `B c3, W b4`.
fn line(report: &Report) -> String {
    let players = [report.to_play, !report.to_play].into_iter().cycle();
    let moves = report.names(&report.solution.line).into_iter().zip(players);
    moves
        .map(|(cell, player)| format!("{} {cell}", &player.name()[..1]))
        .collect::<Vec<_>>()
        .join(", ")
}

fn set(report: &Report, cells: &[Cell]) -> String {
    format!("{{{}}}", report.sorted_names(cells).join(", "))
}

fn list(report: &Report, cells: &[Cell], conjunction: &str) -> String {
    prose::list(report.sorted_names(cells), conjunction)
}
