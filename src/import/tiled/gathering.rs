//! What a map's tiles and objects stand for, and which cells they are in.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use reprise_engine::Error;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::nearest;
use tiled::{
    ChunkData, Layer, LayerTileData, LayerType, Map, Object, ObjectAlignment, ObjectShape,
    Properties, PropertyValue, TileLayer,
};

use super::screen::Screened;
use crate::authoring::Draft;
use crate::import::Warnings;
use crate::rules::check_count;
use crate::rules::components::Tile;

const GROUND: Name = Name::new("ground");
/// A class that leaves a tile, an object or a layer out.
const NONE: &str = "none";
const OTHER_NAMES: [(&str, &str); 6] = [
    ("player start spawn playerstart player_start", "hero"),
    ("exit finish end flag", "goal"),
    ("solid wall floor collision", "ground"),
    ("platform oneway one_way", "ledge"),
    ("spike hazard", "spikes"),
    ("enemy", "walker"),
];
/// In cells. An object further out would be past the limit anyway.
const FURTHEST: f32 = 1e8;
/// A small compressed file can use a tile millions of times, and each use costs memory and time.
const MAX_FINDS: usize = 4_000_000;
const MAX_PROPERTY_BYTES: usize = 64_000_000;

pub(super) type Fault = (Range<usize>, Error);
/// Properties, each with its name, such as `Path.ticks`. All the uses of a tile share its.
type Shared = Rc<[(String, String)]>;

/// A prefab over some cells.
pub(super) struct Find {
    pub prefab: Name,
    pub area: Rect,
    pub is_mirrored: bool,
    pub properties: Shared,
    pub span: Range<usize>,
}

struct Gathering<'a, 'w> {
    map: &'a Map,
    places: &'a Screened,
    kit: &'a Draft,
    warnings: &'a mut Warnings<'w>,
    found: Vec<Find>,
    entities: usize,
    property_bytes: usize,
}

/// Later finds are over earlier ones.
pub(super) fn gather(
    map: &Map,
    places: &Screened,
    kit: &Draft,
    warnings: &mut Warnings,
) -> Result<Vec<Find>, Fault> {
    let mut gathering = Gathering {
        map,
        places,
        kit,
        warnings,
        found: Vec::new(),
        entities: 0,
        property_bytes: 0,
    };
    map.layers()
        .try_for_each(|layer| gathering.layer(layer, [0.0; 2], ""))?;
    Ok(gathering.found)
}

/// The property `prefab`, or else the class.
fn class<'a>(class: &'a str, properties: &'a Properties) -> Option<&'a str> {
    let property = properties
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("prefab"))
        .map(|it| it.1);
    Some(if let Some(PropertyValue::StringValue(name)) = property {
        name
    } else {
        class
    })
    .filter(|it| !it.is_empty())
}

/// In order of name. A property of a class gives one for each member.
pub(super) fn flattened(properties: &Properties) -> Vec<(String, String)> {
    let mut flat = Vec::new();
    for (name, value) in properties
        .iter()
        .filter(|(name, _)| !name.eq_ignore_ascii_case("prefab"))
    {
        let text = match value {
            PropertyValue::ClassValue { properties, .. } => {
                flat.extend(
                    flattened(properties)
                        .into_iter()
                        .map(|(member, value)| (format!("{name}.{member}"), value)),
                );
                continue;
            }
            PropertyValue::BoolValue(it) => it.to_string(),
            PropertyValue::IntValue(it) => it.to_string(),
            PropertyValue::FloatValue(it) => it.to_string(),
            PropertyValue::StringValue(it) | PropertyValue::FileValue(it) => it.clone(),
            other => format!("{other:?}"),
        };
        flat.push((name.clone(), text));
    }
    flat.sort();
    flat
}

impl Gathering<'_, '_> {
    /// `offset` is in pixels. A layer's class is that of whatever in it has none.
    fn layer(&mut self, layer: Layer, offset: [f32; 2], inherited: &str) -> Result<(), Fault> {
        let span = self
            .places
            .layers
            .get(&layer.id())
            .cloned()
            .unwrap_or_default();
        let (offset, usual) = (
            [offset[0] + layer.offset_x, offset[1] + layer.offset_y],
            class(&layer.user_type, &layer.properties).unwrap_or(inherited),
        );
        let mut skip = |why: &str| {
            self.warnings.add(
                span.clone(),
                format!("the layer `{}` is skipped, since it {why}", layer.name),
            );
            Ok(())
        };
        match layer.layer_type() {
            _ if usual.eq_ignore_ascii_case(NONE) => Ok(()),
            _ if !layer.visible && usual.is_empty() => skip("is hidden and has no class"),
            _ if (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) => skip("has parallax"),
            LayerType::Image(_) => skip("is an image"),
            LayerType::Group(group) => group
                .layers()
                .try_for_each(|layer| self.layer(layer, offset, usual)),
            LayerType::Objects(objects) => objects
                .objects()
                .try_for_each(|object| self.object(object, offset, usual)),
            LayerType::Tiles(tiles) => self.tiles(tiles, offset, usual, span),
        }
    }

    fn tiles(
        &mut self,
        layer: TileLayer,
        offset: [f32; 2],
        usual: &str,
        span: Range<usize>,
    ) -> Result<(), Fault> {
        let offset = self.in_cells(offset);
        if offset.iter().any(|cells| cells.fract() != 0.0) {
            self.warnings.add(
                span.clone(),
                "this layer's offset is rounded to whole cells",
            );
        }
        let shift = Vec2::new(offset[0].round() as i32, offset[1].round() as i32);
        let mut areas = match &layer {
            TileLayer::Finite(layer) => {
                vec![Rect::new(0, 0, layer.width() as i32, layer.height() as i32)]
            }
            TileLayer::Infinite(layer) => {
                let side = ChunkData::WIDTH as i32;
                layer
                    .chunks()
                    .map(|((x, y), _)| Rect::new(x * side, y * side, side, side))
                    .collect()
            }
        };
        areas.sort_by_key(|area| area.min);
        let mut known = HashMap::new();
        for cell in areas.into_iter().flat_map(Rect::points) {
            let Some(tile) = layer.get_tile(cell.x, cell.y) else {
                continue;
            };
            let key = (tile.tileset_index(), tile.id(), tile.flip_v, tile.flip_d);
            let Some((prefab, properties)) = known
                .entry(key)
                .or_insert_with(|| self.tile(&tile, usual, &span))
            else {
                continue;
            };
            let area = Rect::at(cell + shift, Vec2::new(1, 1));
            // A row of one tile is one find, which keeps a large map small.
            let is_joined = |last: &&mut Find| {
                (last.prefab, &last.span) == (*prefab, &span)
                    && last.area.max == area.max - Vec2::new(1, 0)
            };
            match self
                .found
                .last_mut()
                .filter(is_joined)
                .filter(|_| is_tile(self.kit, *prefab))
            {
                Some(last) => last.area.max.x += 1,
                None => self.add(Find {
                    prefab: *prefab,
                    area,
                    is_mirrored: tile.flip_h,
                    properties: Rc::clone(properties),
                    span: span.clone(),
                })?,
            }
        }
        Ok(())
    }

    fn tile(
        &mut self,
        tile: &LayerTileData,
        usual: &str,
        span: &Range<usize>,
    ) -> Option<(Name, Shared)> {
        let set = &self.map.tilesets()[tile.tileset_index()];
        let data = set.get_tile(tile.id());
        let prefab = match data
            .as_ref()
            .and_then(|it| class(&it.user_type, &it.properties))
            .unwrap_or(usual)
        {
            "" => {
                let help = "give the tiles or the layer a class, or `none` to leave them out";
                self.warnings.add(
                    span.clone(),
                    format!(
                        "tiles of `{}` that have no class are solid ground; {help}",
                        set.name
                    ),
                );
                GROUND
            }
            class if class.eq_ignore_ascii_case(NONE) => return None,
            class => self
                .prefab(class, span, "its tiles are solid ground")
                .unwrap_or(GROUND),
        };
        Some((
            self.turned(prefab, tile.flip_v, tile.flip_d, span),
            data.map(|it| flattened(&it.properties).into())
                .unwrap_or_default(),
        ))
    }

    fn object(&mut self, object: Object, offset: [f32; 2], usual: &str) -> Result<(), Fault> {
        let span = self
            .places
            .objects
            .get(&object.id())
            .cloned()
            .unwrap_or_default();
        let (tile, flips) = (
            object.get_tile().and_then(|it| it.get_tile()),
            object.tile_data(),
        );
        let own = class(&object.user_type, &object.properties).or(tile
            .as_ref()
            .and_then(|it| class(&it.user_type, &it.properties)));
        let prefab = match own
            .or(Some(usual).filter(|it| !it.is_empty()))
            .unwrap_or(&object.name)
        {
            class if class.eq_ignore_ascii_case(NONE) => None,
            "" => {
                self.warnings
                    .add(span.clone(), "an object with no class is skipped");
                None
            }
            class => self.prefab(class, &span, "the object is skipped"),
        };
        let Some(prefab) = prefab else { return Ok(()) };
        let is_upside_down = flips.as_ref().is_some_and(|it| it.flip_v);
        let prefab = self.turned(prefab, is_upside_down, object.rotation != 0.0, &span);
        let mut properties = [
            tile.as_ref()
                .map(|it| flattened(&it.properties))
                .unwrap_or_default(),
            flattened(&object.properties),
        ]
        .concat();

        let (mut corner, mut size) = ([object.x + offset[0], object.y + offset[1]], [0.0; 2]);
        match &object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => {
                size = [*width, *height]
            }
            ObjectShape::Polyline { points } if points.len() > 1 && !is_tile(self.kit, prefab) => {
                let (first, last) = (points[0], points[points.len() - 1]);
                let [x, y] = self
                    .in_cells([last.0 - first.0, last.1 - first.1])
                    .map(f32::round);
                corner = [corner[0] + first.0, corner[1] + first.1];
                properties.insert(0, ("Path.to".to_owned(), format!("({x}, {y})")));
                if points.len() > 2 {
                    self.warnings.add(
                        span.clone(),
                        "a path goes straight from the first point to the last",
                    );
                }
            }
            ObjectShape::Point(..) => {}
            _ => self
                .warnings
                .add(span.clone(), "this shape is taken for a point"),
        }
        if let Some(tile) = &tile {
            let anchor = anchor(tile.tileset().object_alignment);
            corner = [0, 1].map(|axis| corner[axis] - anchor[axis] * size[axis]);
        }
        let area = self.area(
            self.in_cells(corner),
            self.in_cells(size),
            is_tile(self.kit, prefab),
        );
        self.add(Find {
            prefab,
            area,
            is_mirrored: flips.is_some_and(|it| it.flip_h),
            properties: properties.into(),
            span,
        })
    }

    /// A tile fills the cells that the object mostly covers. An entity stands in the one at the middle of its foot.
    fn area(&self, [x, y]: [f32; 2], [width, height]: [f32; 2], is_tile: bool) -> Rect {
        let foot = Rect::new(
            (x + width / 2.0).floor() as i32,
            (y + height - 0.25).floor() as i32,
            1,
            1,
        );
        let [left, top, right, bottom] =
            [x, y, x + width, y + height].map(|edge| edge.round() as i32);
        let (columns, rows) = (right - left, bottom - top);
        match (is_tile, columns > 0, rows > 0) {
            (true, true, true) => Rect::new(left, top, columns, rows),
            (true, true, false) => Rect::new(left, foot.min.y, columns, 1),
            (true, false, true) => Rect::new(foot.min.x, top, 1, rows),
            _ => foot,
        }
    }

    fn prefab(&mut self, class: &str, span: &Range<usize>, otherwise: &str) -> Option<Name> {
        let plain = class.trim().to_lowercase().replace(' ', "_");
        let other = OTHER_NAMES
            .iter()
            .find(|(names, _)| names.split(' ').any(|name| name == plain))
            .map(|it| it.1);
        let prefab = [Some(plain.as_str()), other]
            .into_iter()
            .find_map(|it| it?.parse().ok().filter(|&it| self.kit.prefab(it).is_some()));
        if prefab.is_none() {
            let mend = nearest(class, self.kit.prefab_names().map(Name::as_str))
                .map(|it| format!("; did you mean `{it}`?"));
            self.warnings.add(
                span.clone(),
                format!(
                    "`{class}` is no prefab, so {otherwise}{}",
                    mend.unwrap_or_default()
                ),
            );
        }
        prefab
    }

    /// Only spikes have a way up that matters.
    fn turned(
        &mut self,
        prefab: Name,
        is_upside_down: bool,
        is_rotated: bool,
        span: &Range<usize>,
    ) -> Name {
        if is_rotated && (prefab.as_str().starts_with("spikes") || !is_tile(self.kit, prefab)) {
            self.warnings.add(
                span.clone(),
                format!("`{prefab}` cannot be rotated, so it is upright"),
            );
            return prefab;
        }
        match prefab.as_str() {
            "spikes" if is_upside_down => Name::new("spikes_down"),
            "spikes_down" if is_upside_down => Name::new("spikes"),
            _ => prefab,
        }
    }

    fn add(&mut self, find: Find) -> Result<(), Fault> {
        self.entities += usize::from(!is_tile(self.kit, find.prefab));
        self.property_bytes += find
            .properties
            .iter()
            .map(|(name, value)| name.len() + value.len())
            .sum::<usize>();
        self.check_limits()
            .map_err(|error| (find.span.clone(), error))?;
        self.found.push(find);
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Error> {
        let past = |what, limit| {
            Err(Error::new(format_args!("{what} than the limit of {limit}")).unusable())
        };
        if self.found.len() == MAX_FINDS {
            return past("the map has more objects and runs of tiles", MAX_FINDS);
        }
        if self.property_bytes > MAX_PROPERTY_BYTES {
            return past(
                "with each use of a tile counted, the properties have more bytes",
                MAX_PROPERTY_BYTES,
            );
        }
        check_count(self.entities)
    }

    fn in_cells(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [
            x / self.map.tile_width as f32,
            y / self.map.tile_height as f32,
        ]
        .map(|cells| cells.clamp(-FURTHEST, FURTHEST))
    }
}

pub(super) fn is_tile(kit: &Draft, name: Name) -> bool {
    kit.prefab(name).is_some_and(|prefab| prefab.has::<Tile>())
}

/// Which point of a tile object its position is, in widths and heights from its top left.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    use ObjectAlignment::*;
    let across = match alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    [across, down]
}
