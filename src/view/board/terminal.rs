//! A diagram as lines of text. A frame is drawn where the board ends, and none where it is cut.

use std::fmt;

use anstyle::{AnsiColor, Style};
use goseki_go::{Colour, Point, symbol};

use super::diagram::{Diagram, Mark};

const FAINT: Style = Style::new().dimmed();

fn side_style(colour: Colour) -> Style {
    // Black and white ink would each vanish on one of the usual backgrounds.
    match colour {
        Colour::Black => AnsiColor::Blue.on_default(),
        Colour::White => AnsiColor::Yellow.on_default(),
    }
}

impl Diagram<'_> {
    fn cell(&self, point: Point) -> (String, Style) {
        let (label, mark) = (self.labels.get(&point), self.marks.get(&point));
        let Some(colour) = self.board.get(point) else {
            let notable = AnsiColor::Red.on_default().bold();
            return match (label, mark) {
                (Some(label), _) => (label.clone(), notable),
                (_, Some(&Mark::Territory(owner))) => {
                    (if owner == Colour::Black { "b" } else { "w" }.into(), side_style(owner))
                }
                (_, Some(Mark::Doubt)) => ("?".into(), notable),
                (_, Some(_)) => ("*".into(), notable),
                (None, None) => (".".into(), FAINT),
            };
        };
        let letter = symbol(Some(colour));
        let style = side_style(colour);
        match (label, mark) {
            (Some(label), _) => (format!("{letter}{label}"), style.bold()),
            (_, Some(Mark::Dead)) => (letter.to_ascii_lowercase().into(), style.dimmed()),
            (_, Some(Mark::Seki)) => (format!("{letter}="), style.bold()),
            (_, Some(Mark::Doubt)) => (format!("{letter}?"), style.bold()),
            (_, Some(Mark::Target | Mark::Key)) => (format!("{letter}^"), style.bold()),
            (_, Some(Mark::Territory(_)) | None) => (letter.into(), style),
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let columns = || self.low.x()..=self.high.x();
        let width = self.shown().iter().map(|point| self.cell(point).0.len()).max().unwrap_or(1);
        let (left, right) = (self.low.x() == 0, self.high.x() + 1 == size.width());
        let side = |is_edge: bool, sign: &'static str| if is_edge { sign } else { "" };
        let rule = "-".repeat(columns().len() * (width + 1) + 1);
        let edge = format!("   {FAINT}{:>1}{rule}{}{FAINT:#}", side(left, "+"), side(right, "+"));

        let letters = columns().map(|x| format!(" {:width$}", Point::at(x, 0).column_letter()));
        writeln!(f, "    {FAINT}{}{FAINT:#}", letters.collect::<String>().trim_end())?;
        if self.high.y() + 1 == size.height() {
            writeln!(f, "{edge}")?;
        }
        for y in (self.low.y()..=self.high.y()).rev() {
            write!(f, "{FAINT}{:>2} {:>1}{FAINT:#}", y + 1, side(left, "|"))?;
            let mut padding = 0;
            for x in columns() {
                let (text, style) = self.cell(Point::at(x, y));
                write!(f, "{:padding$} {style}{text}{style:#}", "")?;
                padding = width - text.len();
            }
            if right {
                write!(f, "{:padding$} {FAINT}|{FAINT:#}", "")?;
            }
            writeln!(f)?;
        }
        if self.low.y() == 0 {
            writeln!(f, "{edge}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::{Board, PointSet, Size};

    use super::*;

    fn plain(diagram: &Diagram) -> Vec<String> {
        let text = anstream::adapter::strip_str(&diagram.to_string()).to_string();
        text.lines().map(str::to_owned).collect()
    }

    fn points(names: &str) -> PointSet {
        names.split(' ').map(|name| name.parse().unwrap()).collect()
    }

    #[test]
    fn a_whole_board_has_four_edges() {
        let board: Board = "XO./.XO".parse().unwrap();
        let diagram = Diagram::new(&board)
            .mark(&points("B2"), Mark::Dead)
            .mark(&points("A1"), Mark::Territory(Colour::Black));
        assert_eq!(
            plain(&diagram),
            ["     A B C", "   +-------+", " 2 | X o . |", " 1 | b X O |", "   +-------+"]
        );
    }

    #[test]
    fn a_corner_is_open_where_it_is_cut() {
        let mut board = Board::new(Size::new(19, 19).unwrap());
        board.set("B1".parse().unwrap(), Some(Colour::White));
        let diagram = Diagram::new(&board)
            .cropped(&points("B1"))
            .label(&points("B1"), "a")
            .mark(&points("A1"), Mark::Key);
        assert_eq!(
            plain(&diagram),
            ["     A  B  C", " 2 | .  .  .", " 1 | *  Oa .", "   +----------"]
        );
    }
}
