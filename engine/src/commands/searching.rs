//! What the commands that search share: their flags, the spinner, and writing what they find.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Exit;
use crate::app::{catch_signals, say};
use crate::replay::{Header, Inputs, LevelRef, Mark, Replay, is_replay_name, with_suffix};
use crate::search::{Search, Unsolved};
use crate::sim::{Setup, Simulation, State, clock};
use crate::wording::{count, printable};
use crate::{Error, Result};

const MAX_THREADS: i64 = 256;

#[derive(clap::Args)]
pub(super) struct Effort {
    /// Stop after this long, with the best result so far [default: 60 for solve and repair, else no limit]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Use so many threads. The result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2.5")
}

impl Effort {
    /// For the searches that may have no end.
    pub fn bounded(self) -> Self {
        Self {
            seconds: self.seconds.or(Some(Duration::from_secs(60))),
            ..self
        }
    }

    /// Runs a search with a spinner, if there is a terminal. Ctrl+C stops the search, and not the program.
    pub fn spend<T>(&self, doing: &'static str, work: impl FnOnce(Search) -> T) -> Result<T> {
        let style = ProgressStyle::with_template("{spinner} {prefix}, {elapsed}: {wide_msg}")
            .expect("it is valid");
        let spinner = ProgressBar::new_spinner()
            .with_style(style)
            .with_prefix(doing);
        let (shown, due) = (spinner.clone(), Mutex::new(Instant::now()));
        let show = move |words: String| {
            if let Some(mut due) = due.try_lock().ok().filter(|due| **due <= Instant::now()) {
                *due = Instant::now() + Duration::from_millis(100);
                shown.set_message(words);
                shown.tick();
            }
        };
        let search = Search::default().threads(self.threads.map_or(0, usize::from));
        let search = search.stopped_by(catch_signals()?).reporting(show);
        let result = work(self.seconds.into_iter().fold(search, Search::time_limit));
        spinner.finish_and_clear();
        Ok(result)
    }
}

/// Refuses a name before the work is done rather than after.
pub(super) fn replay_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match is_replay_name(&path) {
        true if path.is_dir() => Err("this is a folder"),
        true => Ok(path),
        false => Err("end the name in `.replay` for binary, or `.replay.ron` for text"),
    }
}

/// A replay that a search is to write.
pub(super) struct Output<S: Simulation> {
    pub path: PathBuf,
    pub header: Header<S>,
    pub setup: Setup<S>,
}

impl<S: Simulation> Output<S> {
    /// It is pinned, and marked as a program's.
    pub fn new(path: PathBuf, level_name: String, setup: Setup<S>) -> Self {
        let mut header = Header::pinning(level_name, &setup);
        header.marks.insert(Mark::Tool);
        Self {
            path,
            header,
            setup,
        }
    }

    pub fn of_level(path: PathBuf, level: &LevelRef, setup: Setup<S>) -> Self {
        let name = level.name_in(&path);
        Self::new(path, name, setup)
    }

    pub fn linked_if(mut self, is_linked: bool) -> Self {
        if is_linked {
            (self.header.pinned, self.header.rules) = (None, None);
        }
        self
    }

    /// Saves it with checksums, and returns its last state. An expectation that it misses is left out.
    pub fn save(self, inputs: Inputs<S::Action>) -> Result<State<S>> {
        let mut replay = Replay::of(self.header, inputs);
        let (end, note) = replay.stamp_anew(&self.setup);
        note.into_iter()
            .for_each(|note| say(format_args!("  note: {note}")));
        replay.save(&self.path).map(|()| end)
    }

    /// Saves it without playing it, since its last tick may panic.
    pub fn save_unplayed(self, inputs: Inputs<S::Action>, note: &str) -> Result<()> {
        Replay::of(
            Header {
                note: Some(note.to_owned()),
                ..self.header
            },
            inputs,
        )
        .save(&self.path)
    }

    /// Says why there is no run. The file that was asked for is left alone, and the closest run goes beside it.
    pub fn give_up(self, unsolved: Unsolved<S>) -> Result<Exit> {
        let mut error = Error::new(&unsolved);
        if unsolved.proof.is_none() {
            error = error
                .help("that does not prove that there is none; `--seconds` allows a longer search");
        }
        let exit = Exit::report(&error);
        if unsolved.closest.ticks() > 0 {
            let path = with_suffix(&self.path, "closest");
            let header = Header {
                expect: Default::default(),
                ..self.header
            };
            Self {
                path: path.clone(),
                header,
                ..self
            }
            .save(unsolved.closest)?;
            say(printable(&format!(
                "  note: that run is in {}",
                path.display()
            )));
        }
        Ok(exit)
    }
}

/// `out.replay: finished in 0:14.03 (842 ticks)`
pub(super) fn describe<S: Simulation>(path: &Path, end: &State<S>) -> String {
    printable(&format!(
        "{}: {} in {} ({})",
        path.display(),
        end.outcome(),
        clock(end.tick()),
        count(end.tick(), "tick")
    ))
}
