//! The command `share`, pages as the other commands meet them, and Share in the game.

use reprise::RepriseView;
use reprise::engine::input::Key::{self, Down, Enter, F9};

use crate::packs::flat_level;
use crate::player::Player;
use crate::sandbox::{Output, REPRISE, Sandbox, file_of};

/// The smallest wasm module. Nothing here runs a page.
pub const EMPTY_WASM: &[u8] = b"\0asm\x01\0\0\0";

/// A page with one letter changed, soon after `mark`.
pub fn spoiled(page: &str, mark: &str) -> String {
    let place = page.find(mark).unwrap() + mark.len() + 8;
    let other_letter = if page[place..].starts_with('A') {
        "B"
    } else {
        "A"
    };
    [&page[..place], other_letter, &page[place + 1..]].concat()
}

/// A sandbox with `walk.html`, the page of its replay.
fn sandbox_with_page() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("empty.wasm", EMPTY_WASM);
    sandbox.ok("share walk.replay.ron -o walk.html --player empty.wasm");
    sandbox
}

#[test]
fn every_command_that_takes_a_replay_takes_its_page() {
    let sandbox = sandbox_with_page();
    let hash = sandbox.verdict("walk.replay.ron")["hash"].take();
    sandbox.ok("diff walk.html walk.replay.ron");
    for line in [
        "state walk.html",
        "trace walk.html",
        "render walk.html shot.png --ghost walk.html",
        "repair walk.html -o repaired.replay",
        "shrink walk.html --keep finish --seconds 1 -o few.replay",
        "solve flat.ron --from walk.html --seconds 1 -o fast.replay",
        "convert walk.html back.replay.ron",
        "share walk.html --ghost walk.html -o again.html --player walk.html",
    ] {
        sandbox.ok(line);
    }
    // A page needs no other file.
    std::fs::remove_file(sandbox.path("flat.ron")).unwrap();
    for file in ["walk.html", "again.html", "back.replay.ron"] {
        assert_eq!(sandbox.verdict(file)["hash"], hash, "{file}");
    }
}

#[test]
fn blessing_a_page_leaves_it_a_page() {
    let sandbox = sandbox_with_page();
    assert_eq!(sandbox.verdict("walk.html")["checks"], 0);
    sandbox.ok("bless walk.html");
    assert_eq!(sandbox.verdict("walk.html")["checks"], 2);
    sandbox.ok("share 1-1 -o level.html --player walk.html");
}

#[test]
fn a_page_names_none_of_its_makers_folders() {
    let sandbox = sandbox_with_page();
    sandbox.write("private/flat.ron", sandbox.read("flat.ron"));
    sandbox.edit("walk.replay.ron", "flat.ron", "private/flat.ron");
    sandbox.ok("share walk.replay.ron -o walk.html --player empty.wasm");
    assert_eq!(sandbox.verdict("walk.html")["level"], "flat.ron");
}

#[test]
fn a_level_has_one_tune_and_the_whole_game_has_all_with_any_player() {
    let sandbox = sandbox_with_page();
    let tunes = |thing: &str| {
        sandbox.ok(&format!("share {thing} -o out.html --player walk.html"));
        let page = sandbox.read("out.html");
        let after_folder = page.split("assets/music/").skip(1);
        Vec::from_iter(after_folder.map(|rest| rest.split('.').next().unwrap().to_owned()))
    };
    assert_eq!(tunes("2-1"), ["cavern"]);
    assert_eq!(tunes("3-boss"), ["boss"]);
    assert_eq!(
        tunes(""),
        ["title", "meadow", "cavern", "tower", "studio", "boss"]
    );
    sandbox.run("verify out.html").exits(2).says("holds no run");
}

#[test]
fn faults_in_a_page_are_named() {
    let sandbox = sandbox_with_page();
    let page = sandbox.read("walk.html");
    let cut_after = |mark: &str| page[..page.find(mark).unwrap() + mark.len()].to_owned();
    for (bad_page, status, cause) in [
        (cut_after(r#"id="player">"#), "truncated", "cut short"),
        (cut_after("zlib_base64"), "truncated", "cut short"),
        (
            spoiled(&page, r#""zlib_base64":""#),
            "damaged",
            "`walk.replay` in it is corrupt",
        ),
        (
            page.replace(r#""format":1"#, r#""format":9"#),
            "unusable",
            "newer",
        ),
        (
            "<!DOCTYPE html><p>Not found".to_owned(),
            "unusable",
            "not made by `share`",
        ),
    ] {
        sandbox.write("bad.html", bad_page);
        let verdict = sandbox.run("verify --json bad.html").says(cause).json();
        assert_eq!(verdict["status"], status);
    }

    sandbox.write("bad.html", spoiled(&page, r#"id="player">"#));
    let share_with = |player| sandbox.run(&format!("share 1-1 -o out.html --player {player}"));
    share_with("bad.html")
        .exits(2)
        .says("player in it is corrupt");
    share_with("flat.ron").exits(2).says("a player is a page");
}

#[test]
fn cutting_a_page_does_not_hide_that_its_run_was_edited() {
    let sandbox = sandbox_with_page();
    Player::playing(&sandbox, sandbox.path("flat.ron")).hold(Key::D, 30);
    let recording = sandbox.recordings().remove(0);
    sandbox.ok(&format!(
        "convert {} edited.replay.ron",
        file_of(&recording)
    ));
    sandbox.edit("edited.replay.ron", "(30, [Right])", "(200, [Right])");
    sandbox.ok("share edited.replay.ron -o cut.html --player walk.html");
    let page = sandbox.read("cut.html");
    sandbox.write("cut.html", &page[..page.len() - 60]);

    sandbox.ok("convert cut.html rescued.replay");
    sandbox
        .run("share cut.html -o rescued.html --player walk.html")
        .exits(1);
    for file in ["rescued.replay", "rescued.html"] {
        let verdict = sandbox.run(&format!("verify --json {file}")).json();
        assert_eq!(verdict["status"], "desync");
        assert_eq!(verdict["marks"][0], "tool");
    }
}

#[test]
fn the_player_is_found_beside_the_program_or_the_command_to_make_it_is_given() {
    let sandbox = sandbox_with_page();
    let program = sandbox
        .path("bin/reprise")
        .with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::create_dir(sandbox.path("bin")).unwrap();
    // Another program copies it, as a file that this one has had open can be too busy to run.
    Output::of(sandbox.command("cp").arg(REPRISE).arg(&program)).exits(0);
    let share = || {
        let mut command = sandbox.command(program.to_str().unwrap());
        Output::of(command.args(["share", "1-1", "-o", "out.html"]))
    };
    share().exits(2).says("scripts/web");
    sandbox.write("bin/reprise.html", sandbox.read("walk.html"));
    share().exits(0);
}

#[test]
#[cfg(unix)]
fn a_builder_is_run_for_the_player_and_its_failure_is_reported() {
    let sandbox = sandbox_with_page();
    let mut command = sandbox.reprise();
    command.env("REPRISE_PLAYER_BUILDER", "false");
    command.args(["share", "1-1", "-o", "out.html"]);
    Output::of(&mut command).exits(2).says("could not be built");
    Output::of(command.args(["--player", "walk.html"])).exits(0);
}

#[test]
fn a_page_replaces_only_another_page_and_a_level_never_replaces_a_run() {
    let sandbox = sandbox_with_page();
    sandbox.write("index.html", "<!doctype html><p>My site");
    for name in ["index.html", "walk.replay.ron", "walk.html"] {
        let before = sandbox.read(name);
        sandbox
            .run(&format!("share 1-1 -o {name} --player walk.html"))
            .exits(2);
        assert_eq!(sandbox.read(name), before);
    }
}

#[test]
fn a_finished_run_is_shared_in_each_form_and_the_game_says_where() {
    let sandbox = sandbox_with_page();
    let beside_this_test = std::env::current_exe()
        .unwrap()
        .with_file_name("reprise.html");
    std::fs::copy(sandbox.path("walk.html"), beside_this_test).unwrap();
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    player.tap(&[F9]).until_it_shows("Finish a real run");
    player.hold(Key::D, 100);

    for (row, extension) in ["html", "gif", "mp4", "replay"].into_iter().enumerate() {
        player.tap(&[F9]).tap(&vec![Down; row]).tap(&[Enter]);
        player.until_it_shows(&format!(".{extension}"));
        let notices = player.app.notices();
        let mut paths = notices
            .iter()
            .filter_map(|text| text.strip_prefix("Ready to send: "));
        let bytes = std::fs::read(paths.next().unwrap()).unwrap();
        sandbox.write(&format!("got.{extension}"), bytes);
    }
    let hash = sandbox.recordings()[0]["hash"].take();
    assert_eq!(sandbox.verdict("got.html")["hash"], hash);
    assert_eq!(sandbox.verdict("got.replay")["hash"], hash);
    assert!(sandbox.read_bytes("got.gif").starts_with(b"GIF89a"));
    assert_eq!(&sandbox.read_bytes("got.mp4")[4..8], b"ftyp");

    // The results' menu has it too, and nothing is written over.
    player.ticks(40).tap(&[Key::Up, Key::Up, Enter]);
    player.tap(&[Enter]).until_it_shows("-2.html");
}

#[test]
fn the_library_shares_a_recording_and_the_theatre_shares_edits() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("replays/1-1-pinned.replay", "home/replays/mine.replay");
    let mut player = Player::in_library(&sandbox);
    // The list comes from the worker.
    player.ticks(1).app.wait_for_saves();
    player.ticks(1).tap(&[F9, Key::Up, Enter]);
    player.until_it_shows("Ready to send");
    drop(player);
    let original = sandbox.verdict("home/replays/mine.replay");
    assert_eq!(
        sandbox.verdict("home/shared/mine.replay")["hash"],
        original["hash"]
    );

    let mut player = Player::watching::<RepriseView>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[Key::Tab, Key::Num1, F9, Key::Up, Enter]);
    player.until_it_shows("Ready to send");
    assert_eq!(
        sandbox.holds("home/shared/walk-edit.replay")[1],
        "199 [Right]"
    );
}

#[test]
fn closing_the_game_stops_a_video_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "long.replay.ron",
        r#"(level: "flat.ron", inputs: [(100000, [])])"#,
    );
    let mut player = Player::watching::<RepriseView>(&sandbox, sandbox.path("long.replay.ron"));
    player.tap(&[F9, Down, Enter]).until_it_shows("GIF: 0%");
    drop(player);
    let left = std::fs::read_dir(sandbox.path("home/shared")).unwrap();
    assert_eq!(left.count(), 0);
}

#[test]
fn a_ghost_of_another_level_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.wasm", EMPTY_WASM);
    sandbox
        .ok("share flat.ron --ghost 1-1 -o a.html --player empty.wasm")
        .says("this ghost is from another level");
    let fitting = sandbox.ok("share 1-1 --ghost 1-1 -o a.html --player empty.wasm");
    assert_eq!(fitting.err, "");
}

#[test]
fn a_pack_is_shared_with_a_warning_until_each_level_is_cleared() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.wasm", EMPTY_WASM);
    sandbox.write("roof.ron", flat_level("Roof"));
    let levels = r#"(levels: ["1-1", "flat.ron", "roof.ron"])"#;
    sandbox.write("mine.pack.ron", levels);
    let share = || sandbox.ok("share mine.pack.ron -o a.html --player empty.wasm");

    share().says("flat.ron and 1 other level are not cleared");
    sandbox.ok("convert walk.replay.ron flat.author.replay");
    share().says("roof.ron is not cleared");
    sandbox.ok("convert walk.replay.ron roof.solver.replay");
    assert_eq!(share().err, "");
}
