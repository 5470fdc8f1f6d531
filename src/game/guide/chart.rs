//! The map as a search sees it: which cells can be passed, and how dear each step between them is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::engine::value::{Fixed, Rect, Vec2};
use crate::game::components::{Breakable, Hazard};
use crate::game::{Level, TILE};

const UP: Vec2 = Vec2::new(0, -1);
const DOWN: Vec2 = Vec2::new(0, 1);
const SIDES: [Vec2; 2] = [Vec2::new(-1, 0), Vec2::new(1, 0)];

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
    Breakable,
    Wall,
}

/// A value for each cell of a level, and for one row of the open sky over it.
pub(super) struct Grid<T> {
    bounds: Rect,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    fn new(bounds: Rect, value: impl FnMut(Vec2) -> T) -> Self {
        Self { bounds, cells: bounds.points().map(value).collect() }
    }

    #[inline]
    pub fn get(&self, cell: Vec2) -> Option<T> {
        self.bounds.contains(cell).then(|| self.cells[self.index(cell)])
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
        self.0.get(Vec2::new(cell.x, cell.y.max(-1))).filter(|&cost| cost < u32::MAX)
    }

    /// This also counts how far across its cell a point is.
    #[inline]
    pub fn at(&self, point: Vec2) -> Option<u32> {
        let cell = point / TILE;
        let here = self.at_cell(cell)?;
        let toward = |side: Vec2| {
            let progress = (point.x - cell.x * TILE - TILE / 2) * side.x;
            self.at_cell(cell + side).filter(|&there| there < here).map(|_| here.saturating_add_signed(-progress))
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
    pub fn new(level: &Level) -> Self {
        let ground = Grid::new(Rect { min: UP, max: level.size }, |cell| match level.tile_at(cell) {
            Some(tile) if tile.prefab.has::<Breakable>() => Ground::Breakable,
            Some(tile) if tile.is_solid => Ground::Wall,
            Some(tile) if tile.prefab.has::<Hazard>() => Ground::Harmful,
            _ => Ground::Open,
        });
        let is_foothold = |&cell: &Vec2| {
            matches!(ground.get(cell), Some(Ground::Open | Ground::Breakable))
                && matches!(ground.get(cell + DOWN), Some(Ground::Wall | Ground::Breakable))
        };
        let tuning = &level.tuning;
        let jump_pixels = tuning.jump_speed.0.pow(2) / (2 * tuning.gravity_held.0.max(1)) / Fixed::PIXEL.0;
        let effort = (2 * jump_pixels / TILE + 2).min(u8::MAX.into()) as u8;
        let footholds = || ground.bounds.points().filter(is_foothold).map(|cell| (cell, effort));
        Self { rising: reach(&ground, footholds(), false), gliding: reach(&ground, footholds(), true), ground }
    }

    /// Every step between cells that are not walls has a cost, so a cell with no way truly has none.
    pub fn field(&self, targets: impl IntoIterator<Item = Vec2>) -> Field {
        let mut costs = Grid::new(self.ground.bounds, |_| u32::MAX);
        let mut open = BinaryHeap::from_iter(targets.into_iter().map(|cell| Reverse((0, cell))));
        while let Some(Reverse((cost, to))) = open.pop() {
            if self.is_wall(to) || costs.get(to).is_some_and(|known| known <= cost) {
                continue;
            }
            costs.set(to, cost);
            for way in [UP, DOWN, SIDES[0], SIDES[1]].into_iter().filter(|&way| costs.get(to - way) == Some(u32::MAX)) {
                open.push(Reverse((cost + self.step_cost(way, to), to - way)));
            }
        }
        Field(costs)
    }

    pub fn is_wall(&self, cell: Vec2) -> bool {
        self.ground.get(cell).is_none_or(|ground| ground == Ground::Wall)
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
                Some(Ground::Breakable) => cost::BREAK,
                _ => 0,
            }
    }
}

/// The cells within some effort of a foothold. A cell upward takes two, and a cell sideways one.
fn reach(ground: &Grid<Ground>, footholds: impl Iterator<Item = (Vec2, u8)>, may_fall: bool) -> Grid<bool> {
    let mut left = Grid::new(ground.bounds, |_| None);
    let mut open = VecDeque::from_iter(footholds);
    while let Some((cell, effort)) = open.pop_front() {
        if ground.get(cell).is_none_or(|it| it == Ground::Wall) || left.get(cell).flatten() >= Some(effort) {
            continue;
        }
        left.set(cell, Some(effort));
        let steps = [(UP, 2), (SIDES[0], 1), (SIDES[1], 1)].into_iter().chain(may_fall.then_some((DOWN, 0)));
        open.extend(steps.filter_map(|(way, cost)| Some((cell + way, effort.checked_sub(cost)?))));
    }
    Grid::new(ground.bounds, |cell| left.get(cell).flatten().is_some())
}
