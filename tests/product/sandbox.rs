//! A scratch folder to run the real binary in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use reprise::Reprise;
use reprise::engine::replay::Replay;
use serde_json::Value;

pub const FLAT: &str = "(map: [\"P..o......F\", \"###########\"])";
pub const WALK: &str = "// Straight there.\n(\n    level: \"flat.ron\", // beside this file\n    inputs: [(200, [Right])],\n)\n";

/// A limit that is only there to end a hang.
pub const HANG: Duration = Duration::from_secs(120);

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// It starts with `flat.ron`, and `walk.replay.ron` which finishes that.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("flat.ron", FLAT);
        sandbox.write("walk.replay.ron", WALK);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves by renaming, as careful editors do.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path("draft"), content).unwrap();
        fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no `{old}`");
        self.write(name, self.read(name).replacen(old, new, 1));
    }

    /// A program with no display, whose home is in the sandbox.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("REPRISE_HOME", self.path("home"));
        command.env_remove("REPRISE_DATA").env_remove("DISPLAY");
        command
    }

    /// Runs `reprise` with arguments that have spaces between them.
    pub fn run(&self, arguments: &str) -> Output {
        Output::of(
            self.command(env!("CARGO_BIN_EXE_reprise"))
                .args(arguments.split_whitespace()),
        )
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Output {
        self.run(arguments).exits(0)
    }

    /// A replay's holds, such as `30 [Right]`.
    pub fn holds(&self, replay: &str) -> Vec<String> {
        let (replay, _) = Replay::<Reprise>::open(self.path(replay)).unwrap();
        replay
            .inputs()
            .holds()
            .map(|(ticks, frame)| format!("{ticks} {frame}"))
            .collect()
    }

    /// What `verify` says of the recordings in the home folder, by name. Runs that start moments apart race for names.
    pub fn recordings(&self) -> Vec<Value> {
        let mut recordings = self.ok("replays --json").lines();
        recordings.sort_by_key(|it| it["file"].as_str().unwrap().replace(".replay", ""));
        recordings
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().expect("no signal should end it"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no `{text}` in {self:#?}"
        );
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Waits for something that another thread or process is doing.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + HANG;
    while !has_happened() {
        assert!(Instant::now() < deadline, "it never happened: {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}
