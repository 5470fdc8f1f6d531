//! Level select: a pack as a track list, in front of the chosen level's first screen.

mod drawing;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use reprise_engine::app::{Context, ErrorTopic, Next, Scene};
use reprise_engine::draw::{Canvas, Color};
use reprise_engine::files::Live;
use reprise_engine::input::Menu;
use reprise_engine::replay::{PastRuns, Splits};
use reprise_engine::stock::Play;
use reprise_engine::ui::{CONFIRM_SOUND, go_back};
use reprise_engine::value::{Name, Rect};

use super::first_screen::FirstScreen;
use super::level::LevelScene;
use super::row_list::RowList;
use super::shop::Shop;
use crate::packs::{LevelFolder, Pack, Plan, pack_name};
use crate::rules::Level;
use crate::view::RepriseView;

const LIST: Rect = Rect::new(208, 6, 170, 190);

#[derive(Clone, PartialEq)]
enum Row {
    Heading(String),
    /// A level, by the index of its pack and its index in that.
    Level(usize, usize),
    /// Likewise, one that does not load.
    Broken(usize, usize),
    /// One of the user's packs, which has a list of its own.
    Pack {
        path: PathBuf,
        name: String,
    },
    /// All the first pack's levels as one run.
    WholeGame,
    Shop,
    Back,
}

pub(crate) struct LevelSelect {
    /// The pack to list. The campaign is followed by the user's loose levels.
    packs: Vec<Pack>,
    players: usize,
    /// The rows of the user's packs, and what keeps them up to date.
    pack_rows: Vec<Row>,
    pack_listing: Live<Vec<Row>>,
    rows: Vec<Row>,
    list: RowList,
    /// The row of the level to show. It stays while the cursor is on any other kind of row.
    previewed: Row,
    preview: Option<(Arc<Level>, FirstScreen)>,
    /// Whether to play the first unfinished level, without waiting for a choice.
    starts_at_once: bool,
    /// While a level is played: its pack, and how many levels were finished in that before.
    finished_before_play: Option<(usize, usize)>,
    /// The splits of whole-game runs, which are looked for while the cursor is on their row.
    whole_game_splits: Option<Arc<OnceLock<Splits>>>,
}

/// The index of the first level that is unlocked and not yet finished.
fn first_unfinished_level(pack: &Pack) -> Option<usize> {
    (0..pack.plan().levels.len()).find(|&index| is_unfinished(pack, index))
}

/// Whether a level is unlocked and not yet finished. Those that need two are never suggested.
fn is_unfinished(pack: &Pack, index: usize) -> bool {
    let plan = pack.plan();
    let progress = pack.progress();
    let level = &plan.levels[index];
    plan.is_unlocked(index, &progress) && !progress.has_finished(&level.id) && !level.needs_two
}

/// A pack's levels under their headings. One that does not load keeps its place.
fn level_rows(pack_index: usize, plan: &Plan, players: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut broken = plan.broken.iter().enumerate().peekable();
    for index in 0..=plan.levels.len() {
        while let Some((index, _)) = broken.next_if(|(_, level)| level.position == index) {
            rows.push(Row::Broken(pack_index, index));
        }
        let Some(level) = plan.levels.get(index) else {
            break;
        };
        if level.needs_two && players == 1 {
            continue;
        }
        if plan.is_campaign && (index == 0 || plan.levels[index - 1].world != level.world) {
            rows.push(Row::Heading(level.world.clone()));
        }
        rows.push(Row::Level(pack_index, index));
    }
    if pack_index == 0 && plan.levels.len() > 1 {
        rows.push(Row::WholeGame);
    }
    if plan.is_campaign {
        rows.push(Row::Shop);
    } else if !rows.is_empty() {
        rows.insert(0, Row::Heading(plan.name.clone()));
    }
    rows
}

impl LevelSelect {
    pub(super) fn new(pack: Pack, players: usize) -> Self {
        Self {
            players,
            packs: vec![pack],
            pack_rows: Vec::new(),
            pack_listing: Live::never(),
            rows: Vec::new(),
            list: RowList::new(LIST),
            previewed: Row::Back,
            preview: None,
            starts_at_once: false,
            finished_before_play: None,
            whole_game_splits: None,
        }
    }

    /// Plays a pack from its first unfinished level, with the list to come back to.
    pub fn playing(pack: Pack, players: usize) -> Self {
        Self {
            starts_at_once: true,
            ..Self::new(pack, players)
        }
    }

    /// The campaign, with the user's own levels and packs at its foot.
    pub(super) fn of_campaign(campaign: Pack, players: usize, cx: &Context) -> Self {
        let home = cx.folders.home.clone();
        let mut select = Self::new(campaign, players);
        select.packs.push(Pack::of_loose_levels(cx));
        select.pack_listing = Live::spawn(&cx.folders.data, move |data| {
            let row_of = |path: PathBuf| Row::Pack {
                name: pack_name(&path, data),
                path,
            };
            Ok(LevelFolder::list(&home, data)
                .packs
                .into_iter()
                .map(row_of)
                .collect())
        });
        select
    }

    fn selected(&self) -> &Row {
        self.rows.get(self.list.selected).unwrap_or(&Row::Back)
    }

    fn select(&mut self, wanted: &Row) {
        if let Some(index) = self.rows.iter().position(|row| row == wanted) {
            self.list.selected = index;
        }
    }

    /// Lists the rows anew if a file or the number of players has changed. The cursor stays.
    fn refresh_rows(&mut self, cx: &mut Context) {
        let mut is_stale = self.rows.is_empty();
        if cx.input.pressed(Menu::Next) || cx.input.pressed(Menu::Previous) {
            self.players = if self.players == 1 { 2 } else { 1 };
            self.whole_game_splits = None;
            cx.play_sound(CONFIRM_SOUND);
            is_stale = true;
        }
        for pack in &self.packs {
            is_stale |= pack.reload_if_edited(cx);
        }
        if let Some(Ok(rows)) = self.pack_listing.poll() {
            self.pack_rows = rows;
            is_stale = true;
        }
        if !is_stale {
            return;
        }
        let selected = (self.rows.len() > 1).then(|| self.selected().clone());
        let packs = self.packs.iter().enumerate();
        self.rows = packs
            .flat_map(|(index, pack)| level_rows(index, &pack.plan(), self.players))
            .collect();
        if !self.pack_rows.is_empty() {
            self.rows.push(Row::Heading("Your packs".to_owned()));
            self.rows.extend_from_slice(&self.pack_rows);
        }
        self.rows.push(Row::Back);
        match selected {
            Some(row) if self.rows.contains(&row) => self.select(&row),
            _ => {
                let index = first_unfinished_level(&self.packs[0]);
                self.select(&Row::Level(0, index.unwrap_or(0)));
            }
        }
    }

    /// Moves the cursor to the next level to play, if the user has just finished a new one.
    fn advance_after_play(&mut self, cx: &Context) {
        let Some((pack_index, finished_before)) = self.finished_before_play.take() else {
            return;
        };
        let pack = self.packs[pack_index].clone();
        if finished_before >= pack.progress().levels.len() {
            return;
        }
        let plan = pack.plan();
        let played = match *self.selected() {
            Row::Level(_, index) if index < plan.levels.len() => plan.story_of(index),
            _ => 0..0,
        };
        let is_next = |&index: &usize| is_unfinished(&pack, index);
        if let Some(index) = plan.unseen_side_story(&pack.progress()) {
            cx.notify(format_args!(
                "{} is open: play it now, or later",
                plan.levels[index].world
            ));
            self.select(&Row::Level(pack_index, index));
        } else if let Some(index) = played.chain(0..plan.levels.len()).find(is_next) {
            self.select(&Row::Level(pack_index, index));
        }
    }

    fn update_preview(&mut self) {
        if let Row::Level(..) = self.selected() {
            self.previewed = self.selected().clone();
        }
        if let Row::Level(pack_index, index) = self.previewed
            && let Some(level) = self.packs[pack_index].plan().levels.get(index)
            && !self
                .preview
                .as_ref()
                .is_some_and(|(shown, _)| Arc::ptr_eq(shown, &level.data))
        {
            self.preview = Some((Arc::clone(&level.data), FirstScreen::of(&level.data)));
        }
    }

    fn update_whole_game_splits(&mut self, cx: &Context) {
        if *self.selected() != Row::WholeGame {
            self.whole_game_splits = None;
        } else if self.whole_game_splits.is_none()
            && let Ok(mut game) = self.packs[0].plan().whole_game()
        {
            game.setup.players = self.players;
            let splits = Arc::clone(self.whole_game_splits.insert(Arc::default()));
            let folders = cx.folders.clone();
            cx.worker.run_detached("find whole-game runs", move || {
                let past = PastRuns::find(&game.first, &game.setup, &folders.home, &folders.data);
                let _ = splits.set(past.splits);
            });
        }
    }

    fn is_unlocked(&self, pack_index: usize, index: usize) -> bool {
        let pack = &self.packs[pack_index];
        pack.plan().is_unlocked(index, &pack.progress())
    }

    fn open_selected(&mut self, cx: &mut Context) -> Next {
        let scene: Box<dyn Scene> = match self.selected().clone() {
            Row::Level(pack_index, index) if self.is_unlocked(pack_index, index) => {
                let pack = self.packs[pack_index].clone();
                self.finished_before_play = Some((pack_index, pack.progress().levels.len()));
                Box::new(LevelScene::in_pack(pack, index, self.players, cx))
            }
            Row::Level(..) | Row::Broken(..) | Row::Heading(_) => {
                cx.play_sound(Name::new("refuse"));
                return Next::Stay;
            }
            Row::Pack { path, .. } => {
                Box::new(Self::new(Pack::start_opening(path, cx), self.players))
            }
            Row::WholeGame => match self.packs[0].plan().whole_game() {
                Ok(game) => {
                    self.whole_game_splits = None;
                    Box::new(Play::<RepriseView>::whole_game(game).with_players(self.players))
                }
                Err(error) => {
                    cx.notices.notifier.warn(&error);
                    return Next::Stay;
                }
            },
            Row::Shop => Box::new(Shop::new(self.packs[0].clone())),
            Row::Back => return go_back(cx),
        };
        cx.play_sound(CONFIRM_SOUND);
        Next::Push(scene)
    }
}

impl Scene for LevelSelect {
    fn load(&mut self, cx: &mut Context) {
        // A pack that is still loading reads its progress once it has a name.
        if !self.packs[0].is_loading() {
            self.packs[0].load_progress(cx);
        }
        self.refresh_rows(cx);
        self.update_preview();
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.refresh_rows(cx);
        if std::mem::take(&mut self.starts_at_once) {
            for broken in &self.packs[0].plan().broken {
                cx.notices.notifier.warn(&broken.error);
            }
            if first_unfinished_level(&self.packs[0]).is_some() {
                return self.open_selected(cx);
            }
        }
        self.advance_after_play(cx);
        let selectable = self.rows.iter().map(|row| !matches!(row, Row::Heading(_)));
        let is_chosen = self.list.update(&Vec::from_iter(selectable), cx);
        self.update_preview();
        self.update_whole_game_splits(cx);
        if let Some((_, preview)) = &mut self.preview {
            preview.update(cx);
        }

        if cx.input.pressed(Menu::Back) {
            go_back(cx)
        } else if is_chosen && !self.packs[0].is_loading() {
            self.open_selected(cx)
        } else {
            Next::Stay
        }
    }

    fn notice_area(&self, cx: &Context) -> Option<Rect> {
        Some(cx.screen.to_panel(drawing::BELOW_CARD))
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.clear_error(ErrorTopic::Menus);
    }

    fn update_covered(&mut self, cx: &mut Context) {
        // A level reports its own errors. The shop does not, so the campaign's error stays there.
        if let Row::Level(..) = self.selected() {
            cx.notices.clear_error(ErrorTopic::Menus);
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        match &self.preview {
            Some((_, preview)) => preview.draw(cx, canvas, blend),
            None => canvas.fill(canvas.bounds(), Color::VOID),
        }
        self.draw_menu(cx, canvas);
    }
}
