//! Recording a live run, with notices for the user.

use std::collections::BTreeSet;

use crate::app::{Context, Notifier, print_message, print_result};
use crate::replay::{self, Destination, Inputs, LevelRef, Mark, RecordingPrefix, Update};
use crate::sim::{Setup, Simulation, State};
use crate::wording::{count, printable};

/// Records a run into the user's library as it is played, for a scene that replaces [`Play`](super::Play).
///
/// All the writing is in the background. A crash loses at most the last second.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Context, Folders, Next, Scene};
/// use reprise_engine::sim::{Run, Setup, State};
/// use reprise_engine::stock::{self, Moment, Recorder, View};
/// use reprise_engine::{draw::Canvas, replay};
///
/// struct MyPlay {
///     setup: Setup<Walk>,
///     run: Run<Walk>,
///     before: State<Walk>,
///     recorder: Option<Recorder<Walk>>,
/// }
///
/// impl Scene for MyPlay {
///     fn context(&self) -> &'static str {
///         "play"
///     }
///
///     fn load(&mut self, cx: &mut Context) {
///         cx.input.set_players(self.setup.players);
///         self.recorder = Some(Recorder::start("meadow", &self.setup, cx));
///     }
///
///     fn update(&mut self, cx: &mut Context) -> Next {
///         self.before.clone_from(self.run.state());
///         self.run.step(cx.input.frame_for(&self.before, cx.pointer_in(WalkView::SIZE)));
///         if let Some(recorder) = &mut self.recorder {
///             recorder.record(self.run.state(), cx);
///         }
///         if self.run.state().is_over() { Next::Pop(1) } else { Next::Stay }
///     }
///
///     fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
///         let moment = Moment::new(&self.before, &self.run, blend, cx);
///         canvas.fitted(WalkView::SIZE, |canvas| WalkView.draw(&moment, canvas));
///     }
///
///     fn unload(&mut self, cx: &mut Context) {
///         if let Some(recorder) = self.recorder.take() {
///             recorder.finish(self.run.state(), cx);
///         }
///     }
/// }
///
/// # let home = tempfile::tempdir().unwrap();
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let run = Run::new(&setup);
/// let scene = MyPlay { before: run.state().clone(), run, setup, recorder: None };
/// let folders = Folders::of::<Walk>(home.path());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), Box::new(scene))?;
/// (0..30).for_each(|_| app.tick());
/// drop(app);
///
/// let file = home.path().join("replays").read_dir().unwrap().next().unwrap().unwrap();
/// assert_eq!(replay::verify::<Walk>(file.path()).ticks(), Some(30));
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Recorder<S: Simulation> {
    /// Play drives this itself, as it knows of each rewind and mark.
    pub(super) writer: replay::Recorder<S>,
    /// The tick of the last state that [`record`](Self::record) was given.
    tick: u32,
}

/// What a recording is of, and where it goes.
pub(super) struct Recording<S: Simulation> {
    pub level: LevelRef,
    pub setup: Setup<S>,
    /// What it holds before its first live tick.
    pub inputs: Inputs<S::Action>,
    pub marks: BTreeSet<Mark>,
    pub destination: Destination,
}

impl<S: Simulation> Recorder<S> {
    /// Starts a recording at tick 0. `level` is the id or the path that the setup's level has.
    pub fn start(level: &str, setup: &Setup<S>, cx: &Context) -> Self {
        let recording = Recording {
            level: LevelRef::named(level, "".as_ref()),
            setup: setup.clone(),
            inputs: Inputs::default(),
            marks: BTreeSet::new(),
            destination: Destination::Automatic,
        };
        Self::of(recording, cx)
    }

    pub(super) fn of(recording: Recording<S>, cx: &Context) -> Self {
        let prefix = RecordingPrefix {
            inputs: recording.inputs,
            marks: recording.marks,
            runner_name: cx.preferences().name.clone(),
        };
        let notifier = cx.notices.notifier.clone();
        let home = cx.folders.home.clone();
        let writer = replay::Recorder::start(
            recording.level,
            recording.setup,
            prefix,
            recording.destination,
            home,
            move |update| report(update, &notifier),
        );
        Self { writer, tick: 0 }
    }

    /// Records the frame that led to `state`. Call this after each step.
    ///
    /// If the run has been restored to an earlier tick, what followed that is dropped, and the
    /// recording is marked as rewound. It is marked as slowed if the user has slowed the game.
    pub fn record(&mut self, state: &State<S>, cx: &Context) {
        let Some(tick_before) = state.tick().checked_sub(1) else {
            return;
        };
        // A run that is over stands still, however often it is stepped.
        if state.is_over() && state.tick() == self.tick {
            return;
        }
        if tick_before < self.tick {
            self.writer.rewind(tick_before);
        }
        if cx.input.bindings().options.speed < 100 {
            self.writer.mark(Mark::Slowed);
        }
        self.writer.record(state);
        self.tick = state.tick();
    }

    /// Ends the recording at its last state. The file is then verified, and a fault is shown.
    pub fn finish(self, end: &State<S>, cx: &Context) {
        let saving = self.writer.finish(end, cx.worker.exit.clone());
        // The program waits for the worker at exit, and thereby for this save.
        cx.worker.run("await recording", move || saving.join());
    }
}

/// Tells the user what the recorder has done.
pub(super) fn report(update: Update, notifier: &Notifier) {
    print_update(&update);
    match update {
        // A restart or a menu follows any other end, and a toast should not cover those.
        Update::Saved {
            outcome: "finished",
            ..
        } => notifier.toast("Saved the replay of this run"),
        Update::Failed(error) => notifier.warn(&error),
        _ => {}
    }
}

/// Prints where a recording is, and how it has ended.
pub(crate) fn print_update(update: &Update) {
    match update {
        Update::Started(path) => {
            print_message(printable(&format!("Recording to {}", path.display())))
        }
        Update::Saved {
            path,
            ticks,
            outcome,
            hash,
        } => {
            let length = count(*ticks, "tick");
            let line = format!("Saved {}: {length}, {outcome}, hash {hash}", path.display());
            print_result(printable(&line));
        }
        Update::Failed(_) => {}
    }
}
