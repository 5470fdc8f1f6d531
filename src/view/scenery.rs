//! Decorations, which follow from the shape of the ground. No level has to place them.

use super::Moment;
use super::terrain::{Looks, visible_cells};
use super::theme::{scatter, themed};
use crate::engine::draw::{Anchor, Canvas};
use crate::engine::value::{Rect, Vec2};
use crate::game::{TILE, feet_of};

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let (level, looks) = (&*moment.rules.level, Looks::of(moment));
    let [props, plants, hanging] = ["props", "plants", "hanging"].map(|part| themed(level, part, canvas));
    // A cell that once held a coin stays bare, so that nothing springs up where one is taken.
    let is_bare = |cell| level.tile_at(cell).is_none() && looks.tiles.get(cell).is_none() && !looks.is_ground(cell);
    let is_floor = |cell| is_bare(cell) && looks.is_ground(cell + Vec2::new(0, 1));

    for cell in visible_cells(canvas).grown(2).points().filter(|cell| cell.x % 4 == 2 && scatter(*cell) % 5 < 2) {
        let room = Rect::new(-1, -2, 3, 3).moved(cell);
        if room.points().all(|it| if it.y == cell.y { is_floor(it) } else { is_bare(it) }) {
            canvas.sprite(props.frame(scatter(cell) / 5).anchored(Anchor::Bottom), feet_of(cell));
        }
    }
    for cell in visible_cells(canvas).points().filter(|&cell| scatter(cell).is_multiple_of(3) && is_bare(cell)) {
        if is_floor(cell) {
            canvas.sprite(plants.frame(scatter(cell) / 3), cell * TILE);
        } else if cell.y > 0 && looks.is_ground(cell - Vec2::new(0, 1)) {
            canvas.sprite(hanging.frame(scatter(cell) / 3), cell * TILE);
        }
    }
}
