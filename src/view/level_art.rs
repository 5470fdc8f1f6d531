//! Shows a level in its own art, where it has any.

use reprise_engine::draw::{Point, SCREEN};
use reprise_engine::value::{Name, Vec2};

use super::Moment;
use super::terrain::Terrain;
use crate::art::{ArtFrame, PlacedArt};
use crate::rules::TileKind;

/// Calls `draw` with the art as it is now, if the level has any. `camera` is for parallax.
pub(super) fn with_scene(
    moment: &Moment,
    clock: u32,
    camera: Option<Point>,
    draw: impl FnOnce(Option<&ArtFrame>),
) {
    let terrain = Terrain::of(moment);
    let Some(placed) = terrain.level.art.get::<PlacedArt>() else {
        return draw(None);
    };
    let is_gone = |cell: Vec2, name: Name| {
        let is_it = |tile: Option<&TileKind>| tile.is_some_and(|tile| tile.name == name);
        let was_there = placed.follows_edits || is_it(terrain.level.tile_at(cell));
        was_there && !is_it(terrain.tiles.get(cell))
    };
    draw(Some(&ArtFrame {
        placed: &placed,
        ticks: clock,
        focus: camera.map(|corner| corner + (SCREEN / 2).into()),
        is_gone: &is_gone,
    }));
}
