//! From a file to its games, through any layers of archives, without unpacking to disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use encoding_rs::Encoding;

use super::compression::Unpacked;
use super::expansion::Meter;
use super::kind::{Packing, head, is_record_name, may_hold_games};
use super::members::{self, Member, Visit};
use super::options::{Input, Shard};
use super::ordered::Emit;
use super::origin::{Item, Origin};
use crate::sgf::Warning;
use crate::study::files::sources;

/// The most layers of compression and archives round a game.
const LAYERS: usize = 8;
/// Zip and 7z are read from their end, so one that is not a file of its own has to be held in memory.
const HELD_BYTES: u64 = 128 << 20;
/// Shards share out the games of a larger file; a smaller one goes to one shard, unread by the rest.
const SHARED_BYTES: u64 = 1 << 20;

/// A file or a member of an archive.
#[derive(Clone)]
struct Entry<'a> {
    name: String,
    warning: Option<Warning>,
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

pub(super) struct Unpacker<'a> {
    shard: Shard,
    game: Option<NonZeroUsize>,
    encoding: Option<&'static Encoding>,
    is_one_file: bool,
    emit: Emit<'a, Item>,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(input: &Input, is_one_file: bool, emit: Emit<'a, Item>) -> Self {
        let shard = input.shard.unwrap_or(Shard::WHOLE);
        Self { shard, game: input.game, encoding: input.encoding.chosen, is_one_file, emit }
    }

    pub(super) fn path(&mut self, path: &Path, turn: usize) -> ControlFlow<()> {
        let whole = path.to_string_lossy();
        let archives = whole.match_indices('!').map(|(at, _)| Path::new(&whole[..at]));
        let archive = archives.filter(|archive| archive.is_file()).find(|_| !path.exists());
        let (path, meter) = (archive.unwrap_or(path), Meter::default());
        let entry = Entry::of_file(path.to_string_lossy().into_owned(), turn, &meter);
        let entry = Entry { only: archive.map(|_| &*whole), ..entry };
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
        if !entry.is_ours && size <= SHARED_BYTES && is_record_name(&entry.name) {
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
        let encoding = self.encoding;
        match Packing::of(&head).filter(|_| metadata.is_file()) {
            Some(Packing::Zip) => {
                let (mut directory, mut bodies) =
                    (BufReader::new(file), meter.packed(File::open(path)?));
                self.members(&entry, |visit| {
                    members::zip(&mut directory, &mut bodies, meter, encoding, visit)
                })
            }
            Some(Packing::SevenZip) => {
                let mut packed = meter.packed(BufReader::new(File::open(path)?));
                self.members(&entry, |visit| members::seven_zip(&mut packed, meter, visit))
            }
            _ => self.stream(&mut meter.packed(head.as_slice().chain(file)), &entry),
        }
    }

    /// Tells the kind of a file by its first bytes, whatever its name.
    fn stream(&mut self, reader: &mut dyn Read, entry: &Entry<'_>) -> anyhow::Result<()> {
        ensure!(entry.layers <= LAYERS, "archives are nested more than {LAYERS} deep, the limit");
        let (head, meter, encoding) = (head(reader)?, entry.meter, self.encoding);
        let mut reader = head.as_slice().chain(reader);
        match Packing::of(&head) {
            Some(Packing::Compressed(compression)) => {
                let inner = Entry { layers: entry.layers + 1, ..entry.clone() };
                // What is read ahead counts as packed, so a large buffer would delay a refusal.
                let packed = BufReader::with_capacity(4 << 10, reader);
                self.stream(&mut meter.unpacked(Unpacked::new(compression, packed)), &inner)
            }
            Some(Packing::Zip) => {
                let bytes = held(&mut reader)?;
                let (mut directory, mut bodies) = (Cursor::new(&bytes), Cursor::new(&bytes));
                self.members(entry, |visit| {
                    members::zip(&mut directory, &mut bodies, meter, encoding, visit)
                })
            }
            Some(Packing::SevenZip) => {
                let mut packed = Cursor::new(held(&mut reader)?);
                self.members(entry, |visit| members::seven_zip(&mut packed, meter, visit))
            }
            Some(Packing::Tar) => {
                self.members(entry, |visit| members::tar(&mut reader, encoding, visit))
            }
            Some(Packing::Other(kind)) => bail!("{kind} archives are not read: unpack it first"),
            None => self.games(&mut reader, entry),
        }
    }

    /// Reads the members that `list` visits.
    fn members(
        &mut self,
        archive: &Entry<'_>,
        list: impl FnOnce(Visit<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut count = 0;
        list(&mut |member| match archive.member(&member, &mut count) {
            Some(entry) => self.member(entry, member),
            None => Ok(()),
        })?;
        archive.check_count(count)
    }

    /// Reads one member. If it is bad the archive goes on, unless the fault is the whole archive's.
    fn member(&mut self, entry: Entry<'_>, member: Member<'_>) -> anyhow::Result<()> {
        let Some(entry) = self.claim(entry, member.size) else { return Ok(()) };
        let Err(error) = (member.open)(&mut |body| self.stream(body, &entry)) else {
            return Ok(());
        };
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
        for source in sources(reader, self.encoding) {
            let mut source = source?;
            source.file_warning.clone_from(&entry.warning);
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

fn held(reader: &mut dyn Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(HELD_BYTES).read_to_end(&mut bytes)?;
    ensure!(
        (bytes.len() as u64) < HELD_BYTES,
        "a zip or 7z in another archive or a pipe may have {} MB: save it as a file",
        HELD_BYTES >> 20
    );
    Ok(bytes)
}

impl<'a> Entry<'a> {
    fn of_file(name: String, turn: usize, meter: &'a Meter) -> Self {
        Self {
            name,
            warning: None,
            turn,
            is_ours: false,
            is_member: false,
            layers: 0,
            only: None,
            meter,
        }
    }

    /// The entry of a member that is to be read, counting it.
    fn member(&self, member: &Member<'_>, count: &mut usize) -> Option<Self> {
        let path = format!("{}!{}", self.name, member.name);
        let is_wanted = match self.only.filter(|&only| only != self.name) {
            Some(only) => only
                .strip_prefix(&path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('!')),
            None => may_hold_games(&member.name),
        };
        is_wanted.then(|| {
            *count += 1;
            Self {
                only: self.only.filter(|&only| only != self.name),
                name: path,
                warning: member.warning.clone(),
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
            (0, None) => bail!("the archive holds no .sgf file and no other record"),
            _ => Ok(()),
        }
    }
}

/// Reads bytes as if they came from a pipe, and drops the games.
#[cfg(feature = "fuzz")]
pub(crate) fn read_archive(bytes: &[u8]) {
    let (meter, emit) = (Meter::default(), &mut |_| ControlFlow::Continue(()));
    let mut unpacker =
        Unpacker { shard: Shard::WHOLE, game: None, encoding: None, is_one_file: true, emit };
    let _ = unpacker.stream(&mut meter.packed(bytes), &Entry::of_file("-".to_owned(), 0, &meter));
}
