//! The start of a level, as a backdrop for menus.

use std::sync::Arc;

use reprise_engine::app::Context;
use reprise_engine::draw::Canvas;
use reprise_engine::sim::{Run, Setup, Simulation};
use reprise_engine::stock::{Presenter, View};
use reprise_engine::value::Vec2;

use crate::rules::{Level, Reprise};
use crate::view::RepriseView;

/// A level at tick 0. Its animations play, but its world is never stepped.
pub(super) struct FirstScreen {
    run: Run<Reprise>,
    presenter: Presenter<RepriseView>,
}

impl FirstScreen {
    pub fn of(level: &Arc<Level>) -> Self {
        let run = Run::new(&Setup::new(Arc::clone(level)));
        Self {
            presenter: Presenter::backdrop(&run),
            run,
        }
    }

    /// Where the hero stands, in screen pixels.
    pub fn hero_feet(&self) -> Vec2 {
        let feet = Reprise::player(self.run.state()).unwrap_or_default();
        let camera = self.presenter.world_position(Vec2::ZERO);
        feet - camera
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.presenter.view.update(&self.run, cx);
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.presenter.draw(&self.run, cx, canvas, blend);
    }
}
