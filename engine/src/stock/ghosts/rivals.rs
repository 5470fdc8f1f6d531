//! The runs that can be raced on a level, and which of them the user has chosen.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::menu::{GhostKey, GhostMenu, Request, Row};
use super::{BEST_NAME, Ghost, Ghosts, MAX_GHOSTS};
use crate::app::Context;
use crate::files::{Data, split_name};
use crate::replay::{
    LevelRef, ListedRun, LoadedReplay, PastRuns, Playback, ReplayFile, Splits, automatic_name_time,
};
use crate::sim::{Setup, Simulation};
use crate::stop::Stop;
use crate::ui::Mailbox;
use crate::wording::printable;

const BUNDLED_NAME: &str = "Bundled";
/// The menu lists only so many of the library's runs, the fastest first.
const MAX_LISTED_RUNS: usize = 200;

pub(crate) struct Rivals<S: Simulation> {
    level: LevelRef,
    setup: Setup<S>,
    /// The ghosts that the scene was started with. One that is switched off is hidden.
    given: Vec<Ghost<S>>,
    pub splits: Splits,
    pub best: Option<Ghost<S>>,
    /// The run that comes with the level: its author's, or the bundled one.
    pub model: Option<Ghost<S>>,
    /// Each medal's name and time.
    medals: Vec<(String, u32)>,
    /// The model, or else the best run, at the pace of each medal.
    medal_ghosts: Vec<Ghost<S>>,
    listed: Vec<ListedRun>,
    /// The library's runs that are switched on.
    picked: Vec<(PathBuf, Ghost<S>)>,
    /// The names of the other ghosts that are on, unless the user's preferences say that.
    shown_here: Option<BTreeSet<String>>,
    /// The ghost that was last switched on, until someone takes it.
    pub newly_chosen: Option<Ghost<S>>,
    pub menu: GhostMenu,
    requests: Mailbox<Request>,
    loads: Mailbox<Loaded<S>>,
}

enum Loaded<S: Simulation> {
    Past {
        splits: Splits,
        listed: Vec<ListedRun>,
        best: Option<Box<Ghost<S>>>,
        bundled: Option<Box<Ghost<S>>>,
    },
    File(PathBuf, Box<Ghost<S>>),
}

impl<S: Simulation> Rivals<S> {
    /// Starts with no ghost chosen, and forgets the choices with the scene.
    pub fn new(level: LevelRef, mut setup: Setup<S>) -> Self {
        setup.assists.clear();
        let requests = Mailbox::default();
        Self {
            level,
            setup,
            given: Vec::new(),
            splits: Splits::default(),
            best: None,
            model: None,
            medals: Vec::new(),
            medal_ghosts: Vec::new(),
            listed: Vec::new(),
            picked: Vec::new(),
            shown_here: Some(BTreeSet::new()),
            newly_chosen: None,
            menu: GhostMenu {
                rows: Default::default(),
                requests: requests.sender.clone(),
            },
            requests,
            loads: Mailbox::default(),
        }
    }

    /// Keeps the choices in the user's preferences, for every level.
    pub fn remember_choices(&mut self) {
        self.shown_here = None;
    }

    /// Lets the menu switch the ghosts that the user has asked for.
    pub fn list_given(&mut self, ghosts: &Ghosts<S>) {
        self.given = Vec::from_iter(ghosts.given.iter().map(|(ghost, _)| ghost.clone()));
    }

    pub fn offer(&mut self, model: Option<Ghost<S>>, medals: Vec<(String, u32)>) {
        self.model = model;
        self.medals = medals;
        self.pace_medals();
    }

    /// Goes through the user's recordings in the background.
    pub fn start_finding(&self, cx: &Context) {
        let sender = self.loads.sender.clone();
        let folders = cx.folders.clone();
        let notifier = cx.notices.notifier.clone();
        let level = self.level.clone();
        let setup = self.setup.clone();
        cx.worker.run_detached("find past runs", move || {
            let past = PastRuns::find(&level, &setup, &folders.home, &folders.data);
            for fault in &past.faults {
                notifier.warn(fault);
            }
            let best = past
                .best_inputs::<S>()
                .map(|best| Playback::of_inputs(best, &setup));
            sender.send(Loaded::Past {
                splits: past.splits,
                listed: past.finished,
                best: best.map(|best| Box::new(Ghost::new(BEST_NAME, best))),
                bundled: bundled_ghost(&level, &setup, &folders.data).map(Box::new),
            });
        });
    }

    /// Takes a run as the best one, if it is faster.
    pub fn add_fair_finish(&mut self, run: Playback<S>) {
        self.add_best(Ghost::new(BEST_NAME, run));
    }

    fn add_best(&mut self, run: Ghost<S>) {
        let is_faster = |best: &Ghost<S>| run.playback.inputs().ticks() < best.length();
        if self.best.as_ref().is_none_or(is_faster) {
            self.best = Some(run);
            self.pace_medals();
        }
    }

    fn pace_medals(&mut self) {
        if let Some(run) = self.model.as_ref().or(self.best.as_ref()) {
            let medals = self.medals.iter();
            self.medal_ghosts = medals
                .map(|(name, ticks)| run.paced(name, *ticks))
                .collect();
        }
    }

    /// Takes in what has loaded and what the menu asks for. Returns whether anything has changed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let mut has_changed = false;
        while let Some(loaded) = self.loads.receive() {
            self.take_in(loaded);
            has_changed = true;
        }
        while let Some(request) = self.requests.receive() {
            match request {
                Request::Refresh => self.start_finding(cx),
                Request::Toggle(GhostKey::Given(index)) => self.toggle_given(index),
                Request::Toggle(GhostKey::Named(name)) => self.toggle_named(name, cx),
                Request::Toggle(GhostKey::File(path)) => self.toggle_file(path, cx),
            }
            has_changed = true;
        }
        if has_changed {
            *self.menu.rows() = self.rows(cx);
        }
        has_changed
    }

    fn take_in(&mut self, loaded: Loaded<S>) {
        match loaded {
            Loaded::Past {
                splits,
                listed,
                best,
                bundled,
            } => {
                self.splits = splits;
                self.listed = listed;
                if self.model.is_none() {
                    self.model = bundled.map(|ghost| *ghost);
                    self.pace_medals();
                }
                if let Some(best) = best {
                    self.add_best(*best);
                }
            }
            Loaded::File(path, ghost) if !self.is_picked(&path) => {
                self.newly_chosen = Some(*ghost.clone());
                self.picked.push((path, *ghost));
            }
            Loaded::File(..) => {}
        }
    }

    /// The best run, the model and the medals, whether they are on or not.
    pub fn named(&self) -> impl Iterator<Item = &Ghost<S>> {
        self.best
            .iter()
            .chain(&self.model)
            .chain(&self.medal_ghosts)
    }

    /// Makes a scene's ghosts follow the user's choices. Its own is not shown twice.
    pub fn apply_to(&self, ghosts: &mut Ghosts<S>, cx: &Context) {
        for ((ghost, _), listed) in ghosts.given.iter_mut().zip(&self.given) {
            ghost.is_hidden = listed.is_hidden;
        }
        ghosts.chosen = self.chosen(cx);
        if let Some(own) = &ghosts.own {
            ghosts.chosen.retain(|ghost| !own.is_same_as(ghost));
        }
    }

    /// The ghosts that are on. The best run's gaps show even while it is off, so it comes hidden.
    fn chosen(&self, cx: &Context) -> Vec<Ghost<S>> {
        let mut chosen = Vec::new();
        for ghost in self.named() {
            let is_on = self.is_on(&ghost.name, cx);
            if is_on || ghost.name == BEST_NAME && self.shown_here.is_none() {
                let mut ghost = ghost.clone();
                ghost.is_hidden = !is_on;
                chosen.push(ghost);
            }
        }
        chosen.extend(self.picked.iter().map(|(_, ghost)| ghost.clone()));
        chosen
    }

    fn is_on(&self, name: &str, cx: &Context) -> bool {
        if let Some(shown) = &self.shown_here {
            return shown.contains(name);
        }
        if name == BEST_NAME {
            return cx.settings().best_ghost;
        }
        // An author's run is there to be raced. A program's would only spoil the campaign.
        let is_model = self.model.as_ref().is_some_and(|model| model.name == name);
        let choice = cx.preferences().ghosts.get(name).copied();
        choice.unwrap_or(is_model && name != BUNDLED_NAME)
    }

    fn is_picked(&self, path: &Path) -> bool {
        self.picked.iter().any(|(picked, _)| picked == path)
    }

    fn toggle_given(&mut self, index: usize) {
        let ghost = &mut self.given[index];
        ghost.is_hidden = !ghost.is_hidden;
        self.newly_chosen = (!ghost.is_hidden).then(|| ghost.clone());
    }

    fn toggle_named(&mut self, name: String, cx: &mut Context) {
        let is_on = !self.is_on(&name, cx);
        let ghost = self.named().find(|ghost| ghost.name == name).cloned();
        self.newly_chosen = ghost.filter(|_| is_on);
        match &mut self.shown_here {
            Some(shown) if is_on => drop(shown.insert(name)),
            Some(shown) => drop(shown.remove(&name)),
            None if name == BEST_NAME => {
                let mut settings = *cx.settings();
                settings.best_ghost = is_on;
                cx.set_settings(settings);
            }
            None => cx.change_preferences(move |preferences| {
                preferences.ghosts.insert(name.clone(), is_on);
            }),
        }
    }

    fn toggle_file(&mut self, path: PathBuf, cx: &Context) {
        let notifier = cx.notices.notifier.clone();
        if self.is_picked(&path) {
            return self.picked.retain(|(picked, _)| *picked != path);
        }
        if self.picked.len() >= MAX_GHOSTS {
            return notifier.toast(format!("At most {MAX_GHOSTS} runs can be ghosts at once"));
        }
        let sender = self.loads.sender.clone();
        let data = cx.folders.data.clone();
        cx.worker.run_detached("load a ghost", move || {
            let load = || LoadedReplay::ghost(ReplayFile::open(&path)?, &data, MAX_GHOSTS);
            match load() {
                Ok(loaded) => sender.send(Loaded::File(path, Box::new(Ghost::of_file(&loaded)))),
                Err(error) => notifier.warn(&error),
            }
        });
    }

    fn rows(&self, cx: &Context) -> Vec<Row> {
        let given = self.given.iter().enumerate().map(|(index, ghost)| Row {
            key: GhostKey::Given(index),
            label: ghost.name.clone(),
            ticks: ghost.length(),
            is_on: !ghost.is_hidden,
        });
        let named = self.named().map(|ghost| Row {
            key: GhostKey::Named(ghost.name.clone()),
            label: ghost.name.clone(),
            ticks: ghost.length(),
            is_on: self.is_on(&ghost.name, cx),
        });
        let listed = self.listed.iter().take(MAX_LISTED_RUNS).map(|run| Row {
            key: GhostKey::File(run.path.clone()),
            label: printable(&label_of(run)),
            ticks: run.ticks,
            is_on: self.is_picked(&run.path),
        });
        given.chain(named).chain(listed).collect()
    }
}

/// The bundled run of a level, with no upgrades, if it finishes the level as that is now.
fn bundled_ghost<S: Simulation>(
    level: &LevelRef,
    setup: &Setup<S>,
    data: &Data,
) -> Option<Ghost<S>> {
    let inputs = ReplayFile::<S>::bundled_inputs(level, setup, data)?;
    let mut setup = setup.clone();
    setup.upgrades.clear();
    inputs.finishing_tick(&setup, &Stop::default())?;
    Some(Ghost::new(
        BUNDLED_NAME,
        Playback::of_inputs(inputs, &setup),
    ))
}

/// Another player's name, or else the name that the user gave the file, or else its date.
fn label_of(run: &ListedRun) -> String {
    match (&run.runner_name, automatic_name_time(&run.path)) {
        (Some(name), _) if !run.is_own => name.clone(),
        (_, Some(date)) => date.strftime("%b %-d, %H:%M:%S").to_string(),
        (_, None) => split_name(&run.path).0,
    }
}
