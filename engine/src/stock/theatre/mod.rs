//! The theatre: watch a replay, scrub it, look into it, edit it, or take over from it.

mod actions;
mod bar;
mod drawing;
mod editing;
mod inspector;
mod layout;
mod roll;
mod saving;
mod steering;
mod transport;

use std::path::Path;

pub(super) use actions::{Roll, Theatre};
use bar::Bar;
use inspector::Inspector;
use layout::Layout;
use roll::{Grid, PianoRoll};
use saving::Saving;
use transport::Transport;

use super::{Ghosts, View, Viewer};
use crate::Result;
use crate::app::{Context, Next, Scene, Topic};
use crate::draw::Canvas;
use crate::files::{Data, Live};
use crate::replay::{LoadedReplay, Route};
use crate::sim::{Action, Simulation, TICKS_PER_SECOND};
use crate::value::{Name, Vec2};

type GameAction<V> = <<V as View>::Game as Simulation>::Action;

const PATH_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Shows a replay. Its frames take the path that live ones do, and live input never joins them.
///
/// When the file or its linked level is saved, it is reloaded at the same tick.
///
/// ```no_run
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::Scene;
/// use reprise_engine::{files::Data, sim::Simulation, stock::Watch};
///
/// let data = Data::new(Walk::files());
/// let scene: Box<dyn Scene> = Box::new(Watch::<WalkView>::new("best.replay", &data)?);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Watch<V: View> {
    live: Live<LoadedReplay<V::Game>>,
    /// The replay as it is in its file.
    loaded: LoadedReplay<V::Game>,
    viewer: Viewer<V>,
    transport: Transport,
    bar: Bar,
    roll: PianoRoll<GameAction<V>>,
    inspector: Option<Inspector>,
    /// The row of the picture that the player starts on.
    floor_y: i32,
    /// The path shows while the roll is open, unless the user has turned that round.
    is_path_toggled: bool,
    /// The coming path, while it is shown, and the tick that it is from.
    path: Option<(u32, Route)>,
    has_warned_of_desync: bool,
    is_edited: bool,
    saving: Saving<GameAction<V>>,
}

impl<V: View> Watch<V> {
    /// Opens a replay of either form.
    pub fn new(path: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let mut live = LoadedReplay::follow(path.as_ref(), data);
        Ok(Self::of(live.first()?, live))
    }

    pub(super) fn of(loaded: LoadedReplay<V::Game>, live: Live<LoadedReplay<V::Game>>) -> Self {
        let viewer = Viewer::<V>::new(loaded.playback.clone(), Ghosts::default());
        let start = V::Game::player(viewer.run().state())
            .map(|at| at - viewer.presenter.world_position(Vec2::ZERO));
        Self {
            viewer,
            floor_y: start.unwrap_or_default().y,
            live,
            loaded,
            transport: Transport::default(),
            bar: Bar::default(),
            roll: PianoRoll::default(),
            inspector: None,
            is_path_toggled: false,
            path: None,
            has_warned_of_desync: false,
            is_edited: false,
            saving: Saving::default(),
        }
    }

    pub(crate) fn loaded(&self) -> &LoadedReplay<V::Game> {
        &self.loaded
    }

    pub(crate) fn beside(mut self, ghosts: Ghosts<V::Game>) -> Self {
        self.viewer.ghosts = ghosts;
        self
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(
            cx.screen,
            self.roll.width(),
            self.bar.is_shown() && Layout::bar_hides(cx.screen, self.floor_y),
        )
    }

    fn position(&self) -> u32 {
        self.transport.position(&self.viewer)
    }

    fn go_to(&mut self, tick: u32, cx: &mut Context) {
        self.transport.go_to(tick, &mut self.viewer, cx);
    }

    fn pointed_place(&self, layout: Layout) -> Option<Vec2> {
        layout
            .picture_pointer()
            .map(|pixel| self.viewer.presenter.world_position(pixel))
    }

    fn follow_tick(&mut self, cx: &Context) {
        let (playback, tick) = (&self.viewer.playback, self.viewer.tick());
        if self.roll.is_open {
            self.roll
                .follow(self.position(), Grid::new::<GameAction<V>>(self.layout(cx)));
        }
        let known = self.path.take().filter(|(from, _)| *from == tick);
        self.path = (self.is_path_toggled != self.roll.is_open)
            .then(|| known.unwrap_or_else(|| (tick, playback.route(PATH_TICKS))));
    }
}

impl<V: View> Scene for Watch<V> {
    fn context(&self) -> &'static str {
        Theatre::CONTEXT
    }

    fn load(&mut self, cx: &mut Context) {
        self.viewer.ghosts.warn_of_strangers(
            &self.loaded.level,
            &self.loaded.setup,
            &cx.notices.notifier,
        );
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.follow_file(cx);
        let (layout, is_busy) = (
            self.layout(cx),
            self.transport.is_paused || self.roll.is_open,
        );
        if let Some(tick) = self.bar.update(&self.viewer.playback, layout, is_busy, cx) {
            self.go_to(tick, cx);
        }
        let next = self.read_mail(cx).or_else(|| self.work_roll(layout, cx));
        let next = next.or_else(|| {
            self.asked(layout, cx)
                .and_then(|action| self.act(action, cx))
        });
        if next.is_none() && !self.bar.is_dragged {
            self.transport.advance(&mut self.viewer, cx);
        }
        self.follow_tick(cx);
        next.unwrap_or(Next::Stay)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.draw_all(cx, canvas, blend);
    }

    fn music(&self) -> Option<Name> {
        self.viewer.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.clear_error(Topic::Replay);
        if self.is_edited {
            self.rescue_edits(cx);
        }
    }
}
