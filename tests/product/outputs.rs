//! What a command's output may replace, and what it keeps.

use crate::sandbox::{FLAT_LEVEL, Sandbox, WALK_REPLAY};

/// Each kind of output, with a command that writes one to `OUT`.
const OUTPUTS: [(&str, &str); 10] = [
    ("out.replay.ron", "convert walk.replay.ron OUT"),
    ("out.replay", "solve flat.ron -o OUT"),
    ("out.replay", "repair walk.replay.ron -o OUT"),
    ("out.replay", "shrink walk.replay.ron --keep finish -o OUT"),
    ("out.ron", "import course.txt OUT"),
    ("out.json", "import course.txt OUT"),
    ("out.xml", "verify walk.replay.ron --junit OUT"),
    ("out.json", "levels --profile OUT"),
    ("out.png", "render walk.replay.ron OUT"),
    ("out.gif", "render walk.replay.ron OUT --to 2"),
];

fn sandbox_with_course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("course.txt", "Tile Ground 0 0\nTile Ground 1 0\n");
    sandbox
}

#[test]
#[cfg_attr(feature = "no-profiler", ignore = "writes a profile")]
fn an_output_replaces_its_own_kind_and_no_other() {
    let sandbox = sandbox_with_course();
    let mut samples = Vec::new();
    for (name, command) in OUTPUTS {
        sandbox.write(name, "");
        sandbox.ok(&command.replace("OUT", name));
        sandbox.ok(&command.replace("OUT", name));
        let kind = if name.contains(".replay") {
            "replay"
        } else {
            command.split(" OUT").next().unwrap()
        };
        samples.push(((kind, name.ends_with("gif")), sandbox.read_bytes(name)));
    }
    for ((name, command), (kind, _)) in OUTPUTS.into_iter().zip(&samples) {
        let others = samples.iter().filter(|(other, _)| other != kind);
        let bindings = b"(play: {Jump: [\"K\"]})".to_vec();
        for content in others.map(|(_, content)| content).chain([&bindings]) {
            sandbox.write(name, content);
            let refused = sandbox.run(&command.replace("OUT", name));
            refused.exits(2).says("would replace it");
            assert_eq!(&sandbox.read_bytes(name), content, "{command}");
        }
    }
}

#[test]
fn a_file_of_no_known_kind_is_kept_and_so_is_a_level_with_a_syntax_error() {
    let sandbox = sandbox_with_course();
    let files = [
        ("a.tmx", "<?xml version=\"1.0\"?><map/>"),
        ("notes.txt", "Remember the milk"),
        ("broken.json", "{\"map\": [\"P.F\""),
    ];
    for (name, content) in files {
        sandbox.write(name, content);
        sandbox
            .run(&format!("verify walk.replay.ron --junit {name}"))
            .exits(2);
        assert_eq!(sandbox.read(name), content);
    }
    sandbox.write("level.replay.ron", FLAT_LEVEL);
    let refused = sandbox.run("fuzz flat.ron -o level.replay.ron");
    refused.exits(2).says("this is a level");
    sandbox.ok("import course.txt broken.json");
}

#[test]
fn linking_in_place_is_refused_once_the_level_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron same.replay");
    sandbox.ok("convert walk.replay.ron old.replay");
    sandbox.ok("convert same.replay same.replay --link");
    let before = sandbox.read_bytes("old.replay");
    sandbox.edit("flat.ron", "..F", "F..");
    let refused = sandbox.run("convert old.replay ./old.replay --link");
    refused.exits(2).says("the level has changed");
    assert_eq!(sandbox.read_bytes("old.replay"), before);
}

#[test]
fn a_search_in_place_leaves_a_run_alone_that_it_cannot_better() {
    let sandbox = Sandbox::new();
    sandbox.ok("solve flat.ron --from walk.replay.ron -o best.replay.ron");
    sandbox.edit("best.replay.ron", "marks: [tool],", "// Mine.");
    let before = sandbox.read("best.replay.ron");
    for command in ["solve flat.ron --from", "repair"] {
        let output = sandbox.ok(&format!("{command} best.replay.ron -o best.replay.ron"));
        output.says("left as it was");
        assert_eq!(sandbox.read("best.replay.ron"), before);
    }
}

#[test]
fn a_search_in_place_keeps_a_copy_of_what_was_typed() {
    let sandbox = Sandbox::new();
    let shrink = "shrink walk.replay.ron --keep finish -o walk.replay.ron";
    sandbox.ok(shrink).says("kept as walk.replay.ron.orig");
    assert_eq!(sandbox.read("walk.replay.ron.orig"), WALK_REPLAY);

    sandbox.edit("flat.ron", "..F", "#.F");
    sandbox.edit("walk.replay.ron", "inputs:", "// Again.\ninputs:");
    sandbox.ok("repair walk.replay.ron -o walk.replay.ron");
    assert!(sandbox.read("walk.replay.ron.2.orig").contains("// Again."));
    assert_eq!(sandbox.read("walk.replay.ron.orig"), WALK_REPLAY);
    sandbox.ok("verify .");
}
