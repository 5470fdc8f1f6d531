//! The heads-up display: health, keys, secrets, counters, the time and a boss's health.

use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Mapper;
use reprise_engine::sim::clock;
use reprise_engine::ui::draw_hints;
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::theme::sprite_named;
use crate::rules::components::{Act, Boss, Feedback, Health};
use crate::rules::players::players;
use crate::rules::{Action, Event, score};

const FLASH_TICKS: u8 = 12;
/// How long, and where, the keys of two players show.
const KEYS_TICKS: u32 = 180;
const KEYS_TOP: i32 = 26;
/// A level can give the hero more hearts or keys than fit.
const MAX_ICONS: u32 = 8;
/// The icon of each player.
const FACES: [&str; 2] = ["icon_hero", "icon_partner"];

/// The counters along the top. Each lights up and hops when it goes up.
#[derive(Default)]
pub(super) struct Hud {
    coin_flash_ticks: u8,
    death_flash_ticks: u8,
}

impl Hud {
    pub fn react(&mut self, event: Event) {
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
        draw_icon_row(moment, canvas);

        let score = score(moment.now);
        let coins = score.coins.to_string();
        let is_flashing = self.coin_flash_ticks > 0;
        draw_counter("icon_coin", &coins, Vec2::new(6, 17), is_flashing, canvas);
        if score.deaths > 0 {
            let deaths = score.deaths.to_string();
            let is_flashing = self.death_flash_ticks > 0;
            draw_counter(
                "icon_skull",
                &deaths,
                Vec2::new(38, 17),
                is_flashing,
                canvas,
            );
        }
        if moment.cx.preferences().timer {
            let time = clock(moment.now.tick());
            let top_right = Vec2::new(SCREEN.x - 50, 6);
            draw_counter("icon_clock", &time, top_right, false, canvas);
        }

        let input = &moment.cx.input;
        if moment.rules.is_for_two() && moment.now.tick() < KEYS_TICKS && input.is_in::<Action>() {
            draw_players_keys(input, moment.own_player, canvas);
        }

        let bosses = moment
            .now
            .world
            .query::<(&Boss, &Health, Option<&Feedback>)>();
        for (boss, &health, feedback) in bosses {
            if boss.act != Act::Waiting && health.remaining() > 0 {
                let title = feedback.map_or("THE ERASER", |_| "FEEDBACK");
                // The tape deck has the top of the screen.
                let top = if moment.rules.has_recorder { 33 } else { 15 };
                draw_boss_bar(title, health, top, canvas);
                break;
            }
        }
    }
}

/// Draws an icon for each heart, lost heart, key and secret. Each of two players has a face.
fn draw_icon_row(moment: &Moment, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let mut icons = Vec::new();
    for (hero, face) in players(world).zip(FACES) {
        let health = world.get::<Health>(hero).copied().unwrap_or_default();
        icons.push((face, moment.rules.is_for_two().into()));
        icons.push(("icon_heart", health.remaining().into()));
        icons.push((
            "icon_heart_empty",
            (health.most - health.remaining()).into(),
        ));
    }
    let score = score(moment.now);
    icons.extend([("icon_key", score.keys), ("icon_tape", score.secrets)]);

    let mut x = 6;
    for (icon, count) in icons {
        for _ in 0..count.min(MAX_ICONS) {
            canvas.sprite(sprite_named(icon), (x, 5));
            x += 10;
        }
    }
}

/// Names each player's keys as a run for two begins, since those differ from a lone player's.
///
/// One who has a screen of their own is told only which hero is theirs.
fn draw_players_keys(input: &Mapper, own_player: Option<usize>, canvas: &mut Canvas) {
    if let Some(player) = own_player {
        let style = Text::new(Color::TEXT).outlined().anchored(Anchor::TopRight);
        canvas.text("You are", (SCREEN.x / 2 + 8, KEYS_TOP + 12), style);
        canvas.sprite(
            sprite_named(FACES[player]),
            (SCREEN.x / 2 + 12, KEYS_TOP + 10),
        );
        return;
    }
    for (player, face) in FACES.into_iter().enumerate() {
        let prompt = |action| input.prompt_for(player, action);
        let hints = [
            (
                format!("{} {}", prompt(Action::Left), prompt(Action::Right)),
                "run",
            ),
            (prompt(Action::Jump), "jump"),
            (prompt(Action::Shoot), "shoot"),
            (prompt(Action::Dash), "dash"),
        ];
        let top = KEYS_TOP + 13 * player as i32;
        canvas.sprite(sprite_named(face), (SCREEN.x / 2 - 104, top));
        draw_hints(canvas, top, &hints);
    }
}

fn draw_counter(icon: &str, text: &str, corner: Vec2, is_flashing: bool, canvas: &mut Canvas) {
    let color = if is_flashing {
        Color::HIGHLIGHT
    } else {
        Color::TEXT
    };
    let hop_pixels = i32::from(is_flashing);
    let text_corner = corner + Vec2::new(11, 2 - hop_pixels);
    canvas.sprite(sprite_named(icon), corner);
    canvas.text(text, text_corner, Text::new(color).outlined());
}

fn draw_boss_bar(title: &str, health: Health, top: i32, canvas: &mut Canvas) {
    const WIDTH: i32 = 150;
    const HEIGHT: i32 = 5;
    const LEFT: i32 = (SCREEN.x - WIDTH) / 2;
    const FILL: Color = Color::rgb(0xb0_4fc0);
    const HIGHLIGHT: Color = Color::rgb(0xe4_b2c6);

    let title_style = Text::new(Color::TEXT).outlined().anchored(Anchor::Top);
    canvas.text(title, (SCREEN.x / 2, top - 9), title_style);
    canvas.panel(Rect::new(LEFT, top, WIDTH, HEIGHT).grown(2), Color::BORDER);
    let filled_width = WIDTH * i32::from(health.remaining()) / i32::from(health.most);
    canvas.fill(Rect::new(LEFT, top, filled_width, HEIGHT), FILL);
    canvas.fill(Rect::new(LEFT, top, filled_width, 1), HIGHLIGHT);
    for third in [1, 2] {
        let divider = Rect::new(LEFT + WIDTH * third / 3, top, 1, HEIGHT);
        canvas.fill(divider, Color::INK);
    }
}
