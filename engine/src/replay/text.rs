//! The text form, `NAME.replay.ron`.

use std::fmt::Write;

use super::checks::Check;
use super::inputs::{MAX_TICKS, too_long};
use super::opened::other_kind;
use super::{FORMAT, Header, Inputs, Replay};
use crate::sim::{Action, Frame, Simulation};
use crate::text::{Node, Source};
use crate::{Error, Result};

pub(super) fn read<S: Simulation>(source: &Source) -> Result<Replay<S>> {
    let not_a_replay = || {
        Error::new("this is not a replay")
            .in_file(source.name())
            .unusable()
    };
    let text = source.text();
    let could_be_one = || {
        text.trim_start().starts_with('(') || text.contains("inputs:") || text.contains("level:")
    };
    let root = source.root().map_err(|error| {
        if could_be_one() || source.is_blank() {
            error
        } else {
            not_a_replay()
        }
    })?;
    let (header, [inputs, checks]) =
        Header::read(root).map_err(|error| match other_kind(root, "a replay") {
            Some(other_kind) => other_kind,
            None if root.field("inputs").or(root.field("level")).is_none()
                && !error.is_unusable() =>
            {
                not_a_replay()
            }
            None => error,
        })?;
    let inputs = inputs.ok_or_else(|| root.error("the field `inputs` is missing"))?;
    Ok(Replay {
        header,
        inputs: read_inputs(inputs)?,
        checks: checks.map_or(Ok(Vec::new()), read_checks)?,
    })
}

fn read_inputs<A: Action>(list: Node) -> Result<Inputs<A>> {
    let mut inputs = Inputs::default();
    for line in list.items() {
        let mut parts = line.items();
        let (Some(ticks), Some(actions), None) = (parts.next(), parts.next(), parts.next()) else {
            return Err(line.error("expected ticks and actions, as in `(30, [Right, Jump])`"));
        };
        let ticks = match ticks.parse::<i64>()? {
            ..0 => return Err(ticks.error("a hold cannot last less than no ticks")),
            ticks => u32::try_from(ticks).unwrap_or(u32::MAX),
        };
        inputs
            .push(ticks, read_frame(actions)?)
            .map_err(|error| line.locate(error))?;
    }
    Ok(inputs)
}

fn read_frame<A: Action>(list: Node) -> Result<Frame<A>> {
    list.items().try_fold(Frame::EMPTY, |frame, item| {
        let action = A::ALL[item.one_of("action", A::NAMES)?];
        let name = action.name();
        match (item.arguments(), A::POINTER == Some(action)) {
            _ if frame.holds(action) => Err(item.repeated()),
            (Some(pointer), true) => Ok(frame.pointing(pointer.parse()?)),
            (None, true) => Err(item.error(format_args!(
                "`{name}` needs the pointer, as in `{name}(120, 64)`"
            ))),
            (Some(extra), false) => Err(extra.error(format_args!("`{name}` takes no values"))),
            (None, false) => Ok(frame.with(action)),
        }
    })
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
    let mut text = format!("(\n    format: {FORMAT},\n");
    let mut field = |name: &str, value: &str| {
        let _ = writeln!(text, "    {name}: {},", value.replace('\n', "\n    "));
    };
    replay
        .header
        .fields()
        .iter()
        .for_each(|(name, value)| field(name, value));
    field("inputs", &inputs_text(&replay.inputs));
    if !replay.checks.is_empty() {
        field("checks", &checks_text(&replay.checks));
    }
    if let Some(level) = replay.header.pinned_text()? {
        field("pinned", &level);
    }
    Ok(text + ")\n")
}

/// Each line's comment gives the tick that it starts from.
fn inputs_text<A: Action>(inputs: &Inputs<A>) -> String {
    let (mut text, mut tick) = ("[\n".to_owned(), 0);
    for (ticks, frame) in inputs.holds() {
        let _ = writeln!(
            text,
            "    {:27} // tick {tick}",
            format!("({ticks}, {frame}),")
        );
        tick += ticks;
    }
    text + "]"
}

pub(super) fn checks_text(checks: &[Check]) -> String {
    let line = |checks: &[Check]| {
        let items: Vec<String> = checks
            .iter()
            .map(|Check { tick, sum }| format!("({tick}, {sum:#010x}),"))
            .collect();
        format!("    {}\n", items.join(" "))
    };
    format!("[\n{}]", checks.chunks(5).map(line).collect::<String>())
}
