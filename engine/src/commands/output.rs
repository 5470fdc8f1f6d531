//! Writing the replay that a search has found, without losing the one that it started from.

use std::path::{Path, PathBuf};

use super::Exit;
use super::environment::print_note;
use crate::files::{self, Data, is_same_file, with_suffix};
use crate::replay::{
    Header, Inputs, LevelRef, Mark, PlayOn, Replay, ReplayFile, Status, VerifyOptions,
};
use crate::search::Unsolved;
use crate::sim::{Setup, Simulation};
use crate::stop::Stop;
use crate::{Error, Result};

/// A replay that a search is to write: everything but its inputs.
pub(super) struct Output<'a, S: Simulation> {
    path: PathBuf,
    pub header: Header<S>,
    setup: Setup<S>,
    stop: &'a Stop,
    /// The replay that the search started from, if it is the one to be replaced.
    original: Option<&'a ReplayFile<S>>,
}

impl<'a, S: Simulation> Output<'a, S> {
    /// A replay that embeds its level, and is marked as made by a tool.
    pub fn new(path: &Path, level: &LevelRef, setup: Setup<S>, stop: &'a Stop) -> Self {
        let mut header = Header::pinned_to(level.name_in(path), &setup);
        header.marks.insert(Mark::Tool);
        Self {
            path: path.to_owned(),
            header,
            setup,
            stop,
            original: None,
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

    /// Names the replay that the search started from.
    pub fn made_from(mut self, input: &'a ReplayFile<S>) -> Self {
        self.original = is_same_file(&input.path, &self.path).then_some(input);
        self
    }

    /// Saves the replay with checksums. An expectation that it misses is left out, with a note.
    pub fn save(self, inputs: Inputs<S::Action>) -> Result<()> {
        self.keep_original()?;
        self.stamped(inputs).save(&self.path)
    }

    /// Like [`save`](Self::save), for the very run that the search started from.
    ///
    /// A file that verifies is not replaced with itself, which would only mark it as a tool's.
    pub fn save_unchanged(self, inputs: Inputs<S::Action>, data: &Data) -> Result<()> {
        if !self.is_original_as_good(data) {
            return self.save(inputs);
        }
        print_note("the file is left as it was");
        Ok(())
    }

    /// Saves the replay without playing it, since its last tick may panic.
    pub fn save_unplayed(self, inputs: Inputs<S::Action>, note: &str) -> Result<()> {
        self.keep_original()?;
        self.unplayed(inputs, note).save(&self.path)
    }

    pub fn unplayed(&self, inputs: Inputs<S::Action>, note: &str) -> Replay<S> {
        let mut replay = Replay::from_parts(self.header.clone(), inputs);
        replay.header.note = Some(note.to_owned());
        replay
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
            self.header.expect = Default::default();
            let closest = self.stamped(unsolved.closest);
            let path = closest.save_new(&with_suffix(&self.path, "closest"))?;
            print_note(&format!("that run is in {}", path.display()));
        }
        Ok(exit)
    }

    fn stamped(&self, inputs: Inputs<S::Action>) -> Replay<S> {
        let mut replay = Replay::from_parts(self.header.clone(), inputs);
        if let Some(warning) = replay.restamp(&self.setup, self.stop) {
            print_note(&warning);
        }
        replay
    }

    fn is_original_as_good(&self, data: &Data) -> bool {
        let Some(original) = self.original else {
            return false;
        };
        let is_pinned_alike =
            original.replay.header.pinned.is_some() == self.header.pinned.is_some();
        let own_setup = original.setup(data, &PlayOn::Recorded);
        if !is_pinned_alike || !own_setup.is_ok_and(|setup| setup == self.setup) {
            return false;
        }
        let options = VerifyOptions {
            stop: Some(self.stop),
            ..VerifyOptions::new(data)
        };
        let (verdict, _) = original.verify(&self.setup, &options, |_| {});
        verdict.status() == Status::Ok || self.stop.is_overdue()
    }

    /// Copies the file that is about to be replaced, if a person played it or typed in it.
    fn keep_original(&self) -> Result<()> {
        let Some(original) = self.original else {
            return Ok(());
        };
        let bytes = files::read(&self.path)?;
        let is_played = original.replay.header.recorded.is_some();
        let is_typed = original.source.is_some() && original.replay.to_bytes(&self.path)? != bytes;
        if is_played || is_typed {
            // With this ending, commands that take a folder of replays pass the copy over.
            let name = |number| match number {
                1 => self.path.with_added_extension("orig"),
                _ => self.path.with_added_extension(format!("{number}.orig")),
            };
            let copy = files::write_new(&name, &bytes)?;
            print_note(&format!("the old file is kept as {}", copy.display()));
        }
        Ok(())
    }
}
