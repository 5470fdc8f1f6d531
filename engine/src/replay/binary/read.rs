use super::envelope::{Opener, damaged};
use super::{Frames, MAX_PIECE_BYTES, Piece};
use crate::files::MAX_FILE_BYTES;
use crate::replay::checks::Check;
use crate::replay::inputs::{MAX_TICKS, too_long};
use crate::replay::verify::{Refusal, Status};
use crate::replay::{Header, Replay};
use crate::sim::{Action, Frame, Simulation};
use crate::text::Source;
use crate::value::Vec2;
use crate::wording::count;
use crate::{Error, Result, codec};

/// The replay, and why the file ends early if it does.
pub(in crate::replay) fn read<S: Simulation>(
    bytes: &[u8],
) -> Result<(Replay<S>, Option<Error>), Refusal> {
    let no_setup = || Refusal {
        status: Status::Truncated,
        error: Error::new("the file is cut short before its first tick"),
    };
    let mut opener = Opener::new(bytes)?.ok_or_else(no_setup)?;
    let start = opener.offset;
    let Piece::Setup { actions, header } =
        next_piece(&mut opener, MAX_FILE_BYTES)?.ok_or_else(no_setup)?
    else {
        return Err(damaged(start, "it does not start with a setup").into());
    };
    let mut replay = Replay::empty(read_header::<S>(header)?);
    let actions = read_actions::<S::Action>(&actions);
    loop {
        let start = opener.offset;
        let Some(piece) = next_piece(&mut opener, MAX_PIECE_BYTES)? else {
            let cut = Error::new(format_args!(
                "the file is cut short after {}",
                count(replay.inputs.ticks(), "tick")
            ));
            return Ok((
                replay,
                Some(cut.help("`convert` makes a whole file of what is there")),
            ));
        };
        let is_sound = match piece {
            Piece::Frames(frames) => add_frames(&mut replay, &frames, &actions)?,
            Piece::Mark(name) => {
                let mark = ron::from_str(&name)
                    .map_err(|_| not_understood(Error::unknown("mark", &name, [])))?;
                replay.header.marks.insert(mark);
                true
            }
            Piece::Rewind(tick) => (tick <= replay.inputs.ticks())
                .then(|| replay.rewind(tick))
                .is_some(),
            Piece::End(_) if !opener.is_at_end() => {
                return Err(damaged(opener.offset, "there is more after the end").into());
            }
            Piece::End(ticks) if ticks == replay.inputs.ticks() => return Ok((replay, None)),
            Piece::End(_) | Piece::Setup { .. } => false,
        };
        if !is_sound {
            return Err(damaged(start, "a piece contradicts itself or those before it").into());
        }
    }
}

fn next_piece(opener: &mut Opener, limit: usize) -> Result<Option<Piece>> {
    let start = opener.offset;
    let Some(content) = opener.open(limit)? else {
        return Ok(None);
    };
    // Only a setup, whose tag is 0, may be large: any other kind would swell as it is decoded.
    if content.len() > MAX_PIECE_BYTES && content[0] != 0 {
        return Err(damaged(start, "it does not start with a setup"));
    }
    codec::decode_piece(&content)
        .map(Some)
        .map_err(|error| damaged(start, error.message()))
}

/// A line and column in a binary file would help nobody, so errors lose theirs.
fn read_header<S: Simulation>(text: String) -> Result<Header<S>> {
    let source = Source::new("", text);
    source
        .root()
        .and_then(|root| Ok(Header::read(root)?.0))
        .map_err(|error| not_understood(error.unplaced()))
}

/// What passes its checksum is as it was written, so it is not damaged.
fn not_understood(error: Error) -> Error {
    if error.is_unusable() {
        error
    } else {
        error
            .help("a newer version may have made this file")
            .unusable()
    }
}

/// Today's action for each bit, or the name of one that the game no longer has.
fn read_actions<A: Action>(names: &str) -> Vec<Result<A, &str>> {
    let find = |name| {
        A::ALL
            .iter()
            .copied()
            .find(|action| action.name() == name)
            .ok_or(name)
    };
    names
        .split(' ')
        .take(u32::BITS as usize)
        .map(find)
        .collect()
}

/// Returns whether the piece made sense.
fn add_frames<S: Simulation>(
    replay: &mut Replay<S>,
    frames: &Frames,
    actions: &[Result<S::Action, &str>],
) -> Result<bool> {
    let (mut moves, mut pointer) = (frames.pointer_moves.iter(), Vec2::ZERO);
    for (&length, &bits) in frames.lengths.iter().zip(&frames.actions) {
        let mut frame = Frame::EMPTY;
        for bit in (0..u32::BITS - bits.leading_zeros()).filter(|bit| bits >> bit & 1 == 1) {
            frame = match actions.get(bit as usize) {
                Some(Ok(action)) => frame.with(*action),
                Some(Err(name)) => return Err(Error::unknown("action", name, []).unusable()),
                None => return Ok(false),
            };
        }
        if frame.pointer().is_some() {
            let Some(&(x, y)) = moves.next() else {
                return Ok(false);
            };
            pointer += Vec2::new(x, y);
            frame = frame.pointing(pointer);
        }
        replay.inputs.push(length, frame)?;
    }
    let mut tick = 0_u32;
    for (&gap, &sum) in frames.check_gaps.iter().zip(&frames.sums) {
        tick = tick
            .checked_add(gap)
            .filter(|&tick| tick <= MAX_TICKS)
            .ok_or_else(too_long)?;
        if replay.checks.last().is_some_and(|last| last.tick >= tick) {
            return Ok(false);
        }
        replay.checks.push(Check {
            tick,
            sum: u32::from_le_bytes(sum),
        });
    }
    Ok(frames.lengths.len() == frames.actions.len()
        && frames.check_gaps.len() == frames.sums.len()
        && moves.len() == 0)
}
