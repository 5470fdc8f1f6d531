//! Rendering a replay as a series of images.

use rayon::prelude::*;

use super::Progress;
use crate::Result;
use crate::app::Context;
use crate::assets::Image;
use crate::draw::{Canvas, DrawList};
use crate::sim::TICKS_PER_SECOND;
use crate::stock::lamps::Lamps;
use crate::stock::{View, Viewer};
use crate::value::Vec2;

/// About how much memory the images that are rasterised in parallel may take.
const BATCH_BYTES: usize = 32 << 20;
const MIN_BATCH_FRAMES: usize = 2;
const MAX_BATCH_FRAMES: usize = 32;
const BYTES_PER_PIXEL: i32 = 4;

/// Renders a replay to images.
pub(crate) struct ReplayRenderer<V: View> {
    pub viewer: Viewer<V>,
    pub cx: Context,
    pub scale: i32,
    /// Whether the held actions are drawn in a corner.
    pub shows_inputs: bool,
}

/// The ticks that a video covers, and its frame rate.
#[derive(Clone, Copy)]
pub(crate) struct VideoRange {
    /// The tick of the first frame.
    pub from: u32,
    /// The tick of the last frame.
    pub to: u32,
    /// Frames per second.
    pub fps: u32,
}

impl VideoRange {
    /// The number of frames in the video.
    pub fn count(self) -> usize {
        let ticks = u64::from(self.to - self.from);
        let intervals = (ticks * u64::from(self.fps)).div_ceil(TICKS_PER_SECOND.into());
        intervals as usize + 1
    }

    /// The ticks from the first frame to the one at `index`, which may fall between two ticks.
    fn elapsed_ticks(self, index: usize) -> f64 {
        let elapsed = index as f64 * f64::from(TICKS_PER_SECOND) / f64::from(self.fps);
        elapsed.min(f64::from(self.to - self.from))
    }
}

impl<V: View> ReplayRenderer<V> {
    /// The size of each image in pixels.
    pub fn size(&self) -> Vec2 {
        V::SIZE * self.scale
    }

    /// Renders a single tick.
    pub fn render_tick(&mut self, tick: u32) -> Image {
        self.viewer.seek(tick, &mut self.cx);
        self.draw(1.0).rasterise()
    }

    /// Renders all the frames of a video, and passes them to `on_batch` in order.
    pub(super) fn render_frames(
        &mut self,
        range: VideoRange,
        progress: Progress,
        mut on_batch: impl FnMut(Vec<Image>) -> Result<()>,
    ) -> Result<()> {
        let frame_bytes = (BYTES_PER_PIXEL * self.size().x * self.size().y) as usize;
        let batch_frames = (BATCH_BYTES / frame_bytes).clamp(MIN_BATCH_FRAMES, MAX_BATCH_FRAMES);
        self.viewer.seek(range.from, &mut self.cx);
        for start in (0..range.count()).step_by(batch_frames) {
            let end = range.count().min(start + batch_frames);
            let mut lists = Vec::with_capacity(end - start);
            for index in start..end {
                progress(0)?;
                lists.push(self.advance_and_draw(range, index));
            }
            let images = lists.par_iter().map(DrawList::rasterise).collect();
            on_batch(images)?;
            progress(lists.len())?;
        }
        Ok(())
    }

    /// Plays on silently to the video's frame at `index`, and draws it.
    fn advance_and_draw(&mut self, range: VideoRange, index: usize) -> DrawList {
        let elapsed = range.elapsed_ticks(index);
        let tick = range.from + elapsed.ceil() as u32;
        self.cx.muted(|cx| {
            for _ in self.viewer.tick()..tick {
                self.viewer.step(cx);
            }
        });
        self.draw(1.0 - (elapsed.ceil() - elapsed))
    }

    /// `blend` runs from 0 at the previous tick to 1 at the current one.
    fn draw(&self, blend: f64) -> DrawList {
        let mut list = DrawList::default();
        let canvas = &mut Canvas::with_size(&mut list, &self.cx.assets, V::SIZE, self.scale);
        self.viewer.draw(&self.cx, canvas, blend);
        if self.shows_inputs {
            let run = self.viewer.run();
            let top_right = V::SIZE - Vec2::new(4, 13);
            Lamps::new(run.state().input(), run, top_right.x, canvas).draw(top_right, canvas);
        }
        list
    }
}
