//! The camera, which follows the hero.

use reprise_engine::draw::{Point, SCREEN};
use reprise_engine::sim::Run;
use reprise_engine::value::{Rect, Vec2};

use super::entities::{exact_position, is_teleport};
use crate::rules::components::{Act, Body, Boss, Dead, Hero, Rooms, Stance};
use crate::rules::grid::TILE;
use crate::rules::players::{are_all_dead, players};
use crate::rules::{HERO, Reprise};

const MAX_LEAD_PIXELS: f64 = 40.0;
/// How much of each pixel that the hero runs is added to the lead.
const LEAD_GAIN: f64 = 0.35;
/// Where on the screen the camera tries to keep the ground under the hero.
const FOCUS_ON_SCREEN: Point = Point::new(SCREEN.x as f64 / 2.0, 144.0);
/// How near the top and the bottom of the screen the hero's feet may come.
const MIN_FEET_SCREEN_Y: f64 = 56.0;
const MAX_FEET_SCREEN_Y: f64 = 168.0;
/// When the hero falls below its last footing, the camera looks down by this many ticks of falling.
const FALL_LEAD_TICKS: f64 = 20.0;
/// The share of the way to its target that the camera moves each tick, along each axis.
const EASING: Point = Point::new(0.2, 0.08);
/// Where the feet of two players are kept.
const FEET_ON_SCREEN: Rect = Rect::new(16, 36, SCREEN.x - 32, SCREEN.y - 52);
const ROOM_EASING: f64 = 0.18;

/// Looks ahead by the distance run rather than by facing, so that turning round does not swing it.
/// It moves up and down on landing, so that jumping does not bob it.
pub(super) struct Camera {
    /// The one of two players whose screen this is, if they do not share it.
    pub own_player: Option<usize>,
    previous_corner: Point,
    corner: Point,
    /// Where the hero was at the last tick.
    hero: Point,
    /// How far to the right of the hero the camera looks.
    lead_pixels: f64,
    /// The y of the hero's last footing, or of the hero while it falls below that.
    ground_y: f64,
}

#[derive(Default)]
struct TrackedHero {
    position: Point,
    /// Whether the hero is on the ground, a ladder or a wall.
    has_footing: bool,
}

impl Camera {
    pub fn new(run: &Run<Reprise>) -> Self {
        Self::on_player(None, run)
    }

    fn on_player(own_player: Option<usize>, run: &Run<Reprise>) -> Self {
        let hero = find_hero(own_player, run).unwrap_or_default().position;
        let area = room_around(hero, run).unwrap_or(level_area(run));
        let corner = clamp_to(hero - FOCUS_ON_SCREEN, area);
        Self {
            own_player,
            previous_corner: corner,
            corner,
            hero,
            lead_pixels: 0.0,
            ground_y: hero.y,
        }
    }

    /// Moves the camera by one tick.
    pub fn follow(&mut self, run: &Run<Reprise>) {
        if run.rules().is_for_two() && self.own_player.is_none() {
            return self.follow_both(run);
        }
        let TrackedHero {
            position: hero,
            has_footing,
        } = find_hero(self.own_player, run).unwrap_or_default();
        let moved = hero - self.hero;
        if is_teleport(moved) {
            *self = Self::on_player(self.own_player, run);
            return;
        }
        self.hero = hero;
        self.lead_pixels += moved.x * LEAD_GAIN;
        self.lead_pixels = self.lead_pixels.clamp(-MAX_LEAD_PIXELS, MAX_LEAD_PIXELS);
        let is_below_footing = !has_footing && hero.y > self.ground_y;
        if has_footing || is_below_footing {
            self.ground_y = hero.y;
        }

        let mut focus = Point::new(hero.x + self.lead_pixels, self.ground_y);
        if let Some(arena) = boss_arena_focus(run, hero) {
            focus = arena;
        } else if is_below_footing {
            focus.y += moved.y * FALL_LEAD_TICKS;
        }
        self.previous_corner = self.corner;
        if let Some(room) = room_around(hero, run) {
            let target = clamp_to(focus - FOCUS_ON_SCREEN, room);
            self.corner = self.corner.toward(target, ROOM_EASING);
            return;
        }
        let target = clamp_to(focus - FOCUS_ON_SCREEN, level_area(run));
        let Point { x, y } = eased(self.corner, target);
        let y = y.clamp(hero.y - MAX_FEET_SCREEN_Y, hero.y - MIN_FEET_SCREEN_Y);
        self.corner = clamp_to(Point::new(x, y), level_area(run));
    }

    /// Looks between two players. If they do not both fit, the one who is ahead stays in view.
    fn follow_both(&mut self, run: &Run<Reprise>) {
        let world = &run.state().world;
        let leader = exact_position(world, run.rules().leader(world)).unwrap_or_default();
        let living = players(world).filter(|&hero| !world.has::<Dead>(hero));
        let places = Vec::from_iter(living.filter_map(|hero| exact_position(world, hero)));
        let middle = match places[..] {
            [first, second] => first.toward(second, 0.5),
            _ => leader,
        };
        let room = room_around(leader, run);
        let focus = boss_arena_focus(run, leader).unwrap_or(middle);
        let target = clamp_to(focus - FOCUS_ON_SCREEN, room.unwrap_or(level_area(run)));

        self.previous_corner = self.corner;
        if room.is_some() {
            self.corner = self.corner.toward(target, ROOM_EASING);
            return;
        }
        let mut corner = eased(self.corner, target);
        for feet in places.into_iter().chain([leader]) {
            corner = showing(feet, corner);
        }
        self.corner = clamp_to(corner, level_area(run));
        if is_teleport(self.corner - self.previous_corner) {
            self.previous_corner = self.corner;
        }
    }

    /// The top left of what is seen, `blend` of the way through the last tick.
    pub fn corner(&self, blend: f64) -> Point {
        self.previous_corner.toward(self.corner, blend)
    }
}

/// Where one tick takes the camera's corner on its way to a target.
fn eased(corner: Point, target: Point) -> Point {
    let x = corner.toward(target, EASING.x).x;
    let y = corner.toward(target, EASING.y).y;
    Point::new(x, y)
}

/// The nearest corner to `corner` from which a hero is wholly on the screen.
fn showing(feet: Point, corner: Point) -> Point {
    let min = feet - Point::from(FEET_ON_SCREEN.max);
    let max = feet - Point::from(FEET_ON_SCREEN.min);
    Point::new(corner.x.clamp(min.x, max.x), corner.y.clamp(min.y, max.y))
}

/// During a boss fight that fits the screen, the camera holds still on the middle of its floor.
fn boss_arena_focus(run: &Run<Reprise>, hero: Point) -> Option<Point> {
    let mut bosses = run.state().world.query::<&Boss>();
    let boss = bosses.find(|boss| boss.act != Act::Waiting)?;
    let focus = Point::from(boss.origin) - Point::new(0.0, 24.0);
    let offset = hero - focus;
    let shows_hero = offset.x.abs() < FOCUS_ON_SCREEN.x && offset.y.abs() < FOCUS_ON_SCREEN.y;
    shows_hero.then_some(focus)
}

/// A player who is dead watches the other.
fn find_hero(own_player: Option<usize>, run: &Run<Reprise>) -> Option<TrackedHero> {
    let world = &run.state().world;
    let mut entity = players(world).nth(own_player.unwrap_or(0))?;
    if world.has::<Dead>(entity) && !are_all_dead(world) {
        entity = run.rules().leader(world);
    }
    let (hero, body) = world.fetch::<(&Hero, &Body)>(entity)?;
    let is_holding_on = matches!(
        hero.stance,
        Stance::Climbing | Stance::Sliding | Stance::Kicking
    );
    Some(TrackedHero {
        position: exact_position(world, entity)?,
        has_footing: body.on_ground || is_holding_on,
    })
}

fn level_area(run: &Run<Reprise>) -> Rect {
    Rect::at(Vec2::ZERO, run.rules().level.size * TILE)
}

/// The part of the hero's room that the camera may show, in a level of rooms.
fn room_around(feet: Point, run: &Run<Reprise>) -> Option<Rect> {
    let rooms = run.state().world.get::<Rooms>(HERO)?;
    let level = level_area(run);
    let chest = feet.pixel() - Vec2::new(0, TILE / 2);
    let mut room = rooms.area_around(Vec2::new(chest.x, chest.y.min(level.max.y - 1).max(0)));
    room.max = Vec2::new(room.max.x.min(level.max.x), room.max.y.min(level.max.y));
    // The screen is not a whole number of cells high, which is no reason to scroll.
    if room.size().y < SCREEN.y + TILE {
        room.min.y = room.max.y - SCREEN.y;
    }
    Some(room)
}

/// Keeps the camera's corner inside an area. One narrower than the screen is centred, and one
/// lower than the screen sits at the bottom.
fn clamp_to(corner: Point, area: Rect) -> Point {
    let min = Point::from(area.min);
    let max = Point::from(area.max - SCREEN);
    let x = if max.x < min.x {
        (min.x + max.x) / 2.0
    } else {
        corner.x.clamp(min.x, max.x)
    };
    // `clamp` would panic when `max.y` is less than `min.y`.
    let y = corner.y.max(min.y).min(max.y);
    Point::new(x, y)
}

#[cfg(test)]
mod tests {
    use reprise_engine::replay::Replay;

    use super::*;
    use crate::rules::players::living_feet;

    #[test]
    fn two_who_are_not_too_far_apart_are_both_on_the_screen() {
        for id in ["1-1", "2-1", "3-3"] {
            let path = format!("replays/{id}.replay.ron");
            let (replay, mut setup) = Replay::<Reprise>::open(path).unwrap();
            setup.players = 2;
            let mut run = Run::new(&setup);
            let mut camera = Camera::new(&run);
            let mut widest_gap = 0;
            // The second player never moves, and is brought along.
            for frame in replay.inputs().frames_after(0) {
                run.step(frame);
                camera.follow(&run);
                let world = &run.state().world;
                let feet =
                    Vec::from_iter(players(world).filter_map(|hero| living_feet(world, hero)));
                let is_in_level = feet.iter().all(|&feet| level_area(&run).contains(feet));
                if let [first, second] = feet[..]
                    && let gap = first - second
                    && gap.x.abs() <= 21 * TILE
                    && gap.y.abs() <= 10 * TILE
                    && is_in_level
                {
                    let screen = Rect::at(camera.corner(1.0).pixel(), SCREEN);
                    assert!(screen.contains(first) && screen.contains(second), "{id}");
                    widest_gap = widest_gap.max(gap.x.abs() + gap.y.abs());
                }
            }
            assert!(widest_gap >= 10 * TILE, "{id}");
        }
    }
}
