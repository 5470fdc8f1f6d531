//! The sound effects of a video, mixed to one channel.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Progress, ReplayRenderer, VideoRange};
use crate::app::Cue;
use crate::assets::Sound;
use crate::sim::TICKS_PER_SECOND;
use crate::stock::View;

pub(super) const SAMPLE_RATE: u32 = 44_100;
const SAMPLES_PER_TICK: usize = (SAMPLE_RATE / TICKS_PER_SECOND) as usize;

/// Writes the mix as 16-bit little-endian samples. It ends early if `progress` fails.
///
/// As in the window, each sound has one voice, so playing it again starts it over.
pub(super) fn write_effects<V: View>(
    renderer: &mut ReplayRenderer<V>,
    range: VideoRange,
    progress: Progress,
    out: impl Write,
) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    let assets = Arc::clone(&renderer.cx.assets);
    let sounds = BTreeMap::from_iter(assets.sounds());
    // For each sound that is playing, its cue and how many samples of the mix it has played for.
    let mut playing = BTreeMap::new();
    renderer.viewer.seek(range.from, &mut renderer.cx);
    for _ in range.from..=range.to {
        if progress(0).is_err() {
            break;
        }
        let mut mix = [0_i16; SAMPLES_PER_TICK];
        playing.retain(|name, (cue, position)| match sounds.get(name) {
            Some(sound) => mix_in(sound, cue, position, &mut mix),
            None => false,
        });
        out.write_all(mix.map(i16::to_le_bytes).as_flattened())?;
        renderer.viewer.step(&mut renderer.cx);
        for cue in renderer.cx.take_cues() {
            playing.insert(cue.name, (cue, 0));
        }
    }
    out.flush()
}

/// Adds a sound to `mix` from `position`, which it advances. Returns `false` if the sound ends.
fn mix_in(sound: &Sound, cue: &Cue, position: &mut u64, mix: &mut [i16]) -> bool {
    let channels = usize::from(sound.channels);
    let rate = (f64::from(sound.rate) * cue.pitch) as u64;
    for mixed in mix {
        let resampled_position = *position * rate / u64::from(SAMPLE_RATE);
        let start = resampled_position as usize * channels;
        let Some(samples) = sound.samples.get(start..start + channels) else {
            return false;
        };
        // The channels are averaged at half volume, to leave room for other sounds and the music.
        let divisor = 2 * channels as i16;
        let mono: i16 = samples.iter().map(|sample| sample / divisor).sum();
        *mixed = mixed.saturating_add((f64::from(mono) * cue.volume) as i16);
        *position += 1;
    }
    true
}
