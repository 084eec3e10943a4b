//! A Go position for a given liberty matrix.
