//! Values that are loaded again whenever their files change.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::data::{Data, FileState};
use crate::{Result, profile};

/// Paths are polled, because polling treats renames, symlinks and missing folders all alike.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Loads a value on a thread of its own, and again whenever a file that it was made from is saved.
///
/// No frame waits on the disk: a scene polls for an update once a tick.
#[doc(hidden)]
pub struct Live<T> {
    updates: Receiver<Result<T>>,
    /// Dropping this sender ends the thread.
    _stop_on_drop: Sender<()>,
}

impl<T: Send + 'static> Live<T> {
    /// Starts loading. Every file that `load` reads through its argument is watched.
    pub fn spawn(data: &Data, mut load: impl FnMut(&Data) -> Result<T> + Send + 'static) -> Self {
        let (sender, updates) = mpsc::channel();
        let load_and_send = move |data: &Data| {
            let value = profile::scoped("load", || load(data));
            sender.send(value).is_ok()
        };
        Self {
            updates,
            _stop_on_drop: spawn_loader(data.clone(), Box::new(load_and_send)),
        }
    }

    /// A `Live` that never has an update.
    pub fn never() -> Self {
        Self {
            updates: mpsc::channel().1,
            _stop_on_drop: mpsc::channel().0,
        }
    }

    /// The newest result since the last call, if there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.updates.try_iter().last()
    }

    /// Waits for the first result. This is for start-up, before there are frames to hold up.
    pub fn wait_for_first(&mut self) -> Result<T> {
        self.updates
            .recv()
            .expect("the loader sends a result before it ends")
    }
}

/// Calls `load` on a new thread, at once and then after each change to the files that it read.
///
/// The thread ends when `load` returns false, or when the returned sender is dropped.
fn spawn_loader(data: Data, mut load: Box<dyn FnMut(&Data) -> bool + Send>) -> Sender<()> {
    let (stop_on_drop, stop) = mpsc::channel();
    let keep_loading = move || loop {
        let data = data.watching();
        if !load(&data) || !wait_for_change(&data.watched_files(), &stop) {
            return;
        }
    };
    thread::Builder::new()
        .name("loader".to_owned())
        .spawn(keep_loading)
        .expect("a thread can be started");
    stop_on_drop
}

/// Waits until the files have changed and then held still, so that a save is not read half done.
///
/// Returns false if there are no files to watch, or the sender of `stop` is dropped.
fn wait_for_change(loaded: &[FileState], stop: &Receiver<()>) -> bool {
    if loaded.is_empty() {
        return false;
    }
    let mut previous = loaded.to_vec();
    while stop.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let current: Vec<FileState> = loaded
            .iter()
            .map(|file| FileState::of(&file.path))
            .collect();
        if current != loaded && current == previous {
            return true;
        }
        previous = current;
    }
    false
}
