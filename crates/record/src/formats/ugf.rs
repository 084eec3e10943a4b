//! Pandanet's UGF, and UGI, which is the same with a commentary.
//!
//! ```text
//! [Header]
//! Hdcp=2,0.50          the handicap and the komi
//! Winner=W,C           a margin, or C for a resignation, T for time and F for a forfeit
//! CoordinateType=IGS   rows count from the bottom; otherwise from the top
//! [Data]
//! DD,B1,0,0            move number 0 is a setup stone
//! QP,W1,1,0            the column and the row from A, the player, the number, the seconds
//! YA,B1,2,0            a pass
//! ```

use goseki_go::{Colour, Move, RuleSet, Size};

use super::game::{CUT, Fields, Game, board_size, komi, not_a_move, number};
use crate::amount::Unit;
use crate::error::{Error, Place};
use crate::result::{GameResult, Victory};
use crate::text_lines::{TextLine, lines};

pub(super) const START: &[u8] = b"[Header]";

const SECTIONS: [&str; 10] = [
    "Header",
    "Remote",
    "Files",
    "Data",
    "Figure",
    "Comment",
    "MessageLine",
    "ReviewNode",
    "ReviewComment",
    "End",
];

/// Each line with the name of its section.
fn sections(text: &str, start: Place) -> impl Iterator<Item = (&str, TextLine<'_>)> {
    let mut section = "";
    lines(text, start).filter_map(move |line| {
        let name = line.text.trim().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        // A line of a commentary may be in brackets too.
        let name =
            name.filter(|name| SECTIONS.contains(name) || matches!(section, "Header" | "Data"));
        section = name.unwrap_or(section);
        name.is_none().then_some((section, line))
    })
}

pub(super) fn read(text: &str, start: Place) -> Result<Game, Error> {
    let section = |name| sections(text, start).filter(move |it| it.0 == name).map(|it| it.1);
    let mut header = Fields::default();
    for line in section("Header") {
        if let Some((key, value)) = line.text.split_once('=') {
            header.set(line, (key.trim(), value));
        }
    }
    if !lines(text, start).any(|line| line.text.trim() == "[Data]") {
        return Err(Error::at(start, "the UGF record has no [Data], which holds its moves"));
    }
    let size = header.first(&["Size"]).map(|(line, value)| board_size(line, value)).transpose()?;
    let mut game = Game::new(size.or(Size::new(19, 19)).expect("a board size"));
    describe(&mut game, &header);
    let from_bottom = header.text(&["CoordinateType"]) == "IGS";
    // Lines that start with a dot belong to a commentary.
    let is_move = |line: &TextLine<'_>| !line.text.is_empty() && !line.text.trim().starts_with('.');
    for line in section("Data").filter(is_move) {
        let is_cut =
            line.text.split(',').count() < 4 && text.ends_with(&format!("\n{}", line.text));
        if is_cut {
            game.warnings.push(line.warning(CUT));
        } else {
            act(&mut game, line, from_bottom)?;
        }
    }
    if let Some((line, value)) = header.first(&["Hdcp"]) {
        let (stones, points) = value.split_once(',').unwrap_or((value, ""));
        let stones: u32 = number(line, stones, "the handicap")?;
        if game.moves.first().is_some_and(|&(first, _)| first == Colour::Black) {
            // Black moves first, so the handicap stones are written as moves and need no setup.
            game.set("HA", if stones < 2 { String::new() } else { stones.to_string() });
        } else {
            game.set_handicap(line, stones)?;
        }
        if !points.is_empty() {
            game.set("KM", komi(line, &points.replace(',', "."))?);
        }
    }
    read_commentary(&mut game, sections(text, start));
    Ok(game)
}

fn describe(game: &mut Game, header: &Fields<'_>) {
    let value = |key: &str| header.text(&[key]);
    for (colour, keys) in
        [(Colour::Black, ["PlayerB", "BMemb1"]), (Colour::White, ["PlayerW", "WMemb1"])]
    {
        let mut fields = header.text(&keys).split(',');
        game.set_player(colour, fields.next().unwrap_or(""), fields.next().unwrap_or(""));
    }
    let title: Vec<&str> =
        value("Title").split(',').filter(|part| !part.trim().is_empty()).collect();
    game.set("GN", title.join(", "));
    for (name, key) in
        [("PC", "Place"), ("GC", "Comment"), ("AN", "Commentator"), ("CP", "Copyright")]
    {
        game.set(name, value(key));
    }
    game.set_date(value("Date"));
    let rules = if value("Rule") == "CH" { "Chinese" } else { value("Rule") };
    game.set("RU", rules.parse().map_or(rules.to_owned(), RuleSet::sgf_name));
    game.set("RE", result(value("Winner")).unwrap_or_default());
}

fn result(value: &str) -> Option<String> {
    let (winner, how) = value.split_once(',').unwrap_or((value, ""));
    let winner = match winner.as_bytes().first()? {
        b'B' => Colour::Black,
        b'W' => Colour::White,
        b'D' => return Some(GameResult::Draw.to_string()),
        b'N' => return Some("Void".to_owned()),
        _ => return None,
    };
    let victory = match (how.trim().parse::<f64>(), how.trim().bytes().next()) {
        (Ok(points), _) if points.is_finite() && points > 0.0 => {
            Victory::Margin(points, Unit::Points)
        }
        (_, Some(b'C' | b'c')) => Victory::Resignation,
        (_, Some(b'T')) => Victory::Time,
        (_, Some(b'F')) => Victory::Forfeit,
        _ => Victory::Unstated,
    };
    Some(GameResult::Win(winner, victory).to_string())
}

/// Carries out a line of `[Data]`.
fn act(game: &mut Game, line: TextLine<'_>, from_bottom: bool) -> Result<(), Error> {
    let fields: Vec<&str> = line.text.split(',').map(str::trim).take(3).collect();
    let bad = || not_a_move(line, "QP,B1,1,0");
    let [place, player, count] = fields[..] else { return Err(bad()) };
    let [column @ b'A'..=b'Z', row @ b'A'..=b'Z'] = *place.as_bytes() else { return Err(bad()) };
    let (column, row) = (i64::from(column - b'A'), i64::from(row - b'A'));
    let side = i64::from(game.board.size().height());
    // Columns Y and Z mean a pass, whatever the row, unless the board has them.
    let is_pass = column >= side.max(24);
    let colour = match player.as_bytes().first() {
        Some(b'B') => Colour::Black,
        Some(b'W') => Colour::White,
        _ if is_pass => game.next_player(),
        _ => return Err(bad()),
    };
    let is_setup = number::<u32>(line, count, "the number of the move")? == 0;
    if is_pass {
        return game.play(line, colour, Move::Pass);
    }
    let point = game.point(line, column, if from_bottom { side - 1 - row } else { row })?;
    if is_setup && game.moves.is_empty() {
        game.board.set(point, Some(colour));
        return Ok(());
    }
    game.play(line, colour, Move::Play(point))
}

/// Keeps the comments on the game's own moves, and warns of the variations, which are left out.
fn read_commentary<'a>(game: &mut Game, lines: impl Iterator<Item = (&'a str, TextLine<'a>)>) {
    let (mut about, mut variation): (Option<usize>, _) = (None, None);
    for (section, line) in lines {
        let mut fields = line.text.trim().split(',');
        let word = fields.next().unwrap_or("");
        let number: Option<usize> = fields.next().and_then(|field| field.parse().ok());
        match (section, word) {
            ("Figure", ".Fig") | ("ReviewNode", "VARIATION") => {
                (about, variation) = (None, variation.or(Some(line)));
            }
            ("Figure", ".Text") => about = number,
            // A review numbers its nodes from 1, for the empty board.
            ("ReviewComment", ".Comment") => about = number.and_then(|node| node.checked_sub(1)),
            ("Figure", ".#") => {}
            ("Figure", ".EndText") => about = None,
            ("Figure" | "ReviewComment", _) => {
                if let Some(moves) = about.filter(|&moves| moves <= game.moves.len()) {
                    game.comment(moves, line.text);
                }
            }
            _ => about = None,
        }
    }
    let warning = |line: TextLine<'_>| line.warning("the variations of a commentary are not read");
    game.warnings.extend(variation.map(warning));
}
