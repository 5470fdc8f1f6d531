//! What every boss does, and the Eraser, which hunts, slams the floor and lies stunned.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Fixed, Vec2};

use super::targets::Targets;
use super::{despawn_missiles, echoes, feedback, set_pose, spawning};
use crate::rules::components::{Act, Boss, Dazed, Feedback, Health, Pose, Transform};
use crate::rules::{Event, Tick};

const HOVER_HEIGHT_PIXELS: i32 = 84;
const RISE_PIXELS_PER_TICK: i32 = 3;
const DIVE_PIXELS_PER_TICK: i32 = 7;
const SINK_PIXELS_PER_TICK: i32 = 1;

const ROAR_TICKS: u16 = 70;
const DYING_TICKS: u16 = 120;
/// How long the pose of a slam or a shot lasts.
const ATTACK_POSE_TICKS: u16 = 12;
/// The invulnerability that is topped up on each tick of waiting or roaring.
const SAFE_TICKS: u8 = 2;

const SHOT_SPEED: Fixed = Fixed(440);
/// How far above the boss's feet its shots start.
const MOUTH_HEIGHT_PIXELS: i32 = 14;
/// The distance between the points that a volley aims at, which leaves gaps that the hero fits in.
const VOLLEY_SPACING_PIXELS: i32 = 52;
/// Where the right-hand wave of a slam starts, from the boss's feet. The left one mirrors it.
const WAVE_OFFSET: Vec2 = Vec2::new(14, -6);

/// How the boss fights during one third of its health.
struct Phase {
    hunting_half_pixels_per_tick: i32,
    hunting_ticks: u16,
    /// The time between volleys while hunting.
    volley_period_ticks: u16,
    shots_per_volley: i32,
    wind_up_ticks: u16,
    wave_speed: Fixed,
    slams_until_stunned: u8,
    stunned_ticks: u16,
}

const PHASES: [Phase; 3] = [
    Phase {
        hunting_half_pixels_per_tick: 2,
        hunting_ticks: 110,
        volley_period_ticks: 1,
        shots_per_volley: 0,
        wind_up_ticks: 40,
        wave_speed: Fixed(448),
        slams_until_stunned: 1,
        stunned_ticks: 130,
    },
    Phase {
        hunting_half_pixels_per_tick: 3,
        hunting_ticks: 150,
        volley_period_ticks: 45,
        shots_per_volley: 1,
        wind_up_ticks: 34,
        wave_speed: Fixed(544),
        slams_until_stunned: 1,
        stunned_ticks: 110,
    },
    Phase {
        hunting_half_pixels_per_tick: 4,
        hunting_ticks: 80,
        volley_period_ticks: 50,
        shots_per_volley: 3,
        wind_up_ticks: 30,
        wave_speed: Fixed(640),
        slams_until_stunned: 2,
        stunned_ticks: 110,
    },
];

pub(super) fn update_bosses(tick: &mut Tick) {
    let mut missiles = Missiles::default();
    tick.each::<&Boss>(|tick, boss| update_boss(tick, boss, &mut missiles));
}

/// Clears the missiles for the bosses, without a search for each of the many that may end a phase.
#[derive(Default)]
struct Missiles {
    /// How many entities the last clearing left. Between clearings, only a shot changes that.
    entities_left: Option<u32>,
}

impl Missiles {
    fn clear(&mut self, tick: &mut Tick) {
        if self.entities_left != Some(tick.world.len()) {
            despawn_missiles(tick);
            self.entities_left = Some(tick.world.len());
        }
    }
}

fn update_boss(tick: &mut Tick, entity: Entity, missiles: &mut Missiles) {
    let parts = tick.world.fetch::<(&Boss, &Transform, &Health)>(entity);
    let Some((&boss, &transform, &health)) = parts else {
        return;
    };
    let mut fight = Fight {
        entity,
        boss,
        transform,
        hero_centre: Targets::new(tick).nearest_to(transform.position.x),
    };
    fight.boss.ticks = boss.ticks.saturating_add(1);
    let feedback = tick.world.get::<Feedback>(entity).copied();
    let next_act = if is_phase_over(boss, health) {
        missiles.clear(tick);
        // A phase that is won stays won.
        echoes::end_session(tick);
        Some(fight.end_phase(tick, health))
    } else if let Some(feedback) = feedback {
        feedback::continue_act(&mut fight, feedback, tick)
    } else {
        fight.continue_act(tick)
    };
    if let Some(act) = next_act {
        fight.boss.act = act;
        fight.boss.ticks = 0;
    }

    tick.world.insert(entity, fight.boss);
    tick.world.insert(entity, fight.transform);
    set_pose(tick, entity, pose_of(fight.boss, feedback.is_some()));
    update_defences(tick, entity, fight.boss.act);
}

/// Resets each boss after the hero's death, which undoes only the damage done in this phase.
pub(super) fn restart_phase(tick: &mut Tick) {
    type BossParts<'a> = (&'a mut Boss, &'a mut Transform, &'a mut Health);

    for (boss, transform, health) in tick.world.query_mut::<BossParts>() {
        if boss.act != Act::Dying {
            boss.act = Act::Waiting;
            boss.slams = 0;
            transform.position = boss.origin;
            health.lost = health_lost_before(boss.phase, *health);
        }
    }
}

/// How much health the boss has lost when a phase starts.
fn health_lost_before(phase: u8, health: Health) -> u8 {
    let phase_count = PHASES.len() as u32;
    let phases_done = u32::from(phase).min(phase_count);
    (u32::from(health.most) * phases_done / phase_count) as u8
}

fn is_phase_over(boss: Boss, health: Health) -> bool {
    let next_phase = boss.phase.saturating_add(1);
    boss.act != Act::Dying && health.lost >= health_lost_before(next_phase, health)
}

fn pose_of(boss: Boss, is_feedback: bool) -> Pose {
    match boss.act {
        Act::Hunting if is_feedback && boss.ticks < ATTACK_POSE_TICKS => Pose::Attack,
        Act::Waiting | Act::Hunting | Act::Rising => Pose::Idle,
        Act::Roaring | Act::WindingUp | Act::Diving => Pose::Alert,
        Act::Stunned if boss.ticks < ATTACK_POSE_TICKS => Pose::Attack,
        Act::Stunned => Pose::Stunned,
        Act::Dying => Pose::Dead,
    }
}

/// Makes the boss dazed or invulnerable, as its act requires.
fn update_defences(tick: &mut Tick, entity: Entity, act: Act) {
    // The boss is harmless on its way back up too, since the hero may still be standing in it.
    if matches!(act, Act::Stunned | Act::Rising | Act::Roaring | Act::Dying) {
        tick.world.insert(entity, Dazed);
    } else {
        tick.world.remove::<Dazed>(entity);
    }
    if matches!(act, Act::Waiting | Act::Roaring)
        && let Some(health) = tick.world.get_mut::<Health>(entity)
    {
        health.safe_ticks = health.safe_ticks.max(SAFE_TICKS);
    }
}

/// A copy of a boss's state for one tick, with its target.
pub(super) struct Fight {
    pub entity: Entity,
    pub boss: Boss,
    pub transform: Transform,
    /// The middle of the nearest hero or echo.
    pub hero_centre: Option<Vec2>,
}

impl Fight {
    /// Cuts short whatever the boss is doing, and returns its next act.
    fn end_phase(&mut self, tick: &mut Tick, health: Health) -> Act {
        if health.remaining() == 0 {
            tick.events.emit(self.entity, Event::Defeated);
            return Act::Dying;
        }
        self.boss.phase += 1;
        self.boss.slams = 0;
        tick.events.emit(self.entity, Event::Roared);
        Act::Roaring
    }

    /// Plays one tick of the current act. Returns the next act, if this one is over.
    pub fn continue_act(&mut self, tick: &mut Tick) -> Option<Act> {
        let ticks = self.boss.ticks;
        let phase = &PHASES[usize::from(self.boss.phase).min(PHASES.len() - 1)];
        match self.boss.act {
            Act::Waiting => self.wait_for_hero(tick),
            Act::Roaring => {
                let is_hovering = self.rise();
                (is_hovering && ticks >= ROAR_TICKS).then_some(Act::Hunting)
            }
            Act::Hunting => {
                self.hunt(tick, phase);
                (ticks >= phase.hunting_ticks).then_some(Act::WindingUp)
            }
            Act::WindingUp => (ticks >= phase.wind_up_ticks).then_some(Act::Diving),
            Act::Diving => self.dive(tick, phase),
            Act::Stunned => (ticks >= phase.stunned_ticks).then_some(Act::Rising),
            Act::Rising => self.rise().then_some(Act::Hunting),
            Act::Dying => {
                self.transform.position.y =
                    (self.transform.position.y + SINK_PIXELS_PER_TICK).min(self.boss.origin.y);
                if ticks >= DYING_TICKS {
                    tick.finish();
                }
                None
            }
        }
    }

    fn wait_for_hero(&self, tick: &mut Tick) -> Option<Act> {
        let distance = (self.hero_centre?.x - self.boss.origin.x).abs();
        if distance >= i32::from(self.boss.reach) {
            return None;
        }
        tick.events.emit(self.entity, Event::Roared);
        Some(Act::Roaring)
    }

    /// Moves up toward the hovering height, and returns whether the boss is there.
    fn rise(&mut self) -> bool {
        let hover_y = self.boss.origin.y - HOVER_HEIGHT_PIXELS;
        self.transform.position.y = (self.transform.position.y - RISE_PIXELS_PER_TICK).max(hover_y);
        self.transform.position.y == hover_y
    }

    /// Follows the hero sideways, and fires when a volley is due.
    fn hunt(&mut self, tick: &mut Tick, phase: &Phase) {
        let Some(hero) = self.hero_centre else {
            return;
        };
        let origin_x = self.boss.origin.x;
        let reach = i32::from(self.boss.reach);
        let target_x = hero.x.clamp(origin_x - reach, origin_x + reach);
        // Half a pixel is rounded up on odd ticks, and down on even ones.
        let max_step = (phase.hunting_half_pixels_per_tick + i32::from(self.boss.ticks % 2)) / 2;
        self.transform.position.x +=
            (target_x - self.transform.position.x).clamp(-max_step, max_step);

        if phase.shots_per_volley > 0 && self.boss.ticks.is_multiple_of(phase.volley_period_ticks) {
            self.fire_volley(tick, hero, phase.shots_per_volley);
        }
    }

    /// Fires a fan of shots, centred on the hero.
    pub fn fire_volley(&self, tick: &mut Tick, hero: Vec2, shots: i32) {
        let mouth = self.transform.position - Vec2::new(0, MOUTH_HEIGHT_PIXELS);
        let fan_width = (shots - 1) * VOLLEY_SPACING_PIXELS;
        for shot in 0..shots {
            let target = hero + Vec2::new(shot * VOLLEY_SPACING_PIXELS - fan_width / 2, 0);
            let velocity = velocity_along(target - mouth, SHOT_SPEED);
            spawning::launch(tick, self.boss.shot, mouth, velocity);
        }
        tick.events.emit(self.entity, Event::Spat);
    }

    /// Drops toward the floor. On reaching it, sends a wave each way and returns the next act.
    fn dive(&mut self, tick: &mut Tick, phase: &Phase) -> Option<Act> {
        self.transform.position.y =
            (self.transform.position.y + DIVE_PIXELS_PER_TICK).min(self.boss.origin.y);
        if self.transform.position.y < self.boss.origin.y {
            return None;
        }
        for side in [-1, 1] {
            let centre = self.transform.position + Vec2::new(side * WAVE_OFFSET.x, WAVE_OFFSET.y);
            let velocity = Vec2::new(phase.wave_speed * side, Fixed::ZERO);
            spawning::launch(tick, self.boss.wave, centre, velocity);
        }
        tick.events.emit(self.entity, Event::Slammed);
        self.boss.slams = self.boss.slams.saturating_add(1) % phase.slams_until_stunned;
        if self.boss.slams == 0 {
            Some(Act::Stunned)
        } else {
            Some(Act::Rising)
        }
    }
}

/// The velocity that has a given speed, in the direction of `offset`.
fn velocity_along(offset: Vec2, speed: Fixed) -> Vec2<Fixed> {
    let x = i64::from(offset.x);
    let y = i64::from(offset.y);
    let length = (x.pow(2) + y.pow(2)).isqrt().max(1);
    let scale = |part: i64| Fixed((part * i64::from(speed.0) / length) as i32);
    Vec2::new(scale(x), scale(y))
}
