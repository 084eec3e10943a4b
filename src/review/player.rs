//! Whose chances are wanted.

use goseki_go::Colour;
use goseki_record::Record;

use crate::error::Error;
use crate::text::printable;

/// The side that `player` has in a game. That is a colour, or else a name in either case, with or without the
/// rank that some servers put after it. None if it is the name of both sides.
///
/// # Errors
/// Neither side has that name.
pub fn side_of(player: &str, record: &Record) -> Result<Option<Colour>, Error> {
    if let Ok(colour) = player.parse() {
        return Ok(Some(colour));
    }
    let (wanted, names) = (player.trim().to_lowercase(), record.players());
    let is_theirs = |side: Colour| {
        let name = names[side].unwrap_or_default().to_lowercase();
        let unranked = name.rsplit_once(['(', '[']).map(|it| it.0);
        [Some(&name[..]), unranked].into_iter().flatten().any(|it| it.trim() == wanted)
    };
    match Colour::BOTH.map(is_theirs) {
        [true, true] => Ok(None),
        [true, false] => Ok(Some(Colour::Black)),
        [false, true] => Ok(Some(Colour::White)),
        [false, false] => {
            let [black, white] = Colour::BOTH.map(|it| printable(names[it].unwrap_or("not named")));
            Err(Error::option(format!(
                "{} does not play in this game: Black is {black}, and White is {white}",
                printable(player)
            )))
        }
    }
}
