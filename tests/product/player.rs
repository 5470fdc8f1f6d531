//! Drives the whole application with raw events.

use std::path::Path;

use reprise::engine::app::{App, Folders, Scene};
use reprise::engine::assets::Image;
use reprise::engine::draw::Quad;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::stock::{self, Library, Play, View, Watch};
use reprise::engine::value::{Random, Vec2};
use reprise::{Reprise, RepriseView};

use crate::sandbox::{Sandbox, eventually};

/// A simulated user, with the application that they work. Dropping it waits for pending saves.
pub struct Player {
    pub app: App,
}

impl Player {
    /// The sandbox's `data` folder overlays the game's.
    pub fn start(sandbox: &Sandbox, scene: impl FnOnce(&Folders) -> Box<dyn Scene>) -> Self {
        let mut folders = Folders::of::<Reprise>(sandbox.path("home"));
        folders.data = folders.data.overlaid(sandbox.path("data"));
        let scene = scene(&folders);
        let app = App::new(folders, stock::bindings::<RepriseView>(), scene).unwrap();
        Self { app }
    }

    pub fn at_title(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, |folders| reprise::title(folders).unwrap())
    }

    /// Starts a level with the game's own view.
    pub fn playing(sandbox: &Sandbox, level: impl AsRef<Path>) -> Self {
        Self::playing_with::<RepriseView>(sandbox, level)
    }

    pub fn playing_with<V: View>(sandbox: &Sandbox, level: impl AsRef<Path>) -> Self {
        Self::start(sandbox, |folders| {
            Box::new(Play::<V>::new(level, &folders.data).unwrap())
        })
    }

    /// Opens a replay in the theatre.
    pub fn watching<V: View>(sandbox: &Sandbox, replay: impl AsRef<Path>) -> Self {
        Self::start(sandbox, |folders| {
            Box::new(Watch::<V>::new(replay, &folders.data).unwrap())
        })
    }

    /// Starts the next level of a pack, whose theme has to be the meadow.
    pub fn in_pack(sandbox: &Sandbox, pack: &str) -> Self {
        let mut player = Self::start(sandbox, |folders| {
            (reprise::PACKS.play)(&sandbox.path(pack), 1, &folders.data).unwrap()
        });
        // A pack that is finished opens on its list.
        player.until("it plays", |player| {
            player.hears_music("meadow") || player.tap(&[Key::Enter]).hears_music("meadow")
        });
        player
    }

    pub fn in_library(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, |_| Box::new(Library::<RepriseView>::default()))
    }

    /// Opens a file in the editor, and gives that a tick to lay itself out.
    pub fn editing(sandbox: &Sandbox, file: &str) -> Self {
        let mut player = Self::start(sandbox, |folders| {
            reprise::editor(sandbox.path(file), folders).unwrap()
        });
        player.ticks(1);
        player
    }

    pub fn send(&mut self, event: RawInput) -> &mut Self {
        self.app.handle(event);
        self
    }

    pub fn ticks(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.app.tick();
        }
        self
    }

    pub fn down(&mut self, key: Key) -> &mut Self {
        self.send(RawInput::KeyDown { key, printed: None })
    }

    pub fn up(&mut self, key: Key) -> &mut Self {
        self.send(RawInput::KeyUp { key })
    }

    /// Holds a key for so many ticks. No tick follows the release.
    pub fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        self.down(key).ticks(ticks).up(key)
    }

    /// Takes two ticks a key: one down and one up.
    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.hold(key, 1).ticks(1);
        }
        self
    }

    /// Taps a key while Control is held.
    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.down(Key::LControl).tap(&[key]).up(Key::LControl)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send(RawInput::Text(character));
        }
        self.ticks(1)
    }

    /// Moves the mouse to a position in window pixels.
    pub fn point(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.send(RawInput::MouseMoved(Vec2::new(x, y)))
    }

    pub fn mouse_down(&mut self, button: MouseButton) -> &mut Self {
        self.send(RawInput::MouseDown(button))
    }

    pub fn mouse_up(&mut self, button: MouseButton) -> &mut Self {
        self.send(RawInput::MouseUp(button))
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.point(from).mouse_down(MouseButton::Left).ticks(1);
        self.point(to).ticks(1);
        self.mouse_up(MouseButton::Left).ticks(1)
    }

    pub fn click(&mut self, position: (i32, i32)) -> &mut Self {
        self.drag(position, position)
    }

    pub fn is_running(&self) -> bool {
        self.app.is_running()
    }

    pub fn pixels(&mut self) -> Image {
        self.app.pixels()
    }

    /// Draws the picture, and returns its quads from back to front.
    pub fn quads(&mut self) -> &[Quad] {
        self.app.draw().quads()
    }

    /// Draws the picture, and returns the first quad that matches.
    pub fn find_quad(&mut self, matches: impl Fn(&Quad) -> bool) -> Option<&Quad> {
        self.quads().iter().find(|quad| matches(quad))
    }

    /// Compares a screenshot with the snapshot of this name.
    #[track_caller]
    pub fn looks_like(&mut self, name: &str) -> &mut Self {
        compare_picture(name, self.app.screenshot().to_png().unwrap());
        self
    }

    /// Whether a notice on the screen contains `text`.
    pub fn shows(&self, text: &str) -> bool {
        let notices = self.app.notices();
        notices.iter().any(|notice| notice.contains(text))
    }

    pub fn hears_music(&self, tune: &str) -> bool {
        self.app.music().is_some_and(|name| name.as_str() == tune)
    }

    /// Ticks until something has come from another thread.
    #[track_caller]
    pub fn until(&mut self, what: &str, has_happened: impl Fn(&mut Self) -> bool) -> &mut Self {
        eventually(what, || has_happened(self.ticks(1)));
        self
    }

    #[track_caller]
    pub fn until_it_shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |player| player.shows(text))
    }
}

/// Compares a picture with `snapshots/scenes/NAME.snap.png`.
#[track_caller]
pub fn compare_picture(name: &str, png: Vec<u8>) {
    insta::with_settings!({
        snapshot_path => "../snapshots/scenes",
        prepend_module_to_snapshot => false,
        omit_expression => true
    }, {
        insta::assert_binary_snapshot!(&format!("{name}.png"), png);
    });
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    let index = random.range(0..=choices.len() as i32 - 1);
    choices[index as usize]
}
