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
    Sprang {
        at: Vec2,
    },
    Fired,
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
    /// A shot met one.
    Struck {
        cell: Vec2,
    },
    Broke {
        cell: Vec2,
    },
    Won {
        cell: Vec2,
        prize: Name,
    },
    Unlocked {
        cell: Vec2,
    },
    Cracked,
    Crumbled,
    Grabbed,
    Dropped {
        cell: Vec2,
    },

    Stomped,
    Shot,
    /// A shot glanced off a shield.
    Deflected,
    Defeated,
    /// An enemy noticed the hero.
    Alerted,
    Hopped,
    /// An enemy fired.
    Spat,
    Slammed,
    Roared,
}
