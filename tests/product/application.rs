//! Playing and watching, with raw events in and recordings and pixels out.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use reprise::engine::app::{Context, Folders, Next, Scene};
use reprise::engine::assets::Assets;
use reprise::engine::draw::{Canvas, SCREEN};
use reprise::engine::input::{Key, Menu, PadId, PadKind, RawInput};
use reprise::engine::value::Vec2;
use reprise::{Reprise, RepriseView};
use serde_json::{Value, json};

use crate::player::Player;
use crate::sandbox::{Sandbox, file_of};
use crate::spy::{Spy, straight_run, take_updates};

/// The default keys for Right, Jump and Shoot.
const DEFAULT_KEYS: [Key; 3] = [Key::D, Key::Space, Key::J];

fn last_recording(sandbox: &Sandbox) -> String {
    file_of(sandbox.recordings().last().unwrap()).to_owned()
}

/// Runs, jumps and shoots for 120 ticks.
fn play_script(
    player: &mut Player,
    [right, jump, shoot]: [Key; 3],
    mut before_tick: impl FnMut(&mut Player, u32),
) {
    for tick in 0..120 {
        before_tick(player, tick);
        match tick {
            3 => player.down(right),
            40 | 75 => player.down(jump).up(jump),
            60 => player.down(shoot).up(shoot),
            _ => player,
        };
        player.ticks(1);
    }
}

/// Plays the script on the first level, and returns the last hash of its recording.
fn hash_after_script(
    sandbox: &Sandbox,
    keys: [Key; 3],
    before_tick: impl FnMut(&mut Player, u32),
) -> Value {
    play_script(&mut Player::playing(sandbox, "1-1"), keys, before_tick);
    let recording = sandbox.recordings().pop().unwrap();
    assert_eq!(recording["status"], "ok");
    assert_eq!(recording["ticks"], 120);
    recording["hash"].clone()
}

#[test]
fn live_watched_and_headless_hashes_agree_on_every_tick_at_any_frame_rate_and_speed() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
    play_script(&mut player, DEFAULT_KEYS, |_, _| {});
    drop(player);
    let live = take_updates();
    let recording = last_recording(&sandbox);
    assert_eq!(live.len(), 120);
    assert_eq!(live, straight_run(&recording));

    let watch = |frame_micros: u64, speed_keys: &[Key]| {
        let mut player = Player::watching::<Spy>(&sandbox, &recording);
        player.tap(speed_keys);
        // These keys would move the hero, if live input could leak in.
        player.down(Key::A).down(Key::Z);
        for _ in 0..1300 {
            player.app.advance(Duration::from_micros(frame_micros));
        }
        let mut watched = take_updates();
        watched.retain(|state| state.tick > 0);
        watched
    };
    for frame_micros in [33_333, 16_667, 6_944, 900_000] {
        assert_eq!(watch(frame_micros, &[]), live);
    }
    for taps in 1..=6 {
        assert_eq!(watch(16_667, &vec![Key::Equal; taps]), live);
    }
    for taps in 1..=3 {
        assert_eq!(watch(16_667, &vec![Key::Hyphen; taps]), live);
    }
}

#[test]
fn pausing_at_any_tick_changes_no_hash() {
    let expected = hash_after_script(&Sandbox::new(), DEFAULT_KEYS, |_, _| {});
    let pause = |player: &mut Player, _| {
        player.tap(&[Key::Escape]).ticks(3).hold(Key::Escape, 1);
    };
    let hash = hash_after_script(&Sandbox::new(), DEFAULT_KEYS, pause);
    assert_eq!(hash, expected);
}

#[test]
fn bindings_art_sound_debug_views_and_window_size_change_no_hash() {
    let expected = hash_after_script(&Sandbox::new(), DEFAULT_KEYS, |_, _| {});
    let sandbox = Sandbox::new();
    let bindings = "(play: { Right: \"L\", Jump: \"I\", Shoot: \"O\" }, \
        options: (opposite: Cancel, speed: 50))";
    sandbox.write("home/bindings.ron", bindings);
    let assets = "Texture hero_run sprites/logo.png";
    sandbox.write("data/assets/assets.txt", assets);
    let resize_and_debug = |player: &mut Player, tick| {
        player.app.resize(SCREEN * (tick as i32 % 4));
        player.down(Key::F2).up(Key::F2);
        player.app.draw();
    };
    let hash = hash_after_script(&sandbox, [Key::L, Key::I, Key::O], resize_and_debug);
    assert_eq!(hash, expected);
    assert_eq!(sandbox.recordings()[0]["marks"], json!(["slowed"]));
}

#[test]
fn a_slower_speed_runs_fewer_ticks_a_second() {
    for (speed, ticks) in [(100, 120), (50, 60)] {
        let sandbox = Sandbox::new();
        sandbox.write("home/bindings.ron", format!("(options: (speed: {speed}))"));
        let mut player = Player::playing(&sandbox, "1-1");
        for _ in 0..200 {
            player.app.advance(Duration::from_millis(10));
        }
        drop(player);
        assert_eq!(sandbox.recordings()[0]["ticks"], ticks);
    }
}

#[test]
fn losing_focus_pauses_and_the_player_resumes_standing_still() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    player.down(Key::D).ticks(10);
    player.send(RawInput::FocusLost).ticks(50);
    player.send(RawInput::FocusGained).down(Key::Space).ticks(6);
    drop(player);
    let holds = sandbox.holds(&last_recording(&sandbox));
    assert_eq!(holds, ["10 [Right]", "5 []"]);
}

#[test]
fn each_attempt_is_a_recording_of_its_own_and_ends_at_the_goal() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    player.down(Key::D).ticks(100).until_it_shows("Saved");
    // The new attempt waits for its first action.
    player.up(Key::D).tap(&[Key::R]).ticks(50);
    player.hold(Key::A, 2).ticks(5);
    drop(player);
    let mut results: Vec<_> = sandbox
        .recordings()
        .iter()
        .map(|recording| format!("{} {}", recording["outcome"], recording["ticks"]))
        .collect();
    results.sort();
    assert_eq!(results, ["\"finished\" 70", "\"unfinished\" 7"]);
}

#[test]
fn drawn_positions_advance_evenly_at_144_hertz() {
    let sandbox = Sandbox::new();
    let floor = "#".repeat(24);
    sandbox.write("wide.ron", format!("(map: [\"P\", \"{floor}\"])"));
    let mut player = Player::playing(&sandbox, sandbox.path("wide.ron"));
    player.app.resize(SCREEN * 4);
    player.down(Key::D).ticks(20);

    let frame_time = Duration::from_nanos(1_000_000_000 / 144);
    let hero_size = Vec2::new(24, 24);
    let mut positions = Vec::new();
    for _ in 0..200 {
        player.app.advance(frame_time);
        let hero = player.find_quad(|quad| quad.source.size() == hero_size);
        positions.push(hero.unwrap().target.min.x);
    }
    // 2.25 pixels a tick are 3.75 window pixels a frame.
    for pair in positions.windows(2) {
        assert!((3..=4).contains(&(pair[1] - pair[0])), "{positions:?}");
    }
}

#[test]
fn events_make_sounds_and_seeking_makes_none() {
    let sandbox = Sandbox::new();
    let mut player = Player::watching::<RepriseView>(&sandbox, "replays/1-1.replay.ron");
    let start = player.tap(&[Key::Space, Key::Home]).pixels();
    assert!(player.tap(&[Key::Right; 4]).pixels() != start);
    assert!(player.tap(&[Key::Left; 4]).pixels() == start);
    assert_eq!(player.app.take_sounds().count(), 0);

    player.tap(&[Key::Space]).ticks(900);
    let sounds: Vec<_> = player.app.take_sounds().collect();
    let assets = Assets::load(&Folders::of::<Reprise>("").data).unwrap();
    assert!(sounds.len() >= 7, "{sounds:?}");
    for sound in sounds {
        assert!(assets.has_sound(sound), "{sound:?}");
    }
}

#[test]
fn prompts_follow_the_bindings_and_a_new_pad_asks_for_a_button() {
    let picture_with = |bindings: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("home/bindings.ron", bindings);
        Player::playing(&sandbox, "1-1").pixels()
    };
    assert!(picture_with("") == picture_with("(play: { Left: \"Left\" })"));
    assert!(picture_with("") != picture_with("(play: { Left: \"Tab\" })"));

    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    player.send(RawInput::PadConnected(PadId(0), PadKind::Xbox));
    assert!(player.ticks(1).shows("press a button"));
}

#[test]
fn scenes_are_loaded_updated_and_unloaded_as_a_stack() {
    struct Logged {
        depth: u8,
        log: Rc<RefCell<String>>,
    }

    impl Logged {
        fn log(&self, step: &str) {
            let entry = format!("{step}{} ", self.depth);
            self.log.borrow_mut().push_str(&entry);
        }
    }

    impl Scene for Logged {
        fn context(&self) -> &'static str {
            "menu"
        }

        fn load(&mut self, _: &mut Context) {
            self.log("load");
        }

        fn update(&mut self, cx: &mut Context) -> Next {
            self.log("update");
            if cx.input.pressed(Menu::Confirm) {
                Next::Push(Box::new(Self {
                    depth: self.depth + 1,
                    log: Rc::clone(&self.log),
                }))
            } else {
                Next::Stay
            }
        }

        fn draw(&self, _: &Context, _: &mut Canvas, _: f64) {
            self.log("draw");
        }

        fn unload(&mut self, _: &mut Context) {
            self.log("unload");
        }
    }

    let sandbox = Sandbox::new();
    let log = Rc::default();
    let first = Logged {
        depth: 1,
        log: Rc::clone(&log),
    };
    let mut player = Player::start(&sandbox, |_| Box::new(first));
    player.down(Key::Enter).ticks(2);
    player.app.draw();
    drop(player);
    assert_eq!(
        *log.borrow(),
        "load1 update1 load2 update2 draw2 unload2 unload1 "
    );
}

#[test]
fn a_talk_names_the_key_of_an_action_in_braces() {
    let picture_with = |words: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("home/bindings.ron", "(play: { Jump: \"Tab\" })");
        let friend = r#"(prefab: "sign", at: (1, 0), components: (Speaks: (lines: "a")))"#;
        let talk = format!(r#"{{"a": [("Cass", "{words}")]}}"#);
        let level = format!(r#"(map: ["P..F", "===="], entities: [{friend}], dialogue: {talk})"#);
        sandbox.write("pack/talk.ron", level);
        let mut player = Player::in_pack(&sandbox, "pack");
        player.hold(Key::S, 5).tap(&[Key::W]).ticks(60).pixels()
    };
    assert!(picture_with("Press {Jump}") == picture_with("Press Tab"));
    assert!(picture_with("Press {Jump}") != picture_with("Press Space"));
}
