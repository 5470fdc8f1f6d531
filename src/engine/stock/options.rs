//! The screen for volumes, the window, and comfort.

use crate::engine::app::{Context, Next, Scene, Settings};
use crate::engine::draw::{Canvas, SCREEN};
use crate::engine::input::Menu;
use crate::engine::ui::{Dialog, MOVE_SOUND, go_back, hints, wrapped};

/// Its name, how to show it, and how to step it up or down. Each goes round, so that Confirm alone reaches every value.
type Row = (
    &'static str,
    fn(&Settings) -> String,
    fn(&mut Settings, isize),
);

const ROWS: [Row; 7] = [
    (
        "Music",
        |it| format!("{}%", it.music_volume),
        |it, by| it.music_volume = turn(it.music_volume / 10, by, 10) * 10,
    ),
    (
        "Effects",
        |it| format!("{}%", it.effects_volume),
        |it, by| it.effects_volume = turn(it.effects_volume / 10, by, 10) * 10,
    ),
    (
        "Fullscreen",
        |it| on_or_off(it.fullscreen),
        |it, _| it.fullscreen ^= true,
    ),
    ("Window", scale, |it, by| {
        it.scale = turn(it.scale, by, Settings::LARGEST_SCALE)
    }),
    (
        "Screen shake",
        |it| on_or_off(it.shake),
        |it, _| it.shake ^= true,
    ),
    (
        "Flashing",
        |it| on_or_off(it.flashing),
        |it, _| it.flashing ^= true,
    ),
    (
        "Race your best",
        |it| on_or_off(it.best_ghost),
        |it, _| it.best_ghost ^= true,
    ),
];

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
    dialog: Dialog,
}

impl Default for OptionsScreen {
    fn default() -> Self {
        let labels = ROWS
            .iter()
            .map(|row| row.0)
            .chain(["Done"])
            .map(String::from)
            .collect();
        Self {
            dialog: Dialog::new("Options", Vec::new(), labels),
        }
    }
}

impl OptionsScreen {
    fn show_values(&mut self, cx: &Context) {
        self.dialog.choices.values = ROWS
            .iter()
            .map(|(_, show, _)| format!("◀ {} ▶", show(cx.settings())))
            .collect();
    }

    fn is_on_left_arrow(&self, row: usize, cx: &Context) -> bool {
        let (choices, font) = (&self.dialog.choices, cx.font());
        let arrow_x = choices.bounds().max.x - 5 - font.width(&choices.values[row]);
        (arrow_x - 8..arrow_x + 8).contains(&cx.input.pointer().x)
    }
}

impl Scene for OptionsScreen {
    fn load(&mut self, cx: &mut Context) {
        self.show_values(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let chosen = self.dialog.choices.update(cx);
        if cx.input.pressed(Menu::Back) || chosen == Some(ROWS.len()) {
            return go_back(cx);
        }
        let by = match chosen {
            Some(row) if cx.input.pressed(Menu::Click) && self.is_on_left_arrow(row, cx) => -1,
            Some(_) => 1,
            None => cx.input.notches(Menu::Left, Menu::Right),
        };
        if let Some((.., step)) = ROWS.get(self.dialog.choices.selected()).filter(|_| by != 0) {
            let mut new = *cx.settings();
            step(&mut new, by);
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
