//! The platformer's moves and its measure of progress, for the solver. It reads only what any level has.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod chart;
mod footholds;
mod locks;
mod survey;

use std::sync::Arc;

use chart::Chart;
use locks::Locks;
use reprise_engine::ecs::{With, Without, World};
use reprise_engine::sim::{Frame, Guide, Run, Standing, State};
use reprise_engine::value::{Rect, Vec2};

use crate::rules::components::*;
use crate::rules::grid::{DOWN, TILE, cells_under};
use crate::rules::{Action, Level, Reprise, Tiles};

/// How near an enemy has to be for a shot at it to be worth trying, and for its place to matter.
const SIGHT: Vec2 = Vec2::new(9 * TILE, 2 * TILE);
const NEARBY: Vec2 = Vec2::new(3 * TILE, 3 * TILE);
/// How near a platform has to be for the hero to be waiting for it.
const WAITING_REACH: Vec2 = Vec2::new(16 * TILE, 12 * TILE);
/// What a point of the hero's health is worth, and one of the boss's, in ticks.
const HEALTH_TICKS: u64 = 90;
const BOSS_HEALTH_TICKS: u64 = 40;

pub(super) struct PlatformerGuide {
    level: Arc<Level>,
    locks: Locks,
    proof: Option<&'static str>,
    /// By a bit each for whether shooting, dashing and climbing are worth trying.
    moves: [Vec<Frame<Action>>; 8],
}

impl PlatformerGuide {
    pub fn new(start: &Run<Reprise>) -> Self {
        let (level, state) = (Arc::clone(&start.rules().level), start.state());
        let chart = Chart::new(
            &level,
            footholds::footholds(&level, Tiles::new(&level, &state.globals), &state.world),
        );
        let goals = survey::goals(&level, &state.world);
        let (has_goal, locks) = (!goals.is_empty(), Locks::new(&level, chart, goals));
        let is_sealed =
            Seen::in_world(&state.world).is_some_and(|hero| locks.open.at(hero.centre).is_none());
        let proof = match () {
            () if !has_goal && !survey::can_add_goals(&level) => Some("it has no goal"),
            () if is_sealed && survey::do_walls_hold(start) => {
                Some("solid walls seal the goal off")
            }
            () => None,
        };
        let moves = std::array::from_fn(|bits| moves(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0));
        Self {
            level,
            locks,
            proof,
            moves,
        }
    }
}

fn moves(shoots: bool, dashes: bool, climbs: bool) -> Vec<Frame<Action>> {
    use Action::*;
    let mut moves: Vec<&[Action]> = vec![
        &[Right],
        &[Left],
        &[],
        &[Right, Jump],
        &[Left, Jump],
        &[Jump],
    ];
    if dashes {
        moves.extend([&[Right, Dash][..], &[Left, Dash]]);
    }
    if climbs {
        moves.extend([&[Up][..], &[Down], &[Down, Jump]]);
    }
    let plain = moves
        .iter()
        .map(|actions| Frame::from_iter(actions.iter().copied()));
    plain
        .clone()
        .chain(plain.map(|frame| frame.with(Shoot)).filter(|_| shoots))
        .collect()
}

impl Guide<Reprise> for PlatformerGuide {
    fn moves(&self, state: &State<Reprise>) -> &[Frame<Action>] {
        let Some(Seen {
            centre, feet, hero, ..
        }) = Seen::in_world(&state.world)
        else {
            return &self.moves[0];
        };
        let (sight, tiles) = (
            around(centre, SIGHT),
            Tiles::new(&self.level, &state.globals),
        );
        let mut near = cells_under(around(centre, Vec2::new(3 * TILE, TILE)))
            .points()
            .filter_map(|cell| tiles.get(cell));
        let shoots = state
            .world
            .query::<With<&Transform, Enemy>>()
            .any(|enemy| sight.contains(enemy.position))
            || near.any(|tile| tile.prefab.has::<Breakable>() || tile.prefab.has::<Tough>())
            || state
                .world
                .query::<&Boss>()
                .any(|boss| boss.act != Act::Waiting);
        let dashes = hero.dash_rest_ticks <= 6 && hero.dashes_used <= self.level.tuning.dashes;
        let climbs = [centre, feet + DOWN]
            .iter()
            .filter_map(|&it| tiles.get(it / TILE))
            .any(|it| it.is_ladder || it.is_one_way);
        &self.moves[usize::from(shoots) | usize::from(dashes) << 1 | usize::from(climbs) << 2]
    }

    fn standing(&self, state: &State<Reprise>) -> Option<Standing> {
        let (world, tiles) = (&state.world, Tiles::new(&self.level, &state.globals));
        let Seen {
            centre,
            faces_left,
            hero,
            body,
            keys,
            lost_health,
            gun,
            ..
        } = Seen::in_world(world)?;
        let cell = Some(centre / TILE).filter(|cell| cell.y < self.level.size.y)?;

        let stage = self.locks.stage(tiles, keys);
        let pixels = u64::from(self.locks.distance(stage, centre).unwrap_or(u32::MAX / 4));
        let boss = world.query::<(&Boss, &Health)>().next();
        let fight = boss.map(|(boss, health)| (boss.act as u8, boss.ticks / 16, health.left()));
        let distance = pixels * 256
            / u64::from(self.level.tuning.run_speed.0.max(64).unsigned_abs())
            + u64::from(lost_health) * HEALTH_TICKS
            + boss.map_or(0, |(_, health)| {
                u64::from(health.left()) * BOSS_HEALTH_TICKS
            });

        // Standing still while a platform moves, or a charge builds, has to count as getting somewhere.
        let reach = around(centre, WAITING_REACH);
        let platforms = world
            .query::<Without<With<&Transform, Path>, Enemy>>()
            .map(|it| it.position);
        let platform = platforms
            .filter(|&it| reach.contains(it))
            .min_by_key(|it| (it.x - centre.x).abs() + (it.y - centre.y).abs());
        let waiting = platform
            .filter(|_| body.on_ground)
            .map(|platform| platform / (2 * TILE));
        let region = (
            cell,
            body.on_ground,
            stage,
            waiting,
            gun.is_some_and(Gun::is_charged),
            fight.map(|it| (it.0, it.2 / 4)),
        );

        let nearby = around(centre, NEARBY);
        let enemies = world
            .query::<With<&Transform, Enemy>>()
            .filter(|it| nearby.contains(it.position));
        let enemies = enemies.fold(0_i32, |mix, it| {
            mix.wrapping_mul(31).wrapping_add(1 + it.position.x / TILE)
        });
        let shot = world
            .query::<With<&Transform, Shot>>()
            .next()
            .map(|it| (it.position - centre) / (2 * TILE));
        let walls = Rect::at(cell, Vec2::new(1, 1)).grown(2).points();
        let walls = walls.fold(0_u32, |bits, cell| {
            bits << 1 | u32::from(tiles.is_solid(cell))
        });
        let surroundings = (enemies, shot, walls, platform.map(|it| it / 8), fight);

        let motion = (
            centre / 4,
            body.velocity.x.0 / 192,
            body.velocity.y.0 / 256,
            faces_left && body.velocity.x.0 == 0,
        );
        let moves_left = (
            hero.stance as u8,
            hero.dashes_used,
            hero.dash_rest_ticks > 0,
            gun.map(|gun| gun.held_ticks / 6),
        );
        let held = [Action::Jump, Action::Shoot].map(|action| state.input().holds(action));
        let distance = distance.min(u64::from(u32::MAX / 2)) as u32;
        Some(Standing::new(
            distance,
            region,
            (motion, moves_left, held, lost_health, surroundings),
        ))
    }

    fn impossible(&self) -> Option<String> {
        self.proof.map(String::from)
    }
}

/// The living hero.
#[derive(Clone, Copy)]
struct Seen {
    centre: Vec2,
    feet: Vec2,
    faces_left: bool,
    hero: Hero,
    body: Body,
    keys: u32,
    lost_health: u8,
    gun: Option<Gun>,
}

impl Seen {
    fn in_world(world: &World<Parts>) -> Option<Self> {
        type Parts<'a> = (
            &'a Hero,
            &'a Transform,
            &'a BoundingBox,
            &'a Body,
            &'a Score,
            Option<&'a Health>,
            Option<&'a Gun>,
        );
        let (
            &hero,
            &Transform {
                position: feet,
                faces_left,
            },
            bounds,
            &body,
            score,
            health,
            gun,
        ) = world.query::<Without<Parts, Dead>>().next()?;
        let (centre, lost_health) = (
            bounds.at(feet).centre(),
            health.map_or(0, |health| health.lost),
        );
        Some(Self {
            centre,
            feet,
            faces_left,
            hero,
            body,
            keys: score.keys,
            lost_health,
            gun: gun.copied(),
        })
    }
}

fn around(centre: Vec2, reach: Vec2) -> Rect {
    Rect {
        min: centre - reach,
        max: centre + reach,
    }
}
