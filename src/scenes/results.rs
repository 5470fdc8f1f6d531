//! The card that is shown over a finished run.

use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::sim::{State, clock};
use reprise_engine::stock::{RESULTS_CARD as CARD, compare_with_best, time_gap};
use reprise_engine::value::{Name, Vec2};
use reprise_engine::wording::printable;

use super::icons::{ICON_WIDTH, draw_labelled_icon, large_medal};
use crate::packs::{Medal, PackLevel};
use crate::rules::components::Score;
use crate::rules::{Reprise, score};

/// How long the card takes to slide in.
const SLIDE_TICKS: i32 = 14;
const MEDAL_LANDING_TICKS: i32 = 40;
/// The medal lands at twice its size, and takes this long to shrink.
const MEDAL_SHRINK_TICKS: i32 = 8;
/// The space between the counts of coins, deaths and tapes.
const COUNT_GAP: i32 = 14;

/// The results card, which takes the place of the engine's plainer one.
pub(super) struct Results {
    title: String,
    run_ticks: u32,
    score: Score,
    /// The icon and the word for the level's master tape, if it has one.
    tape: Option<(&'static str, &'static str)>,
    /// Whether the run can win a medal at all.
    is_ranked: bool,
    medal: Option<Medal>,
    remarks: Vec<(String, Color)>,
    age_ticks: i32,
}

impl Results {
    /// `best_ticks` is the record before this run. `unranked_reason` says why the run can set no
    /// record, if it cannot.
    pub fn new(
        level_name: &str,
        end: &State<Reprise>,
        level: Option<&PackLevel>,
        owns_tape: bool,
        best_ticks: Option<u32>,
        unranked_reason: Option<&str>,
    ) -> Self {
        let run_ticks = end.tick();
        let score = score(end);
        let mut remarks = vec![match unranked_reason {
            Some(reason) => (reason.to_owned(), Color::DIM),
            None => compare_with_best(run_ticks, best_ticks),
        }];
        let mut medal = None;
        let mut is_ranked = false;
        if let Some(level) = level
            && unranked_reason.is_none()
        {
            is_ranked = level.medals.is_some();
            medal = level.medal_for(run_ticks);
            let fastest_ticks = run_ticks.min(best_ticks.unwrap_or(run_ticks));
            let target = next_medal_target(level, fastest_ticks);
            remarks.extend(target.map(|target| (target, Color::DIM)));
            if remarks.len() == 1 {
                remarks.extend(compare_with_author(level, run_ticks));
            }
        }
        let title = if level_name.is_empty() {
            "Finished".to_owned()
        } else {
            printable(level_name)
        };
        let tape = if score.secrets > 0 {
            Some(("icon_tape", "Found"))
        } else if owns_tape {
            Some(("icon_tape", "Owned"))
        } else {
            level
                .filter(|level| level.has_tape())
                .map(|_| ("icon_tape_empty", "Missed"))
        };
        Self {
            title,
            run_ticks,
            score,
            tape,
            is_ranked,
            medal,
            remarks,
            age_ticks: 0,
        }
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.age_ticks = self.age_ticks.saturating_add(1);
        if self.age_ticks == MEDAL_LANDING_TICKS && self.medal.is_some() {
            cx.play_sound(Name::new("medal"));
        }
    }

    fn has_medal_landed(&self) -> bool {
        self.age_ticks >= MEDAL_LANDING_TICKS
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let slide_ticks_left = (SLIDE_TICKS - self.age_ticks).max(0);
        let offset_y = -CARD.max.y * slide_ticks_left.pow(2) / SLIDE_TICKS.pow(2);
        let card = CARD.moved(Vec2::new(0, offset_y));
        let middle = card.centre().x;
        let top = card.min.y;

        canvas.panel(card, Color::HIGHLIGHT);
        let title = canvas.wrap(&self.title, CARD.size().x - 8, centred(Color::TEXT))[0];
        canvas.text(title, (middle, top + 7), centred(Color::TEXT));
        self.draw_time_and_medal(middle, top + 19, canvas);
        for (row, (remark, color)) in (0..).zip(&self.remarks) {
            canvas.text(remark, (middle, top + 42 + row * 9), centred(*color));
        }
        self.draw_counts(middle, top + 63, canvas);
    }

    fn draw_time_and_medal(&self, middle: i32, top: i32, canvas: &mut Canvas) {
        let time_x = if self.is_ranked { middle + 11 } else { middle };
        let style = centred(Color::HIGHLIGHT).zoom(3);
        let time_width = canvas.text(&clock(self.run_ticks), (time_x, top), style);
        if !self.is_ranked {
            return;
        }
        let mut medal = None;
        let mut scale = 1.0;
        if self.has_medal_landed() {
            let ticks_left = (MEDAL_LANDING_TICKS + MEDAL_SHRINK_TICKS - self.age_ticks).max(0);
            scale += f64::from(ticks_left) / f64::from(MEDAL_SHRINK_TICKS);
            medal = self.medal;
        }
        let sprite = large_medal(medal).stretched(scale, scale);
        let centre = (time_x - time_width / 2 - 14, top + 7);
        canvas.sprite(sprite.anchored(Anchor::Centre), centre);
    }

    /// Draws the coins, the deaths and the master tape in one centred row.
    fn draw_counts(&self, middle: i32, top: i32, canvas: &mut Canvas) {
        let coins = self.score.coins.to_string();
        let deaths = self.score.deaths.to_string();
        let mut counts = vec![("icon_coin", &*coins), ("icon_skull", &*deaths)];
        counts.extend(self.tape);
        let mut width = 0;
        for (_, label) in &counts {
            width += ICON_WIDTH + canvas.text_width(label, Text::new(Color::TEXT)) + COUNT_GAP;
        }
        let mut x = middle - (width - COUNT_GAP) / 2;
        for (icon, label) in counts {
            x += draw_labelled_icon(canvas, icon, label, Vec2::new(x, top)) + COUNT_GAP;
        }
    }
}

fn centred(color: Color) -> Text {
    Text::new(color).anchored(Anchor::Top)
}

/// A remark on the time that would win the easiest medal not yet won.
fn next_medal_target(level: &PackLevel, fastest_ticks: u32) -> Option<String> {
    let medals = level.medals?;
    let medal = Medal::ALL
        .into_iter()
        .rfind(|&medal| fastest_ticks > medals.max_ticks_for(medal))?;
    let time = clock(medals.max_ticks_for(medal));
    Some(format!("{time} wins {}", medal.name()))
}

fn compare_with_author(level: &PackLevel, ticks: u32) -> Option<(String, Color)> {
    let author_ticks = level.author_run()?.inputs.ticks();
    let (difference, color) = time_gap(ticks, author_ticks);
    Some((
        format!("Author {}   {difference}", clock(author_ticks)),
        color,
    ))
}
