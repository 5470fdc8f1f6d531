//! Where on its `Path` an entity is, as a function of the tick.

use std::ops::Range;

use reprise_engine::value::{Rect, Vec2};

use crate::rules::components::{Path, Transform, Waypoints};
use crate::rules::grid::{TILE, area_around};

/// How long a bob takes from top to bottom.
const WAVE_TICKS: u32 = 28;

impl Path {
    /// Where the feet are on a tick.
    #[inline(always)]
    pub(crate) fn position(self, waypoints: Option<&Waypoints>, tick: u32) -> Vec2 {
        let tick = tick.wrapping_add(self.phase_ticks.into());
        let progress = PingPong::at(tick, self.ticks.into(), self.rest_ticks.into());
        let amplitude = i32::from(self.wave_pixels);
        let bob = if amplitude == 0 {
            0
        } else {
            PingPong::at(tick, WAVE_TICKS, 0).along(2 * amplitude) - amplitude
        };
        let offset = if waypoints.is_some() {
            self.offset_round_corners(waypoints, progress)
        } else {
            let span = self.to.to_i32() * TILE;
            Vec2::new(progress.along(span.x), progress.along(span.y))
        };
        self.origin + offset + Vec2::new(0, bob)
    }

    /// The points that come after the near end, in cells from it.
    pub(crate) fn points(self, waypoints: Option<&Waypoints>) -> impl Iterator<Item = Vec2> {
        let via = waypoints.map_or(&[][..], |waypoints| waypoints.via.as_slice());
        via.iter().copied().chain([self.to]).map(Vec2::to_i32)
    }

    /// The start and the extent of each straight stretch, in pixels from the near end.
    pub(crate) fn stretches(
        self,
        waypoints: Option<&Waypoints>,
    ) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points(waypoints).scan(Vec2::ZERO, |last, point| {
            let start = std::mem::replace(last, point * TILE);
            Some((start, *last - start))
        })
    }

    /// The box around all the places of the feet, with its far edges included.
    pub(in crate::rules) fn extent(self, waypoints: Option<&Waypoints>) -> Rect {
        let bob = Vec2::new(0, self.wave_pixels.into());
        let around = |point: Vec2| area_around(self.origin + point * TILE, bob);
        let points = self.points(waypoints).map(around);
        points.fold(around(Vec2::ZERO), Rect::union)
    }

    /// No tick's move is longer than this, along either axis.
    pub(in crate::rules) fn max_step_pixels(self, waypoints: Option<&Waypoints>) -> i32 {
        let bob = PingPong::max_step(2 * i64::from(self.wave_pixels), WAVE_TICKS);
        let travel = if waypoints.is_some() {
            // Rounding to the pixels of a slanting stretch can add one at each end of a step.
            PingPong::max_step(self.length(waypoints), self.ticks.into()) + 2
        } else {
            let span = self.to.to_i32() * TILE;
            PingPong::max_step(span.x.abs().max(span.y.abs()).into(), self.ticks.into())
        };
        bob + travel
    }

    /// Takes a flyer from the start of some ticks to their end. It faces the way that it last went.
    pub(super) fn fly(
        self,
        waypoints: Option<&Waypoints>,
        ticks: Range<u32>,
        flyer: &mut Transform,
    ) {
        flyer.position = self.position(waypoints, ticks.end);
        if self.to.x != 0 || waypoints.is_some() {
            let step_from = |tick| flyer.position.x - self.position(waypoints, tick).x;
            let last_step = ticks.rev().map(step_from).find(|&step| step != 0);
            flyer.face(last_step.unwrap_or(0));
        }
    }

    fn length(self, waypoints: Option<&Waypoints>) -> i64 {
        self.stretches(waypoints)
            .map(|(_, span)| length_of(span))
            .sum()
    }

    fn offset_round_corners(self, waypoints: Option<&Waypoints>, progress: PingPong) -> Vec2 {
        let mut distance = i64::from(progress.along(self.length(waypoints) as i32));
        for (start, span) in self.stretches(waypoints) {
            let length = length_of(span);
            if distance < length {
                let part = |extent: i32| (i64::from(extent) * distance / length) as i32;
                return start + Vec2::new(part(span.x), part(span.y));
            }
            distance -= length;
        }
        self.to.to_i32() * TILE
    }
}

fn length_of(span: Vec2) -> i64 {
    (i64::from(span.x).pow(2) + i64::from(span.y).pow(2)).isqrt()
}

/// A moment of a round trip that rests at the start, eases to the end, rests, and eases back.
#[derive(Clone, Copy)]
struct PingPong {
    /// How much of the current leg is done, out of `ONE` cubed.
    eased: i64,
    is_outward: bool,
}

impl PingPong {
    /// The fixed-point scale of time within a leg.
    const ONE: u32 = 1 << 12;

    #[inline]
    fn at(tick: u32, travel_ticks: u32, rest_ticks: u32) -> Self {
        let leg_ticks = (travel_ticks + rest_ticks).max(1);
        let ticks_travelled = (tick % leg_ticks).saturating_sub(rest_ticks);
        let is_outward = (tick / leg_ticks).is_multiple_of(2);
        if ticks_travelled == 0 {
            return Self {
                eased: 0,
                is_outward,
            };
        }
        let time = i64::from(ticks_travelled * Self::ONE / travel_ticks.max(1));
        Self {
            // Smoothstep.
            eased: time * time * (3 * i64::from(Self::ONE) - 2 * time),
            is_outward,
        }
    }

    /// The longest step of a trip. At its fastest, smoothstep goes 1.5 times its average speed.
    fn max_step(length: i64, travel_ticks: u32) -> i32 {
        let max_time_step = Self::ONE.div_ceil(travel_ticks.max(1));
        let scaled = 3 * length as u64 * u64::from(max_time_step);
        scaled.div_ceil(2 * u64::from(Self::ONE)) as i32
    }

    /// The distance from the start, on a trip of this length.
    #[inline]
    fn along(self, length: i32) -> i32 {
        // Most paths go along one axis, so skip the arithmetic for the other.
        if length == 0 {
            return 0;
        }
        let done = (i64::from(length) * self.eased / i64::from(Self::ONE).pow(3)) as i32;
        if self.is_outward { done } else { length - done }
    }
}
