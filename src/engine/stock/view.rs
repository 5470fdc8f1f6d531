use crate::engine::app::Context;
use crate::engine::draw::Canvas;
use crate::engine::input::Controls;
use crate::engine::sim::{Run, Simulation, State};
use crate::engine::value::{Name, Vec2};

/// How a game looks and sounds. It reads the run and cannot change it, so no replay depends on it.
pub trait View: Sized + 'static {
    /// The game that this shows.
    type Game: Simulation;
    /// The window's title.
    const TITLE: &'static str;

    /// Starts afresh: at the start of a run, and after a seek.
    fn new(run: &Run<Self::Game>) -> Self;

    /// Runs once a tick. After a step the run has that step's events, for subscribers.
    fn update(&mut self, _run: &Run<Self::Game>, _cx: &mut Context) {}

    /// Draws a moment.
    fn draw(&self, moment: &Moment<Self::Game>, canvas: &mut Canvas);

    /// The tune of the asset list to loop.
    fn music(&self, _rules: &Self::Game) -> Option<Name> {
        None
    }

    /// The place in the world that a pixel of the picture shows.
    fn world_position(&self, pixel: Vec2) -> Vec2 {
        pixel
    }

    /// Adds the game's actions that are not recorded.
    fn controls(controls: Controls) -> Controls {
        controls
    }
}

/// A moment between two ticks.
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
    /// For prompts and debug views.
    pub cx: &'a Context,
}

/// A view, with the earlier state that it blends from.
pub(crate) struct Stage<V: View> {
    pub view: V,
    is_backdrop: bool,
    before: State<V::Game>,
}

impl<V: View> Stage<V> {
    pub fn new(run: &Run<V::Game>) -> Self {
        Self { view: V::new(run), is_backdrop: false, before: run.state().clone() }
    }

    pub fn backdrop(run: &Run<V::Game>) -> Self {
        Self { is_backdrop: true, ..Self::new(run) }
    }

    /// Call this just before a step.
    pub fn remember(&mut self, run: &Run<V::Game>) {
        self.before.clone_from(run.state());
    }

    pub fn draw(&self, run: &Run<V::Game>, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Self { view, is_backdrop, before } = self;
        view.draw(
            &Moment { rules: run.rules(), before, now: run.state(), blend, is_backdrop: *is_backdrop, cx },
            canvas,
        );
    }
}
