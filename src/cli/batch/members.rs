//! The members of tar, zip and 7z archives, one at a time.

use std::cell::Cell;
use std::io::{self, Read, Seek};

use anyhow::{Context, anyhow};
use encoding_rs::Encoding;
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};

use super::compression::DICTIONARY_BYTES;
use super::expansion::{Meter, Rationed};
use super::kind::{Packing, head};
use crate::sgf::Warning;
use crate::study::files::file_name;

/// The tar crate holds a member's long name in memory, however long it claims to be.
const TAR_HEADER_BYTES: u64 = 1 << 20;

/// The decoders are large, and are compiled once for each type of reader, so they get only this one.
pub(super) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// Does something with the contents of a member.
pub(super) type Use<'a> = &'a mut dyn FnMut(&mut dyn Read) -> anyhow::Result<()>;

type Open<'a> = Box<dyn FnOnce(Use<'_>) -> anyhow::Result<()> + 'a>;

/// Any member but a folder.
pub(super) struct Member<'a> {
    pub name: String,
    /// Says that the encoding of the name was guessed.
    pub warning: Option<Warning>,
    pub size: u64,
    /// Hands over the contents, or says why it cannot.
    pub open: Open<'a>,
}

/// An error from it ends the archive.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Member<'_>) -> anyhow::Result<()>;

pub(super) fn tar(
    reader: &mut dyn Read,
    encoding: Option<&'static Encoding>,
    visit: Visit<'_>,
) -> anyhow::Result<()> {
    const DAMAGED: &str = "cannot read the rest of the archive";
    // Zeros end an archive, but another may have been appended. Old programs pad with any bytes.
    loop {
        let block = head(reader).context(DAMAGED)?;
        if block.is_empty() {
            return Ok(());
        }
        if Packing::of(&block) != Some(Packing::Tar) {
            continue;
        }
        let allowed = Cell::new(TAR_HEADER_BYTES);
        let reader = block.as_slice().chain(&mut *reader);
        for member in
            tar::Archive::new(Rationed { reader, allowed: &allowed }).entries().context(DAMAGED)?
        {
            let mut member = member.context(DAMAGED)?;
            allowed.set(member.size().saturating_add(TAR_HEADER_BYTES));
            let (kind, size) = (member.header().entry_type(), member.size());
            let (name, warning) = file_name(&member.path_bytes(), encoding);
            let target = member.link_name_bytes().map(|it| file_name(&it, encoding).0);
            let open = |read: Use<'_>| match &target {
                _ if kind.is_file() || kind.is_contiguous() => read(&mut member),
                Some(target) => Err(anyhow!("not read: it is a link to {target}")),
                None => Err(anyhow!("not read: it is no plain file")),
            };
            if !kind.is_dir() {
                visit(Member { name, warning, size, open: Box::new(open) })?;
            }
        }
    }
}

/// The directory and the bodies are two readers of the same bytes.
pub(super) fn zip(
    directory: &mut dyn Seekable,
    mut bodies: &mut dyn Seekable,
    meter: &Meter,
    encoding: Option<&'static Encoding>,
    visit: Visit<'_>,
) -> anyhow::Result<()> {
    const DAMAGED: &str = "cannot read the zip archive";
    let zip = zip::unstable::read::ZipIterable::try_new(directory, zip::read::Config::default());
    for member in zip.context(DAMAGED)?.files().context(DAMAGED)? {
        let member = member.context(DAMAGED)?;
        let ((name, warning), size) = (file_name(member.name_raw(), encoding), member.size());
        let is_folder = member.is_dir();
        let open = |read: Use<'_>| {
            anyhow::ensure!(!member.is_symlink(), "not read: it is a link");
            let body = member.with_reader(&mut bodies, zip::ZipReadOptions::new())?;
            read(&mut meter.unpacked(body))
        };
        if !is_folder {
            visit(Member { name, warning, size, open: Box::new(open) })?;
        }
    }
    Ok(())
}

pub(super) fn seven_zip(
    packed: &mut dyn Seekable,
    meter: &Meter,
    visit: Visit<'_>,
) -> anyhow::Result<()> {
    let archive =
        ArchiveReader::new_with_memory_limit(packed, Password::empty(), DICTIONARY_BYTES >> 10);
    let mut archive = archive.map_err(seven_zip_error)?;
    // More threads would each hold a block of any size.
    archive.set_thread_count(1);
    let mut outcome = Ok(());
    let walked = archive.for_each_entries_with_decision(|member, body| {
        let mut body = meter.unpacked(body);
        if !member.is_directory {
            let open = |read: Use<'_>| read(&mut body);
            outcome = visit(Member {
                name: member.name.clone(),
                warning: None,
                size: member.size,
                open: Box::new(open),
            });
        }
        if outcome.is_err() {
            return Ok(EntryDecision::Stop);
        }
        // The next member comes after this one in one stream, so the rest counts as unpacked too.
        io::copy(&mut body, &mut io::sink())?;
        Ok(EntryDecision::Continue)
    });
    outcome?;
    walked.map_err(seven_zip_error)
}

/// The crate's errors print as Rust values.
fn seven_zip_error(error: sevenz_rust2::Error) -> anyhow::Error {
    use sevenz_rust2::Error;
    let cause = match error {
        Error::Io(error, _) => error.to_string(),
        Error::UnsupportedCompressionMethod(method) if !method.starts_with("AES") => {
            format!("it is packed with {method}: unpack it first")
        }
        Error::PasswordRequired | Error::UnsupportedCompressionMethod(_) => {
            "it is encrypted: unpack it first".to_owned()
        }
        Error::MaxMemLimited { .. } => {
            format!("it needs more than {} MB of memory, the limit", DICTIONARY_BYTES >> 20)
        }
        Error::Other(text) | Error::Unsupported(text) => text.into_owned(),
        _ => "it is damaged".to_owned(),
    };
    anyhow!("cannot read the 7z archive: {cause}")
}
