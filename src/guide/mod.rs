//! The solver's guide: which moves to try, and how far a state is from finishing.
//!
//! It reads only what any level has, so no level needs hints of its own.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod cost_map;
mod crates;
mod echo_planner;
mod footholds;
mod frontier;
mod goals;
mod hero_state;
mod moves;
mod pathfinder;
mod state_key;

use std::sync::Arc;

use cost_map::CostMap;
use crates::Crates;
use echo_planner::{EchoPlanner, EchoState};
use hero_state::HeroState;
use moves::MoveSets;
use pathfinder::{LockState, Pathfinder};
use reprise_engine::sim::{Assessment, Frame, Guide, Run, State};
use reprise_engine::value::{Fixed, Rect, Vec2};
use state_key::{StateKey, WaitKey};

use crate::rules::components::{Boss, Health, Recorder};
use crate::rules::grid::TILE;
use crate::rules::{Action, Level, Reprise, Tiles};

/// What a point of the hero's health is worth in the heuristic.
const HERO_HEALTH_TICKS: u64 = 90;
/// What a point of the boss's health is worth in the heuristic.
const BOSS_HEALTH_TICKS: u64 = 40;
/// What it costs to be holding a crate, so that drags are tried only where nothing else helps.
const DRAG_TICKS: u32 = 12;
/// The distance of a place with no known path to a goal.
const NO_PATH_PIXELS: u32 = u32::MAX / 4;
/// The detour of a place from which no plates lead to a goal.
const NO_PLAN_PIXELS: u32 = 1 << 16;
/// The hero can often run while its echoes do, so only a part of the wait for them counts.
const WAIT_TICKS_PER_TICK: u32 = 4;
/// The slowest run that the heuristic assumes, since a level may tune the speed down to 0.
const MIN_RUN_SPEED: Fixed = Fixed(64);
const MAX_ESTIMATE_TICKS: u32 = u32::MAX / 2;

/// For path-finding, one row stands for the whole open sky over the map.
const SKY_ROW: i32 = -1;

/// The cells that path-finding covers: the map, and the sky's row.
fn bounds_with_sky(level: &Level) -> Rect {
    Rect {
        min: Vec2::new(0, SKY_ROW),
        max: level.size,
    }
}

/// The platformer's [`Guide`], made for one level.
pub(super) struct PlatformerGuide {
    level: Arc<Level>,
    pathfinder: Pathfinder,
    echo_planner: Option<EchoPlanner>,
    crates: Option<Crates>,
    move_sets: MoveSets,
    is_for_two: bool,
    /// Why no run can finish, if that is certain.
    why_impossible: Option<&'static str>,
}

impl PlatformerGuide {
    pub fn new(start: &Run<Reprise>) -> Self {
        let level = Arc::clone(&start.rules().level);
        let world = &start.state().world;
        let tiles = Tiles::of(start);

        let cost_map = CostMap::new(&level, &footholds::find(&level, tiles, world), []);
        let goals = goals::find(&level, world);
        let has_goal = !goals.is_empty();
        let pathfinder = Pathfinder::new(&level, cost_map, goals);

        let is_walled_off = HeroState::read(world)
            .is_some_and(|hero| pathfinder.distance_through_doors(hero.centre).is_none());
        let why_impossible = if !has_goal && !goals::can_appear_later(&level) {
            Some("it has no goal")
        } else if is_walled_off && goals::are_walls_impassable(start) {
            Some("solid walls seal the goal off")
        } else {
            None
        };
        Self {
            crates: Crates::of(&level),
            level,
            echo_planner: EchoPlanner::new(start, &pathfinder),
            pathfinder,
            move_sets: MoveSets::new(start.players()),
            is_for_two: start.rules().is_for_two(),
            why_impossible,
        }
    }

    /// The heuristic: the time to run to the goal, plus penalties for the hero's lost health and
    /// the boss's remaining health.
    fn estimate_ticks(
        &self,
        hero: &HeroState,
        locks: LockState,
        echoes: Option<EchoState>,
        boss_health: u8,
    ) -> u32 {
        let distance = self.pathfinder.distance_pixels(locks, hero.centre);
        let detour = echoes.map_or(0, |echoes| self.detour_pixels(echoes, hero.centre));
        let pixels = u64::from(distance.unwrap_or(NO_PATH_PIXELS)) + u64::from(detour);
        let run_speed = self.level.tuning.run_speed.max(MIN_RUN_SPEED);
        let running_ticks = pixels * Fixed::PIXEL.0 as u64 / run_speed.0 as u64;
        let ticks = running_ticks
            + u64::from(hero.lost_health) * HERO_HEALTH_TICKS
            + u64::from(boss_health) * BOSS_HEALTH_TICKS;
        ticks.min(u64::from(MAX_ESTIMATE_TICKS)) as u32
    }

    /// How much further the goal is for the gates, which path-finding otherwise goes through.
    fn detour_pixels(&self, echoes: EchoState, point: Vec2) -> u32 {
        let planner = self.echo_planner.as_ref();
        let planned = planner.and_then(|planner| planner.distance_pixels(echoes, point));
        let direct = self.pathfinder.distance_through_doors(point);
        planned.map_or(NO_PLAN_PIXELS, |planned| {
            planned.saturating_sub(direct.unwrap_or(0))
        })
    }
}

impl Guide<Reprise> for PlatformerGuide {
    fn moves(&self, state: &State<Reprise>) -> &[Frame<Action>] {
        self.move_sets
            .worth_trying(&self.level, state, self.echo_planner.as_ref())
    }

    fn list_moves(&self, state: &State<Reprise>, moves: &mut Vec<Frame<Action>>) {
        self.moves(state).clone_into(moves);
        if let Some(crates) = &self.crates {
            crates.add_moves(state, moves);
        }
    }

    fn standing(&self, state: &State<Reprise>) -> Option<Assessment> {
        let hero = HeroState::read(&state.world)?;
        let has_fallen_out = (hero.centre / TILE).y >= self.level.size.y;
        if has_fallen_out {
            return None;
        }
        let tiles = Tiles::new(&self.level, &state.globals);
        let locks = self.pathfinder.lock_state(tiles, hero.keys);
        let boss = state.world.query::<(&Boss, &Health)>().next();
        let boss_health = boss.map_or(0, |(_, health)| health.remaining());

        let planner = self.echo_planner.as_ref();
        let echoes = planner.map(|planner| planner.read(state));
        let crates = self.crates.as_ref().map(|crates| crates.key(state, &hero));
        let is_dragging = crates.as_ref().is_some_and(|key| key.held.is_some());
        let ticks = self.estimate_ticks(&hero, locks, echoes, boss_health)
            + u32::from(is_dragging) * DRAG_TICKS;
        let key = StateKey::new(state, tiles, &hero, locks, boss);
        let region = (key.region, crates);
        let Some(planner) = planner else {
            return Some(Assessment::new(ticks, region, key.detail));
        };
        let wait_ticks = planner.wait_ticks(state, &hero);
        let wait = WaitKey::new(state, wait_ticks);
        Some(Assessment::new(
            ticks + wait_ticks / WAIT_TICKS_PER_TICK,
            (region, echoes, wait.region),
            (key.detail, wait.detail),
        ))
    }

    fn blind_spot(&self) -> Option<&'static str> {
        if self.is_for_two {
            return Some(
                "the solver steers both players alike, and cannot tell what they could do apart",
            );
        }
        let advice = "the solver only leaves echoes on plates, and cannot tell if others would do";
        self.level.uses::<Recorder>().then_some(advice)
    }

    fn impossible(&self) -> Option<String> {
        self.why_impossible.map(String::from)
    }
}
