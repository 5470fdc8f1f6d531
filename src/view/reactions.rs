//! The three subscribers to the world's events: sound, effects and the HUD.

use std::sync::Arc;

use reprise_engine::draw::Sprite;
use reprise_engine::ecs::{About, Despawned, Heard, Subscribers};
use reprise_engine::sim::{Finished, Run};
use reprise_engine::value::{Name, Vec2};

use super::effects::Effects;
use super::hud::Hud;
use super::theme::picture;
use crate::rules::components::{
    Animation, Boss, BoundingBox, Missile, Parts, Pickup, Shot, Transform,
};
use crate::rules::grid::{TILE, area_of_cell};
use crate::rules::{Event, Level, Reprise};

/// What the subscribers change.
#[derive(Default)]
pub(super) struct Reactions {
    pub sounds: Vec<Name>,
    pub effects: Effects,
    pub hud: Hud,
}

pub(super) fn subscribe(run: &Run<Reprise>) -> Subscribers<Parts, Reactions> {
    let mut subscribers = Subscribers::<Parts, Reactions>::default();
    subscribers.on(About::AnyEntity, |event, heard| {
        let is_boss = heard.get::<Boss>().is_some();
        heard.out.sounds.push(Name::new(sound(event, is_boss)));
    });
    subscribers.on(About::NoEntity, |Finished, heard| {
        heard.out.sounds.push(Name::new("finish"))
    });

    let level = Arc::clone(&run.rules().level);
    subscribers.on(About::AnyEntity, move |event, heard| {
        show(event, heard, &level)
    });
    subscribers.on(About::AnyEntity, spark);

    subscribers.on(About::AnyEntity, |event, heard| heard.out.hud.hear(event));

    subscribers
}

pub(super) fn sound(event: Event, is_boss: bool) -> &'static str {
    match event {
        Event::Jumped => "jump",
        Event::WallJumped => "wall_jump",
        Event::Dashed => "dash",
        Event::Slid => "slide",
        Event::Landed => "land",
        Event::Sprang { .. } => "spring",
        Event::Fired => "shoot",
        Event::Charged => "charged",
        Event::FiredCharged => "big_shot",
        Event::Collected {
            pickup: Pickup { secrets: 1.., .. },
            ..
        } => "secret",
        Event::Collected {
            pickup: Pickup { keys: 1.., .. },
            ..
        } => "key",
        Event::Collected {
            pickup: Pickup { health: 1.., .. },
            ..
        } => "heal",
        Event::Collected {
            pickup: Pickup { coins: 2.., .. },
            ..
        } => "gem",
        Event::Won { prize, .. } if prize.as_str() == "gem" => "gem",
        Event::Won { .. } | Event::Collected { .. } => "coin",
        Event::Reached => "checkpoint",
        Event::Hurt => "hurt",
        Event::Died => "die",
        Event::Respawned => "respawn",
        Event::Bumped { .. } | Event::Struck { .. } => "bump",
        Event::Broke { .. } | Event::Crumbled => "break",
        Event::Unlocked { .. } => "unlock",
        Event::Cracked => "crumble",
        Event::Grabbed => "grab",
        Event::Dropped { .. } => "drop",
        Event::Defeated if is_boss => "blast",
        Event::Stomped | Event::Defeated => "stomp",
        Event::Shot => "hit",
        Event::Deflected => "deflect",
        Event::Alerted => "alert",
        Event::Hopped => "enemy_hop",
        Event::Spat => "enemy_shoot",
        Event::Slammed => "slam",
        Event::Roared => "roar",
    }
}

fn show(event: Event, heard: &mut Heard<Parts, Reactions>, level: &Level) {
    let Some(&transform @ Transform { position: feet, .. }) = heard.get() else {
        return;
    };
    let centre = heard
        .get::<BoundingBox>()
        .map_or(feet - Vec2::new(0, TILE / 2), |bounds| {
            bounds.at(feet).centre()
        });
    let (effects, behind) = (&mut heard.out.effects, f64::from(-transform.facing()));
    let (particles, middle) = (&mut effects.particles, |cell| area_of_cell(cell).centre());
    let mut raise_dust = |drifts: [f64; 2]| {
        drifts.map(|drift| particles.puff(picture("dust"), feet - Vec2::new(0, 3), drift))
    };
    match event {
        Event::Jumped | Event::Landed | Event::Hopped => _ = raise_dust([-0.5, 0.5]),
        Event::WallJumped | Event::Dashed => _ = raise_dust([0.2 * behind, 0.8 * behind]),
        Event::Slammed => _ = [raise_dust([-1.2, 1.2]), raise_dust([-2.2, 2.2])],
        Event::Sprang { at } => effects.bounce((at - Vec2::new(0, 1)) / TILE),
        Event::Bumped { cell } | Event::Dropped { cell } => effects.jolt(cell),
        Event::Broke { cell } => particles.burst(picture("debris"), middle(cell), 5),
        Event::Crumbled => particles.burst(picture("rubble"), centre, 4),
        Event::Unlocked { cell } => particles.puff(picture("poof"), middle(cell), 0.0),
        Event::Won { cell, prize } => {
            let look = level
                .prefab(prize)
                .and_then(|prefab| prefab.get::<Animation>());
            look.into_iter().for_each(|look| {
                particles.toss(Sprite::new(look.name), middle(cell) - Vec2::new(0, 12))
            });
        }
        Event::Collected { at, pickup } => {
            particles.puff(picture("sparkle"), at, 0.0);
            (0..pickup.secrets.min(1) * 6)
                .for_each(|_| particles.puff_near(picture("sparkle"), at, 14));
        }
        Event::Reached => (0..4)
            .for_each(|_| particles.puff_near(picture("sparkle"), feet - Vec2::new(0, 22), 10)),
        Event::Hurt => particles.burst(picture("scrap"), centre, 3),
        Event::Died => {
            particles.puff(picture("poof"), centre, 0.0);
            particles.burst(picture("scrap"), centre, 8);
        }
        Event::Respawned => particles.puff(picture("sparkle"), centre, 0.0),
        Event::Defeated => particles.puff(picture("poof"), centre, 0.0),
        _ => {}
    }
    effects.stretch = match event {
        Event::Jumped | Event::WallJumped => 0.22,
        Event::Sprang { .. } => 0.4,
        Event::Landed | Event::Dashed => -0.25,
        _ => effects.stretch,
    };
    effects.shake_for(match event {
        Event::Roared | Event::Slammed => 22,
        Event::Died => 14,
        Event::Hurt | Event::Unlocked { .. } => 8,
        Event::FiredCharged => 4,
        _ => 0,
    });
}

/// However a shot ends, it leaves a mark where it was.
fn spark(Despawned: Despawned, heard: &mut Heard<Parts, Reactions>) {
    let is_shot = heard.get::<Shot>().is_some() || heard.get::<Missile>().is_some();
    if let (Some(transform), Some(bounds), true) = (
        heard.get::<Transform>(),
        heard.get::<BoundingBox>(),
        is_shot,
    ) {
        let centre = bounds.at(transform.position).centre();
        heard
            .out
            .effects
            .particles
            .puff(picture("spark"), centre, 0.0);
    }
}
