//! What moving platforms do to bodies: they carry, push and crush them.
//!
//! The rule is that the platforms move one after another, in slot order, each sideways and then up
//! or down. No body affects a platform or another body, so all the platforms are moved first. Each
//! body is then taken through just the moves that were near it.

use std::collections::BTreeMap;

use reprise_engine::value::{Rect, Vec2};

use crate::rules::grid::{DOWN, UP, gap, split_by_axis};
use crate::rules::platforms::{Platform, Platforms};
use crate::rules::spatial_index::ALL_IDS;
use crate::rules::{Tiles, count_work};

/// The most that a platform moves along an axis in a tick. It is less than a tile, however the
/// path is timed.
pub(super) const MAX_STEP_PIXELS: i32 = 8;
/// How far a step reaches from where it starts: its length, and a pixel for a body that touches.
const STEP_REACH_PIXELS: i32 = MAX_STEP_PIXELS + 1;
/// How far a move reaches from where it ends.
const MOVE_REACH_PIXELS: i32 = STEP_REACH_PIXELS + MAX_STEP_PIXELS;
/// If a body meets more platforms than this, its outcome is remembered for others in its place.
const MAX_UNREMEMBERED_PLATFORMS: usize = 16;

/// What all of a tick's moves do to one body.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub offset: Vec2,
    pub is_crushed: bool,
    /// Whether the body was at any time more than a step from where it began.
    pub has_gone_far: bool,
    /// The id of the last platform with a path that had the body on top after its move.
    pub stood_on: Option<u32>,
}

/// A quick test that no platform's move can affect a body. It may miss that none does.
#[inline(always)]
pub(super) fn is_out_of_reach(area: Rect, after: &Platforms) -> bool {
    after.is_far_from(area.grown(MAX_STEP_PIXELS + MOVE_REACH_PIXELS))
}

/// Works out what the platforms' moves in one tick do to each body.
#[derive(Default)]
pub(super) struct Pusher {
    /// How many platforms have paths. They have the lowest ids, in slot order.
    path_count: usize,
    /// Where the platforms were before the moves. It is empty until a body needs it.
    before: Platforms,
    /// The ids of the platforms near one body.
    nearby: Vec<u32>,
    /// Outcomes by a body's corners and whether it is on the ground.
    remembered: BTreeMap<(Vec2, Vec2, bool), Outcome>,
}

impl Pusher {
    #[inline]
    pub fn start_tick(&mut self, path_count: usize) {
        self.path_count = path_count;
        self.before.clear();
        if !self.remembered.is_empty() {
            self.remembered.clear();
        }
    }

    /// What the moves do to a body, or `None` if no platform is near it.
    #[inline(never)]
    pub fn outcome(
        &mut self,
        area: Rect,
        on_ground: bool,
        tiles: Tiles,
        after: &mut Platforms,
    ) -> Option<Outcome> {
        if let Some(&outcome) = self.remembered.get(&(area.min, area.max, on_ground)) {
            return Some(outcome);
        }
        self.find_nearby(area.grown(MAX_STEP_PIXELS), after);
        if self.nearby.is_empty() {
            return None;
        }
        Some(self.apply_nearby(area, on_ground, tiles, after))
    }

    /// Lists the platforms whose moves could touch a body that stays inside `range`.
    #[inline(always)]
    fn find_nearby(&mut self, range: Rect, after: &mut Platforms) {
        let reach = range.grown(MOVE_REACH_PIXELS);
        after.for_one_body().list_near(reach, &mut self.nearby);
    }

    /// Takes a body through the moves in `nearby`, and any others that they bring it near.
    #[inline(always)]
    fn apply_nearby(
        &mut self,
        area: Rect,
        on_ground: bool,
        tiles: Tiles,
        after: &mut Platforms,
    ) -> Outcome {
        let mut body = PushedBody {
            area,
            on_ground,
            is_clear: false,
        };
        let mut outcome = Outcome::default();
        let mut margin = MAX_STEP_PIXELS;
        let mut range = area.grown(margin);
        let mut next = 0;
        let mut platforms_met = 0;
        while let Some(&id) = self.nearby.get(next)
            && (id as usize) < self.path_count
        {
            count_work(1);
            next += 1;
            platforms_met += 1;
            outcome.is_crushed = !self.apply_move(id, &mut body, tiles, after);
            if outcome.is_crushed {
                break;
            }
            if gap(body.area, DOWN, after.list()[id as usize].area()) == Some(0) {
                outcome.stood_on = Some(id);
            }
            if range.union(body.area) != range {
                // Doubling keeps the searches few, however far the body is taken.
                margin *= 2;
                outcome.has_gone_far = true;
                range = body.area.grown(margin);
                self.find_nearby(range, after);
                next = self.nearby.partition_point(|&other| other <= id);
            }
        }
        outcome.offset = body.area.min - area.min;
        if platforms_met > MAX_UNREMEMBERED_PLATFORMS {
            let key = (area.min, area.max, on_ground);
            self.remembered.insert(key, outcome);
        }
        outcome
    }

    /// Applies one platform's move to a body, an axis at a time. Returns whether the body survives.
    #[inline(always)]
    fn apply_move(
        &mut self,
        id: u32,
        body: &mut PushedBody,
        tiles: Tiles,
        after: &mut Platforms,
    ) -> bool {
        let platform = after.list()[id as usize];
        let mut start_area = platform.bounds.at(platform.feet - platform.offset);
        for (direction, pixels) in split_by_axis(platform.offset) {
            if pixels == 0 {
                continue;
            }
            let step = Step {
                is_solid: platform.is_solid,
                start_area,
                direction,
                pixels,
            };
            start_area = step.end_area();
            let Some(distance) = step.distance_for(body) else {
                continue;
            };
            let others = OtherSolids {
                tiles,
                waiting: self.platforms_before(after),
                moved: after.for_one_body(),
                id,
            };
            if !step.push(body, distance, others) {
                return false;
            }
        }
        true
    }

    fn platforms_before(&mut self, after: &Platforms) -> &Platforms {
        if self.before.list().is_empty() {
            for &platform in after.list() {
                self.before.push(Platform {
                    feet: platform.feet - platform.offset,
                    ..platform
                });
            }
        }
        self.before.for_one_body()
    }
}

/// A body on its way through the moves.
struct PushedBody {
    area: Rect,
    on_ground: bool,
    /// Whether the body is known to overlap no solid. Each step that it survives leaves it so.
    is_clear: bool,
}

/// What stops a body while one platform moves, apart from that platform.
#[derive(Clone, Copy)]
struct OtherSolids<'a> {
    tiles: Tiles<'a>,
    /// The platforms with lower ids have made their moves, and those with higher ids have not.
    moved: &'a Platforms,
    waiting: &'a Platforms,
    id: u32,
}

impl OtherSolids<'_> {
    fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let later_ids = self.id + 1..ALL_IDS.end;
        let free = self.tiles.sweep(area, direction, distance);
        let free = self.moved.sweep(area, direction, free, 0..self.id);
        self.waiting.sweep(area, direction, free, later_ids)
    }

    /// The box of any one solid that overlaps an area.
    fn solid_in(self, area: Rect) -> Option<Rect> {
        let later_ids = self.id + 1..ALL_IDS.end;
        self.moved
            .solid_in(area, 0..self.id)
            .or_else(|| self.waiting.solid_in(area, later_ids))
            .or_else(|| self.tiles.solid_in(area))
    }
}

/// A platform's move along one axis.
struct Step {
    is_solid: bool,
    /// The platform's box before the step.
    start_area: Rect,
    direction: Vec2,
    pixels: i32,
}

impl Step {
    #[inline]
    fn end_area(&self) -> Rect {
        self.start_area.moved(self.direction * self.pixels)
    }

    /// How far the step carries or pushes a body, or `None` if it can have no effect on it.
    #[inline(always)]
    fn distance_for(&self, body: &PushedBody) -> Option<i32> {
        if !body.area.overlaps(self.start_area.grown(STEP_REACH_PIXELS)) {
            return None;
        }
        // A one-way platform pushes only upward.
        let can_push = self.is_solid || self.direction == UP;
        let is_riding = body.on_ground && gap(body.area, DOWN, self.start_area) == Some(0);
        let distance = match gap(self.start_area, self.direction, body.area) {
            Some(gap) if can_push => (self.pixels - gap).max(0),
            _ if is_riding => self.pixels,
            _ => 0,
        };
        // Any step within reach squeezes out a body that was already inside a solid.
        (distance > 0 || !body.is_clear).then_some(distance)
    }

    /// Pushes a body as far as it can go, and out of any solid. Returns whether it survives.
    fn push(&self, body: &mut PushedBody, distance: i32, others: OtherSolids) -> bool {
        let free = others.sweep(body.area, self.direction, distance);
        let mut area = body.area.moved(self.direction * free);
        // A sweep takes a clear body into no other solid.
        let is_buried = !body.is_clear && others.solid_in(area).is_some();
        if is_buried || self.platform_in(area).is_some() {
            let Some(way_out) = self.squeeze_out(area, is_buried, others) else {
                return false;
            };
            area = area.moved(way_out);
        }
        body.area = area;
        body.is_clear = true;
        true
    }

    /// The platform's box after the step, if it is solid and overlaps an area.
    fn platform_in(&self, area: Rect) -> Option<Rect> {
        let end_area = self.end_area();
        (self.is_solid && end_area.overlaps(area)).then_some(end_area)
    }

    /// The shortest move across the platform's direction that frees a squeezed body. It slips out
    /// to whichever side is open, however little of it is clear of the platform.
    fn squeeze_out(&self, area: Rect, is_buried: bool, others: OtherSolids) -> Option<Vec2> {
        let across = Vec2::new(self.direction.y, self.direction.x);
        let size = area.size();
        let breadth = if across.x == 0 { size.y } else { size.x };
        // Unless the body starts inside another solid, the sweep below keeps it out of them all.
        let obstacle_in = |moved| match self.platform_in(moved) {
            None if is_buried => others.solid_in(moved),
            platform => platform,
        };
        let mut ways_out = [across, -across].map(|side| {
            let mut pixels = 1;
            while pixels < breadth
                && let Some(obstacle) = obstacle_in(area.moved(side * pixels))
            {
                pixels = distance_to_pass(area, side, obstacle);
            }
            (side, pixels)
        });
        ways_out.sort_by_key(|&(_, pixels)| pixels);
        let is_open = |&(side, pixels): &(Vec2, i32)| {
            pixels < breadth && others.sweep(area, side, pixels) == pixels
        };
        let (side, pixels) = ways_out.into_iter().find(is_open)?;
        Some(side * pixels)
    }
}

/// How far a box has to go in a direction to leave an obstacle behind.
fn distance_to_pass(area: Rect, direction: Vec2, obstacle: Rect) -> i32 {
    match (direction.x, direction.y) {
        (1, _) => obstacle.max.x - area.min.x,
        (-1, _) => area.max.x - obstacle.min.x,
        (_, 1) => obstacle.max.y - area.min.y,
        _ => area.max.y - obstacle.min.y,
    }
}
