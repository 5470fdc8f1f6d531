//! `engine::stock` and `engine::commands`.

use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use reprise::engine::app::{Context, Folders, Scene};
use reprise::engine::draw::{Canvas, Color, Point, SCREEN};
use reprise::engine::ecs::{Entity, Prefab};
use reprise::engine::files::Data;
use reprise::engine::input::{Bindings, Controls};
use reprise::engine::sim::{Action, Run, Simulation, State};
use reprise::engine::stock::{
    self, ControlsScreen, Library, Moment, OptionsScreen, Play, Session, Tile, View, Watch,
};
use reprise::engine::value::{Name, Rect, Vec2};
use reprise::engine::{Result, commands};

use crate::games::{Bare, Race};
use crate::{Auto, field};

pub fn commands<V: View, F: FnOnce(&Folders) -> Result<Box<dyn Scene>>>() {
    let _: fn() -> ExitCode = commands::main::<V>;
    let _: fn(F) -> ExitCode = commands::main_with::<V>;
    let _: fn() -> Bindings = stock::bindings::<V>;
}

pub fn scenes<V: View, P: AsRef<Path>>() {
    implements!(ControlsScreen: Scene + Default + Auto);
    implements!(OptionsScreen: Scene + Default + Auto);
    implements!(Library<V>: Scene + Default + Send + Unpin + UnwindSafe + RefUnwindSafe);

    implements!(Play<V>: Scene);
    implements!(Play<FullView>: Send + Unpin);
    let _: fn(P, &Data) -> Result<Play<V>> = Play::new;

    implements!(Watch<V>: Scene);
    implements!(Watch<FullView>: Send + Unpin);
    let _: fn(P, &Data) -> Result<Watch<V>> = Watch::new;

    implements!(Session: Action + Ord + Hash + Auto);
    variants!(Session: Pause Restart Rewind);
}

pub fn moment<'a, S: Simulation>(moment: Moment<'a, S>) {
    implements!(Moment<'a, S>: Unpin);
    field::<&'a S>(&moment.rules);
    field::<&'a State<S>>(&moment.before);
    field::<&'a State<S>>(&moment.now);
    field::<f64>(&moment.blend);
    field::<bool>(&moment.is_backdrop);
    field::<&'a Context>(&moment.cx);

    implements!(Tile<'a, S>: Send + Sync + Unpin);
    implements!(Tile<'a, Bare>: Auto);
    let _: fn(Rect, Name, &'a Prefab<S::Components>) -> Tile<'a, S> = Tile::new;
}

pub fn view<V: View>() {
    implements!(V: 'static);
    implements!(V::Game: Simulation);
    let _: &'static str = V::TITLE;
    let _: fn(&Run<V::Game>) -> V = V::new;
    let _: fn(&mut V, &Run<V::Game>, &mut Context) = V::update;
    let _: fn(&V, &Moment<'_, V::Game>, &mut Canvas<'_>) = V::draw;
    let _: fn(&V, &V::Game) -> Option<Name> = V::music;
    let _: fn(&V, f64) -> Point = V::camera;
    let _: fn(&Moment<'_, V::Game>, Color, &mut Canvas<'_>) = V::draw_ghost;
    let _: fn(&State<V::Game>, Entity) -> Option<Rect> = V::area_of;
    let _: for<'a> fn(&Moment<'a, V::Game>, Vec2) -> Option<Tile<'a, V::Game>> = V::tile_at;
    let _: fn(&V::Game) -> Rect = V::extent;
    let _: fn(&V, &Moment<'_, V::Game>, &mut Canvas<'_>) = V::draw_map;
    let _: fn(Controls) -> Controls = V::controls;
}

/// A view with only the required items. It is neither `Send` nor `Sync`.
pub struct BareView(pub Rc<()>);

impl View for BareView {
    type Game = Bare;

    const TITLE: &'static str = "Bare";

    fn new(_: &Run<Bare>) -> Self {
        Self(Rc::new(()))
    }

    fn draw(&self, _: &Moment<Bare>, _: &mut Canvas) {}
}

/// A view with every item.
pub struct FullView;

impl View for FullView {
    type Game = Race;

    const TITLE: &'static str = "Race";

    fn new(_: &Run<Race>) -> Self {
        Self
    }

    fn update(&mut self, _: &Run<Race>, _: &mut Context) {}

    fn draw(&self, _: &Moment<Race>, _: &mut Canvas) {}

    fn music(&self, _: &Race) -> Option<Name> {
        None
    }

    fn camera(&self, _: f64) -> Point {
        Point::default()
    }

    fn draw_ghost(_: &Moment<Race>, _: Color, _: &mut Canvas) {}

    fn area_of(_: &State<Race>, _: Entity) -> Option<Rect> {
        None
    }

    fn tile_at<'a>(_: &Moment<'a, Race>, _: Vec2) -> Option<Tile<'a, Race>> {
        None
    }

    fn extent(_: &Race) -> Rect {
        Rect::at(Vec2::ZERO, SCREEN)
    }

    fn draw_map(&self, _: &Moment<Race>, _: &mut Canvas) {}

    fn controls(controls: Controls) -> Controls {
        controls
    }
}
