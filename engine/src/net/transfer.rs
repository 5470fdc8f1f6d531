//! Getting a round's setup to the guest, in pieces.
//!
//! The guest goes round and round the pieces that it lacks, and asks for a few on each tick.

/// A piece fits one packet on any network.
const PIECE_BYTES: usize = 1024;
/// This makes about half a megabyte a second.
const PIECES_A_TICK: usize = 8;

/// The pieces of `setup` that the guest has asked for, each with its index.
pub(super) fn pieces<'a>(
    setup: &'a [u8],
    wanted: &'a [u32],
) -> impl Iterator<Item = (u32, &'a [u8])> {
    let piece = |&index: &u32| Some((index, setup.chunks(PIECE_BYTES).nth(index as usize)?));
    wanted.iter().take(PIECES_A_TICK).filter_map(piece)
}

pub(super) struct Download {
    pub round: u32,
    pub bytes: Vec<u8>,
    /// The indices of the pieces that are yet to come. The next to ask for is first.
    missing: Vec<u32>,
}

impl Download {
    pub fn new(round: u32, length: usize) -> Self {
        Self {
            round,
            bytes: vec![0; length],
            missing: (0..length.div_ceil(PIECE_BYTES) as u32).collect(),
        }
    }

    pub fn next_wanted(&mut self) -> Vec<u32> {
        let count = self.missing.len().min(PIECES_A_TICK);
        let wanted = self.missing[..count].to_vec();
        self.missing.rotate_left(count);
        wanted
    }

    pub fn add(&mut self, index: u32, piece: &[u8]) {
        if let Some(place) = self.bytes.chunks_mut(PIECE_BYTES).nth(index as usize)
            && place.len() == piece.len()
        {
            place.copy_from_slice(piece);
            self.missing.retain(|&missing| missing != index);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    pub fn percent(&self) -> usize {
        let missing_bytes = self.missing.len() * PIECE_BYTES;
        100 * self.bytes.len().saturating_sub(missing_bytes) / self.bytes.len().max(1)
    }
}
