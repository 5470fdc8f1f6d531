//! The conditions that shrinking can preserve.

use super::Search;
use super::checked_run::{CheckedRun, Fault, Violation};
use crate::replay::frames_of;
use crate::sim::{Frame, Run, Simulation, State};
use crate::{Error, Result};

/// What a run has to reach.
pub(crate) enum Condition<'a, S: Simulation> {
    /// A state that this is true of.
    State(Test<'a, S>),
    /// A violation of this kind, or with `None` of any.
    Violation(Option<Fault>),
}

type Test<'a, S> = Box<dyn Fn(&State<S>) -> bool + Send + Sync + 'a>;

/// When a run first met a condition.
pub(super) struct Met {
    pub tick: u32,
    /// The violation, if the condition asks for one.
    pub violation: Option<Violation>,
}

impl<'a, S: Simulation> Condition<'a, S> {
    pub fn of(is_met: impl Fn(&State<S>) -> bool + Send + Sync + 'a) -> Self {
        Self::State(Box::new(is_met))
    }

    /// Reads `finish`, `loss`, `violation`, or a counter, as in `death`, `coins=12` or `coins>=12`.
    pub fn parse(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "finish" => return Ok(Self::of(State::finished)),
            "violation" => return Ok(Self::Violation(None)),
            _ => {}
        }

        let (name, min) = text.split_once('=').unwrap_or((text, "1"));
        let name = name.trim_end_matches('>').trim().to_lowercase();
        let singular = name.trim_end_matches('s');
        let counters = || S::COUNTERS.iter().map(|(counter, _)| *counter);
        let Some(index) = counters().position(|counter| counter.trim_end_matches('s') == singular)
        else {
            // A game of release 0.1 may have a counter of this name, which comes first.
            if text.eq_ignore_ascii_case("loss") {
                return Ok(Self::of(State::lost));
            }
            let known = ["finish", "loss", "violation"]
                .into_iter()
                .chain(counters());
            return Err(Error::unknown("condition", text, known).unusable());
        };
        let Ok(min) = min.trim().parse::<u32>() else {
            return Err(Error::new(format_args!("expected a number, as in `{name}=3`")).unusable());
        };
        Ok(Self::of(move |state| state.count(index) >= min))
    }

    /// Plays `holds` on a copy of `run` until the condition is met, or the search is stopped.
    pub(super) fn first_met(
        &self,
        search: &Search,
        run: &Run<S>,
        holds: &[(u32, Frame<S::Action>)],
    ) -> Option<Met> {
        // Even copying a run takes a while if its world is huge.
        if search.is_stopped() {
            return None;
        }
        let is_met = match self {
            Self::State(is_met) => is_met,
            Self::Violation(wanted) => return first_violation(search, *wanted, run, holds),
        };
        let mut run = run.clone();
        let mut frames = frames_of(holds.iter().copied());
        while !is_met(run.state()) {
            if run.state().is_over() {
                return None;
            }
            search.step(&mut run, frames.next()?)?;
        }
        Some(Met {
            tick: run.state().tick(),
            violation: None,
        })
    }
}

/// Returns `None` if there is no violation, or if the first is not of the `wanted` kind.
fn first_violation<S: Simulation>(
    search: &Search,
    wanted: Option<Fault>,
    run: &Run<S>,
    holds: &[(u32, Frame<S::Action>)],
) -> Option<Met> {
    // Saving and loading is slow, and can only reveal lost state.
    let save_period_ticks = match wanted {
        None | Some(Fault::LostState) => 1,
        Some(_) => u32::MAX,
    };
    let mut checked = CheckedRun::new(run.clone(), save_period_ticks);
    let frames = frames_of(holds.iter().copied());
    for (tick, frame) in (run.state().tick() + 1..).zip(frames) {
        if search.is_stopped() {
            break;
        }
        if let Err(violation) = checked.step(frame) {
            if wanted.is_some_and(|fault| fault != violation.fault) {
                return None;
            }
            return Some(Met {
                tick,
                violation: Some(violation),
            });
        }
        if checked.run.state().is_over() {
            break;
        }
    }
    None
}
