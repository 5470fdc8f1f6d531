//! Everything that stops a body: the tiles, and the few entities that are solid or can be stood on.

use reprise_engine::ecs::{Component, Entity, With, WithEither, World};
use reprise_engine::value::{Rect, Vec2};

use super::components::{BoundingBox, OneWay, Parts, Solid, Transform};
use super::grid::{DOWN, TILE, UP, feet_of};
use super::tiles::Tiles;

/// How far away a clear spot is looked for, in cells.
const CLEAR_SPOT_REACH_CELLS: i32 = 8;

type Collider<'a> = (Entity, &'a Transform, &'a BoundingBox);

/// Answers collision queries about one state.
#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub tiles: Tiles<'a>,
    world: &'a World<Parts>,
    ignored: Option<Entity>,
    candidates: Candidates,
}

/// The entities that a sweep has to test. With one at most, the sweep needs no query.
#[derive(Clone, Copy)]
enum Candidates {
    None,
    Solid(Rect),
    OneWay(Rect),
    All,
}

impl<'a> Solids<'a> {
    pub fn new(tiles: Tiles<'a>, world: &'a World<Parts>) -> Self {
        Self {
            tiles,
            world,
            ignored: None,
            candidates: Candidates::All,
        }
    }

    /// The same solids without one entity.
    pub fn ignoring(self, entity: Entity) -> Self {
        Self {
            ignored: Some(entity),
            ..self
        }
    }

    /// A broad phase, which speeds up sweeps that stay inside `area`. It takes no account of
    /// [`ignoring`](Self::ignoring).
    #[inline(always)]
    pub fn within(self, area: Rect) -> Self {
        let mut candidates = Candidates::None;
        let colliders = self.world.query::<WithEither<Collider, Solid, OneWay>>();
        for (entity, transform, bounds) in colliders.one_by_one() {
            if !bounds.overlaps(transform.position, area) {
                continue;
            }
            if !matches!(candidates, Candidates::None) {
                return self;
            }
            let obstacle = bounds.at(transform.position);
            candidates = if self.world.has::<Solid>(entity) {
                Candidates::Solid(obstacle)
            } else {
                Candidates::OneWay(obstacle)
            };
        }
        Self { candidates, ..self }
    }

    /// Whether a box overlaps a solid tile or a solid entity.
    pub fn overlaps(self, area: Rect) -> bool {
        self.tiles.has_solid_in(area) || self.boxes_in::<Solid>(area).next().is_some()
    }

    /// How much of a move along one axis a box can make.
    #[inline(always)]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let free = self.tiles.sweep(area, direction, distance);
        if free == 0 {
            return 0;
        }
        match self.candidates {
            Candidates::Solid(obstacle) => sweep_against(area, direction, free, obstacle),
            Candidates::OneWay(obstacle) if direction == DOWN => {
                sweep_against(area, direction, free, obstacle)
            }
            Candidates::None | Candidates::OneWay(_) => free,
            Candidates::All => self.sweep_entities(area, direction, free),
        }
    }

    fn sweep_entities(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let swept = area.union(area.moved(direction * distance));
        let mut free = distance;
        for obstacle in self.boxes_in::<Solid>(swept) {
            free = sweep_against(area, direction, free, obstacle);
        }
        if direction == DOWN {
            for obstacle in self.boxes_in::<OneWay>(swept) {
                free = sweep_against(area, direction, free, obstacle);
            }
        }
        free
    }

    /// Whether a box is standing on something.
    #[inline]
    pub fn supports(self, area: Rect) -> bool {
        self.sweep(area, DOWN, 1) == 0
    }

    /// Where a box can stand clear of solids: at `feet`, or else in one of the nearest cells.
    pub fn nearest_clear_spot(self, bounds: BoundingBox, feet: Vec2) -> Vec2 {
        let is_clear = |feet| !self.overlaps(bounds.at(feet));
        if is_clear(feet) {
            return feet;
        }
        let clear_cell = nearest_cell(feet, CLEAR_SPOT_REACH_CELLS, |cell| is_clear(feet_of(cell)));
        // The sky over the map is always open.
        let sky_cell = Vec2::new(feet.x.div_euclid(TILE), -1);
        feet_of(clear_cell.unwrap_or(sky_cell))
    }

    /// The boxes of the entities that have a `T` and overlap an area.
    #[inline(always)]
    fn boxes_in<T: Component<Parts>>(self, area: Rect) -> impl Iterator<Item = Rect> {
        let colliders = self.world.query::<With<Collider, T>>().one_by_one();
        colliders
            .filter(move |&(entity, transform, bounds)| {
                bounds.overlaps(transform.position, area) && Some(entity) != self.ignored
            })
            .map(|(_, transform, bounds)| bounds.at(transform.position))
    }
}

/// How much of a move along one axis a box can make before it meets one obstacle.
#[inline]
pub(super) fn sweep_against(area: Rect, direction: Vec2, distance: i32, obstacle: Rect) -> i32 {
    match gap(area, direction, obstacle) {
        Some(gap) => gap.min(distance),
        None => distance,
    }
}

/// How far a box can go in a direction before it meets another, if it ever does.
#[inline]
pub(super) fn gap(area: Rect, direction: Vec2, other: Rect) -> Option<i32> {
    let overlaps_in_y = area.min.y < other.max.y && other.min.y < area.max.y;
    let overlaps_in_x = area.min.x < other.max.x && other.min.x < area.max.x;
    let gap = match (direction.x, direction.y) {
        (1, _) if overlaps_in_y => other.min.x - area.max.x,
        (-1, _) if overlaps_in_y => area.min.x - other.max.x,
        (_, 1) if overlaps_in_x => other.min.y - area.max.y,
        (_, -1) if overlaps_in_x => area.min.y - other.max.y,
        _ => return None,
    };
    (gap >= 0).then_some(gap)
}

/// The cell within reach that passes `fits` and whose feet are nearest to `feet`. A tie goes to
/// the upper cell, and then to the left one.
pub(super) fn nearest_cell(
    feet: Vec2,
    reach_cells: i32,
    fits: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    let own_cell = (feet + UP) / TILE;
    let in_reach = Rect::at(own_cell, Vec2::new(1, 1)).grown(reach_cells);
    let distance_squared = |&cell: &Vec2| {
        let offset = feet_of(cell) - feet;
        offset.x.pow(2) + offset.y.pow(2)
    };
    in_reach
        .points()
        .filter(|&cell| fits(cell))
        .min_by_key(distance_squared)
}
