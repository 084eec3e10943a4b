//! Files as streams: one game at a time, and the text of lists and names.

pub(crate) use goseki_record::decode::{encoding, file_name, list_text, without_utf16};
use goseki_record::{Error, Record};
pub(crate) use goseki_record::{Source, sources};

/// The main line of a game as its author wrote it, with our annotations taken out.
pub(crate) fn unannotated(source: &Source) -> Result<Record, Error> {
    let tree = source.tree()?;
    Record::new(if tree.is_annotated() { tree.clean()? } else { tree }, &[])
}
