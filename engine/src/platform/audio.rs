//! Plays sounds on a thread of its own, because opening a device can take long. With no device, SFML stays silent.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use sfml::audio::{Music, Sound, SoundBuffer, SoundSource};

use crate::app::App;
use crate::assets::Assets;
use crate::value::Name;

enum Request {
    Load(Arc<Assets>),
    Mix(Mix),
    Play(Name),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Mix {
    tune: Option<Name>,
    music_volume: u8,
    effects_volume: u8,
}

pub(super) struct Audio {
    player: Option<(Sender<Request>, JoinHandle<()>)>,
    loaded: Weak<Assets>,
    mix: Mix,
}

impl Audio {
    pub fn start() -> Self {
        let (sender, requests) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("audio".to_owned())
            .spawn(move || serve(&requests));
        Self {
            player: thread.ok().map(|thread| (sender, thread)),
            loaded: Weak::new(),
            mix: Mix::default(),
        }
    }

    pub fn follow(&mut self, app: &mut App) {
        let Some((sender, _)) = &self.player else {
            return;
        };
        let (assets, settings) = (app.assets(), app.settings());
        let mix = Mix {
            tune: app.music(),
            music_volume: settings.music_volume,
            effects_volume: settings.effects_volume,
        };
        let is_new =
            !std::mem::replace(&mut self.loaded, Arc::downgrade(&assets)).ptr_eq(&self.loaded);
        let is_remixed = std::mem::replace(&mut self.mix, mix) != mix || is_new;
        let changes = [
            is_new.then_some(Request::Load(assets)),
            is_remixed.then_some(Request::Mix(mix)),
        ];
        for request in changes
            .into_iter()
            .flatten()
            .chain(app.take_sounds().map(Request::Play))
        {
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
        let audible = assets
            .sounds()
            .filter(|(_, sound)| !sound.samples.is_empty());
        let buffers = audible.map(|(name, sound)| {
            Some((
                name,
                SoundBuffer::from_samples(&sound.samples, sound.channels.into(), sound.rate)
                    .ok()?,
            ))
        });
        // This fails where there is no device, and each further try would print the same complaints.
        let Some(buffers) = buffers.collect::<Option<Vec<_>>>() else {
            return;
        };
        let mut voices: BTreeMap<_, _> = buffers
            .iter()
            .map(|(name, buffer)| (*name, Sound::with_buffer(buffer)))
            .collect();
        let (mut tune, mut music) = (None, None);
        loop {
            next = requests.recv();
            match next {
                Ok(Request::Play(name)) => voices.get_mut(&name).into_iter().for_each(Sound::play),
                Ok(Request::Mix(mix)) => {
                    voices
                        .values_mut()
                        .for_each(|voice| voice.set_volume(gain(mix.effects_volume)));
                    if std::mem::replace(&mut tune, mix.tune) != tune {
                        music = tune.and_then(|tune| start_tune(assets.music(tune)?, mix));
                    }
                    music
                        .iter_mut()
                        .for_each(|music| music.set_volume(gain(mix.music_volume)));
                }
                Ok(Request::Load(_)) | Err(_) => break,
            }
        }
    }
}

fn start_tune(file: &[u8], mix: Mix) -> Option<Music<'_>> {
    let mut music = Music::from_memory(file).ok()?;
    music.set_looping(true);
    music.set_volume(gain(mix.music_volume));
    music.play();
    Some(music)
}

/// Squared, so that even steps of the setting sound even.
fn gain(percent: u8) -> f32 {
    f32::from(percent).powi(2) / 100.0
}
