//! GIF export.
//!
//! Each frame holds only the pixels that changed, in a palette of their own, so pixel art keeps
//! its exact colours.

use std::cmp::Reverse;
use std::io::BufWriter;
use std::path::Path;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Progress, ReplayRenderer, VideoRange};
use crate::assets::Image;
use crate::files::AtomicFile;
use crate::stock::View;
use crate::{Error, Result};

/// The palette index of a pixel that stays as it was in the previous frame.
const TRANSPARENT: u8 = 0;
/// A palette has 256 entries, and one of them is [`TRANSPARENT`].
const MAX_COLORS: usize = 255;

type Rgba = [u8; 4];

pub(crate) fn write_gif<V: View>(
    renderer: &mut ReplayRenderer<V>,
    range: VideoRange,
    path: &Path,
    progress: Progress,
) -> Result<()> {
    let write_error = |error| match error {
        gif::EncodingError::Io(error) => Error::io("write the file", path, &error),
        other => Error::new(other).in_file(path.display()).unusable(),
    };
    let file = BufWriter::new(AtomicFile::new(path)?);
    let size = renderer.size();
    let mut encoder = Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(write_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(write_error)?;

    let mut last_image = None;
    let mut written_frames = 0;
    renderer.render_frames(range, progress, |mut images| {
        let frames = encode_batch(&images, last_image.as_ref());
        last_image = images.pop();
        for mut frame in frames {
            frame.delay = delay_centiseconds(written_frames, range.fps);
            encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(write_error)?;
            written_frames += 1;
        }
        Ok(())
    })?;

    let file = encoder.into_inner().map_err(write_error)?;
    match file.into_inner() {
        Ok(draft) => draft.commit(),
        Err(error) => Err(write_error(error.into_error().into())),
    }
}

/// How long the frame at `index` is shown. Delays are whole numbers, so they vary to keep the pace.
fn delay_centiseconds(index: u64, frames_per_second: u32) -> u16 {
    let start_of = |index: u64| index * 100 / u64::from(frames_per_second);
    (start_of(index + 1) - start_of(index)) as u16
}

/// Encodes consecutive images in parallel. `before_first` is the image that came before them.
fn encode_batch(images: &[Image], before_first: Option<&Image>) -> Vec<Frame<'static>> {
    let encode = |index: usize| match index {
        0 => encode_frame(&images[0], before_first),
        _ => encode_frame(&images[index], Some(&images[index - 1])),
    };
    (0..images.len()).into_par_iter().map(encode).collect()
}

fn encode_frame(image: &Image, previous: Option<&Image>) -> Frame<'static> {
    let mut colors = Colors::default();
    let color_ids = pixel_color_ids(image, previous, &mut colors);
    let palette = colors.into_palette();
    let buffer = color_ids
        .into_iter()
        .map(|id| palette.index_by_id[id as usize])
        .collect();
    let mut frame = Frame {
        width: image.size().x as u16,
        height: image.size().y as u16,
        dispose: DisposalMethod::Keep,
        transparent: previous.is_some().then_some(TRANSPARENT),
        palette: Some(palette.rgb),
        buffer,
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// Each pixel's id in `colors`, or 0 where the previous image can show through.
fn pixel_color_ids(image: &Image, previous: Option<&Image>, colors: &mut Colors) -> Vec<u32> {
    let previous_pixels = previous.map(pixels_of);
    // The colour and id of the run of equal pixels that is in progress.
    let mut run = None;
    let id_of = |(index, &pixel): (usize, &Rgba)| {
        // A run of one colour compresses better if it is not broken by transparent pixels.
        if let Some((color, id)) = run
            && color == pixel
        {
            return id;
        }
        if previous_pixels.is_some_and(|pixels| pixels[index] == pixel) {
            run = None;
            return u32::from(TRANSPARENT);
        }
        let id = colors.add_run(pixel);
        run = Some((pixel, id));
        id
    };
    pixels_of(image).iter().enumerate().map(id_of).collect()
}

fn pixels_of(image: &Image) -> &[Rgba] {
    image.bytes().as_chunks().0
}

/// The colours that a frame uses.
#[derive(Default)]
struct Colors(FxHashMap<Rgba, Usage>);

struct Usage {
    /// Colours are numbered from 1, in order of first use.
    id: u32,
    /// How many runs of pixels have the colour.
    runs: u32,
}

struct Palette {
    /// Three bytes for each entry.
    rgb: Vec<u8>,
    /// The entry for each colour's id.
    index_by_id: Vec<u8>,
}

impl Colors {
    /// Counts a run of pixels, and returns the id of its colour.
    fn add_run(&mut self, color: Rgba) -> u32 {
        let id = self.0.len() as u32 + 1;
        let usage = self.0.entry(color).or_insert(Usage { id, runs: 0 });
        usage.runs += 1;
        usage.id
    }

    /// If there are too many colours, each of the rarest is replaced by the nearest that is kept.
    fn into_palette(self) -> Palette {
        let mut colors = Vec::from_iter(self.0);
        colors.sort_unstable_by_key(|(_, usage)| (Reverse(usage.runs), usage.id));
        let (kept, dropped) = colors.split_at(colors.len().min(MAX_COLORS));

        // The first entry is the transparent one.
        let mut rgb = vec![0; 3];
        let mut index_by_id = vec![TRANSPARENT; colors.len() + 1];
        for (rank, (color, usage)) in kept.iter().enumerate() {
            rgb.extend(&color[..3]);
            index_by_id[usage.id as usize] = rank as u8 + 1;
        }
        for (color, usage) in dropped {
            let nearest = kept
                .iter()
                .min_by_key(|(other, _)| squared_distance(*color, *other));
            if let Some((_, nearest)) = nearest {
                index_by_id[usage.id as usize] = index_by_id[nearest.id as usize];
            }
        }
        Palette { rgb, index_by_id }
    }
}

/// The squared distance between two colours in RGB. Alpha is ignored.
fn squared_distance(one: Rgba, other: Rgba) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    squared(0) + squared(1) + squared(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_255_colours_the_rarest_takes_the_nearest() {
        let mut colors = Colors::default();
        for _ in 0..2 {
            for red in 0..255 {
                colors.add_run([red, 0, 0, 255]);
            }
        }
        let rare_id = colors.add_run([100, 1, 0, 255]);
        let palette = colors.into_palette();
        assert_eq!(palette.rgb.len(), 256 * 3);
        let index = usize::from(palette.index_by_id[rare_id as usize]);
        assert_eq!(palette.rgb.as_chunks().0[index], [100, 0, 0]);
    }
}
