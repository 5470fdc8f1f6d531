//! The outside of the binary form: a preamble, then pieces that each prove that they are whole and in their place.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::files::{MAX_FILE_BYTES, too_large};
use crate::replay::FORMAT;
use crate::{Error, Result};

/// Like PNG's, this is spoiled by any transfer that takes the file for text.
const MAGIC: [u8; 8] = *b"\x89RPL\r\n\x1a\n";
const STORED: u8 = 0;
const DEFLATED: u8 = 1;

/// The most that a body may unpack to, so that a small file is quick to read or to refuse. The largest empty map fits.
fn most_unpacked(packed: usize) -> usize {
    (5 << 20) + 16 * packed
}

/// Whether these bytes are a binary replay, perhaps cut short or with one byte of the magic number spoiled.
pub(in crate::replay) fn recognises(bytes: &[u8]) -> bool {
    let wrong = bytes
        .iter()
        .zip(MAGIC)
        .filter(|(found, expected)| *found != expected)
        .count();
    wrong == 0 || (wrong == 1 && bytes.len() >= MAGIC.len()) || bytes.starts_with(&MAGIC[..4])
}

/// Wraps pieces. Each checksum covers all the bodies so far, so a lost, doubled or moved piece shows.
#[derive(Clone, Default)]
pub(super) struct Sealer {
    running: crc32fast::Hasher,
}

impl Sealer {
    pub fn preamble(format: u32) -> Vec<u8> {
        let start = [&MAGIC[..], &format.to_le_bytes()].concat();
        [&start[..], &crc32fast::hash(&start).to_le_bytes()].concat()
    }

    pub fn seal(&mut self, content: &[u8], out: &mut Vec<u8>) {
        // The strongest setting is slow on a huge level, and gains little there.
        let deflated = miniz_oxide::deflate::compress_to_vec(
            content,
            if content.len() < 1 << 16 { 9 } else { 4 },
        );
        let is_worth_it =
            deflated.len() < content.len() && content.len() <= most_unpacked(deflated.len());
        let (method, data) = if is_worth_it {
            (DEFLATED, &deflated[..])
        } else {
            (STORED, content)
        };
        self.wrap(&[&[method], data].concat(), out);
    }

    pub fn wrap(&mut self, body: &[u8], out: &mut Vec<u8>) {
        let length = (body.len() as u32).to_le_bytes();
        self.running.update(body);
        let checksums =
            [crc32fast::hash(&length), self.running.clone().finalize()].map(u32::to_le_bytes);
        out.extend([&length[..], &checksums[0], body, &checksums[1]].concat());
    }
}

pub(super) struct Opener<'a> {
    bytes: &'a [u8],
    pub offset: usize,
    running: crc32fast::Hasher,
    /// How much more may be unpacked.
    allowance: usize,
}

impl<'a> Opener<'a> {
    /// Returns `None` if the file ends inside the preamble.
    pub fn new(bytes: &'a [u8]) -> Result<Option<Self>> {
        let mut opener = Self {
            bytes,
            offset: 0,
            running: crc32fast::Hasher::new(),
            allowance: MAX_FILE_BYTES,
        };
        if bytes
            .iter()
            .zip(MAGIC)
            .any(|(found, expected)| *found != expected)
        {
            return Err(damaged(0, "its magic number is wrong"));
        }
        let (Some(_), Some(format), Some(checksum)) =
            (opener.take(MAGIC.len()), opener.word(), opener.word())
        else {
            return Ok(None);
        };
        match format {
            _ if checksum != crc32fast::hash(&bytes[..12]) => {
                Err(damaged(8, "its version fails its checksum"))
            }
            0 => Err(damaged(8, "format versions start at 1")),
            _ if format > FORMAT => Err(Error::too_new("format", format, FORMAT)),
            _ => Ok(Some(opener)),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    /// The next piece's content, of at most `limit` bytes, or `None` if the file ends before that is whole.
    pub fn open(&mut self, limit: usize) -> Result<Option<Vec<u8>>> {
        let start = self.offset;
        let (Some(length), Some(length_checksum)) = (self.word(), self.word()) else {
            return Ok(None);
        };
        // Without a checksum of its own, a spoiled length would pass for a cut.
        if length_checksum != crc32fast::hash(&length.to_le_bytes()) {
            return self.cut_or(damaged(start, "a piece's length fails its checksum"));
        }
        if length as usize > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let (Some(body), Some(checksum)) = (self.take(length as usize), self.word()) else {
            return Ok(None);
        };
        self.running.update(body);
        if checksum != self.running.clone().finalize() {
            return self.cut_or(damaged(start, "a piece fails its checksum"));
        }
        let most = limit.min(self.allowance).min(most_unpacked(body.len()));
        let oversized = || {
            let piece = Error::new(format_args!(
                "a piece unpacks to more than its limit of {} KiB",
                most >> 10
            ));
            if most == self.allowance {
                too_large()
            } else {
                piece.unusable()
            }
        };
        let content = match body {
            [STORED, data @ ..] if data.len() > most => return Err(oversized()),
            [STORED, data @ ..] => data.to_vec(),
            [DEFLATED, data @ ..] => {
                decompress_to_vec_with_limit(data, most).map_err(|error| match error.status {
                    TINFLStatus::HasMoreOutput => oversized(),
                    _ => damaged(start, "a piece does not unpack"),
                })?
            }
            _ => return Err(damaged(start, "a piece is packed in an unknown way")),
        };
        self.allowance -= content.len();
        Ok(Some(content))
    }

    /// After a power cut, a file may have zeros where its last writes should be. That is a cut, if the checksum just
    /// read is among them.
    fn cut_or(&self, damage: Error) -> Result<Option<Vec<u8>>> {
        if self.bytes[self.offset - 4..].iter().all(|&byte| byte == 0) {
            Ok(None)
        } else {
            Err(damage)
        }
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes[self.offset..].get(..length);
        self.offset = taken.map_or(self.bytes.len(), |_| self.offset + length);
        taken
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }
}

pub(super) fn damaged(offset: usize, cause: &str) -> Error {
    Error::new(format_args!(
        "the file is damaged at byte {offset}: {cause}"
    ))
}
