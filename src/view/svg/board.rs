//! One board: wood, lines, stones, labels and marks.

use goseki_go::{Colour, Point, PointSet, Size};
use maud::{Markup, html};

use crate::view::board::{Diagram, Mark};

/// The distance between lines.
const STEP: u32 = 32;
/// From the top and left of the wood to the first lines: room for the coordinates.
const NEAR_MARGIN: u32 = 42;
const FAR_MARGIN: u32 = 26;
const INK: &str = "#3d2b12";
pub(super) const ACCENT: &str = "#c2321f";

/// The gradients and stones that boards refer to by name.
pub(crate) fn paints() -> Markup {
    html! {
        defs {
            linearGradient id="wood" x1="0" y1="0" x2="1" y2="1" {
                stop offset="0" stop-color="#efcf8d" {}
                stop offset="1" stop-color="#dfb266" {}
            }
            radialGradient id="black-shine" cx=".35" cy=".3" r=".75" {
                stop offset="0" stop-color="#5c5f66" {}
                stop offset=".55" stop-color="#1d1e22" {}
                stop offset="1" stop-color="#0a0a0c" {}
            }
            radialGradient id="white-shine" cx=".35" cy=".3" r=".8" {
                stop offset="0" stop-color="#ffffff" {}
                stop offset=".6" stop-color="#f1f0ea" {}
                stop offset="1" stop-color="#c9c7bd" {}
            }
            @for colour in Colour::BOTH {
                g id=(colour) {
                    circle cx="1" cy="1.5" r="15.4" fill="#000" opacity=".25" {}
                    circle r="15.3" fill={ "url(#" (colour) "-shine)" } {}
                }
            }
        }
    }
}

/// The dots that boards of this size carry.
pub(crate) fn star_points(size: Size) -> PointSet {
    let lines = |side: u8| {
        let inset = if side >= 13 { 3 } else { 2 };
        let mut lines = if side >= 7 { vec![inset, side - 1 - inset] } else { Vec::new() };
        lines.extend((side >= 15 && side % 2 == 1).then_some(side / 2));
        lines
    };
    let (width, height) = (size.width(), size.height());
    let rows = lines(height);
    let mut stars: PointSet =
        lines(width).into_iter().flat_map(|x| rows.iter().map(move |&y| Point::at(x, y))).collect();
    if width % 2 == 1 && height % 2 == 1 && width.min(height) >= 9 {
        stars.insert(Point::at(width / 2, height / 2));
    }
    stars
}

/// The width and height of a diagram's wood.
pub(super) fn extent(diagram: &Diagram) -> (u32, u32) {
    let (x, y) = centre(diagram, Point::at(diagram.high.x(), diagram.low.y()));
    (x + FAR_MARGIN, y + FAR_MARGIN)
}

fn centre(diagram: &Diagram, point: Point) -> (u32, u32) {
    let place = |lines: u8| NEAR_MARGIN + STEP * u32::from(lines);
    (place(point.x() - diagram.low.x()), place(diagram.high.y() - point.y()))
}

pub(super) fn draw(diagram: &Diagram) -> Markup {
    let (width, height) = extent(diagram);
    let stars = star_points(diagram.board.size());
    html! {
        rect width=(width) height=(height) rx="8" fill="url(#wood)" {}
        (grid(diagram))
        @for point in diagram.shown().iter() {
            @let content = intersection(diagram, point, stars.contains(point));
            @if !content.0.is_empty() {
                @let (x, y) = centre(diagram, point);
                g transform={ "translate(" (x) " " (y) ")" } { (content) }
            }
        }
    }
}

/// The lines and their coordinates. Lines run on a little where the board is cut.
fn grid(diagram: &Diagram) -> Markup {
    let (low, high, size) = (diagram.low, diagram.high, diagram.board.size());
    let stub = |is_cut: bool| if is_cut { STEP / 2 } else { 0 };
    let ((left, bottom), (right, top)) = (centre(diagram, low), centre(diagram, high));
    let (left, right) = (left - stub(low.x() > 0), right + stub(high.x() + 1 < size.width()));
    let (top, bottom) = (top - stub(high.y() + 1 < size.height()), bottom + stub(low.y() > 0));
    let weight = |line: u8, side: u8| if line == 0 || line + 1 == side { "2" } else { "1" };
    let columns = || (low.x()..=high.x()).map(|x| Point::at(x, low.y()));
    let rows = || (low.y()..=high.y()).map(|y| Point::at(low.x(), y));
    html! {
        g stroke=(INK) stroke-linecap="square" {
            @for point in columns() {
                path d={ "M" (centre(diagram, point).0) " " (top) "V" (bottom) }
                    stroke-width=(weight(point.x(), size.width())) {}
            }
            @for point in rows() {
                path d={ "M" (left) " " (centre(diagram, point).1) "H" (right) }
                    stroke-width=(weight(point.y(), size.height())) {}
            }
        }
        g fill=(INK) font-size="12" text-anchor="middle" {
            @for point in columns() {
                text x=(centre(diagram, point).0) y="18" { (point.column_letter()) }
            }
            @for point in rows() {
                text x="13" y=(centre(diagram, point).1 + 4) { (point.y() + 1) }
            }
        }
    }
}

fn intersection(diagram: &Diagram, point: Point, is_star: bool) -> Markup {
    let stone = diagram.board.get(point);
    let mark = diagram.marks.get(&point).copied();
    let ink = if stone == Some(Colour::Black) { "#fff" } else { "#111" };
    html! {
        @if let Some(colour) = stone {
            use href={ "#" (colour) } opacity=[(mark == Some(Mark::Dead)).then_some(".45")] {}
        } @else if is_star {
            circle r="3" fill=(INK) {}
        }
        @if let Some(label) = diagram.labels.get(&point) {
            @if stone.is_none() { circle r="10" fill="#e7c07a" {} }
            text y="5" font-size="16" font-weight="600" text-anchor="middle" fill=(ink) { (label) }
        } @else if let Some(mark) = mark {
            (symbol(mark, ink))
        }
    }
}

fn symbol(mark: Mark, ink: &str) -> Markup {
    let outline = |path: &str| html! { path d=(path) fill="none" stroke=(ink) stroke-width="2" {} };
    match mark {
        Mark::Key => html! { circle r="6" fill=(ACCENT) stroke="#fff" stroke-width="1.5" {} },
        Mark::Territory(colour) => html! { path d="M-5-5h10v10h-10z" fill=(colour) {} },
        Mark::Dead => outline("M-6-6 6 6M6-6-6 6"),
        Mark::Target => outline("M0-9 8 5H-8z"),
        Mark::Seki => outline("M-6-6h12v12h-12z"),
        Mark::Doubt => html! { text y="5" font-size="16" text-anchor="middle" fill=(ink) { "?" } },
    }
}

/// A diagram for a web page that has the [`paints`].
pub(crate) fn picture(diagram: &Diagram, name: &str) -> Markup {
    let (width, height) = extent(diagram);
    html! { svg role="img" aria-label=(name) viewBox={ "0 0 " (width) " " (height) } { (draw(diagram)) } }
}
