//! A runner's attempts at one setup, and the best segments among them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Inputs, Landmark, LandmarkKind, Track};
use crate::sim::{Run, Setup, Simulation, TICKS_PER_SECOND};
use crate::value::Vec2;

/// What is kept of an attempt. The field names are those of the history's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AttemptSummary {
    /// When the run was played, in RFC 3339.
    pub recorded: Option<String>,
    pub ticks: u32,
    pub finished: bool,
    /// Whether the run has no mark. Any other counts as an attempt, but gives no times.
    pub fair: bool,
    /// Each split's place and tick. A route may skip some, so their order cannot identify them.
    pub splits: Vec<(Vec2, u32)>,
}

/// The part of an attempt from one split to the next.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    /// `None` for the start.
    pub from: Option<Vec2>,
    /// `None` for the finish.
    pub to: Option<Vec2>,
    pub ticks: u32,
    pub end_tick: u32,
}

/// The places of the two splits that a segment joins. They say which segments are the same.
pub(crate) type Ends = (Option<Vec2>, Option<Vec2>);

impl Segment {
    pub fn ends(&self) -> Ends {
        (self.from, self.to)
    }
}

impl AttemptSummary {
    /// An attempt that has just ended, after `ticks`.
    pub fn of_landmarks(landmarks: &[Landmark], ticks: u32, fair: bool) -> Self {
        let mut summary = Self {
            ticks,
            fair,
            ..Self::default()
        };
        for landmark in landmarks.iter().filter(|landmark| landmark.tick <= ticks) {
            match landmark.kind {
                LandmarkKind::Split(place) => summary.splits.push((place, landmark.tick)),
                LandmarkKind::Finish => summary.finished = true,
                LandmarkKind::Death => {}
            }
        }
        summary
    }

    /// This attempt on a changed level, if its inputs do as well there.
    pub fn carried_over<S: Simulation>(
        &self,
        inputs: &Inputs<S::Action>,
        setup: &Setup<S>,
    ) -> Option<Self> {
        let track = Track::trace(Run::new(setup), &inputs.rows(0..self.ticks));
        let holds = if self.finished {
            track.is_finished
        } else {
            !track.is_finished && track.splits == self.splits
        };
        holds.then(|| Self {
            ticks: track.ticks(),
            splits: track.splits,
            ..self.clone()
        })
    }

    /// The time of a run that can be a record.
    pub fn fair_ticks(&self) -> Option<u32> {
        (self.finished && self.fair).then_some(self.ticks)
    }

    /// The segments that were completed.
    pub fn segments(&self) -> Vec<Segment> {
        let splits = self.splits.iter().map(|&(place, tick)| (Some(place), tick));
        let finish = self.finished.then_some((None, self.ticks));
        let mut segments: Vec<Segment> = Vec::new();
        for (to, end_tick) in splits.chain(finish) {
            let last = segments.last();
            segments.push(Segment {
                from: last.and_then(|last| last.to),
                to,
                ticks: end_tick.saturating_sub(last.map_or(0, |last| last.end_tick)),
                end_tick,
            });
        }
        segments
    }
}

/// The attempts at one setup, oldest first.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Splits {
    attempts: Vec<AttemptSummary>,
    /// The fewest ticks from one split to another, by the places of the two.
    best_segments: BTreeMap<Ends, u32>,
}

impl Splits {
    pub(crate) fn add(&mut self, attempt: AttemptSummary) {
        if attempt.fair {
            for segment in attempt.segments() {
                let best = self.best_segments.entry(segment.ends());
                let best = best.or_insert(segment.ticks);
                *best = segment.ticks.min(*best);
            }
        }
        self.attempts.push(attempt);
    }

    pub(crate) fn attempts(&self) -> &[AttemptSummary] {
        &self.attempts
    }

    pub fn attempt_count(&self) -> usize {
        self.attempts.len()
    }

    pub(crate) fn best(&self) -> Option<&AttemptSummary> {
        self.attempts
            .iter()
            .filter(|attempt| attempt.fair_ticks().is_some())
            .min_by_key(|attempt| attempt.ticks)
    }

    pub fn best_ticks(&self) -> Option<u32> {
        Some(self.best()?.ticks)
    }

    /// The best run's time, and the place and the tick of each of its splits.
    pub fn best_times(&self) -> Option<(u32, &[(Vec2, u32)])> {
        self.best().map(|best| (best.ticks, &best.splits[..]))
    }

    /// The segments of the best run, or else of the attempt that has completed most.
    pub(crate) fn route(&self) -> Vec<Segment> {
        let fair = self.attempts.iter().filter(|attempt| attempt.fair);
        let furthest = || fair.max_by_key(|attempt| attempt.splits.len());
        let attempt = self.best().or_else(furthest);
        attempt.map(AttemptSummary::segments).unwrap_or_default()
    }

    /// The best time between the same two splits as `segment`.
    pub(crate) fn best_segment(&self, segment: Segment) -> Option<u32> {
        self.best_segments.get(&segment.ends()).copied()
    }

    /// The best time from a split to whichever came next.
    pub(crate) fn best_segment_from(&self, split: Option<Vec2>) -> Option<u32> {
        let segments = self.best_segments.iter();
        let from_split = segments.filter(|((from, _), _)| *from == split);
        from_split.map(|(_, &ticks)| ticks).min()
    }

    /// The sum of the best segments along the best run's route.
    pub fn sum_of_best(&self) -> Option<u32> {
        let segments = self.best()?.segments().into_iter();
        segments.map(|segment| self.best_segment(segment)).sum()
    }
}

/// What to call the segment at `index` of a run: by its level, or else by where it ends.
pub(crate) fn segment_name<S: Simulation>(setup: &Setup<S>, index: usize, is_last: bool) -> String {
    let Some(series) = &setup.series else {
        return match is_last {
            true => "Finish".to_owned(),
            false => format!("Checkpoint {}", index + 1),
        };
    };
    let mut levels = [&setup.level].into_iter().chain(series.later_levels());
    match levels.nth(index).and_then(|level| S::level_name(level)) {
        Some(name) => name.to_owned(),
        None => format!("Level {}", index + 1),
    }
}

/// A time as LiveSplit spells it, such as `00:01:02.0166667`.
pub(crate) fn long_clock(ticks: u32) -> String {
    const PARTS_PER_SECOND: u32 = 10_000_000;
    let seconds = ticks / TICKS_PER_SECOND;
    let parts = (ticks % TICKS_PER_SECOND * PARTS_PER_SECOND).div_ceil(TICKS_PER_SECOND);
    let hours = seconds / 3600;
    let minutes = seconds / 60 % 60;
    format!("{hours:02}:{minutes:02}:{:02}.{parts:07}", seconds % 60)
}
