//! Telling when a player's recording has been edited, after which it is a tool's run.
//!
//! This catches honest edits. Whoever also deletes the evidence cannot be told from a player.

use std::collections::BTreeSet;

use super::checks::Checker;
use super::stamp::Stamp;
use super::{Mark, Replay};
use crate::sim::{Setup, Simulation};

impl<S: Simulation> Replay<S> {
    /// A checksum of the inputs, if this is a recording. Its stamp keeps one.
    pub(super) fn recorded_input_sum(&self) -> Option<u32> {
        self.header.recorded.as_ref()?;
        Some(self.inputs.hash() as u32)
    }

    /// The header's marks, and [`Mark::Tool`] if the inputs are not those that were recorded.
    pub(crate) fn all_marks(&self) -> BTreeSet<Mark> {
        let mut marks = self.header.all_marks();
        if self.has_edited_inputs() {
            marks.insert(Mark::Tool);
        }
        marks
    }

    /// Adds [`Mark::Tool`] to a recording that was edited, and returns whether the mark is new.
    ///
    /// Call this before replacing the checksums, the stamp or the embedded level.
    pub(crate) fn mark_if_edited(&mut self) -> bool {
        let is_edited = self.has_edited_inputs() || self.plays_otherwise_than_recorded();
        is_edited && self.header.marks.insert(Mark::Tool)
    }

    fn has_edited_inputs(&self) -> bool {
        let stamp = self.header.stamped.as_ref();
        let stamped_sum = stamp.and_then(|stamp| stamp.input_sum);
        stamped_sum.is_some() && stamped_sum != self.recorded_input_sum()
    }

    /// Only an edit can change how a recording plays on the level that it embeds.
    fn plays_otherwise_than_recorded(&self) -> bool {
        let header = &self.header;
        let (Some(_), Some(level)) = (&header.recorded, &header.pinned) else {
            return false;
        };
        let setup: Setup<S> = header.setup(level.clone());
        let mut checker = Checker::new(&self.checks);
        let run = self.play(&setup, |batch| checker.visit_batch(batch));
        // Only a recording that was cut short lacks a stamp, and may go on past its checksums.
        checker.finish(run.state().tick(), header.stamped.is_none());
        let end = Stamp::of(run.state());
        let has_other_result = |stamp: &Stamp| !stamp.changes_to(&end).is_empty();
        checker.first_bad_tick.is_some() || header.stamped.as_ref().is_some_and(has_other_result)
    }
}
