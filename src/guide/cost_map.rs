//! The level as a weighted grid for path-finding, and the distance fields that are built on it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use reprise_engine::value::{Rect, Vec2};

use super::footholds::{Foothold, RANGE_PER_CELL_UP};
use super::{SKY_ROW, bounds_with_sky};
use crate::rules::Level;
use crate::rules::components::{Hazard, Prize};
use crate::rules::grid::{DOWN, TILE, UP, sideways};

const LEFT: Vec2 = sideways(-1);
const RIGHT: Vec2 = sideways(1);
/// How many cells sideways a dash adds to a jump's range.
const DASH_RANGE: u8 = 3;
/// The distance of a cell that has no path to a target.
const UNREACHABLE: u32 = u32::MAX;

/// What a step into a cell costs, in pixels of running.
mod cost {
    pub const RUN: u32 = 16;
    pub const FALL: u32 = 7;
    pub const JUMP: u32 = 12;
    /// A step further than a jump seems to reach. It is expensive but allowed, since the estimate
    /// of a jump's range may be wrong.
    pub const UP_OUT_OF_RANGE: u32 = 240;
    pub const SIDEWAYS_OUT_OF_RANGE: u32 = UP_OUT_OF_RANGE / 2;
    pub const HAZARD: u32 = 48;
    pub const BREAK: u32 = 24;
}

#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Open,
    Hazard,
    /// Solid, but it can be broken, opened or made to crumble.
    Removable,
    Wall,
}

impl Terrain {
    fn at(level: &Level, cell: Vec2) -> Self {
        let Some(tile) = level.tile_at(cell) else {
            return Self::Open;
        };
        // A prize block changes, but usually into another wall.
        if let Some(prize) = tile.prefab.get::<Prize>()
            && !tile.is_removable
            && let Some(left_behind) = level.tile_named(prize.leaves)
            && left_behind.is_permanent_wall()
        {
            return Self::Wall;
        }
        if tile.is_permanent_wall() {
            Self::Wall
        } else if tile.is_solid {
            Self::Removable
        } else if tile.prefab.has::<Hazard>() {
            Self::Hazard
        } else {
            Self::Open
        }
    }
}

/// A value for each cell of a level, and for one row of the open sky over it.
struct Grid<T> {
    bounds: Rect,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    fn new(bounds: Rect, value: impl FnMut(Vec2) -> T) -> Self {
        Self {
            bounds,
            cells: bounds.points().map(value).collect(),
        }
    }

    #[inline]
    fn get(&self, cell: Vec2) -> Option<T> {
        if self.bounds.contains(cell) {
            Some(self.cells[self.index(cell)])
        } else {
            None
        }
    }

    fn set(&mut self, cell: Vec2, value: T) {
        let index = self.index(cell);
        self.cells[index] = value;
    }

    #[inline]
    fn index(&self, cell: Vec2) -> usize {
        ((cell.y - self.bounds.min.y) * self.bounds.max.x + cell.x) as usize
    }
}

impl Grid<Terrain> {
    fn is_passable(&self, cell: Vec2) -> bool {
        !matches!(self.get(cell), None | Some(Terrain::Wall))
    }
}

/// The cost of the cheapest path from each cell to a target.
pub(super) struct DistanceField(Grid<u32>);

impl DistanceField {
    /// Returns `None` where there is no path at all.
    #[inline]
    pub fn at_cell(&self, cell: Vec2) -> Option<u32> {
        let row = cell.y.max(SKY_ROW);
        let distance = self.0.get(Vec2::new(cell.x, row))?;
        (distance != UNREACHABLE).then_some(distance)
    }

    /// The distance from a pixel, which also counts how far it is across its cell toward a nearer
    /// cell on either side.
    #[inline]
    pub fn at_point(&self, point: Vec2) -> Option<u32> {
        let cell = point / TILE;
        let distance = self.at_cell(cell)?;
        for side in [LEFT, RIGHT] {
            if let Some(neighbour) = self.at_cell(cell + side)
                && neighbour < distance
            {
                let progress = (point.x - cell.x * TILE - TILE / 2) * side.x;
                return Some(distance.saturating_add_signed(-progress));
            }
        }
        Some(distance)
    }
}

/// A cell that paths lead to.
pub(super) struct Target {
    pub cell: Vec2,
    /// The distance that is still to go from there.
    pub distance: u32,
}

/// Which cells can be passed, and what each step between them costs.
pub(super) struct CostMap {
    terrain: Grid<Terrain>,
    /// Whether a jump seems to reach a cell on its way up.
    in_rising_range: Grid<bool>,
    /// Whether a jump seems to reach a cell at all, with a dash and a fall.
    in_full_range: Grid<bool>,
}

impl CostMap {
    pub fn new(level: &Level, footholds: &[Foothold]) -> Self {
        let terrain = Grid::new(bounds_with_sky(level), |cell| Terrain::at(level, cell));
        let rising_steps = [(UP, RANGE_PER_CELL_UP), (LEFT, 1), (RIGHT, 1)];
        let all_steps = [(UP, RANGE_PER_CELL_UP), (LEFT, 1), (RIGHT, 1), (DOWN, 0)];
        let dash_range = level.tuning.dashes.min(1) * DASH_RANGE;
        Self {
            in_rising_range: cells_in_range(&terrain, footholds, 0, &rising_steps),
            in_full_range: cells_in_range(&terrain, footholds, dash_range, &all_steps),
            terrain,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.terrain.cells.len()
    }

    /// Runs Dijkstra's algorithm backward from the targets. Every step between cells that are
    /// neither walls nor `blocked` has a cost, so a cell that gets no path truly has none.
    pub fn distance_field(&self, targets: &[Target], blocked: &[Vec2]) -> DistanceField {
        let mut distances = Grid::new(self.terrain.bounds, |_| UNREACHABLE);
        let mut frontier = BinaryHeap::new();
        for target in targets {
            frontier.push(Reverse((target.distance, target.cell)));
        }
        while let Some(Reverse((distance, cell))) = frontier.pop() {
            let is_passable = self.terrain.is_passable(cell) && !blocked.contains(&cell);
            if !is_passable || distances.get(cell).is_some_and(|known| known <= distance) {
                continue;
            }
            distances.set(cell, distance);
            for direction in [UP, DOWN, LEFT, RIGHT] {
                let from = cell - direction;
                if distances.get(from) == Some(UNREACHABLE) {
                    frontier.push(Reverse((distance + self.step_cost(direction, cell), from)));
                }
            }
        }
        DistanceField(distances)
    }

    /// The cost of a step in a direction that ends in the cell `to`.
    fn step_cost(&self, direction: Vec2, to: Vec2) -> u32 {
        let movement_cost = match direction {
            DOWN => cost::FALL,
            UP if self.in_rising_range.get(to) == Some(true) => cost::JUMP,
            UP => cost::UP_OUT_OF_RANGE,
            _ if self.in_full_range.get(to) == Some(true) => cost::RUN,
            _ => cost::SIDEWAYS_OUT_OF_RANGE,
        };
        let terrain_cost = match self.terrain.get(to) {
            Some(Terrain::Hazard) => cost::HAZARD,
            Some(Terrain::Removable) => cost::BREAK,
            _ => 0,
        };
        movement_cost + terrain_cost
    }
}

/// Flood-fills from each foothold until its range, plus `extra_range`, is used up. Each of `steps`
/// is a direction, and the range that one cell that way uses.
fn cells_in_range(
    terrain: &Grid<Terrain>,
    footholds: &[Foothold],
    extra_range: u8,
    steps: &[(Vec2, u8)],
) -> Grid<bool> {
    let mut best_range: Grid<Option<u8>> = Grid::new(terrain.bounds, |_| None);
    let mut frontier: VecDeque<_> = footholds
        .iter()
        .map(|foothold| (foothold.cell, foothold.range.saturating_add(extra_range)))
        .collect();
    while let Some((cell, range)) = frontier.pop_front() {
        let best = best_range.get(cell).flatten();
        if !terrain.is_passable(cell) || best.is_some_and(|best| best >= range) {
            continue;
        }
        best_range.set(cell, Some(range));
        for &(direction, range_used) in steps {
            if let Some(range_left) = range.checked_sub(range_used) {
                frontier.push_back((cell + direction, range_left));
            }
        }
    }
    Grid::new(terrain.bounds, |cell| {
        best_range.get(cell).flatten().is_some()
    })
}
