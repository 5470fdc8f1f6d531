//! The timer of the segment that is being practised.

use std::collections::BTreeMap;

use crate::draw::{Canvas, Color, Text};
use crate::replay::{LandmarkKind, Mark, Pace, Splits};
use crate::stock::play::Attempt;
use crate::stock::play::live_delta::follow;
use crate::stock::{View, seconds, time_gap};
use crate::value::Vec2;

/// Where a segment starts. Tries from one origin are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// A split, or with `None` the start.
    Split(Option<Vec2>),
    /// A saved state or a stretch, each of which has a number of its own.
    Other(u32),
}

/// The end of a stretch, as a tick of the rival's track.
#[derive(Clone)]
pub(super) struct FinishLine {
    pub pace: Pace,
    pub rival_tick: u32,
}

#[derive(Default)]
pub(super) struct SegmentTimer {
    running: Option<Running>,
    /// The last segment's time, and the best before it.
    last: Option<(u32, Option<u32>)>,
    /// The best time from each origin in practice.
    bests: BTreeMap<Origin, u32>,
}

struct Running {
    origin: Origin,
    since_tick: u32,
    last_tick: u32,
    /// Without one, the segment ends at the next split.
    finish_line: Option<FinishLine>,
    /// A try that has been rewound or slowed sets no best.
    is_fair: bool,
}

impl SegmentTimer {
    pub fn start(&mut self, origin: Origin, tick: u32, finish_line: Option<FinishLine>) {
        self.running = Some(Running {
            origin,
            since_tick: tick,
            last_tick: tick,
            finish_line,
            is_fair: true,
        });
    }

    pub fn forget_last(&mut self) {
        self.last = None;
    }

    pub fn add_time(&mut self, origin: Origin, ticks: u32) {
        let best = self.bests.entry(origin).or_insert(ticks);
        *best = ticks.min(*best);
    }

    /// The best time from an origin, in practice or in a real attempt.
    fn best(&self, origin: Origin, splits: &Splits) -> Option<u32> {
        let in_attempts = match origin {
            Origin::Split(place) => splits.best_segment_from(place),
            Origin::Other(_) => None,
        };
        self.bests
            .get(&origin)
            .copied()
            .into_iter()
            .chain(in_attempts)
            .min()
    }

    /// Follows a tick that has just been played. Returns whether that ended a segment.
    pub fn follow<V: View>(&mut self, attempt: &Attempt<V>, splits: &Splits) -> bool {
        let Some(running) = &mut self.running else {
            return false;
        };
        let tick = attempt.viewer.tick();
        running.is_fair &= tick == running.last_tick + 1 && !attempt.marks.contains(&Mark::Slowed);
        running.last_tick = tick;
        let split = attempt.new_split();
        let mut ticks = tick.saturating_sub(running.since_tick);
        if let Some(line) = &mut running.finish_line {
            follow(&mut line.pace, &attempt.viewer.playback);
            // Another route may join the rival's some way past the line.
            let Some(ticks_past) = line.pace.rival_tick.checked_sub(line.rival_tick) else {
                return false;
            };
            ticks = ticks.saturating_sub(ticks_past);
        } else if split.is_none() {
            return false;
        }

        let &mut Running {
            origin, is_fair, ..
        } = running;
        self.running = None;
        self.last = Some((ticks, self.best(origin, splits)));
        if is_fair {
            self.add_time(origin, ticks);
        }
        if let Some(LandmarkKind::Split(place)) = split {
            self.start(Origin::Split(Some(place)), tick, None);
        }
        true
    }

    /// The lines to show at `tick`, each as a label, a time and a remark in its colour.
    pub fn lines(&self, tick: u32, splits: &Splits) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(running) = &self.running {
            let best = self.best(running.origin, splits);
            lines.push(Line {
                label: "Now",
                ticks: tick.saturating_sub(running.since_tick),
                remark: best.map(|best| (format!("best {}", seconds(best)), Color::DIM)),
            });
        }
        if let Some((ticks, best)) = self.last {
            lines.push(Line {
                label: "Last",
                ticks,
                remark: best.map(|best| time_gap(ticks, best)),
            });
        }
        lines
    }
}

pub(super) struct Line {
    label: &'static str,
    ticks: u32,
    remark: Option<(String, Color)>,
}

impl Line {
    /// The time that the ghost takes through a stretch.
    pub fn of_ghost(ticks: u32) -> Self {
        Self {
            label: "Ghost",
            ticks,
            remark: None,
        }
    }

    pub fn draw(&self, at: Vec2, canvas: &mut Canvas) {
        canvas.text(self.label, at, Text::new(Color::DIM));
        let time_at = at + Vec2::new(24, 0);
        let width = canvas.text(&seconds(self.ticks), time_at, Text::new(Color::TEXT));
        if let Some((remark, color)) = &self.remark {
            let remark_at = time_at + Vec2::new(width.max(20) + 4, 0);
            canvas.text(remark, remark_at, Text::new(*color));
        }
    }
}
