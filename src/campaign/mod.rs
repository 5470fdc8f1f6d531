//! The levels in order, the shop's goods, and how far the user has got.

mod plan;
mod progress;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub(crate) use plan::{Medal, Plan, Stop, Ware};
pub(crate) use progress::{Best, Finish, Progress};
use reprise_engine::app::{Context, Saved, Topic};
use reprise_engine::files::{Data, Live};
use reprise_engine::replay::LevelRef;
use reprise_engine::{Error, Result};

/// What the scenes share. A copy is another handle on the same.
#[derive(Clone)]
pub(crate) struct Campaign(Rc<RefCell<Shared>>);

struct Shared {
    plan: Rc<Plan>,
    live: Live<Plan>,
    /// Why `plan` is not what the files say.
    fault: Option<Error>,
    /// Read when the first scene loads, since only then is the user's folder known.
    progress: Option<Saved<Progress>>,
}

impl Campaign {
    /// This reads the disk, so it is for start-up. With a broken overlay, it starts from the built-in plan.
    pub fn new(data: &Data) -> Result<Self> {
        Self::load(data, None)
    }

    /// Like [`new`](Self::new), with a plan of this level alone, or of none if it is not the campaign's.
    pub fn for_one_level(level: &LevelRef, data: &Data) -> Result<Self> {
        Self::load(data, Some(level))
    }

    fn load(data: &Data, only: Option<&LevelRef>) -> Result<Self> {
        let wanted = only.cloned();
        let mut live = Live::spawn(data, move |data| Plan::load(data, wanted.as_ref()));
        let (plan, fault) = match live.first() {
            Ok(plan) => (plan, None),
            Err(fault) => (Plan::load(&data.without_overlay(), only)?, Some(fault)),
        };
        Ok(Self(Rc::new(RefCell::new(Shared {
            plan: Rc::new(plan),
            live,
            fault,
            progress: None,
        }))))
    }

    pub fn open(&self, cx: &Context) {
        let open = || Saved::open(cx.folders.home.progress(), &cx.notices.notifier);
        self.0.borrow_mut().progress.get_or_insert_with(open);
    }

    /// Follows edits to the plan's files, and shows what is wrong with them. Returns whether there was an edit.
    pub fn follow_files(&self, cx: &mut Context) -> bool {
        let shared = &mut *self.0.borrow_mut();
        let edit = shared.live.poll();
        let is_edited = edit.is_some();
        if let Some(edit) = edit {
            match edit {
                Ok(plan) => (shared.plan, shared.fault) = (Rc::new(plan), None),
                Err(fault) => shared.fault = Some(fault),
            }
            cx.notices.clear_error(Topic::Menus);
        }
        if let Some(fault) = shared
            .fault
            .as_ref()
            .filter(|_| !cx.notices.has_error(Topic::Menus))
        {
            cx.notices.show_error(
                Topic::Menus,
                fault.clone(),
                "The last good campaign stays until this is mended.",
            );
        }
        is_edited
    }

    pub fn plan(&self) -> Rc<Plan> {
        Rc::clone(&self.0.borrow().plan)
    }

    pub fn progress(&self) -> Ref<'_, Progress> {
        Ref::map(self.0.borrow(), |shared| {
            &**shared
                .progress
                .as_ref()
                .expect("the first scene opens the campaign")
        })
    }

    pub fn save(&self, cx: &Context, change: impl Fn(&mut Progress) + Send + 'static) {
        if let Some(progress) = &mut self.0.borrow_mut().progress {
            cx.save(progress, change);
        }
    }
}
