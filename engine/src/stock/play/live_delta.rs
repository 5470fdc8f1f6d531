//! The gap to a ghost, by place, as it is in each tick of play.

use std::sync::Arc;

use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::replay::{Pace, Playback, Track};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::stock::{Ghosts, View, Viewer};

/// A number that changed more often than this could not be read.
const REFRESH_TICKS: u32 = TICKS_PER_SECOND / 6;

#[derive(Default)]
pub(super) struct LiveDelta {
    pace: Option<Pace>,
    shown_gap_ticks: i32,
}

impl LiveDelta {
    pub fn update<V: View>(&mut self, viewer: &Viewer<V>) {
        let ghost = viewer.ghosts.pacemaker();
        let Some((ghost, track)) = ghost.and_then(|ghost| Some((ghost, ghost.track()?))) else {
            self.pace = None;
            return;
        };
        self.pace.take_if(|pace| !Arc::ptr_eq(&pace.track, track));
        let pace = self
            .pace
            .get_or_insert_with(|| Pace::new(Arc::clone(track), [0, 0]));
        follow(pace, &viewer.playback);
        let gap_ticks = pace.gap_ticks + ghost.offset_ticks;
        let has_jumped = gap_ticks.abs_diff(self.shown_gap_ticks) > REFRESH_TICKS;
        if has_jumped || viewer.tick().is_multiple_of(REFRESH_TICKS) {
            self.shown_gap_ticks = gap_ticks;
        }
    }

    /// Draws the gap in tenths of a second, to the left of the clock.
    pub fn draw<S: Simulation>(&self, ghosts: &Ghosts<S>, canvas: &mut Canvas) {
        let (Some(pace), Some(ghost)) = (&self.pace, ghosts.pacemaker()) else {
            return;
        };
        let tenths = self.shown_gap_ticks * 10 / TICKS_PER_SECOND as i32;
        let color = match tenths {
            _ if !pace.is_on_route => Color::DIM,
            ..0 => Color::GOOD,
            0 => Color::TEXT,
            1.. => Color::BAD,
        };
        let style = |color| Text::new(color).outlined().anchored(Anchor::TopRight);
        let right = SCREEN.x - 56;
        let gap = format!("{:+.1}", f64::from(tenths) / 10.0);
        let width = canvas.text(&gap, (right, 8), style(color));
        canvas.text_within(
            &ghost.name,
            (right - width.max(14) - 4, 8),
            36,
            style(Color::DIM),
        );
    }
}

/// Tells a pace where a run's player is now.
pub(super) fn follow<S: Simulation>(pace: &mut Pace, run: &Playback<S>) {
    if let Some(position) = S::player(run.run().state()) {
        run.landmarks(|landmarks| pace.update(run.tick(), position, landmarks));
    }
}

/// How far a track's clock is ahead of a run's, at the place where that run is now.
pub(super) fn offset_at_same_place<S: Simulation>(track: &Arc<Track>, run: &Playback<S>) -> i32 {
    let mut pace = Pace::new(Arc::clone(track), [0, 0]);
    follow(&mut pace, run);
    -pace.gap_ticks
}
