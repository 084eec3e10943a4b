//! Writes SGF. sgf-parse's writer loses escapes, shuffles points and recurses.

use std::fmt;

use goseki_go::{Board, Colour, Move, Point, Size};

/// Text as it stands between brackets.
pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// A point as two letters: the column, and the row from the top.
pub fn point(point: Point, size: Size) -> String {
    [point.x(), size.height() - 1 - point.y()].iter().map(|&n| char::from(b'a' + n)).collect()
}

/// The properties of a node that is to be written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(String);

impl Properties {
    /// The root of a Go record that sets up a board.
    pub fn root(board: &Board) -> Self {
        let size = board.size();
        let (width, height) = (size.width(), size.height());
        let sides = if width == height { width.to_string() } else { format!("{width}:{height}") };
        Self("GM[1]FF[4]CA[UTF-8]".to_owned())
            .text("SZ", &sides)
            .points("AB", board.stones(Colour::Black).iter(), size)
            .points("AW", board.stones(Colour::White).iter(), size)
    }

    /// A node with a move.
    pub fn play(colour: Colour, choice: Move, size: Size) -> Self {
        let value = choice.point().map(|at| point(at, size)).unwrap_or_default();
        Self::default().text(letter(colour), &value)
    }

    pub fn turn(self, colour: Colour) -> Self {
        self.text("PL", letter(colour))
    }

    pub fn text(self, name: &str, value: &str) -> Self {
        self.list(name, [value])
    }

    /// Adds a property, unless there are no values.
    pub fn list(mut self, name: &str, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        for (index, value) in values.into_iter().enumerate() {
            let name = if index == 0 { name } else { "" };
            self.0 += &format!("{name}[{}]", escape(value.as_ref()));
        }
        self
    }

    pub fn points(self, name: &str, points: impl IntoIterator<Item = Point>, size: Size) -> Self {
        self.list(name, points.into_iter().map(|at| point(at, size)))
    }

    pub fn labels(
        self,
        labels: impl IntoIterator<Item = (Point, impl fmt::Display)>,
        size: Size,
    ) -> Self {
        self.list("LB", labels.into_iter().map(|(at, text)| format!("{}:{text}", point(at, size))))
    }
}

impl fmt::Display for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) fn letter(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "B",
        Colour::White => "W",
    }
}

/// A tree that is to be written. It prints as SGF, with its parentheses and no final line break.
#[derive(Clone, Debug)]
pub struct Draft {
    nodes: Vec<(Properties, Vec<usize>)>,
}

impl Draft {
    pub const ROOT: usize = 0;

    pub fn new(root: Properties) -> Self {
        Self { nodes: vec![(root, Vec::new())] }
    }

    /// Adds a child after those that `parent` has, and returns it.
    pub fn add(&mut self, parent: usize, properties: Properties) -> usize {
        let child = self.nodes.len();
        self.nodes[parent].1.push(child);
        self.nodes.push((properties, Vec::new()));
        child
    }

    /// Adds nodes one below the other, and returns the last.
    pub fn add_line(&mut self, parent: usize, line: impl IntoIterator<Item = Properties>) -> usize {
        line.into_iter().fold(parent, |parent, properties| self.add(parent, properties))
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each entry is a variation to write, or `None` for the parenthesis that ends one.
        let mut pending = vec![Some(Self::ROOT)];
        while let Some(entry) = pending.pop() {
            let Some(mut node) = entry else {
                f.write_str(")")?;
                continue;
            };
            f.write_str(if node == Self::ROOT { "(" } else { "\n(" })?;
            let variations = loop {
                let (properties, children) = &self.nodes[node];
                write!(f, ";{properties}")?;
                match children[..] {
                    [only] => node = only,
                    _ => break children,
                }
            };
            pending.push(None);
            pending.extend(variations.iter().rev().map(|&child| Some(child)));
        }
        Ok(())
    }
}
