//! Gurvich's games Seki and Seki-I.
