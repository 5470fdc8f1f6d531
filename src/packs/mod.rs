//! Packs: levels in order, and how far the user has got in them. The campaign is the bundled one.

mod best;
mod campaign;
mod file;
mod folder;
mod loading;
mod medals;
mod plan;
mod progress;

use std::cell::{Ref, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use best::Best;
pub(crate) use campaign::ShopItem;
pub(crate) use file::{Entry, PACK_SUFFIX, PackFile, title_of};
pub(crate) use folder::{LevelFolder, is_level_name, levels_in, pack_name};
pub(crate) use medals::{Medal, Medals};
pub(crate) use plan::{BrokenLevel, PackLevel, Plan};
pub(crate) use progress::{Category, Finish, Progress};
use reprise_engine::app::{Context, ErrorTopic, Saved};
use reprise_engine::files::{Data, Live};
use reprise_engine::replay::LevelRef;
use reprise_engine::{Error, Result};

/// What the bundled pack is called on the command line and in whole-game runs.
pub(crate) const CAMPAIGN: &str = "campaign";
/// The name of the pack that the levels outside any other are counted in.
pub(crate) const LOOSE_LEVELS: &str = "Your levels";

/// A handle on the plan and the progress that the scenes share. Clones refer to the same data.
#[derive(Clone)]
pub(crate) struct Pack(Rc<RefCell<Shared>>);

struct Shared {
    plan: Rc<Plan>,
    loader: Live<Plan>,
    /// Why the plan's files failed to load, in which case `plan` is the last good one.
    load_error: Option<Error>,
    /// Read when a scene loads, since only then is the user's folder known.
    progress: Option<Saved<Progress>>,
}

impl Shared {
    fn open_progress(&mut self, cx: &Context) {
        let path = if self.plan.is_campaign {
            cx.folders.home.progress()
        } else {
            cx.folders.home.pack_progress(&self.plan.name)
        };
        self.progress = Some(Saved::open(path, &cx.notices.notifier));
        self.carry_bests_over(cx);
    }

    /// Tries, in the background, the run of each best time whose level has changed since.
    fn carry_bests_over(&self, cx: &Context) {
        let Some(progress) = &self.progress else {
            return;
        };
        let mut outdated = Vec::new();
        for level in &self.plan.levels {
            for category in Category::ALL {
                if let Some(best) = progress.stored_best(&level.id, category)
                    && !best.was_set_on(level)
                {
                    outdated.push((level.clone(), category, best.clone()));
                }
            }
        }
        let folders = cx.folders.clone();
        cx.worker.run_detached("carry bests over", move || {
            for (level, category, best) in outdated {
                if let Some(carried) = best.carried_over_to(&level, category, &folders) {
                    let _ = level.carried_best(category).set(carried);
                }
            }
        });
    }
}

impl Pack {
    /// Loads the campaign, or the built-in one if the overlay's is broken.
    ///
    /// This reads the disk, so it is for start-up.
    pub fn campaign(data: &Data) -> Result<Self> {
        Self::load_campaign(data, None)
    }

    /// The pack that a level belongs to when it is played on its own, with no other level in it.
    pub fn for_one_level(level: &LevelRef, data: &Data) -> Result<Self> {
        match level {
            LevelRef::Bundled(_) => Self::load_campaign(data, Some(level)),
            LevelRef::File(_) => {
                let plan = Plan::of_files(LOOSE_LEVELS.to_owned(), &[], data);
                Ok(Self::from_parts(plan, Live::never(), None))
            }
        }
    }

    fn load_campaign(data: &Data, only: Option<&LevelRef>) -> Result<Self> {
        let wanted = only.cloned();
        let mut loader = Live::spawn(data, move |data| Plan::of_campaign(data, wanted.as_ref()));
        let (plan, load_error) = match loader.wait_for_first() {
            Ok(plan) => (plan, None),
            Err(error) => (
                Plan::of_campaign(&data.without_overlay(), only)?,
                Some(error),
            ),
        };
        Ok(Self::from_parts(plan, loader, load_error))
    }

    /// Loads a pack's file or a folder. This reads the disk, so it is for start-up.
    pub fn open(path: &Path, data: &Data) -> Result<Self> {
        let path = path.to_owned();
        let mut loader = Live::spawn(data, move |data| Plan::open_filled(&path, data));
        Ok(Self::from_parts(loader.wait_for_first()?, loader, None))
    }

    /// Like [`open`](Self::open), in the background. The pack has no name or level until then.
    pub fn start_opening(path: PathBuf, cx: &Context) -> Self {
        let loader = Live::spawn(&cx.folders.data, move |data| Plan::open(&path, data));
        Self::from_parts(Plan::default(), loader, None)
    }

    /// The user's levels that are in no pack, which load in the background.
    pub fn of_loose_levels(cx: &Context) -> Self {
        let home = cx.folders.home.clone();
        let loader = Live::spawn(&cx.folders.data, move |data| {
            let paths = LevelFolder::list(&home, data).loose;
            Ok(Plan::of_files(LOOSE_LEVELS.to_owned(), &paths, data))
        });
        Self::from_parts(Plan::default(), loader, None)
    }

    fn from_parts(plan: Plan, loader: Live<Plan>, load_error: Option<Error>) -> Self {
        let shared = Shared {
            plan: Rc::new(plan),
            loader,
            load_error,
            progress: None,
        };
        Self(Rc::new(RefCell::new(shared)))
    }

    /// Reads the user's progress, unless it has been read already.
    pub fn load_progress(&self, cx: &Context) {
        let shared = &mut *self.0.borrow_mut();
        if shared.progress.is_none() {
            shared.open_progress(cx);
        }
    }

    /// Takes up edits to the plan's files, and shows any error in them. Returns whether there was
    /// an edit.
    pub fn reload_if_edited(&self, cx: &mut Context) -> bool {
        let shared = &mut *self.0.borrow_mut();
        if let Some(progress) = &mut shared.progress {
            progress.refresh();
        }
        let reloaded = shared.loader.poll();
        let had_error = shared.load_error.is_some();
        let is_edited = reloaded.is_some();
        if let Some(reloaded) = reloaded {
            match reloaded {
                Ok(plan) => {
                    let is_renamed = plan.name != shared.plan.name;
                    shared.plan = Rc::new(plan);
                    shared.load_error = None;
                    if is_renamed || shared.progress.is_none() {
                        shared.open_progress(cx);
                    } else {
                        shared.carry_bests_over(cx);
                    }
                }
                Err(error) => shared.load_error = Some(error),
            }
            if had_error {
                cx.notices.clear_error(ErrorTopic::Menus);
            }
        }
        if let Some(error) = &shared.load_error
            && !cx.notices.has_error(ErrorTopic::Menus)
        {
            let note = if shared.plan.is_campaign {
                "The last good campaign stays until this is fixed."
            } else {
                "The list follows the file once this is fixed."
            };
            cx.notices
                .show_error(ErrorTopic::Menus, error.clone(), note);
        }
        is_edited
    }

    pub fn is_loading(&self) -> bool {
        let shared = self.0.borrow();
        !shared.plan.is_campaign && shared.plan.name.is_empty() && shared.load_error.is_none()
    }

    pub fn plan(&self) -> Rc<Plan> {
        Rc::clone(&self.0.borrow().plan)
    }

    /// Borrows the progress. Drop the borrow before [`change_progress`](Self::change_progress).
    pub fn progress(&self) -> Ref<'_, Progress> {
        Ref::map(self.0.borrow(), |shared| {
            let progress = shared.progress.as_deref();
            progress.expect("a scene reads the progress as it loads")
        })
    }

    /// Changes the progress at once, and its file in the background.
    pub fn change_progress(&self, cx: &Context, change: impl Fn(&mut Progress) + Send + 'static) {
        if let Some(progress) = &mut self.0.borrow_mut().progress {
            cx.change_saved(progress, change);
        }
    }
}
