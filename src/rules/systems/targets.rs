//! Whom the enemies go for.

use reprise_engine::value::{Rect, Vec2};

use super::{HERO, company_areas, living_area};
use crate::rules::Tick;
use crate::rules::takes::MAX_ECHOES;

/// The partner and the echoes.
const MAX_OTHERS: usize = 1 + MAX_ECHOES;

/// The middles of the living heroes.
pub(super) struct Targets {
    hero: Option<Vec2>,
    others: Option<[Option<Vec2>; MAX_OTHERS]>,
}

impl Targets {
    #[inline(always)]
    pub fn new(tick: &Tick) -> Self {
        Self {
            hero: living_area(tick.world, HERO).map(Rect::centre),
            others: tick.rules.has_company.then(|| other_centres(tick)),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Vec2> {
        let others = self.others.into_iter().flatten().flatten();
        self.hero.into_iter().chain(others)
    }

    /// The offset from `eye` to the nearest target that is within `sight` along each axis.
    #[inline(always)]
    pub fn nearest_offset(&self, eye: Vec2, sight: Vec2) -> Option<Vec2> {
        if self.others.is_some() {
            return self.nearest_of_several(eye, sight);
        }
        Some(self.hero? - eye).filter(|&offset| is_within(offset, sight))
    }

    #[inline(never)]
    fn nearest_of_several(&self, eye: Vec2, sight: Vec2) -> Option<Vec2> {
        self.all()
            .map(|centre| centre - eye)
            .filter(|&offset| is_within(offset, sight))
            .min_by_key(|offset| offset.x.pow(2) + offset.y.pow(2))
    }

    /// The target that is nearest to a column of pixels, at any height.
    #[inline(always)]
    pub fn nearest_to(&self, x: i32) -> Option<Vec2> {
        match self.others {
            Some(_) => self.all().min_by_key(|centre| centre.x.abs_diff(x)),
            None => self.hero,
        }
    }
}

#[inline(always)]
fn is_within(offset: Vec2, sight: Vec2) -> bool {
    offset.x.abs() <= sight.x && offset.y.abs() <= sight.y
}

#[inline(never)]
fn other_centres(tick: &Tick) -> [Option<Vec2>; MAX_OTHERS] {
    let mut centres = company_areas(tick.world).map(|(_, area)| area.centre());
    std::array::from_fn(|_| centres.next())
}
