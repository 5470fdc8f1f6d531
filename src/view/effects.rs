//! What lingers after an event: particles, bumped tiles, squash and stretch, shake and the curtain.

use std::collections::BTreeMap;

use reprise_engine::draw::Sprite;
use reprise_engine::ecs::Entity;
use reprise_engine::sim::{Run, Simulation};
use reprise_engine::value::Vec2;

use super::particles::Particles;
use super::tape_deck::WIND_BACK_TICKS;
use super::theme::sprite_named;
use crate::rules::components::{Act, Body, Boss, BoundingBox, Dead, Hero, Stance, Transform, Veil};
use crate::rules::grid::TILE;
use crate::rules::players::{are_all_dead, players};
use crate::rules::{Reprise, Tiles};

/// How far up a bumped block is on each tick.
const BUMP_LIFT_PIXELS: [i32; 8] = [2, 4, 5, 5, 4, 3, 2, 1];
const SPRING_BOUNCE_TICKS: u32 = 16;
/// The directions in which a shake moves the picture, in turn.
const SHAKE_DIRECTIONS: [(i32, i32); 4] = [(1, 1), (-1, 0), (0, -1), (1, 0)];
/// How long the curtain over a respawn takes to close, and to open.
const CURTAIN_TICKS: u8 = 10;
/// The share of the hero's stretch that is left after each tick.
const STRETCH_DECAY: f64 = 0.82;
/// How much false walls fade each tick while the hero is inside one, and come back otherwise.
const FALSE_WALL_FADE_OUT: f64 = 0.12;
const FALSE_WALL_FADE_IN: f64 = 0.02;
const BLAST_INTERVAL_TICKS: u32 = 6;
const TRAIL_INTERVAL_TICKS: u32 = 3;
const AFTERIMAGE_SPACING_PIXELS: usize = 20;
const MAX_AFTERIMAGES: usize = 20;
/// After the finish the world stands still, so the hero settles on the floor only in the picture.
const SETTLING_GRAVITY: f64 = 0.35;
const MAX_SETTLING_CELLS: i32 = 6;

#[derive(Default)]
pub(super) struct Effects {
    pub particles: Particles,
    /// The particles that are drawn behind the hero.
    pub trails: Particles,
    bumps: CellAges,
    spring_bounces: CellAges,
    /// One for each player.
    pub heroes: [HeroMotion; 2],
    shake_ticks: u8,
    curtain_ticks: u8,
    /// How much longer the picture shows that the room was wound back.
    pub wind_back_ticks: u8,
    /// How far false walls have faded, from 0 to 1.
    pub false_wall_fade: f64,
}

/// How a hero moves in the picture alone.
#[derive(Default)]
pub(super) struct HeroMotion {
    /// How much taller and thinner it is, as a share of its size.
    pub stretch: f64,
    /// How far it has dropped since the finish.
    pub settled_pixels: f64,
    settling_speed: f64,
}

impl HeroMotion {
    /// Whether the hero is not, or no longer, dropping to the floor after the finish.
    pub fn has_settled(&self) -> bool {
        self.settling_speed == 0.0
    }

    fn settle(&mut self, drop_pixels: f64) {
        self.settling_speed += SETTLING_GRAVITY;
        self.settled_pixels += self.settling_speed;
        if self.settled_pixels >= drop_pixels {
            self.settled_pixels = drop_pixels;
            self.settling_speed = 0.0;
        }
    }
}

/// The tiles that are playing an animation, and for how many ticks each has been.
type CellAges = BTreeMap<Vec2, u32>;

impl Effects {
    pub fn bump(&mut self, cell: Vec2) {
        self.bumps.entry(cell).or_insert(0);
    }

    /// How far a bump has lifted the tile in a cell.
    pub fn lift_pixels(&self, cell: Vec2) -> i32 {
        match self.bumps.get(&cell) {
            Some(&age_ticks) => BUMP_LIFT_PIXELS[age_ticks as usize],
            None => 0,
        }
    }

    pub fn bounce_spring(&mut self, cell: Vec2) {
        self.spring_bounces.insert(cell, 0);
    }

    /// The sprite of the spring in a cell, while it bounces.
    pub fn bouncing_spring(&self, cell: Vec2) -> Option<Sprite> {
        let &age_ticks = self.spring_bounces.get(&cell)?;
        Some(sprite_named("spring_bounce").aged(age_ticks))
    }

    /// Leaves a line of afterimages between two places of the hero's feet.
    pub fn wind_back(&mut self, from: Vec2, to: Vec2) {
        self.wind_back_ticks = WIND_BACK_TICKS;
        self.curtain_ticks = 0;
        let line = to.line_to(from).step_by(AFTERIMAGE_SPACING_PIXELS);
        for feet in line.skip(1).take(MAX_AFTERIMAGES) {
            self.trails
                .trail(sprite_named("hero_trail"), feet - Vec2::new(0, 12));
        }
    }

    pub fn shake_for(&mut self, ticks: u8) {
        self.shake_ticks = self.shake_ticks.max(ticks);
    }

    /// What to add to the camera when drawing. The camera never stores it, so a shake cannot drift.
    pub fn shake_offset(&self) -> Vec2 {
        let step = usize::from(self.shake_ticks / 2);
        let (x, y) = SHAKE_DIRECTIONS[step % SHAKE_DIRECTIONS.len()];
        let distance_pixels = i32::from(self.shake_ticks.div_ceil(8));
        Vec2::new(x, y) * distance_pixels
    }

    /// How far the curtain has closed, from 0 to 1.
    pub fn curtain_progress(&self) -> f64 {
        f64::from(self.curtain_ticks) / f64::from(CURTAIN_TICKS)
    }

    pub fn tick(&mut self, run: &Run<Reprise>, clock: u32) {
        let hero = Reprise::player(run.state()).unwrap_or_default();
        self.particles.tick(clock, hero.into());
        self.trails.tick(clock, hero.into());
        age_and_expire(&mut self.bumps, BUMP_LIFT_PIXELS.len() as u32);
        age_and_expire(&mut self.spring_bounces, SPRING_BOUNCE_TICKS);
        self.shake_ticks = self.shake_ticks.saturating_sub(1);
        self.wind_back_ticks = self.wind_back_ticks.saturating_sub(1);
        let world = &run.state().world;
        self.curtain_ticks = match world.query::<&Dead>().map(|dead| dead.ticks_left).max() {
            Some(ticks_left) if are_all_dead(world) => {
                (CURTAIN_TICKS + 1).saturating_sub(ticks_left)
            }
            _ => self.curtain_ticks.saturating_sub(1),
        };
        if clock.is_multiple_of(BLAST_INTERVAL_TICKS) && !run.state().finished() {
            self.blast_dying_bosses(run);
        }
        self.fade_false_walls(run);
        for (player, hero) in players(world).enumerate() {
            self.follow_hero(run, player, hero, clock);
        }
    }

    fn blast_dying_bosses(&mut self, run: &Run<Reprise>) {
        for (boss, transform) in run.state().world.query::<(&Boss, &Transform)>() {
            if boss.act == Act::Dying {
                let centre = transform.position - Vec2::new(0, 22);
                self.particles.puff_near(sprite_named("blast"), centre, 22);
                self.shake_for(8);
            }
        }
    }

    fn fade_false_walls(&mut self, run: &Run<Reprise>) {
        let world = &run.state().world;
        let tiles = Tiles::of(run);
        let is_inside = players(world)
            .filter_map(|hero| world.fetch::<(&Transform, &BoundingBox)>(hero))
            .filter_map(|(transform, bounds)| {
                tiles.get(bounds.at(transform.position).centre() / TILE)
            })
            .any(|tile| tile.prefab.has::<Veil>());
        if is_inside {
            self.false_wall_fade = (self.false_wall_fade + FALSE_WALL_FADE_OUT).min(1.0);
        } else {
            self.false_wall_fade = (self.false_wall_fade - FALSE_WALL_FADE_IN).max(0.0);
        }
    }

    /// Updates one player's stretch, settling and trail.
    fn follow_hero(&mut self, run: &Run<Reprise>, player: usize, entity: Entity, clock: u32) {
        let world = &run.state().world;
        let Some((hero, body, transform)) = world.fetch::<(&Hero, &Body, &Transform)>(entity)
        else {
            return;
        };
        let tiles = Tiles::of(run);
        let feet = transform.position;
        self.heroes[player].stretch *= STRETCH_DECAY;

        if run.state().finished() {
            let drop_pixels = if body.on_ground {
                0
            } else {
                pixels_to_floor(tiles, feet)
            };
            self.heroes[player].settle(drop_pixels.into());
        } else if clock.is_multiple_of(TRAIL_INTERVAL_TICKS) && !world.has::<Dead>(entity) {
            self.leave_trail(hero.stance, transform);
        }
    }

    fn leave_trail(&mut self, stance: Stance, transform: &Transform) {
        let feet = transform.position;
        match stance {
            Stance::Dashing => {
                let sprite = sprite_named("hero_trail").flipped(transform.faces_left);
                self.trails.trail(sprite, feet - Vec2::new(0, 12));
            }
            Stance::Sliding => {
                let hand = feet + Vec2::new(transform.facing() * 4, -14);
                self.particles.puff(sprite_named("dust"), hand, 0.0);
            }
            _ => {}
        }
    }
}

fn age_and_expire(cells: &mut CellAges, life_ticks: u32) {
    cells.retain(|_, age_ticks| {
        *age_ticks += 1;
        *age_ticks < life_ticks
    });
}

/// The distance down to the floor, or 0 if none is near.
fn pixels_to_floor(tiles: Tiles, feet: Vec2) -> i32 {
    let first_cell = (feet + Vec2::new(0, TILE - 1)) / TILE;
    for down in 0..MAX_SETTLING_CELLS {
        let cell = first_cell + Vec2::new(0, down);
        if tiles.is_floor(cell) {
            return cell.y * TILE - feet.y;
        }
    }
    0
}
