//! What is allowed in a level, but likely a mistake.

use std::collections::BTreeSet;

use reprise_engine::Error;
use reprise_engine::text::Node;

use super::{Level, Placement, Prefab};
use crate::rules::components::{
    Body, Boss, BoundingBox, Driven, Gate, Goal, Hero, Path, Plate, Scenery,
};
use crate::rules::grid::{cells_under, feet_of};

/// The themes that the game has pictures for.
pub(crate) const THEMES: [&str; 4] = ["meadow", "cavern", "tower", "studio"];
/// How many entities inside walls get a warning each. The rest share one.
const MAX_BURIED_WARNINGS: usize = 20;

impl Level {
    /// Lists the likely mistakes. `root` is the text that the level was read from.
    pub(crate) fn warnings(&self, root: Node) -> Vec<Error> {
        let map = root.optional_field("map").unwrap_or(root);
        let mut warnings = Vec::new();
        if !self.uses::<Goal>() && !self.uses::<Boss>() {
            let warning = map.error("the level has no goal, so it cannot be finished");
            warnings.push(warning.help("put an `F` on the map"));
        }
        if !THEMES.contains(&self.theme.as_str()) {
            let message = format!(
                "the theme `{}` is none of {}, so it needs pictures of its own",
                self.theme,
                THEMES.join(", ")
            );
            warnings.push(root.field("theme").unwrap_or(root).error(message));
        }
        for channel in self.channels_without_plates() {
            let message =
                format!("channel {channel} has a gate or a lift, but no plate to turn it on");
            warnings.push(map.error(message));
        }
        self.warn_of_buried_entities(root, map, &mut warnings);
        warnings
    }

    fn channels_without_plates(&self) -> BTreeSet<u8> {
        let mut listening = BTreeSet::new();
        let mut with_plates = BTreeSet::new();
        for (_, prefab, _) in self.placements() {
            listening.extend(prefab.get::<Gate>().map(|gate| gate.channel));
            listening.extend(prefab.get::<Driven>().map(|lift| lift.channel));
            with_plates.extend(prefab.get::<Plate>().map(|plate| plate.channel));
        }
        &listening - &with_plates
    }

    /// Every prefab and every entity's changed copy of one, each with the nearest text in `root`.
    pub(crate) fn prefabs_with_nodes<'a>(
        &self,
        root: Option<Node<'a>>,
    ) -> Vec<(&Prefab, Option<Node<'a>>)> {
        let definitions = root.and_then(|root| root.optional_field("prefabs"));
        let mut prefabs = Vec::new();
        for (name, prefab) in &self.prefabs {
            let node = definitions.and_then(|definitions| definitions.field(name.as_str()));
            prefabs.push((prefab, node.or(root)));
        }
        for (placement, node) in self.entities.iter().zip(entity_nodes(root)) {
            if let Some(changed) = &placement.components {
                let node = node.and_then(|entity| entity.optional_field("components"));
                prefabs.push((changed, node));
            }
        }
        prefabs
    }

    fn warn_of_buried_entities(&self, root: Node, map: Node, warnings: &mut Vec<Error>) {
        // Only an entity from the `entities` list has a node of its own.
        let from_list = self.entities.iter().zip(entity_nodes(Some(root)));
        let from_map = self.map_entities.iter().map(|placement| (placement, None));

        let mut buried = 0;
        for (placement, node) in from_map.chain(from_list) {
            let Some(consequence) = self.consequence_if_buried(placement) else {
                continue;
            };
            buried += 1;
            if buried > MAX_BURIED_WARNINGS {
                continue;
            }
            let Placement { prefab, at, .. } = placement;
            let message = format!("`{prefab}` at {at:?} is inside a wall, {consequence}");
            if let Some(node) = node {
                warnings.push(node.error(message));
            } else {
                let row = map.items().nth(at.y as usize).unwrap_or(map);
                warnings.push(row.locate_char(at.x as usize, Error::new(message)));
            }
        }
        if buried > MAX_BURIED_WARNINGS {
            let others = buried - MAX_BURIED_WARNINGS;
            warnings.push(map.error(format_args!("{others} more are inside walls")));
        }
    }

    /// What happens to an entity for being inside a wall, or `None` if it is not or nothing does.
    fn consequence_if_buried(&self, placement: &Placement) -> Option<&'static str> {
        let prefab = self.prefab_of(placement)?;
        let is_wall = |cell| self.tile_at(cell).is_some_and(|tile| tile.is_solid);
        if prefab.has::<Body>()
            && let Some(bounds) = prefab.get::<BoundingBox>()
        {
            let area = bounds.at(feet_of(placement.at));
            let consequence = if prefab.has::<Hero>() {
                "so it starts somewhere near"
            } else {
                "so it is left out"
            };
            let is_buried = cells_under(area).points().any(is_wall);
            is_buried.then_some(consequence)
        } else if prefab.has::<Path>() || prefab.has::<Scenery>() {
            None
        } else {
            is_wall(placement.at).then_some("where it may be out of reach")
        }
    }
}

/// The items of the `entities` list, and then `None` for ever.
fn entity_nodes(root: Option<Node<'_>>) -> impl Iterator<Item = Option<Node<'_>>> {
    let list = root.and_then(|root| root.optional_field("entities"));
    let items = list.into_iter().flat_map(Node::items);
    items.map(Some).chain(std::iter::repeat(None))
}
