//! The three subscribers to the world's events: sound, particles and the HUD.

use std::sync::Arc;

use super::effects::Effects;
use super::hud::Hud;
use crate::engine::ecs::{About, Despawned, Heard, Subscribers};
use crate::engine::sim::{Finished, Run};
use crate::engine::value::{Name, Vec2};
use crate::game::components::{Animation, Enemy, Parts, Shot, Transform};
use crate::game::{Event, Level, Reprise, TILE, feet_of};

/// What the subscribers change.
pub(super) struct Reactions {
    pub sounds: Vec<Name>,
    pub effects: Effects,
    pub hud: Hud,
}

pub(super) fn subscribe(run: &Run<Reprise>) -> (Subscribers<Parts, Reactions>, Reactions) {
    let mut subscribers = Subscribers::<Parts, Reactions>::default();
    subscribers.on(About::AnyEntity, |event, heard| heard.out.sounds.push(Name::new(sound(event))));
    subscribers.on(About::NoEntity, |Finished, heard| heard.out.sounds.push(Name::new("finish")));

    let level = Arc::clone(&run.rules().level);
    subscribers.on(About::AnyEntity, move |event, heard| particles(event, heard, &level));
    subscribers.on(About::AnyEntity, remains);

    subscribers.on(About::AnyEntity, |event, heard| heard.out.hud.hear(event));
    (
        subscribers,
        Reactions { sounds: Vec::new(), effects: Effects::new(run.state().tick().into()), hud: Hud::default() },
    )
}

fn sound(event: Event) -> &'static str {
    match event {
        Event::Jumped => "jump",
        Event::Landed => "land",
        Event::Fired => "shoot",
        Event::Bumped { .. } | Event::Struck { .. } => "bump",
        Event::Broke { .. } => "break",
        Event::Won { prize, .. } if prize.as_str() == "gem" => "gem",
        Event::Collected { coins: 2.., .. } => "gem",
        Event::Won { .. } | Event::Collected { .. } => "coin",
        Event::Stomped | Event::ShotDown => "stomp",
        Event::Died => "die",
        Event::Respawned => "respawn",
    }
}

fn particles(event: Event, heard: &mut Heard<Parts, Reactions>, level: &Level) {
    let Some(&Transform { position: feet, .. }) = heard.get() else { return };
    let (effects, above) = (&mut heard.out.effects, |point, pixels| point - Vec2::new(0, pixels));
    match event {
        Event::Jumped | Event::Landed => {
            [-0.5, 0.5].into_iter().for_each(|drift| effects.puff(Name::new("dust"), above(feet, 3), drift));
        }
        Event::Bumped { cell } => effects.jolt(cell),
        Event::Broke { cell } => effects.burst(Name::new("debris"), above(feet_of(cell), TILE / 2), 5),
        Event::Won { cell, prize } => {
            let look = level.prefab(prize).and_then(|prefab| prefab.get::<Animation>());
            look.into_iter().for_each(|look| effects.toss(look.name, above(feet_of(cell), TILE + 4)));
        }
        Event::Collected { at, .. } => effects.puff(Name::new("sparkle"), at, 0.0),
        Event::Died => {
            effects.puff(Name::new("poof"), above(feet, 8), 0.0);
            effects.burst(Name::new("scrap"), above(feet, 8), 8);
        }
        Event::Respawned => effects.puff(Name::new("sparkle"), above(feet, 8), 0.0),
        Event::Fired | Event::Struck { .. } | Event::Stomped | Event::ShotDown => {}
    }
}

/// However an enemy or a shot ends, it leaves a mark where it was.
fn remains(Despawned: Despawned, heard: &mut Heard<Parts, Reactions>) {
    let Some(&Transform { position: feet, .. }) = heard.get() else { return };
    if heard.get::<Enemy>().is_some() {
        heard.out.effects.puff(Name::new("poof"), feet - Vec2::new(0, 7), 0.0);
    } else if heard.get::<Shot>().is_some() {
        heard.out.effects.puff(Name::new("spark"), feet - Vec2::new(0, 2), 0.0);
    }
}
