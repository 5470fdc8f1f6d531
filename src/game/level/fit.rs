//! Which components go together, and which name other prefabs.

use super::Prefab;
use crate::engine::value::Name;
use crate::game::components::*;

/// The first component that lacks another that it needs, or has one that it cannot go with, and what is wrong.
pub(super) fn misfit(prefab: &Prefab) -> Option<(&'static str, String)> {
    macro_rules! demand {
        ($wanted:literal, $verb:literal, $($($Component:ident),+ => $Other:ident;)+) => {$($(
            if prefab.has::<$Component>() && prefab.has::<$Other>() != $wanted {
                let (component, other) = (stringify!($Component), stringify!($Other));
                return Some((component, format!("`{component}` {} `{other}`", $verb)));
            }
        )+)+};
    }
    demand! { true, "needs",
        Breakable, Tough, Prize, Door, Crumbles => Solid;
        Breakable, Tough, Prize, Door, Crumbles, Ladder, Draggable, Veil => Tile;
        Body, Pickup, Harmful, Hazard, Enemy, Goal, Checkpoint, Spring, Turret => BoundingBox;
        Hero, Walker, Hopper, Charger, Dropper, Gravity, Shot, Missile => Body;
        Walker, Hopper, Turret, Charger, Dropper => Animation;
        Hero => Score;
        Boss => Health;
    }
    demand! { false, "cannot go with",
        Body, Path, Enemy, Checkpoint, Speaks, Hero => Tile;
        Solid, OneWay, Path, Boss => Body;
        Sleeper, Dragged, Crumbling, Dropper, Shot, Pickup, Enemy => Hero;
    }
    let is_block = (prefab.has::<Solid>() || prefab.has::<OneWay>()) && !prefab.has::<Tile>();
    match prefab.get::<BoundingBox>() {
        None if is_block => Some(("Solid", "what is stood on needs `Tile` or `BoundingBox`".to_owned())),
        Some(it) if it.width.min(it.height) == 0 => Some(("BoundingBox", "a box needs at least one pixel".to_owned())),
        _ => None,
    }
}

/// The other prefabs that one names, each with the component and the field that names it.
pub(super) fn mentions(prefab: &Prefab) -> impl Iterator<Item = (&'static str, &'static str, Name)> + use<> {
    macro_rules! fields {
        ($($Component:ident: $($field:ident),+;)+) => {
            [$($(prefab.get::<$Component>().map(|it| (stringify!($Component), stringify!($field), it.$field)),)+)+]
        };
    }
    let mentions = fields! {
        Gun: shot, charged_shot;
        Turret: shot;
        Boss: wave, shot;
        Carries: prefab;
        Prize: usual, rare, leaves;
    };
    mentions.into_iter().flatten()
}
