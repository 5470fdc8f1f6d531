//! Measuring the run against a ghost: the graph over the timeline, and going round one stretch.

use std::ops::Range;

use super::Watch;
use super::timeline::Timeline;
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::files::Live;
use crate::replay::{LoadedReplay, Stretch};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::stock::{Ghost, PendingComparison, View, draw_delta_graph, time_gap};
use crate::value::{Rect, Vec2};

/// How much is shown on either side of a stretch.
const MARGIN_TICKS: u32 = TICKS_PER_SECOND / 2;

/// The run's comparison with one ghost, which follows edits.
pub(super) struct Comparing<S: Simulation> {
    rival: Ghost<S>,
    pending: PendingComparison,
    /// The last that was ready, so that the graph does not blink during edits.
    shown: PendingComparison,
    pub is_stale: bool,
}

impl<V: View> Watch<V> {
    /// Shows a run beside a rival. With a stretch, the two go round that, starting it level.
    pub(in crate::stock) fn studying(
        run: LoadedReplay<V::Game>,
        rival: Option<Ghost<V::Game>>,
        stretch: Option<Stretch>,
    ) -> Self {
        let mut watch = Self::from_loaded(run, Live::never());
        if let Some(mut rival) = rival {
            let [own_start, rival_start] = stretch.map_or([0, 0], |stretch| stretch.start_ticks);
            rival.offset_ticks = rival_start as i32 - own_start as i32;
            watch.pin_rival(rival);
        }
        watch.looped = stretch.map(|stretch| stretch.start_ticks[0]..stretch.end_ticks()[0]);
        watch
    }

    /// Puts a ghost before the others, so that the graph is of that one.
    pub(super) fn pin_rival(&mut self, rival: Ghost<V::Game>) {
        self.pinned_rival = Some(rival);
        self.show_own_ghost();
    }

    /// The scene's ghost is the pinned rival, or else the file's run while there are edits.
    pub(super) fn show_own_ghost(&mut self) {
        let unedited = || Ghost::new("Unedited", self.loaded.playback.clone());
        let shown = self.viewer.ghosts.own.take();
        self.viewer.ghosts.own = match &self.pinned_rival {
            Some(rival) => Some(rival.clone()),
            None => self.is_edited.then(|| shown.unwrap_or_else(unedited)),
        };
        self.viewer.sync_ghosts();
    }

    /// Takes up the ghosts that the user switches, which take the place of any pinned one.
    pub(super) fn update_rivals(&mut self, cx: &mut Context) {
        if !self.rivals.update(cx) {
            return;
        }
        let ghosts = &mut self.viewer.ghosts;
        let old_count = ghosts.chosen.len();
        self.rivals.apply_to(ghosts, cx);
        if ghosts.chosen.len() != old_count && self.pinned_rival.take().is_some() {
            ghosts.own = None;
        }
        self.show_own_ghost();
    }

    pub(super) fn update_comparison(&mut self) {
        let Some(rival) = self.viewer.ghosts.pacemaker() else {
            self.comparing = None;
            return;
        };
        let run = &self.viewer.playback;
        self.comparing
            .take_if(|comparing| !comparing.rival.is_same_as(rival));
        let comparing = self.comparing.get_or_insert_with(|| Comparing {
            rival: rival.clone(),
            pending: rival.compare(run),
            shown: PendingComparison::default(),
            is_stale: false,
        });
        // One comparison at a time is enough, however fast the edits come.
        if comparing.pending.get().is_some() {
            comparing.shown = comparing.pending.clone();
            if std::mem::take(&mut comparing.is_stale) {
                comparing.pending = rival.compare(run);
            }
        }
    }

    /// The ticks that are played round and round.
    pub(super) fn loop_ticks(&self) -> Option<Range<u32>> {
        let stretch = self.looped.as_ref()?;
        let end = (stretch.end + MARGIN_TICKS).min(self.viewer.playback.length());
        Some(stretch.start.saturating_sub(MARGIN_TICKS)..end)
    }

    /// Starts the stretch again at its end. Going anywhere else ends the loop.
    pub(super) fn update_loop(&mut self, tick_before_playing: u32, cx: &mut Context) {
        let Some(ticks) = self.loop_ticks() else {
            return;
        };
        if !(ticks.start..=ticks.end).contains(&tick_before_playing) || self.is_edited {
            self.looped = None;
            if let Some(rival) = &mut self.pinned_rival {
                rival.offset_ticks = 0;
            }
            self.show_own_ghost();
        } else if self.position() >= ticks.end && !self.transport.is_paused {
            self.go_to(ticks.start, cx);
        }
    }

    /// Draws a line of text, and under it the graph, in line with the timeline.
    pub(super) fn draw_comparison(&self, strip: Rect, canvas: &mut Canvas) {
        let Some(comparing) = &self.comparing else {
            return;
        };
        let Some(comparison) = comparing.shown.get() else {
            return;
        };
        let area = Rect::new(
            6,
            strip.min.y + 10,
            strip.size().x - 12,
            strip.size().y - 10,
        );
        let timeline = Timeline::over(area, comparison.ticks[0]);
        if let Some(stretch) = &self.looped {
            let mut band = area;
            band.min.x = timeline.x_of(stretch.start);
            band.max.x = timeline.x_of(stretch.end);
            canvas.fill(band, Color::HIGHLIGHT.alpha(50));
        }
        draw_delta_graph(comparison, area, canvas);
        let tick = self.viewer.tick();
        let playhead = Rect::new(timeline.x_of(tick), area.min.y, 1, area.size().y);
        canvas.fill(playhead, Color::HIGHLIGHT);

        let mut pen = area.min - Vec2::new(0, 7);
        let against = format!("Against {}", comparing.rival.name);
        pen.x += canvas.text_within(&against, pen, 110, Text::new(Color::DIM)) + 5;
        if let Some(gap) = comparison.gap_at(tick) {
            let (gap, color) = time_gap(tick, tick.saturating_add_signed(-gap));
            canvas.text(&gap, pen, Text::new(color));
        }
    }
}
