//! Finds where two runs part. Each may be a replay, or a trace that another build printed.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use serde_json::{Map, Value};

use super::Opened;
use crate::files::{self, Data, MAX_FILE_BYTES};
use crate::sim::{Description, Run, Simulation, inline};
use crate::text::Source;
use crate::wording::printable;
use crate::{Error, Result};

const TRACE_START: &str = "{\"tick\"";

/// The states of one run, a tick at a time.
pub(crate) enum Timeline<S: Simulation> {
    Replay {
        opened: Box<Opened<S>>,
        run: Box<Run<S>>,
    },
    /// A trace is read a line at a time, so only its lines are subject to the limit on size.
    Trace {
        name: String,
        lines: Box<dyn BufRead>,
        line: usize,
        now: Option<Box<Description>>,
    },
}

impl<S: Simulation> Timeline<S> {
    /// Starts at tick 0. Also returns what is wrong with a replay that can be played nonetheless.
    pub fn open(path: &Path, data: &Data) -> Result<(Self, Option<super::Verdict>)> {
        let failed = |error| Error::io("read the file", path, &error);
        let mut file = BufReader::new(File::open(path).map_err(failed)?);
        let lines: Box<dyn BufRead> = if file
            .fill_buf()
            .map_err(failed)?
            .starts_with(TRACE_START.as_bytes())
        {
            Box::new(file)
        } else {
            let bytes = files::read_all(file, path)?;
            match Source::decode("", bytes.clone()) {
                Ok(source) if source.text().starts_with(TRACE_START) => {
                    Box::new(Cursor::new(source.text().to_owned()))
                }
                _ => return Self::of_replay(Opened::decode(path, bytes)?, data),
            }
        };
        let mut trace = Self::Trace {
            name: path.display().to_string(),
            lines,
            line: 0,
            now: None,
        };
        trace.advance()?;
        Ok((trace, None))
    }

    fn of_replay(opened: Opened<S>, data: &Data) -> Result<(Self, Option<super::Verdict>)> {
        let (verdict, _, setup) = opened.judge_as_it_is(data, |_| {})?;
        Ok((
            Self::Replay {
                opened: Box::new(opened),
                run: Box::new(Run::new(&setup)),
            },
            Some(verdict),
        ))
    }

    /// Returns whether there was another tick.
    fn advance(&mut self) -> Result<bool> {
        match self {
            Self::Replay { opened, run } => {
                let frame = opened.replay.inputs.frames_after(run.state().tick()).next();
                Ok(frame
                    .filter(|_| !run.state().finished())
                    .map(|frame| run.step(frame))
                    .is_some())
            }
            Self::Trace {
                name,
                lines,
                line,
                now,
            } => {
                let mut text = String::new();
                while text.trim().is_empty() {
                    text.clear();
                    *line += 1;
                    let read = lines.take(MAX_FILE_BYTES as u64 + 1).read_line(&mut text);
                    if read.map_err(|error| Error::io("read the file", Path::new(name), &error))?
                        == 0
                    {
                        return Ok(false);
                    }
                    if text.len() > MAX_FILE_BYTES {
                        return Err(files::too_large().in_file(format_args!("{name}:{line}")));
                    }
                }
                *now = Some(serde_json::from_str(&text).map_err(|error| {
                    Error::new("this is not a whole line of a trace")
                        .in_file(format_args!("{name}:{line}:{}", error.column()))
                        .unusable()
                })?);
                Ok(true)
            }
        }
    }

    fn describe(&self) -> Description {
        match self {
            Self::Replay { run, .. } => run.state().describe(),
            Self::Trace { now, .. } => now
                .as_deref()
                .cloned()
                .expect("a trace's first line is read as it is opened"),
        }
    }

    /// Comparing states is far quicker than describing them.
    fn is_surely_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Replay { run, .. }, Self::Replay { run: other, .. }) if run.state() == other.state())
    }
}

/// The lines that say how two runs differ, the first difference first. There are none if they agree throughout.
pub(crate) fn diff<S: Simulation>(
    mut one: Timeline<S>,
    mut other: Timeline<S>,
) -> Result<Vec<String>> {
    // Inputs may differ long before that has an effect, and it is the effect that was asked for.
    let mut first_input = None;
    loop {
        if !one.is_surely_like(&other) {
            let (one, other) = (one.describe(), other.describe());
            if one.input != other.input {
                first_input.get_or_insert(printable(&format!(
                    "tick {}, input: {} → {}",
                    one.tick, one.input, other.input
                )));
            }
            let found = differences(&one, &other);
            if !found.is_empty() {
                return Ok(found
                    .iter()
                    .map(|it| format!("tick {}, {it}", one.tick))
                    .chain(first_input)
                    .collect());
            }
        }
        let (ended, longer) = match (one.advance()?, other.advance()?) {
            (true, true) => continue,
            (false, false) => return Ok(first_input.into_iter().collect()),
            (false, true) => (one, "second"),
            (true, false) => (other, "first"),
        };
        let end = format!(
            "tick {}, only the {longer} run goes on this far",
            ended.describe().tick.saturating_add(1)
        );
        return Ok([end].into_iter().chain(first_input).collect());
    }
}

/// `7@2 walker, Body.velocity.x: 128 → -128`, and so on. Entities come first.
pub(super) fn differences(one: &Description, other: &Description) -> Vec<String> {
    let mut found = Vec::new();
    for (id, rows) in paired(&one.entities, &other.entities) {
        let label = Description::label(id, rows.0.or(rows.1).unwrap_or(&Value::Null));
        match rows {
            (Some(_), Some(_)) => compare(&format!("{label}, "), "", rows, &mut found),
            (Some(_), None) => found.push(format!("{label}: present → absent")),
            (None, _) => found.push(format!("{label}: absent → present")),
        }
    }
    let rest = |it: &Description| serde_json::json!({"globals": it.globals, "random": it.random, "outcome": it.outcome, "tick": it.tick});
    compare("", "", (Some(&rest(one)), Some(&rest(other))), &mut found);
    if found.is_empty() && one.input == other.input && one.hash != other.hash {
        found.push(format!("hash: {} → {}", one.hash, other.hash));
    }
    found
        .iter()
        .map(|difference| printable(difference))
        .collect()
}

type Pair<'a> = (Option<&'a Value>, Option<&'a Value>);

fn paired<'a>(
    one: &'a Map<String, Value>,
    other: &'a Map<String, Value>,
) -> impl Iterator<Item = (&'a String, Pair<'a>)> {
    let keys = one
        .keys()
        .chain(other.keys().filter(|key| !one.contains_key(*key)));
    keys.map(|key| (key, (one.get(key), other.get(key))))
        .filter(|(_, (one, other))| one != other)
}

fn compare(subject: &str, path: &str, values: Pair, found: &mut Vec<String>) {
    match values {
        (one, other) if one == other => {}
        (Some(Value::Object(one)), Some(Value::Object(other))) => {
            let dot = if path.is_empty() { "" } else { "." };
            paired(one, other).for_each(|(key, values)| {
                compare(subject, &format!("{path}{dot}{key}"), values, found)
            });
        }
        (Some(Value::Array(one)), Some(Value::Array(other))) => {
            for index in 0..one.len().max(other.len()) {
                compare(
                    subject,
                    &format!("{path}[{index}]"),
                    (one.get(index), other.get(index)),
                    found,
                );
            }
        }
        // A tag has no value but its presence.
        (Some(Value::Null), None) => found.push(format!("{subject}{path}: present → absent")),
        (None, Some(Value::Null)) => found.push(format!("{subject}{path}: absent → present")),
        (one, other) => {
            let [one, other] = [one, other].map(|value| value.map_or("absent".to_owned(), inline));
            found.push(format!("{subject}{path}: {one} → {other}"));
        }
    }
}
