//! Editing inputs by rows, with undo. Row N is the frame that is played from tick N.

use std::ops::Range;

use super::Inputs;
use crate::Result;
use crate::sim::{Action, Frame};

/// The changes that were made to some inputs, and can be taken back.
pub(crate) struct History<A> {
    done: Vec<Splice<A>>,
    undone: Vec<Splice<A>>,
}

/// Rows that were put in the place of others.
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
    /// Notes a change as one step. It keeps only the rows that differ.
    pub fn note(&mut self, old: &Inputs<A>, new: &Inputs<A>) {
        if old != new {
            let start = old.shared_ticks(new);
            let ending = old
                .shared_ending(new)
                .min(old.ticks().min(new.ticks()) - start);
            let [old, new] = [old, new].map(|inputs| inputs.rows(start..inputs.ticks() - ending));
            self.done.push(Splice { start, old, new });
            self.undone.clear();
        }
    }

    /// The inputs before the last step, and the row at which that began.
    pub fn undo(&mut self, now: &Inputs<A>) -> Option<(Inputs<A>, u32)> {
        Self::reverse(&mut self.done, &mut self.undone, now)
    }

    pub fn redo(&mut self, now: &Inputs<A>) -> Option<(Inputs<A>, u32)> {
        Self::reverse(&mut self.undone, &mut self.done, now)
    }

    fn reverse(
        from: &mut Vec<Splice<A>>,
        to: &mut Vec<Splice<A>>,
        now: &Inputs<A>,
    ) -> Option<(Inputs<A>, u32)> {
        let Splice { start, old, new } = from.pop()?;
        let before = now
            .spliced(start..start + new.ticks(), &old)
            .expect("they were within the limit before");
        to.push(Splice {
            start,
            old: new,
            new: old,
        });
        Some((before, start))
    }
}

impl<A: Action> Inputs<A> {
    /// Some of the rows. Those past the end are empty.
    #[doc(hidden)]
    pub fn rows(&self, rows: Range<u32>) -> Self {
        let mut left = rows.end.saturating_sub(rows.start);
        let holds = self
            .holds_after(rows.start)
            .chain([(u32::MAX, Frame::EMPTY)])
            .map_while(|(ticks, frame)| {
                let taken = ticks.min(left);
                left -= taken;
                (taken > 0).then_some((taken, frame))
            });
        Self::of_holds(holds)
    }

    /// With `new` in the place of some rows. It refuses to go past 24 hours.
    pub(crate) fn spliced(&self, rows: Range<u32>, new: &Self) -> Result<Self> {
        let mut whole = self.rows(0..rows.start);
        new.holds()
            .chain(self.holds_after(rows.end))
            .try_for_each(|(ticks, frame)| whole.push(ticks, frame))?;
        Ok(whole)
    }

    /// With each frame of some rows changed.
    pub(crate) fn painted(
        &self,
        rows: Range<u32>,
        paint: impl Fn(Frame<A>) -> Frame<A>,
    ) -> Result<Self> {
        let new = Self::of_holds(
            self.rows(rows.clone())
                .holds()
                .map(|(ticks, frame)| (ticks, paint(frame))),
        );
        self.spliced(rows, &new)
    }

    /// How many rows are the same in both before the first that differs.
    pub(crate) fn shared_ticks(&self, other: &Self) -> u32 {
        shared(self.holds(), other.holds())
    }

    fn shared_ending(&self, other: &Self) -> u32 {
        let [mine, theirs] =
            [self, other].map(|inputs| Vec::from_iter(inputs.holds()).into_iter().rev());
        shared(mine, theirs)
    }
}

/// Adjacent holds always differ, so the first two that are not alike end what is shared.
fn shared<A: Action>(
    one: impl Iterator<Item = (u32, Frame<A>)>,
    other: impl Iterator<Item = (u32, Frame<A>)>,
) -> u32 {
    let mut ticks = 0;
    for (one, other) in one.zip(other).take_while(|(one, other)| one.1 == other.1) {
        ticks += one.0.min(other.0);
        if one.0 != other.0 {
            break;
        }
    }
    ticks
}
