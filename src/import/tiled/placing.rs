//! Puts what was found in a Tiled map on one of ours.

use std::collections::BTreeSet;

use reprise_engine::files::Data;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use tiled::Map;

use super::gathering::{Fault, Find, flattened, is_tile};
use super::screen::Screened;
use crate::authoring::{Brush, Draft, EMPTY};
use crate::import::{Extent, Warnings};
use crate::rules::components::{Hero, Transform};

pub(super) fn place(
    found: Vec<Find>,
    map: &Map,
    places: &Screened,
    name: &str,
    data: &Data,
    warnings: &mut Warnings,
) -> Result<Draft, Fault> {
    let in_the_map = |error| (places.map.clone(), error);
    let whole = extent(&found, map, warnings)?;
    let mut draft = Draft::blank(
        name,
        whole.size(),
        &legend(&found, data).map_err(in_the_map)?,
        data,
    )
    .map_err(in_the_map)?;
    for (name, value) in flattened(&map.properties) {
        let (field, span) = (
            name.to_lowercase(),
            places.properties.get(&name).unwrap_or(&places.map),
        );
        match field.strip_prefix("tuning.").or(["name", "theme", "seed"]
            .contains(&&*field)
            .then_some(&field))
        {
            Some(field) => draft
                .set_level_property(field, &value)
                .map_err(|error| (span.clone(), of_property(&name, error)))?,
            None => warnings.add(
                span.clone(),
                format!("the map's property `{name}` is skipped"),
            ),
        }
    }
    // Tiles come first, so that none covers an entity's symbol.
    let (tiles, entities): (Vec<_>, Vec<_>) = found
        .into_iter()
        .partition(|find| is_tile(&draft, find.prefab));
    for Find {
        prefab,
        area,
        properties,
        span,
        ..
    } in tiles
    {
        let (area, brush) = (area.moved(Vec2::ZERO - whole.min), draft.brush_for(prefab));
        if area
            .points()
            .any(|cell| ![Brush::Symbol(EMPTY), brush].contains(&Brush::Symbol(draft.symbol(cell))))
        {
            warnings.add(
                span.clone(),
                "a cell holds one tile here, so this takes the place of some that are under it",
            );
        }
        properties.iter().for_each(|(name, _)| {
            warnings.add(
                span.clone(),
                format!("a tile's property `{name}` is skipped"),
            )
        });
        draft.paint_box(area, brush);
    }
    let is_start = |find: &&Find| {
        draft
            .prefab(find.prefab)
            .is_some_and(|prefab| prefab.has::<Hero>())
    };
    if let Some(second) = entities.iter().filter(is_start).nth(1) {
        return Err((
            second.span.clone(),
            Error::new("this is a second start").help("a level has exactly one"),
        ));
    }
    for find in &entities {
        place_entity(find, find.area.min - whole.min, &mut draft, warnings)
            .map_err(|error| (find.span.clone(), error))?;
    }
    Ok(draft)
}

/// A finite map keeps its size, unless something is outside it. An infinite one is as large as what is on it.
fn extent(found: &[Find], map: &Map, warnings: &mut Warnings) -> Result<Rect, Fault> {
    let [columns, rows] = [map.width, map.height].map(|side| side.min(1 << 28) as i32);
    let stated = Some(Rect::new(0, 0, columns, rows)).filter(|_| !map.infinite());
    let mut extent = Extent::new(stated);
    for Find { area, span, .. } in found {
        if stated.is_some_and(|stated| stated.joined(*area) != stated) {
            warnings.add(
                span.clone(),
                "this is outside the map, which is extended to take it in",
            );
        }
        extent.add(*area).map_err(|error| (span.clone(), error))?;
    }
    Ok(extent.whole.unwrap_or(Rect::new(0, 0, 1, 1)))
}

/// The level's `legend`, for the tiles that the usual one lacks.
fn legend(found: &[Find], data: &Data) -> Result<String> {
    let kit = Draft::blank("", Vec2::new(1, 1), "", data)?;
    let used: BTreeSet<Name> = found.iter().map(|find| find.prefab).collect();
    let unlettered = used
        .into_iter()
        .filter(|&name| is_tile(&kit, name) && kit.brush_for(name) == Brush::Prefab(name));
    let spare = ('1'..='9')
        .chain('A'..='Z')
        .chain('À'..)
        .filter(|&symbol| kit.meaning(Brush::Symbol(symbol)).is_none());
    let entries: Vec<String> = unlettered
        .zip(spare)
        .map(|(name, symbol)| format!("{symbol:?}: \"{name}\""))
        .collect();
    Ok(if entries.is_empty() {
        String::new()
    } else {
        format!("    legend: {{ {} }},\n", entries.join(", "))
    })
}

fn place_entity(find: &Find, cell: Vec2, draft: &mut Draft, warnings: &mut Warnings) -> Result<()> {
    let brush = draft.brush_for(find.prefab);
    if draft.symbol(cell) == EMPTY && !find.is_mirrored && find.properties.is_empty() {
        draft.paint(cell, brush);
        return Ok(());
    }
    let thing = draft.list(find.prefab, cell);
    if find.is_mirrored {
        let faces_left = draft
            .prefab(find.prefab)
            .and_then(|it| it.get::<Transform>())
            .is_some_and(|it| it.faces_left);
        draft.set_property(thing, "Transform", "faces_left", &(!faces_left).to_string())?;
    }
    for (name, value) in find.properties.iter() {
        match name.split_once('.') {
            Some((component, field)) => {
                _ = draft
                    .set_property(thing, component, field, value)
                    .map_err(|it| of_property(name, it))?
            }
            None => warnings.add(
                find.span.clone(),
                format!(
                    "the property `{name}` is skipped; one that counts is named as in `Path.ticks`"
                ),
            ),
        }
    }
    Ok(())
}

fn of_property(name: &str, error: Error) -> Error {
    let named = Error::new(format_args!(
        "in the property `{name}`: {}",
        error.message()
    ));
    error.help_text().into_iter().fold(named, Error::help)
}
