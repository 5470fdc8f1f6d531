use std::path::{Path, PathBuf};

use super::shell::print;
use super::{Exit, Shell};
use crate::app::{default_bindings, print_error};
use crate::assets::{Assets, is_asset_list};
use crate::files::{self, Data, folder_of};
use crate::input::Bindings;
use crate::replay::{bundled_text, level_ids, read_foreign};
use crate::sim::Simulation;
use crate::stock::{self, View};
use crate::text::{Node, Source};
use crate::wording::{count, nearest, printable};
use crate::{Error, Result};

const OTHER_FILES: &str = "the game reports faults in its other files as it loads them";

#[derive(clap::Args)]
pub(super) struct Check {
    /// Bindings, levels or asset lists, told apart by their content
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run<V: View>(self, shell: &Shell) -> Result<Exit> {
        let defaults =
            default_bindings(&stock::bindings::<V>(), &shell.data).map_err(Error::unusable)?;
        let mut exit = Exit::Yes;
        for path in &self.files {
            match check::<V::Game>(path, &defaults, &shell.data) {
                Ok((kind, warnings)) => {
                    warnings
                        .iter()
                        .for_each(|warning| print_error("warning", warning));
                    let warned = if warnings.is_empty() {
                        String::new()
                    } else {
                        format!(", with {}", count(warnings.len(), "warning"))
                    };
                    print(printable(&format!("ok {}: {kind}{warned}", path.display())))?;
                }
                Err(error) => exit = exit.max(Exit::report(&error)),
            }
        }
        Ok(exit)
    }
}

/// Returns the kind of file, and warnings.
fn check<S: Simulation>(
    path: &Path,
    defaults: &Bindings,
    data: &Data,
) -> Result<(&'static str, Vec<Error>)> {
    let use_verify = |error: Error| {
        error.help("`check` takes bindings, levels and asset lists; `verify` takes replays")
    };
    let bytes = files::read(path)?;
    let source = Source::decode(path.display().to_string(), bytes).map_err(use_verify)?;
    let root = match source.root() {
        Ok(root) => root,
        Err(_) if source.is_blank() => return Ok(("bindings", Vec::new())),
        Err(_) if is_asset_list(&source) => {
            // A path that is not beside the list may be a built-in file, as under `--data`.
            let read = |name: &str| {
                let missing =
                    |error: Error| Error::new(format_args!("`{name}`: {}", error.message()));
                files::read(&folder_of(path).join(name)).or_else(|error| {
                    data.bytes(&format!("assets/{name}"))
                        .map_err(|_| missing(error))
                })
            };
            return Assets::from_list(&source, &read).map(|_| ("an asset list", Vec::new()));
        }
        Err(error) => {
            let (_, warnings) = read_foreign::<S>(&source, path, data).unwrap_or(Err(error))?;
            return Ok(("a level to import", warnings));
        }
    };
    // Another game's level may have any fields, so the kind is guessed only of a file that is not one.
    match S::read_level(root, Some(data)) {
        Ok(level) => Ok(("a level", S::doubt_level(&level, root))),
        Err(_) if root.field("inputs").is_some() => {
            Err(use_verify(root.error("this is a replay")).unusable())
        }
        Err(_) if is_bindings(root, defaults) => Ok(("bindings", defaults.changed_by(&source)?.1)),
        Err(error) if is_like_a_level(root, data) => Err(error),
        Err(_) => Err(root
            .error("this is not a level, bindings or an asset list")
            .help(OTHER_FILES)
            .unusable()),
    }
}

/// The first fields of a file, less the one that every kind has.
fn field_names(root: Node) -> Option<Vec<String>> {
    let names = root
        .entries()
        .ok()?
        .take(100)
        .filter_map(|entry| Some(entry.key.text().ok()?.into_owned()));
    Some(names.filter(|name| name != "format").collect())
}

/// Only the game knows what fields a level has, so this goes by its bundled levels. In doubt, it says yes.
fn is_like_a_level(root: Node, data: &Data) -> bool {
    let data = data.without_overlay();
    let fields_of = |id: String| field_names(bundled_text(&id, &data).ok()?.root().ok()?);
    let known: Vec<_> = level_ids(&data)
        .into_iter()
        .filter_map(fields_of)
        .flatten()
        .collect();
    let is_known = |name: &String| nearest(name, known.iter().map(String::as_str)).is_some();
    known.is_empty() || field_names(root).is_none_or(|names| names.iter().any(is_known))
}

/// A misspelled context or a stray action still shows which kind was meant.
fn is_bindings(root: Node, defaults: &Bindings) -> bool {
    let controls = &defaults.controls;
    let sections = [controls.contexts(), vec!["options"]].concat();
    let is_action = |name: &str| {
        controls
            .ids()
            .any(|action| controls.info(action).name.eq_ignore_ascii_case(name))
    };
    let Some(names) = field_names(root) else {
        return false;
    };
    let is_section = |name: &String| {
        sections
            .iter()
            .any(|section| section.eq_ignore_ascii_case(name))
    };
    let telling = names
        .iter()
        .filter(|name| nearest(name, sections.iter().copied()).is_some() || is_action(name));
    root.field("map").is_none()
        && (names.iter().any(is_section) || 2 * telling.count() >= names.len())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::files::BuiltIn;
    use crate::input::Controls;
    use crate::sim::{Schedule, Setup};

    crate::actions! { enum Move in "play" { Jump } }
    crate::components! { struct Parts {} }

    struct Other;

    impl Simulation for Other {
        const NAME: &'static str = "other";

        type Action = Move;
        type Components = Parts;
        type Globals = ();
        type Level = BTreeMap<String, u8>;

        fn files() -> Vec<BuiltIn> {
            Vec::new()
        }

        fn read_level(node: Node, _: Option<&Data>) -> Result<Self::Level> {
            node.parse()
        }

        fn new(_: &Setup<Self>) -> Self {
            Self
        }

        fn schedule(&self) -> Schedule<Self> {
            Schedule::default()
        }
    }

    #[test]
    fn a_level_whose_fields_look_like_bindings_is_still_a_level() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(player: 3, jump: 2)").unwrap();
        let defaults = Bindings::new(Controls::default().with::<Move>());
        assert_eq!(
            check::<Other>(file.path(), &defaults, &Data::new(Vec::new())),
            Ok(("a level", Vec::new()))
        );
    }
}
