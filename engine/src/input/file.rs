//! Reading a bindings file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{ActionId, Binding, Bindings, Controls, Options};
use crate::text::{Entry, Node, Source};
use crate::{Error, Result};

/// The newest version of the file's format. Version 2 added a pad's numbered buttons and axes.
const FORMAT: u32 = 2;

/// An action as a file lists it. The nodes give warnings their places.
struct ListedAction<'a> {
    name: Node<'a>,
    inputs: Vec<(Binding, Node<'a>)>,
}

/// The actions that a file lists.
type Listing<'a> = BTreeMap<ActionId, ListedAction<'a>>;

/// The lowest version of the format that has all these inputs.
fn format_for(mut inputs: impl Iterator<Item = Binding>) -> u32 {
    if inputs.any(Binding::is_numbered) {
        2
    } else {
        1
    }
}

impl Bindings {
    /// The lowest version of the format that can spell out all of these bindings.
    pub(crate) fn lowest_format(&self) -> u32 {
        let inputs = self.controls.ids().flat_map(|action| self.inputs(action));
        format_for(inputs.copied())
    }

    /// The lowest version of the format that has every input in a file.
    pub(super) fn lowest_format_of(&self, file: &Source) -> Result<u32> {
        let listing = read_sections(file.root()?, &self.controls, &mut self.options.clone())?;
        let inputs = listing.values().flat_map(|listed| &listed.inputs);
        Ok(format_for(inputs.map(|&(binding, _)| binding)))
    }

    /// Returns these bindings with a file's changes applied, and warnings for the user.
    ///
    /// An action that the file lists gets just those inputs, and takes them from any action that
    /// the file does not list. A blank file changes nothing.
    ///
    /// # Errors
    /// If the file is malformed or too new, has an unknown or repeated name, or sets an option
    /// out of its range.
    pub fn changed_by(&self, file: &Source) -> Result<(Self, Vec<Error>)> {
        let mut changed = self.clone();
        let mut warnings = Vec::new();
        if file.is_blank() {
            return Ok((changed, warnings));
        }
        let listing = read_sections(file.root()?, &self.controls, &mut changed.options)?;
        for (&action, listed) in &listing {
            *changed.inputs_mut(action) =
                listed.inputs.iter().map(|&(binding, _)| binding).collect();
        }
        changed.resolve_conflicts(&listing, &mut warnings);
        changed.prevent_lock_out(self, &listing, &mut warnings);
        changed.warn_of_unbound_actions(self, &listing, &mut warnings);

        let name_file = |warning: Error| warning.in_file(file.name());
        Ok((changed, warnings.into_iter().map(name_file).collect()))
    }

    /// Takes each listed input from unlisted actions, and warns if two listed actions share it.
    fn resolve_conflicts(&mut self, listing: &Listing, warnings: &mut Vec<Error>) {
        for (&action, listed) in listing {
            let name = self.controls.full_name(action);
            for &(binding, node) in &listed.inputs {
                let rivals: Vec<ActionId> = self.conflicts(action, binding).collect();
                for rival in rivals {
                    let other = self.controls.full_name(rival);
                    if !listing.contains_key(&rival) {
                        self.unbind(rival, binding);
                        if self.controls.info(rival).is_newer {
                            continue;
                        }
                        let message =
                            format!("`{binding}` now fires `{name}`, and no longer `{other}`");
                        let help = format!("list `{other}` too, to choose its inputs");
                        warnings.push(node.error(message).help(help));
                    } else if rival < action {
                        // Each pair is met from both sides, and needs only one warning.
                        let message = format!("`{binding}` fires both `{other}` and `{name}`");
                        warnings.push(node.error(message));
                    }
                }
            }
        }
    }

    /// Gives each essential action that has no key of its own its default keys back.
    fn prevent_lock_out(&mut self, defaults: &Self, listing: &Listing, warnings: &mut Vec<Error>) {
        // Restoring one action may take another's last key, but never a default one, so one round
        // for each essential action is enough.
        for _ in self.controls.essential_actions() {
            let Some(action) = self.locked_out_action() else {
                return;
            };
            if defaults.inputs(action).is_empty() {
                return;
            }
            // An action with no inputs at all gets its default pad and mouse buttons back too.
            let mut restored = defaults.inputs(action).to_vec();
            if !self.inputs(action).is_empty() {
                restored.retain(|binding| binding.is_key());
            }
            let mut keys = Vec::new();
            for binding in restored {
                self.bind_exclusively(action, binding);
                keys.push(format!("`{binding}`"));
            }

            let name = self.controls.full_name(action);
            let keys = keys.join(", ");
            let message = format!("`{name}` needs a key of its own, so it keeps {keys}");
            let warning =
                Error::new(message).help("without it you could be locked out of the menus");
            warnings.push(locate_at_action(listing, action, warning));
        }
    }

    /// Makes `binding` an action's last input, and takes it from its rivals.
    fn bind_exclusively(&mut self, action: ActionId, binding: Binding) {
        let rivals: Vec<ActionId> = self.conflicts(action, binding).collect();
        for rival in rivals {
            self.unbind(rival, binding);
        }
        self.unbind(action, binding);
        self.inputs_mut(action).push(binding);
    }

    /// Warns of each required action that has inputs in `defaults` and none here.
    fn warn_of_unbound_actions(
        &self,
        defaults: &Self,
        listing: &Listing,
        warnings: &mut Vec<Error>,
    ) {
        for action in self.controls.ids() {
            let lost_all_inputs =
                self.inputs(action).is_empty() && !defaults.inputs(action).is_empty();
            if lost_all_inputs && !self.controls.info(action).optional {
                let name = self.controls.full_name(action);
                let warning = Error::new(format_args!("`{name}` has no input"));
                warnings.push(locate_at_action(listing, action, warning));
            }
        }
    }
}

/// Places a warning at an action's name, if the file lists that action.
fn locate_at_action(listing: &Listing, action: ActionId, warning: Error) -> Error {
    match listing.get(&action) {
        Some(listed) => listed.name.locate(warning),
        None => warning,
    }
}

/// Returns the actions that the file lists, and sets the `options` that it has.
fn read_sections<'a>(
    root: Node<'a>,
    controls: &Controls,
    options: &mut Options,
) -> Result<Listing<'a>> {
    root.check_format(FORMAT)?;
    let mut sections = controls.contexts();
    sections.extend(["options", "format"]);
    let mut listing = Listing::new();
    let mut seen = Vec::new();
    for Entry { key, value } in root.entries()? {
        let index = key
            .one_of("context", &sections)
            .map_err(|error| help_if_misplaced(key, controls, error))?;
        let section = sections[index];
        if seen.contains(&section) {
            return Err(key.repeated());
        }
        seen.push(section);
        let Some(value) = value.non_null() else {
            continue;
        };
        match section {
            "format" => {}
            "options" => read_options(value, controls, options)?,
            context => read_context(value, context, controls, &mut listing)?,
        }
    }
    Ok(listing)
}

fn read_context<'a>(
    section: Node<'a>,
    context: &str,
    controls: &Controls,
    listing: &mut Listing<'a>,
) -> Result<()> {
    let actions: Vec<ActionId> = controls.in_context(context).collect();
    let names: Vec<&str> = actions
        .iter()
        .map(|&action| controls.info(action).name)
        .collect();
    for Entry { key, value } in section.entries()? {
        let index = key
            .one_of("action", &names)
            .map_err(|error| help_if_misplaced(key, controls, error))?;
        let mut inputs: Vec<(Binding, Node)> = Vec::new();
        for item in value.items() {
            let binding = read_binding(item)?;
            if inputs.iter().all(|&(earlier, _)| earlier != binding) {
                inputs.push((binding, item));
            }
        }
        let listed = ListedAction { name: key, inputs };
        if listing.insert(actions[index], listed).is_some() {
            return Err(key.repeated());
        }
    }
    Ok(())
}

pub(super) fn read_binding(item: Node) -> Result<Binding> {
    item.text()?.parse().map_err(|error| item.locate(error))
}

/// If `key` is a real action in the wrong place, says where it belongs instead of a near spelling.
fn help_if_misplaced(key: Node, controls: &Controls, error: Error) -> Error {
    let name = key.name().unwrap_or_default();
    let Some(action) = find_in_any_context(&name, controls) else {
        return error;
    };
    let context = controls.info(action).context;
    error.help(format_args!("`{name}` belongs inside `{context}: {{ … }}`"))
}

fn find_in_any_context(name: &str, controls: &Controls) -> Option<ActionId> {
    let mut contexts = controls.contexts().into_iter();
    contexts.find_map(|context| controls.find(context, name))
}

fn read_options(section: Node, controls: &Controls, options: &mut Options) -> Result<()> {
    let [opposite, dead_zone, speed, toggle, turbo] =
        section.optional_fields(["opposite", "dead_zone", "speed", "toggle", "turbo"])?;
    if let Some(opposite) = opposite {
        options.opposite = opposite.parse()?;
    }
    if let Some(dead_zone) = dead_zone {
        options.dead_zone = read_number(dead_zone, Options::DEAD_ZONES, "percent")?;
    }
    if let Some(speed) = speed {
        options.speed = read_number(speed, Options::SPEEDS, "percent")?;
    }
    if let Some(toggle) = toggle {
        options.toggle.clear();
        for item in toggle.items() {
            options.toggle.insert(read_action(item, controls)?);
        }
    }
    if let Some(turbo) = turbo {
        options.turbo.clear();
        for Entry { key, value } in turbo.entries()? {
            let rate = read_number(value, Options::TURBO_RATES, "presses a second")?;
            let action = read_action(key, controls)?;
            if options.turbo.insert(action, rate).is_some() {
                return Err(key.repeated());
            }
        }
    }
    Ok(())
}

/// Reads an action's name: `Jump`, or `"menu.Down"` for an action outside play.
pub(super) fn read_action(node: Node, controls: &Controls) -> Result<ActionId> {
    let text = node.text()?;
    let found = match text.split_once('.') {
        Some((context, name)) => controls.find(context.trim(), name.trim()),
        None => find_in_any_context(text.trim(), controls),
    };
    if let Some(action) = found {
        return Ok(action);
    }
    let names: Vec<String> = controls.ids().map(|id| controls.full_name(id)).collect();
    let error = Error::unknown("action", &text, names.iter().map(String::as_str));
    Err(node.locate(error))
}

fn read_number(node: Node, range: RangeInclusive<u8>, unit: &str) -> Result<u8> {
    let expected = format!("expected {} to {} {unit}", range.start(), range.end());
    let number = node.parse::<i64>().map_err(|error| error.help(&expected))?;
    match u8::try_from(number) {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(node.error(format_args!("{number} is out of range: {expected}"))),
    }
}
