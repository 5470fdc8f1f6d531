//! Practice: saved states, starts at checkpoints and stretches, and the panel with its timer.

mod checkpoints;
mod timer;

use std::sync::Arc;

use checkpoints::{Checkpoint, checkpoints_of};
use timer::{FinishLine, Line, Origin, SegmentTimer};

use super::live_delta::offset_at_same_place;
use super::{Attempt, Request};
use crate::app::{Context, Next};
use crate::draw::{Canvas, Color, Text};
use crate::replay::{Pace, Playback, Splits, Stretch, segment_name};
use crate::sim::{Action, Setup, Simulation, clock};
use crate::stock::{Ghost, Ghosts, Session, View};
use crate::ui::{CONFIRM_SOUND, Question, Sender, draw_hints, wrap_index};
use crate::value::{Rect, Vec2};

crate::actions! {
    /// The actions of practice. Like [`Session`]'s, they never reach the world.
    pub enum Practise in "play" { SaveState, LoadState, NextSlot, LastCheckpoint, NextCheckpoint }
    optional: [SaveState, LoadState, NextSlot, LastCheckpoint, NextCheckpoint];
}

pub(in crate::stock) const PRACTICE_BINDINGS: &str = r#"(play: {
    SaveState: ["Num1", "Pad:LeftThumb"],
    LoadState: ["Num2", "Pad:RightThumb"],
    NextSlot: ["Num3"],
    LastCheckpoint: ["Num4"],
    NextCheckpoint: ["Num5"],
})"#;

const SLOT_COUNT: usize = 4;
const PANEL_CORNER: Vec2 = Vec2::new(5, 30);
const PANEL_WIDTH: i32 = 96;

/// Where tries begin.
struct Start<S: Simulation> {
    name: String,
    /// A run, at the tick to begin from.
    playback: Playback<S>,
    origin: Origin,
    /// Only a stretch has these two.
    finish_line: Option<FinishLine>,
    rival: Option<Ghost<S>>,
}

/// All that practice keeps for one setup, also across real attempts.
pub(super) struct Practice<S: Simulation> {
    setup: Setup<S>,
    slots: [Option<Arc<Start<S>>>; SLOT_COUNT],
    slot: usize,
    /// Whatever was last saved or chosen, which LoadState goes back to.
    start: Option<Arc<Start<S>>>,
    /// The best run and the level's own, played on this setup for their checkpoints.
    models: Vec<Playback<S>>,
    /// The latest of the attempts that passed most checkpoints.
    furthest: Playback<S>,
    /// Where the current try began.
    tried: Option<Arc<Start<S>>>,
    origin_count: u32,
    timer: SegmentTimer,
}

impl<S: Simulation> Practice<S> {
    pub fn new(setup: Setup<S>) -> Self {
        Self {
            furthest: Playback::empty(&setup),
            setup,
            slots: Default::default(),
            slot: 0,
            start: None,
            models: Vec::new(),
            tried: None,
            origin_count: 0,
            timer: SegmentTimer::default(),
        }
    }

    pub fn set_models<'a>(&mut self, runs: impl Iterator<Item = &'a Playback<S>>) {
        let replay = |run: &Playback<S>| Playback::of_inputs(run.inputs().clone(), &self.setup);
        self.models = runs.map(replay).collect();
    }

    /// Keeps the checkpoints that a run has passed so far.
    pub fn learn_from(&mut self, run: &Playback<S>) {
        if checkpoints_of(run).len() >= checkpoints_of(&self.furthest).len().max(1) {
            self.furthest = run.branch();
        }
    }

    fn checkpoints(&self) -> Vec<Checkpoint<'_, S>> {
        checkpoints::merged(self.models.iter().chain([&self.furthest]))
    }

    fn checkpoint_name(&self, number: usize) -> String {
        match number {
            _ if self.setup.series.is_some() => segment_name(&self.setup, number, false),
            0 => "Start".to_owned(),
            _ => segment_name(&self.setup, number - 1, false),
        }
    }

    /// What this tick's actions ask for. `run` is the one that is being played.
    pub fn requested(
        &mut self,
        run: &Playback<S>,
        is_practice: bool,
        cx: &Context,
    ) -> Option<Request> {
        // The results are a menu, in which these actions work too.
        let is_pressed = |&action: &Practise| {
            cx.input.pressed_if_known(action) || cx.input.would_have_pressed(action)
        };
        let action = Practise::ALL.iter().copied().find(is_pressed)?;
        self.learn_from(run);
        let number = self.current_checkpoint(run, is_practice);
        let count = self.checkpoints().len() + 1;
        match action {
            Practise::SaveState => Some(Request::SaveState),
            Practise::LoadState if self.start.is_some() => Some(Request::Retry),
            Practise::LoadState => Some(Request::Practise(number)),
            // In a real attempt, the last checkpoint is the one that it has just passed.
            Practise::LastCheckpoint if !is_practice => Some(Request::Practise(number)),
            Practise::LastCheckpoint => Some(Request::Practise(wrap_index(number, -1, count))),
            Practise::NextCheckpoint => Some(Request::Practise(wrap_index(number, 1, count))),
            Practise::NextSlot => {
                self.select_slot(wrap_index(self.slot, 1, SLOT_COUNT));
                let content = self.slots[self.slot]
                    .as_ref()
                    .map(|start| start.playback.tick());
                let content = content.map_or("empty".to_owned(), clock);
                let message = format!("Slot {}: {content}", self.slot + 1);
                cx.notify(message);
                None
            }
        }
    }

    /// The number of the checkpoint that is being practised, or else of the last that `run` passed.
    fn current_checkpoint(&self, run: &Playback<S>, is_practice: bool) -> usize {
        let place = match self.start.as_ref().map(|start| start.origin) {
            Some(Origin::Split(place)) if is_practice => place,
            _ => checkpoints_of(run)
                .last()
                .map(|checkpoint| checkpoint.place),
        };
        let index = self
            .checkpoints()
            .iter()
            .position(|known| Some(known.place) == place);
        index.map_or(0, |index| index + 1)
    }

    /// Opens the list of all that can be practised.
    pub fn open_menu(
        &mut self,
        run: &Playback<S>,
        requests: &Sender<Request>,
        cx: &Context,
    ) -> Next {
        self.learn_from(run);
        let mut answers = Vec::new();
        for number in 0..=self.checkpoints().len() {
            answers.push((self.checkpoint_name(number), Request::Practise(number)));
        }
        for (slot, start) in self.slots.iter().enumerate() {
            if let Some(start) = start {
                answers.push((start.name.clone(), Request::LoadState(slot)));
            }
        }
        if !run.run().state().is_over() {
            answers.push(("Save a state here".to_owned(), Request::SaveState));
        }
        let mut lines = vec!["Practice sets no record.".to_owned()];
        let prompt = |action| cx.input.prompt_if_known(action);
        if let (Some(save), Some(load)) = (prompt(Practise::SaveState), prompt(Practise::LoadState))
        {
            lines.push(format!(
                "In play, {save} saves a state and {load} loads it."
            ));
        }
        Question::new("Practice", lines, answers, requests).ask()
    }

    /// Saving is not practice: the run can still set a record, until a state is loaded.
    pub fn save_state(&mut self, run: &Playback<S>, cx: &mut Context) {
        if run.run().state().is_over() {
            return;
        }
        let name = format!("Slot {}, {}", self.slot + 1, clock(run.tick()));
        cx.play_sound(CONFIRM_SOUND);
        cx.notify(format!("Saved: {name}"));
        self.slots[self.slot] = Some(Arc::new(Start {
            name,
            playback: run.branch(),
            origin: self.new_origin(),
            finish_line: None,
            rival: None,
        }));
        self.select_slot(self.slot);
    }

    pub fn select_slot(&mut self, slot: usize) {
        self.slot = slot;
        if let Some(start) = &self.slots[slot] {
            self.start = Some(Arc::clone(start));
            self.timer.forget_last();
        }
    }

    pub fn select_checkpoint(&mut self, number: usize) {
        let checkpoints = self.checkpoints();
        let checkpoint = number
            .checked_sub(1)
            .and_then(|index| checkpoints.get(index));
        self.select(Start {
            name: self.checkpoint_name(number),
            playback: checkpoint.map_or_else(|| Playback::empty(&self.setup), Checkpoint::playback),
            origin: Origin::Split(checkpoint.map(|checkpoint| checkpoint.place)),
            finish_line: None,
            rival: None,
        });
    }

    /// Selects a stretch of `run`, with that run's own time through it as the first to beat.
    pub fn select_stretch(&mut self, run: &Playback<S>, stretch: Stretch, rival: &Ghost<S>) {
        let mut playback = run.clone();
        playback.seek(stretch.start_ticks[0]);
        let origin = self.new_origin();
        self.timer.add_time(origin, stretch.ticks[0]);
        self.select(Start {
            name: format!("From {}", clock(playback.tick())),
            playback,
            origin,
            finish_line: Some(FinishLine {
                pace: Pace::new(rival.trace(), stretch.start_ticks),
                rival_tick: stretch.end_ticks()[1],
            }),
            rival: Some(rival.shown()),
        });
    }

    fn select(&mut self, start: Start<S>) {
        self.start = Some(Arc::new(start));
        self.timer.forget_last();
    }

    fn new_origin(&mut self) -> Origin {
        self.origin_count += 1;
        Origin::Other(self.origin_count)
    }

    /// Puts an attempt at the selected start.
    pub fn begin_try<V: View<Game = S>>(&mut self, attempt: &mut Attempt<V>, cx: &mut Context) {
        self.tried = self.start.clone();
        if let Some(start) = &self.start {
            attempt.load(&start.playback, cx);
            self.timer.start(
                start.origin,
                start.playback.tick(),
                start.finish_line.clone(),
            );
        }
    }

    /// The rival that the stretch in practice was lost to.
    pub fn rival(&self) -> Option<&Ghost<S>> {
        self.tried.as_ref()?.rival.as_ref()
    }

    /// Sets each ghost's clock so that it began this try level with the player.
    ///
    /// Returns `false` if the track of any is not ready yet.
    pub fn align_ghosts(&self, ghosts: &mut Ghosts<S>) -> bool {
        let mut are_aligned = true;
        for ghost in ghosts.all_mut() {
            match (ghost.track(), &self.tried) {
                (Some(track), Some(start)) => {
                    ghost.offset_ticks = offset_at_same_place(track, &start.playback);
                }
                _ => are_aligned = false,
            }
        }
        are_aligned
    }

    /// Follows a tick that has just been played.
    pub fn follow<V: View<Game = S>>(
        &mut self,
        attempt: &Attempt<V>,
        splits: &Splits,
        cx: &mut Context,
    ) {
        if self.timer.follow(attempt, splits) {
            cx.play_sound(CONFIRM_SOUND);
        }
    }

    pub fn draw<V: View<Game = S>>(
        &self,
        attempt: &Attempt<V>,
        splits: &Splits,
        cx: &Context,
        canvas: &mut Canvas,
    ) {
        let mut lines = self.timer.lines(attempt.viewer.tick(), splits);
        if let Some(start) = &self.tried
            && let Some(line) = &start.finish_line
        {
            lines.push(Line::of_ghost(line.rival_tick - line.pace.rival_tick));
        }
        let size = Vec2::new(PANEL_WIDTH, 21 + 8 * lines.len() as i32);
        canvas.rounded(Rect::at(PANEL_CORNER, size), Color::INK.alpha(200));
        let mut pen = PANEL_CORNER + Vec2::new(4, 4);
        canvas.text("Practice", pen, Text::new(Color::HIGHLIGHT));
        pen.y += 8;
        let name = self.start.as_ref().map_or("", |start| &start.name);
        canvas.text_within(name, pen, PANEL_WIDTH - 8, Text::new(Color::TEXT));
        for line in lines {
            pen.y += 8;
            line.draw(pen, canvas);
        }
        let is_idle = attempt.is_waiting || attempt.run().state().is_over();
        if is_idle && cx.input.is_in::<Session>() {
            draw_practice_hints(cx, canvas);
        }
    }
}

fn draw_practice_hints(cx: &Context, canvas: &mut Canvas) {
    let mut hints = Vec::new();
    if cx.input.knows(Practise::LoadState) {
        let checkpoints = cx
            .input
            .prompt_pair(Practise::LastCheckpoint, Practise::NextCheckpoint);
        hints.extend([
            (cx.input.prompt(Practise::LoadState), "try again"),
            (cx.input.prompt(Practise::SaveState), "save"),
            (cx.input.prompt(Practise::NextSlot), "slot"),
            (checkpoints, "checkpoint"),
        ]);
    }
    hints.push((cx.input.prompt(Session::Restart), "real run"));
    draw_hints(canvas, 5, &hints);
}
