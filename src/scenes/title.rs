//! The title screen.

use std::path::Path;

use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN};
use reprise_engine::files::Data;
use reprise_engine::input::Menu;
use reprise_engine::replay::{PlayOn, Playback, ReplayFile};
use reprise_engine::stock::{ControlsScreen, Library, OptionsScreen, Presenter, View};
use reprise_engine::ui::{Choices, draw_hints};
use reprise_engine::value::{Name, Vec2};

use super::select::LevelSelect;
use super::workshop::Workshop;
use crate::packs::Pack;
use crate::rules::Reprise;
use crate::view::{RepriseView, sprite_named};

/// The menu is to the right, so that it does not hide the demo's hero.
const MENU_TOP_MIDDLE: Vec2 = Vec2::new(300, 92);
const DEMO: &str = "replays/1-1.replay.ron";

const MENU: &[(&str, Item)] = &[
    ("Play", Item::Play),
    ("Controls", Item::Controls),
    ("Options", Item::Options),
    ("Replays", Item::Replays),
    ("Editor", Item::Editor),
    // A web page is left by closing it.
    #[cfg(not(target_family = "wasm"))]
    ("Quit", Item::Quit),
];

#[derive(Clone, Copy)]
enum Item {
    Play,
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
    demo: Playback<Reprise>,
    presenter: Presenter<RepriseView>,
    /// False while a scene that the menu opened covers this one.
    is_on_top: bool,
}

impl Title {
    pub fn new(data: &Data) -> Result<Self> {
        // The demo is a run of the built-in level, whatever `--data` has made of it.
        let built_in = data.without_overlay();
        let opened = ReplayFile::<Reprise>::decode(Path::new(DEMO), built_in.bytes(DEMO)?)?;
        let setup = opened.setup(&built_in, &PlayOn::Recorded)?;
        let demo = Playback::new(opened.replay, &setup);
        Ok(Self {
            campaign: Pack::campaign(data)?,
            choices: Choices::new(MENU.iter().copied(), MENU_TOP_MIDDLE),
            presenter: Presenter::backdrop(demo.run()),
            demo,
            is_on_top: true,
        })
    }

    /// Plays one tick of the demo, silently and in a loop.
    fn step_demo(&mut self, cx: &mut Context) {
        self.presenter.save_previous_state(self.demo.run());
        if self.demo.step() {
            cx.muted(|cx| self.presenter.view.update(self.demo.run(), cx));
        } else {
            self.demo.seek(0);
            self.presenter = Presenter::backdrop(self.demo.run());
        }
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
            Some(Item::Play) => Next::Push(Box::new(LevelSelect::of_campaign(
                self.campaign.clone(),
                cx,
            ))),
            Some(Item::Controls) => Next::Push(Box::new(ControlsScreen::default())),
            Some(Item::Options) => Next::Push(Box::new(OptionsScreen::default())),
            Some(Item::Replays) => Next::Push(Box::new(Library::<RepriseView>::default())),
            Some(Item::Editor) => Next::Push(Box::new(Workshop::default())),
            Some(Item::Quit) => Next::Pop(1),
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.presenter.draw(self.demo.run(), cx, canvas, blend);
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
