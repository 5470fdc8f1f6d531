//! Following a live run along a rival's track, a tick at a time.

use std::sync::Arc;

use super::track::{Track, distance_squared, is_near};
use crate::replay::{Landmark, LandmarkKind};
use crate::sim::TICKS_PER_SECOND;
use crate::value::Vec2;

/// A short cut is taken to be at most this many times as fast as the rival's way.
const MAX_SPEED_UP: u32 = 3;
/// How much of the rival's track one tick may look through.
const MAX_SCAN_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// Two routes may cross by chance, so ground behind counts only after this long with no progress.
const SETBACK_TICKS: u32 = TICKS_PER_SECOND / 2;

/// How far along a rival's track the player has got.
#[derive(Clone)]
pub(crate) struct Pace {
    pub track: Arc<Track>,
    /// The rival's tick at the furthest place that the player has reached too.
    pub rival_tick: u32,
    /// The player's own tick when it was last at that place.
    matched_tick: u32,
    /// The tick of the last update.
    tick: u32,
    /// How far behind the player is. It stands still while the two take different routes.
    pub gap_ticks: i32,
    pub is_on_route: bool,
}

impl Pace {
    /// `ticks` are the player's and the rival's at one place.
    pub fn new(track: Arc<Track>, ticks: [u32; 2]) -> Self {
        let [tick, rival_tick] = ticks;
        Self {
            rival_tick: rival_tick.min(track.ticks()),
            track,
            matched_tick: tick,
            tick,
            gap_ticks: tick as i32 - rival_tick as i32,
            is_on_route: true,
        }
    }

    /// Takes in where the player is. `landmarks` are those of the player's own run.
    pub fn update(&mut self, tick: u32, position: Vec2, landmarks: &[Landmark]) {
        if tick == self.tick {
            return;
        }
        let landmarks = &landmarks[..landmarks.partition_point(|landmark| landmark.tick <= tick)];
        let has_new_split = landmarks.last().is_some_and(|last| last.tick == tick);
        if tick != self.tick + 1 || has_new_split {
            let split = self.last_common_split(landmarks);
            // After a rewind or a load, the search starts again from the last split.
            if tick != self.tick + 1 || split[0] == tick {
                *self = Self::new(Arc::clone(&self.track), split);
            }
        }
        self.tick = tick;
        if self.matched_tick < tick {
            self.follow(position);
        }
    }

    fn last_common_split(&self, landmarks: &[Landmark]) -> [u32; 2] {
        let in_both = |landmark: &Landmark| match landmark.kind {
            LandmarkKind::Split(place) => Some([landmark.tick, self.track.split_tick(place)?]),
            LandmarkKind::Finish if self.track.is_finished => {
                Some([landmark.tick, self.track.ticks()])
            }
            _ => None,
        };
        landmarks.iter().rev().find_map(in_both).unwrap_or([0, 0])
    }

    fn follow(&mut self, position: Vec2) {
        let here = self.find_ahead(position);
        if let Some(rival_tick) = here {
            self.rival_tick = rival_tick;
            self.matched_tick = self.tick;
        }
        let here = here.or_else(|| self.find_behind(position));
        self.is_on_route = here.is_some();
        if let Some(here) = here {
            let is_set_back = self.tick - self.matched_tick > SETBACK_TICKS;
            let rival_tick = if is_set_back { here } else { self.rival_tick };
            self.gap_ticks = self.tick as i32 - rival_tick as i32;
        }
    }

    /// The rival's tick at the nearest point of its last pass, as after a death or a fall.
    fn find_behind(&self, position: Vec2) -> Option<u32> {
        let track = &self.track;
        let behind = self.rival_tick.saturating_sub(MAX_SCAN_TICKS)..self.rival_tick;
        let is_passing = |tick: &u32| is_near(track.at(*tick), position);
        let from_pass = behind.rev().skip_while(|tick| !is_passing(tick));
        let pass = from_pass.take_while(is_passing);
        pass.min_by_key(|&tick| distance_squared(track.at(tick), position))
    }

    /// The rival's tick at the nearest point of its next pass by a position.
    fn find_ahead(&self, position: Vec2) -> Option<u32> {
        let track = &self.track;
        let mut last = track.ticks().min(self.rival_tick + MAX_SCAN_TICKS);
        if track.is_series {
            let mut level_ends = track.splits.iter().map(|(_, tick)| tick - 1);
            if let Some(level_end) = level_ends.find(|&end| end >= self.rival_tick) {
                last = last.min(level_end);
            }
        }
        let reach = TICKS_PER_SECOND + MAX_SPEED_UP * (self.tick - self.matched_tick);
        let is_passing = |tick: &u32| is_near(track.at(*tick), position);
        let first = (self.rival_tick..=last.min(self.rival_tick + reach)).find(is_passing)?;
        // Where both stand and wait, the rival's time goes on as well.
        let in_step = self.rival_tick + 1;
        let pass = (first..=last).take_while(is_passing);
        pass.min_by_key(|&tick| (distance_squared(track.at(tick), position), tick != in_step))
    }
}
