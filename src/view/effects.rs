//! Particles and jolted blocks. They have their own random numbers, so no replay depends on them.

use crate::engine::draw::{Anchor, Canvas, Point, Sprite};
use crate::engine::value::{Name, Random, Vec2};

const LONGEST_LIFE_TICKS: u32 = 60;
const GRAVITY: f64 = 0.22;
/// How far up a bumped block is on each tick.
const JOLT: [i32; 8] = [2, 4, 5, 5, 4, 3, 2, 1];

pub(super) struct Effects {
    random: Random,
    particles: Vec<Particle>,
    /// Each cell with its age.
    jolts: Vec<(Vec2, usize)>,
}

struct Particle {
    sprite: Sprite,
    position: Point,
    velocity: Point,
    falls: bool,
    age_ticks: u32,
    life_ticks: u32,
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), particles: Vec::new(), jolts: Vec::new() }
    }

    /// Plays an animation once, drifting sideways.
    pub fn puff(&mut self, name: Name, at: Vec2, drift: f64) {
        self.add(Sprite::new(name).once(), at, Point::new(drift, 0.0), false, LONGEST_LIFE_TICKS);
    }

    /// Throws pieces about.
    pub fn burst(&mut self, name: Name, at: Vec2, pieces: u32) {
        for piece in 0..pieces {
            let [x, y] = [-18..=18, -42..=-15].map(|tenths| f64::from(self.random.range(tenths)) / 10.0);
            self.add(Sprite::new(name).frame(piece), at, Point::new(x, y), true, LONGEST_LIFE_TICKS);
        }
    }

    /// Tosses something straight up, for a moment.
    pub fn toss(&mut self, name: Name, at: Vec2) {
        self.add(Sprite::new(name), at, Point::new(0.0, -3.6), true, 26);
    }

    pub fn jolt(&mut self, cell: Vec2) {
        self.jolts.push((cell, 0));
    }

    pub fn lift_of(&self, cell: Vec2) -> i32 {
        self.jolts.iter().find(|jolt| jolt.0 == cell).map_or(0, |&(_, age)| JOLT[age])
    }

    pub fn tick(&mut self) {
        for particle in &mut self.particles {
            particle.position = particle.position + particle.velocity;
            particle.velocity.y += if particle.falls { GRAVITY } else { 0.0 };
            particle.age_ticks += 1;
        }
        self.particles.retain(|particle| particle.age_ticks < particle.life_ticks);
        self.jolts.iter_mut().for_each(|(_, age)| *age += 1);
        self.jolts.retain(|&(_, age)| age < JOLT.len());
    }

    pub fn draw(&self, blend: f64, canvas: &mut Canvas) {
        for Particle { sprite, position, velocity, age_ticks, .. } in &self.particles {
            canvas.sprite(sprite.aged(*age_ticks), position.toward(*position + *velocity, blend));
        }
    }

    fn add(&mut self, sprite: Sprite, at: Vec2, velocity: Point, falls: bool, life_ticks: u32) {
        let sprite = sprite.anchored(Anchor::Centre);
        self.particles.push(Particle { sprite, position: at.into(), velocity, falls, age_ticks: 0, life_ticks });
    }
}
