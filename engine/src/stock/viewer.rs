//! A playback with its picture and its ghosts. Play, the theatre and export are built on it.

use super::{Ghosts, Presenter, View};
use crate::app::Context;
use crate::draw::Canvas;
use crate::replay::Playback;
use crate::sim::{Frame, Run, Simulation, TICKS_PER_SECOND};
use crate::value::Name;

/// After a seek, a view is shown this much of the past, to settle its camera and its particles.
const WARM_UP_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// Keeps a playback, its view and its ghosts at the same tick.
#[doc(hidden)]
pub struct Viewer<V: View> {
    pub playback: Playback<V::Game>,
    pub presenter: Presenter<V>,
    pub ghosts: Ghosts<V::Game>,
}

impl<V: View> Viewer<V> {
    pub fn new(playback: Playback<V::Game>, mut ghosts: Ghosts<V::Game>) -> Self {
        ghosts.follow(playback.tick());
        Self {
            presenter: Presenter::new(playback.run()),
            playback,
            ghosts,
        }
    }

    pub fn run(&self) -> &Run<V::Game> {
        self.playback.run()
    }

    pub fn tick(&self) -> u32 {
        self.playback.tick()
    }

    /// The last tick that a seek gets to without holding up a frame.
    pub fn seekable_until(&self) -> u32 {
        self.playback
            .seekable_until()
            .min(self.ghosts.seekable_until())
    }

    /// Plays the next frame. At the end it returns `false`, and only the view moves on.
    pub fn step(&mut self, cx: &mut Context) -> bool {
        let has_stepped = self.step_with(cx, Playback::step);
        self.ghosts.follow(self.tick());
        has_stepped
    }

    /// Plays a new frame, in place of all that came after the current tick.
    pub fn record(&mut self, frame: Frame<<V::Game as Simulation>::Action>, cx: &mut Context) {
        self.step_with(cx, |playback| playback.record(frame));
        self.ghosts.follow(self.tick());
    }

    /// Brings ghosts that have just been added to the current tick.
    pub fn sync_ghosts(&mut self) {
        self.ghosts.follow(self.tick());
    }

    /// Lets the view move on while the run stands still.
    pub fn stand_still(&mut self, cx: &mut Context) {
        self.step_with(cx, Playback::stand_still);
        self.ghosts.follow(self.tick());
    }

    /// Goes to a tick, or to the end if that comes first, and makes no sound.
    pub fn seek(&mut self, tick: u32, cx: &mut Context) {
        self.playback.seek(tick);
        let target = self.tick();
        self.playback.seek(target.saturating_sub(WARM_UP_TICKS));
        self.presenter = Presenter::new(self.run());
        cx.muted(|cx| {
            for _ in self.tick()..target {
                self.step_with(cx, Playback::step);
            }
        });
        self.ghosts.follow(target);
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let moment = self.presenter.moment(self.run(), cx, blend);
        self.presenter.view.draw(&moment, canvas);
        let world = &mut canvas.seen_from(self.presenter.view.camera(blend));
        self.ghosts.draw::<V>(&moment, world);
        if cx.preferences().timer {
            self.ghosts.draw_gaps(&self.playback, canvas);
        }
    }

    pub fn music(&self) -> Option<Name> {
        self.presenter.view.music(self.run().rules())
    }

    /// Advances the playback by `step`, and lets the view follow.
    fn step_with<T>(
        &mut self,
        cx: &mut Context,
        step: impl FnOnce(&mut Playback<V::Game>) -> T,
    ) -> T {
        self.presenter.save_previous_state(self.playback.run());
        let level_index = self.run().state().level_index();
        let result = step(&mut self.playback);
        if self.run().state().level_index() != level_index {
            self.presenter = Presenter::new(self.run());
        }
        self.presenter.view.update(self.playback.run(), cx);
        result
    }
}
