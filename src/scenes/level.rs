//! The stock play scene, with what a pack adds: dialogue, results and progress.

use std::collections::BTreeSet;

use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::files::Data;
use reprise_engine::replay::{LevelRef, Mark, is_stock};
use reprise_engine::sim::{Setup, Simulation};
use reprise_engine::stock::{Play, PlayOptions};
use reprise_engine::value::Name;

use super::dialogue::Dialogue;
use super::ending::Ending;
use super::play_wrapper::forward_to_play;
use super::results::Results;
use crate::packs::{Best, Category, Finish, LOOSE_LEVELS, Pack, PackLevel};
use crate::rules::components::Recorder;
use crate::rules::{Action, Reprise, score};
use crate::view::RepriseView;

pub(crate) struct LevelScene {
    play: Play<RepriseView>,
    pack: Pack,
    /// Where the level was in the pack when it started.
    index: usize,
    /// The dialogue to show once the level has loaded.
    pending_dialogue: Option<Name>,
    results: Option<Results>,
}

impl LevelScene {
    /// A level that was started from the command line.
    pub fn standalone(play: Play<RepriseView>, data: &Data) -> Result<Self> {
        let pack = Pack::for_one_level(play.name(), data)?;
        let plan = pack.plan();
        let level = plan.levels.first();
        let medals = level.map(PackLevel::medal_times);
        let is_duet = level.is_some_and(|level| level.needs_two);
        let play = if is_duet { play.with_players(2) } else { play };
        Ok(Self {
            play: play.with_medals(medals.unwrap_or_default()),
            pack,
            index: 0,
            pending_dialogue: None,
            results: None,
        })
    }

    /// A pack's level, with the user's upgrades and any opening dialogue not yet heard.
    pub(super) fn in_pack(pack: Pack, index: usize, players: usize, cx: &Context) -> Self {
        let level = &pack.plan().levels[index];
        let options = PlayOptions {
            players: Some(players),
            upgrades: pack.progress().upgrades_for(players),
            waits_at_start: true,
            ..PlayOptions::default()
        };
        let pending_dialogue = level
            .opening_dialogue
            .filter(|dialogue| !pack.progress().heard.contains(dialogue));
        let mut play = Play::loaded(level.source.clone(), level.data.clone(), &cx.folders.data)
            .with_options(options)
            .with_medals(level.medal_times())
            .continuing_with("Continue");
        // The author's ghost would give a puzzle away.
        let is_unsolved = level.data.uses::<Recorder>() && !pack.progress().has_finished(&level.id);
        let author_run = level.author_run().filter(|_| !is_unsolved);
        if let (Some(run), LevelRef::File(path)) = (author_run, &level.source) {
            play = play.with_author_run(run.to_replay(path, &level.data));
        }
        Self {
            play,
            pack,
            index,
            pending_dialogue,
            results: None,
        }
    }

    /// What a finish counts for. Outside the campaign, an edited level is a level of its own.
    fn level(&self) -> Option<PackLevel> {
        let plan = self.pack.plan();
        let source = self.play.name();
        let listed = plan
            .index_of(source, self.index)
            .map(|index| &plan.levels[index]);
        let played = self.play.setup().level;
        if plan.is_campaign || listed.is_some_and(|level| level.data == played) {
            return listed.cloned();
        }
        Some(PackLevel::new(source.clone(), played))
    }

    /// The record that this run competes with.
    fn best(&self) -> Option<Best> {
        let level = self.level()?;
        let setup = self.play.setup();
        // The level may have been edited since the plan was read.
        if setup.level != level.data {
            return None;
        }
        let category = Category::of(setup.players, &setup.upgrades);
        self.pack.progress().best(&level, category).cloned()
    }

    /// Gives the play scene the record's splits to compare with.
    fn refresh_record_splits(&mut self) {
        let splits = self.best().map(|best| best.landmarks());
        self.play.set_best_splits(splits.unwrap_or_default());
    }

    fn update_results(&mut self, cx: &mut Context) {
        if !self.play.has_results() {
            self.results = None;
        } else if let Some(results) = &mut self.results {
            results.update(cx);
        } else {
            self.results = self.record_finish(cx);
            self.refresh_record_splits();
        }
    }

    /// Adds the finished run to the user's progress, and returns its results card.
    ///
    /// An assisted run sets no record, but still counts as finished. A sandbox run does neither.
    fn record_finish(&self, cx: &Context) -> Option<Results> {
        let attempt = self.play.attempt()?;
        let setup = &attempt.setup;
        let state = attempt.run().state();
        let level = self.level();
        let level = level.as_ref();
        let is_edited_campaign_level = |level: &PackLevel| {
            self.pack.plan().is_campaign
                && !is_stock::<Reprise>(&level.id, &setup.level, &cx.folders.data)
        };
        let unranked_reason = match level {
            Some(level) => why_unranked(setup, &attempt.marks).or_else(|| {
                is_edited_campaign_level(level).then_some("An edited level sets no record")
            }),
            // A bundled level outside the campaign has no records, and so nothing to explain.
            None => Some(""),
        };
        let best_ticks = self.best().map(|best| best.ticks);
        let owns_tape = level.is_some_and(|level| self.pack.progress().has_found_tape(&level.id));
        let results = Results::new(
            &setup.level.name,
            state,
            level,
            owns_tape,
            best_ticks,
            unranked_reason,
        );

        if let Some(level) = level
            && !setup.sandbox
        {
            let mut finish = Finish {
                level_id: level.id.clone(),
                coins: score(state).coins,
                has_tape: score(state).secrets > 0,
                category: Category::of(setup.players, &setup.upgrades),
                time: None,
            };
            let is_fastest = best_ticks.is_none_or(|best_ticks| state.tick() <= best_ticks);
            if unranked_reason.is_none() && is_fastest {
                let playback = &attempt.viewer.playback;
                let time =
                    playback.landmarks(|landmarks| Best::new(level, state.tick(), landmarks));
                finish.time = Some(time);
            }
            self.pack
                .change_progress(cx, move |progress| progress.add_finish(&finish));
        }
        Some(results)
    }

    /// The next level, or else the ending if the pack has one after this level.
    fn next_scene(&self, cx: &Context) -> Option<Box<dyn Scene>> {
        let pack = self.pack.clone();
        let plan = pack.plan();
        let index = plan.index_of(self.play.name(), self.index)?;
        let dialogue = plan.levels[index].ending_dialogue;
        let next = plan.next_level(index);
        let is_users_pack = !plan.is_campaign && plan.name != LOOSE_LEVELS;
        if dialogue.is_some() || next.is_none() && is_users_pack {
            return Some(Box::new(Ending::new(pack, index)));
        }
        // Going back to the list shows the side story that this level has opened.
        let side_story = plan.unseen_side_story(&pack.progress());
        let opened_by = side_story.and_then(|first| plan.levels[first].opens_after.as_ref());
        if opened_by == Some(&plan.levels[index].id) {
            return None;
        }
        let players = self.play.setup().players;
        Some(Box::new(Self::in_pack(pack, next?, players, cx)))
    }

    /// The dialogue that starts in this tick: the level's opening, or a talk with a friend.
    fn start_dialogue(&mut self, cx: &Context) -> Option<Dialogue> {
        let attempt = self.play.attempt()?;
        if let Some(dialogue) = self.pending_dialogue.take() {
            self.pack.change_progress(cx, move |progress| {
                progress.heard.insert(dialogue);
            });
            return Some(Dialogue::named(dialogue, cx));
        }
        Dialogue::with_friend(attempt.run(), cx)
    }
}

/// Why a run can set no record on any level, or `None` if it can set one.
fn why_unranked(setup: &Setup<Reprise>, marks: &BTreeSet<Mark>) -> Option<&'static str> {
    if setup.sandbox {
        Some("A sandbox run sets no record")
    } else if marks.contains(&Mark::Rewound) {
        Some("A rewound run sets no record")
    } else if marks.contains(&Mark::Assisted) {
        Some("An assisted run sets no record")
    } else if !marks.is_empty() {
        Some("A slowed run sets no record")
    } else if setup.players > 1 && !setup.upgrades.is_empty() {
        Some("Two with upgrades set no record")
    } else if setup.seed != Reprise::default_seed(&setup.level) {
        Some("Another seed sets no record")
    } else {
        None
    }
}

impl Scene for LevelScene {
    forward_to_play!();

    fn load(&mut self, cx: &mut Context) {
        self.pack.load_progress(cx);
        self.refresh_record_splits();
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if cx.input.would_have_pressed(Action::Jump) {
            self.play.confirm_results();
        }
        if let Some(dialogue) = self.start_dialogue(cx) {
            return Next::Push(Box::new(dialogue));
        }
        let next = self.play.update(cx);
        if self.play.wants_to_continue() {
            return self.next_scene(cx).map_or(Next::Pop(1), Next::Replace);
        }
        // A new attempt may be on an edited level, or a best may have been carried over by now.
        let attempt = self.play.attempt();
        if attempt.is_some_and(|attempt| attempt.run().state().tick() == 1) {
            self.refresh_record_splits();
        }
        self.update_results(cx);
        next
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.play.draw_without_card(cx, canvas, blend);
        if let Some(results) = &self.results
            && self.play.has_results()
        {
            results.draw(canvas);
        }
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
    }
}
