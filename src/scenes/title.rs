use std::path::Path;

use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Sprite};
use crate::engine::files::Data;
use crate::engine::input::Menu;
use crate::engine::replay::{Against, LevelRef, Opened, Playback, level_ids};
use crate::engine::sim::{Action, Simulation};
use crate::engine::stock::{Choices, ControlsScreen, Play, Stage, View, hints};
use crate::engine::text::{Result, plain};
use crate::engine::value::{Name, Vec2};
use crate::game::Reprise;
use crate::view::Picture;

const LOGO: Sprite = Sprite::new(Name::new("logo"));
/// To the right, where the demo's hero is not.
const MENU_AT: Vec2 = Vec2::new(300, 92);
const DEMO: &[u8] = include_bytes!("../../replays/1-1.replay.ron");

/// The first screen: a menu, with a replay playing behind it.
pub(crate) struct Title {
    levels: Vec<LevelRef>,
    choices: Choices,
    demo: Playback<Reprise>,
    stage: Stage<Picture>,
}

impl Title {
    pub fn new(data: &Data) -> Result<Self> {
        let levels: Vec<LevelRef> = level_ids(data).into_iter().map(LevelRef::Bundled).collect();
        let label = |level: &LevelRef| {
            let name = level.load::<Reprise>(data).ok().and_then(|it| Reprise::level_name(&it).map(plain));
            format!("Play {level}   {}", name.unwrap_or_default()).trim_end().to_owned()
        };
        let choices = Choices::new(levels.iter().map(label).chain(["Controls", "Quit"].map(String::from)), MENU_AT);

        // The demo is a run of the built-in level, whatever `--data` has made of it.
        let opened = Opened::<Reprise>::decode(Path::new("the demo"), DEMO.to_vec())?;
        let setup = opened.setup(&data.without_overlay(), &Against::ItsOwn)?;
        let demo = Playback::new(opened.replay, &setup);
        Ok(Self { levels, choices, stage: Stage::backdrop(demo.run()), demo })
    }
}

impl Scene for Title {
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.stage.remember(self.demo.run());
        if self.demo.step() {
            cx.muted(|cx| self.stage.view.update(self.demo.run(), cx));
        } else {
            self.demo.seek(0);
            self.stage = Stage::backdrop(self.demo.run());
        }
        let Some(chosen) = self.choices.update(cx) else { return Next::Stay };
        match self.levels.get(chosen) {
            Some(level) => Next::Push(Box::new(Play::<Picture>::loading(level.clone(), &cx.folders.data))),
            None if chosen == self.levels.len() => Next::Push(Box::new(ControlsScreen::default())),
            None => Next::Pop(1),
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.stage.draw(self.demo.run(), cx, canvas, blend);
        canvas.sprite(LOGO.anchored(Anchor::Top), (SCREEN.x / 2, 16));
        canvas.panel(self.choices.bounds().grown(4), Color::BORDER);
        self.choices.draw(canvas);
        let up_and_down = cx.input.prompt_pair(Menu::Up, Menu::Down);
        hints(canvas, SCREEN.y - 15, &[(up_and_down, "move"), (cx.input.prompt(Menu::Confirm), "choose")]);
    }
}
