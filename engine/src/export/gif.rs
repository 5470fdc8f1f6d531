//! GIF. Each frame holds only the pixels that changed, in a palette of their own, so pixel art keeps its exact colours.

use std::path::Path;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Film, Progress, Shots};
use crate::assets::Image;
use crate::files::Draft;
use crate::stock::View;
use crate::{Error, Result};

/// The index of a pixel that stays as it was.
const CLEAR: u8 = 0;
const MAX_COLORS: usize = 255;

pub(crate) fn write_gif<V: View>(
    film: &mut Film<V>,
    shots: Shots,
    path: &Path,
    progress: Progress,
) -> Result<()> {
    let failed = |error| match error {
        gif::EncodingError::Io(error) => Error::io("write the file", path, &error),
        other => Error::new(other).in_file(path.display()).unusable(),
    };
    let mut encoder = Encoder::new(
        std::io::BufWriter::new(Draft::new(path)?),
        film.size().x as u16,
        film.size().y as u16,
        &[],
    )
    .map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let (mut last, mut written) = (None, 0);
    film.shoot(shots, progress, |mut pictures| {
        let before = |index: usize| {
            index
                .checked_sub(1)
                .map(|index| &pictures[index])
                .or(last.as_ref())
        };
        let frames: Vec<Frame> = pictures
            .par_iter()
            .enumerate()
            .map(|(index, it)| pack(it, before(index)))
            .collect();
        last = pictures.pop();
        for frame in frames {
            // A delay is in whole hundredths of a second, so they vary to keep the pace.
            let hundredths = |frames: u64| frames * 100 / u64::from(shots.per_second);
            let delay = (hundredths(written + 1) - hundredths(written)) as u16;
            encoder
                .write_lzw_pre_encoded_frame(&Frame { delay, ..frame })
                .map_err(failed)?;
            written += 1;
        }
        Ok(())
    })?;
    encoder
        .into_inner()
        .and_then(|file| Ok(file.into_inner().map_err(|error| error.into_error())?))
        .map_err(failed)?
        .commit()
}

fn pack(picture: &Image, before: Option<&Image>) -> Frame<'static> {
    let (pixels, old) = (
        picture.bytes().as_chunks::<4>().0,
        before.map(|before| before.bytes().as_chunks::<4>().0),
    );
    let mut colors = Colors::default();
    let mut last = None;
    let numbers: Vec<u32> = (0..pixels.len())
        .map(|at| match (pixels[at], last) {
            // A run of one colour packs better than one that is broken by clear pixels.
            (pixel, Some((same, number))) if pixel == same => number,
            (pixel, _) if old.is_some_and(|old| old[at] == pixel) => {
                last = None;
                CLEAR.into()
            }
            (pixel, _) => last.insert((pixel, colors.number(pixel))).1,
        })
        .collect();
    let (palette, indices) = colors.palette();
    let mut frame = Frame {
        width: picture.size().x as u16,
        height: picture.size().y as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| CLEAR),
        palette: Some(palette),
        buffer: numbers
            .into_iter()
            .map(|number| indices[number as usize])
            .collect(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// The colours of a frame, numbered from 1, each with how many runs it has.
#[derive(Default)]
struct Colors(FxHashMap<[u8; 4], (u32, u32)>);

impl Colors {
    fn number(&mut self, color: [u8; 4]) -> u32 {
        let next = self.0.len() as u32 + 1;
        let (number, runs) = self.0.entry(color).or_insert((next, 0));
        *runs += 1;
        *number
    }

    /// The palette, and each number's index in it. If there are too many colours, the rarest take the nearest other.
    fn palette(self) -> (Vec<u8>, Vec<u8>) {
        let mut colors = Vec::from_iter(self.0);
        colors.sort_unstable_by_key(|&(_, (number, runs))| (std::cmp::Reverse(runs), number));
        let kept = &colors[..colors.len().min(MAX_COLORS)];
        let mut indices = vec![CLEAR; colors.len() + 1];
        for (rank, (color, (number, _))) in colors.iter().enumerate() {
            let distance = |other: &usize| {
                (0..3)
                    .map(|it| u32::from(color[it].abs_diff(kept[*other].0[it])).pow(2))
                    .sum::<u32>()
            };
            let place = if rank < kept.len() {
                rank
            } else {
                (0..kept.len()).min_by_key(distance).unwrap_or(0)
            };
            indices[*number as usize] = place as u8 + 1;
        }
        (
            [0; 3]
                .into_iter()
                .chain(
                    kept.iter()
                        .flat_map(|(color, _)| [color[0], color[1], color[2]]),
                )
                .collect(),
            indices,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_255_colours_the_rarest_takes_the_nearest() {
        let mut colors = Colors::default();
        (0..2).for_each(|_| (0..255).for_each(|red| _ = colors.number([red, 0, 0, 255])));
        let rare = colors.number([100, 1, 0, 255]);
        let (palette, indices) = colors.palette();
        assert_eq!(palette.len(), 256 * 3);
        assert_eq!(
            palette.as_chunks().0[usize::from(indices[rare as usize])],
            [100, 0, 0]
        );
    }
}
