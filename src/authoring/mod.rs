//! A level as it is written, which the editor changes and the importers fill in. No rule reads one.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod clears;
pub(crate) mod comments;
mod manual;
mod paths;
mod properties;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::sync::Arc;

pub(crate) use clears::{Clear, Runner};
use comments::Comments;
pub(crate) use manual::{Description, describe};
pub(crate) use properties::Property;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
pub(crate) use shapes::Clip;
use text::Origin;

use crate::rules::components::{Carries, Hero, Tile};
use crate::rules::level::{ArtLink, Dialogues, MAX_CELLS};
use crate::rules::tuning::Tuning;
use crate::rules::{Level, Prefab};

/// The symbol of an empty cell.
pub(crate) const EMPTY: char = '.';

/// A level that is being edited.
///
/// Clones share every row that neither changes, so they are cheap to keep for undo and to send to
/// other threads.
#[derive(Clone, PartialEq)]
pub(crate) struct Draft {
    pub name: String,
    pub theme: Name,
    pub art: Option<ArtLink>,
    seed: u64,
    tuning: Tuning,
    width: i32,
    rows: Vec<Arc<Row>>,
    listed: Arc<Vec<ListedEntity>>,
    pub dialogue: Arc<Dialogues>,
    origin: Origin,
}

/// A row of the level's `map`.
#[derive(Clone, PartialEq, Eq)]
struct Row {
    symbols: Vec<char>,
    comments: Comments,
}

/// An item of the level's `entities` list.
#[derive(Clone, PartialEq)]
struct ListedEntity {
    prefab: Name,
    cell: Vec2,
    overrides: Option<Arc<Overrides>>,
    comments: Comments,
}

impl ListedEntity {
    fn copied_to(&self, cell: Vec2) -> Self {
        Self {
            cell,
            ..self.clone()
        }
    }
}

/// How a listed entity differs from its prefab.
#[derive(PartialEq)]
struct Overrides {
    /// Its `components` as the file spells them, if it has any.
    text: Option<String>,
    without: Vec<String>,
    /// The prefab with the overrides applied.
    merged: Prefab,
}

/// Refers to an entity of a draft, wherever it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EntityRef {
    /// A symbol in this cell of the `map`.
    OnMap(Vec2),
    /// The item of `entities` with this index.
    Listed(usize),
}

/// What can be put in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    Symbol(char),
    /// An entity that has no symbol.
    Prefab(Name),
}

/// A draft as the game would read it from its file.
pub(crate) struct CheckedLevel {
    pub bytes: Vec<u8>,
    pub level: Level,
    pub warnings: Vec<Error>,
}

impl Draft {
    /// The map's size in cells.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.rows.len() as i32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size())
    }

    /// The symbol in a cell. Cells off the map are empty.
    pub fn symbol(&self, cell: Vec2) -> char {
        let row = self.row(cell.y);
        row.get(cell.x as usize).copied().unwrap_or(EMPTY)
    }

    pub fn row(&self, y: i32) -> &[char] {
        self.rows.get(y as usize).map_or(&[], |row| &row.symbols)
    }

    pub fn prefab(&self, name: Name) -> Option<&Prefab> {
        self.origin.library.prefabs.get(&name)
    }

    pub fn prefab_names(&self) -> impl Iterator<Item = &Name> {
        self.origin.library.prefabs.keys()
    }

    /// Whether the prefab of this name is a tile.
    pub fn is_tile(&self, name: Name) -> bool {
        self.prefab(name).is_some_and(|prefab| prefab.has::<Tile>())
    }

    /// The prefab that a brush paints, with its name.
    pub fn prefab_for(&self, brush: Brush) -> Option<(Name, &Prefab)> {
        let name = match brush {
            Brush::Symbol(symbol) => *self.origin.library.legend.get(&symbol)?,
            Brush::Prefab(name) => name,
        };
        Some((name, self.prefab(name)?))
    }

    /// The brush that paints a prefab: its symbol, if the legend has one.
    pub fn brush_for(&self, name: Name) -> Brush {
        for (&symbol, &prefab) in &self.origin.library.legend {
            if prefab == name {
                return Brush::Symbol(symbol);
            }
        }
        Brush::Prefab(name)
    }

    /// Every symbol, and then the prefabs without one that can stand on their own.
    pub fn brushes(&self) -> Vec<Brush> {
        let library = &self.origin.library;
        let mut brushes: Vec<Brush> = library.legend.keys().copied().map(Brush::Symbol).collect();
        for (&name, prefab) in &library.prefabs {
            let stands_alone = !prefab.has::<Tile>() && !library.is_referenced(name);
            if stands_alone && self.brush_for(name) == Brush::Prefab(name) {
                brushes.push(Brush::Prefab(name));
            }
        }
        brushes
    }

    /// Every entity with its cell: those on the map in reading order, and then the listed ones.
    pub fn entity_refs(&self) -> Vec<(EntityRef, Vec2)> {
        let mut entity_symbols: Vec<char> = self.origin.library.legend.keys().copied().collect();
        entity_symbols.retain(|&symbol| self.is_entity(symbol));

        let mut entities = Vec::new();
        for (y, row) in (0..).zip(&self.rows) {
            let mut run_start = 0;
            // Rows are mostly long runs of one symbol, so each run is looked up only once.
            for run in row.symbols.chunk_by(char::eq) {
                let run_end = run_start + run.len() as i32;
                if entity_symbols.contains(&run[0]) {
                    for x in run_start..run_end {
                        let cell = Vec2::new(x, y);
                        entities.push((EntityRef::OnMap(cell), cell));
                    }
                }
                run_start = run_end;
            }
        }
        for (index, entity) in self.listed.iter().enumerate() {
            entities.push((EntityRef::Listed(index), entity.cell));
        }
        entities
    }

    /// Looks up an entity: its prefab's name, its components and its cell.
    pub fn entity(&self, entity_ref: EntityRef) -> Option<(Name, &Prefab, Vec2)> {
        match entity_ref {
            EntityRef::OnMap(cell) => {
                let (name, prefab) = self.prefab_for(Brush::Symbol(self.symbol(cell)))?;
                (!prefab.has::<Tile>()).then_some((name, prefab, cell))
            }
            EntityRef::Listed(index) => {
                let entity = self.listed.get(index)?;
                Some((entity.prefab, self.components(entity)?, entity.cell))
            }
        }
    }

    /// A prefab's child, grandchild and so on, each with its name and its offset from its parent.
    pub fn descendants<'a>(
        &'a self,
        prefab: &'a Prefab,
    ) -> impl Iterator<Item = (Name, &'a Prefab, Vec2)> {
        let child_of = |parent: &Prefab| {
            let carries = parent.get::<Carries>()?;
            let child = self.prefab(carries.prefab)?;
            Some((carries.prefab, child, carries.offset.to_i32()))
        };
        std::iter::successors(child_of(prefab), move |(_, parent, _)| child_of(parent))
    }

    /// Paints one cell.
    ///
    /// A level keeps exactly one start: a new start replaces the old, and nothing else covers it.
    pub fn paint(&mut self, cell: Vec2, brush: Brush) {
        if !self.bounds().contains(cell) || brush == Brush::Symbol(self.symbol(cell)) {
            return;
        }
        if self.paints_start(brush) {
            self.remove_start();
        }
        match brush {
            Brush::Symbol(symbol) => self.set_unless_start(cell, symbol),
            Brush::Prefab(name) => {
                self.add_listed(name, cell);
            }
        }
    }

    /// Adds an item to `entities`. A listed entity can share its cell with anything.
    pub fn add_listed(&mut self, prefab: Name, cell: Vec2) -> EntityRef {
        Arc::make_mut(&mut self.listed).push(ListedEntity {
            prefab,
            cell,
            overrides: None,
            comments: Comments::default(),
        });
        EntityRef::Listed(self.listed.len() - 1)
    }

    /// Removes an entity, unless it is the start.
    pub fn remove(&mut self, entity_ref: EntityRef) {
        if let Some((_, prefab, _)) = self.entity(entity_ref)
            && !prefab.has::<Hero>()
        {
            self.remove_unchecked(entity_ref);
        }
    }

    /// Moves an entity to a cell, and returns the reference that it has afterwards.
    ///
    /// An entity on the map that lands on another symbol becomes a listed one.
    pub fn move_entity(&mut self, entity_ref: EntityRef, to: Vec2) -> EntityRef {
        let Some((name, _, from)) = self.entity(entity_ref) else {
            return entity_ref;
        };
        if from == to || !self.bounds().contains(to) {
            return entity_ref;
        }
        if let EntityRef::Listed(index) = entity_ref {
            Arc::make_mut(&mut self.listed)[index].cell = to;
            return entity_ref;
        }
        let symbol = self.symbol(from);
        self.remove_unchecked(entity_ref);
        if self.symbol(to) != EMPTY {
            return self.add_listed(name, to);
        }
        self.set(to, symbol);
        EntityRef::OnMap(to)
    }

    /// Crops or extends the map to `area`, which may reach past the old map on any side.
    pub fn resize(&mut self, area: Rect) -> Result<()> {
        check_size(area.size().x.into(), area.size().y.into())?;
        if self.start().is_some_and(|(_, cell)| !area.contains(cell)) {
            return Err(Error::new("that would cut off the start"));
        }
        self.rows = (area.min.y..area.max.y)
            .map(|y| self.resized_row(y, area))
            .collect();
        self.width = area.size().x;
        let kept = self
            .listed
            .iter()
            .filter(|entity| area.contains(entity.cell))
            .map(|entity| entity.copied_to(entity.cell - area.min));
        self.listed = Arc::new(kept.collect());
        if let Some(art) = &mut self.art {
            art.at -= area.min;
        }
        Ok(())
    }

    /// Row `y`, cropped or extended to the columns of `area`.
    fn resized_row(&self, y: i32, area: Rect) -> Arc<Row> {
        let old_row = self.rows.get(y as usize);
        let keeps_columns = area.min.x == 0 && area.max.x == self.width;
        if keeps_columns && let Some(row) = old_row {
            return Arc::clone(row);
        }
        let symbols = (area.min.x..area.max.x).map(|x| self.symbol(Vec2::new(x, y)));
        Arc::new(Row {
            symbols: symbols.collect(),
            comments: old_row.map(|row| row.comments.clone()).unwrap_or_default(),
        })
    }

    /// The entity that the hero starts as, with its cell.
    pub fn start(&self) -> Option<(EntityRef, Vec2)> {
        for (entity_ref, cell) in self.entity_refs() {
            if let Some((_, prefab, _)) = self.entity(entity_ref)
                && prefab.has::<Hero>()
            {
                return Some((entity_ref, cell));
            }
        }
        None
    }

    fn remove_start(&mut self) {
        if let Some((start, _)) = self.start() {
            self.remove_unchecked(start);
        }
    }

    /// Removes an entity, even if it is the start.
    fn remove_unchecked(&mut self, entity_ref: EntityRef) {
        match entity_ref {
            EntityRef::OnMap(cell) => self.set(cell, EMPTY),
            EntityRef::Listed(index) => {
                Arc::make_mut(&mut self.listed).remove(index);
            }
        }
    }

    fn set(&mut self, cell: Vec2, symbol: char) {
        // A row that does not change stays shared with other clones.
        if self.symbol(cell) != symbol {
            let row = Arc::make_mut(&mut self.rows[cell.y as usize]);
            row.symbols[cell.x as usize] = symbol;
        }
    }

    fn set_unless_start(&mut self, cell: Vec2, symbol: char) {
        if !self.is_start(self.symbol(cell)) {
            self.set(cell, symbol);
        }
    }

    fn components<'a>(&'a self, entity: &'a ListedEntity) -> Option<&'a Prefab> {
        match &entity.overrides {
            Some(overrides) => Some(&overrides.merged),
            None => self.prefab(entity.prefab),
        }
    }

    fn is_entity(&self, symbol: char) -> bool {
        let prefab = self.prefab_for(Brush::Symbol(symbol));
        symbol != EMPTY && prefab.is_some_and(|(_, prefab)| !prefab.has::<Tile>())
    }

    fn is_start(&self, symbol: char) -> bool {
        symbol != EMPTY && self.paints_start(Brush::Symbol(symbol))
    }

    fn paints_start(&self, brush: Brush) -> bool {
        self.prefab_for(brush)
            .is_some_and(|(_, prefab)| prefab.has::<Hero>())
    }
}

/// Refuses a map that has no cells or too many.
pub(super) fn check_size(columns: i64, rows: i64) -> Result<()> {
    if columns < 1 || rows < 1 {
        return Err(Error::new("a map has at least one cell"));
    }
    if columns.saturating_mul(rows) > MAX_CELLS as i64 {
        let message = format!("{columns} by {rows} is more cells than the limit of {MAX_CELLS}");
        return Err(Error::new(message).unusable());
    }
    Ok(())
}
