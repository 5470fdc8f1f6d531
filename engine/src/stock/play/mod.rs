//! Live play: attempt after attempt at one level.

mod attempt;
mod attempts;
mod finish;
mod live_delta;
mod livesplit;
mod pause;
mod practice;
mod request;
mod review;

use std::path::Path;
use std::sync::Arc;

pub use attempt::Attempt;
pub(crate) use attempt::TakeOver;
pub use finish::Ending;
use finish::OnEnd;
use live_delta::LiveDelta;
use livesplit::LiveSplit;
use practice::Practice;
pub(super) use practice::{PRACTICE_BINDINGS, Practise};
use request::Request;
pub(super) use request::Tools;
pub use review::RESULTS_CARD;
use review::Review;

use super::{Ghost, Ghosts, Rivals, View};
use crate::Error;
use crate::app::{Caption, Context, ErrorTopic, Next, Scene};
use crate::draw::Canvas;
use crate::files::Live;
use crate::input::{Menu, PLAY};
use crate::replay::{Destination, Landmark, LevelRef, Playback, Replay};
use crate::sim::{Action, Series, Setup, Simulation};
use crate::ui::Mailbox;
use crate::value::{Name, Rect, Vec2};

pub(super) type Level<V> = <<V as View>::Game as Simulation>::Level;

/// A level, and the warnings of importing it.
pub(super) type LoadedLevel<V> = (Level<V>, Vec<Error>);

/// Plays a level from live input, and records each attempt.
///
/// The user can rewind, practise, and race ghosts, and sees where a finished run lost time.
/// When the level's files change, the attempt ends and a new one begins, so that both recordings
/// verify.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::Scene;
/// use reprise_engine::{files::Data, sim::Simulation, stock::Play};
///
/// let data = Data::new(Walk::files());
/// let scene = Play::<WalkView>::new("meadow", &data)?;
/// assert_eq!(scene.context(), "play");
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Play<V: View> {
    name: LevelRef,
    options: PlayOptions,
    live: Live<LoadedLevel<V>>,
    level: Arc<Level<V>>,
    /// The warnings of importing the level, until they are shown.
    warnings: Vec<Error>,
    series: Option<Arc<Series<V::Game>>>,
    assists: Vec<&'static str>,
    take_over: Option<TakeOver<V::Game>>,
    /// The ghosts that every attempt has, beside those that are chosen on screen.
    ghosts: Ghosts<V::Game>,
    /// The run and the medal times that come with the level, for as long as it stays the same.
    author: Option<Ghost<V::Game>>,
    medals: Vec<(String, u32)>,
    rivals: Rivals<V::Game>,
    attempt: Option<Attempt<V>>,
    /// Whether the attempt is a real one that has begun, and is not yet among the splits.
    is_uncounted: bool,
    practice: Practice<V::Game>,
    /// Whether the ghosts have been moved to where this try of practice starts.
    are_ghosts_aligned: bool,
    live_delta: LiveDelta,
    livesplit: LiveSplit,
    review: Option<Review<V::Game>>,
    on_end: Option<OnEnd<V::Game>>,
    /// Whether the attempt is over, and the game's own scene has come in the place of the results.
    is_handed_over: bool,
    /// The results' first row, if the game has something to go on to.
    continue_label: Option<&'static str>,
    /// Whether the game has asked for the selected row of the results to be chosen.
    is_confirmed: bool,
    wants_to_continue: bool,
    was_covered: bool,
    /// Whether the menu of practice is open. To cancel that must not start the clock.
    returns_to_pause: bool,
    requests: Mailbox<Request>,
    tools: Option<Tools<V::Game>>,
}

/// How the runs differ from ordinary ones, and where they are recorded to.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct PlayOptions {
    pub seed: Option<u64>,
    pub players: Option<usize>,
    pub upgrades: Vec<&'static str>,
    pub sandbox: bool,
    pub start: Option<Vec2>,
    pub destination: Destination,
    /// Whether even the first attempt waits at tick 0 for an action.
    pub waits_at_start: bool,
    pub skips_results: bool,
}

impl<V: View> Play<V> {
    /// Makes each attempt go on from the same tick of a replay, on that replay's own level.
    pub(super) fn taking_over(
        name: LevelRef,
        take_over: TakeOver<V::Game>,
        tools: Option<Tools<V::Game>>,
    ) -> Self {
        let level = Arc::clone(&take_over.setup.level);
        Self {
            take_over: Some(take_over),
            ..Self::from_parts(name, level, Live::never(), tools)
        }
    }

    /// `live` brings each new version of the level. Without `tools`, the menus offer no replays.
    pub(super) fn from_parts(
        name: LevelRef,
        level: Arc<Level<V>>,
        live: Live<LoadedLevel<V>>,
        tools: Option<Tools<V::Game>>,
    ) -> Self {
        let setup = Setup::new(Arc::clone(&level));
        Self {
            rivals: Rivals::new(name.clone(), setup.clone()),
            practice: Practice::new(setup),
            name,
            options: PlayOptions::default(),
            live,
            level,
            warnings: Vec::new(),
            series: None,
            assists: Vec::new(),
            take_over: None,
            ghosts: Ghosts::default(),
            author: None,
            medals: Vec::new(),
            attempt: None,
            is_uncounted: false,
            are_ghosts_aligned: false,
            live_delta: LiveDelta::default(),
            livesplit: LiveSplit::default(),
            review: None,
            on_end: None,
            is_handed_over: false,
            continue_label: None,
            is_confirmed: false,
            wants_to_continue: false,
            was_covered: false,
            returns_to_pause: false,
            requests: Mailbox::default(),
            tools,
        }
    }

    /// Seeds each attempt's random numbers with this, and not with the level's default.
    ///
    /// `replays --best` and `splits` count only runs on the default seed.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// Sets the number of players, which is cut to [`Simulation::MAX_PLAYERS`].
    #[must_use]
    pub fn with_players(mut self, players: usize) -> Self {
        self.options.players = Some(players.clamp(1, V::Game::MAX_PLAYERS));
        self
    }

    /// Starts each attempt with these of the game's [upgrades](Simulation::UPGRADES).
    #[must_use]
    pub fn with_upgrades(mut self, upgrades: &[&str]) -> Self {
        self.options.upgrades = V::Game::UPGRADES.to_vec();
        self.options.upgrades.retain(|name| upgrades.contains(name));
        self
    }

    /// Makes even the first attempt wait at tick 0 for an action, as each later one does.
    #[must_use]
    pub fn waiting_at_start(mut self) -> Self {
        self.options.waits_at_start = true;
        self
    }

    pub(super) fn with_series(mut self, series: Option<Arc<Series<V::Game>>>) -> Self {
        self.options.waits_at_start = true;
        Self { series, ..self }
    }

    pub(super) fn with_warnings(self, warnings: Vec<Error>) -> Self {
        Self { warnings, ..self }
    }

    #[doc(hidden)]
    pub fn with_options(self, options: PlayOptions) -> Self {
        Self { options, ..self }
    }

    /// Races these ghosts instead of the best run.
    pub(crate) fn with_ghosts(self, ghosts: Ghosts<V::Game>) -> Self {
        Self { ghosts, ..self }
    }

    /// Offers the run of the level's author as a ghost.
    #[doc(hidden)]
    pub fn with_author_run(mut self, run: Replay<V::Game>) -> Self {
        let setup = Setup::new(Arc::clone(&self.level));
        self.author = Some(Ghost::new("Author", Playback::new(run, &setup)));
        self
    }

    /// Offers a ghost for each medal, given its name and its time in ticks.
    #[doc(hidden)]
    pub fn with_medals(self, medals: Vec<(String, u32)>) -> Self {
        Self { medals, ..self }
    }

    /// Gives the results a first row, which sets `wants_to_continue`.
    #[doc(hidden)]
    pub fn continuing_with(mut self, label: &'static str) -> Self {
        self.continue_label = Some(label);
        self
    }

    #[doc(hidden)]
    pub fn name(&self) -> &LevelRef {
        &self.name
    }

    #[doc(hidden)]
    pub fn attempt(&self) -> Option<&Attempt<V>> {
        self.attempt.as_ref()
    }

    /// The setup that the next attempt starts from.
    #[doc(hidden)]
    pub fn setup(&self) -> Setup<V::Game> {
        if let Some(take_over) = &self.take_over {
            return take_over.setup.clone();
        }
        let ordinary = Setup::new(self.level.clone());
        Setup {
            seed: self.options.seed.unwrap_or(ordinary.seed),
            players: self.options.players.unwrap_or(ordinary.players),
            upgrades: self.options.upgrades.clone(),
            sandbox: self.options.sandbox,
            start: self.options.start,
            assists: self.assists.clone(),
            series: self.series.clone(),
            ..ordinary
        }
    }

    /// Sets the splits that later attempts compare with, if no replay of the best run is found.
    #[doc(hidden)]
    pub fn set_best_splits(&mut self, splits: Vec<Landmark>) {
        self.ghosts.best_splits = splits;
    }

    fn speed(&self, cx: &Context) -> u32 {
        let state = self.attempt.as_ref().map(|attempt| attempt.run().state());
        state.map_or(1, |state| V::play_speed(state, cx))
    }

    /// Whether an attempt with no mark can be a best run.
    fn has_records(&self) -> bool {
        let setup = self.setup();
        !setup.sandbox && setup.start.is_none()
    }

    /// Forgets all that was known of any other version of the level, and looks for its past runs.
    fn start_finding_rivals(&mut self, cx: &Context) {
        self.rivals = Rivals::new(self.name.clone(), self.setup());
        self.rivals.list_given(&self.ghosts);
        if !self.has_records() {
            return;
        }
        if self.take_over.is_none() && !self.ghosts.are_given() {
            self.rivals.remember_choices();
        }
        self.rivals.offer(self.author.clone(), self.medals.clone());
        self.rivals.start_finding(cx);
    }

    /// A whole-game run follows no level's files, so nothing else loads their art.
    fn start_loading_art(&self, cx: &Context) {
        let Some(series) = self.series.clone() else {
            return;
        };
        let name = self.name.clone();
        let level = Arc::clone(&self.level);
        let data = cx.folders.data.clone();
        cx.worker.run_detached("load art", move || {
            name.load_art::<V::Game>(&level, &data);
            series.load_art(Path::new(""), &data);
        });
    }

    /// Draws all but the card of the results, for a game that has its own.
    #[doc(hidden)]
    pub fn draw_without_card(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Some(attempt) = &self.attempt else { return };
        attempt.draw(cx, canvas, blend);
        if self.is_handed_over {
            return;
        }
        if let Some(review) = &self.review {
            return review.draw(self.was_covered, cx, canvas);
        }
        let preferences = cx.preferences();
        if preferences.timer && preferences.live_delta && !attempt.is_waiting {
            self.live_delta.draw(&attempt.viewer.ghosts, canvas);
        }
        if attempt.is_practice() {
            self.practice.draw(attempt, &self.rivals.splits, cx, canvas);
        }
    }

    fn reload_level_if_changed(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok((level, warnings))) => {
                cx.notices.clear_error(ErrorTopic::Level);
                if *self.level == level {
                    V::Game::copy_looks(&level, &self.level);
                } else {
                    self.level = Arc::new(level);
                    self.warnings = warnings;
                    self.ghosts.best_splits.clear();
                    self.author = None;
                    self.medals.clear();
                    self.end_attempt(cx);
                    let message = "The level or its rules changed, so a new run begins";
                    cx.notify(message);
                    self.load(cx);
                }
            }
            Some(Err(error)) => {
                let note = "The last good level stays in use until this is fixed.";
                cx.notices.show_error(ErrorTopic::Level, error, note);
            }
            None => {}
        }
    }
}

impl<V: View> Scene for Play<V> {
    fn context(&self) -> &'static str {
        if self.has_results() {
            Menu::CONTEXT
        } else {
            PLAY
        }
    }

    fn load(&mut self, cx: &mut Context) {
        let notifier = &cx.notices.notifier;
        for warning in self.warnings.drain(..) {
            notifier.warn(&warning);
        }
        if self.take_over.is_none() {
            let setup = self.setup();
            self.ghosts
                .warn_of_level_mismatches(&self.name, &setup, notifier);
        }
        cx.input.set_players(self.setup().players);
        self.warn_of_missing_keys(cx);
        self.start_loading_art(cx);
        self.start_finding_rivals(cx);
        self.reset_practice();
        self.begin_attempt(self.options.waits_at_start, cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.reload_level_if_changed(cx);
        if std::mem::take(&mut self.was_covered) {
            self.resume(cx);
        }
        self.update_rivals(false, cx);
        if let Some(question) = self.update_review(cx) {
            return question;
        }
        let request = self.next_request(cx);
        if let Some(next) = request.and_then(|request| self.serve(request, cx)) {
            return next;
        }
        for _ in 0..self.speed(cx) {
            if let Some(next) = self.update_attempt(cx) {
                return next;
            }
        }
        if cx.input.is_in::<Menu>() != self.has_results() {
            cx.input.enter(self.context());
        }
        Next::Stay
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.was_covered = true;
        if let Some(attempt) = self.attempt.as_mut().filter(|_| self.is_handed_over) {
            // The last explosion plays out under the game's own scene.
            attempt.viewer.stand_still(cx);
        }
        self.reload_level_if_changed(cx);
        self.update_rivals(false, cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.draw_without_card(cx, canvas, blend);
        self.draw_results_card(canvas);
    }

    fn notice_area(&self, cx: &Context) -> Option<Rect> {
        Some(cx.screen.to_panel(self.review.as_ref()?.free_area()))
    }

    fn caption(&self) -> Option<Caption> {
        let attempt = self.attempt.as_ref()?;
        let ticks = attempt.viewer.tick();
        Some(Caption::new(&self.name, &attempt.setup, ticks))
    }

    fn music(&self) -> Option<Name> {
        self.attempt.as_ref()?.viewer.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.end_attempt(cx);
        self.livesplit.close(cx);
        cx.notices.clear_error(ErrorTopic::Level);
    }
}
