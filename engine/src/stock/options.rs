//! The screen for volumes, the window, and comfort.

use crate::app::{Context, Next, Scene, Settings};
use crate::draw::{Canvas, SCREEN};
use crate::input::Menu;
use crate::ui::{Dialog, MOVE_SOUND, draw_hints, go_back, wrap_index};

const VOLUME_STEP_PERCENT: u8 = 10;

/// One row of the screen.
struct Setting {
    label: &'static str,
    show: fn(&Settings) -> String,
    /// Steps the value up or down. It wraps round, so that Confirm alone reaches every value.
    step: fn(&mut Settings, isize),
}

static SETTINGS: [Setting; 7] = [
    Setting {
        label: "Music",
        show: |settings| format!("{}%", settings.music_volume),
        step: |settings, steps| settings.music_volume = step_volume(settings.music_volume, steps),
    },
    Setting {
        label: "Effects",
        show: |settings| format!("{}%", settings.effects_volume),
        step: |settings, steps| {
            settings.effects_volume = step_volume(settings.effects_volume, steps)
        },
    },
    Setting {
        label: "Fullscreen",
        show: |settings| on_or_off(settings.fullscreen),
        step: |settings, _| settings.fullscreen = !settings.fullscreen,
    },
    Setting {
        label: "Window",
        show: scale_text,
        step: |settings, steps| {
            settings.scale = step_level(settings.scale, steps, Settings::MAX_SCALE)
        },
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
    /// The value between its arrows, as it is shown at the right of the row.
    fn detail(&self, cx: &Context) -> String {
        format!("◀ {} ▶", (self.show)(cx.settings()))
    }
}

#[derive(Clone, Copy)]
enum Item {
    Setting(&'static Setting),
    Done,
}

fn step_volume(percent: u8, steps: isize) -> u8 {
    let level = percent / VOLUME_STEP_PERCENT;
    step_level(level, steps, 100 / VOLUME_STEP_PERCENT) * VOLUME_STEP_PERCENT
}

/// Steps a value through `0..=max`.
fn step_level(value: u8, steps: isize, max: u8) -> u8 {
    wrap_index(value.into(), steps, usize::from(max) + 1) as u8
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "On" } else { "Off" }.to_owned()
}

fn scale_text(settings: &Settings) -> String {
    if settings.scale == 0 {
        "Largest".to_owned()
    } else {
        format!("{}×", settings.scale)
    }
}

/// Changes the user's [`Settings`]. Each change takes effect and is saved at once.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Folders};
/// use reprise_engine::input::{Key, RawInput};
/// use reprise_engine::stock::{self, OptionsScreen};
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let options = Box::new(OptionsScreen::default());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), options)?;
///
/// let before = app.settings().music_volume;
/// app.handle(RawInput::KeyDown { key: Key::Left, printed: None });
/// app.tick();
/// assert_eq!(app.settings().music_volume, before - 10);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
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
        let steps = match chosen {
            Some(Item::Done) => return go_back(cx),
            Some(Item::Setting(setting)) if self.is_left_arrow_clicked(setting, cx) => -1,
            Some(Item::Setting(_)) => 1,
            None => cx.input.pressed_axis(Menu::Left, Menu::Right),
        };
        if let Some(Item::Setting(setting)) = self.dialog.choices.selected()
            && steps != 0
        {
            let mut settings = *cx.settings();
            (setting.step)(&mut settings, steps);
            cx.set_settings(settings);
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
        draw_hints(canvas, SCREEN.y - 26, &prompts);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
