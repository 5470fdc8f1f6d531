//! Draws the echoes, each with its number and in its colour.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, SCREEN, Text};
use reprise_engine::ecs::{Entity, With, Without};
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::hero::{draw_gun_glow, posed_hero};
use crate::rules::components::*;
use crate::rules::takes::MAX_ECHOES;

/// None is near a channel's colour.
const COLORS: [Color; MAX_ECHOES] = [
    Color::rgb(0x86_ffa8),
    Color::rgb(0xc0_a0ff),
    Color::rgb(0xff_a070),
];
const EYE_HEIGHT_PIXELS: i32 = 26;
const NUMBER_HEIGHT_PIXELS: f64 = 27.0;

pub(super) fn echo_color(tape: usize) -> Color {
    COLORS[tape % COLORS.len()]
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let world = &moment.now.world;
    for (entity, echo) in world.query::<(Entity, &Echo)>() {
        let Some(posed) = posed_hero(moment, entity, clock, canvas) else {
            continue;
        };
        let color = echo_color(echo.tape.into());
        let is_hurt = world
            .get::<Health>(entity)
            .is_some_and(|health| health.safe_ticks > 0);
        let tint = color.alpha(if is_hurt { 130 } else { 225 });
        canvas.sprite(
            posed.sprite.tinted(tint).anchored(Anchor::Bottom),
            posed.feet,
        );
        draw_gun_glow(moment, &posed, clock, canvas);

        // Each number has a place of its own, since the echoes start on one spot.
        let across = 6.0 * (f64::from(echo.tape) - 1.0);
        let place = posed.feet + Point::new(across + 3.0, -NUMBER_HEIGHT_PIXELS);
        let style = Text::new(color).outlined().anchored(Anchor::Top);
        canvas.text(&(echo.tape + 1).to_string(), place, style);
    }
}

/// Shows whom Feedback is watching, which is the nearest hero or echo.
pub(super) fn draw_gaze(moment: &Moment, canvas: &mut Canvas) {
    type Target<'a> = Without<With<(&'a Transform, &'a BoundingBox), Hero>, Dead>;

    let world = &moment.now.world;
    let mut bosses = world.query::<With<(&Boss, &Transform), Feedback>>();
    let is_fighting = |(boss, _): &(&Boss, _)| matches!(boss.act, Act::Hunting | Act::WindingUp);
    let Some((_, boss)) = bosses.find(is_fighting) else {
        return;
    };
    let centres = world
        .query::<Target>()
        .map(|(at, bounds)| bounds.at(at.position).centre());
    let Some(target) = centres.min_by_key(|centre| centre.x.abs_diff(boss.position.x)) else {
        return;
    };
    let eye = boss.position + Vec2::new(6 * boss.facing(), -EYE_HEIGHT_PIXELS);
    for dot in eye.line_to(target).take(SCREEN.x as usize).step_by(4) {
        canvas.fill(Rect::at(dot, Vec2::new(1, 1)), Color::BAD);
    }
}
