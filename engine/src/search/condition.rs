//! The conditions that shrinking can preserve.

use super::Search;
use super::checked_run::{CheckedRun, Fault, Violation};
use crate::replay::frames_of;
use crate::sim::{Frame, Run, Simulation};
use crate::{Error, Result};

/// What a run has to reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    Finish,
    /// The counter at this index of [`Simulation::COUNTERS`] is at least `min`.
    Count {
        index: usize,
        min: u32,
    },
    /// A violation of this kind, or with `None` of any.
    Violation(Option<Fault>),
}

/// When a run first met a condition.
pub(super) struct Met {
    pub tick: u32,
    /// The violation, if the condition asks for one.
    pub violation: Option<Violation>,
}

impl Condition {
    /// Reads `finish`, `violation`, or a counter, as in `death`, `coins=12` or `coins>=12`.
    pub fn parse<S: Simulation>(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "finish" => return Ok(Self::Finish),
            "violation" => return Ok(Self::Violation(None)),
            _ => {}
        }

        let (name, min) = text.split_once('=').unwrap_or((text, "1"));
        let name = name.trim_end_matches('>').trim().to_lowercase();
        let singular = name.trim_end_matches('s');
        let counters = || S::COUNTERS.iter().map(|(counter, _)| *counter);
        let Some(index) = counters().position(|counter| counter.trim_end_matches('s') == singular)
        else {
            let known = ["finish", "violation"].into_iter().chain(counters());
            return Err(Error::unknown("condition", text, known).unusable());
        };
        let Ok(min) = min.trim().parse() else {
            return Err(Error::new(format_args!("expected a number, as in `{name}=3`")).unusable());
        };
        Ok(Self::Count { index, min })
    }

    /// Plays `holds` on a copy of `run` until the condition is met, or the search is stopped.
    pub(super) fn first_met<S: Simulation>(
        self,
        search: &Search,
        run: &Run<S>,
        holds: &[(u32, Frame<S::Action>)],
    ) -> Option<Met> {
        // Even copying a run takes a while if its world is huge.
        if search.is_stopped() {
            return None;
        }
        if let Self::Violation(wanted) = self {
            return first_violation(search, wanted, run, holds);
        }
        let is_met = |run: &Run<S>| match self {
            Self::Count { index, min } => run.state().count(index) >= min,
            _ => run.state().finished(),
        };
        let mut run = run.clone();
        let mut frames = frames_of(holds.iter().copied());
        while !is_met(&run) {
            if run.state().finished() {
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
        if checked.run.state().finished() {
            break;
        }
    }
    None
}
