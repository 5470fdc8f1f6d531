//! Trying the level out, by playing it or by running the solver on it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reprise_engine::Result;
use reprise_engine::app::{Context, Next};
use reprise_engine::draw::Color;
use reprise_engine::replay::{Inputs, LevelRef, Route};
use reprise_engine::search::Search;
use reprise_engine::sim::{Run, Setup, clock};
use reprise_engine::stock::{Play, PlayOptions};
use reprise_engine::ui::{Mailbox, Sender};
use reprise_engine::value::Vec2;
use reprise_engine::wording::count;

use super::clear_check::ClearCheck;
use super::history::History;
use super::playtest::Playtest;
use crate::authoring::{Clear, Runner};
use crate::rules::{Action, Level, Reprise};

/// A web page has no threads, and stands still while the solver runs.
const SOLVER_TIME_LIMIT: Duration =
    Duration::from_secs(if cfg!(target_family = "wasm") { 3 } else { 60 });

/// Starts playtests and the solver, and keeps what came of the last of each.
#[derive(Default)]
pub(super) struct TestRuns {
    pub player_route: Route,
    pub solver_route: Route,
    pub clear_check: ClearCheck,
    report: Option<Report>,
    /// While the solver runs: the flag that stops it.
    solver_stop: Option<Arc<AtomicBool>>,
    is_preparing_playtest: bool,
    mailbox: Mailbox<Message>,
}

/// A line for the status bar about a playtest or the solver.
pub(super) struct Report {
    pub text: String,
    pub color: Color,
    /// The version of the level that the report is about.
    version: u64,
}

/// What other threads send back.
pub(super) enum Message {
    ReadyToPlay {
        level: Result<Box<Level>>,
        start: Option<Vec2>,
    },
    Played {
        route: Route,
        ticks: u32,
        is_fair: bool,
    },
    Cleared(Clear),
    SolverProgress(Report),
    SolverDone(Result<(Route, Report)>),
}

/// Replays `inputs` to find where the player went.
pub(super) fn trace_route(setup: &Setup<Reprise>, inputs: &Inputs<Action>) -> Route {
    Route::trace(Run::new(setup), inputs.frames_after(0))
}

impl Report {
    fn plain(text: String, version: u64) -> Self {
        Self {
            text,
            color: Color::TEXT,
            version,
        }
    }
}

impl TestRuns {
    pub fn is_solving(&self) -> bool {
        self.solver_stop.is_some()
    }

    /// The latest report, if it is about this version of the level or the solver is running.
    pub fn report(&self, version: u64) -> Option<&Report> {
        let report = self.report.as_ref()?;
        (report.version == version || self.is_solving()).then_some(report)
    }

    /// Prepares a playtest in the background, from `start` or else from the level's own start.
    pub fn play(&mut self, history: &History, start: Option<Vec2>, cx: &Context) {
        if self.is_preparing_playtest {
            return;
        }
        self.is_preparing_playtest = true;
        let draft = history.draft().clone();
        let sender = self.mailbox.sender.clone();
        let art = history.placed_art();
        cx.worker.run_detached("prepare a level", move || {
            let level = draft.check().map(|checked| {
                checked.level.art.set(art.map(|art| Arc::new(art) as _));
                Box::new(checked.level)
            });
            sender.send(Message::ReadyToPlay { level, start });
        });
    }

    /// Starts the solver, or stops it with the best that it has found.
    pub fn toggle_solver(&mut self, history: &History, cx: &Context) {
        if self.is_solving() {
            self.stop_solver();
        } else {
            self.start_solver(history, cx);
        }
    }

    fn stop_solver(&self) {
        if let Some(stop) = &self.solver_stop {
            stop.store(true, Ordering::Relaxed);
        }
    }

    fn start_solver(&mut self, history: &History, cx: &Context) {
        let version = history.version;
        let stop = Arc::new(AtomicBool::new(false));
        self.solver_stop = Some(Arc::clone(&stop));
        self.solver_route = Route::default();
        self.report = Some(Report::plain("Solving".to_owned(), version));

        let progress_sender = self.mailbox.sender.clone();
        let search = Search::default()
            .sparing_one_core()
            .time_limit(SOLVER_TIME_LIMIT)
            .with_stop_flag(stop)
            .on_progress(move |progress| {
                let report = Report::plain(format!("Solving: {progress}"), version);
                progress_sender.send(Message::SolverProgress(report));
            });

        let draft = history.draft().clone();
        let sender = self.mailbox.sender.clone();
        cx.worker.run_detached("solve", move || {
            let checked = draft.check();
            let result = checked.map(|checked| solve(&search, checked.level, version, &sender));
            sender.send(Message::SolverDone(result));
        });
    }

    /// Handles the waiting messages. Returns the playtest to start, once its level is ready.
    pub fn handle_messages(&mut self, path: &Path, version: u64, cx: &Context) -> Option<Next> {
        while let Some(message) = self.mailbox.receive() {
            match self.handle(message, path, version) {
                Ok(None) => {}
                Ok(Some(next)) => return Some(next),
                Err(error) => {
                    cx.notices.notifier.warn(&error);
                    break;
                }
            }
        }
        None
    }

    fn handle(&mut self, message: Message, path: &Path, version: u64) -> Result<Option<Next>> {
        match message {
            Message::ReadyToPlay { level, start } => {
                self.is_preparing_playtest = false;
                let options = PlayOptions {
                    start,
                    skips_results: true,
                    // The author's clock starts as a player's will, since it sets the medals.
                    waits_at_start: start.is_none(),
                    ..PlayOptions::default()
                };
                let level_ref = LevelRef::File(path.to_owned());
                let play = Play::unsaved(level_ref, level?.into()).with_options(options);
                let playtest = Playtest::new(play, self.mailbox.sender.clone());
                return Ok(Some(Next::Push(Box::new(playtest))));
            }
            Message::Cleared(clear) => self.clear_check.add(clear),
            Message::Played {
                route,
                ticks,
                is_fair,
            } => {
                let mut text = describe_playtest(&route, ticks);
                if route.is_finished && !is_fair {
                    text += ". Only an unassisted run from the start clears it";
                }
                self.report = Some(Report::plain(text, version));
                self.player_route = route;
            }
            Message::SolverProgress(report) => self.report = Some(report),
            Message::SolverDone(result) => {
                self.solver_stop = None;
                self.report = None;
                let (route, report) = result?;
                self.report = Some(report);
                self.solver_route = route;
            }
        }
        Ok(None)
    }
}

impl Drop for TestRuns {
    fn drop(&mut self) {
        self.stop_solver();
    }
}

/// Runs the solver. Returns the route of its solution or of its closest try, and a report on it.
fn solve(search: &Search, level: Level, version: u64, sender: &Sender<Message>) -> (Route, Report) {
    let setup = Setup::new(level);
    let (route, text) = match search.solve(&setup) {
        Ok(inputs) => {
            let time = clock(inputs.ticks());
            let text = format!("It can be finished: the solver's run lasts {time}");
            let route = trace_route(&setup, &inputs);
            let runner = Runner::Solver;
            sender.send(Message::Cleared(Clear { runner, inputs }));
            (route, text)
        }
        Err(unsolved) => {
            // The whole report would push its last part off the status bar.
            let text = match unsolved.blind_spot {
                Some(blind_spot) => format!("Not solved: {blind_spot}"),
                None => format!("Not solved: {unsolved}"),
            };
            (trace_route(&setup, &unsolved.closest), text)
        }
    };
    let mut report = Report::plain(text, version);
    report.color = if route.is_finished {
        Color::GOOD
    } else {
        Color::BAD
    };
    (route, report)
}

fn describe_playtest(route: &Route, ticks: u32) -> String {
    let time = clock(ticks);
    let deaths = count(route.deaths.len(), "death");
    if route.is_finished {
        format!("You finished in {time}, with {deaths}")
    } else {
        format!("You played for {time}, with {deaths}")
    }
}
