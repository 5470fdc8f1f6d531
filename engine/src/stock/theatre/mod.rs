//! The theatre: watch a replay, scrub it, look into it, edit it, or take over from it.

mod actions;
mod autosaving;
mod bar;
mod commands;
mod comparing;
mod drawing;
mod editing;
mod help;
mod improving;
mod inspector;
mod layout;
mod notes;
mod roll;
mod saving;
mod timeline;
mod transport;

use std::ops::Range;
use std::path::Path;

pub(super) use actions::{Roll, STUDY_BINDINGS, Study, Theatre};
use autosaving::Autosaving;
use bar::Bar;
use commands::Command;
use comparing::Comparing;
use improving::Improving;
use inspector::Inspector;
use layout::Layout;
use notes::Notes;
use roll::{Grid, PianoRoll};
use saving::Saving;
use transport::Transport;

use super::play::Tools;
use super::{Ghost, Ghosts, Rivals, View, Viewer};
use crate::Result;
use crate::app::{Caption, Context, ErrorTopic, Next, Scene};
use crate::draw::Canvas;
use crate::files::{Data, Live};
use crate::replay::{LoadedReplay, Route};
use crate::sim::{Action, Simulation, TICKS_PER_SECOND};
use crate::value::{Name, Rect, Vec2};

type GameAction<V> = <<V as View>::Game as Simulation>::Action;

/// How far ahead the player's path is drawn.
const PATH_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Shows a replay. Its frames take the path that live ones do, and live input never joins them.
///
/// When the file or its linked level is saved, it is reloaded at the same tick.
///
/// ```
/// # use reprise_engine::example::{Action, Walk, WalkView};
/// use reprise_engine::app::Scene;
/// use reprise_engine::files::Data;
/// use reprise_engine::replay::{self, Inputs, Replay};
/// use reprise_engine::sim::{Frame, Setup, Simulation};
/// use reprise_engine::stock::Watch;
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("best.replay");
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let mut inputs = Inputs::default();
/// inputs.push(100, Frame::from_iter([Action::Right]))?;
/// Replay::new("meadow", &setup, inputs).save(&path)?;
///
/// let scene = Watch::<WalkView>::new(&path, &Data::new(Walk::files()))?;
/// assert_eq!(scene.context(), "theatre");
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
    /// The row of the picture that the player starts on, which the bar should not hide.
    player_start_y: i32,
    /// Until the user chooses, the path shows while the roll is open.
    path_choice: Option<bool>,
    /// The player's coming path, while it is shown.
    path: Option<ComingPath>,
    has_warned_of_desync: bool,
    /// The tools of the race, if the run was sent to be raced. TakeOver then starts at tick 0.
    ///
    /// Other take-overs get no tools, or the theatre and play could be stacked without end.
    pub(super) challenge: Option<Tools<V::Game>>,
    /// Whether the inputs that are shown differ from the file's.
    is_edited: bool,
    saving: Saving<GameAction<V>>,
    autosaving: Autosaving<GameAction<V>>,
    notes: Notes,
    improving: Option<Improving<GameAction<V>>>,
    rivals: Rivals<V::Game>,
    /// The ghost that the scene was opened to show, or the branch that is being compared with.
    pinned_rival: Option<Ghost<V::Game>>,
    comparing: Option<Comparing<V::Game>>,
    /// The ticks of the stretch that is being studied.
    looped: Option<Range<u32>>,
}

/// Where the player goes next. It is kept until the tick changes, as tracing it takes a while.
struct ComingPath {
    from_tick: u32,
    route: Route,
}

impl<V: View> Watch<V> {
    /// Opens a replay of either form.
    ///
    /// # Errors
    /// If the file cannot be read as a replay of this game, or its level cannot be loaded.
    pub fn new(path: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let mut live = LoadedReplay::follow(path.as_ref(), data);
        Ok(Self::from_loaded(live.wait_for_first()?, live))
    }

    /// `live` brings each later version of the file.
    pub(super) fn from_loaded(
        loaded: LoadedReplay<V::Game>,
        live: Live<LoadedReplay<V::Game>>,
    ) -> Self {
        let viewer = Viewer::<V>::new(loaded.playback.clone(), Ghosts::default());
        let player_start_y = match V::Game::player(viewer.run().state()) {
            Some(player) => (player - viewer.presenter.world_position(Vec2::ZERO)).y,
            None => 0,
        };
        Self {
            rivals: Rivals::new(loaded.level.clone(), loaded.setup.clone()),
            live,
            loaded,
            viewer,
            transport: Transport::default(),
            bar: Bar::default(),
            roll: PianoRoll::default(),
            inspector: None,
            player_start_y,
            path_choice: None,
            path: None,
            has_warned_of_desync: false,
            challenge: None,
            is_edited: false,
            saving: Saving::default(),
            autosaving: Autosaving::default(),
            notes: Notes::default(),
            improving: None,
            pinned_rival: None,
            comparing: None,
            looped: None,
        }
    }

    pub(crate) fn loaded(&self) -> &LoadedReplay<V::Game> {
        &self.loaded
    }

    /// Shows these ghosts beside the replay.
    pub(crate) fn with_ghosts(mut self, ghosts: Ghosts<V::Game>) -> Self {
        self.rivals.list_given(&ghosts);
        self.viewer.ghosts = ghosts;
        self
    }

    fn layout(&self, cx: &Context) -> Layout {
        let is_shown = self.bar.is_shown();
        let has_graph = is_shown && self.comparing.is_some();
        let kept_row = is_shown.then_some(self.player_start_y);
        let roll_width = self.roll.width(self.viewer.run());
        Layout::new(cx.screen, V::SIZE, roll_width, has_graph, kept_row)
    }

    fn grid(&self, layout: Layout) -> Grid {
        Grid::new(layout, self.viewer.run())
    }

    /// The tick that is shown, or soon will be.
    fn position(&self) -> u32 {
        self.transport.position(&self.viewer)
    }

    fn go_to(&mut self, tick: u32, cx: &mut Context) {
        self.transport.go_to(tick, &mut self.viewer, cx);
    }

    /// The world position that the pointer is on, unless a panel is there.
    fn world_pointer(&self, layout: Layout) -> Option<Vec2> {
        let pixel = layout.picture_pointer()?;
        Some(self.viewer.presenter.world_position(pixel))
    }

    /// Lets each part of the theatre act in turn, until one of them changes the scene.
    fn handle_input(&mut self, cx: &mut Context) -> Option<Next> {
        let layout = self.layout(cx);
        let must_show_bar = self.transport.is_paused || self.roll.is_open || self.looped.is_some();
        let playback = &self.viewer.playback;
        if let Some(tick) =
            self.bar
                .update(playback, self.notes.markers(), layout, must_show_bar, cx)
        {
            self.go_to(tick, cx);
        }
        if let Some(next) = self.update_recovery(cx) {
            return Some(next);
        }
        if let Some(next) = self.update_saving(cx) {
            return Some(next);
        }
        if let Some(next) = self.update_notes(cx) {
            return Some(next);
        }
        if let Some(next) = self.update_roll(layout, cx) {
            return Some(next);
        }
        let is_on_inspector = self.update_inspector(layout, cx);
        let is_on_panel = is_on_inspector || layout.roll.contains(layout.pointer());
        match self.requested_command(is_on_panel, layout, cx)? {
            Command::Do(action) => self.run_action(action, cx),
            Command::Study(action) => self.study(action, cx),
            Command::Share => Some(self.share(cx)),
        }
    }

    fn shows_path(&self) -> bool {
        self.path_choice.unwrap_or(self.roll.is_open)
    }

    fn update_path(&mut self) {
        let tick = self.viewer.tick();
        if !self.shows_path() {
            self.path = None;
        } else if self.path.as_ref().is_none_or(|path| path.from_tick != tick) {
            self.path = Some(ComingPath {
                from_tick: tick,
                route: self.viewer.playback.route(PATH_TICKS),
            });
        }
    }
}

impl<V: View> Scene for Watch<V> {
    fn context(&self) -> &'static str {
        Theatre::CONTEXT
    }

    fn load(&mut self, cx: &mut Context) {
        let LoadedReplay { level, setup, .. } = &self.loaded;
        let ghosts = &self.viewer.ghosts;
        ghosts.warn_of_level_mismatches(level, setup, &cx.notices.notifier);
        self.start_autosaving(cx);
        self.look_for_unsaved_edits(cx);
        self.notes.follow(self.loaded.playback.inputs(), cx);
        if let Some(ticks) = self.loop_ticks() {
            self.go_to(ticks.start, cx);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.reload_if_changed(cx);
        self.warn_of_faults(cx);
        self.finish_improving(cx);
        self.update_rivals(cx);
        let next = self.handle_input(cx);
        let tick_before_playing = self.position();
        if next.is_none() && !self.bar.is_dragged {
            self.transport.advance(&mut self.viewer, cx);
        }
        self.update_loop(tick_before_playing, cx);
        self.update_comparison();
        if self.roll.is_open {
            let grid = self.grid(self.layout(cx));
            self.roll.follow(self.position(), grid);
        }
        self.update_path();
        self.update_autosave(cx);
        next.unwrap_or(Next::Stay)
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.update_rivals(cx);
        self.update_autosave(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.draw_all(cx, canvas, blend);
    }

    fn notice_area(&self, cx: &Context) -> Option<Rect> {
        Some(self.layout(cx).free)
    }

    fn music(&self) -> Option<Name> {
        self.viewer.music()
    }

    fn caption(&self) -> Option<Caption> {
        let LoadedReplay { level, setup, .. } = &self.loaded;
        Some(Caption::new(level, setup, self.viewer.playback.length()))
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.clear_error(ErrorTopic::Replay);
        if self.is_edited {
            self.rescue_edits(cx);
        } else {
            self.remove_autosave(cx);
        }
    }
}
