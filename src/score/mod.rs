//! Dead stones, territory and the result of a game.
