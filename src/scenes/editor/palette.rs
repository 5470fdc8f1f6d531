//! The pictures to paint with, down the left.

use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::value::{Rect, Vec2};

use super::layout::Layout;
use super::pictures::sprite_of;
use crate::authoring::{Brush, Draft};
use crate::rules::Prefab;
use crate::rules::components::{Animation, Enemy, Hazard, Pickup, Scenery, Solid, Tile, Veil};
use crate::view::{GROUND, TileArt};

const CELL: i32 = 19;
const COLUMNS: usize = 4;
const HEADING: i32 = 10;
const GROUPS: [&str; 4] = ["Terrain", "Things", "Enemies", "Scenery"];

#[derive(Default)]
pub(super) struct Palette {
    scrolled: i32,
}

/// Its group, and its rank in that.
fn order(prefab: &Prefab) -> (usize, impl Ord + use<>) {
    let group = match () {
        () if prefab.has::<Scenery>() => 3,
        () if prefab.has::<Enemy>() => 2,
        () if prefab.has::<Tile>() && !prefab.has::<Pickup>() => 0,
        () => 1,
    };
    let is_ground = prefab
        .get::<Animation>()
        .is_some_and(|it| it.name == GROUND);
    (
        group,
        (
            !is_ground,
            prefab.has::<Tile>() && !prefab.has::<Solid>(),
            prefab.has::<Hazard>(),
        ),
    )
}

/// In the palette's order, each with its group.
pub(super) fn brushes(draft: &Draft) -> Vec<(usize, Brush)> {
    let mut ranked: Vec<_> = draft
        .brushes()
        .into_iter()
        .filter_map(|it| Some((order(draft.meaning(it)?.1), it)))
        .collect();
    ranked.sort_by(|one, other| one.0.cmp(&other.0));
    ranked
        .into_iter()
        .map(|((group, _), brush)| (group, brush))
        .collect()
}

impl Palette {
    pub fn pointed(&self, draft: &Draft, layout: Layout) -> Option<Brush> {
        let pointer = Some(layout.pointer()).filter(|&pointer| layout.palette.contains(pointer))?;
        self.places(draft, layout)
            .into_iter()
            .find(|(.., place)| place.contains(pointer))
            .map(|it| it.1)
    }

    pub fn scroll(&mut self, notches: i32, draft: &Draft, layout: Layout) {
        let bottom = self
            .places(draft, layout)
            .last()
            .map_or(0, |it| it.2.max.y + self.scrolled + 2);
        self.scrolled = (self.scrolled + notches * 2 * CELL)
            .min(bottom - layout.palette.max.y)
            .max(0);
    }

    fn places(&self, draft: &Draft, layout: Layout) -> Vec<(usize, Brush, Rect)> {
        let (mut places, mut top) = (Vec::new(), layout.palette.min.y - self.scrolled);
        for group in brushes(draft).chunk_by(|one, next| one.0 == next.0) {
            top += HEADING;
            for row in group.chunks(COLUMNS) {
                places.extend((0..).zip(row).map(|(x, &(group, brush))| {
                    (group, brush, Rect::new(2 + x * CELL, top, CELL, CELL))
                }));
                top += CELL;
            }
        }
        places
    }

    pub fn draw(&self, draft: &Draft, chosen: Brush, layout: Layout, canvas: &mut Canvas) {
        let (places, art, pointed) = (
            self.places(draft, layout),
            TileArt::new(draft.theme, canvas),
            self.pointed(draft, layout),
        );
        canvas.fill(layout.palette, Color::INK);
        for (group, _, first) in places
            .chunk_by(|one, next| one.0 == next.0)
            .map(|group| group[0])
        {
            canvas.text(
                GROUPS[group],
                first.min + Vec2::new(1, -7),
                Text::new(Color::BORDER),
            );
        }
        for &(_, brush, place) in &places {
            let tile = Rect {
                max: place.max - Vec2::new(1, 1),
                ..place
            };
            canvas.rounded(
                tile,
                if Some(brush) == pointed {
                    Color::BORDER
                } else {
                    Color::rgb(0x4f_4573)
                },
            );
            if let Some((_, prefab)) = draft.meaning(brush) {
                draw_icon(draft, prefab, tile, art, canvas);
            }
            if brush == chosen {
                canvas.outline(tile, Color::HIGHLIGHT);
            }
        }
        if places
            .last()
            .is_some_and(|it| it.2.max.y > layout.palette.max.y)
        {
            let more = Text::new(Color::HIGHLIGHT)
                .outlined()
                .anchored(Anchor::TopRight);
            canvas.text("▼", layout.palette.max - Vec2::new(2, 7), more);
        }
    }
}

/// Shrunk to fit. A child shows at the top, which tells a walker with a helmet from one without.
fn draw_icon(draft: &Draft, prefab: &Prefab, tile: Rect, art: TileArt, canvas: &mut Canvas) {
    let (room, tint) = (
        tile.size().x,
        if prefab.has::<Veil>() {
            Color::WHITE.alpha(130)
        } else {
            Color::WHITE
        },
    );
    let child = draft
        .children(prefab)
        .next()
        .map(|it| (it.1, Anchor::Top, Vec2::new(tile.centre().x, tile.min.y)));
    for (prefab, anchor, at) in [(prefab, Anchor::Centre, tile.centre())]
        .into_iter()
        .chain(child)
    {
        let Some((sprite, size)) =
            sprite_of(prefab, art, canvas).and_then(|it| Some((it, canvas.sprite_size(it)?)))
        else {
            canvas.text("?", at, Text::new(Color::TEXT).anchored(Anchor::Centre));
            return;
        };
        let share = (f64::from(room) / f64::from(size.x.max(size.y))).min(1.0);
        canvas.sprite(
            sprite.anchored(anchor).stretched(share, share).tinted(tint),
            at,
        );
    }
}
