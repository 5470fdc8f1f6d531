//! A small file that the game keeps for the user, such as settings or progress.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::notices::Notifier;
use super::worker::Worker;
use crate::files::{self, is_missing, write_atomically};
use crate::text::{Source, to_ron};
use crate::{Error, Result};

/// A value that can be kept in a [`Saved`] file. Its first field is `format`, set to `FORMAT`.
#[doc(hidden)]
pub trait Persistent: Clone + Default + Send + Serialize + DeserializeOwned + 'static {
    /// The version of the file's format.
    const FORMAT: u32;
}

/// A value, and the file that it is kept in.
///
/// A damaged file is set aside under another name. A file that is too new or cannot be read is
/// left as it is, and then nothing is saved.
#[doc(hidden)]
pub struct Saved<T> {
    value: T,
    path: PathBuf,
    /// Whether the last save failed, so that the file lacks a change.
    is_stale: Arc<AtomicBool>,
}

impl<T: Persistent> Saved<T> {
    /// Reads the file, or else uses the default value. It waits on the disk, so it is for start-up.
    pub fn open(path: PathBuf, notifier: &Notifier) -> Self {
        let mut saved = Self::with_default(path);
        match read(&saved.path, notifier) {
            Ok(Some(value)) => saved.value = value,
            Ok(None) => {}
            Err(error) => {
                let help = "the file is left as it is, and nothing will be saved in it";
                notifier.warn(&error.help(help));
            }
        }
        saved
    }

    /// Uses the default value, without reading the file.
    pub(super) fn with_default(path: PathBuf) -> Self {
        Self {
            value: T::default(),
            path,
            is_stale: Arc::default(),
        }
    }

    /// Changes the value at once, and the file in the background.
    ///
    /// The change is applied to what the file holds by then, so that two running games keep each
    /// other's changes. A file that is missing, damaged or stale gets the whole value instead.
    pub(super) fn change(
        &mut self,
        worker: &Worker,
        notifier: &Notifier,
        change: impl Fn(&mut T) + Send + 'static,
    ) {
        change(&mut self.value);
        let whole_value = self.value.clone();
        let path = self.path.clone();
        let notifier = notifier.clone();
        let is_stale = Arc::clone(&self.is_stale);
        worker.run("save", move || {
            let result = read(&path, &notifier).and_then(|stored| match stored {
                Some(mut stored) if !is_stale.load(Ordering::Relaxed) => {
                    change(&mut stored);
                    write(&path, &stored)
                }
                _ => write(&path, &whole_value),
            });
            is_stale.store(result.is_err(), Ordering::Relaxed);
            if let Err(error) = result {
                notifier.warn(&error.help("this change is not saved"));
            }
        });
    }
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

fn write<T: Persistent>(path: &Path, value: &T) -> Result<()> {
    let text = format!("// The game rewrites this file.\n{}\n", to_ron(value, 2)?);
    write_atomically(path, text.as_bytes())
}

/// Returns `None` if there is no file, or if it was damaged and has been set aside.
fn read<T: Persistent>(path: &Path, notifier: &Notifier) -> Result<Option<T>> {
    if is_missing(path) {
        return Ok(None);
    }
    let source = Source::decode(path.display().to_string(), files::read(path)?);
    let root = source.as_ref().map_err(Error::clone).and_then(Source::root);
    let parsed = match root {
        Ok(root) => match root.check_format(T::FORMAT) {
            Ok(()) => root.parse(),
            // A file from a newer version is not damaged, and has to stay where it is.
            Err(too_new) if too_new.is_unusable() => return Err(too_new),
            Err(damage) => Err(damage),
        },
        Err(damage) => Err(damage),
    };
    match parsed {
        Ok(value) => Ok(Some(value)),
        Err(damage) => {
            set_aside(path, damage, notifier)?;
            Ok(None)
        }
    }
}

/// Renames a damaged file and tells the user. If the rename fails, returns `damage` as the error.
fn set_aside(path: &Path, damage: Error, notifier: &Notifier) -> Result<()> {
    let new_path = (1..)
        .map(|number| path.with_extension(format!("damaged-{number}.ron")))
        .find(|candidate| !candidate.exists())
        .expect("the numbers do not run out");
    if std::fs::rename(path, &new_path).is_err() {
        return Err(damage);
    }
    notifier.warn(&damage);
    let message = "That file is damaged, so a new one is begun. It is kept as";
    notifier.toast_with_path(message, &new_path);
    Ok(())
}
