//! Showing the actions that are held.

use crate::draw::{Anchor, Canvas, Color, Text};
use crate::sim::{Action, FULL_TILT, Frame, Run, Simulation, is_analog};
use crate::value::{Rect, Vec2};

const LAMP_SIDE: i32 = 9;

/// A row with a lamp for each action of each player, lit while it is held.
pub(super) struct Lamps(Vec<Lamp>);

enum Lamp {
    /// The heading of one player's lamps.
    Player(String),
    Button {
        label: String,
        is_lit: bool,
    },
    Stick(Vec2),
}

impl Lamps {
    /// One player's lamps have whole names if those fit in `width`. Otherwise they have initials.
    pub fn new<S: Simulation>(
        frame: Frame<S::Action>,
        run: &Run<S>,
        width: i32,
        canvas: &Canvas,
    ) -> Self {
        let named = Self::with_letters(usize::MAX, frame, run);
        if run.players() == 1 && named.width(canvas) <= width {
            return named;
        }
        Self::with_letters(1, frame, run)
    }

    fn with_letters<S: Simulation>(letters: usize, frame: Frame<S::Action>, run: &Run<S>) -> Self {
        let mut lamps = Vec::new();
        for player in 0..run.players() {
            if run.players() > 1 {
                lamps.push(Lamp::Player(format!("P{}", player + 1)));
            }
            let input = frame.player(player);
            for &action in run.rules().actions() {
                lamps.push(if is_analog(action) {
                    Lamp::Stick(input.stick(action))
                } else {
                    Lamp::Button {
                        label: symbol(action).chars().take(letters).collect(),
                        is_lit: input.holds(action),
                    }
                });
            }
        }
        Self(lamps)
    }

    pub fn width(&self, canvas: &Canvas) -> i32 {
        self.0.iter().map(|lamp| lamp.width(canvas) + 1).sum()
    }

    pub fn draw(&self, top_right: Vec2, canvas: &mut Canvas) {
        let mut right = top_right.x;
        for lamp in self.0.iter().rev() {
            let width = lamp.width(canvas);
            lamp.draw(
                Rect::new(right - width, top_right.y, width, LAMP_SIDE),
                canvas,
            );
            right -= width + 1;
        }
    }
}

impl Lamp {
    fn width(&self, canvas: &Canvas) -> i32 {
        let text_width = |text| canvas.text_width(text, Text::new(Color::TEXT));
        match self {
            Self::Player(label) => text_width(label) + 6,
            Self::Button { label, .. } => (text_width(label) + 5).max(LAMP_SIDE),
            Self::Stick(_) => LAMP_SIDE,
        }
    }

    fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let text_y = area.min.y + 2;
        match self {
            Self::Player(label) => {
                let style = Text::new(Color::DIM).outlined().anchored(Anchor::TopRight);
                canvas.text(label, (area.max.x - 2, text_y), style);
            }
            Self::Button { label, is_lit } => {
                let (fill, text_color) = if *is_lit {
                    (Color::HIGHLIGHT, Color::INK)
                } else {
                    (Color::PANEL, Color::BORDER)
                };
                canvas.rounded(area.grown(1), Color::INK);
                canvas.rounded(area, fill);
                let style = Text::new(text_color).anchored(Anchor::Top);
                canvas.text(label, (area.centre().x, text_y), style);
            }
            Self::Stick(tilt) => {
                canvas.rounded(area.grown(1), Color::INK);
                draw_stick(*tilt, area, Color::HIGHLIGHT, canvas);
            }
        }
    }
}

/// An arrow if the action is a direction, and otherwise its name.
pub(super) fn symbol(action: impl Action) -> &'static str {
    match action.name() {
        "Left" => "◀",
        "Right" => "▶",
        "Up" => "▲",
        "Down" => "▼",
        name => name,
    }
}

/// Draws a stick from above: a line from the middle of `area`, which reaches its edge at full tilt.
pub(super) fn draw_stick(tilt: Vec2, area: Rect, color: Color, canvas: &mut Canvas) {
    canvas.rounded(area, Color::PANEL);
    let radius = (area.size().x.min(area.size().y) - 1) / 2;
    let middle = area.min + (area.size() - Vec2::new(1, 1)) / 2;
    let scaled = |part: i32| (2 * part * radius + part.signum() * FULL_TILT) / (2 * FULL_TILT);
    let tip = middle + Vec2::new(scaled(tilt.x), scaled(tilt.y));
    let middle_color = if tilt == Vec2::ZERO {
        Color::BORDER
    } else {
        Color::TEXT
    };
    canvas.fill(Rect::at(middle, Vec2::new(1, 1)), middle_color);
    canvas.stepped_line(middle, tip, 1, color);
}
