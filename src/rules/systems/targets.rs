//! Whom the enemies go for.

use reprise_engine::value::Vec2;

use super::{HERO, living_area, next_hero};
use crate::rules::Tick;
use crate::rules::takes::MAX_ECHOES;

/// The middles of the living heroes, echoes included.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    centres: [Vec2; 1 + MAX_ECHOES],
    count: usize,
}

impl Targets {
    #[inline(always)]
    pub fn new(tick: &Tick) -> Self {
        let mut targets = Self {
            centres: [Vec2::ZERO; _],
            count: 0,
        };
        let mut next = Some(HERO);
        while let Some(hero) = next
            && targets.count < targets.centres.len()
        {
            if let Some(area) = living_area(tick.world, hero) {
                targets.centres[targets.count] = area.centre();
                targets.count += 1;
            }
            next = next_hero(tick, hero);
        }
        targets
    }

    /// The offset from `eye` to the nearest target that is within `sight` along each axis.
    #[inline(always)]
    pub fn nearest_offset(&self, eye: Vec2, sight: Vec2) -> Option<Vec2> {
        let offsets = self.centres[..self.count]
            .iter()
            .map(|&centre| centre - eye);
        offsets
            .filter(|offset| offset.x.abs() <= sight.x && offset.y.abs() <= sight.y)
            .min_by_key(|offset| offset.x.pow(2) + offset.y.pow(2))
    }

    /// The target that is nearest to a column of pixels, at any height.
    pub fn nearest_to(&self, x: i32) -> Option<Vec2> {
        let centres = self.centres[..self.count].iter().copied();
        centres.min_by_key(|centre| centre.x.abs_diff(x))
    }

    /// Whether any target is to one side of a column of pixels: -1 is left, and 1 is right.
    pub fn has_one_beside(&self, x: i32, side: i32) -> bool {
        let centres = &self.centres[..self.count];
        centres.iter().any(|centre| (centre.x - x) * side > 0)
    }
}
