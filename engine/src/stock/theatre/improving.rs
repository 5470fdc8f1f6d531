//! Running the solver on the piano roll's selected rows.

use std::ops::Range;
use std::time::Duration;

use super::{GameAction, Watch};
use crate::app::Context;
use crate::draw::Color;
use crate::replay::Inputs;
use crate::search::{Improvement, Search};
use crate::stock::View;
use crate::stop::Stop;
use crate::ui::Mailbox;
use crate::wording::count;

/// For each of the two searches. A web page stands still meanwhile.
const TIME_LIMIT: Duration = Duration::from_secs(if cfg!(page) { 2 } else { 5 });

/// A search that is under way. Dropping it stops the search.
pub(super) struct Improving<A> {
    /// The inputs that it started from.
    inputs: Inputs<A>,
    rows: Range<u32>,
    stop: Stop,
    result: Mailbox<Option<Improvement<A>>>,
}

impl<A> Drop for Improving<A> {
    fn drop(&mut self) {
        self.stop.ask();
    }
}

impl<V: View> Watch<V> {
    pub(super) fn start_improving(&mut self, cx: &Context) {
        let say = |text: &str| cx.notices.notifier.progress(text, Color::TEXT);
        let mut rows = self.roll.selection(self.position());
        rows.end = rows.end.min(self.viewer.playback.length());
        if self.loaded.setup.series.is_some() {
            return say("The solver takes one level, and this is a whole-game run");
        }
        if !self.roll.is_open || rows.len() < 2 {
            return say("First select the rows to improve, in the piano roll");
        }
        say(&format!(
            "Looking for a faster way through {}",
            count(rows.len(), "row")
        ));
        let improving = Improving::<GameAction<V>> {
            inputs: self.viewer.playback.inputs().clone(),
            rows: rows.clone(),
            stop: Stop::default(),
            result: Mailbox::default(),
        };
        let search = Search::default()
            .sparing_one_core()
            .time_limit(TIME_LIMIT)
            .with_stop(improving.stop.clone());
        let setup = self.loaded.setup.clone();
        let inputs = improving.inputs.clone();
        let sender = improving.result.sender.clone();
        let improve = move || sender.send(search.improve(&setup, &inputs, rows));
        cx.worker.run_detached("improve a stretch", improve);
        self.improving = Some(improving);
    }

    /// Puts in the rows that the solver has found, as one step that can be undone.
    pub(super) fn finish_improving(&mut self, cx: &mut Context) -> Option<()> {
        let result = self.improving.as_ref()?.result.receive()?;
        let improving = self.improving.take()?;
        let notifier = cx.notices.notifier.clone();
        if improving.inputs != *self.viewer.playback.inputs() {
            notifier.progress("The inputs changed during the search", Color::TEXT);
            return None;
        }
        let Some(Improvement { rows, keeps_rest }) = result else {
            notifier.progress("No faster way was found", Color::TEXT);
            return None;
        };
        let old_rows = improving.rows.clone();
        let gain = count(old_rows.len() as u32 - rows.ticks(), "tick");
        if keeps_rest {
            notifier.progress(&format!("Saved {gain}"), Color::GOOD);
        } else {
            let text = format!("Saved {gain} here, but the later rows now need mending");
            notifier.progress(&text, Color::HIGHLIGHT);
        }
        let improved = improving.inputs.spliced(old_rows.clone(), &rows).ok()?;
        self.edit_in_one_step(improved, old_rows.start, cx);
        Some(())
    }
}
