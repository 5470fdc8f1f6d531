//! A game's own files in the user's folder, such as its progress.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Persistent, Saved};

/// A value that is kept from one day to the next, as RON in the user's folder or in the browser.
///
/// Saves are atomic and off the frame's thread. Two running games keep each other's changes, and
/// a damaged file is set aside with a notice.
///
/// ```
/// use reprise_engine::app::{Context, SaveFile};
///
/// // With `default`, older files still open after a field is added.
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// #[serde(default)]
/// struct Progress {
///     best_score: u32,
/// }
///
/// impl SaveFile for Progress {
///     const NAME: &'static str = "progress";
/// }
///
/// fn record(score: u32, cx: &mut Context) -> u32 {
///     cx.save(move |progress: &mut Progress| progress.best_score = progress.best_score.max(score));
///     cx.saved::<Progress>().best_score
/// }
/// ```
pub trait SaveFile: Clone + Default + Send + Serialize + DeserializeOwned + 'static {
    /// The file is `saves/NAME.ron`.
    const NAME: &'static str;
    /// The newest version. A file whose field `format` is higher is left alone, with a notice.
    ///
    /// To raise it, give the type that field, and set it in each change.
    const FORMAT: u32 = 1;
}

impl<T: SaveFile> Persistent for T {
    const FORMAT: u32 = <T as SaveFile>::FORMAT;
}

impl Context {
    /// The value of a save file, or its default if there is none. The first call reads the disk.
    pub fn saved<T: SaveFile>(&mut self) -> &T {
        let index = self.open_save_file::<T>();
        let saved = as_saved::<T>(&mut *self.save_files[index]);
        saved.refresh();
        saved
    }

    /// Changes a save file's value at once, and the file in the background.
    ///
    /// `change` is called again there, on whatever the file holds by then.
    pub fn save<T: SaveFile>(&mut self, change: impl Fn(&mut T) + Send + 'static) {
        let index = self.open_save_file::<T>();
        as_saved::<T>(&mut *self.save_files[index]).change(&self.worker, change);
    }

    /// Returns the file's index among those that are open.
    fn open_save_file<T: SaveFile>(&mut self) -> usize {
        let known = self
            .save_files
            .iter()
            .position(|file| file.is::<Saved<T>>());
        known.unwrap_or_else(|| {
            let path = self.folders.home.save_file(T::NAME);
            let saved = Saved::<T>::open(path, &self.notices.notifier);
            self.save_files.push(Box::new(saved));
            self.save_files.len() - 1
        })
    }
}

fn as_saved<T: SaveFile>(file: &mut dyn std::any::Any) -> &mut Saved<T> {
    file.downcast_mut().expect("it was found by its type")
}
