//! Hex puzzles, by virtual connections and the mustplay region.
