//! The tiles of a level in play.

use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Sprite};
use reprise_engine::value::{Name, Rect, Vec2};

use super::Moment;
use super::effects::Effects;
use super::theme::picture;
use super::tile_art::{GROUND, TileArt};
use crate::rules::components::{Animation, Crumbling, Veil};
use crate::rules::grid::{TILE, feet_of};
use crate::rules::{Level, TileKind, Tiles};

pub(super) fn visible_cells(canvas: &Canvas) -> Rect {
    Rect {
        min: canvas.bounds().min / TILE,
        max: canvas.bounds().max / TILE,
    }
    .grown(1)
}

#[derive(Clone, Copy)]
pub(super) struct Looks<'a> {
    level: &'a Level,
    pub tiles: Tiles<'a>,
}

impl<'a> Looks<'a> {
    pub fn of(moment: &Moment<'a>) -> Self {
        Self {
            level: &moment.rules.level,
            tiles: Tiles::new(&moment.rules.level, &moment.now.globals),
        }
    }

    /// Ground goes on past the level's borders, so it has no edge there. The open sky over a low level is seen.
    pub fn is_ground(self, cell: Vec2) -> bool {
        let last = self.level.size - Vec2::new(1, 1);
        let top = if self.level.size.y * TILE < SCREEN.y {
            i32::MIN
        } else {
            0
        };
        self.at(Vec2::new(
            cell.x.clamp(0, last.x),
            cell.y.clamp(top, last.y),
        )) == Some(GROUND)
    }

    fn at(self, cell: Vec2) -> Option<Name> {
        Some(self.tiles.get(cell)?.prefab.get::<Animation>()?.name)
    }

    pub fn is_veil(self, cell: Vec2) -> bool {
        self.tiles
            .get(cell)
            .is_some_and(|tile: &TileKind| tile.prefab.has::<Veil>())
    }
}

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    let (level, looks) = (&*moment.rules.level, Looks::of(moment));
    let art = TileArt::new(level.theme, canvas);
    let crumbling = || moment.now.world.query::<&Crumbling>();
    for cell in visible_cells(canvas)
        .points()
        .filter(|&cell| !looks.is_veil(cell))
    {
        let sprite = match looks.at(cell) {
            _ if looks.is_ground(cell) => {
                art.draw_ground(cell, |it| looks.is_ground(it), Color::WHITE, canvas);
                continue;
            }
            None => continue,
            Some(name) => effects
                .bounce_of(cell)
                .unwrap_or(art.joined(name, cell, |it| looks.at(it)).aged(clock)),
        };
        let tremble = crumbling()
            .any(|timer| timer.cell == cell)
            .then_some([1, 0, -1, 0][clock as usize / 2 % 4]);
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
        canvas.fill(
            Rect {
                max: Vec2::new(0, seen.max.y),
                ..seen
            },
            Color::INK.alpha(170),
        );
        canvas.fill(
            Rect {
                min: Vec2::new(level.size.x * TILE, seen.min.y),
                ..seen
            },
            Color::INK.alpha(170),
        );
    }
}

/// False walls are a shade darker than true ones, for those who look.
pub(super) fn draw_veils(moment: &Moment, effects: &Effects, canvas: &mut Canvas) {
    let (looks, tint) = (
        Looks::of(moment),
        Color::rgb(0xe0_e0e8).alpha((255.0 - 170.0 * effects.unveiled) as u8),
    );
    let art = TileArt::new(looks.level.theme, canvas);
    for cell in visible_cells(canvas)
        .points()
        .filter(|&cell| looks.is_veil(cell))
    {
        match looks.at(cell) {
            Some(GROUND) => art.draw_ground(cell, |it| looks.is_ground(it), tint, canvas),
            Some(name) => canvas.sprite(
                Sprite::new(name).tinted(tint).anchored(Anchor::Bottom),
                feet_of(cell),
            ),
            None => {}
        }
    }
}
