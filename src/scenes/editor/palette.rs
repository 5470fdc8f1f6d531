//! The brushes to paint with, down the left of the editor.

use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::value::{Rect, Vec2};

use super::layout::Layout;
use super::level_drawing::{is_ground, sprite_of, tint_of};
use crate::authoring::{Brush, Draft};
use crate::rules::Prefab;
use crate::rules::components::{
    Driven, Enemy, Gate, Hazard, Hero, Pickup, Plate, Scenery, Solid, Tile, Veil,
};
use crate::rules::level::is_for_echoes;
use crate::view::TileArt;

/// The side of a brush's square, with the gap after it.
const SLOT_SIZE: i32 = 19;
const SLOT_COLOR: Color = Color::rgb(0x4f_4573);
const COLUMNS: usize = 4;
const HEADING_HEIGHT: i32 = 10;
const ROWS_PER_NOTCH: i32 = 2;

#[derive(Default)]
pub(super) struct Palette {
    scroll_y: i32,
}

/// The palette's sections, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Terrain,
    Things,
    Echoes,
    Enemies,
    Scenery,
}

impl Group {
    fn of(prefab: &Prefab) -> Self {
        if prefab.has::<Scenery>() {
            Self::Scenery
        } else if prefab.has::<Enemy>() {
            Self::Enemies
        } else if is_for_echoes(prefab) && !prefab.has::<Hero>() {
            Self::Echoes
        } else if prefab.has::<Tile>() && !prefab.has::<Pickup>() {
            Self::Terrain
        } else {
            Self::Things
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Things => "Things",
            Self::Echoes => "Echoes",
            Self::Enemies => "Enemies",
            Self::Scenery => "Scenery",
        }
    }
}

/// A brush in the palette.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub brush: Brush,
    prefab: &'a Prefab,
    group: Group,
}

/// The level's brushes, in the palette's order.
pub(super) fn entries(draft: &Draft) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for brush in draft.brushes() {
        if let Some((_, prefab)) = draft.prefab_for(brush) {
            entries.push(Entry {
                brush,
                prefab,
                group: Group::of(prefab),
            });
        }
    }
    // Within a group, ground comes first, and passable tiles and hazards come last.
    entries.sort_by_cached_key(|&Entry { prefab, group, .. }| {
        let is_passable_tile = prefab.has::<Tile>() && !prefab.has::<Solid>();
        let is_hazard = prefab.has::<Hazard>();
        (
            group,
            echo_rank(prefab),
            !is_ground(prefab),
            is_passable_tile,
            is_hazard,
        )
    });
    entries
}

/// Orders the parts for echoes, so that each gate is under its plate.
fn echo_rank(prefab: &Prefab) -> (u8, u8) {
    match (prefab.get::<Plate>(), prefab.get::<Gate>()) {
        (Some(plate), _) => (1, plate.channel),
        (_, Some(gate)) if gate.is_inverted => (2, gate.channel),
        (_, Some(gate)) => (3, gate.channel),
        _ if prefab.has::<Driven>() => (4, 0),
        _ => (0, 0),
    }
}

impl Palette {
    pub fn hovered_brush(&self, draft: &Draft, layout: Layout) -> Option<Brush> {
        let pointer = layout.pointer();
        if !layout.palette.contains(pointer) {
            return None;
        }
        let slots = self.slots(draft, layout);
        let (entry, _) = slots.iter().find(|(_, area)| area.contains(pointer))?;
        Some(entry.brush)
    }

    /// Scrolls down by so many notches of the wheel. Even with 0, this keeps the scroll in range.
    pub fn scroll(&mut self, notches: i32, draft: &Draft, layout: Layout) {
        let unscrolled_bottom = match self.slots(draft, layout).last() {
            Some((_, area)) => area.max.y + self.scroll_y + 2,
            None => 0,
        };
        let max_scroll_y = (unscrolled_bottom - layout.palette.max.y).max(0);
        let wanted = self.scroll_y + notches * ROWS_PER_NOTCH * SLOT_SIZE;
        self.scroll_y = wanted.clamp(0, max_scroll_y);
    }

    /// Each entry with its area on screen, whether or not it is scrolled into view.
    fn slots<'a>(&self, draft: &'a Draft, layout: Layout) -> Vec<(Entry<'a>, Rect)> {
        let mut slots = Vec::new();
        let mut top = layout.palette.min.y - self.scroll_y;
        for group in entries(draft).chunk_by(|one, next| one.group == next.group) {
            top += HEADING_HEIGHT;
            for row in group.chunks(COLUMNS) {
                for (column, &entry) in (0..).zip(row) {
                    let area = Rect::new(2 + column * SLOT_SIZE, top, SLOT_SIZE, SLOT_SIZE);
                    slots.push((entry, area));
                }
                top += SLOT_SIZE;
            }
        }
        slots
    }

    pub fn draw(&self, draft: &Draft, chosen: Brush, layout: Layout, canvas: &mut Canvas) {
        let slots = self.slots(draft, layout);
        let art = TileArt::new(draft.theme, canvas);
        let hovered = self.hovered_brush(draft, layout);
        canvas.fill(layout.palette, Color::INK);
        for group in slots.chunk_by(|(one, _), (next, _)| one.group == next.group) {
            let (first, area) = group[0];
            let pen = area.min + Vec2::new(1, -7);
            canvas.text(first.group.heading(), pen, Text::new(Color::BORDER));
        }
        for &(entry, area) in &slots {
            let square = Rect::at(area.min, area.size() - Vec2::new(1, 1));
            let color = if hovered == Some(entry.brush) {
                Color::BORDER
            } else {
                SLOT_COLOR
            };
            canvas.rounded(square, color);
            draw_icon(draft, entry.prefab, square, art, canvas);
            if entry.brush == chosen {
                canvas.outline(square, Color::HIGHLIGHT);
            }
        }
        if let Some((_, last_area)) = slots.last()
            && last_area.max.y > layout.palette.max.y
        {
            let style = Text::new(Color::HIGHLIGHT).outlined();
            let at = layout.palette.max - Vec2::new(2, 7);
            canvas.text("▼", at, style.anchored(Anchor::TopRight));
        }
    }
}

/// Draws a prefab shrunk to fit `square`, or a question mark if it has no sprite.
fn draw_icon(draft: &Draft, prefab: &Prefab, square: Rect, art: TileArt, canvas: &mut Canvas) {
    let tint = if prefab.has::<Veil>() {
        Color::WHITE.alpha(130)
    } else {
        Color::WHITE
    };
    let mut parts = vec![(prefab, Anchor::Centre, square.centre())];
    // A child shows at the top, which tells a walker with a helmet from one without.
    if let Some((_, child, _)) = draft.descendants(prefab).next() {
        let top_middle = Vec2::new(square.centre().x, square.min.y);
        parts.push((child, Anchor::Top, top_middle));
    }
    for (part, anchor, at) in parts {
        if let Some(sprite) = sprite_of(part, art, canvas)
            && let Some(size) = canvas.sprite_size(sprite)
        {
            let scale = (f64::from(square.size().x) / f64::from(size.x.max(size.y))).min(1.0);
            let sprite = sprite.anchored(anchor).stretched(scale, scale);
            canvas.sprite(sprite.tinted(tint_of(part, tint)), at);
        } else {
            canvas.text("?", at, Text::new(Color::TEXT).anchored(Anchor::Centre));
            return;
        }
    }
}
