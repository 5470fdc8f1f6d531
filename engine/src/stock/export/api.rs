//! Rendering a run from a program.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{DEFAULT_GIF, ReplayRenderer, VideoRange, write_gif};
use crate::Result;
use crate::app::Context;
use crate::assets::Image;
use crate::files::Data;
use crate::replay::{Inputs, Playback};
use crate::sim::{Setup, Simulation};
use crate::stock::{self, Ghosts, View, Viewer};

/// Draws any tick of a run with no display, as the command `render` does.
///
/// ```
/// # use reprise_engine::example::{Action, Walk, WalkView};
/// use reprise_engine::sim::{Frame, Setup};
/// use reprise_engine::{replay::Inputs, stock::Renderer};
///
/// let mut inputs = Inputs::default();
/// inputs.push(30, Frame::from_iter([Action::Right]))?;
/// let mut renderer = Renderer::<WalkView>::new(&Setup::<Walk>::new(100), inputs, 2)?;
/// // The dot has walked 20 pixels, each of which is two wide.
/// assert_eq!(renderer.image(20).row(200)[39..41], [[0, 0, 0, 255], [255; 4]]);
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("walk.gif");
/// renderer.save_gif(0..=30, &path)?;
/// # assert!(std::fs::read(path).unwrap().starts_with(b"GIF"));
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Renderer<V: View>(ReplayRenderer<V>);

impl<V: View> Renderer<V> {
    /// Each pixel of the game's picture is `scale` wide, from 1 to 8.
    ///
    /// # Errors
    /// If the game's assets do not load.
    pub fn new(
        setup: &Setup<V::Game>,
        inputs: Inputs<<V::Game as Simulation>::Action>,
        scale: i32,
    ) -> Result<Self> {
        let data = Data::new(V::Game::files());
        Ok(Self(ReplayRenderer {
            viewer: Viewer::new(Playback::of_inputs(inputs, setup), Ghosts::default()),
            cx: Context::without_app(&data, stock::bindings::<V>())?,
            scale: scale.clamp(1, 8),
            shows_inputs: false,
        }))
    }

    /// The picture of a tick, or of the run's last if that comes first.
    pub fn image(&mut self, tick: u32) -> Image {
        self.0.render_tick(tick)
    }

    /// Writes some ticks as a GIF of 30 frames a second. It stops at the run's end.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_gif(&mut self, ticks: RangeInclusive<u32>, path: impl AsRef<Path>) -> Result<()> {
        self.0.viewer.playback.seek(*ticks.end());
        let to = self.0.viewer.tick();
        let range = VideoRange {
            from: to.min(*ticks.start()),
            to,
            fps: DEFAULT_GIF.fps,
        };
        write_gif(&mut self.0, range, path.as_ref(), &|_| Ok(()))
    }
}
