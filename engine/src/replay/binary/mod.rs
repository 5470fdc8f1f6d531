//! The binary form, `NAME.replay`. A recording and a finished file are made of the same kinds of piece.

mod envelope;
mod read;
mod write;

pub(super) use envelope::recognises;
pub(super) use read::read;
use serde::{Deserialize, Serialize};
pub(super) use write::{Writer, write};

/// No piece but the first may unpack to more, which bounds what decoding it can allocate.
const MAX_PIECE_BYTES: usize = 256 << 10;

/// The order of the variants and of their fields is the file format.
#[derive(Serialize, Deserialize)]
enum Piece {
    /// The actions' names in order of their bits, with spaces between them; and the header as RON.
    Setup {
        actions: String,
        header: String,
    },
    Frames(Frames),
    Mark(String),
    /// All that came after this tick is void.
    Rewind(u32),
    /// The total of ticks. Without this piece the file was cut.
    End(u32),
}

/// Like is stored beside like, which deflates best.
#[derive(Default, Serialize, Deserialize)]
struct Frames {
    lengths: Vec<u32>,
    actions: Vec<u32>,
    /// For each hold with the pointer action: the move from the last pointer in this piece, or from the origin.
    pointer_moves: Vec<(i32, i32)>,
    /// For each checksum: the ticks since the last one in this piece, or since tick 0.
    check_gaps: Vec<u32>,
    sums: Vec<[u8; 4]>,
}

#[cfg(test)]
pub(super) fn forged(format: u32, contents: &[&[u8]]) -> Vec<u8> {
    let (mut sealer, mut bytes) = (
        envelope::Sealer::default(),
        envelope::Sealer::preamble(format),
    );
    contents
        .iter()
        .for_each(|content| sealer.seal(content, &mut bytes));
    bytes
}

/// A small file whose one piece unpacks to so many bytes.
#[cfg(test)]
pub(super) fn forged_bomb(length: usize) -> Vec<u8> {
    let mut bytes = forged(1, &[]);
    let body = [
        vec![1],
        miniz_oxide::deflate::compress_to_vec(&vec![0; length], 1),
    ]
    .concat();
    envelope::Sealer::default().wrap(&body, &mut bytes);
    bytes
}
