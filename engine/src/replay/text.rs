//! The text form, `NAME.replay.ron`.

use std::fmt::Write;

use super::checks::Check;
use super::inputs::{MAX_TICKS, too_long};
use super::opened::{not_a_replay, wrong_kind_error};
use super::{Header, Inputs, Replay};
use crate::files::Kind;
use crate::sim::{Action, Frame, Simulation};
use crate::text::{Node, Source};
use crate::{Error, Result};

const CHECKS_PER_LINE: usize = 5;
/// A smaller file is read so quickly that it needs no look ahead.
const MIN_MEASURED_BYTES: usize = 1 << 20;

pub(super) fn read<S: Simulation>(source: &Source) -> Result<Replay<S>> {
    let root = parse_root(source)?;
    let (header, body) =
        Header::read(root).map_err(|error| explain_header_error(error, root, source))?;
    let Some(inputs) = body.inputs else {
        return Err(root.error("the field `inputs` is missing"));
    };
    if source.text().len() >= MIN_MEASURED_BYTES {
        check_length(inputs, body.checks)?;
    }
    let mut replay = Replay::from_parts(header, read_inputs(inputs)?);
    if let Some(checks) = body.checks {
        replay.checks = read_checks(checks)?;
    }
    Ok(replay)
}

/// Reports a syntax error only if the text could be meant as a replay.
fn parse_root(source: &Source) -> Result<Node<'_>> {
    source.root().map_err(|error| {
        let text = source.text();
        let could_be_replay = text.trim_start().starts_with('(')
            || text.contains("inputs:")
            || text.contains("level:")
            || source.is_blank();
        if could_be_replay {
            error
        } else {
            not_a_replay(source.name())
        }
    })
}

/// Replaces an error in the header with a plainer one if the file is not a replay at all.
fn explain_header_error(error: Error, root: Node, source: &Source) -> Error {
    if let Some(wrong_kind) = wrong_kind_error(root, Kind::Replay) {
        return wrong_kind;
    }
    let has_replay_field = root.field("inputs").is_some() || root.field("level").is_some();
    if has_replay_field || error.is_unusable() {
        error
    } else {
        not_a_replay(source.name())
    }
}

/// Refuses a run that is too long by its ticks alone, without the work of reading its frames.
fn check_length(inputs: Node, checks: Option<Node>) -> Result<()> {
    let mut total_ticks = 0_u64;
    for (ticks, node) in inputs.leading_numbers() {
        total_ticks = total_ticks.saturating_add(ticks);
        if total_ticks > MAX_TICKS.into() {
            return Err(node.locate(too_long()));
        }
    }
    let mut checked_ticks = checks.into_iter().flat_map(Node::leading_numbers);
    match checked_ticks.find(|&(tick, _)| tick > MAX_TICKS.into()) {
        Some((_, node)) => Err(node.locate(too_long())),
        None => Ok(()),
    }
}

fn read_inputs<A: Action>(list: Node) -> Result<Inputs<A>> {
    let mut inputs = Inputs::default();
    for hold in list.items() {
        let mut parts = hold.items();
        let (Some(length), Some(actions), None) = (parts.next(), parts.next(), parts.next()) else {
            return Err(hold.error("expected ticks and actions, as in `(30, [Right, Jump])`"));
        };
        let ticks: i64 = length.parse()?;
        if ticks < 0 {
            return Err(length.error("a hold cannot last less than no ticks"));
        }
        // `push` refuses a hold that is too long, and names the limit.
        let ticks = u32::try_from(ticks).unwrap_or(u32::MAX);
        let frame = read_frame(actions)?;
        inputs
            .push(ticks, frame)
            .map_err(|error| hold.locate(error))?;
    }
    Ok(inputs)
}

fn read_frame<A: Action>(list: Node) -> Result<Frame<A>> {
    let mut frame = Frame::EMPTY;
    for item in list.items() {
        let action = A::ALL[item.one_of("action", A::NAMES)?];
        if frame.holds(action) {
            return Err(item.repeated());
        }
        let name = action.name();
        if A::POINTER == Some(action) {
            let Some(pointer) = item.arguments() else {
                let message = format!("`{name}` needs the pointer, as in `{name}(120, 64)`");
                return Err(item.error(message));
            };
            frame = frame.pointing(pointer.parse()?);
        } else if let Some(arguments) = item.arguments() {
            return Err(arguments.error(format_args!("`{name}` takes no values")));
        } else {
            frame = frame.with(action);
        }
    }
    Ok(frame)
}

fn read_checks(list: Node) -> Result<Vec<Check>> {
    let mut checks: Vec<Check> = Vec::new();
    for item in list.items() {
        let (tick, sum) = item.parse()?;
        if tick > MAX_TICKS {
            return Err(item.locate(too_long()));
        }
        if checks.last().is_some_and(|last| last.tick >= tick) {
            return Err(item.error("checksums have to be in rising order of tick"));
        }
        checks.push(Check { tick, sum });
    }
    Ok(checks)
}

pub(super) fn write<S: Simulation>(replay: &Replay<S>) -> Result<String> {
    let mut fields = replay.header.fields();
    fields.push(("inputs", inputs_text(&replay.inputs)));
    if !replay.checks.is_empty() {
        fields.push(("checks", checks_text(&replay.checks)));
    }
    fields.extend(replay.header.level_fields()?);

    let mut text = format!("(\n    format: {},\n", replay.header.format());
    for (name, value) in fields {
        let indented = value.replace('\n', "\n    ");
        let _ = writeln!(text, "    {name}: {indented},");
    }
    Ok(text + ")\n")
}

/// A RON list with a line for each hold, and a comment that gives the hold's first tick.
fn inputs_text<A: Action>(inputs: &Inputs<A>) -> String {
    let mut text = "[\n".to_owned();
    let mut start_tick = 0;
    for (ticks, frame) in inputs.holds() {
        let hold = format!("({ticks}, {frame}),");
        let _ = writeln!(text, "    {hold:27} // tick {start_tick}");
        start_tick += ticks;
    }
    text + "]"
}

pub(super) fn checks_text(checks: &[Check]) -> String {
    let mut text = "[\n".to_owned();
    for line in checks.chunks(CHECKS_PER_LINE) {
        let items: Vec<String> = line
            .iter()
            .map(|Check { tick, sum }| format!("({tick}, {sum:#010x}),"))
            .collect();
        let _ = writeln!(text, "    {}", items.join(" "));
    }
    text + "]"
}
