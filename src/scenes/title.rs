//! The title screen.

use std::path::Path;

use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN};
use reprise_engine::files::Data;
use reprise_engine::input::Menu;
use reprise_engine::replay::{Playback, ReplayFile};
use reprise_engine::sim::Setup;
use reprise_engine::stock::{ControlsScreen, Library, OptionsScreen, Presenter, View};
use reprise_engine::ui::{Choices, draw_hints};
use reprise_engine::value::{Name, Vec2};

use super::select::LevelSelect;
use super::workshop::Workshop;
use crate::packs::Pack;
use crate::rules::{Level, Reprise};
use crate::view::{RepriseView, sprite_named};

/// The menu is to the right, so that it does not hide the demo's hero.
const MENU_TOP_MIDDLE: Vec2 = Vec2::new(300, 77);
/// The levels and the runs that take turns behind the menu.
const DEMOS: [(&str, &str); 2] = [
    ("assets/title/room.ron", "assets/title/room.replay.ron"),
    ("levels/1-1.ron", "replays/1-1.replay.ron"),
];
/// How long a finished demo stays.
const PAUSE_TICKS: u32 = 50;

const MENU: &[(&str, Item)] = &[
    ("Play", Item::Play { players: 1 }),
    ("Two players", Item::Play { players: 2 }),
    // A web page can open no port, and is left by closing it.
    #[cfg(not(target_family = "wasm"))]
    ("Host", Item::Online { is_host: true }),
    #[cfg(not(target_family = "wasm"))]
    ("Join", Item::Online { is_host: false }),
    ("Controls", Item::Controls),
    ("Options", Item::Options),
    ("Replays", Item::Replays),
    ("Editor", Item::Editor),
    #[cfg(not(target_family = "wasm"))]
    ("Quit", Item::Quit),
];

#[derive(Clone, Copy)]
enum Item {
    Play {
        players: usize,
    },
    #[cfg(not(target_family = "wasm"))]
    Online {
        is_host: bool,
    },
    Controls,
    Options,
    Replays,
    Editor,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Quit,
}

/// The first screen: a menu, with a replay playing behind it.
pub(crate) struct Title {
    campaign: Pack,
    choices: Choices<Item>,
    /// The first one is playing.
    demos: Vec<Playback<Reprise>>,
    paused_ticks: u32,
    presenter: Presenter<RepriseView>,
    /// False while a scene that the menu opened covers this one.
    is_on_top: bool,
}

impl Title {
    pub fn new(data: &Data) -> Result<Self> {
        // The demos are runs of the built-in levels, whatever `--data` has made of them.
        let built_in = data.without_overlay();
        let mut demos = Vec::new();
        for (level, run) in DEMOS {
            let level = Level::read(built_in.text(level)?.root()?, Some(&built_in))?;
            let opened = ReplayFile::<Reprise>::decode(Path::new(run), built_in.bytes(run)?)?;
            demos.push(Playback::new(opened.replay, &Setup::new(level)));
        }
        Ok(Self {
            campaign: Pack::campaign(data)?,
            choices: Choices::new(MENU.iter().copied(), MENU_TOP_MIDDLE),
            presenter: Presenter::backdrop(demos[0].run()),
            demos,
            paused_ticks: 0,
            is_on_top: true,
        })
    }

    #[cfg(not(target_family = "wasm"))]
    fn go_online(&self, is_host: bool, cx: &Context) -> Next {
        use reprise_engine::stock::Online;

        let online = if is_host {
            Online::host(&cx.folders.data)
        } else {
            Ok(Online::join())
        };
        match online {
            Ok(online) => {
                let scene = super::online::keeping_progress(online, self.campaign.clone());
                Next::Push(Box::new(scene))
            }
            Err(error) => {
                cx.notices.notifier.warn(&error);
                Next::Stay
            }
        }
    }

    /// Plays one tick of the demos, silently and in a loop.
    fn step_demo(&mut self, cx: &mut Context) {
        let demo = &mut self.demos[0];
        self.presenter.save_previous_state(demo.run());
        if !demo.step() {
            self.paused_ticks += 1;
        }
        if self.paused_ticks < PAUSE_TICKS {
            cx.muted(|cx| self.presenter.view.update(demo.run(), cx));
            return;
        }
        demo.seek(0);
        self.demos.rotate_left(1);
        self.paused_ticks = 0;
        self.presenter = Presenter::backdrop(self.demos[0].run());
    }
}

impl Scene for Title {
    fn load(&mut self, cx: &mut Context) {
        self.campaign.load_progress(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.step_demo(cx);
        let chosen = self.choices.update(cx);
        self.is_on_top = chosen.is_none();
        match chosen {
            None => Next::Stay,
            Some(&mut Item::Play { players }) => {
                let select = LevelSelect::of_campaign(self.campaign.clone(), players, cx);
                Next::Push(Box::new(select))
            }
            #[cfg(not(target_family = "wasm"))]
            Some(&mut Item::Online { is_host }) => self.go_online(is_host, cx),
            Some(Item::Controls) => Next::Push(Box::new(ControlsScreen::default())),
            Some(Item::Options) => Next::Push(Box::new(OptionsScreen::default())),
            Some(Item::Replays) => Next::Push(Box::new(Library::<RepriseView>::default())),
            Some(Item::Editor) => Next::Push(Box::new(Workshop::default())),
            Some(Item::Quit) => Next::Pop(1),
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.presenter.draw(self.demos[0].run(), cx, canvas, blend);
        if self.is_on_top {
            canvas.sprite(
                sprite_named("logo").anchored(Anchor::Top),
                (SCREEN.x / 2, 16),
            );
            canvas.panel(self.choices.bounds().grown(4), Color::BORDER);
            self.choices.draw(canvas);
            let prompts = [
                (cx.input.prompt_pair(Menu::Up, Menu::Down), "move"),
                (cx.input.prompt(Menu::Confirm), "choose"),
            ];
            draw_hints(canvas, SCREEN.y - 15, &prompts);
        }
    }

    fn music(&self) -> Option<Name> {
        Some(Name::new("title"))
    }
}
