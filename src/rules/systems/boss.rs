//! The boss hunts the hero from the air, slams the floor, and lies stunned. Each third of its health is a phase.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Fixed, Vec2};

use super::{enemies, spawning, strike_pose};
use crate::rules::components::{Act, Boss, Dazed, Health, Missile, Pose, Transform};
use crate::rules::{Event, Tick};

const HOVER_PIXELS: i32 = 84;
const RISE_PIXELS: i32 = 3;
const DIVE_PIXELS: i32 = 7;
const ROAR_TICKS: u16 = 70;
const DYING_TICKS: u16 = 120;
const SHOT_SPEED: i32 = 440;
/// It fires from this far above its feet, and its waves start this far to each side.
const MOUTH_PIXELS: i32 = 14;

struct Phase {
    /// In half pixels a tick.
    hunting_speed: i32,
    hunting_ticks: u16,
    /// While hunting it fires a volley this often, of so many shots.
    volley_ticks: u16,
    shots: i32,
    wind_up_ticks: u16,
    wave_speed: Fixed,
    /// How many slams it takes to stun itself.
    slams: u8,
    stunned_ticks: u16,
}

#[rustfmt::skip]
const PHASES: [Phase; 3] = [
    Phase { hunting_speed: 2, hunting_ticks: 110, volley_ticks: 1, shots: 0, wind_up_ticks: 40, wave_speed: Fixed(448), slams: 1, stunned_ticks: 130 },
    Phase { hunting_speed: 3, hunting_ticks: 150, volley_ticks: 45, shots: 1, wind_up_ticks: 34, wave_speed: Fixed(544), slams: 1, stunned_ticks: 110 },
    Phase { hunting_speed: 4, hunting_ticks: 80, volley_ticks: 50, shots: 3, wind_up_ticks: 30, wave_speed: Fixed(640), slams: 2, stunned_ticks: 110 },
];

pub(super) fn fight(tick: &mut Tick) {
    tick.each::<&Boss>(|tick, entity| {
        let Some((&boss, &transform, &health)) =
            tick.world.fetch::<(&Boss, &Transform, &Health)>(entity)
        else {
            return;
        };
        let mut fight = Fight {
            entity,
            boss,
            feet: transform.position,
            hero: enemies::hero_centre(tick),
        };
        fight.boss.ticks = boss.ticks.saturating_add(1);
        if let Some(act) = fight
            .interrupt(tick, health)
            .or_else(|| fight.carry_on(tick))
        {
            (fight.boss.act, fight.boss.ticks) = (act, 0);
        }
        let Fight { boss, feet, .. } = fight;
        tick.world.insert(entity, boss);
        tick.world.insert(
            entity,
            Transform {
                position: feet,
                ..transform
            },
        );
        show(tick, entity, boss);
    });
}

/// A death costs the hero what it had gained in this phase, and no more.
pub(super) fn start_phase_again(tick: &mut Tick) {
    for (boss, transform, health) in tick
        .world
        .query_mut::<(&mut Boss, &mut Transform, &mut Health)>()
    {
        if boss.act != Act::Dying {
            (boss.act, boss.slams, transform.position) = (Act::Waiting, 0, boss.origin);
            health.lost = lost_before(boss.phase, *health);
        }
    }
}

fn lost_before(phase: u8, health: Health) -> u8 {
    (u32::from(health.most) * u32::from(phase).min(PHASES.len() as u32) / PHASES.len() as u32) as u8
}

fn show(tick: &mut Tick, entity: Entity, boss: Boss) {
    let pose = match boss.act {
        Act::Waiting | Act::Hunting | Act::Rising => Pose::Idle,
        Act::Roaring | Act::WindingUp | Act::Diving => Pose::Alert,
        Act::Stunned if boss.ticks < 12 => Pose::Attack,
        Act::Stunned => Pose::Stunned,
        Act::Dying => Pose::Dead,
    };
    strike_pose(tick, entity, pose);
    // It harms nothing on its way back up, since the hero may still be standing in it.
    if matches!(
        boss.act,
        Act::Stunned | Act::Rising | Act::Roaring | Act::Dying
    ) {
        tick.world.insert(entity, Dazed);
    } else {
        tick.world.remove::<Dazed>(entity);
    }
    if let Some(health) = tick
        .world
        .get_mut::<Health>(entity)
        .filter(|_| matches!(boss.act, Act::Waiting | Act::Roaring))
    {
        health.safe_ticks = health.safe_ticks.max(2);
    }
}

struct Fight {
    entity: Entity,
    boss: Boss,
    feet: Vec2,
    hero: Option<Vec2>,
}

impl Fight {
    /// Losing a third of its health cuts short whatever it is doing.
    fn interrupt(&mut self, tick: &mut Tick, health: Health) -> Option<Act> {
        if self.boss.act == Act::Dying
            || health.lost < lost_before(self.boss.phase.saturating_add(1), health)
        {
            return None;
        }
        tick.each::<&Missile>(|tick, missile| _ = tick.world.despawn(missile));
        if health.left() == 0 {
            tick.events.emit(self.entity, Event::Defeated);
            return Some(Act::Dying);
        }
        (self.boss.phase, self.boss.slams) = (self.boss.phase + 1, 0);
        tick.events.emit(self.entity, Event::Roared);
        Some(Act::Roaring)
    }

    /// Returns the next act, once this one is over.
    fn carry_on(&mut self, tick: &mut Tick) -> Option<Act> {
        let Boss {
            act,
            ticks,
            origin,
            reach,
            ..
        } = self.boss;
        let phase = &PHASES[usize::from(self.boss.phase).min(PHASES.len() - 1)];
        match act {
            Act::Waiting => {
                self.hero
                    .filter(|hero| (hero.x - origin.x).abs() < reach.into())?;
                tick.events.emit(self.entity, Event::Roared);
                Some(Act::Roaring)
            }
            Act::Roaring => (self.rise() && ticks >= ROAR_TICKS).then_some(Act::Hunting),
            Act::Hunting => {
                self.hunt(tick, phase);
                (ticks >= phase.hunting_ticks).then_some(Act::WindingUp)
            }
            Act::WindingUp => (ticks >= phase.wind_up_ticks).then_some(Act::Diving),
            Act::Diving => self.dive(tick, phase),
            Act::Stunned => (ticks >= phase.stunned_ticks).then_some(Act::Rising),
            Act::Rising => self.rise().then_some(Act::Hunting),
            Act::Dying => {
                self.feet.y = (self.feet.y + 1).min(origin.y);
                (ticks >= DYING_TICKS).then(|| tick.finish());
                None
            }
        }
    }

    /// Returns whether it is up.
    fn rise(&mut self) -> bool {
        self.feet.y = (self.feet.y - RISE_PIXELS).max(self.boss.origin.y - HOVER_PIXELS);
        self.feet.y == self.boss.origin.y - HOVER_PIXELS
    }

    fn hunt(&mut self, tick: &mut Tick, phase: &Phase) {
        let Some(hero) = self.hero else { return };
        let (middle, reach) = (self.boss.origin.x, i32::from(self.boss.reach));
        let pixels = (phase.hunting_speed + i32::from(self.boss.ticks % 2)) / 2;
        self.feet.x +=
            (hero.x.clamp(middle - reach, middle + reach) - self.feet.x).clamp(-pixels, pixels);
        if phase.shots == 0 || !self.boss.ticks.is_multiple_of(phase.volley_ticks) {
            return;
        }
        let mouth = self.feet - Vec2::new(0, MOUTH_PIXELS);
        for shot in 0..phase.shots {
            // A volley fans out, with gaps that the hero fits in.
            let way = hero + Vec2::new((2 * shot + 1 - phase.shots) * 26, 0) - mouth;
            let length = (i64::from(way.x).pow(2) + i64::from(way.y).pow(2))
                .isqrt()
                .max(1);
            let [x, y] = [way.x, way.y]
                .map(|part| Fixed((i64::from(part) * i64::from(SHOT_SPEED) / length) as i32));
            spawning::launch(tick, self.boss.shot, mouth, Vec2::new(x, y));
        }
        tick.events.emit(self.entity, Event::Spat);
    }

    fn dive(&mut self, tick: &mut Tick, phase: &Phase) -> Option<Act> {
        self.feet.y = (self.feet.y + DIVE_PIXELS).min(self.boss.origin.y);
        if self.feet.y < self.boss.origin.y {
            return None;
        }
        for side in [-1, 1] {
            let centre = self.feet + Vec2::new(side * MOUTH_PIXELS, -6);
            spawning::launch(
                tick,
                self.boss.wave,
                centre,
                Vec2::new(phase.wave_speed * side, Fixed::ZERO),
            );
        }
        tick.events.emit(self.entity, Event::Slammed);
        self.boss.slams = self.boss.slams.saturating_add(1) % phase.slams;
        Some(if self.boss.slams == 0 {
            Act::Stunned
        } else {
            Act::Rising
        })
    }
}
