//! Builds a tree from tokens, and notes each repair that the text needs.

use std::ops::Range;

use arrayvec::ArrayString;

use super::error::{Error, Place, Tally, Warning};
use super::lexer::{Ending, Lexer, Token, before_swallowed_move, game_start};
use super::tree::{NodeData, PropertyData, Tree};

/// The most nodes in a game, and the deepest nesting of variations.
const NODES: usize = 1_000_000;
/// The most property values in a game, and the most repairs.
const VALUES: usize = 2_000_000;

/// The words that are written for the properties which decide the count.
const WORDS: [(&str, &str); 4] =
    [("size", "SZ"), ("komi", "KM"), ("handicap", "HA"), ("rules", "RU")];

/// A kind of flaw. It displays as its warning.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
enum Damage {
    #[strum(to_string = "the opening parenthesis is missing")]
    NoOpening,
    #[strum(to_string = "a closing parenthesis is missing; the file may have been cut off")]
    NoClosing,
    #[strum(to_string = "a closing parenthesis before more moves was ignored")]
    EarlyClosing,
    #[strum(to_string = "a closing parenthesis too many was ignored")]
    ExtraClosing,
    #[strum(to_string = "a node has no semicolon before it")]
    NoSemicolon,
    #[strum(to_string = "a variation with no node of its own was ignored")]
    EmptyVariation,
    #[strum(to_string = "nodes after a variation were read as another variation")]
    NodeAfterVariation,
    #[strum(to_string = "a property name in lower case was read in upper case")]
    LowerCaseName,
    #[strum(to_string = "a backslash and a letter between properties were read as a line break")]
    SpelledBreak,
    #[strum(to_string = "a ] with no backslash before it was read as part of the text")]
    Unescaped,
    #[strum(to_string = "a value has no closing ]; it was ended before the next move")]
    Unclosed,
    #[strum(
        to_string = "a text ends like a move, and was read as text; if it is one, a ] is missing before it"
    )]
    EndsLikeAMove,
    #[strum(to_string = "the file stops inside a value; what comes before it stands")]
    Cut,
    #[strum(to_string = "text that is no property was ignored")]
    Junk,
    #[strum(to_string = "moves outside the game's parentheses were ignored")]
    MovesOutside,
}

/// A variation that is still open.
struct Variation {
    /// The node that it branches from.
    fork: u32,
    /// The offset of its `(`, if the text has one.
    opening: Option<u32>,
    has_nodes: bool,
}

struct Builder<'a> {
    text: &'a str,
    tree: Tree,
    open: Vec<Variation>,
    /// The node that the next one follows.
    current: u32,
    /// The last token that was not junk.
    previous: Token,
    has_move: bool,
    damage: Tally<Damage, usize>,
}

/// The first game of a text that stands at `start` in its file.
pub(super) fn read(text: String, start: Place) -> Result<Tree, Error> {
    let first = game_start(text.as_bytes(), 0).ok_or_else(|| Error::new("no SGF game found"))?;
    let room = (text.len() / 6).min(1024);
    let tree = Tree {
        text: String::new(),
        start,
        nodes: Vec::with_capacity(room),
        properties: Vec::with_capacity(room),
        values: Vec::with_capacity(room),
        repairs: Vec::new(),
        warnings: Vec::new(),
        converted_from: None,
        lossy: false,
        made_from: None,
        is_verbatim: false,
    };
    let builder = Builder {
        text: &text,
        tree,
        open: vec![Variation { fork: 0, opening: Some(first as u32), has_nodes: false }],
        current: 0,
        previous: Token::Open,
        has_move: false,
        damage: Tally::new(),
    };
    let tree = builder.build(first)?;
    Ok(Tree { text, ..tree })
}

impl Tree {
    /// The first game of a text that comes from no file.
    pub fn parse(text: impl Into<String>) -> Result<Self, Error> {
        read(text.into(), Place::START)
    }
}

impl Builder<'_> {
    fn build(mut self, first: usize) -> Result<Tree, Error> {
        let mut lexer = Lexer::new(self.text.as_bytes(), first);
        if lexer.offset() == first {
            self.mend(Damage::NoOpening, first..first, "(");
        }
        for (token, span) in lexer.by_ref() {
            let at = span.start;
            self.take(token, span);
            self.check_limits(at)?;
        }
        let end = lexer.offset();
        while !self.open.is_empty() {
            self.damage.add(Damage::NoClosing, end);
            self.close(end..end);
        }
        self.look_outside(first..end);
        Ok(self.finish())
    }

    fn check_limits(&self, at: usize) -> Result<(), Error> {
        let cause = if self.tree.nodes.len().max(self.open.len()) > NODES {
            format!("the game has more than {NODES} nodes or variations, which is the limit")
        } else if self.tree.values.len().max(self.tree.repairs.len()) > VALUES {
            format!("the game has more than {VALUES} values or flaws, which is the limit")
        } else {
            return Ok(());
        };
        Err(Error::at(self.tree.start.after(&self.text.as_bytes()[..at]), cause))
    }

    fn mend(&mut self, damage: Damage, span: Range<usize>, replacement: &'static str) {
        self.damage.add(damage, span.start);
        self.tree.repairs.push((span.start as u32..span.end as u32, replacement));
    }

    fn discard(&mut self, damage: Damage, span: Range<usize>) {
        self.tree.lossy = true;
        self.mend(damage, span, "");
    }

    fn take(&mut self, token: Token, span: Range<usize>) {
        match token {
            Token::Open => self.open.push(Variation {
                fork: self.current,
                opening: Some(span.start as u32),
                has_nodes: false,
            }),
            Token::Close => self.close(span),
            Token::Node => self.node(span.start),
            Token::Name => self.name(span),
            Token::Value(ending) if matches!(self.previous, Token::Name | Token::Value(_)) => {
                self.value(span, ending);
            }
            Token::Value(ending) => {
                let closed = matches!(ending, Ending::Closed | Ending::Unescaped);
                return self.discard(Damage::Junk, span.start - 1..span.end + usize::from(closed));
            }
            Token::EarlyClose => return self.mend(Damage::EarlyClosing, span, ""),
            Token::SpelledBreak => return self.mend(Damage::SpelledBreak, span, "\n"),
            Token::Junk => return self.discard(Damage::Junk, span),
        }
        self.previous = token;
    }

    /// `parenthesis` is empty where the text has none.
    fn close(&mut self, parenthesis: Range<usize>) {
        let span = parenthesis.start as u32..parenthesis.end as u32;
        while self.open.pop_if(|variation| variation.opening.is_none()).is_some() {
            self.tree.repairs.push((span.start..span.start, ")"));
        }
        let Some(Variation { fork, opening: Some(opening), has_nodes }) = self.open.pop() else {
            return;
        };
        self.current = fork;
        if !has_nodes {
            self.mend(Damage::EmptyVariation, opening as usize..opening as usize + 1, "");
            self.tree.repairs.push((span, ""));
        } else if span.is_empty() {
            self.tree.repairs.push((span, ")"));
        }
    }

    fn node(&mut self, start: usize) {
        if self.previous == Token::Close {
            self.mend(Damage::NodeAfterVariation, start..start, "(");
            self.open.push(Variation { fork: self.current, opening: None, has_nodes: true });
        } else if let Some(variation) = self.open.last_mut() {
            variation.has_nodes = true;
        }
        let properties = self.tree.properties.len() as u32;
        let parent = std::mem::replace(&mut self.current, self.tree.nodes.len() as u32);
        self.tree.nodes.push(NodeData {
            start: start as u32,
            properties: properties..properties,
            parent,
            first_child: 0,
            next_sibling: 0,
        });
        self.has_move = false;
    }

    fn name(&mut self, span: Range<usize>) {
        let written = &self.text[span.clone()];
        // Old files pad a name with small letters, as in `SiZe`. But `Sz` and `Size` do not mean `S`.
        let word = WORDS.iter().find(|(word, _)| written.eq_ignore_ascii_case(word));
        let capitals = written.bytes().filter(u8::is_ascii_uppercase).count();
        if let Some(&(_, name)) = word.filter(|_| capitals != 2) {
            self.property(ArrayString::from(name).expect("two letters"), span.clone());
            return self.mend(Damage::LowerCaseName, span, name);
        }
        let has_small = written.bytes().any(|byte| byte.is_ascii_lowercase());
        let lower_case = capitals == 0 || (written.len() == 2 && has_small);
        let mut name: ArrayString<8> = ArrayString::new();
        let kept = written.chars().filter(|letter| lower_case || !letter.is_ascii_lowercase());
        kept.take(name.capacity()).for_each(|letter| name.push(letter.to_ascii_uppercase()));
        self.property(name, span.clone());
        if lower_case {
            self.mend_name(span);
        }
    }

    fn property(&mut self, name: ArrayString<8>, span: Range<usize>) {
        let is_move = matches!(name.as_str(), "B" | "W");
        if matches!(self.previous, Token::Open | Token::Close) || (is_move && self.has_move) {
            self.node(span.start);
            self.mend(Damage::NoSemicolon, span.start..span.start, ";");
        }
        self.has_move |= is_move;
        let values = self.tree.values.len() as u32;
        let start = span.start as u32;
        self.tree.properties.push(PropertyData { name, start, values: values..values });
        self.tree.nodes[self.current as usize].properties.end += 1;
    }

    fn mend_name(&mut self, span: Range<usize>) {
        const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        self.damage.add(Damage::LowerCaseName, span.start);
        for (byte, at) in self.text[span.clone()].bytes().zip(span.start as u32..).take(8) {
            if byte.is_ascii_lowercase() {
                let index = usize::from(byte - b'a');
                self.tree.repairs.push((at..at + 1, &CAPITALS[index..=index]));
            }
        }
    }

    fn value(&mut self, span: Range<usize>, ending: Ending) {
        let last = self.tree.properties.len() - 1;
        if ending == Ending::Cut && &self.tree.properties[last].name != "C" {
            return self.drop_cut_value(span);
        }
        if ending != Ending::Closed {
            self.mend_value(span.clone(), ending);
        } else if let Some(length) = before_swallowed_move(self.text[span.clone()].as_bytes()) {
            self.damage.add(Damage::EndsLikeAMove, span.start + length);
        }
        self.tree.values.push(span.start as u32..span.end as u32);
        self.tree.properties[last].values.end += 1;
    }

    /// Drops a value that the end of the file cuts off, since a part of a move or a number would be
    /// misread.
    fn drop_cut_value(&mut self, span: Range<usize>) {
        let mut start = span.start - 1;
        if let Some(property) = self.tree.properties.pop_if(|last| last.values.is_empty()) {
            self.tree.nodes[self.current as usize].properties.end -= 1;
            start = property.start as usize;
        }
        self.discard(Damage::Cut, start..span.end);
    }

    fn mend_value(&mut self, span: Range<usize>, ending: Ending) {
        let mut escaped = false;
        for at in span.clone() {
            let byte = self.text.as_bytes()[at];
            if byte == b']' && !escaped && self.tree.repairs.len() <= VALUES {
                self.mend(Damage::Unescaped, at..at, "\\");
            }
            escaped = byte == b'\\' && !escaped;
        }
        let closing = if escaped { "\\]" } else { "]" };
        match ending {
            Ending::Unclosed => self.mend(Damage::Unclosed, span.end..span.end, closing),
            Ending::Cut => self.mend(Damage::Cut, span.end..span.end, closing),
            Ending::Closed | Ending::Unescaped => {}
        }
    }

    /// Text round a game is allowed, and stays as it is, but it may be a sign of damage.
    fn look_outside(&mut self, game: Range<usize>) {
        let after = self.text[game.end..].trim_ascii_start();
        if after.starts_with(')') {
            self.damage.add(Damage::ExtraClosing, self.text.len() - after.len());
        }
        for outside in [0..game.start, game.end..self.text.len()] {
            let mut windows = self.text.as_bytes()[outside.clone()].windows(3);
            if let Some(at) = windows.position(|window| matches!(window, b";B[" | b";W[")) {
                self.damage.add(Damage::MovesOutside, outside.start + at);
            }
        }
    }

    fn finish(mut self) -> Tree {
        let nodes = &mut self.tree.nodes;
        for id in (1..nodes.len()).rev() {
            let parent = nodes[id].parent as usize;
            nodes[id].next_sibling = std::mem::replace(&mut nodes[parent].first_child, id as u32);
        }
        let (start, bytes) = (self.tree.start, self.text.as_bytes());
        let warning =
            |damage: Damage, at: usize| Warning::at(start.after(&bytes[..at]), damage.to_string());
        self.tree.warnings.extend(self.damage.warnings(warning));
        self.tree
    }
}
