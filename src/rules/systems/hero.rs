//! The hero's movement, in the order that it happens. Most numbers are in `assets/tuning.ron`.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{input_of, solids};
use crate::rules::components::{Animation, Body, BoundingBox, Dead, Hero, Pose, Stance, Transform};
use crate::rules::grid::{DOWN, LEFT, TILE, UP, feet_of, sideways};
use crate::rules::solids::Solids;
use crate::rules::tape::Buttons;
use crate::rules::tuning::Tuning;
use crate::rules::{Action, Event, Tick};

/// How much of gravity applies near the top of a held jump.
const APEX_GRAVITY_PERCENT: u8 = 50;
/// After a jump is cut short, the fall starts no faster than this many ticks of falling would be.
const CUT_JUMP_FALL_TICKS: i32 = 2;
/// A wall slide needs the wall to be nearer than this, which means touching.
const SLIDE_REACH_PIXELS: i32 = 1;
/// The starting speed of a drop through a one-way floor, as a share of the top falling speed.
const DROP_THROUGH_SPEED_PERCENT: u8 = 60;

/// The hero's components, with everything else that steering reads.
struct Controller<'a> {
    hero: &'a mut Hero,
    body: &'a mut Body,
    transform: &'a mut Transform,
    /// The hero's box at the start of the tick.
    area: Rect,
    input: Buttons,
    /// -1 while Left is held, 1 while Right is, and otherwise 0.
    input_x: i32,
    tuning: &'a Tuning,
    solids: Solids<'a>,
}

/// Turns the input into the hero's stance and velocity. Physics then moves the body.
#[inline(always)]
pub(super) fn steer(tick: &mut Tick, entity: Entity) {
    type Living<'a> = Without<
        (
            &'a mut Hero,
            &'a mut Body,
            &'a mut Transform,
            &'a BoundingBox,
        ),
        Dead,
    >;

    let input = input_of(tick, entity);
    let Some((hero, body, transform, bounds)) = tick.world.fetch_mut::<Living>(entity) else {
        return;
    };
    let tuning = &tick.rules.level.tuning;
    let extra_dashes = tick.rules.upgrades.extra_dashes();
    let max_dashes = tuning.dashes.saturating_add(extra_dashes);
    let is_dash_pressed = input.pressed.has(Action::Dash);
    let is_jump_pressed = input.pressed.has(Action::Jump);
    let mut controller = Controller {
        area: bounds.at(transform.position),
        hero,
        body,
        transform,
        input: input.held,
        input_x: input.held.axis(Action::Left, Action::Right),
        tuning,
        solids: solids!(tick),
    };

    controller.update_timers();
    if let Some(event) = controller.try_dash(is_dash_pressed, max_dashes) {
        tick.events.emit(entity, event);
    }
    controller.grab_or_leave_ladder();
    match controller.hero.stance {
        Stance::Free | Stance::Sliding => controller.run(),
        Stance::Climbing => controller.climb(),
        Stance::Dashing | Stance::Kicking | Stance::Reeling => {}
    }
    controller.apply_gravity();
    if let Some(event) = controller.try_wall_slide() {
        tick.events.emit(entity, event);
    }
    if let Some(event) = controller.try_jump(is_jump_pressed) {
        tick.events.emit(entity, event);
    }
}

impl Controller<'_> {
    /// Counts down the cooldown and the stance, refills dashes, and ends a stance that is over.
    fn update_timers(&mut self) {
        if self.has_footing() {
            self.hero.dashes_used = 0;
        }
        let hero = &mut *self.hero;
        let body = &mut *self.body;
        if body.velocity.y >= Fixed::ZERO {
            hero.is_launched = false;
        }
        hero.dash_rest_ticks = hero.dash_rest_ticks.saturating_sub(1);
        hero.stance_ticks = hero.stance_ticks.saturating_sub(1);

        let is_time_up = hero.stance_ticks == 0;
        match hero.stance {
            Stance::Dashing if is_time_up => {
                let run_speed = self.tuning.run_speed;
                body.velocity.x = body.velocity.x.clamp(-run_speed, run_speed);
                hero.stance = Stance::Free;
            }
            Stance::Kicking if is_time_up || body.against_wall || body.on_ground => {
                hero.stance = Stance::Free;
            }
            Stance::Reeling if is_time_up => hero.stance = Stance::Free,
            _ => {}
        }
    }

    /// A dash goes straight ahead, without falling. A press that is a little early is buffered.
    fn try_dash(&mut self, is_pressed: bool, max_dashes: u8) -> Option<Event> {
        let hero = &mut *self.hero;
        let tuning = self.tuning;
        let is_wanted = is_pressed || hero.dash_buffer_ticks > 0;
        let is_ready = hero.dash_rest_ticks == 0
            && hero.dashes_used < max_dashes
            && hero.stance != Stance::Reeling;
        if !(is_wanted && is_ready) {
            hero.dash_buffer_ticks = if is_pressed {
                tuning.jump_buffer_ticks
            } else {
                hero.dash_buffer_ticks.saturating_sub(1)
            };
            return None;
        }

        self.transform.face(self.input_x);
        self.body.velocity = Vec2::new(tuning.dash_speed * self.transform.facing(), Fixed::ZERO);
        hero.stance = Stance::Dashing;
        hero.stance_ticks = tuning.dash_ticks;
        hero.dash_buffer_ticks = 0;
        hero.dashes_used += 1;
        hero.dash_rest_ticks = tuning.dash_ticks.saturating_add(tuning.dash_rest_ticks);
        Some(Event::Dashed)
    }

    /// Up or Down grabs a ladder. The hero lets go at its end, or when at rest on the ground.
    fn grab_or_leave_ladder(&mut self) {
        let input_y = self.input.axis(Action::Up, Action::Down);
        let is_climbing = self.hero.stance == Stance::Climbing;
        if input_y == 0 && !is_climbing {
            return;
        }
        // From the ground, Down looks for a ladder under the feet.
        let feet = self.transform.position;
        let is_stepping_down = input_y > 0 && self.body.on_ground;
        let probe = if is_stepping_down { feet } else { feet + UP };
        let is_on_ladder = self.ladder_centre_x(probe).is_some();
        // Grabbing early in a jump would make it impossible to jump off a ladder.
        let is_rising_fast = self.body.velocity.y < -self.tuning.climb_speed;

        if is_on_ladder && input_y != 0 && self.can_steer() && !is_rising_fast {
            self.hero.stance = Stance::Climbing;
        } else if is_climbing && (!is_on_ladder || (self.body.on_ground && input_y == 0)) {
            self.hero.stance = Stance::Free;
            self.body.velocity.y = self.body.velocity.y.max(Fixed::ZERO);
        }
    }

    /// Accelerates toward the running speed in the direction that is held, or toward a stop.
    fn run(&mut self) {
        let body = &mut *self.body;
        let tuning = self.tuning;
        let acceleration = if body.on_ground {
            tuning.acceleration
        } else if body.velocity.x * self.input_x > tuning.run_speed {
            // Speed beyond a run, as after a jump out of a dash, fades slowly in the air.
            tuning.drag
        } else {
            tuning.acceleration.percent(tuning.air_control_percent)
        };
        let target_speed = tuning.run_speed * self.input_x;
        self.transform.face(self.input_x);
        body.velocity.x = body.velocity.x.approach(target_speed, acceleration);
    }

    /// Climbing pulls the hero to the ladder's middle, so that it fits through a hole in a floor.
    fn climb(&mut self) {
        let speed = self.tuning.climb_speed;
        let input_y = self.input.axis(Action::Up, Action::Down);
        let feet = self.transform.position;
        let ladder_x = self
            .ladder_centre_x(feet + UP)
            .or_else(|| self.ladder_centre_x(feet))
            .unwrap_or(feet.x);
        let is_stepping_off = self.input_x != 0 && input_y == 0;

        self.transform.face(self.input_x);
        self.body.velocity.x = if is_stepping_off {
            speed * self.input_x
        } else {
            (Fixed::PIXEL * (ladder_x - feet.x)).clamp(-speed, speed)
        };
        self.body.velocity.y = speed * input_y;
        if input_y > 0 && self.body.on_ground {
            self.try_step_through_floor();
        }
    }

    /// Releasing Jump cuts the rise short, and holding it floats for a moment at the top.
    fn apply_gravity(&mut self) {
        if matches!(self.hero.stance, Stance::Dashing | Stance::Climbing) {
            return;
        }
        let tuning = self.tuning;
        let speed = self.body.velocity.y;
        let is_rising = speed < Fixed::ZERO;
        let is_held = self.input.has(Action::Jump) || self.hero.is_launched;

        let mut gravity = if !is_rising {
            tuning.gravity_falling
        } else if is_held {
            tuning.gravity_held
        } else {
            tuning.gravity_released
        };
        if is_held && speed.abs() < tuning.float_below_speed {
            gravity = gravity.percent(APEX_GRAVITY_PERCENT);
        }
        let mut max_speed = tuning.fall_speed;
        if is_rising && !is_held {
            // However hard releasing Jump brakes the rise, the fall starts gently.
            max_speed = max_speed.min(tuning.gravity_falling * CUT_JUMP_FALL_TICKS);
        }
        self.body.velocity.y = speed.approach(max_speed, gravity);
    }

    /// Falling while pushing against a wall is slow. Returns an event when a slide begins.
    fn try_wall_slide(&mut self) -> Option<Event> {
        if !self.can_steer() {
            return None;
        }
        let is_falling = !self.body.on_ground && self.body.velocity.y > Fixed::ZERO;
        let is_sliding =
            is_falling && self.input_x != 0 && self.has_wall(self.input_x, SLIDE_REACH_PIXELS);
        if !is_sliding {
            self.hero.stance = Stance::Free;
            return None;
        }
        let was_sliding = self.hero.stance == Stance::Sliding;
        self.hero.stance = Stance::Sliding;
        self.body.velocity.y = self.body.velocity.y.min(self.tuning.slide_speed);
        if was_sliding { None } else { Some(Event::Slid) }
    }

    /// A press just before gaining a footing (the jump buffer) or just after losing one (coyote
    /// time) still jumps.
    #[inline(always)]
    fn try_jump(&mut self, is_pressed: bool) -> Option<Event> {
        let is_wanted =
            (is_pressed || self.hero.jump_buffer_ticks > 0) && self.hero.stance != Stance::Reeling;
        let event = if is_wanted && (self.has_footing() || self.hero.coyote_ticks > 0) {
            self.jump_or_drop()
        } else if is_wanted && let Some(side) = self.wall_side() {
            self.wall_jump(side);
            Some(Event::WallJumped)
        } else {
            self.update_jump_timers(is_pressed);
            return None;
        };
        self.hero.jump_buffer_ticks = 0;
        self.hero.coyote_ticks = 0;
        event
    }

    /// Restarts or counts down the jump buffer and coyote time, on a tick with no jump.
    fn update_jump_timers(&mut self, is_pressed: bool) {
        self.hero.jump_buffer_ticks = if is_pressed {
            self.tuning.jump_buffer_ticks
        } else {
            self.hero.jump_buffer_ticks.saturating_sub(1)
        };
        self.hero.coyote_ticks = if self.has_footing() {
            self.tuning.coyote_ticks
        } else {
            self.hero.coyote_ticks.saturating_sub(1)
        };
    }

    /// Jumps, or with Down held drops through a one-way floor. A jump out of a dash goes further.
    #[inline(always)]
    fn jump_or_drop(&mut self) -> Option<Event> {
        if self.input.has(Action::Down) && self.body.on_ground && self.try_step_through_floor() {
            // Without a push, a lift that is going down would catch the hero again.
            self.body.velocity.y = self.tuning.fall_speed.percent(DROP_THROUGH_SPEED_PERCENT);
            return None;
        }
        if self.hero.stance == Stance::Dashing {
            self.body.velocity.x = self.tuning.dash_jump_speed * self.transform.facing();
        }
        self.hero.stance = Stance::Free;
        self.body.velocity.y = -self.tuning.jump_speed;
        Some(Event::Jumped)
    }

    /// Kicks off the wall on one side, too far out for the hero to climb a single wall.
    fn wall_jump(&mut self, wall_side: i32) {
        let away = -wall_side;
        self.transform.face(away);
        self.body.velocity.x = self.tuning.wall_kick_speed * away;
        self.body.velocity.y = -self.tuning.wall_jump_speed;
        self.hero.stance = Stance::Kicking;
        self.hero.stance_ticks = self.tuning.wall_kick_ticks;
    }

    /// Moves a pixel down into the floor, unless it is solid. Returns whether the hero moved.
    fn try_step_through_floor(&mut self) -> bool {
        if self.solids.overlaps(self.area.moved(DOWN)) {
            return false;
        }
        self.transform.position += DOWN;
        self.body.on_ground = false;
        true
    }

    /// The middle of the ladder at a point. On the line between two cells, either cell counts.
    fn ladder_centre_x(&self, point: Vec2) -> Option<i32> {
        for cell in [point / TILE, (point + LEFT) / TILE] {
            if self.solids.tiles.is_ladder(cell) {
                return Some(feet_of(cell).x);
            }
        }
        None
    }

    /// Whether the stance is one in which Left and Right run.
    fn can_steer(&self) -> bool {
        matches!(self.hero.stance, Stance::Free | Stance::Sliding)
    }

    /// Whether the hero is on the ground or on a ladder.
    fn has_footing(&self) -> bool {
        self.body.on_ground || self.hero.stance == Stance::Climbing
    }

    /// The side with a wall near enough to jump off. The side that the hero faces comes first.
    fn wall_side(&self) -> Option<i32> {
        let facing = self.transform.facing();
        let reach_pixels = i32::from(self.tuning.wall_reach_pixels);
        [facing, -facing]
            .into_iter()
            .find(|&side| self.has_wall(side, reach_pixels))
    }

    /// Whether there is a wall within reach on one side. The level's invisible edges do not count.
    fn has_wall(&self, side: i32, reach_pixels: i32) -> bool {
        let free = self.solids.sweep(self.area, sideways(side), reach_pixels);
        let in_wall = self.area.moved(sideways(side) * (free + 1));
        free < reach_pixels && self.solids.tiles.is_between_edges(in_wall)
    }
}

/// Picks the hero's pose from its stance and velocity.
#[inline(always)]
pub(super) fn animate(tick: &mut Tick, entity: Entity) {
    type Animated<'a> = (&'a Hero, &'a Body, &'a mut Animation, Option<&'a Dead>);

    let Some((hero, body, animation, dead)) = tick.world.fetch_mut::<Animated>(entity) else {
        return;
    };
    let pose = match hero.stance {
        _ if dead.is_some() => Pose::Hurt,
        Stance::Reeling => Pose::Hurt,
        Stance::Dashing => Pose::Dash,
        Stance::Climbing => Pose::Climb,
        _ if body.on_ground && body.velocity.x == Fixed::ZERO => Pose::Idle,
        _ if body.on_ground => Pose::Run,
        Stance::Sliding => Pose::Wall,
        _ if body.velocity.y < Fixed::ZERO => Pose::Jump,
        _ => Pose::Fall,
    };
    animation.play(pose, tick.number);
}

/// Throws the hero upward, as a stomp or a spring does, and refills its dashes.
pub(super) fn bounce(hero: &mut Hero, body: &mut Body, up_speed: Fixed, max_side_speed: Fixed) {
    hero.stance = Stance::Free;
    hero.coyote_ticks = 0;
    hero.dashes_used = 0;
    body.velocity.x = body.velocity.x.clamp(-max_side_speed, max_side_speed);
    body.velocity.y = -up_speed;
    body.on_ground = false;
}
