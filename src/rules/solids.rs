//! Everything that stops a body: the tiles, and the few entities that are solid or can be stood on.

use reprise_engine::ecs::{Component, Entity, With, WithEither, World};
use reprise_engine::value::{Rect, Vec2};

use super::components::{BoundingBox, OneWay, Parts, Solid, Transform};
use super::grid::{DOWN, TILE, UP, feet_of};
use super::tiles::Tiles;

type Placed<'a> = (Entity, &'a Transform, &'a BoundingBox);

#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub tiles: Tiles<'a>,
    world: &'a World<Parts>,
    ignored: Option<Entity>,
    near: Near,
}

/// Which of the entities can matter.
#[derive(Clone, Copy)]
enum Near {
    None,
    Block(Rect),
    Platform(Rect),
    Any,
}

impl<'a> Solids<'a> {
    pub fn new(tiles: Tiles<'a>, world: &'a World<Parts>) -> Self {
        Self {
            tiles,
            world,
            ignored: None,
            near: Near::Any,
        }
    }

    pub fn ignoring(self, entity: Entity) -> Self {
        Self {
            ignored: Some(entity),
            ..self
        }
    }

    /// For questions about no more than this area, which it then answers faster. It ignores nothing.
    #[inline(always)]
    pub fn within(self, area: Rect) -> Self {
        let mut near = Near::None;
        for (entity, at, bounds) in self
            .world
            .query::<WithEither<Placed, Solid, OneWay>>()
            .few()
        {
            if bounds.overlaps(at.position, area) {
                near = match near {
                    Near::None if self.world.has::<Solid>(entity) => {
                        Near::Block(bounds.at(at.position))
                    }
                    Near::None => Near::Platform(bounds.at(at.position)),
                    _ => return self,
                };
            }
        }
        Self { near, ..self }
    }

    pub fn overlap(self, area: Rect) -> bool {
        self.tiles.solid_in(area).is_some() || self.boxes_in::<Solid>(area).next().is_some()
    }

    /// How much of a move along one axis a box can make.
    #[inline(always)]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let free = self.tiles.sweep(area, direction, distance);
        match self.near {
            _ if free == 0 => 0,
            Near::Block(other) => stop(area, direction, free, other),
            Near::Platform(other) if direction == DOWN => stop(area, direction, free, other),
            Near::None | Near::Platform(_) => free,
            Near::Any => self.sweep_entities(area, direction, free),
        }
    }

    fn sweep_entities(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let (swept, stop) = (
            area.joined(area.moved(direction * distance)),
            |free, other| stop(area, direction, free, other),
        );
        let free = self.boxes_in::<Solid>(swept).fold(distance, stop);
        if direction == DOWN {
            self.boxes_in::<OneWay>(swept).fold(free, stop)
        } else {
            free
        }
    }

    #[inline]
    pub fn support(self, area: Rect) -> bool {
        self.sweep(area, DOWN, 1) == 0
    }

    /// Where a box can stand clear of solids: here, or else in one of the nearest cells.
    pub fn clear_spot(self, bounds: BoundingBox, feet: Vec2) -> Vec2 {
        const REACH: i32 = 8;
        let cell = (feet + UP) / TILE;
        let is_clear = |&feet: &Vec2| !self.overlap(bounds.at(feet));
        let near = || nearest_cell(feet, REACH, |cell| is_clear(&feet_of(cell))).map(feet_of);
        // The sky over the map is always open.
        Some(feet)
            .filter(is_clear)
            .or_else(near)
            .unwrap_or(feet_of(Vec2::new(cell.x, -1)))
    }

    /// Those of the entities with a `T` that reach into an area.
    #[inline(always)]
    fn boxes_in<T: Component<Parts>>(self, area: Rect) -> impl Iterator<Item = Rect> {
        let all = self.world.query::<With<Placed, T>>().few();
        let near = all.filter(move |&(entity, at, bounds)| {
            bounds.overlaps(at.position, area) && Some(entity) != self.ignored
        });
        near.map(|(_, at, bounds)| bounds.at(at.position))
    }
}

#[inline]
fn stop(area: Rect, direction: Vec2, distance: i32, other: Rect) -> i32 {
    gap(area, direction, other).map_or(distance, |gap| gap.min(distance))
}

/// How far a box can go in a direction before it meets another, if it ever does.
#[inline]
pub(super) fn gap(area: Rect, direction: Vec2, other: Rect) -> Option<i32> {
    let is_level = area.min.y < other.max.y && other.min.y < area.max.y;
    let is_plumb = area.min.x < other.max.x && other.min.x < area.max.x;
    let gap = match (direction.x, direction.y) {
        (1, _) if is_level => other.min.x - area.max.x,
        (-1, _) if is_level => area.min.x - other.max.x,
        (_, 1) if is_plumb => other.min.y - area.max.y,
        (_, -1) if is_plumb => area.min.y - other.max.y,
        _ => return None,
    };
    (gap >= 0).then_some(gap)
}

/// Of the cells within reach that fit, the one whose feet are nearest. Of two as near, the upper and then the left.
pub(super) fn nearest_cell(feet: Vec2, reach: i32, fits: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let around = Rect::at((feet + UP) / TILE, Vec2::new(1, 1)).grown(reach);
    let distance = |&cell: &Vec2| (feet_of(cell) - feet).x.pow(2) + (feet_of(cell) - feet).y.pow(2);
    around
        .points()
        .filter(|&cell| fits(cell))
        .min_by_key(distance)
}
