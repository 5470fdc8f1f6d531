//! The rules. They use only integers, so that a replay holds on every machine.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

use reprise_engine::Result;
use reprise_engine::ecs::{Entity, With};
use reprise_engine::files::{BuiltIn, Data};
use reprise_engine::sim::{self, Counter, FULL_TILT, Phase, Schedule, Setup, Simulation, State};
use reprise_engine::text::Node;
use reprise_engine::value::{Angle, Fixed, Rect, Vec2};
use serde::{Deserialize, Serialize};

pub const ARENA: Rect = Rect::new(8, 20, 464, 242);
pub const SHIELDS: u32 = 3;
pub const CORE_HEALTH: u32 = 70;
/// An enemy is harmless, and cannot be hit, while it warps in.
pub const WARP_TICKS: u32 = 50;
// Speeds are in 1/256 pixel a tick.
const SHIP_SPEED: Fixed = Fixed(560);
const DASH_SPEED: Fixed = Fixed(2000);
const SHOT_SPEED: Fixed = Fixed(1600);
const HOSTILE_SHOT_SPEED: Fixed = Fixed(420);
const RELOAD_TICKS: u32 = 8;
const DASH_RECHARGE_TICKS: u32 = 60;
const DASH_SAFE_TICKS: u32 = 14;
const HURT_SAFE_TICKS: u32 = 90;

reprise_engine::actions! {
    pub enum Pilot in "play" { Move, Aim, Dash }
    sticks: [Move, Aim];
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2<Fixed>,
    pub velocity: Vec2<Fixed>,
    pub facing: Angle,
    pub radius: i32,
}

/// Each `_tick` is the first on which it can fire, dash or be hurt again.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub player: u8,
    pub shields: u32,
    reload_tick: u32,
    pub dash_tick: u32,
    pub hurt_tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Drone,
    Spinner,
    Turret,
    Core,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub kind: Kind,
    pub health: u32,
    pub age_ticks: u32,
}

/// A shot, with the player who fired it, or `None` if an enemy did.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shot(pub Option<u8>);

reprise_engine::components! {
    pub struct Parts { Body, Ship, Enemy, Shot }
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Wave,
    Fired(Vec2),
    Hit(Vec2),
    Destroyed(Vec2, Kind),
    Hurt(Vec2),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub waves: u32,
    pub hits: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    /// Each rock's middle and radius.
    pub rocks: Vec<(Vec2, u8)>,
    pub waves: Vec<Vec<(Kind, u8)>>,
}

pub struct Skirmish(pub Setup<Self>);

impl Simulation for Skirmish {
    const NAME: &'static str = "skirmish";
    const MAX_PLAYERS: usize = 2;
    const COUNTERS: &'static [Counter<Self>] = &[("hits", |state| state.globals.hits)];

    type Action = Pilot;
    type Components = Parts;
    type Globals = Score;
    type Level = Level;

    fn files() -> Vec<BuiltIn> {
        reprise_engine::built_in![
            "levels/1.ron",
            "levels/2.ron",
            "levels/3.ron",
            "bindings/default.ron",
            "assets/assets.txt",
            "assets/shot.wav",
            "assets/burst.wav",
            "assets/wave.wav",
            "assets/ship.png",
            "assets/drone.png",
            "assets/spinner.png",
            "assets/turret.png",
        ]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<Level> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self(setup.clone())
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "launch", launch_ships)
            .add(Phase::Update, "waves", send_waves)
            .add(Phase::Update, "pilot", |tick| tick.each::<&Ship>(pilot))
            .add(Phase::Update, "hunt", |tick| tick.each::<&Enemy>(hunt))
            .add(Phase::Update, "fly", |tick| tick.each::<&Body>(fly))
            .add(Phase::LateUpdate, "hit", |tick| tick.each::<&Enemy>(hit))
            .add(Phase::LateUpdate, "hurt", |tick| tick.each::<&Ship>(hurt))
    }

    fn level_name(level: &Level) -> Option<&str> {
        Some(&level.name)
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        Self::position_of(state, 0)
    }

    fn position_of(state: &State<Self>, player: usize) -> Option<Vec2> {
        let mut ships = state.world.query::<(&Ship, &Body)>();
        let (_, body) = ships.find(|(ship, _)| usize::from(ship.player) == player)?;
        Some(body.at.pixels())
    }
}

type Tick<'a> = sim::Tick<'a, Skirmish>;

impl Body {
    fn new(at: Vec2, radius: i32) -> Self {
        let at = Vec2::from_pixels(at);
        Self {
            at,
            radius,
            ..Self::default()
        }
    }

    fn touches(&self, other: &Self) -> bool {
        (self.at - other.at).length().pixels() < self.radius + other.radius
    }
}

/// Launches a ship for each player who has none, so a new wave brings a fallen friend back.
fn launch_ships(tick: &mut Tick) {
    for player in 0..tick.rules.0.players as u8 {
        let is_theirs = |ship: &Ship| ship.player == player;
        if !tick.world.query::<&Ship>().any(is_theirs) {
            let ship = Ship {
                player,
                shields: SHIELDS,
                ..Ship::default()
            };
            let at = ARENA.centre() + Vec2::new(0, 28 * i32::from(player));
            tick.world.spawn((ship, Body::new(at, 5)));
        }
    }
}

fn send_waves(tick: &mut Tick) {
    if tick.world.any::<Enemy>() {
        return;
    }
    let Some(wave) = tick.rules.0.level.waves.get(tick.globals.waves as usize) else {
        return tick.finish();
    };
    tick.globals.waves += 1;
    tick.events.emit(None, Event::Wave);
    launch_ships(tick);
    for &(kind, count) in wave {
        for _ in 0..count {
            spawn_enemy(tick, kind);
        }
    }
}

/// Spawns an enemy at a random place on an oval round the middle of the arena.
fn spawn_enemy(tick: &mut Tick, kind: Kind) {
    let (health, radius) = match kind {
        Kind::Drone => (1, 5),
        Kind::Spinner => (3, 7),
        Kind::Turret => (5, 7),
        Kind::Core => (CORE_HEALTH, 20),
    };
    let facing = Angle(tick.random.word() as u16);
    let offset = Vec2::polar(Fixed::from_pixels(100), facing).pixels();
    let at = ARENA.centre() + Vec2::new(2 * offset.x, offset.y);
    let body = Body {
        velocity: Vec2::polar(Fixed(360), facing + Angle::degrees(130)),
        facing,
        ..Body::new(at, radius)
    };
    let enemy = Enemy {
        kind,
        health,
        age_ticks: 0,
    };
    tick.world.spawn((enemy, body));
}

fn pilot(tick: &mut Tick, entity: Entity) {
    let Some((&(mut ship), &(mut body))) = tick.world.fetch::<(&Ship, &Body)>(entity) else {
        return;
    };
    let input = tick.input.player(ship.player.into());
    let thrust = Vec2::from_pixels(input.stick(Pilot::Move));
    let aim = Vec2::from_pixels(input.stick(Pilot::Aim));
    body.velocity += (thrust * SHIP_SPEED / FULL_TILT - body.velocity) / 6;
    if input.holds(Pilot::Aim) {
        body.facing = aim.angle();
    } else if input.holds(Pilot::Move) {
        body.facing = thrust.angle();
    }
    if tick.pressed_by(ship.player.into(), Pilot::Dash) && tick.number >= ship.dash_tick {
        let direction = if input.holds(Pilot::Move) {
            thrust.angle()
        } else {
            body.facing
        };
        body.velocity = Vec2::polar(DASH_SPEED, direction);
        ship.dash_tick = tick.number + DASH_RECHARGE_TICKS;
        ship.hurt_tick = ship.hurt_tick.max(tick.number + DASH_SAFE_TICKS);
    }
    if input.holds(Pilot::Aim) && tick.number >= ship.reload_tick {
        ship.reload_tick = tick.number + RELOAD_TICKS;
        shoot(tick, body, Some(ship.player));
        tick.events.emit(entity, Event::Fired(body.at.pixels()));
    }
    tick.world.insert(entity, ship);
    tick.world.insert(entity, body);
}

fn shoot(tick: &mut Tick, mut from: Body, player: Option<u8>) {
    let speed = player.map_or(HOSTILE_SHOT_SPEED, |_| SHOT_SPEED);
    from.at += Vec2::polar(Fixed::from_pixels(from.radius), from.facing);
    from.velocity = Vec2::polar(speed, from.facing);
    from.radius = 2;
    tick.world.spawn((Shot(player), from));
}

fn hunt(tick: &mut Tick, entity: Entity) {
    let Some((enemy, &(mut body))) = tick.world.fetch_mut::<(&mut Enemy, &Body)>(entity) else {
        return;
    };
    enemy.age_ticks += 1;
    let Enemy {
        kind, age_ticks, ..
    } = *enemy;
    let ships = tick.world.query::<With<&Body, Ship>>();
    let nearest = ships
        .map(|ship| ship.at - body.at)
        .min_by_key(|way| way.length());
    let to_ship = nearest.unwrap_or_default();
    let (speed, shot_period_ticks, shots) = match kind {
        Kind::Drone => (Fixed(270), 1, 0),
        Kind::Spinner => return,
        Kind::Turret => (Fixed(40), 110, 1),
        Kind::Core => (Fixed(70), 55, 9),
    };
    body.velocity += (to_ship.with_length(speed) - body.velocity) / 24;
    body.facing = to_ship.angle();
    tick.world.insert(entity, body);
    if age_ticks.is_multiple_of(shot_period_ticks) {
        for shot in 0..shots {
            let facing = body.facing + Angle::degrees(360 * shot / shots);
            shoot(tick, Body { facing, ..body }, None);
        }
    }
}

/// Moves a body. A wall or a rock stops a shot, and everything else bounces off.
fn fly(tick: &mut Tick, entity: Entity) {
    let enemy = tick.world.get::<Enemy>(entity);
    if enemy.is_some_and(|enemy| enemy.age_ticks < WARP_TICKS) {
        return;
    }
    let Some(body) = tick.world.get_mut::<Body>(entity) else {
        return;
    };
    body.at += body.velocity;
    let unblocked = body.at;
    for &(middle, radius) in &tick.rules.0.level.rocks {
        let rock = Body::new(middle, radius.into());
        if body.touches(&rock) {
            let distance = Fixed::from_pixels(rock.radius + body.radius);
            body.at = rock.at + (body.at - rock.at).with_length(distance);
        }
    }
    let Rect { min, max } = ARENA.grown(-body.radius);
    let [min, max] = [min, max].map(Vec2::from_pixels);
    body.at = Vec2::new(body.at.x.clamp(min.x, max.x), body.at.y.clamp(min.y, max.y));

    // The part of the velocity that leads into the obstacle is reversed.
    let normal = (body.at - unblocked).with_length(Fixed::PIXEL);
    body.velocity -= normal * body.velocity.dot(normal).min(Fixed::ZERO) * 2;
    if body.at != unblocked && tick.world.has::<Shot>(entity) {
        tick.world.despawn(entity);
    }
}

/// Despawns a shot of the enemies' or of the players' that touches a body, if there is one.
fn absorb_shot(tick: &mut Tick, target: &Body, is_hostile: bool) -> bool {
    let mut shots = tick.world.query::<(Entity, &Shot, &Body)>();
    let found =
        shots.find(|(_, shot, body)| shot.0.is_none() == is_hostile && body.touches(target));
    found
        .map(|(shot, ..)| shot)
        .is_some_and(|shot| tick.world.despawn(shot))
}

fn hit(tick: &mut Tick, entity: Entity) {
    let Some((&(mut enemy), &body)) = tick.world.fetch::<(&Enemy, &Body)>(entity) else {
        return;
    };
    if enemy.age_ticks >= WARP_TICKS && absorb_shot(tick, &body, false) {
        enemy.health -= 1;
        tick.world.insert(entity, enemy);
        tick.globals.hits += 1;
        tick.events.emit(entity, Event::Hit(body.at.pixels()));
    }
    if enemy.health == 0 {
        tick.world.despawn(entity);
        tick.events
            .emit(entity, Event::Destroyed(body.at.pixels(), enemy.kind));
    }
}

fn hurt(tick: &mut Tick, entity: Entity) {
    let Some((&(mut ship), &body)) = tick.world.fetch::<(&Ship, &Body)>(entity) else {
        return;
    };
    let mut enemies = tick.world.query::<(&Enemy, &Body)>();
    let is_rammed =
        enemies.any(|(enemy, other)| enemy.age_ticks >= WARP_TICKS && other.touches(&body));
    if tick.number >= ship.hurt_tick && (is_rammed || absorb_shot(tick, &body, true)) {
        ship.shields -= 1;
        ship.hurt_tick = tick.number + HURT_SAFE_TICKS;
        tick.world.insert(entity, ship);
        tick.events.emit(entity, Event::Hurt(body.at.pixels()));
    }
    if ship.shields == 0 {
        tick.world.despawn(entity);
    }
    if !tick.world.any::<Ship>() {
        tick.lose();
    }
}
