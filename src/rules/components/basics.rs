//! Where things are, how they move, and how long they last.

use reprise_engine::ecs::Placed;
use reprise_engine::value::{Fixed, Name, Rect, Vec2};

use crate::rules::tuning::speed;

plain! {
    #[serde(default)]
    pub struct Transform {
        /// Between the feet: the middle of the box's bottom edge, in whole pixels.
        pub position: Vec2,
        pub faces_left: bool,
    }

    pub struct BoundingBox {
        pub width: u8,
        pub height: u8,
        /// How far its bottom edge is above the feet.
        #[serde(default)]
        pub above: u8,
    }

    /// Moves, and stops at solids.
    #[serde(default)]
    pub struct Body {
        pub velocity: Vec2<Fixed>,
        /// What has been travelled beyond whole pixels.
        pub remainder: Vec2<Fixed>,
        pub on_ground: bool,
        /// Whether a wall stopped it in this tick.
        pub against_wall: bool,
    }

    /// Pulls a body down. The hero has none: its falling is in the tuning.
    pub struct Gravity {
        #[serde(deserialize_with = "speed")]
        pub pull: Fixed,
        #[serde(deserialize_with = "speed")]
        pub fall_speed: Fixed,
    }

    /// Goes there and back for ever, through anything. Where it is depends only on the tick.
    pub struct Path {
        /// In cells, from where it starts.
        pub to: Vec2<i16>,
        /// For one way.
        pub ticks: u16,
        /// At each end.
        #[serde(default)]
        pub rest_ticks: u16,
        /// How far into its round it starts.
        #[serde(default)]
        pub phase_ticks: u16,
        /// How far it bobs up and down on the way.
        #[serde(default)]
        pub wave_pixels: u8,
        #[serde(default)]
        pub origin: Vec2,
    }

    /// The state names a look and a pose, and the view picks the picture, such as `walker_walk`.
    pub struct Animation {
        pub name: Name,
        #[serde(default)]
        pub pose: Pose,
        #[serde(default)]
        pub since_tick: u32,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Pose {
        #[default]
        Idle,
        Walk,
        Run,
        Jump,
        Fall,
        Dash,
        Wall,
        Climb,
        Hurt,
        Alert,
        Attack,
        Stunned,
        Dead,
        On,
    }

    pub struct Lifespan {
        pub ticks_left: u16,
    }

    /// Is inactive while the hero is far away.
    pub struct Sleeper;

    /// Starts with a child, which moves and dies with it.
    pub struct Carries {
        pub prefab: Name,
        pub offset: Vec2<i16>,
    }
}

impl Transform {
    /// -1 or 1.
    pub fn facing(self) -> i32 {
        if self.faces_left { -1 } else { 1 }
    }

    /// Turns the way that a number's sign says. Zero changes nothing.
    pub fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.faces_left = direction < 0;
        }
    }
}

impl Placed for Transform {
    fn position(&self) -> Vec2 {
        self.position
    }

    fn place(&mut self, position: Vec2) {
        self.position = position;
    }
}

impl BoundingBox {
    #[inline]
    pub fn at(self, feet: Vec2) -> Rect {
        let size = Vec2::new(self.width.into(), self.height.into());
        Rect::at(
            feet - Vec2::new(size.x / 2, size.y + i32::from(self.above)),
            size,
        )
    }

    /// Most things are far to one side, which is told without making the box.
    #[inline(always)]
    pub fn overlaps(&self, feet: Vec2, area: Rect) -> bool {
        const WIDEST_HALF: i32 = u8::MAX as i32 / 2 + 1;
        (area.min.x.wrapping_sub(WIDEST_HALF)..area.max.x.wrapping_add(WIDEST_HALF))
            .contains(&feet.x)
            && self.at(feet).overlaps(area)
    }
}

impl Animation {
    /// Takes up a pose, unless it is the one held.
    #[inline]
    pub fn play(&mut self, pose: Pose, tick: u32) {
        if self.pose != pose {
            (self.pose, self.since_tick) = (pose, tick);
        }
    }
}
