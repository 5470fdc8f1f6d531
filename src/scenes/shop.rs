//! Sells upgrades for coins, and switches them on and off.

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::assets::Line;
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::ui::{Choices, MOVE_SOUND, action_hints, go_back};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::printable;

use super::dialogue::Speech;
use super::icons::counter;
use crate::campaign::{Campaign, Ware};
use crate::view::picture;

const PANEL: Rect = Rect::new(172, 62, 200, 128);
const SPEECH: Rect = Rect::new(132, 10, 240, 46);
const FLOOR_Y: i32 = 176;

pub(super) struct Shop {
    campaign: Campaign,
    choices: Choices<Item>,
    /// The shopkeeper's lines, and which of them.
    saying: (Name, usize),
    speech: Speech,
    clock: u32,
}

#[derive(Clone, PartialEq)]
enum Item {
    Ware(Ware),
    Leave,
}

impl Shop {
    pub fn new(campaign: Campaign) -> Self {
        let plan = campaign.plan();
        let items = plan
            .shop
            .iter()
            .map(|ware| (printable(&ware.name), Item::Ware(ware.clone())))
            .chain([("Leave".to_owned(), Item::Leave)]);
        let choices = Choices::new(items, Vec2::new(PANEL.centre().x, PANEL.min.y + 22));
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
        let progress = self.campaign.progress();
        self.choices.set_details(|item| {
            let Item::Ware(ware) = item else {
                return None;
            };
            Some(match progress.upgrades.get(ware.upgrade) {
                Some(true) => "On".to_owned(),
                Some(false) => "Off".to_owned(),
                None => format!("{} coins", ware.price),
            })
        });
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
        let assets = cx.assets.clone();
        let before = self.choices.selected().cloned();
        let mut chosen = None;
        // A deal makes a sound of its own.
        cx.muted(|cx| chosen = self.choices.update(cx).cloned());
        match chosen {
            Some(Item::Ware(ware)) => self.deal(ware.upgrade, ware.price, cx),
            Some(Item::Leave) => return go_back(cx),
            None if cx.input.pressed(Menu::Back) => return go_back(cx),
            None if before.as_ref() != self.choices.selected() => cx.play_sound(MOVE_SOUND),
            None => {}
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
        if let Some(Item::Ware(ware)) = self.choices.selected() {
            let shelf = Rect::new(PANEL.min.x + 6, PANEL.max.y - 32, PANEL.size().x - 12, 26);
            canvas.rounded(shelf, Color::INK);
            canvas.sprite(
                picture(&format!("upgrade_{}", ware.upgrade)),
                shelf.min + Vec2::new(6, 5),
            );
            canvas.text(
                &printable(&ware.does),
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
