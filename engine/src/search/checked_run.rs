//! A run that checks, on every tick, what has to hold of any state.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::replay::Paranoid;
use crate::sim::{Frame, Run, Simulation};

/// A kind of violation. Shrinking keeps to one kind, so that it does not drift to another bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Panic,
    /// [`Simulation::check`] failed.
    Invariant,
    FullWorld,
    /// A copied or saved state did not lead to the same next state.
    LostState,
}

#[derive(Clone, Debug)]
pub(crate) struct Violation {
    pub fault: Fault,
    pub message: String,
}

impl Fault {
    fn with_message(self, message: String) -> Violation {
        Violation {
            fault: self,
            message,
        }
    }
}

pub(super) struct CheckedRun<S: Simulation> {
    pub run: Run<S>,
    paranoid: Paranoid<S>,
}

impl<S: Simulation> CheckedRun<S> {
    /// Saving and loading is slow, so it is checked only once in `save_period_ticks`.
    pub fn new(run: Run<S>, save_period_ticks: u32) -> Self {
        Self {
            paranoid: Paranoid::new(&run, save_period_ticks),
            run,
        }
    }

    /// Plays one tick and checks the new state. A panic counts as a violation.
    pub fn step(&mut self, frame: Frame<S::Action>) -> Result<(), Violation> {
        let caught = catch_quietly(|| {
            self.run.step(frame);
            self.check()
        });
        caught.unwrap_or_else(|message| Err(Fault::Panic.with_message(message)))
    }

    fn check(&mut self) -> Result<(), Violation> {
        let state = self.run.state();
        if let Err(message) = self.run.rules().check(state) {
            return Err(Fault::Invariant.with_message(message));
        }
        let entities = state.world.len();
        if entities >= state.world.capacity() {
            let message = format!("the world is full, with a capacity of {entities}");
            return Err(Fault::FullWorld.with_message(message));
        }
        self.paranoid
            .check(state)
            .map_err(|message| Fault::LostState.with_message(message))
    }
}

thread_local! {
    /// While this is `Some`, a panic's message is stored here instead of being printed.
    static PANIC_MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns the message of its panic without printing it.
///
/// Shrinking repeats a panic thousands of times, which should not reach the terminal.
pub(super) fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    install_panic_hook();
    PANIC_MESSAGE.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = PANIC_MESSAGE.take();
    result.map_err(|_| message.unwrap_or_default())
}

fn install_panic_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANIC_MESSAGE.with_borrow_mut(|message| match message {
                Some(message) => *message = format!("the rules {panic}").replacen(":\n", ": ", 1),
                None => previous_hook(panic),
            });
        }));
    });
}
