//! A state as people and scripts read it.

#![allow(
    clippy::disallowed_types,
    reason = "the code derived for `flatten` names floats"
)]

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Simulation, State};

/// What `state --json` and `trace` print, and what `diff` compares. It names no type of any game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Description {
    pub tick: u32,
    pub hash: String,
    pub outcome: String,
    pub input: String,
    /// The game's counters, and `player`.
    #[serde(flatten)]
    pub figures: Map<String, Value>,
    pub random: Value,
    pub globals: Value,
    pub entities: Map<String, Value>,
}

impl<S: Simulation> State<S> {
    pub(crate) fn describe(&self) -> Description {
        Description {
            tick: self.tick,
            hash: self.hash_text(),
            outcome: self.outcome().to_owned(),
            input: self.input.to_string(),
            figures: self.figures(),
            random: json!(self.random),
            globals: json!(self.globals),
            entities: self.world.describe(),
        }
    }

    pub(crate) fn hash_text(&self) -> String {
        format!("{:016x}", self.hash())
    }

    pub(crate) fn outcome(&self) -> &'static str {
        if self.finished {
            "finished"
        } else {
            "unfinished"
        }
    }

    pub(crate) fn figures(&self) -> Map<String, Value> {
        let counters = S::COUNTERS
            .iter()
            .map(|(name, count)| ((*name).to_owned(), json!(count(self))));
        counters
            .chain(S::player(self).map(|player| ("player".to_owned(), json!(player))))
            .collect()
    }
}

/// The form that `state` prints, with each component on a line.
impl<S: Simulation> fmt::Debug for State<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description {
            tick,
            hash,
            outcome,
            input,
            figures,
            random,
            globals,
            entities,
        } = self.describe();
        writeln!(
            f,
            "tick: {tick} ({})\noutcome: {outcome}\nhash: {hash}\ninput: {input}",
            super::clock(tick)
        )?;
        let uncounted = globals
            .as_object()
            .into_iter()
            .flatten()
            .filter(|&(name, value)| figures.get(name) != Some(value));
        for (name, value) in figures.iter().chain(uncounted) {
            match value
                .as_array()
                .filter(|items| items.iter().any(Value::is_object))
            {
                Some(items) => {
                    writeln!(f, "{name}:")?;
                    items
                        .iter()
                        .try_for_each(|item| writeln!(f, "  {}", inline(item)))?;
                }
                None => writeln!(f, "{name}: {}", inline(value))?,
            }
        }
        if !globals.is_object() && !globals.is_null() {
            writeln!(f, "globals: {}", inline(&globals))?;
        }
        writeln!(f, "random: {}", inline(&random))?;
        for (entity, row) in &entities {
            writeln!(f, "{}", Description::label(entity, row))?;
            for (name, value) in row
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(name, _)| *name != "Name")
            {
                if value.is_null() {
                    writeln!(f, "  {name}")
                } else {
                    writeln!(f, "  {name}: {}", inline(value))
                }?;
            }
        }
        Ok(())
    }
}

impl Description {
    /// `7@2 walker`
    pub fn label(entity: &str, row: &Value) -> String {
        row["Name"]
            .as_str()
            .map_or(entity.to_owned(), |name| format!("{entity} {name}"))
    }
}

/// A value on one line, in the manner of RON.
pub(crate) fn inline(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "None".to_owned(),
        Value::String(text) => crate::wording::printable(text),
        Value::Array(items) => format!("[{}]", join(items.iter().map(inline).collect())),
        Value::Object(pair) if pair.keys().eq(["x", "y"]) => {
            format!("({})", join(pair.values().map(inline).collect()))
        }
        Value::Object(fields) => {
            format!(
                "({})",
                join(
                    fields
                        .iter()
                        .map(|(name, value)| format!("{name}: {}", inline(value)))
                        .collect()
                )
            )
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
