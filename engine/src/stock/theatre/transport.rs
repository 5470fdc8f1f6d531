//! The playback controls: which way a replay runs, and how fast.

use crate::app::{Context, print_result};
use crate::stock::{View, Viewer};
use crate::wording::count;

const SPEED_PERCENTS: [u32; 10] = [10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400];
const NORMAL_SPEED_INDEX: usize = 3;
/// Any faster than this, the sounds would be only noise.
const MAX_AUDIBLE_PERCENT: u32 = 200;

pub(super) struct Transport {
    pub is_paused: bool,
    pub is_reversed: bool,
    speed_index: usize,
    /// How much of the next tick has passed.
    progress_percent: u32,
    /// The tick that a seek is going to, while the index has yet to reach it.
    seek_target: Option<u32>,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            is_paused: false,
            is_reversed: false,
            speed_index: NORMAL_SPEED_INDEX,
            progress_percent: 0,
            seek_target: None,
        }
    }
}

impl Transport {
    fn speed_percent(&self) -> u32 {
        SPEED_PERCENTS[self.speed_index]
    }

    pub fn change_speed(&mut self, steps: isize) {
        let index = self.speed_index.saturating_add_signed(steps);
        self.speed_index = index.min(SPEED_PERCENTS.len() - 1);
    }

    /// The tick that is shown, or soon will be.
    pub fn position<V: View>(&self, viewer: &Viewer<V>) -> u32 {
        self.seek_target.unwrap_or(viewer.tick())
    }

    /// Seeks to a tick. A far seek waits for the index, so that the window never freezes.
    pub fn go_to<V: View>(&mut self, tick: u32, viewer: &mut Viewer<V>, cx: &mut Context) {
        let target = tick.min(viewer.playback.inputs().ticks());
        if target <= viewer.seekable_until() {
            self.seek_target = None;
            viewer.seek(target, cx);
        } else {
            self.seek_target = Some(target);
        }
    }

    /// Pauses, and moves by `ticks` in either direction.
    pub fn pause_and_step<V: View>(
        &mut self,
        ticks: i32,
        viewer: &mut Viewer<V>,
        cx: &mut Context,
    ) {
        self.is_paused = true;
        if ticks == 1 && self.seek_target.is_none() {
            // Unlike a seek, a step plays its sounds.
            play_ticks(1, viewer, cx);
        } else {
            let target = self.position(viewer).saturating_add_signed(ticks);
            self.go_to(target, viewer, cx);
        }
    }

    /// Moves the replay on by as much as is due in one of the application's ticks.
    pub fn advance<V: View>(&mut self, viewer: &mut Viewer<V>, cx: &mut Context) {
        if let Some(target) = self.seek_target {
            self.go_to(target, viewer, cx);
            return;
        }
        if self.is_paused {
            return;
        }
        let due_percent = self.progress_percent + self.speed_percent();
        let ticks = due_percent / 100;
        self.progress_percent = due_percent % 100;
        if self.is_reversed {
            if viewer.tick() == 0 {
                self.is_paused = true;
                self.is_reversed = false;
            } else if ticks > 0 {
                viewer.seek(viewer.tick().saturating_sub(ticks), cx);
            }
        } else if viewer.playback.is_at_end() {
            // Only the view moves on here, and never faster than in play.
            play_ticks(ticks.min(1), viewer, cx);
        } else if self.speed_percent() > MAX_AUDIBLE_PERCENT {
            cx.muted(|cx| play_ticks(ticks, viewer, cx));
        } else {
            play_ticks(ticks, viewer, cx);
        }
    }

    /// How far through the replay's last tick to draw, given the application's own `blend`.
    pub fn blend(&self, blend: f64) -> f64 {
        if self.is_paused {
            return 1.0;
        }
        let percent = f64::from(self.progress_percent) + blend * f64::from(self.speed_percent());
        let passed = (percent / 100.0).min(1.0);
        if self.is_reversed {
            1.0 - passed
        } else {
            passed
        }
    }

    /// The status that the bar shows, such as `Paused 1×`.
    pub fn describe(&self, is_at_end: bool) -> String {
        let speed = f64::from(self.speed_percent()) / 100.0;
        if self.seek_target.is_some() {
            "Seeking".to_owned()
        } else if self.is_paused {
            format!("Paused {speed}×")
        } else if self.is_reversed {
            format!("◀ {speed}×")
        } else if is_at_end {
            "The end".to_owned()
        } else {
            format!("▶ {speed}×")
        }
    }
}

/// Plays some ticks forwards, and announces the result if that reaches the end.
fn play_ticks<V: View>(ticks: u32, viewer: &mut Viewer<V>, cx: &mut Context) {
    for _ in 0..ticks {
        if viewer.step(cx) && viewer.playback.is_at_end() {
            let end = viewer.run().state();
            let length = count(end.tick(), "tick");
            let outcome = end.outcome();
            let hash = end.hash_hex();
            print_result(format_args!(
                "Watched to the end: {length}, {outcome}, hash {hash}"
            ));
        }
    }
}
