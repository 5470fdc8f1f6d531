//! What follows the end of an attempt: the game's own scene, or else the results and their card.

use std::cmp::Ordering;

use super::review::{RESULTS_CARD, Review};
use super::{Attempt, Play, Request};
use crate::app::{Context, Next};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::sim::{Setup, Simulation, State, clock};
use crate::stock::figures::counters_line;
use crate::stock::{Ghost, View, compare_with_best, time_gap};

/// How an attempt has ended. [`Play::on_end`] gives one.
#[non_exhaustive]
pub struct Ending<'a, S: Simulation> {
    /// The level's id if it is a bundled one, and otherwise its path.
    pub level: &'a str,
    /// Over a network, the player who is at this screen.
    pub own_player: Option<usize>,
    /// What was played.
    pub setup: &'a Setup<S>,
    /// The last state, which has either finished or lost.
    pub state: &'a State<S>,
    /// Whether the run was rewound, slowed or otherwise helped, and so should set no record.
    pub is_assisted: bool,
}

pub(super) type OnEnd<S> = Box<dyn FnMut(Ending<S>, &mut Context) -> Next + Send>;

impl<V: View> Play<V> {
    /// Calls `on_end` in the tick that finishes or loses an attempt, but not in practice.
    ///
    /// With [`Next::Stay`], the stock results follow. A scene that is pushed takes their place, and
    /// when it pops itself the next attempt begins.
    ///
    /// ```
    /// # use reprise_engine::example::{Walk, WalkView};
    /// use reprise_engine::app::{App, Folders, Next};
    /// use reprise_engine::input::{Key, RawInput};
    /// use reprise_engine::stock::{self, Play};
    ///
    /// # let home = tempfile::tempdir().unwrap();
    /// let folders = Folders::of::<Walk>(home.path());
    /// let play = Play::<WalkView>::new("meadow", &folders.data)?
    ///     .with_seed(7)
    ///     .on_end(|ending, _cx| if ending.state.finished() { Next::Pop(1) } else { Next::Stay });
    ///
    /// let mut app = App::new(folders, stock::bindings::<WalkView>(), Box::new(play))?;
    /// app.handle(RawInput::KeyDown { key: Key::D, printed: None });
    /// (0..100).for_each(|_| app.tick());
    /// assert!(!app.is_running());
    /// # Ok::<(), reprise_engine::Error>(())
    /// ```
    #[must_use]
    pub fn on_end(
        mut self,
        on_end: impl FnMut(Ending<V::Game>, &mut Context) -> Next + Send + 'static,
    ) -> Self {
        self.on_end = Some(Box::new(on_end));
        self
    }

    /// Tells the game of the end. Returns the change of scene, if it wants one.
    pub(super) fn hand_over(&mut self, cx: &mut Context) -> Option<Next> {
        let attempt = self.attempt.as_ref()?;
        let ending = Ending {
            level: &self.name.to_string(),
            own_player: None,
            setup: &attempt.setup,
            state: attempt.run().state(),
            is_assisted: !attempt.marks.is_empty() || attempt.setup.sandbox,
        };
        let next = self.on_end.as_mut()?(ending, cx);
        self.is_handed_over = !matches!(next, Next::Stay);
        self.is_handed_over.then_some(next)
    }

    pub(super) fn open_review(&mut self) {
        let Some(attempt) = &self.attempt else {
            return;
        };
        let mut menu = Vec::from_iter(self.continue_label.map(|label| (label, Request::Continue)));
        menu.push(("Try again", Request::Restart));
        if self.tools.is_some() {
            menu.push(("Watch this run", Request::Watch(None)));
        }
        menu.extend([
            ("Practice", Request::OpenPractice),
            ("Ghosts", Request::ChooseGhosts),
            ("Share", Request::Share),
            ("Leave", Request::Leave),
        ]);

        let mut rivals: Vec<Ghost<V::Game>> = Vec::new();
        for ghost in attempt.viewer.ghosts.all().chain(self.rivals.named()) {
            if !rivals.iter().any(|rival| rival.is_same_as(ghost)) {
                rivals.push(ghost.clone());
            }
        }
        self.review = Some(Review::new(attempt, &self.rivals.splits, rivals, menu));
    }

    pub(super) fn update_review(&mut self, cx: &mut Context) -> Option<Next> {
        let is_confirmed = std::mem::take(&mut self.is_confirmed);
        let review = self.review.as_mut()?;
        let run = &self.attempt.as_ref()?.viewer.playback;
        review.update(run, is_confirmed, &self.requests.sender, cx)
    }

    /// Whether a real attempt has finished, and its results are showing.
    #[doc(hidden)]
    pub fn has_results(&self) -> bool {
        self.review.is_some()
    }

    /// Makes the next update choose the results' selected row, as for a press of the game's Jump.
    #[doc(hidden)]
    pub fn confirm_results(&mut self) {
        self.is_confirmed = self.has_results();
    }

    /// Whether the user has chosen to go on from the results.
    #[doc(hidden)]
    pub fn wants_to_continue(&self) -> bool {
        self.wants_to_continue
    }

    pub(super) fn draw_results_card(&self, canvas: &mut Canvas) {
        let (Some(attempt), Some(review)) = (&self.attempt, &self.review) else {
            return;
        };
        let state = attempt.run().state();
        let (remark, color) = self.remark_on(attempt, review.best_ticks);

        canvas.panel(RESULTS_CARD, Color::HIGHLIGHT);
        let middle = RESULTS_CARD.centre().x;
        let mut line = |text: &str, y: i32, style: Text| {
            let at = (middle, RESULTS_CARD.min.y + y);
            let width = RESULTS_CARD.size().x - 8;
            canvas.text_within(text, at, width, style.anchored(Anchor::Top));
        };
        let default_title = if state.lost() { "" } else { "Finished" };
        let title = match &attempt.setup.series {
            Some(series) => format!("Whole-game run: {}", series.name),
            None => attempt.setup.title().unwrap_or(default_title).to_owned(),
        };
        let time = clock(state.tick());
        line(&title, 9, Text::new(Color::TEXT));
        line(&time, 22, Text::new(Color::HIGHLIGHT).zoom(3));
        line(&remark, 46, Text::new(color));
        line(&counters_line(state), 62, Text::new(Color::DIM));
    }

    /// How a run did against the replay that it raced, or else against the best.
    fn remark_on(&self, attempt: &Attempt<V>, best_ticks: Option<u32>) -> (String, Color) {
        let ticks = attempt.viewer.tick();
        if attempt.run().state().lost() {
            return ("Game over".to_owned(), Color::BAD);
        }
        let raced = self.take_over.as_ref();
        if let Some(rival_ticks) = raced.and_then(|replay| replay.playback.finish_tick()) {
            let (gap, color) = time_gap(ticks, rival_ticks);
            let outcome = match ticks.cmp(&rival_ticks) {
                Ordering::Less => "You win!",
                Ordering::Equal => "A dead heat",
                Ordering::Greater => "The ghost wins",
            };
            return (format!("{outcome}   {gap}"), color);
        }
        if !attempt.marks.is_empty() || attempt.setup.sandbox {
            return ("An assisted run sets no record".to_owned(), Color::DIM);
        }
        compare_with_best(ticks, best_ticks)
    }
}
