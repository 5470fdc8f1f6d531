//! Lists the fields in which two states differ.

use serde_json::{Map, Value, json};

use crate::sim::{Description, Simulation, State};
use crate::text::format_inline;
use crate::wording::printable;

/// Like [`diff`](super::diff()), for two states, as after a desync.
///
/// A line reads like `7@2 walker, Body.velocity.x: 128 → -128`.
pub fn diff_states<S: Simulation>(one: &State<S>, other: &State<S>) -> Vec<String> {
    differences(&one.describe(), &other.describe())
}

/// Each difference between two states, entities first: `7@2 walker, Body.velocity.x: 128 → -128`.
pub(crate) fn differences(one: &Description, other: &Description) -> Vec<String> {
    let mut found = Vec::new();
    for id in keys_of_either(&one.entities, &other.entities) {
        match (one.entities.get(id), other.entities.get(id)) {
            (Some(row), Some(other_row)) if row != other_row => {
                let subject = format!("{}, ", Description::label(id, row));
                compare(&subject, "", Some(row), Some(other_row), &mut found);
            }
            (Some(row), None) => {
                found.push(format!("{}: present → absent", Description::label(id, row)));
            }
            (None, Some(row)) => {
                found.push(format!("{}: absent → present", Description::label(id, row)));
            }
            _ => {}
        }
    }
    let rest = without_entities(one);
    let other_rest = without_entities(other);
    compare("", "", Some(&rest), Some(&other_rest), &mut found);
    if found.is_empty() && one.input == other.input && one.hash != other.hash {
        found.push(format!("hash: {} → {}", one.hash, other.hash));
    }
    found.iter().map(|line| printable(line)).collect()
}

fn without_entities(state: &Description) -> Value {
    json!({
        "globals": state.globals,
        "random": state.random,
        "outcome": state.outcome,
        "tick": state.tick,
    })
}

/// The keys of `one`, then those that only `other` has.
fn keys_of_either<'a>(
    one: &'a Map<String, Value>,
    other: &'a Map<String, Value>,
) -> impl Iterator<Item = &'a String> {
    let only_in_other = other.keys().filter(|key| !one.contains_key(*key));
    one.keys().chain(only_in_other)
}

/// Adds a line to `found` for each leaf that differs between the two values at `path`.
fn compare(
    subject: &str,
    path: &str,
    one: Option<&Value>,
    other: Option<&Value>,
    found: &mut Vec<String>,
) {
    if one == other {
        return;
    }
    match (one, other) {
        (Some(Value::Object(one)), Some(Value::Object(other))) => {
            let dot = if path.is_empty() { "" } else { "." };
            for key in keys_of_either(one, other) {
                let path = format!("{path}{dot}{key}");
                compare(subject, &path, one.get(key), other.get(key), found);
            }
        }
        (Some(Value::Array(one)), Some(Value::Array(other))) => {
            for index in 0..one.len().max(other.len()) {
                let path = format!("{path}[{index}]");
                compare(subject, &path, one.get(index), other.get(index), found);
            }
        }
        // A tag component has no value, so only its presence can differ.
        (Some(Value::Null), None) => found.push(format!("{subject}{path}: present → absent")),
        (None, Some(Value::Null)) => found.push(format!("{subject}{path}: absent → present")),
        _ => {
            let one = one.map_or("absent".to_owned(), format_inline);
            let other = other.map_or("absent".to_owned(), format_inline);
            found.push(format!("{subject}{path}: {one} → {other}"));
        }
    }
}
