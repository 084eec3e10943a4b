//! Many games in, results out in order.
