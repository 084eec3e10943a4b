//! Every matrix of a size up to a height, once for each class under row and column permutations.
//!
//! There are two methods. The [`Table`] decides all the matrices at once, 64 to a word, and needs
//! memory for it. The [`Listing`] searches them one by one: it is far slower, but runs in any
//! memory, splits into shards, and can go straight to the IDSMs. Both work on the current rayon
//! pool, and give the same order at any number of threads.

mod canonical;
mod lanes;
mod line;
mod listing;
mod prefix;
pub mod request;
mod table;

pub use canonical::canonical;
pub use line::MAX_SIDE;
pub use listing::Listing;
pub use request::{Census, Found};
pub use table::Table;
