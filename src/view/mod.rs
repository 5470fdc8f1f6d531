//! How the platformer looks and sounds. Nothing here can reach back into the state.

mod backdrop;
mod camera;
mod editing;
mod effects;
mod entities;
mod hand;
mod hero;
mod hud;
mod inspect;
mod particles;
mod reactions;
mod scenery;
mod signs;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod tile_art;

pub(crate) use backdrop::draw_sky;
use camera::Camera;
pub(crate) use editing::Edit;
use reactions::Reactions;
use reprise_engine::app::{Context, Inspect};
use reprise_engine::draw::{Canvas, Color, Point};
use reprise_engine::ecs::{Entity, Subscribers};
use reprise_engine::input::Controls;
use reprise_engine::sim::{Run, State};
use reprise_engine::stock::{Tile, View};
use reprise_engine::value::{Name, Rect, Vec2};
pub(crate) use signs::listener;
pub(crate) use theme::{picture, posed};
pub(crate) use tile_art::{GROUND, TileArt};

use crate::rules::components::{Boss, Parts};
use crate::rules::grid::{TILE, area_of_cell};
use crate::rules::{Reprise, Tiles};

type Moment<'a> = reprise_engine::stock::Moment<'a, Reprise>;

/// The platformer's [`View`].
pub struct Picture {
    camera: Camera,
    subscribers: Subscribers<Parts, Reactions>,
    reactions: Reactions,
    has_boss: bool,
    /// The tick, but it goes on after the run has ended.
    clock: u32,
}

impl View for Picture {
    type Game = Reprise;
    const TITLE: &'static str = "Reprise";

    fn new(run: &Run<Reprise>) -> Self {
        let (subscribers, reactions) = (reactions::subscribe(run), Reactions::default());
        let has_boss = run.state().world.query::<&Boss>().next().is_some();
        Self {
            camera: Camera::new(run),
            subscribers,
            reactions,
            has_boss,
            clock: run.state().tick(),
        }
    }

    fn update(&mut self, run: &Run<Reprise>, cx: &mut Context) {
        self.clock += 1;
        self.camera.follow(run);
        self.reactions.effects.tick(run, self.clock);
        self.reactions.hud.tick();
        self.subscribers
            .dispatch(run.events(), &run.state().world, &mut self.reactions);
        self.reactions
            .sounds
            .drain(..)
            .for_each(|sound| cx.play_sound(sound));
    }

    fn draw(&self, moment: &Moment, canvas: &mut Canvas) {
        let (effects, level) = (&self.reactions.effects, &*moment.rules.level);
        let steady = self.camera.corner(moment.blend);
        let camera = if moment.cx.settings().shake {
            steady + effects.shake().into()
        } else {
            steady
        };
        let (time_ticks, has_textures) = (
            f64::from(self.clock) + moment.blend,
            !moment.cx.is_on(Inspect::HideTextures),
        );
        if has_textures {
            backdrop::draw(level, steady, time_ticks, canvas);
            backdrop::draw_motes(level, steady, time_ticks, canvas);
            let world = &mut canvas.seen_from(camera);
            scenery::draw(moment, world);
            terrain::draw(moment, effects, self.clock, world);
            // Behind the hero and the enemies, so that a bubble hides neither.
            if !moment.is_backdrop {
                signs::draw(moment, world);
            }
            entities::draw(moment, self.clock, world);
            effects.trails.draw(moment.blend, world);
            hero::draw(moment, effects, self.clock, world);
            terrain::draw_veils(moment, effects, world);
            effects.particles.draw(moment.blend, world);
        } else {
            canvas.fill(canvas.bounds(), Color::PANEL);
        }
        if moment.cx.is_on(Inspect::ShowGrid) {
            inspect::grid(level, camera, canvas);
        }
        if moment.cx.is_on(Inspect::ShowBoxes) || !has_textures {
            inspect::boxes(moment, &mut canvas.seen_from(camera));
        }
        canvas.curtain(effects.curtain());
        if !moment.is_backdrop {
            hand::draw(
                moment,
                self.camera(1.0).pixel() + moment.cx.input.pointer(),
                &mut canvas.seen_from(camera),
            );
            self.reactions.hud.draw(moment, canvas);
        }
    }

    fn music(&self, rules: &Reprise) -> Option<Name> {
        Some(if self.has_boss {
            Name::new("boss")
        } else {
            rules.level.theme
        })
    }

    fn camera(&self, blend: f64) -> Point {
        self.camera.corner(blend)
    }

    fn draw_ghost(moment: &Moment, tint: Color, canvas: &mut Canvas) {
        hero::draw_ghost(moment, tint, canvas);
    }

    fn area_of(state: &State<Reprise>, entity: Entity) -> Option<Rect> {
        inspect::area_of(&state.world, entity)
    }

    fn tile_at<'a>(moment: &Moment<'a>, at: Vec2) -> Option<Tile<'a, Reprise>> {
        let tile = Tiles::new(&moment.rules.level, &moment.now.globals).get(at / TILE)?;
        Some(Tile::new(area_of_cell(at / TILE), tile.name, &tile.prefab))
    }

    fn extent(rules: &Reprise) -> Rect {
        Rect::at(Vec2::ZERO, rules.level.size * TILE)
    }

    fn draw_map(&self, moment: &Moment, canvas: &mut Canvas) {
        let effects = &self.reactions.effects;
        backdrop::draw_sky(moment.rules.level.theme, canvas);
        scenery::draw(moment, canvas);
        terrain::draw(moment, effects, self.clock, canvas);
        entities::draw(moment, self.clock, canvas);
        hero::draw(moment, effects, self.clock, canvas);
        terrain::draw_veils(moment, effects, canvas);
    }

    fn controls(controls: Controls) -> Controls {
        controls.with::<Inspect>().with::<Edit>()
    }
}
