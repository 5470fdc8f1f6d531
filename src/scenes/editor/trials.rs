//! Trying the level out, by playing it or by letting the solver.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reprise_engine::app::{Context, Next};
use reprise_engine::draw::Color;
use reprise_engine::replay::{Inputs, LevelRef, Route};
use reprise_engine::search::Search;
use reprise_engine::sim::{Run, Setup, clock};
use reprise_engine::stock::{Play, PlayOptions};
use reprise_engine::ui::Mailbox;
use reprise_engine::value::Vec2;
use reprise_engine::wording::count;
use reprise_engine::{Error, Result};

use super::history::History;
use super::playtest::Playtest;
use crate::rules::{Action, Level, Reprise};

const MAX_SEARCH: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Trials {
    pub played: Route,
    pub solved: Route,
    report: Option<Report>,
    search: Option<Arc<AtomicBool>>,
    is_starting: bool,
    mail: Mailbox<Message>,
}

/// The last news, in words.
struct Report {
    words: String,
    color: Color,
    /// Of the level that it is about.
    version: u64,
}

pub(super) enum Message {
    Ready(Result<Box<Level>>, Option<Vec2>),
    Played(Route, u32),
    Progress(String, u64),
    Solved(Result<(Route, String)>, u64),
}

pub(super) fn route(setup: &Setup<Reprise>, inputs: &Inputs<Action>) -> Route {
    Route::trace(Run::new(setup), inputs.frames_after(0))
}

impl Trials {
    pub fn is_solving(&self) -> bool {
        self.search.is_some()
    }

    /// The last news, unless the level has changed since and the solver has stopped.
    pub fn report(&self, version: u64) -> Option<(String, Color)> {
        let report = self
            .report
            .as_ref()
            .filter(|report| report.version == version || self.is_solving())?;
        Some((report.words.clone(), report.color))
    }

    fn tell(&mut self, words: String, color: Color, version: u64) {
        self.report = Some(Report {
            words,
            color,
            version,
        });
    }

    pub fn play(&mut self, history: &History, start: Option<Vec2>, cx: &Context) {
        let (draft, sender) = (history.now().clone(), self.mail.sender.clone());
        if !std::mem::replace(&mut self.is_starting, true) {
            cx.worker.run_detached("prepare a level", move || {
                _ = sender.send(Message::Ready(
                    draft.prove().map(|it| Box::new(it.level)),
                    start,
                ))
            });
        }
    }

    /// Starts the solver, or stops it with what it has.
    pub fn solve(&mut self, history: &History, cx: &Context) {
        if let Some(stop) = &self.search {
            return stop.store(true, Ordering::Relaxed);
        }
        let (draft, version, sender) = (
            history.now().clone(),
            history.version,
            self.mail.sender.clone(),
        );
        let reports = sender.clone();
        // One core is left for drawing.
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let search = Search::default()
            .threads(threads)
            .time_limit(MAX_SEARCH)
            .stopped_by(Arc::clone(self.search.insert(Arc::default())));
        let search =
            search.reporting(move |words| _ = reports.send(Message::Progress(words, version)));
        self.solved = Route::default();
        self.tell("Solving".to_owned(), Color::TEXT, version);
        cx.worker.run_detached("solve", move || {
            let solve = |setup: Setup<Reprise>| match search.solve(&setup) {
                Ok(inputs) => (
                    route(&setup, &inputs),
                    format!(
                        "It can be finished: the solver's run lasts {}",
                        clock(inputs.ticks())
                    ),
                ),
                Err(unsolved) => (
                    route(&setup, &unsolved.closest),
                    format!("Not solved: {unsolved}"),
                ),
            };
            let _ = sender.send(Message::Solved(
                draft.prove().map(|proof| solve(Setup::new(proof.level))),
                version,
            ));
        });
    }

    pub fn read_mail(&mut self, path: &Path, version: u64, cx: &Context) -> Option<Next> {
        let warn = |error: &Error| cx.notices.notifier.warn(error);
        while let Some(letter) = self.mail.next() {
            match letter {
                Message::Ready(level, start) => {
                    self.is_starting = false;
                    let play = Play::unsaved(
                        LevelRef::File(path.to_owned()),
                        level.inspect_err(warn).ok()?.into(),
                    );
                    let play = play.with(PlayOptions {
                        start,
                        ..PlayOptions::default()
                    });
                    return Some(Next::Push(Box::new(Playtest::new(
                        play,
                        self.mail.sender.clone(),
                    ))));
                }
                Message::Played(route, ticks) => {
                    let how = if route.is_finished {
                        "finished in"
                    } else {
                        "played for"
                    };
                    let deaths = count(route.deaths.len(), "death");
                    self.tell(
                        format!("You {how} {}, with {deaths}", clock(ticks)),
                        Color::TEXT,
                        version,
                    );
                    self.played = route;
                }
                Message::Progress(words, version) => {
                    self.tell(format!("Solving: {words}"), Color::TEXT, version)
                }
                Message::Solved(result, version) => {
                    (self.search, self.report) = (None, None);
                    let (route, words) = result.inspect_err(warn).ok()?;
                    self.tell(
                        words,
                        if route.is_finished {
                            Color::GOOD
                        } else {
                            Color::BAD
                        },
                        version,
                    );
                    self.solved = route;
                }
            }
        }
        None
    }
}

impl Drop for Trials {
    fn drop(&mut self) {
        self.search
            .iter()
            .for_each(|stop| stop.store(true, Ordering::Relaxed));
    }
}
