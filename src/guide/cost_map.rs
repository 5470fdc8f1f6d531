//! The level as a weighted grid for path-finding, and the distance fields that are built on it.

use reprise_engine::value::{Rect, Vec2};

use super::crates::is_crate;
use super::footholds::{Foothold, RANGE_PER_CELL_UP};
use super::frontier::{Frontier, STEP_COST_LIMIT, Target};
use super::{SKY_ROW, bounds_with_sky};
use crate::rules::Level;
use crate::rules::components::{Hazard, Prize};
use crate::rules::grid::{DIRECTIONS, DOWN, LEFT, RIGHT, TILE, UP};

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
const _: () = assert!(cost::UP_OUT_OF_RANGE + cost::HAZARD + cost::BREAK < STEP_COST_LIMIT);

#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Open,
    Hazard,
    /// Solid, but it can be broken, opened, dragged or made to crumble.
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
        if tile.is_permanent_wall() && !is_crate(tile) {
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

    fn map<U>(&self, value: impl Fn(T) -> U) -> Grid<U> {
        Grid {
            bounds: self.bounds,
            cells: self.cells.iter().copied().map(value).collect(),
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

/// Which cells can be passed, and what each step between them costs.
pub(super) struct CostMap {
    terrain: Grid<Terrain>,
    /// Whether a jump seems to reach a cell on its way up.
    in_rising_range: Grid<bool>,
    /// Whether a jump seems to reach a cell at all, with a dash and a fall.
    in_full_range: Grid<bool>,
}

impl CostMap {
    /// `walls` are cells that count as walls, whatever their tiles are.
    pub fn new(
        level: &Level,
        footholds: &[Foothold],
        walls: impl IntoIterator<Item = Vec2>,
    ) -> Self {
        let mut terrain = Grid::new(bounds_with_sky(level), |cell| Terrain::at(level, cell));
        for cell in walls {
            if terrain.bounds.contains(cell) {
                terrain.set(cell, Terrain::Wall);
            }
        }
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
    pub fn distance_field(&self, mut targets: Vec<Target>, blocked: &[Vec2]) -> DistanceField {
        // Nothing improves on a distance of 0, so no path enters a cell that starts with it.
        let mut distances = self.terrain.map(|terrain| match terrain {
            Terrain::Wall => 0,
            _ => UNREACHABLE,
        });
        for &cell in blocked {
            distances.set(cell, 0);
        }
        let improve = |distances: &mut Grid<u32>, cell, distance| {
            let is_nearer = distances.get(cell).is_some_and(|known| distance < known);
            if is_nearer {
                distances.set(cell, distance);
            }
            is_nearer
        };

        targets.retain(|target| improve(&mut distances, target.cell, target.distance));
        let mut frontier = Frontier::new(targets);
        let mut cells = Vec::new();
        while let Some(distance) = frontier.take_nearest(&mut cells) {
            for &cell in &cells {
                let has_shorter_path = distances.get(cell) != Some(distance);
                if has_shorter_path {
                    continue;
                }
                for direction in DIRECTIONS {
                    let from = cell - direction;
                    let distance = distance + self.step_cost(direction, cell);
                    if improve(&mut distances, from, distance) {
                        frontier.push(from, distance);
                    }
                }
            }
        }
        for (distance, &terrain) in distances.cells.iter_mut().zip(&self.terrain.cells) {
            if terrain == Terrain::Wall {
                *distance = UNREACHABLE;
            }
        }
        for &cell in blocked {
            distances.set(cell, UNREACHABLE);
        }
        DistanceField(distances)
    }

    /// The cost of a step in a direction that ends in the cell `to`.
    #[inline(always)]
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
/// is a direction, and the range that one cell that way uses. Walls count as in range, which
/// stops the fill.
fn cells_in_range(
    terrain: &Grid<Terrain>,
    footholds: &[Foothold],
    extra_range: u8,
    steps: &[(Vec2, u8)],
) -> Grid<bool> {
    let mut in_range = terrain.map(|terrain| terrain == Terrain::Wall);
    let mut cells_by_range = vec![Vec::new(); usize::from(u8::MAX) + 1];
    for foothold in footholds {
        let range = foothold.range.saturating_add(extra_range);
        cells_by_range[usize::from(range)].push(foothold.cell);
    }
    // With the longest ranges first, the first visit to a cell is the best, and the only one.
    for range in (0..=u8::MAX).rev() {
        while let Some(cell) = cells_by_range[usize::from(range)].pop() {
            if in_range.get(cell) != Some(false) {
                continue;
            }
            in_range.set(cell, true);
            for &(direction, range_used) in steps {
                if let Some(range_left) = range.checked_sub(range_used)
                    && in_range.get(cell + direction) == Some(false)
                {
                    cells_by_range[usize::from(range_left)].push(cell + direction);
                }
            }
        }
        cells_by_range.pop();
    }
    in_range
}

#[cfg(test)]
mod tests {
    use reprise_engine::replay::level;

    use super::*;
    use crate::rules::Reprise;

    #[test]
    fn each_cell_is_as_far_as_its_best_step_or_its_own_target_makes_it() {
        let level = level::<Reprise>("2-2").unwrap();
        let cells = || bounds_with_sky(&level).points();
        let foothold = |cell| Foothold { cell, range: 4 };
        let footholds: Vec<_> = cells().step_by(41).map(foothold).collect();
        let map = CostMap::new(&level, &footholds, []);
        let blocked: Vec<_> = cells().step_by(53).collect();
        // Some targets start further off than the frontier's buckets reach.
        let targets: Vec<_> = (0..)
            .zip(cells().step_by(211))
            .map(|(number, cell)| Target {
                cell,
                distance: number * 300,
            })
            .collect();

        let field = map.distance_field(targets.clone(), &blocked);
        assert!(cells().filter_map(|cell| field.at_cell(cell)).count() > 500);
        for cell in cells() {
            let steps = DIRECTIONS.into_iter().filter_map(|direction| {
                let to = cell + direction;
                let rest = field.0.get(to).filter(|&rest| rest != UNREACHABLE)?;
                Some(rest + map.step_cost(direction, to))
            });
            let own = targets.iter().filter(|target| target.cell == cell);
            let best = steps.chain(own.map(|target| target.distance)).min();
            let is_open = map.terrain.get(cell) != Some(Terrain::Wall) && !blocked.contains(&cell);
            assert_eq!(field.at_cell(cell), best.filter(|_| is_open), "{cell:?}");
        }
    }
}
