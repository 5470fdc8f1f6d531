//! Drives the whole application with raw events.

use reprise::engine::app::{App, Folders, Scene};
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::stock::{self, Play};
use reprise::engine::value::{Random, Vec2};
use reprise::{Picture, Reprise};

use crate::sandbox::{Sandbox, eventually};

pub struct Player(pub App);

impl Player {
    /// The sandbox's `data` folder overlays the game's.
    pub fn start(sandbox: &Sandbox, scene: impl FnOnce(&Folders) -> Box<dyn Scene>) -> Self {
        let mut folders = Folders::of::<Reprise>(sandbox.path("home"));
        folders.data = folders.data.overlaid(sandbox.path("data"));
        let scene = scene(&folders);
        Self(App::new(folders, stock::bindings::<Picture>(), scene).unwrap())
    }

    pub fn playing(sandbox: &Sandbox, level: impl AsRef<std::path::Path>) -> Self {
        Self::start(sandbox, |folders| {
            Box::new(Play::<Picture>::new(level, &folders.data).unwrap())
        })
    }

    pub fn send(&mut self, event: RawInput) -> &mut Self {
        self.0.handle(event);
        self
    }

    pub fn down(&mut self, key: Key) -> &mut Self {
        self.send(RawInput::KeyDown { key, printed: None })
    }

    pub fn up(&mut self, key: Key) -> &mut Self {
        self.send(RawInput::KeyUp { key })
    }

    pub fn ticks(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.tick());
        self
    }

    /// Two ticks a key: one down and one up.
    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter()
            .for_each(|&key| _ = self.down(key).ticks(1).up(key).ticks(1));
        self
    }

    /// Holds a modifier around a tap.
    pub fn chord(&mut self, modifier: Key, key: Key) -> &mut Self {
        self.down(modifier).tap(&[key]).up(modifier)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars()
            .fold(self, |player, letter| player.send(RawInput::Text(letter)))
            .ticks(1)
    }

    /// In window pixels.
    pub fn point(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.send(RawInput::MouseMoved(Vec2::new(x, y)))
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.point(from)
            .send(RawInput::MouseDown(MouseButton::Left))
            .ticks(1)
            .point(to)
            .ticks(1);
        self.send(RawInput::MouseUp(MouseButton::Left)).ticks(1)
    }

    pub fn click(&mut self, at: (i32, i32)) -> &mut Self {
        self.drag(at, at)
    }

    #[track_caller]
    pub fn looks_like(&mut self, name: &str) -> &mut Self {
        compare_picture(name, self.0.screenshot().to_png().unwrap());
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.notices().iter().any(|notice| notice.contains(text))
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

/// With `snapshots/scenes/NAME.snap.png`.
#[track_caller]
pub fn compare_picture(name: &str, png: Vec<u8>) {
    insta::with_settings!({ snapshot_path => "../snapshots/scenes", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_binary_snapshot!(&format!("{name}.png"), png);
    });
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.range(0..=choices.len() as i32 - 1) as usize]
}
