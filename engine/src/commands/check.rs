//! The command `check`, which works out a file's kind and validates it.

use std::path::{Path, PathBuf};

use super::environment::{print_escaped, print_warnings};
use super::{Environment, Exit};
use crate::app::default_bindings;
use crate::assets::{Assets, is_asset_list};
use crate::files::{self, Data, Kind, folder_of};
use crate::input::Bindings;
use crate::page::is_page;
use crate::replay::{LevelRef, bundled_text, import_level_file, level_ids};
use crate::sim::Simulation;
use crate::stock::{self, Hooks, PortablePack, View};
use crate::text::{Node, Source};
use crate::wording::{count, nearest};
use crate::{Error, Result};

const KINDS_HELP: &str =
    "`check` takes bindings, levels, packs and asset lists; `verify` takes replays";
const OTHER_FILES_HELP: &str = "the game reports faults in its other files as it loads them";
/// How many of a file's fields are looked at to guess its kind.
const MAX_FIELDS: usize = 100;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Bindings, levels, packs or asset lists, told apart by their content
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        let defaults = default_bindings(&stock::base_bindings::<V>(), &environment.data)
            .map_err(Error::unusable)?;
        let data = &environment.data;
        let check = |path: &Path| match (hooks.check_file)(path, data) {
            Some(kind) => Ok(Valid::new(kind?, Vec::new())),
            None => check_file::<V::Game>(path, &defaults, data, V::asset_warnings),
        };
        let mut exit = Exit::Yes;
        for path in &self.files {
            let verdict = match hooks.packs_for(path, data) {
                Some(packs) => report_pack(path, (packs.read)(path, data), &check)?,
                None => report(path, check(path))?,
            };
            exit = exit.max(verdict);
        }
        Ok(exit)
    }
}

fn report(path: &Path, checked: Result<Valid>) -> Result<Exit> {
    let Valid { kind, warnings } = match checked {
        Ok(valid) => valid,
        Err(error) => return Ok(Exit::report(&error)),
    };
    print_warnings(&warnings);
    let mut line = format!("ok {}: {kind}", path.display());
    if !warnings.is_empty() {
        line += &format!(", with {}", count(warnings.len(), "warning"));
    }
    print_escaped(&line)?;
    Ok(Exit::Yes)
}

/// Reports on each level of a pack, and then on the pack if all of them are sound.
fn report_pack<S: Simulation>(
    path: &Path,
    pack: Result<PortablePack<S>>,
    check: &dyn Fn(&Path) -> Result<Valid>,
) -> Result<Exit> {
    let pack = match pack {
        Ok(pack) => pack,
        Err(error) => return Ok(Exit::report(&error)),
    };
    let mut exit = Exit::Yes;
    for (level, _) in &pack.levels {
        if let LevelRef::File(path) = level {
            exit = exit.max(report(path, check(path))?);
        }
    }
    for fault in pack.faults {
        exit = exit.max(Exit::report(&fault.usable()));
    }
    if exit == Exit::Yes {
        let levels = count(pack.levels.len(), "level");
        print_escaped(&format!("ok {}: a pack of {levels}", path.display()))?;
    }
    Ok(exit)
}

/// A file that passed the check.
struct Valid {
    kind: &'static str,
    warnings: Vec<Error>,
}

impl Valid {
    fn new(kind: &'static str, warnings: Vec<Error>) -> Self {
        Self { kind, warnings }
    }
}

fn check_file<S: Simulation>(
    path: &Path,
    defaults: &Bindings,
    data: &Data,
    asset_warnings: fn(&S::Level, Option<Node>, &Data) -> Vec<Error>,
) -> Result<Valid> {
    let bytes = files::read(path)?;
    let source = Source::decode(path.display().to_string(), bytes)
        .map_err(|error| error.help(KINDS_HELP))?;
    let art_warnings = |level: &S::Level| LevelRef::File(path.into()).load_art::<S>(level, data);
    let check_import = |error_if_unknown: Error| {
        let imported = import_level_file::<S>(&source, path, data).ok_or(error_if_unknown)?;
        let (level, mut warnings) = imported?;
        for warning in asset_warnings(&level, None, data) {
            warnings.push(warning.in_file(source.name()));
        }
        warnings.extend(art_warnings(&level));
        Ok(Valid::new("a level to import", warnings))
    };
    let root = match source.root() {
        Ok(root) if S::is_for_import(root) => return check_import(Error::new("this is no level")),
        Ok(root) => root,
        Err(_) if is_page(source.text()) => {
            let error = Error::new("this is a web page").help(KINDS_HELP);
            return Err(error.in_file(source.name()).unusable());
        }
        Err(_) if source.is_blank() => return Ok(Valid::new("bindings", Vec::new())),
        Err(_) if is_asset_list(&source) => return check_asset_list(&source, path, data),
        Err(syntax_error) => return check_import(syntax_error),
    };

    // A game's level may have any fields, so the kind is guessed only of a file that is not one.
    let level_error = match S::read_level(root, Some(data)) {
        Ok(level) => {
            let mut warnings = S::doubt_level(&level, root);
            warnings.extend(asset_warnings(&level, Some(root), data));
            warnings.extend(art_warnings(&level));
            return Ok(Valid::new("a level", warnings));
        }
        Err(error) => error,
    };
    if Kind::of_fields(root) == Some(Kind::Replay) {
        return Err(root.error("this is a replay").help(KINDS_HELP).unusable());
    }
    if looks_like_bindings(root, defaults) {
        let (_, warnings) = defaults.changed_by(&source)?;
        return Ok(Valid::new("bindings", warnings));
    }
    if looks_like_level(root, data) {
        return Err(level_error);
    }
    let error = root.error("this is not a level, a pack, bindings or an asset list");
    Err(error.help(OTHER_FILES_HELP).unusable())
}

fn check_asset_list(list: &Source, path: &Path, data: &Data) -> Result<Valid> {
    let read_asset = |name: &str| {
        files::read(&folder_of(path).join(name)).or_else(|error| {
            // A file that is not beside the list may be built in, as under `--data`.
            let built_in = data.bytes(&format!("assets/{name}"));
            built_in.map_err(|_| Error::new(format_args!("`{name}`: {}", error.message())))
        })
    };
    Assets::from_list(list, &read_asset)?;
    Ok(Valid::new("an asset list", Vec::new()))
}

/// The names of a file's first fields, without `format`, which every kind of file has.
fn field_names(root: Node) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for entry in root.entries().ok()?.take(MAX_FIELDS) {
        if let Ok(name) = entry.key.text()
            && name != "format"
        {
            names.push(name.into_owned());
        }
    }
    Some(names)
}

/// Whether any field is named about like one of a bundled level's. In doubt, the answer is yes.
///
/// The bundled levels are the evidence, since only the game knows what fields a level has.
fn looks_like_level(root: Node, data: &Data) -> bool {
    let data = data.without_overlay();
    let mut level_fields = Vec::new();
    for id in level_ids(&data) {
        if let Ok(source) = bundled_text(&id, &data)
            && let Ok(level) = source.root()
            && let Some(names) = field_names(level)
        {
            level_fields.extend(names);
        }
    }
    let Some(names) = field_names(root) else {
        return true;
    };
    let is_level_field =
        |name: &String| nearest(name, level_fields.iter().map(String::as_str)).is_some();
    level_fields.is_empty() || names.iter().any(is_level_field)
}

/// Whether a field is a section of bindings, or half of them are misspelled sections or actions.
fn looks_like_bindings(root: Node, defaults: &Bindings) -> bool {
    let Some(names) = field_names(root) else {
        return false;
    };
    if root.field("map").is_some() {
        return false;
    }
    let controls = &defaults.controls;
    let mut sections = controls.contexts();
    sections.push("options");

    let mut hints = 0;
    for name in &names {
        let is_named = |other: &str| other.eq_ignore_ascii_case(name);
        if sections.iter().any(|section| is_named(section)) {
            return true;
        }
        let is_action = controls.ids().any(|id| is_named(&controls.info(id).name));
        if is_action || nearest(name, sections.iter().copied()).is_some() {
            hints += 1;
        }
    }
    2 * hints >= names.len()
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
        let data = Data::new(Vec::new());
        let valid =
            check_file::<Other>(file.path(), &defaults, &data, |_, _, _| Vec::new()).unwrap();
        assert_eq!(valid.kind, "a level");
        assert_eq!(valid.warnings, []);
    }
}
