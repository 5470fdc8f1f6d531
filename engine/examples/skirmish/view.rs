//! The picture and the sounds. Floats are fine here, since no rule can see them.

use reprise_engine::app::{Context, Cue};
use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite, Text};
use reprise_engine::ecs::Entity;
use reprise_engine::sim::{Run, State, clock};
use reprise_engine::stock::{Moment, View};
use reprise_engine::value::{Angle, Name, Random, Rect, Vec2};

use crate::rules::{
    ARENA, Body, CORE_HEALTH, Enemy, Event, Kind, Pilot, SHIELDS, Ship, Shot, Skirmish, WARP_TICKS,
};

pub const PLAYER_COLORS: [Color; 2] = [Color::rgb(0x6f_f3ff), Color::rgb(0xff_e066)];
const SPACE_COLOR: Color = Color::rgb(0x0b_0a1f);
const GRID_COLOR: Color = Color::rgb(0x5a_5cff);
const DANGER_COLOR: Color = Color::rgb(0xff_5470);
const BLAST_TICKS: u32 = 28;
const HINT_TICKS: u32 = 300;

/// A ring and some sparks, which spread and fade.
struct Blast {
    at: Vec2,
    radius: i32,
    color: Color,
    age_ticks: u32,
}

pub struct SkirmishView {
    blasts: Vec<Blast>,
}

impl View for SkirmishView {
    type Game = Skirmish;
    const TITLE: &'static str = "Skirmish";
    const SIZE: Vec2 = Vec2::new(480, 270);

    fn new(_: &Run<Skirmish>) -> Self {
        Self { blasts: Vec::new() }
    }

    fn update(&mut self, run: &Run<Skirmish>, cx: &mut Context) {
        for blast in &mut self.blasts {
            blast.age_ticks += 1;
        }
        self.blasts.retain(|blast| blast.age_ticks < BLAST_TICKS);
        for (_, event) in run.events().read::<Event>() {
            let (at, radius, color, sound, volume, pitch) = match event {
                Event::Wave => (ARENA.centre(), 0, GRID_COLOR, "wave", 0.7, 1.0),
                Event::Fired(at) => (at, 0, Color::WHITE, "shot", 0.25, 1.0),
                Event::Hit(at) => (at, 9, Color::WHITE, "burst", 0.3, 2.5),
                Event::Destroyed(at, Kind::Core) => (at, 160, DANGER_COLOR, "burst", 1.0, 0.3),
                Event::Destroyed(at, kind) => (at, 30, look_of(kind).1, "burst", 0.7, 1.2),
                Event::Hurt(at) => (at, 60, DANGER_COLOR, "burst", 1.0, 0.5),
            };
            let pan = f64::from(at.x - ARENA.centre().x) / f64::from(ARENA.size().x);
            let cue = Cue::new(Name::new(sound));
            cx.play_cue(cue.volume(volume).pitch(pitch).pan(pan));
            self.blasts.push(Blast {
                at,
                radius,
                color,
                age_ticks: 0,
            });
        }
    }

    fn draw(&self, moment: &Moment<Skirmish>, canvas: &mut Canvas) {
        draw_space(moment.now.tick(), canvas);
        draw_arena(moment.rules, canvas);
        for (entity, body) in moment.now.world.query::<(Entity, &Body)>() {
            let before = moment.before.world.get(entity).unwrap_or(body);
            let at = Point::from(before.at).toward(body.at.into(), moment.blend);
            draw_entity(moment.now, entity, body, at, canvas);
        }
        for blast in self.blasts.iter().filter(|blast| blast.radius > 0) {
            blast.draw(moment.blend, canvas);
        }
        draw_hud(moment, canvas);
    }

    fn area_of(state: &State<Skirmish>, entity: Entity) -> Option<Rect> {
        let body = state.world.get::<Body>(entity)?;
        Some(Rect::at(body.at.pixels(), Vec2::ZERO).grown(body.radius + 2))
    }
}

/// The point that is so many pixels from `at` in a direction.
fn offset(at: Point, pixels: f64, direction: Angle) -> Point {
    at + Point::new(pixels, 0.0).rotated(direction)
}

pub fn sprite(name: &str, color: Color) -> Sprite {
    Sprite::new(Name::new(name))
        .anchored(Anchor::Centre)
        .tinted(color)
}

fn look_of(kind: Kind) -> (&'static str, Color) {
    match kind {
        Kind::Drone => ("drone", Color::rgb(0xff_7ad9)),
        Kind::Spinner => ("spinner", Color::rgb(0x9d_ff6f)),
        Kind::Turret => ("turret", Color::rgb(0xff_a24f)),
        Kind::Core => ("spinner", DANGER_COLOR),
    }
}

/// Draws stars, of which the nearer ones are brighter and drift faster.
pub fn draw_space(tick: u32, canvas: &mut Canvas) {
    let size = SkirmishView::SIZE;
    canvas.cover(SPACE_COLOR);
    let mut random = Random::new(1);
    for nearness in (1..=4_u8).cycle().take(140) {
        let drift = f64::from(tick) * f64::from(nearness) / 40.0;
        let x = (f64::from(random.range(0..=size.x)) - drift).rem_euclid(size.x.into());
        let at = Point::new(x, random.range(0..=size.y).into());
        canvas.fill_at(at, Vec2::new(1, 1), Color::WHITE.alpha(38 * nearness));
    }
}

fn draw_arena(rules: &Skirmish, canvas: &mut Canvas) {
    let Rect { min, max } = ARENA;
    for x in (min.x..max.x).step_by(29) {
        canvas.fill(Rect::new(x, min.y, 1, max.y - min.y), GRID_COLOR.alpha(30));
    }
    for y in (min.y + 5..max.y).step_by(29) {
        canvas.fill(Rect::new(min.x, y, max.x - min.x, 1), GRID_COLOR.alpha(30));
    }
    for (margin, alpha) in [(0, 255), (1, 110), (2, 45), (-1, 45)] {
        canvas.outline(ARENA.grown(margin), GRID_COLOR.alpha(alpha));
    }
    for &(middle, radius) in &rules.0.level.rocks {
        let radius = i32::from(radius);
        canvas.circle(middle, radius + 3, GRID_COLOR.alpha(35));
        canvas.circle(middle, radius, Color::rgb(0x22_2052));
        canvas.circle(middle + Vec2::new(2, 2), radius - 4, Color::rgb(0x17_1538));
        canvas.ring(middle, radius, 1, GRID_COLOR);
    }
}

fn draw_entity(
    state: &State<Skirmish>,
    entity: Entity,
    body: &Body,
    at: Point,
    canvas: &mut Canvas,
) {
    let world = &state.world;
    if let Some(ship) = world.get::<Ship>(entity) {
        let color = PLAYER_COLORS[usize::from(ship.player)];
        let trail = at - Point::from(body.velocity * 7);
        canvas.line(at, trail, 3, color.alpha(60));
        canvas.circle(at, 10, color.alpha(30));
        canvas.sprite(sprite("ship", color).rotated(body.facing), at);
        if state.tick() < ship.hurt_tick {
            canvas.ring(at, 11, 1, Color::WHITE.alpha(170));
        }
    } else if let Some(enemy) = world.get::<Enemy>(entity) {
        draw_enemy(enemy, body, at, canvas);
    } else if let Some(&Shot(Some(player))) = world.get(entity) {
        let color = PLAYER_COLORS[usize::from(player)];
        canvas.line(at, offset(at, -9.0, body.facing), 3, color.alpha(70));
        canvas.line(at, offset(at, -6.0, body.facing), 1, Color::WHITE);
    } else {
        canvas.circle(at, 4, DANGER_COLOR.alpha(130));
        canvas.circle(at, 2, Color::WHITE);
    }
}

fn draw_enemy(enemy: &Enemy, body: &Body, at: Point, canvas: &mut Canvas) {
    let (name, color) = look_of(enemy.kind);
    if let Some(ticks_left @ 1..) = WARP_TICKS.checked_sub(enemy.age_ticks) {
        return canvas.ring(at, body.radius + ticks_left as i32 / 3, 1, color.alpha(150));
    }
    let spin = Angle::degrees(enemy.age_ticks as i32 % 360 * 5);
    canvas.circle(at, body.radius + 4, color.alpha(32));
    let sprite = match enemy.kind {
        Kind::Drone | Kind::Turret => sprite(name, color).rotated(body.facing),
        Kind::Spinner => sprite(name, color).rotated(spin),
        Kind::Core => {
            for point in 0..enemy.health as i32 {
                let direction = Angle::degrees(point * 360 / CORE_HEALTH as i32 - 90);
                let inner = offset(at, 26.0, direction);
                let outer = offset(at, 29.0, direction);
                canvas.line(inner, outer, 1, color);
            }
            sprite(name, color).stretched(3.0, 3.0).rotated(-spin)
        }
    };
    canvas.sprite(sprite, at);
}

impl Blast {
    fn draw(&self, blend: f64, canvas: &mut Canvas) {
        let left = 1.0 - (f64::from(self.age_ticks) + blend) / f64::from(BLAST_TICKS);
        let reach = f64::from(self.radius) * (1.0 - left.powi(3));
        let color = self.color.alpha((255.0 * left) as u8);
        canvas.ring(self.at, (reach * 0.6) as i32, 1, color);
        let mut random = Random::new((self.at.x * self.at.y) as u64);
        for _ in 0..self.radius / 2 {
            let direction = Angle(random.word() as u16);
            let distance = reach * f64::from(random.range(5..=12)) / 10.0;
            let tip = offset(self.at.into(), distance, direction);
            canvas.line(tip, offset(tip, -7.0 * left, direction), 1, color);
        }
    }
}

fn draw_hud(moment: &Moment<Skirmish>, canvas: &mut Canvas) {
    let Moment { now, cx, .. } = moment;
    let level = &moment.rules.0.level;
    let centred = |color| Text::new(color).outlined().anchored(Anchor::Top);
    let wave = format!("wave {} of {}", now.globals.waves.max(1), level.waves.len());
    let heading = format!("{}      {wave}      {}", level.name, clock(now.tick()));
    canvas.text(&heading, (ARENA.centre().x, 8), centred(Color::DIM));
    for ship in now.world.query::<&Ship>() {
        let player = usize::from(ship.player);
        let color = PLAYER_COLORS[player];
        for shield in 0..SHIELDS {
            let at = (16 + 50 * player as i32 + 13 * shield as i32, 10);
            let alpha = if shield < ship.shields { 255 } else { 50 };
            let icon = sprite("ship", color.alpha(alpha));
            canvas.sprite(icon.rotated(Angle::degrees(-90)), at);
        }
        let is_here = moment.own_player.is_none_or(|own| own == player);
        if is_here && now.tick() < HINT_TICKS && cx.input.is_in::<Pilot>() {
            // Over a network, each side plays with the first player's keys.
            let seat = moment.own_player.map_or(player, |_| 0);
            let [fly, aim, dash] = [Pilot::Move, Pilot::Aim, Pilot::Dash]
                .map(|action| cx.input.prompt_for(seat, action));
            let hint = format!("{fly}: fly        {aim}: aim and fire        {dash}: dash");
            let at = (ARENA.centre().x, 236 + 10 * player as i32);
            canvas.text(&hint, at, centred(color));
        }
    }
}
