//! What each component and field means. The tables in the manual are the only source of that.

use std::sync::LazyLock;

const MANUAL: &str = include_str!("../../docs/properties.md");

/// One row of the tables.
pub(crate) struct Description {
    /// A component's name, `Level` or `Tuning`.
    pub group: &'static str,
    /// This is empty in the row of the group itself.
    pub field: &'static str,
    pub unit: &'static str,
    pub range: &'static str,
    /// The value in a component that has just been added. It is empty for an optional field.
    pub starter: &'static str,
    pub help: &'static str,
}

pub(super) static DESCRIPTIONS: LazyLock<Vec<Description>> = LazyLock::new(read_tables);

/// A group's row has its name in bold, and the rows of its fields follow.
fn read_tables() -> Vec<Description> {
    let mut descriptions = Vec::new();
    let mut group = "";
    for line in MANUAL.lines() {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let ["", name, unit, range, starter, help, ""] = cells[..] else {
            continue;
        };
        let mut field = "";
        if name.starts_with("**") {
            group = name.trim_matches('*');
        } else if name.starts_with('`') {
            field = name.trim_matches('`');
        } else {
            continue;
        }
        let starter = starter.trim_matches('`');
        descriptions.push(Description {
            group,
            field,
            unit,
            range,
            starter,
            help,
        });
    }
    descriptions
}

/// Describes a field, or with an empty `field` its group. What only the rules set has no row.
pub(crate) fn describe(group: &str, field: &str) -> Option<&'static Description> {
    let mut all = DESCRIPTIONS.iter();
    all.find(|description| description.group == group && description.field == field)
}

impl Description {
    /// All that the row says, on one line.
    pub fn summary(&self) -> String {
        let help = self.help.replace('`', "");
        match (self.range, self.unit) {
            ("", _) => help,
            (range, "") => format!("{range}. {help}"),
            (range, unit) => format!("{range} ({unit}). {help}"),
        }
    }
}
