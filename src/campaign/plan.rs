//! `assets/campaign.ron`, with the levels that it names.

use std::path::Path;
use std::sync::Arc;

use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::replay::LevelRef;
use reprise_engine::sim::Simulation;
use reprise_engine::text::Node;
use reprise_engine::value::Name;
use serde::Deserialize;

use super::Progress;
use crate::rules::components::Pickup;
use crate::rules::{Level, Reprise};

pub(crate) struct Plan {
    pub stops: Vec<Stop>,
    pub shop: Vec<Ware>,
}

/// A level, in its place in the campaign.
pub(crate) struct Stop {
    pub id: String,
    pub world: String,
    pub level: Arc<Level>,
    /// The most ticks for each medal, the best first.
    pub medals: [u32; 3],
    pub before: Option<Name>,
    pub after: Option<Name>,
    /// With this it is a bonus, which opens for so many master tapes.
    pub tapes: Option<usize>,
}

/// A stop as the file has it.
#[derive(Deserialize)]
struct Entry {
    id: String,
    medals: [u32; 3],
    before: Option<Name>,
    after: Option<Name>,
    tapes: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Ware {
    pub upgrade: &'static str,
    pub name: String,
    pub does: String,
    pub price: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    pub fn name(self) -> &'static str {
        ["gold", "silver", "bronze"][self as usize]
    }
}

impl Plan {
    /// With `only`, every other level is left out, unread.
    pub(super) fn load(data: &Data, only: Option<&LevelRef>) -> Result<Self> {
        let file = data.text("assets/campaign.ron")?;
        let root = file.root()?;
        let [worlds, shop] = root.fields(["worlds", "shop"])?;
        let mut stops = Vec::new();
        for world in worlds.into_iter().flat_map(Node::items) {
            let [name, levels] = world.fields(["name", "levels"])?;
            let name: String = name.map_or(Ok(String::new()), Node::parse)?;
            for stop in levels.into_iter().flat_map(Node::items) {
                let entry: Entry = stop.parse()?;
                if only.is_none_or(|only| matches!(only, LevelRef::Bundled(id) if *id == entry.id))
                {
                    stops.push(Stop::load(entry, stop, name.clone(), data)?);
                }
            }
        }
        if stops.is_empty() && only.is_none() {
            return Err(root.error("the campaign has no levels"));
        }
        Ok(Self {
            stops,
            shop: shop
                .into_iter()
                .flat_map(Node::items)
                .map(Ware::read)
                .collect::<Result<_>>()?,
        })
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.stops.iter().position(|stop| stop.id == id)
    }

    /// The level that finishing one leads to.
    pub fn after(&self, index: usize) -> Option<&Stop> {
        self.stops.get(index).filter(|stop| stop.tapes.is_none())?;
        self.stops[index + 1..]
            .iter()
            .find(|stop| stop.tapes.is_none())
    }

    /// How many master tapes were found, and how many there are.
    pub fn tapes(&self, progress: &Progress) -> (usize, usize) {
        let with_tapes = || self.stops.iter().filter(|stop| stop.has_tape());
        (
            with_tapes()
                .filter(|stop| progress.levels.get(&stop.id).is_some_and(|it| it.has_tape))
                .count(),
            with_tapes().count(),
        )
    }

    pub fn is_open(&self, index: usize, progress: &Progress) -> bool {
        let is_cleared = |stop: &Stop| progress.levels.contains_key(&stop.id);
        let earlier = self.stops[..index]
            .iter()
            .rfind(|stop| stop.tapes.is_none());
        let stop = &self.stops[index];
        is_cleared(stop)
            || stop.tapes.map_or(earlier.is_none_or(is_cleared), |tapes| {
                self.tapes(progress).0 >= tapes
            })
    }
}

impl Stop {
    fn load(entry: Entry, node: Node, world: String, data: &Data) -> Result<Self> {
        let Entry {
            id,
            medals,
            before,
            after,
            tapes,
        } = entry;
        let level =
            match LevelRef::find(&id, Path::new(""), data).map_err(|error| node.locate(error))? {
                bundled @ LevelRef::Bundled(_) => Arc::new(bundled.load::<Reprise>(data)?),
                LevelRef::File(_) => {
                    return Err(node.error("an `id` names a file in `levels/`, without its `.ron`"));
                }
            };
        Ok(Self {
            id,
            world,
            level,
            medals,
            before,
            after,
            tapes,
        })
    }

    pub fn medal(&self, ticks: u32) -> Option<Medal> {
        Medal::ALL
            .into_iter()
            .find(|&medal| ticks <= self.medals[medal as usize])
    }

    pub fn has_tape(&self) -> bool {
        self.level.tile_kinds().any(|tile| {
            tile.prefab
                .get::<Pickup>()
                .is_some_and(|pickup| pickup.secrets > 0)
        })
    }
}

impl Ware {
    fn read(node: Node) -> Result<Self> {
        let [Some(upgrade), Some(name), Some(does), Some(price)] =
            node.fields(["upgrade", "name", "does", "price"])?
        else {
            return Err(
                node.error("a ware needs an `upgrade`, a `name`, what it `does` and a `price`")
            );
        };
        let upgrade = Reprise::UPGRADES[upgrade.one_of("upgrade", Reprise::UPGRADES)?];
        Ok(Self {
            upgrade,
            name: name.parse()?,
            does: does.parse()?,
            price: price.parse()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_for_one_level_has_no_other() {
        let ids = |only| {
            let plan = Plan::load(&Data::new(Reprise::files()), Some(&only)).unwrap();
            Vec::from_iter(plan.stops.into_iter().map(|stop| stop.id))
        };
        assert_eq!(ids(LevelRef::Bundled("1-2".to_owned())), ["1-2"]);
        assert_eq!(ids(LevelRef::File("1-2".into())), [""; 0]);
    }
}
