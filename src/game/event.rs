use crate::engine::value::{Name, Vec2};

/// What can happen to an entity. A `cell` is a column and a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Jumped,
    Landed,
    Fired,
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
    Collected {
        at: Vec2,
        coins: u16,
    },
    Stomped,
    ShotDown,
    Died,
    Respawned,
}
