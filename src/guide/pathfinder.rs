//! The distance to the goal, as keys are taken and doors are opened.

#![allow(
    clippy::disallowed_types,
    reason = "a cache for the solver, which no rule reads"
)]

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use reprise_engine::value::Vec2;

use super::cost_map::{CostMap, DistanceField};
use super::frontier::Target;
use crate::rules::components::{Door, Pickup};
use crate::rules::grid::TILE;
use crate::rules::{Level, Tiles};

/// Each lock state has its own distance field. Past this many cells in all, the cache is emptied.
const MAX_CACHED_CELLS: usize = 1 << 24;
/// In a larger level too few fields would fit in the cache, so its keys and doors are ignored.
const MAX_LEVEL_CELLS: usize = MAX_CACHED_CELLS / 32;
/// Each key and each cell of a door takes one bit of `LockState::remaining`.
const MAX_LOCK_CELLS: usize = u64::BITS as usize;

/// How far the hero has got with the level's keys and doors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LockState {
    /// A bit for each of the pathfinder's `lock_cells`, which is set while its tile is there.
    remaining: u64,
    has_key: bool,
}

/// A cell that starts with a key, or with part of a door.
struct LockCell {
    cell: Vec2,
    is_key: bool,
}

/// Measures distances to the nearest goal of one level.
pub(super) struct Pathfinder {
    cost_map: CostMap,
    goals: Vec<Vec2>,
    lock_cells: Vec<LockCell>,
    /// Added for each key and door cell that remains. It is more than any path is long, so that
    /// taking a key or opening a door always counts as progress.
    lock_penalty_pixels: u32,
    /// The distances with every door open.
    through_doors: DistanceField,
    /// The distances with no key in hand, computed when they are first needed.
    keyless_cache: RwLock<BTreeMap<LockState, DistanceField>>,
}

impl Pathfinder {
    pub fn new(level: &Level, cost_map: CostMap, goals: Vec<Vec2>) -> Self {
        let mut lock_cells = find_lock_cells(level);
        let has_doors = lock_cells.iter().any(|lock| !lock.is_key);
        if !has_doors || cost_map.cell_count() > MAX_LEVEL_CELLS {
            lock_cells.clear();
        }
        let width_plus_height = (level.size.x + level.size.y).unsigned_abs();
        Self {
            through_doors: cost_map.distance_field(goal_targets(&goals), &[]),
            cost_map,
            goals,
            lock_cells,
            lock_penalty_pixels: width_plus_height * TILE.unsigned_abs(),
            keyless_cache: RwLock::default(),
        }
    }

    /// The distance from a point to a goal, with every door and gate open.
    pub fn distance_through_doors(&self, point: Vec2) -> Option<u32> {
        self.through_doors.at_point(point)
    }

    pub fn goal_targets(&self) -> Vec<Target> {
        goal_targets(&self.goals)
    }

    pub fn lock_state(&self, tiles: Tiles, keys_held: u32) -> LockState {
        let mut remaining = 0;
        for (bit, lock) in self.lock_cells.iter().enumerate() {
            remaining |= u64::from(tiles.get(lock.cell).is_some()) << bit;
        }
        LockState {
            remaining,
            has_key: keys_held > 0,
        }
    }

    /// The distance from a point to a goal, with the penalty for the keys and doors that remain.
    pub fn distance_pixels(&self, locks: LockState, point: Vec2) -> Option<u32> {
        let through_doors = self.through_doors.at_point(point)?;
        let distance = if locks.has_key || locks.remaining == 0 {
            through_doors
        } else if let Some(keyless) = self.keyless_distance(locks, point) {
            keyless
        } else {
            through_doors.checked_add(self.lock_penalty_pixels)?
        };
        let lock_count = locks.remaining.count_ones();
        distance.checked_add(self.lock_penalty_pixels.saturating_mul(lock_count))
    }

    /// Looks a point up in the keyless field of a lock state, which is built if it is not cached.
    fn keyless_distance(&self, locks: LockState, point: Vec2) -> Option<u32> {
        let cache = &self.keyless_cache;
        let fields = cache.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(field) = fields.get(&locks) {
            return field.at_point(point);
        }
        // The read lock has to be released before the write lock is taken.
        drop(fields);

        let field = self.build_keyless_field(locks);
        let mut fields = cache.write().unwrap_or_else(PoisonError::into_inner);
        if fields.len() * self.cost_map.cell_count() > MAX_CACHED_CELLS {
            fields.clear();
        }
        fields.entry(locks).or_insert(field).at_point(point)
    }

    /// With no key in hand, a path goes round the doors, either to a goal or to a key.
    fn build_keyless_field(&self, locks: LockState) -> DistanceField {
        let mut targets = self.goal_targets();
        let mut closed_doors = Vec::new();
        for (bit, &LockCell { cell, is_key }) in self.lock_cells.iter().enumerate() {
            if locks.remaining & (1 << bit) == 0 {
                continue;
            }
            if !is_key {
                closed_doors.push(cell);
            } else if let Some(distance) = self.through_doors.at_cell(cell) {
                targets.push(Target { cell, distance });
            }
        }
        self.cost_map.distance_field(targets, &closed_doors)
    }
}

/// The level's first keys and door cells, in reading order.
fn find_lock_cells(level: &Level) -> Vec<LockCell> {
    let lock_at = |cell| {
        let prefab = &level.tile_at(cell)?.prefab;
        let is_key = prefab.get::<Pickup>().is_some_and(|pickup| pickup.keys > 0);
        (is_key || prefab.has::<Door>()).then_some(LockCell { cell, is_key })
    };
    let locks = level.bounds().points().filter_map(lock_at);
    locks.take(MAX_LOCK_CELLS).collect()
}

fn goal_targets(goals: &[Vec2]) -> Vec<Target> {
    let target = |&cell| Target { cell, distance: 0 };
    goals.iter().map(target).collect()
}
