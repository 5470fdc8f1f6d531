//! Builds a draft from a map's layout.

use std::collections::BTreeSet;

use reprise_engine::files::Data;
use reprise_engine::value::{Name, Vec2};
use reprise_engine::{Error, Result};

use super::collect::Placement;
use super::ends::{Planner, choose_start, has_platforms, settle_start};
use super::map::{Map, Property};
use super::meaning::{Evidence, GOAL, HERO};
use super::terrain::Terrain;
use crate::authoring::{Brush, Draft, EMPTY};
use crate::import::Warnings;
use crate::rules::components::{Body, Boss, Goal, Hero, Pickup, Transform};
use crate::rules::grid::UP;
use crate::rules::{Prefab, THEMES};

/// How far an enemy that is drawn in the ground is lifted out of it.
const MAX_LIFT_CELLS: i32 = 2;

pub(super) struct Builder<'a, 'w> {
    pub map: &'a Map,
    pub terrain: Terrain<'a>,
    /// Whether the map is made for this game, so that all is put just where it says.
    pub is_explicit: bool,
    pub warnings: &'a mut Warnings<'w>,
}

impl<'a> Builder<'a, '_> {
    pub fn build(&mut self, name: &str, data: &Data) -> Result<Draft> {
        let layout = self.terrain.layout;
        let legend = legend_field(&layout.tiles, self.terrain.defaults);
        let mut draft = Draft::blank(name, layout.bounds.size(), &legend, data)?;
        let has_tuning = self.apply_map_properties(&mut draft)?;
        let blank = draft.clone();

        // Tiles come first, so that none covers an entity's symbol.
        for tile in &layout.tiles {
            draft.fill_rect(tile.area, draft.brush_for(tile.prefab));
        }
        let start = choose_start(&self.entities_with(Prefab::has::<Hero>), self.warnings);
        let start_cell = match start {
            Some(start) if self.is_explicit => Some(start.area.min),
            Some(start) => Some(settle_start(start, self.terrain, self.warnings)),
            None => None,
        };
        let exits = self.exits();
        let keeps_goals = self.is_explicit || self.has_own_goal(start, &exits);

        // Entities keep the map's order, which the hashes depend on.
        for entity in &layout.entities {
            let cell = if start.is_some_and(|start| std::ptr::eq(start, entity)) {
                start_cell
            } else if self.has(entity, Prefab::has::<Hero>) {
                None
            } else if self.has(entity, Prefab::has::<Goal>) {
                keeps_goals.then_some(entity.area.min)
            } else {
                self.free_cell_for(entity)
            };
            if let Some(cell) = cell {
                self.place_entity(entity, cell, &mut draft)?;
            }
        }
        if self.is_explicit || (keeps_goals && start.is_some()) {
            return Ok(draft);
        }

        let planner = Planner {
            terrain: self.terrain,
            bare: &self.with_bare_tiles(blank),
            exits: &exits,
            has_tuning,
        };
        let (cell, reach) = planner.start_and_reach(start_cell, self.warnings)?;
        if start.is_none() {
            put(HERO, cell, &mut draft);
        }
        if !keeps_goals {
            let finish = planner.plan_finish(cell, reach, self.warnings)?;
            for goal in finish.goals {
                put(GOAL, goal, &mut draft);
            }
            if let Some(speed) = finish.jump_speed {
                draft.set_level_property("jump_speed", speed)?;
            }
        }
        Ok(draft)
    }

    fn has(&self, placement: &Placement, test: fn(&Prefab) -> bool) -> bool {
        let prefab = self.terrain.defaults.prefab(placement.prefab);
        prefab.is_some_and(test)
    }

    fn entities_with(&self, test: fn(&Prefab) -> bool) -> Vec<&'a Placement> {
        let entities = self.terrain.layout.entities.iter();
        entities.filter(|entity| self.has(entity, test)).collect()
    }

    /// The goals that the designer has chosen, or else all that may be one.
    fn exits(&self) -> Vec<&'a Placement> {
        let mut exits = self.entities_with(Prefab::has::<Goal>);
        if exits.iter().any(|exit| exit.is_overridden()) {
            exits.retain(|exit| exit.is_overridden());
        }
        exits
    }

    /// Whether the designer has said in this game's own terms how the run ends.
    fn has_own_goal(&self, start: Option<&Placement>, exits: &[&Placement]) -> bool {
        let has_class = |end: &Placement| end.source.reading.evidence == Evidence::Class;
        let is_clear = |exit: &&Placement| has_class(exit) && self.terrain.is_free(exit.area.min);
        let mut tiles = self.terrain.layout.tiles.iter();
        tiles.any(|tile| self.has(tile, Prefab::has::<Goal>))
            || !self.entities_with(Prefab::has::<Boss>).is_empty()
            || (has_platforms(self.terrain) && !exits.is_empty())
            || (start.is_some_and(has_class) && exits.iter().any(is_clear))
    }

    /// Adds the tiles that bear on where the hero can go. Coins would only make each state larger.
    fn with_bare_tiles(&self, mut draft: Draft) -> Draft {
        let is_treasure = |prefab: &Prefab| {
            prefab.has::<Goal>()
                || prefab
                    .get::<Pickup>()
                    .is_some_and(|pickup| pickup.keys == 0)
        };
        for tile in &self.terrain.layout.tiles {
            let brush = if self.has(tile, is_treasure) {
                Brush::Symbol(EMPTY)
            } else {
                draft.brush_for(tile.prefab)
            };
            draft.fill_rect(tile.area, brush);
        }
        draft
    }

    /// Other games' enemies have other sizes, and so may stand in the ground here.
    fn free_cell_for(&self, entity: &Placement) -> Option<Vec2> {
        let has_body = self.has(entity, Prefab::has::<Body>);
        if self.is_explicit || (entity.source.reading.evidence == Evidence::Class && !has_body) {
            return Some(entity.area.min);
        }
        let mut cells = (0..=MAX_LIFT_CELLS).map(|lift| entity.area.min + UP * lift);
        cells
            .find(|&cell| self.terrain.layout.area().contains(cell) && !self.terrain.is_solid(cell))
    }

    /// Sets the level's name, theme, seed and tuning. Returns whether there is any tuning.
    fn apply_map_properties(&mut self, draft: &mut Draft) -> Result<bool> {
        let mut has_tuning = false;
        for Property { name, value, span } in &self.map.properties {
            let lowercase = name.to_lowercase();
            let tuning = lowercase.strip_prefix("tuning.");
            has_tuning |= tuning.is_some();
            // Other games have themes and seeds of their own.
            let field = match lowercase.as_str() {
                "theme" if !self.is_explicit && !THEMES.contains(&value.trim()) => None,
                "seed" if !self.is_explicit && value.trim().parse::<u64>().is_err() => None,
                field @ ("name" | "theme" | "seed") => Some(field),
                _ => tuning,
            };
            if let Some(field) = field {
                draft
                    .set_level_property(field, value)
                    .map_err(|error| self.warnings.locate(span, in_property(name, error)))?;
            }
        }
        Ok(has_tuning)
    }

    /// Paints an entity on the map if a symbol says all there is to say, and otherwise lists it.
    fn place_entity(&mut self, entity: &Placement, cell: Vec2, draft: &mut Draft) -> Result<()> {
        let source = &entity.source;
        if !source.is_mirrored && source.properties.is_empty() {
            put(entity.prefab, cell, draft);
            return Ok(());
        }
        let entity_ref = draft.add_listed(entity.prefab, cell);
        if source.is_mirrored {
            let faces_left = draft
                .prefab(entity.prefab)
                .and_then(|prefab| prefab.get::<Transform>())
                .is_some_and(|transform| transform.faces_left);
            let turned = (!faces_left).to_string();
            draft.set_property(entity_ref, "Transform", "faces_left", &turned)?;
        }
        for Property { name, value, .. } in &source.properties {
            let Some((component, field)) = name.split_once('.') else {
                continue;
            };
            let Err(error) = draft.set_property(entity_ref, component, field, value) else {
                continue;
            };
            let error = in_property(name, error);
            if self.is_explicit {
                return Err(self.warnings.locate(&source.span, error));
            }
            // Other games have properties with dots too, and few of those start with a capital.
            if component.starts_with(char::is_uppercase) {
                self.warnings.add(&source.span, error.summary());
            }
        }
        Ok(())
    }
}

/// Paints an entity, or lists it if its cell is taken.
fn put(prefab: Name, cell: Vec2, draft: &mut Draft) {
    if draft.symbol(cell) == EMPTY {
        draft.paint(cell, draft.brush_for(prefab));
    } else {
        draft.add_listed(prefab, cell);
    }
}

/// The level's `legend` field, which gives a symbol to each tile that the default legend lacks.
fn legend_field(tiles: &[Placement], defaults: &Draft) -> String {
    let used: BTreeSet<Name> = tiles.iter().map(|tile| tile.prefab).collect();
    let tiles_without_symbol = used
        .into_iter()
        .filter(|&name| defaults.brush_for(name) == Brush::Prefab(name));
    let free_symbols = ('1'..='9')
        .chain('A'..='Z')
        .chain('À'..)
        .filter(|&symbol| defaults.prefab_for(Brush::Symbol(symbol)).is_none());
    let entries: Vec<String> = tiles_without_symbol
        .zip(free_symbols)
        .map(|(name, symbol)| format!("{symbol:?}: \"{name}\""))
        .collect();
    if entries.is_empty() {
        return String::new();
    }
    format!("    legend: {{ {} }},\n", entries.join(", "))
}

/// Puts a property's name before an error's message, and keeps the error's help.
fn in_property(name: &str, error: Error) -> Error {
    let named = Error::new(format!("in the property `{name}`: {}", error.message()));
    match error.help_text() {
        Some(help) => named.help(help),
        None => named,
    }
}
