use super::envelope::Sealer;
use super::{Frames, Piece};
use crate::files::{MAX_FILE_BYTES, too_large};
use crate::replay::{FORMAT, Header, Mark, Replay};
use crate::sim::{Action, Simulation, TICKS_PER_SECOND};
use crate::value::Vec2;
use crate::{Result, codec};

/// A cut loses the piece that it falls in, so even a finished file keeps them to a minute.
const TICKS_PER_PIECE: u32 = 60 * TICKS_PER_SECOND;

pub(in crate::replay) fn write<S: Simulation>(replay: &Replay<S>) -> Result<Vec<u8>> {
    let mut writer = Writer::new(&replay.header)?;
    writer.catch_up(replay);
    writer.end();
    if writer.unpacked > MAX_FILE_BYTES {
        Err(too_large())
    } else {
        Ok(writer.bytes)
    }
}

/// Makes a file that only grows.
pub(in crate::replay) struct Writer {
    /// What has been made and not yet taken away.
    pub bytes: Vec<u8>,
    sealer: Sealer,
    ticks: u32,
    checks: usize,
    unpacked: usize,
}

impl Writer {
    pub fn new<S: Simulation>(header: &Header<S>) -> Result<Self> {
        let mut writer = Self {
            bytes: Sealer::preamble(FORMAT),
            sealer: Sealer::default(),
            ticks: 0,
            checks: 0,
            unpacked: 0,
        };
        writer.put(&Piece::Setup {
            actions: S::Action::NAMES.join(" "),
            header: header.to_text()?,
        });
        Ok(writer)
    }

    /// Adds the frames and checksums that are new since the last call.
    pub fn catch_up<S: Simulation>(&mut self, replay: &Replay<S>) {
        while self.ticks < replay.inputs.ticks() || self.checks < replay.checks.len() {
            let end = replay.inputs.ticks().min(self.ticks + TICKS_PER_PIECE);
            let (mut frames, mut pointer, mut checked) = (Frames::default(), Vec2::ZERO, 0);
            for (length, frame) in replay.inputs.holds_after(self.ticks) {
                let length = length.min(end - self.ticks);
                if length == 0 {
                    break;
                }
                self.ticks += length;
                frames.lengths.push(length);
                frames.actions.push(frame.bits());
                let moved = frame
                    .pointer()
                    .map(|now| now - std::mem::replace(&mut pointer, now));
                frames
                    .pointer_moves
                    .extend(moved.map(|moved| (moved.x, moved.y)));
            }
            // Stale checksums past the last frame are kept too, so that converting loses nothing.
            let due = replay.checks[self.checks..]
                .iter()
                .take_while(|it| it.tick <= end || end == replay.inputs.ticks());
            for check in due.take(TICKS_PER_PIECE as usize + 1) {
                frames
                    .check_gaps
                    .push(check.tick - std::mem::replace(&mut checked, check.tick));
                frames.sums.push(check.sum.to_le_bytes());
            }
            self.checks += frames.sums.len();
            self.put(&Piece::Frames(frames));
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        self.put(&Piece::Mark(mark.name()));
    }

    /// Follows a replay that has just been rewound, and had been caught up with before that.
    pub fn rewind<S: Simulation>(&mut self, replay: &Replay<S>) {
        (self.ticks, self.checks) = (replay.inputs.ticks(), replay.checks.len());
        self.put(&Piece::Rewind(self.ticks));
    }

    pub fn end(&mut self) {
        self.put(&Piece::End(self.ticks));
    }

    fn put(&mut self, piece: &Piece) {
        let content = codec::encode_piece(piece);
        self.unpacked += content.len();
        self.sealer.seal(&content, &mut self.bytes);
    }
}
