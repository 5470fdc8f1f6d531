//! A level as it is written, which the editor changes and the importers fill in. No rule reads one.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod properties;
mod remarks;
mod shapes;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

pub(crate) use properties::Property;
use remarks::Remarks;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
pub(crate) use shapes::Clip;
use text::Origin;

use crate::rules::components::{Carries, Hero, Tile};
use crate::rules::level::MAX_CELLS;
use crate::rules::tuning::Tuning;
use crate::rules::{Level, Prefab};

pub(crate) const EMPTY: char = '.';

/// A copy shares every row that neither changes, so copies are what undo keeps and what other threads are sent.
#[derive(Clone, PartialEq)]
pub(crate) struct Draft {
    pub name: String,
    pub theme: Name,
    seed: u64,
    tuning: Tuning,
    width: i32,
    rows: Vec<Arc<Row>>,
    listed: Arc<Vec<Listed>>,
    origin: Origin,
}

#[derive(Clone, PartialEq, Eq)]
struct Row {
    symbols: Vec<char>,
    remarks: Remarks,
}

/// One of the `entities`.
#[derive(Clone, PartialEq)]
struct Listed {
    prefab: Name,
    at: Vec2,
    changes: Option<Arc<Overrides>>,
    remarks: Remarks,
}

#[derive(PartialEq)]
struct Overrides {
    /// As the file spells them.
    text: String,
    whole: Prefab,
}

/// An entity, wherever it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Thing {
    OnTheMap(Vec2),
    Listed(usize),
}

/// What can be put in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    Symbol(char),
    /// An entity that has no symbol.
    Prefab(Name),
}

impl Draft {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.rows.len() as i32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size())
    }

    /// Off the map, it is empty.
    pub fn symbol(&self, cell: Vec2) -> char {
        self.row(cell.y)
            .get(cell.x as usize)
            .copied()
            .unwrap_or(EMPTY)
    }

    pub fn row(&self, y: i32) -> &[char] {
        self.rows.get(y as usize).map_or(&[], |row| &row.symbols)
    }

    pub fn prefab(&self, name: Name) -> Option<&Prefab> {
        self.origin.kit.prefabs.get(&name)
    }

    pub fn prefab_names(&self) -> impl Iterator<Item = &Name> {
        self.origin.kit.prefabs.keys()
    }

    pub fn meaning(&self, brush: Brush) -> Option<(Name, &Prefab)> {
        let name = match brush {
            Brush::Symbol(symbol) => *self.origin.kit.legend.get(&symbol)?,
            Brush::Prefab(name) => name,
        };
        Some((name, self.prefab(name)?))
    }

    pub fn brush_for(&self, name: Name) -> Brush {
        self.origin
            .kit
            .legend
            .iter()
            .find(|it| *it.1 == name)
            .map_or(Brush::Prefab(name), |it| Brush::Symbol(*it.0))
    }

    /// Every symbol, and the prefabs without one that can stand on their own.
    pub fn brushes(&self) -> Vec<Brush> {
        let kit = &self.origin.kit;
        let alone = kit
            .prefabs
            .iter()
            .filter(|(name, prefab)| !prefab.has::<Tile>() && !kit.is_a_part(**name));
        let unlettered = alone
            .map(|(&name, _)| self.brush_for(name))
            .filter(|it| matches!(it, Brush::Prefab(_)));
        kit.legend
            .keys()
            .copied()
            .map(Brush::Symbol)
            .chain(unlettered)
            .collect()
    }

    /// Those on the map in reading order, and then the others, each with its cell.
    pub fn things(&self) -> Vec<(Thing, Vec2)> {
        let symbols: Vec<char> = self
            .origin
            .kit
            .legend
            .keys()
            .copied()
            .filter(|&symbol| self.is_entity(symbol))
            .collect();
        let mut things = Vec::new();
        for (y, row) in (0..).zip(&self.rows) {
            let mut x = 0;
            for run in row.symbols.chunk_by(char::eq) {
                let cells = (x..x + run.len() as i32).map(|x| Vec2::new(x, y));
                if symbols.contains(&run[0]) {
                    things.extend(cells.map(|cell| (Thing::OnTheMap(cell), cell)));
                }
                x += run.len() as i32;
            }
        }
        things.extend(
            self.listed
                .iter()
                .enumerate()
                .map(|(index, listed)| (Thing::Listed(index), listed.at)),
        );
        things
    }

    /// Its prefab's name, its components and its cell.
    pub fn thing(&self, thing: Thing) -> Option<(Name, &Prefab, Vec2)> {
        match thing {
            Thing::OnTheMap(cell) => {
                let (name, prefab) = self.meaning(Brush::Symbol(self.symbol(cell)))?;
                (!prefab.has::<Tile>()).then_some((name, prefab, cell))
            }
            Thing::Listed(index) => {
                let listed = self.listed.get(index)?;
                Some((listed.prefab, self.components(listed)?, listed.at))
            }
        }
    }

    /// A prefab's child, that one's child and so on, each with its offset from the one before.
    pub fn children<'a>(
        &'a self,
        prefab: &'a Prefab,
    ) -> impl Iterator<Item = (Name, &'a Prefab, Vec2)> {
        let child = |parent: &Prefab| {
            let &Carries {
                prefab: name,
                offset,
            } = parent.get()?;
            Some((name, self.prefab(name)?, offset.widened()))
        };
        std::iter::successors(child(prefab), move |(_, parent, _)| child(parent))
    }

    /// A level keeps exactly one start: a new one takes the place of the old, and nothing else can.
    pub fn paint(&mut self, cell: Vec2, brush: Brush) {
        if !self.bounds().contains(cell) || brush == Brush::Symbol(self.symbol(cell)) {
            return;
        }
        if self
            .meaning(brush)
            .is_some_and(|(_, prefab)| prefab.has::<Hero>())
        {
            self.remove_start();
        }
        match brush {
            Brush::Symbol(_) if self.is_start(self.symbol(cell)) => {}
            Brush::Symbol(symbol) => self.set(cell, symbol),
            Brush::Prefab(name) => _ = self.list(name, cell),
        }
    }

    /// Adds to the `entities`, which can share a cell with anything.
    pub fn list(&mut self, prefab: Name, at: Vec2) -> Thing {
        Arc::make_mut(&mut self.listed).push(Listed {
            prefab,
            at,
            changes: None,
            remarks: Remarks::default(),
        });
        Thing::Listed(self.listed.len() - 1)
    }

    /// The start stays.
    pub fn remove(&mut self, thing: Thing) {
        if self
            .thing(thing)
            .is_some_and(|(_, prefab, _)| !prefab.has::<Hero>())
        {
            self.take(thing);
        }
    }

    /// Returns what it is called afterwards. One from the map that lands on another symbol joins the `entities`.
    pub fn shift(&mut self, thing: Thing, to: Vec2) -> Thing {
        match (
            thing,
            self.thing(thing)
                .filter(|it| it.2 != to && self.bounds().contains(to)),
        ) {
            (_, None) => thing,
            (Thing::Listed(index), _) => {
                Arc::make_mut(&mut self.listed)[index].at = to;
                thing
            }
            (Thing::OnTheMap(from), Some((name, ..))) => {
                let symbol = self.symbol(from);
                self.take(thing);
                if self.symbol(to) != EMPTY {
                    return self.list(name, to);
                }
                self.set(to, symbol);
                Thing::OnTheMap(to)
            }
        }
    }

    /// Makes these cells the map. They may reach past the old one on any side.
    pub fn resize(&mut self, new: Rect) -> Result<()> {
        check_size(new.size().x.into(), new.size().y.into())?;
        if self.start().is_some_and(|(_, cell)| !new.contains(cell)) {
            return Err(Error::new("that would cut off the start"));
        }
        let row = |y: i32| match self.rows.get(y as usize) {
            Some(row) if (new.min.x, new.max.x) == (0, self.width) => Arc::clone(row),
            row => Arc::new(Row {
                symbols: (new.min.x..new.max.x)
                    .map(|x| self.symbol(Vec2::new(x, y)))
                    .collect(),
                remarks: row.map(|row| row.remarks.clone()).unwrap_or_default(),
            }),
        };
        (self.rows, self.width) = ((new.min.y..new.max.y).map(row).collect(), new.size().x);
        let kept = self.listed.iter().filter(|listed| new.contains(listed.at));
        self.listed = Arc::new(
            kept.map(|listed| Listed {
                at: listed.at - new.min,
                ..listed.clone()
            })
            .collect(),
        );
        Ok(())
    }

    pub fn start(&self) -> Option<(Thing, Vec2)> {
        self.things()
            .into_iter()
            .find(|&(thing, _)| self.thing(thing).is_some_and(|it| it.1.has::<Hero>()))
    }

    fn remove_start(&mut self) {
        self.start()
            .into_iter()
            .for_each(|(start, _)| self.take(start));
    }

    fn take(&mut self, thing: Thing) {
        match thing {
            Thing::OnTheMap(cell) => self.set(cell, EMPTY),
            Thing::Listed(index) => drop(Arc::make_mut(&mut self.listed).remove(index)),
        }
    }

    fn set(&mut self, cell: Vec2, symbol: char) {
        if self.symbol(cell) != symbol {
            Arc::make_mut(&mut self.rows[cell.y as usize]).symbols[cell.x as usize] = symbol;
        }
    }

    fn components<'a>(&'a self, listed: &'a Listed) -> Option<&'a Prefab> {
        listed
            .changes
            .as_ref()
            .map(|changes| &changes.whole)
            .or_else(|| self.prefab(listed.prefab))
    }

    fn is_entity(&self, symbol: char) -> bool {
        symbol != EMPTY
            && self
                .meaning(Brush::Symbol(symbol))
                .is_some_and(|(_, prefab)| !prefab.has::<Tile>())
    }

    fn is_start(&self, symbol: char) -> bool {
        symbol != EMPTY
            && self
                .meaning(Brush::Symbol(symbol))
                .is_some_and(|(_, prefab)| prefab.has::<Hero>())
    }
}

pub(super) fn check_size(columns: i64, rows: i64) -> Result<()> {
    match columns.saturating_mul(rows) {
        _ if columns < 1 || rows < 1 => Err(Error::new("a map has at least one cell")),
        cells if cells > MAX_CELLS as i64 => Err(Error::new(format_args!(
            "{columns} by {rows} is more cells than the limit of {MAX_CELLS}"
        ))
        .unusable()),
        _ => Ok(()),
    }
}

/// A sketch as the game would read it from its file.
pub(crate) struct CheckedLevel {
    pub bytes: Vec<u8>,
    pub level: Level,
    pub warnings: Vec<Error>,
}
