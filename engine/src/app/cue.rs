//! A request to play a sound.

use crate::value::Name;

/// A sound of the asset list, and how to play it.
///
/// ```
/// use reprise_engine::app::{Context, Cue};
/// use reprise_engine::value::Name;
///
/// fn play_distant_boom_on_the_left(cx: &mut Context) {
///     cx.play_cue(Cue::new(Name::new("boom")).volume(0.4).pitch(0.8).pan(-1.0));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Cue {
    /// The sound.
    pub name: Name,
    /// What the samples are multiplied by, from 0 to 1, before the user's own volume.
    pub volume: f64,
    /// The speed of playing, from 0.25 to 4. 2 is an octave up.
    pub pitch: f64,
    /// From -1 at the left to 1 at the right. Only a sound of one channel is panned.
    pub pan: f64,
}

impl Cue {
    /// The sound as it was recorded.
    pub const fn new(name: Name) -> Self {
        Self {
            name,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
        }
    }

    /// Sets the volume.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }

    /// Sets the pitch.
    pub const fn pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the pan.
    pub const fn pan(self, pan: f64) -> Self {
        Self { pan, ..self }
    }

    /// This cue with each number in its range. One that is no number gets its default.
    pub(super) fn clamped(self) -> Self {
        let or = |number: f64, default| if number.is_nan() { default } else { number };
        self.volume(or(self.volume, 1.0).clamp(0.0, 1.0))
            .pitch(or(self.pitch, 1.0).clamp(0.25, 4.0))
            .pan(or(self.pan, 0.0).clamp(-1.0, 1.0))
    }
}
