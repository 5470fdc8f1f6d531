//! The map as a search sees it: which cells can be passed, and how dear each step between them is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use reprise_engine::value::{Rect, Vec2};

use crate::rules::Level;
use crate::rules::components::{Hazard, Prize};
use crate::rules::grid::{DOWN, TILE, UP, sideways};

const SIDES: [Vec2; 2] = [sideways(-1), sideways(1)];
/// How many cells a dash adds to a jump.
const DASH_EFFORT: u8 = 3;

/// What a step into a cell costs, in pixels of running.
mod cost {
    pub const RUN: u32 = 16;
    pub const FALL: u32 = 7;
    pub const JUMP: u32 = 12;
    /// Further than a jump seems to reach. It is dear but not barred, since the chart may be wrong.
    pub const OVERREACH: u32 = 240;
    pub const HARM: u32 = 48;
    pub const BREAK: u32 = 24;
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    Harmful,
    /// Solid, but it can be broken, opened or made to crumble.
    Yielding,
    Wall,
}

/// A value for each cell of a level, and for one row of the open sky over it.
pub(super) struct Grid<T> {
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
    pub fn get(&self, cell: Vec2) -> Option<T> {
        self.bounds
            .contains(cell)
            .then(|| self.cells[self.index(cell)])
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

/// The cost of the cheapest way from each cell to a target.
pub(super) struct Field(Grid<u32>);

impl Field {
    /// `None` where there is no way at all.
    #[inline]
    pub fn at_cell(&self, cell: Vec2) -> Option<u32> {
        self.0
            .get(Vec2::new(cell.x, cell.y.max(-1)))
            .filter(|&cost| cost < u32::MAX)
    }

    /// This also counts how far across its cell a point is.
    #[inline]
    pub fn at(&self, point: Vec2) -> Option<u32> {
        let cell = point / TILE;
        let here = self.at_cell(cell)?;
        let toward = |side: Vec2| {
            let progress = (point.x - cell.x * TILE - TILE / 2) * side.x;
            self.at_cell(cell + side)
                .filter(|&there| there < here)
                .map(|_| here.saturating_add_signed(-progress))
        };
        Some(SIDES.into_iter().find_map(toward).unwrap_or(here))
    }
}

pub(super) struct Chart {
    ground: Grid<Ground>,
    /// Whether a jump seems to reach a cell on its way up, and at all.
    rising: Grid<bool>,
    gliding: Grid<bool>,
}

impl Chart {
    pub fn new(level: &Level, footholds: Vec<(Vec2, u8)>) -> Self {
        let is_lasting = |name| {
            level
                .tile_named(name)
                .is_some_and(|tile| tile.is_solid && !tile.can_change)
        };
        let ground = Grid::new(
            Rect {
                min: UP,
                max: level.size,
            },
            |cell| match level.tile_at(cell) {
                Some(tile)
                    if tile
                        .prefab
                        .get::<Prize>()
                        .is_some_and(|it| is_lasting(it.leaves))
                        && !tile.can_go =>
                {
                    Ground::Wall
                }
                Some(tile) if tile.is_solid && tile.can_change => Ground::Yielding,
                Some(tile) if tile.is_solid => Ground::Wall,
                Some(tile) if tile.prefab.has::<Hazard>() => Ground::Harmful,
                _ => Ground::Open,
            },
        );
        let dash = level.tuning.dashes.min(1) * DASH_EFFORT;
        let rising = reach(&ground, footholds.iter().copied(), false);
        let gliding = reach(
            &ground,
            footholds
                .iter()
                .map(|&(cell, effort)| (cell, effort.saturating_add(dash))),
            true,
        );
        Self {
            ground,
            rising,
            gliding,
        }
    }

    pub fn cells(&self) -> usize {
        self.ground.cells.len()
    }

    /// Each target comes with a cost of its own. Every step between cells that are neither walls nor `shut` has a
    /// cost, so a cell with no way truly has none.
    pub fn field(&self, targets: impl IntoIterator<Item = (u32, Vec2)>, shut: &[Vec2]) -> Field {
        let mut costs = Grid::new(self.ground.bounds, |_| u32::MAX);
        let mut open = BinaryHeap::from_iter(targets.into_iter().map(Reverse));
        while let Some(Reverse((cost, to))) = open.pop() {
            let is_wall = self
                .ground
                .get(to)
                .is_none_or(|ground| ground == Ground::Wall)
                || shut.contains(&to);
            if is_wall || costs.get(to).is_some_and(|known| known <= cost) {
                continue;
            }
            costs.set(to, cost);
            for way in [UP, DOWN, SIDES[0], SIDES[1]]
                .into_iter()
                .filter(|&way| costs.get(to - way) == Some(u32::MAX))
            {
                open.push(Reverse((cost + self.step_cost(way, to), to - way)));
            }
        }
        Field(costs)
    }

    fn step_cost(&self, way: Vec2, to: Vec2) -> u32 {
        let moving = match way {
            DOWN => cost::FALL,
            UP if self.rising.get(to) == Some(true) => cost::JUMP,
            UP => cost::OVERREACH,
            _ if self.gliding.get(to) == Some(true) => cost::RUN,
            _ => cost::OVERREACH / 2,
        };
        moving
            + match self.ground.get(to) {
                Some(Ground::Harmful) => cost::HARM,
                Some(Ground::Yielding) => cost::BREAK,
                _ => 0,
            }
    }
}

/// The cells within some effort of a foothold. A cell upward takes two, and a cell sideways one.
fn reach(
    ground: &Grid<Ground>,
    footholds: impl Iterator<Item = (Vec2, u8)>,
    may_fall: bool,
) -> Grid<bool> {
    let mut left = Grid::new(ground.bounds, |_| None);
    let mut open = VecDeque::from_iter(footholds);
    while let Some((cell, effort)) = open.pop_front() {
        if ground.get(cell).is_none_or(|it| it == Ground::Wall)
            || left.get(cell).flatten() >= Some(effort)
        {
            continue;
        }
        left.set(cell, Some(effort));
        let steps = [(UP, 2), (SIDES[0], 1), (SIDES[1], 1)]
            .into_iter()
            .chain(may_fall.then_some((DOWN, 0)));
        open.extend(steps.filter_map(|(way, cost)| Some((cell + way, effort.checked_sub(cost)?))));
    }
    Grid::new(ground.bounds, |cell| left.get(cell).flatten().is_some())
}
