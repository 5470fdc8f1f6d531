//! Builds a level's art from a map's layers and images.

mod cells;
mod figures;
mod images;

use std::path::Path;

use cells::ItemIndices;
use figures::{Figures, to_world};
use images::Images;
use reprise_engine::draw::{Color, Point, SCREEN};
use reprise_engine::files::Data;
use reprise_engine::value::Vec2;
use rustc_hash::FxHashMap;

use super::Analysis;
use super::map::{Content, Layer, Map, find_property};
use super::meaning::{LayerMeanings, Reading};
use crate::art::{self, Art, Chunk, Item, Pair};
use crate::import::Warnings;
use crate::rules::components::Goal;
use crate::rules::grid::TILE;

/// Properties that games gave a layer's sideways parallax in, before Tiled had a field for it.
const PARALLAX_PROPERTIES: [&str; 2] = ["parallax", "ratio"];
/// Each can take thousands of quads in every frame.
const MAX_REPEATING_LAYERS: usize = 64;

pub(super) fn has_images(map: &Map) -> bool {
    let mut tilesets = map.tilesets.all.iter().filter(|set| !set.is_bundled());
    let is_image = |layer: &Layer| matches!(layer.content, Content::Image { image: Some(_), .. });
    tilesets.any(|set| set.image.is_some() || set.tiles.values().any(|tile| tile.image.is_some()))
        || map.layers.iter().any(is_image)
}

pub(super) fn build(
    analysis: &Analysis,
    map_folder: &Path,
    data: &Data,
    warnings: &mut Warnings,
) -> Option<Art> {
    let map = &analysis.map;
    let mut figures = Figures::new(analysis, Images::new(map_folder, data), warnings);
    let mut layers = Vec::new();
    let mut repeating_count = 0;
    let mut item_indices = ItemIndices::default();
    for (layer, meanings) in map.layers.iter().zip(&analysis.meanings.layers) {
        let mut drawn = empty_layer(analysis, layer);
        if layer.style.is_visible {
            add_tiles(analysis, layer, meanings, &mut figures, &mut drawn);
            let objects = add_objects(analysis, layer, meanings, &mut figures, &mut drawn);
            let keys = objects.into_iter().map(|object| (layers.len(), object));
            item_indices.extend(keys.zip(0..));
            add_image(layer, &mut figures, &mut drawn);
        }
        repeating_count += usize::from(drawn.repeats.contains(&true));
        if repeating_count > MAX_REPEATING_LAYERS {
            drawn.repeats = [false; 2];
        }
        layers.push(drawn);
    }
    if figures.figures.is_empty() {
        return None;
    }

    let mut art = Art {
        background: map.background.map(|color| color.0),
        first_front_layer: first_front_layer(analysis, &layers),
        pictures: figures.pictures,
        figures: figures.figures,
        layers,
        ..Art::default()
    };
    cells::match_to_level(analysis, &item_indices, &figures.tilesets, &mut art);
    if art.has_terrain && has_roof(analysis) {
        art.background.get_or_insert(Color::INK.0);
    }
    Some(art)
}

/// Whether nearly all of the top row is solid, so that there should be no sky.
fn has_roof(analysis: &Analysis) -> bool {
    let terrain = analysis.terrain();
    let width = analysis.layout.bounds.size().x;
    let gaps = (0..width).filter(|&x| !terrain.is_solid(Vec2::new(x, 0)));
    gaps.count() * 5 < width as usize
}

fn empty_layer(analysis: &Analysis, layer: &Layer) -> art::Layer {
    let map = &analysis.map;
    let level_corner = Point::from(analysis.layout.bounds.min * TILE);
    let mut parallax = layer.style.parallax;
    let mut origin = to_world(map, map.parallax_origin) - level_corner;
    let stated = PARALLAX_PROPERTIES
        .iter()
        .find_map(|name| find_property(&layer.properties, name)?.parse::<f64>().ok());
    if let Some(factor) = stated.filter(|factor| (0.0..=2.0).contains(factor)) {
        parallax.x = factor;
        // Such a layer is in its place when the screen is at the level's left edge.
        origin.x = f64::from(SCREEN.x / 2);
    }
    art::Layer {
        tint: layer.style.tint.0,
        offset: (to_world(map, layer.style.offset) - level_corner).into(),
        parallax: parallax.into(),
        parallax_origin: origin.into(),
        is_reversed: [map.is_reversed.x, map.is_reversed.y],
        ..art::Layer::default()
    }
}

/// The hero, enemies and the like move, so they are shown in this game's own pictures.
fn is_replaced(analysis: &Analysis, reading: &Reading) -> bool {
    let defaults = &analysis.defaults;
    reading.role.prefab().is_some_and(|name| {
        !defaults.is_tile(name)
            && !defaults
                .prefab(name)
                .is_some_and(|prefab| prefab.has::<Goal>())
    })
}

fn add_tiles(
    analysis: &Analysis,
    layer: &Layer,
    meanings: &LayerMeanings,
    figures: &mut Figures,
    drawn: &mut art::Layer,
) {
    let mut by_global_id = FxHashMap::default();
    let mut figure_of = |&global_id: &u32| {
        *by_global_id.entry(global_id).or_insert_with(|| {
            let reading = meanings.tiles.get(&global_id)?;
            let tile = analysis.map.tilesets.find(global_id)?;
            (!is_replaced(analysis, reading)).then(|| figures.of_tile(tile, None))?
        })
    };
    for chunk in layer.chunks() {
        drawn.chunks.push(Chunk::new(
            chunk.area,
            chunk.cells.iter().map(&mut figure_of),
        ));
    }
}

/// Returns the index of the object that each item is of.
fn add_objects(
    analysis: &Analysis,
    layer: &Layer,
    meanings: &LayerMeanings,
    figures: &mut Figures,
    drawn: &mut art::Layer,
) -> Vec<usize> {
    let mut objects: Vec<_> = layer.objects().iter().enumerate().collect();
    if matches!(layer.content, Content::Objects { is_top_down, .. } if is_top_down) {
        objects.sort_by(|(_, one), (_, other)| one.position.y.total_cmp(&other.position.y));
    }
    let mut indices = Vec::new();
    for (index, object) in objects {
        if let Some(tile) = object.tile
            && !object.is_hidden
            && !is_replaced(analysis, &meanings.objects[index])
            && let Some(figure) = figures.of_tile(tile, Some(object))
        {
            indices.push(index);
            drawn.items.push(Item {
                figure,
                position: to_world(&analysis.map, object.position).into(),
                opacity: object.opacity.unwrap_or(1.0),
                cell: None,
            });
        }
    }
    indices
}

fn add_image(layer: &Layer, figures: &mut Figures, drawn: &mut art::Layer) {
    if let Content::Image {
        image: Some(image),
        repeats,
    } = &layer.content
        && let Some(figure) = figures.of_image(image)
    {
        drawn.repeats = [repeats.x, repeats.y];
        drawn.items.push(Item {
            figure,
            position: Pair::default(),
            opacity: 1.0,
            cell: None,
        });
    }
}

/// Only the topmost layers can be in front of the hero, so that all keep their order.
fn first_front_layer(analysis: &Analysis, drawn: &[art::Layer]) -> usize {
    let is_behind = |(layer, drawn): (&Layer, &art::Layer)| {
        let mut names = layer.style.names.iter();
        let is_named_front = names.any(|name| analysis.conventions.is_in_front(name));
        let is_marked_front = find_property(&layer.properties, "foreground") == Some("true");
        !drawn.is_empty() && !is_named_front && !is_marked_front
    };
    let mut layers = analysis.map.layers.iter().zip(drawn);
    // A map that is nothing but a foreground has its sky there too.
    layers
        .rposition(is_behind)
        .map_or(drawn.len(), |last| last + 1)
}
