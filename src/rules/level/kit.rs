//! The prefabs and the legend that a level is built from: the game's own, as the level changes them.

use std::collections::{BTreeMap, BTreeSet};

use reprise_engine::files::Data;
use reprise_engine::text::{Entry, Node};
use reprise_engine::value::Name;
use reprise_engine::wording::nearest;
use reprise_engine::{Error, Result};

use super::Prefab;
use super::fit::{mentions, misfit, misuse};
use crate::rules::components::Carries;

/// A child may carry a child of its own, but not without end.
const MAX_CARRIED: usize = 4;
const MAX_PREFABS: usize = 1000;

#[derive(Default)]
pub(crate) struct Kit {
    pub legend: BTreeMap<char, Name>,
    pub prefabs: BTreeMap<Name, Prefab>,
}

impl Kit {
    /// The game's own, if there is `data`, as a level's two fields change them.
    pub fn new(data: Option<&Data>, prefabs: Option<Node>, legend: Option<Node>) -> Result<Self> {
        let mut kit = Self::default();
        if let Some(data) = data {
            let file = data.text("assets/prefabs.ron")?;
            let [prefabs, legend] = file.root()?.fields(["prefabs", "legend"])?;
            kit.extend(prefabs, legend)?;
        }
        kit.extend(prefabs, legend).map(|()| kit)
    }

    /// Whether another prefab fires or carries this one.
    pub fn is_a_part(&self, name: Name) -> bool {
        self.prefabs
            .values()
            .flat_map(mentions)
            .any(|(.., part)| part == name)
    }

    /// Adds a file's `prefabs` and `legend` fields. A prefab that exists already keeps what the file leaves out.
    fn extend(&mut self, prefabs: Option<Node>, legend: Option<Node>) -> Result<()> {
        let mut defined = BTreeMap::new();
        for Entry { key, value, .. } in prefabs
            .map(Node::entries)
            .transpose()?
            .into_iter()
            .flatten()
        {
            let name: Name = key.parse()?;
            if defined.insert(name, value).is_some() {
                return Err(key.repeated());
            }
            if defined.len() > MAX_PREFABS {
                return Err(key
                    .error(format_args!("more prefabs than the limit of {MAX_PREFABS}"))
                    .unusable());
            }
            let prefab = match self.prefabs.get(&name) {
                Some(old) => value.parse_over(old)?,
                None => value
                    .parse()
                    .map_err(|error| self.doubt_name(name, error))?,
            };
            self.prefabs.insert(name, prefab);
        }
        defined
            .iter()
            .try_for_each(|(name, &node)| self.check(&self.prefabs[name], node))?;
        // A change must also suit the older prefabs that use the one changed.
        for (user, prefab) in &self.prefabs {
            for (component, field, name) in mentions(prefab) {
                let Some(node) = defined.get(&name) else {
                    continue;
                };
                let too_deep =
                    (self.family_size(prefab) > 1 + MAX_CARRIED).then_some("nests too deep");
                if let Some(fault) = misuse(component, field, &self.prefabs[&name]).or(too_deep) {
                    return Err(
                        node.error(format_args!("`{user}` uses `{name}`, which now {fault}"))
                    );
                }
            }
        }

        let mut symbols = BTreeSet::new();
        for Entry { key, value, .. } in legend.map(Node::entries).transpose()?.into_iter().flatten()
        {
            let symbol = key
                .text()?
                .parse()
                .map_err(|_| key.expected("one character"))?;
            if matches!(symbol, '.' | ' ') {
                return Err(key.error("`.` and a space are always empty"));
            }
            if !symbols.insert(symbol) {
                return Err(key.repeated());
            }
            self.legend
                .insert(symbol, self.find(&value.text()?, value)?);
        }
        Ok(())
    }

    /// A new prefab that lacks a field may be a change to an old one, under a misspelled name.
    fn doubt_name(&self, name: Name, error: Error) -> Error {
        match nearest(name.as_str(), self.prefabs.keys().map(Name::as_str))
            .filter(|_| error.help_text().is_none())
        {
            Some(old) => error.help(format_args!(
                "`{name}` is a new prefab; did you mean to change `{old}`?"
            )),
            None => error,
        }
    }

    /// The prefab of this name, which stands at `node`.
    pub fn find(&self, name: &str, node: Node) -> Result<Name> {
        let known = name
            .parse()
            .ok()
            .filter(|name| self.prefabs.contains_key(name));
        known.ok_or_else(|| {
            node.locate(Error::unknown(
                "prefab",
                name,
                self.prefabs.keys().map(Name::as_str),
            ))
        })
    }

    /// Refuses what the rules would have to ignore.
    pub fn check(&self, prefab: &Prefab, node: Node) -> Result<()> {
        let place = |component: &str| node.field(component).unwrap_or(node);
        for (component, field, name) in mentions(prefab) {
            let node = place(component).field(field).unwrap_or(place(component));
            let other = &self.prefabs[&self.find(name.as_str(), node)?];
            misuse(component, field, other).map_or(Ok(()), |fault| {
                Err(node.error(format_args!("`{name}` {fault}")))
            })?;
        }
        if self.family_size(prefab) > 1 + MAX_CARRIED {
            return Err(place("Carries").error(format_args!(
                "children nest deeper than the limit of {MAX_CARRIED}"
            )));
        }
        misfit(prefab).map_or(Ok(()), |(component, fault)| {
            Err(place(component).error(fault))
        })
    }

    /// How many entities a prefab makes, counted only a little past the limit.
    pub fn family_size(&self, prefab: &Prefab) -> usize {
        std::iter::successors(Some(prefab), |it| {
            self.prefabs.get(&it.get::<Carries>()?.prefab)
        })
        .take(MAX_CARRIED + 2)
        .count()
    }

    /// The named prefabs, and all that they mention.
    pub fn closure(&self, names: impl IntoIterator<Item = Name>) -> BTreeMap<Name, Prefab> {
        let (mut used, mut waiting) = (BTreeMap::new(), BTreeSet::from_iter(names));
        while let Some(name) = waiting.pop_first() {
            if let Some(prefab) = self
                .prefabs
                .get(&name)
                .filter(|_| !used.contains_key(&name))
            {
                waiting.extend(mentions(prefab).map(|(.., name)| name));
                used.insert(name, prefab.clone());
            }
        }
        used
    }
}
