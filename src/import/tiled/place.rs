//! Builds a draft from the placements that were collected from a Tiled map.

use std::collections::BTreeSet;

use reprise_engine::files::Data;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use tiled::Map;

use super::SpannedError;
use super::collect::Placement;
use super::properties::{Property, flatten};
use super::sanitise::Spans;
use crate::authoring::{Brush, Draft, EMPTY};
use crate::import::{Extent, Warnings};
use crate::rules::components::{Hero, Transform};

/// Keeps the size that a map states within an `i32`.
const MAX_STATED_SIDE_CELLS: u32 = 1 << 28;

pub(super) fn build_draft(
    placements: Vec<Placement>,
    map: &Map,
    spans: &Spans,
    name: &str,
    data: &Data,
    warnings: &mut Warnings,
) -> Result<Draft, SpannedError> {
    let at_map_tag = |error| SpannedError::new(&spans.map, error);
    let bounds = level_bounds(&placements, map, warnings)?;
    let legend = legend_field(&placements, data).map_err(at_map_tag)?;
    let mut draft = Draft::blank(name, bounds.size(), &legend, data).map_err(at_map_tag)?;
    apply_map_properties(map, spans, &mut draft, warnings)?;

    // Tiles come first, so that none covers an entity's symbol.
    let (tiles, entities): (Vec<_>, Vec<_>) = placements
        .into_iter()
        .partition(|placement| draft.is_tile(placement.prefab));
    for tile in &tiles {
        let area = tile.area.moved(Vec2::ZERO - bounds.min);
        place_tile(tile, area, &mut draft, warnings);
    }
    refuse_second_start(&entities, &draft)?;
    for entity in &entities {
        let cell = entity.area.min - bounds.min;
        place_entity(entity, cell, &mut draft, warnings)
            .map_err(|error| SpannedError::new(&entity.span, error))?;
    }
    Ok(draft)
}

/// The cells of the Tiled map that become the level.
///
/// A finite map keeps its size, unless something is outside it. An infinite map is as large as what
/// is on it.
fn level_bounds(
    placements: &[Placement],
    map: &Map,
    warnings: &mut Warnings,
) -> Result<Rect, SpannedError> {
    let columns = map.width.min(MAX_STATED_SIDE_CELLS) as i32;
    let rows = map.height.min(MAX_STATED_SIDE_CELLS) as i32;
    let stated = (!map.infinite()).then_some(Rect::new(0, 0, columns, rows));
    let mut extent = Extent::new(stated);
    for Placement { area, span, .. } in placements {
        if stated.is_some_and(|stated| stated.union(*area) != stated) {
            let message = "this is outside the map, which is extended to take it in";
            warnings.add(span, message);
        }
        extent
            .add(*area)
            .map_err(|error| SpannedError::new(span, error))?;
    }
    Ok(extent.bounds.unwrap_or(Rect::new(0, 0, 1, 1)))
}

/// The level's `legend` field, which gives a symbol to each tile that the default legend lacks.
fn legend_field(placements: &[Placement], data: &Data) -> Result<String> {
    let defaults = Draft::blank("", Vec2::new(1, 1), "", data)?;
    let used: BTreeSet<Name> = placements
        .iter()
        .map(|placement| placement.prefab)
        .collect();
    let tiles_without_symbol = used
        .into_iter()
        .filter(|&name| defaults.is_tile(name) && defaults.brush_for(name) == Brush::Prefab(name));
    let free_symbols = ('1'..='9')
        .chain('A'..='Z')
        .chain('À'..)
        .filter(|&symbol| defaults.prefab_for(Brush::Symbol(symbol)).is_none());
    let entries: Vec<String> = tiles_without_symbol
        .zip(free_symbols)
        .map(|(name, symbol)| format!("{symbol:?}: \"{name}\""))
        .collect();
    if entries.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("    legend: {{ {} }},\n", entries.join(", ")))
}

/// Sets the level's name, theme, seed and tuning from the map's own properties.
fn apply_map_properties(
    map: &Map,
    spans: &Spans,
    draft: &mut Draft,
    warnings: &mut Warnings,
) -> Result<(), SpannedError> {
    for Property { name, value } in flatten(&map.properties) {
        let span = spans.properties.get(&name).unwrap_or(&spans.map);
        let lowercase = name.to_lowercase();
        let field = match lowercase.as_str() {
            field @ ("name" | "theme" | "seed") => Some(field),
            other => other.strip_prefix("tuning."),
        };
        let Some(field) = field else {
            warnings.add(span, format!("the map's property `{name}` is skipped"));
            continue;
        };
        draft
            .set_level_property(field, &value)
            .map_err(|error| SpannedError::new(span, in_property(&name, error)))?;
    }
    Ok(())
}

fn place_tile(tile: &Placement, area: Rect, draft: &mut Draft, warnings: &mut Warnings) {
    let brush = draft.brush_for(tile.prefab);
    let is_other_tile = |symbol| symbol != EMPTY && Brush::Symbol(symbol) != brush;
    if area.points().any(|cell| is_other_tile(draft.symbol(cell))) {
        let message =
            "a cell holds one tile here, so this takes the place of some that are under it";
        warnings.add(&tile.span, message);
    }
    for Property { name, .. } in tile.properties.iter() {
        warnings.add(&tile.span, format!("a tile's property `{name}` is skipped"));
    }
    draft.fill_rect(area, brush);
}

fn refuse_second_start(entities: &[Placement], draft: &Draft) -> Result<(), SpannedError> {
    let is_start = |name| {
        draft
            .prefab(name)
            .is_some_and(|prefab| prefab.has::<Hero>())
    };
    let mut starts = entities.iter().filter(|entity| is_start(entity.prefab));
    if let Some(second) = starts.nth(1) {
        let error = Error::new("this is a second start").help("a level has exactly one");
        return Err(SpannedError::new(&second.span, error));
    }
    Ok(())
}

/// Paints an entity on the map if a symbol says all there is to say, and otherwise lists it.
fn place_entity(
    entity: &Placement,
    cell: Vec2,
    draft: &mut Draft,
    warnings: &mut Warnings,
) -> Result<()> {
    if draft.symbol(cell) == EMPTY && !entity.is_mirrored && entity.properties.is_empty() {
        draft.paint(cell, draft.brush_for(entity.prefab));
        return Ok(());
    }
    let entity_ref = draft.add_listed(entity.prefab, cell);
    if entity.is_mirrored {
        let faces_left = draft
            .prefab(entity.prefab)
            .and_then(|prefab| prefab.get::<Transform>())
            .is_some_and(|transform| transform.faces_left);
        draft.set_property(
            entity_ref,
            "Transform",
            "faces_left",
            &(!faces_left).to_string(),
        )?;
    }
    for Property { name, value } in entity.properties.iter() {
        let Some((component, field)) = name.split_once('.') else {
            let message = format!(
                "the property `{name}` is skipped; one that counts is named as in `Path.ticks`"
            );
            warnings.add(&entity.span, message);
            continue;
        };
        draft
            .set_property(entity_ref, component, field, value)
            .map_err(|error| in_property(name, error))?;
    }
    Ok(())
}

/// Puts a property's name before an error's message, and keeps the error's help.
fn in_property(name: &str, error: Error) -> Error {
    let named = Error::new(format!("in the property `{name}`: {}", error.message()));
    match error.help_text() {
        Some(help) => named.help(help),
        None => named,
    }
}
