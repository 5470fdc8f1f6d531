//! Saving changes into a user's bindings file, and touching nothing else in it.

use super::controls::ActionInfo;
use super::file::{read_action, read_binding};
use super::{ActionId, Binding, Bindings, Controls, Options};
use crate::Result;
use crate::text::{Edit, Node, Source, quoted};

const NEW_FILE: &str =
    "// Only what differs from the defaults is needed. An empty list unbinds.\n(\n)\n";

/// The bytes of `file` with the differences between `old` and `new` written into it.
///
/// Fails if the file is broken, either before the change or after it.
pub(crate) fn rewrite_bindings_file(
    file: Source,
    defaults: &Bindings,
    old: &Bindings,
    new: &Bindings,
) -> Result<Vec<u8>> {
    defaults.changed_by(&file)?;
    let mut editor = Editor { file };
    editor.add_template_if_blank()?;
    editor.write_inputs(old, new)?;
    editor.write_options(&new.controls, &old.options, &new.options)?;
    editor.write_format(defaults.lowest_format_of(&editor.file)?)?;
    defaults.changed_by(&editor.file)?;
    Ok(editor.file.edited(Vec::new()))
}

/// A bindings file that is being changed, one small edit at a time.
struct Editor {
    file: Source,
}

impl Editor {
    fn add_template_if_blank(&mut self) -> Result<()> {
        if !self.file.is_blank() {
            return Ok(());
        }
        let text = self.file.text();
        let has_open_line = !text.is_empty() && !text.ends_with('\n');
        let line_end = if has_open_line { "\n" } else { "" };
        let edit = Edit::insert(text.len(), format!("{line_end}{NEW_FILE}"));
        self.apply(vec![edit])
    }

    fn write_inputs(&mut self, old: &Bindings, new: &Bindings) -> Result<()> {
        let is_changed = |action| old.inputs(action) != new.inputs(action);
        for action in new.controls.ids() {
            let info = new.controls.info(action);
            if is_changed(action) {
                self.write_action(action, new)?;
            } else if info.directions().any(is_changed) && self.remove_entry(info)? {
                // A line for the whole stick would add to what its directions now say.
                for direction in info.directions() {
                    self.write_action(direction, new)?;
                }
            }
        }
        Ok(())
    }

    fn write_action(&mut self, action: ActionId, bindings: &Bindings) -> Result<()> {
        let info = bindings.controls.info(action);
        self.edit_section(info.context, ['{', '}'], &|section| {
            next_inputs_edit(section, &info.name, bindings.inputs(action))
        })
    }

    /// Returns whether the file listed the action.
    fn remove_entry(&mut self, action: &ActionInfo) -> Result<bool> {
        let section = self.file.root()?.optional_field(action.context);
        let Some(entry) = section.and_then(|section| section.entry(&action.name)) else {
            return Ok(false);
        };
        self.apply(entry.remove())?;
        Ok(true)
    }

    fn write_options(&mut self, controls: &Controls, old: &Options, new: &Options) -> Result<()> {
        if old.opposite != new.opposite {
            self.set_option("opposite", &format!("{:?}", new.opposite))?;
        }
        if old.dead_zone != new.dead_zone {
            self.set_option("dead_zone", &new.dead_zone.to_string())?;
        }
        if old.speed != new.speed {
            self.set_option("speed", &new.speed.to_string())?;
        }
        for &action in old.toggle.symmetric_difference(&new.toggle) {
            let is_toggle = new.is_toggle(action);
            self.edit_options(&|options| next_toggle_edit(options, controls, action, is_toggle))?;
        }
        for (&action, stick) in &new.sticks {
            let old_fields = old.sticks[&action].fields();
            for field in stick
                .fields()
                .iter()
                .filter(|field| !old_fields.contains(field))
            {
                self.edit_options(&|options| next_stick_edit(options, controls, action, field))?;
            }
        }
        for action in controls.ids() {
            let rate = new.turbo_rate(action);
            if old.turbo_rate(action) != rate {
                self.edit_options(&|options| next_turbo_edit(options, controls, action, rate))?;
            }
        }
        Ok(())
    }

    /// Sets the file's version. Version 1 needs no field.
    fn write_format(&mut self, format: u32) -> Result<()> {
        let root = self.file.root()?;
        let edits = match root.entry("format") {
            Some(entry) if entry.value.parse() == Ok(format) => return Ok(()),
            Some(entry) if format == 1 => entry.remove(),
            None if format == 1 => return Ok(()),
            _ => root.set_field("format", &format.to_string()),
        };
        self.apply(edits)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        self.edit_options(&|options| match options.field(name) {
            Some(written) if written.raw() == value => None,
            _ => Some(options.set_field(name, value)),
        })
    }

    fn edit_options(&mut self, next_edit: &dyn Fn(Node) -> Option<Vec<Edit>>) -> Result<()> {
        self.edit_section("options", ['(', ')'], next_edit)
    }

    /// Edits a section until `next_edit` returns `None`. A missing section is added first.
    fn edit_section(
        &mut self,
        name: &str,
        [open, close]: [char; 2],
        next_edit: &dyn Fn(Node) -> Option<Vec<Edit>>,
    ) -> Result<()> {
        loop {
            let root = self.file.root()?;
            if let Some(section) = root.optional_field(name) {
                let Some(edits) = next_edit(section) else {
                    return Ok(());
                };
                self.apply(edits)?;
            } else {
                let line_end = if root.raw().contains('\n') { "\n" } else { "" };
                let edits = root.set_field(name, &format!("{open}{line_end}{close}"));
                self.apply(edits)?;
            }
        }
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.file = Source::decode(self.file.name(), self.file.edited(edits))?;
        Ok(())
    }
}

/// The next edit towards an action listing just the `wanted` inputs, or `None` once it does.
///
/// Inputs that stay keep their place and their spelling.
fn next_inputs_edit(section: Node, name: &str, wanted: &[Binding]) -> Option<Vec<Edit>> {
    let Some(list) = section.field(name) else {
        return Some(section.append_entry(name, "[]"));
    };
    let spells = |item: Node, binding: &Binding| read_binding(item).as_ref() == Ok(binding);
    let unwanted = list
        .items()
        .find(|&item| !wanted.iter().any(|binding| spells(item, binding)));
    let missing = wanted
        .iter()
        .find(|binding| !list.items().any(|item| spells(item, binding)))
        .map(|binding| quoted(&binding.to_string()));
    match (unwanted, missing) {
        (None, None) => None,
        (Some(item), Some(text)) => Some(vec![item.replace(&text)]),
        _ if !list.is_list() => Some(wrap_in_list(list)),
        (Some(item), None) => Some(item.remove()),
        (None, Some(text)) => Some(list.append(&text)),
    }
}

/// The next edit towards an action being in the `toggle` list or out of it, or `None` once it is.
fn next_toggle_edit(
    options: Node,
    controls: &Controls,
    action: ActionId,
    is_toggle: bool,
) -> Option<Vec<Edit>> {
    let Some(list) = options.optional_field("toggle") else {
        return Some(options.set_field("toggle", "[]"));
    };
    let listed = list
        .items()
        .find(|&item| read_action(item, controls) == Ok(action));
    if listed.is_some() == is_toggle {
        return None;
    }
    match listed {
        _ if !list.is_list() => Some(wrap_in_list(list)),
        Some(item) => Some(item.remove()),
        None => Some(list.append(&controls.name_in_file(action))),
    }
}

/// The next edit towards an action having this `rate` in the `turbo` map, or `None` once it does.
fn next_turbo_edit(
    options: Node,
    controls: &Controls,
    action: ActionId,
    rate: Option<u8>,
) -> Option<Vec<Edit>> {
    let Some(map) = options.optional_field("turbo") else {
        return Some(options.set_field("turbo", "{}"));
    };
    let mut entries = map.entries().ok()?;
    let listed = entries.find(|entry| read_action(entry.key, controls) == Ok(action));
    let rate = rate.map(|rate| rate.to_string());
    match (listed, rate) {
        (None, None) => None,
        (Some(entry), None) => Some(entry.remove()),
        (Some(entry), Some(rate)) if entry.value.raw() == rate => None,
        (Some(entry), Some(rate)) => Some(vec![entry.value.replace(&rate)]),
        (None, Some(rate)) => {
            Some(map.append(&format!("{}: {rate}", controls.name_in_file(action))))
        }
    }
}

/// The next edit towards a stick's option having this value, or `None` once it does.
fn next_stick_edit(
    options: Node,
    controls: &Controls,
    action: ActionId,
    (name, value): &(&str, String),
) -> Option<Vec<Edit>> {
    let Some(map) = options.optional_field("sticks") else {
        return Some(options.set_field("sticks", "{}"));
    };
    let mut entries = map.entries().ok()?;
    let Some(entry) = entries.find(|entry| read_action(entry.key, controls) == Ok(action)) else {
        let stick = controls.name_in_file(action);
        return Some(map.append(&format!("{stick}: ({name}: {value})")));
    };
    match entry.value.field(name) {
        Some(written) if written.raw() == value => None,
        _ => Some(entry.value.set_field(name, value)),
    }
}

/// Turns a bare value, which may stand for a list, into a list of one.
fn wrap_in_list(item: Node) -> Vec<Edit> {
    vec![item.replace(&format!("[{}]", item.raw()))]
}
