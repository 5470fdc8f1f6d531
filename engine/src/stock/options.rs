//! The screen for volumes, the window, and comfort.

use crate::app::{Context, Next, Scene, Settings};
use crate::draw::{Canvas, SCREEN};
use crate::input::Menu;
use crate::ui::{Dialog, MOVE_SOUND, go_back, hints, wrapped};

/// One row of the screen.
struct Setting {
    label: &'static str,
    show: fn(&Settings) -> String,
    /// Steps the value up or down. It goes round, so that Confirm alone reaches every value.
    step: fn(&mut Settings, isize),
}

static SETTINGS: [Setting; 7] = [
    Setting {
        label: "Music",
        show: |settings| format!("{}%", settings.music_volume),
        step: |settings, by| settings.music_volume = turn_volume(settings.music_volume, by),
    },
    Setting {
        label: "Effects",
        show: |settings| format!("{}%", settings.effects_volume),
        step: |settings, by| settings.effects_volume = turn_volume(settings.effects_volume, by),
    },
    Setting {
        label: "Fullscreen",
        show: |settings| on_or_off(settings.fullscreen),
        step: |settings, _| settings.fullscreen = !settings.fullscreen,
    },
    Setting {
        label: "Window",
        show: scale,
        step: |settings, by| settings.scale = turn(settings.scale, by, Settings::MAX_SCALE),
    },
    Setting {
        label: "Screen shake",
        show: |settings| on_or_off(settings.shake),
        step: |settings, _| settings.shake = !settings.shake,
    },
    Setting {
        label: "Flashing",
        show: |settings| on_or_off(settings.flashing),
        step: |settings, _| settings.flashing = !settings.flashing,
    },
    Setting {
        label: "Race your best",
        show: |settings| on_or_off(settings.best_ghost),
        step: |settings, _| settings.best_ghost = !settings.best_ghost,
    },
];

impl Setting {
    fn detail(&self, cx: &Context) -> String {
        format!("◀ {} ▶", (self.show)(cx.settings()))
    }
}

#[derive(Clone, Copy)]
enum Item {
    Setting(&'static Setting),
    Done,
}

fn turn_volume(percent: u8, by: isize) -> u8 {
    turn(percent / 10, by, 10) * 10
}

fn turn(value: u8, by: isize, most: u8) -> u8 {
    wrapped(value.into(), by, usize::from(most) + 1) as u8
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "On" } else { "Off" }.to_owned()
}

fn scale(settings: &Settings) -> String {
    if settings.scale == 0 {
        "Largest".to_owned()
    } else {
        format!("{}×", settings.scale)
    }
}

/// Changes the user's [`Settings`]. Each change takes effect and is saved at once.
pub struct OptionsScreen {
    dialog: Dialog<Item>,
}

impl Default for OptionsScreen {
    fn default() -> Self {
        let items = SETTINGS
            .iter()
            .map(|setting| (setting.label, Item::Setting(setting)))
            .chain([("Done", Item::Done)])
            .collect();
        Self {
            dialog: Dialog::new("Options", Vec::new(), items),
        }
    }
}

impl OptionsScreen {
    fn show_values(&mut self, cx: &Context) {
        self.dialog.choices.set_details(|item| match item {
            Item::Setting(setting) => Some(setting.detail(cx)),
            Item::Done => None,
        });
    }

    fn is_left_arrow_clicked(&self, setting: &Setting, cx: &Context) -> bool {
        let detail_width = cx.font().width(&setting.detail(cx));
        let arrow_x = self.dialog.choices.bounds().max.x - 5 - detail_width;
        let is_on_arrow = (arrow_x - 8..arrow_x + 8).contains(&cx.input.pointer().x);
        is_on_arrow && cx.input.pressed(Menu::Click)
    }
}

impl Scene for OptionsScreen {
    fn load(&mut self, cx: &mut Context) {
        self.show_values(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let chosen = self.dialog.choices.update(cx).copied();
        if cx.input.pressed(Menu::Back) {
            return go_back(cx);
        }
        let by = match chosen {
            Some(Item::Done) => return go_back(cx),
            Some(Item::Setting(setting)) if self.is_left_arrow_clicked(setting, cx) => -1,
            Some(Item::Setting(_)) => 1,
            None => cx.input.notches(Menu::Left, Menu::Right),
        };
        if let Some(Item::Setting(setting)) = self.dialog.choices.selected()
            && by != 0
        {
            let mut new = *cx.settings();
            (setting.step)(&mut new, by);
            cx.set_settings(new);
            cx.play_sound(MOVE_SOUND);
        }
        self.show_values(cx);
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        let prompts = [
            (cx.input.prompt_pair(Menu::Left, Menu::Right), "change"),
            (cx.input.prompt(Menu::Back), "back"),
        ];
        hints(canvas, SCREEN.y - 26, &prompts);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
