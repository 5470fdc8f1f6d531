//! One live run, and its recording.

use std::collections::BTreeSet;

use crate::app::{Context, Notifier, announce, say};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::replay::{Beginning, Destination, LevelRef, Mark, Playback, Recorder, Update};
use crate::sim::{Run, Setup, Simulation, TICKS_PER_SECOND};
use crate::stock::{Ghosts, Session, View, Viewer};
use crate::ui::MOVE_SOUND;
use crate::value::Rect;
use crate::wording::{count, printable};

/// A lead-in counts three of these.
const BEAT_TICKS: u32 = TICKS_PER_SECOND / 2;
/// Rewinding starts at the speed of play, and gains as much again each second, up to this.
const FASTEST_REWIND: u32 = 4;

/// The start of a replay, for a player to go on from.
pub(crate) struct TakeOver<S: Simulation> {
    pub setup: Setup<S>,
    /// At the tick where the player takes over.
    pub playback: Playback<S>,
    pub marks: BTreeSet<Mark>,
}

#[doc(hidden)]
pub struct Attempt<V: View> {
    pub setup: Setup<V::Game>,
    pub viewer: Viewer<V>,
    pub marks: BTreeSet<Mark>,
    target: (LevelRef, Destination),
    /// There is none during the lead-in, or once the run has finished.
    recorder: Option<Recorder<V::Game>>,
    lead_in_ticks: u32,
    rewinding_ticks: u32,
}

impl<V: View> Attempt<V> {
    pub(super) fn new(
        setup: Setup<V::Game>,
        target: (LevelRef, Destination),
        ghosts: Ghosts<V::Game>,
    ) -> Self {
        let viewer = Viewer::new(Playback::blank(&setup), ghosts);
        Self {
            setup,
            viewer,
            marks: BTreeSet::new(),
            target,
            recorder: None,
            lead_in_ticks: 0,
            rewinding_ticks: 0,
        }
    }

    /// Makes this an attempt that starts with the last moments of a replay.
    pub(super) fn lead_in(&mut self, from: &TakeOver<V::Game>, cx: &mut Context) {
        (self.viewer.playback, self.marks) = (from.playback.branch(), from.marks.clone());
        self.lead_in_ticks = 3 * BEAT_TICKS;
        self.viewer
            .seek(from.playback.tick().saturating_sub(self.lead_in_ticks), cx);
    }

    pub fn run(&self) -> &Run<V::Game> {
        self.viewer.run()
    }

    pub(super) fn begin_recording(&mut self, cx: &Context) {
        let ((level, destination), notifier) = (self.target.clone(), cx.notices.notifier.clone());
        let beginning = Beginning {
            inputs: self.viewer.playback.inputs().clone(),
            marks: self.marks.clone(),
        };
        let (setup, home, tell) = (self.setup.clone(), cx.folders.home.clone(), move |news| {
            pass_on(news, &notifier)
        });
        self.recorder = Some(Recorder::start(
            level,
            setup,
            beginning,
            destination,
            home,
            tell,
        ));
    }

    pub(super) fn end_recording(&mut self, cx: &Context) {
        if let Some(recorder) = self.recorder.take() {
            let saving = recorder.finish(self.run().state());
            cx.worker
                .run("await recording", move || drop(saving.join()));
        }
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        if self.lead_in_ticks > 0 {
            self.count_down(cx);
        } else if self.recorder.is_some() && cx.input.held(Session::Rewind) {
            self.rewind(cx);
        } else {
            self.rewinding_ticks = 0;
            self.play(cx);
        }
    }

    fn count_down(&mut self, cx: &mut Context) {
        if self.lead_in_ticks.is_multiple_of(BEAT_TICKS) {
            cx.play_sound(MOVE_SOUND);
        }
        // Near the start of a replay there are fewer ticks to show than to count.
        if self.viewer.playback.length() - self.viewer.tick() == self.lead_in_ticks {
            self.viewer.step(cx);
        }
        self.lead_in_ticks -= 1;
        if self.lead_in_ticks == 0 {
            self.begin_recording(cx);
        }
    }

    fn rewind(&mut self, cx: &mut Context) {
        let speed = (1 + self.rewinding_ticks / TICKS_PER_SECOND).min(FASTEST_REWIND);
        self.rewinding_ticks = self.rewinding_ticks.saturating_add(1);
        if let Some(recorder) = self.recorder.as_ref().filter(|_| self.viewer.tick() > 0) {
            self.viewer
                .seek(self.viewer.tick().saturating_sub(speed), cx);
            recorder.rewind(self.viewer.tick());
            self.marks.insert(Mark::Rewound);
        }
    }

    fn play(&mut self, cx: &mut Context) {
        self.viewer.record(
            cx.input
                .frame(self.viewer.presenter.world_position(cx.input.pointer())),
            cx,
        );
        let Some(recorder) = &self.recorder else {
            return;
        };
        if cx.input.bindings().options.speed < 100 && self.marks.insert(Mark::Slowed) {
            recorder.mark(Mark::Slowed);
        }
        recorder.record(self.run().state());
        if self.run().state().finished() {
            self.end_recording(cx);
        }
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let is_rewinding = self.rewinding_ticks > 0;
        self.viewer
            .draw(cx, canvas, if is_rewinding { 1.0 - blend } else { blend });
        let (middle, style) = (SCREEN.x / 2, |color| {
            Text::new(color).outlined().anchored(Anchor::Top)
        });
        if is_rewinding {
            draw_tape_noise(self.rewinding_ticks, cx.settings().flashing, canvas);
            canvas.text("◀◀", (middle, 30), style(Color::TEXT).zoom(3));
        } else if self.lead_in_ticks > 0 {
            canvas.text("You take over in", (middle, 30), style(Color::TEXT));
            let beats = self.lead_in_ticks.div_ceil(BEAT_TICKS);
            canvas.text(
                &beats.to_string(),
                (middle, 41),
                style(Color::HIGHLIGHT).zoom(4),
            );
        } else if !self.marks.is_empty() && !self.run().state().finished() {
            canvas.text("Assisted", (SCREEN.x - 72, 8), style(Color::DIM));
        }
    }
}

/// A cold tint, with the bands that a tape shows as it winds.
fn draw_tape_noise(ticks: u32, may_flicker: bool, canvas: &mut Canvas) {
    canvas.fill(
        canvas.bounds(),
        Color::rgb(0x30_48a0).alpha(ticks.min(10) as u8 * 8),
    );
    for (offset, height) in [(0, 2), (5, 1), (110, 3), (118, 1)]
        .into_iter()
        .filter(|_| may_flicker)
    {
        let top = (offset - (ticks % SCREEN.y as u32) as i32 * 2).rem_euclid(SCREEN.y);
        canvas.fill(Rect::new(0, top, SCREEN.x, height), Color::WHITE.alpha(50));
    }
}

fn pass_on(news: Update, notifier: &Notifier) {
    match news {
        Update::Started(path) => say(printable(&format!("Recording to {}", path.display()))),
        Update::Saved {
            path,
            ticks,
            outcome,
            hash,
        } => {
            announce(printable(&format!(
                "Saved {}: {}, {outcome}, hash {hash}",
                path.display(),
                count(ticks, "tick")
            )));
            // A restart or a menu follows any other end, and should not be covered.
            if outcome == "finished" {
                notifier.toast("Saved the replay of this run");
            }
        }
        Update::Trouble(error) => notifier.warn(&error),
    }
}
