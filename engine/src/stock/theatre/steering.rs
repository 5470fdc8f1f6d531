//! What the theatre's own actions do.

use super::bar::Bar;
use super::inspector::Inspector;
use super::layout::Layout;
use super::{Theatre, Watch};
use crate::app::{Context, Next};
use crate::replay::Mark;
use crate::sim::{Action, TICKS_PER_SECOND};
use crate::stock::{Ghost, Play, TakeOver, View};
use crate::ui::Help;

const SKIP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const NOTES: &[&str] = &[
    "Click or drag the timeline. Click a thing in the picture to see its components.",
    "In the roll, drag over cells to paint, and over the numbers to select rows.",
    "Aim points the selected rows at the place under the pointer.",
];

impl<V: View> Watch<V> {
    /// The action that was asked for in this tick, by its input or its button.
    pub(super) fn asked(&mut self, layout: Layout, cx: &Context) -> Option<Theatre> {
        let moment = self.viewer.presenter.moment(self.viewer.run(), cx, 1.0);
        let is_on_inspector = self
            .inspector
            .as_mut()
            .is_some_and(|it| it.update::<V>(&moment, layout));
        let is_on_panel = is_on_inspector || layout.roll.contains(layout.pointer());
        let is_asked = |&action: &Theatre| match action {
            Theatre::Click | Theatre::ScrollUp | Theatre::ScrollDown if is_on_panel => false,
            _ => cx.input.pressed(action) || (action.repeats() && cx.input.repeated(action)),
        };
        let clicked = Bar::buttons(&self.transport, layout, cx).clicked(Theatre::Click, cx);
        clicked.or(Theatre::ALL.iter().copied().find(is_asked))
    }

    pub(super) fn act(&mut self, action: Theatre, cx: &mut Context) -> Option<Next> {
        let (tick, is_at_end) = (self.position(), self.viewer.playback.is_at_end());
        let (transport, viewer) = (&mut self.transport, &mut self.viewer);
        match action {
            Theatre::Pause if is_at_end && !transport.is_reversed => {
                transport.is_paused = false;
                self.go_to(0, cx);
            }
            Theatre::Pause => transport.is_paused ^= true,
            Theatre::StepBack | Theatre::ScrollUp => transport.nudge(-1, viewer, cx),
            Theatre::StepForward | Theatre::ScrollDown => transport.nudge(1, viewer, cx),
            Theatre::SkipBack => self.go_to(tick.saturating_sub(SKIP_TICKS), cx),
            Theatre::SkipForward => self.go_to(tick + SKIP_TICKS, cx),
            Theatre::Slower => transport.change_speed(-1),
            Theatre::Faster => transport.change_speed(1),
            Theatre::Reverse => {
                (transport.is_reversed, transport.is_paused) = (!transport.is_reversed, false)
            }
            Theatre::ToStart => self.go_to(0, cx),
            Theatre::ToEnd => self.go_to(u32::MAX, cx),
            Theatre::PreviousMark | Theatre::NextMark => {
                self.go_to(self.mark_beside(action == Theatre::NextMark), cx)
            }
            Theatre::TakeOver => return self.take_over(cx),
            Theatre::ShowGhosts => viewer.ghosts.is_hidden ^= true,
            Theatre::ShowPath => self.is_path_toggled ^= true,
            Theatre::Leave if !self.roll.is_open => {
                return Some(if self.is_edited {
                    self.ask_to_leave()
                } else {
                    Next::Pop(1)
                });
            }
            Theatre::PianoRoll | Theatre::Leave => {
                self.roll.let_go(viewer.playback.inputs());
                self.roll.is_open ^= true;
                transport.is_paused = true;
            }
            Theatre::Help => {
                return Some(Next::Push(Box::new(Help {
                    context: Theatre::CONTEXT,
                    notes: NOTES,
                })));
            }
            Theatre::Click => self.inspect(cx),
        }
        None
    }

    /// The tick of the next or the last mark on the timeline, or else the timeline's end.
    fn mark_beside(&self, is_forward: bool) -> u32 {
        let (playback, tick) = (&self.viewer.playback, self.position());
        let mut marks: Vec<u32> =
            playback.landmarks(|all| all.iter().map(|landmark| landmark.tick).collect());
        marks.extend(playback.first_bad_tick());
        // While it plays, a mark that has only just gone by is not the one that is meant.
        let passed = if self.transport.is_paused {
            tick
        } else {
            tick.saturating_sub(TICKS_PER_SECOND / 2)
        };
        match is_forward {
            true => marks
                .into_iter()
                .filter(|&mark| mark > tick)
                .min()
                .unwrap_or(u32::MAX),
            false => marks
                .into_iter()
                .filter(|&mark| mark < passed)
                .max()
                .unwrap_or(0),
        }
    }

    /// At tick 0 nothing is copied, so that is a plain race against the replay.
    fn take_over(&mut self, cx: &Context) -> Option<Next> {
        let (playback, header) = (self.viewer.playback.clone(), &self.loaded.header);
        if playback.run().state().finished() {
            cx.notices
                .notifier
                .toast("The run is over here. Go back a little to take over.");
            return None;
        }
        let is_a_players =
            header.recorded.is_some() && !self.is_edited && playback.first_bad_tick().is_none();
        let marks = header
            .marks
            .iter()
            .copied()
            .chain([Mark::TakenOver])
            .chain((!is_a_players).then_some(Mark::Tool));
        let marks = marks.filter(|_| playback.tick() > 0).collect();
        let mut ghosts = self.viewer.ghosts.clone();
        ghosts.own = Some(Ghost::new("Original", playback.clone()));
        self.transport.is_paused = true;
        let take_over = TakeOver {
            setup: self.loaded.setup.clone(),
            playback,
            marks,
        };
        Some(Next::Push(Box::new(
            Play::<V>::taking_over(self.loaded.level.clone(), take_over).racing(ghosts),
        )))
    }

    fn inspect(&mut self, cx: &Context) {
        let layout = self.layout(cx);
        if let Some(at) = self.pointed_place(layout) {
            self.inspector = Inspector::open::<V>(
                &self.viewer.presenter.moment(self.viewer.run(), cx, 1.0),
                at,
                layout,
            );
        }
    }
}
