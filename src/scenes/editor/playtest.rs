use std::sync::mpsc::Sender;

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::stock::{Play, Session};
use reprise_engine::ui::hints;
use reprise_engine::value::Name;

use super::trials::{Message, route};
use crate::view::{Edit, Picture};

/// How long a finish is shown before the editor comes back.
const FINISH_TICKS: u32 = TICKS_PER_SECOND;

/// Play, which the key that began it ends.
pub(super) struct Playtest {
    play: Play<Picture>,
    editor: Sender<Message>,
    finished_ticks: u32,
}

impl Playtest {
    pub fn new(play: Play<Picture>, editor: Sender<Message>) -> Self {
        Self {
            play,
            editor,
            finished_ticks: 0,
        }
    }
}

impl Scene for Playtest {
    fn context(&self) -> &'static str {
        self.play.context()
    }

    fn load(&mut self, cx: &mut Context) {
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let has_asked = cx.input.would_have_pressed(Edit::Play)
            || cx.input.would_have_pressed(Edit::PlayFromStart);
        let is_finished = self
            .play
            .attempt()
            .is_some_and(|attempt| attempt.run().state().finished());
        self.finished_ticks = if is_finished {
            self.finished_ticks + 1
        } else {
            0
        };
        if has_asked || cx.input.pressed(Session::Pause) || self.finished_ticks > FINISH_TICKS {
            return Next::Pop(1);
        }
        self.play.update(cx)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.play
            .attempt()
            .iter()
            .for_each(|attempt| attempt.draw(cx, canvas, blend));
        let prompts = [
            (cx.input.prompt(Edit::Play), "edit"),
            (cx.input.prompt(Session::Restart), "again"),
        ];
        hints(canvas, 4, &prompts);
    }

    fn music(&self) -> Option<Name> {
        self.play.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
        if let Some(attempt) = self.play.attempt() {
            let ticks = attempt.run().state().tick();
            let (setup, inputs, editor) = (
                attempt.setup.clone(),
                attempt.viewer.playback.inputs().rows(0..ticks),
                self.editor.clone(),
            );
            cx.worker.run_detached("trace a run", move || {
                _ = editor.send(Message::Played(route(&setup, &inputs), ticks))
            });
        }
    }
}
