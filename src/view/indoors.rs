//! Works out from the shape of the ground which cells are inside it.
//!
//! 1. *Rock* is ground that is too bulky to be a floating platform.
//! 2. A *passage* runs between rock: a tunnel under a low roof, or a shaft between close sides.
//! 3. A *chamber* is a space of limited size that rock and passages close off.
//!
//! Passages and chambers are indoors. Each step looks only a bounded way from its cell, and no
//! answer depends on which cells were asked about before, so none changes as the camera moves.

use reprise_engine::value::{Rect, Vec2};
use rustc_hash::FxHashMap;

use crate::rules::grid::{DOWN, LEFT, RIGHT, UP};

/// Ground with no more cells than this is a floating platform.
const MAX_PLATFORM_CELLS: usize = 36;
/// So is flat ground, up to a larger size.
const MAX_FLAT_PLATFORM_CELLS: usize = 150;
const MAX_FLAT_PLATFORM_ROWS: i32 = 3;

const MAX_TUNNEL_HEIGHT_CELLS: i32 = 8;
const MAX_SHAFT_WIDTH_CELLS: i32 = 4;
/// A shaft with no floor this near may be a deadly pit, which the sky should warn of.
const MAX_SHAFT_DEPTH_CELLS: i32 = 20;
/// A gap with no more cells than this is a dent in the ground, such as a bed of spikes.
const MAX_DENT_CELLS: usize = 8;
/// A larger space keeps its view of the backdrop.
const MAX_CHAMBER_CELLS: usize = 240;

/// Tells which cells are indoors. It remembers what it finds, so the ground must not change.
pub(super) struct Indoors<G> {
    passages: Passages<G>,
    spaces: Regions,
}

impl<G: Fn(Vec2) -> bool> Indoors<G> {
    pub fn new(is_ground: G) -> Self {
        let rock = Rock {
            is_ground,
            masses: Regions::new(is_bulky),
        };
        let passages = Passages {
            rock,
            gaps: Regions::new(|cells, _| cells > MAX_DENT_CELLS),
            known: FxHashMap::default(),
        };
        Self {
            passages,
            spaces: Regions::new(|cells, _| cells > MAX_CHAMBER_CELLS),
        }
    }

    pub fn contains(&mut self, cell: Vec2) -> bool {
        let passages = &mut self.passages;
        if passages.rock.contains(cell) {
            return false;
        }
        if passages.contains(cell) {
            return true;
        }
        let is_space = |other| !passages.rock.contains(other) && !passages.contains(other);
        !self.spaces.is_large(cell, is_space)
    }
}

struct Passages<G> {
    rock: Rock<G>,
    gaps: Regions,
    /// Whether each cell that has been asked about is in a passage. Most are asked about often.
    known: FxHashMap<Vec2, bool>,
}

impl<G: Fn(Vec2) -> bool> Passages<G> {
    fn contains(&mut self, cell: Vec2) -> bool {
        let mut is_gap = |other| self.rock.is_gap(other);
        let is_passage = || is_gap(cell) && self.gaps.is_large(cell, is_gap);
        *self.known.entry(cell).or_insert_with(is_passage)
    }
}

struct Rock<G> {
    is_ground: G,
    masses: Regions,
}

impl<G: Fn(Vec2) -> bool> Rock<G> {
    fn contains(&mut self, cell: Vec2) -> bool {
        (self.is_ground)(cell) && self.masses.is_large(cell, &self.is_ground)
    }

    /// Whether a cell is open, with rock close by on two opposite sides.
    fn is_gap(&mut self, cell: Vec2) -> bool {
        if self.contains(cell) {
            return false;
        }
        if self.is_on_both_sides(cell, UP, MAX_TUNNEL_HEIGHT_CELLS) {
            return true;
        }
        self.is_on_both_sides(cell, RIGHT, MAX_SHAFT_WIDTH_CELLS) && self.has_floor(cell)
    }

    /// Whether rock lies ahead of a cell and behind it, with at most `max_gap` cells between.
    fn is_on_both_sides(&mut self, cell: Vec2, ahead: Vec2, max_gap: i32) -> bool {
        let Some(distance) = self.distance(cell, ahead, max_gap) else {
            return false;
        };
        let max_distance_behind = max_gap + 1 - distance;
        self.distance(cell, -ahead, max_distance_behind).is_some()
    }

    /// How many steps lead from a cell to the first rock, if `max_steps` are enough.
    fn distance(&mut self, cell: Vec2, step: Vec2, max_steps: i32) -> Option<i32> {
        (1..=max_steps).find(|&steps| self.contains(cell + step * steps))
    }

    fn has_floor(&self, cell: Vec2) -> bool {
        (1..=MAX_SHAFT_DEPTH_CELLS).any(|depth| (self.is_ground)(cell + DOWN * depth))
    }
}

/// Whether a mass of ground is more than a floating platform.
fn is_bulky(cells: usize, rows: i32) -> bool {
    if rows <= MAX_FLAT_PLATFORM_ROWS {
        cells > MAX_FLAT_PLATFORM_CELLS
    } else {
        cells > MAX_PLATFORM_CELLS
    }
}

/// Sorts connected regions of cells into large and small, and floods each cell at most once.
struct Regions {
    /// Whether so many cells, over so many rows, are large. If a part is, the whole must be too.
    is_large_size: fn(usize, i32) -> bool,
    /// Whether each cell that has been flooded is in a large region.
    known: FxHashMap<Vec2, bool>,
}

impl Regions {
    fn new(is_large_size: fn(usize, i32) -> bool) -> Self {
        Self {
            is_large_size,
            known: FxHashMap::default(),
        }
    }

    /// Whether the region of `start` is large. `belongs` must mean the same in every call.
    fn is_large(&mut self, start: Vec2, mut belongs: impl FnMut(Vec2) -> bool) -> bool {
        if let Some(&is_large) = self.known.get(&start) {
            return is_large;
        }
        // Cells count as small until the region proves large.
        self.known.insert(start, false);
        let mut region = vec![start];
        let mut bounds = Rect::at(start, Vec2::new(1, 1));
        let mut is_large = false;
        let mut next = 0;
        while !is_large && let Some(&cell) = region.get(next) {
            next += 1;
            for neighbour in neighbours(cell) {
                if let Some(&joins_large_region) = self.known.get(&neighbour) {
                    is_large |= joins_large_region;
                } else if belongs(neighbour) {
                    self.known.insert(neighbour, false);
                    region.push(neighbour);
                    bounds = bounds.union(Rect::at(neighbour, Vec2::new(1, 1)));
                }
            }
            is_large |= (self.is_large_size)(region.len(), bounds.size().y);
        }
        for cell in region {
            self.known.insert(cell, is_large);
        }
        is_large
    }
}

/// The four cells that share a side with a cell.
pub(super) fn neighbours(cell: Vec2) -> [Vec2; 4] {
    [RIGHT, LEFT, DOWN, UP].map(|step| cell + step)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use reprise_engine::value::Random;

    use super::*;
    use crate::view::theme::cell_hash;

    /// Checks that just the cells marked `:` are indoors. The ground goes on past the borders.
    #[track_caller]
    fn assert_indoors(map: &[&str]) {
        let size = Vec2::new(map[0].len() as i32, map.len() as i32);
        let symbol = |cell: Vec2| {
            let x = cell.x.clamp(0, size.x - 1);
            let y = cell.y.clamp(0, size.y - 1);
            map[y as usize].as_bytes()[x as usize]
        };
        let mut indoors = Indoors::new(|cell| symbol(cell) == b'#');
        for cell in Rect::at(Vec2::ZERO, size).points() {
            assert_eq!(indoors.contains(cell), symbol(cell) == b':', "{cell:?}");
        }
    }

    #[test]
    fn a_tunnel_is_indoors_with_the_high_chamber_on_its_way() {
        assert_indoors(&[
            "....................",
            "..################..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..#####::::::#####..",
            "..::::::::::::::::..",
            "..::::::::::::::::..",
            "####################",
        ]);
    }

    #[test]
    fn it_is_outdoors_beneath_small_and_flat_platforms() {
        assert_indoors(&[
            "................................",
            ".#######..####################..",
            ".#######..####################..",
            "..#####...####################..",
            "...###..........................",
            "................................",
            "................................",
            "################################",
        ]);
    }

    #[test]
    fn a_shaft_is_indoors_but_a_dent_and_a_bottomless_pit_are_not() {
        assert_indoors(&[
            "....................",
            "##:::###...###...###",
            "##:::###...###...###",
            "##:::#########...###",
            "##:::#########...###",
            "##############...###",
        ]);
    }

    /// Endless ground, in random blocks of three by three cells.
    fn is_random_ground(cell: Vec2) -> bool {
        cell_hash(cell / 3) % 100 < 45
    }

    #[test]
    fn no_answer_depends_on_what_was_asked_before() {
        let mut random = Random::new(0);
        let mut shared = Indoors::new(is_random_ground);
        for _ in 0..2000 {
            let cell = Vec2::new(random.range(0..=80), random.range(0..=80));
            let alone = Indoors::new(is_random_ground).contains(cell);
            assert_eq!(shared.contains(cell), alone, "{cell:?}");
        }
    }

    #[test]
    fn a_screen_of_an_endless_level_takes_bounded_work() {
        let shapes: [fn(Vec2) -> bool; 4] = [
            |_| false,
            |cell| cell.y % 4 == 0,
            |cell| cell.x % 4 == 0,
            is_random_ground,
        ];
        for is_ground in shapes {
            let lookups = Cell::new(0);
            let mut indoors = Indoors::new(|cell| {
                lookups.set(lookups.get() + 1);
                is_ground(cell)
            });
            for cell in Rect::new(0, 0, 28, 18).points() {
                indoors.contains(cell);
            }
            assert!(lookups.get() < 100_000, "{}", lookups.get());
        }
    }
}
