//! The theatre: watch a replay, scrub it, look into it, edit it, or take over from it.

mod actions;
mod bar;
mod inspector;
mod layout;
mod roll;
mod saving;
mod transport;

use std::path::Path;

pub(super) use actions::{Roll, Theatre};
use bar::Bar;
use inspector::Inspector;
use layout::Layout;
use roll::{Change, Desk, Grid, PianoRoll};
use saving::Letter;
use transport::Transport;

use super::{Ghost, Ghosts, Handover, Play, Screening, View, draw_deaths, draw_path, gap};
use crate::engine::app::{Context, Next, Scene, Topic};
use crate::engine::draw::{Canvas, Color, SCREEN};
use crate::engine::files::{Data, Live};
use crate::engine::replay::{Happening, Inputs, Mark, Playback, Route, Tape};
use crate::engine::sim::{Action, Simulation, TICKS_PER_SECOND};
use crate::engine::text::{Error, Result};
use crate::engine::ui::{Help, Mailbox};
use crate::engine::value::{Name, Rect, Vec2};

type GameAction<V> = <<V as View>::Game as Simulation>::Action;

const SKIP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const PATH_TICKS: u32 = 3 * TICKS_PER_SECOND;
const NOTES: &[&str] = &[
    "Click or drag the timeline. Click a thing in the picture to see its components.",
    "In the roll, drag over cells to paint, and over the numbers to select rows.",
    "Aim points the selected rows at the place under the pointer.",
];

/// Shows a replay. Its frames take the path that live ones do, and live input never joins them.
///
/// When the file or its linked level is saved, it is reloaded at the same tick.
pub struct Watch<V: View> {
    live: Live<Tape<V::Game>>,
    /// The replay as it is in its file.
    tape: Tape<V::Game>,
    screening: Screening<V>,
    transport: Transport,
    bar: Bar,
    roll: PianoRoll<GameAction<V>>,
    inspector: Option<Inspector>,
    /// The row of the picture that the player starts on.
    floor_y: i32,
    shows_path: bool,
    /// The coming path, while it is shown, and the tick that it is from.
    path: Option<(u32, Route)>,
    has_warned_of_desync: bool,
    is_edited: bool,
    /// Whether the file is one that this scene saved, and may save over.
    is_own_file: bool,
    /// What the next reload will bring, which is then no news.
    just_saved: Option<Inputs<GameAction<V>>>,
    leaves_once_saved: bool,
    mail: Mailbox<Letter<GameAction<V>>>,
}

impl<V: View> Watch<V> {
    /// Opens a replay of either form.
    pub fn new(path: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let mut live = Tape::follow(path.as_ref(), data);
        Ok(Self::of(live.first()?, live))
    }

    pub(super) fn of(tape: Tape<V::Game>, live: Live<Tape<V::Game>>) -> Self {
        let (transport, bar, roll, mail) = Default::default();
        let screening = Screening::<V>::new(tape.playback.clone(), Ghosts::default());
        let start = V::Game::player(screening.run().state()).map(|at| at - screening.stage.world_position(Vec2::ZERO));
        Self {
            screening,
            floor_y: start.unwrap_or_default().y,
            live,
            tape,
            transport,
            bar,
            roll,
            inspector: None,
            shows_path: false,
            path: None,
            has_warned_of_desync: false,
            is_edited: false,
            is_own_file: false,
            just_saved: None,
            leaves_once_saved: false,
            mail,
        }
    }

    pub(crate) fn tape(&self) -> &Tape<V::Game> {
        &self.tape
    }

    pub(crate) fn beside(mut self, ghosts: Ghosts<V::Game>) -> Self {
        self.screening.ghosts = ghosts;
        self
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(cx.screen, self.roll.width(), self.bar.is_shown() && Layout::bar_hides(cx.screen, self.floor_y))
    }

    fn position(&self) -> u32 {
        self.transport.position(&self.screening)
    }

    fn go_to(&mut self, tick: u32, cx: &mut Context) {
        self.transport.go_to(tick, &mut self.screening, cx);
    }

    /// While they differ from the file's, that is shown as a ghost.
    fn play_inputs(&mut self, inputs: Inputs<GameAction<V>>, tick: u32, cx: &mut Context) {
        self.is_edited = inputs != *self.tape.playback.inputs();
        if self.is_edited {
            self.screening.playback.edit(inputs);
        } else {
            self.screening.playback = self.tape.playback.clone();
        }
        self.screening.ghosts.own = self.is_edited.then(|| Ghost::new("Unedited", self.tape.playback.clone()));
        self.path = None;
        self.screening.seek(tick.min(self.screening.reach()), cx);
        self.go_to(tick, cx);
    }

    fn follow_file(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok(tape)) => self.reload(tape, cx),
            Some(Err(error)) => {
                cx.notices.fault(Topic::Replay, error, "The last good replay stays until this is mended.")
            }
            None => {}
        }
        self.tape.cut.take().into_iter().for_each(|cut| cx.notices.teller.warn(&cut));
        if let Some(tick) = self.tape.playback.first_bad_tick().filter(|_| !self.has_warned_of_desync) {
            self.has_warned_of_desync = true;
            cx.notices.teller.warn(&Error::new(format_args!("the replay's checksums fail from tick {tick}")));
        }
    }

    /// Unsaved edits win over the file. Otherwise the file's change is one more step to undo.
    fn reload(&mut self, tape: Tape<V::Game>, cx: &mut Context) {
        let (tick, shown) = (self.position(), self.screening.playback.inputs().clone());
        self.roll.let_go(&shown);
        let inputs = if self.is_edited { shown.clone() } else { tape.playback.inputs().clone() };
        self.roll.history.note(&shown, &inputs);
        if self.just_saved.take().as_ref() != Some(tape.playback.inputs()) {
            self.is_own_file = false;
            cx.notices.mended(Topic::Replay);
            cx.notices.teller.toast(if self.is_edited {
                "The file changed, and your edits stay"
            } else {
                "Reloaded the replay"
            });
        }
        (self.screening.playback, self.tape, self.has_warned_of_desync) = (tape.playback.clone(), tape, false);
        self.play_inputs(inputs, tick, cx);
    }

    fn act(&mut self, action: Theatre, cx: &mut Context) -> Option<Next> {
        let (tick, is_at_end) = (self.position(), self.screening.playback.is_at_end());
        let (transport, screening) = (&mut self.transport, &mut self.screening);
        match action {
            Theatre::Pause if is_at_end && !transport.is_reversed => {
                transport.is_paused = false;
                self.go_to(0, cx);
            }
            Theatre::Pause => transport.is_paused ^= true,
            Theatre::StepBack | Theatre::ScrollUp => transport.nudge(-1, screening, cx),
            Theatre::StepForward | Theatre::ScrollDown => transport.nudge(1, screening, cx),
            Theatre::SkipBack => self.go_to(tick.saturating_sub(SKIP_TICKS), cx),
            Theatre::SkipForward => self.go_to(tick + SKIP_TICKS, cx),
            Theatre::Slower => transport.change_speed(-1),
            Theatre::Faster => transport.change_speed(1),
            Theatre::Reverse => (transport.is_reversed, transport.is_paused) = (!transport.is_reversed, false),
            Theatre::ToStart => self.go_to(0, cx),
            Theatre::ToEnd => self.go_to(u32::MAX, cx),
            Theatre::PreviousMark | Theatre::NextMark => self.go_to(self.mark_beside(action == Theatre::NextMark), cx),
            Theatre::TakeOver => return self.take_over(cx),
            Theatre::ShowGhosts => screening.ghosts.is_hidden ^= true,
            Theatre::ShowPath => self.shows_path ^= true,
            Theatre::Leave if !self.roll.is_open => {
                return Some(if self.is_edited { self.ask_to_leave() } else { Next::Pop(1) });
            }
            Theatre::PianoRoll | Theatre::Leave => {
                self.roll.let_go(screening.playback.inputs());
                self.roll.is_open ^= true;
                transport.is_paused = true;
            }
            Theatre::Help => return Some(Next::Push(Box::new(Help { context: Theatre::CONTEXT, notes: NOTES }))),
            Theatre::Click => self.inspect(cx),
        }
        None
    }

    /// The tick of the next or the last mark on the timeline, or else the timeline's end.
    fn mark_beside(&self, is_forward: bool) -> u32 {
        let (playback, tick) = (&self.screening.playback, self.position());
        let mut marks: Vec<u32> = playback.landmarks(|all| all.iter().map(|landmark| landmark.tick).collect());
        marks.extend(playback.first_bad_tick());
        // While it plays, a mark that has only just gone by is not the one that is meant.
        let passed = if self.transport.is_paused { tick } else { tick.saturating_sub(TICKS_PER_SECOND / 2) };
        match is_forward {
            true => marks.into_iter().filter(|&mark| mark > tick).min().unwrap_or(u32::MAX),
            false => marks.into_iter().filter(|&mark| mark < passed).max().unwrap_or(0),
        }
    }

    /// At tick 0 nothing is copied, so that is a plain race against the replay.
    fn take_over(&mut self, cx: &Context) -> Option<Next> {
        let (playback, header) = (self.screening.playback.clone(), &self.tape.header);
        if playback.run().state().finished() {
            cx.notices.teller.toast("The run is over here. Go back a little to take over.");
            return None;
        }
        let is_a_players = header.recorded.is_some() && !self.is_edited && playback.first_bad_tick().is_none();
        let marks = header.marks.iter().copied().chain([Mark::TakenOver]).chain((!is_a_players).then_some(Mark::Tool));
        let marks = marks.filter(|_| playback.tick() > 0).collect();
        let mut ghosts = self.screening.ghosts.clone();
        ghosts.own = Some(Ghost::new("Original", playback.clone()));
        self.transport.is_paused = true;
        let handover = Handover { setup: self.tape.setup.clone(), playback, marks };
        Some(Next::Push(Box::new(Play::<V>::taking_over(self.tape.level.clone(), handover).racing(ghosts))))
    }

    fn pointed_place(&self, layout: Layout) -> Option<Vec2> {
        layout.picture_pointer().map(|pixel| self.screening.stage.world_position(pixel))
    }

    fn inspect(&mut self, cx: &Context) {
        let layout = self.layout(cx);
        if let Some(at) = self.pointed_place(layout) {
            self.inspector =
                Inspector::open::<V>(&self.screening.stage.moment(self.screening.run(), cx, 1.0), at, layout);
        }
    }

    /// The action that was asked for in this tick, by its input or its button.
    fn asked(&mut self, layout: Layout, cx: &Context) -> Option<Theatre> {
        let moment = self.screening.stage.moment(self.screening.run(), cx, 1.0);
        let is_on_inspector = self.inspector.as_mut().is_some_and(|it| it.update::<V>(&moment, layout));
        let is_on_panel = is_on_inspector || layout.roll.contains(layout.pointer());
        let is_asked = |&action: &Theatre| match action {
            Theatre::Click | Theatre::ScrollUp | Theatre::ScrollDown if is_on_panel => false,
            _ => cx.input.pressed(action) || (action.repeats() && cx.input.repeated(action)),
        };
        let clicked = Bar::buttons(&self.transport, layout, cx).clicked(Theatre::Click, cx);
        clicked.or(Theatre::ALL.iter().copied().find(is_asked))
    }

    fn work_roll(&mut self, layout: Layout, cx: &mut Context) -> Option<Next> {
        let grid = Grid::new::<GameAction<V>>(layout);
        let asked = self.roll.asked(grid, cx);
        if asked == Some(Roll::Save) {
            return Some(self.ask_for_a_name(false));
        }
        if self.roll.is_open {
            let (tick, pointed) = (self.position(), self.pointed_place(layout));
            let player = V::Game::player(self.screening.run().state()).unwrap_or_default();
            let desk = Desk { inputs: self.screening.playback.inputs(), tick, pointed, player, grid };
            let change = self.roll.update(asked, &desk, cx).unwrap_or_else(|error| {
                cx.notices.teller.warn(&error);
                None
            });
            self.transport.is_paused |= change.is_some();
            match change {
                Some(Change { inputs: Some(inputs), tick }) => self.play_inputs(inputs, tick, cx),
                Some(Change { inputs: None, tick }) => self.go_to(tick, cx),
                None => {}
            }
        }
        None
    }

    fn follow_tick(&mut self, cx: &Context) {
        let (playback, tick) = (&self.screening.playback, self.screening.tick());
        if self.roll.is_open {
            self.roll.follow(self.position(), Grid::new::<GameAction<V>>(self.layout(cx)));
        }
        let known = self.path.take().filter(|(from, _)| *from == tick);
        self.path =
            (self.shows_path != self.roll.is_open).then(|| known.unwrap_or_else(|| (tick, playback.route(PATH_TICKS))));
    }

    /// The file's name, or what the edits have done to the finish.
    fn title(&self) -> String {
        let finish = |it: &Playback<V::Game>| {
            it.landmarks(|all| all.last().filter(|it| it.kind == Happening::Finish).map(|it| it.tick))
        };
        match [&self.tape.playback, &self.screening.playback].map(finish) {
            _ if !self.is_edited => self.tape.path.file_name().unwrap_or_default().display().to_string(),
            [Some(before), Some(now)] => format!("Edited: finishes {}", gap(now, before).0),
            [Some(_), None] if self.screening.playback.is_indexed() => "Edited: no finish".to_owned(),
            _ => "Edited".to_owned(),
        }
    }

    fn draw_picture(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Screening { stage, playback, .. } = &self.screening;
        self.screening.draw(cx, canvas, blend);
        let (world, moment) =
            (&mut canvas.seen_from(stage.view.camera(blend)), stage.moment(playback.run(), cx, blend));
        if let Some((_, route)) = &self.path {
            draw_path(route, 3, Color::INK.alpha(110), world);
            draw_path(route, 1, Color::HIGHLIGHT, world);
            draw_deaths(&route.deaths, V::extent(moment.rules), world);
        }
        if let Some(area) = self.inspector.as_ref().and_then(|inspector| inspector.area::<V>(&moment)) {
            world.outline(area.grown(1), Color::INK);
            world.outline(area, Color::HIGHLIGHT);
        }
    }
}

impl<V: View> Scene for Watch<V> {
    fn context(&self) -> &'static str {
        Theatre::CONTEXT
    }

    fn load(&mut self, cx: &mut Context) {
        self.screening.ghosts.warn_of_strangers(&self.tape.level, &self.tape.setup, &cx.notices.teller);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.follow_file(cx);
        let (layout, is_busy) = (self.layout(cx), self.transport.is_paused || self.roll.is_open);
        if let Some(tick) = self.bar.update(&self.screening.playback, layout, is_busy, cx) {
            self.go_to(tick, cx);
        }
        let next = self.read_mail(cx).or_else(|| self.work_roll(layout, cx));
        let next = next.or_else(|| self.asked(layout, cx).and_then(|action| self.act(action, cx)));
        if next.is_none() && !self.bar.is_dragged {
            self.transport.advance(&mut self.screening, cx);
        }
        self.follow_tick(cx);
        next.unwrap_or(Next::Stay)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let (layout, playback) = (self.layout(cx), &self.screening.playback);
        let blend = if self.bar.is_dragged { 1.0 } else { self.transport.blend(blend) };
        self.draw_picture(cx, &mut canvas.inset(layout.picture, layout.picture_scale), blend);
        canvas
            .inset(Rect::at(Vec2::ZERO, SCREEN * cx.screen.scale), 1)
            .fill_around(layout.picture, Color::rgb(0x10_0a18));

        let canvas = &mut canvas.finer();
        if let Some(inspector) = &self.inspector {
            inspector.draw::<V>(&self.screening.stage.moment(playback.run(), cx, 1.0), layout, canvas);
        }
        if self.roll.is_open {
            self.roll.draw(playback, self.is_edited, Grid::new::<GameAction<V>>(layout), cx, canvas);
        }
        let title = self.title();
        self.bar.draw((playback, &self.transport), &title, layout, cx, canvas);
    }

    fn music(&self) -> Option<Name> {
        self.screening.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.mended(Topic::Replay);
        if self.is_edited {
            self.rescue_edits(cx);
        }
    }
}
