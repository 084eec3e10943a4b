//! The tests that reach across the modules.

pub(crate) mod schema;
mod signature;
