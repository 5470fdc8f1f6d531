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
use crate::app::{App, Settings, catch_signals};
use crate::draw::SCREEN;
use crate::input::RawInput;
use crate::value::Vec2;
use crate::{Error, Result, profile};

/// Where vertical sync is unsupported, only this minimum keeps the loop from spinning.
const MIN_FRAME_TIME: Duration = Duration::from_millis(4);

/// Runs until the application ends, the window is closed or a signal asks the program to stop.
pub(crate) fn run(title: &str, start: impl FnOnce() -> Result<App>) -> Result<()> {
    let is_stopped = catch_signals()?;
    let mut app = start()?;
    let mut mode = WindowMode::of(app.settings());
    let mut window = mode.open(title, &mut app)?;
    let mut renderer = Renderer::new()?;
    let mut audio = Audio::start();
    let mut translator = Translator::default();
    let mut pads = Pads::new();

    let mut last_frame = Instant::now();
    while app.is_running() && !is_stopped.load(Ordering::Relaxed) {
        std::thread::sleep(MIN_FRAME_TIME.saturating_sub(last_frame.elapsed()));
        profile::scoped("frame", || {
            let now = Instant::now();
            let elapsed = now - last_frame;
            last_frame = now;

            // Events are read just before the ticks, so that each is in the first tick after it.
            poll_window(&mut window, &mut translator, &mut app);
            pads.poll(|input| app.handle(input));
            app.advance(elapsed);
            audio.update(&mut app);

            let wanted_mode = WindowMode::of(app.settings());
            if wanted_mode != mode {
                mode = wanted_mode;
                window.close();
                window = mode.open(title, &mut app)?;
                // The old window will never report its keys' releases, so release everything.
                app.handle(RawInput::FocusLost);
                app.handle(RawInput::FocusGained);
            }
            renderer.draw(&mut window, &mut app)
        })?;
    }
    window.close();
    Ok(())
}

/// Gives the application every event that the window has waiting.
fn poll_window(window: &mut RenderWindow, translator: &mut Translator, app: &mut App) {
    while let Some(event) = window.poll_event() {
        match event {
            Event::Closed => app.close(),
            Event::Resized { width, height } => app.resize(Vec2::new(width as i32, height as i32)),
            event => translator.translate(event, |input| app.handle(input)),
        }
    }
}

/// The settings that take a new window to change.
#[derive(Clone, Copy, PartialEq)]
enum WindowMode {
    Fullscreen,
    /// A window at this scale, or with 0 at the largest that fits.
    Windowed(u8),
}

impl WindowMode {
    fn of(settings: Settings) -> Self {
        if settings.fullscreen {
            Self::Fullscreen
        } else {
            Self::Windowed(settings.scale)
        }
    }

    /// Opens a window, and tells the application its size.
    fn open(self, title: &str, app: &mut App) -> Result<FBox<RenderWindow>> {
        let desktop = VideoMode::desktop_mode();
        let (video_mode, style) = match self {
            Self::Fullscreen => (desktop, Style::FULLSCREEN),
            Self::Windowed(scale) => (windowed_video_mode(desktop, scale), Style::DEFAULT),
        };
        let mut window = RenderWindow::new(video_mode, title, style, &ContextSettings::default())
            .map_err(|_| Error::new("the window cannot be opened").unusable())?;
        window.set_vertical_sync_enabled(true);
        window.set_key_repeat_enabled(false);
        app.resize(Vec2::new(window.size().x as i32, window.size().y as i32));
        Ok(window)
    }
}

/// The size of a window at the wanted scale, or at the largest scale that fits the desktop.
fn windowed_video_mode(desktop: VideoMode, wanted_scale: u8) -> VideoMode {
    // A tenth of the height is left for the title bar and the desktop's panels.
    let free_height = desktop.height as i32 * 9 / 10;
    let mut scale = (desktop.width as i32 / SCREEN.x).min(free_height / SCREEN.y);
    if wanted_scale != 0 {
        scale = scale.min(i32::from(wanted_scale));
    }
    let size = SCREEN * scale.max(1);
    VideoMode::from((size.x as u32, size.y as u32))
}
