use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::frame_times::FrameTimes;
use super::notices::Notices;
use super::user_bindings::UserBindings;
use super::worker::Worker;
use super::{Context, Folders, Global, Next, Saved, Scene, Screen, Settings, Topic, say};
use crate::assets::{Assets, Image};
use crate::draw::{Canvas, DrawList, SCREEN};
use crate::files::Live;
use crate::input::{Bindings, Mapper, PLAY, RawInput};
use crate::sim::{Simulation, clock};
use crate::value::{Name, Rect, Vec2};
use crate::wording::count;
use crate::{Result, profile, replay};

/// How long a new screen takes to be uncovered. It plays meanwhile.
const CURTAIN_TICKS: u8 = 14;

/// A stack of scenes, with all that they share. Dropping it unloads them and waits for their files to be saved.
pub struct App {
    cx: Context,
    scenes: Vec<Box<dyn Scene>>,
    clock: Clock,
    live_assets: Live<Assets>,
    list: DrawList,
    window: Vec2,
    curtain_ticks: u8,
    is_asking_to_close: bool,
    /// While they are shown.
    frame_times: Option<FrameTimes>,
}

impl App {
    /// Loads the assets and the bindings, and starts the first scene.
    ///
    /// `base` has the game's controls. The game's `bindings/default.ron` changes it, and then the user's file.
    pub fn new(folders: Folders, base: Bindings, first: Box<dyn Scene>) -> Result<Self> {
        let mut notices = Notices::new();
        let mut live_assets = Live::spawn(&folders.data, Assets::load);
        let bindings_file = UserBindings::new(&folders, base)?;
        let assets = live_assets.first().or_else(|error| {
            notices.show_error(
                Topic::Assets,
                error,
                "The built-in art and sound are in use until this is mended.",
            );
            Assets::load(&folders.data.without_overlay())
        })?;
        let cx = Context {
            input: Mapper::new(bindings_file.defaults.clone()),
            settings: Saved::open(folders.home.settings(), &notices.notifier),
            folders,
            screen: Screen::default(),
            assets: Arc::new(assets),
            notices,
            bindings_file,
            worker: Worker::new(),
            sounds: Vec::new(),
            inspecting: BTreeSet::new(),
        };
        let mut app = Self {
            cx,
            scenes: Vec::new(),
            clock: Clock::default(),
            live_assets,
            list: DrawList::default(),
            window: SCREEN,
            curtain_ticks: 0,
            is_asking_to_close: false,
            frame_times: None,
        };
        app.cx.read_labels();
        app.cx.follow_bindings(true);
        app.go(Next::Push(first));
        app.curtain_ticks = 0;
        Ok(app)
    }

    /// Whether any scene is left.
    pub fn is_running(&self) -> bool {
        !self.scenes.is_empty()
    }

    /// Ends the application, unless a scene has something to ask first. While that is being asked, it ends it anyway.
    pub fn close(&mut self) {
        let mut scenes = self.scenes.iter_mut().rev().enumerate();
        match scenes.find_map(|(above, scene)| Some((above, scene.question_before_closing()?))) {
            Some((above, question)) if !self.is_asking_to_close => {
                self.go(Next::Pop(above));
                self.go(Next::Push(question));
                self.is_asking_to_close = true;
            }
            _ => self.go(Next::Pop(usize::MAX)),
        }
    }

    /// Says how large the window is. At first it is as large as the picture.
    pub fn resize(&mut self, window: Vec2) {
        self.window = window;
        self.cx.screen.scale = (window.x / SCREEN.x).min(window.y / SCREEN.y).max(1);
    }

    /// Where the picture is in the window: in the middle, at the largest whole scale that fits.
    pub fn viewport(&self) -> Rect {
        let size = SCREEN * self.cx.screen.scale;
        Rect::at((self.window - size) / 2, size)
    }

    /// Takes in a raw event. It counts from the next tick.
    pub fn handle(&mut self, mut event: RawInput) {
        if let RawInput::PadConnected(..) = event {
            self.cx
                .notices
                .notifier
                .toast("A pad is connected: press a button to use it");
        }
        if let RawInput::MouseMoved(pixel) = &mut event {
            self.cx.screen.pointer = *pixel - self.viewport().min;
            *pixel = self.cx.screen.pointer / self.cx.screen.scale;
        }
        self.cx.input.handle(event);
    }

    /// Lets real time pass, and runs the ticks that are due.
    pub fn advance(&mut self, elapsed: Duration) {
        self.frame_times
            .iter_mut()
            .for_each(|times| times.add(elapsed));
        let is_playing = self
            .scenes
            .last()
            .is_some_and(|scene| scene.context() == PLAY);
        let speed = if is_playing {
            self.cx.input.bindings().options.speed
        } else {
            100
        };
        (0..self.clock.advance(elapsed, speed)).for_each(|_| self.tick());
    }

    /// Runs one tick now.
    pub fn tick(&mut self) {
        profile::scoped("update", || {
            self.curtain_ticks = self.curtain_ticks.saturating_sub(1);
            self.cx.follow_bindings(false);
            self.follow_assets();
            self.cx.input.tick();
            self.cx.save_new_labels();
            self.do_global_actions();
            if let Some((top, covered)) = self.scenes.split_last_mut() {
                covered
                    .iter_mut()
                    .for_each(|scene| scene.update_covered(&mut self.cx));
                let next = top.update(&mut self.cx);
                self.go(next);
            }
            self.cx.notices.tick();
        });
    }

    /// Draws the present moment.
    pub fn draw(&mut self) -> &DrawList {
        self.draw_scenes(true)
    }

    /// Draws the present moment in software.
    pub fn pixels(&mut self) -> Image {
        let assets = self.assets();
        self.draw().rasterise(assets.atlas())
    }

    /// Like [`pixels`](Self::pixels), without notices, frame times or the curtain between scenes.
    pub fn screenshot(&mut self) -> Image {
        let assets = self.assets();
        self.draw_scenes(false).rasterise(assets.atlas())
    }

    /// The assets in use. After a reload this is another `Arc`.
    pub(crate) fn assets(&self) -> Arc<Assets> {
        Arc::clone(&self.cx.assets)
    }

    /// The sounds that scenes have asked for since the last call.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = Name> {
        self.cx.take_sounds()
    }

    /// The tune that should be playing.
    pub fn music(&self) -> Option<Name> {
        self.scenes.iter().rev().find_map(|scene| scene.music())
    }

    /// The user's options for sound and picture.
    pub fn settings(&self) -> Settings {
        *self.cx.settings()
    }

    /// The messages and errors that are on screen.
    pub fn notices(&self) -> Vec<String> {
        self.cx.notices.texts()
    }

    /// In the background, recovers what a crash left and then prunes old recordings.
    pub(crate) fn tidy_recordings<S: Simulation>(&self) {
        let (Folders { data, home, .. }, notifier) =
            (self.cx.folders.clone(), self.cx.notices.notifier.clone());
        self.cx.worker.run("recover recordings", move || {
            for recovered in replay::recover::<S>(&home, &data) {
                match recovered {
                    Ok((path, ticks)) => notifier.file(
                        &format!("Recovered {} of an interrupted run:", clock(ticks)),
                        &path,
                    ),
                    Err(error) => {
                        notifier.warn(&error.help("this interrupted recording is left as it is"))
                    }
                }
            }
            // Pruning can take seconds and is safe to cut short, so nothing waits for it.
            let _ = std::thread::Builder::new()
                .name("pruner".to_owned())
                .spawn(move || match replay::prune::<S>(&home, &data) {
                    0 => {}
                    pruned => say(format_args!(
                        "Deleted {} past the cap",
                        count(pruned, "old automatic recording")
                    )),
                });
        });
    }

    fn draw_scenes(&mut self, with_notices: bool) -> &DrawList {
        let (scale, last_quads) = (self.cx.screen.scale, self.list.quads().len());
        let mut canvas = Canvas::new(&mut self.list, &self.cx.assets, scale);
        profile::scoped("draw", || {
            let lowest = self
                .scenes
                .iter()
                .rposition(|scene| !scene.is_overlay())
                .unwrap_or(0);
            let shown = self.scenes[lowest..].iter().rev().enumerate().rev();
            // Of several overlays, only the topmost shows.
            for (depth, scene) in shown.filter(|(depth, scene)| *depth == 0 || !scene.is_overlay())
            {
                // A covered scene stands still, and would shiver between its last two ticks.
                scene.draw(
                    &self.cx,
                    &mut canvas,
                    if depth == 0 { self.clock.blend() } else { 1.0 },
                );
            }
            if with_notices {
                canvas.curtain(f64::from(self.curtain_ticks) / f64::from(CURTAIN_TICKS));
                self.frame_times
                    .iter()
                    .for_each(|times| times.draw(last_quads, &mut canvas));
                self.cx.notices.draw(&mut canvas);
            }
        });
        &self.list
    }

    fn go(&mut self, next: Next) {
        let (leaving, coming) = match next {
            Next::Stay => return,
            Next::Push(scene) => (0, Some(scene)),
            Next::Pop(count) => (count, None),
            Next::Replace(scene) => (1, Some(scene)),
        };
        self.is_asking_to_close = false;
        let staying = self.scenes.len().saturating_sub(leaving);
        if self.scenes[staying..]
            .iter()
            .chain(&coming)
            .any(|scene| !scene.is_overlay())
        {
            self.curtain_ticks = CURTAIN_TICKS;
        }
        self.scenes
            .drain(staying..)
            .rev()
            .for_each(|mut scene| scene.unload(&mut self.cx));
        if let Some(mut scene) = coming {
            scene.load(&mut self.cx);
            self.scenes.push(scene);
        }
        if let Some(top) = self.scenes.last() {
            self.cx.input.enter(top.context());
        }
    }

    fn follow_assets(&mut self) {
        match self.live_assets.poll() {
            Some(Ok(assets)) => {
                self.cx.assets = Arc::new(assets);
                self.cx.notices.clear_error(Topic::Assets);
            }
            Some(Err(error)) => {
                self.cx.notices.show_error(
                    Topic::Assets,
                    error,
                    "The last good art and sound stay in use until this is mended.",
                );
            }
            None => {}
        }
    }

    fn do_global_actions(&mut self) {
        self.cx.follow_switches();
        if self.cx.input.pressed_if_known(Global::ShowFrameTimes) {
            self.frame_times = self.frame_times.is_none().then(FrameTimes::default);
        }
        if self.cx.input.pressed_if_known(Global::Screenshot) {
            let list = self.draw_scenes(false).clone();
            self.cx.save_screenshot(list);
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.go(Next::Pop(usize::MAX));
    }
}
