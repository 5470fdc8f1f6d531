use super::Moment;
use crate::engine::draw::{Canvas, Color, SCREEN, Sprite, Text};
use crate::engine::sim::{TICKS_PER_SECOND, clock};
use crate::engine::stock::{Session, hints};
use crate::engine::value::Name;
use crate::game::{Action, Event, score};

const FLASH_TICKS: u8 = 12;
const HINT_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// The counters along the top. Each flashes when it goes up.
#[derive(Default)]
pub(super) struct Hud {
    coin_flash_ticks: u8,
    death_flash_ticks: u8,
}

impl Hud {
    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Collected { .. } | Event::Won { .. } => self.coin_flash_ticks = FLASH_TICKS,
            Event::Died => self.death_flash_ticks = FLASH_TICKS,
            _ => {}
        }
    }

    pub fn tick(&mut self) {
        self.coin_flash_ticks = self.coin_flash_ticks.saturating_sub(1);
        self.death_flash_ticks = self.death_flash_ticks.saturating_sub(1);
    }

    pub fn draw(&self, moment: &Moment, canvas: &mut Canvas) {
        let score = score(moment.now);
        let counters = [
            ("icon_coin", 6, score.coins.to_string(), self.coin_flash_ticks),
            ("icon_skull", 40, score.deaths.to_string(), self.death_flash_ticks),
            ("icon_clock", SCREEN.x - 50, clock(moment.now.tick()), 0),
        ];
        for (icon, x, text, flash_ticks) in counters {
            canvas.sprite(Sprite::new(Name::new(icon)), (x, 6));
            let (color, lift) = if flash_ticks > 0 { (Color::HIGHLIGHT, 1) } else { (Color::TEXT, 0) };
            canvas.text(&text, (x + 11, 8 - lift), Text::new(color).outlined());
        }

        let input = &moment.cx.input;
        if moment.now.tick() < HINT_TICKS && !moment.now.finished() && input.is_in::<Action>() {
            let run = input.prompt_pair(Action::Left, Action::Right);
            let (jump, shoot, pause) =
                (input.prompt(Action::Jump), input.prompt(Action::Shoot), input.prompt(Session::Pause));
            hints(canvas, 6, &[(run, "run"), (jump, "jump"), (shoot, "shoot"), (pause, "menu")]);
        }
    }
}
