//! `render`, with no display.

use reprise::engine::assets::Image;

use crate::player::compare_picture;
use crate::sandbox::{Output, Sandbox};

/// Has two runs of the first level: `run.replay.ron`, which finishes it, and `slow.replay.ron`.
fn sandbox_with_runs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("replays/1-1.replay.ron", "run.replay.ron");
    let slow = "(level: \"1-1\", inputs: [(30, []), (200, [Right])])";
    sandbox.write("slow.replay.ron", slow);
    sandbox
}

/// Renders one tick of `run.replay.ron`.
fn render_png(sandbox: &Sandbox, tick: u32, flags: &str) -> Image {
    sandbox.ok(&format!(
        "render run.replay.ron --tick {tick} {flags} out.png"
    ));
    Image::from_png(&sandbox.read_bytes("out.png")).unwrap()
}

#[test]
fn a_gif_keeps_the_pace_and_each_frame_is_exactly_the_png_of_its_tick() {
    let sandbox = sandbox_with_runs();
    sandbox
        .ok("render run.replay.ron a.gif --from 60 --to 180 --inputs --ghost slow.replay.ron")
        .says("61 frames");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = std::fs::File::open(sandbox.path("a.gif")).unwrap();
    let frames = options.read_info(file).unwrap();

    let mut screen = vec![[0; 4]; 384 * 216];
    let mut centiseconds = 0;
    for (tick, frame) in (60..).step_by(2).zip(frames) {
        let frame = frame.unwrap();
        let (pixels, _) = frame.buffer.as_chunks();
        for (old, new) in screen.iter_mut().zip(pixels) {
            // A transparent pixel lets the previous frame show through.
            if new[3] > 0 {
                *old = *new;
            }
        }
        centiseconds += frame.delay;
        if tick % 60 == 0 {
            let still = render_png(&sandbox, tick, "--inputs --ghost slow.replay.ron");
            assert!(screen.as_flattened() == still.bytes(), "at tick {tick}");
        }
    }
    assert_eq!(centiseconds, 203);
}

#[test]
fn inputs_ghosts_and_scale_each_change_the_picture() {
    let sandbox = sandbox_with_runs();
    let render = |flags| render_png(&sandbox, 50, flags);
    let plain = render("");
    assert!(render("--inputs") != plain);
    assert!(render("--ghost slow.replay.ron") != plain);
    assert_eq!(render("--scale 3").size(), plain.size() * 3);
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_ghost_from_another_version_of_the_level_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron old.replay");
    let render = "render walk.replay.ron a.png --ghost old.replay";
    assert_eq!(sandbox.ok(render).err, "");
    sandbox.edit("flat.ron", "P..o", "P.o.");
    for flag in ["", "--map"] {
        sandbox
            .ok(&format!("{render} {flag}"))
            .says("another version of the level");
    }
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name")]
fn an_mp4_has_pictures_and_sound_and_a_missing_ffmpeg_is_named() {
    let sandbox = sandbox_with_runs();
    sandbox.ok("render run.replay.ron ./-a:b.mp4 --to 59 --scale 1");
    let mut probe = sandbox.command("ffprobe");
    probe
        .args(["-v", "error", "-of", "csv=p=0"])
        .args(["-show_entries", "stream=codec_name,width,duration"])
        .arg("file:-a:b.mp4");
    Output::of(&mut probe)
        .exits(0)
        .says("h264,384,1.0")
        .says("aac,1.0");

    let mut without_ffmpeg = sandbox.reprise();
    without_ffmpeg.env("PATH", "");
    Output::of(without_ffmpeg.args(["render", "run.replay.ron", "b.mp4"]))
        .exits(2)
        .says("`ffmpeg`, and it is not installed");
    assert!(!sandbox.path("b.mp4").exists());
}

#[test]
fn a_map_takes_a_folders_runs_of_one_level_and_marks_their_deaths() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pit.ron",
        "(map: [\"\", \"\", \"\", \"P..o..^.....w.F\", \"#########..####\"])",
    );
    sandbox.write("runs/a.replay.ron", "(level: \"../flat.ron\", inputs: [])");
    sandbox.write(
        "runs/b.replay.ron",
        "(level: \"../pit.ron\", inputs: [(60, [Right])])",
    );
    sandbox.write(
        "runs/c.replay.ron",
        "(level: \"../pit.ron\", inputs: [(28, [Right]), (12, [Right, Jump]), (99, [Right])])",
    );
    sandbox.write("runs/d.replay", "junk");
    sandbox
        .ok("render runs map.png --map --scale 2")
        .says("2 runs")
        .says("d.replay");
    compare_picture("map", sandbox.read_bytes("map.png"));
    sandbox
        .ok("render runs map.png --map --level flat.ron")
        .says("1 run ");
}

#[test]
fn what_cannot_be_rendered_is_refused_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let cases = [
        ("out.avi", "`.png`, `.gif` or `.mp4`"),
        ("out.png --tick 71", "the run ends at tick 70"),
        ("out.gif --from 9 --to 3", "is after"),
        ("out.png --from 3", "`--tick`"),
        ("out.gif --map", "one picture"),
        ("out.gif --fps 60", "at most 50"),
        ("out.gif --scale 0", "1..=10"),
        ("out.gif --ghost flat.ron", "not a replay"),
    ];
    for (arguments, cause) in cases {
        sandbox
            .run(&format!("render walk.replay.ron {arguments}"))
            .exits(2)
            .says(cause);
    }
    assert_eq!(sandbox.names_in(""), ["flat.ron", "walk.replay.ron"]);
}
