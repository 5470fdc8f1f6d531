use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::ecs::With;
use reprise_engine::sim::clock;
use reprise_engine::value::Rect;

use super::Moment;
use super::theme::picture;
use crate::rules::components::{Act, Boss, Health, Hero};
use crate::rules::{Event, score};

const FLASH_TICKS: u8 = 12;
/// A level can give the hero more than fit.
const MAX_ICONS: u32 = 8;

/// The counters along the top. Each hops when it goes up.
#[derive(Default)]
pub(super) struct Hud {
    coin_flash_ticks: u8,
    death_flash_ticks: u8,
}

impl Hud {
    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Collected { pickup, .. } if pickup.coins == 0 => {}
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
        let (score, world, mut x) = (score(moment.now), &moment.now.world, 6);
        let health = world
            .query::<With<&Health, Hero>>()
            .next()
            .copied()
            .unwrap_or_default();
        let (left, lost) = (health.left().into(), (health.most - health.left()).into());
        for (icon, count) in [
            ("icon_heart", left),
            ("icon_heart_empty", lost),
            ("icon_key", score.keys),
            ("icon_tape", score.secrets),
        ] {
            for _ in 0..count.min(MAX_ICONS) {
                canvas.sprite(picture(icon), (x, 5));
                x += 10;
            }
        }
        let counters = [
            (
                "icon_coin",
                (6, 17),
                score.coins.to_string(),
                self.coin_flash_ticks,
            ),
            (
                "icon_skull",
                (38, 17),
                score.deaths.to_string(),
                self.death_flash_ticks,
            ),
            (
                "icon_clock",
                (SCREEN.x - 50, 6),
                clock(moment.now.tick()),
                0,
            ),
        ];
        for (icon, (x, y), text, flash_ticks) in counters
            .into_iter()
            .filter(|it| it.0 != "icon_skull" || score.deaths > 0)
        {
            canvas.sprite(picture(icon), (x, y));
            let (color, lift) = if flash_ticks > 0 {
                (Color::HIGHLIGHT, 1)
            } else {
                (Color::TEXT, 0)
            };
            canvas.text(&text, (x + 11, y + 2 - lift), Text::new(color).outlined());
        }
        if let Some((_, &health)) = world
            .query::<(&Boss, &Health)>()
            .find(|(boss, it)| boss.act != Act::Waiting && it.left() > 0)
        {
            draw_boss_bar(health, canvas);
        }
    }
}

fn draw_boss_bar(health: Health, canvas: &mut Canvas) {
    const WIDTH: i32 = 150;
    let bar = Rect::new((SCREEN.x - WIDTH) / 2, 15, WIDTH, 5);
    canvas.text(
        "THE ERASER",
        (SCREEN.x / 2, bar.min.y - 9),
        Text::new(Color::TEXT).outlined().anchored(Anchor::Top),
    );
    canvas.panel(bar.grown(2), Color::BORDER);
    let left = WIDTH * i32::from(health.left()) / i32::from(health.most);
    canvas.fill(
        Rect::new(bar.min.x, bar.min.y, left, 5),
        Color::rgb(0xb0_4fc0),
    );
    canvas.fill(
        Rect::new(bar.min.x, bar.min.y, left, 1),
        Color::rgb(0xe4_b2c6),
    );
    [1, 2].into_iter().for_each(|third| {
        canvas.fill(
            Rect::new(bar.min.x + WIDTH * third / 3, bar.min.y, 1, 5),
            Color::INK,
        )
    });
}
