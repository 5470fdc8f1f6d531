//! Draws the echoes, each with its number and in its colour.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, Text};
use reprise_engine::ecs::Entity;

use super::Moment;
use super::hero::{draw_gun_glow, posed_hero};
use crate::rules::components::{Echo, Health};
use crate::rules::takes::MAX_ECHOES;

/// None is near a channel's colour.
const COLORS: [Color; MAX_ECHOES] = [
    Color::rgb(0x86_ffa8),
    Color::rgb(0xc0_a0ff),
    Color::rgb(0xff_a070),
];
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
