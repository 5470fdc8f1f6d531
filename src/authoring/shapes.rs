//! Changes to many cells at once. None of them loses or doubles the start.

use std::sync::Arc;

use reprise_engine::value::{Rect, Vec2};

use super::{Brush, Draft, EMPTY, EntityRef, ListedEntity};
use crate::rules::components::Hero;
use crate::rules::grid::DIRECTIONS;

/// A copied part of a level. Pasting it leaves alone what is under its empty cells.
#[derive(Clone, Default)]
pub(crate) struct Clip {
    pub size: Vec2,
    /// Each symbol with its cell, counted from the clip's top left.
    symbols: Vec<(Vec2, char)>,
    listed: Vec<ListedEntity>,
}

impl Draft {
    /// Fills an area. The start and prefabs with no symbol go only in its top left cell.
    pub fn fill_rect(&mut self, area: Rect, brush: Brush) {
        match brush {
            Brush::Symbol(symbol) if !self.is_start(symbol) => {
                for cell in self.clamp_to_map(area).points() {
                    self.set_unless_start(cell, symbol);
                }
            }
            _ => self.paint(area.min, brush),
        }
    }

    /// Paints the cells that have the same symbol as `first` and are connected to it.
    pub fn flood_fill(&mut self, first: Vec2, brush: Brush) {
        let old = self.symbol(first);
        let new = match brush {
            Brush::Symbol(new) if new != old && !self.is_start(new) && !self.is_start(old) => new,
            _ => return self.paint(first, brush),
        };
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if self.bounds().contains(cell) && self.symbol(cell) == old {
                self.set(cell, new);
                pending.extend(DIRECTIONS.map(|step| cell + step));
            }
        }
    }

    /// Removes the symbols and the listed entities in an area, except for the start.
    pub fn clear(&mut self, area: Rect) {
        self.fill_rect(area, Brush::Symbol(EMPTY));
        let is_cleared =
            |entity: &ListedEntity| area.contains(entity.cell) && !self.is_listed_start(entity);
        if self.listed.iter().any(is_cleared) {
            let kept = self.listed.iter().filter(|entity| !is_cleared(entity));
            self.listed = Arc::new(kept.cloned().collect());
        }
    }

    /// Copies an area. The start is included only `with_start`, and pasting the clip then moves it.
    pub fn copy(&self, area: Rect, with_start: bool) -> Clip {
        let mut clip = Clip {
            size: area.size(),
            ..Clip::default()
        };
        for cell in self.clamp_to_map(area).points() {
            let symbol = self.symbol(cell);
            if symbol != EMPTY && (with_start || !self.is_start(symbol)) {
                clip.symbols.push((cell - area.min, symbol));
            }
        }
        for entity in self.listed.iter() {
            if area.contains(entity.cell) && (with_start || !self.is_listed_start(entity)) {
                clip.listed.push(entity.copied_to(entity.cell - area.min));
            }
        }
        clip
    }

    /// Copies one entity. For the start, the clip is empty.
    pub fn copy_entity(&self, entity_ref: EntityRef) -> Clip {
        let mut clip = Clip {
            size: Vec2::new(1, 1),
            ..Clip::default()
        };
        if let Some((_, prefab, _)) = self.entity(entity_ref)
            && !prefab.has::<Hero>()
        {
            match entity_ref {
                EntityRef::OnMap(cell) => clip.symbols.push((Vec2::ZERO, self.symbol(cell))),
                EntityRef::Listed(index) => {
                    clip.listed.push(self.listed[index].copied_to(Vec2::ZERO))
                }
            }
        }
        clip
    }

    /// Pastes a clip with its top left at `corner`. What would be off the map is left out.
    pub fn paste(&mut self, clip: &Clip, corner: Vec2) {
        for entity in &clip.listed {
            let cell = entity.cell + corner;
            if !self.bounds().contains(cell) {
                continue;
            }
            if self.is_listed_start(entity) {
                self.remove_start();
            }
            Arc::make_mut(&mut self.listed).push(entity.copied_to(cell));
        }
        // The start goes first, so that its old cell is free for the rest.
        let (start, others): (Vec<_>, Vec<_>) = clip
            .symbols
            .iter()
            .partition(|(_, symbol)| self.is_start(*symbol));
        for (cell, symbol) in start.into_iter().chain(others) {
            self.paint(cell + corner, Brush::Symbol(symbol));
        }
    }

    /// The part of an area that is on the map.
    pub fn clamp_to_map(&self, area: Rect) -> Rect {
        let size = self.size();
        let clamp = |corner: Vec2| Vec2::new(corner.x.clamp(0, size.x), corner.y.clamp(0, size.y));
        Rect {
            min: clamp(area.min),
            max: clamp(area.max),
        }
    }

    fn is_listed_start(&self, entity: &ListedEntity) -> bool {
        self.components(entity)
            .is_some_and(|prefab| prefab.has::<Hero>())
    }
}
