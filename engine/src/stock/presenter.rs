//! A view, with what it takes to draw between two ticks.

use super::{Moment, View};
use crate::app::Context;
use crate::draw::Canvas;
use crate::sim::{Run, State};
use crate::value::Vec2;

/// A view, with the earlier state that it blends from.
#[doc(hidden)]
pub struct Presenter<V: View> {
    pub view: V,
    is_backdrop: bool,
    own_player: Option<usize>,
    before: State<V::Game>,
}

impl<V: View> Presenter<V> {
    pub fn new(run: &Run<V::Game>) -> Self {
        Self {
            view: V::new(run),
            is_backdrop: false,
            own_player: None,
            before: run.state().clone(),
        }
    }

    /// A presenter for a run that is only a backdrop, and so has no HUD.
    pub fn backdrop(run: &Run<V::Game>) -> Self {
        Self {
            is_backdrop: true,
            ..Self::new(run)
        }
    }

    /// A presenter for a screen that is one player's alone.
    pub fn for_player(player: usize, run: &Run<V::Game>) -> Self {
        let mut presenter = Self::new(run);
        presenter.own_player = Some(player);
        presenter.view.follow_player(player);
        presenter
    }

    /// Keeps the current state to blend from. Call this just before a step.
    pub fn save_previous_state(&mut self, run: &Run<V::Game>) {
        self.before.clone_from(run.state());
    }

    /// What the view needs to draw the run, `blend` of the way through its last tick.
    pub fn moment<'a>(
        &'a self,
        run: &'a Run<V::Game>,
        cx: &'a Context,
        blend: f64,
    ) -> Moment<'a, V::Game> {
        Moment {
            is_backdrop: self.is_backdrop,
            own_player: self.own_player,
            ..Moment::new(&self.before, run, blend, cx)
        }
    }

    pub fn draw(&self, run: &Run<V::Game>, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.view.draw(&self.moment(run, cx, blend), canvas);
    }

    /// The place in the world that a pixel of the picture shows.
    pub fn world_position(&self, pixel: Vec2) -> Vec2 {
        self.view.camera(1.0).pixel() + pixel
    }
}
