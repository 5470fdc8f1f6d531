//! Playing the level that is being edited.

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::stock::{Attempt, Play, Session};
use reprise_engine::ui::{Sender, draw_hints};

use super::test_runs::{Message, trace_route};
use crate::authoring::{Clear, Runner};
use crate::scenes::dialogue::Dialogue;
use crate::scenes::play_wrapper::forward_to_play;
use crate::view::{Edit, RepriseView};

/// How long a finish is shown before the editor comes back.
const FINISH_TICKS: u32 = TICKS_PER_SECOND;

/// The play scene, but the key that started it also ends it, and the editor is sent the route.
pub(super) struct Playtest {
    play: Play<RepriseView>,
    to_editor: Sender<Message>,
    ticks_since_finish: u32,
}

impl Playtest {
    pub fn new(play: Play<RepriseView>, to_editor: Sender<Message>) -> Self {
        Self {
            play,
            to_editor,
            ticks_since_finish: 0,
        }
    }

    /// Tells the editor of a finish that counts.
    fn report_clear(&self) {
        if let Some(attempt) = self.play.attempt()
            && is_fair(attempt)
        {
            self.to_editor.send(Message::Cleared(Clear {
                runner: Runner::Author,
                inputs: attempt.viewer.playback.inputs().clone(),
            }));
        }
    }
}

/// Whether a run began at the start, and had no assistance.
fn is_fair(attempt: &Attempt<RepriseView>) -> bool {
    attempt.setup.start.is_none() && attempt.marks.is_empty()
}

impl Scene for Playtest {
    forward_to_play!();

    fn load(&mut self, cx: &mut Context) {
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let attempt = self.play.attempt();
        if attempt.is_some_and(|attempt| attempt.run().state().finished()) {
            self.ticks_since_finish += 1;
        } else {
            self.ticks_since_finish = 0;
        }
        if self.ticks_since_finish == 1 {
            self.report_clear();
        }
        let wants_to_leave = cx.input.would_have_pressed(Edit::Play)
            || cx.input.would_have_pressed(Edit::PlayFromStart)
            || cx.input.pressed(Session::Pause);
        if wants_to_leave || self.ticks_since_finish > FINISH_TICKS {
            return Next::Pop(1);
        }
        if let Some(attempt) = attempt
            && let Some(dialogue) = Dialogue::with_friend(attempt.run(), cx)
        {
            return Next::Push(Box::new(dialogue));
        }
        self.play.update(cx)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.play.draw(cx, canvas, blend);
        let prompts = [
            (cx.input.prompt(Edit::Play), "edit"),
            (cx.input.prompt(Session::Restart), "again"),
        ];
        draw_hints(canvas, 18, &prompts);
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
        let Some(attempt) = self.play.attempt() else {
            return;
        };
        let ticks = attempt.run().state().tick();
        let is_fair = is_fair(attempt);
        let setup = attempt.setup.clone();
        let inputs = attempt.viewer.playback.inputs().rows(0..ticks);
        let to_editor = self.to_editor.clone();
        cx.worker.run_detached("trace a run", move || {
            let route = trace_route(&setup, &inputs);
            to_editor.send(Message::Played {
                route,
                ticks,
                is_fair,
            });
        });
    }
}
