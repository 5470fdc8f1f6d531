use std::path::Path;

use super::{Stage, Theatre, View, hints};
use crate::engine::app::{Context, Next, Scene, Topic, announce};
use crate::engine::draw::{Anchor, Canvas, Color, Text};
use crate::engine::files::{Data, Live};
use crate::engine::replay::{Against, Opened, Playback};
use crate::engine::sim::{Action, TICKS_PER_SECOND, clock};
use crate::engine::text::{Error, Result, count};
use crate::engine::value::{Name, Rect};

/// In percent.
const SPEEDS: [u32; 10] = [10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400];
const FULL_SPEED: usize = 3;
const SKIP_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Shows a replay. Its frames take the path that live ones do, and live input never joins them.
///
/// When the file or its linked level is saved, it is reloaded at the same tick.
pub struct Watch<V: View> {
    live: Live<Loaded<V::Game>>,
    playback: Playback<V::Game>,
    stage: Stage<V>,
    /// What is yet to be said about the file.
    cut: Option<Error>,
    has_warned_of_desync: bool,
    is_paused: bool,
    speed: usize,
    /// Percent of the next tick that has passed.
    owed: u32,
}

type Loaded<S> = (Playback<S>, Option<Error>);

impl<V: View> Watch<V> {
    /// Opens a replay of either form.
    pub fn new(path: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let mut live = Live::spawn(data, move |data| {
            data.watch(&path);
            let opened = Opened::<V::Game>::open(&path)?;
            let setup = opened.setup(data, &Against::ItsOwn)?;
            Ok((Playback::new(opened.replay, &setup), opened.cut))
        });
        let (playback, cut) = live.first()?;
        let stage = Stage::new(playback.run());
        Ok(Self {
            live,
            playback,
            stage,
            cut,
            has_warned_of_desync: false,
            is_paused: false,
            speed: FULL_SPEED,
            owed: 0,
        })
    }

    fn tick(&self) -> u32 {
        self.playback.run().state().tick()
    }

    fn seek(&mut self, tick: u32) {
        self.playback.seek(tick);
        self.stage = Stage::new(self.playback.run());
    }

    fn step(&mut self, cx: &mut Context) {
        self.stage.remember(self.playback.run());
        let has_stepped = self.playback.step();
        self.stage.view.update(self.playback.run(), cx);
        let state = self.playback.run().state();
        if has_stepped && (state.finished() || state.tick() == self.playback.length()) {
            let (ticks, outcome, hash) = (count(state.tick(), "tick"), state.outcome(), state.hash_text());
            announce(format_args!("Watched to the end: {ticks}, {outcome}, hash {hash}"));
        }
    }

    fn follow_file(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok((playback, cut))) => {
                let tick = self.tick();
                (self.playback, self.cut, self.has_warned_of_desync) = (playback, cut, false);
                self.seek(tick);
                cx.notices.mended(Topic::Replay);
                cx.notices.teller.toast("Reloaded the replay");
            }
            Some(Err(error)) => {
                cx.notices.fault(Topic::Replay, error, "The last good replay stays until this is mended.")
            }
            None => {}
        }
        self.playback.collect();
        self.cut.take().into_iter().for_each(|cut| cx.notices.teller.warn(&cut));
        if let Some(tick) = self.playback.first_bad_tick().filter(|_| !self.has_warned_of_desync) {
            self.has_warned_of_desync = true;
            cx.notices.teller.warn(&Error::new(format_args!("the replay's checksums fail from tick {tick}")));
        }
    }
}

impl<V: View> Scene for Watch<V> {
    fn context(&self) -> &'static str {
        Theatre::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.follow_file(cx);
        for &action in Theatre::ALL {
            let repeats = !matches!(action, Theatre::Pause | Theatre::Restart | Theatre::Leave);
            if !(cx.input.pressed(action) || (repeats && cx.input.repeated(action))) {
                continue;
            }
            self.is_paused |= matches!(action, Theatre::StepBack | Theatre::StepForward);
            match action {
                Theatre::Pause => self.is_paused ^= true,
                Theatre::StepBack => self.seek(self.tick().saturating_sub(1)),
                Theatre::StepForward => self.step(cx),
                Theatre::SkipBack => self.seek(self.tick().saturating_sub(SKIP_TICKS)),
                Theatre::SkipForward => self.seek(self.tick() + SKIP_TICKS),
                Theatre::Slower => self.speed = self.speed.saturating_sub(1),
                Theatre::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                Theatre::Restart => self.seek(0),
                Theatre::Leave => return Next::Pop(1),
            }
        }
        if !self.is_paused {
            self.owed += SPEEDS[self.speed];
            (0..self.owed / 100).for_each(|_| self.step(cx));
            self.owed %= 100;
        }
        Next::Stay
    }

    fn music(&self) -> Option<Name> {
        self.stage.view.music(self.playback.run().rules())
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let speed = f64::from(SPEEDS[self.speed]) / 100.0;
        let blend = if self.is_paused { 1.0 } else { (f64::from(self.owed) / 100.0 + blend * speed).min(1.0) };
        self.stage.draw(self.playback.run(), cx, canvas, blend);

        let canvas = &mut canvas.finer();
        let (screen, tick, length) = (canvas.bounds().max, self.tick(), self.playback.length());
        let top = screen.y - 30;
        canvas.fill(Rect::new(0, top, screen.x + 1, 31), Color::INK.alpha(220));
        let along = |tick: u32| (i64::from(screen.x) * i64::from(tick.min(length)) / i64::from(length.max(1))) as i32;
        canvas.fill(Rect::new(0, top, screen.x, 2), Color::BORDER);
        canvas.fill(Rect::new(0, top, along(tick), 2), Color::HIGHLIGHT);
        if let Some(bad) = self.playback.first_bad_tick() {
            canvas.fill(Rect::new(along(bad) - 2, top - 3, 2, 5), Color::BAD);
        }
        let mode = match (self.is_paused, tick == length) {
            (_, true) => "The end".to_owned(),
            (true, _) => "Paused".to_owned(),
            _ => format!("▶ {speed}×"),
        };
        canvas.text(
            &format!("{mode}    {} / {}    tick {tick}", clock(tick), clock(length)),
            (5, top + 7),
            Text::new(Color::TEXT),
        );
        let held: Vec<&str> = self.playback.run().state().input().actions().map(Action::name).collect();
        canvas.text(&held.join("  "), (screen.x - 5, top + 7), Text::new(Color::HIGHLIGHT).anchored(Anchor::TopRight));

        let pair = |one, other| cx.input.prompt_pair(one, other);
        let prompts = [
            (cx.input.prompt(Theatre::Pause), if self.is_paused { "play" } else { "pause" }),
            (pair(Theatre::StepBack, Theatre::StepForward), "step"),
            (pair(Theatre::SkipBack, Theatre::SkipForward), "skip"),
            (pair(Theatre::Slower, Theatre::Faster), "speed"),
            (cx.input.prompt(Theatre::Restart), "start"),
            (cx.input.prompt(Theatre::Leave), "leave"),
        ];
        hints(canvas, top + 18, &prompts);
    }
}
