//! Playing and watching, with raw events in and recordings and pixels out.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use reprise::engine::app::{Context, Folders, Next, Scene};
use reprise::engine::assets::Assets;
use reprise::engine::draw::{Canvas, SCREEN};
use reprise::engine::input::{Key, Menu, PadId, PadKind, RawInput};
use reprise::engine::replay::Replay;
use reprise::engine::stock::{Play, Watch};
use reprise::engine::value::Vec2;
use reprise::{Picture, Reprise};

use crate::player::Player;
use crate::sandbox::Sandbox;
use crate::witness::{Witness, headless, seen};

fn last_recording(sandbox: &Sandbox) -> String {
    sandbox.recordings().last().unwrap()["file"]
        .as_str()
        .unwrap()
        .to_owned()
}

/// Runs, jumps and shoots for 120 ticks, and lets `between` interfere before each.
fn romp(
    player: &mut Player,
    [right, jump, shoot]: [Key; 3],
    mut between: impl FnMut(&mut Player, u32),
) {
    for tick in 0..120 {
        between(player, tick);
        match tick {
            3 => player.down(right),
            40 | 75 => player.down(jump).up(jump),
            60 => player.down(shoot).up(shoot),
            _ => player,
        };
        player.ticks(1);
    }
}

fn romp_hash(
    sandbox: &Sandbox,
    keys: [Key; 3],
    between: impl FnMut(&mut Player, u32),
) -> serde_json::Value {
    romp(&mut Player::playing(sandbox, "1-1"), keys, between);
    let recording = sandbox.recordings().pop().unwrap();
    assert_eq!(
        (&recording["status"], &recording["ticks"]),
        (&"ok".into(), &120.into())
    );
    recording["hash"].clone()
}

const USUAL: [Key; 3] = [Key::D, Key::Space, Key::J];

#[test]
fn live_watched_and_headless_hashes_agree_on_every_tick_at_any_frame_rate_and_speed() {
    let sandbox = Sandbox::new();
    romp(
        &mut Player::start(&sandbox, |it| {
            Box::new(Play::<Witness>::new("1-1", &it.data).unwrap())
        }),
        USUAL,
        |_, _| {},
    );
    let (live, recording) = (seen(), last_recording(&sandbox));
    assert_eq!((live.len(), &live), (120, &headless(&recording)));

    let paces = [
        (33_333, Key::F9, 0),
        (16_667, Key::F9, 0),
        (6_944, Key::F9, 0),
        (900_000, Key::F9, 0),
    ];
    let speeds = (1..=6)
        .map(|taps| (16_667, Key::Equal, taps))
        .chain((1..=3).map(|taps| (16_667, Key::Hyphen, taps)));
    for (frame_micros, key, taps) in paces.into_iter().chain(speeds) {
        let mut player = Player::start(&sandbox, |it| {
            Box::new(Watch::<Witness>::new(&recording, &it.data).unwrap())
        });
        // These would move the hero, if live keys could leak in.
        player.tap(&vec![key; taps]).down(Key::A).down(Key::Z);
        (0..1300).for_each(|_| player.0.advance(Duration::from_micros(frame_micros)));
        let watched: Vec<_> = seen().into_iter().filter(|&(tick, _)| tick > 0).collect();
        assert_eq!(watched, live);
    }
}

#[test]
fn pausing_at_any_tick_changes_no_hash() {
    let straight = romp_hash(&Sandbox::new(), USUAL, |_, _| {});
    let pause = |player: &mut Player, _| {
        player
            .tap(&[Key::Escape])
            .ticks(3)
            .down(Key::Escape)
            .ticks(1)
            .up(Key::Escape);
    };
    assert_eq!(romp_hash(&Sandbox::new(), USUAL, pause), straight);
}

#[test]
fn bindings_art_sound_debug_views_and_window_size_change_no_hash() {
    let straight = romp_hash(&Sandbox::new(), USUAL, |_, _| {});
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/bindings.ron",
        "(play: { Right: \"L\", Jump: \"I\", Shoot: \"O\" }, options: (opposite: Cancel, speed: 50))",
    );
    sandbox.write(
        "data/assets/assets.txt",
        "Texture hero_run sprites/logo.png",
    );
    let meddle = |player: &mut Player, tick| {
        player.0.resize(SCREEN * (tick as i32 % 4));
        player.down(Key::F2).up(Key::F2).0.draw();
    };
    assert_eq!(
        romp_hash(&sandbox, [Key::L, Key::I, Key::O], meddle),
        straight
    );
    assert_eq!(
        sandbox.recordings()[0]["marks"],
        serde_json::json!(["slowed"])
    );
}

#[test]
fn a_slower_speed_runs_fewer_ticks_a_second() {
    for (speed, ticks) in [(100, 120), (50, 60)] {
        let sandbox = Sandbox::new();
        sandbox.write("home/bindings.ron", format!("(options: (speed: {speed}))"));
        let mut player = Player::playing(&sandbox, "1-1");
        (0..200).for_each(|_| player.0.advance(Duration::from_millis(10)));
        drop(player);
        assert_eq!(sandbox.recordings()[0]["ticks"], ticks);
    }
}

#[test]
fn losing_focus_pauses_and_the_player_resumes_standing_still() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    player
        .down(Key::D)
        .ticks(10)
        .send(RawInput::FocusLost)
        .ticks(50)
        .send(RawInput::FocusGained);
    player.down(Key::Space).ticks(6);
    drop(player);
    let (replay, _) = Replay::<Reprise>::open(last_recording(&sandbox)).unwrap();
    assert!(
        replay
            .inputs()
            .holds()
            .map(|(ticks, frame)| format!("{ticks} {frame}"))
            .eq(["10 [Right]", "5 []"])
    );
}

#[test]
fn each_attempt_is_a_recording_of_its_own_and_ends_at_the_goal() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    player
        .down(Key::D)
        .ticks(100)
        .until_it_shows("Saved")
        .up(Key::D)
        .tap(&[Key::R])
        .ticks(5);
    drop(player);
    let mut results: Vec<_> = sandbox
        .recordings()
        .iter()
        .map(|it| format!("{} {}", it["outcome"], it["ticks"]))
        .collect();
    results.sort();
    assert_eq!(results, ["\"finished\" 70", "\"unfinished\" 7"]);
}

#[test]
fn drawn_positions_advance_evenly_at_144_hertz() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wide.ron",
        format!("(map: [\"P\", \"{}\"])", "#".repeat(24)),
    );
    let mut player = Player::playing(&sandbox, sandbox.path("wide.ron"));
    player.0.resize(SCREEN * 4);
    player.down(Key::D).ticks(20);
    let mut hero_x = || {
        player.0.advance(Duration::from_nanos(1_000_000_000 / 144));
        player
            .0
            .draw()
            .quads()
            .iter()
            .find(|quad| quad.source.size() == Vec2::new(24, 24))
            .unwrap()
            .target
            .min
            .x
    };
    let places: Vec<i32> = (0..200).map(|_| hero_x()).collect();
    // 2.25 pixels a tick are 3.75 window pixels a frame.
    assert!(
        places
            .windows(2)
            .all(|pair| (3..=4).contains(&(pair[1] - pair[0]))),
        "{places:?}"
    );
}

#[test]
fn events_make_sounds_and_seeking_makes_none() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, |it| {
        Box::new(Watch::<Picture>::new("replays/1-1.replay.ron", &it.data).unwrap())
    });
    let start = player.tap(&[Key::Space, Key::Home]).0.pixels();
    assert!(player.tap(&[Key::Right; 4]).0.pixels() != start);
    assert!(player.tap(&[Key::Left; 4]).0.pixels() == start);
    assert_eq!(player.0.take_sounds().count(), 0);

    let sounds: Vec<_> = player
        .tap(&[Key::Space])
        .ticks(900)
        .0
        .take_sounds()
        .collect();
    let assets = Assets::load(&Folders::of::<Reprise>("").data).unwrap();
    assert!(
        sounds.len() >= 7 && sounds.iter().all(|sound| assets.has_sound(*sound)),
        "{sounds:?}"
    );
}

#[test]
fn prompts_follow_the_bindings_and_a_new_pad_asks_for_a_button() {
    let picture = |bindings: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("home/bindings.ron", bindings);
        Player::playing(&sandbox, "1-1").0.pixels()
    };
    assert!(
        picture("") == picture("(play: { Left: \"Left\" })")
            && picture("") != picture("(play: { Left: \"Tab\" })")
    );
    let sandbox = Sandbox::new();
    assert!(
        Player::playing(&sandbox, "1-1")
            .send(RawInput::PadConnected(PadId(0), PadKind::Xbox))
            .ticks(1)
            .shows("press a button")
    );
}

#[test]
fn scenes_are_loaded_updated_and_unloaded_as_a_stack() {
    struct Logged(u8, Rc<RefCell<String>>);

    impl Logged {
        fn log(&self, step: &str) {
            self.1.borrow_mut().push_str(&format!("{step}{} ", self.0));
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
                Next::Push(Box::new(Self(self.0 + 1, self.1.clone())))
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

    let (sandbox, log) = (Sandbox::new(), Rc::default());
    Player::start(&sandbox, |_| Box::new(Logged(1, Rc::clone(&log))))
        .down(Key::Enter)
        .ticks(2)
        .0
        .draw();
    assert_eq!(
        *log.borrow(),
        "load1 update1 load2 update2 draw2 unload2 unload1 "
    );
}
