//! A queue of messages that a scene polls.
//!
//! `std::sync::mpsc` would do, but it compiles to thousands of lines for each type of message, and
//! nothing here ever waits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

/// Where a scene gets messages from the dialogs that it opened, and from work on other threads.
pub struct Mailbox<T> {
    pub sender: Sender<T>,
}

/// Posts to a [`Mailbox`], from any thread.
pub struct Sender<T>(Arc<Mutex<VecDeque<T>>>);

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        let sender = Sender(Arc::default());
        Self { sender }
    }
}

impl<T> Mailbox<T> {
    /// Takes the oldest message, if there is one.
    pub fn receive(&self) -> Option<T> {
        self.sender.queue().pop_front()
    }
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) {
        self.queue().push_back(message);
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<T>> {
        self.0.lock().expect("nothing panics while it has the lock")
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
