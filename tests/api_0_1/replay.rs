//! `engine::replay` and `engine::search`.

use std::fmt::{Debug, Display};
use std::path::Path;
use std::time::Duration;

use reprise::engine::replay::{self, Inputs, Playback, Replay, Status, Verdict};
use reprise::engine::search::{Coverage, Finding, Search, Unsolved};
use reprise::engine::sim::{Action, Frame, Run, Setup, Simulation};
use reprise::engine::{Error, Result};
use serde::Serialize;

use crate::games::{Bare, Press};
use crate::{Auto, field, yields};

pub fn functions<S: Simulation, P: AsRef<Path>>() {
    let _: fn(&str) -> Result<S::Level> = replay::level::<S>;
    let _: fn(P) -> Result<String> = replay::story::<S>;
    let _: fn(P) -> Verdict = replay::verify::<S>;
    let _: fn(P, &[u8]) -> Verdict = replay::verify_bytes::<S>;
}

pub fn verdict() {
    implements!(Verdict: Auto);
    let _: fn(&Verdict) -> Status = Verdict::status;
    let _: fn(&Verdict) -> Option<&Error> = Verdict::error;
    let _: fn(&Verdict) -> String = Verdict::to_json;

    implements!(Status: Copy + Debug + Eq + Serialize + Auto);
    variants!(Status: Ok Desync Failed Truncated Damaged Unusable);
}

pub fn inputs<A: Action>(inputs: &Inputs<A>, tick: u32) {
    implements!(Inputs<A>: Clone + Debug + Default + Eq + Send + Sync);
    implements!(Inputs<Press>: Auto);
    let _: fn(&Inputs<A>) -> u32 = Inputs::ticks;
    let _: fn(&mut Inputs<A>, u32, Frame<A>) -> Result<()> = Inputs::push;
    let _: fn(&mut Inputs<A>, u32) = Inputs::truncate;
    yields::<(u32, Frame<A>)>(Inputs::holds(inputs));
    yields::<Frame<A>>(Inputs::frames_after(inputs, tick));
}

pub fn replay<S: Simulation, P: AsRef<Path>>() {
    implements!(Replay<S>: Send + Sync);
    implements!(Replay<Bare>: Auto);
    let _: fn(&str, &Setup<S>, Inputs<S::Action>) -> Replay<S> = Replay::new;
    let _: fn(P) -> Result<(Replay<S>, Setup<S>)> = Replay::open;
    let _: fn(&Replay<S>, P) -> Result<()> = Replay::save;
    let _: fn(&Replay<S>) -> &Inputs<S::Action> = Replay::inputs;
}

pub fn playback<S: Simulation>() {
    implements!(Playback<S>: Clone + Send + Sync);
    implements!(Playback<Bare>: Unpin);
    let _: fn(Replay<S>, &Setup<S>) -> Playback<S> = Playback::new;
    let _: fn(&Playback<S>) -> &Run<S> = Playback::run;
    let _: fn(&mut Playback<S>) -> bool = Playback::step;
    let _: fn(&mut Playback<S>, u32) = Playback::seek;
    let _: fn(&Playback<S>) -> bool = Playback::is_indexed;
}

pub fn search<S: Simulation>() {
    type Solution<S> = Result<Inputs<<S as Simulation>::Action>, Unsolved<S>>;

    implements!(Search: Clone + Default + Send + Sync + Unpin);
    let _: fn(Search, usize) -> Search = Search::threads;
    let _: fn(Search, u32) -> Search = Search::coarse;
    let _: fn(Search, Duration) -> Search = Search::time_limit;
    let _: fn(&Search, &Setup<S>) -> Solution<S> = Search::solve::<S>;
    let _: fn(&Search, &Setup<S>, &Inputs<S::Action>) -> Solution<S> = Search::shorten::<S>;
    let _: fn(&Search, &Setup<S>, u64) -> Result<Coverage, Box<Finding<S>>> = Search::fuzz::<S>;
}

pub fn outcomes<S: Simulation>(coverage: Coverage, finding: Finding<S>, unsolved: Unsolved<S>) {
    implements!(Coverage: Copy + Debug + Default + Eq + Auto);
    field::<u64>(&coverage.ticks);
    field::<usize>(&coverage.regions);
    field::<u64>(&coverage.finishes);

    implements!(Finding<S>: Debug + Send + Sync);
    implements!(Finding<Bare>: Auto);
    field::<Setup<S>>(&finding.setup);
    field::<Inputs<S::Action>>(&finding.inputs);
    field::<String>(&finding.message);

    implements!(Unsolved<S>: Debug + Display + Send + Sync);
    implements!(Unsolved<Bare>: Auto);
    field::<Option<String>>(&unsolved.proof);
    field::<Inputs<S::Action>>(&unsolved.closest);
    let _: fn(Unsolved<S>) -> Error = From::from;
}
