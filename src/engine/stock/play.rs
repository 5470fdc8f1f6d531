use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::pause::Pause;
use super::{Session, Stage, View, hints};
use crate::engine::app::{Context, Next, Scene, Topic, announce, say};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::engine::files::{Data, Live};
use crate::engine::input::PLAY;
use crate::engine::replay::{Destination, LevelRef, Mark, News, Recorder};
use crate::engine::sim::{Run, Setup, Simulation, clock};
use crate::engine::text::{Result, count, plain};
use crate::engine::value::{Name, Rect};

type Level<V> = <<V as View>::Game as Simulation>::Level;

/// Plays a level from live input, and records each attempt.
///
/// It follows the level's files. When they change, the attempt ends and a new one begins, so that both verify.
pub struct Play<V: View> {
    name: LevelRef,
    options: PlayOptions,
    live: Live<Level<V>>,
    level: Arc<Level<V>>,
    attempt: Option<Attempt<V>>,
    restart: Rc<Cell<bool>>,
}

#[derive(Clone, Default)]
pub(crate) struct PlayOptions {
    pub seed: Option<u64>,
    pub upgrades: Vec<&'static str>,
    pub sandbox: bool,
    pub destination: Destination,
}

pub(crate) struct Attempt<V: View> {
    pub setup: Setup<V::Game>,
    pub run: Run<V::Game>,
    pub stage: Stage<V>,
    pub is_slowed: bool,
    /// Gone once the run has finished.
    recorder: Option<Recorder<V::Game>>,
}

impl<V: View> Play<V> {
    /// Loads a level by its bundled id, or from a path.
    pub fn new(level: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let name = LevelRef::find(level, Path::new(""), data)?;
        let mut live = Self::follow(&name, data);
        let level = Arc::new(live.first()?);
        Ok(Self { name, options: PlayOptions::default(), live, level, attempt: None, restart: Rc::default() })
    }

    /// Starts from a level that was loaded earlier, so that no frame waits on the disk.
    pub(crate) fn loaded(name: LevelRef, level: Arc<Level<V>>, data: &Data) -> Self {
        let live = Self::follow(&name, data);
        Self { name, options: PlayOptions::default(), live, level, attempt: None, restart: Rc::default() }
    }

    fn follow(name: &LevelRef, data: &Data) -> Live<Level<V>> {
        let name = name.clone();
        Live::spawn(data, move |data| name.load::<V::Game>(data))
    }

    pub(crate) fn with(self, options: PlayOptions) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn name(&self) -> &LevelRef {
        &self.name
    }

    pub(crate) fn attempt(&self) -> Option<&Attempt<V>> {
        self.attempt.as_ref()
    }

    fn begin_attempt(&mut self, cx: &mut Context) {
        self.end_recording(cx);
        let PlayOptions { seed, upgrades, sandbox, destination } = self.options.clone();
        let plain_setup = Setup::<V::Game>::new(Arc::clone(&self.level));
        let setup = Setup { seed: seed.unwrap_or(plain_setup.seed), upgrades, sandbox, ..plain_setup };
        let run = Run::new(&setup);

        let teller = cx.notices.teller.clone();
        let tell = move |news| match news {
            News::Started(path) => say(plain(&format!("Recording to {}", path.display()))),
            News::Saved { path, ticks, outcome, hash } => {
                let line = format!("Saved {}: {}, {outcome}, hash {hash}", path.display(), count(ticks, "tick"));
                announce(plain(&line));
                // A restart or a menu follows any other end, and should not be covered.
                if outcome == "finished" {
                    teller.toast("Saved the recording");
                }
            }
            News::Trouble(error) => teller.warn(&error),
        };
        let recorder = Recorder::start(self.name.clone(), setup.clone(), destination, cx.folders.home.clone(), tell);
        self.attempt =
            Some(Attempt { setup, stage: Stage::new(&run), run, is_slowed: false, recorder: Some(recorder) });
    }

    fn end_recording(&mut self, cx: &Context) {
        if let Some(Attempt { run, recorder, .. }) = &mut self.attempt
            && let Some(recorder) = recorder.take()
        {
            let saving = recorder.finish(run.state());
            cx.worker.run("await recording", move || drop(saving.join()));
        }
    }

    fn follow_level(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok(level)) => {
                cx.notices.mended(Topic::Level);
                if *self.level != level {
                    self.level = Arc::new(level);
                    cx.notices.teller.toast("The level or its rules changed, so a new run begins");
                    self.begin_attempt(cx);
                }
            }

            Some(Err(error)) => {
                cx.notices.fault(Topic::Level, error, "The last good level stays in use until this is mended.")
            }
            None => {}
        }
    }
}

impl<V: View> Scene for Play<V> {
    fn context(&self) -> &'static str {
        PLAY
    }

    fn load(&mut self, cx: &mut Context) {
        self.begin_attempt(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.follow_level(cx);
        if cx.input.pressed(Session::Pause) || cx.input.interrupted() {
            return Next::Push(Box::new(Pause::new(Rc::clone(&self.restart))));
        }
        if self.restart.take() || cx.input.pressed(Session::Restart) {
            self.begin_attempt(cx);
        }
        let Some(Attempt { run, stage, recorder, is_slowed, .. }) = &mut self.attempt else { return Next::Stay };
        stage.remember(run);
        run.step(cx.input.frame(stage.view.world_position(cx.input.pointer())));
        if let Some(recorder) = recorder {
            if cx.input.bindings().options.speed < 100 {
                *is_slowed = true;
                recorder.mark(Mark::Slowed);
            }
            recorder.record(run.state());
        }
        stage.view.update(run, cx);
        if run.state().finished() {
            self.end_recording(cx);
        }
        Next::Stay
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.follow_level(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Some(Attempt { run, stage, .. }) = &self.attempt else { return };
        stage.draw(run, cx, canvas, blend);
        if run.state().finished() {
            let (middle, centred) = (SCREEN.x / 2, |color| Text::new(color).anchored(Anchor::Top));
            canvas.panel(Rect::new(middle - 80, 30, 160, 58), Color::HIGHLIGHT);
            canvas.text("Finished", (middle, 37), centred(Color::TEXT));
            canvas.text(&clock(run.state().tick()), (middle, 48), centred(Color::HIGHLIGHT).zoom(3));
            hints(
                canvas,
                72,
                &[(cx.input.prompt(Session::Restart), "again"), (cx.input.prompt(Session::Pause), "menu")],
            );
        }
    }

    fn music(&self) -> Option<Name> {
        self.attempt.as_ref().and_then(|it| it.stage.view.music(it.run.rules()))
    }

    fn unload(&mut self, cx: &mut Context) {
        self.end_recording(cx);
        cx.notices.mended(Topic::Level);
    }
}
