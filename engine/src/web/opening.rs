//! Opening what a page carries, and the files that are dropped on it.

use std::path::{Path, PathBuf};
use std::slice;

use super::messages::Request;
use super::store::Store;
use super::{DATA_FOLDER, PAGE_FOLDER, Page, bridge, panels};
use crate::app::{Next, Scene};
use crate::files::{self, Data, Kind, MAX_FILE_BYTES, too_large_error, write_atomically};
use crate::page::{self, ART_FOLDER, Contents, PackedFile};
use crate::replay::{ReplayFile, Verdict};
use crate::sim::Simulation;
use crate::stock::{Ghosts, Hooks, MAX_GHOSTS, Play, View, Watch};
use crate::{Error, Result};

/// A run, a level or a pack to show.
pub(super) struct Opened {
    pub form: Form,
    pub path: PathBuf,
    /// What the user knows the file as, which for the run in a page is the page's name.
    shown_name: String,
    ghosts: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Run,
    /// A level's file, or a replay that holds the level and has no inputs.
    Level,
    Pack,
}

impl Opened {
    /// Unpacks what a page is of, unless that is the whole game.
    pub fn of_page(contents: &Contents, page_name: &str, store: &Store) -> Result<Option<Self>> {
        let (form, files) = match (&contents.run, &contents.level) {
            (Some(run), _) => (Form::Run, slice::from_ref(run)),
            (None, Some(level)) => (Form::Level, slice::from_ref(level)),
            (None, None) if !contents.pack.is_empty() => (Form::Pack, &contents.pack[..]),
            (None, None) => return Ok(None),
        };
        let mut total_bytes = 0;
        // Each group of files gets a folder of its own, since names may repeat.
        let mut unpack = |files: &[PackedFile]| {
            let folder = store.new_folder(Path::new(PAGE_FOLDER));
            for file in files {
                let bytes = file.unpack()?;
                total_bytes += bytes.len();
                if total_bytes > MAX_FILE_BYTES {
                    return Err(too_large_error().in_file(page_name));
                }
                store.add(&folder.join(file_name(&file.name)), bytes);
            }
            Ok(folder.join(file_name(&files[0].name)))
        };
        let ghosts = contents.ghosts.chunks(1).take(MAX_GHOSTS);
        Ok(Some(Self {
            form,
            path: unpack(files)?,
            shown_name: page_name.to_owned(),
            ghosts: ghosts.map(unpack).collect::<Result<_>>()?,
        }))
    }

    fn of_file(form: Form, path: &Path) -> Self {
        Self {
            form,
            path: path.to_owned(),
            shown_name: file_name(&path.to_string_lossy()).to_owned(),
            ghosts: Vec::new(),
        }
    }

    pub fn scene<V: View>(&self, hooks: &Hooks<V>, data: &Data) -> Result<Box<dyn Scene>> {
        let ghosts = self.ghosts.iter().map(|path| Ok(ReplayFile::open(path)?));
        let ghosts = Ghosts::load(ghosts.collect::<Result<_>>()?, data)?;
        match (self.form, &hooks.packs) {
            (Form::Run, _) => {
                let theatre = Watch::<V>::new(&self.path, data)?.with_ghosts(ghosts);
                Ok(Box::new(theatre.offering_race()))
            }
            (Form::Pack, Some(packs)) => (packs.play)(&self.path, 1, data),
            _ => (hooks.wrap_play)(Play::of_any(&self.path, data)?.with_ghosts(ghosts), data),
        }
    }

    /// Tells the page what kind of thing it now shows.
    pub fn announce(&self) {
        let kind = if self.form == Form::Run {
            "run"
        } else {
            "level"
        };
        bridge::send(&Request::Subject { kind });
    }
}

impl<V: View> Page<V> {
    /// Plays the opened run to its end, and shows the verdict.
    pub(super) fn verify(&self) {
        let Some(run) = self
            .opened
            .as_ref()
            .filter(|opened| opened.form == Form::Run)
        else {
            return;
        };
        let name = Path::new(&run.shown_name);
        let mut note = None;
        let mut verify = || -> Result<Verdict> {
            let file = ReplayFile::<V::Game>::open(&run.path)?;
            note.clone_from(&file.replay.header.note);
            let (verdict, ..) = file.verify_as_recorded(self.data(), |_| {})?;
            Ok(verdict)
        };
        let mut verdict = verify().unwrap_or_else(|error| Verdict::refused(name, error));
        verdict.file = name.to_owned();
        panels::show_verdict(&verdict, note.as_deref());
    }

    pub(super) fn data(&self) -> &Data {
        &self.app.context().folders.data
    }

    /// Shows the opened run or level from its start.
    pub(super) fn reopen(&mut self) -> Result<()> {
        if let Some(opened) = &self.opened {
            let scene = opened.scene(&self.hooks, self.data())?;
            self.show(scene);
        }
        Ok(())
    }

    /// Puts a scene in the place of the last that was opened. What the user had open stays below.
    fn show(&mut self, scene: Box<dyn Scene>) {
        let count = self.app.scene_count();
        let kept = *self.scenes_below_opened.get_or_insert(count);
        self.app.change_scene(Next::Pop(count - kept));
        self.app.change_scene(Next::Push(scene));
    }

    /// Opens the first of the files that can be opened. The rest may be a map's tilesets.
    pub(super) fn open_dropped(&mut self, names: &[String]) -> Result<String> {
        let folder = self.page_store.new_folder(Path::new(PAGE_FOLDER));
        let mut paths = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let bytes = bridge::send_bytes(&Request::DroppedFile { index }, &[]);
            if bytes.len() > MAX_FILE_BYTES {
                return Err(too_large_error().in_file(name));
            }
            let path = folder.join(file_name(name));
            self.page_store.add(&path, bytes);
            paths.push(path);
        }
        // A pack comes with its levels, which would each open on their own.
        paths.sort_by_cached_key(|path| !matches!(Kind::of_file(path), Ok(Some(Kind::Pack))));
        let mut first_error = None;
        for path in &paths {
            match self.open_file(path) {
                Ok(message) => return Ok(message),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| Error::new("that is not a file")))
    }

    fn open_file(&mut self, path: &Path) -> Result<String> {
        let name = files::file_name(path);
        let opened = match Kind::of_file(path)? {
            Some(Kind::Bindings) => return self.use_bindings(path),
            Some(Kind::Replay) => Opened::of_file(Form::Run, path),
            Some(Kind::Page) => {
                let page = files::read_text(path)?;
                let contents = match page::truncation(page.text()) {
                    Some(truncation) => Err(truncation),
                    None => Contents::of_page(page.text(), V::Game::NAME),
                };
                let contents = contents.map_err(|error| error.in_file(&name))?;
                for art in contents.art() {
                    let folder = Path::new(DATA_FOLDER).join(ART_FOLDER);
                    let path = folder.join(file_name(&art.name));
                    self.page_store.add(&path, art.unpack()?);
                }
                Opened::of_page(&contents, &name, &self.page_store)?.ok_or_else(|| {
                    Error::new("this page holds no run, level or pack").in_file(&name)
                })?
            }
            Some(Kind::Pack) => Opened::of_file(Form::Pack, path),
            Some(Kind::Level) | None => Opened::of_file(Form::Level, path),
            Some(other) => {
                let message = format!(
                    "this is {}, not a replay, a level or bindings",
                    other.name()
                );
                return Err(Error::new(message).in_file(name));
            }
        };
        let scene = opened.scene(&self.hooks, self.data())?;
        self.home_store.forget_created_files();
        self.show(scene);
        opened.announce();
        self.opened = Some(opened);
        Ok(format!("Opened {name}."))
    }

    /// Makes a bindings file the user's own if it is valid, and offers the one that it replaces.
    fn use_bindings(&self, path: &Path) -> Result<String> {
        let cx = self.app.context();
        let file = files::read_text(path)?;
        cx.bindings_file.defaults.changed_by(&file)?;
        self.finish_saves();
        if let Some(old) = files::read_if_exists(&cx.folders.bindings)? {
            let offer = Request::Offer {
                name: "bindings-before.ron",
                label: "Download your previous controls",
            };
            bridge::send_bytes(&offer, &old);
        }
        write_atomically(&cx.folders.bindings, &files::read(path)?)?;
        Ok(format!(
            "Your controls are now those of {}. Any that you had before are offered under Controls.",
            file_name(file.name())
        ))
    }
}

/// A name from a page or a drop, without any folders.
fn file_name(name: &str) -> &str {
    let last = Path::new(name).file_name().and_then(|name| name.to_str());
    last.unwrap_or("file")
}
