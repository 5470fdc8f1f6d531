//! Images and videos of replays, drawn in software with no display.

mod gif;
mod map;
mod mp4;
mod renderer;
mod soundtrack;

pub(crate) use gif::write_gif;
pub(crate) use map::{Trail, draw_map};
pub(crate) use mp4::write_mp4;
pub(crate) use renderer::{ReplayRenderer, VideoRange};

use crate::Result;

/// A callback that gets the number of newly finished frames. Its error cancels the export.
pub(crate) type Progress<'a> = &'a dyn Fn(usize) -> Result<()>;
