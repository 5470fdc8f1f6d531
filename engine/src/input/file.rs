//! Reading a bindings file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::controls::ActionInfo;
use super::{
    ActionId, Binding, Bindings, Controls, Options, Role, STICK_SOURCES, StickOptions, StickSource,
};
use crate::text::{Entry, Node, Source};
use crate::{Error, Result};

/// The newest version of the file's format. Version 2 added a pad's numbered buttons and axes,
/// sticks, and the later players.
const FORMAT: u32 = 2;

/// An action as a file lists it. The nodes give warnings their places.
struct ListedAction<'a> {
    name: Node<'a>,
    inputs: Vec<(Binding, Node<'a>)>,
}

/// The actions that a file lists.
type Listing<'a> = BTreeMap<ActionId, ListedAction<'a>>;

impl Bindings {
    /// The lowest version of the format that can spell out all of these bindings.
    pub(crate) fn lowest_format(&self) -> u32 {
        let format_of = |action| self.format_for(action, self.inputs(action).iter().copied());
        self.controls.ids().map(format_of).fold(1, u32::max)
    }

    /// The lowest version of the format that has all that a file says.
    pub(super) fn lowest_format_of(&self, file: &Source) -> Result<u32> {
        let mut options = self.options.clone();
        let listing = read_sections(file.root()?, &self.controls, &mut options)?;
        let formats = listing.iter().map(|(&action, listed)| {
            self.format_for(action, listed.inputs.iter().map(|&(binding, _)| binding))
        });
        let options_format = if options.sticks == self.options.sticks {
            1
        } else {
            2
        };
        Ok(formats.fold(options_format, u32::max))
    }

    fn format_for(&self, action: ActionId, mut inputs: impl Iterator<Item = Binding>) -> u32 {
        let info = self.controls.info(action);
        let is_newer = info.role != Role::Button || info.is_for_later_player();
        if is_newer || inputs.any(Binding::is_numbered) {
            2
        } else {
            1
        }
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
        .map(|&action| controls.info(action).name.as_str())
        .collect();
    let mut seen = Vec::new();
    for Entry { key, value } in section.entries()? {
        let index = key
            .one_of("action", &names)
            .map_err(|error| help_if_misplaced(key, controls, error))?;
        if seen.contains(&index) {
            return Err(key.repeated());
        }
        seen.push(index);
        let info = controls.info(actions[index]);
        // To list a stick is to list each of its directions.
        let listed: Vec<ActionId> = match info.has_directions() {
            true => info.directions().collect(),
            false => vec![actions[index]],
        };
        for &action in &listed {
            listing.entry(action).or_insert(ListedAction {
                name: key,
                inputs: Vec::new(),
            });
        }
        for item in value.items() {
            for (action, binding) in listed.iter().zip(read_inputs(item, info)?) {
                if let Some(ListedAction { inputs, .. }) = listing.get_mut(action)
                    && inputs.iter().all(|&(earlier, _)| earlier != binding)
                {
                    inputs.push((binding, item));
                }
            }
        }
    }
    Ok(())
}

/// The input that an item gives an action, or else each direction of a stick or an axis.
fn read_inputs(item: Node, action: &ActionInfo) -> Result<Vec<Binding>> {
    if !action.has_directions() {
        let binding = read_binding(item)?;
        if binding.is_pointer() && action.role == Role::Button {
            return Err(item.error("only a stick or an axis can follow the mouse"));
        }
        return Ok(vec![binding]);
    }
    let text = item.text()?;
    if let Some(source) = StickSource::named(&text) {
        return Ok(source.inputs().into());
    }
    let name = &action.name;
    if action.directions().len() > 2 {
        let sources = STICK_SOURCES
            .map(|source| format!("`{}`", source.name))
            .join(", ");
        let error = item.error(format_args!("`{text}` cannot steer a whole stick"));
        let help = format!("use one of {sources}; or bind a direction, as in `{name}Up: \"W\"`");
        return Err(error.help(help));
    }
    match ["-", "+"].map(|sign| format!("{text}{sign}").parse::<Binding>()) {
        [Ok(minus), Ok(plus)] if minus.control.is_analog() => Ok(vec![minus, plus]),
        _ => {
            let error = item.error(format_args!("`{text}` cannot steer both ways"));
            let help =
                format!("use an axis such as `Pad:LeftX`, or bind `{name}Minus` and `{name}Plus`");
            Err(error.help(help))
        }
    }
}

pub(super) fn read_binding(item: Node) -> Result<Binding> {
    item.text()?.parse().map_err(|error| item.locate(error))
}

/// If `key` is a real action in the wrong place, says where it belongs instead of a near spelling.
fn help_if_misplaced(key: Node, controls: &Controls, error: Error) -> Error {
    let name = key.name().unwrap_or_default();
    if name.eq_ignore_ascii_case("player1") {
        return error.help("the first player's actions are in `play`");
    }
    let Some(action) = find_in_any_context(&name, controls) else {
        return error;
    };
    let context = controls.info(action).context;
    error.help(format_args!("`{name}` belongs inside `{context}: {{ … }}`"))
}

fn find_in_any_context(name: &str, controls: &Controls) -> Option<ActionId> {
    let contexts = controls.contexts().into_iter();
    let mut found = contexts.filter_map(|context| controls.find(context, name));
    found.find(|&action| !controls.info(action).is_for_later_player())
}

fn read_options(section: Node, controls: &Controls, options: &mut Options) -> Result<()> {
    let [opposite, dead_zone, speed, toggle, turbo, sticks] = section.optional_fields([
        "opposite",
        "dead_zone",
        "speed",
        "toggle",
        "turbo",
        "sticks",
    ])?;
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
    let Some(sticks) = sticks else { return Ok(()) };
    let mut seen = Vec::new();
    for Entry { key, value } in sticks.entries()? {
        let action = read_action(key, controls)?;
        let Some(stick) = options.sticks.get_mut(&action) else {
            let name = controls.full_name(action);
            return Err(key.error(format_args!("`{name}` is no stick, axis or trigger")));
        };
        if seen.contains(&action) {
            return Err(key.repeated());
        }
        seen.push(action);
        read_stick_options(value, stick)?;
    }
    Ok(())
}

fn read_stick_options(node: Node, options: &mut StickOptions) -> Result<()> {
    let names = options.fields().map(|(name, _)| name);
    let [dead_zone, curve, sensitivity, invert_x, invert_y] = node.optional_fields(names)?;
    if let Some(dead_zone) = dead_zone {
        options.dead_zone = read_number(dead_zone, StickOptions::DEAD_ZONES, "percent")?;
    }
    if let Some(sensitivity) = sensitivity {
        options.sensitivity = read_number(sensitivity, StickOptions::SENSITIVITIES, "percent")?;
    }
    options.curve = curve.map_or(Ok(options.curve), Node::parse)?;
    options.invert_x = invert_x.map_or(Ok(options.invert_x), Node::parse)?;
    options.invert_y = invert_y.map_or(Ok(options.invert_y), Node::parse)?;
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
