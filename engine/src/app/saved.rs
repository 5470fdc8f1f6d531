//! A small file that the game keeps for the user, such as settings or progress.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::notices::Notifier;
use super::worker::Worker;
use crate::files::{self, write_atomically};
use crate::text::{Source, to_ron};
use crate::{Error, Result};

/// What such a file holds. Its first field is `format`, which is `FORMAT`.
#[doc(hidden)]
pub trait Persistent: Clone + Default + Send + Serialize + DeserializeOwned + 'static {
    const FORMAT: u32;
}

/// A value, and the file that it is kept in.
///
/// A damaged file is set aside under another name. One that is too new or cannot be read is left as it is, and
/// then nothing is saved.
#[doc(hidden)]
pub struct Saved<T> {
    value: T,
    path: PathBuf,
    /// Whether the file lacks a change, because a save failed.
    is_behind: Arc<AtomicBool>,
}

impl<T: Persistent> Saved<T> {
    /// This reads the disk, so it is for start-up.
    pub fn open(path: PathBuf, notifier: &Notifier) -> Self {
        let value = read(&path, notifier).unwrap_or_else(|error| {
            notifier
                .warn(&error.help("the file is left as it is, and nothing will be saved in it"));
            None
        });
        Self {
            value: value.unwrap_or_default(),
            ..Self::unread(path)
        }
    }

    pub(super) fn unread(path: PathBuf) -> Self {
        Self {
            value: T::default(),
            path,
            is_behind: Arc::default(),
        }
    }

    /// Changes the value at once, and then the file as it is by then, so that two games keep each other's changes.
    /// A file that is gone, damaged or behind gets the whole value.
    pub(super) fn change(
        &mut self,
        worker: &Worker,
        notifier: &Notifier,
        change: impl Fn(&mut T) + Send + 'static,
    ) {
        change(&mut self.value);
        let (whole, path, notifier, is_behind) = (
            self.value.clone(),
            self.path.clone(),
            notifier.clone(),
            Arc::clone(&self.is_behind),
        );
        worker.run("save", move || {
            let saved = read(&path, &notifier).and_then(|stored: Option<T>| {
                let mut stored = stored.filter(|_| !is_behind.load(Ordering::Relaxed));
                stored.iter_mut().for_each(change);
                let value = stored.unwrap_or(whole);
                let text = format!("// The game rewrites this file.\n{}\n", to_ron(&value, 2)?);
                write_atomically(&path, text.as_bytes())
            });
            is_behind.store(saved.is_err(), Ordering::Relaxed);
            saved.unwrap_or_else(|error| notifier.warn(&error.help("this change is not saved")));
        });
    }
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// `None` if there is no file, or there was a damaged one.
fn read<T: Persistent>(path: &Path, notifier: &Notifier) -> Result<Option<T>> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(None);
    }
    let source = Source::decode(path.display().to_string(), files::read(path)?);
    let root = source.as_ref().map_err(Error::clone).and_then(Source::root);
    let format = root
        .as_ref()
        .map_or(Ok(()), |root| root.check_format(T::FORMAT));
    if format.as_ref().is_err_and(Error::is_unusable) {
        return format.map(|()| None);
    }
    format
        .and(root)
        .and_then(|root| root.parse().map(Some))
        .or_else(|damage| {
            let mut names =
                (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
            let aside = names
                .find(|name| !name.exists())
                .expect("the numbers do not run out");
            std::fs::rename(path, &aside).map_err(|_| damage.clone())?;
            notifier.warn(&damage);
            notifier.file(
                "That file is damaged, so a new one is begun. It is kept as",
                &aside,
            );
            Ok(None)
        })
}
