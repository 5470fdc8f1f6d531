//! The card over a finished run. It is part of play, so that the key that restarts is the same one.

use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::input::{Mapper, Menu};
use reprise_engine::sim::{State, clock};
use reprise_engine::stock::{Session, gap};
use reprise_engine::ui::hints;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::printable;

use super::icons::{counter, medal_picture};
use crate::campaign::{Medal, Stop};
use crate::rules::components::Score;
use crate::rules::{Action, Reprise, score};

const CARD: Rect = Rect::new(102, 18, 180, 96);
/// The card slides in, and takes no Jump until the medal lands, so that a late press cannot skip it.
const SLIDE_TICKS: i32 = 14;
const MEDAL_TICKS: i32 = 40;
/// The medal lands at twice its size, and shrinks.
const SWELL_TICKS: i32 = 8;

pub(super) struct Results {
    name: String,
    ticks: u32,
    score: Score,
    has_tape: bool,
    /// `None` if the run can win none.
    medal: Option<Option<Medal>>,
    remarks: Vec<(String, Color)>,
    age_ticks: i32,
    /// Whether the menu's Confirm or Click was down on the last tick.
    was_confirming: bool,
}

impl Results {
    /// `best` is the one before this run, and `no_record` why it can set none.
    pub fn new(
        name: &str,
        end: &State<Reprise>,
        stop: Option<&Stop>,
        best: Option<u32>,
        no_record: Option<&str>,
    ) -> Self {
        let (ticks, ranked) = (end.tick(), stop.filter(|_| no_record.is_none()));
        let standing = match (no_record, best) {
            (Some(why), _) => (why.to_owned(), Color::DIM),
            (None, None) => ("Your first time on the chart".to_owned(), Color::GOOD),
            (None, Some(best)) if ticks < best => {
                (format!("New best!  {}", gap(ticks, best).0), Color::GOOD)
            }
            (None, Some(best)) => (
                format!("Best {}   {}", clock(best), gap(ticks, best).0),
                Color::DIM,
            ),
        };
        let next_medal = ranked.and_then(|stop| {
            let fastest = best.map_or(ticks, |best| best.min(ticks));
            let medal = Medal::ALL
                .into_iter()
                .rfind(|&medal| fastest > stop.medals[medal as usize])?;
            Some((
                format!(
                    "{} wins {}",
                    clock(stop.medals[medal as usize]),
                    medal.name()
                ),
                Color::DIM,
            ))
        });
        Self {
            name: if name.is_empty() {
                "Finished".to_owned()
            } else {
                printable(name)
            },
            ticks,
            score: score(end),
            has_tape: stop.is_some_and(Stop::has_tape) || score(end).secrets > 0,
            medal: ranked.map(|stop| stop.medal(ticks)),
            remarks: [standing].into_iter().chain(next_medal).collect(),
            age_ticks: 0,
            was_confirming: true,
        }
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.age_ticks = self.age_ticks.saturating_add(1);
        if self.age_ticks == MEDAL_TICKS && self.medal.flatten().is_some() {
            cx.play_sound(Name::new("medal"));
        }
    }

    /// Jump goes on, and so does whatever would in a menu.
    pub fn is_dismissed(&mut self, input: &Mapper) -> bool {
        let is_confirming = [Menu::Confirm, Menu::Click]
            .into_iter()
            .any(|it| input.would_fire(input.id(it)));
        let has_confirmed =
            !std::mem::replace(&mut self.was_confirming, is_confirming) && is_confirming;
        self.has_medal_landed() && (input.pressed(Action::Jump) || has_confirmed)
    }

    fn has_medal_landed(&self) -> bool {
        self.age_ticks >= MEDAL_TICKS
    }

    pub fn draw(&self, leads_on: bool, cx: &Context, canvas: &mut Canvas) {
        let to_go = (SLIDE_TICKS - self.age_ticks).max(0);
        let card = CARD.moved(Vec2::new(
            0,
            -CARD.max.y * to_go.pow(2) / SLIDE_TICKS.pow(2),
        ));
        let (middle, top, centred) = (card.centre().x, card.min.y, |color| {
            Text::new(color).anchored(Anchor::Top)
        });
        canvas.panel(card, Color::HIGHLIGHT);
        canvas.text(
            canvas.wrap(&self.name, CARD.size().x - 8, centred(Color::TEXT))[0],
            (middle, top + 7),
            centred(Color::TEXT),
        );

        let (time, style) = (clock(self.ticks), centred(Color::HIGHLIGHT).zoom(3));
        let shift = if self.medal.is_some() { 11 } else { 0 };
        let width = canvas.text(&time, (middle + shift, top + 19), style);
        if let Some(medal) = self.medal {
            let ticks_left = if self.has_medal_landed() {
                (MEDAL_TICKS + SWELL_TICKS - self.age_ticks).max(0)
            } else {
                0
            };
            let swell = 1.0 + f64::from(ticks_left) / f64::from(SWELL_TICKS);
            let sprite = medal_picture("medal", medal.filter(|_| self.has_medal_landed()))
                .stretched(swell, swell);
            canvas.sprite(
                sprite.anchored(Anchor::Centre),
                (middle + shift - width / 2 - 14, top + 26),
            );
        }
        for (row, (remark, color)) in (0..).zip(&self.remarks) {
            canvas.text(remark, (middle, top + 42 + row * 9), centred(*color));
        }
        self.draw_counts(middle, top + 63, canvas);
        let prompts = [
            (cx.input.prompt(Action::Jump), "next"),
            (cx.input.prompt(Session::Restart), "again"),
            (cx.input.prompt(Session::Pause), "menu"),
        ];
        if cx.input.is_in::<Action>() {
            hints(canvas, top + 80, &prompts[usize::from(!leads_on)..]);
        }
    }

    fn draw_counts(&self, middle: i32, top: i32, canvas: &mut Canvas) {
        let tape = if self.score.secrets > 0 {
            ("icon_tape", "Found")
        } else {
            ("icon_tape_empty", "Missed")
        };
        let (coins, deaths) = (self.score.coins.to_string(), self.score.deaths.to_string());
        let counts: Vec<_> = [("icon_coin", &*coins), ("icon_skull", &*deaths)]
            .into_iter()
            .chain(self.has_tape.then_some(tape))
            .collect();
        let width: i32 = counts
            .iter()
            .map(|(_, text)| 26 + canvas.text_width(text, Text::new(Color::TEXT)))
            .sum();
        let mut x = middle - (width - 14) / 2;
        for (icon, text) in counts {
            x += 14 + counter(canvas, icon, text, Vec2::new(x, top));
        }
    }
}
