//! Orchard, a whole game on the Reprise engine.
//!
//! Catch apples, stack them on your basket, and tip them into the cart before a stone knocks them
//! off. `cargo run --example orchard` plays it, and `-- --help` lists its commands.
//!
//! A game has two halves. [`Orchard`] is the rules, which are deterministic, so that every run can
//! be replayed from its inputs. [`OrchardView`] draws the state, and cannot change it.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use reprise_engine::draw::{Canvas, Color, Point, SCREEN, Text};
use reprise_engine::ecs::{Entity, Placed, With};
use reprise_engine::files::{BuiltIn, Data};
use reprise_engine::sim::{self, Counter, Phase, Run, Schedule, Setup, Simulation};
use reprise_engine::stock::{Moment, View};
use reprise_engine::text::Node;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Result, commands};
use serde::{Deserialize, Serialize};

// Positions are in pixels, with y down. The rules use only integers, since floats can round
// differently from machine to machine.
const GROUND_Y: i32 = 190;
const CART: Rect = Rect::new(8, GROUND_Y - 22, 52, 22);
const BASKET_SIZE: Vec2 = Vec2::new(24, 10);
/// In pixels a tick.
const BASKET_SPEED: i32 = 3;
/// How near the middle of the basket can come to the cart and to the edge of the screen.
const BASKET_MARGIN: i32 = 14;
/// How near the cart the middle of the basket has to be to tip apples into it.
const TIP_REACH: i32 = 30;
const APPLE_SIZE: i32 = 8;
/// Apples and stones appear at this height, anywhere under the trees.
const DROP_Y: i32 = 40;
const DROP_X: RangeInclusive<i32> = 90..=370;
/// Where a falling thing is caught, measured from the top of the basket's stack.
const CATCH_AREA: Rect = Rect::new(-14, -4, 28, 8);

// The actions are all that a replay records. `bindings.ron` gives them their default keys.
reprise_engine::actions! {
    enum Move in "play" { Left, Right, Tip }
    opposites: [(Left, Right)];
}

/// A position: the middle of an apple or a stone, or the middle of the basket's rim.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Spot(Vec2);

/// Makes an entity fall, at this many pixels a tick.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Falls(i32);

/// Marks the player's basket. The apples in it are its children.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Basket;

/// Marks a stone. Whatever else falls is an apple.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stone;

// Listing a component here is enough to have it copied, hashed, saved and compared.
reprise_engine::components! {
    struct Parts { Spot, Falls, Basket, Stone }
}

/// Lets the engine move children along with their parent.
impl Placed for Spot {
    fn position(&self) -> Vec2 {
        self.0
    }

    fn place(&mut self, position: Vec2) {
        self.0 = position;
    }
}

/// What can happen to an apple. Events are not part of the state: they are for views and tests.
#[derive(Clone, Copy, Debug)]
enum Event {
    Caught,
    Spilled,
    Delivered,
}

/// The state that belongs to no entity.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Score {
    /// How many apples are in the cart.
    delivered: u32,
}

/// A level, such as `autumn.ron`. It is all that the rules need, so it serves as the rules too.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Orchard {
    /// How many delivered apples finish the level.
    wanted: u32,
    /// How many ticks pass between one drop and the next.
    drop_ticks: u32,
    /// The chance that a drop is a stone.
    stone_percent: u8,
}

impl Simulation for Orchard {
    const NAME: &'static str = "orchard";
    /// The figures that `verify` reports, and that a replay can `expect`.
    const COUNTERS: &'static [Counter<Self>] = &[("delivered", |state| state.globals.delivered)];

    type Action = Move;
    type Components = Parts;
    type Globals = Score;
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

    /// `Start` runs once. The other systems run on every tick, in this order.
    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "set out", spawn_basket)
            .add(Phase::Update, "steer", steer)
            .add(Phase::Update, "shake", drop_from_trees)
            .add(Phase::Update, "fall", fall)
            .add(Phase::LateUpdate, "catch", catch_and_tip)
            .add(Phase::LateUpdate, "carry", carry_apples)
    }
}

/// All that a system gets: the input, the world, the random numbers and the events.
type Tick<'a> = sim::Tick<'a, Orchard>;

fn spawn_basket(tick: &mut Tick) {
    let rim = Vec2::new(SCREEN.x / 2, GROUND_Y - BASKET_SIZE.y);
    tick.world.spawn((Name::new("basket"), Basket, Spot(rim)));
}

fn steer(tick: &mut Tick) {
    let direction = tick.input.axis(Move::Left, Move::Right);
    let min_x = CART.max.x + BASKET_MARGIN;
    let max_x = SCREEN.x - BASKET_MARGIN;
    for Spot(rim) in tick.world.query_mut::<With<&mut Spot, Basket>>() {
        rim.x = (rim.x + BASKET_SPEED * direction).clamp(min_x, max_x);
    }
}

fn drop_from_trees(tick: &mut Tick) {
    if !tick.number.is_multiple_of(tick.rules.drop_ticks) {
        return;
    }
    // `tick.random` is part of the state, so a replay draws the same numbers.
    let spot = Spot(Vec2::new(tick.random.range(DROP_X), DROP_Y));
    let falls = Falls(tick.random.range(1..=2));
    if tick.random.chance(tick.rules.stone_percent) {
        tick.world.spawn((Name::new("stone"), Stone, spot, falls));
    } else {
        tick.world.spawn((Name::new("apple"), spot, falls));
    }
}

fn fall(tick: &mut Tick) {
    let falling = tick.world.query_mut::<(&mut Spot, &Falls)>();
    falling.for_each(|(Spot(position), Falls(speed))| position.y += speed);
}

fn catch_and_tip(tick: &mut Tick) {
    let baskets = tick.world.query::<With<(Entity, &Spot), Basket>>();
    let Some((basket, &Spot(rim))) = baskets.single() else {
        return;
    };
    // Unlike a query, `each` allows spawning, despawning and removing components on the way.
    tick.each::<&Falls>(|tick, falling| catch_or_miss(tick, falling, basket, rim));

    if tick.pressed(Move::Tip) && rim.x < CART.max.x + TIP_REACH {
        tick.globals.delivered += empty_basket(tick, basket, Event::Delivered);
    }
    if tick.globals.delivered >= tick.rules.wanted {
        tick.finish();
    }
}

/// Deals with an apple or a stone that has reached the basket's stack or the ground.
fn catch_or_miss(tick: &mut Tick, falling: Entity, basket: Entity, rim: Vec2) {
    let Some(&Spot(position)) = tick.world.get(falling) else {
        return;
    };
    let apples = tick.world.children(basket).count() as i32;
    let stack_top = Vec2::new(0, -APPLE_SIZE * apples - APPLE_SIZE / 2);
    let is_caught = CATCH_AREA.moved(rim + stack_top).contains(position);

    if is_caught && tick.world.has::<Stone>(falling) {
        tick.world.despawn(falling);
        empty_basket(tick, basket, Event::Spilled);
    } else if is_caught {
        tick.world.remove::<Falls>(falling);
        tick.world.attach(falling, basket, stack_top);
        tick.events.emit(falling, Event::Caught);
    } else if position.y > GROUND_Y {
        tick.world.despawn(falling);
    }
}

/// Despawns the apples in the basket, with an `event` for each. Returns how many there were.
fn empty_basket(tick: &mut Tick, basket: Entity, event: Event) -> u32 {
    let mut apples = 0;
    // The braces end the iterator's borrow of the world before the loop's body changes it.
    while let Some(apple) = { tick.world.children(basket).next() } {
        tick.world.despawn(apple);
        tick.events.emit(apple, event);
        apples += 1;
    }
    apples
}

fn carry_apples(tick: &mut Tick) {
    tick.world.carry_children::<Spot>();
}

const SKY_COLOR: Color = Color::rgb(0xbf_e3ee);
const TRUNK_COLOR: Color = Color::rgb(0xa9_c4c0);
const LEAF_COLOR: Color = Color::rgb(0x3f_8a4f);
const WOOD_COLOR: Color = Color::rgb(0x8a_5a3c);
const APPLE_COLOR: Color = Color::rgb(0xd8_3c3c);
const STONE_COLOR: Color = Color::BORDER;

/// How the game looks. A view with particles or a camera would keep them in its fields.
struct OrchardView;

impl View for OrchardView {
    type Game = Orchard;
    const TITLE: &'static str = "Orchard";

    fn new(_: &Run<Orchard>) -> Self {
        Self
    }

    fn draw(&self, moment: &Moment<Orchard>, canvas: &mut Canvas) {
        draw_scenery(canvas);
        draw_entities(moment, canvas);
        draw_hud(moment, canvas);
    }
}

fn draw_scenery(canvas: &mut Canvas) {
    canvas.fill(canvas.bounds(), SKY_COLOR);
    for tree_x in [120, 230, 340] {
        canvas.fill(Rect::new(tree_x - 5, 40, 10, GROUND_Y - 40), TRUNK_COLOR);
        canvas.rounded(Rect::new(tree_x - 52, 18, 104, 30), LEAF_COLOR);
    }
    let grass = Rect::new(0, GROUND_Y, SCREEN.x, SCREEN.y - GROUND_Y);
    canvas.fill(grass, LEAF_COLOR);
    canvas.rounded(CART, WOOD_COLOR);
}

fn draw_entities(moment: &Moment<Orchard>, canvas: &mut Canvas) {
    let world = &moment.now.world;
    for (entity, &Spot(now)) in world.query::<(Entity, &Spot)>() {
        // Blending the last two states keeps motion smooth on a screen that is faster than ticks.
        let before = match moment.before.world.get(entity) {
            Some(&Spot(before)) => before,
            None => now,
        };
        let position = Point::from(before).toward(now.into(), moment.blend);

        if world.has::<Basket>(entity) {
            let corner = position - Point::from((BASKET_SIZE.x / 2, 0));
            canvas.fill_at(corner, BASKET_SIZE, WOOD_COLOR);
        } else {
            let is_stone = world.has::<Stone>(entity);
            let color = if is_stone { STONE_COLOR } else { APPLE_COLOR };
            let corner = position - Point::from((APPLE_SIZE / 2, APPLE_SIZE / 2));
            canvas.fill_at(corner, Vec2::new(APPLE_SIZE, APPLE_SIZE - 1), color);
        }
    }
}

fn draw_hud(moment: &Moment<Orchard>, canvas: &mut Canvas) {
    let style = Text::new(Color::TEXT).outlined();
    let score = format!("{} / {}", moment.now.globals.delivered, moment.rules.wanted);
    canvas.text(&score, CART.min + Vec2::new(14, 8), style);

    // Prompts name whatever keys or buttons the player has bound.
    let steer = moment.cx.input.prompt_pair(Move::Left, Move::Right);
    let tip = moment.cx.input.prompt(Move::Tip);
    let help = format!("{steer} catch apples     {tip} tips them into the cart");
    canvas.text(&help, (8, GROUND_Y + 10), style);
}

/// The engine adds the window, rebinding, recording and every command.
fn main() -> ExitCode {
    commands::main::<OrchardView>()
}

#[test]
fn is_deterministic() {
    reprise_engine::search::check_determinism::<Orchard>().unwrap();
}

/// Plays each replay in `replays/`, and compares its events and final state with a snapshot.
#[test]
fn replays() {
    insta::glob!("replays/*", |path| {
        let transcript = reprise_engine::replay::transcript::<Orchard>(path).unwrap();
        insta::assert_snapshot!(transcript);
    });
}
