//! Values that follow their files.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::data::{Data, FileState};
use crate::{Result, profile};

/// Paths are polled, because that treats renames, symlinks and folders that do not exist yet all alike.
const POLL: Duration = Duration::from_millis(100);

/// Loads a value on a thread of its own, and again whenever a file that it was made of is saved.
///
/// No frame waits on the disk: a scene asks for news once a tick.
#[doc(hidden)]
pub struct Live<T> {
    news: Receiver<Result<T>>,
    /// Dropping this ends the thread.
    _alive: Sender<()>,
}

impl<T: Send + 'static> Live<T> {
    /// Starts loading. Every file that `load` reads through its argument is watched.
    pub fn spawn(data: &Data, mut load: impl FnMut(&Data) -> Result<T> + Send + 'static) -> Self {
        let (data, (sender, news), (alive, ended)) =
            (data.clone(), mpsc::channel(), mpsc::channel());
        let follow = move || loop {
            let (value, loaded) = data.logged(|data| profile::scoped("load", || load(data)));
            if sender.send(value).is_err() || !wait_for_change(&loaded, &ended) {
                return;
            }
        };
        thread::Builder::new()
            .name("loader".to_owned())
            .spawn(follow)
            .expect("a thread can be started");
        Self {
            news,
            _alive: alive,
        }
    }

    /// One that never has news.
    pub fn never() -> Self {
        Self {
            news: mpsc::channel().1,
            _alive: mpsc::channel().0,
        }
    }

    /// The newest result since the last call, if there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.news.try_iter().last()
    }

    /// Waits for the first result. This is for start-up, before there are frames to hold up.
    pub fn first(&mut self) -> Result<T> {
        self.news
            .recv()
            .expect("the loader sends a result before it ends")
    }
}

/// Returns once the files have changed and then held still, so that a save is not read half done.
fn wait_for_change(loaded: &[FileState], ended: &Receiver<()>) -> bool {
    let mut last = loaded.to_vec();
    while !loaded.is_empty() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        let now: Vec<FileState> = loaded
            .iter()
            .map(|file| FileState::of(&file.path))
            .collect();
        if now != loaded && now == last {
            return true;
        }
        last = now;
    }
    false
}
