//! Images and videos of replays, drawn in software with no display.

mod api;
mod gif;
mod map;
mod mp4;
mod plot;
mod renderer;
mod soundtrack;

pub use api::Renderer;
pub(crate) use gif::write_gif;
pub(crate) use map::{Trail, draw_map};
pub(crate) use mp4::write_mp4;
pub(crate) use plot::draw_plot;
pub(crate) use renderer::{ReplayRenderer, VideoRange};

use crate::Result;

/// A callback that gets the number of newly finished frames. Its error cancels the export.
pub(crate) type Progress<'a> = &'a dyn Fn(usize) -> Result<()>;

/// How a kind of video is made, unless the user says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct VideoDefaults {
    pub scale: i32,
    pub fps: u32,
}

pub(crate) const DEFAULT_GIF: VideoDefaults = VideoDefaults { scale: 1, fps: 30 };
pub(crate) const DEFAULT_MP4: VideoDefaults = VideoDefaults { scale: 3, fps: 60 };
