//! Draws the pointer as a hand, where there is something to drag.

use reprise_engine::draw::{Anchor, Canvas, Color};
use reprise_engine::value::Vec2;

use super::Moment;
use super::theme::sprite_named;
use crate::rules::components::Dragged;
use crate::rules::grid::{TILE, area_of_cell};
use crate::rules::{Action, Tiles};

/// Draws a closed hand during a drag, or else an open one if `live_pointer` is on a draggable tile.
pub(super) fn draw(moment: &Moment, live_pointer: Vec2, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let is_dragging = world.query::<&Dragged>().any(|dragged| dragged.is_held);
    // A drag uses the recorded pointer, so that it looks the same in a replay.
    let pointer_of = |player| moment.now.input().player(player).pointer();
    if is_dragging && let Some(recorded_pointer) = (0..2).find_map(pointer_of) {
        let hand = sprite_named("hand_closed").anchored(Anchor::Centre);
        canvas.sprite(hand, recorded_pointer);
        return;
    }
    let cell = live_pointer / TILE;
    let tile = Tiles::new(&moment.rules.level, &moment.now.globals).get(cell);
    let can_drag = tile.is_some_and(|tile| moment.rules.can_drag(tile));
    if can_drag && moment.cx.input.is_in::<Action>() {
        canvas.outline(area_of_cell(cell).grown(1), Color::TEXT);
        canvas.sprite(
            sprite_named("hand_open").anchored(Anchor::Centre),
            live_pointer,
        );
    }
}
