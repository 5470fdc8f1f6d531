//! The scene stack, and the fixed-step loop that updates and draws it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::frame_times::FrameTimes;
use super::notices::Notices;
use super::tidying::tidy_up;
use super::user_bindings::UserBindings;
use super::worker::Worker;
use super::{Context, Cue, ErrorTopic, Folders, Global, Next, Saved, Scene, Screen, Settings};
use crate::assets::{Assets, Image};
use crate::draw::{Canvas, DrawList, SCREEN};
use crate::files::Live;
use crate::input::{Bindings, Mapper, PLAY, PadKind, RawInput};
use crate::sim::Simulation;
use crate::value::{Name, Rect, Vec2};
use crate::{Result, jobs, profile};

/// How long the curtain takes to uncover a new scene. The scene already runs meanwhile.
const CURTAIN_TICKS: u8 = 14;
const FULL_SPEED_PERCENT: u8 = 100;

/// A stack of scenes, with all that they share.
///
/// Dropping it unloads the scenes, and waits for their files to be saved.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Folders};
/// use reprise_engine::stock::{self, OptionsScreen};
/// use std::time::Duration;
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let first = Box::new(OptionsScreen::default());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), first)?;
///
/// app.advance(Duration::from_millis(20));
/// assert!(!app.draw().quads().is_empty());
/// app.close();
/// assert!(!app.is_running());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct App {
    pub(super) cx: Context,
    /// The stack, with the top scene last.
    pub(super) scenes: Vec<Box<dyn Scene>>,
    /// The last scene to leave the stack empty. A page cannot quit, and so starts it again.
    #[cfg(page)]
    pub(crate) last_scene: Option<Box<dyn Scene>>,
    clock: Clock,
    live_assets: Live<Assets>,
    draw_list: DrawList,
    window_size: Vec2,
    /// The least room that holds both a scene's canvas and the game's picture.
    min_size: Vec2,
    curtain_ticks_left: u8,
    /// Whether the top scene is a question that closing the window brought up.
    is_asking_to_close: bool,
    /// `None` while the graph of frame times is hidden.
    frame_times: Option<FrameTimes>,
}

impl App {
    /// Loads the assets and the bindings, and starts the first scene.
    ///
    /// `base` has the game's controls. The game's `bindings/default.ron` changes it, and then the
    /// user's file does.
    ///
    /// # Errors
    /// If the built-in default bindings are broken, or the built-in assets are needed and broken.
    /// A broken file on the disk is shown as a notice instead.
    pub fn new(folders: Folders, base: Bindings, first: Box<dyn Scene>) -> Result<Self> {
        let mut notices = Notices::new();
        let mut live_assets = Live::spawn(&folders.data, Assets::load);
        let bindings_file = UserBindings::new(&folders, base)?;
        let assets = match live_assets.wait_for_first() {
            Ok(assets) => assets,
            Err(error) => {
                let note = "The built-in art and sound are in use until this is fixed.";
                notices.show_error(ErrorTopic::Assets, error, note);
                Assets::load(&folders.data.without_overlay())?
            }
        };
        let cx = Context {
            input: Mapper::new(bindings_file.defaults.clone()),
            settings: Saved::open(folders.home.settings(), &notices.notifier),
            preferences: Saved::open(folders.home.preferences(), &notices.notifier),
            folders,
            screen: Screen::default(),
            assets: Arc::new(assets),
            notices,
            bindings_file,
            worker: Worker::new("worker"),
            exporter: Worker::new("exporter"),
            own_player: None,
            cues: Vec::new(),
            save_files: Vec::new(),
            debug_views: BTreeSet::new(),
        };
        let mut app = Self {
            cx,
            scenes: Vec::new(),
            #[cfg(page)]
            last_scene: None,
            clock: Clock::default(),
            live_assets,
            draw_list: DrawList::default(),
            window_size: SCREEN,
            min_size: SCREEN,
            curtain_ticks_left: 0,
            is_asking_to_close: false,
            frame_times: None,
        };
        app.cx.read_labels();
        app.cx.wait_for_bindings();
        app.change_scene(Next::Push(first));
        // The first scene appears with no curtain.
        app.curtain_ticks_left = 0;
        Ok(app)
    }

    /// Whether any scene is left.
    pub fn is_running(&self) -> bool {
        !self.scenes.is_empty()
    }

    /// Ends the application, unless a scene has a question to ask first.
    ///
    /// A second call, while that question is showing, ends the application anyway.
    pub fn close(&mut self) {
        match self.find_closing_question() {
            Some((scenes_above, question)) if !self.is_asking_to_close => {
                self.change_scene(Next::Pop(scenes_above));
                self.change_scene(Next::Push(question));
                self.is_asking_to_close = true;
            }
            _ => self.change_scene(Next::Pop(usize::MAX)),
        }
    }

    /// Finds the topmost scene with a question. Returns how many are above it, and the question.
    fn find_closing_question(&mut self) -> Option<(usize, Box<dyn Scene>)> {
        for (scenes_above, scene) in self.scenes.iter_mut().rev().enumerate() {
            if let Some(question) = scene.question_before_closing() {
                return Some((scenes_above, question));
            }
        }
        None
    }

    /// Makes room for a game whose [picture](crate::stock::View::SIZE) is not of the usual size.
    ///
    /// The window is then as small as it can be, until it is resized.
    pub fn set_picture_size(&mut self, size: Vec2) {
        self.min_size = Self::min_size_for(size);
        self.resize(self.min_size);
    }

    pub(crate) fn min_size_for(picture: Vec2) -> Vec2 {
        Vec2::new(picture.x.max(SCREEN.x), picture.y.max(SCREEN.y))
    }

    #[cfg(feature = "window")]
    pub(crate) fn min_size(&self) -> Vec2 {
        self.min_size
    }

    /// Sets the window's size in pixels. At first the window is as large as the picture.
    pub fn resize(&mut self, window: Vec2) {
        self.window_size = window;
        let screen = self.viewport().size();
        self.cx.screen.size = screen;
        (_, self.cx.screen.scale) = Canvas::fit(SCREEN, screen);
    }

    /// Where the picture is in the window: in the middle, at the largest whole scale that fits.
    pub fn viewport(&self) -> Rect {
        let (area, _) = Canvas::fit(self.min_size, self.window_size);
        area
    }

    /// Takes in a raw event, which counts from the next tick.
    pub fn handle(&mut self, mut event: RawInput) {
        if let RawInput::PadConnected(_, kind) = event {
            self.cx.notices.notifier.toast(match kind {
                PadKind::Unknown => "An unknown pad is connected: bind its buttons under Controls",
                _ => "A pad is connected: press a button to use it",
            });
        }
        // Scenes get the pointer in pixels of the picture, not of the window.
        if let RawInput::MouseMoved(pixel) = &mut event {
            self.cx.screen.pointer = *pixel - self.viewport().min;
            *pixel = self.cx.screen.pointer_in(SCREEN);
        }
        self.cx.input.handle(event);
    }

    /// Lets real time pass, and runs the ticks that are due.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(frame_times) = &mut self.frame_times {
            frame_times.add(elapsed);
        }
        // The user's speed option slows only play, and not the menus.
        let speed_percent = match self.scenes.last() {
            Some(top) if top.context() == PLAY && top.can_be_slowed() => {
                self.cx.input.bindings().options.speed
            }
            _ => FULL_SPEED_PERCENT,
        };
        let due_ticks = self.clock.advance(elapsed, speed_percent);
        for _ in 0..due_ticks {
            self.tick();
        }
    }

    /// Runs one tick now.
    pub fn tick(&mut self) {
        profile::scoped("update", || {
            self.curtain_ticks_left = self.curtain_ticks_left.saturating_sub(1);
            self.cx.settings.refresh();
            self.cx.preferences.refresh();
            self.cx.poll_bindings();
            self.poll_assets();
            self.cx.input.tick();
            if let Some((player, has_joined)) = self.cx.input.seat_change() {
                let news = if has_joined {
                    "has joined"
                } else {
                    "is unplugged"
                };
                self.cx
                    .notify(format_args!("The pad of player {} {news}", player + 1));
            }
            self.cx.save_changed_labels();
            self.handle_global_actions();
            self.update_scenes();
            self.cx.notices.tick();
        });
    }

    /// Draws the present moment, as a list of quads.
    pub fn draw(&mut self) -> &DrawList {
        self.draw_layers(Layers::All)
    }

    /// Draws the present moment in software.
    pub fn pixels(&mut self) -> Image {
        self.draw().rasterise()
    }

    /// Like [`pixels`](Self::pixels), without notices, frame times or the curtain between scenes.
    pub fn screenshot(&mut self) -> Image {
        self.draw_layers(Layers::ScenesOnly).rasterise()
    }

    /// The assets in use. A reload replaces the `Arc`, so comparing pointers detects one.
    #[cfg(any(feature = "window", page))]
    pub(crate) fn assets(&self) -> Arc<Assets> {
        Arc::clone(&self.cx.assets)
    }

    /// The sounds that scenes have asked for since the last call.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = Name> {
        self.take_cues().map(|cue| cue.name)
    }

    /// Like [`take_sounds`](Self::take_sounds), with each one's volume, pitch and pan.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cx.take_cues()
    }

    /// The tune that should be playing.
    pub fn music(&self) -> Option<Name> {
        self.scenes.iter().rev().find_map(|scene| scene.music())
    }

    /// The user's options for sound and picture.
    pub fn settings(&self) -> Settings {
        *self.cx.settings()
    }

    /// Switches the fullscreen option off again, and tells the user why.
    #[cfg(any(feature = "window", page))]
    pub(crate) fn refuse_fullscreen(&mut self, cause: &str) {
        let warning = crate::Error::new(format_args!("fullscreen is not possible, as {cause}"));
        self.cx.notices.notifier.warn(&warning);
        self.cx.toggle_fullscreen();
    }

    /// The messages and errors that are on screen.
    pub fn notices(&self) -> Vec<String> {
        self.cx.notices.texts()
    }

    /// Waits until the saves that have been asked for so far are done, or have failed.
    #[doc(hidden)]
    pub fn wait_for_saves(&self) {
        jobs::receive(&self.cx.worker.when_done(), None);
    }

    /// In the background, tidies up after crashes, and then prunes old recordings.
    #[doc(hidden)]
    pub fn tidy_up<S: Simulation>(&self) {
        tidy_up::<S>(&self.cx);
    }

    fn update_scenes(&mut self) {
        let Some((top, covered)) = self.scenes.split_last_mut() else {
            return;
        };
        for scene in covered {
            scene.update_covered(&mut self.cx);
        }
        let next = top.update(&mut self.cx);
        self.change_scene(next);
    }

    fn draw_layers(&mut self, layers: Layers) -> &DrawList {
        let last_quad_count = self.draw_list.quads().len();
        let mut whole =
            Canvas::with_size(&mut self.draw_list, &self.cx.assets, self.cx.screen.size, 1);
        let mut canvas = whole.centred(SCREEN);
        profile::scoped("draw", || {
            draw_scenes(&self.scenes, &self.cx, &mut canvas, self.clock.blend());
            if layers == Layers::All {
                canvas
                    .whole()
                    .wipe(f64::from(self.curtain_ticks_left) / f64::from(CURTAIN_TICKS));
                if let Some(frame_times) = &self.frame_times {
                    frame_times.draw(last_quad_count, &mut canvas);
                }
                let top_scene = self.scenes.last();
                let area = top_scene.and_then(|scene| scene.notice_area(&self.cx));
                self.cx.notices.draw(area, &mut canvas);
            }
        });
        &self.draw_list
    }

    pub(crate) fn change_scene(&mut self, next: Next) {
        let (pop_count, entering) = match next {
            Next::Stay => return,
            Next::Push(scene) => (0, Some(scene)),
            Next::Pop(count) => (count, None),
            Next::Replace(scene) => (1, Some(scene)),
            Next::PopAndPush(count, scene) => (count, Some(scene)),
        };
        self.is_asking_to_close = false;
        let kept_count = self.scenes.len().saturating_sub(pop_count);
        let leaving = self.scenes.split_off(kept_count);

        let only_overlays_change = leaving
            .iter()
            .chain(&entering)
            .all(|scene| scene.is_overlay());
        if !only_overlays_change {
            self.curtain_ticks_left = CURTAIN_TICKS;
        }
        for mut scene in leaving.into_iter().rev() {
            scene.unload(&mut self.cx);
            #[cfg(page)]
            if kept_count == 0 && entering.is_none() {
                self.last_scene = Some(scene);
            }
        }
        if let Some(mut scene) = entering {
            scene.load(&mut self.cx);
            self.scenes.push(scene);
        }
        if let Some(top) = self.scenes.last() {
            self.cx.input.enter(top.context());
        }
    }

    /// Switches to reloaded assets, if their files have changed.
    fn poll_assets(&mut self) {
        match self.live_assets.poll() {
            Some(Ok(assets)) => {
                self.cx.assets = Arc::new(assets);
                self.cx.notices.clear_error(ErrorTopic::Assets);
            }
            Some(Err(error)) => {
                let note = "The last good art and sound stay in use until this is fixed.";
                self.cx.notices.show_error(ErrorTopic::Assets, error, note);
            }
            None => {}
        }
    }

    fn handle_global_actions(&mut self) {
        self.cx.handle_global_toggles();
        if self.cx.input.pressed_if_known(Global::ShowFrameTimes) {
            self.frame_times = match self.frame_times {
                Some(_) => None,
                None => Some(FrameTimes::default()),
            };
        }
        if self.cx.input.pressed_if_known(Global::Screenshot) {
            let draw_list = self.draw_layers(Layers::ScenesOnly).clone();
            self.cx.save_screenshot(draw_list);
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.change_scene(Next::Pop(usize::MAX));
    }
}

/// How much of the application to draw.
#[derive(Clone, Copy, PartialEq)]
enum Layers {
    ScenesOnly,
    /// The scenes, and over them the curtain, the frame times and the notices.
    All,
}

/// Draws the top scene. If that is an overlay, the nearest scene that is not one goes under it.
fn draw_scenes(scenes: &[Box<dyn Scene>], cx: &Context, canvas: &mut Canvas, blend: f64) {
    let Some((top, covered)) = scenes.split_last() else {
        return;
    };
    if top.is_overlay()
        && let Some(background) = covered.iter().rfind(|scene| !scene.is_overlay())
    {
        // A covered scene stands still, and blending would jitter it between its last two ticks.
        background.draw(cx, canvas, 1.0);
    }
    top.draw(cx, canvas, blend);
}
