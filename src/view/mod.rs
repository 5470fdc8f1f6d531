//! How the platformer looks and sounds. Nothing here can reach back into the state.

mod back_walls;
mod backdrop;
mod camera;
mod drag_cursor;
mod echoes;
mod editing;
mod effects;
mod entities;
mod forecast;
mod hero;
mod hud;
mod indoors;
mod inspect;
mod level_art;
mod missing_assets;
mod particles;
mod platforms;
mod reactions;
mod scenery;
mod signs;
mod tape_deck;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod tile_art;
mod wires;

pub(crate) use backdrop::draw_sky;
use camera::Camera;
pub(crate) use editing::Edit;
use forecast::Forecast;
pub(crate) use missing_assets::asset_warnings;
pub(crate) use platforms::{draw_in_box, fits_its_box};
use reactions::Reactions;
use reprise_engine::Error;
use reprise_engine::app::{Context, Inspect};
use reprise_engine::assets::AssetNames;
use reprise_engine::draw::{Canvas, Color, Point};
use reprise_engine::ecs::{Entity, Subscribers, With};
use reprise_engine::files::Data;
use reprise_engine::input::Controls;
use reprise_engine::sim::{Run, State};
use reprise_engine::stock::{Tile, View};
use reprise_engine::text::Node;
use reprise_engine::value::{Fixed, Name, Rect, Vec2};
pub(crate) use signs::available_dialogue;
pub(crate) use tape_deck::Transport;
pub(crate) use theme::{posed_sprite, sprite_named};
pub(crate) use tile_art::{GROUND, TileArt};
pub(crate) use wires::{Terminal, channel_color, draw_wires};

use crate::art::ArtFrame;
use crate::rules::components::{Body, Boss, Hero, Parts};
use crate::rules::grid::{TILE, area_of_cell};
use crate::rules::{Action, Level, Reprise, Tiles};

type Moment<'a> = reprise_engine::stock::Moment<'a, Reprise>;

/// The platformer's [`View`]: its drawing, camera, particles and sounds.
///
/// Name it wherever the engine needs a view of [`Reprise`], as in its stock scenes.
///
/// ```
/// use reprise::engine::replay::level;
/// use reprise::engine::sim::{Run, Setup};
/// use reprise::engine::stock::View;
/// use reprise::{Reprise, RepriseView};
///
/// let run = Run::new(&Setup::new(level::<Reprise>("1-1")?));
/// let view = RepriseView::new(&run);
/// assert!(view.music(run.rules()).is_some());
/// # Ok::<(), reprise::engine::Error>(())
/// ```
pub struct RepriseView {
    camera: Camera,
    subscribers: Subscribers<Parts, Reactions>,
    reactions: Reactions,
    /// Only a level with a recorder has one.
    forecast: Option<Forecast>,
    has_boss: bool,
    /// The tick for animations, which keeps counting after the run has ended.
    clock: u32,
}

impl RepriseView {
    /// Draws the level and all that is in it from back to front, on a canvas in world pixels.
    fn draw_world(&self, moment: &Moment, art: Option<&ArtFrame>, canvas: &mut Canvas) {
        let effects = &self.reactions.effects;
        self.draw_tiles(moment, art, canvas);
        // Speech bubbles go behind the hero and the enemies, so that they hide neither.
        if !moment.is_backdrop {
            signs::draw(moment, canvas);
        }
        if let Some(forecast) = &self.forecast {
            forecast.draw(moment, canvas);
        }
        self.draw_entities(moment, canvas);
        self.draw_foreground(moment, art, canvas);
        effects.particles.draw(moment.blend, canvas);
    }

    fn draw_entities(&self, moment: &Moment, canvas: &mut Canvas) {
        let effects = &self.reactions.effects;
        let clock = moment.now.globals.takes.room_tick(self.clock);
        echoes::draw_gaze(moment, canvas);
        entities::draw(moment, clock, canvas);
        effects.trails.draw(moment.blend, canvas);
        echoes::draw(moment, clock, canvas);
        hero::draw(moment, effects, clock, canvas);
    }

    fn draw_tiles(&self, moment: &Moment, art: Option<&ArtFrame>, canvas: &mut Canvas) {
        if let Some(art) = art {
            art.draw_back(canvas);
        }
        let placed = art.map(|art| art.placed);
        scenery::draw(moment, placed, canvas);
        terrain::draw(moment, placed, &self.reactions.effects, self.clock, canvas);
        wires::draw(moment, self.clock, canvas);
    }

    fn draw_foreground(&self, moment: &Moment, art: Option<&ArtFrame>, canvas: &mut Canvas) {
        let placed = art.map(|art| art.placed);
        terrain::draw_false_walls(moment, placed, &self.reactions.effects, canvas);
        if let Some(art) = art {
            art.draw_front(canvas);
        }
    }
}

impl View for RepriseView {
    type Game = Reprise;
    const WEB_SCRIPT: Option<&'static str> = Some("scripts/web");
    const TITLE: &'static str = "Reprise";

    fn new(run: &Run<Reprise>) -> Self {
        Self {
            camera: Camera::new(run),
            subscribers: reactions::subscribe(run),
            reactions: Reactions::default(),
            forecast: run.rules().has_recorder.then(|| Forecast::new(run)),
            has_boss: run.state().world.query::<&Boss>().next().is_some(),
            clock: run.state().level_tick(),
        }
    }

    fn update(&mut self, run: &Run<Reprise>, cx: &mut Context) {
        self.clock += 1;
        self.camera.follow(run);
        self.reactions.effects.tick(run, self.clock);
        self.reactions.hud.tick();
        self.subscribers
            .dispatch(run.events(), &run.state().world, &mut self.reactions);
        for cue in self.reactions.sounds.drain(..) {
            cx.play_cue(cue);
        }
    }

    fn follow_player(&mut self, player: usize) {
        self.camera.own_player = Some(player);
    }

    fn draw(&self, moment: &Moment, canvas: &mut Canvas) {
        let effects = &self.reactions.effects;
        let level = &*moment.rules.level;
        let steady_camera = self.camera.corner(moment.blend);
        let camera = if moment.cx.settings().shake {
            steady_camera + effects.shake_offset().into()
        } else {
            steady_camera
        };

        let shows_textures = !moment.cx.is_on(Inspect::HideTextures);
        if shows_textures {
            let time_ticks = f64::from(self.clock) + moment.blend;
            level_art::with_scene(moment, self.clock, Some(steady_camera), |art| {
                if !art.is_some_and(|art| art.draw_background(canvas)) {
                    backdrop::draw_layers(level, steady_camera, time_ticks, canvas);
                    backdrop::draw_motes(level, steady_camera, time_ticks, canvas);
                }
                self.draw_world(moment, art, &mut canvas.seen_from(camera));
            });
        } else {
            canvas.fill(canvas.bounds(), Color::PANEL);
        }
        if moment.cx.is_on(Inspect::ShowGrid) {
            inspect::draw_grid(level, &mut canvas.seen_from(camera));
        }
        if moment.cx.is_on(Inspect::ShowBoxes) || !shows_textures {
            inspect::draw_boxes(moment, &mut canvas.seen_from(camera));
        }
        canvas.wipe(effects.curtain_progress());
        tape_deck::draw_wind_back(effects.wind_back_ticks, moment, canvas);
        if !moment.is_backdrop {
            let pointer = self.camera.corner(1.0).pixel() + moment.cx.input.pointer();
            drag_cursor::draw(moment, pointer, &mut canvas.seen_from(camera));
            self.reactions.hud.draw(moment, canvas);
            tape_deck::draw(moment, self.clock, canvas);
        }
    }

    fn music(&self, rules: &Reprise) -> Option<Name> {
        if self.has_boss {
            return Some(Name::new("boss"));
        }
        Some(rules.level.theme)
    }

    fn camera(&self, blend: f64) -> Point {
        self.camera.corner(blend)
    }

    fn draw_ghost(moment: &Moment, tint: Color, canvas: &mut Canvas) {
        hero::draw_ghost(moment, tint, canvas);
    }

    fn area_of(state: &State<Reprise>, entity: Entity) -> Option<Rect> {
        inspect::clickable_area(&state.world, entity)
    }

    fn tile_at<'a>(moment: &Moment<'a>, at: Vec2) -> Option<Tile<'a, Reprise>> {
        let cell = at / TILE;
        let tile = Tiles::new(&moment.rules.level, &moment.now.globals).get(cell)?;
        Some(Tile::new(area_of_cell(cell), tile.name, &tile.prefab))
    }

    fn player_velocity(state: &State<Reprise>) -> Option<Vec2<Fixed>> {
        let body = state.world.query::<With<&Body, Hero>>().next()?;
        Some(body.velocity)
    }

    fn play_speed(state: &State<Reprise>, cx: &Context) -> u32 {
        tape_deck::speed(state, cx)
    }

    fn extent(rules: &Reprise) -> Rect {
        Rect::at(Vec2::ZERO, rules.level.size * TILE)
    }

    fn draw_map(&self, moment: &Moment, canvas: &mut Canvas) {
        let theme = moment.rules.level.theme;
        level_art::with_scene(moment, self.clock, None, |art| {
            if !art.is_some_and(|art| art.draw_background(canvas)) {
                draw_sky(theme, canvas);
            }
            self.draw_tiles(moment, art, canvas);
            self.draw_entities(moment, canvas);
            self.draw_foreground(moment, art, canvas);
        });
    }

    fn asset_warnings(level: &Level, node: Option<Node>, data: &Data) -> Vec<Error> {
        match AssetNames::load(data) {
            Ok(assets) => asset_warnings(level, node, &assets),
            Err(error) => vec![error],
        }
    }

    fn controls(controls: Controls) -> Controls {
        controls
            .with::<Inspect>()
            .with::<Edit>()
            .with::<Transport>()
            .with_newer(&Action::FOR_ECHOES)
            .with_newer(&[Transport::FastForward])
    }
}
