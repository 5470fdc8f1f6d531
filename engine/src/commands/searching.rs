//! What the commands that search share: their flags, stopping, and the spinner.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Exit;
use super::progress::{ProgressBar, spinner};
use super::watchdog::Watchdog;
use crate::app::{catch_signals, print_error};
use crate::files::is_folder;
use crate::replay::is_replay_name;
use crate::search::Search;
use crate::sim::clock;
use crate::stop::Stop;
use crate::wording::{count, printable};
use crate::{Error, Result};

const MAX_THREADS: i64 = 256;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
const SPINNER_PERIOD: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(super) struct SearchFlags {
    /// Stop after this long, with the best result so far
    /// [default: 60 for solve and repair, else no limit]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Use so many threads. The result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    if let Ok(seconds) = text.parse()
        && let Ok(duration) = Duration::try_from_secs_f64(seconds)
    {
        return Ok(duration);
    }
    Err("expected seconds, such as 2.5")
}

impl SearchFlags {
    /// Sets a time limit if the user gave none, for the searches that may never end.
    pub fn with_default_time_limit(mut self) -> Self {
        self.seconds.get_or_insert(DEFAULT_TIME_LIMIT);
        self
    }

    /// Starts the clock. From now on, Ctrl+C stops the search, and not the program.
    ///
    /// `if_never_begun` is the exit code of a job that is stopped while it is still preparing.
    pub fn start(&self, if_never_begun: Exit) -> Result<SearchJob> {
        let stop = Stop::on_flag(catch_signals()?).with_time_limit(self.seconds);
        let has_begun = Arc::new(AtomicBool::new(false));
        let is_under_way = Arc::clone(&has_begun);
        // Loading a huge level and building its guide cannot be interrupted.
        let give_up = move || {
            if is_under_way.load(Ordering::Relaxed) {
                return None;
            }
            print_error(
                "error",
                &Error::new("stopped before the search could begin"),
            );
            Some(if_never_begun)
        };
        Ok(SearchJob {
            _watchdog: Watchdog::start(stop.clone(), Box::new(give_up)),
            stop,
            threads: self.threads.map_or(0, usize::from),
            has_begun,
        })
    }
}

/// A command that searches, from its start to its end.
pub(super) struct SearchJob {
    pub stop: Stop,
    threads: usize,
    /// Whether the search may have found something, which is then worth waiting for.
    has_begun: Arc<AtomicBool>,
    _watchdog: Watchdog,
}

impl SearchJob {
    /// Runs the search, with a spinner on a terminal.
    pub fn run<T>(&self, label: &'static str, work: impl FnOnce(Search) -> T) -> T {
        let spinner = spinner(label);
        let show = throttled_reporter(spinner.clone());
        let has_begun = Arc::clone(&self.has_begun);
        let on_progress = move |message| {
            has_begun.store(true, Ordering::Relaxed);
            show(message);
        };
        let search = Search::default()
            .threads(self.threads)
            .with_stop(self.stop.clone())
            .on_progress(on_progress);
        let result = work(search);
        self.has_begun.store(true, Ordering::Relaxed);
        spinner.finish_and_clear();
        result
    }
}

/// Shows messages on a spinner, skipping those that come too soon after the last.
fn throttled_reporter(spinner: ProgressBar) -> impl Fn(String) + Send + Sync {
    let next_update = Mutex::new(Instant::now());
    move |message| {
        if let Ok(mut next_update) = next_update.try_lock()
            && *next_update <= Instant::now()
        {
            *next_update = Instant::now() + SPINNER_PERIOD;
            spinner.set_message(message);
            spinner.tick();
        }
    }
}

/// Parses the path of a replay to write, so that a bad one is refused before the work is done.
pub(super) fn parse_replay_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if !is_replay_name(&path) {
        return Err("end the name in `.replay` for binary, or `.replay.ron` for text");
    }
    if is_folder(&path) {
        return Err("this is a folder");
    }
    Ok(path)
}

/// Gives a line such as `out.replay: finished in 0:14.03 (842 ticks)`.
pub(super) fn describe_finish(path: &Path, ticks: u32) -> String {
    let path = path.display();
    let time = clock(ticks);
    let ticks = count(ticks, "tick");
    printable(&format!("{path}: finished in {time} ({ticks})"))
}
