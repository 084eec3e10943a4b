//! The framing of GTP version 2: sections 3.1 to 3.5 of its specification.

use std::str::FromStr;

/// A command line, cleaned and split.
pub(super) struct Request {
    id: String,
    pub name: String,
    arguments: Vec<String>,
    /// The arguments as they were written, with the spaces between them.
    pub rest: String,
}

/// The text of a success or of a failure.
pub(super) type Reply = Result<String, Failure>;

pub(super) type Failure = &'static str;

pub(super) const SYNTAX_ERROR: Failure = "syntax error";

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word, rest.trim_ascii_start())
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl Request {
    /// An empty line or a comment is no request, and gets no response.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let before_comment = line.iter().copied().take_while(|&byte| byte != b'#');
        let kept: Vec<u8> =
            before_comment.filter(|&byte| byte == b'\t' || !byte.is_ascii_control()).collect();
        let text = String::from_utf8_lossy(&kept);
        let text = Some(text.trim_ascii()).filter(|text| !text.is_empty())?;
        let (id, text) =
            Some(first_word(text)).filter(|(id, _)| is_number(id)).unwrap_or(("", text));
        let (name, rest) = first_word(text);
        Some(Self {
            id: id.to_owned(),
            name: name.to_owned(),
            arguments: rest.split_ascii_whitespace().map(str::to_owned).collect(),
            rest: rest.to_owned(),
        })
    }

    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn argument<T: FromStr>(&self, index: usize) -> Result<T, Failure> {
        self.arguments.get(index).and_then(|word| word.parse().ok()).ok_or(SYNTAX_ERROR)
    }

    /// An empty line ends a response, so none may stand inside it.
    pub fn response(&self, reply: Reply) -> String {
        let (sign, text) =
            reply.map_or_else(|failure| ('?', failure.to_owned()), |text| ('=', text));
        let mut lines = text.lines();
        let mut response = format!("{sign}{} {}\n", self.id, lines.next().unwrap_or_default());
        for line in lines.filter(|line| !line.trim().is_empty()) {
            response.extend([line, "\n"]);
        }
        response + "\n"
    }
}
