//! The loop that joins an [`App`] to a real window.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use sfml::cpp::FBox;
use sfml::graphics::{RenderTarget, RenderWindow};
use sfml::window::{ContextSettings, Event, Style, VideoMode};

use super::audio::Audio;
use super::events::Translator;
use super::pads::Pads;
use super::renderer::Renderer;
use super::{Display, Keyboard};
use crate::app::{App, catch_signals};
use crate::input::RawInput;
use crate::value::Vec2;
use crate::{Error, Result, profile};

/// Where vertical sync is unsupported, only this minimum keeps the loop from spinning.
const MIN_FRAME_TIME: Duration = Duration::from_millis(4);

/// Runs until the application ends, the window is closed or a signal asks the program to stop.
pub(crate) fn run(
    display: &Display,
    title: &str,
    start: impl FnOnce() -> Result<App>,
) -> Result<()> {
    let is_stopped = catch_signals()?;
    let mut audio = Audio::start();
    let mut app = start()?;
    if has_apple_keyboard() {
        app.handle(RawInput::AppleKeyboard);
    }
    let mut mode = WindowMode::choose(display, None, &mut app);
    let mut window = Window::open(mode, display, title, &mut app)?;
    let mut renderer = Renderer::default();
    let mut pads = Pads::new();

    let mut last_frame = Instant::now();
    while app.is_running() && !is_stopped.load(Ordering::Relaxed) {
        std::thread::sleep(MIN_FRAME_TIME.saturating_sub(last_frame.elapsed()));
        profile::scoped("frame", || {
            let now = Instant::now();
            let elapsed = now - last_frame;
            last_frame = now;

            // Events are read just before the ticks, so that each is in the first tick after it.
            window.poll(&mut app);
            pads.poll(|input| app.handle(input));
            app.advance(elapsed);
            audio.update(&mut app);

            let wanted_mode = WindowMode::choose(display, Some(mode), &mut app);
            if wanted_mode != mode {
                mode = wanted_mode;
                window.sfml.close();
                window = Window::open(mode, display, title, &mut app)?;
                // The old window will never report its keys' releases, so release everything.
                app.handle(RawInput::FocusLost);
                app.handle(RawInput::FocusGained);
            }
            renderer.draw(&mut window.sfml, &mut app)
        })?;
    }
    window.sfml.close();
    Ok(())
}

fn has_apple_keyboard() -> bool {
    let is_asked_for = std::env::var_os("REPRISE_KEYBOARD").is_some_and(|kind| kind == "apple");
    cfg!(target_os = "macos") || is_asked_for
}

/// An open window, with the sources of its input.
struct Window {
    sfml: FBox<RenderWindow>,
    translator: Translator,
    /// `None` where SFML's own key events are used.
    keyboard: Option<Keyboard>,
}

impl Window {
    /// Opens a window, and tells the application its size.
    fn open(mode: WindowMode, display: &Display, title: &str, app: &mut App) -> Result<Self> {
        let desktop = display.desktop_mode();
        let (video_mode, style) = match mode {
            WindowMode::Fullscreen => (desktop, Style::FULLSCREEN),
            WindowMode::Windowed(scale) => (
                windowed_video_mode(desktop, app.min_size(), scale),
                Style::DEFAULT,
            ),
        };
        let mut sfml = RenderWindow::new(video_mode, title, style, &ContextSettings::default())
            .map_err(|_| Error::new("the window cannot be opened").unusable())?;
        sfml.set_vertical_sync_enabled(true);
        sfml.set_key_repeat_enabled(false);
        app.resize(Vec2::new(sfml.size().x as i32, sfml.size().y as i32));
        Ok(Self {
            keyboard: Keyboard::attach(&sfml),
            translator: Translator::default(),
            sfml,
        })
    }

    /// Gives the application every event that the window has waiting.
    fn poll(&mut self, app: &mut App) {
        let mut poll_sfml = || poll_events(&mut self.sfml, &mut self.translator, app);
        let inputs = match &mut self.keyboard {
            Some(keyboard) => keyboard.correct(poll_sfml),
            None => poll_sfml(),
        };
        for input in inputs {
            app.handle(input);
        }
    }
}

/// Tells the application of closing and resizing, and returns the other events as raw input.
fn poll_events(
    window: &mut RenderWindow,
    translator: &mut Translator,
    app: &mut App,
) -> Vec<RawInput> {
    let mut inputs = Vec::new();
    while let Some(event) = window.poll_event() {
        match event {
            Event::Closed => app.close(),
            Event::Resized { width, height } => app.resize(Vec2::new(width as i32, height as i32)),
            event => translator.translate(event, |input| inputs.push(input)),
        }
    }
    inputs
}

/// The settings that take a new window to change.
#[derive(Clone, Copy, PartialEq)]
enum WindowMode {
    Fullscreen,
    /// A window at this scale, or with 0 at the largest that fits.
    Windowed(u8),
}

impl WindowMode {
    /// The mode that the settings ask for, unless that is fullscreen and the display has none.
    fn choose(display: &Display, current: Option<Self>, app: &mut App) -> Self {
        if app.settings().fullscreen
            && current != Some(Self::Fullscreen)
            && let Err(cause) = display.check_fullscreen()
        {
            app.refuse_fullscreen(cause);
        }
        let settings = app.settings();
        if settings.fullscreen {
            Self::Fullscreen
        } else {
            Self::Windowed(settings.scale)
        }
    }
}

/// The size of a window at the wanted scale, or at the largest scale that fits the desktop.
fn windowed_video_mode(desktop: VideoMode, picture: Vec2, wanted_scale: u8) -> VideoMode {
    // A tenth of the height is left for the title bar and the desktop's panels.
    let free_height = desktop.height as i32 * 9 / 10;
    let mut scale = (desktop.width as i32 / picture.x).min(free_height / picture.y);
    if wanted_scale != 0 {
        scale = scale.min(i32::from(wanted_scale));
    }
    let size = picture * scale.max(1);
    VideoMode::from((size.x as u32, size.y as u32))
}
