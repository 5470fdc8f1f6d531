//! Finds the cells that a map's tiles and objects take in the level.

use std::borrow::Cow;
use std::rc::Rc;

use reprise_engine::Result;
use reprise_engine::draw::Point;
use reprise_engine::value::{Name, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::geometry::{
    Outline, Parallelogram, bounding_box, box_area, divide, floor_area, foot_cell, nearest_cell,
    pixels_to_cells,
};
use super::map::{Map, Object, Property, Shape, Span};
use super::meaning::{
    Evidence, GOAL, GROUND, LEDGE, Meanings, Reading, Role, Thing, check_property_bytes,
};
use crate::authoring::Draft;
use crate::import::{Warnings, check_limit};
use crate::rules::components::{Path, Pickup};
use crate::rules::{can_be_stood_on, check_entity_count};

/// A small compressed file can use a tile millions of times, and each use costs memory and time.
const MAX_PLACEMENTS: usize = 4_000_000;
const MAX_OUTLINE_CELLS: usize = 4_000_000;

/// A prefab over some cells.
#[derive(Clone)]
pub(super) struct Placement {
    pub prefab: Name,
    /// For an entity, the one cell that it stands in.
    pub area: Rect,
    pub source: Rc<Source>,
}

impl Placement {
    pub fn is_overridden(&self) -> bool {
        self.source.reading.evidence == Evidence::Override
    }
}

/// The object or the tile that placements come from.
pub(super) struct Source {
    pub reading: Reading,
    pub layer: usize,
    /// The index of the object in its layer.
    pub object: Option<usize>,
    /// The index of its tile's tileset. A plain shape has none.
    pub tileset: Option<usize>,
    /// All the cells that an object covers.
    pub extent: Option<Rect>,
    pub has_slope: bool,
    pub is_mirrored: bool,
    /// An entity's properties. Later ones override earlier ones.
    pub properties: Vec<Property>,
    pub span: Span,
}

/// The placements of one thing. Those of a tile are for the cell at (0, 0).
type Stamp = Vec<Placement>;

/// The cells that one thing takes.
struct Cover {
    areas: Vec<Rect>,
    has_slope: bool,
}

impl Cover {
    fn cell(cell: Vec2) -> Self {
        Self {
            areas: vec![Rect::at(cell, Vec2::new(1, 1))],
            has_slope: false,
        }
    }
}

pub(super) struct Collector<'a, 'w> {
    map: &'a Map,
    meanings: &'a Meanings,
    /// A blank draft, for the game's prefabs.
    defaults: &'a Draft,
    warnings: &'a mut Warnings<'w>,
    placement_count: usize,
    entity_count: usize,
    property_bytes: usize,
    outline_cells: usize,
}

impl<'a, 'w> Collector<'a, 'w> {
    pub fn new(
        map: &'a Map,
        meanings: &'a Meanings,
        defaults: &'a Draft,
        warnings: &'a mut Warnings<'w>,
    ) -> Self {
        Self {
            map,
            meanings,
            defaults,
            warnings,
            placement_count: 0,
            entity_count: 0,
            property_bytes: 0,
            outline_cells: 0,
        }
    }

    /// Everything whose evidence is wanted, from back to front.
    pub fn collect(&mut self, is_wanted: &dyn Fn(Evidence) -> bool) -> Result<Vec<Placement>> {
        let counts =
            |reading: &Reading| reading.role != Role::Picture && is_wanted(reading.evidence);
        let mut placements = Vec::new();
        for (index, layer) in self.map.layers.iter().enumerate() {
            let meanings = &self.meanings.layers[index];
            if meanings.tiles.values().any(counts) {
                self.add_tiles(index, &counts, &mut placements)
                    .map_err(|error| self.warnings.locate(&layer.span, error))?;
            }
            for (number, object) in layer.objects().iter().enumerate() {
                let reading = &meanings.objects[number];
                if counts(reading) {
                    let thing = Thing::object(self.map, index, object);
                    self.add_object(&thing, number, reading, &mut placements)
                        .map_err(|error| self.warnings.locate(&object.span, error))?;
                }
            }
        }
        Ok(placements)
    }

    fn add_object(
        &mut self,
        thing: &Thing,
        number: usize,
        reading: &Reading,
        placements: &mut Vec<Placement>,
    ) -> Result<()> {
        for placement in self.stamp(thing, Some(number), reading)? {
            self.push(placement, placements)?;
        }
        Ok(())
    }

    fn add_tiles(
        &mut self,
        layer_index: usize,
        counts: &dyn Fn(&Reading) -> bool,
        placements: &mut Vec<Placement>,
    ) -> Result<()> {
        let layer = &self.map.layers[layer_index];
        let exact_offset = pixels_to_cells(self.map, layer.style.offset);
        let offset = nearest_cell(exact_offset);
        if self.meanings.is_explicit && exact_offset != offset.into() {
            let message = "this layer's offset is rounded to whole cells";
            self.warnings.add(&layer.span, message);
        }

        let mut stamps: FxHashMap<u32, Stamp> = FxHashMap::default();
        for (&global_id, reading) in &self.meanings.layers[layer_index].tiles {
            if counts(reading)
                && let Some(thing) = Thing::tile(self.map, layer_index, global_id, 1)
            {
                stamps.insert(global_id, self.stamp(&thing, None, reading)?);
            }
        }
        for (cell, global_id) in layer.cells() {
            let Some(stamp) = stamps.get(&global_id) else {
                continue;
            };
            self.count_work(stamp.len().saturating_sub(1))?;
            for placement in stamp {
                let area = placement.area.moved(cell + offset);
                // A horizontal run of tiles is one placement, so a large map takes little memory.
                if let Some(last) = placements.last_mut()
                    && self.is_continued_by(last, placement, area)
                {
                    last.area.max.x = area.max.x;
                    continue;
                }
                let mut moved = placement.clone();
                moved.area = area;
                self.push(moved, placements)?;
            }
        }
        Ok(())
    }

    fn is_continued_by(&self, last: &Placement, next: &Placement, area: Rect) -> bool {
        last.prefab == next.prefab
            && last.source.layer == next.source.layer
            && last.source.has_slope == next.source.has_slope
            && last.source.tileset == next.source.tileset
            && area.min == Vec2::new(last.area.max.x, last.area.min.y)
            && area.max.y == last.area.max.y
            && self.defaults.is_tile(next.prefab)
    }

    fn stamp(&mut self, thing: &Thing, object: Option<usize>, reading: &Reading) -> Result<Stamp> {
        let outline = self.outline_of(thing, reading.role);
        self.count_work(outline.work())?;
        let bounds = bounding_box(&outline.points);
        let prefab = match reading.role {
            Role::Prefab(name) => self.orient(name, thing),
            Role::Door => GOAL,
            Role::Platform if outline.is_open || box_area(bounds).size().y == 1 => LEDGE,
            _ => GROUND,
        };

        let mut properties = Vec::new();
        let cover = if self.defaults.is_tile(prefab) {
            self.tile_cover(prefab, thing, outline)?
        } else {
            let cell = match thing.object.map(|object| &object.shape) {
                Some(Shape::Polyline(_)) if outline.points.len() > 1 => {
                    properties.extend(self.path_property(prefab, &outline, thing));
                    foot_cell([outline.points[0]; 2])
                }
                _ => foot_cell(bounds),
            };
            let is_class = |property: &&Property| property.name.eq_ignore_ascii_case("prefab");
            properties.extend(thing.properties().filter(|own| !is_class(own)).cloned());
            Cover::cell(cell)
        };
        let source = Rc::new(Source {
            reading: reading.clone(),
            layer: thing.layer_index,
            object,
            tileset: thing.tile.map(|tile| tile.tileset),
            extent: object.map(|_| box_area(bounds)),
            has_slope: cover.has_slope,
            is_mirrored: thing.tile.is_some_and(|tile| tile.flips.horizontal),
            properties,
            span: thing.span().clone(),
        });
        let place = |area| Placement {
            prefab,
            area,
            source: Rc::clone(&source),
        };
        Ok(cover.areas.into_iter().map(place).collect())
    }

    /// A thing's shape, in cells.
    fn outline_of(&self, thing: &Thing, role: Role) -> Outline {
        let Some(object) = thing.object else {
            return Outline::closed([Point::new(0.0, 0.0), Point::new(1.0, 1.0)]);
        };
        let mut object = Cow::Borrowed(object);
        if self.meanings.is_explicit
            && role
                .prefab()
                .is_some_and(|name| self.is_always_upright(name))
        {
            let upright = object.to_mut();
            upright.degrees = 0.0;
            if matches!(upright.shape, Shape::Polygon(_)) {
                upright.shape = Shape::Point;
            }
        }
        Outline::of_object(self.map, &object).in_cells(self.map, thing.layer.style.offset)
    }

    fn is_always_upright(&self, prefab: Name) -> bool {
        prefab.as_str().starts_with("spikes") || !self.defaults.is_tile(prefab)
    }

    /// The cells that a thing fills with a prefab that is a tile.
    fn tile_cover(&mut self, name: Name, thing: &Thing, outline: Outline) -> Result<Cover> {
        let prefab = self.defaults.prefab(name).expect("it is a tile");
        let is_floor = can_be_stood_on(prefab);
        let bounds = bounding_box(&outline.points);
        if prefab.has::<Pickup>() && !self.is_row_of_pickups(thing, bounds) {
            return Ok(Cover::cell(foot_cell(bounds)));
        }
        let is_guessed_floor = is_floor && !self.meanings.is_explicit;
        let outlines = match self.tile_outlines(thing) {
            Some(outlines) if is_guessed_floor => outlines,
            _ if thing.object.is_none() => return Ok(Cover::cell(Vec2::ZERO)),
            _ => vec![outline],
        };
        let mut areas = Vec::new();
        let mut has_slope = false;
        for outline in outlines {
            self.count_work(outline.work())?;
            let bounds = bounding_box(&outline.points);
            has_slope |= is_floor && outline.has_slope();
            // A shape in a tile that is one cell can only be that cell.
            if thing.object.is_none() && is_within_first_cell(bounds) {
                areas.push(Rect::new(0, 0, 1, 1));
            } else if !outline.is_box() {
                areas.extend(outline.cover());
            } else if is_guessed_floor {
                areas.push(floor_area(bounds));
            } else {
                areas.push(box_area(bounds));
            }
        }
        areas.dedup();
        Ok(Cover { areas, has_slope })
    }

    /// Whether a thing is a plain rectangle to be filled. A picture of a large coin is one coin.
    fn is_row_of_pickups(&self, thing: &Thing, [min, max]: [Point; 2]) -> bool {
        let size = max - min;
        let is_long = size.x.max(size.y) >= 2.0 * size.x.min(size.y);
        thing.tile.is_none() && (self.meanings.is_explicit || is_long)
    }

    /// A tile's collision shapes, or else all that it is drawn over, in cells.
    fn tile_outlines(&self, thing: &Thing) -> Option<Vec<Outline>> {
        let map = self.map;
        let tile = thing.tile?;
        let size = map.tilesets.size_of(tile);
        let (place, mut offset) = match thing.object {
            Some(object) => (
                Parallelogram::of_object(map, object, size),
                object.position + thing.layer.style.offset,
            ),
            None => (Parallelogram::of_tile(map, tile, size), Point::default()),
        };
        offset = offset + map.tilesets.all[tile.tileset].offset;

        let is_solid = |shape: &&Object| !matches!(shape.shape, Shape::Point | Shape::Text);
        let on_map = |point| place.point_at(divide(point, size));
        let shapes = thing.collision_shapes().iter().filter(is_solid);
        let mut outlines: Vec<Outline> = shapes
            .map(|shape| Outline::of_object(map, shape).map(on_map))
            .collect();
        if outlines.is_empty() {
            outlines.push(Outline::closed(place.corners()));
        }
        let in_cells = |outline: Outline| outline.in_cells(map, offset);
        Some(outlines.into_iter().map(in_cells).collect())
    }

    /// The `Path.to` that leads from a line's first point to its last.
    fn path_property(&mut self, prefab: Name, line: &Outline, thing: &Thing) -> Option<Property> {
        if !self.meanings.is_explicit && !self.defaults.prefab(prefab)?.has::<Path>() {
            return None;
        }
        if line.points.len() > 2 {
            let message = "a path goes straight from the first point to the last";
            self.warnings.add(thing.span(), message);
        }
        let to = nearest_cell(*line.points.last()? - line.points[0]);
        Some(Property {
            name: "Path.to".to_owned(),
            value: format!("{to:?}"),
            span: thing.span().clone(),
        })
    }

    /// The prefab to use once flips and rotation are applied. Only spikes can be upside down.
    fn orient(&mut self, prefab: Name, thing: &Thing) -> Name {
        let flips = thing.tile.map(|tile| tile.flips).unwrap_or_default();
        let degrees = thing.object.map_or(0.0, |object| object.degrees);
        if flips.diagonal || degrees != 0.0 {
            if self.is_always_upright(prefab) && self.meanings.is_explicit {
                let message = format!("`{prefab}` cannot be rotated, so it is upright");
                self.warnings.add(thing.span(), message);
            }
            return prefab;
        }
        match prefab.as_str() {
            "spikes" if flips.vertical => Name::new("spikes_down"),
            "spikes_down" if flips.vertical => Name::new("spikes"),
            _ => prefab,
        }
    }

    fn count_work(&mut self, cells: usize) -> Result<()> {
        self.outline_cells = self.outline_cells.saturating_add(cells);
        let what = "the edges of the shapes cross more cells";
        check_limit(self.outline_cells, MAX_OUTLINE_CELLS, what)
    }

    /// Adds a placement, unless that would pass a limit.
    fn push(&mut self, placement: Placement, placements: &mut Vec<Placement>) -> Result<()> {
        self.placement_count += 1;
        let what = "the map has more objects and runs of tiles";
        check_limit(self.placement_count, MAX_PLACEMENTS, what)?;
        if !self.defaults.is_tile(placement.prefab) {
            self.entity_count += 1;
            check_entity_count(self.entity_count)?;
        }
        for property in &placement.source.properties {
            self.property_bytes += property.name.len() + property.value.len() + 1;
            check_property_bytes(self.property_bytes)?;
        }
        placements.push(placement);
        Ok(())
    }
}

fn is_within_first_cell([min, max]: [Point; 2]) -> bool {
    min.x.min(min.y) > -0.5 && max.x.max(max.y) < 1.5
}
