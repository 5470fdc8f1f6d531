//! Reading a level file, or the level in a replay.

use std::collections::{BTreeMap, BTreeSet};

use reprise_engine::files::Data;
use reprise_engine::text::Node;
use reprise_engine::value::{Name, Vec2};
use reprise_engine::{Error, Result};
use serde::de::DeserializeOwned;

use super::constraints::references;
use super::library::PrefabLibrary;
use super::{
    ArtLink, Dialogues, EMPTY_CELL, Level, Placement, Prefab, TileKind, Words, can_be_stood_on,
    changed_prefab, missing_components, read_dialogues,
};
use crate::rules::components::{Hero, Speaks, Tile};
use crate::rules::tuning::Tuning;

/// The newest format, which added `art`, `dialogue`, `without`, `Waypoints` and echoes.
pub(crate) const FORMAT: u32 = 2;
pub(crate) const DEFAULT_THEME: Name = Name::new("meadow");

pub(crate) const MAX_CELLS: usize = 4_000_000;
const MAX_ENTITIES: usize = 100_000;
/// Platforms have a lower limit, because every one of them can move the same body in one tick.
const MAX_PLATFORMS: usize = 1000;
const MAX_TILE_KINDS: usize = u8::MAX as usize;

impl Level {
    /// With `data`, the level changes the game's prefabs and tuning. Without it, the level has to
    /// give its own in full.
    pub(crate) fn read(root: Node, data: Option<&Data>) -> Result<Self> {
        root.check_format(FORMAT)?;
        let [
            _,
            name,
            theme,
            seed,
            map,
            entities,
            legend,
            tuning,
            prefabs,
            art,
            dialogue,
        ] = root.optional_fields([
            "format", "name", "theme", "seed", "map", "entities", "legend", "tuning", "prefabs",
            "art", "dialogue",
        ])?;
        let missing = |field| root.error(format_args!("the field `{field}` is missing"));
        let map = map.ok_or_else(|| missing("map"))?;
        // The art is loaded only when the level is shown, but a faulty link is reported at once.
        art.map(ArtLink::read).transpose()?;

        let library = PrefabLibrary::new(data, prefabs, legend)?;
        let default_tuning = data.map(Tuning::load_default).transpose()?;
        let tuning = match (tuning, default_tuning) {
            (Some(changes), Some(default)) => changes.parse_over(&default)?,
            (Some(whole), None) => whole.parse()?,
            (None, Some(default)) => default,
            (None, None) => return Err(missing("tuning")),
        };

        let mut level = Self {
            name: parse_or(name, String::new())?,
            theme: parse_or(theme, DEFAULT_THEME)?,
            seed: parse_or(seed, 0)?,
            map: Vec::new(),
            entities: Vec::new(),
            legend: BTreeMap::new(),
            tuning,
            prefabs: BTreeMap::new(),
            art: Default::default(),
            words: Words::default(),
            size: measure_map(map)?,
            cells: Vec::new(),
            tile_kinds: Vec::new(),
            map_entities: Vec::new(),
            entity_count: 0,
        };
        let mut counts = EntityCounts::default();
        level.read_map(map, &library, &mut counts)?;
        if let Some(entities) = entities {
            counts.check_room_for(entities)?;
            for entity in entities.items() {
                level.read_entity(entity, &library, &mut counts)?;
            }
        }
        if !counts.has_hero {
            let error = map.error("the level has no start");
            return Err(error.help("put a `P` on the map"));
        }
        level.entity_count = counts.entities as u32;
        level.keep_used_prefabs(&library);
        level.keep_used_words(read_dialogues(dialogue)?);
        level.list_tile_kinds(map)?;
        level.fill_cells();
        Ok(level)
    }

    /// Reads the map's rows, the entities on them, and the part of the legend that they use.
    fn read_map(
        &mut self,
        map: Node,
        library: &PrefabLibrary,
        counts: &mut EntityCounts,
    ) -> Result<()> {
        for (y, row) in (0..).zip(map.items()) {
            let text = row.text()?.replace(' ', ".");
            // Tiles come in runs, and only the first of a run needs looking up.
            let mut last_tile = '.';
            for (x, symbol) in (0..).zip(text.chars()) {
                if symbol == '.' || symbol == last_tile {
                    continue;
                }
                let locate = |error| row.locate_char(x as usize, error);
                let Some(&name) = library.legend.get(&symbol) else {
                    return Err(locate(unknown_tile(symbol, library)));
                };
                self.legend.insert(symbol, name);
                let prefab = &library.prefabs[&name];
                if prefab.has::<Tile>() {
                    last_tile = symbol;
                } else {
                    counts.add(prefab, library).map_err(locate)?;
                    self.map_entities.push(Placement {
                        prefab: name,
                        at: Vec2::new(x, y),
                        components: None,
                        without: Vec::new(),
                    });
                }
            }
            let padding = self.size.x as usize - text.chars().count();
            self.map.push(text + &".".repeat(padding));
        }
        Ok(())
    }

    /// Reads one item of the `entities` list.
    fn read_entity(
        &mut self,
        entity: Node,
        library: &PrefabLibrary,
        counts: &mut EntityCounts,
    ) -> Result<()> {
        let fields = entity.optional_fields(["prefab", "at", "components", "without"])?;
        let [Some(name_node), Some(cell_node), changes, without] = fields else {
            let error = entity.error("an entity needs a `prefab` and an `at`");
            return Err(error.help("as in `(prefab: \"walker\", at: (12, 3))`"));
        };
        let name = library.find(&name_node.text()?, name_node)?;
        let cell: Vec2 = cell_node.parse()?;
        if !self.bounds().contains(cell) {
            return Err(cell_node.error(format_args!(
                "{cell:?} is off the map, which is {} by {} cells",
                self.size.x, self.size.y
            )));
        }

        let base = &library.prefabs[&name];
        let changed = changed_prefab(base, changes, without)?;
        let prefab = changed.as_ref().unwrap_or(base);
        if prefab.has::<Tile>() {
            let error = name_node.error(format_args!("`{name}` is a tile"));
            return Err(error.help("put it on the map, by its symbol"));
        }
        if let Some(changes) = changes.or(without) {
            library.check(prefab, changes)?;
        }
        if let Err(error) = counts.add(prefab, library) {
            return Err(entity.locate(error));
        }
        self.entities.push(Placement {
            prefab: name,
            at: cell,
            without: without
                .map(|_| missing_components(prefab, base))
                .unwrap_or_default(),
            components: changed.map(Box::new),
        });
        Ok(())
    }

    /// Keeps only the prefabs in use, so that adding one to the game alters no level that lacks it.
    fn keep_used_prefabs(&mut self, library: &PrefabLibrary) {
        let mut names: BTreeSet<Name> = self.legend.values().copied().collect();
        for entity in &self.entities {
            names.insert(entity.prefab);
            if let Some(changed) = &entity.components {
                names.extend(references(changed).map(|reference| reference.target));
            }
        }
        self.prefabs = library.with_dependencies(names);
    }

    fn keep_used_words(&mut self, mut dialogues: Dialogues) {
        let speakers = self.all_prefabs().filter_map(Prefab::get::<Speaks>);
        let used: BTreeSet<Name> = speakers.map(|speaks| speaks.lines).collect();
        dialogues.retain(|name, _| used.contains(name));
        self.words = Words::new(dialogues);
    }

    fn list_tile_kinds(&mut self, map: Node) -> Result<()> {
        for (&name, prefab) in &self.prefabs {
            if prefab.has::<Tile>() {
                self.tile_kinds.push(TileKind::new(name, prefab));
            }
        }
        if self.tile_kinds.len() > MAX_TILE_KINDS {
            let message = format!("more kinds of tile than the limit of {MAX_TILE_KINDS}");
            return Err(map.error(message).unusable());
        }
        Ok(())
    }

    /// Turns the map's symbols into the tile numbers of `cells`.
    fn fill_cells(&mut self) {
        let mut numbers = BTreeMap::new();
        for (&symbol, &name) in &self.legend {
            if let Some(index) = self.tile_index(name) {
                numbers.insert(symbol, index as u8 + 1);
            }
        }
        let number_of_char = |symbol| numbers.get(&symbol).copied().unwrap_or(EMPTY_CELL);
        // A map can have millions of cells, so ASCII rows go through a table.
        let table: [u8; 256] = std::array::from_fn(|byte| number_of_char(char::from(byte as u8)));
        let number_of_byte = |byte: u8| table[usize::from(byte)];
        for row in &self.map {
            if row.is_ascii() {
                self.cells.extend(row.bytes().map(number_of_byte));
            } else {
                self.cells.extend(row.chars().map(number_of_char));
            }
        }
    }
}

/// Parses a field that may be left out.
pub(crate) fn parse_or<T: DeserializeOwned>(field: Option<Node>, default: T) -> Result<T> {
    match field {
        Some(field) => field.parse(),
        None => Ok(default),
    }
}

/// The map's size in cells. It is measured before anything is built, so that a huge map is refused
/// at once.
fn measure_map(map: Node) -> Result<Vec2> {
    let mut columns: usize = 0;
    let mut rows = 0;
    for row in map.items() {
        columns = columns.max(row.text()?.chars().count());
        rows += 1;
        if columns.max(1).saturating_mul(rows) > MAX_CELLS {
            let message = format!("the map has more cells than the limit of {MAX_CELLS}");
            return Err(row.error(message).unusable());
        }
    }
    Ok(Vec2::new(columns as i32, rows as i32))
}

/// The error for a symbol that the legend lacks. It suggests a look-alike, or lists the legend.
fn unknown_tile(symbol: char, library: &PrefabLibrary) -> Error {
    let error = Error::new(format_args!("unknown tile `{symbol}`"));
    let mut look_alikes: Vec<char> = symbol.to_uppercase().chain(symbol.to_lowercase()).collect();
    if symbol == '0' {
        look_alikes.push('o');
    }
    for other in look_alikes {
        if let Some(name) = library.legend.get(&other) {
            return error.help(format_args!("did you mean `{other}`, for `{name}`?"));
        }
    }
    let entries: Vec<String> = library
        .legend
        .iter()
        .map(|(symbol, name)| format!("`{symbol}` {name}"))
        .collect();
    error.help(format!("the legend has `.` empty, {}", entries.join(", ")))
}

/// Refuses more entities than a level may have.
pub(crate) fn check_entity_count(entities: usize) -> Result<()> {
    if entities > MAX_ENTITIES {
        let message = format!("more entities than the limit of {MAX_ENTITIES}");
        return Err(Error::new(message).unusable());
    }
    Ok(())
}

/// Running totals of the entities read so far, which enforce a level's limits.
#[derive(Default)]
struct EntityCounts {
    entities: usize,
    platforms: usize,
    has_hero: bool,
}

impl EntityCounts {
    /// Refuses a list that is too long by counting it, which is far quicker than reading it.
    fn check_room_for(&self, list: Node) -> Result<()> {
        for (entity, total) in list.items().zip(self.entities + 1..) {
            check_entity_count(total).map_err(|error| entity.locate(error))?;
        }
        Ok(())
    }

    fn add(&mut self, prefab: &Prefab, library: &PrefabLibrary) -> Result<()> {
        self.entities += library.entity_count(prefab);
        check_entity_count(self.entities)?;
        if can_be_stood_on(prefab) {
            self.platforms += 1;
        }
        if self.platforms > MAX_PLATFORMS {
            let message = format!("more lifts and presses than the limit of {MAX_PLATFORMS}");
            return Err(Error::new(message).unusable());
        }
        if prefab.has::<Hero>() {
            if self.has_hero {
                return Err(Error::new("this is a second start").help("a level has exactly one"));
            }
            self.has_hero = true;
        }
        Ok(())
    }
}
