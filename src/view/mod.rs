//! How the platformer looks and sounds. Nothing here can reach back into the state.

mod backdrop;
mod camera;
mod effects;
mod entities;
mod hud;
mod inspect;
mod reactions;
mod terrain;

use crate::engine::app::{Context, Inspect};
use crate::engine::draw::{Canvas, Color};
use crate::engine::ecs::Subscribers;
use crate::engine::input::Controls;
use crate::engine::sim::Run;
use crate::engine::stock::View;
use crate::engine::value::Vec2;
use crate::game::Reprise;
use crate::game::components::Parts;
use camera::Camera;
use reactions::Reactions;

type Moment<'a> = crate::engine::stock::Moment<'a, Reprise>;

crate::actions! {
    /// Bindings files may have an `editor` context, though no scene uses it.
    enum Editor in "editor" { Save }
    optional: [Save];
}

/// The platformer's [`View`].
pub struct Picture {
    camera: Camera,
    subscribers: Subscribers<Parts, Reactions>,
    reactions: Reactions,
    /// The tick, but it goes on after the run has ended.
    clock: u32,
}

impl View for Picture {
    type Game = Reprise;
    const TITLE: &'static str = "Reprise";

    fn new(run: &Run<Reprise>) -> Self {
        let (subscribers, reactions) = reactions::subscribe(run);
        Self { camera: Camera::new(run), subscribers, reactions, clock: run.state().tick() }
    }

    fn update(&mut self, run: &Run<Reprise>, cx: &mut Context) {
        self.clock += 1;
        self.camera.follow(run);
        self.reactions.effects.tick();
        self.reactions.hud.tick();
        self.subscribers.dispatch(run.events(), &run.state().world, &mut self.reactions);
        self.reactions.sounds.drain(..).for_each(|sound| cx.play_sound(sound));
    }

    fn draw(&self, moment: &Moment, canvas: &mut Canvas) {
        let (camera, has_textures) = (self.camera.corner(moment.blend), !moment.cx.is_on(Inspect::HideTextures));
        if has_textures {
            backdrop::draw(&moment.rules.level, camera, f64::from(self.clock) + moment.blend, canvas);
            let world = &mut canvas.seen_from(camera);
            terrain::draw(moment, &self.reactions.effects, self.clock, world);
            entities::draw(moment, self.clock, world);
            self.reactions.effects.draw(moment.blend, world);
        } else {
            canvas.fill(canvas.bounds(), Color::PANEL);
        }
        if moment.cx.is_on(Inspect::ShowGrid) {
            inspect::grid(&moment.rules.level, camera, canvas);
        }
        if moment.cx.is_on(Inspect::ShowBoxes) || !has_textures {
            inspect::boxes(moment, &mut canvas.seen_from(camera));
        }
        if !moment.is_backdrop {
            self.reactions.hud.draw(moment, canvas);
        }
    }

    fn world_position(&self, pixel: Vec2) -> Vec2 {
        self.camera.corner(1.0).pixel() + pixel
    }

    fn controls(controls: Controls) -> Controls {
        controls.with::<Inspect>().with::<Editor>()
    }
}
