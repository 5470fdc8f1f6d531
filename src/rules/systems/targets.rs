//! Whom the enemies go for.

use reprise_engine::value::{Rect, Vec2};

use super::{HERO, echo_areas, living_area};
use crate::rules::Tick;
use crate::rules::takes::MAX_ECHOES;

/// The middles of the living hero and its echoes.
pub(super) struct Targets {
    hero: Option<Vec2>,
    echoes: Option<[Option<Vec2>; MAX_ECHOES]>,
}

impl Targets {
    #[inline(always)]
    pub fn new(tick: &Tick) -> Self {
        Self {
            hero: living_area(tick.world, HERO).map(Rect::centre),
            echoes: tick.rules.has_recorder.then(|| echo_centres(tick)),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Vec2> {
        let echoes = self.echoes.into_iter().flatten().flatten();
        self.hero.into_iter().chain(echoes)
    }

    /// The offset from `eye` to the nearest target that is within `sight` along each axis.
    #[inline(always)]
    pub fn nearest_offset(&self, eye: Vec2, sight: Vec2) -> Option<Vec2> {
        if self.echoes.is_some() {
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
        match self.echoes {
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
fn echo_centres(tick: &Tick) -> [Option<Vec2>; MAX_ECHOES] {
    let mut centres = echo_areas(tick.world).map(|(_, area)| area.centre());
    std::array::from_fn(|_| centres.next())
}
