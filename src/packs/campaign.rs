//! `assets/campaign.ron`: the bundled pack, which adds worlds, a story and a shop.

use std::path::Path;

use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::replay::LevelRef;
use reprise_engine::sim::Simulation;
use reprise_engine::text::Node;
use reprise_engine::value::Name;
use serde::Deserialize;

use super::{Medals, PackLevel, Plan};
use crate::rules::Reprise;

/// A [`PackLevel`] as the file has it.
#[derive(Deserialize)]
struct Entry {
    id: String,
    medals: [u32; 3],
    before: Option<Name>,
    after: Option<Name>,
    tapes: Option<usize>,
    opens_after: Option<String>,
    #[serde(default)]
    needs_two: bool,
}

/// An upgrade that the shop sells.
#[derive(Clone, PartialEq)]
pub(crate) struct ShopItem {
    pub upgrade: &'static str,
    pub name: String,
    pub description: String,
    pub price: u32,
}

impl Plan {
    /// Reads the campaign and its levels. With `only`, every other level is left out, unread.
    pub fn of_campaign(data: &Data, only: Option<&LevelRef>) -> Result<Self> {
        let file = data.text("assets/campaign.ron")?;
        let root = file.root()?;
        let [worlds, shop_items] = root.optional_fields(["worlds", "shop"])?;

        let mut levels = Vec::new();
        for world in worlds.into_iter().flat_map(Node::items) {
            let [name, entries] = world.optional_fields(["name", "levels"])?;
            let world_name = match name {
                Some(name) => name.parse()?,
                None => String::new(),
            };
            for node in entries.into_iter().flat_map(Node::items) {
                let entry: Entry = node.parse()?;
                let is_wanted = match only {
                    None => true,
                    Some(LevelRef::Bundled(id)) => *id == entry.id,
                    Some(LevelRef::File(_)) => false,
                };
                if is_wanted {
                    levels.push(entry.load(node, &world_name, data)?);
                }
            }
        }
        if levels.is_empty() && only.is_none() {
            return Err(root.error("the campaign has no levels"));
        }

        let mut shop = Vec::new();
        for node in shop_items.into_iter().flat_map(Node::items) {
            shop.push(ShopItem::read(node)?);
        }
        Ok(Self {
            is_campaign: true,
            levels,
            shop,
            ..Self::default()
        })
    }
}

impl Entry {
    /// Loads the level that this names. Errors in the entry are located at `node`.
    fn load(self, node: Node, world: &str, data: &Data) -> Result<PackLevel> {
        let source =
            LevelRef::find(&self.id, Path::new(""), data).map_err(|error| node.locate(error))?;
        if let LevelRef::File(_) = source {
            return Err(node.error("an `id` names a file in `levels/`, without its `.ron`"));
        }
        let level = source.load::<Reprise>(data)?;
        Ok(PackLevel {
            id: self.id,
            world: world.to_owned(),
            medals: Some(Medals(self.medals)),
            opening_dialogue: self.before,
            ending_dialogue: self.after,
            tapes_to_unlock: self.tapes,
            needs_two: self.needs_two,
            opens_after: self.opens_after,
            ..PackLevel::new(source, level.into())
        })
    }
}

impl ShopItem {
    fn read(node: Node) -> Result<Self> {
        let fields = node.fields(["upgrade", "name", "does", "price"])?;
        let [Some(upgrade), Some(name), Some(description), Some(price)] = fields else {
            let message = "a ware needs an `upgrade`, a `name`, what it `does` and a `price`";
            return Err(node.error(message));
        };
        let upgrade_index = upgrade.one_of("upgrade", Reprise::UPGRADES)?;
        Ok(Self {
            upgrade: Reprise::UPGRADES[upgrade_index],
            name: name.parse()?,
            description: description.parse()?,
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
            let plan = Plan::of_campaign(&Data::new(Reprise::files()), Some(&only)).unwrap();
            Vec::from_iter(plan.levels.into_iter().map(|level| level.id))
        };
        assert_eq!(ids(LevelRef::Bundled("1-2".to_owned())), ["1-2"]);
        assert_eq!(ids(LevelRef::File("1-2".into())), [""; 0]);
    }
}
