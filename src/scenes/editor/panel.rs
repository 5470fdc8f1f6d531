//! The panel on the right: the level's entities as a tree, and the selected one's properties.

use reprise_engine::Result;
use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::ui::{TextField, Typed};
use reprise_engine::value::{Name, Rect, Vec2};

use super::camera::Camera;
use super::history::History;
use super::layout::Layout;
use super::scroll_list::{ROW_HEIGHT, ScrollList};
use super::tools::{Selection, Tools};
use crate::authoring::{Draft, EntityRef, Property};
use crate::rules::THEMES;
use crate::view::Edit;

/// The depth in the tree of the level itself, and of its entities. Their children are deeper.
const LEVEL_DEPTH: i32 = 0;
const ENTITY_DEPTH: i32 = 1;

#[derive(Default)]
pub(super) struct Panel {
    pub is_open: bool,
    /// Until the user has opened or closed the panel, selecting an entity opens it.
    pub has_been_toggled: bool,
    tree: ScrollList<TreeRow>,
    properties: ScrollList<PropertyRow>,
    /// The version of the level that the lists were built from.
    listed_version: u64,
    /// The entity whose properties are listed. With `None`, they are the level's.
    listed_entity: Option<EntityRef>,
    typing: Option<Typing>,
}

struct TreeRow {
    /// What a click selects, or `None` for the level. A child selects the entity that carries it.
    entity_ref: Option<EntityRef>,
    cell: Vec2,
    name: Name,
    depth: i32,
}

enum PropertyRow {
    Heading(String),
    Value(Property),
}

/// A property's new value, as it is being typed.
struct Typing {
    row_index: usize,
    field: TextField,
}

/// Where the two lists are.
struct Areas {
    tree: Rect,
    properties: Rect,
}

impl Areas {
    fn new(layout: Layout) -> Self {
        let inside = Rect {
            min: layout.panel.min + Vec2::new(3, 2),
            max: layout.panel.max - Vec2::new(4, 1),
        };
        let tree_rows = inside.size().y * 2 / 5 / ROW_HEIGHT;
        let mut tree = inside;
        tree.max.y = inside.min.y + tree_rows * ROW_HEIGHT;
        let mut properties = inside;
        properties.min.y = tree.max.y + 5;
        Self { tree, properties }
    }
}

impl Panel {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Passes keys to the text field. Enter, Tab, saving or a click anywhere accepts its text.
    pub fn update_typing(
        &mut self,
        history: &mut History,
        tools: &mut Tools,
        cx: &Context,
    ) -> Result<()> {
        let Some(mut typing) = self.typing.take() else {
            return Ok(());
        };
        let input = &cx.input;
        // Save may be bound to a letter, which is then meant as text.
        let is_saving = input.pressed(Edit::Save) && input.typed().is_empty();
        let is_accepted = match typing.field.update(input) {
            Some(Typed::Escape) => return Ok(()),
            Some(Typed::Enter | Typed::Tab) => true,
            None => input.pressed(Edit::Use) || is_saving,
        };
        if is_accepted {
            return self.set_property(typing.row_index, &typing.field.text(), history, tools);
        }
        self.typing = Some(typing);
        Ok(())
    }

    /// Scrolls the two lists, and handles clicks on their rows.
    pub fn update(
        &mut self,
        history: &mut History,
        tools: &mut Tools,
        camera: &mut Camera,
        layout: Layout,
        cx: &Context,
    ) -> Result<()> {
        let areas = Areas::new(layout);
        if let Some(index) = self.tree.update(areas.tree, layout, cx) {
            let row = &self.tree.rows[index];
            tools.selection = row.entity_ref.map_or(Selection::Nothing, Selection::Entity);
            let is_in_sight = camera.visible_cells(layout).grown(-1).contains(row.cell);
            if row.entity_ref.is_some() && !is_in_sight {
                camera.centre_on(row.cell, layout);
            }
        }
        if let Some(index) = self.properties.update(areas.properties, layout, cx)
            && let PropertyRow::Value(property) = &self.properties.rows[index]
        {
            if let Some(value) = cycled_value(property) {
                return self.set_property(index, &value, history, tools);
            }
            self.typing = Some(Typing {
                row_index: index,
                field: TextField::new(&property.value),
            });
        }
        Ok(())
    }

    /// Rebuilds the lists if the level or the selection has changed.
    pub fn refresh(&mut self, history: &History, selected: Option<EntityRef>, layout: Layout) {
        let is_level_changed = self.listed_version != history.version;
        let is_selection_changed = self.listed_entity != selected;
        self.listed_version = history.version;
        self.listed_entity = selected;
        if is_level_changed {
            self.tree.rows = tree_rows(history);
        }
        if is_level_changed || is_selection_changed {
            self.properties.rows = property_rows(history.draft(), selected);
        }
        if is_selection_changed {
            let index = self
                .tree
                .rows
                .iter()
                .position(|row| row.entity_ref == selected);
            let area = Areas::new(layout).tree;
            self.tree.scroll_to(index.unwrap_or(0), area);
            self.properties.first_visible = 0;
        }
    }

    /// Sets the property in a row, as one step of the history.
    fn set_property(
        &self,
        row_index: usize,
        value: &str,
        history: &mut History,
        tools: &mut Tools,
    ) -> Result<()> {
        let Some(PropertyRow::Value(property)) = self.properties.rows.get(row_index) else {
            return Ok(());
        };
        let Property { group, field, .. } = property;
        if let Some(entity_ref) = self.listed_entity {
            let changed =
                history.change(|draft| draft.set_property(entity_ref, group, field, value))?;
            tools.selection = Selection::Entity(changed);
        } else {
            history.change(|draft| draft.set_level_property(field, value))?;
        }
        history.commit()
    }

    pub fn draw(&self, layout: Layout, canvas: &mut Canvas) {
        let Areas { tree, properties } = Areas::new(layout);
        let mut background = layout.panel;
        background.max.x += 1;
        canvas.fill(background, Color::INK);
        let divider = Rect::new(tree.min.x, tree.max.y + 2, tree.size().x, 1);
        canvas.fill(divider, Color::BORDER);

        for (index, area) in self.tree.visible_rows(tree) {
            let row = &self.tree.rows[index];
            let is_selected = row.entity_ref == self.listed_entity && row.depth <= ENTITY_DEPTH;
            let is_hovered = area.contains(layout.pointer());
            row.draw(area, is_selected, is_hovered, canvas);
        }
        let visible_properties = self.properties.visible_rows(properties);
        for &(index, area) in &visible_properties {
            let is_hovered = area.contains(layout.pointer());
            self.properties.rows[index].draw(area, is_hovered, canvas);
        }
        self.tree.draw_scrollbar(tree, canvas);
        self.properties.draw_scrollbar(properties, canvas);

        for (index, area) in visible_properties {
            if let Some(typing) = &self.typing
                && typing.row_index == index
            {
                typing.draw(area, canvas);
            }
        }
    }
}

impl TreeRow {
    fn draw(&self, area: Rect, is_selected: bool, is_hovered: bool, canvas: &mut Canvas) {
        if is_selected {
            canvas.rounded(area, Color::HIGHLIGHT);
        } else if is_hovered {
            canvas.rounded(area, Color::PANEL);
        }
        let or_ink = |color| if is_selected { Color::INK } else { color };
        let dim = or_ink(Color::BORDER);
        let pen = area.min + Vec2::new(2 + 7 * self.depth, 2);
        if self.depth > LEVEL_DEPTH {
            // An elbow links the row to its parent.
            canvas.fill(Rect::new(pen.x - 5, area.min.y, 1, 5), dim);
            canvas.fill(Rect::new(pen.x - 5, pen.y + 2, 3, 1), dim);
        }
        canvas.text(self.name.as_str(), pen, Text::new(or_ink(Color::TEXT)));
        if self.depth == ENTITY_DEPTH {
            let cell = format!("{}, {}", self.cell.x, self.cell.y);
            let style = Text::new(dim).anchored(Anchor::TopRight);
            canvas.text(&cell, (area.max.x - 1, pen.y), style);
        }
    }
}

impl PropertyRow {
    fn draw(&self, area: Rect, is_hovered: bool, canvas: &mut Canvas) {
        let pen = area.min + Vec2::new(2, 2);
        let property = match self {
            Self::Heading(group) => {
                canvas.text(group, pen, Text::new(Color::GOOD));
                return;
            }
            Self::Value(property) => property,
        };
        if is_hovered {
            canvas.rounded(area, Color::PANEL);
        }
        let label_at = pen + Vec2::new(4, 0);
        let label_width = canvas.text(&property.field, label_at, Text::new(Color::DIM));
        let color = if property.is_changed {
            Color::HIGHLIGHT
        } else {
            Color::TEXT
        };
        let style = Text::new(color).anchored(Anchor::TopRight);
        let max_width = area.size().x - 12 - label_width;
        canvas.text_within(&property.value, (area.max.x - 1, pen.y), max_width, style);
    }
}

impl Typing {
    /// Draws the text field over the value in its row.
    fn draw(&self, row: Rect, canvas: &mut Canvas) {
        let left = row.min.x + 40;
        let area = Rect::new(left, row.min.y - 2, row.max.x - left, TextField::HEIGHT);
        canvas.rounded(area.grown(1), Color::HIGHLIGHT);
        self.field.draw(area, canvas);
    }
}

/// The value that a click gives a theme or a boolean. Other properties have to be typed.
fn cycled_value(property: &Property) -> Option<String> {
    match property.field.as_str() {
        "theme" => {
            let current = THEMES.iter().position(|theme| *theme == property.value);
            let next = current.map_or(0, |index| (index + 1) % THEMES.len());
            Some(THEMES[next].to_owned())
        }
        // A name is text, even if it reads `true`.
        "name" => None,
        _ => {
            let is_on: bool = property.value.parse().ok()?;
            Some((!is_on).to_string())
        }
    }
}

fn tree_rows(history: &History) -> Vec<TreeRow> {
    let draft = history.draft();
    let mut rows = vec![TreeRow {
        entity_ref: None,
        cell: Vec2::ZERO,
        name: Name::new("Level"),
        depth: LEVEL_DEPTH,
    }];
    for &(entity_ref, _) in &history.entities {
        let Some((name, prefab, cell)) = draft.entity(entity_ref) else {
            continue;
        };
        let row = |name, depth| TreeRow {
            entity_ref: Some(entity_ref),
            cell,
            name,
            depth,
        };
        rows.push(row(name, ENTITY_DEPTH));
        for (depth, (child_name, ..)) in (ENTITY_DEPTH + 1..).zip(draft.descendants(prefab)) {
            rows.push(row(child_name, depth));
        }
    }
    rows
}

/// The properties of an entity or of the level, with a heading over each group.
fn property_rows(draft: &Draft, entity_ref: Option<EntityRef>) -> Vec<PropertyRow> {
    let mut rows = Vec::new();
    let mut group = String::new();
    for property in draft.properties(entity_ref) {
        if property.group != group {
            group = property.group.clone();
            rows.push(PropertyRow::Heading(group.clone()));
        }
        rows.push(PropertyRow::Value(property));
    }
    rows
}
