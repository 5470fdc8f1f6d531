//! A small file that the game keeps for the user, such as settings or progress.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::notices::Teller;
use super::worker::Worker;
use crate::engine::files::{read_text, write_atomically};
use crate::engine::text::{Error, Result, to_ron};

/// What such a file holds. Its first field is `format`, which is `FORMAT`.
pub(crate) trait Keepsake: Default + Serialize + DeserializeOwned + 'static {
    const FORMAT: u32;
}

/// A value, and the file that it is kept in.
///
/// A damaged file is set aside under another name. One that is too new or cannot be read is left as it is, and
/// then nothing is saved.
pub(crate) struct Saved<T> {
    value: T,
    path: PathBuf,
}

impl<T: Keepsake> Saved<T> {
    /// This reads the disk, so it is for start-up.
    pub fn open(path: PathBuf, teller: &Teller) -> Self {
        let value = read(&path, teller).unwrap_or_else(|error| {
            teller.warn(&error.help("the file is left as it is, and nothing will be saved in it"));
            T::default()
        });
        Self { value, path }
    }

    /// Changes the value at once, and then the file as it is by then, so that two games keep each other's changes.
    pub(super) fn change(&mut self, worker: &Worker, teller: &Teller, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        let (path, teller) = (self.path.clone(), teller.clone());
        worker.run("save", move || {
            let saved = read(&path, &teller).and_then(|mut value| {
                change(&mut value);
                let text = format!("// The game rewrites this file.\n{}\n", to_ron(&value, 2)?);
                write_atomically(&path, text.as_bytes())
            });
            saved.unwrap_or_else(|error| teller.warn(&error.help("this change is not saved")));
        });
    }
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

fn read<T: Keepsake>(path: &Path, teller: &Teller) -> Result<T> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(T::default());
    }
    // A file that opens and is not text is damaged, not unreadable.
    std::fs::File::open(path).map_err(|error| Error::io("read the file", path, &error))?;
    let source = read_text(path);
    let root = source.as_ref().map_err(Error::clone).and_then(|source| source.root());
    let newness = root.as_ref().map_or(Ok(()), |root| root.check_format(T::FORMAT));
    if newness.as_ref().is_err_and(Error::is_unusable) || !path.is_file() {
        return newness.and(root).and_then(|root| root.parse());
    }
    newness.and(root).and_then(|root| root.parse()).or_else(|damage| {
        let names = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
        let aside = names.into_iter().find(|name| !name.exists()).expect("the numbers do not run out");
        std::fs::rename(path, &aside).map_err(|_| damage.clone())?;
        teller.warn(&damage);
        teller.file("That file is damaged, so a new one is begun. It is kept as", &aside);
        Ok(T::default())
    })
}
