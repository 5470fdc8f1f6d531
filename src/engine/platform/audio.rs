//! Plays sounds on a thread of its own, because opening a device can take long. With no device, SFML stays silent.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use sfml::audio::{Sound, SoundBuffer};

use crate::engine::assets::Assets;
use crate::engine::value::Name;

enum Request {
    Load(Arc<Assets>),
    Play(Name),
}

pub(super) struct Audio {
    player: Option<(Sender<Request>, JoinHandle<()>)>,
    loaded: Weak<Assets>,
}

impl Audio {
    pub fn start() -> Self {
        let (sender, requests) = mpsc::channel();
        let thread = thread::Builder::new().name("audio".to_owned()).spawn(move || serve(&requests));
        Self { player: thread.ok().map(|thread| (sender, thread)), loaded: Weak::new() }
    }

    pub fn play(&mut self, assets: &Arc<Assets>, sounds: impl Iterator<Item = Name>) {
        let Some((sender, _)) = &self.player else { return };
        let is_new = !std::mem::replace(&mut self.loaded, Arc::downgrade(assets)).ptr_eq(&self.loaded);
        for request in is_new.then(|| Request::Load(Arc::clone(assets))).into_iter().chain(sounds.map(Request::Play)) {
            let _ = sender.send(request);
        }
    }
}

/// OpenAL has to be let go of before the process ends.
impl Drop for Audio {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.player.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// Each sound has one voice, which starts over when it is asked for again.
fn serve(requests: &Receiver<Request>) {
    let mut next = requests.recv();
    while let Ok(Request::Load(assets)) = next {
        let audible = assets.sounds().filter(|(_, sound)| !sound.samples.is_empty());
        let buffers = audible.map(|(name, sound)| {
            Some((name, SoundBuffer::from_samples(&sound.samples, sound.channels.into(), sound.rate).ok()?))
        });
        // This fails where there is no device, and each further try would print the same complaints.
        let Some(buffers) = buffers.collect::<Option<Vec<_>>>() else { return };
        let mut voices: BTreeMap<_, _> =
            buffers.iter().map(|(name, buffer)| (*name, Sound::with_buffer(buffer))).collect();
        next = requests.recv();
        while let Ok(Request::Play(name)) = next {
            voices.get_mut(&name).into_iter().for_each(Sound::play);
            next = requests.recv();
        }
    }
}
