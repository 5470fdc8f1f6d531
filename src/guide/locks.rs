//! The way to the goal as keys are taken and doors are opened.

#![allow(
    clippy::disallowed_types,
    reason = "a cache for the solver, which no rule reads"
)]

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use reprise_engine::value::{Rect, Vec2};

use super::chart::{Chart, Field};
use crate::rules::components::{Door, Pickup};
use crate::rules::grid::TILE;
use crate::rules::{Level, Tiles};

/// Each stage has a field of its own. With more cells than this in all, they are forgotten and made again.
const MAX_CACHED_CELLS: usize = 1 << 24;
const MAX_CELLS: usize = MAX_CACHED_CELLS / 32;

/// A bit for each key and each cell of a door that is still there, and whether the hero holds a key.
pub(super) type Stage = (u64, bool);

pub(super) struct Locks {
    chart: Chart,
    goals: Vec<Vec2>,
    /// With every door open.
    pub open: Field,
    /// Each with whether it is a key.
    cells: Vec<(Vec2, bool)>,
    /// More than any way is long, so that a key taken or a door opened always counts as a gain.
    step_pixels: u32,
    fields: RwLock<BTreeMap<Stage, Field>>,
}

impl Locks {
    pub fn new(level: &Level, chart: Chart, goals: Vec<Vec2>) -> Self {
        let kind = |cell| {
            let prefab = &level.tile_at(cell)?.prefab;
            let is_key = prefab.get::<Pickup>().is_some_and(|pickup| pickup.keys > 0);
            (is_key || prefab.has::<Door>()).then_some((cell, is_key))
        };
        let mut cells: Vec<_> = Rect::at(Vec2::ZERO, level.size)
            .points()
            .filter_map(kind)
            .take(64)
            .collect();
        if chart.cells() > MAX_CELLS || cells.iter().all(|&(_, is_key)| is_key) {
            cells.clear();
        }
        let open = chart.field(goals.iter().map(|&goal| (0, goal)), &[]);
        let step_pixels = (level.size.x + level.size.y).unsigned_abs() * TILE.unsigned_abs();
        Self {
            chart,
            goals,
            open,
            cells,
            step_pixels,
            fields: RwLock::default(),
        }
    }

    pub fn stage(&self, tiles: Tiles, keys: u32) -> Stage {
        let left = self.cells.iter().rev().fold(0, |bits, &(cell, _)| {
            bits << 1 | u64::from(tiles.get(cell).is_some())
        });
        (left, keys > 0)
    }

    /// In pixels. With no key in hand, the way is round the doors, or else by a key.
    pub fn distance(&self, stage @ (left, has_key): Stage, point: Vec2) -> Option<u32> {
        let open = || self.open.at(point);
        let way = if has_key || left == 0 {
            open()
        } else {
            self.keyless(stage, point)
                .or(open()?.checked_add(self.step_pixels))
        };
        way?.checked_add(self.step_pixels.saturating_mul(left.count_ones()))
    }

    fn keyless(&self, stage: Stage, point: Vec2) -> Option<u32> {
        if let Some(field) = self
            .fields
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&stage)
        {
            return field.at(point);
        }
        let left = |keys: bool| {
            let cells = self
                .cells
                .iter()
                .enumerate()
                .filter(move |(bit, it)| stage.0 >> bit & 1 == 1 && it.1 == keys);
            cells.map(|(_, &(cell, _))| cell)
        };
        let keys = left(true).filter_map(|key| Some((self.open.at_cell(key)?, key)));
        let field = self.chart.field(
            self.goals.iter().map(|&goal| (0, goal)).chain(keys),
            &Vec::from_iter(left(false)),
        );
        let mut fields = self.fields.write().unwrap_or_else(PoisonError::into_inner);
        if fields.len() * self.chart.cells() > MAX_CACHED_CELLS {
            fields.clear();
        }
        fields.entry(stage).or_insert(field).at(point)
    }
}
