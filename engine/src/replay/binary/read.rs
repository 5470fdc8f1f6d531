//! Reading a replay from the pieces of the binary form.

use super::envelope::{PieceReader, damaged};
use super::{Checks, Frames, MAX_PIECE_BYTES, Piece, SETUP_TAG, Tilts, Track, Tracks};
use crate::files::MAX_FILE_BYTES;
use crate::replay::checks::Check;
use crate::replay::inputs::add_ticks;
use crate::replay::verdict::Failure;
use crate::replay::{Header, Inputs, Replay, Status};
use crate::sim::{Action, Frame, Simulation, is_analog};
use crate::text::Source;
use crate::value::Vec2;
use crate::wording::count;
use crate::{Error, Result, codec};

/// Reads a replay. For a truncated file, returns the part that is there and the error to report.
pub(in crate::replay) fn read<S: Simulation>(
    bytes: &[u8],
) -> Result<(Replay<S>, Option<Error>), Failure> {
    let no_setup = || Failure {
        status: Status::Truncated,
        error: Error::new("the file is cut short before its first tick"),
    };
    let mut reader = PieceReader::new(bytes)?.ok_or_else(no_setup)?;
    let start = reader.offset;
    let first_piece = next_piece(&mut reader, MAX_FILE_BYTES)?.ok_or_else(no_setup)?;
    let Piece::Setup { actions, header } = first_piece else {
        return Err(damaged(start, "it does not start with a setup").into());
    };
    let mut replay = Replay::from_parts(read_header::<S>(header)?, Inputs::default());
    if read_until_end(&mut reader, &mut replay, &actions)? {
        return Ok((replay, None));
    }
    let length = count(replay.inputs.ticks(), "tick");
    let truncation = Error::new(format_args!("the file is cut short after {length}"))
        .help("`convert` makes a whole file of what is there");
    Ok((replay, Some(truncation)))
}

/// Applies the pieces after the setup to `replay`. Returns `false` if the end piece is missing.
fn read_until_end<S: Simulation>(
    reader: &mut PieceReader,
    replay: &mut Replay<S>,
    action_names: &str,
) -> Result<bool> {
    let actions = actions_by_bit(action_names);
    loop {
        let start = reader.offset;
        let Some(piece) = next_piece(reader, MAX_PIECE_BYTES)? else {
            return Ok(false);
        };
        match piece {
            Piece::Frames(frames) => add_frames(replay, &as_tracks(frames), &actions, start)?,
            Piece::Tracks(frames) => add_frames(replay, &frames, &actions, start)?,
            Piece::Mark(name) => {
                let Ok(mark) = ron::from_str(&name) else {
                    return Err(not_understood(Error::unknown("mark", &name, [])));
                };
                replay.header.marks.insert(mark);
            }
            Piece::Rewind(tick) if tick <= replay.inputs.ticks() => replay.rewind(tick),
            Piece::End(_) if !reader.is_at_end() => {
                return Err(damaged(reader.offset, "there is more after the end"));
            }
            Piece::End(ticks) if ticks == replay.inputs.ticks() => return Ok(true),
            Piece::Rewind(_) | Piece::End(_) | Piece::Setup { .. } => {
                return Err(inconsistent(start));
            }
        }
    }
}

/// Decodes the next piece, or returns `None` if the file ends too early.
fn next_piece(reader: &mut PieceReader, max_bytes: usize) -> Result<Option<Piece>> {
    let start = reader.offset;
    let Some(content) = reader.read(max_bytes)? else {
        return Ok(None);
    };
    // Only a setup may be large, because any other kind of piece grows as it is decoded.
    if content.len() > MAX_PIECE_BYTES && content[0] != SETUP_TAG {
        return Err(damaged(start, "it does not start with a setup"));
    }
    match codec::decode_piece(&content) {
        Ok(piece) => Ok(Some(piece)),
        Err(error) => Err(damaged(start, error.message())),
    }
}

fn read_header<S: Simulation>(text: String) -> Result<Header<S>> {
    let source = Source::new("", text);
    match source.root().and_then(Header::read) {
        Ok((header, _)) => Ok(header),
        // A line and column would not help in a binary file.
        Err(error) => Err(not_understood(error.unplaced())),
    }
}

/// Marks an error as unusable: content that passed its checksum is intact, so it is not damaged.
fn not_understood(error: Error) -> Error {
    if error.is_unusable() {
        return error;
    }
    error
        .help("a newer version may have made this file")
        .unusable()
}

fn inconsistent(piece_offset: usize) -> Error {
    damaged(
        piece_offset,
        "a piece contradicts itself or those before it",
    )
}

/// The game's action for each bit of the file, or its name if the game has no such action.
fn actions_by_bit<A: Action>(names: &str) -> Vec<Result<A, &str>> {
    let mut actions = Vec::new();
    for name in names.split(' ').take(u32::BITS as usize) {
        let action = A::ALL.iter().find(|action| action.name() == name);
        actions.push(action.copied().ok_or(name));
    }
    actions
}

/// A piece of one player with no sticks, in the form that holds any players.
fn as_tracks(frames: Frames<Track>) -> Frames<Tracks> {
    Frames {
        lengths: frames.lengths,
        tracks: vec![(frames.tracks, Vec::new())],
        checks: frames.checks,
    }
}

/// Appends the holds and checksums of a piece to `replay`.
fn add_frames<S: Simulation>(
    replay: &mut Replay<S>,
    piece: &Frames<Tracks>,
    actions: &[Result<S::Action, &str>],
    piece_offset: usize,
) -> Result<()> {
    let has_all_holds = |(track, _): &(Track, _)| track.actions.len() == piece.lengths.len();
    if piece.tracks.len() != replay.header.players || !piece.tracks.iter().all(has_all_holds) {
        return Err(inconsistent(piece_offset));
    }
    let mut readers = Vec::new();
    for (track, sticks) in &piece.tracks {
        readers.push(TrackReader::new(track, sticks, piece_offset)?);
    }
    for (index, &length) in piece.lengths.iter().enumerate() {
        let mut frame = Frame::EMPTY;
        for (player, reader) in readers.iter_mut().enumerate() {
            frame = frame.with_player(player, reader.read(index, actions)?);
        }
        replay.inputs.push(length, frame)?;
    }
    if !readers.iter().all(TrackReader::is_at_end) {
        return Err(inconsistent(piece_offset));
    }
    add_checks(&mut replay.checks, &piece.checks, piece_offset)
}

/// Follows one player through the holds of a piece.
struct TrackReader<'a> {
    actions: &'a [u32],
    pointer_moves: &'a [(i32, i32)],
    pointer: Vec2,
    sticks: Vec<StickReader<'a>>,
    piece_offset: usize,
}

impl<'a> TrackReader<'a> {
    fn new(track: &'a Track, sticks: &'a [Tilts], piece_offset: usize) -> Result<Self> {
        let is_even = |tilts: &Tilts| tilts.x_moves.len() == tilts.y_moves.len();
        if sticks.len() > u32::BITS as usize || !sticks.iter().all(is_even) {
            return Err(inconsistent(piece_offset));
        }
        Ok(Self {
            actions: &track.actions,
            pointer_moves: &track.pointer_moves,
            pointer: Vec2::ZERO,
            sticks: sticks.iter().map(StickReader::new).collect(),
            piece_offset,
        })
    }

    /// The player's input in a hold. Holds have to be read in order.
    fn read<A: Action>(&mut self, hold: usize, actions: &[Result<A, &str>]) -> Result<Frame<A>> {
        let piece_offset = self.piece_offset;
        let contradiction = || inconsistent(piece_offset);
        let bits = self.actions[hold];
        let mut frame = Frame::EMPTY;
        for bit in (0..u32::BITS - bits.leading_zeros()).filter(|bit| bits & (1 << bit) != 0) {
            frame = match *actions.get(bit as usize).ok_or_else(contradiction)? {
                Err(name) => return Err(Error::unknown("action", name, []).unusable()),
                Ok(action) if is_analog(action) => {
                    frame.with_stick(action, self.next_tilt(bit).ok_or_else(contradiction)?)
                }
                Ok(action) => frame.with(action),
            };
        }
        if frame.pointer().is_some() {
            let &(x, y) = self
                .pointer_moves
                .split_off_first()
                .ok_or_else(contradiction)?;
            self.pointer += Vec2::new(x, y);
            frame = frame.pointing(self.pointer);
        }
        Ok(frame)
    }

    fn next_tilt(&mut self, bit: u32) -> Option<Vec2> {
        let has_bit = |stick: &&mut StickReader| u32::from(stick.tilts.bit) == bit;
        self.sticks.iter_mut().find(has_bit)?.next_tilt()
    }

    fn is_at_end(&self) -> bool {
        self.pointer_moves.is_empty() && self.sticks.iter().all(StickReader::is_at_end)
    }
}

/// Follows one stick through its moves, of which there are as many in `x` as in `y`.
struct StickReader<'a> {
    tilts: &'a Tilts,
    moves_read: usize,
    x: i8,
    y: i8,
}

impl<'a> StickReader<'a> {
    fn new(tilts: &'a Tilts) -> Self {
        Self {
            tilts,
            moves_read: 0,
            x: 0,
            y: 0,
        }
    }

    fn next_tilt(&mut self) -> Option<Vec2> {
        let x_move = *self.tilts.x_moves.get(self.moves_read)?;
        let y_move = self.tilts.y_moves[self.moves_read];
        self.moves_read += 1;
        self.x = self.x.wrapping_add(x_move);
        self.y = self.y.wrapping_add(y_move);
        Some(Vec2::new(self.x.into(), self.y.into()))
    }

    fn is_at_end(&self) -> bool {
        self.moves_read == self.tilts.x_moves.len()
    }
}

fn add_checks(checks: &mut Vec<Check>, new: &Checks, piece_offset: usize) -> Result<()> {
    if new.gaps.len() != new.sums.len() {
        return Err(inconsistent(piece_offset));
    }
    let mut tick = 0;
    for (&gap, &sum) in new.gaps.iter().zip(&new.sums) {
        tick = add_ticks(tick, gap)?;
        if checks.last().is_some_and(|last| last.tick >= tick) {
            return Err(inconsistent(piece_offset));
        }
        let sum = u32::from_le_bytes(sum);
        checks.push(Check { tick, sum });
    }
    Ok(())
}
