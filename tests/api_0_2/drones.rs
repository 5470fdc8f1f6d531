//! A game with every kind of input that release 0.2 added, whose state depends on all of its maths.
//!
//! `tests/frozen/0.2/drones` has its replays, so these rules never change. The fuzzer and
//! `scripts/everywhere` use it too.

use reprise::engine::Result;
use reprise::engine::files::{BuiltIn, Data};
use reprise::engine::sim::{Counter, FULL_TILT, Phase, Schedule, Setup, Simulation, State, Tick};
use reprise::engine::text::Node;
use reprise::engine::value::{Angle, Fixed, Vec2};
use serde::{Deserialize, Serialize};

const TOP_SPEED: Fixed = Fixed(1000);

reprise::actions! {
    pub enum Pilot in "play" { Move, Aim, Turn, Thrust, Brake }
    sticks: [Move, Aim];
    axes: [Turn];
    triggers: [Thrust];
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Drone {
    player: u8,
    position: Vec2<Fixed>,
    velocity: Vec2<Fixed>,
    heading: Angle,
}

reprise::components! {
    pub struct Parts { Drone }
}

/// The run is finished once the drones have flown this far between them, and lost if time is up.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Course {
    pixels: u32,
    ticks: u32,
}

pub struct Drones(Setup<Self>);

impl Simulation for Drones {
    const NAME: &'static str = "drones";
    const VERSION: Option<&'static str> = Some("1.0");
    const MAX_PLAYERS: usize = 4;
    const COUNTERS: &'static [Counter<Self>] = &[("flown", |state| state.globals)];
    const DEATH_COUNTER: &'static str = "crashes";

    type Action = Pilot;
    type Components = Parts;
    type Globals = u32;
    type Level = Course;

    fn files() -> Vec<BuiltIn> {
        vec![("levels/field.ron", b"(pixels: 2000, ticks: 600)")]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<Course> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self(setup.clone())
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "launch", launch)
            .add(Phase::Update, "fly", fly)
            .add(Phase::LateUpdate, "judge", judge)
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        Self::position_of(state, 0)
    }

    fn position_of(state: &State<Self>, player: usize) -> Option<Vec2> {
        let drone = state.world.query::<&Drone>().nth(player)?;
        Some(drone.position.pixels())
    }
}

fn launch(tick: &mut Tick<Drones>) {
    for player in 0..tick.rules.0.players as u8 {
        let drone = Drone {
            player,
            position: Vec2::from_pixels(Vec2::new(40 * i32::from(player), 0)),
            heading: Angle::degrees(90 * i32::from(player)),
            ..Drone::default()
        };
        tick.world.spawn((drone,));
    }
}

fn fly(tick: &mut Tick<Drones>) {
    tick.each::<&Drone>(|tick, entity| {
        let mut drone = *tick.world.get::<Drone>(entity).unwrap();
        let input = tick.input.player(drone.player.into());
        let tilt = |stick| Vec2::from_pixels(input.stick(stick)) / FULL_TILT;

        drone.heading += Angle::degrees(input.amount(Pilot::Turn) / 16);
        if input.holds(Pilot::Aim) {
            drone.heading = tilt(Pilot::Aim).angle();
        }
        let thrust = (Fixed::from_pixels(input.amount(Pilot::Thrust)) / FULL_TILT).sqrt();
        drone.velocity += Vec2::polar(thrust, drone.heading);
        drone.velocity += tilt(Pilot::Move).rotated(-drone.heading);

        let drag = drone.velocity.dot(tilt(Pilot::Aim)) / Fixed::from_pixels(16);
        drone.velocity.x -= drag * drone.heading.cos();
        drone.velocity.y -= drag * drone.heading.sin();
        if tick.pressed_by(drone.player.into(), Pilot::Brake) {
            drone.velocity = -drone.velocity / 2;
        }
        if drone.velocity.length() > TOP_SPEED {
            drone.velocity = drone.velocity.with_length(TOP_SPEED);
        }

        drone.position += drone.velocity;
        *tick.globals += drone.velocity.length().pixels().unsigned_abs();
        *tick.world.get_mut(entity).unwrap() = drone;
    });
}

fn judge(tick: &mut Tick<Drones>) {
    let course = &tick.rules.0.level;
    if *tick.globals >= course.pixels {
        tick.finish();
    } else if tick.number >= course.ticks {
        tick.lose();
    }
}
