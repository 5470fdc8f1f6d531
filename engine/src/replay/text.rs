//! The text form, `NAME.replay.ron`.

use std::fmt::Write;

use super::checks::Check;
use super::header::BodyFields;
use super::inputs::{MAX_TICKS, too_long};
use super::opened::{not_a_replay, wrong_kind_error};
use super::{Header, Inputs, Replay};
use crate::files::Kind;
use crate::sim::{Action, FULL_TILT, Frame, Simulation, is_analog, min_tilt};
use crate::text::{Node, Source};
use crate::value::Vec2;
use crate::{Error, Result};

const CHECKS_PER_LINE: usize = 5;
/// A smaller file is read so quickly that it needs no look ahead.
const MIN_MEASURED_BYTES: usize = 1 << 20;

pub(super) fn read<S: Simulation>(source: &Source) -> Result<Replay<S>> {
    let root = parse_root(source)?;
    let (header, body) =
        Header::read(root).map_err(|error| explain_header_error(error, root, source))?;
    let mut inputs = Inputs::default();
    for (player, list) in input_lists(root, &body)?.into_iter().enumerate() {
        if source.text().len() >= MIN_MEASURED_BYTES {
            check_length(list, body.checks)?;
        }
        inputs = match player {
            0 => read_inputs(list)?,
            _ => inputs.with_player(player, &read_inputs(list)?),
        };
    }
    let mut replay = Replay::from_parts(header, inputs);
    if let Some(checks) = body.checks {
        replay.checks = read_checks(checks)?;
    }
    Ok(replay)
}

/// The list of holds of each player.
fn input_lists<'a>(root: Node<'a>, body: &BodyFields<'a>) -> Result<Vec<Node<'a>>> {
    const HELP: &str = "give each player a list, as in `players: [[(30, [Right])], [(30, [])]]`";
    match (body.inputs, body.players) {
        (Some(inputs), None) => Ok(vec![inputs]),
        (None, None) => Err(root.error("the field `inputs` is missing")),
        (Some(_), Some(players)) => Err(players
            .error("`players` takes the place of `inputs`")
            .help(HELP)),
        (None, Some(players))
            if players.is_list() && players.items().all(|list| list.raw().starts_with('[')) =>
        {
            Ok(players.items().collect())
        }
        (None, Some(players)) => Err(players.error("expected a list of lists").help(HELP)),
    }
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
    let mut listed = Frame::EMPTY;
    for item in list.items() {
        let action = A::ALL[item.one_of("action", A::NAMES)?];
        // A stick at its centre is not held, so the frame cannot say what has been listed.
        if listed.holds(action) {
            return Err(item.repeated());
        }
        listed = listed.with(action);
        let name = action.name();
        if A::POINTER == Some(action) {
            let Some(pointer) = item.arguments() else {
                let message = format!("`{name}` needs the pointer, as in `{name}(120, 64)`");
                return Err(item.error(message));
            };
            frame = frame.pointing(pointer.parse()?);
        } else if is_analog(action) {
            frame = frame.with_stick(action, read_tilt(action, item)?);
        } else if let Some(arguments) = item.arguments() {
            return Err(arguments.error(format_args!("`{name}` takes no values")));
        } else {
            frame = frame.with(action);
        }
    }
    Ok(frame)
}

/// Reads the numbers of `Aim(-90, 127)`, or for an axis or a trigger of `Throttle(90)`.
fn read_tilt<A: Action>(action: A, item: Node) -> Result<Vec2> {
    let is_axis = !A::STICKS.contains(&action);
    let min = min_tilt(action);
    let parts = Vec::from_iter(item.arguments().into_iter().flat_map(Node::items).take(3));
    let read_part = |node: Node| match node.parse::<i64>()? {
        part if (min.into()..=FULL_TILT.into()).contains(&part) => Ok(part as i32),
        part => Err(node.error(format_args!(
            "{part} is out of range: expected {min} to {FULL_TILT}"
        ))),
    };
    let name = action.name();
    match parts[..] {
        [x] if is_axis => Ok(Vec2::new(read_part(x)?, 0)),
        [x, y] if !is_axis => Ok(Vec2::new(read_part(x)?, read_part(y)?)),
        _ if is_axis => Err(item.error(format_args!(
            "`{name}` needs one number, as in `{name}(90)`"
        ))),
        _ => Err(item.error(format_args!(
            "`{name}` needs two numbers, as in `{name}(-90, 127)`"
        ))),
    }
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
    let list_of = |player| inputs_text(&replay.inputs.of_player(player));
    fields.push(match replay.header.players {
        1 => ("inputs", list_of(0)),
        count => {
            let lists =
                String::from_iter((0..count).map(|player| format!("\n{},", list_of(player))));
            ("players", format!("[{}\n]", lists.replace('\n', "\n    ")))
        }
    });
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
