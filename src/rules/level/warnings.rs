//! What is allowed in a level, but likely a mistake.

use reprise_engine::Error;
use reprise_engine::text::Node;

use super::{Level, Placement, Prefab};
use crate::rules::components::{Body, Boss, BoundingBox, Goal, Hero, Path, Scenery};
use crate::rules::grid::{cells_under, feet_of};

/// Those that the game has pictures for.
pub(crate) const THEMES: [&str; 3] = ["meadow", "cavern", "tower"];
const MAX_LISTED: usize = 20;

impl Level {
    /// `root` is what the level was read from.
    pub(crate) fn warnings(&self, root: Node) -> Vec<Error> {
        let map = root.field("map").unwrap_or(root);
        let mut warnings = Vec::new();
        if !self.uses::<Goal>() && !self.uses::<Boss>() {
            warnings.push(
                map.error("the level has no goal, so it cannot be finished")
                    .help("put an `F` on the map"),
            );
        }
        if !THEMES.contains(&self.theme.as_str()) {
            let doubt = format!(
                "the theme `{}` is none of {}, so it needs pictures of its own",
                self.theme,
                THEMES.join(", ")
            );
            warnings.push(root.field("theme").unwrap_or(root).error(doubt));
        }
        let on_the_map = self.map_entities.iter().map(|it| (it, None));
        let listed = self.entities.iter().zip(
            root.field("entities")
                .into_iter()
                .flat_map(Node::items)
                .map(Some),
        );
        let mut buried = on_the_map
            .chain(listed)
            .filter_map(|(it, node)| Some((it, node, self.burial(it)?)));
        for (Placement { prefab, at, .. }, node, effect) in buried.by_ref().take(MAX_LISTED) {
            let doubt = Error::new(format_args!(
                "`{prefab}` at {at:?} is inside a wall, {effect}"
            ));
            let row = || map.items().nth(at.y as usize).unwrap_or(map);
            warnings.push(match node {
                Some(node) => node.locate(doubt),
                None => row().locate_char(at.x as usize, doubt),
            });
        }
        let others = buried.count();
        warnings.extend(
            (others > 0).then(|| map.error(format_args!("{others} more are inside walls"))),
        );
        warnings
    }

    /// What comes of an entity's being inside a wall, if it is.
    fn burial(&self, placement: &Placement) -> Option<&'static str> {
        let prefab: &Prefab = placement
            .components
            .as_deref()
            .or_else(|| self.prefab(placement.prefab))?;
        let is_wall = |cell| self.tile_at(cell).is_some_and(|tile| tile.is_solid);
        match prefab.get::<BoundingBox>().filter(|_| prefab.has::<Body>()) {
            Some(bounds) => {
                let effect = if prefab.has::<Hero>() {
                    "so it starts somewhere near"
                } else {
                    "so it is left out"
                };
                cells_under(bounds.at(feet_of(placement.at)))
                    .points()
                    .any(is_wall)
                    .then_some(effect)
            }
            None if prefab.has::<Path>() || prefab.has::<Scenery>() => None,
            None => is_wall(placement.at).then_some("where it may be out of reach"),
        }
    }
}
