//! The classes and custom properties of Tiled's maps, layers, tiles and objects.

use tiled::{Properties, PropertyValue};

/// The property that names a prefab in place of the class.
const PREFAB: &str = "prefab";

/// A custom property, as text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Property {
    /// A name such as `Path.ticks`.
    pub name: String,
    pub value: String,
}

/// The property `prefab`, or else the class. Returns `None` if that is empty.
pub(super) fn class_of<'a>(class: &'a str, properties: &'a Properties) -> Option<&'a str> {
    let prefab = properties
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(PREFAB));
    let class = match prefab {
        Some((_, PropertyValue::StringValue(name))) => name.as_str(),
        _ => class,
    };
    (!class.is_empty()).then_some(class)
}

/// Every property but `prefab`, sorted by name. A class-typed property gives one for each member.
pub(super) fn flatten(properties: &Properties) -> Vec<Property> {
    let mut flat = Vec::new();
    for (name, value) in properties {
        if name.eq_ignore_ascii_case(PREFAB) {
            continue;
        }
        let value = match value {
            PropertyValue::ClassValue { properties, .. } => {
                for mut member in flatten(properties) {
                    member.name = format!("{name}.{}", member.name);
                    flat.push(member);
                }
                continue;
            }
            PropertyValue::BoolValue(flag) => flag.to_string(),
            PropertyValue::IntValue(number) => number.to_string(),
            PropertyValue::FloatValue(number) => number.to_string(),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
            other => format!("{other:?}"),
        };
        flat.push(Property {
            name: name.clone(),
            value,
        });
    }
    flat.sort();
    flat
}
