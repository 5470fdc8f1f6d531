//! Reading a level file, or the level in a replay.

use std::collections::BTreeMap;

use reprise_engine::files::Data;
use reprise_engine::text::Node;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};

use super::fit::mentions;
use super::kit::Kit;
use super::{Level, Placement, Prefab, TileKind};
use crate::rules::components::{Hero, OneWay, Solid, Tile};
use crate::rules::tuning::Tuning;

const FORMAT: u32 = 1;
pub(crate) const MAX_CELLS: usize = 4_000_000;
const MAX_ENTITIES: usize = 100_000;
/// Each moving body looks at each of these.
const MAX_PLATFORMS: usize = 1000;
const MAX_TILE_KINDS: usize = u8::MAX as usize;

impl Level {
    /// With `data`, the level changes the game's prefabs and tuning. Without, it has to give its own in full.
    pub(crate) fn read(root: Node, data: Option<&Data>) -> Result<Self> {
        root.check_format(FORMAT)?;
        let [_, name, theme, seed, map, entities, legend, tuning, prefabs] = root.fields([
            "format", "name", "theme", "seed", "map", "entities", "legend", "tuning", "prefabs",
        ])?;
        let missing = |field| root.error(format_args!("the field `{field}` is missing"));
        let map = map.ok_or_else(|| missing("map"))?;

        let kit = Kit::new(data, prefabs, legend)?;
        let usual = data.map(Tuning::usual).transpose()?;
        let tuning = match (tuning, usual) {
            (Some(changes), Some(usual)) => changes.parse_over(&usual)?,
            (Some(whole), None) => whole.parse()?,
            (None, usual) => usual.ok_or_else(|| missing("tuning"))?,
        };

        let mut level = Self {
            name: name.map_or(Ok(String::new()), Node::parse)?,
            theme: theme.map_or(Ok(Name::new("meadow")), Node::parse)?,
            seed: seed.map_or(Ok(0), Node::parse)?,
            map: Vec::new(),
            entities: Vec::new(),
            legend: BTreeMap::new(),
            tuning,
            prefabs: BTreeMap::new(),
            size: measure(map)?,
            cells: Vec::new(),
            tile_kinds: Vec::new(),
            map_entities: Vec::new(),
            entity_count: 0,
        };
        let mut census = Census::default();
        level.read_map(map, &kit, &mut census)?;
        for entity in entities.into_iter().flat_map(Node::items) {
            level.read_entity(entity, &kit, &mut census)?;
        }
        if !census.has_start {
            return Err(map
                .error("the level has no start")
                .help("put a `P` on the map"));
        }
        level.entity_count = census.entities as u32;
        level.gather_prefabs(&kit, map)?;
        Ok(level)
    }

    fn read_map(&mut self, map: Node, kit: &Kit, census: &mut Census) -> Result<()> {
        for (y, row) in (0..).zip(map.items()) {
            let text = row.text()?.replace(' ', ".");
            let mut last_tile = '.';
            for (x, symbol) in (0..).zip(text.chars()) {
                if symbol == '.' || symbol == last_tile {
                    continue;
                }
                let here = |error| row.locate_char(x as usize, error);
                let name = *kit
                    .legend
                    .get(&symbol)
                    .ok_or_else(|| here(unknown_tile(symbol, kit)))?;
                self.legend.insert(symbol, name);
                let prefab = &kit.prefabs[&name];
                if prefab.has::<Tile>() {
                    last_tile = symbol;
                } else {
                    census.count(prefab, kit).map_err(here)?;
                    self.map_entities.push(Placement {
                        prefab: name,
                        at: Vec2::new(x, y),
                        components: None,
                    });
                }
            }
            let padding = self.size.x as usize - text.chars().count();
            self.map.push(text + &".".repeat(padding));
        }
        Ok(())
    }

    fn read_entity(&mut self, entity: Node, kit: &Kit, census: &mut Census) -> Result<()> {
        let [Some(name), Some(cell), changes] = entity.fields(["prefab", "at", "components"])?
        else {
            return Err(entity
                .error("an entity needs a `prefab` and an `at`")
                .help("as in `(prefab: \"walker\", at: (12, 3))`"));
        };
        let (prefab, at) = (kit.find(&name.text()?, name)?, cell.parse()?);
        if !Rect::at(Vec2::ZERO, self.size).contains(at) {
            return Err(cell.error(format_args!(
                "{at:?} is off the map, which has {} columns and {} rows",
                self.size.x, self.size.y
            )));
        }
        let base = &kit.prefabs[&prefab];
        let changed: Option<Prefab> = changes
            .map(|changes| changes.parse_over(base))
            .transpose()?;
        let whole = changed.as_ref().unwrap_or(base);
        if whole.has::<Tile>() {
            return Err(name
                .error(format_args!("`{prefab}` is a tile"))
                .help("put it on the map, by its symbol"));
        }
        changes.map_or(Ok(()), |changes| kit.check(whole, changes))?;
        census
            .count(whole, kit)
            .map_err(|error| entity.locate(error))?;
        self.entities.push(Placement {
            prefab,
            at,
            components: changed.map(Box::new),
        });
        Ok(())
    }

    /// Keeps only the prefabs in use, so that adding one to the game alters no level that lacks it.
    fn gather_prefabs(&mut self, kit: &Kit, map: Node) -> Result<()> {
        let mentioned = self
            .entities
            .iter()
            .flat_map(|it| &it.components)
            .flat_map(|it| mentions(it))
            .map(|(.., name)| name);
        let placed = self
            .legend
            .values()
            .copied()
            .chain(self.entities.iter().map(|entity| entity.prefab));
        self.prefabs = kit.closure(placed.chain(mentioned));
        let tiles = self
            .prefabs
            .iter()
            .filter(|(_, prefab)| prefab.has::<Tile>());
        self.tile_kinds = tiles
            .map(|(&name, prefab)| TileKind::new(name, prefab))
            .collect();
        if self.tile_kinds.len() > MAX_TILE_KINDS {
            return Err(map
                .error(format_args!(
                    "more kinds of tile than the limit of {MAX_TILE_KINDS}"
                ))
                .unusable());
        }
        let number = |name| {
            self.tile_kinds
                .iter()
                .position(|kind| kind.name == name)
                .map_or(0, |index| index as u8 + 1)
        };
        let numbers: BTreeMap<char, u8> = self
            .legend
            .iter()
            .map(|(&symbol, &name)| (symbol, number(name)))
            .collect();
        let number_of = |symbol| numbers.get(&symbol).copied().unwrap_or(0);
        let of_ascii: [u8; 256] = std::array::from_fn(|byte| number_of(char::from(byte as u8)));
        for row in &self.map {
            match row.is_ascii() {
                true => self
                    .cells
                    .extend(row.bytes().map(|byte| of_ascii[usize::from(byte)])),
                false => self.cells.extend(row.chars().map(number_of)),
            }
        }
        Ok(())
    }
}

/// The map's size in cells. It is measured before anything is built, so that a huge one is refused at once.
fn measure(map: Node) -> Result<Vec2> {
    let (mut columns, mut rows) = (0, 0);
    for row in map.items() {
        (columns, rows) = (row.text()?.chars().count().max(columns), rows + 1);
        if columns.max(1).saturating_mul(rows) > MAX_CELLS {
            return Err(row
                .error(format_args!(
                    "the map has more cells than the limit of {MAX_CELLS}"
                ))
                .unusable());
        }
    }
    Ok(Vec2::new(columns as i32, rows as i32))
}

fn unknown_tile(symbol: char, kit: &Kit) -> Error {
    let error = Error::new(format_args!("unknown tile `{symbol}`"));
    let other_case = symbol
        .to_uppercase()
        .chain(symbol.to_lowercase())
        .chain((symbol == '0').then_some('o'));
    match other_case
        .filter_map(|other| kit.legend.get_key_value(&other))
        .next()
    {
        Some((other, name)) => error.help(format_args!("did you mean `{other}`, for `{name}`?")),
        None => {
            let known: Vec<String> = kit
                .legend
                .iter()
                .map(|(symbol, name)| format!("`{symbol}` {name}"))
                .collect();
            error.help(format_args!(
                "the legend has `.` empty, {}",
                known.join(", ")
            ))
        }
    }
}

pub(crate) fn check_count(entities: usize) -> Result<()> {
    match entities {
        0..=MAX_ENTITIES => Ok(()),
        _ => Err(Error::new(format_args!(
            "more entities than the limit of {MAX_ENTITIES}"
        ))
        .unusable()),
    }
}

#[derive(Default)]
struct Census {
    entities: usize,
    platforms: usize,
    has_start: bool,
}

impl Census {
    fn count(&mut self, prefab: &Prefab, kit: &Kit) -> Result<()> {
        self.entities += kit.family_size(prefab);
        check_count(self.entities)?;
        self.platforms += usize::from(prefab.has::<Solid>() || prefab.has::<OneWay>());
        if self.platforms > MAX_PLATFORMS {
            return Err(Error::new(format_args!(
                "more lifts and presses than the limit of {MAX_PLATFORMS}"
            ))
            .unusable());
        }
        if prefab.has::<Hero>() && std::mem::replace(&mut self.has_start, true) {
            return Err(Error::new("this is a second start").help("a level has exactly one"));
        }
        Ok(())
    }
}
