//! What the guide reads of the hero.

use reprise_engine::ecs::{Without, World};
use reprise_engine::value::Vec2;

use crate::rules::components::*;

/// A copy of the living hero's components.
pub(super) struct HeroState {
    /// The middle of the hero's box.
    pub centre: Vec2,
    pub transform: Transform,
    pub movement: Hero,
    pub body: Body,
    pub keys: u32,
    pub lost_health: u8,
    pub gun: Option<Gun>,
}

impl HeroState {
    /// Returns `None` while the hero is dead.
    #[inline]
    pub fn read(world: &World<Parts>) -> Option<Self> {
        type HeroParts<'a> = (
            &'a Hero,
            &'a Transform,
            &'a BoundingBox,
            &'a Body,
            &'a Score,
            Option<&'a Health>,
            Option<&'a Gun>,
        );

        let (&movement, &transform, bounds, &body, score, health, gun) =
            world.query::<Without<HeroParts, Dead>>().next()?;
        Some(Self {
            centre: bounds.at(transform.position).centre(),
            transform,
            movement,
            body,
            keys: score.keys,
            lost_health: health.map_or(0, |health| health.lost),
            gun: gun.copied(),
        })
    }
}
