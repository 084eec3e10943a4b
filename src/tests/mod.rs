//! The tests that reach across the modules.

mod layout;
pub(crate) mod schema;
mod signature;
