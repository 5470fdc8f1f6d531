//! The panel on the right: the level's entities as a tree, and the properties of the one that is selected.

use reprise_engine::Result;
use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::ui::{Field, Typed, draw_thumb, revealing};
use reprise_engine::value::{Name, Rect, Vec2};

use super::history::History;
use super::layout::{Layout, Lens};
use super::tools::{Selection, Tools};
use crate::authoring::{Draft, Property, Thing};
use crate::rules::THEMES;
use crate::view::Edit;

const ROW: i32 = 9;

#[derive(Default)]
pub(super) struct Panel {
    pub is_open: bool,
    /// Until the user has opened or closed it, selecting a thing opens it.
    pub has_been_toggled: bool,
    tree: List<Branch>,
    properties: List<Line>,
    /// The version of the level and the thing that the lists are of.
    listed: (u64, Option<Thing>),
    /// The row that is being typed in.
    typing: Option<(usize, Field)>,
}

/// With no thing, it is the level. A child stands for the thing that carries it.
struct Branch {
    thing: Option<(Thing, Vec2)>,
    name: Name,
    depth: i32,
}

enum Line {
    Heading(String),
    Value(Property),
}

struct List<T> {
    rows: Vec<T>,
    first: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            first: 0,
        }
    }
}

impl<T> List<T> {
    fn shown(&self, area: Rect) -> impl Iterator<Item = (usize, &T, Rect)> {
        let place =
            move |row: i32| Rect::new(area.min.x, area.min.y + row * ROW, area.size().x, ROW);
        self.rows
            .iter()
            .enumerate()
            .skip(self.first)
            .zip(0..area.size().y / ROW)
            .map(move |((index, it), row)| (index, it, place(row)))
    }

    /// Returns the row that was clicked.
    fn update(&mut self, area: Rect, layout: Layout, cx: &Context) -> Option<usize> {
        let notches = cx.input.notches(Edit::ZoomIn, Edit::ZoomOut);
        let first = self
            .first
            .saturating_add_signed(if area.contains(layout.pointer()) {
                3 * notches
            } else {
                0
            });
        self.first = first.min(self.rows.len().saturating_sub(fitting(area)));
        self.shown(area)
            .find(|it| it.2.contains(layout.pointer()) && cx.input.pressed(Edit::Use))
            .map(|it| it.0)
    }

    fn reveal(&mut self, index: usize, area: Rect) {
        self.first = revealing(index, self.first, fitting(area));
    }

    fn draw_thumb(&self, area: Rect, canvas: &mut Canvas) {
        draw_thumb(
            area,
            1,
            self.first..self.first + fitting(area),
            self.rows.len(),
            Color::BORDER,
            canvas,
        );
    }
}

/// How many rows an area has room for.
fn fitting(area: Rect) -> usize {
    (area.size().y / ROW) as usize
}

/// The tree's and the properties'.
fn areas(layout: Layout) -> [Rect; 2] {
    let inside = Rect {
        min: layout.panel.min + Vec2::new(3, 2),
        max: layout.panel.max - Vec2::new(4, 1),
    };
    let split = inside.min.y + inside.size().y * 2 / 5 / ROW * ROW;
    [
        Rect {
            max: Vec2::new(inside.max.x, split),
            ..inside
        },
        Rect {
            min: Vec2::new(inside.min.x, split + 5),
            ..inside
        },
    ]
}

impl Panel {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// A click anywhere takes what was typed, as Enter and saving do.
    pub fn type_on(
        &mut self,
        history: &mut History,
        tools: &mut Tools,
        cx: &Context,
    ) -> Result<()> {
        let Some((row, field)) = &mut self.typing else {
            return Ok(());
        };
        let is_done = cx.input.pressed(Edit::Use)
            || (cx.input.pressed(Edit::Save) && cx.input.typed().is_empty());
        let (row, typed) = (
            *row,
            field.update(&cx.input).or(is_done.then_some(Typed::Enter)),
        );
        match (typed, self.typing.take_if(|_| typed.is_some())) {
            (Some(Typed::Enter | Typed::Tab), Some((_, field))) => {
                self.set(row, &field.text(), history, tools)
            }
            _ => Ok(()),
        }
    }

    pub fn update(
        &mut self,
        history: &mut History,
        tools: &mut Tools,
        lens: &mut Lens,
        layout: Layout,
        cx: &Context,
    ) -> Result<()> {
        let [tree, properties] = areas(layout);
        if let Some(Branch { thing, .. }) = self
            .tree
            .update(tree, layout, cx)
            .map(|row| &self.tree.rows[row])
        {
            tools.selection =
                thing.map_or(Selection::Nothing, |(thing, _)| Selection::Thing(thing));
            if let Some((_, cell)) =
                thing.filter(|it| !lens.cells_in_sight(layout).grown(-1).contains(it.1))
            {
                lens.centre_on(cell, layout);
            }
        }
        let Some(row) = self.properties.update(properties, layout, cx) else {
            return Ok(());
        };
        let Line::Value(Property { field, value, .. }) = &self.properties.rows[row] else {
            return Ok(());
        };
        let next = match (field.as_str(), value.parse::<bool>()) {
            ("theme", _) => THEMES[THEMES
                .iter()
                .position(|it| it == value)
                .map_or(0, |at| at + 1)
                % THEMES.len()]
            .to_owned(),
            (field, Ok(is_on)) if field != "name" => (!is_on).to_string(),
            _ => {
                self.typing = Some((row, Field::new(value)));
                return Ok(());
            }
        };
        self.set(row, &next, history, tools)
    }

    pub fn follow(&mut self, history: &History, selected: Option<Thing>, layout: Layout) {
        let (version, before) = std::mem::replace(&mut self.listed, (history.version, selected));
        if version != history.version {
            self.tree.rows = branches(history);
        }
        if (version, before) != self.listed {
            self.properties.rows = lines(history.now(), selected);
        }
        if before != selected {
            let row = self
                .tree
                .rows
                .iter()
                .position(|branch| branch.thing.map(|it| it.0) == selected);
            self.tree.reveal(row.unwrap_or(0), areas(layout)[0]);
            self.properties.first = 0;
        }
    }

    fn set(&self, row: usize, typed: &str, history: &mut History, tools: &mut Tools) -> Result<()> {
        let Some(Line::Value(Property { group, field, .. })) = self.properties.rows.get(row) else {
            return Ok(());
        };
        match self.listed.1 {
            Some(thing) => {
                tools.selection = Selection::Thing(
                    history.change(|it| it.set_property(thing, group, field, typed))?,
                )
            }
            None => history.change(|draft| draft.set_level_property(field, typed))?,
        }
        history.settle()
    }

    pub fn draw(&self, layout: Layout, canvas: &mut Canvas) {
        let ([tree, properties], right) = (areas(layout), |color| {
            Text::new(color).anchored(Anchor::TopRight)
        });
        canvas.fill(
            Rect {
                max: layout.panel.max + Vec2::new(1, 0),
                ..layout.panel
            },
            Color::INK,
        );
        canvas.fill(
            Rect::new(tree.min.x, tree.max.y + 2, tree.size().x, 1),
            Color::BORDER,
        );
        for (_, Branch { thing, name, depth }, place) in self.tree.shown(tree) {
            let is_selected = thing.map(|it| it.0) == self.listed.1 && *depth < 2;
            if is_selected || place.contains(layout.pointer()) {
                canvas.rounded(
                    place,
                    if is_selected {
                        Color::HIGHLIGHT
                    } else {
                        Color::PANEL
                    },
                );
            }
            let [ink, dim] = if is_selected {
                [Color::INK; 2]
            } else {
                [Color::TEXT, Color::BORDER]
            };
            let pen = place.min + Vec2::new(2 + 7 * depth, 2);
            if *depth > 0 {
                canvas.fill(Rect::new(pen.x - 5, place.min.y, 1, 5), dim);
                canvas.fill(Rect::new(pen.x - 5, pen.y + 2, 3, 1), dim);
            }
            canvas.text(name.as_str(), pen, Text::new(ink));
            if let Some((_, cell)) = thing.filter(|_| *depth == 1) {
                canvas.text(
                    &format!("{}, {}", cell.x, cell.y),
                    (place.max.x - 1, pen.y),
                    right(dim),
                );
            }
        }
        for (_, line, place) in self.properties.shown(properties) {
            let pen = place.min + Vec2::new(2, 2);
            match line {
                Line::Heading(group) => _ = canvas.text(group, pen, Text::new(Color::GOOD)),
                Line::Value(Property {
                    field,
                    value,
                    is_changed,
                    ..
                }) => {
                    if place.contains(layout.pointer()) {
                        canvas.rounded(place, Color::PANEL);
                    }
                    let room = place.size().x
                        - 12
                        - canvas.text(field, pen + Vec2::new(4, 0), Text::new(Color::DIM));
                    canvas.text_within(
                        value,
                        (place.max.x - 1, pen.y),
                        room,
                        right(if *is_changed {
                            Color::HIGHLIGHT
                        } else {
                            Color::TEXT
                        }),
                    );
                }
            }
        }
        self.tree.draw_thumb(tree, canvas);
        self.properties.draw_thumb(properties, canvas);
        if let Some((row, field)) = &self.typing
            && let Some((.., place)) = self.properties.shown(properties).find(|it| it.0 == *row)
        {
            let place = Rect::new(
                place.min.x + 40,
                place.min.y - 2,
                place.size().x - 40,
                Field::HEIGHT,
            );
            canvas.rounded(place.grown(1), Color::HIGHLIGHT);
            field.draw(place, canvas);
        }
    }
}

fn branches(history: &History) -> Vec<Branch> {
    let (draft, mut rows) = (
        history.now(),
        vec![Branch {
            thing: None,
            name: Name::new("Level"),
            depth: 0,
        }],
    );
    for (thing, (name, prefab, cell)) in history
        .things
        .iter()
        .filter_map(|it| Some((it.0, draft.thing(it.0)?)))
    {
        let family = [name]
            .into_iter()
            .chain(draft.children(prefab).map(|it| it.0));
        rows.extend(family.zip(1..).map(|(name, depth)| Branch {
            thing: Some((thing, cell)),
            name,
            depth,
        }));
    }
    rows
}

fn lines(draft: &Draft, thing: Option<Thing>) -> Vec<Line> {
    let (mut lines, mut group) = (Vec::new(), String::new());
    for property in draft.properties(thing) {
        if std::mem::replace(&mut group, property.group.clone()) != group {
            lines.push(Line::Heading(group.clone()));
        }
        lines.push(Line::Value(property));
    }
    lines
}
