//! The binary form, `NAME.replay`. Open recordings and finished files use the same pieces.

mod envelope;
mod read;
mod write;

pub(super) use envelope::recognises;
pub(super) use read::read;
use serde::{Deserialize, Serialize};
pub(super) use write::{Writer, write};

/// The limit on the content of every piece but the setup. It bounds what decoding can allocate.
const MAX_PIECE_BYTES: usize = 256 << 10;

/// The first byte of an encoded [`Piece::Setup`].
const SETUP_TAG: u8 = 0;

/// One record of a file. The order of the variants and of their fields is the file format.
#[derive(Serialize, Deserialize)]
enum Piece {
    Setup {
        /// The actions' names in order of their bits, with spaces between them.
        actions: String,
        /// The header as RON.
        header: String,
    },
    /// The holds of one player with no sticks.
    Frames(Frames<Track>),
    /// The name of a mark to add to the header.
    Mark(String),
    /// Drops the frames and checksums after this tick.
    Rewind(u32),
    /// The total of ticks. A file without this piece is truncated.
    End(u32),
    /// The holds of any number of players, each with their sticks. It came with format 2.
    Tracks(Frames<Tracks>),
}

/// Each player's track, and the moves of their sticks.
type Tracks = Vec<(Track, Vec<Tilts>)>;

/// Holds and checksums, stored in columns because similar values side by side deflate best.
#[derive(Default, Serialize, Deserialize)]
struct Frames<T> {
    /// For each hold: its length in ticks.
    lengths: Vec<u32>,
    tracks: T,
    checks: Checks,
}

/// What one player does in the holds of a piece.
#[derive(Default, Serialize, Deserialize)]
struct Track {
    /// For each hold: a bit for each of its actions.
    actions: Vec<u32>,
    /// For each hold with the pointer action: the move from the last pointer in this piece, or
    /// from the origin.
    pointer_moves: Vec<(i32, i32)>,
}

/// How one stick moves. For each hold that has it: the change from the last such hold, or from
/// the centre.
#[derive(Default, Serialize, Deserialize)]
struct Tilts {
    /// The stick's bit among the actions.
    bit: u8,
    x_moves: Vec<i8>,
    y_moves: Vec<i8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Checks {
    /// For each checksum: the ticks since the last one in this piece, or since tick 0.
    gaps: Vec<u32>,
    /// For each checksum: its value, little-endian.
    sums: Vec<[u8; 4]>,
}

/// A file with valid framing around pieces of any content.
#[cfg(test)]
pub(super) fn forged(format: u32, contents: &[&[u8]]) -> Vec<u8> {
    let mut bytes = envelope::preamble(format);
    let mut writer = envelope::PieceWriter::default();
    for content in contents {
        writer.write(content, &mut bytes);
    }
    bytes
}

/// The content of each piece of a whole file.
#[cfg(test)]
pub(super) fn contents_of(file: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = envelope::PieceReader::new(file).unwrap().unwrap();
    std::iter::from_fn(|| reader.read(MAX_PIECE_BYTES).unwrap()).collect()
}

/// A small file whose one piece unpacks to `unpacked_bytes`.
#[cfg(test)]
pub(super) fn forged_bomb(unpacked_bytes: usize) -> Vec<u8> {
    let mut bytes = envelope::preamble(1);
    let deflated = miniz_oxide::deflate::compress_to_vec(&vec![0; unpacked_bytes], 1);
    envelope::PieceWriter::default().write_body(envelope::DEFLATED, &deflated, &mut bytes);
    bytes
}
