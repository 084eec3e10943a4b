//! Game records: SGF as people have it, and text diagrams.
