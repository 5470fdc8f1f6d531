//! A channel that a scene polls.

use std::sync::mpsc::{self, Receiver, Sender};

/// Where a scene gets messages from the dialogs that it opened, and from work on other threads.
pub struct Mailbox<T> {
    pub sender: Sender<T>,
    receiver: Receiver<T>,
}

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }
}

impl<T> Mailbox<T> {
    /// Takes the oldest message, if there is one. It never blocks.
    pub fn next(&self) -> Option<T> {
        self.receiver.try_recv().ok()
    }
}
