//! Which hero is whose, and which of two is ahead.

use reprise_engine::ecs::{Entity, With, Without, World};
use reprise_engine::value::Vec2;

use super::components::{Dead, Partner, Parts, Transform};
use super::{HERO, Reprise};

/// The second player's hero, in a run for two.
pub(crate) fn partner(world: &World<Parts>) -> Option<Entity> {
    world.query::<With<Entity, Partner>>().next()
}

/// The players' heroes in order, living or dead.
pub(crate) fn players(world: &World<Parts>) -> impl Iterator<Item = Entity> + use<> {
    [HERO].into_iter().chain(partner(world))
}

pub(crate) fn living_feet(world: &World<Parts>, hero: Entity) -> Option<Vec2> {
    Some(world.fetch::<Without<&Transform, Dead>>(hero)?.position)
}

pub(crate) fn are_all_dead(world: &World<Parts>) -> bool {
    players(world).all(|hero| world.has::<Dead>(hero))
}

impl Reprise {
    /// The living player who is nearer to a goal. If neither is, the first.
    pub(crate) fn leader(&self, world: &World<Parts>) -> Entity {
        let Some(distances) = &self.goal_distances else {
            return HERO;
        };
        let living = players(world).filter_map(|hero| Some((hero, living_feet(world, hero)?)));
        let nearest = living.min_by_key(|&(_, feet)| distances.at(feet));
        nearest.map_or(HERO, |(hero, _)| hero)
    }
}
