//! `render`, with no display.

use reprise::engine::assets::Image;

use crate::player::compare_picture;
use crate::sandbox::{Output, Sandbox};

fn stocked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "run.replay.ron",
        std::fs::read("replays/1-1.replay.ron").unwrap(),
    );
    sandbox.write(
        "slow.replay.ron",
        "(level: \"1-1\", inputs: [(30, []), (200, [Right])])",
    );
    sandbox
}

fn png(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.ok(&format!("render {arguments} out.png"));
    Image::from_png(&std::fs::read(sandbox.path("out.png")).unwrap()).unwrap()
}

#[test]
fn a_gif_keeps_the_pace_and_each_frame_is_exactly_the_png_of_its_tick() {
    let sandbox = stocked();
    sandbox
        .ok("render run.replay.ron a.gif --from 60 --to 180 --inputs --ghost slow.replay.ron")
        .says("61 frames");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options
        .read_info(std::fs::File::open(sandbox.path("a.gif")).unwrap())
        .unwrap()
        .into_iter();
    let (mut screen, mut hundredths) = (vec![[0; 4]; 384 * 216], 0);
    for (tick, frame) in (60..).step_by(2).zip(frames.map(Result::unwrap)) {
        screen
            .iter_mut()
            .zip(frame.buffer.as_chunks().0)
            .filter(|(_, new)| new[3] > 0)
            .for_each(|(old, new)| *old = *new);
        hundredths += frame.delay;
        if tick % 60 == 0 {
            let still = png(
                &sandbox,
                &format!("run.replay.ron --tick {tick} --inputs --ghost slow.replay.ron"),
            );
            assert!(screen.as_flattened() == still.bytes(), "at tick {tick}");
        }
    }
    assert_eq!(hundredths, 203);
}

#[test]
fn inputs_ghosts_and_scale_each_change_the_picture() {
    let sandbox = stocked();
    let [plain, inputs, ghost, large] = ["", "--inputs", "--ghost slow.replay.ron", "--scale 3"]
        .map(|flag| png(&sandbox, &format!("run.replay.ron --tick 50 {flag}")));
    assert!(plain != inputs && plain != ghost && large.size() == plain.size() * 3);
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_ghost_from_another_version_of_the_level_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron old.replay");
    assert_eq!(
        sandbox
            .ok("render walk.replay.ron a.png --ghost old.replay")
            .err,
        ""
    );
    sandbox.edit("flat.ron", "P..o", "P.o.");
    for flag in ["", "--map"] {
        sandbox
            .ok(&format!(
                "render walk.replay.ron a.png --ghost old.replay {flag}"
            ))
            .says("another version of the level");
    }
}

#[test]
fn an_mp4_has_pictures_and_sound_and_a_missing_ffmpeg_is_named() {
    let sandbox = stocked();
    sandbox.ok("render run.replay.ron ./-a:b.mp4 --to 59 --scale 1");
    let probe = [
        "-v",
        "error",
        "-of",
        "csv=p=0",
        "-show_entries",
        "stream=codec_name,width,duration",
        "file:-a:b.mp4",
    ];
    let streams = Output::of(sandbox.command("ffprobe").args(probe))
        .exits(0)
        .says("h264,384,1.0");
    streams.says("aac,1.0");

    let mut without = sandbox.command(env!("CARGO_BIN_EXE_reprise"));
    Output::of(
        without
            .env("PATH", "")
            .args(["render", "run.replay.ron", "b.mp4"]),
    )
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
    compare_picture("map", std::fs::read(sandbox.path("map.png")).unwrap());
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
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}
