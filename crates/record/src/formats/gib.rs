//! Tygem's GIB. The board is always 19x19.
//!
//! ```text
//! \HS
//! \[GAMEBLACKNAME=Ann (3K)\]
//! \[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\]   the kind of result; its margin and the komi in tenths
//! \HE
//! \GS
//! INI 0 1 2 &4                                 a handicap of two
//! STO 0 2 2 16 3                               White (2) in column 16 and row 3, from 0 at the top
//! SKI 0 3                                      a pass
//! \GE
//! ```

use goseki_go::{Colour, Move, Size};

use super::game::{Fields, Game, ignored, komi, not_a_move, number};
use crate::amount::Unit;
use crate::error::{Error, Place, Tally, excerpt};
use crate::result::{GameResult, Victory};
use crate::text_lines::{TextLine, lines};

pub(super) const START: &[u8] = b"\\HS";

pub(super) fn read(text: &str, start: Place) -> Result<Game, Error> {
    let mut game = Game::new(Size::new(19, 19).expect("a board size"));
    let mut lines = lines(text, start).filter(|line| !line.text.is_empty()).peekable();
    let mut header = Fields::default();
    loop {
        match lines.next() {
            Some(line) if line.text.trim() == "\\GS" => break,
            Some(line) => add_fields(&mut header, line),
            None => {
                return Err(Error::at(start, "the GIB record has no \\GS, which starts its moves"));
            }
        }
    }
    describe(&header, &mut game)?;
    let mut unknown = Tally::new();
    while let Some(line) = lines.next().filter(|line| line.text.trim() != "\\GE") {
        let is_last = lines.peek().is_none();
        if is_last {
            game.warnings.push(line.warning("\\GE is missing; the file may have been cut off"));
        }
        // A last line that was cut off is dropped, since its last number may lack digits.
        let is_cut = is_last && !text.ends_with(char::is_whitespace);
        if !is_cut && !act(&mut game, line)? {
            unknown.add((), line);
        }
    }
    game.warnings.extend(unknown.warnings(|(), line| ignored(line)));
    Ok(game)
}

/// Carries out a line of the game, and returns whether its kind is known.
fn act(game: &mut Game, line: TextLine<'_>) -> Result<bool, Error> {
    let words: Vec<&str> = line.text.split_whitespace().take(6).collect();
    match words[..] {
        ["STO", _, _, side @ ("1" | "2"), column, row] => {
            let (column, row): (i32, i32) =
                (number(line, column, "a column")?, number(line, row, "a row")?);
            let point = game.point(line, column.into(), row.into())?;
            let colour = if side == "1" { Colour::Black } else { Colour::White };
            game.play(line, colour, Move::Play(point))?;
        }
        ["STO", ..] => return Err(not_a_move(line, "STO 0 2 1 15 3")),
        ["SKI", ..] => game.play(line, game.next_player(), Move::Pass)?,
        ["INI", ..] if !game.moves.is_empty() => {
            return Err(line.error("INI sets up a game after its first move"));
        }
        ["INI", ..] => {
            let stones = number(line, words.get(3).unwrap_or(&""), "the handicap")?;
            game.set_handicap(line, stones)?;
        }
        // The lines before INI count the lines after it.
        _ => return Ok(words.first().is_some_and(|word| word.parse::<u32>().is_ok())),
    }
    Ok(true)
}

/// Reads a line of the header. The values inside `GAMEINFOMAIN` and `GAMETAG` have their own keys.
fn add_fields<'a>(header: &mut Fields<'a>, line: TextLine<'a>) {
    let entry = line.text.trim().strip_prefix("\\[").and_then(|it| it.split_once('='));
    let Some((key, value)) = entry else { return };
    // In a double-byte encoding, a name that ends in half a character swallows the backslash.
    let value = value.strip_suffix("\\]").or(value.strip_suffix(']')).unwrap_or(value);
    let parts = value.split(',').map(str::trim);
    let mut set = |field| header.set(line, field);
    match key {
        "GAMEINFOMAIN" => parts.filter_map(|part| part.split_once(':')).for_each(set),
        "GAMETAG" => parts.filter_map(|part| part.split_at_checked(1)).for_each(set),
        _ => set((key, value)),
    }
}

fn describe(header: &Fields<'_>, game: &mut Game) -> Result<(), Error> {
    for (colour, key) in [(Colour::Black, "GAMEBLACKNAME"), (Colour::White, "GAMEWHITENAME")] {
        let player = header.text(&[key]);
        let ranked = player.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((player, ""));
        game.set_player(colour, name, rank);
    }
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE"), ("GC", "GAMECOMMENT")] {
        game.set(name, header.text(&[key]));
    }
    game.set_date(header.text(&["C", "GAMEDATE"]));
    if let Some((line, tenths)) = header.first(&["GONGJE", "G", "GAMEGONGJE"]) {
        game.set("KM", komi(line, tenths)? / 10.0);
    }
    if let Some((line, value)) = header.first(&["DUM", "D", "GAMEDUM"]).filter(|it| it.1 != "0") {
        let text = format!(
            "a compensation, DUM {}, is not understood, and is not in the komi",
            excerpt(value)
        );
        game.warnings.push(line.warning(text));
    }
    if let Some(result) = result(header)? {
        game.set("RE", result);
    }
    Ok(())
}

fn result(header: &Fields<'_>) -> Result<Option<GameResult>, Error> {
    let margin = || match header.first(&["ZIPSU", "Z", "GAMEZIPSU"]) {
        Some((line, tenths)) => number(line, tenths, "the margin")
            .map(|tenths: u32| Victory::Margin(f64::from(tenths) / 10.0, Unit::Points)),
        None => Ok(Victory::Unstated),
    };
    let (winner, victory) = match header.text(&["GRLT", "W"]) {
        "0" => (Colour::Black, margin()?),
        "1" => (Colour::White, margin()?),
        "3" => (Colour::Black, Victory::Resignation),
        "4" => (Colour::White, Victory::Resignation),
        "7" => (Colour::Black, Victory::Time),
        "8" => (Colour::White, Victory::Time),
        _ => return Ok(GameResult::read(header.text(&["GAMERESULT"]))),
    };
    Ok(Some(GameResult::Win(winner, victory)))
}
