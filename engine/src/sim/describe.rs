//! A state as people and scripts read it.

#![allow(
    clippy::disallowed_types,
    reason = "the code derived for `flatten` names floats"
)]

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Simulation, State};
use crate::text::{format_inline, to_json};
use crate::wording::printable;

/// What `state --json` and `trace` print, and what `diff` compares, in no types of any game.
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
            hash: self.hash_hex(),
            outcome: self.outcome().to_owned(),
            input: self.input.to_string(),
            figures: self.figures(),
            random: json!(self.random),
            globals: to_json(&self.globals),
            entities: self.world.describe(),
        }
    }

    /// The hash as 16 hexadecimal digits.
    pub(crate) fn hash_hex(&self) -> String {
        format!("{:016x}", self.hash())
    }

    pub(crate) fn outcome(&self) -> &'static str {
        self.outcome.name()
    }

    /// The game's counters by name, and `player` if the game gives a position.
    pub(crate) fn figures(&self) -> Map<String, Value> {
        let mut figures = Map::new();
        for (name, count) in self.counts() {
            figures.insert(name.to_owned(), json!(count));
        }
        if let Some(player) = S::player(self) {
            figures.insert("player".to_owned(), json!(player));
        }
        figures
    }
}

/// The form that `state` prints, with each component on a line.
impl<S: Simulation> fmt::Debug for State<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe().write(f)
    }
}

impl Description {
    /// The description as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// An entity's id and any name, as in `7@2 walker`.
    pub fn label(entity: &str, row: &Value) -> String {
        match row["Name"].as_str() {
            Some(name) => format!("{entity} {name}"),
            None => entity.to_owned(),
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "tick: {} ({})", self.tick, super::clock(self.tick))?;
        writeln!(f, "outcome: {}", self.outcome)?;
        writeln!(f, "hash: {}", self.hash)?;
        writeln!(f, "input: {}", self.input)?;
        for (name, value) in &self.figures {
            write_field(f, name, value)?;
        }
        self.write_globals(f)?;
        writeln!(f, "random: {}", format_inline(&self.random))?;
        for (entity, row) in &self.entities {
            write_entity(f, entity, row)?;
        }
        Ok(())
    }

    /// Writes the globals, except for the fields that a counter already shows.
    fn write_globals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.globals {
            Value::Null => Ok(()),
            Value::Object(fields) => {
                for (name, value) in fields {
                    if self.figures.get(name) != Some(value) {
                        write_field(f, name, value)?;
                    }
                }
                Ok(())
            }
            other => writeln!(f, "globals: {}", format_inline(other)),
        }
    }
}

/// Writes `name: value`. A list of structs gets a line for each item.
fn write_field(f: &mut fmt::Formatter<'_>, name: &str, value: &Value) -> fmt::Result {
    let name = printable(name);
    match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            writeln!(f, "{name}:")?;
            for item in items {
                writeln!(f, "  {}", format_inline(item))?;
            }
            Ok(())
        }
        _ => writeln!(f, "{name}: {}", format_inline(value)),
    }
}

/// Writes an entity's label, then a line for each component but the `Name` that the label shows.
fn write_entity(f: &mut fmt::Formatter<'_>, entity: &str, row: &Value) -> fmt::Result {
    writeln!(f, "{}", Description::label(entity, row))?;
    let Some(components) = row.as_object() else {
        return Ok(());
    };
    for (name, value) in components {
        if name == "Name" {
            continue;
        }
        if value.is_null() {
            writeln!(f, "  {name}")?;
        } else {
            writeln!(f, "  {name}: {}", format_inline(value))?;
        }
    }
    Ok(())
}
