//! The back end for browsers: raw input in, and a draw list and sound cues out.
//!
//! The page's script owns the loop, and calls in with each event. It has no rule, scene or menu.

mod bridge;
mod downloads;
mod input;
mod messages;
mod opening;
mod output;
mod panels;
mod store;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use messages::{Browser, Button, Event, Request};
use opening::Opened;
use output::Output;
use panels::Panels;
use store::{Saving, Store};

use crate::app::{App, Folders, Next, Scene};
use crate::assets::BUILT_IN_FONT;
use crate::files::mount;
use crate::input::{Purpose, RawInput};
use crate::page::{Contents, Player};
use crate::sim::Simulation;
use crate::stock::{self, Hooks, View};
use crate::time::{CLOCKS, Clocks};
use crate::value::Vec2;
use crate::{Error, Result, jobs};

/// The folder of what the page carries and what is dropped on it. A save there is a download.
const PAGE_FOLDER: &str = "/page";
/// Where the page's data files overlay the built-in ones.
const DATA_FOLDER: &str = "/page/data";
/// How long background jobs may go on after each frame.
const JOBS_BUDGET: Duration = Duration::from_millis(1);
/// The words around the picture are brought up to date once in so many frames.
const FRAMES_PER_PANEL_UPDATE: u32 = 6;
const STORE_WARNING: &str = "This browser's store is full or refused, so nothing new will outlast \
                             this page. Download what you want to keep.";

type Handler = Box<dyn FnMut(Event) -> bool>;

thread_local! {
    static HANDLER: RefCell<Option<Handler>> = RefCell::default();
}

/// Starts the game, or has the page say why it cannot. The script's events drive it from then on.
pub(crate) fn start<V: View>(
    first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
    hooks: Hooks<V>,
) {
    std::panic::set_hook(Box::new(|panic| {
        let text = &format!("The game has crashed: {panic}");
        bridge::send(&Request::Failure { text });
    }));
    CLOCKS.get_or_init(|| Clocks {
        since_start: bridge::since_start,
        local_now,
    });
    match Page::<V>::new(first_scene, hooks) {
        Ok(mut page) => HANDLER.set(Some(Box::new(move |event| page.handle(event)))),
        Err(error) => {
            let text = &format!("The game cannot start: {}", panels::describe(&error));
            bridge::send(&Request::Failure { text });
        }
    }
}

/// Returns whether the game has a use for the event.
fn handle(event: Event) -> bool {
    HANDLER.with_borrow_mut(|handler| handler.as_mut().is_some_and(|handle| handle(event)))
}

fn local_now() -> ZonedDateTime {
    let (milliseconds, offset_seconds) = bridge::ask(&Request::Date);
    let zone = TimeZone::fixed(Offset::from_seconds(offset_seconds).unwrap_or(Offset::UTC));
    let now = Timestamp::from_millisecond(milliseconds).unwrap_or_default();
    now.to_zoned_datetime(zone)
}

fn read_block(id: &str) -> String {
    let text = bridge::send_bytes(&Request::Block { id }, &[]);
    String::from_utf8(text).expect("the script encodes text as UTF-8")
}

/// A page cannot read its own file, so a new one is made around the same wasm.
fn own_player() -> Player {
    Player::around(&read_block("player"))
}

/// A game that is running in a page.
struct Page<V: View> {
    app: App,
    hooks: Hooks<V>,
    /// The game's own first scene, while a run or a level is shown before it.
    first_scene: Option<Box<dyn Scene>>,
    home_store: Store,
    page_store: Store,
    /// The run or the level that the page was made for, or that was last dropped on it.
    opened: Option<Opened>,
    /// How many scenes are under the one that shows it.
    scenes_below_opened: Option<usize>,
    output: Output,
    panels: Panels,
    frame_count: u32,
    has_warned_of_store: bool,
}

impl<V: View> Page<V> {
    fn new(
        first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
        hooks: Hooks<V>,
    ) -> Result<Self> {
        let size = App::min_size_for(V::SIZE);
        let start = Request::Start {
            title: V::TITLE,
            width: size.x,
            height: size.y,
        };
        let browser = bridge::send_bytes(&start, BUILT_IN_FONT);
        let browser: Browser = serde_json::from_slice(&browser).map_err(Error::new)?;
        let contents = Contents::from_json(&read_block("contents"), V::Game::NAME)?;

        let home_store = Store::new(Saving::Keeps);
        let page_store = Store::new(Saving::Downloads);
        let folders = mount_folders::<V::Game>(&home_store, &page_store, &contents)?;
        let first_scene = first_scene(&folders)?;
        let opened = Opened::of_page(&contents, &browser.file_name, &page_store)?;
        let (scene, first_scene) = match &opened {
            Some(opened) => (opened.scene(&hooks, &folders.data)?, Some(first_scene)),
            None => (first_scene, None),
        };

        let mut app = App::new(folders, stock::base_bindings::<V>(), scene)?;
        app.set_picture_size(V::SIZE);
        app.tidy_up::<V::Game>();
        app.context_mut().own_player = Some(own_player);
        app.set_fullscreen(false);
        if browser.has_apple_keyboard {
            app.handle(RawInput::AppleKeyboard);
        }
        if let Some(opened) = &opened {
            opened.announce();
        }
        Ok(Self {
            app,
            hooks,
            first_scene,
            home_store,
            page_store,
            scenes_below_opened: opened.as_ref().map(|_| 0),
            opened,
            output: Output::default(),
            panels: Panels::default(),
            frame_count: 0,
            has_warned_of_store: false,
        })
    }

    fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Input { input } => return self.handle_input(input::translate(input)),
            Event::Frame {
                elapsed_ms,
                has_gpu,
            } => {
                self.frame(
                    Duration::from_secs_f64(elapsed_ms.max(0.0) / 1000.0),
                    has_gpu,
                );
            }
            Event::Resize { width, height } => self.app.resize(Vec2::new(width, height)),
            Event::TexturesLost => self.output.uploaded.clear(),
            Event::Fullscreen { is_on } => self.app.set_fullscreen(is_on),
            Event::FullscreenRefused => self.app.refuse_fullscreen("the browser has refused it"),
            Event::Hidden => {
                self.finish_saves();
                self.remember_own_run();
            }
            Event::Verify => self.verify(),
            Event::Open { names } => panels::show_outcome(self.open_dropped(&names)),
            Event::Button { button } => panels::show_outcome(match button {
                Button::Reopen => self.reopen().map(|()| String::new()),
                Button::DownloadRun => self.download_run(),
                Button::SavePage => self.save_page(),
                Button::DownloadControls => self.download_controls(),
            }),
        }
        true
    }

    fn handle_input(&mut self, input: Option<RawInput>) -> bool {
        let Some(input) = input else { return false };
        let purpose = self.app.context().input.purpose_of(input);
        if purpose != Purpose::Browser {
            self.app.handle(input);
        }
        purpose == Purpose::Game
    }

    fn frame(&mut self, elapsed: Duration, has_gpu: bool) {
        self.app.advance(elapsed);
        if !self.app.is_running() {
            self.start_over();
        }
        self.output.update_options(&self.app);
        self.output.play_sounds(&mut self.app);
        if has_gpu {
            self.output.draw_triangles(&mut self.app);
        } else {
            Output::draw_pixels(&mut self.app);
        }
        if self.frame_count.is_multiple_of(FRAMES_PER_PANEL_UPDATE) {
            self.panels.update(&self.app, V::TITLE);
        }
        self.frame_count = self.frame_count.wrapping_add(1);
        if self.scenes_below_opened >= Some(self.app.scene_count()) {
            self.scenes_below_opened = None;
        }

        jobs::pump(JOBS_BUDGET);
        self.warn_if_store_refuses();
    }

    /// A page cannot quit. After its last scene comes the game's first, or else the same again.
    fn start_over(&mut self) {
        self.scenes_below_opened = None;
        let last_scene = self.app.last_scene.take();
        if let Some(scene) = self.first_scene.take().or(last_scene) {
            self.app.change_scene(Next::Push(scene));
        }
    }

    /// Writes out what the recorder holds, and every save that has been asked for.
    fn finish_saves(&self) {
        jobs::step_all();
        self.app.wait_for_saves();
    }

    fn warn_if_store_refuses(&mut self) {
        if self.home_store.has_been_refused() && !self.has_warned_of_store {
            self.has_warned_of_store = true;
            panels::show_outcome(Err(Error::new(STORE_WARNING)));
            bridge::send(&Request::Warning {
                text: STORE_WARNING,
            });
        }
    }
}

fn home_folder<S: Simulation>() -> PathBuf {
    Path::new("/games").join(S::NAME)
}

/// Keeps the user's files in the browser, and lays the page's data files over the built-in ones.
fn mount_folders<S: Simulation>(
    home_store: &Store,
    page_store: &Store,
    contents: &Contents,
) -> Result<Folders> {
    let home = home_folder::<S>();
    let mut folders = Folders::of::<S>(&home);
    mount(&home, Arc::new(home_store.clone()));
    let screenshots = folders.home.screenshots();
    for folder in [Path::new(PAGE_FOLDER), folders.home.shared(), &screenshots] {
        mount(folder, Arc::new(page_store.clone()));
    }

    let overlay = Path::new(DATA_FOLDER);
    for file in &contents.data {
        page_store.add(&overlay.join(&file.name), file.unpack()?);
    }
    folders.data = folders.data.overlaid(overlay);
    Ok(folders)
}
