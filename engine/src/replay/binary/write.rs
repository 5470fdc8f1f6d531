//! Writing a replay as the pieces of the binary form.

use super::envelope::{PieceWriter, preamble};
use super::{Checks, Frames, Piece, Tilts, Track};
use crate::files::{MAX_FILE_BYTES, too_large_error};
use crate::replay::checks::Check;
use crate::replay::{Header, Inputs, Mark, Replay};
use crate::sim::{Action, Frame, Simulation, TICKS_PER_SECOND, analog_actions};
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
        let players = replay.header.players;
        // A minute of four players could pass the limit on a piece's size.
        let max_ticks = MAX_TICKS_PER_PIECE / players.div_ceil(2) as u32;
        while self.written_ticks < total_ticks || self.written_checks < replay.checks.len() {
            let end_tick = total_ticks.min(self.written_ticks + max_ticks);
            // Stale checksums past the last frame are kept too, so that converting loses nothing.
            let is_last = end_tick == total_ticks;
            let checks_end_tick = if is_last { u32::MAX } else { end_tick };
            let holds = self.take_holds(&replay.inputs, end_tick);
            let checks = self.take_checks(&replay.checks, checks_end_tick);
            self.write_piece(&piece_of(&holds, players, checks));
        }
    }

    /// The unwritten holds up to `end_tick`.
    fn take_holds<A: Action>(&mut self, inputs: &Inputs<A>, end_tick: u32) -> Vec<(u32, Frame<A>)> {
        let unwritten = inputs.rows(self.written_ticks..end_tick);
        self.written_ticks = end_tick;
        unwritten.holds().collect()
    }

    /// The unwritten checksums up to `end_tick`, as far as they fit in a piece.
    fn take_checks(&mut self, checks: &[Check], end_tick: u32) -> Checks {
        let unwritten = &checks[self.written_checks..];
        let mut taken = Checks::default();
        let mut last_tick = 0;
        for check in unwritten.iter().take(MAX_CHECKS_PER_PIECE) {
            if check.tick > end_tick {
                break;
            }
            self.written_checks += 1;
            taken.gaps.push(check.tick - last_tick);
            taken.sums.push(check.sum.to_le_bytes());
            last_tick = check.tick;
        }
        taken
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

/// The oldest kind of piece that can hold these frames.
fn piece_of<A: Action>(holds: &[(u32, Frame<A>)], players: usize, checks: Checks) -> Piece {
    let lengths = holds.iter().map(|&(length, _)| length).collect();
    let frames_of = |player| holds.iter().map(move |(_, frame)| frame.player(player));
    if players == 1 && analog_actions::<A>().next().is_none() {
        let tracks = track_of(frames_of(0));
        return Piece::Frames(Frames {
            lengths,
            tracks,
            checks,
        });
    }
    let mut tracks = Vec::new();
    for player in 0..players {
        let sticks = analog_actions::<A>().map(|stick| tilts_of(stick, frames_of(player)));
        tracks.push((track_of(frames_of(player)), sticks.collect()));
    }
    Piece::Tracks(Frames {
        lengths,
        tracks,
        checks,
    })
}

fn track_of<A: Action>(frames: impl Iterator<Item = Frame<A>>) -> Track {
    let mut track = Track::default();
    let mut last_pointer = Vec2::ZERO;
    for frame in frames {
        track.actions.push(frame.bits());
        if let Some(pointer) = frame.pointer() {
            let moved = pointer - last_pointer;
            track.pointer_moves.push((moved.x, moved.y));
            last_pointer = pointer;
        }
    }
    track
}

fn tilts_of<A: Action>(stick: A, frames: impl Iterator<Item = Frame<A>>) -> Tilts {
    let mut tilts = Tilts {
        bit: stick.index() as u8,
        ..Tilts::default()
    };
    let mut last_tilt = Vec2::ZERO;
    for frame in frames.filter(|frame| frame.holds(stick)) {
        let moved = frame.stick(stick) - last_tilt;
        // A move of more than half the range wraps round, here and as it is read.
        tilts.x_moves.push(moved.x as i8);
        tilts.y_moves.push(moved.y as i8);
        last_tilt = frame.stick(stick);
    }
    tilts
}
