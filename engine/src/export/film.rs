//! A replay as a series of pictures.

use std::sync::Arc;

use rayon::prelude::*;

use super::Progress;
use crate::Result;
use crate::app::Context;
use crate::assets::Image;
use crate::draw::{Canvas, DrawList, SCREEN};
use crate::sim::TICKS_PER_SECOND;
use crate::stock::{View, Viewer, draw_held};
use crate::value::Vec2;

/// The pictures that are drawn side by side take about so much memory.
const BATCH_BYTES: usize = 32 << 20;

pub(crate) struct Film<V: View> {
    pub viewer: Viewer<V>,
    pub cx: Context,
    pub scale: i32,
    pub shows_inputs: bool,
}

/// Which moments a film shows. The first is `from`, and the last is `to`.
#[derive(Clone, Copy)]
pub(crate) struct Shots {
    pub from: u32,
    pub to: u32,
    pub per_second: u32,
}

impl Shots {
    pub fn count(self) -> usize {
        (u64::from(self.to - self.from) * u64::from(self.per_second))
            .div_ceil(TICKS_PER_SECOND.into()) as usize
            + 1
    }

    /// The tick that a shot falls in, and how far through it.
    fn moment(self, shot: usize) -> (u32, f64) {
        let elapsed = (shot as f64 * f64::from(TICKS_PER_SECOND) / f64::from(self.per_second))
            .min((self.to - self.from).into());
        (
            self.from + elapsed.ceil() as u32,
            1.0 - (elapsed.ceil() - elapsed),
        )
    }
}

impl<V: View> Film<V> {
    pub fn size(&self) -> Vec2 {
        SCREEN * self.scale
    }

    pub fn still(&mut self, tick: u32) -> Image {
        self.viewer.seek(tick, &mut self.cx);
        self.draw(1.0).rasterise(self.cx.assets.atlas())
    }

    /// Hands `take` all the shots in order, a batch at a time.
    pub(super) fn shoot(
        &mut self,
        shots: Shots,
        progress: Progress,
        mut take: impl FnMut(Vec<Image>) -> Result<()>,
    ) -> Result<()> {
        let (assets, batch) = (
            Arc::clone(&self.cx.assets),
            BATCH_BYTES / (4 * self.size().x * self.size().y) as usize,
        );
        let batch = batch.clamp(2, 32);
        self.viewer.seek(shots.from, &mut self.cx);
        for first in (0..shots.count()).step_by(batch) {
            let lists: Vec<DrawList> = (first..shots.count().min(first + batch))
                .map(|shot| self.advance(shots.moment(shot)))
                .collect();
            take(
                lists
                    .par_iter()
                    .map(|list| list.rasterise(assets.atlas()))
                    .collect(),
            )?;
            progress(lists.len())?;
        }
        Ok(())
    }

    fn advance(&mut self, (tick, blend): (u32, f64)) -> DrawList {
        self.cx
            .muted(|cx| (self.viewer.tick()..tick).for_each(|_| _ = self.viewer.step(cx)));
        self.draw(blend)
    }

    fn draw(&self, blend: f64) -> DrawList {
        let mut list = DrawList::default();
        let canvas = &mut Canvas::new(&mut list, &self.cx.assets, self.scale);
        self.viewer.draw(&self.cx, canvas, blend);
        if self.shows_inputs {
            draw_held(
                self.viewer.run().state().input(),
                SCREEN - Vec2::new(4, 13),
                canvas,
            );
        }
        list
    }
}
