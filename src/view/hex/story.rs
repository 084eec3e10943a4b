//! A solved position as a row of figures with captions, for text and for SVG alike.

use goseki_hex::explanation::{Anchor, Connection, Explanation, Filled, Link, Refutation, WinSet};
use goseki_hex::{Board, Cell, Colour};
use rustc_hash::FxHashMap;

use super::report::Report;
use crate::text::count;
use crate::view::phrase;

pub(crate) struct Figure {
    pub title: String,
    pub board: Board,
    pub marks: FxHashMap<Cell, Mark>,
    pub caption: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Mark {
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
pub(crate) fn verdict(report: &Report) -> String {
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
        let moves = count(solution.undecided.len(), "more move");
        verdict += &format!(" The budget ended with {moves} undecided.");
    }
    verdict
}

pub(crate) fn tell(report: &Report) -> Vec<Figure> {
    let mut figures = vec![position(report)];
    if let Some(explanation) = &report.solution.explanation {
        figures.extend(filled(report, &explanation.filled));
        let threats = explanation.threats.iter().zip(1..);
        figures.extend(threats.map(|(win_set, number)| threat(report, win_set, number)));
        figures.push(mustplay(report, explanation));
        if let Some(winner) = report.solution.winner {
            figures.extend(strategy(report, explanation, winner));
            figures.extend(explanation.connection.iter().map(|it| connection(report, it, winner)));
        }
    }
    figures
}

impl Figure {
    fn new(report: &Report, title: String) -> Self {
        Self {
            title,
            board: report.board.clone(),
            marks: FxHashMap::default(),
            caption: Vec::new(),
        }
    }

    fn mark<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>, mark: Mark) {
        self.marks.extend(cells.into_iter().map(|&cell| (cell, mark)));
    }

    fn mark_filled(&mut self, Filled { dead, captured }: &Filled) {
        self.mark(dead, Mark::Dead);
        for colour in Colour::BOTH {
            self.mark(&captured[colour], Mark::Captured(colour));
        }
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
        figure.caption.push(format!("Line, {} first: {}", report.to_play.name(), line(report)));
    }
    figure
}

fn filled(report: &Report, filled: &Filled) -> Option<Figure> {
    let Filled { dead, captured } = filled;
    let mut figure = Figure::new(report, "Dead and captured cells".into());
    figure.mark_filled(filled);
    for colour in Colour::BOTH.into_iter().filter(|&colour| !captured[colour].is_empty()) {
        let (name, cells) = (colour.name(), set(report, &captured[colour]));
        figure.caption.push(format!("{name} has captured {cells}: any intrusion can be answered."));
    }
    if !dead.is_empty() {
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
        let moves = count(solution.undecided.len(), "move");
        figure.caption.push(format!("The budget left {moves} undecided."));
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

/// The figure of the cells that the whole win needs. It is left out if the figure of the virtual
/// connection would show the same.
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

fn connection(
    report: &Report,
    Connection { links, filled }: &Connection,
    winner: Colour,
) -> Figure {
    let (name, moves) = (winner.name(), &report.solution.line);
    let mut figure = Figure::new(report, format!("{name}'s virtual connection"));
    figure.board = report.board.after(moves, report.to_play);
    figure.mark_filled(filled);
    let assumed = [&filled.captured[winner][..], &filled.dead].concat();
    figure.marks.extend(moves.iter().zip(1..).map(|(&cell, number)| (cell, Mark::Played(number))));
    let when = if moves.is_empty() { "Already".into() } else { format!("After {},", line(report)) };
    figure.caption.push(if links.is_empty() {
        format!("{when} {name} has a chain from side to side.")
    } else {
        format!("{when} {name} can answer any move in a carrier within that carrier.")
    });
    for (index, it) in links.iter().enumerate() {
        figure.mark(&it.carrier, Mark::Carrier(index));
        let (letter, link) = (carrier_letter(index), link(report, it, winner));
        figure.caption.push(format!("{letter} joins {link}"));
    }
    if !assumed.is_empty() {
        let kind = if filled.dead.is_empty() { "captured" } else { "captured or dead" };
        let cells = set(report, &assumed);
        figure.caption.push(format!("The {kind} cells {cells} count as {name}'s stones."));
    }
    figure
}

fn link(report: &Report, Link { from, to, carrier, threats }: &Link, owner: Colour) -> String {
    let [from, to] = [*from, *to].map(|anchor| match anchor {
        Anchor::Side(side) => format!("the {}", report.coords.side(owner, side)),
        Anchor::Chain(stone) => report.coords.name(stone),
    });
    let is_key = |&cell: &Cell| threats.iter().any(|threat| threat.key == Some(cell));
    let (keys, cells) = (Vec::from_iter(report.board.cells().filter(is_key)), set(report, carrier));
    match keys.len() {
        0 => format!("{from} to {to} within {cells}."),
        all if all == carrier.len() => format!("{from} to {to}, by {}.", list(report, &keys, "or")),
        _ => format!("{from} to {to} within {cells}, threatening {}.", list(report, &keys, "and")),
    }
}

fn line(report: &Report) -> String {
    report.names(&report.solution.line).join(" ")
}

fn set(report: &Report, cells: &[Cell]) -> String {
    format!("{{{}}}", report.sorted_names(cells).join(", "))
}

fn list(report: &Report, cells: &[Cell], conjunction: &str) -> String {
    phrase::list(report.sorted_names(cells), conjunction)
}
