//! How far each cell is from a goal, round the walls and with no regard for gravity.

use std::collections::VecDeque;

use reprise_engine::value::Vec2;

use super::Level;
use super::components::{Boss, Goal};
use super::grid::{DIRECTIONS, cell_of};

const UNREACHABLE: u32 = u32::MAX;

pub(super) struct GoalDistances {
    size: Vec2,
    /// In cells, row by row.
    steps: Vec<u32>,
}

impl GoalDistances {
    /// Searches breadth first from every goal and boss.
    pub fn new(level: &Level) -> Self {
        let mut distances = Self {
            size: level.size,
            steps: vec![UNREACHABLE; (level.size.x * level.size.y) as usize],
        };
        let is_goal_tile = |&cell: &Vec2| {
            level
                .tile_at(cell)
                .is_some_and(|tile| tile.prefab.has::<Goal>())
        };
        let posts = level
            .placements()
            .filter(|(_, prefab, _)| prefab.has::<Goal>() || prefab.has::<Boss>());
        let goals = level
            .bounds()
            .points()
            .filter(is_goal_tile)
            .chain(posts.map(|(.., cell)| cell));

        let mut queue = VecDeque::new();
        for cell in goals {
            distances.reach(cell, 0, &mut queue);
        }
        while let Some((cell, steps)) = queue.pop_front() {
            for direction in DIRECTIONS {
                let next = cell + direction;
                let is_wall = level
                    .tile_at(next)
                    .is_some_and(|tile| tile.is_permanent_wall());
                if level.bounds().contains(next) && !is_wall {
                    distances.reach(next, steps + 1, &mut queue);
                }
            }
        }
        distances
    }

    /// The steps from where a hero stands. Outside the map, the nearest cell counts.
    pub fn at(&self, feet: Vec2) -> u32 {
        let cell = cell_of(feet);
        let inside = Vec2::new(
            cell.x.clamp(0, self.size.x - 1),
            cell.y.clamp(0, self.size.y - 1),
        );
        self.steps[self.index(inside)]
    }

    fn reach(&mut self, cell: Vec2, steps: u32, queue: &mut VecDeque<(Vec2, u32)>) {
        let index = self.index(cell);
        if self.steps[index] == UNREACHABLE {
            self.steps[index] = steps;
            queue.push_back((cell, steps));
        }
    }

    fn index(&self, cell: Vec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}
