//! The level that is being edited, and every earlier one.

use reprise_engine::Result;
use reprise_engine::value::Vec2;

use crate::authoring::{Draft, Thing};
use crate::rules::check_count;

pub(super) struct History {
    now: Draft,
    /// As it was when the last step ended.
    settled: Draft,
    past: Vec<Draft>,
    future: Vec<Draft>,
    /// Goes up with each change, for whatever is worked out from the level.
    pub version: u64,
    /// Each with its cell.
    pub things: Vec<(Thing, Vec2)>,
}

impl History {
    pub fn new(draft: Draft) -> Self {
        let (past, future, things) = Default::default();
        let mut history = Self {
            now: draft.clone(),
            settled: draft,
            past,
            future,
            version: 0,
            things,
        };
        history.note_change();
        history
    }

    pub fn now(&self) -> &Draft {
        &self.now
    }

    /// Adds to the step that is under way.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let result = change(&mut self.now);
        self.note_change();
        result
    }

    /// Starts the step that is under way again, as a shape does each time that it is dragged further.
    pub fn change_anew<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        self.now = self.settled.clone();
        self.change(change)
    }

    /// Ends a step, unless nothing has changed. One that goes past a limit is taken back.
    pub fn settle(&mut self) -> Result<()> {
        check_count(self.things.len()).inspect_err(|_| self.change_anew(|_| {}))?;
        if self.now != self.settled {
            self.past
                .push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.future.clear();
        }
        Ok(())
    }

    /// Returns whether there was a step.
    pub fn retrace(&mut self, is_forward: bool) -> bool {
        let (from, to) = if is_forward {
            (&mut self.future, &mut self.past)
        } else {
            (&mut self.past, &mut self.future)
        };
        let Some(draft) = from.pop() else {
            return false;
        };
        to.push(std::mem::replace(&mut self.settled, draft));
        self.change_anew(|_| true)
    }

    fn note_change(&mut self) {
        self.version += 1;
        self.things = self.now.things();
    }
}
