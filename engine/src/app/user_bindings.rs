//! Keeps the mapper and the user's bindings file in step, both ways. If they differ, the file wins.

use std::path::Path;

use super::{Context, ErrorTopic, Folders};
use crate::files::{AtomicFile, Data, Live, is_missing, read_text, write_atomically};
use crate::input::{Bindings, Labels, rewrite_bindings_file};
use crate::text::Source;
use crate::{Error, Result};

const DEFAULTS_PATH: &str = "bindings/default.ron";

/// Applies the game's own default file, if it has one, to `base`.
pub(crate) fn default_bindings(base: &Bindings, data: &Data) -> Result<Bindings> {
    if !data.contains(DEFAULTS_PATH) {
        return Ok(base.clone());
    }
    let (mut defaults, _warnings) = base.changed_by(&data.text(DEFAULTS_PATH)?)?;
    defaults.give_later_players_pads();
    Ok(defaults)
}

/// Applies the user's file, if there is one, to `defaults`. Also returns warnings.
pub(crate) fn user_bindings(defaults: &Bindings, path: &Path) -> Result<(Bindings, Vec<Error>)> {
    defaults.changed_by(&read_or_empty(path)?)
}

fn read_or_empty(path: &Path) -> Result<Source> {
    if is_missing(path) {
        return Ok(Source::new(path.display().to_string(), ""));
    }
    read_text(path)
}

/// The game's default and preset bindings, and the loader that watches them and the user's file.
pub(crate) struct UserBindings {
    pub defaults: Bindings,
    /// The files in `bindings/`, each with its name. `default` is first.
    pub presets: Vec<(String, Bindings)>,
    live: Live<BindingsFiles>,
    /// Whether the user's file has ever been read without an error.
    has_loaded: bool,
}

/// What the loader read from all the bindings files.
struct BindingsFiles {
    defaults: Bindings,
    presets: Vec<(String, Bindings)>,
    /// The user's bindings, with warnings.
    user: Result<(Bindings, Vec<Error>)>,
}

impl BindingsFiles {
    fn load(base: &Bindings, data: &Data, user_path: &Path) -> Result<Self> {
        data.watch(user_path);
        let defaults = default_bindings(base, data)?;
        let mut presets = Vec::new();
        for name in data.file_stems("bindings", ".ron") {
            if let Ok(file) = data.text(&format!("bindings/{name}.ron"))
                && let Ok((preset, _warnings)) = defaults.changed_by(&file)
            {
                presets.push((name, preset));
            }
        }
        presets.sort_by_key(|(name, _)| name != "default");
        Ok(Self {
            user: user_bindings(&defaults, user_path),
            presets,
            defaults,
        })
    }
}

impl UserBindings {
    /// Starts loading the files. Until they are read, the defaults are the built-in ones.
    pub(super) fn new(folders: &Folders, base: Bindings) -> Result<Self> {
        let defaults = default_bindings(&base, &folders.data.without_overlay())?;
        let user_path = folders.bindings.clone();
        let load = move |data: &Data| BindingsFiles::load(&base, data, &user_path);
        Ok(Self {
            live: Live::spawn(&folders.data, load),
            ..Self::fixed(defaults)
        })
    }

    /// Bindings that come from no file, and never change.
    pub(super) fn fixed(defaults: Bindings) -> Self {
        Self {
            defaults,
            presets: Vec::new(),
            live: Live::never(),
            has_loaded: false,
        }
    }

    /// Keeps the loaded defaults and presets, and returns the user's bindings with their warnings.
    fn update(&mut self, loaded: Result<BindingsFiles>) -> Result<(Bindings, Vec<Error>)> {
        let files = loaded?;
        self.defaults = files.defaults;
        self.presets = files.presets;
        files.user
    }
}

impl Context {
    /// Waits for the bindings files to be read, and uses them. This is for start-up.
    pub(super) fn wait_for_bindings(&mut self) {
        let loaded = self.bindings_file.live.wait_for_first();
        match self.bindings_file.update(loaded) {
            Ok((bindings, warnings)) => self.use_loaded_bindings(bindings, &warnings),
            Err(error) => self.show_bindings_error(error),
        }
    }

    /// Switches to reloaded bindings, if their files have changed.
    pub(super) fn poll_bindings(&mut self) {
        let Some(loaded) = self.bindings_file.live.poll() else {
            return;
        };
        match self.bindings_file.update(loaded) {
            Ok((bindings, mut warnings)) => {
                // The game's own saves are reloaded too, and need no notice.
                let is_changed = bindings != *self.input.bindings();
                if is_changed || self.notices.has_error(ErrorTopic::Bindings) {
                    self.notices
                        .notifier
                        .toast_with_path("Reloaded", &self.folders.bindings);
                }
                if !is_changed {
                    warnings.clear();
                }
                self.use_loaded_bindings(bindings, &warnings);
            }
            Err(error) => self.show_bindings_error(error),
        }
    }

    fn use_loaded_bindings(&mut self, bindings: Bindings, warnings: &[Error]) {
        for warning in warnings {
            self.notices.notifier.warn(warning);
        }
        self.bindings_file.has_loaded = true;
        self.notices.clear_error(ErrorTopic::Bindings);
        self.input.set_bindings(bindings);
    }

    /// Shows the error, and falls back on the defaults if the user's file has never loaded.
    fn show_bindings_error(&mut self, error: Error) {
        let note = if self.bindings_file.has_loaded {
            "The last good controls stay in use until the file is fixed."
        } else {
            self.input.set_bindings(self.bindings_file.defaults.clone());
            "The default controls are in use until the file is fixed."
        };
        self.notices.show_error(ErrorTopic::Bindings, error, note);
    }

    /// Reads the keys' saved labels. They are only a cache, so on any error they are learned again.
    pub(super) fn read_labels(&mut self) {
        let labels =
            read_text(&self.folders.home.key_labels()).and_then(|file| Labels::read(&file));
        self.input.set_labels(labels.unwrap_or_default());
    }

    pub(super) fn save_changed_labels(&self) {
        if let Some(labels) = self.input.changed_labels()
            && let Ok(text) = labels.to_text()
        {
            let path = self.folders.home.key_labels();
            self.worker.run("save labels", move || {
                let _ = write_atomically(&path, text.as_bytes());
            });
        }
    }

    /// Uses new bindings at once, and writes what changed into the user's file in the background.
    pub(crate) fn save_bindings(&mut self, new: Bindings) {
        let old = self.input.bindings().clone();
        if old == new {
            return;
        }
        self.input.set_bindings(new.clone());
        let defaults = self.bindings_file.defaults.clone();
        let path = self.folders.bindings.clone();
        let notifier = self.notices.notifier.clone();
        let has_loaded = self.bindings_file.has_loaded;
        self.worker.run("save bindings", move || {
            let saved = if has_loaded {
                write_changes(&path, &defaults, &old, &new)
            } else {
                // The change was made to the defaults, and would replace the user's own inputs.
                Err(Error::new("this file has not been read").in_file(path.display()))
            };
            if let Err(error) = saved {
                notifier.warn(&error.help("the change to the controls is not saved"));
            }
        });
    }
}

/// Reads the user's file afresh, so that edits made to it meanwhile are kept, and saves into it.
fn write_changes(path: &Path, defaults: &Bindings, old: &Bindings, new: &Bindings) -> Result<()> {
    let draft = AtomicFile::new(path)?;
    let bytes = rewrite_bindings_file(read_or_empty(path)?, defaults, old, new)?;
    draft.replace_with(&bytes)
}
