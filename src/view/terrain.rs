use super::Moment;
use super::backdrop::themed;
use super::effects::Effects;
use crate::engine::draw::{Anchor, Canvas, Color, Sprite};
use crate::engine::value::{Name, Rect, Vec2};
use crate::game::components::Animation;
use crate::game::{TILE, Tiles, feet_of};

/// The animation that stands for the theme's ground, which joins up with its neighbours.
const GROUND: Name = Name::new("ground");
const HALF: i32 = TILE / 2;

/// The frames of a theme's ground. Each quarter of a cell is cut from the one that fits its three neighbours.
mod frame {
    pub const OUTER_CORNERS: u32 = 0;
    pub const SIDES: u32 = 1;
    pub const TOP_AND_BOTTOM: u32 = 2;
    pub const INNER_CORNERS: u32 = 3;
    /// Each as often as it should be seen.
    pub const INTERIORS: [u32; 16] = [4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7];
}

pub(super) fn visible_cells(canvas: &Canvas) -> Rect {
    Rect { min: canvas.bounds().min / TILE, max: canvas.bounds().max / TILE }.grown(1)
}

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    let level = &*moment.rules.level;
    let tiles = Tiles::new(level, &moment.now.globals);
    let (ground, plants) = (themed(level, "ground", canvas), themed(level, "plants", canvas));
    let look = |cell| Some(tiles.get(cell)?.prefab.get::<Animation>()?.name);
    // Ground goes on past the sides and the bottom, so it has no edge there.
    let is_ground =
        |cell: Vec2| look(Vec2::new(cell.x.clamp(0, level.size.x - 1), cell.y.min(level.size.y - 1))) == Some(GROUND);

    for cell in visible_cells(canvas).points() {
        if is_ground(cell) {
            draw_ground(ground, cell, is_ground, canvas);
        } else if let Some(name) = look(cell) {
            let feet = feet_of(cell) - Vec2::new(0, effects.lift_of(cell));
            canvas.sprite(Sprite::new(name).aged(clock).anchored(Anchor::Bottom), feet);
        } else if is_ground(cell + Vec2::new(0, 1)) && scatter(cell).is_multiple_of(3) {
            canvas.sprite(plants.frame(scatter(cell) / 3), cell * TILE);
        }
    }
    // The walls of a level that is narrower than the screen.
    let seen = canvas.bounds().grown(1);
    canvas.fill(Rect { max: Vec2::new(0, seen.max.y), ..seen }, Color::INK.alpha(170));
    canvas.fill(Rect { min: Vec2::new(level.size.x * TILE, seen.min.y), ..seen }, Color::INK.alpha(170));
}

fn draw_ground(ground: Sprite, cell: Vec2, is_ground: impl Fn(Vec2) -> bool, canvas: &mut Canvas) {
    for quarter in Rect::new(0, 0, 2, 2).points() {
        let outward = quarter * 2 - Vec2::new(1, 1);
        let joins = |x, y| is_ground(cell + Vec2::new(x, y));
        let frame = match (joins(outward.x, 0), joins(0, outward.y)) {
            (false, false) => frame::OUTER_CORNERS,
            (false, true) => frame::SIDES,
            (true, false) => frame::TOP_AND_BOTTOM,
            (true, true) if !joins(outward.x, outward.y) => frame::INNER_CORNERS,
            // A detail may span quarters, so only a cell that is interior all over gets one.
            (true, true) if !Rect::new(-1, -1, 3, 3).points().all(|to| joins(to.x, to.y)) => frame::INTERIORS[0],
            (true, true) => frame::INTERIORS[scatter(cell) as usize % frame::INTERIORS.len()],
        };
        let part = Rect::at(quarter * HALF, Vec2::new(HALF, HALF));
        canvas.sprite(ground.frame(frame).part(part), cell * TILE + part.min);
    }
}

/// A number that looks random and is always the same for a cell.
fn scatter(cell: Vec2) -> u32 {
    (xxhash_rust::xxh3::xxh3_64([cell.x, cell.y].map(i32::to_le_bytes).as_flattened()) >> 32) as u32
}
