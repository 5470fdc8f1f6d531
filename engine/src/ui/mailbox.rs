use std::sync::mpsc::{self, Receiver, Sender};

/// Where a scene hears from the dialogs that it opened, and from work on other threads.
pub struct Mailbox<T> {
    pub sender: Sender<T>,
    letters: Receiver<T>,
}

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        let (sender, letters) = mpsc::channel();
        Self { sender, letters }
    }
}

impl<T> Mailbox<T> {
    pub fn next(&self) -> Option<T> {
        self.letters.try_recv().ok()
    }
}
