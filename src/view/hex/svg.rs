//! Figures as one SVG picture, two to a row.

use goseki_hex::{Cell, Colour, Coords};
use maud::{Markup, html};

use super::report::Report;
use super::story::{Figure, Mark, tell};
use crate::view::phrase::wrap;
use crate::view::svg::SIGNATURE;

/// From the centre of a cell to a corner, and to the next centre across and down.
const RADIUS: f32 = 15.0;
const ACROSS: f32 = 26.0;
const DOWN: f32 = 22.5;
/// Room round a board for its sides, letters and numbers.
const BORDER: f32 = 44.0;
const MARGIN: f32 = 20.0;
const LINE: f32 = 18.0;
/// A generous width for one character of a caption.
const CHARACTER: f32 = 6.8;
const INK: &str = "#1c1c1c";

pub(crate) fn draw(report: &Report) -> String {
    let (figures, coords) = (tell(report), report.coords);
    let (letters, numbers) = coords.size(&report.board);
    let layout = Layout { coords, letters, numbers };
    let width = layout.width().max(400.0);
    let (mut panels, mut top) = (Vec::new(), MARGIN);
    for row in figures.chunks(2) {
        let mut tallest = 0.0_f32;
        for (column, figure) in row.iter().enumerate() {
            let (panel, height) = layout.panel(figure, width);
            let left = MARGIN + column as f32 * (width + MARGIN);
            panels.push(html! { g transform=(format!("translate({left} {top})")) { (panel) } });
            tallest = tallest.max(height);
        }
        top += tallest + MARGIN;
    }
    let whole = MARGIN + figures.len().min(2) as f32 * (width + MARGIN);
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(whole) height=(top) data-generator=(SIGNATURE)
            viewBox=(format!("0 0 {whole} {top}"))
            role="img" font-family="sans-serif" font-size="13" fill=(INK) {
            title { (figures.first().map(|figure| figure.caption.join(" ")).unwrap_or_default()) }
            rect width=(whole) height=(top) fill="white" {}
            @for panel in panels { (panel) }
        }
    };
    picture.into_string() + "\n"
}

/// Where things stand on a board. Places are counted in letters and numbers, from 0.
struct Layout {
    coords: Coords,
    letters: usize,
    numbers: usize,
}

impl Layout {
    fn width(&self) -> f32 {
        2.0 * BORDER
            + ACROSS * ((self.letters - 1) as f32 + (self.numbers - 1) as f32 / 2.0)
            + ACROSS
    }

    fn height(&self) -> f32 {
        2.0 * BORDER + DOWN * (self.numbers - 1) as f32
    }

    fn at(&self, letter: f32, number: f32) -> (f32, f32) {
        let down =
            if self.coords == Coords::Berge { (self.numbers - 1) as f32 - number } else { number };
        let round = |length: f32| (length * 10.0).round() / 10.0;
        (round(BORDER + ACROSS * (letter + number / 2.0 + 0.5)), round(BORDER + DOWN * down))
    }

    /// A figure with its title and caption, and its height.
    fn panel(&self, figure: &Figure, width: f32) -> (Markup, f32) {
        let columns = (width / CHARACTER) as usize;
        let lines: Vec<String> =
            figure.caption.iter().flat_map(|text| wrap(text, columns)).collect();
        let below = self.height() + 2.0 * LINE;
        let panel = html! {
            text y="14" font-size="14" font-weight="bold" { (figure.title) }
            g transform=(format!("translate(0 {LINE})")) text-anchor="middle" {
                (self.sides())
                (self.rulers())
                @for cell in figure.board.cells() { (self.cell(figure, cell)) }
            }
            @for (index, line) in lines.iter().enumerate() {
                text y=(below + LINE * index as f32) { (line) }
            }
        };
        (panel, below + LINE * lines.len() as f32)
    }

    /// Four triangles under the cells, whose outer edges show as the players' sides.
    fn sides(&self) -> Markup {
        let (right, far) = (self.letters as f32, self.numbers as f32);
        let corners = [(-1.0, -1.0), (right, -1.0), (right, far), (-1.0, far)];
        let centre = ((right - 1.0) / 2.0, (far - 1.0) / 2.0);
        let joins_numbers =
            if self.coords == Coords::Berge { Colour::White } else { Colour::Black };
        html! {
            @for side in 0..4 {
                @let triangle = [corners[side], corners[(side + 1) % 4], centre];
                polygon points=(points(triangle.map(|(letter, number)| self.at(letter, number))))
                    fill=(paint(if side % 2 == 0 { joins_numbers } else { !joins_numbers }))
                    stroke=(INK) stroke-linejoin="round" {}
            }
        }
    }

    fn rulers(&self) -> Markup {
        let letters = (0..self.letters)
            .map(|at| (self.at(at as f32, -1.45), self.coords.letter(at).to_string()));
        let numbers = (0..self.numbers).map(|at| (self.at(-1.55, at as f32), (at + 1).to_string()));
        html! {
            @for ((x, y), label) in letters.chain(numbers) {
                text x=(x) y=(y + 4.0) font-size="11" fill="#555" { (label) }
            }
        }
    }

    fn cell(&self, figure: &Figure, cell: Cell) -> Markup {
        let named = self.coords.turn(cell);
        let (x, y) = self.at(named.column() as f32, named.row() as f32);
        let corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
            .map(|(right, down)| (x + right as f32 * ACROSS / 2.0, y + down as f32 * RADIUS / 2.0));
        let (stone, mark) = (figure.board.get(cell), figure.marks.get(&cell).copied());
        let (dot, label) = match mark {
            Some(Mark::Played(number)) => (None, Some(number.to_string())),
            Some(Mark::Captured(colour) | Mark::WinSet(colour)) => (Some((colour, 3.5)), None),
            Some(Mark::Key(colour)) => (Some((colour, 7.0)), None),
            Some(Mark::Fails) => (None, Some("×".into())),
            Some(Mark::Dead) | None => (None, None),
            Some(other) => (None, other.symbol().map(String::from)),
        };
        let ink = if stone == Some(Colour::Black) { "white" } else { INK };
        html! {
            polygon points=(points(corners)) fill=(mark.map_or("#ead7a6", tint)) stroke="#7a6a45" {}
            @if let Some((colour, radius)) = stone.map(|colour| (colour, 10.5)).or(dot) {
                circle cx=(x) cy=(y) r=(radius) fill=(paint(colour)) stroke=(INK) {}
            }
            @if let Some(label) = label {
                text x=(x) y=(y + 4.5) font-size="12" font-weight="bold" fill=(ink) { (label) }
            }
        }
    }
}

fn paint(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => INK,
        Colour::White => "white",
    }
}

fn tint(mark: Mark) -> &'static str {
    const CARRIERS: [&str; 5] = ["#9fd0f0", "#f5b5d5", "#b5e3a8", "#ffc685", "#cdbcf2"];
    match mark {
        Mark::Wins => "#8fdc8f",
        Mark::Fails => "#f3a9a0",
        Mark::Undecided => "#fff08a",
        Mark::Dead => "#a9a9a9",
        Mark::Captured(_) => "#d6d6d6",
        Mark::WinSet(_) => "#9fd0f0",
        Mark::Key(_) => "#4f9fd8",
        Mark::Carrier(link) => CARRIERS[link % CARRIERS.len()],
        Mark::Played(_) => "#ead7a6",
    }
}

fn points(corners: impl IntoIterator<Item = (f32, f32)>) -> String {
    corners.into_iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
