//! Decides what each tile and object stands for: as the designer says, by its class, or by custom.

mod classes;
mod conventions;
mod guess;
mod overrides;
mod thing;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(super) use conventions::Conventions;
use guess::Guesser;
pub(super) use overrides::Overrides;
use reprise_engine::value::Name;
use reprise_engine::wording::nearest;
use reprise_engine::{Error, Result};
use rustc_hash::FxHashMap;
pub(super) use thing::Thing;

use super::map::Map;
use crate::authoring::Draft;
use crate::import::{Warnings, check_limit, did_you_mean};

pub(super) const GROUND: Name = Name::new("ground");
pub(super) const LEDGE: Name = Name::new("ledge");
pub(super) const HERO: Name = Name::new("hero");
pub(super) const GOAL: Name = Name::new("goal");
/// A small file can use one tile or template very often, and its properties are read each time.
const MAX_PROPERTY_BYTES: usize = 64_000_000;
/// The limit for objects and different tiles, with each layer's tiles counted.
const MAX_THINGS: usize = 1_000_000;

/// What something stands for. The table of conventions explains the last four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Picture,
    Prefab(Name),
    Door,
    Platform,
    Terrain,
    Main,
}

impl Role {
    /// Reads what a designer may write: a prefab, `none`, `start`, or another alias.
    fn parse(text: &str, defaults: &Draft) -> Result<Self> {
        classes::role_of(text, defaults).ok_or_else(|| {
            let prefabs = defaults.prefab_names().map(Name::as_str);
            Error::unknown("prefab", text, ["none", "start"].into_iter().chain(prefabs))
        })
    }

    pub fn prefab(self) -> Option<Name> {
        match self {
            Self::Prefab(name) => Some(name),
            _ => None,
        }
    }
}

/// Why something is taken for what it is, from the best reason to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Override,
    /// A class that is a prefab's name or alias.
    Class,
    /// Any other class, or its own name, properties, image or collision shapes.
    Own,
    Layer,
    /// This and the rest are ground only if the better reasons leave a map with too little.
    TerrainLayer,
    /// A rectangle or a polygon that has no name.
    BareShape,
    /// A tile that nothing speaks for or against.
    BareTile,
    /// A tile that seems to be in the background.
    Backdrop,
}

#[derive(Clone)]
pub(super) struct Reading {
    pub role: Role,
    pub evidence: Evidence,
    /// The name that decided it, which is also the one to give to `--as`.
    pub label: Label,
    /// Of two starts, the one with the lower rank is preferred.
    pub rank: usize,
}

impl Reading {
    fn new(role: Role, evidence: Evidence, label: Label) -> Self {
        Self {
            role,
            evidence,
            label,
            rank: 0,
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub kind: LabelKind,
    pub text: Rc<str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelKind {
    Layer,
    Class,
    Name,
    Property,
    Image,
    Tiles,
}

impl Label {
    /// Returns `None` for an empty text.
    fn new(kind: LabelKind, text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self {
            kind,
            text: text.into(),
        })
    }
}

/// What everything on a map stands for.
pub(super) struct Meanings {
    /// Whether the map is made for this game, so that nothing about it is guessed.
    pub is_explicit: bool,
    /// In the order of the map's layers.
    pub layers: Vec<LayerMeanings>,
}

#[derive(Default)]
pub(super) struct LayerMeanings {
    /// By global id, with its flips.
    pub tiles: FxHashMap<u32, Reading>,
    pub objects: Vec<Reading>,
}

impl Meanings {
    /// `defaults` is a blank draft, for the game's prefabs.
    pub fn find(
        map: &Map,
        overrides: &Overrides,
        conventions: &Conventions,
        defaults: &Draft,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let things = list_things(map, warnings)?;
        let plain_defaults = defaults.without_echo_prefabs();
        let has_echoes = classes::are_for_echoes(map, &things);
        let defaults = if has_echoes {
            defaults
        } else {
            &plain_defaults
        };
        let is_explicit = classes::is_made_for_this_game(map, &things, conventions, defaults);
        let mut guesser = Guesser::new(map, conventions, defaults);
        let mut used_overrides = BTreeSet::new();
        let mut layers: Vec<LayerMeanings> = Vec::new();
        layers.resize_with(map.layers.len(), LayerMeanings::default);

        for on_layer in things.chunk_by(|one, next| one.layer_index == next.layer_index) {
            let readings = if is_explicit {
                let read = |thing| classes::read(thing, defaults, warnings);
                on_layer.iter().map(read).collect()
            } else {
                guesser.read_layer(on_layer)
            };
            for (thing, mut reading) in on_layer.iter().zip(readings) {
                let matching = find_overrides(thing, map, overrides);
                used_overrides.extend(matching.iter().map(|&(index, _)| index));
                if let Some((index, label)) = matching.into_iter().next() {
                    reading = Reading::new(overrides.all[index].role, Evidence::Override, label);
                }
                let meanings = &mut layers[thing.layer_index];
                if thing.object.is_some() {
                    meanings.objects.push(reading);
                } else {
                    meanings.tiles.insert(thing.global_id, reading);
                }
            }
        }
        warn_of_unused_flags(overrides, &used_overrides, map, &things, warnings);
        Ok(Self {
            is_explicit,
            layers,
        })
    }

    pub fn readings_mut(&mut self) -> impl Iterator<Item = &mut Reading> {
        let layers = self.layers.iter_mut();
        layers.flat_map(|layer| layer.tiles.values_mut().chain(&mut layer.objects))
    }
}

/// Every object, and each layer's different tiles, from back to front.
fn list_things<'a>(map: &'a Map, warnings: &Warnings) -> Result<Vec<Thing<'a>>> {
    let mut things = Vec::new();
    let mut property_bytes = 0;
    for (index, layer) in map.layers.iter().enumerate() {
        let mut counts = BTreeMap::new();
        for chunk in layer.chunks() {
            for run in chunk.cells.chunk_by(u32::eq) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let tiles = counts
            .into_iter()
            .filter_map(|(global_id, count)| Thing::tile(map, index, global_id, count));
        let objects = layer.objects().iter();
        for thing in tiles.chain(objects.map(|object| Thing::object(map, index, object))) {
            property_bytes += thing.property_bytes();
            check_property_bytes(property_bytes)
                .and(check_limit(
                    things.len(),
                    MAX_THINGS,
                    "more objects and different tiles",
                ))
                .map_err(|error| warnings.locate(thing.span(), error))?;
            things.push(thing);
        }
    }
    Ok(things)
}

pub(super) fn check_property_bytes(bytes: usize) -> Result<()> {
    let what = "with each use of a tile counted, the properties and shapes have more bytes";
    check_limit(bytes, MAX_PROPERTY_BYTES, what)
}

/// The indices of the overrides that name a thing, the most particular first, each with its label.
fn find_overrides(thing: &Thing, map: &Map, overrides: &Overrides) -> Vec<(usize, Label)> {
    let mut found = Vec::new();
    if overrides.all.is_empty() {
        return found;
    }
    let global_id = thing.tile.and_then(|tile| map.tilesets.global_id(tile));
    if let Some(index) = global_id.and_then(|id| overrides.for_tile(id)) {
        let label = Label::new(LabelKind::Tiles, &overrides.all[index].name);
        found.extend(label.map(|label| (index, label)));
    }
    for label in thing.labels() {
        found.extend(overrides.for_name(&label.text).map(|index| (index, label)));
    }
    found
}

fn warn_of_unused_flags(
    overrides: &Overrides,
    used: &BTreeSet<usize>,
    map: &Map,
    things: &[Thing],
    warnings: &mut Warnings,
) {
    for (index, flag) in overrides.all.iter().enumerate() {
        let last_of_its_name = overrides.for_name(&flag.name).unwrap_or(index);
        let names_a_layer = || {
            let mut layers = map.layers.iter();
            layers.any(|layer| layer.name().eq_ignore_ascii_case(&flag.name))
        };
        if !flag.is_flag || used.contains(&last_of_its_name) || names_a_layer() {
            continue;
        }
        let labels: BTreeSet<Label> = things.iter().flat_map(Thing::labels).collect();
        let help = did_you_mean(nearest(&flag.name, labels.iter().map(|label| &*label.text)));
        warnings.add_unplaced(format!(
            "`--as` names `{}`, which is not on this map{help}",
            flag.name
        ));
    }
}
