//! Writing a replay as the pieces of the binary form.

use super::envelope::{PieceWriter, preamble};
use super::{Frames, Piece};
use crate::files::{MAX_FILE_BYTES, too_large_error};
use crate::replay::checks::Check;
use crate::replay::{Header, Inputs, Mark, Replay};
use crate::sim::{Action, Simulation, TICKS_PER_SECOND};
use crate::value::Vec2;
use crate::{Result, codec};

/// Truncation loses the piece that it falls in, so even a finished file keeps pieces to a minute.
const MAX_TICKS_PER_PIECE: u32 = 60 * TICKS_PER_SECOND;
/// Enough for a checksum on every tick of a piece, and one on tick 0.
const MAX_CHECKS_PER_PIECE: usize = MAX_TICKS_PER_PIECE as usize + 1;

/// Encodes a whole replay. Fails if it is too large to be read back.
pub(in crate::replay) fn write<S: Simulation>(replay: &Replay<S>) -> Result<Vec<u8>> {
    let mut writer = Writer::new(&replay.header)?;
    writer.catch_up(replay);
    writer.end();
    if writer.unpacked_bytes > MAX_FILE_BYTES {
        return Err(too_large_error());
    }
    Ok(writer.bytes)
}

/// Encodes a replay as it grows. It only ever appends.
pub(in crate::replay) struct Writer {
    /// The output that the caller has not yet removed.
    pub bytes: Vec<u8>,
    pieces: PieceWriter,
    written_ticks: u32,
    written_checks: usize,
    unpacked_bytes: usize,
}

impl Writer {
    /// Starts a file with its preamble and its setup.
    pub fn new<S: Simulation>(header: &Header<S>) -> Result<Self> {
        let mut writer = Self {
            bytes: preamble(header.format()),
            pieces: PieceWriter::default(),
            written_ticks: 0,
            written_checks: 0,
            unpacked_bytes: 0,
        };
        writer.write_piece(&Piece::Setup {
            actions: S::Action::NAMES.join(" "),
            header: header.to_text()?,
        });
        Ok(writer)
    }

    /// Writes the frames and checksums that are new since the last call.
    pub fn catch_up<S: Simulation>(&mut self, replay: &Replay<S>) {
        let total_ticks = replay.inputs.ticks();
        while self.written_ticks < total_ticks || self.written_checks < replay.checks.len() {
            let end_tick = total_ticks.min(self.written_ticks + MAX_TICKS_PER_PIECE);
            // Stale checksums past the last frame are kept too, so that converting loses nothing.
            let is_last = end_tick == total_ticks;
            let checks_end_tick = if is_last { u32::MAX } else { end_tick };
            let mut frames = Frames::default();
            self.add_holds(&mut frames, &replay.inputs, end_tick);
            self.add_checks(&mut frames, &replay.checks, checks_end_tick);
            self.write_piece(&Piece::Frames(frames));
        }
    }

    /// Adds the unwritten holds up to `end_tick` to a piece.
    fn add_holds<A: Action>(&mut self, frames: &mut Frames, inputs: &Inputs<A>, end_tick: u32) {
        let mut last_pointer = Vec2::ZERO;
        for (length, frame) in inputs.holds_after(self.written_ticks) {
            let length = length.min(end_tick - self.written_ticks);
            if length == 0 {
                break;
            }
            self.written_ticks += length;
            frames.lengths.push(length);
            frames.actions.push(frame.bits());
            if let Some(pointer) = frame.pointer() {
                let moved = pointer - last_pointer;
                frames.pointer_moves.push((moved.x, moved.y));
                last_pointer = pointer;
            }
        }
    }

    /// Adds the unwritten checksums up to `end_tick` to a piece, as far as they fit.
    fn add_checks(&mut self, frames: &mut Frames, checks: &[Check], end_tick: u32) {
        let unwritten = &checks[self.written_checks..];
        let mut last_tick = 0;
        for check in unwritten.iter().take(MAX_CHECKS_PER_PIECE) {
            if check.tick > end_tick {
                break;
            }
            self.written_checks += 1;
            frames.check_gaps.push(check.tick - last_tick);
            frames.sums.push(check.sum.to_le_bytes());
            last_tick = check.tick;
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        self.write_piece(&Piece::Mark(mark.name()));
    }

    /// Writes that `replay` has just been rewound. The writer must have caught up before that.
    pub fn rewind<S: Simulation>(&mut self, replay: &Replay<S>) {
        self.written_ticks = replay.inputs.ticks();
        self.written_checks = replay.checks.len();
        self.write_piece(&Piece::Rewind(self.written_ticks));
    }

    pub fn end(&mut self) {
        self.write_piece(&Piece::End(self.written_ticks));
    }

    fn write_piece(&mut self, piece: &Piece) {
        let content = codec::encode_piece(piece);
        self.unpacked_bytes += content.len();
        self.pieces.write(&content, &mut self.bytes);
    }
}
