//! The platforms, which are the entities that are solid or can be stood on, found by place.

use std::ops::Range;

use reprise_engine::ecs::{Entity, WithEither, World};
use reprise_engine::value::{Rect, Vec2};

use super::components::{BoundingBox, OneWay, Parts, Solid, Transform};
use super::count_work;
use super::grid::{DOWN, UP, gap, leading_edge, strip_ahead};
use super::spatial_index::{ALL_IDS, SCANS_PER_BUILD, SpatialIndex};

type PlatformParts<'a> = (&'a Transform, &'a BoundingBox, Option<&'a Solid>);
/// The query for every platform.
pub(super) type AnyPlatform<'a> = WithEither<PlatformParts<'a>, Solid, OneWay>;

/// Whether an entity is `Solid` or `OneWay`.
#[inline]
pub(crate) fn is_platform(world: &World<Parts>, entity: Entity) -> bool {
    world.has::<Solid>(entity) || world.has::<OneWay>(entity)
}

/// A copy of what collisions read of a platform.
#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub feet: Vec2,
    pub bounds: BoundingBox,
    pub is_solid: bool,
    /// How far it has moved in this tick.
    pub offset: Vec2,
}

impl Platform {
    #[inline(always)]
    pub fn area(&self) -> Rect {
        self.bounds.at(self.feet)
    }

    #[inline(always)]
    fn overlaps(&self, area: Rect) -> bool {
        count_work(1);
        self.bounds.overlaps(self.feet, area)
    }
}

/// The active platforms at one moment. Each one's id is its position in the list.
///
/// Queries scan the list, until enough bodies have asked for an index to be cheaper.
#[derive(Default)]
pub(super) struct Platforms {
    list: Vec<Platform>,
    /// The box around them all.
    extent: Rect,
    uses: u32,
    /// It is out of date until `uses` reaches `SCANS_PER_BUILD`.
    index: Index,
}

impl Platforms {
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.uses = 0;
    }

    /// Adds a platform, between a [`clear`](Self::clear) and the first query.
    #[inline(always)]
    pub fn push(&mut self, platform: Platform) {
        self.extent = match self.list.is_empty() {
            true => platform.area(),
            false => self.extent.union(platform.area()),
        };
        self.list.push(platform);
    }

    #[inline]
    pub fn list(&self) -> &[Platform] {
        &self.list
    }

    /// Replaces the platforms with those of a world.
    pub fn read(&mut self, world: &World<Parts>) {
        self.clear();
        for parts in world.query::<AnyPlatform>().one_by_one() {
            self.push_still(parts);
        }
    }

    /// Adds a platform that has not moved.
    #[inline]
    pub fn push_still(&mut self, (transform, &bounds, solid): PlatformParts) {
        self.push(Platform {
            feet: transform.position,
            bounds,
            is_solid: solid.is_some(),
            offset: Vec2::ZERO,
        });
    }

    /// Call this before each body's queries. Once there have been enough, it builds the index.
    #[inline(always)]
    pub fn for_one_body(&mut self) -> &Self {
        if !self.list.is_empty() && !self.is_indexed() {
            self.uses += 1;
            if self.is_indexed() {
                self.index.build(&self.list);
            }
        }
        self
    }

    #[inline(always)]
    fn is_indexed(&self) -> bool {
        self.uses >= SCANS_PER_BUILD
    }

    /// A quick test that no platform overlaps an area. It may miss that none does.
    #[inline(always)]
    pub fn is_far_from(&self, area: Rect) -> bool {
        !self.extent.overlaps(area)
    }

    /// The box of any one solid platform that overlaps an area.
    #[inline]
    pub fn solid_in(&self, area: Rect, ids: Range<u32>) -> Option<Rect> {
        if self.is_indexed() {
            let (_, obstacle) = self.index.solid.search(area, ids).next()?;
            return Some(obstacle);
        }
        let is_obstacle = |platform: &&Platform| platform.is_solid && platform.overlaps(area);
        self.slice(ids).iter().find(is_obstacle).map(Platform::area)
    }

    /// How much of a move along one axis a box can make before it meets a platform.
    #[inline(always)]
    pub fn sweep(&self, area: Rect, direction: Vec2, distance: i32, ids: Range<u32>) -> i32 {
        if self.list.is_empty() || distance == 0 {
            return distance;
        }
        if self.is_indexed() {
            return self.index.sweep(area, direction, distance, ids);
        }
        let strip = strip_ahead(area, direction, distance);
        if self.is_far_from(strip) {
            return distance;
        }
        let mut free = distance;
        for platform in self.slice(ids) {
            if (direction == DOWN || platform.is_solid)
                && platform.overlaps(strip)
                && let Some(gap) = gap(area, direction, platform.area())
            {
                free = free.min(gap);
            }
        }
        free
    }

    /// Lists in order the ids of the platforms that overlap an area, and perhaps of a few others.
    #[inline(always)]
    pub fn list_near(&self, area: Rect, ids: &mut Vec<u32>) {
        ids.clear();
        if self.is_indexed() {
            self.index.list_near(area, ids);
            return;
        }
        for (id, platform) in self.list.iter().enumerate() {
            if platform.overlaps(area) {
                ids.push(id as u32);
            }
        }
    }

    #[inline(always)]
    fn slice(&self, ids: Range<u32>) -> &[Platform] {
        let end = self.list.len().min(ids.end as usize);
        &self.list[ids.start as usize..end]
    }
}

#[derive(Default)]
struct Index {
    solid: SpatialIndex,
    /// The top row of pixels of each one-way platform, since only that stops anything.
    one_way_tops: SpatialIndex,
    max_one_way_height: i32,
}

impl Index {
    fn build(&mut self, platforms: &[Platform]) {
        let solid = (0..)
            .zip(platforms)
            .filter(|(_, platform)| platform.is_solid);
        self.solid
            .build(solid.map(|(id, platform)| (id, platform.area())));

        self.max_one_way_height = 0;
        let one_way = (0..)
            .zip(platforms)
            .filter(|(_, platform)| !platform.is_solid);
        self.one_way_tops.build(one_way.map(|(id, platform)| {
            let area = platform.area();
            self.max_one_way_height = self.max_one_way_height.max(area.size().y);
            (id, leading_edge(area, UP))
        }));
    }

    #[inline(always)]
    fn sweep(&self, area: Rect, direction: Vec2, distance: i32, ids: Range<u32>) -> i32 {
        let mut free = distance;
        if !self.solid.is_empty() {
            free = sweep_against(&self.solid, area, direction, free, ids.clone());
        }
        if direction == DOWN {
            free = sweep_against(&self.one_way_tops, area, direction, free, ids);
        }
        free
    }

    #[inline(always)]
    fn list_near(&self, area: Rect, ids: &mut Vec<u32>) {
        let mut reach_of_tops = area;
        reach_of_tops.min.y -= self.max_one_way_height;
        for (id, _) in self.solid.search(area, ALL_IDS) {
            ids.push(id);
        }
        for (id, _) in self.one_way_tops.search(reach_of_tops, ALL_IDS) {
            ids.push(id);
        }
        if ids.len() > 1 {
            ids.sort_unstable();
        }
    }
}

#[inline(never)]
fn sweep_against(
    obstacles: &SpatialIndex,
    area: Rect,
    direction: Vec2,
    distance: i32,
    ids: Range<u32>,
) -> i32 {
    let mut free = distance;
    let mut search = obstacles.search(strip_ahead(area, direction, free), ids);
    while free > 0
        && let Some((_, obstacle)) = search.next()
    {
        if let Some(gap) = gap(area, direction, obstacle) {
            free = gap;
            // Only a nearer obstacle matters now, so a pile of them is not searched through.
            search.area = strip_ahead(area, direction, free);
        }
    }
    free
}
