//! Game records: SGF as people have it, GIB, NGF and UGF, and text diagrams.
//!
//! Any encoding is read, and common damage is repaired with a [`Warning`].
//!
//! ```
//! use goseki::go::Colour;
//! use goseki::sgf::Record;
//!
//! let record = Record::read(b"(;SZ[5]KM[6.5];B[ba];W[aa];B[ab]")?;
//! assert_eq!(record.end().board.rows()[0], ".X...");
//! assert_eq!(record.end().prisoners.black, 1);
//! assert_eq!(record.position(1)?.to_play, Colour::White);
//! assert!(record.warnings()[0].to_string().contains("closing parenthesis"));
//! # Ok::<(), goseki::sgf::Error>(())
//! ```

pub use goseki_record::{Error, Position, Record, Warning, records};
