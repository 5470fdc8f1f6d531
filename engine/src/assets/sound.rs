use crate::{Error, Result};

/// Decoded audio.
#[derive(Clone)]
#[doc(hidden)]
pub struct Sound {
    /// With the channels interleaved.
    pub samples: Vec<i16>,
    /// One or two.
    pub(crate) channels: u16,
    /// Samples a second, in each channel.
    pub(crate) rate: u32,
}

impl Sound {
    pub(super) fn from_wav(bytes: &[u8]) -> Result<Self> {
        let unreadable = |error| Error::new(format_args!("this is no readable WAV file: {error}"));
        let reader = hound::WavReader::new(bytes).map_err(unreadable)?;
        let hound::WavSpec {
            channels,
            sample_rate: rate,
            bits_per_sample: bits,
            sample_format,
        } = reader.spec();
        if !(1..=2).contains(&channels) || !(1..=32).contains(&bits) || rate == 0 {
            return Err(Error::new(
                "a sound has one or two channels, of up to 32 bits",
            ));
        }
        let samples: hound::Result<_> = match sample_format {
            hound::SampleFormat::Float => reader
                .into_samples()
                .map(|it| it.map(|it: f32| (it * 32767.0) as i16))
                .collect(),
            hound::SampleFormat::Int => reader
                .into_samples()
                .map(|it| it.map(|it: i32| (it << (32 - bits) >> 16) as i16))
                .collect(),
        };
        Ok(Self {
            samples: samples.map_err(unreadable)?,
            channels,
            rate,
        })
    }
}

/// A tune is decoded only as it plays, so this looks at its first bytes alone.
pub(super) fn check_music(bytes: &[u8]) -> Result<Vec<u8>> {
    match bytes.first_chunk() {
        Some(b"OggS" | b"fLaC" | b"RIFF") => Ok(bytes.to_vec()),
        _ => Err(Error::new("this is no Ogg, FLAC or WAV file")),
    }
}
