//! Compressed streams. Each is a row of frames, as `cat a.gz b.gz` makes, perhaps padded.

use std::io::{self, BufRead, ErrorKind, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

/// The most memory for xz and 7z to look back in. The highest setting of either needs 256 MB.
pub(super) const DICTIONARY_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    #[strum(to_string = "Zstandard")]
    Zstandard,
}

/// The unpacked bytes of all the frames of a stream.
pub(super) struct Unpacked<R: BufRead> {
    compression: Compression,
    /// None after the end, or after an error between two frames.
    frame: Option<Frame<R>>,
}

enum Frame<R: BufRead> {
    /// The place before a frame, or before the end.
    Gap(R),
    Gzip(Box<GzDecoder<R>>),
    Bzip2(BzDecoder<R>),
    Xz(Box<XzReader<R>>),
    Zstandard(Box<StreamingDecoder<R, FrameDecoder>>),
}

impl<R: BufRead> Unpacked<R> {
    pub(super) fn new(compression: Compression, packed: R) -> Self {
        Self { compression, frame: Some(Frame::Gap(packed)) }
    }

    fn read_frames(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(frame) = self.frame.as_mut().filter(|_| !buffer.is_empty()) {
            let length = match frame {
                Frame::Gap(_) => 0,
                Frame::Gzip(reader) => reader.read(buffer)?,
                Frame::Bzip2(reader) => reader.read(buffer)?,
                Frame::Xz(reader) => reader.read(buffer)?,
                Frame::Zstandard(reader) => reader.read(buffer)?,
            };
            if length > 0 {
                return Ok(length);
            }
            if let Some(ended) = self.frame.take() {
                self.frame = Frame::open(self.compression, ended.close()?)?;
            }
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_frames(buffer).map_err(|error| match error.kind() {
            // These come with no word of what was being read.
            ErrorKind::UnexpectedEof | ErrorKind::InvalidData | ErrorKind::InvalidInput => {
                let name = self.compression;
                io::Error::other(format!("the {name} data is damaged or cut off ({error})"))
            }
            _ => error,
        })
    }
}

impl<R: BufRead> Frame<R> {
    /// The next frame, unless only padding is left: zeros, or the line end that a script has added.
    fn open(compression: Compression, mut packed: R) -> io::Result<Option<Self>> {
        loop {
            let bytes = packed.fill_buf()?;
            match bytes.iter().take_while(|&&byte| byte == 0 || byte.is_ascii_whitespace()).count()
            {
                _ if bytes.is_empty() => return Ok(None),
                0 => break,
                padding => packed.consume(padding),
            }
        }
        Ok(Some(match compression {
            Compression::Gzip => Self::Gzip(Box::new(GzDecoder::new(packed))),
            Compression::Bzip2 => Self::Bzip2(BzDecoder::new(packed)),
            Compression::Xz => {
                let kilobytes = (DICTIONARY_BYTES >> 10) as u32;
                Self::Xz(Box::new(XzReader::new_mem_limit(packed, false, kilobytes)))
            }
            Compression::Zstandard => Self::open_zstandard(packed)?,
        }))
    }

    /// The crate leaves it to its caller to pass over a frame of metadata, as `pzstd` writes them.
    fn open_zstandard(mut packed: R) -> io::Result<Self> {
        if let [0x50..=0x5F, ..] = packed.fill_buf()? {
            let mut header = [0; 8];
            packed.read_exact(&mut header)?;
            let [_, 0x2A, 0x4D, 0x18, length @ ..] = header else {
                return Err(io::Error::other("this is no Zstandard frame"));
            };
            io::copy(
                &mut packed.by_ref().take(u32::from_le_bytes(length).into()),
                &mut io::sink(),
            )?;
            return Ok(Self::Gap(packed));
        }
        Ok(Self::Zstandard(Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?)))
    }

    fn close(self) -> io::Result<R> {
        Ok(match self {
            Self::Gap(packed) => packed,
            Self::Gzip(reader) => reader.into_inner(),
            Self::Bzip2(reader) => reader.into_inner(),
            Self::Xz(reader) => reader.into_inner(),
            Self::Zstandard(reader) => {
                let (packed, decoder) = reader.into_parts();
                let stated = decoder.get_checksum_from_data();
                if stated.is_some() && stated != decoder.get_calculated_checksum() {
                    return Err(io::Error::other("the Zstandard data has a wrong checksum"));
                }
                packed
            }
        })
    }
}
