//! Sells upgrades for coins, and switches them on and off.

use super::dialogue::Speech;
use super::icons::counter;
use crate::campaign::Campaign;
use crate::engine::app::{Context, Next, Scene};
use crate::engine::assets::Line;
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::engine::input::Menu;
use crate::engine::text::plain;
use crate::engine::ui::{Choices, MOVE_SOUND, action_hints, go_back};
use crate::engine::value::{Name, Rect, Vec2};
use crate::view::picture;

const PANEL: Rect = Rect::new(172, 62, 200, 128);
const SPEECH: Rect = Rect::new(132, 10, 240, 46);
const FLOOR_Y: i32 = 176;

pub(super) struct Shop {
    campaign: Campaign,
    choices: Choices,
    /// The shopkeeper's lines, and which of them.
    saying: (Name, usize),
    speech: Speech,
    clock: u32,
}

impl Shop {
    pub fn new(campaign: Campaign) -> Self {
        let plan = campaign.plan();
        let labels = plan
            .shop
            .iter()
            .map(|ware| plain(&ware.name))
            .chain(["Leave".to_owned()]);
        let choices = Choices::new(labels, Vec2::new(PANEL.centre().x, PANEL.min.y + 22));
        let saying = (Name::new("shop.hello"), campaign.progress().levels.len());
        Self {
            campaign,
            choices,
            saying,
            speech: Speech::default(),
            clock: 0,
        }
    }

    fn line<'a>(&self, lines: &'a [Line]) -> Option<&'a Line> {
        lines.get(self.saying.1.checked_rem(lines.len())?)
    }

    fn show_prices(&mut self) {
        let (plan, progress) = (self.campaign.plan(), self.campaign.progress());
        let value = |upgrade, price: u32| match progress.upgrades.get(upgrade) {
            Some(&is_on) => if is_on { "On" } else { "Off" }.to_owned(),
            None => format!("{price} coins"),
        };
        self.choices.values = plan
            .shop
            .iter()
            .map(|ware| value(ware.upgrade, ware.price))
            .collect();
    }

    fn deal(&mut self, upgrade: &'static str, price: u32, cx: &mut Context) {
        let (is_on, coins) = (
            self.campaign.progress().upgrades.get(upgrade).copied(),
            self.campaign.progress().coins,
        );
        let (lines, sound) = match is_on {
            Some(is_on) => {
                self.campaign.save(cx, move |progress| {
                    progress
                        .upgrades
                        .get_mut(upgrade)
                        .into_iter()
                        .for_each(|it| *it = !is_on)
                });
                (if is_on { "shop.off" } else { "shop.on" }, "menu_confirm")
            }
            None if coins >= price => {
                self.campaign
                    .save(cx, move |progress| progress.buy(upgrade, price));
                ("shop.bought", "buy")
            }
            None => ("shop.poor", "refuse"),
        };
        (self.saying, self.speech) = ((Name::new(lines), self.saying.1 + 1), Speech::default());
        cx.play_sound(Name::new(sound));
    }
}

impl Scene for Shop {
    fn load(&mut self, _: &mut Context) {
        self.show_prices();
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.clock = self.clock.wrapping_add(1);
        let (plan, assets, mut chosen) = (self.campaign.plan(), cx.assets.clone(), None);
        let before = self.choices.selected();
        // A deal makes a sound of its own.
        cx.muted(|cx| chosen = self.choices.update(cx));
        match chosen.map(|index| plan.shop.get(index)) {
            Some(Some(ware)) => self.deal(ware.upgrade, ware.price, cx),
            None if !cx.input.pressed(Menu::Back) => {
                if before != self.choices.selected() {
                    cx.play_sound(MOVE_SOUND);
                }
            }
            _ => return go_back(cx),
        }
        self.line(assets.lines(self.saying.0))
            .into_iter()
            .for_each(|line| self.speech.update(line, cx));
        self.show_prices();
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        canvas.sprite(picture("shop_room"), (0, 0));
        canvas.sprite(
            picture("juke_idle")
                .aged(self.clock)
                .anchored(Anchor::Bottom),
            (70, FLOOR_Y),
        );
        canvas.sprite(
            picture("hero_idle")
                .aged(self.clock)
                .flipped(true)
                .anchored(Anchor::Bottom),
            (125, FLOOR_Y),
        );
        self.line(cx.assets.lines(self.saying.0))
            .into_iter()
            .for_each(|line| self.speech.draw(line, SPEECH, canvas));

        canvas.panel(PANEL, Color::BORDER);
        canvas.text(
            "Upgrades",
            PANEL.min + Vec2::new(8, 7),
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        counter(
            canvas,
            "icon_coin",
            &self.campaign.progress().coins.to_string(),
            Vec2::new(PANEL.max.x - 42, PANEL.min.y + 8),
        );
        self.choices.draw(canvas);
        if let Some(ware) = self.campaign.plan().shop.get(self.choices.selected()) {
            let shelf = Rect::new(PANEL.min.x + 6, PANEL.max.y - 32, PANEL.size().x - 12, 26);
            canvas.rounded(shelf, Color::INK);
            canvas.sprite(
                picture(&format!("upgrade_{}", ware.upgrade)),
                shelf.min + Vec2::new(6, 5),
            );
            canvas.text(
                &plain(&ware.does),
                shelf.min + Vec2::new(29, 10),
                Text::new(Color::TEXT),
            );
        }
        action_hints(
            canvas,
            SCREEN.y - 15,
            &[(Menu::Confirm, "buy or switch"), (Menu::Back, "leave")],
            cx,
        );
    }
}
