//! What lingers after an event: particles, jolted blocks, squash and stretch, shake, and the curtain over a respawn.

use reprise_engine::draw::Sprite;
use reprise_engine::sim::Run;
use reprise_engine::value::Vec2;

use super::particles::Particles;
use super::theme::picture;
use crate::rules::components::{Act, Body, Boss, BoundingBox, Dead, Hero, Stance, Transform, Veil};
use crate::rules::grid::TILE;
use crate::rules::{Reprise, Tiles};

/// How far up a bumped block is on each tick.
const JOLT: [i32; 8] = [2, 4, 5, 5, 4, 3, 2, 1];
const BOUNCE_TICKS: u32 = 16;
/// The ways that the picture is thrown, in turn.
const SHAKE: [(i32, i32); 4] = [(1, 1), (-1, 0), (0, -1), (1, 0)];
const CURTAIN_TICKS: u8 = 10;
/// After the finish the world stands still, so the hero comes down to the floor only in the picture.
const SETTLING_GRAVITY: f64 = 0.35;
const DEEPEST_FLOOR: i32 = 6;

#[derive(Default)]
pub(super) struct Effects {
    pub particles: Particles,
    /// Behind the hero.
    pub trails: Particles,
    /// Each cell with its age.
    jolts: Vec<(Vec2, usize)>,
    bounces: Vec<(Vec2, u32)>,
    /// How much taller and thinner the hero is.
    pub stretch: f64,
    shake_ticks: u8,
    curtain_ticks: u8,
    /// From 0 to 1: how far false walls have faded.
    pub unveiled: f64,
    pub settled_pixels: f64,
    settling_speed: f64,
}

impl Effects {
    pub fn jolt(&mut self, cell: Vec2) {
        self.jolts.push((cell, 0));
    }

    pub fn lift_of(&self, cell: Vec2) -> i32 {
        self.jolts
            .iter()
            .find(|jolt| jolt.0 == cell)
            .map_or(0, |&(_, age)| JOLT[age])
    }

    pub fn bounce(&mut self, cell: Vec2) {
        self.bounces.push((cell, 0));
    }

    pub fn bounce_of(&self, cell: Vec2) -> Option<Sprite> {
        self.bounces
            .iter()
            .rfind(|it| it.0 == cell)
            .map(|&(_, age)| picture("spring_bounce").aged(age))
    }

    pub fn shake_for(&mut self, ticks: u8) {
        self.shake_ticks = self.shake_ticks.max(ticks);
    }

    /// It is added to the camera as the picture is drawn and is never stored there, so it leaves no trace.
    pub fn shake(&self) -> Vec2 {
        let (x, y) = SHAKE[usize::from(self.shake_ticks / 2) % SHAKE.len()];
        Vec2::new(x, y) * i32::from(self.shake_ticks.div_ceil(8))
    }

    pub fn curtain(&self) -> f64 {
        f64::from(self.curtain_ticks) / f64::from(CURTAIN_TICKS)
    }

    pub fn is_cheering(&self) -> bool {
        self.settling_speed == 0.0
    }

    pub fn tick(&mut self, run: &Run<Reprise>, clock: u32) {
        self.particles.tick(clock);
        self.trails.tick(clock);
        self.jolts
            .retain_mut(|(_, age)| std::mem::replace(age, *age + 1) + 1 < JOLT.len());
        self.bounces
            .retain_mut(|(_, age)| std::mem::replace(age, *age + 1) + 1 < BOUNCE_TICKS);
        self.stretch *= 0.82;
        self.shake_ticks = self.shake_ticks.saturating_sub(1);
        self.curtain_ticks = match run.state().world.query::<&Dead>().next() {
            Some(dead) => (CURTAIN_TICKS + 1).saturating_sub(dead.ticks_left),
            None => self.curtain_ticks.saturating_sub(1),
        };
        self.blow_up_bosses(run, clock);
        self.follow_hero(run, clock);
    }

    fn blow_up_bosses(&mut self, run: &Run<Reprise>, clock: u32) {
        let is_due = clock.is_multiple_of(6) && !run.state().finished();
        for (_, at) in run
            .state()
            .world
            .query::<(&Boss, &Transform)>()
            .filter(|it| is_due && it.0.act == Act::Dying)
        {
            self.particles
                .puff_near(picture("blast"), at.position - Vec2::new(0, 22), 22);
            self.shake_for(8);
        }
    }

    fn follow_hero(&mut self, run: &Run<Reprise>, clock: u32) {
        let world = &run.state().world;
        let mut heroes = world.query::<(&Hero, &Body, &Transform, &BoundingBox)>();
        let Some((hero, body, transform, bounds)) = heroes.next() else {
            return;
        };
        let (tiles, feet) = (
            Tiles::new(&run.rules().level, &run.state().globals),
            transform.position,
        );
        let is_veiled = tiles
            .get(bounds.at(feet).centre() / TILE)
            .is_some_and(|tile| tile.prefab.has::<Veil>());
        self.unveiled = (self.unveiled + if is_veiled { 0.12 } else { -0.02 }).clamp(0.0, 1.0);
        if run.state().finished() {
            let floor = (0..DEEPEST_FLOOR)
                .map(|down| (feet + Vec2::new(0, TILE - 1)) / TILE + Vec2::new(0, down))
                .find(|&cell| tiles.is_floor(cell));
            self.settle(
                floor
                    .filter(|_| !body.on_ground)
                    .map_or(0, |floor| floor.y * TILE - feet.y)
                    .into(),
            );
        } else if clock.is_multiple_of(3) && world.query::<&Dead>().next().is_none() {
            self.leave_trail(*hero, *transform);
        }
    }

    fn settle(&mut self, depth: f64) {
        self.settling_speed += SETTLING_GRAVITY;
        self.settled_pixels += self.settling_speed;
        if self.settled_pixels >= depth {
            (self.settled_pixels, self.settling_speed) = (depth, 0.0);
        }
    }

    fn leave_trail(&mut self, hero: Hero, transform: Transform) {
        let feet = transform.position;
        match hero.stance {
            Stance::Dashing => self.trails.trail(
                picture("hero_trail").flipped(transform.faces_left),
                feet - Vec2::new(0, 12),
            ),
            Stance::Sliding => self.particles.puff(
                picture("dust"),
                feet + Vec2::new(transform.facing() * 4, -14),
                0.0,
            ),
            _ => {}
        }
    }
}
