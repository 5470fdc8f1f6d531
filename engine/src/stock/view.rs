//! The trait for how a game looks, and the values that it works with.

use crate::Error;
use crate::app::Context;
use crate::draw::{Canvas, Color, Point, SCREEN};
use crate::ecs::{Entity, Prefab};
use crate::files::Data;
use crate::input::Controls;
use crate::sim::{Run, Simulation, State};
use crate::text::Node;
use crate::value::{Fixed, Name, Rect, Vec2};

/// How a game looks and sounds. It reads the run and cannot change it, so no replay depends on it.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::draw::{Canvas, Color, SCREEN};
/// use reprise_engine::sim::{Run, Simulation};
/// use reprise_engine::stock::{Moment, View};
/// use reprise_engine::value::Vec2;
///
/// struct Dot;
///
/// impl View for Dot {
///     type Game = Walk;
///     const TITLE: &'static str = "Dot";
///
///     fn new(_: &Run<Walk>) -> Self {
///         Self
///     }
///
///     fn draw(&self, moment: &Moment<Walk>, canvas: &mut Canvas) {
///         if let Some(position) = Walk::player(moment.now) {
///             canvas.fill_at(position, Vec2::new(2, 2), Color::WHITE);
///         }
///     }
/// }
///
/// // Unless the view says otherwise, a level is one screen large.
/// # use reprise_engine::{replay, sim::Setup};
/// let run = Run::new(&Setup::<Walk>::new(replay::level::<Walk>("meadow")?));
/// assert_eq!(Dot::extent(run.rules()).size(), SCREEN);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub trait View: Sized + 'static {
    /// The game that this shows.
    type Game: Simulation;
    /// The window's title.
    const TITLE: &'static str;
    /// The size of the picture that [`draw`](Self::draw) fills, in world pixels.
    ///
    /// Menus keep theirs, [`SCREEN`], and each is shown at the largest whole scale that fits. For
    /// an `App` of your own, pass this to [`set_picture_size`](crate::app::App::set_picture_size).
    const SIZE: Vec2 = SCREEN;
    /// The game's own command for building its web player, which takes the page to write.
    #[doc(hidden)]
    const WEB_SCRIPT: Option<&'static str> = None;

    /// Makes a view with no history. This is called at the start of a run, and after a seek.
    fn new(run: &Run<Self::Game>) -> Self;

    /// Runs once a tick. After a step the run has that step's events, for subscribers.
    fn update(&mut self, _run: &Run<Self::Game>, _cx: &mut Context) {}

    /// Says that this screen is one player's alone, as over a network, so a camera can follow them.
    ///
    /// It is called right after [`new`](Self::new). Players count from 0.
    fn follow_player(&mut self, _player: usize) {}

    /// Draws one frame.
    fn draw(&self, moment: &Moment<Self::Game>, canvas: &mut Canvas);

    /// The tune of the asset list to loop.
    fn music(&self, _rules: &Self::Game) -> Option<Name> {
        None
    }

    /// The world position of the picture's top left, `blend` of the way through the last tick.
    fn camera(&self, _blend: f64) -> Point {
        Point::default()
    }

    /// Draws the player of another run, on a canvas in world pixels. The default is a square.
    fn draw_ghost(moment: &Moment<Self::Game>, tint: Color, canvas: &mut Canvas) {
        if let Some(position) = Self::Game::player(moment.now) {
            canvas.fill(Rect::at(position, Vec2::ZERO).grown(4), tint);
        }
    }

    /// Where in the world an entity is to be clicked, for the theatre to show its components.
    fn area_of(_state: &State<Self::Game>, _entity: Entity) -> Option<Rect> {
        None
    }

    /// The tile at a world position, for the theatre to show when a click hits no entity.
    fn tile_at<'a>(_moment: &Moment<'a, Self::Game>, _at: Vec2) -> Option<Tile<'a, Self::Game>> {
        None
    }

    /// The player's speed in pixels a tick, for the piano roll's readout.
    #[doc(hidden)]
    fn player_velocity(_state: &State<Self::Game>) -> Option<Vec2<Fixed>> {
        None
    }

    /// How many ticks of live play go by in the time of one, as when the player fast-forwards.
    #[doc(hidden)]
    fn play_speed(_state: &State<Self::Game>, _cx: &Context) -> u32 {
        1
    }

    /// The whole level, in world pixels.
    fn extent(_rules: &Self::Game) -> Rect {
        Rect::at(Vec2::ZERO, Self::SIZE)
    }

    /// Draws the whole level, on a canvas in world pixels as large as [`extent`](Self::extent).
    fn draw_map(&self, moment: &Moment<Self::Game>, canvas: &mut Canvas) {
        self.draw(moment, canvas);
    }

    /// Lists warnings for `check` about the art and other assets that a level names and `data`
    /// lacks.
    ///
    /// The level was read from `node`, unless it was imported from another tool's format.
    #[doc(hidden)]
    fn asset_warnings(
        _level: &<Self::Game as Simulation>::Level,
        _node: Option<Node>,
        _data: &Data,
    ) -> Vec<Error> {
        Vec::new()
    }

    /// Adds the game's actions that are not recorded.
    fn controls(controls: Controls) -> Controls {
        controls
    }
}

/// A tile, as the theatre's inspector shows it. [`View::tile_at`] returns one.
///
/// ```
/// # use reprise_engine::example::{Parts, Walk};
/// use reprise_engine::ecs::Prefab;
/// use reprise_engine::stock::Tile;
/// use reprise_engine::value::{Name, Rect, Vec2};
///
/// fn tile_at(grass: &Prefab<Parts>, position: Vec2) -> Option<Tile<'_, Walk>> {
///     let ground = Rect::new(0, 104, 384, 16);
///     ground.contains(position).then(|| Tile::new(ground, Name::new("grass"), grass))
/// }
///
/// let grass = Prefab::default();
/// assert!(tile_at(&grass, Vec2::new(50, 110)).is_some());
/// assert!(tile_at(&grass, Vec2::new(50, 20)).is_none());
/// ```
pub struct Tile<'a, S: Simulation> {
    pub(super) area: Rect,
    pub(super) name: Name,
    pub(super) components: &'a Prefab<S::Components>,
}

impl<'a, S: Simulation> Tile<'a, S> {
    /// Describes a tile that covers `area`, which is in world pixels.
    pub fn new(area: Rect, name: Name, components: &'a Prefab<S::Components>) -> Self {
        Self {
            area,
            name,
            components,
        }
    }
}

/// What a view needs to draw one frame: the last two states, and how far to blend between them.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::draw::Point;
/// use reprise_engine::sim::Simulation;
/// use reprise_engine::stock::Moment;
///
/// /// Where to draw the player, so that it moves smoothly at any frame rate.
/// fn player_position(moment: &Moment<Walk>) -> Option<Point> {
///     assert!((0.0..=1.0).contains(&moment.blend));
///     let before = Point::from(Walk::player(moment.before)?);
///     let now = Point::from(Walk::player(moment.now)?);
///     Some(before.toward(now, moment.blend))
/// }
/// ```
#[non_exhaustive]
pub struct Moment<'a, S: Simulation> {
    /// The level and all else that never changes.
    pub rules: &'a S,
    /// The state a tick before `now`.
    pub before: &'a State<S>,
    /// The newest state.
    pub now: &'a State<S>,
    /// How far the moment is from `before` to `now`, from 0 to 1.
    pub blend: f64,
    /// Whether the run is only a backdrop, which wants no HUD.
    pub is_backdrop: bool,
    /// The player whose screen this is, if it is [theirs alone](View::follow_player).
    pub own_player: Option<usize>,
    /// The application's context, for prompts and debug views.
    pub cx: &'a Context,
}

impl<'a, S: Simulation> Moment<'a, S> {
    /// The moment `blend` of the way from `before` to a run's state, for a scene of your own.
    pub fn new(before: &'a State<S>, run: &'a Run<S>, blend: f64, cx: &'a Context) -> Self {
        Self {
            rules: run.rules(),
            before,
            now: run.state(),
            blend,
            is_backdrop: false,
            own_player: None,
            cx,
        }
    }
}
