//! Which components go together in a prefab, and which refer to other prefabs.
//!
//! The levels in old recordings are checked here too, so a new constraint may only be about a new
//! component.

use reprise_engine::value::Name;

use super::{Prefab, can_be_stood_on, makes_platform};
use crate::rules::components::*;
use crate::rules::tuning::MAX_SPEED;

const MAX_DRIVEN_TICKS: u16 = u16::MAX / 2;

/// A constraint that a prefab breaks.
pub(super) struct Violation {
    /// The component that the error should point at.
    pub component: &'static str,
    pub message: String,
}

fn violation(component: &'static str, message: impl Into<String>) -> Result<(), Violation> {
    let message = message.into();
    Err(Violation { component, message })
}

/// Finds the first component that lacks one that it needs, has one that it cannot go with, or has
/// a value out of range.
pub(super) fn check_components(prefab: &Prefab) -> Result<(), Violation> {
    check_combinations(prefab)?;

    let runtime_only = [
        ("Dragged", "a tile", prefab.has::<Dragged>()),
        ("Crumbling", "a tile", prefab.has::<Crumbling>()),
        ("Echo", "the hero", prefab.has::<Echo>()),
        ("Partner", "the hero", prefab.has::<Partner>()),
    ];
    for (component, origin, is_present) in runtime_only {
        if is_present {
            let message = format!("`{component}` is only for what the rules make of {origin}");
            return violation(component, message);
        }
    }
    // A driven path's phase has to count a whole round trip.
    if prefab.has::<Driven>()
        && let Some(path) = prefab.get::<Path>()
        && path.ticks.saturating_add(path.rest_ticks) > MAX_DRIVEN_TICKS
    {
        let message = format!("one way of a driven path takes at most {MAX_DRIVEN_TICKS} ticks");
        return violation("Path", message);
    }
    if prefab
        .get::<Rooms>()
        .is_some_and(|rooms| rooms.size.x == 0 || rooms.size.y == 0)
    {
        return violation("Rooms", "a room needs at least one cell");
    }
    if prefab.get::<Body>().is_some_and(|body| body.is_too_fast()) {
        let message = format!("a velocity is from -{MAX_SPEED:?} to {MAX_SPEED:?}");
        return violation("Body", message);
    }
    let is_platform = makes_platform(prefab);
    match prefab.get::<BoundingBox>() {
        None if is_platform => violation("Solid", "what is stood on needs `Tile` or `BoundingBox`"),
        Some(bounds) if bounds.width == 0 || bounds.height == 0 => {
            violation("BoundingBox", "a box needs at least one pixel")
        }
        _ => Ok(()),
    }
}

/// In each table, a row `A, B => C;` relates both `A` and `B` to `C`.
fn check_combinations(prefab: &Prefab) -> Result<(), Violation> {
    let report = |component: &'static str, relation: &str, other: &str| {
        violation(component, format!("`{component}` {relation} `{other}`"))
    };
    macro_rules! needs {
        ($($($Component:ident),+ => $Other:ident;)+) => {$($(
            if prefab.has::<$Component>() && !prefab.has::<$Other>() {
                return report(stringify!($Component), "needs", stringify!($Other));
            }
        )+)+};
    }
    macro_rules! excludes {
        ($($($Component:ident),+ => $Other:ident;)+) => {$($(
            if prefab.has::<$Component>() && prefab.has::<$Other>() {
                return report(stringify!($Component), "cannot go with", stringify!($Other));
            }
        )+)+};
    }

    needs! {
        Breakable, Tough, Prize, Door, Crumbles => Solid;
        Breakable, Tough, Prize, Door, Crumbles, Ladder, Draggable, Veil => Tile;
        Body, Pickup, Harmful, Hazard, Enemy, Goal, Checkpoint, Spring, Turret => BoundingBox;
        Hero, Walker, Hopper, Charger, Dropper, Gravity, Shot, Missile => Body;
        Walker, Hopper, Turret, Charger, Dropper => Animation;
        Waypoints => Path;
        Hero => Score;
        Boss => Health;
        Boss, Recorder, Plate, Gate => BoundingBox;
        Plate => Animation;
        Gate => Solid;
        Driven => Path;
        Rooms => Hero;
        Feedback => Boss;
    }
    excludes! {
        Body, Path, Enemy, Checkpoint, Speaks, Hero => Tile;
        Solid, OneWay, Path, Boss => Body;
        Solid, OneWay => Boss;
        Recorder, Plate, Gate => Tile;
        Recorder, Plate, Sleeper => Gate;
        Recorder, Plate => Hero;
        Path => Gate;
        Sleeper, Missile, Dropper, Shot, Pickup, Enemy => Hero;
    }
    Ok(())
}

/// A component's field that names another prefab.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub component: &'static str,
    pub field: &'static str,
    pub target: Name,
}

impl Reference {
    /// Why the prefab `target` cannot be used in this field, if it cannot.
    pub fn fault(self, target: &Prefab) -> Option<&'static str> {
        let (is_suitable, fault) = match (self.component, self.field) {
            (_, "usual" | "rare") => (target.has::<Pickup>(), "is not a pickup"),
            (_, "leaves") => (target.has::<Tile>(), "is not a tile"),
            _ if target.has::<Hero>() => (false, "is a hero, and there is only one"),
            _ if target.has::<Tile>() => (false, "is a tile, and an entity is needed"),
            ("Carries", _) => (
                !(target.has::<Body>() || can_be_stood_on(target)),
                "has `Body`, `Solid` or `OneWay`, and a child goes through everything",
            ),
            _ => (target.has::<Body>(), "has no `Body` to fly with"),
        };
        if is_suitable { None } else { Some(fault) }
    }
}

/// Every reference from a prefab to another.
pub(super) fn references(prefab: &Prefab) -> impl Iterator<Item = Reference> + use<> {
    macro_rules! fields {
        ($($Component:ident: $($field:ident),+;)+) => {[$($(
            prefab.get::<$Component>().map(|component| Reference {
                component: stringify!($Component),
                field: stringify!($field),
                target: component.$field,
            }),
        )+)+]};
    }
    let references = fields! {
        Gun: shot, charged_shot;
        Turret: shot;
        Boss: wave, shot;
        Carries: prefab;
        Prize: usual, rare, leaves;
    };
    references.into_iter().flatten()
}
