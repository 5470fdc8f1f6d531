//! Joins the rules, the importers and the solver's guide in the platformer's [`Simulation`].

use std::path::Path;
use std::sync::Arc;

use reprise_engine::assets::{ArtSlot, BUILT_IN_FONT, LevelArt};
use reprise_engine::files::{BuiltIn, Data};
use reprise_engine::sim::{
    Action as _, Counter, Guide, Run, Schedule, Setup, Simulation, State, Tick,
};
use reprise_engine::text::{Node, Source};
use reprise_engine::value::Vec2;
use reprise_engine::{Error, Result};

use crate::art::PlacedArt;
use crate::rules::components::{Hero, Parts, Transform};
use crate::rules::players::players;
use crate::rules::{Action, Changes, Level, Reprise, invariants, score, systems, upgrades};
use crate::{guide, import};

/// Entity slots for what play spawns, such as shots, beyond those that the level starts with.
const SPARE_ENTITIES: u32 = 256;

impl Simulation for Reprise {
    const NAME: &'static str = "reprise";
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));
    const MAX_PLAYERS: usize = 2;
    const UPGRADES: &'static [&'static str] = upgrades::NAMES;
    const ASSISTS: &'static [&'static str] = upgrades::ASSISTS;
    const COUNTERS: &'static [Counter<Self>] = &[
        ("deaths", |state| score(state).deaths),
        ("coins", |state| score(state).coins),
        ("secrets", |state| score(state).secrets),
    ];

    type Action = Action;
    type Components = Parts;
    type Globals = Changes;
    type Level = Level;

    fn files() -> Vec<BuiltIn> {
        let mut files = include!(concat!(env!("OUT_DIR"), "/built_in.rs")).to_vec();
        // The asset list names the engine's font by this path, and so do users' copies of it.
        files.push(("assets/fonts/Tiny5.ttf", BUILT_IN_FONT));
        files
    }

    fn read_level(node: Node, data: Option<&Data>) -> Result<Level> {
        Level::read(node, data)
    }

    fn import_level(
        file: &Source,
        path: &Path,
        data: &Data,
    ) -> Option<Result<(String, Vec<Error>)>> {
        let imported = import::import(file, path, Default::default(), data)?;
        Some(imported.map(|imported| (imported.text, imported.warnings)))
    }

    fn is_for_import(root: Node) -> bool {
        import::is_json_map(root)
    }

    fn art_slot(level: &Level) -> Option<&ArtSlot> {
        Some(&level.art)
    }

    fn copy_looks(from: &Level, to: &Level) {
        to.art.set(from.art.get_any());
        to.words.copy_from(&from.words);
    }

    fn hashed_text(level: &Level) -> Result<String> {
        level.text_without_words()
    }

    fn load_art(
        level: &Level,
        path: &Path,
        data: &Data,
    ) -> (Option<Arc<dyn LevelArt>>, Vec<Error>) {
        let (art, warnings) = import::load_art(level, path, data);
        (art.map(|art| Arc::new(art) as _), warnings)
    }

    fn unpack_art(bytes: &[u8]) -> Option<Arc<dyn LevelArt>> {
        Some(Arc::new(PlacedArt::from_bytes(bytes)?))
    }

    fn doubt_level(level: &Level, node: Node) -> Vec<Error> {
        level.warnings(node)
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self::from_setup(setup)
    }

    fn schedule(&self) -> Schedule<Self> {
        systems::schedule(self)
    }

    fn begin_laziness(tick: &mut Tick<Self>, is_first: bool) {
        systems::begin_laziness(tick, is_first);
    }

    fn catch_up(tick: &mut Tick<Self>) {
        systems::catch_up(tick);
    }

    fn actions(&self) -> &'static [Action] {
        let unused: &[Action] = if self.has_recorder {
            &[]
        } else {
            &Action::FOR_ECHOES
        };
        &Action::ALL[..Action::ALL.len() - unused.len()]
    }

    fn capacity(&self) -> u32 {
        self.level.entity_count + SPARE_ENTITIES
    }

    fn default_seed(level: &Level) -> u64 {
        level.seed
    }

    fn level_name(level: &Level) -> Option<&str> {
        (!level.name.is_empty()).then_some(level.name.as_str())
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        let (_, transform) = state.world.query::<(&Hero, &Transform)>().next()?;
        Some(transform.position)
    }

    fn position_of(state: &State<Self>, player: usize) -> Option<Vec2> {
        let hero = players(&state.world).nth(player)?;
        Some(state.world.get::<Transform>(hero)?.position)
    }

    fn guide(start: &Run<Self>) -> Box<dyn Guide<Self>> {
        Box::new(guide::PlatformerGuide::new(start))
    }

    fn check(&self, state: &State<Self>) -> Result<(), String> {
        invariants::check(self, state)
    }
}
