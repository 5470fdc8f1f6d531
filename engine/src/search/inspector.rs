//! Steps a run, and demands on every tick what has to hold of any state.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::replay::Paranoid;
use crate::sim::{Frame, Run, Simulation};

/// Shrinking keeps to one of these, lest it slide from the bug at hand to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Panic,
    Invariant,
    FullWorld,
    LostState,
}

#[derive(Clone, Debug)]
pub(crate) struct Violation {
    pub fault: Fault,
    pub message: String,
}

pub(super) struct Inspector<S: Simulation> {
    pub run: Run<S>,
    paranoid: Paranoid<S>,
}

impl<S: Simulation> Inspector<S> {
    /// Saving and loading is slow, so it is tried only every so many ticks.
    pub fn new(run: Run<S>, saving_period_ticks: u32) -> Self {
        Self {
            paranoid: Paranoid::new(&run, saving_period_ticks),
            run,
        }
    }

    pub fn step(&mut self, frame: Frame<S::Action>) -> Result<(), Violation> {
        let violation = |fault| move |message| Violation { fault, message };
        let checked = || {
            self.run.step(frame);
            let state = self.run.state();
            self.run
                .rules()
                .check(state)
                .map_err(violation(Fault::Invariant))?;
            if state.world.len() >= state.world.capacity() {
                return Err(violation(Fault::FullWorld)(format!(
                    "the world is full, with a capacity of {}",
                    state.world.len()
                )));
            }
            self.paranoid
                .check(state)
                .map_err(violation(Fault::LostState))
        };
        catch_quietly(checked).map_err(violation(Fault::Panic))?
    }
}

thread_local! {
    /// While this is `Some`, a panic is noted here instead of being printed.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Shrinking repeats a panic thousands of times, which should not reach the terminal.
pub(super) fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            CAUGHT.with_borrow_mut(|caught| match caught {
                Some(note) => *note = format!("the rules {panic}").replacen(":\n", ": ", 1),
                None => usual(panic),
            });
        }));
    });
    CAUGHT.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let note = CAUGHT.take();
    result.map_err(|_| note.unwrap_or_default())
}
