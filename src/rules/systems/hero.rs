//! The hero's movement, top to bottom. Its numbers are in `assets/tuning.ron`.

use reprise_engine::ecs::Without;
use reprise_engine::sim::Frame;
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, solids};
use crate::rules::components::{Animation, Body, BoundingBox, Dead, Hero, Pose, Stance, Transform};
use crate::rules::grid::{DOWN, TILE, UP, feet_of, sideways};
use crate::rules::solids::Solids;
use crate::rules::tuning::Tuning;
use crate::rules::{Action, Event, Tick};

/// The hero's parts, copied out for a tick, with all that steering reads.
struct Steering<'a> {
    hero: Hero,
    body: Body,
    transform: Transform,
    area: Rect,
    input: Frame<Action>,
    /// -1, 0 or 1.
    direction: i32,
    tuning: &'a Tuning,
    solids: Solids<'a>,
}

pub(super) fn steer(tick: &mut Tick) {
    let living = tick
        .world
        .fetch::<Without<(&Hero, &Body, &Transform, &BoundingBox), Dead>>(HERO);
    let Some((&hero, &body, &transform, bounds)) = living else {
        return;
    };
    let area = bounds.at(transform.position);

    let (input, tuning, solids) = (tick.input, &tick.rules.level.tuning, solids!(tick));
    let direction = input.axis(Action::Left, Action::Right);
    let mut it = Steering {
        hero,
        body,
        transform,
        area,
        input,
        direction,
        tuning,
        solids,
    };

    it.let_time_pass();
    let dashed = it.try_dash(
        tick.pressed(Action::Dash),
        tuning
            .dashes
            .saturating_add(tick.rules.upgrades.extra_dashes()),
    );
    it.grip_ladder();
    match it.hero.stance {
        Stance::Free | Stance::Sliding => it.run(),
        Stance::Climbing => it.climb(),
        Stance::Dashing | Stance::Kicking | Stance::Reeling => {}
    }
    it.fall();
    let slid = it.try_slide();
    let jumped = it.try_jump(tick.pressed(Action::Jump));

    let Steering {
        hero,
        body,
        transform,
        ..
    } = it;
    for event in [&dashed, &slid, &jumped]
        .into_iter()
        .filter_map(Option::as_ref)
    {
        tick.events.emit(HERO, *event);
    }
    if let Some(parts) = tick
        .world
        .fetch_mut::<(&mut Hero, &mut Body, &mut Transform)>(HERO)
    {
        (*parts.0, *parts.1, *parts.2) = (hero, body, transform);
    }
}

impl Steering<'_> {
    fn let_time_pass(&mut self) {
        let (
            has_footing,
            Self {
                hero, body, tuning, ..
            },
        ) = (self.has_footing(), self);
        hero.dash_rest_ticks = hero.dash_rest_ticks.saturating_sub(1);
        hero.is_launched &= body.velocity.y < Fixed::ZERO;
        if has_footing {
            hero.dashes_used = 0;
        }
        hero.stance_ticks = hero.stance_ticks.saturating_sub(1);
        match hero.stance {
            Stance::Dashing if hero.stance_ticks == 0 => {
                body.velocity.x = body.velocity.x.clamp(-tuning.run_speed, tuning.run_speed);
                hero.stance = Stance::Free;
            }
            Stance::Kicking if hero.stance_ticks == 0 || body.against_wall || body.on_ground => {
                hero.stance = Stance::Free
            }
            Stance::Reeling if hero.stance_ticks == 0 => hero.stance = Stance::Free,
            _ => {}
        }
    }

    /// A dash goes straight ahead, without falling. One pressed a little too soon still counts.
    fn try_dash(&mut self, pressed: bool, dashes: u8) -> Option<Event> {
        let (hero, tuning) = (&mut self.hero, self.tuning);
        let is_ready = hero.dash_rest_ticks == 0
            && hero.dashes_used < dashes
            && hero.stance != Stance::Reeling;
        if !((pressed || hero.dash_buffer_ticks > 0) && is_ready) {
            hero.dash_buffer_ticks = if pressed {
                tuning.jump_buffer_ticks
            } else {
                hero.dash_buffer_ticks.saturating_sub(1)
            };
            return None;
        }
        self.transform.face(self.direction);
        self.body.velocity = Vec2::new(tuning.dash_speed * self.transform.facing(), Fixed::ZERO);
        (hero.stance, hero.stance_ticks, hero.dash_buffer_ticks) =
            (Stance::Dashing, tuning.dash_ticks, 0);
        hero.dashes_used += 1;
        hero.dash_rest_ticks = tuning.dash_ticks.saturating_add(tuning.dash_rest_ticks);
        Some(Event::Dashed)
    }

    /// Up or Down takes hold of a ladder, though not early in a jump, or there would be no jumping off one.
    fn grip_ladder(&mut self) {
        let (feet, climb) = (
            self.transform.position,
            self.input.axis(Action::Up, Action::Down),
        );
        if climb == 0 && self.hero.stance != Stance::Climbing {
            return;
        }
        let is_going_down = climb > 0 && self.body.on_ground;
        let is_on_ladder = self
            .ladder_at(if is_going_down { feet } else { feet + UP })
            .is_some();
        let can_grip = matches!(self.hero.stance, Stance::Free | Stance::Sliding)
            && self.body.velocity.y >= -self.tuning.climb_speed;
        if is_on_ladder && climb != 0 && can_grip {
            self.hero.stance = Stance::Climbing;
        } else if self.hero.stance == Stance::Climbing
            && (!is_on_ladder || (self.body.on_ground && climb == 0))
        {
            (self.hero.stance, self.body.velocity.y) =
                (Stance::Free, self.body.velocity.y.max(Fixed::ZERO));
        }
    }

    /// Climbing draws the hero to the middle of the ladder, so that it fits through a hole in a floor.
    fn climb(&mut self) {
        let (speed, climb) = (
            self.tuning.climb_speed,
            self.input.axis(Action::Up, Action::Down),
        );
        let feet = self.transform.position;
        let to_middle = Fixed::PIXEL
            * self
                .ladder_at(feet + UP)
                .or(self.ladder_at(feet))
                .map_or(0, |x| x - feet.x);
        let is_leaving = self.direction != 0 && climb == 0;
        self.transform.face(self.direction);
        self.body.velocity.x = if is_leaving {
            speed * self.direction
        } else {
            to_middle.clamp(-speed, speed)
        };
        self.body.velocity.y = speed * climb;
        if climb > 0 && self.body.on_ground {
            self.step_through_floor();
        }
    }

    /// Speed beyond a run, as after a jump out of a dash, is kept for a while in the air.
    fn run(&mut self) {
        let (body, tuning) = (&mut self.body, self.tuning);
        let grip = match body.on_ground {
            true => tuning.acceleration,
            false if body.velocity.x * self.direction > tuning.run_speed => tuning.drag,
            false => tuning.acceleration.percent(tuning.air_control_percent),
        };
        self.transform.face(self.direction);
        body.velocity.x = body
            .velocity
            .x
            .approach(tuning.run_speed * self.direction, grip);
    }

    /// Letting go of Jump cuts the rise short, and holding it floats for a moment at the top.
    fn fall(&mut self) {
        let (speed, tuning) = (self.body.velocity.y, self.tuning);
        let is_held = self.input.holds(Action::Jump) || self.hero.is_launched;
        let gravity = match (speed < Fixed::ZERO, is_held) {
            _ if matches!(self.hero.stance, Stance::Dashing | Stance::Climbing) => return,
            (true, true) => tuning.gravity_held,
            (true, false) => tuning.gravity_released,
            (false, _) => tuning.gravity_falling,
        };
        let floats = is_held && speed.abs() < tuning.float_below_speed;
        // However hard letting go brakes the rise, the fall starts gently.
        let fastest = if speed < Fixed::ZERO && !is_held {
            tuning.fall_speed.min(tuning.gravity_falling * 2)
        } else {
            tuning.fall_speed
        };
        self.body.velocity.y =
            speed.approach(fastest, if floats { gravity.percent(50) } else { gravity });
    }

    /// Falling while pressed against a wall is slow.
    fn try_slide(&mut self) -> Option<Event> {
        if !matches!(self.hero.stance, Stance::Free | Stance::Sliding) {
            return None;
        }
        let is_falling = !self.body.on_ground && self.body.velocity.y > Fixed::ZERO;
        if !(is_falling && self.direction != 0 && self.has_wall(self.direction, 1)) {
            self.hero.stance = Stance::Free;
            return None;
        }
        self.body.velocity.y = self.body.velocity.y.min(self.tuning.slide_speed);
        (std::mem::replace(&mut self.hero.stance, Stance::Sliding) == Stance::Free)
            .then_some(Event::Slid)
    }

    /// A jump pressed just before gaining a footing, or just after losing one, still counts.
    fn try_jump(&mut self, pressed: bool) -> Option<Event> {
        let is_wanted =
            (pressed || self.hero.jump_buffer_ticks > 0) && self.hero.stance != Stance::Reeling;
        let event = match is_wanted.then(|| {
            (
                self.has_footing() || self.hero.coyote_ticks > 0,
                self.wall_side(),
            )
        }) {
            Some((true, _)) => self.jump(),
            Some((false, Some(side))) => self.jump_off_wall(side),
            _ => {
                let (has_footing, Self { hero, tuning, .. }) = (self.has_footing(), self);
                hero.jump_buffer_ticks = if pressed {
                    tuning.jump_buffer_ticks
                } else {
                    hero.jump_buffer_ticks.saturating_sub(1)
                };
                hero.coyote_ticks = if has_footing {
                    tuning.coyote_ticks
                } else {
                    hero.coyote_ticks.saturating_sub(1)
                };
                return None;
            }
        };
        (self.hero.jump_buffer_ticks, self.hero.coyote_ticks) = (0, 0);
        event
    }

    /// With Down held, it drops through a thin floor instead. Out of a dash, it goes further.
    fn jump(&mut self) -> Option<Event> {
        if self.input.holds(Action::Down) && self.body.on_ground && self.step_through_floor() {
            // With a push, or a lift that is going down would catch it again.
            self.body.velocity.y = self.tuning.fall_speed.percent(60);
            return None;
        }
        if std::mem::take(&mut self.hero.stance) == Stance::Dashing {
            self.body.velocity.x = self.tuning.dash_jump_speed * self.transform.facing();
        }
        self.body.velocity.y = -self.tuning.jump_speed;
        Some(Event::Jumped)
    }

    /// The kick carries the hero too far out to climb a single wall.
    fn jump_off_wall(&mut self, side: i32) -> Option<Event> {
        self.transform.face(-side);
        self.body.velocity = Vec2::new(
            self.tuning.wall_kick_speed * -side,
            -self.tuning.wall_jump_speed,
        );
        (self.hero.stance, self.hero.stance_ticks) = (Stance::Kicking, self.tuning.wall_kick_ticks);
        Some(Event::WallJumped)
    }

    fn step_through_floor(&mut self) -> bool {
        let is_thin = !self.solids.overlap(self.area.moved(DOWN));
        if is_thin {
            self.transform.position += DOWN;
            self.body.on_ground = false;
        }
        is_thin
    }

    /// The middle of the ladder at a point. On the line between two cells, either will do.
    fn ladder_at(&self, point: Vec2) -> Option<i32> {
        let mut cells = [point, point + sideways(-1)]
            .map(|point| point / TILE)
            .into_iter();
        cells
            .find(|&cell| {
                self.solids
                    .tiles
                    .get(cell)
                    .is_some_and(|tile| tile.is_ladder)
            })
            .map(|cell| feet_of(cell).x)
    }

    fn has_footing(&self) -> bool {
        self.body.on_ground || self.hero.stance == Stance::Climbing
    }

    fn wall_side(&self) -> Option<i32> {
        let facing = self.transform.facing();
        [facing, -facing]
            .into_iter()
            .find(|&side| self.has_wall(side, self.tuning.wall_reach_pixels.into()))
    }

    /// The level's unseen edges give no grip.
    fn has_wall(&self, side: i32, reach: i32) -> bool {
        let free = self.solids.sweep(self.area, sideways(side), reach);
        free < reach
            && self
                .solids
                .tiles
                .spans(self.area.moved(sideways(side) * (free + 1)))
    }
}

pub(super) fn animate(tick: &mut Tick) {
    if let Some((hero, body, animation, dead)) =
        tick.world
            .fetch_mut::<(&Hero, &Body, &mut Animation, Option<&Dead>)>(HERO)
    {
        let pose = match (hero.stance, body.on_ground) {
            _ if dead.is_some() => Pose::Hurt,
            (Stance::Reeling, _) => Pose::Hurt,
            (Stance::Dashing, _) => Pose::Dash,
            (Stance::Climbing, _) => Pose::Climb,
            (Stance::Sliding, false) => Pose::Wall,
            (_, true) if body.velocity.x == Fixed::ZERO => Pose::Idle,
            (_, true) => Pose::Run,
            (_, false) if body.velocity.y < Fixed::ZERO => Pose::Jump,
            (_, false) => Pose::Fall,
        };
        animation.play(pose, tick.number);
    }
}

/// Throws the hero upward, as a stomp or a spring does. That gives it its dash back.
pub(super) fn bounce(hero: &mut Hero, body: &mut Body, speed: Fixed, run_speed: Fixed) {
    (hero.stance, hero.coyote_ticks, hero.dashes_used) = (Stance::Free, 0, 0);
    body.velocity = Vec2::new(body.velocity.x.clamp(-run_speed, run_speed), -speed);
    body.on_ground = false;
}
