//! Changes to many cells at once. None of them loses or doubles the start.

use std::sync::Arc;

use reprise_engine::value::{Rect, Vec2};

use super::{Brush, Draft, EMPTY, Listed, Thing};
use crate::rules::components::Hero;

/// A part of a level. Its empty cells let what is under them through.
#[derive(Clone, Default)]
pub(crate) struct Clip {
    pub size: Vec2,
    symbols: Vec<(Vec2, char)>,
    listed: Vec<Listed>,
}

impl Draft {
    /// Only a symbol other than the start fills more than one cell.
    pub fn paint_box(&mut self, area: Rect, brush: Brush) {
        match brush {
            Brush::Symbol(symbol) if !self.is_start(symbol) => self
                .within(area)
                .points()
                .for_each(|cell| self.overwrite(cell, symbol)),
            _ => self.paint(area.min, brush),
        }
    }

    /// Paints the cells that are like `first` and joined to it.
    pub fn flood(&mut self, first: Vec2, brush: Brush) {
        let old = self.symbol(first);
        let new = match brush {
            Brush::Symbol(new) if new != old && !self.is_start(new) && !self.is_start(old) => new,
            _ => return self.paint(first, brush),
        };
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if self.bounds().contains(cell) && self.symbol(cell) == old {
                self.set(cell, new);
                open.extend(
                    [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|(x, y)| cell + Vec2::new(x, y)),
                );
            }
        }
    }

    /// Removes the symbols and the entities.
    pub fn clear(&mut self, area: Rect) {
        self.paint_box(area, Brush::Symbol(EMPTY));
        let goes = |listed: &Listed| area.contains(listed.at) && !self.is_listed_start(listed);
        if self.listed.iter().any(goes) {
            self.listed = Arc::new(
                self.listed
                    .iter()
                    .filter(|listed| !goes(listed))
                    .cloned()
                    .collect(),
            );
        }
    }

    /// The start is in the clip only `with_start`, and pasting that then moves it.
    pub fn copy(&self, area: Rect, with_start: bool) -> Clip {
        let symbols = self
            .within(area)
            .points()
            .map(|cell| (cell - area.min, self.symbol(cell)));
        let listed = self
            .listed
            .iter()
            .filter(|it| area.contains(it.at) && (with_start || !self.is_listed_start(it)));
        Clip {
            size: area.size(),
            symbols: symbols
                .filter(|&(_, symbol)| symbol != EMPTY && (with_start || !self.is_start(symbol)))
                .collect(),
            listed: listed
                .map(|it| Listed {
                    at: it.at - area.min,
                    ..it.clone()
                })
                .collect(),
        }
    }

    pub fn copy_thing(&self, thing: Thing) -> Clip {
        let mut clip = Clip {
            size: Vec2::new(1, 1),
            ..Clip::default()
        };
        match thing {
            _ if self
                .thing(thing)
                .is_none_or(|(_, prefab, _)| prefab.has::<Hero>()) => {}
            Thing::OnTheMap(cell) => clip.symbols.push((Vec2::ZERO, self.symbol(cell))),
            Thing::Listed(index) => clip.listed.push(Listed {
                at: Vec2::ZERO,
                ..self.listed[index].clone()
            }),
        }
        clip
    }

    /// What would be off the map is left out.
    pub fn paste(&mut self, clip: &Clip, corner: Vec2) {
        let bounds = self.bounds();
        let listed = clip.listed.iter().map(|it| Listed {
            at: it.at + corner,
            ..it.clone()
        });
        for listed in listed.filter(|listed| bounds.contains(listed.at)) {
            if self.is_listed_start(&listed) {
                self.remove_start();
            }
            Arc::make_mut(&mut self.listed).push(listed);
        }
        // The start goes first, so that its old cell is free for the rest.
        let (start, others): (Vec<_>, Vec<_>) =
            clip.symbols.iter().partition(|it| self.is_start(it.1));
        start
            .into_iter()
            .chain(others)
            .for_each(|(cell, symbol)| self.paint(cell + corner, Brush::Symbol(symbol)));
    }

    pub fn within(&self, Rect { min, max }: Rect) -> Rect {
        let inside =
            |at: Vec2| Vec2::new(at.x.clamp(0, self.size().x), at.y.clamp(0, self.size().y));
        Rect {
            min: inside(min),
            max: inside(max),
        }
    }

    fn overwrite(&mut self, cell: Vec2, symbol: char) {
        if !self.is_start(self.symbol(cell)) {
            self.set(cell, symbol);
        }
    }

    fn is_listed_start(&self, listed: &Listed) -> bool {
        self.components(listed)
            .is_some_and(|prefab| prefab.has::<Hero>())
    }
}
