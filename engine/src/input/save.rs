//! Saving changes into a user's bindings file, and touching nothing else in it.

use super::file::{read_action, read_binding};
use super::{ActionId, Binding, Bindings, Controls};
use crate::Result;
use crate::text::{Edit, Entry, Node, Source, quoted};

const NEW_FILE: &str =
    "// Only what differs from the defaults is needed. An empty list unbinds.\n(\n)\n";

/// The bytes of `file` with the differences between `old` and `new` written into it. Refuses a broken file.
pub(crate) fn rewritten(
    file: Source,
    defaults: &Bindings,
    old: &Bindings,
    new: &Bindings,
) -> Result<Vec<u8>> {
    defaults.changed_by(&file)?;
    let mut draft = Draft(file);
    if draft.0.is_blank() {
        let text = draft.0.text();
        let line_end = if text.is_empty() || text.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        draft.apply(vec![Edit::insert(
            text.len(),
            format!("{line_end}{NEW_FILE}"),
        )])?;
    }
    let controls = &*new.controls;
    for action in controls
        .ids()
        .filter(|&action| old.of(action) != new.of(action))
    {
        let info = controls.info(action);
        draft.revise(info.context, ('{', '}'), |section| {
            inputs_edit(section, info.name, new.of(action))
        })?;
    }

    let (old, new) = (&old.options, &new.options);
    let numbers = |options: &super::Options| {
        [
            format!("{:?}", options.opposite),
            options.dead_zone.to_string(),
            options.speed.to_string(),
        ]
    };
    for ((name, old), new) in ["opposite", "dead_zone", "speed"]
        .into_iter()
        .zip(numbers(old))
        .zip(numbers(new))
    {
        if old != new {
            let differs =
                |options: Node| options.field(name).is_none_or(|value| value.raw() != new);
            draft.revise("options", ('(', ')'), |options| {
                differs(options).then(|| options.set_field(name, &new))
            })?;
        }
    }
    for &action in old.toggle.symmetric_difference(&new.toggle) {
        draft.revise("options", ('(', ')'), |it| {
            toggle_edit(it, controls, action, new.toggle.contains(&action))
        })?;
    }
    for action in controls
        .ids()
        .filter(|action| old.turbo.get(action) != new.turbo.get(action))
    {
        draft.revise("options", ('(', ')'), |it| {
            turbo_edit(it, controls, action, new.turbo.get(&action))
        })?;
    }
    defaults.changed_by(&draft.0)?;
    Ok(draft.0.edited(Vec::new()))
}

struct Draft(Source);

impl Draft {
    fn apply(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.0 = Source::decode(self.0.name(), self.0.edited(edits))?;
        Ok(())
    }

    /// Makes one small edit to a section at a time, until `next_edit` has none. The section is added if it is missing.
    fn revise(
        &mut self,
        name: &str,
        brackets: (char, char),
        next_edit: impl Fn(Node) -> Option<Vec<Edit>>,
    ) -> Result<()> {
        loop {
            let root = self.0.root()?;
            let line_end = if root.raw().contains('\n') { "\n" } else { "" };
            let edits = match root.field(name) {
                Some(section) => next_edit(section),
                None => Some(
                    root.append_entry(name, &format!("{}{line_end}{}", brackets.0, brackets.1)),
                ),
            };
            let Some(edits) = edits else { return Ok(()) };
            self.apply(edits)?;
        }
    }
}

/// Inputs that stay keep their place and their spelling.
fn inputs_edit(section: Node, name: &str, wanted: &[Binding]) -> Option<Vec<Edit>> {
    let Some(list) = section.field(name) else {
        return Some(section.append_entry(name, "[]"));
    };
    let is = |item: Node, binding: &Binding| read_binding(item).as_ref() == Ok(binding);
    let unwanted = list
        .items()
        .find(|&item| !wanted.iter().any(|binding| is(item, binding)));
    let missing = wanted
        .iter()
        .find(|binding| !list.items().any(|item| is(item, binding)));
    match (
        unwanted,
        missing.map(|binding| quoted(&binding.to_string())),
    ) {
        (None, None) => None,
        (Some(item), Some(text)) => Some(vec![item.replace(&text)]),
        _ if !list.is_list() => Some(bracketed(list)),
        (Some(item), None) => Some(item.remove()),
        (None, Some(text)) => Some(list.append(&text)),
    }
}

fn toggle_edit(
    options: Node,
    controls: &Controls,
    action: ActionId,
    wanted: bool,
) -> Option<Vec<Edit>> {
    let Some(list) = options.field("toggle") else {
        return Some(options.append_entry("toggle", "[]"));
    };
    match (
        list.items()
            .find(|&item| read_action(item, controls) == Ok(action)),
        wanted,
    ) {
        (Some(_), true) | (None, false) => None,
        _ if !list.is_list() => Some(bracketed(list)),
        (Some(item), false) => Some(item.remove()),
        (None, true) => Some(list.append(&controls.spelling(action))),
    }
}

fn turbo_edit(
    options: Node,
    controls: &Controls,
    action: ActionId,
    wanted: Option<&u8>,
) -> Option<Vec<Edit>> {
    let Some(map) = options.field("turbo") else {
        return Some(options.append_entry("turbo", "{}"));
    };
    let is_it = |entry: &Entry| read_action(entry.key, controls) == Ok(action);
    match (map.entries().ok()?.find(is_it), wanted.map(u8::to_string)) {
        (None, None) => None,
        (Some(entry), None) => Some(entry.remove()),
        (Some(entry), Some(rate)) => {
            (entry.value.raw() != rate).then(|| vec![entry.value.replace(&rate)])
        }
        (None, Some(rate)) => Some(map.append(&format!("{}: {rate}", controls.spelling(action)))),
    }
}

/// One value in place of a list becomes a list of one.
fn bracketed(item: Node) -> Vec<Edit> {
    vec![item.replace(&format!("[{}]", item.raw()))]
}
