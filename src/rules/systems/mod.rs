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

use reprise_engine::ecs::{Entity, With, Without, World};
use reprise_engine::sim::Phase::{LateUpdate, Start, Update};
use reprise_engine::sim::Schedule;
use reprise_engine::value::Rect;

use super::components::*;
use super::solids::Solids;
use super::{Level, Reprise, Tick, Tiles};

/// The hero is spawned first, and never despawned.
pub(super) const HERO: Entity = Entity::FIRST;

/// A system is left out if the level has nothing for it.
pub(crate) fn schedule(level: &Level) -> Schedule<Reprise> {
    Schedule::default()
        .add(Start, "populate", spawning::populate)
        .add_if(
            level.uses::<Sleeper>(),
            Update,
            "wake",
            life::wake_and_sleep,
        )
        .add(Update, "recover", combat::recover)
        .add(Update, "respawn", life::respawn)
        .add(Update, "drag", dragging::drag)
        .add_if(level.uses::<Path>(), Update, "follow paths", paths::follow)
        .add(Update, "steer hero", hero::steer)
        .add(Update, "fire", shots::fire)
        .add_if(level.uses::<Walker>(), Update, "pace", enemies::pace)
        .add_if(level.uses::<Hopper>(), Update, "hop", enemies::hop)
        .add_if(level.uses::<Turret>(), Update, "aim", enemies::aim)
        .add_if(level.uses::<Charger>(), Update, "charge", enemies::charge)
        .add_if(level.uses::<Dropper>(), Update, "drop", enemies::drop)
        .add_if(level.uses::<Boss>(), Update, "boss", boss::fight)
        .add_if(level.uses::<Gravity>(), Update, "gravity", physics::gravity)
        .add(Update, "move", physics::move_bodies)
        .add_if(level.uses::<Carries>(), Update, "carry", |tick| {
            tick.world.carry_children::<Transform>()
        })
        .add(LateUpdate, "bump blocks", blocks::bump)
        .add_if(level.uses::<Door>(), LateUpdate, "unlock", blocks::unlock)
        .add_if(
            level.uses::<Crumbles>(),
            LateUpdate,
            "crumble",
            crumbling::crumble,
        )
        .add(LateUpdate, "shots hit", shots::hit)
        .add(LateUpdate, "touch", contact::touch)
        .add(LateUpdate, "expire", life::expire)
        .add(LateUpdate, "animate hero", hero::animate)
}

/// The hero's box, unless it is dead.
#[inline(always)]
pub(super) fn living_hero(world: &World<Parts>) -> Option<Rect> {
    world
        .fetch::<Without<(&Transform, &BoundingBox), Dead>>(HERO)
        .map(|(at, bounds)| bounds.at(at.position))
}

/// The box of each body that is awake and alive.
fn bodies(world: &World<Parts>) -> impl Iterator<Item = Rect> {
    let bodies = world.query::<Without<With<(&Transform, &BoundingBox), Body>, Dead>>();
    bodies
        .few()
        .map(|(transform, bounds)| bounds.at(transform.position))
}

#[inline]
fn area_of(world: &World<Parts>, entity: Entity) -> Option<Rect> {
    world
        .fetch::<(&Transform, &BoundingBox)>(entity)
        .map(|(at, bounds)| bounds.at(at.position))
}

fn strike_pose(tick: &mut Tick, entity: Entity, pose: Pose) {
    if let Some(animation) = tick.world.get_mut::<Animation>(entity) {
        animation.play(pose, tick.number);
    }
}

/// Borrows only the tiles, so that a system can change the entities meanwhile.
macro_rules! tiles {
    ($tick:expr) => {
        $crate::rules::systems::Tiles::new(&$tick.rules.level, &*$tick.globals)
    };
}

/// Borrows the tiles and the entities, so that a system can emit events meanwhile.
macro_rules! solids {
    ($tick:expr) => {
        $crate::rules::systems::Solids::new($crate::rules::systems::tiles!($tick), &*$tick.world)
    };
}
use solids;
use tiles;
