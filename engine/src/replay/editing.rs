//! Editing inputs by rows, with undo. Row N is the frame that is played from tick N.

use std::ops::Range;

use super::Inputs;
use crate::Result;
use crate::sim::{Action, Frame};

/// The undo and redo stacks for edits to some inputs.
pub(crate) struct History<A> {
    done: Vec<Splice<A>>,
    undone: Vec<Splice<A>>,
}

/// One edit: from row `start`, the rows `new` replaced the rows `old`.
struct Splice<A> {
    start: u32,
    old: Inputs<A>,
    new: Inputs<A>,
}

impl<A> Default for History<A> {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
        }
    }
}

impl<A: Action> History<A> {
    /// Records the change from `old` to `new` as one step. Only the rows that differ are stored.
    pub fn record(&mut self, old: &Inputs<A>, new: &Inputs<A>) {
        if old == new {
            return;
        }
        let prefix = old.common_prefix_ticks(new);
        // The suffix must not overlap the prefix.
        let max_suffix = old.ticks().min(new.ticks()) - prefix;
        let suffix = old.common_suffix_ticks(new).min(max_suffix);
        self.done.push(Splice {
            start: prefix,
            old: old.rows(prefix..old.ticks() - suffix),
            new: new.rows(prefix..new.ticks() - suffix),
        });
        self.undone.clear();
    }

    /// Returns the inputs as they were before the last step, and the first row that it changed.
    pub fn undo(&mut self, current: &Inputs<A>) -> Option<(Inputs<A>, u32)> {
        Self::revert_last(&mut self.done, &mut self.undone, current)
    }

    /// The opposite of [`undo`](Self::undo).
    pub fn redo(&mut self, current: &Inputs<A>) -> Option<(Inputs<A>, u32)> {
        Self::revert_last(&mut self.undone, &mut self.done, current)
    }

    /// Reverts the last splice of `from`, and pushes its inverse onto `to`.
    fn revert_last(
        from: &mut Vec<Splice<A>>,
        to: &mut Vec<Splice<A>>,
        current: &Inputs<A>,
    ) -> Option<(Inputs<A>, u32)> {
        let Splice { start, old, new } = from.pop()?;
        let reverted = current
            .spliced(start..start + new.ticks(), &old)
            .expect("they were within the limit before");
        to.push(Splice {
            start,
            old: new,
            new: old,
        });
        Some((reverted, start))
    }
}

impl<A: Action> Inputs<A> {
    /// A copy of a range of rows. Rows past the end are empty frames.
    #[doc(hidden)]
    pub fn rows(&self, rows: Range<u32>) -> Self {
        let endless_padding = [(u32::MAX, Frame::EMPTY)];
        let mut remaining = rows.end.saturating_sub(rows.start);
        let mut copy = Self::default();
        for (ticks, frame) in self.holds_after(rows.start).chain(endless_padding) {
            let taken = ticks.min(remaining);
            if taken == 0 || copy.push(taken, frame).is_err() {
                break;
            }
            remaining -= taken;
        }
        copy
    }

    /// A copy in which `new` replaces a range of rows. Fails if that goes past 24 hours.
    pub(crate) fn spliced(&self, rows: Range<u32>, new: &Self) -> Result<Self> {
        let mut spliced = self.rows(0..rows.start);
        for (ticks, frame) in new.holds().chain(self.holds_after(rows.end)) {
            spliced.push(ticks, frame)?;
        }
        Ok(spliced)
    }

    /// A copy in which `paint` has changed each frame in a range of rows.
    pub(crate) fn painted(
        &self,
        rows: Range<u32>,
        paint: impl Fn(Frame<A>) -> Frame<A>,
    ) -> Result<Self> {
        let old = self.rows(rows.clone());
        let new = Self::from_holds(old.holds().map(|(ticks, frame)| (ticks, paint(frame))));
        self.spliced(rows, &new)
    }

    /// How many rows at the start are the same in both.
    pub(crate) fn common_prefix_ticks(&self, other: &Self) -> u32 {
        matching_ticks(self.holds(), other.holds())
    }

    /// How many rows at the end are the same in both.
    fn common_suffix_ticks(&self, other: &Self) -> u32 {
        let holds: Vec<_> = self.holds().collect();
        let other_holds: Vec<_> = other.holds().collect();
        matching_ticks(holds.into_iter().rev(), other_holds.into_iter().rev())
    }
}

/// How many ticks two series of holds agree for.
fn matching_ticks<A: Action>(
    holds: impl Iterator<Item = (u32, Frame<A>)>,
    other_holds: impl Iterator<Item = (u32, Frame<A>)>,
) -> u32 {
    let mut total = 0;
    for ((ticks, frame), (other_ticks, other_frame)) in holds.zip(other_holds) {
        if frame != other_frame {
            break;
        }
        total += ticks.min(other_ticks);
        // Adjacent holds always differ, so the series diverge where the shorter hold ends.
        if ticks != other_ticks {
            break;
        }
    }
    total
}
