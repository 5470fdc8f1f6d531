use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::shell::print;
use super::{Exit, Shell};
use crate::app::{default_bindings, print_error, say, user_bindings};
use crate::files::write_atomically;
use crate::input::{ActionId, Binding, Bindings, input_names};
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
    pub fn run<V: View>(self, shell: &Shell) -> Result<Exit> {
        match self {
            Self::Show { json } => {
                let path = shell.bindings_to_read()?;
                let loaded = default_bindings(&stock::bindings::<V>(), &shell.data)
                    .and_then(|it| user_bindings(&it, &path));
                let (bindings, warnings) = loaded.map_err(Error::unusable)?;
                warnings
                    .iter()
                    .for_each(|warning| print_error("warning", warning));
                print(if json {
                    as_json(&bindings).to_string()
                } else {
                    as_ron(&bindings)
                })?
            }
            Self::Path => print(printable(&shell.bindings_path()?.to_string_lossy()))?,
            Self::Init { preset } => init(&preset, shell)?,
            Self::Inputs => {
                let line = |(name, others): (String, Vec<String>)| {
                    format!("{name:20} {}", others.join("  "))
                        .trim_end()
                        .to_owned()
                };
                print(input_names().map(line).collect::<Vec<_>>().join("\n"))?
            }
        };
        Ok(Exit::Yes)
    }
}

fn init(preset: &str, shell: &Shell) -> Result<bool> {
    let (presets, path) = (shell.data.names("bindings", ".ron"), shell.bindings_path()?);
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let Some(name) = presets.iter().find(|name| letters(name) == letters(preset)) else {
        return Err(
            Error::unknown("preset", preset, presets.iter().map(String::as_str)).unusable(),
        );
    };
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        let error =
            Error::new("there is a file here already").help("edit it, or move it away first");
        return Err(error.in_file(path.display()).unusable());
    }
    write_atomically(&path, &shell.data.bytes(&format!("bindings/{name}.ron"))?)?;
    say(format_args!(
        "Wrote the preset `{}`. Edit the file, and a running game follows when you save.",
        printable(name)
    ));
    print(printable(&path.to_string_lossy()))
}

fn inputs(bindings: &Bindings, action: ActionId) -> Vec<String> {
    bindings.of(action).iter().map(Binding::to_string).collect()
}

fn as_json(bindings: &Bindings) -> Value {
    let controls = &bindings.controls;
    let entry = |action| {
        (
            controls.info(action).name.to_owned(),
            json!(inputs(bindings, action)),
        )
    };
    let section = |context: &str| {
        (
            context.to_owned(),
            controls
                .in_context(context)
                .map(entry)
                .collect::<Map<_, _>>(),
        )
    };
    controls.contexts().into_iter().map(section).collect()
}

/// A bindings file that spells everything out.
fn as_ron(bindings: &Bindings) -> String {
    let (controls, options) = (&bindings.controls, &bindings.options);
    let mut text = "(\n".to_owned();
    for context in controls.contexts() {
        let entry = |action| {
            format!(
                "        {}: {:?},\n",
                controls.info(action).name,
                inputs(bindings, action)
            )
        };
        let _ = writeln!(
            text,
            "    {context}: {{\n{}    }},",
            controls.in_context(context).map(entry).collect::<String>()
        );
    }
    let toggle: Vec<String> = options
        .toggle
        .iter()
        .map(|&action| controls.spelling(action))
        .collect();
    let turbo: Vec<String> = options
        .turbo
        .iter()
        .map(|(&action, rate)| format!("{}: {rate}", controls.spelling(action)))
        .collect();
    let numbers = format!(
        "opposite: {:?}, dead_zone: {}, speed: {}",
        options.opposite, options.dead_zone, options.speed
    );
    format!(
        "{text}    options: ({numbers}, toggle: [{}], turbo: {{{}}}),\n)",
        toggle.join(", "),
        turbo.join(", ")
    )
}
