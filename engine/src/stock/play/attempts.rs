//! Beginning, following and ending attempts, and doing what the user asks between their ticks.

use super::pause::Pause;
use super::{Attempt, Play, Practice, Request};
use crate::app::{Context, Next};
use crate::replay::Stretch;
use crate::sim::Simulation;
use crate::stock::controls::warn_of_given_up;
use crate::stock::{Ghost, Session, Sharing, View};

impl<V: View> Play<V> {
    /// Ends the current attempt, and starts one from tick 0 or from the take-over.
    pub(super) fn begin_attempt(&mut self, waits: bool, cx: &mut Context) {
        self.end_attempt(cx);
        let assists = self.wanted_assists(cx);
        if assists != self.assists {
            self.assists = assists;
            self.reset_practice();
        }
        let mut attempt = self.new_attempt(cx);
        match &self.take_over {
            Some(take_over) => attempt.begin_take_over(take_over, cx),
            None => {
                attempt.is_waiting = waits;
                attempt.begin_recording(cx);
            }
        }
        self.attempt = Some(attempt);
    }

    fn new_attempt(&self, cx: &Context) -> Attempt<V> {
        let mut ghosts = self.ghosts.clone();
        self.rivals.apply_to(&mut ghosts, cx);
        let destination = self.options.destination.clone();
        Attempt::new(self.setup(), self.name.clone(), destination, ghosts)
    }

    pub(super) fn end_attempt(&mut self, cx: &Context) {
        self.count_attempt();
        self.livesplit.abandon();
        self.review = None;
        self.is_handed_over = false;
        if let Some(attempt) = &mut self.attempt {
            attempt.end_recording(cx);
        }
    }

    /// Adds a real attempt to the splits, once it is over.
    fn count_attempt(&mut self) {
        let Some(attempt) = self.attempt.as_ref().filter(|_| self.is_uncounted) else {
            return;
        };
        self.is_uncounted = false;
        let summary = attempt.summary();
        self.practice.learn_from(&attempt.viewer.playback);
        if summary.fair_ticks().is_some() && self.has_records() {
            self.rivals.add_fair_finish(attempt.viewer.playback.clone());
            self.give_practice_its_models();
        }
        self.rivals.splits.add(summary);
    }

    fn wanted_assists(&self, cx: &Context) -> Vec<&'static str> {
        let mut assists = V::Game::ASSISTS.to_vec();
        assists.retain(|&name| cx.preferences().assists.contains(name));
        assists
    }

    /// A saved state belongs to one setup.
    pub(super) fn reset_practice(&mut self) {
        self.practice = Practice::new(self.setup());
        self.give_practice_its_models();
    }

    fn give_practice_its_models(&mut self) {
        let ghosts = self.rivals.best.iter().chain(&self.rivals.model);
        let taken_over = self.take_over.iter().map(|replay| &replay.playback);
        let runs = taken_over.chain(ghosts.map(|ghost| &ghost.playback));
        self.practice.set_models(runs);
    }

    /// Takes up the ghosts that have loaded, or that the user has switched.
    pub(super) fn update_rivals(&mut self, is_stale: bool, cx: &mut Context) {
        let has_changed = self.rivals.update(cx);
        if has_changed {
            self.give_practice_its_models();
        }
        let newly_chosen = self.rivals.newly_chosen.take();
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        if let Some(review) = &mut self.review {
            if let Some(rival) = newly_chosen {
                review.compare_with(rival, &attempt.viewer.playback);
            }
        } else if has_changed || is_stale {
            self.rivals.apply_to(&mut attempt.viewer.ghosts, cx);
            self.are_ghosts_aligned = false;
        }
    }

    /// Warns if the other players' keys leave the first without one that this level needs.
    pub(super) fn warn_of_missing_keys(&self, cx: &Context) {
        let setup = self.setup();
        let bindings = cx.input.bindings();
        let mut given_up = bindings.given_up(setup.players);
        if !given_up.is_empty() {
            let actions = V::Game::new(&setup).actions().iter();
            let needed = Vec::from_iter(actions.map(|&action| bindings.controls.id(action)));
            given_up.retain(|action| needed.contains(action));
            warn_of_given_up(&given_up, cx);
        }
    }

    /// Catches up with whatever the user has changed in the options.
    pub(super) fn resume(&mut self, cx: &mut Context) {
        // The theatre may have been opened, and a run with other players taken over.
        cx.input.set_players(self.setup().players);
        self.update_rivals(true, cx);
        if self.is_handed_over {
            return self.begin_attempt(true, cx);
        }
        if self.wanted_assists(cx) == self.assists || self.take_over.is_some() {
            return;
        }
        let attempt = self.attempt.as_ref();
        if attempt.is_some_and(|attempt| attempt.viewer.tick() == 0) {
            self.begin_attempt(true, cx);
        } else if self.review.is_none() {
            let restart = cx.input.prompt(Session::Restart);
            let message = format!("The assists change when you restart: {restart}");
            cx.notify(message);
        }
    }

    /// What a menu or this tick's actions ask for.
    pub(super) fn next_request(&mut self, cx: &Context) -> Option<Request> {
        let input = &cx.input;
        let returns_to_pause = std::mem::take(&mut self.returns_to_pause);
        if let Some(request) = self.requests.receive() {
            return Some(request);
        }
        let is_on_results = self.review.is_some();
        let wants_pause = returns_to_pause || input.pressed(Session::Pause) || input.interrupted();
        if input.pressed(Session::Restart)
            || is_on_results && input.pressed_in_own_context(Session::Restart)
        {
            Some(Request::Restart)
        } else if !is_on_results && wants_pause {
            Some(Request::Pause)
        } else if Sharing::is_pressed(input) {
            Some(Request::Share)
        } else {
            let attempt = self.attempt.as_ref()?;
            self.practice
                .requested(&attempt.viewer.playback, attempt.is_practice(), cx)
        }
    }

    /// Does what is asked. Returns the change of scene, if that takes one.
    pub(super) fn serve(&mut self, request: Request, cx: &mut Context) -> Option<Next> {
        let attempt = self.attempt.as_ref()?;
        let run = &attempt.viewer.playback;
        match request {
            Request::Restart => self.begin_attempt(true, cx),
            Request::Continue => self.wants_to_continue = true,
            Request::Leave => return Some(Next::Pop(1)),
            Request::Pause => {
                let open_library = self.tools.as_ref().map(|tools| tools.open_library);
                let pause = Pause::new(&self.requests.sender, &self.rivals.menu, open_library);
                return Some(Next::Push(Box::new(pause)));
            }
            Request::ChooseGhosts => return Some(self.rivals.menu.open()),
            Request::Share => match attempt.share_dialog() {
                Some(dialog) => return Some(Next::Push(dialog)),
                None => cx.notify("Finish a real run, and then share it"),
            },
            Request::Watch(stretch) => return self.watch(stretch, cx),
            Request::OpenPractice => {
                self.returns_to_pause = true;
                return Some(self.practice.open_menu(run, &self.requests.sender, cx));
            }
            Request::SaveState => self.practice.save_state(run, cx),
            Request::Retry => self.begin_try(cx),
            Request::LoadState(slot) => {
                self.practice.select_slot(slot);
                self.begin_try(cx);
            }
            Request::Practise(checkpoint) => {
                self.practice.select_checkpoint(checkpoint);
                self.begin_try(cx);
            }
            Request::PractiseStretch(stretch) => {
                let rival = self.review.as_ref()?.rival()?;
                self.practice.select_stretch(run, stretch, rival);
                self.begin_try(cx);
            }
        }
        None
    }

    fn watch(&self, stretch: Option<Stretch>, cx: &Context) -> Option<Next> {
        let run = self.attempt.as_ref()?.to_replay(cx);
        let rival = self.review.as_ref()?.rival().map(Ghost::shown);
        let theatre = (self.tools.as_ref()?.open_theatre)(run, rival, stretch);
        Some(Next::Push(theatre))
    }

    /// Begins a try from practice's start. The first one ends the real attempt.
    fn begin_try(&mut self, cx: &mut Context) {
        if !self.attempt.as_ref().is_some_and(Attempt::is_practice) {
            self.end_attempt(cx);
            self.attempt = Some(self.new_attempt(cx));
        }
        if let Some(attempt) = &mut self.attempt {
            self.practice.begin_try(attempt, cx);
            let ghosts = &mut attempt.viewer.ghosts;
            ghosts.own = self.practice.rival().or(self.ghosts.own.as_ref()).cloned();
            self.rivals.apply_to(ghosts, cx);
            self.are_ghosts_aligned = false;
        }
    }

    /// Returns the change of scene that the game wants, if the attempt ends in this tick.
    pub(super) fn update_attempt(&mut self, cx: &mut Context) -> Option<Next> {
        let attempt = self.attempt.as_mut()?;
        if attempt.is_practice() && !self.are_ghosts_aligned {
            self.are_ghosts_aligned = self.practice.align_ghosts(&mut attempt.viewer.ghosts);
        }
        let has_played = attempt.update(cx);
        self.live_delta.update(&attempt.viewer);
        if !has_played {
            return None;
        }
        if attempt.is_practice() {
            self.practice.follow(attempt, &self.rivals.splits, cx);
            return None;
        }
        if !self.is_uncounted && attempt.viewer.tick() == 1 {
            self.livesplit.start(&self.rivals.splits, cx);
        }
        self.is_uncounted = true;
        if !attempt.marks.is_empty() {
            self.livesplit.abandon();
        }
        self.livesplit
            .follow(attempt.viewer.tick(), attempt.new_split());
        if !attempt.run().state().is_over() {
            return None;
        }
        let next = self.hand_over(cx);
        if next.is_none() && !self.options.skips_results {
            self.open_review();
        }
        self.count_attempt();
        next
    }
}
