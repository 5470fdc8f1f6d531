//! `engine::sim`, as a caller sees it. The traits are implemented in `games`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use reprise::engine::ecs::{Components, Entity, Events, ReadQuery, World};
use reprise::engine::files::{BuiltIn, Data};
use reprise::engine::sim::{
    Action, Counter, Finished, Frame, Guide, Phase, Run, Schedule, Setup, Simulation, Split,
    Standing, State, System, TICKS_PER_SECOND, Tick, clock,
};
use reprise::engine::text::{Node, Source};
use reprise::engine::value::{Random, Vec2};
use reprise::engine::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::{Bare, Press};
use crate::{Auto, field, yields};

pub fn action<A: Action>() {
    implements!(A: Copy + Debug + Eq + Send + Sync + 'static);
    let _: &'static str = A::CONTEXT;
    let _: &'static [A] = A::ALL;
    let _: &'static [&'static str] = A::NAMES;
    let _: &'static [(A, A)] = A::OPPOSITES;
    let _: Option<A> = A::POINTER;
    let _: &'static [A] = A::OPTIONAL;
    let _: fn(A) -> usize = A::index;
    let _: fn(A) -> &'static str = A::name;
}

pub fn frame<A: Action, H: Action + Hash>() {
    implements!(Frame<A>: Copy + Debug + Default + Display + Eq + Serialize + DeserializeOwned);
    implements!(Frame<A>: Send + Sync);
    implements!(Frame<H>: Hash);
    implements!(Frame<Press>: Auto);
    let _: fn(Vec<A>) -> Frame<A> = FromIterator::from_iter;
    let _: fn(Frame<A>, A) -> bool = Frame::holds;
    let _: fn(Frame<A>, A, A) -> i32 = Frame::axis;
    let _: fn(Frame<A>) -> Option<Vec2> = Frame::pointer;
    let _: fn(Frame<A>, A) -> Frame<A> = Frame::with;
    let _: fn(Frame<A>, A) -> Frame<A> = Frame::without;
    let _: fn(Frame<A>, Vec2) -> Frame<A> = Frame::pointing;
    yields::<A>(Frame::actions(const { Frame::<A>::EMPTY }));
}

pub fn simulation<S: Simulation>() {
    implements!(S: Send + Sync + 'static);
    implements!(S::Action: Action);
    implements!(S::Components: Components);
    implements!(S::Globals: Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(S::Globals: Send + Sync + 'static);
    implements!(S::Level: PartialEq + Serialize + Send + Sync + 'static);
    let _: &'static str = S::NAME;
    let _: u32 = S::RULES;
    let _: &'static [&'static str] = S::UPGRADES;
    let _: &'static [Counter<S>] = S::COUNTERS;
    let _: fn() -> Vec<BuiltIn> = S::files;
    let _: fn(Node<'_>, Option<&Data>) -> Result<S::Level> = S::read_level;
    let _: fn(&Source, &Path, &Data) -> Option<Result<(String, Vec<Error>)>> = S::import_level;
    let _: fn(&S::Level, Node<'_>) -> Vec<Error> = S::doubt_level;
    let _: fn(&Setup<S>) -> S = S::new;
    let _: fn(&S) -> Schedule<S> = S::schedule;
    let _: fn(&S) -> u32 = S::capacity;
    let _: fn(&S::Level) -> u64 = S::default_seed;
    let _: fn(&S::Level) -> Option<&str> = S::level_name;
    let _: fn(&State<S>) -> Option<Vec2> = S::player;
    let _: fn(&Run<S>) -> Box<dyn Guide<S>> = S::guide;
    let _: fn(&S, &State<S>) -> Result<(), String> = S::check;
}

pub fn aliases<S: Simulation>() {
    let _: fn(Counter<S>) -> (&'static str, fn(&State<S>) -> u32) = |same| same;
    let _: fn(System<S>) -> fn(&mut Tick<'_, S>) = |same| same;
}

pub fn setup<S: Simulation, L: Into<Arc<S::Level>>>(setup: Setup<S>) {
    implements!(Setup<S>: Clone + PartialEq + Send + Sync + Unpin);
    implements!(Setup<Bare>: Auto);
    let _: fn(L) -> Setup<S> = Setup::new;
    field::<Arc<S::Level>>(&setup.level);
    field::<u32>(&setup.rules);
    field::<u64>(&setup.seed);
    field::<Vec<&'static str>>(&setup.upgrades);
    field::<bool>(&setup.sandbox);
    field::<Option<Vec2>>(&setup.start);
}

pub fn run<S: Simulation>() {
    implements!(Run<S>: Clone + Send + Sync);
    implements!(Run<Bare>: Unpin);
    let _: fn(&Setup<S>) -> Run<S> = Run::new;
    let _: fn(&mut Run<S>, Frame<S::Action>) = Run::step;
    let _: fn(&Run<S>) -> &S = Run::rules;
    let _: fn(&Run<S>) -> &State<S> = Run::state;
    let _: fn(&Run<S>) -> &Events = Run::events;
    let _: fn(&mut Run<S>, &State<S>) = Run::restore;
}

pub fn state<S: Simulation>(state: State<S>) {
    implements!(State<S>: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    implements!(State<Bare>: Auto);
    field::<S::Globals>(&state.globals);
    field::<World<S::Components>>(&state.world);
    let _: fn(&State<S>) -> u32 = State::tick;
    let _: fn(&State<S>) -> bool = State::finished;
    let _: fn(&State<S>) -> Frame<S::Action> = State::input;
    let _: fn(&State<S>) -> u64 = State::hash;
    let _: fn(&State<S>) -> Vec<u8> = State::save;
    let _: fn(&[u8]) -> Result<State<S>> = State::load;
}

pub fn schedule<S: Simulation>(schedule: &Schedule<S>) {
    implements!(Schedule<S>: Default + Auto);
    let _: fn(Schedule<S>, Phase, &'static str, System<S>) -> Schedule<S> = Schedule::add;
    let _: fn(Schedule<S>, bool, Phase, &'static str, System<S>) -> Schedule<S> = Schedule::add_if;
    let _: fn(Schedule<S>, &str, &'static str, System<S>) -> Schedule<S> = Schedule::insert_before;
    let _: fn(Schedule<S>, &str) -> Schedule<S> = Schedule::remove;
    yields::<(Phase, &'static str)>(Schedule::list(schedule));

    implements!(Phase: Copy + Debug + Ord + Auto);
    variants!(Phase: Start Update LateUpdate);
}

pub fn tick<'a, S: Simulation, Q, F>(tick: Tick<'a, S>)
where
    Q: ReadQuery<S::Components>,
    F: FnMut(&mut Tick<'a, S>, Entity),
{
    implements!(Tick<'a, S>: Send + Sync);
    implements!(Tick<'a, Bare>: Unpin);
    field::<&'a S>(&tick.rules);
    field::<u32>(&tick.number);
    field::<Frame<S::Action>>(&tick.input);
    field::<&'a mut World<S::Components>>(&tick.world);
    field::<&'a mut S::Globals>(&tick.globals);
    field::<&'a mut Random>(&tick.random);
    field::<&'a mut Events>(&tick.events);
    let _: fn(&Tick<'a, S>, S::Action) -> bool = Tick::pressed;
    let _: fn(&mut Tick<'a, S>) = Tick::finish;
    let _: fn(&mut Tick<'a, S>, F) = Tick::each::<Q>;
}

pub fn events(at: Vec2) {
    implements!(Finished: Copy + Debug + Eq + Auto);
    implements!(Split: Copy + Debug + Eq + Auto);
    let Finished = Finished;
    let _: Split = Split { at };
}

pub fn guide<S: Simulation, G: Guide<S> + ?Sized, R: Hash, D: Hash>() {
    implements!(Box<G>: Send + Sync);
    let _: for<'a> fn(&'a G, &State<S>) -> &'a [Frame<S::Action>] = G::moves;
    let _: fn(&G, &State<S>) -> Option<Standing> = G::standing;
    let _: fn(&G) -> Option<String> = G::impossible;

    implements!(Standing: Copy + Debug + Eq + Auto);
    let _: fn(u32, R, D) -> Standing = Standing::new;
}

#[test]
fn ticks_are_sixtieths_of_a_second() {
    const MINUTE: u32 = 60 * TICKS_PER_SECOND;
    let clock: fn(u32) -> String = clock;
    assert_eq!(clock(MINUTE + 135), "1:02.25");
    assert_eq!(TICKS_PER_SECOND, 60);
}
