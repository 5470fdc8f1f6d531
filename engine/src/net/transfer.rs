//! Getting a round's setup to the guest, in pieces.
//!
//! The guest goes round and round the pieces that it lacks, and asks for a few on each tick.

use super::messages::Message;
use super::setup::{MAX_SETUP_BYTES, too_large_error};
use crate::Result;

/// A piece fits one packet on any network.
const PIECE_BYTES: usize = 1024;
/// This makes about half a megabyte a second.
const PIECES_A_TICK: usize = 8;
/// A setup may come this slowly, which is 30 KB a second, before the match is given up.
const MIN_BYTES_A_TICK: usize = 512;

/// One side's part in the transfer. The host only uploads, and the guest only downloads.
#[derive(Default)]
pub(super) struct Transfer {
    /// The setup of the host's present round.
    upload: Vec<u8>,
    download: Option<Download>,
}

impl Transfer {
    pub fn start_upload(&mut self, setup: Vec<u8>) {
        self.upload = setup;
    }

    pub fn upload_bytes(&self) -> usize {
        self.upload.len()
    }

    /// The pieces that the guest has asked for, ready to send.
    pub fn pieces(&self, round: u32, wanted: &[u32]) -> impl Iterator<Item = Message> {
        wanted.iter().take(PIECES_A_TICK).filter_map(move |&index| {
            let piece = self.upload.chunks(PIECE_BYTES).nth(index as usize)?;
            Some(Message::Piece {
                round,
                index,
                bytes: piece.to_vec(),
            })
        })
    }

    /// Fails if the setup is too large.
    pub fn start_download(&mut self, round: u32, length: usize) -> Result<()> {
        if length > MAX_SETUP_BYTES {
            return Err(too_large_error());
        }
        self.download = Some(Download::new(round, length));
        Ok(())
    }

    pub fn is_downloading(&self) -> bool {
        self.download.is_some()
    }

    pub fn download_percent(&self) -> Option<usize> {
        self.download.as_ref().map(Download::percent)
    }

    /// The pieces to ask for on this tick.
    pub fn next_wanted(&mut self) -> Vec<u32> {
        let download = self.download.as_mut();
        download.map(Download::next_wanted).unwrap_or_default()
    }

    pub fn receive_piece(&mut self, round: u32, index: u32, piece: &[u8]) {
        if let Some(download) = &mut self.download
            && download.round == round
        {
            download.add(index, piece);
        }
    }

    /// Ends the download if all of it is here, and returns its round's number and its setup.
    pub fn finish_download(&mut self) -> Option<(u32, Vec<u8>)> {
        let download = self.download.take_if(|it| it.missing.is_empty())?;
        Some((download.round, download.bytes))
    }

    /// How long the transfer may hold up the match. Once a round is in play, its upload is over.
    pub fn allowed_ticks(&self, is_playing: bool) -> u32 {
        let download_bytes = self.download.as_ref().map_or(0, |it| it.bytes.len());
        let upload_bytes = if is_playing { 0 } else { self.upload.len() };
        ((download_bytes + upload_bytes) / MIN_BYTES_A_TICK) as u32
    }
}

struct Download {
    round: u32,
    bytes: Vec<u8>,
    /// The indices of the pieces that are yet to come. The next to ask for is first.
    missing: Vec<u32>,
}

impl Download {
    fn new(round: u32, length: usize) -> Self {
        Self {
            round,
            bytes: vec![0; length],
            missing: (0..length.div_ceil(PIECE_BYTES) as u32).collect(),
        }
    }

    fn next_wanted(&mut self) -> Vec<u32> {
        let count = self.missing.len().min(PIECES_A_TICK);
        let wanted = self.missing[..count].to_vec();
        self.missing.rotate_left(count);
        wanted
    }

    fn add(&mut self, index: u32, piece: &[u8]) {
        if let Some(place) = self.bytes.chunks_mut(PIECE_BYTES).nth(index as usize)
            && place.len() == piece.len()
        {
            place.copy_from_slice(piece);
            self.missing.retain(|&missing| missing != index);
        }
    }

    fn percent(&self) -> usize {
        let missing_bytes = self.missing.len() * PIECE_BYTES;
        100 * self.bytes.len().saturating_sub(missing_bytes) / self.bytes.len().max(1)
    }
}
