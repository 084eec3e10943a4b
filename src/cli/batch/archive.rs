//! From a file to its games, through any gzip, tar and zip layers, without unpacking to disk.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use flate2::bufread::MultiGzDecoder;

use super::Origin;
use super::expansion::{Meter, Rationed};
use super::kind::{Packing, head, is_sgf_name, may_hold_games};
use super::options::Shard;
use super::walk::Item;
use crate::sgf::Sources;

/// The most layers of gzip, tar and zip round a game.
const LAYERS: usize = 8;
/// A zip is read from its end, so one that is not a file of its own has to be held in memory.
const HELD_ZIP_BYTES: u64 = 128 << 20;
/// The tar crate holds a member's long name in memory, however long it claims to be.
const TAR_HEADER_BYTES: u64 = 1 << 20;
/// Shards share out the games of a larger file; a smaller one goes to one shard, unread by the rest.
const SHARED_BYTES: u64 = 1 << 20;

/// A file or a member of an archive.
#[derive(Clone)]
struct Entry<'a> {
    name: String,
    /// The sum of its place among the files and its place in each archive round it.
    turn: usize,
    /// Whether all of it falls to this shard.
    is_ours: bool,
    is_member: bool,
    layers: usize,
    /// The name of the only member to read, if the user gave `archive!member`.
    only: Option<&'a str>,
    meter: &'a Meter,
}

/// The reader wants no more games.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
struct Stopped;

pub(super) struct Reading<'a> {
    shard: Shard,
    game: Option<NonZeroUsize>,
    is_one_file: bool,
    emit: &'a mut dyn FnMut(Item) -> ControlFlow<()>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        shard: Shard,
        game: Option<NonZeroUsize>,
        is_one_file: bool,
        emit: &'a mut dyn FnMut(Item) -> ControlFlow<()>,
    ) -> Self {
        Self { shard, game, is_one_file, emit }
    }

    pub(super) fn path(&mut self, path: &Path, turn: usize) -> ControlFlow<()> {
        let whole = path.to_string_lossy();
        let archives = whole.match_indices('!').map(|(at, _)| Path::new(&whole[..at]));
        let archive = archives.filter(|archive| archive.is_file()).find(|_| !path.exists());
        let (path, meter) = (archive.unwrap_or(path), Meter::default());
        let entry = Entry {
            name: path.to_string_lossy().into_owned(),
            turn,
            is_ours: false,
            is_member: false,
            layers: 0,
            only: archive.map(|_| &*whole),
            meter: &meter,
        };
        match self.file(path, entry) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) if error.is::<Stopped>() => ControlFlow::Break(()),
            Err(error) => self.fail(whole.to_string(), turn, error),
        }
    }

    pub(super) fn fail(
        &mut self,
        file: String,
        turn: usize,
        error: anyhow::Error,
    ) -> ControlFlow<()> {
        if !self.shard.takes(turn) {
            return ControlFlow::Continue(());
        }
        (self.emit)(Item { origin: Origin::of_file(file), source: Err(error) })
    }

    fn send(&mut self, item: Item) -> anyhow::Result<()> {
        ensure!((self.emit)(item).is_continue(), Stopped);
        Ok(())
    }

    /// Settles whether a small file is this shard's, and drops it if it is another's.
    fn claim<'e>(&self, mut entry: Entry<'e>, size: u64) -> Option<Entry<'e>> {
        if !entry.is_ours && size <= SHARED_BYTES && is_sgf_name(&entry.name) {
            entry.is_ours = true;
            return self.shard.takes(entry.turn).then_some(entry);
        }
        Some(entry)
    }

    fn file(&mut self, path: &Path, entry: Entry<'_>) -> anyhow::Result<()> {
        let meter = entry.meter;
        if path == "-" {
            return self.stream(&mut meter.packed(io::stdin().lock()), &entry);
        }
        let metadata = path.metadata()?;
        let size = if metadata.is_file() { metadata.len() } else { u64::MAX };
        let Some(entry) = self.claim(entry, size) else { return Ok(()) };
        let mut file = File::open(path)?;
        let head = head(&mut file)?;
        if Packing::of(&head) == Some(Packing::Zip) && metadata.is_file() {
            return self.zip(BufReader::new(file), meter.packed(File::open(path)?), &entry);
        }
        self.stream(&mut meter.packed(head.as_slice().chain(file)), &entry)
    }

    /// Tells the kind of a file by its first bytes, whatever its name.
    fn stream(&mut self, reader: &mut dyn Read, entry: &Entry<'_>) -> anyhow::Result<()> {
        ensure!(entry.layers <= LAYERS, "archives are nested more than {LAYERS} deep, the limit");
        let head = head(reader)?;
        let mut reader = head.as_slice().chain(reader);
        match Packing::of(&head) {
            Some(Packing::Gzip) => {
                let inner = Entry { layers: entry.layers + 1, ..entry.clone() };
                // What is read ahead counts as packed, so a large buffer would delay a refusal.
                let packed = BufReader::with_capacity(4 << 10, reader);
                let mut unpacked = entry.meter.unpacked(MultiGzDecoder::new(packed));
                self.stream(&mut unpacked, &inner)
            }
            Some(Packing::Zip) => {
                let mut bytes = Vec::new();
                reader.take(HELD_ZIP_BYTES).read_to_end(&mut bytes)?;
                ensure!(
                    (bytes.len() as u64) < HELD_ZIP_BYTES,
                    "a zip in another archive or a pipe may have {} MB: save it as a file",
                    HELD_ZIP_BYTES >> 20
                );
                self.zip(Cursor::new(&bytes), Cursor::new(&bytes), entry)
            }
            Some(Packing::Tar) => self.tar(&mut reader, entry),
            Some(Packing::Other(kind)) => bail!("{kind} archives are not read: unpack it first"),
            None => self.games(&mut reader, entry),
        }
    }

    fn tar(&mut self, reader: &mut dyn Read, archive: &Entry<'_>) -> anyhow::Result<()> {
        const DAMAGED: &str = "cannot read the rest of the archive";
        let allowed = Cell::new(TAR_HEADER_BYTES);
        let (mut tar, mut count) = (tar::Archive::new(Rationed { reader, allowed: &allowed }), 0);
        for member in tar.entries().context(DAMAGED)? {
            let mut member = member.context(DAMAGED)?;
            allowed.set(member.size().saturating_add(TAR_HEADER_BYTES));
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            if member.header().entry_type().is_file()
                && let Some(entry) = archive.member(&name, &mut count)
            {
                self.member(entry, member.size(), |this, entry| this.stream(&mut member, entry))?;
            }
        }
        // The checksum of a gzip stream is at its very end.
        io::copy(&mut tar.into_inner().reader, &mut io::sink()).context(DAMAGED)?;
        archive.check_count(count)
    }

    fn zip(
        &mut self,
        directory: impl Read + Seek,
        mut bodies: impl Read + Seek,
        archive: &Entry<'_>,
    ) -> anyhow::Result<()> {
        const DAMAGED: &str = "cannot read the zip archive";
        let zip =
            zip::unstable::read::ZipIterable::try_new(directory, zip::read::Config::default());
        let mut count = 0;
        for member in zip.context(DAMAGED)?.files().context(DAMAGED)? {
            let member = member.context(DAMAGED)?;
            if member.is_file()
                && let Some(entry) = archive.member(&member.name().context(DAMAGED)?, &mut count)
            {
                self.member(entry, member.size(), |this, entry| {
                    let body = member.with_reader(&mut bodies, zip::ZipReadOptions::new())?;
                    this.stream(&mut entry.meter.unpacked(body), entry)
                })?;
            }
        }
        archive.check_count(count)
    }

    /// Reads one member. If it is bad the archive goes on, unless the fault is the whole archive's.
    fn member(
        &mut self,
        entry: Entry<'_>,
        size: u64,
        read: impl FnOnce(&mut Self, &Entry<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Some(entry) = self.claim(entry, size) else { return Ok(()) };
        let Err(error) = read(self, &entry) else { return Ok(()) };
        entry.meter.check()?;
        ensure!(!error.is::<Stopped>(), Stopped);
        ensure!(self.fail(entry.name, entry.turn, error).is_continue(), Stopped);
        Ok(())
    }

    fn games(&mut self, reader: &mut dyn Read, entry: &Entry<'_>) -> anyhow::Result<()> {
        ensure!(entry.only.is_none_or(|only| only == entry.name), "there is no such member");
        let wanted = self.game.map(NonZeroUsize::get);
        let is_only_file = self.is_one_file && (entry.only.is_some() || !entry.is_member);
        let mut game = 0;
        for source in Sources::new(reader) {
            let source = source?;
            game += 1;
            let is_ours = entry.is_ours || self.shard.takes(entry.turn + game - 1);
            if is_ours && wanted.is_none_or(|wanted| wanted == game) {
                let in_collection = game > 1 || !source.is_last;
                let alone = is_only_file && (!in_collection || wanted.is_some());
                let origin = Origin { file: entry.name.clone(), game, in_collection, alone };
                self.send(Item { origin, source: Ok(source) })?;
            }
            if wanted == Some(game) {
                return Ok(());
            }
        }
        wanted.map_or(Ok(()), |it| Err(anyhow!("there is no game {it}: the file has {game}")))
    }
}

impl Entry<'_> {
    /// The entry of a member that is to be read, counting it.
    fn member(&self, name: &str, count: &mut usize) -> Option<Self> {
        let path = format!("{}!{name}", self.name);
        let is_wanted = match self.only.filter(|&only| only != self.name) {
            Some(only) => only
                .strip_prefix(&path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('!')),
            None => may_hold_games(name),
        };
        is_wanted.then(|| {
            *count += 1;
            Self {
                only: self.only.filter(|&only| only != self.name),
                name: path,
                turn: self.turn + *count - 1,
                layers: self.layers + 1,
                is_member: true,
                ..*self
            }
        })
    }

    fn check_count(&self, members: usize) -> anyhow::Result<()> {
        match (members, self.only) {
            (0, Some(_)) => bail!("there is no such member"),
            (0, None) => bail!("the archive holds no .sgf file"),
            _ => Ok(()),
        }
    }
}
