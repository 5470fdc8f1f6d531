//! The components of whatever was clicked. A value that changed in the last tick is lit.

use serde_json::{Value, json};

use super::Theatre;
use super::layout::Layout;
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::ecs::Entity;
use crate::sim::{Simulation, State, inline};
use crate::stock::{Moment, View};
use crate::value::{Rect, Vec2};

const WIDTH: i32 = 176;
const LINE: i32 = 8;

pub(super) struct Inspector {
    subject: Subject,
    /// It opens on the side away from the click, so as not to cover its subject.
    is_on_the_left: bool,
    scrolled: usize,
}

#[derive(Clone, Copy)]
enum Subject {
    Entity(Entity),
    /// Whichever tile is at this place in the world.
    Tile(Vec2),
}

/// Words in colours, each at its distance from the left.
type Line = Vec<(i32, String, Color)>;

impl Inspector {
    /// Of the entities at a place, the smallest is taken.
    pub fn open<V: View>(moment: &Moment<V::Game>, at: Vec2, layout: Layout) -> Option<Self> {
        let areas = moment
            .now
            .world
            .entities()
            .filter_map(|entity| Some((entity, V::area_of(moment.now, entity)?)));
        let entity = areas
            .filter(|(_, area)| area.contains(at))
            .min_by_key(|(_, area)| area.size().x * area.size().y);
        let subject = entity
            .map(|(it, _)| Subject::Entity(it))
            .or(V::tile_at(moment, at).map(|_| Subject::Tile(at)))?;
        Some(Self {
            subject,
            is_on_the_left: layout.pointer().x > layout.room.centre().x,
            scrolled: 0,
        })
    }

    /// Returns whether the pointer is on the panel, which then has the wheel.
    pub fn update<V: View>(&mut self, moment: &Moment<V::Game>, layout: Layout) -> bool {
        let (input, count) = (&moment.cx.input, self.lines::<V>(moment).len());
        let (panel, shown) = self.panel(count, layout);
        let is_pointed = panel.contains(layout.pointer());
        let notches = input.notches(Theatre::ScrollUp, Theatre::ScrollDown);
        self.scrolled = self
            .scrolled
            .saturating_add_signed(if is_pointed { 3 * notches } else { 0 })
            .min(count - shown);
        is_pointed
    }

    /// In the world.
    pub fn area<V: View>(&self, moment: &Moment<V::Game>) -> Option<Rect> {
        match self.subject {
            Subject::Entity(entity) => V::area_of(moment.now, entity),
            Subject::Tile(at) => V::tile_at(moment, at).map(|tile| tile.area),
        }
    }

    pub fn draw<V: View>(&self, moment: &Moment<V::Game>, layout: Layout, canvas: &mut Canvas) {
        let lines = self.lines::<V>(moment);
        let (panel, shown) = self.panel(lines.len(), layout);
        canvas.rounded(panel, Color::INK.alpha(248));
        for (row, line) in (0..).zip(lines.iter().skip(self.scrolled).take(shown)) {
            for (x, text, color) in line {
                canvas.text_within(
                    text,
                    panel.min + Vec2::new(5 + x, 5 + row * LINE),
                    WIDTH - 9 - x,
                    Text::new(*color),
                );
            }
        }
        if self.scrolled + shown < lines.len() {
            canvas.text(
                "▼",
                panel.max - Vec2::new(3, 8),
                Text::new(Color::DIM).anchored(Anchor::TopRight),
            );
        }
    }

    /// Where it is, and how many of so many lines it has room for.
    fn panel(&self, lines: usize, layout: Layout) -> (Rect, usize) {
        let room = layout.room.grown(-4);
        let shown = lines.min(((room.size().y - 7) / LINE) as usize);
        let left = if self.is_on_the_left {
            room.min.x
        } else {
            room.max.x - WIDTH
        };
        (
            Rect::new(left, room.min.y, WIDTH, shown as i32 * LINE + 7),
            shown,
        )
    }

    fn lines<V: View>(&self, moment: &Moment<V::Game>) -> Vec<Line> {
        let (title, now, before) = match self.subject {
            Subject::Entity(entity) => {
                let (now, before) = (
                    components(moment.now, entity),
                    components(moment.before, entity),
                );
                (moment.now.world.label(entity), now, before)
            }
            Subject::Tile(at) => match V::tile_at(moment, at) {
                Some(tile) => (
                    format!("{} tile at {:?}", tile.name, tile.area.min),
                    Some(json!(tile.components)),
                    None,
                ),
                None => ("The tile".to_owned(), None, None),
            },
        };
        let Some(Value::Object(components)) = now else {
            return vec![vec![(
                0,
                format!("{title} is not there at this tick"),
                Color::DIM,
            )]];
        };
        let mut lines = vec![vec![(0, title, Color::TEXT)]];
        for (name, value) in components.iter().filter(|(name, _)| *name != "Name") {
            let before = before.as_ref().map_or(value, |before| &before[name]);
            lines.extend(flow(
                [(name.clone(), Color::GOOD)]
                    .into_iter()
                    .chain(fields(value, before)),
                moment.cx,
            ));
        }
        lines
    }
}

fn components<S: Simulation>(state: &State<S>, entity: Entity) -> Option<Value> {
    state
        .world
        .contains(entity)
        .then(|| state.world.describe_one(entity))
}

fn fields(now: &Value, before: &Value) -> Vec<(String, Color)> {
    let color = |now: &Value, before: &Value| {
        if now == before {
            Color::DIM
        } else {
            Color::HIGHLIGHT
        }
    };
    match now {
        Value::Null => Vec::new(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, it)| (format!("{name}: {}", inline(it)), color(it, &before[name])))
            .collect(),
        _ => vec![(inline(now), color(now, before))],
    }
}

/// Fills lines from the left, and indents all but the first.
fn flow(words: impl Iterator<Item = (String, Color)>, cx: &Context) -> Vec<Line> {
    const GAP: i32 = 6;
    let (mut lines, mut line, mut x) = (Vec::new(), Line::new(), 0);
    for (word, color) in words {
        let width = cx.font().width(&word);
        if x + width > WIDTH - 9 && !line.is_empty() {
            lines.push(std::mem::take(&mut line));
            x = GAP;
        }
        line.push((x, word, color));
        x += width + GAP;
    }
    lines.push(line);
    lines
}
