//! Live play: attempt after attempt at one level.

mod attempt;
mod pause;

use std::sync::Arc;

pub(crate) use attempt::{Attempt, TakeOver};
use pause::{OpenReplays, Pause, Restart};

use super::{Ghost, Ghosts, Session, View};
use crate::Error;
use crate::app::{Context, Next, Scene, Topic};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::files::Live;
use crate::input::PLAY;
use crate::replay::{Destination, Landmark, LevelRef, Playback, find_best};
use crate::sim::{Setup, Simulation, clock};
use crate::ui::{Mailbox, action_hints};
use crate::value::{Name, Rect, Vec2};

pub(super) type Level<V> = <<V as View>::Game as Simulation>::Level;

/// A level, and the warnings of importing it.
pub(super) type Loaded<V> = (Level<V>, Vec<Error>);

const BEST: &str = "Best";

/// Plays a level from live input, and records each attempt. The user can rewind, and races their best run.
///
/// It follows the level's files. When they change, the attempt ends and a new one begins, so that both verify.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::Scene;
/// use reprise_engine::{files::Data, sim::Simulation, stock::Play};
///
/// let data = Data::new(Walk::files());
/// let scene: Box<dyn Scene> = Box::new(Play::<WalkView>::new("meadow", &data)?);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Play<V: View> {
    name: LevelRef,
    options: PlayOptions,
    live: Live<Loaded<V>>,
    level: Arc<Level<V>>,
    /// Those of importing the level, until they are shown.
    warnings: Vec<Error>,
    take_over: Option<TakeOver<V::Game>>,
    /// Those that the next attempt starts with.
    ghosts: Ghosts<V::Game>,
    best: Mailbox<Ghost<V::Game>>,
    attempt: Option<Attempt<V>>,
    restarts: Mailbox<Restart>,
    open_replays: Option<OpenReplays>,
}

#[derive(Clone, Default)]
#[doc(hidden)]
pub struct PlayOptions {
    pub seed: Option<u64>,
    pub upgrades: Vec<&'static str>,
    pub sandbox: bool,
    pub start: Option<Vec2>,
    pub destination: Destination,
}

impl<V: View> Play<V> {
    /// Each attempt goes on from the same tick of a replay, on that replay's own level.
    ///
    /// Its pause menu offers no replays: the theatre is just below it, and the two could be
    /// stacked without end.
    pub(crate) fn taking_over(name: LevelRef, take_over: TakeOver<V::Game>) -> Self {
        let level = Arc::clone(&take_over.setup.level);
        Self {
            take_over: Some(take_over),
            ..Self::of(name, level, Live::never(), None)
        }
    }

    /// `live` brings each new version of the level.
    pub(super) fn of(
        name: LevelRef,
        level: Arc<Level<V>>,
        live: Live<Loaded<V>>,
        open_replays: Option<OpenReplays>,
    ) -> Self {
        Self {
            name,
            options: PlayOptions::default(),
            live,
            level,
            warnings: Vec::new(),
            take_over: None,
            ghosts: Ghosts::default(),
            best: Mailbox::default(),
            attempt: None,
            restarts: Mailbox::default(),
            open_replays,
        }
    }

    pub(super) fn with_warnings(self, warnings: Vec<Error>) -> Self {
        Self { warnings, ..self }
    }

    #[doc(hidden)]
    pub fn with(self, options: PlayOptions) -> Self {
        Self { options, ..self }
    }

    /// These are raced instead of the best run.
    pub(crate) fn racing(self, ghosts: Ghosts<V::Game>) -> Self {
        Self { ghosts, ..self }
    }

    #[doc(hidden)]
    pub fn name(&self) -> &LevelRef {
        &self.name
    }

    #[doc(hidden)]
    pub fn attempt(&self) -> Option<&Attempt<V>> {
        self.attempt.as_ref()
    }

    #[doc(hidden)]
    pub fn setup(&self) -> Setup<V::Game> {
        let (
            PlayOptions {
                seed,
                upgrades,
                sandbox,
                start,
                ..
            },
            ordinary,
        ) = (self.options.clone(), Setup::new(self.level.clone()));
        let own = Setup {
            seed: seed.unwrap_or(ordinary.seed),
            upgrades,
            sandbox,
            start,
            ..ordinary
        };
        self.take_over
            .as_ref()
            .map_or(own, |take_over| take_over.setup.clone())
    }

    /// The splits to compare with from the next attempt on, if no replay of the best run is found.
    #[doc(hidden)]
    pub fn set_record(&mut self, record: Vec<Landmark>) {
        self.ghosts.record = record;
    }

    fn races_the_best(&self) -> bool {
        self.take_over.is_none() && !self.ghosts.are_given()
    }

    fn begin_attempt(&mut self, cx: &mut Context) {
        if let Some(mut last) = self.attempt.take() {
            last.end_recording(cx);
            let (end, best) = (last.run().state(), self.ghosts.own_length());
            let is_best = end.finished()
                && last.marks.is_empty()
                && end.tick() < best
                && last.setup == self.setup();
            if is_best && self.races_the_best() {
                self.ghosts.own = Some(Ghost::new(BEST, last.viewer.playback));
            }
        }
        let target = (self.name.clone(), self.options.destination.clone());
        let attempt = Attempt::new(self.setup(), target, self.ghosts.clone());
        let attempt = self.attempt.insert(attempt);
        match &self.take_over {
            Some(take_over) => attempt.lead_in(take_over, cx),
            None => attempt.begin_recording(cx),
        }
    }

    /// For a level that is new to this scene.
    fn meet_ghosts(&mut self, cx: &Context) {
        if self.take_over.is_none() {
            self.ghosts
                .warn_of_strangers(&self.name, &self.setup(), &cx.notices.notifier);
        }
        if self.races_the_best() {
            (self.ghosts.own, self.best) = (None, Mailbox::default());
            let (folders, name, setup) = (cx.folders.clone(), self.name.to_string(), self.setup());
            let sender = self.best.sender.clone();
            cx.worker.run_detached("find the best run", move || {
                let best = find_best(&folders.home, &name, &setup, &folders.data);
                best.into_iter().for_each(|best| {
                    _ = sender.send(Ghost::new(BEST, Playback::new(best, &setup)))
                });
            });
        }
    }

    fn follow_ghosts(&mut self, cx: &Context) {
        let is_hidden = self.races_the_best() && !cx.settings().best_ghost;
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        attempt.viewer.ghosts.is_hidden = is_hidden;
        if let Some(best) = self
            .best
            .next()
            .filter(|best| best.length() < self.ghosts.own_length())
        {
            (attempt.viewer.ghosts.own, self.ghosts.own) = (Some(best.clone()), Some(best));
        }
    }

    fn follow_level(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok((level, warnings))) => {
                cx.notices.clear_error(Topic::Level);
                if *self.level != level {
                    (self.level, self.warnings, self.ghosts.record) =
                        (Arc::new(level), warnings, Vec::new());
                    cx.notices
                        .notifier
                        .toast("The level or its rules changed, so a new run begins");
                    self.load(cx);
                }
            }
            Some(Err(error)) => cx.notices.show_error(
                Topic::Level,
                error,
                "The last good level stays in use until this is mended.",
            ),
            None => {}
        }
    }
}

impl<V: View> Scene for Play<V> {
    fn context(&self) -> &'static str {
        PLAY
    }

    fn load(&mut self, cx: &mut Context) {
        self.warnings
            .drain(..)
            .for_each(|warning| cx.notices.notifier.warn(&warning));
        self.meet_ghosts(cx);
        self.begin_attempt(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.follow_level(cx);
        if cx.input.pressed(Session::Pause) || cx.input.interrupted() {
            return Next::Push(Box::new(Pause::new(&self.restarts, self.open_replays)));
        }
        if self.restarts.next().is_some() || cx.input.pressed(Session::Restart) {
            self.begin_attempt(cx);
        }
        self.follow_ghosts(cx);
        self.attempt
            .iter_mut()
            .for_each(|attempt| attempt.update(cx));
        Next::Stay
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.follow_level(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Some(attempt) = &self.attempt else { return };
        attempt.draw(cx, canvas, blend);
        if attempt.run().state().finished() {
            let (middle, centred) = (SCREEN.x / 2, |color| Text::new(color).anchored(Anchor::Top));
            canvas.panel(Rect::new(middle - 80, 30, 160, 58), Color::HIGHLIGHT);
            canvas.text("Finished", (middle, 37), centred(Color::TEXT));
            canvas.text(
                &clock(attempt.run().state().tick()),
                (middle, 48),
                centred(Color::HIGHLIGHT).zoom(3),
            );
            action_hints(
                canvas,
                72,
                &[(Session::Restart, "again"), (Session::Pause, "menu")],
                cx,
            );
        }
    }

    fn music(&self) -> Option<Name> {
        self.attempt.as_ref()?.viewer.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.attempt
            .iter_mut()
            .for_each(|attempt| attempt.end_recording(cx));
        cx.notices.clear_error(Topic::Level);
    }
}
