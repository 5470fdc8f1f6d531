//! The sound effects of a film, mixed to one channel.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Film, Shots};
use crate::assets::Sound;
use crate::sim::TICKS_PER_SECOND;
use crate::stock::View;

pub(super) const RATE: u32 = 44_100;
const SAMPLES_A_TICK: usize = (RATE / TICKS_PER_SECOND) as usize;

/// Writes little-endian samples of 16 bits. As in the window, each sound has one voice, which starts over.
pub(super) fn write_effects<V: View>(
    film: &mut Film<V>,
    shots: Shots,
    out: impl Write,
) -> io::Result<()> {
    let (assets, mut out) = (Arc::clone(&film.cx.assets), io::BufWriter::new(out));
    let (sounds, mut ages) = (BTreeMap::from_iter(assets.sounds()), BTreeMap::new());
    film.viewer.seek(shots.from, &mut film.cx);
    for _ in shots.from..=shots.to {
        let mut mix = [0_i16; SAMPLES_A_TICK];
        ages.retain(|name, age| {
            sounds
                .get(name)
                .is_some_and(|sound| add(sound, age, &mut mix))
        });
        out.write_all(mix.map(i16::to_le_bytes).as_flattened())?;
        film.viewer.step(&mut film.cx);
        ages.extend(film.cx.take_sounds().map(|name| (name, 0)));
    }
    out.flush()
}

/// Adds the next part of a sound that has played for `age` samples. Returns whether there is more of it.
fn add(sound: &Sound, age: &mut u64, mix: &mut [i16]) -> bool {
    let channels = usize::from(sound.channels);
    for sample in mix {
        let at = (*age * u64::from(sound.rate) / u64::from(RATE)) as usize * channels;
        let Some(parts) = sound.samples.get(at..at + channels) else {
            return false;
        };
        // At half, to leave room for other sounds and the tune.
        *sample =
            sample.saturating_add(parts.iter().map(|part| part / (2 * channels as i16)).sum());
        *age += 1;
    }
    true
}
