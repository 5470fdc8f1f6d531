//! Maps that are made for this game, in which classes say what everything is.
//!
//! Nothing is guessed about such a map, so a change to the conventions never changes it.

use std::rc::Rc;

use reprise_engine::value::Name;
use reprise_engine::wording::nearest;

use super::{Conventions, Evidence, GROUND, Label, LabelKind, Reading, Role, Thing};
use crate::authoring::Draft;
use crate::import::tiled::map::{Map, Tileset};
use crate::import::{Warnings, did_you_mean};
use crate::rules::can_be_stood_on;
use crate::rules::components::{Boss, Goal, Hero};

/// Other classes, separated by spaces, and the prefab that they stand for.
const ALIASES: [(&str, &str); 6] = [
    ("player start spawn playerstart player_start", "hero"),
    ("exit finish end flag", "goal"),
    ("solid wall floor collision", "ground"),
    ("platform oneway one_way", "ledge"),
    ("spike hazard", "spikes"),
    ("enemy", "walker"),
];

/// The prefab of exactly this name, in any letter case.
pub(super) fn prefab_named(class: &str, defaults: &Draft) -> Option<Name> {
    let name = normalised(class).parse().ok()?;
    defaults.prefab(name).is_some().then_some(name)
}

/// What a class names, directly or by an alias.
pub(super) fn role_of(class: &str, defaults: &Draft) -> Option<Role> {
    let class = normalised(class);
    if class == "none" {
        return Some(Role::Picture);
    }
    let aliased = || {
        let has_alias = |aliases: &str| aliases.split(' ').any(|alias| alias == class);
        let (_, name) = ALIASES.iter().find(|(aliases, _)| has_alias(aliases))?;
        prefab_named(name, defaults)
    };
    let prefab = prefab_named(&class, defaults).or_else(aliased);
    prefab.map(Role::Prefab)
}

fn normalised(class: &str) -> String {
    class.trim().to_lowercase().replace(' ', "_")
}

/// The prefab that a class is a slip of the pen for.
pub(super) fn typo_of<'a>(class: &str, defaults: &'a Draft) -> Option<&'a str> {
    let name = nearest(class, defaults.prefab_names().map(Name::as_str))?;
    (name.len().abs_diff(class.len()) <= 1).then_some(name)
}

/// Whether a thing is on a layer that counts.
fn counts(thing: &Thing) -> bool {
    let style = &thing.layer.style;
    !style.is_set_aside && !thing.layer.has_parallax() && !style.class.eq_ignore_ascii_case("none")
}

/// An object's class, or else its tile's, or else its layer's, or else its name.
fn label_of(thing: &Thing) -> Option<Label> {
    let layer_class = Label::new(LabelKind::Class, &thing.layer.style.class);
    thing.class().or(layer_class).or(thing.name())
}

fn is_ours(thing: &Thing, map: &Map) -> bool {
    let tileset = thing.tile.map(|tile| &map.tilesets.all[tile.tileset]);
    counts(thing) && tileset.is_some_and(Tileset::is_bundled)
}

/// Whether a map's `gate` and `plate` are this game's. Another game's gate would never open.
pub(super) fn are_for_echoes(map: &Map, things: &[Thing]) -> bool {
    let is_recorder = |thing| normalised(&class_of(thing)) == "recorder";
    things
        .iter()
        .any(|thing| is_recorder(thing) || is_ours(thing, map))
}

/// Whether a map is made for this game, given all that is on it.
pub(super) fn is_made_for_this_game(
    map: &Map,
    things: &[Thing],
    conventions: &Conventions,
    defaults: &Draft,
) -> bool {
    let uses_our_tileset = things.iter().any(|thing| is_ours(thing, map));
    for on_layer in things.chunk_by(|one, next| one.layer_index == next.layer_index) {
        let is_stray = uses_our_tileset && conventions.find(on_layer[0].layer.name()).is_none();
        if !is_stray && !are_tiles_classed(on_layer, defaults) {
            return false;
        }
    }
    let mut has_unknown_objects = false;
    let mut has_floor = false;
    let mut has_start = false;
    let mut has_goal = false;
    for thing in things.iter().filter(|thing| counts(thing)) {
        let role = role_of(&class_of(thing), defaults);
        has_unknown_objects |= role.is_none() && thing.object.is_some();
        if let Some(prefab) = role.and_then(|role| defaults.prefab(role.prefab()?)) {
            has_floor |= can_be_stood_on(prefab);
            has_start |= prefab.has::<Hero>();
            has_goal |= prefab.has::<Goal>() || prefab.has::<Boss>();
        }
    }
    has_floor && (uses_our_tileset || !has_unknown_objects || (has_start && has_goal))
}

/// Whether a layer's tiles all have classes, or most have the very name of a prefab.
///
/// Other games have classes such as `solid` too, beside many tiles that are only pictures.
fn are_tiles_classed(on_layer: &[Thing], defaults: &Draft) -> bool {
    let mut prefab_cells = 0;
    let mut unknown_cells = 0;
    for tile in on_layer
        .iter()
        .filter(|thing| thing.object.is_none() && counts(thing))
    {
        let class = class_of(tile);
        if prefab_named(&class, defaults).is_some() {
            prefab_cells += tile.count;
        } else if role_of(&class, defaults).is_none() && typo_of(&class, defaults).is_none() {
            unknown_cells += tile.count;
        }
    }
    unknown_cells <= prefab_cells
}

fn class_of(thing: &Thing) -> Rc<str> {
    label_of(thing).map(|label| label.text).unwrap_or_default()
}

pub(super) fn read(thing: &Thing, defaults: &Draft, warnings: &mut Warnings) -> Reading {
    if counts(thing) && thing.object.is_none() && label_of(thing).is_none() {
        warnings.add(thing.span(), "tiles that have no class are solid ground");
        return Reading::new(Role::Prefab(GROUND), Evidence::Class, thing.layer_label());
    }
    let Some(label) = label_of(thing).filter(|_| counts(thing)) else {
        return Reading::new(Role::Picture, Evidence::Layer, thing.layer_label());
    };
    let role = role_of(&label.text, defaults).unwrap_or_else(|| {
        let (role, consequence) = match thing.object {
            Some(_) => (Role::Picture, "the object is skipped"),
            None => (Role::Prefab(GROUND), "its tiles are solid ground"),
        };
        // The summary lists the classes that are nothing like a prefab.
        if let Some(meant) = typo_of(&label.text, defaults) {
            let help = did_you_mean(Some(meant));
            let message = format!("`{}` is no prefab, so {consequence}{help}", label.text);
            warnings.add(thing.span(), message);
        }
        role
    });
    Reading::new(role, Evidence::Class, label)
}
