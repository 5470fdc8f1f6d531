//! The page's buttons that give the user a file.

use std::path::{Path, PathBuf};

use super::messages::Request;
use super::opening::Form;
use super::{Page, bridge, home_folder, own_player};
use crate::files;
use crate::replay::{Art, Portable, ReplayFile, automatic_name_time, toggle_kept};
use crate::sim::{Frame, Simulation, clock};
use crate::stock::View;
use crate::stock::share::{Subject, make_page};
use crate::{Error, Result, codec};

/// A run that is ready to send, with a few words on it.
struct Described<S: Simulation> {
    path: PathBuf,
    run: Portable<S>,
    words: String,
}

impl<V: View> Page<V> {
    pub(super) fn download_run(&self) -> Result<String> {
        let latest = self.own_run().or_else(|| self.opened_run());
        let Described { run, words, .. } = latest.ok_or_else(no_run_error)?;
        Ok(download(&run.file_name(), &run.to_bytes()?, &words))
    }

    /// The run that was raced goes along as a ghost, so that its sender sees the two together.
    pub(super) fn save_page(&self) -> Result<String> {
        let mut rival = self.opened_run();
        let latest = self.own_run().or_else(|| rival.take());
        let Described { run, words, .. } = latest.ok_or_else(no_run_error)?;
        let rival = rival.map(|rival| rival.run);
        let mut ghost = rival.filter(|rival| rival.setup.level == run.setup.level);
        if let Some(ghost) = &mut ghost {
            // Its file's name is the label over its head.
            ghost.stem = clock(ghost.ticks());
        }

        let name = format!("{}.html", run.stem);
        let player = own_player();
        let page = make_page::<V>(&Subject::Run(run), ghost.as_slice(), &player, self.data())?;
        Ok(download(&name, &page, &words))
    }

    /// A user who has changed nothing has no file, and gets the defaults to start from.
    pub(super) fn download_controls(&self) -> Result<String> {
        self.finish_saves();
        let bytes = match files::read_if_exists(&self.app.context().folders.bindings)? {
            Some(bytes) => bytes,
            None => self.data().bytes("bindings/default.ron")?,
        };
        Ok(download("bindings.ron", &bytes, "your controls"))
    }

    /// The user's latest run in which they pressed anything, even one that is still going on.
    fn own_run(&self) -> Option<Described<V::Game>> {
        self.finish_saves();
        let mut recordings = Vec::from_iter(self.remembered_run());
        recordings.extend(self.home_store.created_files());
        recordings.retain(|path| automatic_name_time(path).is_some());
        let has_input = |own: &Described<V::Game>| {
            let mut holds = own.run.replay.inputs().holds();
            holds.any(|(_, frame)| frame != Frame::default())
        };
        let newest_first = recordings.iter().rev();
        newest_first
            .filter_map(|path| self.describe_recording(path))
            .find(has_input)
    }

    /// The recording may have been marked as kept, which renames it.
    fn describe_recording(&self, path: &Path) -> Option<Described<V::Game>> {
        let describe = |path: &Path| self.describe(path, "your run");
        let own = describe(path).or_else(|| describe(&toggle_kept(path)?))?;
        Some(Described {
            path: path.to_owned(),
            ..own
        })
    }

    /// Notes the user's latest run, so that it is still this page's after a reload.
    pub(super) fn remember_own_run(&self) {
        if let Some(own) = self.own_run() {
            let path = own.path.to_string_lossy();
            let _ = files::write_atomically(&self.latest_run_note(), path.as_bytes());
        }
    }

    fn remembered_run(&self) -> Option<PathBuf> {
        let note = files::read_text(&self.latest_run_note()).ok()?;
        Some(note.text().into())
    }

    /// Pages may share a store, so the note is named for what the page shows.
    fn latest_run_note(&self) -> PathBuf {
        let shown = self.opened.as_ref().map(|opened| files::read(&opened.path));
        let hash = codec::hash(&shown.and_then(Result::ok).unwrap_or_default());
        home_folder::<V::Game>().join(format!("latest-runs/{hash:016x}"))
    }

    fn opened_run(&self) -> Option<Described<V::Game>> {
        let opened = self
            .opened
            .as_ref()
            .filter(|opened| opened.form == Form::Run)?;
        self.describe(&opened.path, "this page's run")
    }

    fn describe(&self, path: &Path, whose: &str) -> Option<Described<V::Game>> {
        let opened = ReplayFile::open(path).ok()?;
        let (run, verdict) = Portable::of_run(opened, Art::Load, self.data()).ok()?;
        let played = verdict.played?;
        let time = clock(played.ticks);
        let words = format!(
            "{whose} of {}, {time}, {}",
            run.level_name(),
            played.outcome
        );
        let path = path.to_owned();
        Some(Described { path, run, words })
    }
}

fn no_run_error() -> Error {
    Error::new("There is no run yet. Play, and then press this again.")
}

/// Returns what to tell the user.
fn download(name: &str, bytes: &[u8], what: &str) -> String {
    bridge::send_bytes(&Request::Download { name }, bytes);
    format!("Downloading {name}: {what}.")
}
