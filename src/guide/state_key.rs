//! Quantises a state, so that the solver can tell which states are alike.
//!
//! The keys are only hashed. The order and types of their fields go into the hash, so changing
//! either can change which solution is found.

use reprise_engine::ecs::{With, Without, World};
use reprise_engine::sim::State;
use reprise_engine::value::{Rect, Vec2};

use super::hero_state::HeroState;
use super::pathfinder::LockState;
use crate::rules::components::{Boss, Enemy, Gun, Health, Parts, Path, Shot, Transform};
use crate::rules::grid::{TILE, area_around};
use crate::rules::{Action, Reprise, Tiles};

/// How near an enemy has to be for its position to matter.
const ENEMY_RANGE_PIXELS: Vec2 = Vec2::new(3 * TILE, 3 * TILE);
/// How near a platform has to be for the hero to be waiting for it.
const PLATFORM_RANGE_PIXELS: Vec2 = Vec2::new(16 * TILE, 12 * TILE);
/// How near a solid cell has to be to matter. Each cell in range takes one bit of a `u32`.
const WALL_RANGE_CELLS: i32 = 2;

/// Bucket sizes: the values in one bucket count as the same.
mod bucket {
    use super::TILE;

    pub const REGION_PLATFORM_PIXELS: i32 = 2 * TILE;
    pub const REGION_BOSS_HEALTH: u8 = 4;

    pub const REGION_WAIT_TICKS: u32 = 48;

    pub const HERO_PIXELS: i32 = 4;
    pub const SPEED_X: i32 = 192;
    pub const SPEED_Y: i32 = 256;
    pub const CHARGE_TICKS: u8 = 6;
    pub const SHOT_PIXELS: i32 = 2 * TILE;
    pub const PLATFORM_PIXELS: i32 = 8;
    pub const BOSS_TICKS: u16 = 16;
    pub const WAIT_TICKS: u32 = 6;
    pub const TAPE_TICKS: u32 = 24;
}

pub(super) struct StateKey {
    pub region: Region,
    pub detail: Detail,
}

/// The coarse key. The solver shares its effort among regions.
///
/// Standing still while a platform moves or a charge builds has to count as getting somewhere, so
/// both are part of it.
#[derive(Hash)]
pub(super) struct Region {
    cell: Vec2,
    on_ground: bool,
    locks: LockState,
    awaited_platform: Option<Vec2>,
    is_charged: bool,
    boss: Option<BossRegion>,
}

#[derive(Hash)]
struct BossRegion {
    act: u8,
    health: u8,
}

/// The fine key. Of the states that are alike in both keys, the solver keeps only the earliest.
#[derive(Hash)]
pub(super) struct Detail {
    position: Vec2,
    velocity: Vec2,
    /// While the hero moves, its velocity implies which way it faces.
    stands_facing_left: bool,
    stance: u8,
    dashes_used: u8,
    is_dash_cooling_down: bool,
    charge: Option<u8>,
    /// Whether Jump and Shoot are held, since holding one again is then not a new press.
    held: [bool; 2],
    lost_health: u8,
    enemy_columns: i32,
    /// The first shot's offset from the hero.
    shot: Option<Vec2>,
    solid_cells: u32,
    platform: Option<Vec2>,
    boss: Option<BossDetail>,
}

#[derive(Hash)]
struct BossDetail {
    act: u8,
    ticks: u16,
    health: u8,
}

impl StateKey {
    #[inline]
    pub fn new(
        state: &State<Reprise>,
        tiles: Tiles,
        hero: &HeroState,
        locks: LockState,
        boss: Option<(&Boss, &Health)>,
    ) -> Self {
        let world = &state.world;
        let cell = hero.centre / TILE;
        let velocity = hero.body.velocity;
        let platform = nearest_platform(world, hero.centre);
        let awaited_platform = if hero.body.on_ground { platform } else { None };
        let shot = world.query::<With<&Transform, Shot>>().next();

        let region = Region {
            cell,
            on_ground: hero.body.on_ground,
            locks,
            awaited_platform: awaited_platform.map(|feet| feet / bucket::REGION_PLATFORM_PIXELS),
            is_charged: hero.gun.is_some_and(Gun::is_charged),
            boss: boss.map(|(boss, health)| BossRegion {
                act: boss.act as u8,
                health: health.remaining() / bucket::REGION_BOSS_HEALTH,
            }),
        };
        let detail = Detail {
            position: hero.centre / bucket::HERO_PIXELS,
            velocity: Vec2::new(
                velocity.x.0 / bucket::SPEED_X,
                velocity.y.0 / bucket::SPEED_Y,
            ),
            stands_facing_left: hero.transform.faces_left && velocity.x.0 == 0,
            stance: hero.movement.stance as u8,
            dashes_used: hero.movement.dashes_used,
            is_dash_cooling_down: hero.movement.dash_rest_ticks > 0,
            charge: hero.gun.map(|gun| gun.held_ticks / bucket::CHARGE_TICKS),
            held: [Action::Jump, Action::Shoot].map(|action| state.input().holds(action)),
            lost_health: hero.lost_health,
            enemy_columns: hash_enemy_columns(world, hero.centre),
            shot: shot.map(|shot| (shot.position - hero.centre) / bucket::SHOT_PIXELS),
            solid_cells: solid_cell_bits(tiles, cell),
            platform: platform.map(|feet| feet / bucket::PLATFORM_PIXELS),
            boss: boss.map(|(boss, health)| BossDetail {
                act: boss.act as u8,
                ticks: boss.ticks / bucket::BOSS_TICKS,
                health: health.remaining(),
            }),
        };
        Self { region, detail }
    }
}

/// What is added to each key in a level with echoes, where waiting has to count as progress.
pub(super) struct WaitKey {
    pub region: u32,
    /// The wait, and the length of the echoes' tapes, since one take may fail where another works.
    pub detail: [u32; 2],
}

impl WaitKey {
    pub fn new(state: &State<Reprise>, wait_ticks: u32) -> Self {
        let tapes = state.globals.takes.echo_tapes();
        let tape_ticks: u32 = tapes.iter().map(|tape| tape.ticks()).sum();
        Self {
            region: wait_ticks.div_ceil(bucket::REGION_WAIT_TICKS),
            detail: [
                wait_ticks.div_ceil(bucket::WAIT_TICKS),
                tape_ticks / bucket::TAPE_TICKS,
            ],
        }
    }
}

/// The position of the moving platform in range that is nearest, by Manhattan distance.
fn nearest_platform(world: &World<Parts>, hero_centre: Vec2) -> Option<Vec2> {
    let range = area_around(hero_centre, PLATFORM_RANGE_PIXELS);
    world
        .query::<Without<With<&Transform, Path>, Enemy>>()
        .map(|platform| platform.position)
        .filter(|&feet| range.contains(feet))
        .min_by_key(|feet| (feet.x - hero_centre.x).abs() + (feet.y - hero_centre.y).abs())
}

/// A polynomial hash of the columns that the enemies in range are in.
fn hash_enemy_columns(world: &World<Parts>, hero_centre: Vec2) -> i32 {
    let range = area_around(hero_centre, ENEMY_RANGE_PIXELS);
    world
        .query::<With<&Transform, Enemy>>()
        .filter(|enemy| range.contains(enemy.position))
        .fold(0, |hash: i32, enemy| {
            let column = enemy.position.x / TILE;
            hash.wrapping_mul(31).wrapping_add(1 + column)
        })
}

/// A bit for each cell around the hero's, which is set if the cell is solid.
fn solid_cell_bits(tiles: Tiles, hero_cell: Vec2) -> u32 {
    let range = Rect::at(hero_cell, Vec2::new(1, 1)).grown(WALL_RANGE_CELLS);
    let mut bits = 0;
    for cell in range.points() {
        bits = (bits << 1) | u32::from(tiles.is_solid(cell));
    }
    bits
}
