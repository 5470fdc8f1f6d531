//! Plays sounds and music on a thread of its own, because opening a device can take long.
//!
//! With no device, SFML stays silent.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use sfml::audio::{Music, Sound, SoundBuffer, SoundSource};
use sfml::cpp::FBox;

use crate::app::App;
use crate::assets::Assets;
use crate::value::Name;

/// A message to the audio thread. The first one is always `Load`.
enum Request {
    Load(Arc<Assets>),
    Mix(Mix),
    Play(Name),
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
    pub fn start() -> Self {
        let (sender, requests) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("audio".to_owned())
            .spawn(move || serve(&requests));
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
        let has_new_assets = !self.sent_assets.ptr_eq(&Arc::downgrade(&assets));
        if has_new_assets {
            self.sent_assets = Arc::downgrade(&assets);
            let _ = sender.send(Request::Load(assets));
        }

        let settings = app.settings();
        let mix = Mix {
            tune: app.music(),
            music_volume: settings.music_volume,
            effects_volume: settings.effects_volume,
        };
        // Loading makes new voices and stops the tune, so the mix has to be sent again.
        if has_new_assets || mix != self.sent_mix {
            self.sent_mix = mix;
            let _ = sender.send(Request::Mix(mix));
        }

        for name in app.take_sounds() {
            let _ = sender.send(Request::Play(name));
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

/// The audio thread's main loop.
fn serve(requests: &Receiver<Request>) {
    let Ok(Request::Load(mut assets)) = requests.recv() else {
        return;
    };
    while let Some(new_assets) = serve_until_reload(&assets, requests) {
        assets = new_assets;
    }
}

/// Serves requests from these assets until new ones arrive, and returns the new ones.
///
/// Returns `None` when the thread should end.
fn serve_until_reload(assets: &Assets, requests: &Receiver<Request>) -> Option<Arc<Assets>> {
    let mut buffers: Vec<(Name, FBox<SoundBuffer>)> = Vec::new();
    for (name, sound) in assets.sounds() {
        if sound.samples.is_empty() {
            continue;
        }
        let buffer = SoundBuffer::from_samples(&sound.samples, sound.channels.into(), sound.rate);
        // With no device this fails, and each further try would print the same complaints.
        buffers.push((name, buffer.ok()?));
    }
    // Each sound has one voice, which starts over when it is asked for again.
    let mut voices: BTreeMap<Name, Sound<'_>> = BTreeMap::new();
    for (name, buffer) in &buffers {
        voices.insert(*name, Sound::with_buffer(buffer));
    }
    let mut tune: Option<Name> = None;
    let mut music: Option<Music<'_>> = None;
    loop {
        match requests.recv().ok()? {
            Request::Load(new_assets) => return Some(new_assets),
            Request::Play(name) => {
                if let Some(voice) = voices.get_mut(&name) {
                    voice.play();
                }
            }
            Request::Mix(mix) => {
                for voice in voices.values_mut() {
                    voice.set_volume(gain(mix.effects_volume));
                }
                if mix.tune != tune {
                    tune = mix.tune;
                    music = start_tune(assets, mix);
                }
                if let Some(music) = &mut music {
                    music.set_volume(gain(mix.music_volume));
                }
            }
        }
    }
}

/// Starts looping the mix's tune, if it has one that can be played.
fn start_tune(assets: &Assets, mix: Mix) -> Option<Music<'_>> {
    let file = assets.music(mix.tune?)?;
    let mut music = Music::from_memory(file).ok()?;
    music.set_looping(true);
    music.set_volume(gain(mix.music_volume));
    music.play();
    Some(music)
}

/// SFML's volume for a setting. It is squared, so that even steps of the setting sound even.
fn gain(percent: u8) -> f32 {
    f32::from(percent).powi(2) / 100.0
}
