//! Skirmish, a twin-stick shooter for one or two players, on the Reprise engine.
//!
//! `cargo run --example skirmish` plays it. This file has its menus and its saved progress.

mod rules;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeMap;
use std::process::ExitCode;

use reprise_engine::app::{Context, Next, SaveFile, Scene};
use reprise_engine::commands;
use reprise_engine::draw::{Anchor, Canvas, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::sim::clock;
use reprise_engine::stock::{ControlsScreen, Ending, Library, OptionsScreen, Play, View};
use reprise_engine::ui::{Choices, Dialog};
use reprise_engine::value::{Angle, Vec2};
use rules::Skirmish;
use serde::{Deserialize, Serialize};
use view::{PLAYER_COLORS, SkirmishView, draw_space, sprite};

#[cfg(not(target_family = "wasm"))]
type Online = reprise_engine::stock::Online<SkirmishView>;

const LEVELS: u32 = 3;
/// The last explosion gets this long before a menu covers it, and a late press chooses nothing.
const PAUSE_TICKS: u32 = 45;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    levels_won: u32,
    /// By level and number of players.
    best_ticks: BTreeMap<(u32, usize), u32>,
}

impl SaveFile for Progress {
    const NAME: &'static str = "progress";
}

#[derive(Clone, Copy)]
enum Item {
    Level(u32),
    Players,
    Retry,
    #[cfg(not(target_family = "wasm"))]
    Host,
    Open(fn() -> Box<dyn Scene>),
    Leave,
}

/// Starts a level, after popping `replaced` scenes.
fn play(level: u32, players: usize, replaced: usize, cx: &Context) -> Next {
    match Play::<SkirmishView>::new(level.to_string(), &cx.folders.data) {
        Ok(play) => {
            let on_end = move |ending: Ending<_>, cx: &mut _| end(level, players, ending, cx);
            let play = play.with_players(players).waiting_at_start().on_end(on_end);
            Next::PopAndPush(replaced, Box::new(play))
        }
        Err(error) => {
            cx.notify(error.message());
            Next::Stay
        }
    }
}

/// Saves a win, and shows the screen for that or for a loss.
fn end(level: u32, players: usize, ending: Ending<Skirmish>, cx: &mut Context) -> Next {
    let ticks = ending.state.tick();
    let mut items = vec![("Try again", Item::Retry), ("Title screen", Item::Leave)];
    let mut heading = "Shot down";
    let mut line = format!("You got to wave {}.", ending.state.globals.waves);
    if ending.state.finished() {
        let is_fair = !ending.is_assisted;
        cx.save(move |progress: &mut Progress| {
            progress.levels_won = progress.levels_won.max(level);
            if is_fair {
                let best = progress.best_ticks.entry((level, players)).or_insert(ticks);
                *best = ticks.min(*best);
            }
        });
        heading = "You win!";
        line = format!("Sector {level} is clear, in {}.", clock(ticks));
        if level < LEVELS {
            items.insert(0, ("Next sector", Item::Level(level + 1)));
        }
    }
    let dialog = Dialog::new(heading, vec![line], items);
    Next::Push(Box::new(EndScreen {
        dialog,
        players,
        age_ticks: 0,
    }))
}

struct EndScreen {
    dialog: Dialog<Item>,
    players: usize,
    age_ticks: u32,
}

impl Scene for EndScreen {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.age_ticks += 1;
        if self.age_ticks < PAUSE_TICKS {
            return Next::Stay;
        }
        // Play is under this scene, and begins again once this is gone.
        match self.dialog.choices.update(cx) {
            Some(&mut Item::Level(level)) => play(level, self.players, 2, cx),
            Some(Item::Retry) => Next::Pop(1),
            Some(_) => Next::Pop(2),
            None if cx.input.pressed(Menu::Back) => Next::Pop(2),
            None => Next::Stay,
        }
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
        if self.age_ticks >= PAUSE_TICKS {
            self.dialog.draw(canvas);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

struct Title {
    menu: Choices<Item>,
    players: usize,
    age_ticks: u32,
    /// The menu hides under a dialog, whose hints would overlap its last row.
    is_covered: bool,
}

impl Title {
    fn new() -> Self {
        let rows = [
            ("Sector 1", Item::Level(1)),
            ("Sector 2", Item::Level(2)),
            ("Sector 3", Item::Level(3)),
            ("Players", Item::Players),
            // A web page has no network, and cannot quit.
            #[cfg(not(target_family = "wasm"))]
            ("Host", Item::Host),
            #[cfg(not(target_family = "wasm"))]
            ("Join", Item::Open(|| Box::new(Online::join()))),
            (
                "Replays",
                Item::Open(|| Box::<Library<SkirmishView>>::default()),
            ),
            ("Controls", Item::Open(|| Box::<ControlsScreen>::default())),
            ("Options", Item::Open(|| Box::<OptionsScreen>::default())),
            #[cfg(not(target_family = "wasm"))]
            ("Quit", Item::Leave),
        ];
        let menu = Choices::new(rows, Vec2::new(SCREEN.x / 2, 82));
        Self {
            menu,
            players: 1,
            age_ticks: 0,
            is_covered: false,
        }
    }
}

impl Scene for Title {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.age_ticks += 1;
        self.is_covered = false;
        let progress = cx.saved::<Progress>();
        let last_open = progress.levels_won.saturating_add(1);
        self.menu.set_details(|item| match *item {
            Item::Level(level) if level > last_open => Some("locked".to_owned()),
            Item::Level(level) => {
                let best = progress.best_ticks.get(&(level, self.players));
                Some(best.copied().map(clock).unwrap_or_default())
            }
            Item::Players => Some(self.players.to_string()),
            _ => Some(String::new()),
        });
        let is_sideways = cx.input.pressed(Menu::Left) || cx.input.pressed(Menu::Right);
        let is_on_players = matches!(self.menu.selected(), Some(Item::Players));
        let stepped = (is_sideways && is_on_players).then_some(Item::Players);
        match self.menu.update(cx).copied().or(stepped) {
            Some(Item::Level(level)) if level <= last_open => {
                return play(level, self.players, 0, cx);
            }
            Some(Item::Players) => self.players = self.players % 2 + 1,
            #[cfg(not(target_family = "wasm"))]
            Some(Item::Host) => match Online::host(&cx.folders.data) {
                Ok(scene) => return Next::Push(Box::new(scene)),
                Err(error) => cx.notify(error.message()),
            },
            Some(Item::Open(scene)) => return Next::Push(scene()),
            Some(Item::Leave) => return Next::Pop(1),
            _ => {}
        }
        Next::Stay
    }

    fn update_covered(&mut self, _: &mut Context) {
        self.is_covered = true;
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
        canvas.fitted(SkirmishView::SIZE, |space| {
            draw_space(8 * self.age_ticks, space)
        });
        let style = Text::new(PLAYER_COLORS[0]).zoom(5).anchored(Anchor::Top);
        canvas.text("SKIRMISH", (SCREEN.x / 2, 14), style);
        for (player, &color) in (0..).zip(&PLAYER_COLORS[..self.players]) {
            let sway = Angle::degrees((self.age_ticks % 360) as i32 * 2 + 120 * player);
            let ship = sprite("ship", color).stretched(2.0, 2.0);
            let x = SCREEN.x / 2 + 44 * player - 22 * (self.players as i32 - 1);
            let tilt = Angle::degrees((sway.sin() * 14).pixels());
            canvas.sprite(ship.rotated(tilt), (x, 66));
        }
        if !self.is_covered {
            self.menu.draw(canvas);
        }
    }
}

fn main() -> ExitCode {
    commands::main_with::<SkirmishView>(|_| Ok(Box::new(Title::new())))
}
