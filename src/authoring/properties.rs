//! The values of an entity or of the level, to show and to set by name.

use std::sync::Arc;

use reprise_engine::text::{Source, quoted};
use reprise_engine::value::Rect;
use reprise_engine::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{Draft, EntityRef, Overrides};
use crate::rules::Prefab;

/// Each component's fields that the rules keep up during play, which a designer has no use for.
const RUNTIME_FIELDS: &[(&str, &[&str])] = &[
    ("Transform", &["position"]),
    ("Animation", &["pose", "since_tick"]),
    ("Health", &["lost", "safe_ticks"]),
    ("Path", &["origin"]),
    ("Walker", &["walking", "ticks_left"]),
    ("Hopper", &["ticks_left"]),
    ("Turret", &["ticks"]),
    ("Charger", &["mood", "ticks_left"]),
    ("Dropper", &["mood"]),
    ("Boss", &["act", "ticks", "phase", "slams", "origin"]),
    ("Gun", &["ticks_left", "held_ticks"]),
];
/// The components that have only such fields.
const RUNTIME_COMPONENTS: [&str; 4] = ["Hero", "Score", "Body", "Checkpoint"];
const LEVEL: &str = "Level";
const TUNING: &str = "Tuning";

/// A value that the editor shows and can set.
pub(crate) struct Property {
    /// A component's name, `Level` or `Tuning`.
    pub group: String,
    pub field: String,
    /// The value as it would be typed.
    pub value: String,
    /// Whether the value differs from the prefab's or the game's.
    pub is_changed: bool,
}

impl Draft {
    /// The properties of an entity, or of the level if there is none.
    pub fn properties(&self, entity_ref: Option<EntityRef>) -> Vec<Property> {
        if let Some(entity_ref) = entity_ref
            && let Some((name, components, _)) = self.entity(entity_ref)
        {
            return list_properties(&json!(components), &json!(self.prefab(name)));
        }
        let level = json!({
            "name": self.name,
            "theme": self.theme,
            "width": self.size().x,
            "height": self.size().y,
            "seed": self.seed,
        });
        let current = json!({LEVEL: level, TUNING: self.tuning});
        let defaults = json!({LEVEL: level, TUNING: self.origin.default_tuning});
        list_properties(&current, &defaults)
    }

    /// Sets a field of an entity to what was typed.
    ///
    /// An entity on the map becomes a listed one, so this returns its new reference.
    pub fn set_property(
        &mut self,
        entity_ref: EntityRef,
        component: &str,
        field: &str,
        typed: &str,
    ) -> Result<EntityRef> {
        let overrides = one_field(component, &one_field(field, &typed_as_ron(typed)));
        self.override_components(entity_ref, &overrides)
    }

    /// Applies `overrides`, which are written like an entity's `components` in a level, and returns
    /// the entity's new reference.
    pub fn override_components(
        &mut self,
        entity_ref: EntityRef,
        overrides: &str,
    ) -> Result<EntityRef> {
        let Some((name, current, cell)) = self.entity(entity_ref) else {
            return Ok(entity_ref);
        };
        let merged = self.merge(overrides, current).map_err(Error::unplaced)?;
        if merged == *current {
            return Ok(entity_ref);
        }
        let prefab = self.prefab(name);
        let overrides = if prefab == Some(&merged) {
            None
        } else {
            let text = ron_text(&difference(&json!(merged), &json!(prefab)));
            Some(Arc::new(Overrides { text, merged }))
        };
        let index = match entity_ref {
            EntityRef::Listed(index) => index,
            EntityRef::OnMap(_) => {
                self.remove_unchecked(entity_ref);
                self.add_listed(name, cell);
                self.listed.len() - 1
            }
        };
        Arc::make_mut(&mut self.listed)[index].overrides = overrides;
        Ok(EntityRef::Listed(index))
    }

    /// Parses `overrides` over `base`, and checks that the result is a valid prefab.
    fn merge(&self, overrides: &str, base: &Prefab) -> Result<Prefab> {
        let source = Source::new("", overrides);
        let root = source.root()?;
        let merged = root.parse_over(base)?;
        self.origin.library.check(&merged, root)?;
        Ok(merged)
    }

    /// Sets a field of the level or of its tuning to what was typed.
    ///
    /// The map grows and shrinks at the right and the top, since the ground is at the bottom.
    pub fn set_level_property(&mut self, field: &str, typed: &str) -> Result<()> {
        let size = self.size();
        match field {
            "name" => self.name = typed.to_owned(),
            "theme" => self.theme = typed.trim().parse()?,
            "seed" => self.seed = parse_over(typed, &0)?,
            "width" => {
                let width: i32 = parse_over(typed, &0)?;
                self.resize(Rect::new(0, 0, width, size.y))?;
            }
            "height" => {
                let height: i32 = parse_over(typed, &0)?;
                self.resize(Rect::new(0, size.y.saturating_sub(height), size.x, height))?;
            }
            _ => self.tuning = parse_over(&one_field(field, &typed_as_ron(typed)), &self.tuning)?,
        }
        Ok(())
    }
}

/// Lists the fields of `current` that a designer can set. Both values map groups to their fields.
fn list_properties(current: &Value, defaults: &Value) -> Vec<Property> {
    let mut properties = Vec::new();
    for (group, fields) in entries(current) {
        for (field, value) in entries(fields) {
            if is_runtime_state(group, field) {
                continue;
            }
            properties.push(Property {
                group: group.clone(),
                field: field.clone(),
                value: match value {
                    Value::String(text) => text.clone(),
                    _ => ron_text(value),
                },
                is_changed: *value != defaults[group][field],
            });
        }
    }
    properties
}

/// The entries of an object. Any other value has none.
fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn is_runtime_state(component: &str, field: &str) -> bool {
    RUNTIME_COMPONENTS.contains(&component)
        || RUNTIME_FIELDS
            .iter()
            .any(|(name, fields)| *name == component && fields.contains(&field))
}

fn parse_over<T: Serialize + DeserializeOwned>(text: &str, base: &T) -> Result<T> {
    let source = Source::new("", text);
    let root = source.root().map_err(Error::unplaced)?;
    root.parse_over(base).map_err(Error::unplaced)
}

/// The text `{"name": value}`.
fn one_field(name: &str, value: &str) -> String {
    format!("{{{}: {value}}}", quoted(name))
}

/// Adds what a user may leave out: the quotes around a name, and the brackets around a pair.
fn typed_as_ron(typed: &str) -> String {
    match typed.trim() {
        text @ ("true" | "false") => text.to_owned(),
        text if text.starts_with(['(', '[', '"']) || text.parse::<i64>().is_ok() => text.to_owned(),
        text if text.contains(',') => format!("({text})"),
        text => quoted(text),
    }
}

/// The fields of `value` that differ from `base`, at any depth. An x, y pair counts as one value.
pub(super) fn difference(value: &Value, base: &Value) -> Value {
    let fields = match value {
        Value::Object(fields) if !is_pair(fields) && base.is_object() => fields,
        _ => return value.clone(),
    };
    let mut changed = Map::new();
    for (name, field) in fields {
        if base.get(name) != Some(field) {
            changed.insert(name.clone(), difference(field, &base[name]));
        }
    }
    Value::Object(changed)
}

fn is_pair(fields: &Map<String, Value>) -> bool {
    fields.keys().eq(["x", "y"])
}

/// A value as RON on one line, as a person would type it.
pub(super) fn ron_text(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::String(text) => return quoted(text),
        Value::Bool(_) | Value::Number(_) => return value.to_string(),
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(ron_text).collect(),
        Value::Object(pair) if is_pair(pair) => pair.values().map(ron_text).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name}: {}", ron_text(value)))
            .collect(),
    };
    format!("({})", parts.join(", "))
}
