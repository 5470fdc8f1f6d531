//! Which components go together, and which name other prefabs.
//!
//! The levels in old recordings come through here too, so a new demand may only be about a new component.

use reprise_engine::value::Name;

use super::Prefab;
use crate::rules::components::*;
use crate::rules::tuning::MAX_SPEED;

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
        Boss => BoundingBox;
    }
    demand! { false, "cannot go with",
        Body, Path, Enemy, Checkpoint, Speaks, Hero => Tile;
        Solid, OneWay, Path, Boss => Body;
        Solid, OneWay => Boss;
        Sleeper, Missile, Dropper, Shot, Pickup, Enemy => Hero;
    }
    for (component, is_there) in [
        ("Dragged", prefab.has::<Dragged>()),
        ("Crumbling", prefab.has::<Crumbling>()),
    ] {
        if is_there {
            return Some((
                component,
                format!("`{component}` is only for what the rules make of a tile"),
            ));
        }
    }
    if prefab
        .get::<Body>()
        .is_some_and(|body| body.velocity.x.abs().max(body.velocity.y.abs()) > MAX_SPEED)
    {
        return Some((
            "Body",
            format!("a velocity is from -{MAX_SPEED:?} to {MAX_SPEED:?}"),
        ));
    }
    let is_block = (prefab.has::<Solid>() || prefab.has::<OneWay>()) && !prefab.has::<Tile>();
    match prefab.get::<BoundingBox>() {
        None if is_block => Some((
            "Solid",
            "what is stood on needs `Tile` or `BoundingBox`".to_owned(),
        )),
        Some(it) if it.width.min(it.height) == 0 => {
            Some(("BoundingBox", "a box needs at least one pixel".to_owned()))
        }
        _ => None,
    }
}

/// What keeps a prefab from being the one that a field names.
pub(super) fn misuse(component: &str, field: &str, named: &Prefab) -> Option<&'static str> {
    let (fits, fault) = match (component, field) {
        (_, "usual" | "rare") => (named.has::<Pickup>(), "is not a pickup"),
        (_, "leaves") => (named.has::<Tile>(), "is not a tile"),
        _ if named.has::<Hero>() => (false, "is a hero, and there is only one"),
        _ if named.has::<Tile>() => (false, "is a tile, and an entity is needed"),
        ("Carries", _) => {
            let collides = named.has::<Body>() || named.has::<Solid>() || named.has::<OneWay>();
            (
                !collides,
                "has `Body`, `Solid` or `OneWay`, and a child goes through everything",
            )
        }
        _ => (named.has::<Body>(), "has no `Body` to fly with"),
    };
    (!fits).then_some(fault)
}

/// The other prefabs that one names, each with the component and the field that names it.
pub(super) fn mentions(
    prefab: &Prefab,
) -> impl Iterator<Item = (&'static str, &'static str, Name)> + use<> {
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
