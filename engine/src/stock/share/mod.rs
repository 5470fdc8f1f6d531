//! Sharing a run or a pack: a dialog to choose the form, and the task that writes the file.

mod default_player;
mod page;
mod video;

use std::path::{Path, PathBuf};

pub(crate) use default_player::default_player;
pub use page::PortablePack;
pub(crate) use page::{Subject, make_page};

use super::View;
use crate::app::{Context, Folders, Next, Notifier, Scene, print_error, print_message};
use crate::draw::{Canvas, Color, SCREEN};
use crate::files::{Data, file_name, slug, write_numbered};
use crate::input::{Bindings, Mapper, Menu};
use crate::page::Player;
use crate::replay::{Art, Portable, RecordingPath, ReplayFile};
use crate::stop::Stop;
use crate::ui::{Dialog, draw_action_hints};
use crate::wording::printable;
use crate::{Error, Result, jobs};

crate::actions! {
    /// Shares the run that has just been finished, is being watched, or is chosen in the library.
    #[doc(hidden)]
    pub enum Sharing in "global" { Share }
    optional: [Share];
}

pub(super) const DEFAULT_BINDINGS: &str = r#"(global: { Share: ["F9", "Pad:Mode"] })"#;

impl Sharing {
    /// What a prompt shows for the action, unless the game has had no room for it.
    pub fn prompt(input: &Mapper) -> Option<String> {
        input.prompt_if_known(Self::Share)
    }

    pub(super) fn is_pressed(input: &Mapper) -> bool {
        input.pressed_if_known(Self::Share)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Page,
    Gif,
    Mp4,
    Replay,
}

impl Form {
    /// A web page has no threads to make a video on.
    const OFFERED: &[Self] = if cfg!(page) {
        &[Self::Page, Self::Replay]
    } else {
        &[Self::Page, Self::Gif, Self::Mp4, Self::Replay]
    };

    fn label(self) -> &'static str {
        match self {
            Self::Page => "Web page",
            Self::Gif => "GIF",
            Self::Mp4 => "MP4",
            Self::Replay => "Replay file",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Page => "html",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::Replay => "replay",
        }
    }
}

/// Gets the run to share. It is called in the background, once the saves before it are done.
type OpenRun<S> = Box<dyn FnOnce() -> Result<ReplayFile<S>> + Send>;

/// Asks which form to share a run in.
pub(super) struct ShareDialog<V: View> {
    dialog: Dialog<Form>,
    open_run: Option<OpenRun<V::Game>>,
}

impl<V: View> ShareDialog<V> {
    pub fn of_file(path: PathBuf) -> Box<dyn Scene> {
        Self::of(Box::new(move || Ok(ReplayFile::open(&path)?)))
    }

    pub fn of_recording(path: RecordingPath) -> Box<dyn Scene> {
        Self::of(Box::new(move || match path.get() {
            Some(path) => Ok(ReplayFile::open(path)?),
            None => Err(Error::new("this run could not be recorded")),
        }))
    }

    pub fn of(open_run: OpenRun<V::Game>) -> Box<dyn Scene> {
        let lines = vec!["A page lets anyone watch this run, and race it.".to_owned()];
        let forms = Form::OFFERED.iter().map(|&form| (form.label(), form));
        Box::new(Self {
            dialog: Dialog::new("Share", lines, forms.collect()),
            open_run: Some(open_run),
        })
    }
}

impl<V: View> Scene for ShareDialog<V> {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.dialog.update(cx, |&mut form, cx| {
            if let Some(open_run) = self.open_run.take() {
                Export::start(form, cx, |export| export.write::<V>(open_run()?));
            }
            Next::Pop(1)
        })
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        let hints = [(Menu::Confirm, "choose"), (Menu::Back, "cancel")];
        draw_action_hints(canvas, SCREEN.y - 40, &hints, cx);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Writes the page of a pack in the background. `read` is called once the saves before it are done.
#[doc(hidden)]
pub fn share_pack<V: View>(
    cx: &Context,
    read: impl FnOnce(&Data) -> Result<PortablePack<V::Game>> + Send + 'static,
) {
    Export::start(Form::Page, cx, |export| {
        let pack = read(&export.folders.data)?;
        for warning in pack.faults.iter().chain(&pack.warnings) {
            export.notifier.warn(warning);
        }
        let name = format!("{}.html", slug(&pack.name));
        let page = export.page::<V>(&Subject::Pack(pack))?;
        write_numbered(&export.folders.home.shared().join(name), &page)
    });
}

/// What the background task needs of the application.
struct Export {
    form: Form,
    folders: Folders,
    bindings: Bindings,
    notifier: Notifier,
    own_player: Option<fn() -> Player>,
    /// Due once the game is closing.
    exit: Stop,
}

impl Export {
    fn start(
        form: Form,
        cx: &Context,
        write: impl FnOnce(&Self) -> Result<PathBuf> + Send + 'static,
    ) {
        let export = Self {
            form,
            folders: cx.folders.clone(),
            bindings: cx.input.bindings().clone(),
            notifier: cx.notices.notifier.clone(),
            own_player: cx.own_player,
            exit: cx.exporter.exit.clone(),
        };
        // It may have to wait behind a video.
        export.notifier.toast(format!("Sharing: {}", form.label()));
        let saves = cx.worker.when_done();
        cx.exporter.run("share", move || {
            jobs::receive(&saves, None);
            export.report(write(&export));
        });
    }

    /// Writes the file under a name that is free, and returns its path.
    fn write<V: View>(&self, opened: ReplayFile<V::Game>) -> Result<PathBuf> {
        let data = &self.folders.data;
        let (run, verdict) = Portable::of_run(opened, Art::Load, data)?;
        if let Some(fault) = verdict.error() {
            self.notifier.warn(fault);
        }
        let name = format!("{}.{}", run.stem, self.form.extension());
        let wanted = self.folders.home.shared().join(name);
        let bytes = match self.form {
            Form::Replay => run.to_bytes()?,
            Form::Page => self.page::<V>(&Subject::Run(run))?,
            Form::Gif | Form::Mp4 if cfg!(page) => unreachable!("a page offers no video"),
            Form::Gif | Form::Mp4 => return self.write_video::<V>(run, &wanted),
        };
        write_numbered(&wanted, &bytes)
    }

    fn page<V: View>(&self, subject: &Subject<V::Game>) -> Result<Vec<u8>> {
        let player = match self.own_player {
            Some(own_player) => own_player(),
            None => default_player::<V>(&|| self.wait_for_player())?,
        };
        make_page::<V>(subject, &[], &player, &self.folders.data)
    }

    fn wait_for_player(&self) -> Result<()> {
        let text = "Building the web player first, which takes a few minutes. You can play on.";
        self.notifier.progress(text, Color::TEXT);
        self.check_still_open()
    }

    fn check_still_open(&self) -> Result<()> {
        if self.exit.is_due() {
            return Err(Error::new("the game was closed before the file was done"));
        }
        Ok(())
    }

    fn report(&self, written: Result<PathBuf>) {
        match written {
            Ok(path) => {
                let text = where_it_is(&path);
                print_message(printable(&text));
                self.notifier.progress(&text, Color::GOOD);
            }
            Err(error) => {
                print_error("warning", &error);
                let text = format!("Not shared: {}", error.summary());
                self.notifier.progress(&text, Color::BAD);
            }
        }
    }
}

fn where_it_is(path: &Path) -> String {
    if cfg!(page) {
        format!("Downloading {}", file_name(path))
    } else {
        format!("Ready to send: {}", path.display())
    }
}
