//! What the commands that search share: their flags, the spinner, and writing what they find.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Exit;
use crate::app::{catch_signals, print_message};
use crate::replay::{Header, Inputs, LevelRef, Mark, Replay, is_replay_name, with_suffix};
use crate::search::{Search, Unsolved};
use crate::sim::{Setup, Simulation, State, clock};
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

    /// Runs a search, with a spinner on a terminal. Ctrl+C stops the search, and not the program.
    pub fn run<T>(&self, label: &'static str, work: impl FnOnce(Search) -> T) -> Result<T> {
        let style = ProgressStyle::with_template("{spinner} {prefix}, {elapsed}: {wide_msg}")
            .expect("the template is valid");
        let spinner = ProgressBar::new_spinner()
            .with_style(style)
            .with_prefix(label);
        let mut search = Search::default()
            .threads(self.threads.map_or(0, usize::from))
            .with_stop_flag(catch_signals()?)
            .on_progress(throttled_reporter(spinner.clone()));
        if let Some(limit) = self.seconds {
            search = search.time_limit(limit);
        }
        let result = work(search);
        spinner.finish_and_clear();
        Ok(result)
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
    if path.is_dir() {
        return Err("this is a folder");
    }
    Ok(path)
}

/// A replay that a search is to write: everything but its inputs.
pub(super) struct Output<S: Simulation> {
    path: PathBuf,
    pub header: Header<S>,
    setup: Setup<S>,
}

impl<S: Simulation> Output<S> {
    /// A replay that embeds its level, and is marked as made by a tool.
    pub fn new(path: &Path, level: &LevelRef, setup: Setup<S>) -> Self {
        let mut header = Header::pinned_to(level.name_in(path), &setup);
        header.marks.insert(Mark::Tool);
        Self {
            path: path.to_owned(),
            header,
            setup,
        }
    }

    /// If `is_linked`, makes the replay name its level instead of embedding it.
    pub fn linked_if(mut self, is_linked: bool) -> Self {
        if is_linked {
            self.header.pinned = None;
            self.header.rules = None;
        }
        self
    }

    /// Saves the replay with checksums, and returns its last state.
    ///
    /// An expectation that the run misses is left out, with a note.
    pub fn save(self, inputs: Inputs<S::Action>) -> Result<State<S>> {
        let mut replay = Replay::from_parts(self.header, inputs);
        let (end, note) = replay.restamp(&self.setup);
        if let Some(note) = note {
            print_message(format_args!("  note: {note}"));
        }
        replay.save(&self.path)?;
        Ok(end)
    }

    /// Saves the replay without playing it, since its last tick may panic.
    pub fn save_unplayed(mut self, inputs: Inputs<S::Action>, note: &str) -> Result<()> {
        self.header.note = Some(note.to_owned());
        Replay::from_parts(self.header, inputs).save(&self.path)
    }

    /// Says why there is no run, and saves the closest one beside the file that was asked for.
    pub fn report_unsolved(mut self, unsolved: Unsolved<S>) -> Result<Exit> {
        let mut error = Error::new(&unsolved);
        if unsolved.proof.is_none() {
            let help = "that does not prove that there is none; `--seconds` allows a longer search";
            error = error.help(help);
        }
        let exit = Exit::report(&error);
        if unsolved.closest.ticks() > 0 {
            self.path = with_suffix(&self.path, "closest");
            self.header.expect = Default::default();
            let note = format!("  note: that run is in {}", self.path.display());
            self.save(unsolved.closest)?;
            print_message(printable(&note));
        }
        Ok(exit)
    }
}

/// Gives a line such as `out.replay: finished in 0:14.03 (842 ticks)`.
pub(super) fn describe_result<S: Simulation>(path: &Path, end: &State<S>) -> String {
    let path = path.display();
    let outcome = end.outcome();
    let time = clock(end.tick());
    let ticks = count(end.tick(), "tick");
    printable(&format!("{path}: {outcome} in {time} ({ticks})"))
}
