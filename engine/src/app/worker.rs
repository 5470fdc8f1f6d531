use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::profile;

type Job = Box<dyn FnOnce() + Send>;

/// Does the slow jobs in order, off the frame's thread. Dropping it waits for them, so no save is lost at exit.
#[doc(hidden)]
pub struct Worker(Option<(Sender<Job>, JoinHandle<()>)>);

impl Worker {
    pub(super) fn new() -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let thread = thread::Builder::new()
            .name("worker".to_owned())
            .spawn(move || jobs.iter().for_each(|job| job()));
        Self(Some((sender, thread.expect("a thread can be started"))))
    }

    pub fn run(&self, name: &'static str, job: impl FnOnce() + Send + 'static) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(Box::new(move || profile::scoped(name, job)));
        }
    }

    /// For a long job that only reads. It starts once the saves before it are done, and nothing waits for it.
    pub fn run_detached(&self, name: &'static str, job: impl FnOnce() + Send + 'static) {
        let start = move || {
            thread::Builder::new()
                .name("reader".to_owned())
                .spawn(move || profile::scoped(name, job))
        };
        self.run("start a reader", move || drop(start()));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
