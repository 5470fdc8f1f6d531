use reprise_engine::draw::{Point, SCREEN};
use reprise_engine::ecs::Entity;
use reprise_engine::sim::Run;

use super::entities::{exact_position, is_jump_cut};
use crate::rules::Reprise;
use crate::rules::components::{Act, Body, Boss, Hero, Stance};
use crate::rules::grid::TILE;

const MAX_LEAD: f64 = 40.0;
/// How much of each pixel run is added to the lead.
const LEAD_GAIN: f64 = 0.35;
/// Where on the screen the ground under the hero should be, and how near the edges its feet may come.
const GROUND_Y: f64 = 144.0;
const MIDDLE: Point = Point::new(SCREEN.x as f64 / 2.0, GROUND_Y);
const FEET_RANGE: (f64, f64) = (56.0, 168.0);
/// In a fall below the last footing, it looks down by so many ticks of falling.
const FALL_LEAD_TICKS: f64 = 20.0;
const EASING: Point = Point::new(0.2, 0.08);

/// Looks ahead by the distance run rather than by facing, so turning round does not swing it. It moves up and down
/// on landing, so jumping does not bob it.
pub(super) struct Camera {
    before: Point,
    now: Point,
    hero: Point,
    lead: f64,
    ground: f64,
}

impl Camera {
    pub fn new(run: &Run<Reprise>) -> Self {
        let (hero, _) = find_hero(run);
        let corner = within_level(hero - MIDDLE, run);
        Self {
            before: corner,
            now: corner,
            hero,
            lead: 0.0,
            ground: hero.y,
        }
    }

    pub fn follow(&mut self, run: &Run<Reprise>) {
        let (hero, has_footing) = find_hero(run);
        let moved = hero - std::mem::replace(&mut self.hero, hero);
        if is_jump_cut(moved) {
            *self = Self::new(run);
            return;
        }
        self.lead = (self.lead + moved.x * LEAD_GAIN).clamp(-MAX_LEAD, MAX_LEAD);
        let is_falling_away = !has_footing && hero.y > self.ground;
        if has_footing || is_falling_away {
            self.ground = hero.y;
        }
        let looked_at = self.ground
            + if is_falling_away {
                moved.y * FALL_LEAD_TICKS
            } else {
                0.0
            };
        let wanted = within_level(
            arena(run).unwrap_or(Point::new(hero.x + self.lead, looked_at)) - MIDDLE,
            run,
        );
        let x = self.now.toward(wanted, EASING.x).x;
        let y = self
            .now
            .toward(wanted, EASING.y)
            .y
            .clamp(hero.y - FEET_RANGE.1, hero.y - FEET_RANGE.0);
        self.before = std::mem::replace(&mut self.now, within_level(Point::new(x, y), run));
    }

    /// The top left of what is seen.
    pub fn corner(&self, blend: f64) -> Point {
        self.before.toward(self.now, blend)
    }
}

/// During a boss fight that fits the screen, the camera holds still on the middle of its floor.
fn arena(run: &Run<Reprise>) -> Option<Point> {
    let (hero, _) = find_hero(run);
    let boss = run
        .state()
        .world
        .query::<&Boss>()
        .find(|boss| boss.act != Act::Waiting)?;
    let middle = Point::from(boss.origin) - Point::new(0.0, 24.0);
    ((hero.x - middle.x).abs() < MIDDLE.x && (hero.y - middle.y).abs() < GROUND_Y).then_some(middle)
}

/// Where the hero is, and whether it has a footing.
fn find_hero(run: &Run<Reprise>) -> (Point, bool) {
    let world = &run.state().world;
    let hero = world.query::<(Entity, &Hero, &Body)>().next();
    let has_footing = |hero: &Hero, body: &Body| {
        body.on_ground
            || matches!(
                hero.stance,
                Stance::Climbing | Stance::Sliding | Stance::Kicking
            )
    };
    hero.and_then(|(entity, hero, body)| {
        Some((exact_position(world, entity)?, has_footing(hero, body)))
    })
    .unwrap_or_default()
}

/// A level narrower than the screen is centred, and one lower than it sits at the bottom.
fn within_level(corner: Point, run: &Run<Reprise>) -> Point {
    let room = Point::from(run.rules().level.size * TILE - SCREEN);
    Point::new(
        if room.x < 0.0 {
            room.x / 2.0
        } else {
            corner.x.clamp(0.0, room.x)
        },
        corner.y.max(0.0).min(room.y),
    )
}
