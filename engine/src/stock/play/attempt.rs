//! One live run, and its recording.

use std::collections::BTreeSet;

use crate::app::{Context, Scene};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::replay::{
    AttemptSummary, Destination, Header, Landmark, LandmarkKind, LevelRef, LoadedReplay, Mark,
    Playback, RecordingPath, segment_name,
};
use crate::sim::{Frame, Run, Setup, Simulation, State, TICKS_PER_SECOND};
use crate::stock::recorder::Recording;
use crate::stock::share::ShareDialog;
use crate::stock::{Ghosts, Recorder, Session, View, Viewer, draw_winding_tape};
use crate::time;
use crate::ui::MOVE_SOUND;
use crate::value::Name;

/// How long each number of the countdown before a take-over shows.
const BEAT_TICKS: u32 = TICKS_PER_SECOND / 2;
const COUNTDOWN_TICKS: u32 = 3 * BEAT_TICKS;
/// Rewinding starts at the speed of play, and gains as much again each second, up to this multiple.
const MAX_REWIND_SPEED: u32 = 4;
const REWIND_TINT: Color = Color::rgb(0x30_48a0);
/// How long a whole-game run rests at the start of each later level, with its clock stopped.
const REST_TICKS: u32 = 2 * TICKS_PER_SECOND / 3;
/// The first part of that rest uncovers the level.
const CURTAIN_TICKS: u32 = 14;

/// The start of a replay, for a player to go on from.
pub(crate) struct TakeOver<S: Simulation> {
    pub setup: Setup<S>,
    /// The replay, at the tick where the player takes over.
    pub playback: Playback<S>,
    pub marks: BTreeSet<Mark>,
}

/// One run of a level, from its start until it is finished, restarted or left.
///
/// All the tries of some practice are one attempt, whose recording holds the last of them.
#[doc(hidden)]
pub struct Attempt<V: View> {
    pub setup: Setup<V::Game>,
    pub viewer: Viewer<V>,
    pub marks: BTreeSet<Mark>,
    level: LevelRef,
    destination: Destination,
    /// There is no recorder during the countdown, or once the run has finished.
    recorder: Option<Recorder<V::Game>>,
    recorded_to: RecordingPath,
    /// How long it is until the player takes over.
    countdown_ticks: u32,
    /// How long Rewind has been held.
    rewinding_ticks: u32,
    /// Whether the world stands still until the player's first action.
    pub(super) is_waiting: bool,
    /// How much longer even an action does not end the wait.
    resting_ticks: u32,
    /// Where the last try ended, which the recording holds until the next one begins.
    last_try_end: Option<State<V::Game>>,
}

impl<V: View> Attempt<V> {
    pub(super) fn new(
        setup: Setup<V::Game>,
        level: LevelRef,
        destination: Destination,
        ghosts: Ghosts<V::Game>,
    ) -> Self {
        let viewer = Viewer::new(Playback::empty(&setup), ghosts);
        let is_assisted = !setup.assists.is_empty();
        Self {
            setup,
            viewer,
            marks: BTreeSet::from_iter(is_assisted.then_some(Mark::Assisted)),
            level,
            destination,
            recorder: None,
            recorded_to: RecordingPath::default(),
            countdown_ticks: 0,
            rewinding_ticks: 0,
            is_waiting: false,
            resting_ticks: 0,
            last_try_end: None,
        }
    }

    /// Starts the attempt with a countdown, during which the replay plays up to the take-over.
    pub(super) fn begin_take_over(&mut self, take_over: &TakeOver<V::Game>, cx: &mut Context) {
        self.viewer.playback = take_over.playback.branch();
        self.marks.extend(&take_over.marks);
        self.countdown_ticks = COUNTDOWN_TICKS;
        let start = take_over.playback.tick().saturating_sub(COUNTDOWN_TICKS);
        self.viewer.seek(start, cx);
    }

    /// Begins a try of practice from where `start` is.
    pub(super) fn load(&mut self, start: &Playback<V::Game>, cx: &mut Context) {
        if self.recorder.is_some() && self.last_try_end.is_none() {
            self.last_try_end = Some(self.run().state().clone());
        }
        self.marks.insert(Mark::Practice);
        self.viewer.playback = start.branch();
        self.viewer.seek(start.tick(), cx);
        self.viewer.ghosts.start_tick = start.tick();
        self.is_waiting = true;
        self.resting_ticks = 0;
    }

    pub fn run(&self) -> &Run<V::Game> {
        self.viewer.run()
    }

    pub(super) fn is_practice(&self) -> bool {
        self.marks.contains(&Mark::Practice)
    }

    /// The split or the finish that the last tick reached.
    pub(super) fn new_split(&self) -> Option<LandmarkKind> {
        self.viewer.playback.landmarks(|all| {
            let is_new = |landmark: &&Landmark| landmark.tick >= self.viewer.tick();
            let mut new = all.iter().rev().take_while(is_new);
            let split = new.find(|landmark| landmark.kind != LandmarkKind::Death)?;
            (split.tick == self.viewer.tick()).then_some(split.kind)
        })
    }

    pub(super) fn summary(&self) -> AttemptSummary {
        let is_fair = self.marks.is_empty();
        let playback = &self.viewer.playback;
        playback.landmarks(|all| AttemptSummary::of_landmarks(all, playback.tick(), is_fair))
    }

    /// The run as the theatre takes it, with no wait for its file.
    pub(super) fn to_replay(&self, cx: &Context) -> LoadedReplay<V::Game> {
        let unrecorded = || cx.folders.home.replays().join("run.replay");
        let path = self.recorded_to.get().cloned().unwrap_or_else(unrecorded);
        let mut header = Header::pinned_to(self.level.name_in(&path), &self.setup);
        header.marks = self.marks.clone();
        header.set_recorded(&time::local_now());
        let inputs = self.viewer.playback.inputs().clone();
        LoadedReplay {
            path,
            header,
            level: self.level.clone(),
            setup: self.setup.clone(),
            playback: Playback::of_inputs(inputs, &self.setup),
            truncation: None,
        }
    }

    pub(super) fn begin_recording(&mut self, cx: &Context) {
        let recording = Recording {
            level: self.level.clone(),
            setup: self.setup.clone(),
            inputs: self.viewer.playback.inputs().clone(),
            marks: self.marks.clone(),
            destination: self.destination.clone(),
        };
        let recorder = Recorder::of(recording, cx);
        self.recorded_to = recorder.writer.path.clone();
        self.recorder = Some(recorder);
    }

    pub(super) fn end_recording(&mut self, cx: &Context) {
        if let Some(recorder) = self.recorder.take() {
            let end = self.last_try_end.as_ref().unwrap_or(self.run().state());
            recorder.finish(end, cx);
        }
    }

    /// The dialog that shares this run, once it is over.
    pub(super) fn share_dialog(&self) -> Option<Box<dyn Scene>> {
        let can_share = self.run().state().is_over() && !self.is_practice();
        can_share.then(|| ShareDialog::<V>::of_recording(self.recorded_to.clone()))
    }

    /// Returns whether the player has played a tick.
    pub(super) fn update(&mut self, cx: &mut Context) -> bool {
        let pointer = self.viewer.presenter.world_position(cx.pointer_in(V::SIZE));
        let actions = self.run().rules().actions();
        let frame = cx
            .input
            .frame_for(self.run().state(), pointer)
            .only(actions);
        // To aim with the mouse is not yet to move.
        let is_idle = cx.input.frame(pointer).only(actions) == Frame::EMPTY;
        let can_rewind = self.recorder.is_some() && self.last_try_end.is_none();
        if self.countdown_ticks > 0 {
            self.count_down(cx);
            return false;
        }
        if can_rewind && cx.input.held(Session::Rewind) {
            self.rewind(cx);
            return false;
        }
        self.rewinding_ticks = 0;
        self.resting_ticks = self.resting_ticks.saturating_sub(1);
        let must_wait = self.is_waiting && (is_idle || self.resting_ticks > 0);
        if must_wait || self.run().state().is_over() {
            self.viewer.stand_still(cx);
            return false;
        }
        if std::mem::take(&mut self.is_waiting) && self.is_practice() {
            self.record_new_try(cx);
        }
        self.play(frame, cx);
        true
    }

    fn record_new_try(&mut self, cx: &Context) {
        match &self.recorder {
            None => self.begin_recording(cx),
            Some(recorder) if self.last_try_end.take().is_some() => {
                recorder
                    .writer
                    .replace(self.viewer.playback.inputs().clone());
            }
            Some(_) => {}
        }
    }

    fn count_down(&mut self, cx: &mut Context) {
        if self.countdown_ticks.is_multiple_of(BEAT_TICKS) {
            cx.play_sound(MOVE_SOUND);
        }
        // Near the start of a replay there are fewer ticks to show than to count.
        let ticks_to_show = self.viewer.playback.length() - self.viewer.tick();
        if ticks_to_show == self.countdown_ticks {
            self.viewer.step(cx);
        }
        self.countdown_ticks -= 1;
        if self.countdown_ticks == 0 {
            self.begin_recording(cx);
        }
    }

    fn rewind(&mut self, cx: &mut Context) {
        let speed = (1 + self.rewinding_ticks / TICKS_PER_SECOND).min(MAX_REWIND_SPEED);
        self.rewinding_ticks = self.rewinding_ticks.saturating_add(1);
        let tick = self.viewer.tick();
        if let Some(recorder) = &self.recorder
            && tick > 0
        {
            self.viewer.seek(tick.saturating_sub(speed), cx);
            recorder.writer.rewind(self.viewer.tick());
            self.marks.insert(Mark::Rewound);
        }
    }

    fn play(&mut self, frame: Frame<<V::Game as Simulation>::Action>, cx: &mut Context) {
        self.viewer.record(frame, cx);
        if self.run().state().level_tick() == 0 {
            cx.play_sound(Name::new("finish"));
            self.is_waiting = true;
            self.resting_ticks = REST_TICKS;
        }
        let Some(recorder) = &self.recorder else {
            return;
        };
        let is_slowed = cx.input.bindings().options.speed < 100;
        if is_slowed && self.marks.insert(Mark::Slowed) {
            recorder.writer.mark(Mark::Slowed);
        }
        recorder.writer.record(self.viewer.run().state());
        if self.run().state().is_over() && !self.is_practice() {
            self.end_recording(cx);
        }
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let is_rewinding = self.rewinding_ticks > 0;
        let blend = if is_rewinding { 1.0 - blend } else { blend };
        canvas.fitted(V::SIZE, |picture| self.viewer.draw(cx, picture, blend));

        let middle = SCREEN.x / 2;
        let style = |color| Text::new(color).outlined().anchored(Anchor::Top);
        if is_rewinding {
            let tint = REWIND_TINT.alpha(self.rewinding_ticks.min(10) as u8 * 8);
            draw_winding_tape(tint, self.rewinding_ticks, cx, canvas);
            canvas.text("◀◀", (middle, 30), style(Color::TEXT).zoom(3));
        } else if self.countdown_ticks > 0 {
            let is_from_start = self.viewer.playback.length() == 0;
            let heading = if is_from_start {
                "The race starts in"
            } else {
                "You take over in"
            };
            canvas.text(heading, (middle, 30), style(Color::TEXT));
            let beats = self.countdown_ticks.div_ceil(BEAT_TICKS).to_string();
            canvas.text(&beats, (middle, 41), style(Color::HIGHLIGHT).zoom(4));
        } else if self.is_waiting && !self.is_practice() {
            self.draw_wait(cx, canvas);
        }
        if !self.marks.is_empty() && !self.is_practice() && !self.run().state().is_over() {
            let style = style(Color::DIM).anchored(Anchor::TopRight);
            canvas.text("Assisted", (SCREEN.x - 8, SCREEN.y - 11), style);
        }
    }

    fn draw_wait(&self, cx: &Context, canvas: &mut Canvas) {
        let middle = SCREEN.x / 2;
        let style = |color| Text::new(color).outlined().anchored(Anchor::Top);
        if self.setup.series.is_some() {
            let name = segment_name(&self.setup, self.run().state().level_index(), false);
            canvas.text_within(&name, (middle, 40), 200, style(Color::HIGHLIGHT).zoom(2));
        }
        if cx.preferences().timer && cx.input.is_in::<Session>() {
            canvas.text(
                "The clock waits for your move",
                (middle, 8),
                style(Color::TEXT),
            );
        }
        let curtain_ticks = self
            .resting_ticks
            .saturating_sub(REST_TICKS - CURTAIN_TICKS);
        canvas
            .whole()
            .wipe(f64::from(curtain_ticks) / f64::from(CURTAIN_TICKS));
    }
}
