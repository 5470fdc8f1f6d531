//! The pointer, where there is something to drag.

use reprise_engine::draw::{Anchor, Canvas, Color};
use reprise_engine::value::Vec2;

use super::Moment;
use super::theme::picture;
use crate::rules::components::Dragged;
use crate::rules::grid::{TILE, area_of_cell};
use crate::rules::{Action, Tiles};

/// A drag shows where the frame says, so it is the same in a replay. `pointer` is the live one.
pub(super) fn draw(moment: &Moment, pointer: Vec2, canvas: &mut Canvas) {
    let is_dragging = moment
        .now
        .world
        .query::<&Dragged>()
        .any(|dragged| dragged.is_held);
    let tile = Tiles::new(&moment.rules.level, &moment.now.globals).get(pointer / TILE);
    let can_drag = tile.is_some_and(|tile| moment.rules.can_drag(tile));
    if let Some(pointer) = moment.now.input().pointer().filter(|_| is_dragging) {
        canvas.sprite(picture("hand_closed").anchored(Anchor::Centre), pointer);
    } else if can_drag && moment.cx.input.is_in::<Action>() {
        canvas.outline(area_of_cell(pointer / TILE).grown(1), Color::TEXT);
        canvas.sprite(picture("hand_open").anchored(Anchor::Centre), pointer);
    }
}
