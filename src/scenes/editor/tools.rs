//! What the pointer does on the map.

use reprise_engine::Result;
use reprise_engine::input::Mapper;
use reprise_engine::value::{Rect, Vec2};

use super::history::History;
use super::layout::{Layout, Lens};
use crate::authoring::{Brush, Clip, Draft, Thing};
use crate::rules::components::{BoundingBox, Path, Scenery};
use crate::rules::grid::{TILE, feet_of};
use crate::view::Edit;

/// How far outside the map its edge can be taken hold of, in the panels' pixels.
pub(super) const EDGE_REACH: i32 = 8;

pub(super) struct Tools {
    /// One of the first six actions.
    pub tool: Edit,
    pub brush: Brush,
    pub selection: Selection,
    pub gesture: Option<Gesture>,
    copied: Option<Clip>,
    /// The cell that the gesture was last applied at.
    last: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    Nothing,
    Area(Rect),
    Thing(Thing),
}

pub(super) enum Gesture {
    /// With no brush it erases.
    Stroke(Option<Brush>),
    Box(Vec2),
    Marquee(Vec2),
    /// `grip` is the pointer's cell in the clip. A paste comes from nowhere, and ends with a click.
    Carry {
        clip: Clip,
        from: Option<Rect>,
        grip: Vec2,
    },
    Shift {
        thing: Thing,
        grip: Vec2,
    },
    PathEnd(Thing),
    /// Which sides of the map are held, as -1, 0 or 1 on each axis, and the cells that it would then have.
    Edge {
        sides: Vec2,
        new: Rect,
    },
}

pub(super) fn spanning(one: Vec2, other: Vec2) -> Rect {
    Rect::at(one, Vec2::new(1, 1)).joined(Rect::at(other, Vec2::new(1, 1)))
}

/// The cell at the far end of a thing's path.
pub(super) fn path_end(draft: &Draft, thing: Thing) -> Option<Vec2> {
    let (_, prefab, cell) = draft.thing(thing)?;
    Some(cell + prefab.get::<Path>()?.to.widened())
}

/// In the world's pixels.
pub(super) fn area_of(draft: &Draft, thing: Thing) -> Option<Rect> {
    let (_, prefab, cell) = draft.thing(thing)?;
    let own = Rect::at(cell * TILE, Vec2::new(TILE, TILE));
    Some(
        prefab
            .get::<BoundingBox>()
            .map_or(own, |bounds| bounds.at(feet_of(cell)).joined(own)),
    )
}

/// Scenery gives way to anything else, and a large thing to a small one.
pub(super) fn thing_at(history: &History, place: Vec2) -> Option<Thing> {
    let (draft, near) = (
        history.now(),
        Rect::at(place / TILE, Vec2::new(1, 1)).grown(16),
    );
    let areas = history
        .things
        .iter()
        .filter(|it| near.contains(it.1))
        .filter_map(|it| Some((it.0, area_of(draft, it.0)?)));
    let rank = |&(thing, area): &(Thing, Rect)| {
        (
            draft.thing(thing).is_some_and(|it| it.1.has::<Scenery>()),
            area.size().x * area.size().y,
        )
    };
    areas
        .filter(|(_, area)| area.contains(place))
        .min_by_key(rank)
        .map(|it| it.0)
}

/// The sides of the map that the pointer is just outside of.
pub(super) fn edge_under(draft: &Draft, lens: Lens, layout: Layout) -> Option<Vec2> {
    let (map, at) = (lens.pixels_of(draft.bounds()), layout.screen.pointer);
    let side = |at, min, max| i32::from(at >= max) - i32::from(at < min);
    let is_near = layout.is_on_the_map()
        && !map.contains(at)
        && map
            .grown(EDGE_REACH * layout.screen.panel_scale())
            .contains(at);
    is_near.then(|| {
        Vec2::new(
            side(at.x, map.min.x, map.max.x),
            side(at.y, map.min.y, map.max.y),
        )
    })
}

impl Tools {
    pub fn new(brush: Brush) -> Self {
        Self {
            tool: Edit::Paint,
            brush,
            selection: Selection::Nothing,
            gesture: None,
            copied: None,
            last: Vec2::ZERO,
        }
    }

    pub fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if ![Edit::Rectangle, Edit::Fill].contains(&self.tool) {
            self.tool = Edit::Paint;
        }
    }

    pub fn thing(&self) -> Option<Thing> {
        if let Selection::Thing(thing) = self.selection {
            Some(thing)
        } else {
            None
        }
    }

    pub fn follow_pointer(
        &mut self,
        history: &mut History,
        lens: &mut Lens,
        layout: Layout,
        input: &Mapper,
    ) -> Result<()> {
        let (cell, is_pressed) = (
            lens.cell_at(layout.screen.pointer),
            input.pressed(Edit::Use),
        );
        let was_pasting = matches!(self.gesture, Some(Gesture::Carry { from: None, .. }));
        if self.gesture.is_none()
            && layout.is_on_the_map()
            && (is_pressed || input.pressed(Edit::RubOut))
        {
            self.last = cell;
            self.gesture = if is_pressed {
                self.begin(history, *lens, layout)
            } else {
                Some(Gesture::Stroke(None))
            };
            self.apply(cell, history);
        } else if self.gesture.is_none() {
            return Ok(());
        } else if cell != self.last {
            self.apply(cell, history);
        }
        if let Some(Gesture::Edge { sides, new }) = &mut self.gesture {
            *new = with_edge_at(
                history.now().bounds(),
                *sides,
                lens.cell_at(layout.screen.pointer + Vec2::new(lens.cell, lens.cell) / 2),
            );
        }
        let is_over = if was_pasting {
            is_pressed && layout.is_on_the_map()
        } else {
            !input.held(Edit::Use) && !input.held(Edit::RubOut)
        };
        if is_over || self.gesture.is_none() {
            self.finish(history, lens)
        } else {
            Ok(())
        }
    }

    /// Takes back a gesture, or else drops the selection. Returns whether there was either.
    pub fn cancel(&mut self, history: &mut History) -> bool {
        let had_gesture = self
            .gesture
            .take()
            .map(|_| history.change_anew(|_| {}))
            .is_some();
        std::mem::replace(&mut self.selection, Selection::Nothing) != Selection::Nothing
            || had_gesture
    }

    /// Returns whether anything was selected.
    pub fn copy(&mut self, draft: &Draft) -> bool {
        let clip = match self.selection {
            Selection::Nothing => return false,
            Selection::Area(area) => draft.copy(area, false),
            Selection::Thing(thing) => draft.copy_thing(thing),
        };
        self.copied = Some(clip);
        true
    }

    pub fn delete(&mut self, history: &mut History) {
        match std::mem::replace(&mut self.selection, Selection::Nothing) {
            Selection::Nothing => {}
            Selection::Area(area) => history.change(|draft| draft.clear(area)),
            Selection::Thing(thing) => history.change(|draft| draft.remove(thing)),
        }
    }

    /// Returns whether anything had been copied.
    pub fn paste(&mut self, cell: Vec2, history: &mut History) -> bool {
        let Some(clip) = self.copied.clone() else {
            return false;
        };
        (self.tool, self.gesture) = (
            Edit::Select,
            Some(Gesture::Carry {
                grip: clip.size / 2,
                clip,
                from: None,
            }),
        );
        self.apply(cell, history);
        true
    }

    /// What is over with one click gives no gesture.
    fn begin(&mut self, history: &mut History, lens: Lens, layout: Layout) -> Option<Gesture> {
        let (draft, cell, brush) = (history.now(), self.last, self.brush);
        let pointed = thing_at(history, lens.place_at(layout.screen.pointer));
        if let Some(thing) = self
            .thing()
            .filter(|&thing| path_end(draft, thing) == Some(cell) && pointed != Some(thing))
        {
            return Some(Gesture::PathEnd(thing));
        }
        if let Some(sides) = edge_under(draft, lens, layout) {
            return Some(Gesture::Edge {
                sides,
                new: draft.bounds(),
            });
        }
        match (
            self.tool,
            std::mem::replace(&mut self.selection, Selection::Nothing),
            pointed,
            brush,
        ) {
            (Edit::Select, Selection::Area(area), ..) if area.contains(cell) => {
                return Some(Gesture::Carry {
                    clip: draft.copy(area, true),
                    from: Some(area),
                    grip: cell - area.min,
                });
            }
            (Edit::Select, _, Some(thing), _) => {
                return Some(Gesture::Shift {
                    thing,
                    grip: cell - draft.thing(thing)?.2,
                });
            }
            (Edit::Select, ..) => return Some(Gesture::Marquee(cell)),
            (Edit::Erase, ..) => return Some(Gesture::Stroke(None)),
            (Edit::Pick, ..) => {
                let picked = pointed
                    .and_then(|thing| draft.thing(thing))
                    .map(|(name, ..)| draft.brush_for(name));
                let picked = picked.unwrap_or(Brush::Symbol(draft.symbol(cell)));
                draft
                    .meaning(picked)
                    .into_iter()
                    .for_each(|_| self.take_brush(picked));
            }
            (.., Brush::Prefab(_)) if draft.bounds().contains(cell) => {
                history.change(|draft| draft.paint(cell, brush));
                self.selection = Selection::Thing(history.things.last()?.0);
            }
            (.., Brush::Prefab(_)) => {}
            (Edit::Rectangle, ..) => return Some(Gesture::Box(cell)),
            (Edit::Fill, ..) => history.change(|draft| draft.flood(cell, brush)),
            _ => return Some(Gesture::Stroke(Some(brush))),
        }
        None
    }

    fn apply(&mut self, cell: Vec2, history: &mut History) {
        let (last, brush) = (std::mem::replace(&mut self.last, cell), self.brush);
        self.selection = match &self.gesture {
            None | Some(Gesture::Edge { .. }) => self.selection,
            Some(Gesture::Stroke(brush)) => {
                let daub = |draft: &mut Draft, cell| match brush {
                    Some(brush) => draft.paint(cell, *brush),
                    None => draft.clear(spanning(cell, cell)),
                };
                history.change(|draft| {
                    [last]
                        .into_iter()
                        .chain(last.line_to(cell))
                        .for_each(|cell| daub(draft, cell))
                });
                Selection::Nothing
            }
            Some(Gesture::Box(from)) => {
                history.change_anew(|draft| draft.paint_box(spanning(*from, cell), brush));
                Selection::Nothing
            }
            Some(Gesture::Marquee(from)) => {
                Selection::Area(history.now().within(spanning(*from, cell)))
            }
            Some(Gesture::Carry { clip, from, grip }) => {
                let area = Rect::at(cell - *grip, clip.size);
                history.change_anew(|draft| {
                    // Put back as it was, its entities would still have changed their order.
                    if *from != Some(area) {
                        from.iter().for_each(|&from| draft.clear(from));
                        draft.paste(clip, area.min);
                    }
                });
                Selection::Area(area)
            }
            Some(Gesture::Shift { thing, grip }) => {
                Selection::Thing(history.change_anew(|it| it.shift(*thing, cell - *grip)))
            }
            Some(Gesture::PathEnd(thing)) => Selection::Thing(history.change_anew(|draft| {
                let to = draft.thing(*thing).map_or(Vec2::ZERO, |it| cell - it.2);
                draft
                    .set_property(*thing, "Path", "to", &format!("{to:?}"))
                    .unwrap_or(*thing)
            })),
        };
    }

    fn finish(&mut self, history: &mut History, lens: &mut Lens) -> Result<()> {
        match self.gesture.take() {
            Some(Gesture::Edge { new, .. }) => {
                history.change(|draft| draft.resize(new))?;
                (lens.origin, self.selection) = (lens.pixels_of(new).min, Selection::Nothing);
            }
            Some(Gesture::Marquee(_)) if matches!(self.selection, Selection::Area(it) if it.points().next().is_none()) =>
            {
                self.selection = Selection::Nothing;
            }
            _ => {}
        }
        history
            .settle()
            .inspect_err(|_| self.selection = Selection::Nothing)
    }
}

/// With the held sides on the lines through `corner`, and at least one cell left.
fn with_edge_at(Rect { min, max }: Rect, sides: Vec2, corner: Vec2) -> Rect {
    let moved = |side, min: i32, max: i32, to: i32| match side {
        -1 => (to.min(max - 1), max),
        1 => (min, to.max(min + 1)),
        _ => (min, max),
    };
    let ((left, right), (top, bottom)) = (
        moved(sides.x, min.x, max.x, corner.x),
        moved(sides.y, min.y, max.y, corner.y),
    );
    Rect {
        min: Vec2::new(left, top),
        max: Vec2::new(right, bottom),
    }
}
