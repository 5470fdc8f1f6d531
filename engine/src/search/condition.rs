use super::inspector::{Fault, Inspector, Violation};
use crate::replay::frames_of;
use crate::sim::{Frame, Run, Simulation};
use crate::{Error, Result};

/// What a run has to come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    Finish,
    /// The counter with this index is at least so high.
    Count(usize, u32),
    /// Of this kind, or of any.
    Violation(Option<Fault>),
}

impl Condition {
    /// `finish`, `violation`, or a counter, as in `death` or `coins=12`.
    pub fn parse<S: Simulation>(text: &str) -> Result<Self> {
        let (name, least) = text.split_once('=').unwrap_or((text, "1"));
        let name = name.trim_end_matches('>').trim().to_lowercase();
        let counters = || S::COUNTERS.iter().map(|(counter, _)| *counter);
        let is_named = |counter: &str| counter.trim_end_matches('s') == name.trim_end_matches('s');
        match (
            text.to_lowercase().as_str(),
            counters().position(is_named),
            least.trim().parse(),
        ) {
            ("finish", ..) => Ok(Self::Finish),
            ("violation", ..) => Ok(Self::Violation(None)),
            (_, Some(counter), Ok(least)) => Ok(Self::Count(counter, least)),
            (_, Some(_), Err(_)) => {
                Err(Error::new(format_args!("expected a number, as in `{name}=3`")).unusable())
            }
            _ => Err(Error::unknown(
                "condition",
                text,
                ["finish", "violation"].into_iter().chain(counters()),
            )
            .unusable()),
        }
    }

    /// Plays on from a run until this holds. Returns the tick, and the violation if that is the condition.
    pub(super) fn first_met<S: Simulation>(
        self,
        run: &Run<S>,
        holds: &[(u32, Frame<S::Action>)],
    ) -> Option<Met> {
        let mut frames = frames_of(holds.iter().copied());
        if let Self::Violation(wanted) = self {
            let period = if wanted.is_none_or(|fault| fault == Fault::LostState) {
                1
            } else {
                u32::MAX
            };
            let mut inspector = Inspector::new(run.clone(), period);
            for (tick, frame) in (run.state().tick() + 1..).zip(frames) {
                match inspector.step(frame) {
                    Err(violation) if wanted.is_some_and(|fault| fault != violation.fault) => {
                        return None;
                    }
                    Err(violation) => {
                        return Some(Met {
                            tick,
                            violation: Some(violation),
                        });
                    }
                    Ok(()) if inspector.run.state().finished() => return None,
                    Ok(()) => {}
                }
            }
            return None;
        }
        let mut run = run.clone();
        let holds = |run: &Run<S>| match self {
            Self::Count(counter, least) => S::COUNTERS[counter].1(run.state()) >= least,
            _ => run.state().finished(),
        };
        while !holds(&run) {
            run.step(frames.next().filter(|_| !run.state().finished())?);
        }
        Some(Met {
            tick: run.state().tick(),
            violation: None,
        })
    }
}

pub(super) struct Met {
    pub tick: u32,
    pub violation: Option<Violation>,
}
