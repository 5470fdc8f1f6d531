//! What the pointer does on the map: painting, selecting, dragging and pasting.

use std::mem;

use reprise_engine::Result;
use reprise_engine::app::Context;
use reprise_engine::value::{Rect, Vec2};

use super::camera::Camera;
use super::geometry::{hovered_edges, hovered_entity, single_cell, spanning, with_edges_moved};
use super::history::History;
use super::layout::Layout;
use super::path_handles::{PathHandle, hovered_handle};
use crate::authoring::{Brush, Clip, Draft, EntityRef};
use crate::rules::level::lines_named;
use crate::view::Edit;

pub(super) struct Tools {
    /// One of `Paint`, `Rectangle`, `Fill`, `Erase`, `Pick` and `Select`.
    pub tool: Edit,
    pub brush: Brush,
    pub selection: Selection,
    pub gesture: Option<Gesture>,
    clipboard: Option<Clip>,
    /// The cell at which the gesture was last applied.
    last_cell: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    Nothing,
    Area(Rect),
    Entity(EntityRef),
}

/// A drag or a paste that is under way. It becomes one step of the history.
pub(super) enum Gesture {
    Paint(Brush),
    Erase,
    /// Paints a rectangle from this corner.
    Rectangle(Vec2),
    /// Selects an area from this corner.
    Marquee(Vec2),
    /// Drags an area, or pastes the clipboard. A paste ends with a click and not with a release.
    MoveClip {
        clip: Clip,
        /// The area that the clip is lifted from, or `None` for a paste.
        source: Option<Rect>,
        /// The pointer's cell within the clip.
        grab_offset: Vec2,
    },
    MoveEntity {
        entity_ref: EntityRef,
        /// The pointer's cell, from the entity's own.
        grab_offset: Vec2,
    },
    MovePathPoint(EntityRef, PathHandle),
    Resize {
        /// Which sides of the level are held, as -1, 0 or 1 on each axis.
        sides: Vec2,
        /// The cells that the level would have if they were let go now.
        new_bounds: Rect,
    },
}

impl Tools {
    pub fn new(brush: Brush) -> Self {
        Self {
            tool: Edit::Paint,
            brush,
            selection: Selection::Nothing,
            gesture: None,
            clipboard: None,
            last_cell: Vec2::ZERO,
        }
    }

    /// Sets the brush, and switches to `Paint` from a tool that uses no brush.
    pub fn choose_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if !self.uses_brush() {
            self.tool = Edit::Paint;
        }
    }

    pub fn uses_brush(&self) -> bool {
        matches!(self.tool, Edit::Paint | Edit::Rectangle | Edit::Fill)
    }

    pub fn selected_entity(&self) -> Option<EntityRef> {
        match self.selection {
            Selection::Entity(entity_ref) => Some(entity_ref),
            _ => None,
        }
    }

    pub fn is_pasting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::MoveClip { source: None, .. }))
    }

    /// Begins, continues or finishes a gesture, by what the pointer does in this tick.
    pub fn update(
        &mut self,
        history: &mut History,
        camera: &mut Camera,
        layout: Layout,
        cx: &Context,
    ) -> Result<()> {
        let input = &cx.input;
        let cell = camera.cell_at(layout.screen.pointer);
        let is_clicked = layout.is_pointer_on_map() && input.pressed(Edit::Use);
        if self.gesture.is_none() {
            self.gesture = if is_clicked {
                self.click(cell, history, *camera, layout, cx)
            } else if layout.is_pointer_on_map() && input.pressed(Edit::RubOut) {
                if let Some((entity_ref, handle)) = self.hovered_handle(history, *camera, layout) {
                    let changed = history.change(|draft| handle.remove(draft, entity_ref))?;
                    self.selection = Selection::Entity(changed);
                    return history.commit();
                }
                Some(Gesture::Erase)
            } else {
                return Ok(());
            };
            self.last_cell = cell;
            self.apply_gesture(history, *camera, layout);
        } else if self.target_cell(*camera, layout) != self.last_cell {
            self.apply_gesture(history, *camera, layout);
        }

        if let Some(Gesture::Resize { sides, new_bounds }) = &mut self.gesture {
            let half_cell = Vec2::new(camera.cell_size, camera.cell_size) / 2;
            let nearest_corner = camera.cell_at(layout.pointer_kept_on_map() + half_cell);
            *new_bounds = with_edges_moved(history.draft().bounds(), *sides, nearest_corner);
        }

        let is_over = if self.is_pasting() {
            is_clicked
        } else {
            !input.held(Edit::Use) && !input.held(Edit::RubOut)
        };
        if is_over || self.gesture.is_none() {
            self.finish_gesture(history, camera)?;
        }
        Ok(())
    }

    /// Takes back any gesture, and drops the selection. Returns whether there was either.
    pub fn cancel(&mut self, history: &mut History) -> bool {
        let had_gesture = self.gesture.take().is_some();
        if had_gesture {
            history.revert();
        }
        let had_selection = self.take_selection() != Selection::Nothing;
        had_gesture || had_selection
    }

    /// Copies the selection to the clipboard. Returns whether anything was selected.
    pub fn copy(&mut self, draft: &Draft) -> bool {
        let clip = match self.selection {
            Selection::Nothing => return false,
            Selection::Area(area) => draft.copy(area, false),
            Selection::Entity(entity_ref) => draft.copy_entity(entity_ref),
        };
        self.clipboard = Some(clip);
        true
    }

    /// Deletes what is selected, as one step.
    pub fn delete(&mut self, history: &mut History) -> Result<()> {
        match self.take_selection() {
            Selection::Nothing => {}
            Selection::Area(area) => history.change(|draft| draft.clear(area)),
            Selection::Entity(entity_ref) => history.change(|draft| draft.remove(entity_ref)),
        }
        history.commit()
    }

    /// Begins to paste the clipboard at the pointer. Returns whether anything had been copied.
    pub fn paste(&mut self, history: &mut History, camera: Camera, layout: Layout) -> bool {
        let Some(clip) = self.clipboard.clone() else {
            return false;
        };
        self.tool = Edit::Select;
        self.gesture = Some(Gesture::MoveClip {
            grab_offset: clip.size / 2,
            clip,
            source: None,
        });
        self.apply_gesture(history, camera, layout);
        true
    }

    fn take_selection(&mut self) -> Selection {
        mem::replace(&mut self.selection, Selection::Nothing)
    }

    fn hovered_handle(
        &self,
        history: &History,
        camera: Camera,
        layout: Layout,
    ) -> Option<(EntityRef, PathHandle)> {
        let entity_ref = self.selected_entity()?;
        Some((
            entity_ref,
            hovered_handle(history, entity_ref, camera, layout)?,
        ))
    }

    /// Handles a click on `cell`. Returns the gesture that it begins, unless the click is all.
    fn click(
        &mut self,
        cell: Vec2,
        history: &mut History,
        camera: Camera,
        layout: Layout,
        cx: &Context,
    ) -> Option<Gesture> {
        let draft = history.draft();
        let hovered = hovered_entity(history, camera, layout);
        if let Some((entity_ref, handle)) = self.hovered_handle(history, camera, layout) {
            return Some(Gesture::MovePathPoint(entity_ref, handle));
        }
        if let Some(sides) = hovered_edges(draft, camera, layout) {
            let new_bounds = draft.bounds();
            return Some(Gesture::Resize { sides, new_bounds });
        }

        let old_selection = self.take_selection();
        let brush = self.brush;
        match self.tool {
            Edit::Select => return select_gesture(cell, old_selection, hovered, draft),
            Edit::Erase => return Some(Gesture::Erase),
            Edit::Pick => self.pick_brush(cell, hovered, draft),
            _ if matches!(brush, Brush::Prefab(_)) => self.place_entity(cell, history, cx),
            Edit::Rectangle => return Some(Gesture::Rectangle(cell)),
            Edit::Fill => history.change(|draft| draft.flood_fill(cell, brush)),
            _ => return Some(Gesture::Paint(brush)),
        }
        None
    }

    /// Chooses the brush of the hovered entity, or else that of the symbol in `cell`.
    fn pick_brush(&mut self, cell: Vec2, hovered: Option<EntityRef>, draft: &Draft) {
        let brush = match hovered.and_then(|entity_ref| draft.entity(entity_ref)) {
            Some((name, ..)) => draft.brush_for(name),
            None => Brush::Symbol(draft.symbol(cell)),
        };
        if draft.prefab_for(brush).is_some() {
            self.choose_brush(brush);
        }
    }

    /// Places one entity of the brush's prefab, and selects it.
    fn place_entity(&mut self, cell: Vec2, history: &mut History, cx: &Context) {
        if !history.draft().bounds().contains(cell) {
            return;
        }
        history.change(|draft| draft.paint(cell, self.brush));
        if let Some(&(placed, _)) = history.entities.last() {
            self.selection = Selection::Entity(placed);
            // It starts with a copy of its prefab's words, to be typed over.
            let draft = history.draft();
            if let Some(name) = draft.lines_name(placed) {
                let lines = lines_named(name, &draft.dialogue, &cx.assets).to_vec();
                let _ = history.change(|draft| draft.set_new_lines(placed, lines));
            }
        }
    }

    /// The cell that the gesture has reached.
    ///
    /// A stroke follows the pointer out of sight, and marks nothing there. Any other gesture stops
    /// at the edge of the map area.
    fn target_cell(&self, camera: Camera, layout: Layout) -> Vec2 {
        match self.gesture {
            Some(Gesture::Paint(_) | Gesture::Erase) => camera.cell_at(layout.screen.pointer),
            _ => camera.cell_at(layout.pointer_kept_on_map()),
        }
    }

    /// Updates the level and the selection for where the gesture has got to.
    fn apply_gesture(&mut self, history: &mut History, camera: Camera, layout: Layout) {
        let cell = self.target_cell(camera, layout);
        let last_cell = mem::replace(&mut self.last_cell, cell);
        let visible = camera.visible_cells(layout);
        let stroke = line(last_cell, cell).filter(|&cell| visible.contains(cell));
        self.selection = match &self.gesture {
            None | Some(Gesture::Resize { .. }) => self.selection,
            Some(Gesture::Paint(brush)) => {
                history.change(|draft| {
                    for cell in stroke {
                        draft.paint(cell, *brush);
                    }
                });
                Selection::Nothing
            }
            Some(Gesture::Erase) => {
                history.change(|draft| {
                    for cell in stroke {
                        draft.clear(single_cell(cell));
                    }
                });
                Selection::Nothing
            }
            Some(Gesture::Rectangle(corner)) => {
                history.restart_step(|draft| draft.fill_rect(spanning(*corner, cell), self.brush));
                Selection::Nothing
            }
            Some(Gesture::Marquee(corner)) => {
                Selection::Area(history.draft().clamp_to_map(spanning(*corner, cell)))
            }
            Some(Gesture::MoveClip {
                clip,
                source,
                grab_offset,
            }) => {
                let target = Rect::at(cell - *grab_offset, clip.size);
                history.restart_step(|draft| move_clip(draft, clip, *source, target));
                Selection::Area(target)
            }
            Some(Gesture::MoveEntity {
                entity_ref,
                grab_offset,
            }) => {
                let target = cell - *grab_offset;
                Selection::Entity(
                    history.restart_step(|draft| draft.move_entity(*entity_ref, target)),
                )
            }
            Some(Gesture::MovePathPoint(entity_ref, handle)) => Selection::Entity(
                history.restart_step(|draft| handle.drag(draft, *entity_ref, cell)),
            ),
        };
    }

    fn finish_gesture(&mut self, history: &mut History, camera: &mut Camera) -> Result<()> {
        match self.gesture.take() {
            Some(Gesture::Resize { new_bounds, .. }) => {
                history.change(|draft| draft.resize(new_bounds))?;
                // The cells are numbered from the new corner, and should not move on screen.
                camera.origin = camera.cells_to_window(new_bounds).min;
                self.selection = Selection::Nothing;
            }
            Some(Gesture::Marquee(_)) => {
                if let Selection::Area(area) = self.selection
                    && area.points().next().is_none()
                {
                    self.selection = Selection::Nothing;
                }
            }
            _ => {}
        }
        let result = history.commit();
        if result.is_err() {
            self.selection = Selection::Nothing;
        }
        result
    }
}

/// What a click with the select tool begins: dragging the selected area, dragging the hovered
/// entity, or selecting a new area.
fn select_gesture(
    cell: Vec2,
    selection: Selection,
    hovered: Option<EntityRef>,
    draft: &Draft,
) -> Option<Gesture> {
    if let Selection::Area(area) = selection
        && area.contains(cell)
    {
        return Some(Gesture::MoveClip {
            clip: draft.copy(area, true),
            source: Some(area),
            grab_offset: cell - area.min,
        });
    }
    let Some(entity_ref) = hovered else {
        return Some(Gesture::Marquee(cell));
    };
    let (_, _, own_cell) = draft.entity(entity_ref)?;
    let grab_offset = cell - own_cell;
    Some(Gesture::MoveEntity {
        entity_ref,
        grab_offset,
    })
}

/// The cells of a straight line, with both of its ends.
fn line(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    std::iter::once(from).chain(from.line_to(to))
}

fn move_clip(draft: &mut Draft, clip: &Clip, source: Option<Rect>, target: Rect) {
    // Clearing and pasting in the same place would still reorder the entities.
    if source == Some(target) {
        return;
    }
    if let Some(source) = source {
        draft.clear(source);
    }
    draft.paste(clip, target.min);
}
