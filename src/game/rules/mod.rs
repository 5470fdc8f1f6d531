//! The systems, and the order that they run in.

mod blocks;
mod contact;
mod hero;
mod life;
mod physics;
mod shots;
mod walkers;

use super::components::Transform;
use super::{Reprise, Tick, Tiles};
use crate::engine::sim::Phase::{LateUpdate, Start, Update};
use crate::engine::sim::Schedule;

pub(super) fn schedule() -> Schedule<Reprise> {
    Schedule::default()
        .add(Start, "populate", life::populate)
        .add(Update, "wake", life::wake_and_sleep)
        .add(Update, "respawn", life::respawn)
        .add(Update, "steer hero", hero::steer)
        .add(Update, "fire", shots::fire)
        .add(Update, "pace", walkers::pace)
        .add(Update, "gravity", physics::gravity)
        .add(Update, "move", physics::move_bodies)
        .add(Update, "carry", carry)
        .add(LateUpdate, "bump blocks", blocks::bump)
        .add(LateUpdate, "shots hit", shots::hit)
        .add(LateUpdate, "touch", contact::touch)
        .add(LateUpdate, "expire", life::expire)
        .add(LateUpdate, "animate hero", hero::animate)
}

fn carry(tick: &mut Tick) {
    tick.world.carry_children::<Transform>();
}

/// Borrows only the tiles, so that a system can change the entities meanwhile.
macro_rules! tiles {
    ($tick:expr) => {
        $crate::game::rules::Tiles::new(&$tick.rules.level, &*$tick.globals)
    };
}
use tiles;
