//! The systems, and the order that they run in.

mod blocks;
mod boss;
mod combat;
mod contact;
mod crumbling;
mod dragging;
mod enemies;
mod hero;
mod life;
mod paths;
mod physics;
mod shots;
mod spawning;

use super::components::*;
use super::solids::Solids;
use super::{Level, Reprise, Tick, Tiles};
use crate::engine::ecs::{Entity, With, Without, World};
use crate::engine::sim::Phase::{LateUpdate, Start, Update};
use crate::engine::sim::Schedule;
use crate::engine::value::Rect;

/// A system that has nothing to do unless some active entity has a component.
macro_rules! given {
    ($Component:ident, $system:path) => {
        |tick| {
            if tick.world.any::<$Component>() {
                $system(tick)
            }
        }
    };
}

pub(super) fn schedule(level: &Level) -> Schedule<Reprise> {
    let all = Schedule::default()
        .add(Start, "populate", spawning::populate)
        .add(Update, "wake", life::wake_and_sleep)
        .add(Update, "recover", combat::recover)
        .add(Update, "respawn", given!(Dead, life::respawn))
        .add(Update, "drag", dragging::drag)
        .add(Update, "follow paths", given!(Path, paths::follow))
        .add(Update, "steer hero", hero::steer)
        .add(Update, "fire", shots::fire)
        .add(Update, "pace", given!(Walker, enemies::pace))
        .add(Update, "hop", given!(Hopper, enemies::hop))
        .add(Update, "aim", given!(Turret, enemies::aim))
        .add(Update, "charge", given!(Charger, enemies::charge))
        .add(Update, "drop", given!(Dropper, enemies::drop))
        .add(Update, "boss", given!(Boss, boss::fight))
        .add(Update, "gravity", given!(Gravity, physics::gravity))
        .add(Update, "move", physics::move_bodies)
        .add(Update, "carry", |tick| tick.world.carry_children::<Transform>())
        .add(LateUpdate, "bump blocks", blocks::bump)
        .add(LateUpdate, "unlock", blocks::unlock)
        .add(LateUpdate, "crumble", crumbling::crumble)
        .add(LateUpdate, "shots hit", given!(Shot, shots::hit))
        .add(LateUpdate, "touch", contact::touch)
        .add(LateUpdate, "expire", life::expire)
        .add(LateUpdate, "animate hero", hero::animate);
    // These would look at the tiles round the hero, or at all that sleeps, on every tick.
    let needed = [
        ("wake", level.uses::<Sleeper>()),
        ("unlock", level.uses::<Door>()),
        ("crumble", level.uses::<Crumbles>() || level.uses::<Crumbling>()),
    ];
    needed.into_iter().filter(|(_, is_needed)| !is_needed).fold(all, |all, (name, _)| all.remove(name))
}

/// The hero and its box, unless it is dead.
#[inline(always)]
pub(super) fn living_hero(world: &World<Parts>) -> Option<(Entity, Rect)> {
    let (hero, transform, bounds) =
        world.query::<Without<With<(Entity, &Transform, &BoundingBox), Hero>, Dead>>().few().next()?;
    Some((hero, bounds.at(transform.position)))
}

/// The box of each body that is awake and alive.
fn bodies(world: &World<Parts>) -> impl Iterator<Item = Rect> {
    let bodies = world.query::<Without<With<(&Transform, &BoundingBox), Body>, Dead>>();
    bodies.few().map(|(transform, bounds)| bounds.at(transform.position))
}

#[inline]
fn area_of(world: &World<Parts>, entity: Entity) -> Option<Rect> {
    Some(world.get::<BoundingBox>(entity)?.at(world.get::<Transform>(entity)?.position))
}

fn strike_pose(tick: &mut Tick, entity: Entity, pose: Pose) {
    if let Some(animation) = tick.world.get_mut::<Animation>(entity) {
        animation.play(pose, tick.number);
    }
}

/// Borrows only the tiles, so that a system can change the entities meanwhile.
macro_rules! tiles {
    ($tick:expr) => {
        $crate::game::rules::Tiles::new(&$tick.rules.level, &*$tick.globals)
    };
}

/// Borrows the tiles and the entities, so that a system can emit events meanwhile.
macro_rules! solids {
    ($tick:expr) => {
        $crate::game::rules::Solids::new($crate::game::rules::tiles!($tick), &*$tick.world)
    };
}
use {solids, tiles};
