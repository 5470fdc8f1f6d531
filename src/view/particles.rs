//! Particles. They have their own random numbers, so no replay depends on them.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite};
use reprise_engine::value::{Random, Vec2};

const MAX_LIFE_TICKS: u32 = 60;
const GRAVITY: f64 = 0.22;
const TRAIL_TICKS: u32 = 14;

pub(super) struct Particles {
    random: Random,
    all: Vec<Particle>,
}

struct Particle {
    sprite: Sprite,
    position: Point,
    velocity: Point,
    kind: Kind,
    age_ticks: u32,
    life_ticks: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Drifting,
    Falling,
    Fading,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            random: Random::new(0),
            all: Vec::new(),
        }
    }
}

impl Particles {
    /// Plays an animation once, drifting sideways.
    pub fn puff(&mut self, sprite: Sprite, at: Vec2, drift: f64) {
        self.add(
            sprite.once(),
            at,
            Point::new(drift, 0.0),
            Kind::Drifting,
            MAX_LIFE_TICKS,
        );
    }

    /// Plays an animation once, somewhere near.
    pub fn puff_near(&mut self, sprite: Sprite, at: Vec2, reach: i32) {
        let offset = Vec2::new(
            self.random.range(-reach..=reach),
            self.random.range(-reach..=reach),
        );
        self.puff(sprite, at + offset, 0.0);
    }

    /// Throws pieces about.
    pub fn burst(&mut self, sprite: Sprite, at: Vec2, pieces: u32) {
        for piece in 0..pieces {
            let [x, y] =
                [-18..=18, -42..=-15].map(|tenths| f64::from(self.random.range(tenths)) / 10.0);
            self.add(
                sprite.frame(piece),
                at,
                Point::new(x, y),
                Kind::Falling,
                MAX_LIFE_TICKS,
            );
        }
    }

    /// Tosses something straight up, for a moment.
    pub fn toss(&mut self, sprite: Sprite, at: Vec2) {
        self.add(sprite, at, Point::new(0.0, -3.6), Kind::Falling, 26);
    }

    /// Leaves a fading copy behind.
    pub fn trail(&mut self, sprite: Sprite, at: Vec2) {
        self.add(sprite, at, Point::default(), Kind::Fading, TRAIL_TICKS);
    }

    /// The random numbers start afresh from the clock, so that a tick looks the same however it was reached.
    pub fn tick(&mut self, clock: u32) {
        self.random = Random::new(clock.into());
        for particle in &mut self.all {
            particle.position = particle.position + particle.velocity;
            particle.velocity.y += if particle.kind == Kind::Falling {
                GRAVITY
            } else {
                0.0
            };
            particle.age_ticks += 1;
        }
        self.all
            .retain(|particle| particle.age_ticks < particle.life_ticks);
    }

    pub fn draw(&self, blend: f64, canvas: &mut Canvas) {
        for &Particle {
            sprite,
            position,
            velocity,
            kind,
            age_ticks,
            life_ticks,
        } in &self.all
        {
            let faded =
                Color::rgb(0x60_e8ff).alpha((150 * (life_ticks - age_ticks) / life_ticks) as u8);
            let sprite = if kind == Kind::Fading {
                sprite.tinted(faded)
            } else {
                sprite.aged(age_ticks)
            };
            canvas.sprite(sprite, position.toward(position + velocity, blend));
        }
    }

    fn add(&mut self, sprite: Sprite, at: Vec2, velocity: Point, kind: Kind, life_ticks: u32) {
        let sprite = sprite.anchored(Anchor::Centre);
        self.all.push(Particle {
            sprite,
            position: at.into(),
            velocity,
            kind,
            age_ticks: 0,
            life_ticks,
        });
    }
}
