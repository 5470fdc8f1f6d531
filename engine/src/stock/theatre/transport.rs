//! Which way a replay runs, and how fast.

use crate::app::{Context, announce};
use crate::stock::{View, Viewer};
use crate::wording::count;

/// In percent.
const SPEEDS: [u32; 10] = [10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400];
const FULL_SPEED: usize = 3;
/// Any faster, the sounds would be only noise.
const FASTEST_AUDIBLE: u32 = 200;

pub(super) struct Transport {
    pub is_paused: bool,
    pub is_reversed: bool,
    speed: usize,
    /// Percent of the next tick that has passed.
    owed: u32,
    /// Where a seek is going that the index has yet to reach.
    target: Option<u32>,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            is_paused: false,
            is_reversed: false,
            speed: FULL_SPEED,
            owed: 0,
            target: None,
        }
    }
}

impl Transport {
    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self
            .speed
            .saturating_add_signed(steps)
            .min(SPEEDS.len() - 1);
    }

    /// The tick that is shown, or soon will be.
    pub fn position<V: View>(&self, viewer: &Viewer<V>) -> u32 {
        self.target.unwrap_or(viewer.tick())
    }

    /// A far seek waits for the index, so that the window never freezes.
    pub fn go_to<V: View>(&mut self, tick: u32, viewer: &mut Viewer<V>, cx: &mut Context) {
        self.target = Some(tick.min(viewer.playback.inputs().ticks()));
        if let Some(tick) = self.target.take_if(|tick| *tick <= viewer.reach()) {
            viewer.seek(tick, cx);
        }
    }

    /// Pauses, so many ticks from here.
    pub fn nudge<V: View>(&mut self, ticks: i32, viewer: &mut Viewer<V>, cx: &mut Context) {
        self.is_paused = true;
        match (ticks, self.target) {
            (1, None) => step(viewer, cx),
            _ => self.go_to(
                self.position(viewer).saturating_add_signed(ticks),
                viewer,
                cx,
            ),
        }
    }

    pub fn advance<V: View>(&mut self, viewer: &mut Viewer<V>, cx: &mut Context) {
        if let Some(target) = self.target {
            return self.go_to(target, viewer, cx);
        }
        if self.is_paused {
            return;
        }
        let due = self.owed + SPEEDS[self.speed];
        let ticks = due / 100;
        self.owed = due % 100;
        if self.is_reversed && viewer.tick() == 0 {
            (self.is_paused, self.is_reversed) = (true, false);
        } else if self.is_reversed && ticks > 0 {
            viewer.seek(viewer.tick().saturating_sub(ticks), cx);
        } else if viewer.playback.is_at_end() {
            (0..ticks.min(1)).for_each(|_| step(viewer, cx));
        } else if SPEEDS[self.speed] > FASTEST_AUDIBLE {
            cx.muted(|cx| (0..ticks).for_each(|_| step(viewer, cx)));
        } else {
            (0..ticks).for_each(|_| step(viewer, cx));
        }
    }

    /// How far through the last tick to draw, `blend` of the way through the application's own.
    pub fn blend(&self, blend: f64) -> f64 {
        let passed =
            ((f64::from(self.owed) + blend * f64::from(SPEEDS[self.speed])) / 100.0).min(1.0);
        match self.is_reversed {
            _ if self.is_paused => 1.0,
            true => 1.0 - passed,
            false => passed,
        }
    }

    pub fn describe(&self, is_at_end: bool) -> String {
        let speed = f64::from(SPEEDS[self.speed]) / 100.0;
        match self.is_reversed {
            _ if self.target.is_some() => "Seeking".to_owned(),
            _ if self.is_paused => format!("Paused {speed}×"),
            true => format!("◀ {speed}×"),
            false if is_at_end => "The end".to_owned(),
            false => format!("▶ {speed}×"),
        }
    }
}

fn step<V: View>(viewer: &mut Viewer<V>, cx: &mut Context) {
    if viewer.step(cx) && viewer.playback.is_at_end() {
        let end = viewer.run().state();
        let (ticks, outcome, hash) = (count(end.tick(), "tick"), end.outcome(), end.hash_text());
        announce(format_args!(
            "Watched to the end: {ticks}, {outcome}, hash {hash}"
        ));
    }
}
