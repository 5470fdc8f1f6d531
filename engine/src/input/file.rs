//! Reading a bindings file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{ActionId, Binding, Bindings, Controls, Options};
use crate::text::{Entry, Node, Source};
use crate::{Error, Result};

const FORMAT: u32 = 1;

/// Where a file lists an action, and each of its inputs.
struct Listed<'a> {
    name: Node<'a>,
    inputs: Vec<(Binding, Node<'a>)>,
}

type Listing<'a> = BTreeMap<ActionId, Listed<'a>>;

impl Bindings {
    /// These bindings as a file changes them, and warnings for the user.
    ///
    /// An action that the file lists gets just those inputs, and takes them from any action that it does not list.
    pub fn changed_by(&self, file: &Source) -> Result<(Self, Vec<Error>)> {
        let (mut changed, mut warnings) = (self.clone(), Vec::new());
        if file.is_blank() {
            return Ok((changed, warnings));
        }
        let listing = read(file.root()?, &self.controls, &mut changed.options)?;
        for (&action, listed) in &listing {
            *changed.of_mut(action) = listed.inputs.iter().map(|&(binding, _)| binding).collect();
        }
        changed.settle_conflicts(&listing, &mut warnings);
        changed.prevent_lock_out(self, &listing, &mut warnings);
        for action in self
            .controls
            .ids()
            .filter(|&action| !self.controls.info(action).optional)
        {
            if changed.of(action).is_empty() && !self.of(action).is_empty() {
                let warning = Error::new(format_args!(
                    "`{}` has no input",
                    self.controls.full_name(action)
                ));
                warnings.push(locate(&listing, action, warning));
            }
        }
        Ok((
            changed,
            warnings
                .into_iter()
                .map(|warning| warning.in_file(file.name()))
                .collect(),
        ))
    }

    fn settle_conflicts(&mut self, listing: &Listing, warnings: &mut Vec<Error>) {
        for (&action, listed) in listing {
            for &(binding, node) in &listed.inputs {
                for rival in self.rivals(action, binding).collect::<Vec<_>>() {
                    let (name, other) = (
                        self.controls.full_name(action),
                        self.controls.full_name(rival),
                    );
                    if !listing.contains_key(&rival) {
                        self.unbind(rival, binding);
                        let warning = node.error(format_args!(
                            "`{binding}` now fires `{name}`, and no longer `{other}`"
                        ));
                        warnings.push(
                            warning.help(format_args!("list `{other}` too, to choose its inputs")),
                        );
                    } else if rival < action {
                        warnings.push(node.error(format_args!(
                            "`{binding}` fires both `{other}` and `{name}`"
                        )));
                    }
                }
            }
        }
    }

    /// Giving one action its keys back may take another's last, but never a default one: so three rounds are enough.
    fn prevent_lock_out(&mut self, defaults: &Self, listing: &Listing, warnings: &mut Vec<Error>) {
        for _ in self.controls.guarded() {
            let Some(action) = self
                .locked_out()
                .filter(|&action| !defaults.of(action).is_empty())
            else {
                return;
            };
            let was_empty = self.of(action).is_empty();
            let regained = defaults
                .of(action)
                .iter()
                .filter(|binding| was_empty || binding.is_key());
            for &binding in regained.clone() {
                for holder in self
                    .rivals(action, binding)
                    .chain([action])
                    .collect::<Vec<_>>()
                {
                    self.unbind(holder, binding);
                }
                self.of_mut(action).push(binding);
            }
            let (name, keys) = (
                self.controls.full_name(action),
                regained.map(|it| format!("`{it}`")),
            );
            let keys = keys.collect::<Vec<_>>().join(", ");
            let warning = Error::new(format_args!(
                "`{name}` needs a key of its own, so it keeps {keys}"
            ));
            warnings.push(locate(
                listing,
                action,
                warning.help("without it you could be locked out of the menus"),
            ));
        }
    }
}

fn locate(listing: &Listing, action: ActionId, warning: Error) -> Error {
    match listing.get(&action) {
        Some(listed) => listed.name.locate(warning),
        None => warning,
    }
}

fn read<'a>(root: Node<'a>, controls: &Controls, options: &mut Options) -> Result<Listing<'a>> {
    root.check_format(FORMAT)?;
    let sections = [controls.contexts(), vec!["options", "format"]].concat();
    let (mut listing, mut seen) = (Listing::new(), Vec::new());
    for Entry { key, value } in root.entries()? {
        let section = sections[key
            .one_of("context", &sections)
            .map_err(|error| misplaced(key, controls, error))?];
        if seen.contains(&section) {
            return Err(key.repeated());
        }
        seen.push(section);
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
        let action = actions[key
            .one_of("action", &names)
            .map_err(|error| misplaced(key, controls, error))?];
        let mut inputs: Vec<(Binding, Node)> = Vec::new();
        for item in value.items() {
            let binding = read_binding(item)?;
            if inputs.iter().all(|&(earlier, _)| earlier != binding) {
                inputs.push((binding, item));
            }
        }
        if listing
            .insert(action, Listed { name: key, inputs })
            .is_some()
        {
            return Err(key.repeated());
        }
    }
    Ok(())
}

pub(super) fn read_binding(item: Node) -> Result<Binding> {
    item.text()?.parse().map_err(|error| item.locate(error))
}

/// A real action in the wrong place gets better help than a near spelling.
fn misplaced(key: Node, controls: &Controls, error: Error) -> Error {
    let name = key.name().unwrap_or_default();
    match controls
        .contexts()
        .into_iter()
        .find(|context| controls.find(context, &name).is_some())
    {
        Some(context) => error.help(format_args!("`{name}` belongs inside `{context}: {{ … }}`")),
        None => error,
    }
}

fn read_options(section: Node, controls: &Controls, options: &mut Options) -> Result<()> {
    let [opposite, dead_zone, speed, toggle, turbo] =
        section.fields(["opposite", "dead_zone", "speed", "toggle", "turbo"])?;
    options.opposite = opposite.map_or(Ok(options.opposite), Node::parse)?;
    options.dead_zone = dead_zone.map_or(Ok(options.dead_zone), |node| {
        number(node, Options::DEAD_ZONES, "percent")
    })?;
    options.speed = speed.map_or(Ok(options.speed), |node| {
        number(node, Options::SPEEDS, "percent")
    })?;
    if let Some(toggle) = toggle {
        options.toggle = toggle
            .items()
            .map(|item| read_action(item, controls))
            .collect::<Result<_>>()?;
    }
    if let Some(turbo) = turbo {
        options.turbo.clear();
        for Entry { key, value } in turbo.entries()? {
            let rate = number(value, Options::TURBO_RATES, "presses a second")?;
            if options
                .turbo
                .insert(read_action(key, controls)?, rate)
                .is_some()
            {
                return Err(key.repeated());
            }
        }
    }
    Ok(())
}

/// `Jump`, or `"menu.Down"` for an action outside play.
pub(super) fn read_action(node: Node, controls: &Controls) -> Result<ActionId> {
    let text = node.text()?;
    let found = match text.split_once('.') {
        Some((context, name)) => controls.find(&context.trim().to_lowercase(), name.trim()),
        None => controls
            .contexts()
            .into_iter()
            .find_map(|context| controls.find(context, text.trim())),
    };
    found.ok_or_else(|| {
        let names: Vec<String> = controls
            .ids()
            .map(|action| controls.full_name(action))
            .collect();
        node.locate(Error::unknown(
            "action",
            &text,
            names.iter().map(String::as_str),
        ))
    })
}

fn number(node: Node, range: RangeInclusive<u8>, unit: &str) -> Result<u8> {
    let expected = format!("expected {} to {} {unit}", range.start(), range.end());
    let number = node.parse::<i64>().map_err(|error| error.help(&expected))?;
    let within = u8::try_from(number)
        .ok()
        .filter(|number| range.contains(number));
    within.ok_or_else(|| node.error(format_args!("{number} is out of range: {expected}")))
}
