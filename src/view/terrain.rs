//! The tiles. Ground and ledges choose their edges from their neighbours.

use super::Moment;
use super::effects::Effects;
use super::theme::{picture, scatter, themed};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Sprite};
use crate::engine::value::{Name, Rect, Vec2};
use crate::game::components::{Animation, Crumbling, Veil};
use crate::game::{Level, TILE, TileKind, Tiles, feet_of};

/// The animations that stand for the theme's own.
const GROUND: Name = Name::new("ground");
const LEDGE: Name = Name::new("ledge");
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

pub(super) const PLAIN_INTERIOR: u32 = frame::INTERIORS[0];

pub(super) fn visible_cells(canvas: &Canvas) -> Rect {
    Rect { min: canvas.bounds().min / TILE, max: canvas.bounds().max / TILE }.grown(1)
}

#[derive(Clone, Copy)]
pub(super) struct Looks<'a> {
    level: &'a Level,
    pub tiles: Tiles<'a>,
}

impl<'a> Looks<'a> {
    pub fn of(moment: &Moment<'a>) -> Self {
        Self { level: &moment.rules.level, tiles: Tiles::new(&moment.rules.level, &moment.now.globals) }
    }

    /// Ground goes on past the level's borders, so it has no edge there. The open sky over a low level is seen.
    pub fn is_ground(self, cell: Vec2) -> bool {
        let last = self.level.size - Vec2::new(1, 1);
        let top = if self.level.size.y * TILE < SCREEN.y { i32::MIN } else { 0 };
        self.at(Vec2::new(cell.x.clamp(0, last.x), cell.y.clamp(top, last.y))) == Some(GROUND)
    }

    fn at(self, cell: Vec2) -> Option<Name> {
        Some(self.tiles.get(cell)?.prefab.get::<Animation>()?.name)
    }

    pub fn is_veil(self, cell: Vec2) -> bool {
        self.tiles.get(cell).is_some_and(|tile: &TileKind| tile.prefab.has::<Veil>())
    }
}

/// The picture of a tile on its own, as while it is dragged.
pub(super) fn lone_tile(level: &Level, name: Name, canvas: &Canvas) -> Sprite {
    if [GROUND, LEDGE].contains(&name) { themed(level, name.as_str(), canvas) } else { Sprite::new(name) }
}

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    let (level, looks) = (&*moment.rules.level, Looks::of(moment));
    let [ground, ledge] = [GROUND, LEDGE].map(|name| lone_tile(level, name, canvas));
    let crumbling = || moment.now.world.query::<&Crumbling>();
    for cell in visible_cells(canvas).points().filter(|&cell| !looks.is_veil(cell)) {
        let sprite = match looks.at(cell) {
            _ if looks.is_ground(cell) => {
                draw_ground(ground, cell, looks, canvas);
                continue;
            }
            None => continue,
            Some(LEDGE) => {
                let joins = |x| looks.at(cell + Vec2::new(x, 0)).is_some_and(|it| [LEDGE, GROUND].contains(&it));
                ledge.frame([[0, 1], [3, 2]][usize::from(joins(-1))][usize::from(joins(1))])
            }
            Some(name) => effects.bounce_of(cell).unwrap_or(Sprite::new(name).aged(clock)),
        };
        let tremble = crumbling().any(|timer| timer.cell == cell).then_some([1, 0, -1, 0][clock as usize / 2 % 4]);
        canvas.sprite(
            sprite.anchored(Anchor::Bottom),
            feet_of(cell) + Vec2::new(tremble.unwrap_or(0), -effects.lift_of(cell)),
        );
    }
    for timer in crumbling().filter(|timer| timer.is_gone) {
        canvas.sprite(picture("crumble_gone"), timer.cell * TILE);
    }
    // The walls of a level that is narrower than the screen.
    let seen = canvas.bounds().grown(1);
    if level.size.x * TILE < canvas.bounds().size().x - 1 {
        canvas.fill(Rect { max: Vec2::new(0, seen.max.y), ..seen }, Color::INK.alpha(170));
        canvas.fill(Rect { min: Vec2::new(level.size.x * TILE, seen.min.y), ..seen }, Color::INK.alpha(170));
    }
}

/// False walls are a shade darker than true ones, for those who look.
pub(super) fn draw_veils(moment: &Moment, effects: &Effects, canvas: &mut Canvas) {
    let (looks, tint) = (Looks::of(moment), Color::rgb(0xe0_e0e8).alpha((255.0 - 170.0 * effects.unveiled) as u8));
    let ground = themed(looks.level, "ground", canvas).tinted(tint);
    for cell in visible_cells(canvas).points().filter(|&cell| looks.is_veil(cell)) {
        match looks.at(cell) {
            Some(GROUND) => draw_ground(ground, cell, looks, canvas),
            Some(name) => canvas.sprite(Sprite::new(name).tinted(tint).anchored(Anchor::Bottom), feet_of(cell)),
            None => {}
        }
    }
}

fn draw_ground(ground: Sprite, cell: Vec2, looks: Looks, canvas: &mut Canvas) {
    let joins = |x, y| looks.is_ground(cell + Vec2::new(x, y));
    // A detail may span quarters, so only a cell that is interior all over gets one.
    if Rect::new(-1, -1, 3, 3).points().all(|to| joins(to.x, to.y)) {
        return canvas
            .sprite(ground.frame(frame::INTERIORS[scatter(cell) as usize % frame::INTERIORS.len()]), cell * TILE);
    }
    for quarter in Rect::new(0, 0, 2, 2).points() {
        let outward = quarter * 2 - Vec2::new(1, 1);
        let frame = match (joins(outward.x, 0), joins(0, outward.y)) {
            (false, false) => frame::OUTER_CORNERS,
            (false, true) => frame::SIDES,
            (true, false) => frame::TOP_AND_BOTTOM,
            (true, true) if !joins(outward.x, outward.y) => frame::INNER_CORNERS,
            (true, true) => PLAIN_INTERIOR,
        };
        let part = Rect::at(quarter * HALF, Vec2::new(HALF, HALF));
        canvas.sprite(ground.frame(frame).part(part), cell * TILE + part.min);
    }
}
