//! The real binary in a real window, under Xvfb, with real keys from xdotool.

mod desktop;
mod fullscreen;
mod keyboard;
mod network;
mod pad;
mod sound;

use desktop::Desktop;
use reprise::engine::assets::Image;

use crate::sandbox::{REPRISE, Sandbox, eventually};

// X11's key codes, which name positions whatever the layout.
const W_POSITION: &str = "25";
const A_POSITION: &str = "38";

#[test]
fn a_rebound_key_jumps_the_old_one_does_not_and_the_replay_reaches_the_live_hash() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    sandbox.write("keys.ron", "(play: { Jump: [\"K\"] })");
    let game = desktop.start("play 1-1 --bindings keys.ron --record run.replay --seed 5");
    desktop.await_log("Recording to run.replay");
    desktop.tool("xdotool keydown space sleep 0.1 keyup space");
    desktop.await_ticks("run.replay");
    let old_key_done = desktop.ticks_in("run.replay");
    desktop.tool("xdotool keydown k sleep 0.1 keyup k keydown d sleep 0.2 keyup d");
    desktop.await_ticks("run.replay");
    assert_eq!(game.end_with("TERM"), Some(0));

    let trace = sandbox.ok("trace run.replay").json_lines();
    let take_off = trace
        .iter()
        .position(|state| state["player"]["y"] != trace[0]["player"]["y"])
        .expect("the new key jumps");
    assert!(take_off as u64 > old_key_done, "the old key jumped");
    assert_eq!(desktop.holds_in("run.replay"), ["[Jump]", "[Right]"]);

    let verdict = sandbox.verdict("run.replay");
    let hash = verdict["hash"].as_str().unwrap();
    let summary = format!("{} ticks, unfinished, hash {hash}", trace.len() - 1);
    desktop.await_log(&format!("Saved run.replay: {summary}"));
    let mut theatre = desktop.start("watch run.replay");
    desktop.await_log(&format!("Watched to the end: {summary}"));
    desktop.tool("xdotool key Escape");
    assert_eq!(theatre.wait(), Some(0));
}

#[test]
fn closing_the_window_ends_the_automatic_recording_cleanly() {
    let desktop = Desktop::new();
    let mut game = desktop.start("play 1-1");
    desktop.await_log("Recording to");
    eventually("the run has begun", || {
        desktop.sandbox.recordings()[0]["ticks"].as_u64() > Some(0)
    });
    desktop.close_window();
    assert_eq!(game.wait(), Some(0));
    assert_eq!(desktop.sandbox.recordings()[0]["status"], "ok");
}

#[test]
fn a_killed_game_leaves_its_run_and_the_next_start_recovers_it() {
    let desktop = Desktop::new();
    let game = desktop.start("play 1-1 --record run.replay");
    desktop.await_ticks("run.replay");
    desktop.tool("xdotool key space sleep 1");
    assert_eq!(game.end_with("KILL"), None);
    let output = desktop.sandbox.run("verify --json run.replay").exits(1);
    assert_eq!(output.json()["status"], "truncated");

    let game = desktop.start("");
    desktop.await_log("Recovered");
    assert_eq!(game.end_with("INT"), Some(0));
    desktop.sandbox.ok("verify run.replay");
    assert_eq!(
        desktop.holds_in("run.replay"),
        ["[Jump]"],
        "what was a second old at the kill is kept"
    );
}

#[test]
fn a_full_disk_warns_the_game_goes_on_and_what_was_written_plays() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    // The limit is on the size of any one file, so the log goes through a pipe.
    let limited = "exec > >(cat) 2>&1; ulimit -f 2; exec \"$0\" play flat.ron --record run.replay";
    let mut game = desktop.start_with(desktop.command("bash").args(["-c", limited, REPRISE]));
    desktop.await_log("cannot record: file too large");
    assert!(game.0.try_wait().unwrap().is_none());
    let written = sandbox.run("verify --json run.replay").exits(1).json();
    assert_eq!(written["status"], "truncated", "{written}");
    assert!(written["ticks"].as_u64() > Some(60), "{written}");

    assert_eq!(game.end_with("TERM"), Some(0));
    let saved = sandbox.verdict("run.replay");
    assert!(saved["ticks"].as_u64() >= written["ticks"].as_u64());
}

#[test]
fn the_same_positions_work_on_every_layout_and_their_labels_are_learned() {
    let desktop = Desktop::new();
    for (layout, [up, left]) in [("us", ['W', 'A']), ("fr", ['Z', 'Q']), ("ru", ['Ц', 'Ф'])] {
        desktop.tool(&format!("setxkbmap {layout}"));
        let replay = format!("{layout}.replay");
        let game = desktop.start(&format!("play 1-1 --record {replay}"));
        desktop.await_ticks(&replay);
        desktop.tool(&format!(
            "xdotool key {W_POSITION} sleep 0.2 key {A_POSITION}"
        ));
        desktop.await_ticks(&replay);
        assert_eq!(game.end_with("INT"), Some(0));
        assert_eq!(desktop.holds_in(&replay), ["[Up]", "[Left]"], "{layout}");
        let learned = desktop.sandbox.read("home/keyboard.ron");
        assert!(learned.contains(&format!("\"W\": '{up}'")), "{learned}");
        assert!(learned.contains(&format!("\"A\": '{left}'")), "{learned}");
    }
}

#[test]
fn another_window_taking_focus_pauses_and_releases_the_keys() {
    let desktop = Desktop::new();
    let game = desktop.start("play 1-1 --record run.replay");
    let window = desktop.window_id();
    desktop.await_ticks("run.replay");
    desktop.tool("xdotool keydown a sleep 0.2");
    let other = desktop.start("play 1-1 --record other.replay");
    desktop.await_ticks("other.replay");
    desktop.tool("xdotool keyup a");
    let paused_at = desktop.ticks_in("run.replay");
    desktop.await_ticks("other.replay");
    assert_eq!(desktop.ticks_in("run.replay"), paused_at);

    assert_eq!(other.end_with("TERM"), Some(0));
    desktop.tool(&format!("xdotool windowfocus --sync {window} key Escape"));
    desktop.await_ticks("run.replay");
    assert_eq!(game.end_with("TERM"), Some(0));
    let state_at = |tick: u64| {
        let arguments = format!("state --json run.replay --tick {tick}");
        desktop.sandbox.ok(&arguments).json()
    };
    assert_eq!(state_at(paused_at)["input"], "[Left]");
    assert_eq!(state_at(paused_at + 1)["input"], "[]");
}

#[test]
fn rebinding_works_mid_run_both_from_the_file_and_from_the_screen() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let game = desktop.start("play 1-1 --record run.replay");
    desktop.await_ticks("run.replay");
    sandbox.write("home/bindings.ron", "(play: { Shoot: \"L\" }) // mine");
    desktop.await_log("Reloaded");
    let open_controls = "Escape Down Down Return";
    let rebind_jump = "Down Down Down Down Return k";
    desktop.tool(&format!(
        "xdotool key --delay 200 j l {open_controls} {rebind_jump}"
    ));
    eventually("the screen saves", || {
        sandbox.read("home/bindings.ron").contains("\"K\"")
    });
    desktop.tool("xdotool key --delay 200 Escape Escape space k");
    desktop.await_ticks("run.replay");
    assert_eq!(game.end_with("TERM"), Some(0));
    assert_eq!(desktop.holds_in("run.replay"), ["[Shoot]", "[Jump]"]);
    assert!(sandbox.read("home/bindings.ron").ends_with("// mine"));
}

#[test]
fn the_window_shows_the_pixels_that_the_software_rasteriser_draws() {
    assert_window_matches_software(&Desktop::new(), "1-1");
}

#[test]
fn the_window_shows_a_maps_own_art_as_the_software_rasteriser_does() {
    let desktop = Desktop::new();
    crate::tiled::write_room(&desktop.sandbox);
    assert_window_matches_software(&desktop, "map.tmx");
}

fn assert_window_matches_software(desktop: &Desktop, level: &str) {
    let sandbox = &desktop.sandbox;
    let _game = desktop.start(&format!("play {level} --record run.replay"));
    desktop.await_ticks("run.replay");
    desktop.tool("xdotool key Escape sleep 0.5");
    let window_id = desktop.window_id();
    desktop.tool(&format!("import -window {window_id} PNG32:window.png"));
    desktop.tool("xdotool key F12");
    desktop.await_log("Saved");

    let screenshot = format!(
        "home/screenshots/{}",
        sandbox.names_in("home/screenshots")[0]
    );
    let software = Image::from_png(&sandbox.read_bytes(&screenshot)).unwrap();
    let window = Image::from_png(&sandbox.read_bytes("window.png")).unwrap();
    assert_eq!(window.size(), software.size());
    for (shown, drawn) in window.bytes().iter().zip(software.bytes()) {
        // Blending may round either way.
        assert!(shown.abs_diff(*drawn) <= 1);
    }
}

#[test]
fn a_real_mouse_drags_a_tile_and_the_run_survives_a_switch_to_fullscreen() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let game = desktop.start("play flat.ron --sandbox --record run.replay");
    desktop.await_ticks("run.replay");
    // The window is 768 by 432, and the level's last row is at the bottom in the middle.
    desktop.tool(
        "xdotool search --name Reprise \
         mousemove --window %1 400 416 mousedown 1 sleep 0.2 \
         mousemove --window %1 400 384 sleep 0.3 mouseup 1",
    );
    desktop.await_ticks("run.replay");
    // F11 has a command of its own, so that it is not sent to the old window, which is destroyed.
    desktop.tool("xdotool key F11");
    eventually("the window fills the screen", || {
        let geometry = desktop.try_tool("xdotool search --name Reprise getwindowgeometry");
        geometry.out.contains("800x500")
    });
    assert_eq!(game.end_with("TERM"), Some(0));
    let state = sandbox.ok("state --json run.replay").json();
    assert_eq!(
        state["globals"]["changed_cells"].to_string(),
        r#"[{"cell":{"x":6,"y":0},"tile":"ground"},{"cell":{"x":6,"y":1},"tile":null}]"#
    );
    let settings = sandbox.read("home/settings.ron");
    assert!(settings.contains("fullscreen: true"));
}

#[test]
fn a_kill_during_a_rewind_leaves_one_valid_run() {
    let desktop = Desktop::new();
    let game = desktop.start("play 1-1 --record run.replay");
    desktop.await_ticks("run.replay");
    desktop.tool("xdotool key space keydown q");
    eventually("it is back at the start", || {
        desktop.ticks_in("run.replay") == 0
    });
    desktop.tool("xdotool keyup q key j");
    desktop.await_ticks("run.replay");
    desktop.await_ticks("run.replay");
    desktop.tool("xdotool keydown q sleep 0.3");
    assert_eq!(game.end_with("KILL"), None);
    desktop.sandbox.ok("convert run.replay whole.replay");
    assert_eq!(
        desktop.sandbox.verdict("whole.replay")["marks"][0],
        "rewound"
    );
    assert_eq!(desktop.holds_in("whole.replay"), ["[Shoot]"]);
}

#[test]
fn a_real_mouse_paints_in_the_roll_and_real_keys_save_it_and_take_over() {
    let desktop = Desktop::new();
    let game = desktop.start("watch walk.replay.ron --ghost walk.replay.ron");
    desktop.tool("xdotool key --delay 200 Tab Home");
    desktop.tool(
        "xdotool search --name Reprise \
         mousemove --window %1 676 88 mousedown 1 sleep 0.3 \
         mousemove --window %1 676 120 sleep 0.3 mouseup 1 sleep 0.3",
    );
    desktop.tool("xdotool key --delay 200 ctrl+s m e Return");
    desktop.await_log("Saved");
    assert_eq!(
        desktop.sandbox.holds("me.replay.ron"),
        ["1 [Right]", "3 [Right, Jump]", "196 [Right]"]
    );

    desktop.tool("xdotool key --delay 200 Down Down Return");
    desktop.await_log("Recording to");
    assert_eq!(game.end_with("TERM"), Some(0));
    assert_eq!(
        desktop.sandbox.recordings()[0]["marks"],
        serde_json::json!(["taken_over", "tool"])
    );
}

fn an_autosave_contains(sandbox: &Sandbox, text: &str) -> bool {
    let mut names = sandbox.names_in("home/autosaves").into_iter();
    names.any(|name| {
        sandbox
            .read(&format!("home/autosaves/{name}"))
            .contains(text)
    })
}

#[test]
fn a_level_is_built_with_the_mouse_survives_a_kill_and_is_saved_and_finished() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let drag = |(from_x, from_y): (i32, i32), (to_x, to_y): (i32, i32)| {
        desktop.tool(&format!(
            "xdotool search --name Reprise \
             mousemove --window %1 {from_x} {from_y} sleep 0.2 mousedown 1 sleep 0.2 \
             mousemove --window %1 {to_x} {to_y} sleep 0.2 mouseup 1 sleep 0.2"
        ));
    };
    let editor = desktop.start("edit new.ron");
    // The cells are 16 pixels wide, from (273, 94). Draw a second floor above the first.
    drag((360, 246), (424, 246));
    // Pick the coin from the palette, and draw a row of coins.
    drag((22, 354), (22, 354));
    drag((360, 278), (392, 278));
    eventually("it is autosaved", || an_autosave_contains(sandbox, "ooo"));
    assert_eq!(editor.end_with("KILL"), None);

    let mut editor = desktop.start("edit new.ron");
    desktop.tool("xdotool sleep 0.5 key --delay 300 Return ctrl+s");
    desktop.await_log("Saved new.ron");
    assert!(sandbox.read("new.ron").contains("\".....#####......"));
    desktop.tool("xdotool key shift+Return");
    desktop.await_log("Recording to");
    desktop.tool("xdotool keydown d");
    desktop.await_log(", finished, hash");
    desktop.tool("xdotool keyup d");
    desktop.close_window();
    assert_eq!(editor.wait(), Some(0));
    assert_eq!(sandbox.recordings()[0]["coins"], 3);
}
