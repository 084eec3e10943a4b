//! A local Go position as a game for the proof search.
