//! What the theatre's own actions do.

use std::collections::BTreeSet;

use super::bar::Bar;
use super::inspector::Inspector;
use super::layout::Layout;
use super::{Study, Theatre, Watch, help};
use crate::app::{Context, Next};
use crate::files::with_suffix;
use crate::replay::{Mark, ReplayFile};
use crate::sim::{Action, TICKS_PER_SECOND};
use crate::stock::share::ShareDialog;
use crate::stock::{Ghost, Play, Sharing, TakeOver, View};
use crate::ui::Buttons;

const SKIP_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// While a replay plays, PreviousMark skips a mark that went by as recently as this.
const JUST_PASSED_TICKS: u32 = TICKS_PER_SECOND / 2;

/// What an input or a button of the bar asks for.
#[derive(Clone, Copy)]
pub(super) enum Command {
    Do(Theatre),
    Study(Study),
    Share,
}

impl<V: View> Watch<V> {
    /// Scrolls the inspector, and returns whether the pointer is on it.
    pub(super) fn update_inspector(&mut self, layout: Layout, cx: &Context) -> bool {
        let Some(inspector) = &mut self.inspector else {
            return false;
        };
        let moment = self.viewer.presenter.moment(self.viewer.run(), cx, 1.0);
        inspector.update::<V>(&moment, layout)
    }

    /// The bar's buttons. Those that come last are left out of a narrow bar.
    pub(super) fn buttons(&self, layout: Layout, cx: &Context) -> Buttons<Command> {
        let button = |action, label| Some((Command::Do(action), cx.input.prompt(action), label));
        let take_over = if self.is_race_offered() {
            "race"
        } else {
            "take over"
        };
        let other_direction = if self.transport.is_reversed {
            "forwards"
        } else {
            "backwards"
        };
        let ghosts_prompt = cx.input.prompt_if_known(Study::ChooseGhosts);
        let items = [
            button(Theatre::Pause, "play/pause"),
            button(Theatre::StepBack, "back"),
            button(Theatre::StepForward, "step"),
            button(Theatre::Slower, "slow"),
            button(Theatre::Faster, "fast"),
            button(Theatre::TakeOver, take_over),
            button(Theatre::PianoRoll, "edit"),
            button(Theatre::Help, "help"),
            ghosts_prompt.map(|prompt| (Command::Study(Study::ChooseGhosts), prompt, "ghosts")),
            Sharing::prompt(&cx.input).map(|prompt| (Command::Share, prompt, "share")),
            button(Theatre::Reverse, other_direction),
            button(Theatre::Leave, "leave"),
        ];
        Buttons::new(Bar::button_row(layout), cx, items.into_iter().flatten())
    }

    /// What was asked for in this tick, by its button or its input.
    ///
    /// While the pointer `is_on_panel`, that panel gets the clicks and the wheel.
    pub(super) fn requested_command(
        &self,
        is_on_panel: bool,
        layout: Layout,
        cx: &Context,
    ) -> Option<Command> {
        if Sharing::is_pressed(&cx.input) {
            return Some(Command::Share);
        }
        let mut studies = Study::ALL.iter().copied();
        let mut study = studies.find(|&action| cx.input.pressed_if_known(action));
        if self.roll.is_open {
            let buttons = self.grid(layout).study_buttons(cx);
            study = study.or(buttons.clicked(Theatre::Click, cx));
        }
        if let Some(study) = study {
            return Some(Command::Study(study));
        }
        let is_requested = |&action: &Theatre| match action {
            Theatre::Click | Theatre::ScrollUp | Theatre::ScrollDown if is_on_panel => false,
            _ => cx.input.pressed(action) || (action.repeats() && cx.input.repeated(action)),
        };
        let pressed = Theatre::ALL.iter().copied().find(is_requested);
        let clicked = self.buttons(layout, cx).clicked(Theatre::Click, cx);
        clicked.or(pressed.map(Command::Do))
    }

    /// Opens the dialog that shares the run, with any edits.
    pub(super) fn share(&self, cx: &Context) -> Next {
        if !self.is_edited {
            return Next::Push(ShareDialog::<V>::of_file(self.loaded.path.clone()));
        }
        let path = with_suffix(&self.loaded.path, "edit");
        let inputs = self.viewer.playback.inputs().clone();
        let mut replay = self.loaded.edited(inputs, &path);
        let setup = self.loaded.setup.clone();
        let exit = cx.exporter.exit.clone();
        Next::Push(ShareDialog::<V>::of(Box::new(move || {
            replay.restamp(&setup, &exit);
            Ok(ReplayFile::unsaved(replay, &path))
        })))
    }

    pub(super) fn run_action(&mut self, action: Theatre, cx: &mut Context) -> Option<Next> {
        let tick = self.position();
        let transport = &mut self.transport;
        let viewer = &mut self.viewer;
        match action {
            Theatre::Pause if viewer.playback.is_at_end() && !transport.is_reversed => {
                transport.is_paused = false;
                self.go_to(0, cx);
            }
            Theatre::Pause => transport.is_paused = !transport.is_paused,
            Theatre::StepBack | Theatre::ScrollUp => transport.pause_and_step(-1, viewer, cx),
            Theatre::StepForward | Theatre::ScrollDown => transport.pause_and_step(1, viewer, cx),
            Theatre::SkipBack => self.go_to(tick.saturating_sub(SKIP_TICKS), cx),
            Theatre::SkipForward => self.go_to(tick + SKIP_TICKS, cx),
            Theatre::Slower => transport.change_speed(-1),
            Theatre::Faster => transport.change_speed(1),
            Theatre::Reverse => {
                transport.is_reversed = !transport.is_reversed;
                transport.is_paused = false;
            }
            Theatre::ToStart => self.go_to(0, cx),
            Theatre::ToEnd => self.go_to(u32::MAX, cx),
            Theatre::PreviousMark => self.go_to(self.previous_mark().unwrap_or(0), cx),
            Theatre::NextMark => self.go_to(self.next_mark().unwrap_or(u32::MAX), cx),
            Theatre::TakeOver => return self.take_over(cx),
            Theatre::ShowGhosts => viewer.ghosts.is_hidden = !viewer.ghosts.is_hidden,
            Theatre::ShowPath => self.path_choice = Some(!self.shows_path()),
            Theatre::PianoRoll => self.toggle_roll(),
            Theatre::Leave if self.roll.is_open => self.toggle_roll(),
            Theatre::Leave if self.is_edited => return Some(self.ask_to_leave()),
            Theatre::Leave => return Some(Next::Pop(1)),
            Theatre::Help => {
                let help = if self.roll.is_open {
                    help::for_roll
                } else {
                    help::for_watching
                };
                return Some(Next::Push(Box::new(help(&cx.input))));
            }
            Theatre::Click => self.inspect_at_pointer(cx),
        }
        None
    }

    pub(super) fn study(&mut self, action: Study, cx: &Context) -> Option<Next> {
        self.transport.is_paused = true;
        match action {
            Study::ChooseGhosts => Some(self.rivals.menu.open()),
            Study::GoTo => Some(self.notes.ask_where_to_go()),
            Study::Marker => Some(self.notes.ask_for_marker(self.position())),
            Study::Branches => Some(self.notes.ask_about_branches()),
            Study::Improve => {
                self.start_improving(cx);
                None
            }
        }
    }

    fn toggle_roll(&mut self) {
        self.roll.end_drag(self.viewer.playback.inputs());
        self.roll.is_open = !self.roll.is_open;
        self.transport.is_paused = true;
    }

    /// The ticks that the timeline marks: the landmarks, the markers, and the start of a desync.
    fn marked_ticks(&self) -> Vec<u32> {
        let playback = &self.viewer.playback;
        let mut ticks: Vec<u32> =
            playback.landmarks(|all| all.iter().map(|landmark| landmark.tick).collect());
        ticks.extend(self.notes.markers().keys());
        ticks.extend(playback.first_bad_tick());
        ticks
    }

    fn next_mark(&self) -> Option<u32> {
        let now = self.position();
        let marks = self.marked_ticks();
        marks.into_iter().filter(|&mark| mark > now).min()
    }

    fn previous_mark(&self) -> Option<u32> {
        let mut limit = self.position();
        if !self.transport.is_paused {
            limit = limit.saturating_sub(JUST_PASSED_TICKS);
        }
        let marks = self.marked_ticks();
        marks.into_iter().filter(|&mark| mark < limit).max()
    }

    /// Whether TakeOver starts from the beginning. With the piano roll open, it never does.
    pub(super) fn is_race_offered(&self) -> bool {
        self.challenge.is_some() && !self.roll.is_open
    }

    /// Opens play at the current tick, with the replay as a ghost.
    fn take_over(&mut self, cx: &mut Context) -> Option<Next> {
        let mut ghost_name = "Original";
        if self.is_race_offered() {
            self.go_to(0, cx);
            ghost_name = "Rival";
        }
        if self.viewer.run().state().is_over() {
            let message = "The run is over here. Go back a little to take over.";
            cx.notify(message);
            return None;
        }
        self.transport.is_paused = true;
        let take_over = TakeOver {
            setup: self.loaded.setup.clone(),
            playback: self.viewer.playback.clone(),
            marks: self.take_over_marks(),
        };
        let mut ghosts = self.viewer.ghosts.clone();
        ghosts.is_race = self.is_race_offered();
        ghosts.own = Some(Ghost::new(ghost_name, self.viewer.playback.clone()));
        let level = self.loaded.level.clone();
        let play = Play::<V>::taking_over(level, take_over, self.challenge.clone());
        Some(Next::Push(Box::new(play.with_ghosts(ghosts))))
    }

    /// The marks that a run starts with if it is taken over at the current tick.
    fn take_over_marks(&self) -> BTreeSet<Mark> {
        // At tick 0 no input is copied, so that is a plain race against the replay.
        if self.viewer.tick() == 0 {
            return BTreeSet::new();
        }
        let header = &self.loaded.header;
        let mut marks = header.marks.clone();
        // A take-over is an attempt of its own, which ends at the finish.
        if marks.remove(&Mark::Practice) {
            marks.insert(Mark::Rewound);
        }
        marks.insert(Mark::TakenOver);
        let is_players_run = header.recorded.is_some()
            && !self.is_edited
            && self.viewer.playback.first_bad_tick().is_none();
        if !is_players_run {
            marks.insert(Mark::Tool);
        }
        marks
    }

    /// Opens the inspector on what the pointer is on, or closes it if nothing is there.
    fn inspect_at_pointer(&mut self, cx: &Context) {
        let layout = self.layout(cx);
        if let Some(position) = self.world_pointer(layout) {
            let moment = self.viewer.presenter.moment(self.viewer.run(), cx, 1.0);
            self.inspector = Inspector::open::<V>(&moment, position, layout);
        }
    }
}
