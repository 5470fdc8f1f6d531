//! Jobs that each have a thread.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::Receiver;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Step;

/// A handle on a job. The job goes on if this is dropped.
///
/// A `JoinHandle` is not unwind-safe, and the public scenes that hold a job have to be.
pub(crate) struct Job(AssertUnwindSafe<JoinHandle<()>>);

impl Job {
    pub fn start(name: &str, mut step: Box<dyn FnMut() -> Step + Send>) -> Self {
        let run = move || loop {
            match step() {
                Step::Now => {}
                Step::After(wait) => thread::park_timeout(wait),
                Step::WhenWoken => thread::park(),
                Step::Done => return,
            }
        };
        let thread = thread::Builder::new().name(name.to_owned()).spawn(run);
        Self(AssertUnwindSafe(thread.expect("a thread can be started")))
    }

    pub fn wake(&self) {
        self.0.thread().unpark();
    }

    /// Waits until the job is done.
    pub fn join(self) {
        let AssertUnwindSafe(thread) = self.0;
        let _ = thread.join();
    }
}

/// Waits for a message from a job. Returns `None` if none comes, or none in time.
pub(crate) fn receive<T>(messages: &Receiver<T>, timeout: Option<Duration>) -> Option<T> {
    match timeout {
        Some(timeout) => messages.recv_timeout(timeout).ok(),
        None => messages.recv().ok(),
    }
}
