//! The audio thread, which plays while there is a device and waits for one while there is none.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use sfml::audio::{Music, Sound, SoundBuffer, SoundSource, SoundStatus};
use sfml::cpp::FBox;

use super::{Mix, Request, openal};
use crate::Error;
use crate::app::{Cue, print_error, print_message};
use crate::assets::Assets;
use crate::value::Name;

/// SFML's music thread spins from the loss of the device until the music is dropped.
const DEVICE_CHECK_INTERVAL: Duration = Duration::from_millis(100);
const DEVICE_RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// OpenAL has a limited number of voices, and the music needs one of them.
const MAX_VOICES: usize = 64;

/// Why playing stopped.
enum Stop {
    NewAssets,
    NoDevice,
    Exit,
}

/// What outlasts a device.
struct Player {
    requests: Receiver<Request>,
    assets: Arc<Assets>,
    mix: Mix,
}

/// Serves requests until their sender is dropped.
pub(super) fn serve(requests: Receiver<Request>) {
    let Ok(Request::Load(assets)) = requests.recv() else {
        return;
    };
    let mut player = Player {
        requests,
        assets,
        mix: Mix::default(),
    };
    let mut is_silent = false;
    loop {
        if let Some(_device) = open_device() {
            if is_silent {
                is_silent = false;
                print_message("An audio device is back, and so is the sound");
            }
            loop {
                match player.play() {
                    Stop::NewAssets => {}
                    Stop::NoDevice => break,
                    Stop::Exit => return,
                }
            }
        }
        if !is_silent {
            is_silent = true;
            let warning = Error::new("there is no audio device, so no sound until one appears");
            print_error("warning", &warning);
        }
        if let Stop::Exit = player.wait_silently() {
            return;
        }
    }
}

/// SFML keeps its device open while any audio object lives, so an empty buffer stands for it.
fn open_device() -> Option<FBox<SoundBuffer>> {
    if !openal::has_device() {
        return None;
    }
    let device = SoundBuffer::new().ok()?;
    openal::is_connected().then_some(device)
}

impl Player {
    /// Plays the current assets on the open device.
    fn play(&mut self) -> Stop {
        let assets = Arc::clone(&self.assets);
        let buffers = load_sounds(&assets);
        let mut voices: BTreeMap<Name, (Sound<'_>, Cue)> = BTreeMap::new();
        let mut music = start_tune(&assets, self.mix);
        while openal::is_connected() {
            match self.requests.recv_timeout(DEVICE_CHECK_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Stop::Exit,
                Ok(Request::Load(new_assets)) => {
                    self.assets = new_assets;
                    return Stop::NewAssets;
                }
                Ok(Request::Play(cue)) => {
                    // A sound has at most one voice, and starts over when it is asked for again.
                    voices.remove(&cue.name);
                    voices.retain(|_, (voice, _)| voice.status() == SoundStatus::PLAYING);
                    if let Some(buffer) = buffers.get(&cue.name)
                        && voices.len() < MAX_VOICES
                    {
                        voices.insert(cue.name, (start_sound(buffer, cue, self.mix), cue));
                    }
                }
                Ok(Request::Mix(mix)) => {
                    if mix.tune != self.mix.tune {
                        music = start_tune(&assets, mix);
                    }
                    self.mix = mix;
                    for (voice, cue) in voices.values_mut() {
                        voice.set_volume(gain(mix.effects_volume) * cue.volume as f32);
                    }
                    if let Some(music) = &mut music {
                        music.set_volume(gain(mix.music_volume));
                    }
                }
            }
        }
        Stop::NoDevice
    }

    /// Keeps up with the assets and the mix until it is time to look for a device again.
    fn wait_silently(&mut self) -> Stop {
        let deadline = Instant::now() + DEVICE_RETRY_INTERVAL;
        loop {
            let time_left = deadline.saturating_duration_since(Instant::now());
            match self.requests.recv_timeout(time_left) {
                Err(RecvTimeoutError::Timeout) => return Stop::NoDevice,
                Err(RecvTimeoutError::Disconnected) => return Stop::Exit,
                Ok(Request::Load(assets)) => self.assets = assets,
                Ok(Request::Mix(mix)) => self.mix = mix,
                Ok(Request::Play(_)) => {}
            }
        }
    }
}

/// Loads every sound that the device can play.
fn load_sounds(assets: &Assets) -> BTreeMap<Name, FBox<SoundBuffer>> {
    let mut buffers = BTreeMap::new();
    for (name, sound) in assets.sounds() {
        if sound.samples.is_empty() {
            continue;
        }
        let buffer = SoundBuffer::from_samples(&sound.samples, sound.channels.into(), sound.rate);
        if let Ok(buffer) = buffer {
            buffers.insert(name, buffer);
        }
    }
    buffers
}

fn start_sound(buffer: &SoundBuffer, cue: Cue, mix: Mix) -> Sound<'_> {
    let mut voice = Sound::with_buffer(buffer);
    voice.set_volume(gain(mix.effects_volume) * cue.volume as f32);
    voice.set_pitch(cue.pitch as f32);
    if cue.pan != 0.0 {
        // OpenAL pans by position. On the unit circle in front of the listener, no volume is lost.
        let right = cue.pan as f32;
        voice.set_position((right, 0.0, -(1.0 - right * right).sqrt()));
    }
    voice.play();
    voice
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
