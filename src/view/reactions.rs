//! Subscribes sounds, effects and the HUD to the world's events.

use std::sync::Arc;

use reprise_engine::app::Cue;
use reprise_engine::draw::Sprite;
use reprise_engine::ecs::{Despawned, EventContext, EventFilter, Subscribers};
use reprise_engine::sim::{Finished, Run};
use reprise_engine::value::{Name, Vec2};

use super::effects::Effects;
use super::hud::Hud;
use super::particles::Particles;
use super::theme::sprite_named;
use crate::rules::components::{
    Animation, Boss, BoundingBox, Echo, Missile, Partner, Parts, Shot, Transform,
};
use crate::rules::grid::{TILE, area_of_cell, cell_of};
use crate::rules::{Event, Level, Reprise};

/// An echo is fainter than the hero, so that the player can tell their own steps.
const ECHO_VOLUME: f64 = 0.45;

/// What the subscribers change.
#[derive(Default)]
pub(super) struct Reactions {
    /// The sounds that have yet to be played.
    pub sounds: Vec<Cue>,
    pub effects: Effects,
    pub hud: Hud,
}

pub(super) fn subscribe(run: &Run<Reprise>) -> Subscribers<Parts, Reactions> {
    let mut subscribers = Subscribers::<Parts, Reactions>::default();
    subscribers.on(EventFilter::AnyEntity, |event, cx| {
        let is_boss = cx.get::<Boss>().is_some();
        let is_echo = cx.get::<Echo>().is_some() && event != Event::Faded;
        let volume = if is_echo { ECHO_VOLUME } else { 1.0 };
        let cue = Cue::new(Name::new(sound_of(event, is_boss)));
        cx.out.sounds.push(cue.volume(volume));
    });
    subscribers.on(EventFilter::NoEntity, |Finished, cx| {
        cx.out.sounds.push(Cue::new(Name::new("finish")));
    });

    let level = Arc::clone(&run.rules().level);
    subscribers.on(EventFilter::AnyEntity, move |event, cx| {
        start_effects(event, cx, &level);
    });
    subscribers.on(EventFilter::AnyEntity, spark_where_shot_ended);

    subscribers.on(EventFilter::AnyEntity, |event, cx| cx.out.hud.react(event));

    subscribers
}

/// The name of an event's sound. `is_boss` is about the entity that the event happened to.
pub(super) fn sound_of(event: Event, is_boss: bool) -> &'static str {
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
        Event::Collected { pickup, .. } if pickup.secrets > 0 => "secret",
        Event::Collected { pickup, .. } if pickup.keys > 0 => "key",
        Event::Collected { pickup, .. } if pickup.health > 0 => "heal",
        Event::Collected { pickup, .. } if pickup.coins > 1 => "gem",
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
        Event::TakeBegan => "record",
        Event::TapeRanOut => "tape_end",
        Event::WoundBack { .. } => "wind_back",
        Event::Faded => "echo_gone",
        Event::PlatePressed => "plate_down",
        Event::PlateReleased => "plate_up",
        Event::GateOpened => "gate_open",
        Event::GateShut => "gate_shut",
    }
}

/// Starts an event's particles, tile animation, stretch and shake.
fn start_effects(event: Event, cx: &mut EventContext<Parts, Reactions>, level: &Level) {
    let Some(transform) = cx.get::<Transform>() else {
        return;
    };
    let centre = match cx.get::<BoundingBox>() {
        Some(bounds) => bounds.at(transform.position).centre(),
        None => transform.position - Vec2::new(0, TILE / 2),
    };
    let is_echo = cx.get::<Echo>().is_some();
    let player = usize::from(cx.get::<Partner>().is_some());
    let effects = &mut cx.out.effects;
    emit_particles(event, transform, centre, level, &mut effects.particles);
    match event {
        Event::Sprang { at } => effects.bounce_spring(cell_of(at)),
        Event::Bumped { cell } | Event::Dropped { cell } => effects.bump(cell),
        Event::WoundBack { from } => effects.wind_back(from, transform.position),
        _ => {}
    }
    if is_echo {
        return;
    }
    let stretch = &mut effects.heroes[player].stretch;
    *stretch = match event {
        Event::Jumped | Event::WallJumped => 0.22,
        Event::Sprang { .. } => 0.4,
        Event::Landed | Event::Dashed => -0.25,
        _ => *stretch,
    };
    let shake_ticks = match event {
        Event::Roared | Event::Slammed => 22,
        Event::Died => 14,
        Event::Hurt | Event::Unlocked { .. } => 8,
        Event::FiredCharged => 4,
        _ => 0,
    };
    effects.shake_for(shake_ticks);
}

/// `transform` and `centre` belong to the entity that the event happened to.
fn emit_particles(
    event: Event,
    transform: &Transform,
    centre: Vec2,
    level: &Level,
    particles: &mut Particles,
) {
    let feet = transform.position;
    let backward = f64::from(-transform.facing());
    let centre_of = |cell| area_of_cell(cell).centre();
    let mut raise_dust = |drifts: &[f64]| {
        for &drift in drifts {
            particles.puff(sprite_named("dust"), feet - Vec2::new(0, 3), drift);
        }
    };
    match event {
        Event::Jumped | Event::Landed | Event::Hopped => raise_dust(&[-0.5, 0.5]),
        Event::WallJumped | Event::Dashed => raise_dust(&[0.2 * backward, 0.8 * backward]),
        Event::Slammed => raise_dust(&[-1.2, 1.2, -2.2, 2.2]),
        Event::Broke { cell } => particles.burst(sprite_named("debris"), centre_of(cell), 5),
        Event::Crumbled => particles.burst(sprite_named("rubble"), centre, 4),
        Event::Unlocked { cell } => particles.puff(sprite_named("poof"), centre_of(cell), 0.0),
        Event::Won { cell, prize } => {
            if let Some(prefab) = level.prefab(prize)
                && let Some(animation) = prefab.get::<Animation>()
            {
                let above_block = centre_of(cell) - Vec2::new(0, 12);
                particles.toss(Sprite::new(animation.name), above_block);
            }
        }
        Event::Collected { at, pickup } => {
            particles.puff(sprite_named("sparkle"), at, 0.0);
            if pickup.secrets > 0 {
                for _ in 0..6 {
                    particles.puff_near(sprite_named("sparkle"), at, 14);
                }
            }
        }
        Event::Reached => {
            for _ in 0..4 {
                particles.puff_near(sprite_named("sparkle"), feet - Vec2::new(0, 22), 10);
            }
        }
        Event::Hurt => particles.burst(sprite_named("scrap"), centre, 3),
        Event::Died => {
            particles.puff(sprite_named("poof"), centre, 0.0);
            particles.burst(sprite_named("scrap"), centre, 8);
        }
        Event::Respawned | Event::TakeBegan => particles.puff(sprite_named("sparkle"), centre, 0.0),
        Event::Defeated | Event::Faded => particles.puff(sprite_named("poof"), centre, 0.0),
        _ => {}
    }
}

/// However a shot ends, it leaves a spark where it was.
fn spark_where_shot_ended(_: Despawned, cx: &mut EventContext<Parts, Reactions>) {
    let is_shot = cx.get::<Shot>().is_some() || cx.get::<Missile>().is_some();
    if is_shot
        && let Some(transform) = cx.get::<Transform>()
        && let Some(bounds) = cx.get::<BoundingBox>()
    {
        let centre = bounds.at(transform.position).centre();
        let particles = &mut cx.out.effects.particles;
        particles.puff(sprite_named("spark"), centre, 0.0);
    }
}
