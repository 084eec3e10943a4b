//! Stops an archive that unpacks to far more than any collection of games would.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

/// Games pack to a third or a tenth; deflate can reach a thousandth.
const RATIO: u64 = 500;
/// This much may be unpacked from any file.
const ALLOWANCE: u64 = 2 << 20;

/// The bytes that were read from one file, and those that all its layers have unpacked.
#[derive(Default)]
pub(super) struct Meter {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

pub(super) struct Metered<'a, R> {
    reader: R,
    meter: &'a Meter,
    count: &'a Cell<u64>,
}

impl Meter {
    pub(super) fn packed<R>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, meter: self, count: &self.packed }
    }

    pub(super) fn unpacked<R>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, meter: self, count: &self.unpacked }
    }

    pub(super) fn check(&self) -> io::Result<()> {
        if self.unpacked.get() <= ALLOWANCE.max(RATIO * self.packed.get()) {
            return Ok(());
        }
        Err(io::Error::other(format!("the archive expands more than {RATIO} times, the limit")))
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.meter.check()?;
        let length = self.reader.read(buffer)?;
        self.count.set(self.count.get() + length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.reader.seek(position)
    }
}

/// A reader that gives only as much as it has been allowed.
pub(super) struct Rationed<'a, R> {
    pub reader: R,
    pub allowed: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        let left = self.allowed.get().checked_sub(length as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other("a member's header is too large"))?);
        Ok(length)
    }
}
