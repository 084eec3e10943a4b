//! Life-and-death problems: what a bare diagram asks, and its answer.
