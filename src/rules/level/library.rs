//! The prefabs and the legend that a level is built from: the game's own, plus the level's changes.

use std::collections::{BTreeMap, BTreeSet};

use reprise_engine::files::Data;
use reprise_engine::text::{Entry, Node};
use reprise_engine::value::Name;
use reprise_engine::wording::nearest;
use reprise_engine::{Error, Result};

use super::Prefab;
use super::constraints::{check_components, references};
use crate::rules::components::{Carries, Driven, Feedback, Gate, Hero, Plate, Recorder, Rooms};

/// How deep children may nest. A child may carry a child of its own, but not without end.
const MAX_CARRY_DEPTH: usize = 4;
const MAX_PREFABS: usize = 1000;

/// Whether a prefab has a component that came with echoes.
pub(crate) fn is_for_echoes(prefab: &Prefab) -> bool {
    prefab.has::<Recorder>()
        || prefab.has::<Plate>()
        || prefab.has::<Gate>()
        || prefab.has::<Driven>()
        || prefab.has::<Rooms>()
        || prefab.has::<Feedback>()
}

/// Whether a definition changes the prefab of its name, rather than making a new one.
///
/// A level for release 0.1 may have a `gate` of its own, which must not turn into the game's.
fn is_change_of(existing: &Prefab, definition: Node) -> bool {
    let is_named = |component| definition.field(component).is_some();
    existing.has::<Hero>()
        || !is_for_echoes(existing)
        || ["Recorder", "Plate", "Gate", "Driven"]
            .into_iter()
            .any(is_named)
}

/// The prefabs that a level can use, and the map symbols that stand for them.
#[derive(Default)]
pub(crate) struct PrefabLibrary {
    pub legend: BTreeMap<char, Name>,
    pub prefabs: BTreeMap<Name, Prefab>,
}

impl PrefabLibrary {
    /// Applies a level's `prefabs` and `legend` fields over the game's own, or over nothing if
    /// there is no `data`.
    pub fn new(data: Option<&Data>, prefabs: Option<Node>, legend: Option<Node>) -> Result<Self> {
        let mut library = Self::default();
        if let Some(data) = data {
            // These are apart, so that a user's `prefabs.ron` for release 0.1 still serves.
            for path in ["assets/echo_prefabs.ron", "assets/prefabs.ron"] {
                let file = data.text(path)?;
                let [prefabs, legend] = file.root()?.fields(["prefabs", "legend"])?;
                library.extend(prefabs, legend)?;
            }
        }
        library.extend(prefabs, legend)?;
        Ok(library)
    }

    /// Whether another prefab refers to this one, such as by firing or carrying it.
    pub fn is_referenced(&self, name: Name) -> bool {
        self.prefabs
            .values()
            .flat_map(references)
            .any(|reference| reference.target == name)
    }

    /// Adds a file's `prefabs` and `legend` fields.
    fn extend(&mut self, prefabs: Option<Node>, legend: Option<Node>) -> Result<()> {
        if let Some(prefabs) = prefabs {
            let definitions = self.add_prefabs(prefabs)?;
            for (name, &node) in &definitions {
                self.check(&self.prefabs[name], node)?;
            }
            self.check_references_to(&definitions)?;
        }
        if let Some(legend) = legend {
            self.add_legend(legend)?;
        }
        Ok(())
    }

    /// Returns where each prefab was defined. One that exists already keeps whatever its new
    /// definition leaves out.
    fn add_prefabs<'a>(&mut self, prefabs: Node<'a>) -> Result<BTreeMap<Name, Node<'a>>> {
        let mut definitions = BTreeMap::new();
        for Entry { key, value, .. } in prefabs.entries()? {
            let name: Name = key.parse()?;
            if definitions.insert(name, value).is_some() {
                return Err(key.repeated());
            }
            if definitions.len() > MAX_PREFABS {
                let message = format!("more prefabs than the limit of {MAX_PREFABS}");
                return Err(key.error(message).unusable());
            }
            let prefab = match self.prefabs.get(&name) {
                Some(existing) if is_change_of(existing, value) => value.parse_over(existing)?,
                _ => value
                    .parse()
                    .map_err(|error| self.suggest_existing_name(name, error))?,
            };
            self.prefabs.insert(name, prefab);
        }
        Ok(definitions)
    }

    /// Checks that each changed prefab still suits the older prefabs that refer to it.
    fn check_references_to(&self, definitions: &BTreeMap<Name, Node>) -> Result<()> {
        for (user, prefab) in &self.prefabs {
            for reference in references(prefab) {
                let target = reference.target;
                let Some(node) = definitions.get(&target) else {
                    continue;
                };
                let fault = match reference.fault(&self.prefabs[&target]) {
                    Some(fault) => fault,
                    None if self.nests_too_deep(prefab) => "nests too deep",
                    None => continue,
                };
                return Err(node.error(format!("`{user}` uses `{target}`, which now {fault}")));
            }
        }
        Ok(())
    }

    fn add_legend(&mut self, legend: Node) -> Result<()> {
        let mut symbols = BTreeSet::new();
        for Entry { key, value, .. } in legend.entries()? {
            let Ok(symbol) = key.text()?.parse::<char>() else {
                return Err(key.expected("one character"));
            };
            if matches!(symbol, '.' | ' ') {
                return Err(key.error("`.` and a space are always empty"));
            }
            if !symbols.insert(symbol) {
                return Err(key.repeated());
            }
            let name = self.find(&value.text()?, value)?;
            self.legend.insert(symbol, name);
        }
        Ok(())
    }

    /// Adds help to the error from parsing a new prefab. One that lacks a field may be meant as a
    /// change to an existing prefab, under a misspelled name.
    fn suggest_existing_name(&self, name: Name, error: Error) -> Error {
        if error.help_text().is_none()
            && !self.prefabs.contains_key(&name)
            && let Some(existing) = nearest(name.as_str(), self.names())
        {
            let help = format!("`{name}` is a new prefab; did you mean to change `{existing}`?");
            return error.help(help);
        }
        error
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.prefabs.keys().map(Name::as_str)
    }

    /// Looks up a prefab's name. If there is no such prefab, the error points at `node`.
    pub fn find(&self, name: &str, node: Node) -> Result<Name> {
        match name.parse::<Name>() {
            Ok(known) if self.prefabs.contains_key(&known) => Ok(known),
            _ => Err(node.locate(Error::unknown("prefab", name, self.names()))),
        }
    }

    /// Refuses a prefab with anything that the rules would have to ignore. `node` is its text.
    pub fn check(&self, prefab: &Prefab, node: Node) -> Result<()> {
        let node_of = |component: &str| node.field(component).unwrap_or(node);
        for reference in references(prefab) {
            let component = node_of(reference.component);
            let field = component.field(reference.field).unwrap_or(component);
            let target = self.find(reference.target.as_str(), field)?;
            if let Some(fault) = reference.fault(&self.prefabs[&target]) {
                return Err(field.error(format!("`{target}` {fault}")));
            }
        }
        if self.nests_too_deep(prefab) {
            let message = format!("children nest deeper than the limit of {MAX_CARRY_DEPTH}");
            return Err(node_of("Carries").error(message));
        }
        check_components(prefab)
            .map_err(|violation| node_of(violation.component).error(violation.message))
    }

    fn nests_too_deep(&self, prefab: &Prefab) -> bool {
        self.entity_count(prefab) > 1 + MAX_CARRY_DEPTH
    }

    /// How many entities a prefab spawns, children included. The count stops just past the limit,
    /// because a prefab may carry itself.
    pub fn entity_count(&self, prefab: &Prefab) -> usize {
        let child_of = |parent: &&Prefab| self.prefabs.get(&parent.get::<Carries>()?.prefab);
        std::iter::successors(Some(prefab), child_of)
            .take(MAX_CARRY_DEPTH + 2)
            .count()
    }

    /// The named prefabs, and all that they refer to, directly or not.
    pub fn with_dependencies(&self, mut pending: BTreeSet<Name>) -> BTreeMap<Name, Prefab> {
        let mut used = BTreeMap::new();
        while let Some(name) = pending.pop_first() {
            if !used.contains_key(&name)
                && let Some(prefab) = self.prefabs.get(&name)
            {
                pending.extend(references(prefab).map(|reference| reference.target));
                used.insert(name, prefab.clone());
            }
        }
        used
    }
}
