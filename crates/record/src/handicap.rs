//! Handicap stones: where they usually go, and how many there are where nothing declares them.

use goseki_go::{Board, Colour, Move, Point, PointSet, Size};

/// The handicap that an opening shows, as KataGo counts it: the black stones that are set up or
/// played before White's first stone, if they are several.
pub fn opening_handicap(start: &Board, moves: &[(Colour, Move)]) -> u32 {
    /// A game goes on in turns. A position that is entered stone by stone does not, for long.
    const TURNS_SEEN: usize = 8;
    let is_white_stone = |&(side, it): &(Colour, Move)| side == Colour::White && it != Move::Pass;
    let Some(first_white) = moves.iter().position(is_white_stone) else { return 0 };
    let (opening, rest) = moves.split_at(first_white);
    let played = opening.iter().filter(|(_, it)| *it != Move::Pass).count();
    let stones = start.stones(Colour::Black).len() + played;
    let is_game = start.stones(Colour::White).is_empty()
        && rest.windows(2).take(TURNS_SEEN).all(|pair| pair[0].0 != pair[1].0);
    if is_game && stones >= 2 { stones as u32 } else { 0 }
}

/// The usual handicap stones, as the GTP specification places them. Servers differ on the third of
/// three, so it goes in the corner that `moves` leave alone the longer.
pub fn handicap_points(size: Size, stones: u32, moves: &[(Colour, Move)]) -> Option<PointSet> {
    let side = size.width();
    let most = if side % 2 == 1 && side > 7 { 9 } else { 4 };
    if side != size.height() || side < 7 || stones > most {
        return None;
    }
    let low = if side < 13 { 2 } else { 3 };
    let (middle, high) = (side / 2, side - 1 - low);
    let mut corners =
        [(low, low), (high, high), (low, high), (high, low)].map(|(x, y)| Point::at(x, y));
    let mut played = moves.iter().filter_map(|(_, choice)| choice.point());
    if played.find(|point| corners[2..].contains(point)) == Some(corners[2]) {
        corners.swap(2, 3);
    }
    let sides = [(low, middle), (high, middle), (middle, low), (middle, high)];
    let has_centre = stones > 4 && stones % 2 == 1;
    let outer = corners.into_iter().chain(sides.map(|(x, y)| Point::at(x, y)));
    let centre = has_centre.then_some(Point::at(middle, middle));
    Some(outer.take(stones as usize - usize::from(has_centre)).chain(centre).collect())
}
