//! Plays sounds and music on a thread of its own, because opening a device can take long.

mod openal;
mod player;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use crate::app::{App, Cue};
use crate::assets::Assets;
use crate::value::Name;

/// A message to the audio thread. The first one is always `Load`.
enum Request {
    Load(Arc<Assets>),
    Mix(Mix),
    Play(Cue),
}

/// Which tune plays, and the volumes in percent.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mix {
    tune: Option<Name>,
    music_volume: u8,
    effects_volume: u8,
}

/// The frame's side of the audio thread.
pub(super) struct Audio {
    /// The queue of requests and the thread that serves them, if that could be started.
    running: Option<(Sender<Request>, JoinHandle<()>)>,
    sent_assets: Weak<Assets>,
    sent_mix: Mix,
}

impl Audio {
    /// Starts the thread. Call this before the window opens, as it changes the environment.
    pub fn start() -> Self {
        openal::silence_logs();
        let (sender, requests) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("audio".to_owned())
            .spawn(move || player::serve(requests));
        Self {
            running: thread.ok().map(|thread| (sender, thread)),
            sent_assets: Weak::new(),
            sent_mix: Mix::default(),
        }
    }

    /// Sends the audio thread this frame's sounds, and the assets and the mix if they changed.
    pub fn update(&mut self, app: &mut App) {
        let Some((sender, _)) = &self.running else {
            return;
        };
        let assets = app.assets();
        if !self.sent_assets.ptr_eq(&Arc::downgrade(&assets)) {
            self.sent_assets = Arc::downgrade(&assets);
            let _ = sender.send(Request::Load(assets));
        }

        let settings = app.settings();
        let mix = Mix {
            tune: app.music(),
            music_volume: settings.music_volume,
            effects_volume: settings.effects_volume,
        };
        if mix != self.sent_mix {
            self.sent_mix = mix;
            let _ = sender.send(Request::Mix(mix));
        }

        for cue in app.take_cues() {
            let _ = sender.send(Request::Play(cue));
        }
    }
}

/// Waits for the thread, because OpenAL has to be released before the process ends.
impl Drop for Audio {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
