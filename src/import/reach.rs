//! Where the hero can really get to, found by playing simple moves from each place that it stands.
//!
//! Whatever this reaches can be reached. A clever player may get further.

#![deny(clippy::float_arithmetic)]

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use reprise_engine::ecs::Without;
use reprise_engine::sim::{Frame, Run, Setup, State};
use reprise_engine::value::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::components::{Body, Dead, Hero, Stance, Transform};
use crate::rules::grid::{DOWN, cell_of, feet_of};
use crate::rules::{Action, Level, Reprise, Tiles};

/// The search ends after this many ticks in all. A clock would give each machine its own level.
const MAX_TICKS: u32 = 4_000_000;
const MAX_MOVE_TICKS: u32 = 400;
/// How long a move may stay in the cell that it began in.
const MAX_IDLE_TICKS: u32 = 16;
const WHOLE_MOVE: Range<u32> = 0..MAX_MOVE_TICKS;

/// The jumps to try in each direction. Their ticks count from the take-off.
const JUMPS: [Jump; 8] = [
    Jump::full(WHOLE_MOVE),
    Jump::full(0..12),
    Jump::full(0..24),
    // Round an overhang, and onto a ledge that is overhead.
    Jump::full(14..MAX_MOVE_TICKS),
    Jump {
        held_ticks: 6,
        ..Jump::full(WHOLE_MOVE)
    },
    Jump {
        dash_tick: Some(22),
        ..Jump::full(WHOLE_MOVE)
    },
    Jump {
        from_edge: true,
        ..Jump::full(WHOLE_MOVE)
    },
    Jump {
        from_edge: true,
        dash_tick: Some(26),
        ..Jump::full(WHOLE_MOVE)
    },
];

struct Jump {
    held_ticks: u32,
    /// When the direction is held.
    steered_ticks: Range<u32>,
    dash_tick: Option<u32>,
    /// Whether the hero first runs to the very end of its floor.
    from_edge: bool,
}

impl Jump {
    const fn full(steered_ticks: Range<u32>) -> Self {
        Self {
            held_ticks: MAX_MOVE_TICKS,
            steered_ticks,
            dash_tick: None,
            from_edge: false,
        }
    }
}

/// A cell in which the hero has something to push off.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Foothold {
    cell: Vec2,
    kind: Footing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Footing {
    Floor,
    Wall,
    Ladder,
}

#[derive(Default)]
pub(super) struct Reach {
    /// The cells that the hero can stand in, from the nearest in time to the farthest.
    pub floors: Vec<Vec2>,
    /// Every cell that it can pass through.
    pub cells: FxHashSet<Vec2>,
    /// Whether there was nothing left to try.
    pub is_complete: bool,
}

impl Reach {
    pub fn explore(level: &Arc<Level>, start: Vec2) -> Self {
        let mut setup = Setup::new(Arc::clone(level));
        setup.start = Some(feet_of(start));
        let mut search = Search {
            run: Run::new(&setup),
            reach: Self::default(),
            queue: BTreeMap::new(),
            best_ticks: FxHashMap::default(),
            ticks_played: 0,
        };
        search.fall_to_first_foothold();
        while search.ticks_played < MAX_TICKS {
            let Some(((_, from), state)) = search.queue.pop_first() else {
                search.reach.is_complete = true;
                break;
            };
            search.try_moves(from, &state);
        }
        search.reach
    }
}

/// Dijkstra's algorithm over footholds, with the ticks of a run as the distance.
struct Search {
    run: Run<Reprise>,
    reach: Reach,
    queue: BTreeMap<(u32, Foothold), State<Reprise>>,
    best_ticks: FxHashMap<Foothold, u32>,
    ticks_played: u32,
}

impl Search {
    fn fall_to_first_foothold(&mut self) {
        self.play(None, &|_| Frame::default());
    }

    fn try_moves(&mut self, from: Foothold, state: &State<Reprise>) {
        use Action::*;

        let level = Arc::clone(&self.run.rules().level);
        let tiles = Tiles::new(&level, &state.globals);
        let is_above_floor = tiles.is_floor(from.cell + DOWN) && level.bounds().contains(from.cell);
        if from.kind == Footing::Floor && is_above_floor {
            self.reach.floors.push(from.cell);
        }

        let mut hold = |actions: &[Action], ticks: u32| {
            self.run.restore(state);
            let frame = Frame::from_iter(actions.iter().copied());
            // The first tick lets go of Jump, so that it can be pressed again.
            self.play(Some(from), &|tick| match tick {
                0 => frame.without(Jump),
                _ if tick < ticks => frame,
                _ => Frame::default(),
            });
        };
        for direction in [Left, Right] {
            hold(&[direction], MAX_MOVE_TICKS);
            hold(&[direction], 10);
        }
        hold(&[Jump], MAX_MOVE_TICKS);
        if !tiles.is_solid(from.cell + DOWN) {
            hold(&[Down], MAX_MOVE_TICKS);
            hold(&[Down, Jump], 3);
        }
        if tiles.is_ladder(from.cell) {
            hold(&[Up], MAX_MOVE_TICKS);
        }
        for (direction, side) in [(Left, -1), (Right, 1)] {
            let is_at_edge = !tiles.is_floor(from.cell + Vec2::new(side, 1));
            for jump in JUMPS.iter().filter(|jump| is_at_edge || !jump.from_edge) {
                self.run.restore(state);
                self.jump(from, jump, direction);
            }
        }
    }

    fn jump(&mut self, from: Foothold, jump: &Jump, direction: Action) {
        let steer = Frame::default().with(direction);
        if jump.from_edge {
            for _ in 0..MAX_IDLE_TICKS {
                if self
                    .step(steer)
                    .is_none_or(|(_, footing)| footing.is_none())
                {
                    break;
                }
            }
        } else if self.run.state().input().holds(Action::Jump) {
            self.step(self.run.state().input().without(Action::Jump));
        }
        self.play(Some(from), &|tick| {
            let held = [
                (direction, jump.steered_ticks.contains(&tick)),
                (Action::Jump, tick < jump.held_ticks),
                (Action::Dash, jump.dash_tick == Some(tick)),
                // This catches any ladder on the way.
                (Action::Up, tick > MAX_IDLE_TICKS),
            ];
            let actions = held.into_iter().filter(|&(_, is_held)| is_held);
            actions.map(|(action, _)| action).collect()
        });
    }

    /// Plays until the hero has a new foothold, and queues that.
    fn play(&mut self, from: Option<Foothold>, frame_at: &dyn Fn(u32) -> Frame<Action>) {
        let mut last_cell = None;
        for tick in 0..MAX_MOVE_TICKS {
            let Some((cell, footing)) = self.step(frame_at(tick)) else {
                return;
            };
            if last_cell.replace(cell) != Some(cell) {
                self.reach.cells.insert(cell);
            }
            let Some(kind) = footing else { continue };
            let foothold = Foothold { cell, kind };
            if Some(foothold) != from {
                return self.enqueue(foothold);
            }
            if tick > MAX_IDLE_TICKS {
                return;
            }
        }
    }

    fn enqueue(&mut self, foothold: Foothold) {
        let ticks = self.run.state().tick();
        let best = self.best_ticks.entry(foothold).or_insert(u32::MAX);
        if ticks < *best {
            self.queue.remove(&(*best, foothold));
            self.queue
                .insert((ticks, foothold), self.run.state().clone());
            *best = ticks;
        }
    }

    /// Plays a tick, and returns the hero's cell and footing unless it has died.
    fn step(&mut self, frame: Frame<Action>) -> Option<(Vec2, Option<Footing>)> {
        self.run.step(frame);
        self.ticks_played += 1;
        let world = &self.run.state().world;
        let (hero, body, transform) = world
            .query::<Without<(&Hero, &Body, &Transform), Dead>>()
            .next()?;
        let footing = match hero.stance {
            Stance::Climbing => Some(Footing::Ladder),
            Stance::Sliding => Some(Footing::Wall),
            _ => body.on_ground.then_some(Footing::Floor),
        };
        Some((cell_of(transform.position), footing))
    }
}
