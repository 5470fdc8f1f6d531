//! Where one run gains and loses time against another, by place on the route.

mod align;
mod pace;
#[cfg(test)]
mod tests;
mod track;

use std::cmp::Reverse;

pub(crate) use pace::Pace;
pub(crate) use track::{Track, rescale};

use crate::sim::TICKS_PER_SECOND;
use crate::value::Vec2;

/// About how long a stretch is in the faster run.
const STRETCH_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// How far a stretch's end is moved to reach a place that both runs passed.
const SNAP_TICKS: u32 = TICKS_PER_SECOND;
/// A smaller loss than this is within the error of matching two places.
const MIN_LOSS_TICKS: i32 = 3;

/// The tick of each of two runs at one place.
type Anchor = [u32; 2];

/// Two runs, side by side. Each pair of values is for the first and then the second.
pub(crate) struct Comparison {
    /// The runs' whole lengths.
    pub ticks: [u32; 2],
    /// From the start to the finish, or else to the last place that both runs reached.
    pub stretches: Vec<Stretch>,
    /// Starts at tick 0, and never goes back in either run.
    anchors: Vec<Anchor>,
}

/// A few seconds of the route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
    pub start_ticks: [u32; 2],
    pub ticks: [u32; 2],
    pub deaths: [usize; 2],
}

impl Stretch {
    /// How much longer the first run took.
    pub fn loss_ticks(&self) -> i32 {
        self.ticks[0] as i32 - self.ticks[1] as i32
    }

    pub fn end_ticks(&self) -> [u32; 2] {
        [0, 1].map(|run| self.start_ticks[run] + self.ticks[run])
    }
}

impl Comparison {
    pub fn new(first: &Track, second: &Track) -> Self {
        // The faster run leads, so that the order of the two makes no other difference.
        let slowness = |track: &Track| (!track.is_finished, track.ticks());
        if slowness(first) <= slowness(second) {
            return Self::led_by_first([first, second]);
        }
        let mut comparison = Self::led_by_first([second, first]);
        comparison.ticks.reverse();
        for anchor in &mut comparison.anchors {
            anchor.reverse();
        }
        for stretch in &mut comparison.stretches {
            stretch.start_ticks.reverse();
            stretch.ticks.reverse();
            stretch.deaths.reverse();
        }
        comparison
    }

    fn led_by_first(tracks: [&Track; 2]) -> Self {
        let lengths = tracks.map(Track::ticks);
        let mut section_ends: Vec<_> = common_splits(tracks).into_iter().map(Some).collect();
        let are_finished = tracks[0].is_finished && tracks[1].is_finished;
        section_ends.push(are_finished.then_some(lengths));

        let mut anchors = vec![[0, 0]];
        let mut stretches = Vec::new();
        for end in section_ends {
            let first_index = anchors.len() - 1;
            let start = anchors[first_index];
            let limit = end.unwrap_or_else(|| [0, 1].map(|run| open_end(tracks[run], start[run])));
            let is_inside = |anchor: &Anchor| {
                (0..2).all(|run| start[run] < anchor[run] && anchor[run] <= limit[run])
            };
            let found = align::align(tracks, [0, 1].map(|run| start[run]..=limit[run]));
            anchors.extend(found.into_iter().filter(is_inside));
            anchors.extend(end);
            for &[from, to] in cut_up(&anchors[first_index..]).array_windows() {
                stretches.push(stretch_between(from, to, tracks));
            }
        }
        Self {
            ticks: lengths,
            stretches,
            anchors,
        }
    }

    /// How far behind the first run is at one of its ticks, if the two can be compared there.
    pub fn gap_at(&self, tick: u32) -> Option<i32> {
        let [_, other_tick] = interpolate(&self.anchors, tick)?;
        Some(tick as i32 - other_tick as i32)
    }

    /// The stretches in which the first run lost most, the worst first.
    pub fn costliest(&self, count: usize) -> Vec<Stretch> {
        let mut stretches = self.stretches.clone();
        stretches.retain(|stretch| stretch.loss_ticks() >= MIN_LOSS_TICKS);
        stretches.sort_by_key(|stretch| Reverse(stretch.loss_ticks()));
        stretches.truncate(count);
        stretches
    }
}

/// The splits that both runs passed in the same order.
fn common_splits(tracks: [&Track; 2]) -> Vec<Anchor> {
    let their_ticks = rustc_hash::FxHashMap::from_iter(tracks[1].splits.iter().rev().copied());
    let mut common: Vec<Anchor> = Vec::new();
    for (place, tick) in &tracks[0].splits {
        if let Some(&their_tick) = their_ticks.get(place)
            && common.last().is_none_or(|last| last[1] < their_tick)
        {
            common.push([*tick, their_tick]);
        }
    }
    common
}

/// The last tick to compare after the last common split, when a run is unfinished.
fn open_end(track: &Track, start_tick: u32) -> u32 {
    let next_split = track.splits.iter().find(|(_, tick)| *tick > start_tick);
    match next_split {
        Some((_, tick)) if track.is_series => tick - 1,
        _ => track.ticks(),
    }
}

/// The ends of a section's stretches. Where the routes differ, the time is shared out evenly.
fn cut_up(anchors: &[Anchor]) -> Vec<Anchor> {
    let start = anchors[0];
    let end = anchors[anchors.len() - 1];
    let length = end[0] - start[0];
    let count = ((length + STRETCH_TICKS / 2) / STRETCH_TICKS).max(1);
    let mut cuts = vec![start];
    for number in 1..count {
        let wanted = start[0] + rescale(number, count, length);
        let next = anchors.partition_point(|anchor| anchor[0] < wanted);
        let miss = |anchor: &Anchor| anchor[0].abs_diff(wanted);
        let nearest = anchors[next - 1..=next].iter().copied().min_by_key(miss);
        let nearest = nearest.filter(|anchor| miss(anchor) <= SNAP_TICKS);
        cuts.extend(nearest.or_else(|| interpolate(anchors, wanted)));
    }
    cuts.push(end);
    cuts.dedup();
    cuts
}

/// Both runs' ticks at a tick of the first, unless that is past the last anchor.
fn interpolate(anchors: &[Anchor], tick: u32) -> Option<Anchor> {
    let next_index = anchors.partition_point(|anchor| anchor[0] < tick);
    let next = *anchors.get(next_index)?;
    let last = anchors[next_index.saturating_sub(1)];
    let passed = rescale(tick - last[0], next[0] - last[0], next[1] - last[1]);
    Some([tick, last[1] + passed])
}

fn stretch_between(start: Anchor, end: Anchor, tracks: [&Track; 2]) -> Stretch {
    let deaths_in = |run: usize| {
        let deaths_by = |limit: u32| tracks[run].death_ticks.partition_point(|&at| at <= limit);
        deaths_by(end[run]) - deaths_by(start[run])
    };
    Stretch {
        from: tracks[0].at(start[0]),
        to: tracks[0].at(end[0]),
        start_ticks: start,
        ticks: [0, 1].map(|run| end[run] - start[run]),
        deaths: [0, 1].map(deaths_in),
    }
}
