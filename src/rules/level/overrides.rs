//! How one entity differs from its prefab: its `components`, and those that it is `without`.

use reprise_engine::text::Node;
use reprise_engine::{Error, Result};
use serde_json::{Map, Value, json};

use super::Prefab;

/// Applies an entity's two fields to its prefab. Returns `None` if it has neither.
pub(crate) fn changed_prefab(
    base: &Prefab,
    components: Option<Node>,
    without: Option<Node>,
) -> Result<Option<Prefab>> {
    let mut changed = None;
    if let Some(without) = without {
        let names = component_names(base);
        let known: Vec<&str> = names.iter().map(String::as_str).collect();
        let mut removed = Vec::new();
        for node in without.items() {
            removed.push(known[node.one_of("component of this prefab", &known)?]);
        }
        changed = Some(without_components(base, &removed)?);
    }
    if let Some(components) = components {
        changed = Some(components.parse_over(changed.as_ref().unwrap_or(base))?);
    }
    Ok(changed)
}

pub(crate) fn without_components(prefab: &Prefab, removed: &[&str]) -> Result<Prefab> {
    let mut components = by_name(prefab);
    components.retain(|name, _| !removed.contains(&name.as_str()));
    serde_json::from_value(Value::Object(components)).map_err(Error::new)
}

pub(crate) fn component_names(prefab: &Prefab) -> Vec<String> {
    by_name(prefab).into_iter().map(|(name, _)| name).collect()
}

/// The names of the components that `base` has, and `changed` lacks.
pub(crate) fn missing_components(changed: &Prefab, base: &Prefab) -> Vec<String> {
    let kept = by_name(changed);
    let mut names = component_names(base);
    names.retain(|name| !kept.contains_key(name));
    names
}

fn by_name(prefab: &Prefab) -> Map<String, Value> {
    match json!(prefab) {
        Value::Object(components) => components,
        _ => Map::new(),
    }
}
