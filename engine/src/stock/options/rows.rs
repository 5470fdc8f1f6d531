//! What each row of the options shows and changes.

use crate::app::{Context, ErrorTopic, Preferences, Settings};
use crate::ui::wrap_index;
use crate::wording::sentence_case;

const VOLUME_STEP_PERCENT: u8 = 10;
const SPEED_PERCENTS: [u8; 7] = [25, 50, 60, 70, 80, 90, 100];

/// A value that the arrows change.
#[derive(Clone, Copy)]
pub(super) enum Row {
    Music,
    Effects,
    Fullscreen,
    Window,
    Shake,
    Flashing,
    BestGhost,
    Speed,
    Assist(&'static str),
    Timer,
    LiveDelta,
    LiveSplit,
}

impl Row {
    pub fn label(self) -> String {
        let label = match self {
            Self::Music => "Music",
            Self::Effects => "Effects",
            Self::Fullscreen => "Fullscreen",
            Self::Window => "Window",
            Self::Shake => "Screen shake",
            Self::Flashing => "Flashing",
            Self::BestGhost => "Race your best",
            Self::Speed => "Game speed",
            Self::Assist(name) => return sentence_case(name),
            Self::Timer => "Show the timer",
            Self::LiveDelta => "Live delta",
            Self::LiveSplit => "LiveSplit Server",
        };
        label.to_owned()
    }

    /// The value between its arrows, as it is shown at the right of the row.
    pub fn detail(self, cx: &Context) -> String {
        format!("◀ {} ▶", self.value(cx))
    }

    fn value(self, cx: &Context) -> String {
        let settings = cx.settings();
        let preferences = cx.preferences();
        let on_or_off = |is_on| if is_on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Music => format!("{}%", settings.music_volume),
            Self::Effects => format!("{}%", settings.effects_volume),
            Self::Fullscreen => on_or_off(settings.fullscreen),
            Self::Window if settings.scale == 0 => "Largest".to_owned(),
            Self::Window => format!("{}×", settings.scale),
            Self::Shake => on_or_off(settings.shake),
            Self::Flashing => on_or_off(settings.flashing),
            Self::BestGhost => on_or_off(settings.best_ghost),
            Self::Speed => format!("{}%", cx.input.bindings().options.speed),
            Self::Assist(name) => on_or_off(preferences.assists.contains(name)),
            Self::Timer => on_or_off(preferences.timer),
            Self::LiveDelta => on_or_off(preferences.live_delta),
            Self::LiveSplit => on_or_off(preferences.livesplit),
        }
    }

    /// Steps the value up or down. It wraps round, so that Confirm alone reaches every value.
    pub fn step(self, steps: isize, cx: &mut Context) {
        let mut settings = *cx.settings();
        match self {
            Self::Music => settings.music_volume = step_volume(settings.music_volume, steps),
            Self::Effects => settings.effects_volume = step_volume(settings.effects_volume, steps),
            Self::Fullscreen => settings.fullscreen = !settings.fullscreen,
            Self::Window => settings.scale = step_level(settings.scale, steps, Settings::MAX_SCALE),
            Self::Shake => settings.shake = !settings.shake,
            Self::Flashing => settings.flashing = !settings.flashing,
            Self::BestGhost => settings.best_ghost = !settings.best_ghost,
            Self::Speed => return step_speed(steps, cx),
            Self::Assist(name) => return toggle_assist(name, cx),
            Self::Timer => return toggle(|preferences| &mut preferences.timer, cx),
            Self::LiveDelta => return toggle(|preferences| &mut preferences.live_delta, cx),
            Self::LiveSplit => return toggle(|preferences| &mut preferences.livesplit, cx),
        }
        cx.set_settings(settings);
    }
}

fn toggle(switch: fn(&mut Preferences) -> &mut bool, cx: &mut Context) {
    let is_on = !*switch(&mut cx.preferences().clone());
    cx.change_preferences(move |preferences| *switch(preferences) = is_on);
}

fn toggle_assist(name: &'static str, cx: &mut Context) {
    let was_on = cx.preferences().assists.contains(name);
    cx.change_preferences(move |preferences| {
        if was_on {
            preferences.assists.remove(name);
        } else {
            preferences.assists.insert(name.to_owned());
        }
    });
}

/// The speed is kept in the bindings file, which may have any value between the usual ones.
fn step_speed(steps: isize, cx: &mut Context) {
    if cx.notices.has_error(ErrorTopic::Bindings) {
        let message = "The speed is kept in the bindings file. Mend that first.";
        return cx.notify(message);
    }
    let mut bindings = cx.input.bindings().clone();
    let index = SPEED_PERCENTS.partition_point(|&speed| speed < bindings.options.speed);
    bindings.options.speed = SPEED_PERCENTS[wrap_index(index, steps, SPEED_PERCENTS.len())];
    cx.save_bindings(bindings);
}

fn step_volume(percent: u8, steps: isize) -> u8 {
    let level = percent / VOLUME_STEP_PERCENT;
    step_level(level, steps, 100 / VOLUME_STEP_PERCENT) * VOLUME_STEP_PERCENT
}

/// Steps a value through `0..=max`.
fn step_level(value: u8, steps: isize, max: u8) -> u8 {
    wrap_index(value.into(), steps, usize::from(max) + 1) as u8
}
