//! The loop that joins an [`App`] to a real window.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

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

/// Vertical sync may be unsupported, and then only this keeps the loop from spinning.
const MIN_FRAME: Duration = Duration::from_millis(4);

/// Runs until the application ends, the window is closed or a signal asks.
pub(crate) fn run(title: &str, start: impl FnOnce() -> Result<App>) -> Result<()> {
    let is_stopped = catch_signals()?;
    let mut app = start()?;
    let mut shape = Shape::of(app.settings());
    let mut window = shape.open(title, &mut app)?;
    let (mut renderer, mut audio) = (Renderer::new()?, Audio::start());
    let (mut translator, mut pads) = (Translator::default(), Pads::new());

    let mut last_frame = Instant::now();
    while app.is_running() && !is_stopped.load(Ordering::Relaxed) {
        std::thread::sleep(MIN_FRAME.saturating_sub(last_frame.elapsed()));
        profile::scoped("frame", || {
            let before = std::mem::replace(&mut last_frame, Instant::now());
            // Events are read just before the ticks, so that each is in the first tick that starts after it.
            while let Some(event) = window.poll_event() {
                match event {
                    Event::Closed => app.close(),
                    Event::Resized { width, height } => {
                        app.resize(Vec2::new(width as i32, height as i32))
                    }
                    event => translator.translate(event, |input| app.handle(input)),
                }
            }
            pads.poll(|input| app.handle(input));
            app.advance(last_frame - before);
            audio.follow(&mut app);
            if std::mem::replace(&mut shape, Shape::of(app.settings())) != shape {
                window.close();
                window = shape.open(title, &mut app)?;
                // The old window will never report its keys' releases.
                [RawInput::FocusLost, RawInput::FocusGained]
                    .into_iter()
                    .for_each(|input| app.handle(input));
            }
            renderer.draw(&mut window, &mut app)
        })?;
    }
    window.close();
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Fullscreen,
    /// At a scale, or with 0 the largest that fits.
    Window(u8),
}

impl Shape {
    fn of(settings: Settings) -> Self {
        if settings.fullscreen {
            Self::Fullscreen
        } else {
            Self::Window(settings.scale)
        }
    }

    fn open(self, title: &str, app: &mut App) -> Result<sfml::cpp::FBox<RenderWindow>> {
        let desktop = VideoMode::desktop_mode();
        let (mode, style) = match self {
            Self::Fullscreen => (desktop, Style::FULLSCREEN),
            Self::Window(scale) => {
                // A tenth is left for the title bar and panels.
                let fitting = (desktop.width as i32 / SCREEN.x)
                    .min(desktop.height as i32 * 9 / 10 / SCREEN.y);
                let size = SCREEN
                    * if scale == 0 {
                        fitting
                    } else {
                        fitting.min(scale.into())
                    }
                    .max(1);
                ((size.x as u32, size.y as u32).into(), Style::DEFAULT)
            }
        };
        let mut window = RenderWindow::new(mode, title, style, &ContextSettings::default())
            .map_err(|_| Error::new("the window cannot be opened").unusable())?;
        window.set_vertical_sync_enabled(true);
        window.set_key_repeat_enabled(false);
        app.resize(Vec2::new(window.size().x as i32, window.size().y as i32));
        Ok(window)
    }
}
