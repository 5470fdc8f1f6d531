//! What the rules report to the view, and to later systems in the same tick.

use reprise_engine::value::{Name, Vec2};

use super::components::Pickup;

/// What can happen to an entity. A `cell` is a column and a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Jumped,
    WallJumped,
    Dashed,
    /// The hero began to slide down a wall.
    Slid,
    Landed,
    /// A spring launched the hero.
    Sprang {
        at: Vec2,
    },
    Fired,
    /// The hero's gun reached its full charge.
    Charged,
    FiredCharged,
    Collected {
        at: Vec2,
        pickup: Pickup,
    },
    /// A checkpoint was touched for the first time.
    Reached,
    Hurt,
    Died,
    Respawned,

    /// The hero's head met a solid tile.
    Bumped {
        cell: Vec2,
    },
    /// A shot met a solid tile.
    Struck {
        cell: Vec2,
    },
    Broke {
        cell: Vec2,
    },
    /// A prize block gave its prize.
    Won {
        cell: Vec2,
        prize: Name,
    },
    Unlocked {
        cell: Vec2,
    },
    /// The hero stepped on a crumbling tile.
    Cracked,
    Crumbled,
    /// The pointer picked up a tile.
    Grabbed,
    Dropped {
        cell: Vec2,
    },

    Stomped,
    /// A shot hit an enemy.
    Shot,
    /// A shot glanced off a shield.
    Deflected,
    Defeated,
    /// An enemy noticed the hero.
    Alerted,
    Hopped,
    /// An enemy fired.
    Spat,
    /// The boss hit the floor.
    Slammed,
    /// The boss began a phase.
    Roared,

    /// The hero touched a recorder.
    TakeBegan,
    /// The take is as long as a take can be.
    TapeRanOut,
    /// The room went back to the start of the take. The hero was at `from`.
    WoundBack {
        from: Vec2,
    },
    /// An echo died, or its room was left behind.
    Faded,
    PlatePressed,
    PlateReleased,
    GateOpened,
    GateShut,
}
