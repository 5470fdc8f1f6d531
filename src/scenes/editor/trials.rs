//! Trying the level out, by playing it or by letting the solver.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::history::History;
use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Canvas, Color};
use crate::engine::replay::{Inputs, LevelRef, Route};
use crate::engine::search::Search;
use crate::engine::sim::{Run, Setup, TICKS_PER_SECOND, clock};
use crate::engine::stock::{Play, PlayOptions, Session};
use crate::engine::text::{Error, Result, count};
use crate::engine::ui::{Mailbox, hints};
use crate::engine::value::{Name, Vec2};
use crate::game::{Action, Level, Reprise};
use crate::view::{Edit, Picture};

const LONGEST_SEARCH: Duration = Duration::from_secs(60);
/// How long a finish is shown before the editor comes back.
const FINISH_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Trials {
    pub played: Route,
    pub solved: Route,
    /// The last news in words, and the version of the level that it is about.
    pub report: Option<(String, Color, u64)>,
    search: Option<Arc<AtomicBool>>,
    is_starting: bool,
    mail: Mailbox<Letter>,
}

enum Letter {
    Ready(Result<Box<Level>>, Option<Vec2>),
    Played(Route, u32),
    Progress(String, u64),
    Solved(Result<(Route, String)>, u64),
}

fn route(setup: &Setup<Reprise>, inputs: &Inputs<Action>) -> Route {
    Route::trace(Run::new(setup), inputs.frames_after(0))
}

impl Trials {
    pub fn is_solving(&self) -> bool {
        self.search.is_some()
    }

    pub fn play(&mut self, history: &History, start: Option<Vec2>, cx: &Context) {
        let (sketch, address) = (history.now().clone(), self.mail.address.clone());
        if !std::mem::replace(&mut self.is_starting, true) {
            cx.worker.then_apart("prepare a level", move || {
                _ = address.send(Letter::Ready(sketch.prove().map(|it| Box::new(it.level)), start))
            });
        }
    }

    /// Starts the solver, or stops it with what it has.
    pub fn solve(&mut self, history: &History, cx: &Context) {
        if let Some(stop) = &self.search {
            return stop.store(true, Ordering::Relaxed);
        }
        let (sketch, version, address) = (history.now().clone(), history.version, self.mail.address.clone());
        let reports = address.clone();
        // One core is left for drawing.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let search = Search::default()
            .threads(threads)
            .time_limit(LONGEST_SEARCH)
            .stopped_by(Arc::clone(self.search.insert(Arc::default())));
        let search = search.reporting(move |words| _ = reports.send(Letter::Progress(words, version)));
        (self.solved, self.report) = (Route::default(), Some(("Solving".to_owned(), Color::TEXT, version)));
        cx.worker.then_apart("solve", move || {
            let solve = |setup: Setup<Reprise>| match search.solve(&setup) {
                Ok(inputs) => (
                    route(&setup, &inputs),
                    format!("It can be finished: the solver's run lasts {}", clock(inputs.ticks())),
                ),
                Err(unsolved) => (route(&setup, &unsolved.closest), format!("Not solved: {unsolved}")),
            };
            let _ = address.send(Letter::Solved(sketch.prove().map(|proof| solve(Setup::new(proof.level))), version));
        });
    }

    pub fn read_mail(&mut self, path: &Path, version: u64, cx: &Context) -> Option<Next> {
        let warn = |error: &Error| cx.notices.teller.warn(error);
        while let Some(letter) = self.mail.next() {
            match letter {
                Letter::Ready(level, start) => {
                    self.is_starting = false;
                    let play = Play::unsaved(LevelRef::File(path.to_owned()), level.inspect_err(warn).ok()?.into());
                    let (play, editor) =
                        (play.with(PlayOptions { start, ..PlayOptions::default() }), self.mail.address.clone());
                    return Some(Next::Push(Box::new(Trial { play, editor, finished_ticks: 0 })));
                }
                Letter::Played(route, ticks) => {
                    let how = if route.is_finished { "finished in" } else { "played for" };
                    self.report = Some((
                        format!("You {how} {}, with {}", clock(ticks), count(route.deaths.len(), "death")),
                        Color::TEXT,
                        version,
                    ));
                    self.played = route;
                }
                Letter::Progress(words, version) => {
                    self.report = Some((format!("Solving: {words}"), Color::TEXT, version))
                }
                Letter::Solved(result, version) => {
                    (self.search, self.report) = (None, None);
                    let (route, words) = result.inspect_err(warn).ok()?;
                    (self.report, self.solved) =
                        (Some((words, if route.is_finished { Color::GOOD } else { Color::BAD }, version)), route);
                }
            }
        }
        None
    }
}

impl Drop for Trials {
    fn drop(&mut self) {
        self.search.iter().for_each(|stop| stop.store(true, Ordering::Relaxed));
    }
}

/// Play, which the key that began it ends.
struct Trial {
    play: Play<Picture>,
    editor: Sender<Letter>,

    finished_ticks: u32,
}

impl Scene for Trial {
    fn context(&self) -> &'static str {
        self.play.context()
    }

    fn load(&mut self, cx: &mut Context) {
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let has_asked = cx.input.would_have_pressed(Edit::Play) || cx.input.would_have_pressed(Edit::PlayFromStart);
        let is_finished = self.play.attempt().is_some_and(|attempt| attempt.run().state().finished());
        self.finished_ticks = if is_finished { self.finished_ticks + 1 } else { 0 };
        if has_asked || cx.input.pressed(Session::Pause) || self.finished_ticks > FINISH_TICKS {
            return Next::Pop(1);
        }
        self.play.update(cx)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.play.attempt().iter().for_each(|attempt| attempt.draw(cx, canvas, blend));
        let prompts = [(cx.input.prompt(Edit::Play), "edit"), (cx.input.prompt(Session::Restart), "again")];
        hints(canvas, 4, &prompts);
    }

    fn music(&self) -> Option<Name> {
        self.play.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
        if let Some(attempt) = self.play.attempt() {
            let ticks = attempt.run().state().tick();
            let (setup, inputs, editor) =
                (attempt.setup.clone(), attempt.screening.playback.inputs().rows(0..ticks), self.editor.clone());
            cx.worker.then_apart("trace a run", move || _ = editor.send(Letter::Played(route(&setup, &inputs), ticks)));
        }
    }
}
