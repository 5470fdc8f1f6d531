//! Sharing a run as a GIF or an MP4.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::{Export, Form};
use crate::Result;
use crate::app::Context;
use crate::draw::Color;
use crate::files::unused_path;
use crate::replay::{Playback, Portable};
use crate::stock::export::{
    DEFAULT_GIF, DEFAULT_MP4, ReplayRenderer, VideoRange, write_gif, write_mp4,
};
use crate::stock::{Ghosts, View, Viewer};

impl Export {
    /// Writes the whole run as `render` would. Closing the game stops it, and leaves no file.
    pub(super) fn write_video<V: View>(
        &self,
        run: Portable<V::Game>,
        wanted: &Path,
    ) -> Result<PathBuf> {
        let is_gif = self.form == Form::Gif;
        let defaults = if is_gif { DEFAULT_GIF } else { DEFAULT_MP4 };
        let range = VideoRange {
            from: 0,
            to: run.ticks(),
            fps: defaults.fps,
        };
        let mut renderer = ReplayRenderer::<V> {
            viewer: Viewer::new(Playback::new(run.replay, &run.setup), Ghosts::default()),
            cx: Context::without_app(&self.folders.data, self.bindings.clone())?,
            scale: defaults.scale,
            shows_inputs: false,
        };
        let done_frames = Cell::new(0);
        let on_progress = |frames: usize| {
            self.check_still_open()?;
            if frames > 0 {
                done_frames.update(|done| done + frames);
                let percent = 100 * done_frames.get() / range.count();
                let text = format!("{}: {percent}%", self.form.label());
                self.notifier.progress(&text, Color::TEXT);
            }
            Ok(())
        };
        let path = unused_path(wanted);
        if is_gif {
            write_gif(&mut renderer, range, &path, &on_progress)?;
        } else {
            write_mp4(&mut renderer, range, true, &path, &on_progress)?;
        }
        Ok(path)
    }
}
