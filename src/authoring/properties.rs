//! The values of an entity or of the level, to show and to set by name.

use std::sync::Arc;

use reprise_engine::text::{Source, quoted};
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{Draft, Overrides, Thing};

/// The fields that play keeps up, and a designer has no use for.
const STATE: &[(&str, &[&str])] = &[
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
const ALL_STATE: [&str; 4] = ["Hero", "Score", "Body", "Checkpoint"];
const LEVEL: &str = "Level";
const TUNING: &str = "Tuning";

pub(crate) struct Property {
    /// A component, `Level` or `Tuning`.
    pub group: String,
    pub field: String,
    /// As it would be typed.
    pub value: String,
    /// Whether it differs from the prefab's or the game's.
    pub is_changed: bool,
}

impl Draft {
    /// Those of an entity, or with none the level's.
    pub fn properties(&self, thing: Option<Thing>) -> Vec<Property> {
        let (now, usual) = match thing.and_then(|thing| self.thing(thing)) {
            Some((name, prefab, _)) => (json!(prefab), json!(self.prefab(name))),
            None => {
                let Vec2 {
                    x: width,
                    y: height,
                } = self.size();
                let level = json!({"name": self.name, "theme": self.theme, "width": width, "height": height, "seed": self.seed});
                (
                    json!({LEVEL: level, TUNING: self.tuning}),
                    json!({LEVEL: level, TUNING: self.origin.usual_tuning}),
                )
            }
        };
        let groups = now
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(group, _)| !ALL_STATE.contains(&group.as_str()));
        let fields = groups.flat_map(|(group, it)| {
            it.as_object()
                .into_iter()
                .flatten()
                .map(move |it| (group, it.0, it.1))
        });
        let is_state = |group: &str, field: &str| {
            STATE
                .iter()
                .any(|it| it.0 == group && it.1.contains(&field))
        };
        let property = |(group, field, value): (&String, &String, &Value)| Property {
            group: group.clone(),
            field: field.clone(),
            value: value
                .as_str()
                .map_or_else(|| ron_text(value), str::to_owned),
            is_changed: *value != usual[group][field],
        };
        fields
            .filter(|(group, field, _)| !is_state(group, field))
            .map(property)
            .collect()
    }

    /// Sets a field of an entity to what was typed. One from the map joins the `entities`, so this returns what it is
    /// called afterwards.
    pub fn set_property(
        &mut self,
        thing: Thing,
        component: &str,
        field: &str,
        typed: &str,
    ) -> Result<Thing> {
        self.change(
            thing,
            &format!(
                "{{{}: {{{}: {}}}}}",
                quoted(component),
                quoted(field),
                as_value(typed)
            ),
        )
    }

    /// `changes` are as in a level's `components`.
    pub fn change(&mut self, thing: Thing, changes: &str) -> Result<Thing> {
        let Some((name, old, cell)) = self.thing(thing) else {
            return Ok(thing);
        };
        let source = Source::new("", changes);
        let changed = source.root().and_then(|root| {
            let whole = root.parse_over(old)?;
            self.origin.kit.check(&whole, root).map(|()| whole)
        });
        let whole = changed.map_err(Error::unplaced)?;
        if whole == *old {
            return Ok(thing);
        }
        let text = ron_text(&difference(&json!(whole), &json!(self.prefab(name))));
        let changes =
            (Some(&whole) != self.prefab(name)).then(|| Arc::new(Overrides { text, whole }));
        let index = match thing {
            Thing::Listed(index) => index,
            Thing::OnTheMap(_) => {
                self.take(thing);
                self.list(name, cell);
                self.listed.len() - 1
            }
        };
        Arc::make_mut(&mut self.listed)[index].changes = changes;
        Ok(Thing::Listed(index))
    }

    /// The map grows and shrinks at the right and the top, since the ground is at the bottom.
    pub fn set_level_property(&mut self, field: &str, typed: &str) -> Result<()> {
        let size = self.size();
        match field {
            "name" => self.name = typed.to_owned(),
            "theme" => self.theme = typed.trim().parse()?,
            "seed" => self.seed = parse_over(typed, &0)?,
            "width" => self.resize(Rect::new(0, 0, parse_over(typed, &0)?, size.y))?,
            "height" => {
                let height: i32 = parse_over(typed, &0)?;
                self.resize(Rect::new(0, size.y.saturating_sub(height), size.x, height))?;
            }
            _ => {
                self.tuning = parse_over(
                    &format!("{{{}: {}}}", quoted(field), as_value(typed)),
                    &self.tuning,
                )?
            }
        }
        Ok(())
    }
}

fn parse_over<T: Serialize + DeserializeOwned>(text: &str, base: &T) -> Result<T> {
    Source::new("", text)
        .root()
        .and_then(|root| root.parse_over(base))
        .map_err(Error::unplaced)
}

/// A name needs no quotes, and a pair no brackets.
fn as_value(typed: &str) -> String {
    match typed.trim() {
        text @ ("true" | "false") => text.to_owned(),
        text if text.starts_with(['(', '[', '"']) || text.parse::<i64>().is_ok() => text.to_owned(),
        text if text.contains(',') => format!("({text})"),
        text => quoted(text),
    }
}

/// The fields of `now` that are not as in `base`, at any depth. A pair counts as one value.
pub(super) fn difference(now: &Value, base: &Value) -> Value {
    let Some(fields) = now
        .as_object()
        .filter(|fields| !is_pair(fields) && base.is_object())
    else {
        return now.clone();
    };
    let changed = fields
        .iter()
        .filter(|(name, value)| base.get(name) != Some(value));
    Value::Object(
        changed
            .map(|(name, value)| (name.clone(), difference(value, &base[name])))
            .collect(),
    )
}

fn is_pair(fields: &Map<String, Value>) -> bool {
    fields.keys().eq(["x", "y"])
}

/// On one line, as a person would type it.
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
