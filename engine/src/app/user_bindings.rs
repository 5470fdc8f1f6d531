//! Keeps the mapper and the user's bindings file in step, in both directions. The file is the truth.

use std::path::Path;

use super::{Context, Folders, Topic};
use crate::files::{Data, Live, read_text, write_atomically};
use crate::input::{Bindings, Labels, rewritten};
use crate::text::Source;
use crate::{Error, Result};

const DEFAULTS: &str = "bindings/default.ron";

/// `base`, as the game's own default file changes it.
pub(crate) fn default_bindings(base: &Bindings, data: &Data) -> Result<Bindings> {
    if data.contains(DEFAULTS) {
        Ok(base.changed_by(&data.text(DEFAULTS)?)?.0)
    } else {
        Ok(base.clone())
    }
}

/// `defaults`, as the user's file changes them, with warnings. No file means no change.
pub(crate) fn user_bindings(defaults: &Bindings, path: &Path) -> Result<(Bindings, Vec<Error>)> {
    defaults.changed_by(&user_file(path)?)
}

fn user_file(path: &Path) -> Result<Source> {
    if matches!(path.try_exists(), Ok(false)) {
        Ok(Source::new(path.display().to_string(), ""))
    } else {
        read_text(path)
    }
}

pub(crate) struct UserBindings {
    pub defaults: Bindings,
    pub presets: Vec<(String, Bindings)>,
    live: Live<Loaded>,
    /// Whether the bindings in use ever came from the user's file.
    has_been_good: bool,
}

struct Loaded {
    defaults: Bindings,
    presets: Vec<(String, Bindings)>,
    users: Result<(Bindings, Vec<Error>)>,
}

impl UserBindings {
    pub(super) fn new(folders: &Folders, base: Bindings) -> Result<Self> {
        let defaults = default_bindings(&base, &folders.data.without_overlay())?;
        let path = folders.bindings.clone();
        let load = move |data: &Data| {
            data.watch(&path);
            let defaults = default_bindings(&base, data)?;
            let preset = |name: String| {
                let file = data.text(&format!("bindings/{name}.ron")).ok()?;
                Some((name, defaults.changed_by(&file).ok()?.0))
            };
            let mut presets: Vec<_> = data
                .names("bindings", ".ron")
                .into_iter()
                .filter_map(preset)
                .collect();
            presets.sort_by_key(|(name, _)| name != "default");
            Ok(Loaded {
                users: user_bindings(&defaults, &path),
                presets,
                defaults,
            })
        };
        Ok(Self {
            live: Live::spawn(&folders.data, load),
            ..Self::fixed(defaults)
        })
    }

    pub(super) fn fixed(defaults: Bindings) -> Self {
        Self {
            defaults,
            presets: Vec::new(),
            live: Live::never(),
            has_been_good: false,
        }
    }
}

impl Context {
    /// With `wait`, as at start-up, this waits for the file to be read.
    pub(super) fn follow_bindings(&mut self, wait: bool) {
        let bindings_file = &mut self.bindings_file;
        let Some(loaded) = (if wait {
            Some(bindings_file.live.first())
        } else {
            bindings_file.live.poll()
        }) else {
            return;
        };
        let users = loaded.and_then(|loaded| {
            (bindings_file.defaults, bindings_file.presets) = (loaded.defaults, loaded.presets);
            loaded.users
        });
        match users {
            Ok((bindings, warnings)) => {
                let is_news = bindings != *self.input.bindings();
                if !wait && (is_news || self.notices.has_error(Topic::Bindings)) {
                    self.notices
                        .notifier
                        .file("Reloaded", &self.folders.bindings);
                }
                warnings
                    .iter()
                    .filter(|_| wait || is_news)
                    .for_each(|warning| self.notices.notifier.warn(warning));
                bindings_file.has_been_good = true;
                self.notices.clear_error(Topic::Bindings);
                self.input.set_bindings(bindings);
            }
            Err(error) if bindings_file.has_been_good => {
                self.notices.show_error(
                    Topic::Bindings,
                    error,
                    "The last good controls stay in use until the file is mended.",
                );
            }
            Err(error) => {
                self.input.set_bindings(bindings_file.defaults.clone());
                self.notices.show_error(
                    Topic::Bindings,
                    error,
                    "The default controls are in use until the file is mended.",
                );
            }
        }
    }

    /// The keys' labels are only a cache: without them they are learned again.
    pub(super) fn read_labels(&mut self) {
        let labels = read_text(&self.folders.home.keyboard()).and_then(|file| Labels::read(&file));
        self.input.set_labels(labels.unwrap_or_default());
    }

    pub(super) fn save_new_labels(&self) {
        if let Some(Ok(text)) = self.input.newly_learned().map(Labels::to_text) {
            let path = self.folders.home.keyboard();
            self.worker.run("save labels", move || {
                drop(write_atomically(&path, text.as_bytes()))
            });
        }
    }

    /// Uses new bindings at once, and writes what changed into the user's file as it is on the disk by then.
    pub(crate) fn save_bindings(&mut self, new: Bindings) {
        let (old, defaults) = (
            self.input.bindings().clone(),
            self.bindings_file.defaults.clone(),
        );
        if old == new {
            return;
        }
        self.input.set_bindings(new.clone());
        let (path, notifier) = (self.folders.bindings.clone(), self.notices.notifier.clone());
        self.worker.run("save bindings", move || {
            let bytes = user_file(&path).and_then(|file| rewritten(file, &defaults, &old, &new));
            if let Err(error) = bytes.and_then(|bytes| write_atomically(&path, &bytes)) {
                notifier.warn(&error.help("the change to the controls is not saved"));
            }
        });
    }
}
