//! The command `bindings`, which shows the controls or starts a file of them.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::environment::{print, print_warnings};
use super::{Environment, Exit};
use crate::app::{default_bindings, print_message, user_bindings};
use crate::files::{AtomicFile, info};
use crate::input::{ActionId, Binding, Bindings, Controls, input_names};
use crate::stock::{self, View};
use crate::wording::printable;
use crate::{Error, Result};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the controls in effect: the defaults, as your file changes them
    Show {
        /// Print JSON: each context, with each action's inputs
        #[arg(long)]
        json: bool,
    },
    /// Print where your bindings file is, or would be
    Path,
    /// Write a commented file to start from. An existing file is never overwritten
    Init {
        /// The name of a file in bindings/
        #[arg(default_value = "default")]
        preset: String,
    },
    /// List the name of every key, button and axis
    Inputs,
}

impl Command {
    pub fn run<V: View>(self, environment: &Environment) -> Result<Exit> {
        let text = match self {
            Self::Show { json: true } => to_json(&load_bindings::<V>(environment)?).to_string(),
            Self::Show { json: false } => to_ron(&load_bindings::<V>(environment)?),
            Self::Path => printable(&environment.bindings_path()?.to_string_lossy()),
            Self::Init { preset } => {
                printable(&write_preset(&preset, environment)?.to_string_lossy())
            }
            Self::Inputs => list_inputs(),
        };
        print(text)?;
        Ok(Exit::Yes)
    }
}

/// Loads the defaults as the user's file changes them, and prints any warnings.
fn load_bindings<V: View>(environment: &Environment) -> Result<Bindings> {
    let path = environment.bindings_to_read()?;
    let defaults = default_bindings(&stock::base_bindings::<V>(), &environment.data)
        .map_err(Error::unusable)?;
    let (bindings, warnings) = user_bindings(&defaults, &path).map_err(Error::unusable)?;
    print_warnings(&warnings);
    Ok(bindings)
}

/// Copies a preset to the user's bindings file, and returns that file's path.
fn write_preset(preset: &str, environment: &Environment) -> Result<PathBuf> {
    let presets = environment.data.file_stems("bindings", ".ron");
    let path = environment.bindings_path()?;
    let normalise = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let wanted = normalise(preset);
    let Some(name) = presets.iter().find(|name| normalise(name) == wanted) else {
        let known = presets.iter().map(String::as_str);
        return Err(Error::unknown("preset", preset, known).unusable());
    };
    let draft = AtomicFile::new(&path)?;
    if info(&path).is_ok_and(|info| info.size_bytes > 0) {
        return Err(Error::new("there is a file here already")
            .help("edit it, or move it away first")
            .in_file(path.display())
            .unusable());
    }
    draft.replace_with(&environment.data.bytes(&format!("bindings/{name}.ron"))?)?;
    print_message(format_args!(
        "Wrote the preset `{}`. Edit the file, and a running game follows when you save.",
        printable(name)
    ));
    Ok(path)
}

/// One line for each key, button and axis: its name, and then its aliases.
fn list_inputs() -> String {
    let mut lines = Vec::new();
    for (name, aliases) in input_names() {
        let line = format!("{name:20} {}", aliases.join("  "));
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// The actions of a context, with each stick as its directions.
fn bindable_actions(controls: &Controls, context: &str) -> impl Iterator<Item = ActionId> {
    let actions = controls.in_context(context);
    actions.filter(|&action| !controls.info(action).has_directions())
}

fn bound_inputs(bindings: &Bindings, action: ActionId) -> Vec<String> {
    bindings
        .inputs(action)
        .iter()
        .map(Binding::to_string)
        .collect()
}

fn to_json(bindings: &Bindings) -> Value {
    let controls = &bindings.controls;
    let mut contexts = Map::new();
    for context in controls.contexts() {
        let mut actions = Map::new();
        for action in bindable_actions(controls, context) {
            let name = controls.info(action).name.clone();
            actions.insert(name, bound_inputs(bindings, action).into());
        }
        contexts.insert(context.to_owned(), actions.into());
    }
    contexts.into()
}

/// A bindings file that spells everything out.
fn to_ron(bindings: &Bindings) -> String {
    let controls = &bindings.controls;
    let mut lines = vec!["(".to_owned()];
    let format = bindings.lowest_format();
    if format > 1 {
        lines.push(format!("    format: {format},"));
    }
    for context in controls.contexts() {
        lines.push(format!("    {context}: {{"));
        for action in bindable_actions(controls, context) {
            let name = &controls.info(action).name;
            let inputs = bound_inputs(bindings, action);
            lines.push(format!("        {name}: {inputs:?},"));
        }
        lines.push("    },".to_owned());
    }
    lines.push(format!("    options: {},", options_to_ron(bindings)));
    lines.push(")".to_owned());
    lines.join("\n")
}

fn options_to_ron(bindings: &Bindings) -> String {
    let controls = &bindings.controls;
    let options = &bindings.options;
    let toggle: Vec<String> = options
        .toggle
        .iter()
        .map(|&action| controls.name_in_file(action))
        .collect();
    let turbo: Vec<String> = options
        .turbo
        .iter()
        .map(|(&action, rate)| format!("{}: {rate}", controls.name_in_file(action)))
        .collect();
    let mut sticks = String::new();
    for (&action, stick) in &options.sticks {
        let fields = stick
            .fields()
            .map(|(name, value)| format!("{name}: {value}"));
        sticks += &format!(
            "        {}: ({}),\n",
            controls.name_in_file(action),
            fields.join(", ")
        );
    }
    if !sticks.is_empty() {
        sticks = format!(", sticks: {{\n{sticks}    }}");
    }
    format!(
        "(opposite: {:?}, dead_zone: {}, speed: {}, toggle: [{}], turbo: {{{}}}{sticks})",
        options.opposite,
        options.dead_zone,
        options.speed,
        toggle.join(", "),
        turbo.join(", ")
    )
}
