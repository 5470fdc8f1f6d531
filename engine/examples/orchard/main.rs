//! Orchard: catch apples, stack them on your basket, and tip them into the cart before a stone knocks them off.
//!
//! A whole game on the Reprise engine. `cargo run --example orchard` plays it, and `-- --help` lists its commands.

use reprise_engine::draw::{Canvas, Color, Point, SCREEN, Text};
use reprise_engine::ecs::{Entity, Placed, With};
use reprise_engine::files::{BuiltIn, Data};
use reprise_engine::sim::{self, Counter, Phase, Run, Schedule, Setup, Simulation};
use reprise_engine::stock::{Moment, View};
use reprise_engine::text::Node;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Result, commands};
use serde::{Deserialize, Serialize};

reprise_engine::actions! {
    enum Move in "play" { Left, Right, Tip }
    opposites: [(Left, Right)];
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Spot(Vec2);
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Falls(i32);
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Basket;
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stone;

reprise_engine::components! {
    struct Parts { Spot, Falls, Basket, Stone }
}

impl Placed for Spot {
    fn position(&self) -> Vec2 {
        self.0
    }

    fn place(&mut self, position: Vec2) {
        self.0 = position;
    }
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Caught,
    Spilled,
    Delivered,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Harvest {
    delivered: u32,
}

/// The level, which is also all that the rules need.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Orchard {
    wanted: u32,
    drop_ticks: u32,
    stone_percent: u8,
}

type Tick<'a> = sim::Tick<'a, Orchard>;

const GROUND: i32 = 190;
const CART: Rect = Rect::new(8, GROUND - 22, 52, 22);
const APPLE: i32 = 8;

impl Simulation for Orchard {
    const NAME: &'static str = "orchard";
    const COUNTERS: &'static [Counter<Self>] = &[("delivered", |state| state.globals.delivered)];

    type Action = Move;
    type Components = Parts;
    type Globals = Harvest;
    type Level = Self;

    fn files() -> Vec<BuiltIn> {
        vec![
            ("levels/autumn.ron", include_bytes!("autumn.ron")),
            ("bindings/default.ron", include_bytes!("bindings.ron")),
        ]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<Self> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self::clone(&setup.level)
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "set out", set_out)
            .add(Phase::Update, "steer", steer)
            .add(Phase::Update, "shake", shake_the_trees)
            .add(Phase::Update, "fall", fall)
            .add(Phase::LateUpdate, "catch", catch_and_tip)
            .add(Phase::LateUpdate, "carry", |tick| {
                tick.world.carry_children::<Spot>()
            })
    }
}

fn set_out(tick: &mut Tick) {
    tick.world.spawn((
        Name::new("basket"),
        Basket,
        Spot(Vec2::new(SCREEN.x / 2, GROUND - 10)),
    ));
}

fn steer(tick: &mut Tick) {
    for Spot(basket) in tick.world.query_mut::<With<&mut Spot, Basket>>() {
        basket.x = (basket.x + 3 * tick.input.axis(Move::Left, Move::Right))
            .clamp(CART.max.x + 14, SCREEN.x - 14);
    }
}

fn shake_the_trees(tick: &mut Tick) {
    if tick.number.is_multiple_of(tick.rules.drop_ticks) {
        let (spot, falls) = (
            Spot(Vec2::new(tick.random.range(90..=370), 40)),
            Falls(tick.random.range(1..=2)),
        );
        if tick.random.chance(tick.rules.stone_percent) {
            tick.world.spawn((Name::new("stone"), Stone, spot, falls));
        } else {
            tick.world.spawn((Name::new("apple"), spot, falls));
        }
    }
}

fn fall(tick: &mut Tick) {
    tick.world
        .query_mut::<(&mut Spot, &Falls)>()
        .for_each(|(Spot(at), Falls(speed))| at.y += speed);
}

fn catch_and_tip(tick: &mut Tick) {
    let Some((basket, &Spot(rim))) = tick.world.query::<With<(Entity, &Spot), Basket>>().single()
    else {
        return;
    };
    tick.each::<&Falls>(|tick, thing| {
        let Some(&Spot(at)) = tick.world.get(thing) else {
            return;
        };
        let top = Vec2::new(
            0,
            -APPLE * tick.world.children(basket).count() as i32 - APPLE / 2,
        );
        let is_caught = Rect::new(-14, -4, 28, 8).moved(rim + top).contains(at);
        if is_caught && !tick.world.has::<Stone>(thing) {
            tick.world.remove::<Falls>(thing);
            tick.world.attach(thing, basket, top);
            tick.events.emit(thing, Event::Caught);
        } else if is_caught || at.y > GROUND {
            tick.world.despawn(thing);
            is_caught.then(|| empty(tick, basket, Event::Spilled));
        }
    });
    if tick.pressed(Move::Tip) && rim.x < CART.max.x + 30 {
        tick.globals.delivered += empty(tick, basket, Event::Delivered);
    }
    if tick.globals.delivered >= tick.rules.wanted {
        tick.finish();
    }
}

/// Returns how many apples there were.
fn empty(tick: &mut Tick, basket: Entity, how: Event) -> u32 {
    let mut apples = 0;
    while let Some(apple) = { tick.world.children(basket).next() } {
        tick.world.despawn(apple);
        tick.events.emit(apple, how);
        apples += 1;
    }
    apples
}

struct Picture;

impl View for Picture {
    type Game = Orchard;
    const TITLE: &'static str = "Orchard";

    fn new(_: &Run<Orchard>) -> Self {
        Self
    }

    fn draw(&self, moment: &Moment<Orchard>, canvas: &mut Canvas) {
        let (wood, leaves) = (Color::rgb(0x8a_5a3c), Color::rgb(0x3f_8a4f));
        canvas.fill(canvas.bounds(), Color::rgb(0xbf_e3ee));
        for x in [120, 230, 340] {
            canvas.fill(Rect::new(x - 5, 40, 10, GROUND - 40), Color::rgb(0xa9_c4c0));
            canvas.rounded(Rect::new(x - 52, 18, 104, 30), leaves);
        }
        canvas.fill(Rect::new(0, GROUND, SCREEN.x, SCREEN.y - GROUND), leaves);
        canvas.rounded(CART, wood);
        for (entity, &Spot(now), stone, basket) in
            moment
                .now
                .world
                .query::<(Entity, &Spot, Option<&Stone>, Option<&Basket>)>()
        {
            let before = moment
                .before
                .world
                .get(entity)
                .map_or(now, |&Spot(before)| before);
            let at = Point::from(before).toward(now.into(), moment.blend);
            let color = if stone.is_some() {
                Color::BORDER
            } else {
                Color::rgb(0xd8_3c3c)
            };
            match basket {
                Some(Basket) => canvas.fill_at(at - (12, 0).into(), Vec2::new(24, 10), wood),
                None => canvas.fill_at(
                    at - (APPLE / 2, APPLE / 2).into(),
                    Vec2::new(APPLE, APPLE - 1),
                    color,
                ),
            }
        }
        let (text, input) = (Text::new(Color::TEXT).outlined(), &moment.cx.input);
        canvas.text(
            &format!("{} / {}", moment.now.globals.delivered, moment.rules.wanted),
            CART.min + Vec2::new(14, 8),
            text,
        );
        let help = format!(
            "{} catch apples     {} tips them into the cart",
            input.prompt_pair(Move::Left, Move::Right),
            input.prompt(Move::Tip)
        );
        canvas.text(&help, (8, GROUND + 10), text);
    }
}

fn main() -> std::process::ExitCode {
    commands::main::<Picture>()
}

#[test]
fn replays() {
    insta::glob!("replays/*", |path| insta::assert_snapshot!(
        reprise_engine::replay::story::<Orchard>(path).unwrap()
    ));
}
