//! Recorders and echoes, and the plates, gates and lifts that they work.

use reprise_engine::value::{Rect, Vec2};

use crate::rules::grid::TILE;

plain_data! {
    /// Starts a take when the hero touches it.
    pub struct Recorder;

    /// A hero that plays a take's inputs, and not the player's.
    pub struct Echo {
        /// Which of the tapes it plays. The oldest is 0.
        pub tape: u8,
    }

    /// Turns its channel on while a hero, an echo or a crate is on it.
    pub struct Plate {
        pub channel: u8,
    }

    /// Is solid while its channel is off.
    pub struct Gate {
        pub channel: u8,
        /// Is solid while its channel is on instead, as a bridge is.
        #[serde(default)]
        pub is_inverted: bool,
        /// How much longer its channel counts as on.
        #[serde(default)]
        pub ticks_left: u8,
    }

    /// Goes out along its `Path` while its channel is on, and back while it is off.
    pub struct Driven {
        pub channel: u8,
        /// How many of the path's ticks it is from the near end.
        #[serde(default)]
        pub ticks: u16,
    }

    /// On the hero, has the camera show one whole room at a time. No rule reads it.
    pub struct Rooms {
        /// The size of each room, in cells.
        pub size: Vec2<u8>,
    }
}

impl Rooms {
    /// The pixels of the room that a point is in.
    pub fn area_around(self, point: Vec2) -> Rect {
        let size = Vec2::<i32>::new(self.size.x.into(), self.size.y.into()) * TILE;
        let offset = Vec2::new(point.x.rem_euclid(size.x), point.y.rem_euclid(size.y));
        Rect::at(point - offset, size)
    }
}
