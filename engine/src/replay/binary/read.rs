//! Reading a replay from the pieces of the binary form.

use super::envelope::{PieceReader, damaged};
use super::{Frames, MAX_PIECE_BYTES, Piece, SETUP_TAG};
use crate::files::MAX_FILE_BYTES;
use crate::replay::checks::Check;
use crate::replay::inputs::add_ticks;
use crate::replay::verdict::Failure;
use crate::replay::{Header, Inputs, Replay, Status};
use crate::sim::{Action, Frame, Simulation};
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
            Piece::Frames(frames) => add_frames(replay, &frames, &actions, start)?,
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

/// Appends the holds and checksums of a piece to `replay`.
fn add_frames<S: Simulation>(
    replay: &mut Replay<S>,
    frames: &Frames,
    actions: &[Result<S::Action, &str>],
    piece_offset: usize,
) -> Result<()> {
    let mut pointer_moves = frames.pointer_moves.iter();
    let mut pointer = Vec2::ZERO;
    for (&length, &bits) in frames.lengths.iter().zip(&frames.actions) {
        let mut frame = Frame::EMPTY;
        let used_bits = u32::BITS - bits.leading_zeros();
        for bit in 0..used_bits {
            if bits & (1 << bit) == 0 {
                continue;
            }
            match actions.get(bit as usize) {
                Some(Ok(action)) => frame = frame.with(*action),
                Some(Err(name)) => return Err(Error::unknown("action", name, []).unusable()),
                None => return Err(inconsistent(piece_offset)),
            }
        }
        if frame.pointer().is_some() {
            let Some(&(x, y)) = pointer_moves.next() else {
                return Err(inconsistent(piece_offset));
            };
            pointer += Vec2::new(x, y);
            frame = frame.pointing(pointer);
        }
        replay.inputs.push(length, frame)?;
    }
    add_checks(&mut replay.checks, frames, piece_offset)?;

    let has_leftovers = frames.lengths.len() != frames.actions.len()
        || frames.check_gaps.len() != frames.sums.len()
        || pointer_moves.next().is_some();
    if has_leftovers {
        return Err(inconsistent(piece_offset));
    }
    Ok(())
}

fn add_checks(checks: &mut Vec<Check>, frames: &Frames, piece_offset: usize) -> Result<()> {
    let mut tick = 0;
    for (&gap, &sum) in frames.check_gaps.iter().zip(&frames.sums) {
        tick = add_ticks(tick, gap)?;
        if checks.last().is_some_and(|last| last.tick >= tick) {
            return Err(inconsistent(piece_offset));
        }
        let sum = u32::from_le_bytes(sum);
        checks.push(Check { tick, sum });
    }
    Ok(())
}
